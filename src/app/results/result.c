/* The result document, which docs/output.md describes. */
#include "app/modes/modes.h"
#include "app/results/results.h"
#include "system/system.h"

#include <stdlib.h>

#include <math.h>

static json_t *vector(km_vec3 v) { return json_pack("[ooo]", km_json_real(v.x), km_json_real(v.y), km_json_real(v.z)); }

static void put_numbers(km_draft *draft, json_t *parent, const char *key, const double values[], int count)
{
    json_t *list = km_put(draft, parent, key, json_array());
    for (int i = 0; i < count; i++)
        km_put(draft, list, NULL, km_json_real(values[i]));
}

static void put_vectors(km_draft *draft, json_t *parent, const char *key, const km_vec3 rows[], int count)
{
    json_t *list = km_put(draft, parent, key, json_array());
    for (int i = 0; i < count; i++)
        km_put(draft, list, NULL, vector(rows[i]));
}

static void put_wrench(km_draft *draft, json_t *parent, km_spatial wrench)
{
    json_t *reaction = km_put(draft, parent, "reaction", json_object());
    km_put(draft, reaction, "force", vector(wrench.linear));
    km_put(draft, reaction, "torque", vector(wrench.angular));
}

static km_status put_energy(km_draft *draft, const km_state *state, double terms[], km_error *err)
{
    double kinetic, potential;
    KM_TRY(km_state_kinetic_energy(state, &kinetic, err));
    KM_TRY(km_state_potential_energy(state, &potential, terms, err));
    json_t *energy = km_put(draft, draft->root, "energy", json_object());
    km_put(draft, energy, "kinetic", km_json_real(kinetic));
    km_put(draft, energy, "potential", km_json_real(potential));
    json_t *named = km_put(draft, energy, "terms", json_object());
    for (int term = 0; km_system_energy_term(km_state_system(state), term); term++)
        km_put(draft, named, km_system_energy_term(km_state_system(state), term), km_json_real(terms[term]));
    return KM_OK;
}

static km_status put_quantities(km_draft *draft, km_state *state, const km_units *units, km_arena *scratch,
                                km_error *err)
{
    const km_system *system = km_state_system(state);
    const int count = km_system_quantity_count(system);
    double *values = KM_NEW(scratch, double, count);
    if (!values)
        return km_no_memory(err, "the report");
    KM_TRY(km_state_quantities(state, values, err));
    json_t *named = count > 0 ? km_put(draft, draft->root, "quantities", json_object()) : NULL;
    for (int k = 0; k < count; k++) {
        const km_quantity *quantity = km_system_quantity(system, k);
        km_put(draft, named, quantity->name,
               json_pack("{soss}", "value", km_json_real(values[k]), "unit", km_unit_of(units, quantity->dimension)));
    }
    return KM_OK;
}

static km_status put_body(km_draft *draft, json_t *bodies, const km_state *state, int index, km_error *err)
{
    km_body_info info;
    km_pose X_GB;
    km_spatial V_GB, A_GB, reaction;
    KM_TRY(km_system_body(km_state_system(state), index, &info, err));
    KM_TRY(km_state_body_pose(state, index, &X_GB, err));
    KM_TRY(km_state_body_velocity(state, index, &V_GB, err));
    KM_TRY(km_state_body_acceleration(state, index, &A_GB, err));
    KM_TRY(km_state_joint_reaction(state, index, &reaction, err));

    json_t *body = km_put(draft, bodies, info.name, json_object());
    km_put(draft, body, "position", vector(X_GB.p));
    km_put(draft, body, "velocity", vector(V_GB.linear));
    km_put(draft, body, "acceleration", vector(A_GB.linear));
    put_vectors(draft, body, "rotation", X_GB.R.row, 3);
    km_put(draft, body, "angular_velocity", vector(V_GB.angular));
    km_put(draft, body, "angular_acceleration", vector(A_GB.angular));
    put_numbers(draft, body, "q", km_state_q(state) + info.first_q, km_mobilizer_q_count(info.mobilizer));
    put_numbers(draft, body, "u", km_state_u(state) + info.first_u, km_mobilizer_u_count(info.mobilizer));
    put_wrench(draft, body, reaction);
    return KM_OK;
}

static km_status put_constraints(km_draft *draft, const km_run *run, km_error *err)
{
    json_t *list = km_put(draft, draft->root, "constraints", json_array());
    int index = 0;
    KM_EACH (entry, km_node_find(run->plan->model->input->root, "constraints")) {
        km_spatial reaction;
        KM_TRY(km_state_constraint_reaction(run->state, index++, &reaction, err));
        const char *type = km_node_find(entry, "type")->value.choice->name;
        put_wrench(draft, km_put(draft, list, NULL, json_pack("{ss}", "type", type)), reaction);
    }
    return KM_OK;
}

