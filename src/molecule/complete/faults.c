#include "molecule/complete/faults.h"

#include "base/math/angles.h"
#include "base/text/word_list.h"
#include "molecule/elements.h"
#include "molecule/space/grid.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_RING = 7, MAX_NEAR = 256 };
static const double longest_bond = 0.25; /* nm; a longer one crosses a periodic box, or is reported elsewhere */

static bool is_listed(const char *name, const char *const names[])
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

/* Chirality */

static const char *const d_amino_acids[] = {"DAL", "DAR", "DSG", "DAS", "DCY", "DGN", "DGL", "DHI", "DIL", "DLE",
                                            "DLY", "MED", "DPN", "DPR", "DSN", "DTH", "DTR", "DTY", "DVA", NULL};

static bool is_stereocentre(const km_residue_shape *shape, int row)
{
    static const char *const prochiral[] = {"VAL", "LEU", NULL}; /* their methyl groups differ only in name */
    const km_shape_row *centre = &shape->rows[row];
    return centre->element == KM_CARBON && (centre->bonded & shape->hydrogens) &&
           __builtin_popcountll(centre->bonded & ~shape->hydrogens) == 3 &&
           (strcmp(centre->name, "CA") == 0 || !is_listed(shape->name, prochiral));
}

static double triple_product(const km_vec3 arms[3]) { return km_dot(arms[0], km_cross(arms[1], arms[2])); }

/* Positive if the centre has its shape's hand, negative if it has the other, and 0 if it is bonded otherwise. */
static double compare_hands(const km_structure *s, int residue, const km_residue_shape *shape, int row)
{
    const int centre = km_find_atom(s, residue, shape->rows[row].name);
    km_vec3 actual[3] = {{0}}, ideal[3] = {{0}};
    for (int k = 0, count = 0; k < shape->n_rows; k++) {
        if (!(shape->rows[row].bonded & ~shape->hydrogens & km_row_bit(k)))
            continue;
        const int atom = km_find_atom(s, residue, shape->rows[k].name);
        if (centre < 0 || atom < 0 || !km_are_bonded(s, centre, atom) || km_count_bonds(s, centre) != 4)
            return 0;
        actual[count] = km_sub(s->positions[atom], s->positions[centre]);
        ideal[count++] = km_sub(shape->rows[k].ideal, shape->rows[row].ideal);
    }
    return triple_product(actual) * triple_product(ideal);
}

/* A component that only its file derives from a parent may be that one's epimer, so it is not judged. */
static void list_inverted(const km_shapes *shapes, const km_structure *s, int residue, km_word_list *inverted)
{
    const km_residue *r = &s->residues[residue];
    const km_residue_shape *shape = km_find_shape(shapes, r->parent);
    const bool mirrored = is_listed(r->name, d_amino_acids);
    if (!shape || (!mirrored && !km_find_meaning(shapes, r->name)))
        return;
    for (int row = 0; row < shape->n_rows; row++)
        if (is_stereocentre(shape, row) && compare_hands(s, residue, shape, row) * (mirrored ? -1 : 1) < 0)
            km_list_word(inverted, ", ", km_atom_label(s, km_find_atom(s, residue, shape->rows[row].name)).text);
}

static void warn_of_inverted_centres(const km_shapes *shapes, const km_structure *s, const km_notes *notes)
{
    km_word_list inverted = {0};
    for (int r = 0; r < s->n_residues; r++)
        list_inverted(shapes, s, r, &inverted);
    if (inverted.count > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%d chiral centre%s inverted, and will stay so: %s; if that is meant, give the residue its own name, "
                "such as DAL for D-alanine, and if not, leave an atom on the centre out with `select`, to have it "
                "rebuilt",
                inverted.count, inverted.count > 1 ? "s are" : " is", inverted.text);
}

/* Peptide bonds */

static int count_heavy_neighbours(const km_structure *s, int atom)
{
    int count = 0;
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        count += s->atoms[s->neighbours[k]].element != KM_HYDROGEN;
    return count;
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

static void report_cis_peptides(const km_structure *s, const km_notes *notes)
{
    km_word_list secondary = {0}, tertiary = {0}; /* amides; a cis bond before proline is common */
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++)
        for (int end = 0; end < 2; end++) {
            const int carbon = bond->atom[end], nitrogen = bond->atom[1 - end];
            if (!is_cis_peptide(s, carbon, nitrogen))
                continue;
            char text[2 * sizeof(km_label) + 4];
            snprintf(text, sizeof text, "%s to %s", km_residue_label(s, s->atoms[carbon].residue).text,
                     km_residue_label(s, s->atoms[nitrogen].residue).text);
            km_list_word(count_heavy_neighbours(s, nitrogen) > 2 ? &tertiary : &secondary, ", ", text);
        }
    if (secondary.count > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%d peptide bond%s cis, and will stay so: %s; that is rare except before proline, so check the model",
                secondary.count, secondary.count > 1 ? "s are" : " is", secondary.text);
    if (tertiary.count > 0)
        km_note(notes, KM_NOTE_DETAIL, "cis peptide bonds before proline or the like: %s", tertiary.text);
}

/* Bonds through rings */

typedef struct ring_search {
    const km_structure *structure;
    km_grid grid; /* of the atoms that take part */
    int ring[LARGEST_RING];
    int n_found, n_listed;
    char list[1600];
} ring_search;

/* A hydrogen in a ring slips out again, and a metal may sit over one. */
static bool takes_part(const km_structure *s, int atom)
{
    return s->atoms[atom].element != KM_HYDROGEN && !km_is_metal(s->atoms[atom].element) && km_count_bonds(s, atom) > 0;
}

