/* Which atoms a parsed selection holds. */
#include "molecule/selection/selection.h"

#include "base/error.h"
#include "base/plain_locale.h"
#include "base/text/word_list.h"
#include "molecule/molecules.h"
#include "molecule/residues/dssp.h"
#include "molecule/selection/index.h"
#include "molecule/space/grid.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One atom */

static bool fits_value(const km_structure *s, const km_clause *value, int atom)
{
    if (!value->is_pattern) {
        const int64_t key = km_property_key(s, value->property, atom);
        return key >= value->range[0] && key <= value->range[1];
    }
    const km_residue *residue = &s->residues[s->atoms[atom].residue];
    char name[KM_NAME_SIZE];
    km_copy_name_in_upper_case(name, value->property == KM_PROPERTY_NAME ? s->atoms[atom].name : residue->name);
    return fnmatch(value->text, value->property == KM_PROPERTY_CHAIN ? residue->chain : name, 0) == 0;
}

static bool holds(const km_structure *s, km_clause *clause, int atom);

static bool has_operand_that_is(bool wanted, const km_structure *s, const km_clause *clause, int atom)
{
    for (km_clause *operand = clause->first; operand; operand = operand->next)
        if (holds(s, operand, atom) == wanted)
            return true;
    return false;
}

static bool holds(const km_structure *s, km_clause *clause, int atom)
{
    switch (clause->kind) {
    case KM_CLAUSE_CLASS:
        return clause->holds(s, atom);
    case KM_CLAUSE_VALUE:
        return fits_value(s, clause, atom);
    case KM_CLAUSE_NOT:
        return !holds(s, clause->first, atom);
    case KM_CLAUSE_AND:
        return !has_operand_that_is(false, s, clause, atom);
    case KM_CLAUSE_OR:
        if (!clause->is_by_residue || clause->last_residue != s->atoms[atom].residue)
            clause->last_answer = has_operand_that_is(true, s, clause, atom);
        clause->last_residue = s->atoms[atom].residue;
        return clause->last_answer;
    default:
        return clause->chosen[atom];
    }
}

/* The clauses that depend on other atoms */

static void choose_same_residues(const km_structure *s, km_clause *clause)
{
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue *residue = &s->residues[s->atoms[i].residue];
        if (!clause->chosen[i] && holds(s, clause->first, i))
            memset(clause->chosen + residue->first_atom, true, (size_t)residue->n_atoms);
    }
}

static bool choose_within(const km_structure *s, km_clause *clause)
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid;
    if (!km_grid_start(&grid, &scratch, s->positions, s->n_atoms))
        return false;
    km_grid_reset(&grid, NULL, clause->distance);
    for (int i = 0; i < s->n_atoms; i++)
        if (holds(s, clause->first, i))
            km_grid_add(&grid, i);
    for (int i = 0, near; i < s->n_atoms; i++)
        clause->chosen[i] = km_grid_gather(&grid, s->positions[i], clause->distance, &near, 1) > 0;
    return true;
}

static bool choose_secondary(const km_structure *s, km_clause *clause, km_arena *arena)
{
    const int *part = km_find_secondary(s, arena);
    for (int i = 0; part && i < s->n_atoms; i++)
        clause->chosen[i] = part[s->atoms[i].residue] >= 0;
    return part != NULL;
}

static bool work_out_surroundings(const km_structure *s, km_clause *clause, km_arena *arena)
{
    for (km_clause *operand = clause->first; operand; operand = operand->next)
        if (!work_out_surroundings(s, operand, arena))
            return false;
    if (clause->kind < KM_CLAUSE_SECONDARY)
        return true;
    clause->chosen = KM_NEW(arena, bool, s->n_atoms);
    if (!clause->chosen)
        return false;
    if (!clause->first) /* of these, only `secondary` has no operand */
        return choose_secondary(s, clause, arena);
    if (clause->kind == KM_CLAUSE_WITHIN)
        return choose_within(s, clause);
    choose_same_residues(s, clause);
    return true;
}

/* All atoms */

