#include "setup/builder/draft.h"

#include "molecule/elements.h"

static int count_rows(km_rows rows) { return __builtin_popcountll(rows); }

static int heavy_neighbours(const km_residue_shape *shape, int row)
{
    return count_rows(shape->rows[row].bonded & ~shape->hydrogens);
}

static km_rows drafted_rows(const km_monomer *monomer)
{
    const km_residue_shape *shape = monomer->shape;
    km_rows rows = shape->with_presence[KM_ALWAYS];
    if (monomer->number > 1)
        rows |= shape->with_presence[KM_IF_PHOSPHORYLATED];
    for (int k = 0; k < shape->n_rows; k++) {
        const int centre = shape->rows[k].ref[0];
        if (shape->rows[k].element == KM_HYDROGEN &&
            (shape->rows[centre].element != KM_CARBON || heavy_neighbours(shape, centre) < 2))
            rows &= ~km_row_bit(k);
    }
    return rows;
}

/* In nm, a little under Bondi's. A methyl group makes room for its hydrogens, and a phosphate's oxygens for their
 * charge. */
static double radius_of(const km_residue_shape *shape, int row)
{
    switch (shape->rows[row].element) {
    case KM_HYDROGEN:
        return 0.11;
    case KM_CARBON:
        return heavy_neighbours(shape, row) < 2 ? 0.195 : 0.165;
    case KM_NITROGEN:
        return 0.155;
    case KM_OXYGEN:
        return shape->rows[row].presence == KM_IF_PHOSPHORYLATED ? 0.16 : 0.14;
    default:
        return 0.18;
    }
}

/* The rows of a nucleotide that move when its bond from C5' to C4' turns and the sugar stays. */
static km_rows rows_before_sugar(const km_residue_shape *shape)
{
    const int hinge = km_find_row(shape, "C5'"), sugar = km_find_row(shape, "C4'");
    km_rows rows = 0;
    for (int k = 0; k < shape->n_rows && hinge >= 0; k++)
        if (k != hinge && k != sugar && shape->rows[k].ref[0] <= hinge)
            rows |= km_row_bit(k);
    return rows;
}

static bool add_residue(km_structure_draft *draft, int residue, bool ends_linker)
{
    const km_monomer *monomer = &draft->sequence->monomers[residue];
    const km_residue_shape *shape = monomer->shape;
    const km_rows rows = drafted_rows(monomer), in_linker = ends_linker ? rows_before_sugar(shape) : 0;
    km_structure *s = &draft->structure;
    const int first = s->n_atoms, end = first + count_rows(rows);
    if (!km_structure_add_residue(s, km_monomer_residue(monomer)) || !KM_RESERVE(&draft->arena, draft->row, end) ||
        !KM_RESERVE(&draft->arena, draft->node, end) || !KM_RESERVE(&draft->arena, draft->radius, end))
        return false;
    for (int k = 0; k < shape->n_rows && !s->arena.failed; k++) {
        const int atom = s->n_atoms;
        if (!(rows & km_row_bit(k)))
            continue;
        km_structure_add_atom(s, shape->rows[k].name, shape->rows[k].element, shape->rows[k].ideal);
        draft->row[atom] = k;
        draft->node[atom] = in_linker & km_row_bit(k) ? -1 : draft->layout.node_of[residue];
        draft->radius[atom] = radius_of(shape, k);
        for (int other = first; other < atom; other++)
            if (shape->rows[k].bonded & km_row_bit(draft->row[other]))
                km_structure_add_bond(s, other, atom);
    }
    if (monomer->number > 1 && !s->arena.failed)
        km_structure_add_bond(s, km_atom_at(draft, residue - 1, monomer[-1].shape->tail),
                              km_atom_at(draft, residue, shape->head));
    return !s->arena.failed;
}

bool km_draft_add_atoms(km_structure_draft *draft)
{
    const km_layout *layout = &draft->layout;
    km_structure *s = &draft->structure;
    km_arena *arena = &draft->arena;
    if (!km_lay_out(draft->sequence, arena, &draft->layout))
        return false;
    for (int r = 0, linker = 0; r < draft->sequence->length; r++) {
        const bool ends_linker = linker < layout->n_linkers && layout->linkers[linker].end == r;
        linker += ends_linker;
        if (!add_residue(draft, r, ends_linker))
            return false;
    }
    draft->piece = (km_piece){.atoms = KM_NEW(arena, int, s->n_atoms),
                              .gaps = KM_NEW(arena, km_gap, s->n_residues),
                              .tethers = KM_NEW(arena, km_tether, 3 * s->n_residues)};
    draft->local = KM_NEW(arena, int, s->n_atoms);
    draft->visited = KM_NEW(arena, int, s->n_atoms);
    return km_structure_connect(s) && km_grid_start(&draft->placed, arena, s->positions, s->n_atoms) && !arena->failed;
}

int km_atom_at(const km_structure_draft *draft, int residue, int row)
{
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (draft->row[i] == row)
            return i;
    return -1;
}
