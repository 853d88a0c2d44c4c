#include "molecule/residues/rows.h"

#include "base/math/angles.h"
#include "molecule/elements.h"
#include "molecule/residue.h"

#include <string.h>

const km_residue_shape *km_chain_shape(const km_shapes *shapes, const km_residue *residue)
{
    if (!km_is_polymer_residue(residue))
        return NULL;
    const km_residue_shape *parent = km_find_shape(shapes, residue->parent);
    return parent ? parent : km_find_shape(shapes, residue->kind == KM_RESIDUE_PROTEIN ? "ALA" : "U");
}

static bool claim_row(const km_residue_shape *shape, const char *name, int atom, int atoms[])
{
    const int row = km_find_row(shape, name);
    if (row < 0 || atoms[row] >= 0 || shape->rows[row].element == KM_HYDROGEN)
        return false;
    atoms[row] = atom;
    return true;
}

static bool claim_renamed(const km_shapes *shapes, const km_residue_shape *shape, const char *where, const char *name,
                          int atom, int atoms[])
{
    for (const km_renaming *r = shapes->renamings; r < shapes->renamings + shapes->n_renamings; r++)
        if (strcmp(r->old_name, name) == 0 && strcmp(r->where, where) == 0 &&
            claim_row(shape, r->new_name, atom, atoms))
            return true;
    return false;
}

void km_find_row_atoms(const km_shapes *shapes, const km_residue_shape *shape, const km_structure *s, int residue,
                       int atoms[KM_MAX_SHAPE_ROWS])
{
    const km_residue *r = &s->residues[residue];
    for (int row = 0; row < KM_MAX_SHAPE_ROWS; row++)
        atoms[row] = -1;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const char *name = s->atoms[i].name;
        if (s->atoms[i].element != KM_HYDROGEN && !claim_renamed(shapes, shape, r->name, name, i, atoms) &&
            !claim_row(shape, name, i, atoms) && !claim_renamed(shapes, shape, shape->name, name, i, atoms))
            claim_renamed(shapes, shape, km_kind_name(shape->kind), name, i, atoms);
    }
}

int km_hydrogen_carrier(const km_structure *s, int hydrogen)
{
    const km_residue *r = &s->residues[s->atoms[hydrogen].residue];
    double least = INFINITY;
    int nearest = -1;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const double distance = km_distance(s->positions[i], s->positions[hydrogen]);
        if (s->atoms[i].element != KM_HYDROGEN && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

int km_find_turn(const km_residue_shape *shape, const char *turn)
{
    for (int row = 0; row < shape->n_rows; row++)
        if (strcmp(shape->rows[row].turn, turn) == 0)
            return row;
    return -1;
}

km_rows km_rows_turning_with(const km_residue_shape *shape, int row)
{
    km_rows rows = km_row_bit(row);
    for (int k = row + 1; row >= 0 && k < shape->n_rows; k++) {
        const int *ref = shape->rows[k].ref;
        if (rows & (km_row_bit(ref[0]) | km_row_bit(ref[1]) | km_row_bit(ref[2])))
            rows |= km_row_bit(k);
    }
    return rows;
}

double km_torsion_of(const km_vec3 at[4])
{
    return km_dihedral_angle(km_measure_dihedral(km_sub(at[1], at[0]), km_sub(at[2], at[1]), km_sub(at[3], at[2])));
}
