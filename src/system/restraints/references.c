/* Atoms held to reference positions: where those are in ground, or wherever they fit best. */
#include "base/math/superpose.h"
#include "system/restraints/images.h"
#include "system/restraints/well.h"

#include <kinemol/quantities.h>

#include <stdlib.h>

typedef struct reference {
    km_atom_set set;
    km_vec3 *positions; /* of the set's atoms */
    km_vec3 *edges; /* of the box, or NULL: to add to those in a position restraint, and to the atoms in a template */
    double tolerance;
    km_well well;
} reference;

km_reference_def km_reference_def_default(void) { return (km_reference_def){.well = {1000, INFINITY}}; }

static km_status make_reference(km_system *system, const km_reference_def *def, reference *out, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_check_well(def->well, err));
    KM_TRY(km_check_not_negative(def->tolerance, "tolerance", err));
    km_atom_set selected;
    KM_TRY(km_select_atom_set(system, def->select, &system->arena, &selected, err));
    *out = (reference){.set.atoms = selected.atoms,
                       .positions = KM_NEW(&system->arena, km_vec3, selected.count),
                       .tolerance = def->tolerance,
                       .well = def->well};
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

/* Its stiffness is for the whole of the distance, of which only what is beyond the tolerance counts. */
static km_well_value well_beyond(const reference *r, double distance)
{
    const double miss = distance - r->tolerance;
    if (miss <= 0)
        return (km_well_value){0};
    const km_well_value well = km_well_at(r->well, miss * miss);
    return (km_well_value){well.energy, well.stiffness * miss / distance};
}

static km_vec3 in_image(const reference *r, const km_state *state, km_vec3 position, int k)
{
    return r->edges ? km_image_of(state, position, r->edges[k]) : position;
}

static km_status apply_positions(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const reference *r = data;
    double energy = 0;
    for (int k = 0; k < r->set.count; k++) {
        const int atom = r->set.atoms[k];
        const km_vec3 way =
            km_sub(in_image(r, context->state, r->positions[k], k), context->state->atom_positions[atom]);
        const km_well_value well = well_beyond(r, km_norm(way));
        energy += well.energy;
        context->load->atom[atom] = km_add_scaled(context->load->atom[atom], well.stiffness, way);
    }
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

km_status km_system_add_position_restraint(km_system *system, const km_reference_def *def, km_error *err)
{
    static const char *const terms[] = {"position-restraint"};
    reference r;
    KM_TRY(make_reference(system, def, &r, err));
    if (def->positions)
        KM_TRY(km_reference_images(system, r.set, r.positions, &r.edges, err));
    return km_add_element(system, (km_force_def){.terms = terms, .n_terms = 1, .apply = apply_positions}, &r, sizeof r,
                          err);
}

static km_status create_gathered(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    *workspace = calloc((size_t)((const reference *)data)->set.count, sizeof(km_vec3));
    return *workspace ? KM_OK : km_no_memory(err, "a template");
}

static km_status fit_template(const reference *r, const km_force_context *context, km_vec3 gathered[],
                              km_superposition *out, km_error *err)
{
    for (int k = 0; k < r->set.count; k++)
        gathered[k] = in_image(r, context->state, context->state->atom_positions[r->set.atoms[k]], k);
    return km_superpose(r->set.count, r->positions, gathered, NULL, out, err);
}

/* The fit is a minimum, so its own change with the atoms adds nothing to the gradient. */
static km_status apply_template(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const reference *r = data;
    km_vec3 *gathered = workspace;
    km_superposition fit;
    KM_TRY(fit_template(r, context, gathered, &fit, err));
    const km_well_value well = well_beyond(r, fit.rmsd);
    km_force_add_energy(context, 0, r->set.count * well.energy);
    for (int k = 0; k < r->set.count; k++) {
        km_vec3 *force = &context->load->atom[r->set.atoms[k]];
        *force = km_add_scaled(*force, well.stiffness, km_sub(km_pose_apply(fit.motion, r->positions[k]), gathered[k]));
    }
    return KM_OK;
}

static km_status measure_template(const void *data, void *workspace, const km_force_context *context, double values[],
                                  km_error *err)
{
    km_superposition fit;
    KM_TRY(fit_template(data, context, workspace, &fit, err));
    values[0] = fit.rmsd;
    return KM_OK;
}

/* The reference may have its molecules together, or across the same faces as the model has. The better fit tells. */
static km_status gather_template(km_system *system, reference *r, km_error *err)
{
    KM_TRY(km_gather_images(system, r->set, &system->arena, &r->edges, err));
    if (!r->edges)
        return KM_OK;
    km_vec3 *atoms = KM_NEW(&system->arena, km_vec3, r->set.count),
            *moved = KM_NEW(&system->arena, km_vec3, r->set.count);
    if (!atoms || !moved)
        return km_no_memory(err, "a template");
    for (int k = 0; k < r->set.count; k++) {
        const km_vec3 shift = km_box_shift(&system->box, r->edges[k]);
        atoms[k] = km_add(system->molecules->structure.positions[r->set.atoms[k]], shift);
        moved[k] = km_add(r->positions[k], shift);
    }
    km_superposition as_given, as_moved;
    KM_TRY(km_superpose(r->set.count, r->positions, atoms, NULL, &as_given, err));
    KM_TRY(km_superpose(r->set.count, moved, atoms, NULL, &as_moved, err));
    if (as_moved.rmsd < as_given.rmsd)
        r->positions = moved;
    return KM_OK;
}

km_status km_system_add_template_restraint(km_system *system, const km_reference_def *def, km_error *err)
{
    static const char *const terms[] = {"template-restraint"};
    static const km_quantity quantities[] = {{"rmsd", KM_DIMENSION_LENGTH}};
    reference r;
    KM_TRY(make_reference(system, def, &r, err));
    if (r.set.count < 3)
        return km_fail(err, KM_ERR_INPUT, "a template needs at least 3 atoms, and this has %d", r.set.count);
    KM_TRY(gather_template(system, &r, err));
    const km_force_def force = {.terms = terms,
                                .n_terms = 1,
                                .apply = apply_template,
                                .create_workspace = create_gathered,
                                .destroy_workspace = free};
    KM_TRY(km_add_element(system, force, &r, sizeof r, err));
    const km_quantities_def reported = {
        .owner = "template", .quantities = quantities, .n_quantities = 1, .measure = measure_template};
    return km_system_add_quantities(system, &reported, err);
}
