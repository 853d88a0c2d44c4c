/* Drives an integrator: the clock, the baths, the averages, and the end of a run that blows up. */
#include "base/math/box.h"
#include "base/math/constants.h"
#include "forces/pairs/virial.h"
#include "studies/dynamics/driver.h"
#include "studies/dynamics/rescaling.h"
#include "system/elements/fixman.h"
#include "system/open/pools.h"

/* A force field's energy costs extra, so with many atoms it is sampled only at every tenth step. In a large
 * box it is sampled as often as the barostat needs it by default. */
enum { MANY_ATOMS = 50, SPARSE_SAMPLING = 10, ATOMS_OF_LARGE_BOX = 3000, SAMPLING_IN_LARGE_BOX = 25 };

static bool uses_verlet(const km_dynamics *d) { return d->integrator.data == &d->verlet; }

typedef struct sample {
    double time, volume, potential, kinetic, fixman;
} sample;

static km_status read_sample(km_state *state, sample *out, km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, err));
    *out = (sample){.time = state->time, .volume = km_box_volume(&state->box), .kinetic = km_state_find_kinetic(state)};
    out->fixman = km_internal_fixman_energy(state);
    return km_state_potential_energy(state, &out->potential, NULL, err);
}

static void add_sample(km_dynamics *d, double weight, sample s)
{
    km_series_add(&d->volume, weight, s.time, s.volume);
    km_series_add(&d->potential, weight, s.time, s.potential);
    km_series_add(&d->total, weight, s.time, s.potential + s.kinetic + s.fixman);
}

static km_status sample_energy(km_dynamics *d, double weight, km_error *err)
{
    sample now;
    KM_TRY(read_sample(d->state, &now, err));
    add_sample(d, weight, now);
    return KM_OK;
}

static void take_temperature(km_dynamics *d, double kinetic)
{
    d->temperature = d->dof > 0 ? 2 * kinetic / (KM_BOLTZMANN * d->dof) : 0;
}

/* The step's own temperature has no bias from a long step, as the velocities at its end have. */
static km_status sample_pressure(km_dynamics *d, km_error *err)
{
    km_mat3 p;
    KM_TRY(km_find_pressure(d->state, &d->units, d->temperature, d->virial_forces, &p, err));
    const double share = 1 / ++d->pressure.samples;
    const double tension = d->state->box.row[2].z * (p.row[2].z - (p.row[0].x + p.row[1].y) / 2);
    d->pressure.surface_tension += share * (tension - d->pressure.surface_tension);
    km_add_matrix(&p, -1, d->pressure.tensor);
    km_add_matrix(&d->pressure.tensor, share, p);
    return KM_OK;
}

static km_status average_fixed_step(km_dynamics *d, double step, bool sampled, km_error *err)
{
    km_state *state = d->state;
    km_state_place(state, KM_STAGE_VELOCITY);
    const double kinetic = uses_verlet(d) ? d->verlet.kinetic : km_state_find_kinetic(state);
    take_temperature(d, kinetic);
    km_series_add(&d->kinetic, step, state->time, kinetic);
    if (d->def.pressure_every > 0 && d->steps % d->def.pressure_every == 0)
        KM_TRY(sample_pressure(d, err));
    return sampled ? sample_energy(d, step, err) : KM_OK;
}

/* The energies change much within such a step, so each of its ends stands for half of it. */
static km_status average_adaptive_step(km_dynamics *d, double step, sample start, km_error *err)
{
    sample ends[2] = {start};
    KM_TRY(read_sample(d->state, &ends[1], err));
    take_temperature(d, ends[1].kinetic);
    for (int k = 0; k < 2; k++) {
        km_series_add(&d->kinetic, step / 2, ends[k].time, ends[k].kinetic);
        add_sample(d, step / 2, ends[k]);
    }
    return KM_OK;
}

static void update_dof(km_dynamics *d)
{
    if (!d->state->system->pools)
        return;
    km_stop_absent(d->state);
    d->dof = d->dof_of_all - km_state_absent_freedoms(d->state);
}

