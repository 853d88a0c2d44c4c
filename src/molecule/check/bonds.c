#include "molecule/check/bonds.h"

#include "base/math/vec3.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"
#include "molecule/residue.h"
#include "molecule/residues/rows.h"
#include "molecule/space/grid.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NEAR = 64 };
static const double slack = 0.04, slack_between_residues = 0.02, longest_bond = 0.28; /* nm */
static const double longest_stretched_link = 0.55, longest_closing_link = 0.18;

static bool is_heavy(const km_atom *atom)
{
    return atom->element != KM_HYDROGEN && km_covalent_radius(atom->element) > 0 && !atom->is_virtual;
}

static void bond_standard_residue(const km_shapes *shapes, km_structure *s, int residue, bool is_standard[])
{
    const km_meaning *meaning = km_find_meaning(shapes, s->residues[residue].name);
    const km_residue_shape *shape = km_find_shape(shapes, s->residues[residue].parent);
    if (!shape || !meaning || meaning->modified)
        return;
    int atoms[KM_MAX_SHAPE_ROWS];
    km_find_row_atoms(shapes, shape, s, residue, atoms);
    for (int row = 0; row < shape->n_rows; row++) {
        if (atoms[row] < 0)
            continue;
        is_standard[atoms[row]] = true;
        for (int other = 0; other < row; other++)
            if (atoms[other] >= 0 && (shape->rows[row].bonded & km_row_bit(other)))
                km_structure_add_bond(s, atoms[other], atoms[row]);
    }
}

/* Poor models stretch the bond between nucleotides that by their numbers are neighbours. */
static void link_chains(km_structure *s)
{
    for (int r = 0, start = 0; r < s->n_residues; r++) {
        const km_residue *own = &s->residues[r];
        const bool may_stretch = r + 1 < s->n_residues && own->kind == KM_RESIDUE_NUCLEIC &&
                                 own[1].number == own->number + 1 && own[1].n_missing == 0 &&
                                 !km_has_atom(s, r + 1, "OP3") && !km_has_atom(s, r, "HO3'") &&
                                 !km_starts_chain(s, r + 1);
        int atoms[2];
        if (r + 1 < s->n_residues &&
            km_link_atoms(s, r, r + 1, atoms) < (may_stretch ? longest_stretched_link : km_longest_link)) {
            km_structure_add_bond(s, atoms[0], atoms[1]);
            continue;
        }
        if (r > start && km_link_atoms(s, r, start, atoms) < longest_closing_link)
            km_structure_add_bond(s, atoms[0], atoms[1]);
        start = r + 1;
    }
}

/* Standard residues that come that near to each other clash, unless it is by their sulfurs. */
static bool are_bonded_by_distance(const km_structure *s, const bool is_standard[], int i, int j)
{
    const km_atom *a = &s->atoms[i], *b = &s->atoms[j];
    if (is_standard[i] && is_standard[j])
        return a->element == KM_SULFUR && b->element == KM_SULFUR && km_is_within_bond(s, i, j, slack);
    if (a->residue == b->residue)
        return km_is_within_bond(s, i, j, slack);
    return s->residues[a->residue].kind != KM_RESIDUE_WATER && s->residues[b->residue].kind != KM_RESIDUE_WATER &&
           km_is_within_bond(s, i, j, slack_between_residues);
}

static bool bond_by_distance(km_structure *s, const bool is_standard[], km_arena *scratch)
{
    km_grid grid;
    if (!km_grid_start(&grid, scratch, s->positions, s->n_atoms))
        return false;
    for (int i = 0; i < s->n_atoms; i++)
        if (is_heavy(&s->atoms[i]))
            km_grid_add(&grid, i);
    for (int i = 0; i < s->n_atoms; i++) {
        const int carrier = s->atoms[i].element == KM_HYDROGEN ? km_hydrogen_carrier(s, i) : -1;
        if (carrier >= 0 && km_is_within_bond(s, i, carrier, slack))
            km_structure_add_bond(s, carrier, i);
        if (!is_heavy(&s->atoms[i]) || (is_standard[i] && s->atoms[i].element != KM_SULFUR))
            continue;
        int near[MOST_NEAR];
        for (int k = km_grid_gather(&grid, s->positions[i], longest_bond, near, MOST_NEAR) - 1; k >= 0; k--)
            if (near[k] != i && are_bonded_by_distance(s, is_standard, i, near[k]))
                km_structure_add_bond(s, i, near[k]);
    }
    return true;
}

static int by_atoms(const void *first, const void *second)
{
    const int *a = ((const km_bond *)first)->atom, *b = ((const km_bond *)second)->atom;
    return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

static void drop_repeats_and_metals(km_structure *s)
{
    for (int k = 0; k < s->n_bonds; k++)
        if (s->bonds[k].atom[0] > s->bonds[k].atom[1])
            s->bonds[k] = (km_bond){{s->bonds[k].atom[1], s->bonds[k].atom[0]}};
    if (s->n_bonds > 0)
        qsort(s->bonds, (size_t)s->n_bonds, sizeof *s->bonds, by_atoms);
    int kept = 0;
    for (int k = 0; k < s->n_bonds; k++) {
        const km_bond bond = s->bonds[k];
        if (!km_is_metal(s->atoms[bond.atom[0]].element) && !km_is_metal(s->atoms[bond.atom[1]].element) &&
            (kept == 0 || by_atoms(&s->bonds[kept - 1], &bond) != 0))
            s->bonds[kept++] = bond;
    }
    s->n_bonds = kept;
}

bool km_infer_bonds(const km_shapes *shapes, km_structure *s)
{
    KM_SCRATCH km_arena scratch = {0};
    bool *is_standard = KM_NEW(&scratch, bool, s->n_atoms);
    if (!is_standard)
        return false;
    for (int r = 0; r < s->n_residues; r++)
        bond_standard_residue(shapes, s, r, is_standard);
    link_chains(s);
    if (!bond_by_distance(s, is_standard, &scratch) || s->arena.failed)
        return false;
    drop_repeats_and_metals(s);
    return km_structure_connect(s);
}
