/* The result document, which docs/output.md describes. */
#include "molecule/molecules.h"
#include "simulation/model/maps.h"
#include "simulation/results/results.h"
#include "system/system.h"

#include <math.h>

static json_t *vector(km_vec3 v) { return json_pack("[ooo]", km_json_real(v.x), km_json_real(v.y), km_json_real(v.z)); }

static void put_numbers(km_json_builder *builder, json_t *parent, const char *key, const double values[], int count)
{
    json_t *list = km_put(builder, parent, key, json_array());
    for (int i = 0; i < count; i++)
        km_put(builder, list, NULL, km_json_real(values[i]));
}

static void put_vectors(km_json_builder *builder, json_t *parent, const char *key, const km_vec3 rows[], int count)
{
    json_t *list = km_put(builder, parent, key, json_array());
    for (int i = 0; i < count; i++)
        km_put(builder, list, NULL, vector(rows[i]));
}

static void put_wrench(km_json_builder *builder, json_t *parent, km_spatial wrench)
{
    json_t *reaction = km_put(builder, parent, "reaction", json_object());
    km_put(builder, reaction, "force", vector(wrench.linear));
    km_put(builder, reaction, "torque", vector(wrench.angular));
}

static km_status put_energy(km_json_builder *builder, const km_state *state, double terms[], km_error *err)
{
    double kinetic, potential;
    KM_TRY(km_state_kinetic_energy(state, &kinetic, err));
    KM_TRY(km_state_potential_energy(state, &potential, terms, err));
    json_t *energy = km_put(builder, builder->root, "energy", json_object());
    km_put(builder, energy, "kinetic", km_json_real(kinetic));
    km_put(builder, energy, "potential", km_json_real(potential));
    json_t *named = km_put(builder, energy, "terms", json_object());
    for (int term = 0; km_system_energy_term(km_state_system(state), term); term++)
        km_put(builder, named, km_system_energy_term(km_state_system(state), term), km_json_real(terms[term]));
    return KM_OK;
}

static km_status put_quantities(km_json_builder *builder, km_state *state, const km_units *units, km_arena *scratch,
                                km_error *err)
{
    const km_system *system = km_state_system(state);
    const int count = km_system_quantity_count(system);
    double *values = KM_NEW(scratch, double, count);
    if (!values)
        return km_no_memory(err, "the report");
    KM_TRY(km_state_quantities(state, values, err));
    json_t *named = count > 0 ? km_put(builder, builder->root, "quantities", json_object()) : NULL;
    for (int k = 0; k < count; k++) {
        const km_quantity *quantity = km_system_quantity(system, k);
        km_put(builder, named, quantity->name,
               json_pack("{soss}", "value", km_json_real(values[k]), "unit", km_unit_of(units, quantity->dimension)));
    }
    return KM_OK;
}

static km_status put_residue_fits(km_json_builder *builder, const km_model *model, const km_state *state,
                                  km_arena *scratch, km_error *err)
{
    const km_structure *s = &model->molecules->structure;
    km_vec3 *positions = KM_NEW(scratch, km_vec3, s->n_atoms);
    double *fits;
    if (!positions)
        return km_no_memory(err, "the report");
    KM_TRY(km_state_atom_positions(state, positions, err));
    KM_TRY(km_measure_residue_fits(model, positions, scratch, &fits, err));
    json_t *list = km_put(builder, builder->root, "residue_fits", json_array());
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        if (isnan(fits[r->first_atom]))
            continue;
        json_t *item = km_put(builder, list, NULL, json_object());
        km_put(builder, item, "chain", km_json_any_text(r->chain));
        km_put(builder, item, "number", json_integer(r->number));
        km_put(builder, item, "insertion_code", km_json_any_text((const char[]){r->insertion_code, '\0'}));
        km_put(builder, item, "name", km_json_any_text(r->name));
        km_put(builder, item, "correlation", km_json_real(fits[r->first_atom]));
    }
    return KM_OK;
}

