#include "formats/shapes_file.h"

#include "base/math/constants.h"
#include "base/text/words.h"
#include "molecule/elements.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BYTES = 16 << 20 };

typedef struct reader {
    km_shapes *shapes;
    km_residue_shape *shape; /* the one being read, or NULL */
    km_line_words line;
} reader;

/* Each of these returns false for a line that makes no sense. */

static bool add_meaning(reader *r, const char *name, km_meaning meaning)
{
    km_shapes *s = r->shapes;
    if (!KM_RESERVE(&s->arena, s->meanings, s->n_meanings + 1))
        return false;
    s->meanings[s->n_meanings] = meaning;
    return km_map_put(&s->meaning_index, &s->arena, name, strlen(name), s->n_meanings++);
}

static bool finish_shape(reader *r)
{
    km_residue_shape *shape = r->shape;
    r->shape = NULL;
    if (shape && shape->n_rows >= 3)
        km_shape_finish(shape);
    return !shape || shape->n_rows >= 3;
}

static bool on_residue(reader *r)
{
    km_shapes *s = r->shapes;
    if (!finish_shape(r) || !KM_RESERVE(&s->arena, s->shapes, s->n_shapes + 1))
        return false;
    r->shape = &s->shapes[s->n_shapes];
    km_copy_name(r->shape->name, r->line.word[1]);
    for (km_residue_kind kind = KM_RESIDUE_PROTEIN; kind <= KM_RESIDUE_WATER; kind++)
        if (strcmp(r->line.word[2], km_kind_name(kind)) == 0)
            r->shape->kind = kind;
    if (r->line.word[3][0] != '.')
        r->shape->letter = r->line.word[3][0];
    return r->shape->kind != KM_RESIDUE_OTHER &&
           add_meaning(r, r->shape->name, (km_meaning){.shape = s->n_shapes++, .dna_shape = -1, .state = -1});
}

static bool on_atom(reader *r)
{
    static const char *const presences[] = {"always", "linked", "start", "end", "phosphate", "phosphorylated"};
    if (!r->shape || r->shape->n_rows == KM_MAX_SHAPE_ROWS)
        return false;
    const char *name = r->line.word[1];
    const bool in_neighbour = name[0] == '-' || name[0] == '+';
    km_shape_row row = {.element = km_element_from_name(name + in_neighbour, false), .ref = {-1, -1, -1}};
    km_copy_name(row.name, name);
    double *figures[] = {&row.length, &row.angle, &row.torsion};
    for (int k = 0; k < 3 && k < r->shape->n_rows; k++) {
        row.ref[k] = km_find_row(r->shape, r->line.word[2 + k]);
        if (row.ref[k] < 0 || !km_parse_real(r->line.word[5 + k], figures[k]))
            return false;
    }
    row.angle *= KM_DEGREE;
    row.torsion *= KM_DEGREE;
    while (row.presence < KM_IN_NEIGHBOUR && (in_neighbour || strcmp(r->line.word[8], presences[row.presence]) != 0))
        row.presence++;
    if (r->line.word[9][0] != '.')
        snprintf(row.turn, sizeof row.turn, "%s", r->line.word[9]);
    r->shape->rows[r->shape->n_rows++] = row;
    return in_neighbour || row.presence != KM_IN_NEIGHBOUR;
}

static bool on_ring(reader *r)
{
    const int a = r->shape ? km_find_row(r->shape, r->line.word[1]) : -1,
              b = a < 0 ? -1 : km_find_row(r->shape, r->line.word[2]);
    if (b < 0)
        return false;
    r->shape->rows[a].bonded |= km_row_bit(b);
    r->shape->rows[b].bonded |= km_row_bit(a);
    return true;
}

