/* Puts the lengths and angles that `internal` freezes at their means in the force field. That is the minimum of the
 * bonded terms that lie within one body, which no other coordinate enters. Descending to it in Cartesian coordinates
 * moves the atoms about as little as can be, so the conformation stays. */
#include "forces/bonded/bonded.h"
#include "molecule/mean_geometry.h"
#include "molecule/virtual_sites.h"
#include "system/state/state.h"

#include <kinemol/studies.h>

#include <string.h>

enum { MOST_ITERATIONS = 3000 };
#define TOLERANCE 2.0            /* kJ/mol/nm, on any atom: an angle is then within 0.05 degrees */
#define COMPLIANCE 4e-7          /* nm^2 mol/kJ: under that of the stiffest vibration of an aromatic ring */
#define CONSTRAINT_STIFFNESS 4e5 /* kJ/mol/nm^2 */

typedef struct descent {
    const km_state *state;
    km_bonded bonded;
    bool *moves; /* for each atom */
    km_vec3 *x, *step, *force;
} descent;

/* A saturated ring that stays rigid has several shapes, and keeps the one that it has. Only there does a proper
 * torsion about an atom with four neighbours lie within a body. */
static void hold_saturated_rings(const km_bonded *bonded, const km_structure *s, bool moves[])
{
    for (km_form form = 0; form < KM_N_FORMS; form++)
        for (int k = 0; km_forms[form].n_atoms == 4 && k < bonded->constant.lists[form].count; k++) {
            const int *atom = km_atoms_of_term(&bonded->forms[form], bonded->constant.lists[form].terms[k]);
            bool is_saturated = km_count_bonds(s, atom[1]) == 4 || km_count_bonds(s, atom[2]) == 4;
            for (int a = 0; a < 3; a++)
                is_saturated &= km_are_bonded(s, atom[a], atom[a + 1]);
            for (int a = 0; is_saturated && a < 4; a++)
                moves[atom[a]] = false;
        }
}

static bool add_cut_bonds(km_term_list *bonds, const km_cut *cut, km_arena *arena)
{
    if (!KM_RESERVE(arena, bonds->terms, bonds->count + cut->n_rods + 1))
        return false;
    for (int r = 0; r < cut->n_rods; r++)
        if (cut->rods[r].frozen_bond >= 0)
            bonds->terms[bonds->count++] = cut->rods[r].frozen_bond;
    return true;
}

/* A topology's constraint has no energy to keep its length, so a stiff bond stands in for it. */
static bool add_constraints(km_bonded *bonded, const km_parameters *p, const bool moves[], km_arena *arena)
{
    km_term_list *list = &bonded->constant.lists[KM_BOND];
    const int count = p->n_terms[KM_FIXED_LENGTH];
    km_bond_term *bonds = KM_NEW(arena, km_bond_term, p->n_bonds + count + 1);
    if (!bonds || !KM_RESERVE(arena, list->terms, list->count + count + 1))
        return false;
    for (int t = 0; t < p->n_bonds; t++)
        bonds[t] = ((const km_bond_term *)bonded->forms[KM_BOND].terms)[t];
    for (int t = 0; t < count; t++) {
        const int *atom = km_term_atoms(p, KM_FIXED_LENGTH, t);
        bonds[p->n_bonds + t] = (km_bond_term){.atom = {atom[0], atom[1]},
                                               .k = CONSTRAINT_STIFFNESS,
                                               .length = *km_term_parameters(p, KM_FIXED_LENGTH, t)};
        if (moves[atom[0]] || moves[atom[1]])
            list->terms[list->count++] = p->n_bonds + t;
    }
    bonded->forms[KM_BOND] = (km_form_terms){p->n_bonds + count, km_term_size(KM_BOND), bonds, NULL};
    return true;
}

static void drop_terms_of_held_atoms(km_bonded *bonded, const bool moves[])
{
    for (km_form form = 0; form < KM_N_FORMS; form++) {
        km_term_list *list = &bonded->constant.lists[form];
        const int n_atoms = km_forms[form].n_atoms, count = list->count;
        list->count = 0;
        for (int k = 0; k < count; k++) {
            const int *atom = km_atoms_of_term(&bonded->forms[form], list->terms[k]);
            bool is_needed = false;
            for (int a = 0; a < n_atoms; a++)
                is_needed |= moves[atom[a]];
            if (is_needed)
                list->terms[list->count++] = list->terms[k];
        }
    }
}

