#include "molecule/refusal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ROOM_FOR_CAUSES = 900, ROOM_FOR_SELECT = 800 }; /* of a km_error, which also gets the file's name */

typedef struct growing_text {
    km_arena *arena;
    char *text;
    size_t length;
} growing_text;

static void append(growing_text *to, const char *format, ...) KM_PRINTF(2);

static void append(growing_text *to, const char *format, ...)
{
    va_list arguments;
    char piece[1024];
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    if (!KM_RESERVE(to->arena, to->text, to->length + strlen(piece) + 1))
        return;
    memcpy(to->text + to->length, piece, strlen(piece) + 1);
    to->length += strlen(piece);
}

void km_refuse_residue(km_refusal *r, int residue, const char *cause)
{
    r->count++;
    const int *known = km_map_find(&r->index, cause, strlen(cause));
    if (!KM_RESERVE(&r->arena, r->cause_of, r->structure->n_residues) ||
        !KM_RESERVE(&r->arena, r->causes, r->n_causes + 1))
        return;
    r->cause_of[residue] = known ? *known : r->n_causes + 1;
    if (!known && km_map_put(&r->index, &r->arena, cause, strlen(cause), r->n_causes + 1))
        r->causes[r->n_causes++] = km_arena_string(&r->arena, cause);
}

/* Whether this residue and the one before it have the same cause, or with 0 any, and are neighbours in a chain. */
static bool continues_run(const km_refusal *r, int residue, int cause)
{
    const km_residue *own = &r->structure->residues[residue];
    if (residue == 0 || residue == r->structure->n_residues)
        return false;
    const int before = r->cause_of[residue - 1], now = r->cause_of[residue];
    return (cause ? before == cause && now == cause : before && now) && strcmp(own->chain, own[-1].chain) == 0 &&
           own->number >= own[-1].number;
}

static void list_cause(const km_refusal *r, int cause, growing_text *to)
{
    const char *separator = "";
    int count = 0;
    for (int k = 0; k < r->structure->n_residues; k++) {
        const bool continues = continues_run(r, k, cause);
        count += r->cause_of[k] == cause;
        if (r->cause_of[k] != cause || (continues && continues_run(r, k + 1, cause)))
            continue;
        append(to, "%s%s", continues ? " to " : separator, km_residue_label(r->structure, k).text);
        separator = ", ";
    }
    append(to, "%s %s", count > 1 ? ": each" : "", r->causes[cause - 1]);
}

/* By name where every residue of that name is refused, and otherwise by chain and number. */
static void write_unwanted(km_refusal *r, growing_text *to)
{
    const km_structure *s = r->structure;
    km_map spared = {0}, listed = {0};
    for (int k = 0; k < s->n_residues; k++)
        if (!r->cause_of[k] || s->residues[k].kind != KM_RESIDUE_OTHER)
            km_map_put(&spared, &r->arena, s->residues[k].name, KM_NAME_SIZE, 0);
    for (int k = 0; k < s->n_residues; k++) {
        const char *name = s->residues[k].name;
        if (!r->cause_of[k] || km_map_find(&spared, name, KM_NAME_SIZE))
            continue;
        if (!km_map_find(&listed, name, KM_NAME_SIZE))
            append(to, "%s %s", to->length ? "" : "resname", name);
        km_map_put(&listed, &r->arena, name, KM_NAME_SIZE, 0);
        r->cause_of[k] = 0;
    }
    const char *chain = NULL;
    for (int k = 0; k < s->n_residues; k++) {
        const km_residue *own = &s->residues[k];
        const bool continues = continues_run(r, k, 0);
        if (!r->cause_of[k] || (continues && continues_run(r, k + 1, 0)))
            continue;
        if (!chain || strcmp(chain, own->chain) != 0)
            append(to, "%schain '%s' and resid", to->length ? " or " : "", chain = own->chain);
        append(to, "%s%d%.1s", continues ? ":" : " ", own->number, &own->insertion_code);
    }
}

static void suggest(km_refusal *r, const char *selection, const km_notes *notes, km_error *err)
{
    growing_text unwanted = {.arena = &r->arena}, select = {.arena = &r->arena};
    write_unwanted(r, &unwanted);
    const bool is_compound = unwanted.text && strstr(unwanted.text, " and ");
    if (selection)
        append(&select, "(%s) and ", selection);
    append(&select, is_compound ? "not (" : "not ");
    for (size_t done = 0; done < unwanted.length; done += 1000)
        append(&select, "%.1000s", unwanted.text + done);
    append(&select, "%s", is_compound ? ")" : "");
    if (r->arena.failed)
        return;
    if (select.length <= ROOM_FOR_SELECT && !strpbrk(select.text, "\"\\")) {
        km_error_append(err, "; or leave %s out with select: \"%s\"", r->count > 1 ? "them" : "it", select.text);
    } else {
        km_error_append(err, "; or leave them out with the `select` of the last warning");
        if (notes && notes->write)
            notes->write(notes->user, KM_NOTE_WARNING, select.text);
    }
}

static km_status write_message(km_refusal *r, const char *selection, const km_notes *notes, km_error *err)
{
    size_t used = 0;
    int n_left_over = 0;
    km_write_error(err, "%s", "");
    for (int cause = 1; cause <= r->n_causes && !r->arena.failed; cause++) {
        growing_text line = {.arena = &r->arena};
        list_cause(r, cause, &line);
        if (line.text && used + line.length < ROOM_FOR_CAUSES) {
            km_error_append(err, "%s%s", used ? ". " : "", line.text);
            used += line.length + 2;
        } else if (line.text) {
            n_left_over++;
            if (notes && notes->write)
                notes->write(notes->user, KM_NOTE_WARNING, line.text);
        }
    }
    if (n_left_over > 0 && !r->arena.failed)
        km_error_append(err, "%sThe warnings list the rest of these %d residues%s%.300s", used ? ". " : "", r->count,
                        used ? "" : ", of which the first ", used ? "" : r->causes[0]);
    if (!r->arena.failed && r->count < r->structure->n_residues)
        suggest(r, selection, notes, err);
    return r->arena.failed ? km_no_memory(err, "a list of residues") : KM_ERR_INPUT;
}

km_status km_refusal_finish(km_refusal *refusal, const char *selection, const km_notes *notes, km_error *err)
{
    const km_status status = refusal->count > 0 ? write_message(refusal, selection, notes, err) : KM_OK;
    km_arena_free(&refusal->arena);
    return status;
}
