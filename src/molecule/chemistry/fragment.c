#include "molecule/chemistry/fragment.h"

#include "molecule/chemistry/valence.h"

#include <string.h>

bool km_is_standard(const km_shapes *shapes, const km_residue *residue)
{
    const km_meaning *meaning = km_find_meaning(shapes, residue->name);
    return residue->parent[0] && meaning && !meaning->modified;
}

static bool is_covalent(const km_structure *s, int a, int b)
{
    return !km_is_metal(s->atoms[a].element) && !km_is_metal(s->atoms[b].element);
}

static void add_residue(km_fragment_walk *w, int residue)
{
    km_fragment *f = &w->fragment;
    if (!w->done[residue] && KM_RESERVE(&f->arena, f->residues, f->n_residues + 1))
        w->done[f->residues[f->n_residues++] = residue] = true;
}

static void add_neighbours(km_fragment_walk *w, int residue, bool generic)
{
    const km_structure *s = w->structure;
    const km_residue *r = &s->residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++)
            if (w->generic[s->atoms[s->neighbours[k]].residue] == generic && is_covalent(s, i, s->neighbours[k]))
                add_residue(w, s->atoms[s->neighbours[k]].residue);
}

static int add_atom(km_fragment *f, km_compound_atom atom, int in_structure)
{
    if (!KM_RESERVE(&f->arena, f->atoms, f->compound.n_atoms + 1) ||
        !km_compound_add_atom(&f->compound, &f->arena, atom))
        return 0;
    f->atoms[f->compound.n_atoms - 1] = in_structure;
    return f->compound.n_atoms;
}

static void add_atoms(km_fragment_walk *w, const km_residue *r)
{
    const km_structure *s = w->structure;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        km_compound_atom atom = {
            .element = s->atoms[i].element, .charge = s->atoms[i].charge, .position = s->positions[i]};
        km_copy_name(atom.name, s->atoms[i].name);
        if (w->with_hydrogens || atom.element != KM_HYDROGEN)
            w->local[i] = add_atom(&w->fragment, atom, i);
    }
}

static void add_bonds(km_fragment_walk *w, int atom)
{
    const km_structure *s = w->structure;
    km_fragment *f = &w->fragment;
    const int i = f->atoms[atom];
    for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1] && !f->arena.failed; k++) {
        const int j = s->neighbours[k];
        if (!is_covalent(s, i, j) || (w->local[j] && j < i))
            continue;
        const int *order = km_map_find(&w->chemistry->orders, (int[]){i, j}, 2 * sizeof(int));
        const km_compound_atom stand_in = {.element = KM_HYDROGEN, .position = s->positions[j]};
        if (w->local[j] || w->with_hydrogens)
            km_compound_add_bond(&f->compound, &f->arena, atom,
                                 (w->local[j] ? w->local[j] : add_atom(f, stand_in, -1)) - 1, order ? *order : 1);
        else
            f->compound.atoms[atom].n_hydrogens++;
    }
}

static int valence_of(const km_compound *c, int atom)
{
    return km_bond_order_sum(c, atom) + c->atoms[atom].n_hydrogens;
}

/* With `charging`, a nitrogen may take a fourth bond, as in arginine. */
static void make_double(km_fragment_walk *w, int residue, const km_double_bond *listed, bool charging)
{
    km_compound *c = &w->fragment.compound;
    int ends[2];
    for (int k = 0; k < 2; k++) {
        const int atom = km_find_atom(w->structure, residue, listed->atom[k]);
        if (atom < 0)
            return;
        ends[k] = w->local[atom] - 1;
        const int element = c->atoms[ends[k]].element;
        if (km_hydrogens_to_fill(element, charging && element == KM_NITROGEN, valence_of(c, ends[k])) < 1)
            return;
    }
    for (int b = 0; b < c->n_bonds; b++)
        if (c->bonds[b].atom[0] + c->bonds[b].atom[1] == ends[0] + ends[1] &&
            (c->bonds[b].atom[0] == ends[0] || c->bonds[b].atom[0] == ends[1]))
            c->bonds[b].order = 2;
}

/* A standard residue's hydrogens tell its tautomer and its charges, except on an atom that is bonded to another
 * residue. */
static void draw_standard_residue(km_fragment_walk *w, int residue)
{
    const km_chemistry_tables *tables = w->chemistry->tables;
    const km_structure *s = w->structure;
    const km_residue *r = &s->residues[residue];
    const char *kind = km_kind_name(km_find_shape(w->chemistry->shapes, r->parent)->kind);
    km_compound *c = &w->fragment.compound;
    for (int charging = 0; charging < 2; charging++)
        for (const km_double_bond *d = tables->double_bonds; d < tables->double_bonds + tables->n_double_bonds; d++)
            if (strcmp(d->where, r->parent) == 0 || strcmp(d->where, kind) == 0)
                make_double(w, residue, d, charging);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (w->local[i])
            c->atoms[w->local[i] - 1].charge =
                km_charge_of_valence(s->atoms[i].element, valence_of(c, w->local[i] - 1));
}

static bool make_fragment(km_fragment_walk *w, int first)
{
    km_fragment *f = &w->fragment;
    add_residue(w, first);
    for (int k = 0; k < f->n_residues; k++)
        add_neighbours(w, f->residues[k], true);
    f->n_generic = f->n_residues;
    for (int k = 0; k < f->n_generic; k++)
        add_neighbours(w, f->residues[k], false);
    for (int k = 0; k < f->n_residues; k++) {
        add_atoms(w, &w->structure->residues[f->residues[k]]);
        f->n_own = k < f->n_generic ? f->compound.n_atoms : f->n_own;
    }
    for (int atom = 0, end = f->compound.n_atoms; atom < end; atom++)
        add_bonds(w, atom);
    for (int k = 0; k < f->n_residues && !f->arena.failed; k++)
        if (km_is_standard(w->chemistry->shapes, &w->structure->residues[f->residues[k]]))
            draw_standard_residue(w, f->residues[k]);
    return !f->arena.failed;
}

static void forget_fragment(km_fragment_walk *w)
{
    km_fragment *f = &w->fragment;
    for (int atom = 0; atom < f->compound.n_atoms; atom++)
        if (f->atoms[atom] >= 0)
            w->local[f->atoms[atom]] = 0;
    for (int k = f->n_generic; k < f->n_residues; k++)
        w->done[f->residues[k]] = false;
    km_arena_free(&f->arena);
    *f = (km_fragment){0};
}

km_status km_visit_fragments(km_fragment_walk *w, km_status (*visit)(void *user, km_error *err), void *user,
                             km_error *err)
{
    w->local = KM_NEW(&w->arena, int, w->structure->n_atoms);
    w->done = KM_NEW(&w->arena, bool, w->structure->n_residues);
    km_status status = w->arena.failed ? km_no_memory(err, "the ligands") : KM_OK;
    for (int r = 0; r < w->structure->n_residues && status == KM_OK; r++)
        if (w->generic[r] && !w->done[r]) {
            status = make_fragment(w, r) ? visit(user, err) : km_no_memory(err, "the ligands");
            forget_fragment(w);
        }
    km_arena_free(&w->arena);
    return status;
}
