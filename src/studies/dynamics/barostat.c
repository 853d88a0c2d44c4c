#include "studies/dynamics/barostat.h"

#include "base/disjoint_sets.h"
#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "system/open/pools.h"

#include <string.h>

#define KJ_PER_MOL_NM3_IN_A_BAR 0.0602214076
/* kT times water's compressibility, over the volume of one of its atoms. Divided by the number of atoms, it is the
 * variance of ln V. */
#define VARIANCE_FOR_ONE_ATOM 0.19

/* The sets are of the bodies and then the particles. Ground, which is 0, leads all that stays. */
static void join_carriers(const km_system *system, int set[])
{
    const km_tree *tree = &system->tree;
    const km_structure *s = &system->molecules->structure;
    for (int m = 0; m < tree->n_bodies + tree->n_particles; m++)
        set[m] = m < system->n_named ? KM_GROUND : m;
    for (int k = system->n_named; k < tree->n_bodies; k++)
        if (tree->joints[k].parent != KM_GROUND || tree->joints[k].kind == KM_MOBILIZER_WELD)
            km_unite(set, k, tree->joints[k].parent);
    for (const km_constraint *constraint = tree->constraints; constraint < tree->constraints + tree->n_constraints;
         constraint++)
        km_unite(set, km_carrier_index(tree, constraint->end[0]), km_carrier_index(tree, constraint->end[1]));
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++)
        km_unite(set, km_carrier_index(tree, system->carrier_of_atom[bond->atom[0]]),
                 km_carrier_index(tree, system->carrier_of_atom[bond->atom[1]]));
}

void km_barostat_reserve(km_barostat *barostat, const km_system *system, double pressure, double temperature,
                         km_arena *arena)
{
    const km_tree *tree = &system->tree;
    *barostat = (km_barostat){.pressure = pressure * KJ_PER_MOL_NM3_IN_A_BAR,
                              .kT = KM_BOLTZMANN * temperature,
                              .unit_of_atom = KM_NEW(arena, int, system->n_atoms),
                              .unit_mass = KM_NEW(arena, double, system->n_atoms),
                              .q_before = KM_NEW(arena, double, tree->nq),
                              .shifts = KM_NEW(arena, km_vec3, system->n_atoms)};
    int *set = KM_NEW(arena, int, tree->n_bodies + tree->n_particles);
    int *number = KM_NEW(arena, int, tree->n_bodies + tree->n_particles); /* of a leader's unit, from 1 */
    if (arena->failed)
        return;
    join_carriers(system, set);
    for (int i = 0; i < system->n_atoms; i++) {
        const int leader = km_find_leader(set, km_carrier_index(tree, system->carrier_of_atom[i]));
        if (leader != KM_GROUND && number[leader] == 0)
            number[leader] = ++barostat->n_units;
        barostat->unit_of_atom[i] = number[leader] - 1;
        if (leader != KM_GROUND)
            barostat->unit_mass[number[leader] - 1] += system->cut.mass[i];
    }
}

static void shift_by_unit(const km_barostat *barostat, int atom, double position[3])
{
    const int unit = barostat->unit_of_atom[atom];
    if (unit >= 0)
        km_vec3_put(position, km_add((km_vec3){position[0], position[1], position[2]}, barostat->shifts[unit]));
}

/* Needs the Position stage. A free root's last three coordinates are its position in ground. */
static void scale_state(km_barostat *barostat, km_state *state, double scale)
{
    const km_system *system = state->system;
    const km_cut *cut = &system->cut;
    memset(barostat->shifts, 0, (size_t)barostat->n_units * sizeof *barostat->shifts);
    for (int i = 0; i < system->n_atoms; i++) {
        const int unit = barostat->unit_of_atom[i];
        if (unit >= 0)
            barostat->shifts[unit] =
                km_add_scaled(barostat->shifts[unit], (scale - 1) * cut->mass[i] / barostat->unit_mass[unit],
                              state->atom_positions[i]);
    }
    for (int g = 0; g < cut->n_groups; g++) {
        const km_joint *joint = &system->tree.joints[system->n_named + g];
        if (joint->parent == KM_GROUND && joint->kind != KM_MOBILIZER_WELD)
            shift_by_unit(barostat, cut->members[cut->first_member[g]],
                          state->kin.q + joint->first_q + km_mobilizer_q_count(joint->kind) - 3);
    }
    for (int p = 0; p < cut->n_free; p++)
        shift_by_unit(barostat, cut->free_atoms[p], state->kin.q + system->tree.particle_q + 3 * (size_t)p);
    state->box = km_box_scaled(&state->box, scale);
    km_state_moved(state);
}

static km_status find_enthalpy(const km_barostat *barostat, km_state *state, double *out, km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, err));
    KM_TRY(km_state_potential_energy(state, out, NULL, err));
    *out += barostat->pressure * km_box_volume(&state->box);
    return KM_OK;
}

km_status km_barostat_try(km_barostat *barostat, km_state *state, km_error *err)
{
    double before, after = NAN;
    KM_TRY(find_enthalpy(barostat, state, &before, err));
    km_random random = {.seed = state->seed, .draw = state->draws++};
    const double growth =
        sqrt(VARIANCE_FOR_ONE_ATOM / state->system->n_atoms) * km_random_normal(&random); /* of ln V */
    const km_mat3 box = state->box;
    memcpy(barostat->q_before, state->kin.q, (size_t)state->kin.tree->nq * sizeof *barostat->q_before);

    scale_state(barostat, state, exp(growth / 3));
    const km_status status = find_enthalpy(barostat, state, &after, err);
    const double log_odds =
        (barostat->n_units - km_count_absent_molecules(state) + 1) * growth - (after - before) / barostat->kT;
    if (status == KM_OK && log(km_random_uniform(&random)) < log_odds)
        return KM_OK;
    state->box = box;
    km_state_set_q(state, barostat->q_before);
    if (status != KM_ERR_INPUT)
        return status;
    km_error_prefix(err, "the barostat has shrunk the box: ");
    return KM_ERR_NUMERIC;
}