static km_status parse(const km_structure *s, const char *selection, km_arena *arena, km_clause **out, km_error *err)
{
    if (!selection)
        return km_fail(err, KM_ERR_INPUT, "no selection was given");
    const km_status status = km_parse_selection(s, selection, arena, out, err);
    if (status != KM_OK)
        km_error_prefix(err, "in the selection \"%.200s\": ", selection);
    return status;
}

km_status km_check_selection(const km_structure *structure, const char *selection, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    KM_SCRATCH km_arena scratch = {0};
    km_clause *root = NULL;
    return parse(structure, selection, &scratch, &root, err);
}

static km_status prepare(const km_structure *s, const char *selection, km_arena *arena, km_clause **out, km_error *err)
{
    KM_TRY(parse(s, selection, arena, out, err));
    return work_out_surroundings(s, *out, arena) ? KM_OK : km_no_memory(err, "a selection");
}

km_status km_select(const km_structure *structure, const char *selection, bool chosen[], km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    KM_SCRATCH km_arena scratch = {0};
    km_clause *root = NULL;
    KM_TRY(prepare(structure, selection, &scratch, &root, err));
    for (int i = 0; i < structure->n_atoms; i++)
        chosen[i] = holds(structure, root, i);
    return KM_OK;
}

static bool is_lone(const km_structure *s, int atom)
{
    return s->first_neighbour[atom] == s->first_neighbour[atom + 1];
}

km_status km_select_or_solute(const km_structure *structure, const char *selection, bool chosen[], km_error *err)
{
    if (selection)
        return km_select(structure, selection, chosen, err);
    KM_TRY(km_select(structure, "not element H and not water", chosen, err));
    bool has_bonded = false;
    for (int i = 0; i < structure->n_atoms; i++)
        has_bonded |= chosen[i] && !is_lone(structure, i);
    for (int i = 0; has_bonded && i < structure->n_atoms; i++)
        chosen[i] &= !is_lone(structure, i);
    return KM_OK;
}

static km_status list_chosen(const bool chosen[], int n_atoms, km_arena *arena, km_atom_set *out, km_error *err)
{
    int count = 0;
    for (int i = 0; i < n_atoms; i++)
        count += chosen[i];
    *out = (km_atom_set){.atoms = KM_NEW(arena, int, count)};
    if (!out->atoms)
        return km_no_memory(err, "a selection");
    for (int i = 0; i < n_atoms; i++)
        if (chosen[i])
            out->atoms[out->count++] = i;
    return KM_OK;
}

km_status km_list_selected(const km_structure *structure, const char *selection, km_arena *arena, km_atom_set *out,
                           km_error *err)
{
    *out = (km_atom_set){0};
    bool *chosen = calloc((size_t)structure->n_atoms + 1, sizeof *chosen);
    if (!chosen)
        return km_no_memory(err, "a selection");
    km_status status = km_select_or_solute(structure, selection, chosen, err);
    if (status == KM_OK)
        status = list_chosen(chosen, structure->n_atoms, arena, out, err);
    free(chosen);
    return status;
}

km_status km_keep_selected(const km_structure *structure, const char *selection, km_structure *out, km_error *err)
{
    selection = selection ? selection : "all";
    bool *chosen = KM_NEW(&out->arena, bool, structure->n_atoms);
    if (!chosen)
        return km_no_memory(err, "the atoms");
    KM_TRY(km_select(structure, selection, chosen, err));
    if (!km_structure_append(out, structure, chosen))
        return km_no_memory(err, "the atoms");
    return out->n_atoms > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "the selection \"%s\" matches no atom", selection);
}

/* Through an index */

/* The list lives in the scratch arena. */
static km_status list_holding(km_atom_index *index, km_clause *clause, km_arena *scratch, km_atom_set *out,
                              km_error *err)
{
    if (!km_list_candidates(index, clause, scratch, out))
        return km_no_memory(err, "a selection");
    int count = 0;
    for (int k = 0; k < out->count; k++)
        if (holds(index->structure, clause, out->atoms[k]))
            out->atoms[count++] = out->atoms[k];
    out->count = count;
    return KM_OK;
}

