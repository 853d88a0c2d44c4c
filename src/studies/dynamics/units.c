#include "studies/dynamics/units.h"

#include "base/disjoint_sets.h"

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

void km_pressure_units_find(km_pressure_units *units, const km_system *system, km_arena *arena)
{
    const km_tree *tree = &system->tree;
    *units = (km_pressure_units){.of_atom = KM_NEW(arena, int, system->n_atoms),
                                 .first_atom = KM_NEW(arena, int, system->n_atoms),
                                 .next_atom = KM_NEW(arena, int, system->n_atoms),
                                 .mass = KM_NEW(arena, double, system->n_atoms),
                                 .centres = KM_NEW(arena, km_vec3, system->n_atoms)};
    int *set = KM_NEW(arena, int, tree->n_bodies + tree->n_particles);
    int *number = KM_NEW(arena, int, tree->n_bodies + tree->n_particles); /* of a leader's unit, from 1 */
    if (arena->failed)
        return;
    join_carriers(system, set);
    for (int i = 0; i < system->n_atoms; i++) {
        const int leader = km_find_leader(set, km_carrier_index(tree, system->carrier_of_atom[i]));
        if (leader != KM_GROUND && number[leader] == 0)
            number[leader] = ++units->count;
        units->of_atom[i] = number[leader] - 1;
        if (leader != KM_GROUND)
            units->mass[number[leader] - 1] += system->cut.mass[i];
    }
    for (int unit = 0; unit < units->count; unit++)
        units->first_atom[unit] = -1;
    for (int i = system->n_atoms - 1; i >= 0; i--)
        if (units->of_atom[i] >= 0) {
            units->next_atom[i] = units->first_atom[units->of_atom[i]];
            units->first_atom[units->of_atom[i]] = i;
        }
}

typedef struct locating {
    const km_pressure_units *units;
    const km_state *state;
    int n_parts;
} locating;

static void locate_part(void *context, int k)
{
    const locating *job = context;
    const km_pressure_units *units = job->units;
    const double *mass = job->state->system->cut.mass;
    const km_span part = km_part_of(units->count, k, job->n_parts);
    for (int unit = part.begin; unit < part.end; unit++) {
        km_vec3 sum = {0};
        for (int i = units->first_atom[unit]; i >= 0; i = units->next_atom[i])
            sum = km_add_scaled(sum, mass[i] / units->mass[unit], job->state->atom_positions[i]);
        units->centres[unit] = sum;
    }
}

void km_pressure_units_locate(const km_pressure_units *units, const km_state *state)
{
    enum { UNITS_PER_THREAD = 200 };
    locating job = {units, state, km_threads_for(state->threads, (size_t)units->count, UNITS_PER_THREAD)};
    km_run_tasks(job.n_parts, job.n_parts, locate_part, &job);
}
