#include "simulation/run/replicas.h"

#include "base/math/box.h"
#include "base/text/word_list.h"
#include "molecule/tempering.h"
#include "simulation/run/schedule.h"
#include "system/elements/fixman.h"
#include "system/state/state.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPLICAS = 10000 };

static const km_node *section_of(const km_plan *plan, const char *name)
{
    return km_node_find(plan->model->input->root, name);
}

/* Exchange */

/* Every list has a value for each replica. */
static km_status count_replicas(km_plan *plan, const km_node *list, km_error *err)
{
    if (section_of(plan, "umbrella"))
        return km_node_fail(list, err, "the windows of `umbrella` are the replicas; give `exchange` only its `every`");
    if (plan->replicas > 1 && list->count != plan->replicas)
        return km_node_fail(list, err, "this list has %d values and another has %d; give each one for every replica",
                            list->count, plan->replicas);
    if (list->count < 2)
        return km_node_fail(list, err, "give at least two values, one for each replica");
    if (list->count > MOST_REPLICAS)
        return km_node_fail(list, err, "the limit is %d replicas; use a job array for more", MOST_REPLICAS);
    plan->replicas = list->count;
    return KM_OK;
}

static km_status read_ladder(km_plan *plan, const km_node *section, double **out, km_error *err)
{
    const km_node *list = km_node_find(section, "temperatures");
    if (!list)
        return KM_OK;
    KM_TRY(count_replicas(plan, list, err));
    double *ladder = *out = KM_NEW(&plan->model->arena, double, plan->replicas);
    if (!ladder)
        return km_no_memory(err, "the replicas");
    km_get_numbers(section, "temperatures", ladder);
    for (int k = 0; k < plan->replicas; k++) {
        ladder[k] *= plan->model->input->units->kelvin;
        if (k > 0 && ladder[k] <= ladder[k - 1])
            return km_node_fail(list, err, "each temperature must be above the one before it");
    }
    return KM_OK;
}

static km_status read_solute(km_plan *plan, const km_node *solute, km_error *err)
{
    km_model *model = plan->model;
    if (!model->molecules)
        return km_node_fail(solute, err, "this key applies only to an input with 'molecules'");
    KM_TRY(read_ladder(plan, solute, &plan->solute_ladder, err));
    if (fabs(plan->solute_ladder[0] - plan->temperature) > 1e-9 * plan->temperature)
        return km_node_fail(km_node_find(solute, "temperatures"), err,
                            "no replica would be the real system; begin with the `temperature` at the top, %g K",
                            plan->temperature);
    KM_TRY(km_model_choose_solute(model, err));
    return km_node_blame(solute, km_check_tempering(model->molecules, model->chosen, err), err);
}

static km_status add_varied(km_plan *plan, const char *name, const double values[], km_error *err)
{
    if (!values || !KM_RESERVE(&plan->model->arena, plan->varied, plan->n_varied + 1))
        return km_no_memory(err, "the replicas");
    plan->varied[plan->n_varied++] = (km_varied_parameter){name, values};
    return KM_OK;
}

static km_status refuse_parameter(const km_node *list, const km_system *system, km_error *err)
{
    km_word_list names = {0};
    for (int p = 0; p < system->n_parameters; p++)
        if (system->parameters[p].storage != KM_IN_TALLIES)
            km_list_word(&names, ", ", system->parameters[p].about.name);
    if (names.count == 0)
        return km_node_fail(list, err, "no force has a parameter; give one a `name`, and exchange NAME.strength");
    return km_node_fail(list, err, "the energy has no parameter of this name; the names are %s", names.text);
}

/* NULL for a custom force's, which may have any unit. */
static const char *unit_of(const km_system *system, int index)
{
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++) {
        if (index < force->first_parameter || index >= force->first_parameter + force->n_parameters)
            continue;
        if (strncmp(force->kind, "custom", strlen("custom")) == 0)
            return NULL;
        const bool is_angle = strcmp(force->kind, "angle") == 0 || strcmp(force->kind, "torsion") == 0;
        if (strcmp(system->parameters[index].own_name, "stiffness") == 0)
            return is_angle ? "kJ/mol/rad^2" : "kJ/mol/nm^2";
        return is_angle ? "rad" : "nm";
    }
    return ""; /* a strength */
}

