#include "formats/gromacs/copies.h"

#include "base/math/box.h"
#include "formats/gromacs/derive.h"
#include "formats/gromacs/lennard_jones.h"
#include "molecule/assemble/chain_names.h"
#include "molecule/virtual_sites.h"

#include <string.h>

enum { MOST_TERMS = 500000000, FEWEST_CHAIN_RESIDUES = 4 };

typedef struct copier {
    km_top *top;
    const km_structure *start, *reference;
    km_structure *s;
    km_parameters *p;
    km_arena scratch;
    km_atom_parameters *of_type;
    int *grid_of_cmap; /* from 1, once it is used */
    int *parents;
    bool *has_copy; /* for each type of molecule */
    km_chain_names chains;
    int n_chains;
} copier;

/* Atoms */

static bool starts_residue(const km_top_atom atoms[], int i)
{
    return i == 0 || atoms[i].residue_number != atoms[i - 1].residue_number ||
           atoms[i].insertion_code != atoms[i - 1].insertion_code ||
           strcmp(atoms[i].residue, atoms[i - 1].residue) != 0;
}

/* A molecule of one residue is numbered after the one before it. A polymer keeps its numbers, and gets a chain's name,
 * and another wherever its numbers start again, unless that is for its virtual sites. */
static void add_atoms(copier *c, const km_top_molecule *m, bool is_first_copy)
{
    km_structure *s = c->s;
    int n_residues = 0;
    for (int i = 0; i < m->n_atoms; i++)
        n_residues += starts_residue(m->atoms, i);
    km_residue residue = {.copy = is_first_copy ? 0 : s->n_residues};
    for (int i = 0; i < m->n_atoms && !s->arena.failed; i++) {
        const km_top_atom *atom = &m->atoms[i];
        if (starts_residue(m->atoms, i)) {
            if (n_residues >= FEWEST_CHAIN_RESIDUES &&
                (i == 0 || (atom->residue_number < residue.number && atom->mass > 0))) {
                km_copy_name(residue.chain, "A");
                km_name_chain_copy(&c->chains, c->n_chains++, residue.chain);
            }
            const bool follows =
                n_residues == 1 && s->n_residues > 0 && s->residues[s->n_residues - 1].number < INT32_MAX;
            residue.number = follows ? s->residues[s->n_residues - 1].number + 1 : atom->residue_number;
            residue.insertion_code = atom->insertion_code;
            km_copy_name(residue.name, atom->residue);
            if (!km_structure_add_residue(s, residue))
                return;
        }
        km_atom_parameters *own = &c->p->atoms[s->n_atoms];
        *own = c->of_type[atom->type];
        own->mass = atom->mass;
        own->charge = atom->charge;
        km_structure_add_atom(s, atom->name, c->top->atom_types[atom->type].element, c->start->positions[s->n_atoms]);
    }
}

/* Terms */

static void add_pair(const copier *c, const km_top_term *t, const int atom[2])
{
    const km_atom_parameters *a = &c->p->atoms[atom[0]], *b = &c->p->atoms[atom[1]];
    const bool has_charges = t->function->number == 2;
    const double *given = t->value + (has_charges ? 3 : 0), scale = t->is_generated ? c->top->fudge_lj : 1;
    const double charges =
        has_charges ? t->value[0] * t->value[1] * t->value[2] : c->top->fudge_qq * a->charge * b->charge;
    const km_lj_pair lj = t->is_generated ? km_lj_between(&c->p->table, a, b)
                                          : km_top_coefficients(c->top, (km_top_lj){given[0], given[1]});
    km_parameters_add(c->p, KM_COEFFICIENT_PAIR, atom, (double[]){charges, scale * lj.c6, scale * lj.c12, 0});
}

static void add_cmap(copier *c, int type, const int atom[5])
{
    if (!c->grid_of_cmap[type]) {
        km_parameters_add_cmap_grid(c->p, c->top->cmap_types[type].grid.size, c->top->cmap_types[type].grid.energy);
        c->grid_of_cmap[type] = c->p->n_cmap_grids;
    }
    km_parameters_add(c->p, KM_CMAP, atom, (double[]){c->grid_of_cmap[type] - 1});
}

static void add_position(const copier *c, const km_top_term *t, int atom)
{
    /* A sphere; a cylinder along z; layers across x, y and z; cylinders along x, y and z. */
    static const km_vec3 axes[] = {{1, 1, 1}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0},
                                   {0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}};
    const double *v = t->value;
    const bool is_flat = t->function->number == 2;
    const km_vec3 k = is_flat ? km_scale(v[2], axes[(int)v[0] - 1]) : (km_vec3){v[0], v[1], v[2]};
    const km_vec3 x = c->reference->positions[atom];
    km_parameters_add(c->p, KM_POSITION, &atom, (double[]){k.x, k.y, k.z, is_flat ? v[1] : 0, x.x, x.y, x.z, 0, 0, 0});
}

static void add_centre(copier *c, const km_top_molecule *m, const km_top_term *t, int first)
{
    if (!KM_RESERVE(&c->scratch, c->parents, t->count))
        return;
    for (int k = 0; k < t->count; k++)
        c->parents[k] = first + m->parents[t->index + k];
    km_add_average_site(c->p, first + t->atom[0], t->count, c->parents, m->weights + t->index);
}