/* g/cm^3 */
static double density_of(const km_system *system, double volume)
{
    const double one_dalton_in_a_cubic_nm = 1.66053906660e-3;
    double mass = 0;
    for (int i = 0, count = km_system_count(system).atoms; i < count; i++)
        mass += km_system_atom_masses(system)[i];
    return one_dalton_in_a_cubic_nm * mass / volume;
}

static void put_moves(km_draft *draft, json_t *run, const km_sampler_def *sampler, const km_move_report reports[])
{
    json_t *list = km_put(draft, run, "moves", json_array());
    for (int m = 0; m < sampler->n_moves; m++) {
        const km_move_def *def = &sampler->moves[m];
        const km_move_report *tried = &reports[m];
        km_put(draft, list, NULL,
               json_pack("{si si sf si so so}", "mobilities", km_system_count(def->system).mobilities, "steps",
                         def->steps, "timestep", def->time_step, "jumps", def->jumps, "acceptance",
                         km_json_real((double)tried->accepted_paths / (double)tried->paths), "jump_acceptance",
                         km_json_real((double)tried->accepted_jumps / (double)tried->jumps)));
    }
}

static void put_run(km_draft *draft, const km_timing *timing, const km_plan *plan)
{
    const km_units *units = plan->model->input->units;
    json_t *run = km_put(draft, draft->root, "run", json_object());
    km_put(draft, run, "steps", json_integer(km_steps_taken(timing)));
    km_put(draft, run, "seconds", km_json_real(timing->seconds));
    km_put(draft, run, "ns_per_day", km_json_real(km_ns_per_day(timing, units)));
    km_put(draft, run, "mean_temperature",
           km_json_real(km_plan_has_temperature(plan) ? timing->report.mean_temperature / units->kelvin : NAN));
    km_put(draft, run, "mean_potential", km_json_real(timing->report.mean_potential));
    if (timing->report.mean_volume > 0)
        km_put(draft, run, "mean_volume", km_json_real(timing->report.mean_volume));
    if (timing->report.mean_volume > 0 && !km_node_find(plan->model->input->root, "reservoir"))
        km_put(draft, run, "mean_density", km_json_real(density_of(plan->system, timing->report.mean_volume)));
    if (km_step_samples(&plan->steps[timing->step]))
        put_moves(draft, run, &plan->steps[timing->step].sampler, timing->moves);
    if (plan->steps[timing->step].dynamics.method == KM_METHOD_VERLET)
        km_put(draft, run, "energy_drift", km_json_real(timing->report.energy_drift * units->drift_time));
}

static km_status fill(km_draft *draft, km_run *run, km_arena *scratch, km_error *err)
{
    km_state *state = run->state;
    const km_system_counts counts = km_system_count(km_state_system(state));
    KM_TRY(km_draft_start(draft, state, err));
    double *terms = KM_NEW(scratch, double, counts.energy_terms), violation;
    if (scratch->failed)
        return km_no_memory(err, "the report");

    KM_TRY(km_state_realize(state, KM_STAGE_REPORT, err));
    KM_TRY(km_state_constraint_error(state, &violation, err));
    km_put(draft, draft->root, "time", km_json_real(km_state_time(state)));
    KM_TRY(put_energy(draft, state, terms, err));
    KM_TRY(put_quantities(draft, state, run->plan->model->input->units, scratch, err));
    km_put(draft, draft->root, "constraint_error", km_json_real(violation));
    json_t *bodies = km_put(draft, draft->root, "bodies", json_object());
    for (int body = 1; body <= counts.named_bodies; body++)
        KM_TRY(put_body(draft, bodies, state, body, err));
    KM_TRY(put_constraints(draft, run, err));
    if (run->modes)
        km_put(draft, draft->root, "modes", km_modes_as_json(run->modes, run->plan->model->input->units));
    if (run->last.step >= 0)
        put_run(draft, &run->last, run->plan);
    return KM_OK;
}

km_status km_result_make(km_run *run, json_t **out, km_error *err)
{
    km_draft draft;
    km_arena scratch = {0};
    const km_status status = fill(&draft, run, &scratch, err);
    km_arena_free(&scratch);
    return km_draft_finish(&draft, status, out, err);
}

static bool write_rows(const km_vec3 rows[], int count)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        json_t *row = vector(rows[i]);
        ok = row && fputs(i > 0 ? ", " : "", stdout) != EOF && json_dumpf(row, stdout, 0) == 0;
        json_decref(row);
    }
    return ok;
}