static bool on_state(reader *r)
{
    if (!r->shape || r->shape->n_states == KM_MAX_SHAPE_STATES)
        return false;
    km_shape_state *state = &r->shape->states[r->shape->n_states];
    km_copy_name(state->name, r->line.word[1]);
    for (int k = 2; k < r->line.count; k++) {
        const int row = km_find_row(r->shape, r->line.word[k]);
        if (row < 0)
            return false;
        state->hydrogens |= km_row_bit(row);
    }
    return add_meaning(r, state->name,
                       (km_meaning){.shape = r->shapes->n_shapes - 1, .dna_shape = -1, .state = r->shape->n_states++});
}

static bool on_names(reader *r)
{
    const bool either = strcmp(r->line.word[0], "either") == 0;
    const km_meaning *target = km_find_meaning(r->shapes, r->line.word[1]);
    const km_meaning *dna = either ? km_find_meaning(r->shapes, r->line.word[2]) : NULL;
    if (!target || (either && !dna))
        return false;
    const bool is_stand_in = strcmp(r->line.word[0], "stand-in") == 0;
    const km_meaning meaning = {target->shape, dna ? dna->shape : -1,
                                target->state, is_stand_in || strcmp(r->line.word[0], "modified") == 0,
                                is_stand_in,   strcmp(r->line.word[0], "mirrored") == 0};
    for (int k = 2 + either; k < r->line.count; k++)
        if (!add_meaning(r, r->line.word[k], meaning))
            return false;
    return true;
}

static bool on_rename(reader *r)
{
    km_shapes *s = r->shapes;
    for (int k = 2; k + 1 < r->line.count; k += 2) {
        if (!KM_RESERVE(&s->arena, s->renamings, s->n_renamings + 1))
            return false;
        km_renaming *renaming = &s->renamings[s->n_renamings++];
        km_copy_name(renaming->where, r->line.word[1]);
        km_copy_name(renaming->old_name, r->line.word[k]);
        km_copy_name(renaming->new_name, r->line.word[k + 1]);
    }
    return r->line.count % 2 == 0;
}

static bool on_backbone(reader *r)
{
    const char *letter = r->line.word[1];
    double phi, psi;
    if (letter[0] < 'A' || letter[0] > 'Z' || letter[1] || !km_parse_real(r->line.word[2], &phi) ||
        !km_parse_real(r->line.word[3], &psi))
        return false;
    r->shapes->backbones[letter[0] - 'A'] = (km_backbone_form){true, phi * KM_DEGREE, psi * KM_DEGREE};
    return r->line.count == 4;
}

static bool read_line(reader *r)
{
    static const struct {
        const char *word;
        int least_words;
        bool (*read)(reader *r);
    } kinds[] = {{"residue", 4, on_residue}, {"atom", 10, on_atom},    {"ring", 3, on_ring},
                 {"state", 2, on_state},     {"alias", 3, on_names},   {"either", 4, on_names},
                 {"modified", 3, on_names},  {"rename", 4, on_rename}, {"backbone", 4, on_backbone},
                 {"stand-in", 3, on_names},  {"mirrored", 3, on_names}};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        if (r->line.count >= kinds[k].least_words && strcmp(r->line.word[0], kinds[k].word) == 0)
            return r->line.count <= KM_MOST_WORDS && kinds[k].read(r);
    return false;
}

km_status km_read_shapes(const char *path, km_shapes *shapes, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_text text;
    KM_TRY(km_text_read(path, MAX_BYTES, &scratch, &text, err));
    reader r = {.shapes = shapes};
    const char *line = km_text_next_line(&text);
    if (!line || strcmp(line, "kinemol-residues 1") != 0)
        return km_fail(err, KM_ERR_INPUT, "%s does not start with 'kinemol-residues 1'; it belongs to another release",
                       path);
    bool ok = true;
    while (ok && km_text_next_words(&text, &r.line))
        ok = read_line(&r);
    if (shapes->arena.failed)
        return km_no_memory(err, path);
    if (!ok || !finish_shape(&r))
        return km_fail(err, KM_ERR_INPUT, "%s, line %d: this is not in the form that the file's header describes", path,
                       text.line);
    return KM_OK;
}
