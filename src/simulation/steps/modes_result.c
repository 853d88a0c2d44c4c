/* The modes in the result document, which docs/modes.md describes. */
#include "simulation/json/builder.h"
#include "simulation/steps/modes.h"

static void put_shape(km_json_builder *builder, json_t *entry, const km_system *system, const double shape[])
{
    const int n_bodies = km_system_count(system).named_bodies;
    json_t *bodies = n_bodies > 0 ? km_put(builder, entry, "shape", json_object()) : NULL;
    for (int b = 1; b <= n_bodies; b++) {
        km_body_info body;
        km_system_body(system, b, &body, NULL);
        json_t *speeds = km_put(builder, bodies, body.name, json_array());
        for (int j = 0; j < km_mobilizer_u_count(body.mobilizer); j++)
            km_put(builder, speeds, NULL, km_json_real(shape[body.first_u + j]));
    }
}

static void put_lowest(km_json_builder *builder, json_t *modes, const km_found_modes *found, const km_units *units)
{
    json_t *lowest = km_put(builder, modes, "lowest", json_array());
    for (int k = 0; k < found->shown; k++) {
        km_mode mode;
        km_modes_get(found->modes, k, &mode, NULL);
        const km_frequency frequency = km_frequency_of(mode.angular_frequency, units);
        json_t *entry = km_put(builder, lowest, NULL, json_object());
        km_put(builder, entry, "frequency", km_json_real(frequency.cycles));
        km_put(builder, entry, "error", km_json_real(km_frequency_of(found->errors[k], units).cycles));
        km_put(builder, entry, "angular_frequency", km_json_real(frequency.angular));
        if (units->system == KM_UNITS_MOLECULAR)
            km_put(builder, entry, "wavenumber", km_json_real(frequency.wavenumber));
        put_shape(builder, entry, found->system, mode.shape);
    }
}

void km_put_modes(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step)
{
    (void)step;
    const km_found_modes *found = run->work;
    const km_units *units = run->plan->model->input->units;
    const km_modes_report report = km_modes_summary(found->modes);
    json_t *modes = km_put(builder, parent, "modes",
                           json_pack("{sisisisoso}", "count", report.count, "free_motions", report.free_motions,
                                     "negative", report.negative, "rms_force", km_json_real(report.rms_force),
                                     "distance", km_json_real(report.distance)));
    json_t *frequencies = km_put(builder, modes, "frequencies", json_array());
    for (int k = 0; k < report.count; k++) {
        km_mode mode;
        km_modes_get(found->modes, k, &mode, NULL);
        km_put(builder, frequencies, NULL, km_json_real(km_frequency_of(mode.angular_frequency, units).cycles));
    }
    put_lowest(builder, modes, found, units);
    if (found->b_factors) {
        km_put(builder, modes, "temperature", km_json_real(found->temperature));
        json_t *b_factors = km_put(builder, modes, "b_factors", json_array());
        for (int i = 0, n_atoms = km_system_count(found->system).atoms; i < n_atoms; i++)
            km_put(builder, b_factors, NULL, km_json_real(found->b_factors[i]));
    }
}