/* Returns the energy, and sets the largest force. */
static double evaluate(descent *d, double *largest)
{
    const km_system *system = d->state->system;
    double energies[KM_MOST_TERMS] = {0}, energy = 0, most = 0;
    const km_virtual_sites *sites = &system->molecules->parameters.virtual_sites;
    km_place_virtual_sites(sites, (km_span){0, sites->count}, d->x);
    memset(d->force, 0, (size_t)system->n_atoms * sizeof *d->force);
    km_bonded_evaluate(&d->bonded, &d->bonded.constant, d->x, km_state_box(d->state), d->force, energies);
    km_pass_on_site_forces(sites, (km_span){0, sites->count}, d->x, d->force);
    for (int i = 0; i < system->n_atoms; i++) {
        d->force[i] = d->moves[i] ? d->force[i] : (km_vec3){0};
        most = km_dot(d->force[i], d->force[i]) > most ? km_dot(d->force[i], d->force[i]) : most;
    }
    for (int term = 0; term < KM_MOST_TERMS; term++)
        energy += energies[term];
    *largest = sqrt(most);
    return energy;
}

/* Nesterov's accelerated descent, which starts again whenever the energy rises. Returns whether any atom moved. */
static bool descend(descent *d)
{
    const int n = d->state->system->n_atoms;
    double largest, energy = evaluate(d, &largest), compliance = COMPLIANCE;
    if (!(largest > 2 * TOLERANCE))
        return false;
    for (int iteration = 0, since_start = 0; iteration < MOST_ITERATIONS && largest > TOLERANCE; iteration++) {
        const double momentum = since_start / (since_start + 3.0), before = energy;
        for (int i = 0; i < n; i++) {
            const km_vec3 downhill = km_scale(compliance, d->force[i]);
            d->step[i] = km_add_scaled(downhill, since_start > 0 ? momentum : 0, d->step[i]);
            d->x[i] = km_add(d->x[i], km_add_scaled(downhill, momentum, d->step[i]));
        }
        energy = evaluate(d, &largest);
        compliance *= energy > before && since_start < 10 ? 0.5 : 1; /* some bond is stiffer than was assumed */
        since_start = energy > before ? 0 : since_start + 1;
    }
    return true;
}

km_status km_state_standardize_geometry(km_state *state, km_error *err)
{
    const km_system *system = state->system;
    /* The terms of beads are so soft that their minimum may lie within a neighbour. */
    if (!system->cut.is_internal || system->molecules->is_coarse)
        return KM_OK;
    KM_SCRATCH km_arena scratch = {0};
    const int n = system->n_atoms;
    const km_rigid_sets rigid = km_rigid_sets_of(&system->cut);
    descent d = {.state = state,
                 .moves = KM_NEW(&scratch, bool, n),
                 .x = KM_NEW(&scratch, km_vec3, n),
                 .step = KM_NEW(&scratch, km_vec3, n),
                 .force = KM_NEW(&scratch, km_vec3, n)};
    if (scratch.failed || !km_bonded_create(system->molecules, &rigid, 0, &scratch, &d.bonded) ||
        !add_cut_bonds(&d.bonded.constant.lists[KM_BOND], &system->cut, &scratch))
        return km_no_memory(err, "the standard geometry");
    memcpy(d.moves, system->cut.is_internal, (size_t)n * sizeof *d.moves);
    hold_saturated_rings(&d.bonded, &system->molecules->structure, d.moves);
    drop_terms_of_held_atoms(&d.bonded, d.moves);
    km_state_place(state, KM_STAGE_VELOCITY);
    km_mean_geometry mean;
    if (!km_find_mean_geometry(system->molecules, state->atom_positions, d.moves, &scratch, &mean))
        return km_no_memory(err, "the standard geometry");
    d.bonded.forms[KM_BOND].terms = mean.bonds;
    d.bonded.forms[KM_ANGLE].terms = mean.angles;
    if (!add_constraints(&d.bonded, &system->molecules->parameters, d.moves, &scratch))
        return km_no_memory(err, "the standard geometry");
    memcpy(d.x, state->atom_positions, (size_t)n * sizeof *d.x);
    if (!descend(&d))
        return KM_OK;
    km_vec3 *velocities = d.step;
    km_state_atom_velocities(state, velocities, NULL);
    KM_TRY(km_state_set_atom_positions(state, d.x, err));
    return km_state_set_atom_velocities(state, velocities, err);
}