static km_status read_parameter(km_plan *plan, const km_node *list, km_error *err)
{
    const km_system *system = plan->system;
    const int index = km_system_find_parameter(system, list->name);
    KM_TRY(count_replicas(plan, list, err));
    if (index < 0 || system->parameters[index].storage == KM_IN_TALLIES)
        return refuse_parameter(list, system, err);
    const km_parameter *about = km_system_parameter(system, index);
    double *value = KM_NEW(&plan->model->arena, double, plan->replicas);
    KM_TRY(add_varied(plan, list->name, value, err));
    KM_EACH (item, list) {
        KM_TRY(km_node_blame(
            item, km_parse_quantity(item->text, unit_of(system, index), plan->model->input->units->system, value, err),
            err));
        if (*value < about->least || *value > about->most)
            return km_node_fail(item, err, "%s cannot be %g; give a value from %g to %g", about->name, *value,
                                about->least, about->most);
        value++;
    }
    return KM_OK;
}

/* Only at the end of a cycle of the slow forces are the velocities those of the ensemble. */
static km_status space_exchanges(const km_plan *plan, km_step *step, km_error *err)
{
    if (!km_step_is_timed(step) || step->time_step <= 0) /* the plan may be only being checked */
        return KM_OK;
    const double steps = round(plan->exchange_every / step->time_step);
    if (steps < 1)
        return km_node_fail(section_of(plan, "exchange"), err, "`every` is less than the timestep, %g",
                            step->time_step);
    step->exchange_steps = step->slow_every * (int64_t)fmax(1, round(fmin(steps, 1e15) / step->slow_every));
    return KM_OK;
}

static km_status read_exchange(km_plan *plan, const km_node *exchange, km_error *err)
{
    plan->exchanges = true;
    plan->exchange_every = km_get_number(exchange, "every", 1);
    KM_TRY(read_ladder(plan, exchange, &plan->ladder, err));
    if (km_node_find(exchange, "solute"))
        KM_TRY(read_solute(plan, km_node_find(exchange, "solute"), err));
    KM_EACH (list, km_node_find(exchange, "parameters"))
        if (list->shape != KM_NULL)
            KM_TRY(read_parameter(plan, list, err));
    if (plan->replicas < 2)
        return km_node_fail(exchange, err,
                            "say how the replicas differ, by `temperatures`, `parameters` or `solute`; or give an "
                            "`umbrella`");
    for (int i = 0; i < plan->n_steps; i++)
        KM_TRY(space_exchanges(plan, &plan->steps[i], err));
    return KM_OK;
}

/* Windows */

static km_status check_last_step(const km_step *last, km_error *err)
{
    if (!last->has_bath || km_step_has_ramp(last) || (last->has_temperature && !(last->temperature[0] > 0)))
        return km_node_fail(last->entry, err,
                            "the free energy comes from the last dynamics step, which needs a thermostat above 0 K and "
                            "no ramp; add such a step");
    if (km_get_number(km_node_find(last->entry, "strengths"), "umbrella", 1) != 1)
        return km_node_fail(km_node_find(last->entry, "strengths"), err,
                            "the free energy comes from the last dynamics step, where `umbrella` must have its full "
                            "strength; change its `stiffness` instead");
    return KM_OK;
}

/* Bodies take their shapes from the atoms whenever the mobility changes, and after dynamics each window has its own. */
static void warn_of_other_shapes(const km_plan *plan, const km_step *last, const km_notes *notes)
{
    const km_step *step = plan->steps;
    while (!km_step_is_timed(step))
        step++;
    bool changes = false;
    for (; step < last; step++)
        changes |= km_node_find(step->entry, "mobility") || km_node_find(step[1].entry, "mobility");
    if (changes && last->system->cut.n_groups > 0)
        km_note(notes, KM_NOTE_WARNING,
                "the mobility changes after dynamics, so each window may freeze other shapes, and the PMF would mix "
                "different models; keep one mobility, or warm the molecules in a run of their own");
}

