/* Finds the gaps, decides how much of each one's flanks must be built with it, and says what was done. */
#include "setup/gaps/gaps.h"

#include "base/text/word_list.h"
#include "molecule/complete/complete.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "setup/gaps/loop.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_TRIES = 10, LATER_TRIES = 4, MAX_NEAR = 32 };
static const double longest_cross_link = 0.26; /* nm: a disulfide, or a bond to a metal */

/* How many given residues are built anew on each side. In the order in which they are tried. */
static const struct margin {
    int before, after;
    bool frees_link;
} margins[] = {{0, 0, false}, {0, 0, true}, {1, 0, false}, {0, 1, false}, {1, 1, false}, {2, 0, false}, {0, 2, false}};

typedef struct filler {
    const km_records *records;
    const km_notes *notes;
    uint64_t seed;
    km_edited_structure edited;
    km_word_list built, rebuilt, substituted;
    int n_built_residues;
} filler;

static bool are_linked(const km_structure *s, int first, int second)
{
    int atoms[2];
    return km_link_atoms(s, first, second, atoms) < km_longest_link;
}

/* A selection may have taken away the residue that the file has before the gap. */
static bool follows_gap(const km_records *records, const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    return residue > 0 && r->n_missing > 0 && km_is_polymer_residue(r) && r[-1].kind == r->kind &&
           strcmp(r[-1].chain, r->chain) == 0 && records->missing[r->first_missing].gap_follows == r[-1].number &&
           !are_linked(s, residue - 1, residue);
}

/* The missing residues */

static bool is_dna(const km_residue *residue)
{
    return residue->kind == KM_RESIDUE_NUCLEIC && residue->parent[0] == 'D';
}

static bool is_as_its_shape(const km_meaning *meaning)
{
    return meaning && !meaning->mirrored && (!meaning->modified || meaning->is_stand_in);
}

/* The standard residue that a name is or derives from, perhaps by what the file says of another such; or NULL. */
static const km_residue_shape *shape_for(const filler *f, const char *name, const km_residue *neighbour)
{
    const km_shapes *shapes = f->edited.shapes;
    const km_meaning *meaning = km_find_meaning(shapes, name);
    const km_residue_shape *shape = NULL;
    if (meaning)
        shape = &shapes->shapes[meaning->dna_shape >= 0 && is_dna(neighbour) ? meaning->dna_shape : meaning->shape];
    for (int r = 0; !shape && r < f->edited.n_given; r++)
        if (strcmp(f->edited.structure.residues[r].name, name) == 0)
            shape = km_find_shape(shapes, f->edited.structure.residues[r].parent);
    return shape && shape->kind == neighbour->kind && shape->head >= 0 && shape->tail >= 0 ? shape : NULL;
}

static km_status list_missing(const filler *f, km_loop *loop, km_error *err)
{
    const km_residue *after = &f->edited.structure.residues[loop->after_gap];
    if (after->n_missing > KM_LONGEST_BUILT_GAP)
        return km_fail(err, KM_ERR_NUMERIC, "more than %d cannot be modelled", KM_LONGEST_BUILT_GAP);
    for (; loop->n_missing < after->n_missing; loop->n_missing++) {
        const km_missing_residue *missing = &f->records->missing[after->first_missing + loop->n_missing];
        const km_residue_shape *shape = shape_for(f, missing->name, after - 1);
        if (!shape)
            return km_fail(err, KM_ERR_NUMERIC, "%s %d is no standard residue, and none is known to be its parent",
                           missing->name, missing->number);
        km_residue *r = &loop->missing[loop->n_missing];
        *r = after[-1];
        km_copy_name(r->name, shape->name);
        km_copy_name(r->parent, shape->name);
        r->number = missing->number;
        r->insertion_code = missing->insertion_code;
        r->is_hetero = false;
        r->first_missing = r->n_missing = 0;
    }
    return KM_OK;
}

/* The flanks */

