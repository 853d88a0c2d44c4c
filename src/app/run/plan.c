#include "app/run/plan.h"

#include "app/model/builder.h"
#include "app/model/reservoir.h"
#include "app/modes/modes.h"
#include "app/run/sampling.h"
#include "app/run/schedule.h"
#include "studies/dynamics/dynamics.h"
#include "system/elements/formulas.h"

#include <math.h>

#define TOLERANCE_FOR_MODES 0.1 /* kJ/mol/nm, which the lowest modes of a protein need */

static void read_step(const km_plan *plan, const km_node *entry, km_step *step)
{
    *step = (km_step){.entry = entry,
                      .action = km_get_choice(entry, "do", KM_ASSEMBLE),
                      .is_soft = km_get_choice(entry, "interactions", false),
                      .assembly = km_assembly_def_default(),
                      .minimization = km_minimize_def_default(),
                      .dynamics = km_dynamics_def_default()};
    step->assembly.tolerance = km_get_number(entry, "tolerance", step->assembly.tolerance);

    km_minimize_def *minimization = &step->minimization;
    const bool precedes_modes = plan->model->molecules && km_get_choice(entry->next, "do", KM_ASSEMBLE) == KM_MODES;
    minimization->tolerance =
        km_get_number(entry, "tolerance", precedes_modes ? TOLERANCE_FOR_MODES : minimization->tolerance);
    minimization->by_force_alone = precedes_modes || km_node_find(entry, "tolerance");
    minimization->max_iterations = (int)km_get_integer(entry, "max_iterations", minimization->max_iterations);

    km_dynamics_def *dynamics = &step->dynamics;
    dynamics->method = km_get_choice(entry, "integrator", KM_METHOD_LANGEVIN);
    dynamics->time_step = km_get_number(entry, "timestep", dynamics->time_step);
    km_bead_model_info beads;
    if (plan->model->molecules && km_molecules_bead_model(plan->model->molecules, &beads))
        dynamics->friction = beads.friction;
    dynamics->friction = km_get_number(entry, "friction", dynamics->friction);
    dynamics->accuracy = km_get_number(entry, "accuracy", dynamics->accuracy);
    dynamics->coupling_time = km_get_number(entry, "coupling_time", dynamics->coupling_time);
    dynamics->pressure = km_get_number(entry, "pressure", dynamics->pressure);
    dynamics->barostat_every = (int)km_get_integer(entry, "barostat_every", km_node_find(entry, "pressure") ? 25 : 0);
    dynamics->temperature = plan->temperature;
    step->slow_every = (int)km_get_integer(entry, "slow_every", 1);
    if (step->action == KM_SAMPLE) {
        step->action = KM_DYNAMICS;
        dynamics->method = KM_METHOD_CUSTOM;
    }
}

static bool lacks_time_step(const km_step *step)
{
    return km_step_is_fixed(step) && !km_step_samples(step) && !km_node_find(step->entry, "timestep");
}

/* What was only chosen for the top mobility does not bind a step that has its own. */
static bool is_open(const km_node *own, const km_node *top, const char *mass)
{
    return !km_node_find(own ? own : top, mass) && !km_node_given(top, mass);
}

/* Sets the step's time step, and those masses of its mobility that the input gives neither there nor at the top. */
static km_status choose_time_step(const km_plan *plan, km_step *step, km_mobility_def *mobility, const km_notes *notes,
                                  km_error *err)
{
    const km_node *own = km_node_find(step->entry, "mobility");
    const km_node *top = km_node_find(plan->model->input->root, "mobility");
    const bool may_set_mass = is_open(own, top, "hydrogen_mass"), may_set_inertia = is_open(own, top, "added_inertia");
    KM_TRY(km_node_blame(step->entry,
                         km_choose_time_step(plan->model->molecules, mobility, may_set_mass, may_set_inertia,
                                             &step->dynamics.time_step, err),
                         err));
    km_error text;
    km_write_error(&text, "protocol.%d: chose timestep: %g fs", (int)(step - plan->steps),
                   1e3 * step->dynamics.time_step);
    if (may_set_mass && mobility->hydrogen_mass > 0)
        km_error_append(&text, ", hydrogen_mass: %g Da", mobility->hydrogen_mass);
    if (may_set_inertia && mobility->added_inertia > 0)
        km_error_append(&text, ", added_inertia: %g Da nm^2", mobility->added_inertia);
    km_note(notes, KM_NOTE_INFO, "%s", text.message);
    return KM_OK;
}