static km_status read_windows(km_plan *plan, const km_node *umbrella, const km_notes *notes, km_error *err)
{
    const double longest_approach = 1000;
    const km_windows *windows = &plan->model->windows;
    const km_step *last = km_plan_last_step(plan, true);
    if (section_of(plan, "replicas"))
        return km_node_fail(section_of(plan, "replicas"), err, "the windows of `umbrella` are the replicas; remove it");
    if (last) {
        KM_TRY(check_last_step(last, err));
        warn_of_other_shapes(plan, last, notes);
    }
    double duration = 0;
    for (int i = 0; i < plan->n_steps; i++)
        duration += plan->steps[i].duration;
    plan->replicas = windows->count;
    plan->approach = km_get_number(umbrella, "approach", fmin(duration / 10, longest_approach));
    if (duration > 0) {
        km_note(notes, KM_NOTE_INFO, "umbrella: %d windows, each drawn to its centre in %g ps", windows->count,
                plan->approach);
        if (!km_node_find(section_of(plan, "output"), "trajectory"))
            km_note(notes, KM_NOTE_WARNING, "without `output.trajectory`, there will be nothing to find a PMF from");
    }
    const double half_box = plan->system->periodic ? km_box_width(&plan->system->box) / 2 : INFINITY;
    if (windows->symmetry > 0 && windows->centres[windows->count - 1] > half_box)
        km_note(notes, KM_NOTE_WARNING,
                "umbrella: the windows reach %g nm, and beyond half the box, %.3g nm, they give no PMF and no Kd; make "
                "the box over %g nm wide, or shorten the range",
                windows->centres[windows->count - 1], half_box, 2 * windows->centres[windows->count - 1]);
    double *approaches = KM_NEW(&plan->model->arena, double, windows->count);
    for (int k = 0; approaches && k < windows->count; k++)
        approaches[k] = fmax(plan->approach, DBL_MIN); /* so that every window is minimized alike, without its bias */
    KM_TRY(add_varied(plan, "umbrella.target", windows->centres, err));
    KM_TRY(add_varied(plan, "umbrella.stiffness", windows->stiffnesses, err));
    return add_varied(plan, "umbrella.approach", approaches, err);
}

km_status km_plan_replicas(km_plan *plan, const km_notes *notes, km_error *err)
{
    const km_node *count = section_of(plan, "replicas"), *exchange = section_of(plan, "exchange");
    const km_node *umbrella = section_of(plan, "umbrella");
    plan->numbered = count || exchange || umbrella;
    plan->replicas = count ? (int)count->value.integer : 1;
    if (plan->replicas > MOST_REPLICAS)
        return km_node_fail(count, err, "the limit is %d replicas; use a job array for more", MOST_REPLICAS);
    if (umbrella)
        KM_TRY(read_windows(plan, umbrella, notes, err));
    return exchange ? read_exchange(plan, exchange, err) : KM_OK;
}

/* Each replica's own */

static bool screens_at_own_temperature(const km_plan *plan)
{
    return plan->ladder && km_screens_at_own_temperature(plan->model, section_of(plan, "exchange"));
}

static int find_fixman_term(const km_system *system)
{
    int term = system->n_terms - 1;
    while (term >= 0 && strcmp(system->terms[term], KM_FIXMAN_TERM) != 0)
        term--;
    return term;
}

bool km_replicas_differ_in_field(const km_plan *plan)
{
    return plan->solute_ladder || screens_at_own_temperature(plan);
}

/* If one system of a plan has that term then all have it. */
bool km_replicas_differ_in_system(const km_plan *plan)
{
    return km_replicas_differ_in_field(plan) || (plan->ladder && find_fixman_term(plan->system) >= 0);
}

km_model km_model_of_replica(const km_plan *plan, int replica)
{
    km_model model = *plan->model;
    model.arena = (km_arena){0};
    model.replica_temperature = plan->ladder ? plan->ladder[replica] : 0;
    if (screens_at_own_temperature(plan))
        model.surroundings.temperature = model.replica_temperature;
    if (plan->solute_ladder && replica > 0)
        model.solute_scale = plan->solute_ladder[0] / plan->solute_ladder[replica];
    return model;
}