/* Whether a side chain is bonded to another residue, or any atom to a metal. */
static bool is_cross_linked(const km_edited_structure *e, int residue)
{
    const km_structure *s = &e->structure;
    const km_residue *r = &s->residues[residue];
    int near[MAX_NEAR];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const int n_near =
            e->grid.cell[i] ? km_grid_gather(&e->grid, s->positions[i], longest_cross_link, near, MAX_NEAR) : 0;
        for (const int *j = near; j < near + n_near; j++) {
            const int other = s->atoms[*j].residue;
            const double bond = km_covalent_radius(s->atoms[i].element) + km_covalent_radius(s->atoms[*j].element);
            if (km_is_metal(s->atoms[*j].element) || ((other < residue - 1 || other > residue + 1) &&
                                                      km_distance(s->positions[i], s->positions[*j]) < 1.2 * bond))
                return true;
        }
    }
    return false;
}

/* `outwards` is the step, 1 or -1, to its neighbour away from the gap. */
static bool can_rebuild(const km_edited_structure *e, int residue, int outwards)
{
    const km_structure *s = &e->structure;
    const km_meaning *meaning = km_find_meaning(e->shapes, s->residues[residue].name);
    const int other = residue + outwards, first = outwards < 0 ? other : residue;
    if (!is_as_its_shape(meaning) || other < 0 || other >= e->n_given || e->edits[residue].is_anchor ||
        e->edits[residue].is_rebuilt || e->edits[first + 1].n_inserted || s->residues[first + 1].n_missing)
        return false;
    const km_residue *a = &s->residues[first];
    const bool follows = a[1].kind == a->kind && strcmp(a[1].chain, a->chain) == 0 && a[1].number == a->number + 1;
    const km_residue_shape *shape = &e->shapes->shapes[meaning->shape];
    return shape->head >= 0 && shape->tail >= 0 && (follows || are_linked(s, first, first + 1)) &&
           !is_cross_linked(e, residue);
}

static bool set_margin(const km_edited_structure *e, const struct margin *margin, km_loop *loop)
{
    loop->start = loop->after_gap - 1;
    loop->end = loop->after_gap;
    loop->frees_link = margin->frees_link;
    for (int k = 0; k < margin->before; k++)
        if (!can_rebuild(e, loop->start--, -1))
            return false;
    for (int k = 0; k < margin->after; k++)
        if (!can_rebuild(e, loop->end++, 1))
            return false;
    return km_can_anchor(e, loop->start, false) && km_can_anchor(e, loop->end, true);
}

static km_status close_loop(filler *f, km_loop *loop, km_error *err)
{
    km_random random = {.seed = f->seed, .draw = (uint64_t)loop->after_gap};
    int tries = FIRST_TRIES;
    km_write_error(err, "a residue beside them is a cap, or lacks its backbone");
    for (size_t k = 0; k < sizeof margins / sizeof *margins; k++) {
        if (!set_margin(&f->edited, &margins[k], loop))
            continue;
        km_error failure;
        const km_status status = km_build_loop(&f->edited, loop, tries, &random, &failure);
        if (status != KM_OK && (status != KM_ERR_NUMERIC || tries == FIRST_TRIES))
            km_write_error(err, "%s%s", status == KM_ERR_NUMERIC ? "no loop was found: " : "", failure.message);
        if (status != KM_ERR_NUMERIC)
            return status;
        tries = LATER_TRIES;
    }
    return KM_ERR_NUMERIC;
}

/* Notes */

static void record_loop(filler *f, const km_loop *loop)
{
    const km_structure *s = &f->edited.structure;
    const km_missing_residue *missing = &f->records->missing[s->residues[loop->after_gap].first_missing];
    char text[2 * sizeof(km_label)];
    snprintf(text, sizeof text, "%d after %s", loop->n_missing, km_residue_label(s, loop->after_gap - 1).text);
    km_list_word(&f->built, ", ", text);
    km_note(f->notes, KM_NOTE_DETAIL, "missing residues built: %s", text);
    f->n_built_residues += loop->n_missing;
    for (int r = loop->start + 1; r < loop->end; r++)
        km_list_word(&f->rebuilt, ", ", km_residue_label(s, r).text);
    if (loop->frees_link) {
        const bool is_protein = loop->missing[0].kind == KM_RESIDUE_PROTEIN;
        snprintf(text, sizeof text, "%s of %s", is_protein ? "O" : "the phosphate",
                 km_residue_label(s, is_protein ? loop->start : loop->end).text);
        km_list_word(&f->rebuilt, ", ", text);
    }
    for (int k = 0; k < loop->n_missing; k++) {
        const km_meaning *meaning = km_find_meaning(f->edited.shapes, missing[k].name);
        snprintf(text, sizeof text, "%s %d%.1s as %s", missing[k].name, missing[k].number, &missing[k].insertion_code,
                 loop->missing[k].name);
        if (!is_as_its_shape(meaning) || meaning->is_stand_in)
            km_list_word(&f->substituted, ", ", text);
    }
}