km_status km_look_up_atoms(km_atom_index *index, const char *selection, km_arena *arena, km_atom_set *out,
                           km_error *err)
{
    if (!selection)
        return km_list_selected(index->structure, NULL, arena, out, err);
    *out = (km_atom_set){0};
    KM_IN_PLAIN_LOCALE;
    KM_SCRATCH km_arena scratch = {0};
    km_clause *root = NULL;
    km_atom_set found;
    KM_TRY(prepare(index->structure, selection, &scratch, &root, err));
    KM_TRY(list_holding(index, root, &scratch, &found, err));
    out->atoms = KM_NEW(arena, int, found.count);
    if (!out->atoms)
        return km_no_memory(err, "a selection");
    out->count = found.count;
    memcpy(out->atoms, found.atoms, (size_t)found.count * sizeof *found.atoms);
    return KM_OK;
}

/* Values that match nothing */

typedef struct review {
    km_atom_index *index;
    km_arena scratch;
    km_word_list idle, negated; /* the values that were to add atoms, and those that were to leave some out */
} review;

static bool fits_any(const km_structure *s, const km_clause *value, km_atom_set atoms)
{
    for (int k = 0; k < atoms.count; k++)
        if (fits_value(s, value, atoms.atoms[k]))
            return true;
    return false;
}

static void list_unmatched(km_word_list *list, const km_clause *value)
{
    char words[sizeof value->text + 16];
    snprintf(words, sizeof words, "%s %s", value->keyword, value->text);
    km_list_word(list, ", ", words);
}

static void review_negated(review *r, const km_clause *clause)
{
    const km_structure *s = r->index->structure;
    for (const km_clause *operand = clause->first; operand; operand = operand->next)
        review_negated(r, operand);
    if (clause->kind != KM_CLAUSE_VALUE)
        return;
    for (int i = km_first_candidate(r->index, clause); i < s->n_atoms; i++)
        if (fits_value(s, clause, i))
            return;
    list_unmatched(&r->negated, clause);
}

/* `chosen` is what the whole holds, of which this clause is a part. After `within` and `same`, a whole starts anew. */
static km_status review_clause(review *r, km_clause *clause, km_atom_set chosen, km_error *err)
{
    if (clause->kind == KM_CLAUSE_NOT) {
        review_negated(r, clause);
        return KM_OK;
    }
    if (clause->kind == KM_CLAUSE_VALUE && !fits_any(r->index->structure, clause, chosen))
        list_unmatched(&r->idle, clause);
    if (clause->chosen && clause->first)
        KM_TRY(list_holding(r->index, clause->first, &r->scratch, &chosen, err));
    for (km_clause *operand = clause->first; operand; operand = operand->next)
        KM_TRY(review_clause(r, operand, chosen, err));
    return KM_OK;
}

static km_status review_selection(review *r, const char *selection, km_error *err)
{
    km_clause *root = NULL;
    km_atom_set chosen;
    const km_status status = prepare(r->index->structure, selection, &r->scratch, &root, NULL);
    if (status != KM_OK)
        return status == KM_ERR_MEMORY ? km_no_memory(err, "a selection") : KM_OK;
    KM_TRY(list_holding(r->index, root, &r->scratch, &chosen, err));
    return chosen.count > 0 ? review_clause(r, root, chosen, err) : KM_OK;
}

km_status km_note_unmatched_in(km_atom_index *index, const char *selection, const km_notes *notes, km_error *err)
{
    review r = {.index = index};
    KM_IN_PLAIN_LOCALE;
    const km_status status = review_selection(&r, selection, err);
    km_arena_free(&r.scratch);
    if (r.idle.count > 0)
        km_note(notes, KM_NOTE_WARNING, "the selection \"%.200s\" gets no atom from %s; correct that, or remove it",
                selection, r.idle.text);
    if (r.negated.count > 0)
        km_note(notes, KM_NOTE_INFO, "the selection \"%.200s\" finds no %s to leave out", selection, r.negated.text);
    return status;
}

km_status km_note_unmatched(const km_structure *structure, const char *selection, const km_notes *notes, km_error *err)
{
    km_atom_index index = {.structure = structure};
    const km_status status = km_note_unmatched_in(&index, selection, notes, err);
    km_arena_free(&index.arena);
    return status;
}

km_status km_molecules_select(const km_molecules *molecules, const char *selection, bool chosen[], km_error *err)
{
    return km_select(&molecules->structure, selection, chosen, err);
}