static km_status space_slow_forces(const km_plan *plan, km_step *step, bool choose, const km_notes *notes,
                                   km_error *err)
{
    const km_node *given = km_node_find(step->entry, "slow_every");
    if (step->slow_every > 1 && step->is_soft)
        return km_node_fail(given, err, "the soft model has no slow forces; leave slow_every out of this step");
    if (given)
        return km_node_blame(given, km_check_slow_every(step->system, step->dynamics.method, step->slow_every, err),
                             err);
    if (choose && km_step_is_fixed(step) && !km_step_samples(step))
        step->slow_every = km_choose_slow_every(step->system, step->dynamics.time_step);
    if (step->slow_every > 1)
        km_note(notes, KM_NOTE_INFO, "protocol.%d: chose slow_every: %d", (int)(step - plan->steps), step->slow_every);
    return KM_OK;
}

static km_status measure(km_step *step, const km_notes *notes, km_error *err)
{
    step->duration = km_get_number(step->entry, "duration", 0);
    if (!km_step_is_fixed(step))
        return KM_OK;
    const double time_step = step->dynamics.time_step;
    const double steps = (double)km_get_integer(step->entry, km_step_samples(step) ? "cycles" : "steps", 0) +
                         round(step->duration / time_step);
    if (!(steps < 1e15))
        return km_node_fail(step->entry, err, "this would take %.3g steps; check the units of its times", steps);
    if (steps == 0 && step->duration > 0)
        km_note(notes, KM_NOTE_WARNING, "a duration of %g is under half the timestep of %g, so no step is taken",
                step->duration, time_step);
    step->steps = (int64_t)steps;
    step->duration = steps * time_step;
    return KM_OK;
}

static km_status read_until(const km_plan *plan, km_step *step, km_error *err)
{
    const km_node *until = km_node_find(step->entry, "until"), *formula = km_node_find(until, "zero_of");
    if (!formula)
        return KM_OK;
    step->dynamics.until = formula->text;
    KM_TRY(km_read_point(&(km_builder){.model = plan->model, .system = step->system}, km_node_find(until, "at"),
                         &step->dynamics.until_at, err));
    /* The library would find a fault only when the step is reached. */
    km_expression parsed;
    return km_node_blame(formula, km_point_formula_parse(formula->text, &plan->model->arena, &parsed, err), err);
}

bool km_screens_at_own_temperature(const km_model *model, const km_node *section)
{
    return model->molecules && !km_get_choice(section, "screening", false) &&
           (model->surroundings.salt > 0 || km_molecules_bead_model(model->molecules, NULL));
}

/* That of a step's solvent model. A system is constant, so it cannot follow a ramp; and nothing screens at 0 K. */
static double screening_temperature(const km_model *model, const km_node *step)
{
    double ends[2] = {0};
    if (km_node_find(step, "temperature") && km_screens_at_own_temperature(model, step))
        km_node_ends(km_node_find(step, "temperature"), ends);
    return ends[0] >= 1 && ends[0] == ends[1] ? ends[0] : model->surroundings.temperature;
}

