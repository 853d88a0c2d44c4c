#include "system/elements/element.h"

static km_status apply_gravity(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const km_vec3 g = *(const km_vec3 *)data;
    const km_state *state = context->state;
    const km_system *system = state->system;
    km_load *load = context->load;
    km_vec3 moment = {0}; /* the sum of mass times position */
    for (int k = 1; k < system->tree.n_bodies; k++) {
        const km_placement *body = &state->kin.placements[k];
        if (k < system->n_named)
            load->body[k] = km_spatial_add(load->body[k], km_force_at(body->com, km_scale(body->mass, g)));
        moment = km_add_scaled(moment, body->mass, km_add(state->kin.X_GB[k].p, body->com));
    }
    for (int p = 0; p < system->tree.n_particles; p++)
        moment = km_add_scaled(moment, system->tree.particle_mass[p], state->atom_positions[system->cut.free_atoms[p]]);
    for (int r = 0; r < km_count_loaded_runs(state); r++)
        for (int i = system->runs[r].begin; i < system->runs[r].end; i++)
            load->atom[i] = km_add_scaled(load->atom[i], system->cut.mass[i], g);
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