static void add_terms(copier *c, const km_top_molecule *m, int first)
{
    for (int k = 0; k < m->n_terms; k++) {
        const km_top_term *t = &m->terms[k];
        int atom[KM_TOP_MOST_ATOMS];
        for (int a = 0; a < KM_TOP_MOST_ATOMS; a++)
            atom[a] = first + t->atom[a];
        if (t->function->list == KM_TOP_PAIRS)
            add_pair(c, t, atom);
        else if (t->function->list == KM_TOP_CMAP)
            add_cmap(c, t->index, atom);
        else if (t->function->list == KM_TOP_POSITIONS)
            add_position(c, t, atom[0]);
        else if (t->function->list == KM_TOP_SITES_N)
            add_centre(c, m, t, first);
        else
            km_top_add_term(t->function, atom, t->value, c->p);
    }
    for (int k = 0; k < m->n_exclusions; k++)
        km_parameters_add(c->p, KM_EXCLUSION,
                          (int[]){first + m->exclusions[k].atom[0], first + m->exclusions[k].atom[1]}, NULL);
    for (int k = 0; k < m->n_bonds; k++)
        km_structure_add_bond(c->s, first + m->bonds[k].atom[0], first + m->bonds[k].atom[1]);
}

/* Puts each reference, or the centre of mass of them all, in terms of the box's edges. As in GROMACS, the centre starts
 * where the file has it, even if that has another box. */
static void scale_references(const copier *c, km_reference_scaling scaling)
{
    enum { AT = 4, EDGES = 7 };
    const km_parameters *p = c->p;
    const km_mat3 to_edges =
        km_box_reciprocal(scaling == KM_SCALE_ALL && c->reference->has_box ? &c->reference->box : &c->start->box);
    km_vec3 centre = {0};
    double mass = 0;
    for (int t = 0; t < p->n_terms[KM_POSITION]; t++) {
        const int atom = *km_term_atoms(p, KM_POSITION, t);
        centre = km_add_scaled(centre, p->atoms[atom].mass, c->reference->positions[atom]);
        mass += p->atoms[atom].mass;
    }
    for (int t = 0; t < p->n_terms[KM_POSITION]; t++) {
        const km_vec3 x = c->reference->positions[*km_term_atoms(p, KM_POSITION, t)];
        const km_vec3 scaled = scaling == KM_SCALE_CENTRE && mass > 0 ? km_scale(1 / mass, centre) : x;
        const km_vec3 at = km_sub(x, scaled), edges = km_mat3_apply(to_edges, scaled);
        memcpy(km_term_parameters(p, KM_POSITION, t) + AT, &at, sizeof at);
        memcpy(km_term_parameters(p, KM_POSITION, t) + EDGES, &edges, sizeof edges);
    }
}

static km_status derive_all(km_top *top, const km_mdp *mdp, km_error *err)
{
    double lightest = INFINITY, n_terms = 0;
    for (const km_top_block *block = top->blocks; block < top->blocks + top->n_blocks; block++)
        for (int i = 0; i < top->molecules[block->molecule].n_atoms; i++)
            if (top->molecules[block->molecule].atoms[i].mass > 0)
                lightest = fmin(lightest, top->molecules[block->molecule].atoms[i].mass);
    for (const km_top_block *block = top->blocks; block < top->blocks + top->n_blocks; block++) {
        km_top_molecule *m = &top->molecules[block->molecule];
        KM_TRY(km_top_derive(top, m, mdp->constraints, mdp->mass_factor * lightest, err));
        n_terms += (double)block->copies * (6.0 * m->n_terms + m->n_exclusions + m->n_parents);
    }
    return n_terms <= MOST_TERMS ? KM_OK
                                 : km_fail(err, KM_ERR_INPUT, "the system passes the limit of %d terms", MOST_TERMS);
}

static km_status make_copies(copier *c, const km_mdp *mdp, km_error *err)
{
    km_top *top = c->top;
    c->of_type = KM_NEW(&c->scratch, km_atom_parameters, top->n_atom_types);
    c->grid_of_cmap = KM_NEW(&c->scratch, int, top->n_cmap_types);
    c->has_copy = KM_NEW(&c->scratch, bool, top->n_molecules);
    c->chains = km_start_chain_names(c->s, &c->scratch);
    if (c->scratch.failed || !KM_RESERVE(&c->p->arena, c->p->atoms, c->start->n_atoms))
        return km_no_memory(err, "the atoms");
    KM_TRY(derive_all(top, mdp, err));
    KM_TRY(km_top_make_types(top, c->of_type, c->p, err));
    for (const km_top_block *block = top->blocks; block < top->blocks + top->n_blocks; block++)
        for (int copy = 0; copy < block->copies && !c->s->arena.failed; copy++) {
            const int first = c->s->n_atoms;
            add_atoms(c, &top->molecules[block->molecule], !c->has_copy[block->molecule]);
            add_terms(c, &top->molecules[block->molecule], first);
            c->has_copy[block->molecule] = true;
        }
    add_terms(c, &top->between, 0);
    if (c->scratch.failed || c->s->arena.failed || c->p->arena.failed)
        return km_no_memory(err, "the molecules");
    if (mdp->periodic && mdp->reference_scaling != KM_SCALE_NONE)
        scale_references(c, mdp->reference_scaling);
    return KM_OK;
}

km_status km_top_make_copies(km_top *top, const km_mdp *mdp, const km_structure *start, const km_structure *reference,
                             km_molecules *out, km_error *err)
{
    copier c = {.top = top, .start = start, .reference = reference, .s = &out->structure, .p = &out->parameters};
    const km_status status = make_copies(&c, mdp, err);
    km_arena_free(&c.scratch);
    return status;
}