void km_impose_settings(km_dynamics *d)
{
    const km_resolution own = d->integrator.adaptive ? (km_resolution){.speed = 10 * d->def.accuracy}
                                                     : (km_resolution){.time = d->def.time_step};
    if (own.time != d->state->resolution.time || own.speed != d->state->resolution.speed)
        km_state_velocities_changed(d->state);
    d->state->resolution = own;
    km_state_set_fixman_temperature(d->state, d->is_ramped ? d->heating : km_ramp_constant(d->def.temperature));
}

km_status km_dynamics_begin(km_dynamics *d, km_error *err)
{
    update_dof(d);
    d->origin = d->state->time;
    take_temperature(d, km_state_find_kinetic(d->state));
    if (d->integrator.adaptive)
        return KM_OK;
    KM_TRY(sample_energy(d, d->def.time_step, err));
    d->stability = (km_stability){.first_total = d->total.mean, .least_potential = d->potential.mean};
    return KM_OK;
}

/* Only at the end of a cycle have the velocities had all of the slow forces, so the energy is sampled there. */
static bool is_sample_due(const km_dynamics *d)
{
    const km_system *system = d->state->system;
    const bool is_costly = system->n_atoms >= MANY_ATOMS && uses_verlet(d);
    const bool is_large_box = system->periodic && system->n_atoms >= ATOMS_OF_LARGE_BOX;
    const int cycles =
        is_costly ? ((is_large_box ? SAMPLING_IN_LARGE_BOX : SPARSE_SAMPLING) + d->slow_every - 1) / d->slow_every : 1;
    return (d->steps + 1) % ((int64_t)cycles * d->slow_every) == 0;
}

static void set_temperature(km_dynamics *d, double temperature)
{
    d->def.temperature = temperature;
    d->barostat.kT = KM_BOLTZMANN * temperature;
    km_verlet_set_temperature(&d->verlet, temperature);
}

static bool is_barostat_due(const km_dynamics *d)
{
    return d->def.barostat_every > 0 && (d->steps + 1) % d->def.barostat_every == 0;
}

/* The half step's kinetic energy has no bias from a long step. But it is not that of the velocities that are scaled,
 * and among few degrees of freedom it can be near zero when theirs is not, which would pump energy in. */
static double kinetic_to_rescale(km_dynamics *d)
{
    enum { MANY_DOF = 50 };
    return d->dof >= MANY_DOF ? d->verlet.kinetic : km_state_find_kinetic(d->state);
}

static km_status couple_to_baths(km_dynamics *d, double step, km_error *err)
{
    if (d->def.method == KM_METHOD_BUSSI)
        km_rescale_velocities(d->state, kinetic_to_rescale(d), d->dof, d->def.temperature, step / d->def.coupling_time);
    return is_barostat_due(d) ? km_barostat_try(&d->barostat, d->state, err) : KM_OK;
}

static km_status check_stability(km_dynamics *d, double step, km_error *err)
{
    const bool has_bath = d->def.method != KM_METHOD_VERLET;
    if (!uses_verlet(d) || d->state->system->n_named == 1)
        return KM_OK;
    KM_TRY(km_check_reversals(&d->stability, d->state, d->before.u, d->verlet.kinetic,
                              has_bath ? d->dof * KM_BOLTZMANN * d->def.temperature / 2 : 0, err));
    const bool is_isolated = d->is_undriven && !has_bath && !d->state->system->molecules;
    return is_isolated ? km_check_energy_gain(&d->stability, d->state, step, err) : KM_OK;
}

static km_status move(km_dynamics *d, double *step, km_error *err)
{
    const bool was_armed = km_until_is_armed(d);
    KM_TRY(d->integrator.step(d->integrator.data, d->state, step, err));
    km_stop_absent(d->state); /* the thermostat has acted on them too */
    const double speed_bound = uses_verlet(d) ? d->verlet.speed_bound : INFINITY;
    const bool checks_own_steps = d->integrator.adaptive || d->destroy_custom;
    KM_TRY(km_check_velocities(d->state, checks_own_steps ? 0 : *step, speed_bound, err));
    KM_TRY(check_stability(d, *step, err));
    KM_TRY(couple_to_baths(d, *step, err));
    return km_until_watch(d, was_armed, step, err);
}

