/* The life of a km_dynamics, its variables and its report. */
#include "base/math/constants.h"
#include "studies/assembly.h"
#include "studies/dynamics/driver.h"
#include "system/elements/formulas.h"
#include "system/open/pools.h"

#include <stdlib.h>

static km_status custom_step(void *data, km_state *state, double *step, km_error *err)
{
    const km_integrator *custom = data;
    const double longest = *step;
    KM_TRY(custom->step(custom->data, state, step, err));
    if (!(*step > 0 && *step <= longest) || (!custom->adaptive && *step != longest))
        return km_fail(err, KM_ERR_INPUT, "the custom integrator took a step of %g when asked for %g", *step, longest);
    return km_project(state, err);
}

static void choose_integrator(km_dynamics *d)
{
    if (d->def.method == KM_METHOD_CUSTOM) {
        d->integrator = (km_integrator){&d->def.custom, custom_step, d->def.custom.adaptive};
    } else if (d->def.method == KM_METHOD_ADAPTIVE) {
        d->adaptive.accuracy = d->def.accuracy;
        km_adaptive_reserve(&d->adaptive, d->state->system, &d->arena);
        d->integrator = (km_integrator){&d->adaptive, km_adaptive_step, true};
    } else {
        d->verlet.temperature = d->def.temperature;
        d->verlet.friction = d->def.method == KM_METHOD_LANGEVIN ? d->def.friction : 0;
        km_verlet_reserve(&d->verlet, d->state, &d->arena);
        d->integrator = (km_integrator){&d->verlet, km_verlet_step, false};
    }
}

/* All that is carried from one step to the next. docs/cluster.md lists these names, as part of the checkpoint format.
 */
static void list_variables(km_dynamics *d)
{
    km_variables *list = &d->variables;
    list->arena = &d->arena;
    KM_LIST_COUNT(list, "steps", d->steps);
    KM_LIST_NUMBER(list, "origin", d->origin);
    KM_LIST_NUMBER(list, "dof", d->dof);
    KM_LIST_NUMBER(list, "slow_every", d->slow_every);
    KM_LIST_NUMBER(list, "stopped", d->stopped);
    KM_LIST_NUMBER(list, "is_ramped", d->is_ramped);
    KM_LIST_STRUCTS(list, "heating", &d->heating, 1);
    KM_LIST_STRUCTS(list, "kinetic", &d->kinetic, 1);
    KM_LIST_STRUCTS(list, "potential", &d->potential, 1);
    KM_LIST_STRUCTS(list, "total", &d->total, 1);
    if (d->state->system->periodic)
        KM_LIST_STRUCTS(list, "volume", &d->volume, 1);
    if (d->def.pressure_every > 0)
        KM_LIST_STRUCTS(list, "pressure", &d->pressure, 1);
    if (d->state->system->pools)
        KM_LIST_STRUCTS(list, "freedoms", &d->dof_series, 1);
    KM_LIST_NUMBER(list, "temperature", d->temperature);
    KM_LIST_STRUCTS(list, "stability", &d->stability, 1);
    KM_LIST_NUMBER(list, "next_step", d->adaptive.next_step);
    KM_LIST_COUNT(list, "halved_steps", d->verlet.halved_steps);
    KM_LIST_COUNT(list, "halved_link", d->verlet.halved_constraint);
}

const km_variables *km_dynamics_variables(const km_dynamics *dynamics) { return &dynamics->variables; }

km_status km_dynamics_adopt(km_dynamics *dynamics, const km_variables *variables, void (*destroy)(void *data),
                            km_error *err)
{
    for (int v = 0; v < variables->count; v++)
        km_variables_add(&dynamics->variables, variables->items[v]);
    if (dynamics->arena.failed)
        return km_no_memory(err, "the integrator");
    dynamics->destroy_custom = destroy;
    return KM_OK;
}

double km_dynamics_temperature(const km_dynamics *dynamics) { return dynamics->temperature; }
void km_dynamics_declare_undriven(km_dynamics *dynamics) { dynamics->is_undriven = true; }
void km_dynamics_set_step_count(km_dynamics *dynamics, int64_t steps) { dynamics->steps = steps; }

const km_integrator *km_dynamics_custom(const km_dynamics *dynamics)
{
    return dynamics->def.method == KM_METHOD_CUSTOM ? &dynamics->def.custom : NULL;
}

km_status km_dynamics_set_slow_every(km_dynamics *dynamics, int steps, km_error *err)
{
    KM_TRY(km_check_slow_every(dynamics->state->system, dynamics->def.method, steps, err));
    dynamics->slow_every = steps;
    return KM_OK;
}

