/* `do: dynamics`, with its thermostats, barostat, multiple time stepping (r-RESPA), reservoir and `until`. */
#include "studies/dynamics/dynamics.h"
#include "simulation/model/builder.h"
#include "simulation/model/reservoir.h"
#include "simulation/run/defaults.h"
#include "simulation/run/run.h"
#include "studies/dynamics/barostat.h"
#include "studies/dynamics/pressure.h"
#include "system/elements/fixman.h"
#include "system/elements/formulas.h"
#include "system/mobility/rigid_step.h"

#include <math.h>

/* clang-format off */
#define FIXED_STEP_KEYS \
    KM_DURATION_KEY(.alternative = "steps"), \
    {"steps", KM_INTEGER, KM_WIDE, "how many steps to take"}, \
    {"timestep", KM_NUMBER, KM_POSITIVE, "the step; by default it is chosen for the molecules", "ps"}, \
    {"slow_every", KM_INTEGER, KM_POSITIVE, "the steps between sums of the slow forces (r-RESPA); default chosen"}, \
    {"pressure_every", KM_INTEGER, KM_POSITIVE, "the steps between samples of the pressure tensor; default none"}
#define RESERVOIR_KEY {"reservoir", KM_CHOICE, 0, "what this step does with the input's reservoir", .choices = km_reservoir_modes}

static const km_choice couplings[] = {
    {"isotropic", KM_ISOTROPIC, "all three"},
    {"semi-isotropic", KM_SEMI_ISOTROPIC, "x and y, as for a membrane"},
    {"anisotropic", KM_ANISOTROPIC, "none"},
    {0}};
static const km_choice axes[] = {{"x", 0, "the first"}, {"y", 1, "the second"}, {"z", 2, "the third"}, {0}};
#define BAROSTAT_KEYS \
    {"pressure", KM_NUMBER, KM_ONE_OR_MANY, "held by a barostat (NPT), or one for each axis; default constant volume", "bar", {3}}, \
    {"coupling", KM_CHOICE, 0, "which axes the barostat scales alike", .needs = "pressure", .choices = couplings}, \
    {"fixed_axes", KM_CHOICE, KM_ONE_OR_MANY, "those that keep their length", .needs = "pressure", .choices = axes}, \
    {"surface_tension", KM_NUMBER, 0, "of all surfaces in the xy plane together; default 0", "bar*nm", .needs = "coupling"}, \
    {"barostat_every", KM_INTEGER, KM_POSITIVE, "the steps between its trials; default 25", .needs = "pressure"}

#define BATH_KEY(sign) \
    {"temperature", KM_NUMBER, KM_ONE_OR_MANY | (sign), "for this step alone, or [from, to] for a ramp", "K", {2}}, \
    {"screening", KM_CHOICE, 0, "the temperature of the solvent model", .needs = "temperature", .choices = km_screening_choices}

#define VELOCITIES_KEY \
    {"velocities", KM_CHOICE, 0, "those that a step in another mobility has left", .choices = (const km_choice[]){ \
        {"rescale", false, "are scaled to the temperature that they had"}, \
        {"keep", true, "stay, as far as this mobility allows"}, \
        {0}}}

static const km_choice integrators[] = {
    {"langevin", KM_METHOD_LANGEVIN, "constant temperature (NVT)", (const km_key[]){
        FIXED_STEP_KEYS,
        {"friction", KM_NUMBER, KM_NOT_NEGATIVE, "the collision rate; default 1, or a bead model's own", "1/ps"},
        BATH_KEY(KM_NOT_NEGATIVE),
        RESERVOIR_KEY,
        BAROSTAT_KEYS,
        {0}}},
    {"bussi", KM_METHOD_BUSSI, "constant temperature, by rescaling velocities", (const km_key[]){
        FIXED_STEP_KEYS,
        {"coupling_time", KM_NUMBER, KM_POSITIVE, "in which the kinetic energy relaxes; default 1", "ps"},
        BATH_KEY(KM_POSITIVE),
        RESERVOIR_KEY,
        BAROSTAT_KEYS,
        {0}}},
    {"verlet", KM_METHOD_VERLET, "constant energy (NVE), second order", (const km_key[]){FIXED_STEP_KEYS, VELOCITIES_KEY, {0}}},
    {"adaptive", KM_METHOD_ADAPTIVE, "steps chosen to meet an accuracy", (const km_key[]){
        KM_DURATION_KEY(),
        {"accuracy", KM_NUMBER, KM_POSITIVE, "the error allowed in a step; default 1e-6"},
        {"timestep", KM_NUMBER, KM_POSITIVE, "the longest step; default no limit", "ps"},
        VELOCITIES_KEY,
        {0}}},
    {0}};