static km_status exchange_molecules(km_dynamics *d, double step, km_error *err)
{
    km_series_add(&d->dof_series, step, d->state->time, d->dof);
    if (!d->reservoir || !km_reservoir_is_due(d->reservoir, d->steps))
        return KM_OK;
    const km_status status = km_reservoir_visit(d->reservoir, d->def.temperature, err);
    update_dof(d);
    return status;
}

/* `end` is the time after a step of the full length, without the rounding of the sum. */
static km_status take_step(km_dynamics *d, double length, double end, bool is_last, km_error *err)
{
    km_state *state = d->state;
    const bool sampled = is_sample_due(d);
    double step = length;
    d->verlet.wants_energies = sampled || (is_last && d->slow_every == 1) || is_barostat_due(d);
    d->verlet.end_time = end;
    d->verlet.end_weight = km_slow_weight_after(d, d->steps + 1);
    km_state_weigh_slow_forces(state, km_slow_weight_after(d, d->steps));
    if (d->is_ramped)
        set_temperature(d, km_ramp_value(&d->heating, end - length / 2));
    sample start = {0};
    if (d->integrator.adaptive)
        KM_TRY(read_sample(state, &start, err));
    km_snapshot_take(&d->before, state);
    const km_status status = move(d, &step, err);
    if (status != KM_OK) {
        km_snapshot_restore(&d->before, state);
        if (status == KM_ERR_NUMERIC) {
            km_error_prefix(err, "the run blew up at step %lld (time %g): ", (long long)d->steps + 1, state->time);
            km_state_weigh_slow_forces(state, 1);
            km_explain_blowup(state, err);
        }
        return status;
    }
    if (step == length && state->time != end)
        km_state_set_time(state, end);
    d->steps++;
    km_state_follow(state);
    KM_TRY(d->integrator.adaptive ? average_adaptive_step(d, step, start, err)
                                  : average_fixed_step(d, step, sampled, err));
    return state->system->pools ? exchange_molecules(d, step, err) : KM_OK;
}

static km_status advance_by_steps(km_dynamics *d, double duration, km_error *err)
{
    const double h = d->def.time_step, count = round(duration / h);
    if (count > 1e15)
        return km_fail(err, KM_ERR_INPUT, "a duration of %g takes %g steps of %g; the limit is 1e15", duration, count,
                       h);
    if (d->state->time != d->origin + (double)d->steps * h) /* the caller has set the time */
        d->origin = d->state->time - (double)d->steps * h;
    for (int64_t left = (int64_t)count; left > 0 && !d->stopped; left--)
        KM_TRY(take_step(d, h, d->origin + (double)(d->steps + 1) * h, left == 1, err));
    return KM_OK;
}

static km_status advance_adaptively(km_dynamics *d, double duration, km_error *err)
{
    const double end = d->state->time + duration, longest = d->def.time_step > 0 ? d->def.time_step : INFINITY;
    while (d->state->time < end && !d->stopped) {
        const double left = end - d->state->time;
        KM_TRY(take_step(d, fmin(left, longest), left <= longest ? end : d->state->time + longest, false, err));
    }
    return KM_OK;
}

km_status km_dynamics_advance(km_dynamics *dynamics, double duration, km_error *err)
{
    if (!isfinite(duration) || duration < 0)
        return km_fail(err, KM_ERR_INPUT, "the duration is %g; give a finite one of 0 or more", duration);
    /* A checkpoint may have brought it. */
    KM_TRY(km_check_slow_every(dynamics->state->system, dynamics->def.method, dynamics->slow_every, err));
    km_impose_settings(dynamics); /* a copy into the state, or another integrator, may have replaced it */
    update_dof(dynamics);
    km_state_follow(dynamics->state);
    const km_status status =
        (dynamics->integrator.adaptive ? advance_adaptively : advance_by_steps)(dynamics, duration, err);
    km_state_weigh_slow_forces(dynamics->state, 1);
    /* A checkpoint of another tree may have brought a constraint that this one lacks. */
    if (dynamics->verlet.halved_steps > 0 &&
        dynamics->verlet.halved_constraint < dynamics->state->kin.tree->n_constraints)
        dynamics->halved_loop = km_describe_constraint(dynamics->state->system, dynamics->verlet.halved_constraint);
    return status;
}
