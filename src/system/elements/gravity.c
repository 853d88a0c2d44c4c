#include "system/elements/element.h"

static km_status apply_gravity(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const km_vec3 g = *(const km_vec3 *)data;
    const km_state *state = context->state;
    const km_system *system = state->system;
    km_load *load = context->load;
    km_vec3 moment = {0}; /* the sum of mass times position */
    for (int k = 1; k < system->n_named; k++) {
        const km_placement *body = &state->kin.placements[k];
        load->body[k] = km_spatial_add(load->body[k], km_force_at(body->com, km_scale(body->mass, g)));
        moment = km_add_scaled(moment, body->mass, km_add(state->kin.X_GB[k].p, body->com));
    }
    for (int i = 0; i < system->n_atoms; i++) {
        load->atom[i] = km_add_scaled(load->atom[i], system->cut.mass[i], g);
        moment = km_add_scaled(moment, system->cut.mass[i], state->atom_positions[i]);
    }
    km_force_add_energy(context, 0, -km_dot(g, moment));
    return KM_OK;
}

km_status km_system_add_gravity(km_system *system, km_vec3 g, km_error *err)
{
    static const char *const terms[] = {"gravity"};
    if (!km_is_finite(g))
        return km_fail(err, KM_ERR_INPUT, "gravity's g is not finite");
    return km_add_element(system, (km_force_def){.terms = terms, .n_terms = 1, .apply = apply_gravity}, &g, sizeof g,
                          err);
}
