/* Atoms held to reference positions in ground. */
#include "system/restraints/well.h"

km_reference_def km_reference_def_default(void) { return (km_reference_def){.well = {1000, INFINITY}}; }

km_status km_select_reference(km_system *system, const km_reference_def *def, km_reference *out, km_error *err)
{
    KM_TRY(km_check_restraint(system, def->well, err));
    KM_TRY(km_check_not_negative(def->tolerance, "tolerance", err));
    km_atom_set selected;
    KM_TRY(km_select_atom_set(system, def->select, &system->arena, &selected, err));
    *out = (km_reference){{0, selected.atoms}, KM_NEW(&system->arena, km_vec3, selected.count)};
    if (!out->positions)
        return km_no_memory(err, "a restraint");
    const km_vec3 *given = def->positions ? def->positions : system->molecules->structure.positions;
    for (int k = 0; k < selected.count; k++) {
        const int atom = selected.atoms[k];
        if (km_is_finite(given[atom])) {
            out->positions[out->set.count] = given[atom];
            out->set.atoms[out->set.count++] = atom;
        }
    }
    return out->set.count > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "none of the selected atoms has a reference");
}

enum { STIFFNESS, TOLERANCE };

typedef struct position_restraint {
    km_reference reference;
    km_vec3 *edges; /* of the box, to add to the reference positions; or NULL */
    double max_force;
} position_restraint;

static km_status apply_positions(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const position_restraint *r = data;
    const km_state *state = context->state;
    const km_well shape = {km_force_parameter(context, STIFFNESS), r->max_force};
    const double tolerance = km_force_parameter(context, TOLERANCE);
    double energy = 0;
    for (int k = 0; k < r->reference.set.count; k++) {
        const int atom = r->reference.set.atoms[k];
        const km_vec3 at = r->reference.positions[k];
        const km_vec3 way = km_sub(r->edges ? km_image_of(state, at, r->edges[k]) : at, state->atom_positions[atom]);
        const double distance = km_norm(way), miss = distance - tolerance;
        if (miss <= 0)
            continue;
        const km_well_value well = km_well_at(shape, miss * miss);
        energy += well.energy;
        context->load->atom[atom] = km_add_scaled(context->load->atom[atom], well.stiffness * miss / distance, way);
    }
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

km_status km_system_add_position_restraint(km_system *system, const km_reference_def *def, km_error *err)
{
    static const char *const terms[] = {"position-restraint"};
    position_restraint r = {.max_force = def->well.max_force};
    KM_TRY(km_select_reference(system, def, &r.reference, err));
    if (def->positions)
        KM_TRY(km_reference_images(system, r.reference.set, r.reference.positions, &r.edges, err));
    const km_force_def force = {.terms = terms, .n_terms = 1, .apply = apply_positions};
    KM_TRY(km_add_element(system, force, &r, sizeof r, err));
    const km_parameter own[] = {km_stiffness_parameter(def->well.stiffness), {"tolerance", def->tolerance, 0, DBL_MAX}};
    return km_add_parameters(system, "position", 2, own, err);
}