static const km_key until_keys[] = {
    {"at", KM_SECTION, KM_REQUIRED, "the point to watch", .keys = km_point_keys},
    {"zero_of", KM_TEXT, KM_REQUIRED, "an expression in t x y z vx vy vz"},
    {0}};

const km_key km_dynamics_keys[] = {
    {"integrator", KM_CHOICE, 0, "the method", .choices = integrators},
    {"until", KM_SECTION, 0, "ends the step where an expression first falls through zero", .keys = until_keys},
    {"speeds", KM_NUMBER, KM_BY_NAME, "for this step alone: the speed of each named pull", "nm/ps"},
    {"plumed", KM_CHOICE, 0, "whether the input's `plumed` acts in this step", .choices = (const km_choice[]){
        {"true", true, "it does"},
        {"false", false, "the step is unbiased, as for an equilibration"},
        {0}}},
    {0}};
/* clang-format on */

typedef struct settings {
    km_dynamics_def def;               /* without its time step and temperature */
    const km_reservoir_def *reservoir; /* NULL for a closed step */
} settings;

static km_dynamics_def *def_of(const km_step *step) { return &((settings *)step->settings)->def; }

/* Planning */

static km_status check(const km_node *root, const km_node *entry, km_error *err)
{
    const km_method method = km_get_choice(entry, "integrator", KM_METHOD_LANGEVIN);
    if ((method == KM_METHOD_LANGEVIN || method == KM_METHOD_BUSSI) && !km_node_find(root, "temperature") &&
        !km_node_find(entry, "temperature"))
        return km_node_fail(entry, err,
                            "%s dynamics needs a `temperature` at the top of the input; give one, or choose "
                            "`integrator: verlet` or `adaptive`",
                            method == KM_METHOD_BUSSI ? "bussi" : "langevin");
    if (method != KM_METHOD_ADAPTIVE && km_get_count(root, "molecules") == 0 && !km_node_find(entry, "timestep"))
        return km_node_fail(entry, err,
                            "a timestep is chosen only for molecules; give 'timestep', or `integrator: adaptive`");
    const km_node *exchange = km_node_find(root, "exchange");
    if (exchange && (method != KM_METHOD_LANGEVIN || km_node_find(entry, "until")))
        return km_node_fail(entry, err, "with `exchange`, all dynamics must be langevin and have no `until`");
    if (km_node_find(exchange, "temperatures") && km_node_find(entry, "pressure"))
        return km_node_fail(
            entry, err,
            "an exchange of `temperatures` is at constant volume; remove `pressure`, or temper the `solute` instead");
    return KM_OK;
}

static bool lacks_time_step(const km_step *step) { return step->is_fixed && !km_node_find(step->entry, "timestep"); }

/* What was only chosen for the top mobility does not bind a step that has its own. */
static bool is_open(const km_node *own, const km_node *top, const char *mass)
{
    return !km_node_find(own ? own : top, mass) && !km_node_given(top, mass);
}

static bool has_only_field(const km_plan *plan, const km_step *step)
{
    const char *const others[] = {"forces", "bodies", "constraints"};
    const km_node *root = plan->model->input->root;
    bool only = !step->is_soft && !plan->model->add_forces && !plan->model->plumed && !km_node_find(root, "reservoir");
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        only &= km_get_count(root, others[k]) == 0;
    return only;
}

/* Such a spring turns the phase of a body by under a quarter of a radian in the step that its collisions allow. */
static bool has_only_soft_windows(const km_model *model)
{
    const double stiffest = 2000; /* kJ/mol/nm^2 */
    bool only = true;
    for (int k = 0; k < model->windows.count; k++)
        only &= km_is_chosen(km_node_find(model->input->root, "umbrella"), "variable", "distance") &&
                model->windows.stiffnesses[k] <= stiffest;
    return only;
}

/* Whether an earlier step of the protocol minimizes in another mobility. */
static bool follows_relaxation(const km_node *root, const km_step *step)
{
    bool found = false;
    KM_EACH (entry, km_node_find(root, "protocol")) {
        if (entry == step->entry)
            return found;
        found |= km_is_chosen(entry, "do", "minimize") &&
                 (km_node_find(entry, "mobility") || km_node_find(step->entry, "mobility"));
    }
    return false;
}