static km_status prepare(km_dynamics *d, km_error *err)
{
    km_state *state = d->state;
    choose_integrator(d);
    if (d->def.barostat_every > 0 || d->def.pressure_every > 0)
        km_pressure_units_find(&d->units, state->system, &d->arena);
    if (d->def.barostat_every > 0)
        km_barostat_reserve(&d->barostat, state->system, &d->units, &d->def, &d->arena);
    if (d->def.pressure_every > 0)
        d->virial_forces = KM_NEW(&d->arena, km_vec3, state->system->n_atoms);
    list_variables(d);
    d->before = km_snapshot_reserve(state->kin.tree, &d->arena);
    if (d->arena.failed)
        return km_no_memory(err, "the integrator");
    if (d->def.until) {
        KM_TRY(km_system_check_point(state->system, d->def.until_at, err));
        KM_TRY(km_point_formula_parse(d->def.until, &d->arena, &d->until, err));
    }
    km_impose_settings(d);
    KM_TRY(km_assemble_if_needed(state, err));
    KM_TRY(km_state_factor(state, err));
    KM_TRY(km_state_check_rank(state, err));
    KM_TRY(km_state_independent_constraints(state, &d->dof, err));
    d->dof = d->dof_of_all = state->kin.tree->nu - d->dof;
    return km_dynamics_begin(d, err);
}

km_status km_dynamics_create(km_state *state, const km_dynamics_def *def, km_dynamics **out, km_error *err)
{
    *out = NULL;
    KM_TRY(km_check_dynamics_def(def, state->system, err));
    KM_TRY(km_pools_check_rigid(state->system, err));
    km_dynamics *d = calloc(1, sizeof *d);
    if (!d)
        return km_no_memory(err, "the integrator");
    *d = (km_dynamics){.state = state, .def = *def, .slow_every = 1};
    const km_status status = prepare(d, err);
    if (status == KM_OK)
        *out = d;
    else
        km_dynamics_destroy(d);
    return status;
}

void km_dynamics_destroy(km_dynamics *dynamics)
{
    if (!dynamics)
        return;
    if (dynamics->destroy_custom)
        dynamics->destroy_custom(dynamics->def.custom.data);
    km_reservoir_destroy(dynamics->reservoir);
    km_arena_free(&dynamics->arena);
    free(dynamics);
}

km_status km_dynamics_connect(km_dynamics *dynamics, const km_reservoir_def *def, km_error *err)
{
    if (dynamics->def.method != KM_METHOD_LANGEVIN && dynamics->def.method != KM_METHOD_BUSSI)
        return km_fail(err, KM_ERR_INPUT, "a reservoir needs a temperature; use langevin or bussi");
    KM_TRY(km_reservoir_check(dynamics->state->system, def, dynamics->def.barostat_every > 0, err));
    km_reservoir_destroy(dynamics->reservoir);
    return km_reservoir_create(dynamics->state, def, &dynamics->reservoir, err);
}

km_status km_dynamics_ramp_temperature(km_dynamics *dynamics, double from, double to, double duration, km_error *err)
{
    km_dynamics_def def = dynamics->def;
    if (def.method != KM_METHOD_LANGEVIN && def.method != KM_METHOD_BUSSI)
        return km_fail(err, KM_ERR_INPUT, "only langevin and bussi have a temperature to ramp");
    if (!isfinite(duration) || duration < 0)
        return km_fail(err, KM_ERR_INPUT, "the ramp's duration is %g; give a finite one of 0 or more", duration);
    for (int end = 0; end < 2; end++) {
        def.temperature = end ? to : from;
        KM_TRY(km_check_dynamics_def(&def, dynamics->state->system, err));
    }
    dynamics->heating = (km_ramp){from, to, dynamics->state->time, duration};
    dynamics->is_ramped = true;
    return KM_OK;
}

km_dynamics_report km_dynamics_summary(const km_dynamics *dynamics)
{
    const double dof = dynamics->dof_series.weight > 0 ? dynamics->dof_series.mean : dynamics->dof;
    const double per_dof = dof > 0 ? 1 / dof : 0;
    return (km_dynamics_report){.steps = dynamics->steps,
                                .halved_steps = dynamics->verlet.halved_steps,
                                .halved_loop = dynamics->verlet.halved_steps ? dynamics->halved_loop.text : NULL,
                                .stopped = dynamics->stopped,
                                .dof = dynamics->dof,
                                .mean_temperature = 2 * dynamics->kinetic.mean * per_dof / KM_BOLTZMANN,
                                .mean_potential = dynamics->potential.mean,
                                .mean_volume = dynamics->volume.mean,
                                .pressure_samples = (int64_t)fmin(fmax(dynamics->pressure.samples, 0), KM_MOST_COUNTED),
                                .mean_pressure = dynamics->pressure.tensor,
                                .mean_surface_tension = dynamics->pressure.surface_tension,
                                .energy_drift = km_series_slope(&dynamics->total) * per_dof};
}
