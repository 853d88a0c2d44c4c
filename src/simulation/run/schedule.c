#include "simulation/run/schedule.h"

#include "base/text/word_list.h"
#include "molecule/structure.h"

#include <math.h>

static km_status refuse_name(const km_node *strength, const km_system *system, km_error *err)
{
    km_word_list names = {0};
    for (int group = 0; km_system_force_group(system, group); group++)
        km_list_word(&names, ", ", km_system_force_group(system, group));
    if (names.count == 0)
        return km_node_fail(strength, err, "no force has this name; give one a `name` in `forces`");
    return km_node_fail(strength, err, "no force has this name; the names are %s", names.text);
}

km_status km_schedule_check(const km_step *step, km_error *err)
{
    KM_EACH (speed, km_node_find(step->entry, "speeds"))
        if (km_system_pull_count(step->system, speed->name) == 0)
            return km_node_fail(speed, err, "no `pull` has this name; give one a `name` in `forces`");
    KM_EACH (strength, km_node_find(step->entry, "strengths")) {
        if (km_system_find_force_group(step->system, strength->name) < 0)
            return refuse_name(strength, step->system, err);
        if (strength->shape == KM_LIST && !km_step_is_timed(step))
            return km_node_fail(strength, err, "only a dynamics step can ramp a strength; give one number");
    }
    return KM_OK;
}

km_status km_schedule_read(const km_plan *plan, km_step *step, km_error *err)
{
    const km_input *input = plan->model->input;
    const km_node *temperature = km_node_find(step->entry, "temperature");
    if (temperature && km_node_find(km_node_find(input->root, "exchange"), "temperatures"))
        return km_node_fail(temperature, err, "`exchange` sets the replicas' temperatures, so a step cannot");
    if (temperature) {
        step->has_temperature = true;
        km_node_ends(temperature, step->temperature);
        step->temperature[0] *= input->units->kelvin;
        step->temperature[1] *= input->units->kelvin;
    }
    return KM_OK;
}

bool km_step_has_ramp(const km_step *step)
{
    KM_EACH (strength, km_node_find(step->entry, "strengths"))
        if (strength->shape == KM_LIST)
            return true;
    return step->temperature[0] != step->temperature[1];
}

static km_status set_strengths(const km_step *step, km_state *state, bool is_ending, km_error *err)
{
    KM_EACH (given, km_node_find(step->entry, "strengths")) {
        const int group = km_system_find_force_group(km_state_system(state), given->name);
        double ends[2] = {1, 1};
        if (!is_ending && given->shape != KM_NULL)
            km_node_ends(given, ends);
        if (group >= 0)
            KM_TRY(km_state_ramp_strength(state, group, ends[0], ends[1], step->duration, err));
    }
    return KM_OK;
}

km_status km_schedule_end(const km_step *step, km_state *state, km_error *err)
{
    return set_strengths(step, state, true, err);
}

km_status km_schedule_begin(const km_step *step, km_state *state, km_error *err)
{
    KM_TRY(set_strengths(step, state, false, err));
    KM_TRY(km_state_set_pull_speed(state, NULL, step->kind->holds_pulls ? 0 : NAN, err));
    KM_TRY(km_state_set_morph_duration(state, step->duration, err));
    KM_EACH (speed, km_node_find(step->entry, "speeds"))
        if (speed->shape == KM_SCALAR)
            KM_TRY(km_state_set_pull_speed(state, speed->name, speed->value.number, err));
    return KM_OK;
}