static bool divides(double step, double interval) { return fabs(remainder(interval, step)) < 1e-6 * step; }

/* Where only large bodies move: the longest of these steps that they allow, and on which the input's times fall. */
static km_status lengthen_for_large_bodies(const km_plan *plan, km_step *step, const km_mobility_def *mobility,
                                           km_error *err)
{
    static const double choices[] = {0.125, 0.1, 0.0625, 0.05, 0.04};
    const km_node *root = plan->model->input->root, *exchange = km_node_find(root, "exchange");
    if (!has_only_field(plan, step) || !has_only_soft_windows(plan->model) || km_node_find(step->entry, "slow_every"))
        return KM_OK;
    double hottest = fmax(plan->temperature, fmax(step->temperature[0], step->temperature[1])), longest;
    KM_EACH (temperature, km_node_find(exchange, "temperatures"))
        hottest = fmax(hottest, temperature->value.number);
    KM_TRY(
        km_find_rigid_step(plan->model->molecules, mobility, hottest, follows_relaxation(root, step), &longest, err));
    for (size_t k = 0; k < sizeof choices / sizeof *choices; k++)
        if (choices[k] <= longest && divides(choices[k], km_get_number(step->entry, "duration", 0)) &&
            divides(choices[k], km_get_number(km_node_find(root, "output"), "every", 0)) &&
            divides(choices[k], km_get_number(exchange, "every", 0)))
            step->time_step = fmax(step->time_step, choices[k]);
    return KM_OK;
}

/* Sets the step's time step, and those masses of its mobility that the input gives neither there nor at the top. */
static km_status choose_time_step(const km_plan *plan, km_step *step, km_mobility_def *mobility, const km_notes *notes,
                                  km_error *err)
{
    const km_node *own = km_node_find(step->entry, "mobility");
    const km_node *top = km_node_find(plan->model->input->root, "mobility");
    const bool may_set_mass = is_open(own, top, "hydrogen_mass"), may_set_inertia = is_open(own, top, "added_inertia");
    KM_TRY(km_node_blame(
        step->entry,
        km_choose_time_step(plan->model->molecules, mobility, may_set_mass, may_set_inertia, &step->time_step, err),
        err));
    KM_TRY(km_node_blame(step->entry, lengthen_for_large_bodies(plan, step, mobility, err), err));
    km_error text;
    km_write_error(&text, "%s: chose timestep: %g fs", step->label, 1e3 * step->time_step);
    if (may_set_mass && mobility->hydrogen_mass > 0)
        km_error_append(&text, ", hydrogen_mass: %g Da", mobility->hydrogen_mass);
    if (may_set_inertia && mobility->added_inertia > 0)
        km_error_append(&text, ", added_inertia: %g Da nm^2", mobility->added_inertia);
    km_note(notes, KM_NOTE_INFO, "%s", text.message);
    return KM_OK;
}

static km_status space_slow_forces(km_step *step, bool choose, const km_notes *notes, km_error *err)
{
    const km_node *given = km_node_find(step->entry, "slow_every");
    if (step->slow_every > 1 && step->is_soft)
        return km_node_fail(given, err, "the soft model has no slow forces; leave slow_every out of this step");
    if (given)
        return km_node_blame(given, km_check_slow_every(step->system, def_of(step)->method, step->slow_every, err),
                             err);
    if (choose && step->is_fixed)
        step->slow_every = km_choose_slow_every(step->system, step->time_step);
    if (step->slow_every > 1)
        km_note(notes, KM_NOTE_INFO, "%s: chose slow_every: %d", step->label, step->slow_every);
    return KM_OK;
}

/* Refuses dynamics at another temperature than its correction's. */
static km_status check_fixman(const km_plan *plan, const km_step *step, km_error *err)
{
    const km_node *root = plan->model->input->root, *own = km_node_find(step->entry, "mobility");
    if (!km_get_choice(own ? own : km_node_find(root, "mobility"), "fixman", false))
        return KM_OK;
    const double corrected = own ? step->temperature[0] : plan->temperature;
    if (step->has_temperature && (step->temperature[0] != corrected || step->temperature[1] != corrected))
        return km_node_fail(km_node_find(step->entry, "temperature"), err,
                            "`fixman` corrects for one temperature; give this step a `mobility` of its own, or for "
                            "a ramp leave it to `default: internal`");
    return KM_OK;
}