bool km_result_write(const json_t *result, const km_state *state)
{
    static const char *const names[] = {"position", "force", "acceleration"};
    static km_status (*const readers[])(const km_state *, km_vec3[], km_error *) = {
        km_state_atom_positions, km_state_atom_forces, km_state_atom_accelerations};
    const int count = km_system_count(km_state_system(state)).atoms;
    km_vec3 *rows = calloc((size_t)count + 1, sizeof *rows);
    bool ok = rows && putchar('{') != EOF && json_dumpf(result, stdout, JSON_EMBED) == 0;
    for (int k = 0; ok && k < 3; k++)
        ok = readers[k](state, rows, NULL) == KM_OK &&
             printf("%s\"%s\": [", k == 0 ? ", \"atoms\": {" : "], ", names[k]) > 0 && write_rows(rows, count);
    free(rows);
    km_atom_info atom;
    for (int i = 0; ok && i < count; i++)
        ok = km_molecules_atom(km_state_system(state)->molecules, i, &atom, NULL) == KM_OK &&
             printf("%s%.9g", i == 0 ? "], \"charge\": [" : ", ", atom.charge) > 0;
    const bool *present = km_state_presence(state);
    for (int i = 0; ok && present && i < count; i++)
        ok = printf("%s%s", i == 0 ? "], \"present\": [" : ", ", present[i] ? "true" : "false") > 0;
    return ok && fputs("]}}", stdout) != EOF;
}

/* As text */

static void print_row(const char *label, const json_t *object, const char *key, const char *unit)
{
    if (json_object_get(object, key))
        printf("%-22s %.10g%s%s\n", label, km_json_number(object, key), *unit ? " " : "", unit);
}

static void print_bodies(json_t *bodies, const km_units *units)
{
    const char *name;
    json_t *body;
    size_t shown = 0;
    json_object_foreach (bodies, name, body) {
        if (shown == 0)
            printf("\n%-22s position (%s)\n", "body", units->length);
        if (shown++ == KM_ROWS_SHOWN) {
            printf("and %zu more; --json gives them all\n", json_object_size(bodies) - KM_ROWS_SHOWN);
            return;
        }
        printf("%-22s", name);
        for (size_t k = 0; k < 3; k++)
            printf(" %.8g", json_number_value(json_array_get(json_object_get(body, "position"), k)));
        putchar('\n');
    }
}

static void print_moves(const json_t *moves)
{
    for (size_t m = 0; m < json_array_size(moves); m++) {
        const json_t *move = json_array_get(moves, m);
        printf("move %-17zu accepted", m);
        if (json_is_number(json_object_get(move, "acceptance")))
            printf(" %.1f%% of paths", 100 * km_json_number(move, "acceptance"));
        if (json_is_number(json_object_get(move, "jump_acceptance")))
            printf(" (%.1f%% of jumps)", 100 * km_json_number(move, "jump_acceptance"));
        putchar('\n');
    }
}

void km_result_print(const json_t *result, const km_units *units)
{
    const json_t *energy = json_object_get(result, "energy"), *run = json_object_get(result, "run");
    km_print_counts(result);
    print_row("time", result, "time", units->time);
    print_row("constraint error", result, "constraint_error", "");
    print_row("kinetic energy", energy, "kinetic", units->energy);
    print_row("potential energy", energy, "potential", units->energy);
    const char *name;
    json_t *term;
    json_object_foreach (json_object_get(energy, "terms"), name, term)
        printf("  %-20s %.10g\n", name, json_number_value(term));
    json_t *quantity;
    json_object_foreach (json_object_get(result, "quantities"), name, quantity)
        if (json_is_number(json_object_get(quantity, "value")))
            print_row(name, quantity, "value", km_json_text(quantity, "unit"));

    print_row(json_object_get(run, "moves") ? "cycles" : "steps", run, "steps", "");
    print_moves(json_object_get(run, "moves"));
    if (run && units->system == KM_UNITS_MOLECULAR) {
        printf("%-22s %.4g ns/day\n", "speed", km_json_number(run, "ns_per_day"));
        if (json_is_number(json_object_get(run, "mean_temperature")))
            printf("%-22s %.4g K\n", "mean temperature", km_json_number(run, "mean_temperature"));
    }
    print_row("mean potential", run, "mean_potential", units->energy);
    print_row("mean volume", run, "mean_volume", "nm^3");
    print_row("mean density", run, "mean_density", "g/cm^3");
    if (json_object_get(run, "energy_drift"))
        printf("%-22s %.3g %s per degree of freedom\n", "energy drift", km_json_number(run, "energy_drift"),
               units->drift);
    print_bodies(json_object_get(result, "bodies"), units);
    km_print_modes(result, units);
    km_result_print_ensemble(result, units);
}
