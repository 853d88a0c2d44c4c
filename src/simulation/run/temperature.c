#include "simulation/run/temperature.h"

#include "base/math/constants.h"
#include "formats/gromacs/mdp.h"
#include "system/open/pools.h"
#include "system/state/state.h"

#include <math.h>
#include <stdlib.h>

enum { TRIAL_STEPS = 300, MANY_DOF = 5000 };

static km_status remove_drift(km_state *state, km_error *err)
{
    const int n_atoms = state->system->n_atoms;
    const double *masses = km_system_atom_masses(state->system);
    KM_TRY(km_state_realize(state, KM_STAGE_VELOCITY, err));
    km_vec3 *velocities = malloc((size_t)n_atoms * sizeof *velocities), momentum = {0};
    if (!velocities)
        return km_no_memory(err, "the velocities");
    km_state_atom_velocities(state, velocities, NULL);
    double mass = 0;
    for (int i = 0; i < n_atoms; i++) {
        momentum = km_add_scaled(momentum, masses[i], velocities[i]);
        mass += masses[i];
    }
    for (int i = 0; i < n_atoms; i++)
        velocities[i] = km_add_scaled(velocities[i], -1 / mass, momentum);
    const km_status status = km_state_set_atom_velocities(state, velocities, err);
    free(velocities);
    return status;
}

/* GROMACS keeps the centre of mass at rest. The thermostat still counts its three degrees of freedom, so in a small
 * system, where they matter, it is left to move. */
static km_status draw_velocities(km_run *run, double temperature, km_error *err)
{
    const km_mdp *mdp = run->plan->model->input->mdp;
    KM_TRY(km_state_draw_velocities(run->state, temperature, err));
    return mdp && mdp->removes_drift && run->state->kin.tree->nu >= MANY_DOF ? remove_drift(run->state, err) : KM_OK;
}

km_status km_run_draw_velocities(km_run *run, km_error *err)
{
    return draw_velocities(run, km_run_temperature_at(run, 0), err);
}

/* The inertia at opened angles would turn the spin of light groups into thousands of kelvin, all in the solute, which
 * no common factor takes out. */
static bool gains_opened_angles(const km_system *from, const km_system *to)
{
    return to->cut.is_internal && (!from->cut.is_internal || from->tree.nu != to->tree.nu);
}

static void set_kinetic_energy(km_state *state, double wanted)
{
    const double kinetic = km_state_find_kinetic(state), scale = kinetic > 0 ? sqrt(wanted / kinetic) : 1;
    for (int j = 0; j < state->kin.tree->nu; j++)
        state->kin.u[j] *= scale;
    km_state_velocities_changed(state);
}

/* The mean temperature of the step's beginning, taken on a copy of the state. */
static km_status try_step(const km_run *run, const km_step *step, double *temperature, km_error *err)
{
    km_state *copy;
    km_dynamics *dynamics = NULL;
    KM_TRY(km_state_create(step->system, run->threads, &copy, err));
    km_status status = km_state_copy(copy, run->state, err);
    if (status == KM_OK)
        status = step->kind->make_dynamics(step, copy, run->temperature, false, &dynamics, err);
    if (status == KM_OK)
        status = km_dynamics_set_slow_every(dynamics, step->slow_every, err);
    if (status == KM_OK)
        status = km_dynamics_advance(dynamics, TRIAL_STEPS * step->time_step, err);
    if (status == KM_OK)
        *temperature = km_dynamics_summary(dynamics).mean_temperature;
    km_dynamics_destroy(dynamics);
    km_state_destroy(copy);
    return status == KM_ERR_NUMERIC ? KM_OK : status; /* the step itself will report that */
}

/* The atoms keep their velocities in another mobility, so heavier hydrogens and added inertia bring energy with them,
 * and can double the temperature of an RNA. A step without a thermostat would never lose it. */
km_status km_run_keep_temperature(km_run *run, km_error *err)
{
    const km_step *steps = run->plan->steps, *step = &steps[run->cursor.step];
    const km_step *last = run->last.step >= 0 ? &steps[run->last.step] : NULL;
    if (!last || last->system == step->system || km_get_choice(step->entry, "velocities", false))
        return KM_OK;
    const double bath = last->has_temperature ? last->temperature[1] : run->temperature;
    const double wanted = last->has_bath ? bath : run->last.report.mean_temperature;
    if (gains_opened_angles(last->system, step->system))
        KM_TRY(draw_velocities(run, wanted, err));
    if (step->has_bath || (!last->has_bath && step->system->n_named > 1)) /* such bodies' motion is not thermal */
        return KM_OK;
    int independent;
    km_state_place(run->state, KM_STAGE_VELOCITY);
    KM_TRY(km_state_independent_constraints(run->state, &independent, err));
    const int dof = run->state->kin.tree->nu - independent - km_state_absent_freedoms(run->state);
    set_kinetic_energy(run->state, dof * KM_BOLTZMANN * wanted / 2);

    /* Among few degrees of freedom, the potential energy of one moment is far from its mean, and would shift the
     * temperature of the whole step. Half of what is added stays kinetic. */
    double found = wanted;
    if (step->is_fixed && dof < MANY_DOF)
        KM_TRY(try_step(run, step, &found, err));
    set_kinetic_energy(run->state, dof * KM_BOLTZMANN * fmax(wanted / 4, wanted + 2 * (wanted - found)) / 2);
    return KM_OK;
}
