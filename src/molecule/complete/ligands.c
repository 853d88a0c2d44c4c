/* The bonds of nonstandard residues: from CONECT records, from the template of the same name, or from distances. */
#include "base/math/vec3.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"
#include "molecule/metals/sites.h"

enum { MAX_NEAR = 64 };
static const double bond_slack = 0.045, longest_bond = 0.33; /* nm; the second is that of two iodines, with slack */

typedef struct bonder {
    km_completion_plan *plan;
    const int *copy;
    km_structure *out;
    km_map added;
    bool *connected; /* for each atom: CONECT gives it a bond within its residue */
} bonder;

static bool is_ligand(const bonder *b, int atom)
{
    return !b->plan->residues[b->plan->source->atoms[atom].residue].shape;
}

static void add_bond(bonder *b, int i, int j)
{
    const int pair[] = {i < j ? i : j, i < j ? j : i};
    if (b->copy[i] < 0 || b->copy[j] < 0 || km_map_find(&b->added, pair, sizeof pair))
        return;
    km_map_put(&b->added, &b->plan->arena, pair, sizeof pair, 0);
    km_structure_add_bond(b->out, b->copy[pair[0]], b->copy[pair[1]]);
}

static bool is_within_bond(const km_structure *s, int i, int j, double slack)
{
    const double first = km_covalent_radius(s->atoms[i].element), second = km_covalent_radius(s->atoms[j].element);
    return first > 0 && second > 0 && km_distance(s->positions[i], s->positions[j]) < first + second + slack;
}

static bool expects_external_bond(const bonder *b, int atom)
{
    const km_structure *s = b->plan->source;
    const km_template *template = km_find_template(b->plan->tables, s->residues[s->atoms[atom].residue].name);
    const int namesake = template ? km_template_atom_named(template, s->atoms[atom].name) : -1;
    return namesake >= 0 && template->atoms[namesake].n_external > 0;
}

/* CONECT also lists what coordinates a metal, which force fields leave to the pair terms. */
static bool can_bond_outside(const bonder *b, int atom)
{
    const km_structure *s = b->plan->source;
    const km_residue *r = &s->residues[s->atoms[atom].residue];
    const bool covalent = !km_is_metal(s->atoms[atom].element) && r->n_atoms > 1 && r->kind != KM_RESIDUE_WATER;
    return covalent || expects_external_bond(b, atom);
}

static bool has_template(const bonder *b, int atom)
{
    const km_structure *s = b->plan->source;
    return km_find_template(b->plan->tables, s->residues[s->atoms[atom].residue].name) != NULL;
}

/* Some files list the edges of an iron-sulfur cluster. */
static bool joins_metals(const bonder *b, int i, int j)
{
    const km_atom *atoms = b->plan->source->atoms;
    return km_is_metal(atoms[i].element) && km_is_metal(atoms[j].element) && !has_template(b, i);
}

static void add_listed_bonds(bonder *b)
{
    const km_structure *s = b->plan->source;
    for (int k = 0; k < s->n_bonds; k++) {
        const int i = s->bonds[k].atom[0], j = s->bonds[k].atom[1];
        const bool inside = s->atoms[i].residue == s->atoms[j].residue;
        const bool counts_outside =
            b->plan->entry->ignore_records || expects_external_bond(b, i) || expects_external_bond(b, j);
        if ((is_ligand(b, i) || is_ligand(b, j)) &&
            (inside ? !joins_metals(b, i, j) : counts_outside && can_bond_outside(b, i) && can_bond_outside(b, j)))
            add_bond(b, i, j);
        if (inside)
            b->connected[i] = b->connected[j] = true;
    }
}

/* Adds the template's bonds if the residue has its atoms by name, and these are near enough to mean the same. */
static bool add_template_bonds(bonder *b, int residue)
{
    const km_structure *s = b->plan->source;
    const km_template *template = km_find_template(b->plan->tables, s->residues[residue].name);
    if (!template || template->n_atoms != s->residues[residue].n_atoms)
        return false;
    for (int adding = 0; adding < 2; adding++)
        for (int k = 0; k < template->n_bonds; k++) {
            const int i = km_find_atom(s, residue, template->atoms[template->bonds[k].atom[0]].name);
            const int j = km_find_atom(s, residue, template->atoms[template->bonds[k].atom[1]].name);
            if (i < 0 || j < 0)
                return false;
            const bool measurable =
                km_covalent_radius(s->atoms[i].element) > 0 && km_covalent_radius(s->atoms[j].element) > 0;
            if (measurable && !is_within_bond(s, i, j, 2 * bond_slack))
                return false;
            if (adding)
                add_bond(b, i, j);
        }
    return true;
}

