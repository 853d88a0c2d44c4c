#include "simulation/run/plan.h"

#include "simulation/run/plumed.h"
#include "simulation/run/replicas.h"
#include "simulation/run/schedule.h"
#include "system/system.h"

#include <math.h>
#include <stdio.h>

km_status km_step_measure(const km_planner *planner, km_step *step, km_error *err)
{
    step->duration = km_get_number(step->entry, "duration", 0);
    if (!step->is_fixed)
        return KM_OK;
    const double time_step = step->time_step;
    const double steps =
        (double)km_get_integer(step->entry, step->kind->count_key, 0) + round(step->duration / time_step);
    if (!(steps < 1e15))
        return km_node_fail(step->entry, err, "this would take %.3g steps; check the units of its times", steps);
    if (steps == 0 && step->duration > 0)
        km_note(planner->notes, KM_NOTE_WARNING,
                "a duration of %g is under half the timestep of %g, so no step is taken", step->duration, time_step);
    step->steps = (int64_t)steps;
    step->duration = steps * time_step;
    return KM_OK;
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

/* That of the correction in a `mobility` section, or 0 if it asks for none. `step` is NULL for the one at the top. */
static km_status fixman_temperature(const km_plan *plan, const km_node *section, const km_node *step, double *out,
                                    km_error *err)
{
    const km_node *own = km_node_find(step, "temperature"), *key = km_node_find(section, "fixman");
    *out = 0;
    if (!km_get_choice(section, "fixman", false))
        return KM_OK;
    *out = own ? (own->shape == KM_LIST ? own->first : own)->value.number : plan->temperature;
    if (plan->model->replica_temperature > 0)
        *out = plan->model->replica_temperature;
    return *out > 0 ? KM_OK : km_node_fail(key, err, "the correction needs a `temperature` above zero");
}

/* `section` spells the mobility out, or is NULL. `step` is the entry whose temperature the system has, or NULL. */
static km_status build_system(const km_plan *plan, const km_mobility_def *mobility, const km_node *section,
                              const km_node *step, bool is_soft, km_system **out, km_error *err)
{
    double fixman;
    KM_TRY(fixman_temperature(plan, section, step, &fixman, err));
    km_model model = *plan->model;
    model.surroundings.temperature = screening_temperature(&model, step);
    return km_model_build(&model, mobility, section, fixman, is_soft, out, err);
}

km_status km_step_build_system(const km_planner *planner, km_step *step, km_error *err)
{
    const km_plan *plan = planner->plan;
    const km_node *own = km_node_find(step->entry, "mobility");
    if (!own && !step->is_soft && !planner->has_other_mobility &&
        screening_temperature(plan->model, step->entry) == plan->model->surroundings.temperature)
        return KM_OK;
    return build_system(plan, &step->mobility, own ? own : km_node_find(plan->model->input->root, "mobility"),
                        step->entry, step->is_soft, &step->system, err);
}

/* The step has its label. */
static km_status read_step(km_planner *planner, const km_node *entry, km_step *step, km_error *err)
{
    step->kind = km_step_kind_of(entry);
    step->entry = entry;
    step->is_soft = km_get_choice(entry, "interactions", false);
    step->slow_every = 1;
    step->settings = km_arena_alloc(&planner->plan->model->arena, 1, step->kind->settings_size);
    if (!step->settings)
        return km_no_memory(err, "the protocol");
    KM_TRY(km_schedule_read(planner->plan, step, err));
    return step->kind->read ? step->kind->read(planner, step, err) : KM_OK;
}

static km_status prepare_step(km_planner *planner, km_step *step, km_error *err)
{
    const km_plan *plan = planner->plan;
    const km_node *own = km_node_find(step->entry, "mobility");
    step->system = plan->system;
    step->mobility = plan->mobility;
    if (own)
        KM_TRY(km_model_mobility(plan->model, own, &plan->mobility, &step->mobility, err));
    km_planner for_step = *planner;
    bool is_changed = false;
    if (plan->model->molecules && step->kind->takes_internal_as_torsion)
        KM_TRY(km_take_internal_as_torsion(plan->model, &step->mobility, &is_changed, err));
    for_step.has_other_mobility |= is_changed;
    if (is_changed)
        km_note(planner->notes, KM_NOTE_INFO, "%s: takes `internal` as `torsion`; for opened angles, use `bending`",
                step->label);
    KM_TRY(step->kind->prepare ? step->kind->prepare(&for_step, step, err)
                               : km_step_build_system(&for_step, step, err));
    return km_schedule_check(step, err);
}

km_status km_plan_extra_step(km_plan *plan, const km_node *entry, const km_notes *notes, km_step *out, km_error *err)
{
    km_planner planner = {plan, true, notes};
    const km_mobility_def top = plan->mobility;
    *out = (km_step){0};
    snprintf(out->label, sizeof out->label, "%s", km_node_find(entry, "do")->value.choice->name);
    km_status status = read_step(&planner, entry, out, err);
    planner.has_other_mobility =
        plan->mobility.hydrogen_mass != top.hydrogen_mass || plan->mobility.added_inertia != top.added_inertia;
    if (status == KM_OK)
        status = prepare_step(&planner, out, err);
    plan->mobility = top;
    return status;
}

static void note_solvent_method(const km_plan *plan, const km_notes *notes)
{
    bool chose = plan->system->chose_born_cutoff;
    for (int i = 0; i < plan->n_steps; i++)
        chose |= plan->steps[i].system && plan->steps[i].system->chose_born_cutoff;
    if (chose)
        km_note(notes, KM_NOTE_INFO,
                "chose nonbonded: {method: cutoff, tolerance: %g} where it is faster than all-pairs",
                plan->model->surroundings.tolerance);
}

km_status km_plan_make(km_plan *plan, km_model *model, bool choose, const km_notes *notes, km_error *err)
{
    const km_node *root = model->input->root, *section = km_node_find(root, "mobility");
    *plan = (km_plan){.model = model,
                      .temperature = km_get_number(root, "temperature", 0) * model->input->units->kelvin,
                      .steps = KM_NEW(&model->arena, km_step, km_get_count(root, "protocol"))};
    if (!plan->steps)
        return km_no_memory(err, "the protocol");

    KM_TRY(km_load_plumed(model, err));

    /* Masses that are chosen for the top mobility hold throughout, so that no step is heated by a change of them. */
    km_planner planner = {plan, choose, notes};
    km_mobility_def *top = &plan->mobility;
    KM_TRY(km_model_mobility(model, section, NULL, top, err));
    km_note_default_mobility(model, notes);
    KM_EACH (entry, km_node_find(root, "protocol")) {
        km_step *step = &plan->steps[plan->n_steps++];
        snprintf(step->label, sizeof step->label, "protocol.%d", plan->n_steps - 1);
        KM_TRY(read_step(&planner, entry, step, err));
    }
    KM_TRY(build_system(plan, top, section, NULL, false, &plan->system, err));
    for (int i = 0; i < plan->n_steps; i++)
        KM_TRY(prepare_step(&planner, &plan->steps[i], err));
    note_solvent_method(plan, notes);
    plan->checkpoint_every = km_get_number(km_node_find(root, "output"), "checkpoint_every", 0);
    plan->checkpoint_minutes = km_get_number(km_node_find(root, "output"), "checkpoint_minutes", 10);
    KM_TRY(km_plan_replicas(plan, notes, err));
    return km_plan_check_plumed(plan, err);
}

bool km_plan_has_temperature(const km_plan *plan)
{
    bool found = plan->model->molecules != NULL;
    for (int i = 0; i < plan->n_steps; i++)
        found |= plan->steps[i].has_bath;
    return found;
}

const km_step *km_plan_last_step(const km_plan *plan, bool timed)
{
    for (int i = plan->n_steps - 1; i >= 0; i--)
        if (!timed || km_step_is_timed(&plan->steps[i]))
            return &plan->steps[i];
    return NULL;
}

void km_step_free(const km_plan *plan, km_step *step)
{
    if (step->system != plan->system)
        km_system_destroy(step->system);
    if (step->settings && step->kind->release)
        step->kind->release(step->settings);
    *step = (km_step){0};
}

void km_plan_free(km_plan *plan)
{
    for (int i = 0; i < plan->n_steps; i++)
        km_step_free(plan, &plan->steps[i]);
    km_system_destroy(plan->system);
    *plan = (km_plan){0};
}