static km_status read_until(const km_plan *plan, km_step *step, km_error *err)
{
    const km_node *until = km_node_find(step->entry, "until"), *formula = km_node_find(until, "zero_of");
    if (!formula)
        return KM_OK;
    def_of(step)->until = formula->text;
    KM_TRY(km_read_point(&(km_builder){.model = plan->model, .system = step->system}, km_node_find(until, "at"),
                         &def_of(step)->until_at, err));
    /* The library would find a fault only when the step is reached. */
    km_expression parsed;
    return km_node_blame(formula, km_point_formula_parse(formula->text, &plan->model->arena, &parsed, err), err);
}

static km_status read_barostat(const km_node *entry, km_dynamics_def *def, km_error *err)
{
    const km_node *pressure = km_node_find(entry, "pressure"), *fixed = km_node_find(entry, "fixed_axes");
    if (!pressure)
        return KM_OK;
    def->barostat_every = (int)km_get_integer(entry, "barostat_every", 25);
    def->coupling = km_get_choice(entry, "coupling", def->coupling);
    def->surface_tension = km_get_number(entry, "surface_tension", def->surface_tension);
    if (pressure->shape == KM_LIST)
        km_get_numbers(entry, "pressure", def->axis_pressures);
    def->pressure = pressure->shape == KM_LIST ? def->axis_pressures[0] : pressure->value.number;
    if (fixed && fixed->shape != KM_LIST)
        def->fixed_axes[fixed->value.choice->value] = true;
    KM_EACH (axis, fixed)
        def->fixed_axes[axis->value.choice->value] = true;
    return km_node_blame(entry, km_barostat_check(def, err), err);
}

static km_status read_settings(km_planner *planner, km_step *step, km_error *err)
{
    km_plan *plan = planner->plan;
    const km_node *entry = step->entry;
    km_dynamics_def *def = def_of(step);
    *def = km_dynamics_def_default();
    def->method = km_get_choice(entry, "integrator", KM_METHOD_LANGEVIN);
    km_bead_model_info beads;
    if (plan->model->molecules && km_molecules_bead_model(plan->model->molecules, &beads))
        def->friction = beads.friction;
    def->friction = km_get_number(entry, "friction", def->friction);
    def->accuracy = km_get_number(entry, "accuracy", def->accuracy);
    def->coupling_time = km_get_number(entry, "coupling_time", def->coupling_time);
    def->pressure_every = (int)km_get_integer(entry, "pressure_every", def->pressure_every);
    if (km_node_find(entry, "pressure") && !(plan->model->molecules && km_molecules_box(plan->model->molecules)))
        return km_node_fail(entry, err, "constant pressure needs a periodic system; use `pme`, or give a `box`");
    KM_TRY(read_barostat(entry, def, err));
    step->time_step = km_get_number(entry, "timestep", def->time_step);
    step->slow_every = (int)km_get_integer(entry, "slow_every", 1);
    step->is_fixed = def->method != KM_METHOD_ADAPTIVE;
    step->has_bath = def->method == KM_METHOD_LANGEVIN || def->method == KM_METHOD_BUSSI;
    if (def->barostat_every > 0 && step->has_temperature && !(step->temperature[0] > 0 && step->temperature[1] > 0))
        return km_node_fail(km_node_find(entry, "temperature"), err,
                            "constant pressure needs a temperature above zero");
    if (planner->choose && lacks_time_step(step) && !km_node_find(entry, "mobility"))
        return choose_time_step(plan, step, &plan->mobility, planner->notes, err);
    return KM_OK;
}

static km_status prepare(km_planner *planner, km_step *step, km_error *err)
{
    const km_plan *plan = planner->plan;
    settings *own = step->settings;
    if (planner->choose && lacks_time_step(step) && km_node_find(step->entry, "mobility"))
        KM_TRY(choose_time_step(plan, step, &step->mobility, planner->notes, err));
    KM_TRY(km_step_build_system(planner, step, err));
    if (planner->choose || !lacks_time_step(step))
        KM_TRY(km_step_measure(planner, step, err));
    KM_TRY(space_slow_forces(step, planner->choose, planner->notes, err));
    KM_TRY(check_fixman(plan, step, err));
    if (own->def.pressure_every > 0)
        KM_TRY(km_node_blame(km_node_find(step->entry, "pressure_every"),
                             km_check_pressure_is_defined(step->system, err), err));
    KM_TRY(km_read_reservoir(plan->model, step->entry, step->system, step->has_bath, own->def.barostat_every > 0,
                             &own->reservoir, err));
    return read_until(plan, step, err);
}