static void add_bonds_by_distance(bonder *b, int atom, bool inside)
{
    const km_structure *s = b->plan->source;
    const bool outside = expects_external_bond(b, atom);
    int near[MAX_NEAR];
    const int n_near =
        inside || outside ? km_grid_gather(&b->plan->grid, s->positions[atom], longest_bond, near, MAX_NEAR) : 0;
    for (int k = 0; k < n_near; k++) {
        const int other = near[k];
        const bool coordinates =
            !has_template(b, atom) && (km_coordinates(s, atom, other) || km_coordinates(s, other, atom));
        const bool is_plausible =
            has_template(b, atom) || s->atoms[atom].element + s->atoms[other].element > 2 * KM_HYDROGEN;
        if (other >= atom || !is_plausible || !(is_within_bond(s, atom, other, bond_slack) || (inside && coordinates)))
            continue;
        if (s->atoms[other].residue == s->atoms[atom].residue
                ? inside
                : outside && is_ligand(b, other) && expects_external_bond(b, other))
            add_bond(b, atom, other);
    }
}

static void add_bonds_of_ligand(bonder *b, int residue)
{
    const km_residue *r = &b->plan->source->residues[residue];
    bool all_connected = true;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        all_connected = all_connected && b->connected[i];
    const bool settled = all_connected || add_template_bonds(b, residue);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        add_bonds_by_distance(b, i, !settled);
}

bool km_add_ligand_bonds(km_completion_plan *plan, const int copy[], km_structure *out)
{
    bonder b = {.plan = plan, .copy = copy, .out = out, .connected = KM_NEW(&plan->arena, bool, plan->source->n_atoms)};
    if (!b.connected)
        return false;
    add_listed_bonds(&b);
    for (int k = 0; k < plan->n_crosslinks; k++)
        add_bond(&b, plan->crosslinks[k].atom[0], plan->crosslinks[k].atom[1]);
    for (int r = 0; r < plan->source->n_residues; r++) {
        const km_residue_plan *residue = &plan->residues[r];
        if (!residue->shape)
            add_bonds_of_ligand(&b, r);
        int atoms[2];
        if (residue->after >= 0 && (!residue->shape || !plan->residues[residue->after].shape)) {
            km_link_atoms(plan->source, r, residue->after, atoms);
            add_bond(&b, atoms[0], atoms[1]);
        }
    }
    return !plan->arena.failed && !out->arena.failed;
}

/* The table of a ligand without a template, if it names every heavy atom. */
static const km_compound *table_for(const km_records *records, const km_forcefield_tables *tables,
                                    const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    const km_component *component = km_find_component(records, r->name);
    if (!component || component->table.n_bonds == 0 || r->kind == KM_RESIDUE_WATER || km_find_template(tables, r->name))
        return NULL;
    int n_unnamed = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        n_unnamed += s->atoms[i].element != KM_HYDROGEN;
    for (const km_compound_atom *a = component->table.atoms; a < component->table.atoms + component->table.n_atoms; a++)
        n_unnamed -= a->element != KM_HYDROGEN && km_has_atom(s, residue, a->name);
    return n_unnamed == 0 ? &component->table : NULL;
}

bool km_bond_by_tables(const km_records *records, const km_forcefield_tables *tables, km_structure *s)
{
    for (int r = 0; r < s->n_residues && records->n_components > 0; r++) {
        const km_compound *table = table_for(records, tables, s, r);
        for (int b = 0; table && b < table->n_bonds; b++) {
            const int i = km_find_atom(s, r, table->atoms[table->bonds[b].atom[0]].name);
            const int j = km_find_atom(s, r, table->atoms[table->bonds[b].atom[1]].name);
            if (i >= 0 && j >= 0 && i != j && km_distance(s->positions[i], s->positions[j]) < longest_bond &&
                (is_within_bond(s, i, j, 2 * bond_slack) ||
                 (s->atoms[i].element != KM_HYDROGEN && s->atoms[j].element != KM_HYDROGEN)))
                km_structure_add_bond(s, i, j);
        }
    }
    return !s->arena.failed;
}