/* A replica's strength multiplies any that the step gives. */
km_status km_run_set_parameters(km_run *run, double start, km_error *err)
{
    const km_plan *plan = run->plan;
    const km_system *system = run->state->system;
    for (int v = 0; v < plan->n_varied; v++) {
        const int index = km_system_find_parameter(system, plan->varied[v].name);
        const double value = plan->varied[v].values[run->replica];
        KM_TRY(km_state_set_parameter(run->state, index, value, err));
        if (system->parameters[index].storage != KM_IN_STRENGTHS)
            continue;
        const int group = system->parameters[index].place;
        const km_step *step = km_run_step(run);
        const km_node *given = km_node_find(km_node_find(step->entry, "strengths"), system->force_groups[group].name);
        double ends[2] = {1, 1};
        if (given)
            km_node_ends(given, ends);
        run->state->strengths[group] = (km_ramp){value * ends[0], value * ends[1], start, step->duration};
    }
    return KM_OK;
}

km_status km_run_exchange_energy(const km_run *run, double *out, km_error *err)
{
    KM_TRY(km_state_reach(run->state, KM_STAGE_DYNAMICS, true, err));
    KM_TRY(km_state_potential_energy(run->state, out, NULL, err));
    const int fixman = find_fixman_term(run->state->system);
    *out -= fixman >= 0 ? run->state->of_position.energy[fixman] : 0;
    return KM_OK;
}

/* As JSON */

static void put_values(km_json_builder *builder, json_t *parent, const char *name, const double values[], int count,
                       double unit)
{
    json_t *list = values ? km_put(builder, parent, name, json_array()) : NULL;
    for (int k = 0; values && k < count; k++)
        km_put(builder, list, NULL, km_json_real(values[k] / unit));
}

static bool sets_nothing(const km_step *step)
{
    return km_step_is_timed(step) && step->has_bath && !step->has_temperature &&
           !km_node_find(step->entry, "strengths") && !km_node_find(step->entry, "pressure");
}

/* The first of the last steps that surely sample one ensemble. */
static int first_sampled_step(const km_plan *plan, const km_step *last)
{
    const km_step *first = last;
    while (first > plan->steps && sets_nothing(first) && sets_nothing(first - 1) && first[-1].system == last->system)
        first--;
    return (int)(first - plan->steps);
}

/* Beside the force field and custom potentials, which are the model itself. */
static bool is_restrained(const km_plan *plan)
{
    KM_EACH (entry, section_of(plan, "forces"))
        if (strncmp(km_node_find(entry, "type")->value.choice->name, "custom", strlen("custom")) != 0)
            return true;
    return km_get_count(plan->model->input->root, "constraints") > 0 || section_of(plan, "plumed");
}

static json_t *describe_umbrella(const km_plan *plan, const km_node *umbrella)
{
    const km_step *last = km_plan_last_step(plan, true);
    const km_system *system = plan->system;
    return json_pack("{ss sb sf si si sb so}", "variable", km_node_find(umbrella, "variable")->value.choice->name,
                     "has_direction", km_node_find(umbrella, "direction") != NULL, "temperature",
                     last && last->has_temperature ? last->temperature[0] : plan->temperature, "first_step",
                     last ? first_sampled_step(plan, last) + 1 : plan->n_steps + 1, "symmetry",
                     plan->model->windows.symmetry, "is_restrained", is_restrained(plan), "half_box",
                     km_json_real(system->periodic ? km_box_width(&system->box) / 2 : INFINITY));
}

const char *km_describe_replicas(const km_plan *plan, int replica, km_arena *arena)
{
    const km_node *umbrella = section_of(plan, "umbrella");
    if (!plan->exchanges && !umbrella)
        return NULL;
    const int n = plan->replicas;
    km_json_builder builder = {
        json_pack("{si si sb}", "replica", replica, "replicas", n, "exchanges", plan->exchanges)};
    put_values(&builder, builder.root, "temperatures", plan->ladder, n, plan->model->input->units->kelvin);
    put_values(&builder, builder.root, "solute_temperatures", plan->solute_ladder, n, 1);
    json_t *parameters = km_put(&builder, builder.root, "parameters", json_object());
    for (int v = 0; v < plan->n_varied; v++)
        put_values(&builder, parameters, plan->varied[v].name, plan->varied[v].values, n, 1);
    if (umbrella)
        km_put(&builder, builder.root, "umbrella", describe_umbrella(plan, umbrella));
    char *text = NULL;
    arena->failed |= km_json_finish(&builder, KM_OK, &text, NULL) != KM_OK;
    const char *kept = text ? km_arena_string(arena, text) : NULL;
    free(text);
    return kept;
}
