#include "molecule/complete/faults.h"

#include "base/math/angles.h"
#include "base/text/word_list.h"
#include "molecule/complete/rings.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NEAR = 256 };
static const double longest_bond = 0.25; /* nm; a longer one crosses a periodic box, or is reported elsewhere */

/* Chirality */

static bool is_stereocentre(const km_residue_shape *shape, int row)
{
    const bool has_twin_methyls = shape->letter == 'V' || shape->letter == 'L'; /* which differ only in name */
    const km_shape_row *centre = &shape->rows[row];
    return centre->element == KM_CARBON && (centre->bonded & shape->hydrogens) &&
           __builtin_popcountll(centre->bonded & ~shape->hydrogens) == 3 &&
           (strcmp(centre->name, "CA") == 0 || !has_twin_methyls);
}

static double triple_product(const km_vec3 arms[3]) { return km_dot(arms[0], km_cross(arms[1], arms[2])); }

/* Positive if the centre has its shape's hand, negative if it has the other, and 0 if it is bonded otherwise. Without
 * its hydrogen, a flat one may have a double bond. */
static double compare_hands(const km_structure *s, int residue, const km_residue_shape *shape, int row)
{
    const int centre = km_find_atom(s, residue, shape->rows[row].name);
    km_vec3 actual[3] = {{0}}, ideal[3] = {{0}};
    for (int k = 0, count = 0; k < shape->n_rows; k++) {
        if (!(shape->rows[row].bonded & ~shape->hydrogens & km_row_bit(k)))
            continue;
        const int atom = km_find_atom(s, residue, shape->rows[k].name);
        if (centre < 0 || atom < 0 || !km_are_bonded(s, centre, atom) || km_count_bonds(s, centre) > 4)
            return 0;
        actual[count] = km_sub(s->positions[atom], s->positions[centre]);
        ideal[count++] = km_sub(shape->rows[k].ideal, shape->rows[row].ideal);
    }
    const double flattest = 0.25, product = triple_product(actual) * triple_product(ideal);
    const bool is_flat = fabs(triple_product(actual)) < flattest * fabs(triple_product(ideal));
    return is_flat && km_count_bonds(s, centre) < 4 ? 0 : product;
}

/* A component that only its file derives from a parent may be that one's epimer, so it is not judged. */
static void list_inverted(const km_shapes *shapes, const km_structure *s, int residue, km_arena *arena,
                          km_model_faults *out)
{
    const km_residue *r = &s->residues[residue];
    const km_residue_shape *shape = km_find_shape(shapes, r->parent);
    const km_meaning *meaning = km_find_meaning(shapes, r->name);
    if (!shape || !meaning || shapes->shapes[meaning->shape].kind != shape->kind)
        return;
    for (int row = 0; row < shape->n_rows; row++) {
        const double hand = is_stereocentre(shape, row) ? compare_hands(s, residue, shape, row) : 0;
        out->n_centres += fabs(hand) > 0;
        if ((meaning->mirrored ? hand > 0 : hand < 0) && KM_RESERVE(arena, out->inverted, out->n_inverted + 1))
            out->inverted[out->n_inverted++] = km_find_atom(s, residue, shape->rows[row].name);
    }
}

static void warn_of_inverted_centres(const km_structure *s, const km_model_faults *faults, const km_notes *notes)
{
    km_word_list inverted = {0};
    for (int k = 0; k < faults->n_inverted; k++)
        km_list_word(&inverted, ", ", km_atom_label(s, faults->inverted[k]).text);
    if (inverted.count > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%d chiral centre%s inverted, and will stay so: %s; if that is meant, give the residue its own name, "
                "such as DAL for D-alanine, and if not, leave an atom on the centre out with `select`, to have it "
                "rebuilt",
                inverted.count, inverted.count > 1 ? "s are" : " is", inverted.text);
}

/* Peptide bonds */

bool km_is_tertiary_amide(const km_structure *s, int nitrogen)
{
    int count = 0;
    for (int k = s->first_neighbour[nitrogen]; k < s->first_neighbour[nitrogen + 1]; k++)
        count += s->atoms[s->neighbours[k]].element != KM_HYDROGEN;
    return count > 2;
}

static bool is_cis_peptide(const km_structure *s, int carbon, int nitrogen)
{
    const int first = s->atoms[carbon].residue, second = s->atoms[nitrogen].residue;
    if (first == second || strcmp(s->atoms[carbon].name, "C") != 0 || strcmp(s->atoms[nitrogen].name, "N") != 0)
        return false;
    const int before = km_find_atom(s, first, "CA"), after = km_find_atom(s, second, "CA");
    if (before < 0 || after < 0 || !km_are_bonded(s, before, carbon) || !km_are_bonded(s, nitrogen, after))
        return false;
    const km_vec3 *at = s->positions, axis = km_sub(at[nitrogen], at[carbon]);
    return km_norm(axis) < longest_bond &&
           km_measure_dihedral(km_sub(at[carbon], at[before]), axis, km_sub(at[after], at[nitrogen])).cosine > 0;
}

static void list_cis_peptides(const km_structure *s, km_arena *arena, km_model_faults *out)
{
    for (int k = 0; k < s->n_bonds; k++)
        for (int end = 0; end < 2; end++) {
            const int carbon = s->bonds[k].atom[end], nitrogen = s->bonds[k].atom[1 - end];
            if (is_cis_peptide(s, carbon, nitrogen) && KM_RESERVE(arena, out->cis_peptides, out->n_cis_peptides + 1))
                out->cis_peptides[out->n_cis_peptides++] = (km_bond){{carbon, nitrogen}};
        }
}