static km_status put_body(km_json_builder *builder, json_t *bodies, const km_state *state, int index, km_error *err)
{
    km_body_info info;
    km_pose X_GB;
    km_spatial V_GB, A_GB, reaction;
    KM_TRY(km_system_body(km_state_system(state), index, &info, err));
    KM_TRY(km_state_body_pose(state, index, &X_GB, err));
    KM_TRY(km_state_body_velocity(state, index, &V_GB, err));
    KM_TRY(km_state_body_acceleration(state, index, &A_GB, err));
    KM_TRY(km_state_joint_reaction(state, index, &reaction, err));

    json_t *body = km_put(builder, bodies, info.name, json_object());
    km_put(builder, body, "position", vector(X_GB.p));
    km_put(builder, body, "velocity", vector(V_GB.linear));
    km_put(builder, body, "acceleration", vector(A_GB.linear));
    put_vectors(builder, body, "rotation", X_GB.R.row, 3);
    km_put(builder, body, "angular_velocity", vector(V_GB.angular));
    km_put(builder, body, "angular_acceleration", vector(A_GB.angular));
    put_numbers(builder, body, "q", km_state_q(state) + info.first_q, km_mobilizer_q_count(info.mobilizer));
    put_numbers(builder, body, "u", km_state_u(state) + info.first_u, km_mobilizer_u_count(info.mobilizer));
    put_wrench(builder, body, reaction);
    return KM_OK;
}

static km_status put_constraints(km_json_builder *builder, const km_run *run, km_error *err)
{
    json_t *list = km_put(builder, builder->root, "constraints", json_array());
    int index = 0;
    KM_EACH (entry, km_node_find(run->plan->model->input->root, "constraints")) {
        km_spatial reaction;
        KM_TRY(km_state_constraint_reaction(run->state, index++, &reaction, err));
        const char *type = km_node_find(entry, "type")->value.choice->name;
        put_wrench(builder, km_put(builder, list, NULL, json_pack("{ss}", "type", type)), reaction);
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

static void put_run(km_json_builder *builder, const km_run *of)
{
    const km_timing *timing = &of->last;
    const km_plan *plan = of->plan;
    const km_units *units = plan->model->input->units;
    json_t *run = km_put(builder, builder->root, "run", json_object());
    km_put(builder, run, "steps", json_integer(km_steps_taken(timing)));
    km_put(builder, run, "seconds", km_json_real(timing->seconds));
    km_put(builder, run, "ns_per_day", km_json_real(km_ns_per_day(timing, units)));
    km_put(builder, run, "mean_temperature",
           km_json_real(km_plan_has_temperature(plan) ? timing->report.mean_temperature / units->kelvin : NAN));
    km_put(builder, run, "mean_potential", km_json_real(timing->report.mean_potential));
    if (timing->report.mean_volume > 0)
        km_put(builder, run, "mean_volume", km_json_real(timing->report.mean_volume));
    if (timing->report.mean_volume > 0 && !km_node_find(plan->model->input->root, "reservoir"))
        km_put(builder, run, "mean_density", km_json_real(density_of(plan->system, timing->report.mean_volume)));
    const km_step *step = &plan->steps[timing->step];
    if (step->kind->put_result)
        step->kind->put_result(builder, run, of, step);
}

km_status km_put_result(km_json_builder *builder, km_run *run, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_state *state = run->state;
    const km_system_counts counts = km_system_count(km_state_system(state));
    KM_TRY(km_start_report(builder, state, err));
    double *terms = KM_NEW(&scratch, double, counts.energy_terms), violation;
    if (scratch.failed)
        return km_no_memory(err, "the report");

    KM_TRY(km_state_realize(state, KM_STAGE_REPORT, err));
    KM_TRY(km_state_constraint_error(state, &violation, err));
    km_put(builder, builder->root, "time", km_json_real(km_state_time(state)));
    KM_TRY(put_energy(builder, state, terms, err));
    KM_TRY(put_quantities(builder, state, run->plan->model->input->units, &scratch, err));
    if (run->plan->model->n_maps > 0 && !km_state_presence(state))
        KM_TRY(put_residue_fits(builder, run->plan->model, state, &scratch, err));
    km_put(builder, builder->root, "constraint_error", km_json_real(violation));
    json_t *bodies = km_put(builder, builder->root, "bodies", json_object());
    for (int body = 1; body <= counts.named_bodies; body++)
        KM_TRY(put_body(builder, bodies, state, body, err));
    KM_TRY(put_constraints(builder, run, err));
    if (run->work && km_run_step(run)->kind->put_result)
        km_run_step(run)->kind->put_result(builder, builder->root, run, km_run_step(run));
    if (run->last.step >= 0)
        put_run(builder, run);
    return KM_OK;
}