/* `section` spells the mobility out, or is NULL. `step` is the entry whose temperature the system has, or NULL. */
static km_status build_system(const km_plan *plan, const km_mobility_def *mobility, const km_node *section,
                              const km_node *step, bool is_soft, km_system **out, km_error *err)
{
    double fixman;
    KM_TRY(km_fixman_temperature(plan, section, step, &fixman, err));
    km_model model = *plan->model;
    model.surroundings.temperature = screening_temperature(&model, step);
    return km_model_build(&model, mobility, section, fixman, is_soft, out, err);
}

/* Masses that were chosen to allow a long time step would change the frequencies, so modes take only given ones. */
static km_status restore_masses(km_plan *plan, km_step *step, const km_mobility_def *chosen, km_error *err)
{
    const km_node *top = km_node_find(plan->model->input->root, "mobility"),
                  *own = km_node_find(step->entry, "mobility");
    km_mobility_def given, mobility;
    KM_TRY(km_model_mobility(plan->model, top, NULL, &given, err));
    given.hydrogen_mass = km_node_given(top, "hydrogen_mass") ? given.hydrogen_mass : 0;
    given.added_inertia = km_node_given(top, "added_inertia") ? given.added_inertia : 0;
    if (given.hydrogen_mass == chosen->hydrogen_mass && given.added_inertia == chosen->added_inertia)
        return KM_OK;
    const km_node *section = own ? own : top;
    mobility = given;
    if (own)
        KM_TRY(km_model_mobility(plan->model, own, &given, &mobility, err));
    if (step->system != plan->system)
        km_system_destroy(step->system);
    step->system = NULL;
    return build_system(plan, &mobility, section, NULL, step->is_soft, &step->system, err);
}

static km_status complete_step(km_plan *plan, km_step *step, const km_mobility_def *top, bool choose,
                               const km_notes *notes, km_error *err)
{
    const km_node *section = km_node_find(step->entry, "mobility");
    step->system = plan->system;
    if (km_step_samples(step)) {
        KM_TRY(km_plan_sampling(plan, step, top, choose ? notes : NULL, err));
    } else if (section) {
        KM_TRY(km_model_mobility(plan->model, section, top, &step->mobility, err));
        if (choose && lacks_time_step(step))
            KM_TRY(choose_time_step(plan, step, &step->mobility, notes, err));
        KM_TRY(build_system(plan, &step->mobility, section, step->entry, step->is_soft, &step->system, err));
    } else if (step->is_soft ||
               screening_temperature(plan->model, step->entry) != plan->model->surroundings.temperature) {
        const km_node *at_top = km_node_find(plan->model->input->root, "mobility");
        KM_TRY(build_system(plan, top, at_top, step->entry, step->is_soft, &step->system, err));
    }
    if (step->action == KM_MODES)
        KM_TRY(restore_masses(plan, step, top, err));
    if (choose || !lacks_time_step(step))
        KM_TRY(measure(step, notes, err));
    KM_TRY(space_slow_forces(plan, step, choose, notes, err));
    KM_TRY(km_schedule_read(plan, step, err));
    KM_TRY(km_check_fixman_step(plan, step, err));
    if (step->action == KM_DYNAMICS)
        KM_TRY(km_read_reservoir(plan->model, step->entry, step->system, &step->dynamics, &step->reservoir, err));
    return read_until(plan, step, err);
}

static km_status space_exchanges(const km_plan *plan, km_step *step, const km_node *exchange, km_error *err)
{
    if ((step->dynamics.method != KM_METHOD_LANGEVIN && !km_step_samples(step)) || step->dynamics.until ||
        step->dynamics.barostat_every > 0)
        return km_node_fail(step->entry, err,
                            "with `exchange`, all dynamics must be langevin and have no `until` or `pressure`");
    if (step->dynamics.time_step <= 0) /* the plan is only being checked */
        return KM_OK;
    const double steps = round(plan->exchange_every / step->dynamics.time_step);
    if (steps < 1)
        return km_node_fail(exchange, err, "`every` is less than the timestep, %g", step->dynamics.time_step);
    step->exchange_steps = (int64_t)fmin(steps, 1e15);
    return KM_OK;
}