static void report_cis_peptides(const km_structure *s, const km_model_faults *faults, const km_notes *notes)
{
    km_word_list secondary = {0}, tertiary = {0}; /* amides */
    for (int k = 0; k < faults->n_cis_peptides; k++) {
        const int carbon = faults->cis_peptides[k].atom[0], nitrogen = faults->cis_peptides[k].atom[1];
        char text[2 * sizeof(km_label) + 4];
        snprintf(text, sizeof text, "%s to %s", km_residue_label(s, s->atoms[carbon].residue).text,
                 km_residue_label(s, s->atoms[nitrogen].residue).text);
        km_list_word(km_is_tertiary_amide(s, nitrogen) ? &tertiary : &secondary, ", ", text);
    }
    if (secondary.count > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%d peptide bond%s cis, and will stay so: %s; that is rare except before proline, so check the model",
                secondary.count, secondary.count > 1 ? "s are" : " is", secondary.text);
    if (tertiary.count > 0)
        km_note(notes, KM_NOTE_DETAIL, "cis peptide bonds before proline or the like: %s", tertiary.text);
}

/* Bonds through rings */

typedef struct threadings {
    int n_found, n_listed;
    char list[1600];
} threadings;

static void list_threading(const km_structure *s, km_threaded_ring fault, threadings *found)
{
    const int a = fault.bond[0], b = fault.bond[1];
    const size_t used = strlen(found->list);
    const km_label first = km_atom_label(s, a);
    char text[4 * sizeof(km_label)];
    snprintf(text, sizeof text, "%s%s-%s through the ring of %s", used ? "; " : "",
             s->atoms[a].residue == s->atoms[b].residue ? s->atoms[a].name : first.text, km_atom_label(s, b).text,
             km_residue_label(s, s->atoms[fault.ring].residue).text);
    if (found->n_found++ == found->n_listed && used + strlen(text) < sizeof found->list) {
        memcpy(found->list + used, text, strlen(text) + 1);
        found->n_listed++;
    }
}

static void examine_ring(const km_structure *s, const km_grid *grid, const km_ring *ring, km_arena *arena,
                         km_model_faults *out)
{
    int near[MAX_NEAR];
    const int n_near = km_grid_gather(grid, km_ring_centre(ring, s->positions), KM_THREADING_REACH, near, MAX_NEAR);
    for (const int *a = near; a < near + n_near; a++)
        for (int k = s->first_neighbour[*a]; k < s->first_neighbour[*a + 1]; k++) {
            const int b = s->neighbours[k];
            if (b > *a && grid->cell[b] && km_threads_ring(ring, s->positions, *a, b) &&
                KM_RESERVE(arena, out->threaded_rings, out->n_threaded_rings + 1))
                out->threaded_rings[out->n_threaded_rings++] = (km_threaded_ring){{*a, b}, ring->atoms[0]};
        }
}

static bool list_threaded_rings(const km_structure *s, km_arena *arena, km_model_faults *out)
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid grid;
    km_rings rings;
    const bool ready = km_grid_start(&grid, &scratch, s->positions, s->n_atoms) && km_find_rings(s, &scratch, &rings);
    for (int i = 0; ready && i < s->n_atoms; i++)
        if (km_can_thread(s, i) && km_count_bonds(s, i) > 0)
            km_grid_add(&grid, i);
    for (int k = 0; ready && k < rings.count; k++)
        examine_ring(s, &grid, &rings.rings[k], arena, out);
    return ready;
}

/* All of them */

bool km_find_model_faults(const km_shapes *shapes, const km_structure *s, km_arena *arena, km_model_faults *out)
{
    *out = (km_model_faults){0};
    for (int r = 0; r < s->n_residues; r++)
        list_inverted(shapes, s, r, arena, out);
    list_cis_peptides(s, arena, out);
    return list_threaded_rings(s, arena, out) && !arena->failed;
}

km_status km_check_model(const km_shapes *shapes, const km_structure *completed, bool refuse_threading,
                         const km_notes *notes, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    km_model_faults faults;
    if (!km_find_model_faults(shapes, completed, &arena, &faults))
        return km_no_memory(err, "checking the model");
    warn_of_inverted_centres(completed, &faults, notes);
    report_cis_peptides(completed, &faults, notes);
    threadings found = {0};
    for (int k = 0; k < faults.n_threaded_rings; k++)
        list_threading(completed, faults.threaded_rings[k], &found);
    if (found.n_found == 0)
        return KM_OK;
    km_error message;
    km_write_error(&message, "%d bond%s through a ring, which no minimization can undo: %s", found.n_found,
                   found.n_found > 1 ? "s pass" : " passes", found.list);
    if (found.n_found > found.n_listed)
        km_error_append(&message, "; and %d more", found.n_found - found.n_listed);
    km_error_append(&message, ". Correct the model, or leave the atoms of one of the two side chains or bases out "
                              "with `select`, to have them rebuilt");
    if (refuse_threading)
        return km_fail(err, KM_ERR_INPUT, "%s", message.message);
    km_note(notes, KM_NOTE_WARNING, "%s", message.message);
    return KM_OK;
}
