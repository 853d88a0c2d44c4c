#include "setup/builder/draft.h"

#include "molecule/elements.h"

static int count_rows(km_rows rows) { return __builtin_popcountll(rows); }

static int heavy_neighbours(const km_residue_shape *shape, int row)
{
    return count_rows(shape->rows[row].bonded & ~shape->hydrogens);
}

km_rows km_drafted_rows(const km_residue_shape *shape, bool is_linked)
{
    km_rows rows = shape->with_presence[KM_ALWAYS];
    if (is_linked)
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

bool km_draft_add_atom(km_structure_draft *draft, const km_atom *atom, km_vec3 position, int row, double radius)
{
    const int index = draft->structure.n_atoms;
    if (!KM_RESERVE(&draft->arena, draft->row, index + 1) || !KM_RESERVE(&draft->arena, draft->node, index + 1) ||
        !KM_RESERVE(&draft->arena, draft->radius, index + 1))
        return false;
    draft->row[index] = row;
    draft->node[index] = -1;
    draft->radius[index] = radius;
    return km_structure_add_atom(&draft->structure, atom->name, atom->element, position);
}

bool km_draft_add_rows(km_structure_draft *draft, km_rows rows)
{
    km_structure *s = &draft->structure;
    const int residue = s->n_residues - 1, first = s->n_atoms;
    const km_monomer *monomer = &draft->sequence->monomers[residue];
    const km_residue_shape *shape = monomer->shape;
    for (int k = 0; k < shape->n_rows; k++) {
        if (!(rows & km_row_bit(k)))
            continue;
        km_atom atom = {.element = shape->rows[k].element};
        km_copy_name(atom.name, shape->rows[k].name);
        if (!km_draft_add_atom(draft, &atom, shape->rows[k].ideal, k, radius_of(shape, k)))
            return false;
        for (int other = first; other < s->n_atoms - 1; other++)
            if (shape->rows[k].bonded & km_row_bit(draft->row[other]))
                km_structure_add_bond(s, other, s->n_atoms - 1);
    }
    if (monomer->number > 1)
        km_structure_add_bond(s, km_atom_at(draft, residue - 1, monomer[-1].shape->tail),
                              km_atom_at(draft, residue, shape->head));
    return !s->arena.failed;
}

bool km_draft_connect(km_structure_draft *draft)
{
    km_structure *s = &draft->structure;
    km_arena *arena = &draft->arena;
    draft->piece = (km_piece){.atoms = KM_NEW(arena, int, s->n_atoms),
                              .pairs = KM_NEW(arena, int, s->n_residues),
                              .gaps = KM_NEW(arena, km_gap, s->n_residues),
                              .tethers = KM_NEW(arena, km_tether, 3 * s->n_residues),
                              .hinges = {-1, -1}};
    draft->local = KM_NEW(arena, int, s->n_atoms);
    draft->visited = KM_NEW(arena, int, s->n_atoms);
    return km_structure_connect(s) && km_grid_start(&draft->placed, arena, s->positions, s->n_atoms) && !arena->failed;
}

static bool add_residue(km_structure_draft *draft, int residue, bool ends_linker)
{
    const km_monomer *monomer = &draft->sequence->monomers[residue];
    const km_rows in_linker = ends_linker ? rows_before_sugar(monomer->shape) : 0;
    const int first = draft->structure.n_atoms;
    if (!km_structure_add_residue(&draft->structure, km_monomer_residue(monomer)) ||
        !km_draft_add_rows(draft, km_drafted_rows(monomer->shape, monomer->number > 1)))
        return false;
    for (int i = first; i < draft->structure.n_atoms; i++)
        draft->node[i] = in_linker & km_row_bit(draft->row[i]) ? -1 : draft->layout.node_of[residue];
    return true;
}

bool km_draft_add_atoms(km_structure_draft *draft)
{
    const km_layout *layout = &draft->layout;
    if (!km_lay_out(draft->sequence, &draft->arena, &draft->layout))
        return false;
    for (int r = 0, linker = 0; r < draft->sequence->length; r++) {
        const bool ends_linker = linker < layout->n_linkers && layout->linkers[linker].end == r;
        linker += ends_linker;
        if (!add_residue(draft, r, ends_linker))
            return false;
    }
    return km_draft_connect(draft);
}

int km_atom_at(const km_structure_draft *draft, int residue, int row)
{
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (draft->row[i] == row)
            return i;
    return -1;
}

int km_gap_head_row(const km_structure_draft *draft, const km_gap *gap)
{
    const km_residue_shape *before = km_shape_at(draft, gap->residue - 1);
    return before->kind == KM_RESIDUE_PROTEIN ? before->tail : before->next;
}

int km_gap_head(const km_structure_draft *draft, const km_gap *gap)
{
    const km_residue_shape *shape = km_shape_at(draft, gap->residue);
    return shape->kind == KM_RESIDUE_PROTEIN ? km_atom_at(draft, gap->residue - 1, km_gap_head_row(draft, gap))
                                             : km_atom_at(draft, gap->residue, shape->head);
}

int km_gap_tail(const km_structure_draft *draft, const km_gap *gap)
{
    const km_residue_shape *before = km_shape_at(draft, gap->residue - 1);
    return km_atom_at(draft, gap->residue - 1, before->rows[km_gap_head_row(draft, gap)].ref[0]);
}