static void record(const km_section *in, const km_step *step)
{
    const km_dynamics_def *def = def_of(step);
    km_default_choice(in, "integrator", def->method);
    if (step->is_fixed) {
        km_default_number(in, "timestep", step->time_step);
        km_default_number(in, "slow_every", step->slow_every);
    } else {
        km_default_number(in, "accuracy", def->accuracy);
    }
    if (def->method == KM_METHOD_LANGEVIN)
        km_default_number(in, "friction", def->friction);
    else if (def->method == KM_METHOD_BUSSI)
        km_default_number(in, "coupling_time", def->coupling_time);
    else
        km_default_as_read(in, "velocities");
    if (step->has_temperature)
        km_default_as_read(in, "screening");
    if (def->barostat_every > 0)
        km_default_number(in, "barostat_every", def->barostat_every);
}

/* Running */

static km_status make_dynamics(const km_step *step, km_state *state, double temperature, bool may_end_early,
                               km_dynamics **out, km_error *err)
{
    const settings *own = step->settings;
    km_dynamics_def def = own->def;
    def.time_step = step->time_step;
    def.temperature = temperature;
    def.until = may_end_early ? def.until : NULL;
    KM_TRY(km_dynamics_create(state, &def, out, err));
    return own->reservoir ? km_dynamics_connect(*out, own->reservoir, err) : KM_OK;
}

/* The mean may stray by its statistical error, and by the time that a cold start takes to warm up. */
static bool is_far_off(const km_run *run)
{
    const km_timing *timing = &run->last;
    const km_dynamics_def *def = def_of(km_run_step(run));
    const double relaxations =
        timing->simulated * (def->method == KM_METHOD_BUSSI ? 0.5 / def->coupling_time : def->friction);
    if (!km_run_step(run)->has_bath || relaxations <= 0 || km_run_temperature_at(run, 0) <= 0 ||
        km_run_temperature_at(run, 1) != km_run_temperature_at(run, 0) || timing->report.dof <= 0)
        return false;
    const double allowed = 0.05 + 1 / relaxations + 4 * sqrt(4 / (timing->report.dof * relaxations));
    return fabs(timing->report.mean_temperature / km_run_temperature_at(run, 0) - 1) > allowed;
}

static void comment(const km_run *run, const km_step *step)
{
    const double kelvin = run->plan->model->input->units->kelvin;
    if (is_far_off(run))
        km_note(&run->notes, KM_NOTE_WARNING,
                "%s: the mean temperature was %.4g K, not %.4g K; shorten the timestep, or minimize first", step->label,
                run->last.report.mean_temperature / kelvin, km_run_temperature_at(run, 0) / kelvin);
    const char *cause = km_why_no_internal_fixman(run->state);
    if (cause)
        km_note(&run->notes, KM_NOTE_WARNING,
                "%s: there was no Fixman correction, as %s; so the masses bias the conformations a little", step->label,
                cause);
}

static void put_result(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step)
{
    if (def_of(step)->method == KM_METHOD_VERLET)
        km_put(builder, parent, "energy_drift",
               km_json_real(run->last.report.energy_drift * run->plan->model->input->units->drift_time));
    const km_dynamics_report *report = &run->last.report;
    if (report->pressure_samples == 0 || parent == builder->root)
        return;
    const km_vec3 *p = report->mean_pressure.row;
    km_put(builder, parent, "mean_pressure", km_json_real((p[0].x + p[1].y + p[2].z) / 3));
    json_t *rows = km_put(builder, parent, "mean_pressure_tensor", json_array());
    for (int k = 0; k < 3; k++)
        km_put(builder, rows, NULL,
               json_pack("[ooo]", km_json_real(p[k].x), km_json_real(p[k].y), km_json_real(p[k].z)));
    km_put(builder, parent, "mean_surface_tension", km_json_real(report->mean_surface_tension));
}

const km_step_kind km_dynamics_step = {.settings_size = sizeof(settings),
                                       .check = check,
                                       .read = read_settings,
                                       .prepare = prepare,
                                       .record = record,
                                       .chooses_masses = true,
                                       .make_dynamics = make_dynamics,
                                       .time_step_name = "timestep",
                                       .count_key = "steps",
                                       .comment = comment,
                                       .put_result = put_result};