static bool is_short_bond(const ring_search *search, int a, int b)
{
    const km_vec3 *at = search->structure->positions;
    return search->grid.cell[b] && km_distance(at[a], at[b]) < longest_bond;
}

static bool is_in_ring(const ring_search *search, int size, int atom)
{
    for (int k = 0; k < size; k++)
        if (search->ring[k] == atom)
            return true;
    return false;
}

static bool crosses_triangle(km_vec3 from, km_vec3 to, const km_vec3 corners[3])
{
    const km_vec3 normal = km_cross(km_sub(corners[1], corners[0]), km_sub(corners[2], corners[0]));
    const double start = km_dot(normal, km_sub(from, corners[0])), end = km_dot(normal, km_sub(to, corners[0]));
    if (!(start * end < 0))
        return false;
    const km_vec3 point = km_add_scaled(from, start / (start - end), km_sub(to, from));
    for (int k = 0; k < 3; k++)
        if (km_dot(normal, km_cross(km_sub(corners[(k + 1) % 3], corners[k]), km_sub(point, corners[k]))) < 0)
            return false;
    return true;
}

static bool crosses_ring(const ring_search *search, int size, km_vec3 centre, int a, int b)
{
    const km_vec3 *at = search->structure->positions;
    for (int k = 0; k < size; k++)
        if (crosses_triangle(at[a], at[b], (km_vec3[]){centre, at[search->ring[k]], at[search->ring[(k + 1) % size]]}))
            return true;
    return false;
}

static void list_threading(ring_search *search, int a, int b)
{
    const km_structure *s = search->structure;
    const size_t used = strlen(search->list);
    char text[4 * sizeof(km_label)];
    const size_t length =
        (size_t)snprintf(text, sizeof text, "%s%s-%s through the ring of %s", used ? "; " : "",
                         s->atoms[a].residue == s->atoms[b].residue ? s->atoms[a].name : km_atom_label(s, a).text,
                         km_atom_label(s, b).text, km_residue_label(s, s->atoms[search->ring[0]].residue).text);
    if (search->n_found++ == search->n_listed && used + length < sizeof search->list) {
        memcpy(search->list + used, text, length + 1);
        search->n_listed++;
    }
}

static void examine_ring(ring_search *search, int size)
{
    const km_structure *s = search->structure;
    km_vec3 centre = {0};
    double radius = 0;
    for (int k = 0; k < size; k++)
        centre = km_add_scaled(centre, 1.0 / size, s->positions[search->ring[k]]);
    for (int k = 0; k < size; k++)
        radius = fmax(radius, km_distance(centre, s->positions[search->ring[k]]));
    int near[MAX_NEAR];
    const int n_near = km_grid_gather(&search->grid, centre, radius + longest_bond, near, MAX_NEAR);
    for (const int *a = near; a < near + n_near; a++)
        for (int k = s->first_neighbour[*a]; k < s->first_neighbour[*a + 1] && !is_in_ring(search, size, *a); k++) {
            const int b = s->neighbours[k];
            if (b > *a && !is_in_ring(search, size, b) && is_short_bond(search, *a, b) &&
                crosses_ring(search, size, centre, *a, b))
                list_threading(search, *a, b);
        }
}

/* Each ring is found once: from its lowest atom, towards the lower of that one's two neighbours. */
static void extend_path(ring_search *search, int size)
{
    const km_structure *s = search->structure;
    const int first = search->ring[0], last = search->ring[size - 1];
    for (int k = s->first_neighbour[last]; k < s->first_neighbour[last + 1]; k++) {
        const int next = s->neighbours[k];
        if (next < first || !is_short_bond(search, last, next))
            continue;
        if (next == first && size > 2 && search->ring[1] < last) {
            examine_ring(search, size);
        } else if (size < LARGEST_RING && !is_in_ring(search, size, next)) {
            search->ring[size] = next;
            extend_path(search, size + 1);
        }
    }
}

static bool find_threading(ring_search *search)
{
    const km_structure *s = search->structure;
    km_arena arena = {0};
    const bool ready = km_grid_start(&search->grid, &arena, s->positions, s->n_atoms);
    for (int i = 0; ready && i < s->n_atoms; i++)
        if (takes_part(s, i))
            km_grid_add(&search->grid, i);
    for (int i = 0; ready && i < s->n_atoms; i++) {
        search->ring[0] = i;
        if (search->grid.cell[i])
            extend_path(search, 1);
    }
    km_arena_free(&arena);
    return ready;
}

km_status km_check_model(const km_shapes *shapes, const km_structure *completed, bool refuse_threading,
                         const km_notes *notes, km_error *err)
{
    warn_of_inverted_centres(shapes, completed, notes);
    report_cis_peptides(completed, notes);
    ring_search search = {.structure = completed};
    if (!find_threading(&search))
        return km_no_memory(err, "checking the model");
    if (search.n_found == 0)
        return KM_OK;
    km_error message;
    km_write_error(&message, "%d bond%s through a ring, which no minimization can undo: %s", search.n_found,
                   search.n_found > 1 ? "s pass" : " passes", search.list);
    if (search.n_found > search.n_listed)
        km_error_append(&message, "; and %d more", search.n_found - search.n_listed);
    km_error_append(&message, ". Correct the model, or leave the atoms of one of the two side chains or bases out "
                              "with `select`, to have them rebuilt");
    if (refuse_threading)
        return km_fail(err, KM_ERR_INPUT, "%s", message.message);
    km_note(notes, KM_NOTE_WARNING, "%s", message.message);
    return KM_OK;
}
