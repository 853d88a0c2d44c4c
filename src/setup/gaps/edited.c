#include "setup/gaps/edited.h"

#include "molecule/elements.h"

enum { MAX_NEAR = 32 };
static const double water_clearance = 0.26; /* nm: a short hydrogen bond */

bool km_edited_start(km_edited_structure *e, const km_shapes *shapes, const km_structure *source, int n_added)
{
    km_structure *s = &e->structure;
    const int capacity = source->n_atoms + n_added;
    e->shapes = shapes;
    e->edits = KM_NEW(&e->arena, km_residue_edit, source->n_residues);
    e->dropped = KM_NEW(&e->arena, bool, capacity);
    e->near = KM_NEW(&e->arena, int, capacity);
    if (!KM_RESERVE(&s->arena, s->positions, capacity) || !km_structure_append(s, source, NULL) ||
        !km_grid_start(&e->grid, &e->arena, s->positions, capacity) || e->arena.failed)
        return false;
    e->n_given = s->n_residues;
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].element != KM_HYDROGEN)
            km_grid_add(&e->grid, i);
    return true;
}

void km_edited_free(km_edited_structure *e)
{
    km_arena_free(&e->structure.arena);
    km_arena_free(&e->arena);
}

void km_edited_drop_atom(km_edited_structure *e, int atom)
{
    km_grid_remove(&e->grid, atom);
    e->dropped[atom] = true;
}

static void drop_waters_near(km_edited_structure *e, km_vec3 position)
{
    int near[MAX_NEAR];
    const int n_near = km_grid_gather(&e->grid, position, water_clearance, near, MAX_NEAR);
    for (int k = 0; k < n_near; k++) {
        const km_residue *r = &e->structure.residues[e->structure.atoms[near[k]].residue];
        if (r->kind != KM_RESIDUE_WATER || e->dropped[near[k]])
            continue;
        for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
            km_edited_drop_atom(e, i);
        e->n_dropped_waters++;
    }
}

void km_edited_move_atom(km_edited_structure *e, int atom, km_vec3 position)
{
    drop_waters_near(e, position);
    km_grid_remove(&e->grid, atom);
    e->structure.positions[atom] = position;
    km_grid_add(&e->grid, atom);
}

bool km_edited_add_atom(km_edited_structure *e, const km_atom *atom, km_vec3 position)
{
    if (!km_structure_add_atom(&e->structure, atom->name, atom->element, position))
        return false;
    km_edited_move_atom(e, e->structure.n_atoms - 1, position);
    return true;
}

static void write_atoms(const km_edited_structure *e, int residue, int copy[], km_structure *out)
{
    const km_residue *r = &e->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms && !out->arena.failed; i++) {
        copy[i] = out->n_atoms;
        if (!e->dropped[i])
            km_structure_copy_atom(out, &e->structure, i);
    }
}

static void write_residue(const km_edited_structure *e, int residue, int copy[], km_structure *out)
{
    const km_residue *r = &e->structure.residues[residue];
    if ((r->kind != KM_RESIDUE_WATER || !e->dropped[r->first_atom]) && km_structure_add_residue(out, *r))
        write_atoms(e, residue, copy, out);
}

bool km_edited_write(km_edited_structure *e, km_structure *out)
{
    const km_structure *s = &e->structure;
    int *copy = e->near;
    for (int r = 0; r < e->n_given; r++) {
        const km_residue_edit *edit = &e->edits[r];
        for (int k = 0; k < edit->n_inserted; k++)
            write_residue(e, edit->first_inserted + k, copy, out);
        write_residue(e, r, copy, out);
        if (edit->supplement)
            write_atoms(e, edit->supplement, copy, out);
    }
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds && !out->arena.failed; bond++)
        if (!e->dropped[bond->atom[0]] && !e->dropped[bond->atom[1]])
            km_structure_add_bond(out, copy[bond->atom[0]], copy[bond->atom[1]]);
    out->has_box = s->has_box;
    out->box = s->box;
    return !out->arena.failed;
}