static km_status read_replicas(km_plan *plan, const km_node *root, km_error *err)
{
    enum { MOST_REPLICAS = 10000 };
    const km_node *exchange = km_node_find(root, "exchange");
    const km_node *count = exchange ? km_node_find(exchange, "temperatures") : km_node_find(root, "replicas");
    plan->numbered = count != NULL;
    plan->replicas = exchange ? km_get_count(exchange, "temperatures") : (int)km_get_integer(root, "replicas", 1);
    if (plan->replicas > MOST_REPLICAS)
        return km_node_fail(count, err, "the limit is %d replicas; use a job array for more", MOST_REPLICAS);
    if (!exchange)
        return KM_OK;
    if (plan->replicas < 2)
        return km_node_fail(count, err, "give at least two temperatures");
    plan->exchange_every = km_get_number(exchange, "every", 1);
    plan->ladder = KM_NEW(&plan->model->arena, double, plan->replicas);
    if (!plan->ladder)
        return km_no_memory(err, "the replicas");
    km_get_numbers(exchange, "temperatures", plan->ladder);
    for (int k = 0; k < plan->replicas; k++) {
        plan->ladder[k] *= plan->model->input->units->kelvin;
        if (k > 0 && plan->ladder[k] <= plan->ladder[k - 1])
            return km_node_fail(count, err, "each temperature must be above the one before it");
    }
    for (int i = 0; i < plan->n_steps; i++)
        if (plan->steps[i].action == KM_DYNAMICS)
            KM_TRY(space_exchanges(plan, &plan->steps[i], exchange, err));
    return KM_OK;
}

km_status km_plan_make(km_plan *plan, km_model *model, bool choose, const km_notes *notes, km_error *err)
{
    const km_node *root = model->input->root, *section = km_node_find(root, "mobility");
    *plan = (km_plan){.model = model,
                      .temperature = km_get_number(root, "temperature", 0) * model->input->units->kelvin,
                      .steps = KM_NEW(&model->arena, km_step, km_get_count(root, "protocol"))};
    if (!plan->steps)
        return km_no_memory(err, "the protocol");

    /* Masses that are chosen for the top mobility hold throughout, so that no step is heated by a change of them. */
    km_mobility_def *top = &plan->mobility;
    KM_TRY(km_model_mobility(model, section, NULL, top, err));
    KM_EACH (entry, km_node_find(root, "protocol")) {
        km_step *step = &plan->steps[plan->n_steps++];
        read_step(plan, entry, step);
        if (choose && lacks_time_step(step) && !km_node_find(entry, "mobility"))
            KM_TRY(choose_time_step(plan, step, top, notes, err));
    }
    KM_TRY(build_system(plan, top, section, NULL, false, &plan->system, err));
    for (int i = 0; i < plan->n_steps; i++)
        KM_TRY(complete_step(plan, &plan->steps[i], top, choose, notes, err));
    KM_TRY(km_check_modes_steps(plan, err));
    plan->checkpoint_every = km_get_number(km_node_find(root, "output"), "checkpoint_every", 0);
    plan->checkpoint_minutes = km_get_number(km_node_find(root, "output"), "checkpoint_minutes", 10);
    return read_replicas(plan, root, err);
}

bool km_plan_has_temperature(const km_plan *plan)
{
    bool found = plan->model->molecules != NULL;
    for (int i = 0; i < plan->n_steps; i++)
        found |= km_step_has_bath(&plan->steps[i]);
    return found;
}

void km_plan_free(km_plan *plan)
{
    for (int i = 0; i < plan->n_steps; i++) {
        if (plan->steps[i].system != plan->system)
            km_system_destroy(plan->steps[i].system);
        for (int m = 0; m < plan->steps[i].sampler.n_moves; m++)
            km_system_destroy(plan->steps[i].move_systems[m]);
    }
    km_system_destroy(plan->system);
    *plan = (km_plan){0};
}