static void report(const filler *f)
{
    if (f->built.count > 0)
        km_note(f->notes, KM_NOTE_INFO, "built %d missing residue%s, in a possible shape that is no prediction: %s",
                f->n_built_residues, f->n_built_residues > 1 ? "s" : "", f->built.text);
    if (f->rebuilt.count > 0)
        km_note(f->notes, KM_NOTE_WARNING,
                "a gap would not close on these as the file has them, so they were rebuilt: %s", f->rebuilt.text);
    if (f->substituted.count > 0)
        km_note(f->notes, KM_NOTE_WARNING, "missing modified residues are built as their parents: %s",
                f->substituted.text);
    if (f->edited.n_dropped_waters > 0)
        km_note(f->notes, KM_NOTE_INFO, "dropped %d water%s that built residues overlap", f->edited.n_dropped_waters,
                f->edited.n_dropped_waters > 1 ? "s" : "");
}

static km_status fill_gap(filler *f, int after_gap, km_error *err)
{
    const km_structure *s = &f->edited.structure;
    km_loop loop = {.after_gap = after_gap};
    km_error failure;
    km_status status = list_missing(f, &loop, &failure);
    if (status == KM_OK)
        status = close_loop(f, &loop, &failure);
    if (status == KM_OK)
        record_loop(f, &loop);
    else if (status != KM_ERR_NUMERIC)
        return km_fail(err, status, "%s", failure.message);
    else
        km_note(f->notes, KM_NOTE_WARNING, "the %d residue%s missing between %s and %s %s not built, since %s",
                s->residues[after_gap].n_missing, s->residues[after_gap].n_missing > 1 ? "s" : "",
                km_residue_label(s, after_gap - 1).text, km_residue_label(s, after_gap).text,
                s->residues[after_gap].n_missing > 1 ? "are" : "is", failure.message);
    return KM_OK;
}

/* Short gaps have the least choice, so they go first. */
static km_status fill_gaps(filler *f, const km_structure *source, int first, km_error *err)
{
    for (int length = 1; length <= KM_LONGEST_BUILT_GAP + 1; length++)
        for (int r = first; r < source->n_residues; r++) {
            const int n_missing = source->residues[r].n_missing;
            if ((length > KM_LONGEST_BUILT_GAP ? n_missing >= length : n_missing == length) &&
                follows_gap(f->records, source, r))
                KM_TRY(fill_gap(f, r, err));
        }
    report(f);
    return KM_OK;
}

km_status km_build_gaps(const km_shapes *shapes, const km_records *records, const km_structure *source, uint64_t seed,
                        const km_notes *notes, km_structure *out, km_error *err)
{
    return km_build_gaps_from(0, shapes, records, source, seed, notes, out, err);
}

km_status km_build_gaps_from(int first, const km_shapes *shapes, const km_records *records, const km_structure *source,
                             uint64_t seed, const km_notes *notes, km_structure *out, km_error *err)
{
    int n_added = 0; /* at most */
    for (int r = first; r < source->n_residues; r++)
        if (follows_gap(records, source, r))
            n_added += KM_MAX_SHAPE_ROWS * (KM_LONGEST_BUILT_GAP + 4);
    if (n_added == 0)
        return km_structure_append(out, source, NULL) ? KM_OK : km_no_memory(err, "the structure");
    filler f = {.records = records, .notes = notes, .seed = seed};
    km_status status = km_edited_start(&f.edited, shapes, source, n_added) ? fill_gaps(&f, source, first, err)
                                                                           : km_no_memory(err, "the missing residues");
    if (status == KM_OK && !km_edited_write(&f.edited, out))
        status = km_no_memory(err, "the missing residues");
    km_edited_free(&f.edited);
    return status;
}
