/* A density map as a potential, as in molecular dynamics flexible fitting (Trabuco et al., 2008). */
#include "molecule/density/density.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "system/elements/element.h"

typedef struct map_force {
    const km_density *map;
    km_scatterers scatterers;
    double resolution;
    float threshold;
    double depth; /* for each electron */
    double scale; /* takes the map's greatest excess over the threshold to 1 */
} map_force;

km_map_force_def km_map_force_def_default(void) { return (km_map_force_def){.depth = 10}; }

static km_status apply_map(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const map_force *force = data;
    double energy = 0;
    for (int s = 0; s < force->scatterers.count; s++) {
        const int atom = force->scatterers.atoms[s];
        const double depth = force->depth * force->scatterers.electrons[s];
        km_vec3 gradient;
        const double excess =
            km_density_interpolate(force->map, force->threshold, context->state->atom_positions[atom], &gradient);
        energy += depth * (1 - force->scale * excess);
        context->load->atom[atom] = km_add_scaled(context->load->atom[atom], depth * force->scale, gradient);
    }
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

static km_status measure_map(const void *data, void *workspace, const km_force_context *context, double values[],
                             km_error *err)
{
    (void)workspace;
    const map_force *force = data;
    const km_blurred_atoms atoms = {force->scatterers, context->state->atom_positions, force->resolution};
    return km_correlate(&atoms, force->map, &values[0], err);
}

static km_status check_threshold(double threshold, double highest, km_error *err)
{
    if (!(fabs(threshold) <= FLT_MAX && (float)threshold < highest))
        return km_fail(err, KM_ERR_INPUT, "the threshold is %g and the map's highest value is %g; give one below that",
                       threshold, highest);
    return KM_OK;
}

/* A measured map's highest value is an outlier, far above most of a molecule. The mean over the atoms is weighted by
 * the density itself, so that those which start outside it do not count. */
km_status km_map_force_choose_depth(const km_density *map, const km_molecules *molecules, km_map_force_def *def,
                                    km_error *err)
{
    const double typical_gain = 13; /* kJ/mol, or about 5 kT */
    const km_density_levels levels = km_density_find_levels(map);
    KM_TRY(check_threshold(def->threshold, levels.greatest, err));
    KM_SCRATCH km_arena arena = {0};
    km_scatterers scatterers;
    KM_TRY(km_select_scatterers(molecules, def->atoms.select, &arena, &scatterers, err));
    const float threshold = (float)def->threshold;
    double sum = 0, squares = 0;
    for (int s = 0; s < scatterers.count; s++) {
        km_vec3 gradient;
        const double excess =
            km_density_interpolate(map, threshold, molecules->structure.positions[scatterers.atoms[s]], &gradient);
        sum += scatterers.electrons[s] * excess;
        squares += scatterers.electrons[s] * excess * excess;
    }
    const double range = (double)levels.greatest - threshold;
    const double typical =
        fmax(sum > 0 ? squares / sum : range, 2 * levels.deviation); /* the second, if it is astray */
    const double depth = typical_gain * range / fmin(typical, range), unit = pow(10, floor(log10(depth)) - 1);
    def->depth = unit * round(depth / unit); /* to two digits, so that the log's value repeats the run */
    return KM_OK;
}

km_status km_system_add_map_force(km_system *system, const km_density *map, const km_map_force_def *def, km_error *err)
{
    static const char *const terms[] = {"map"};
    static const km_quantity quantities[] = {{"correlation", KM_DIMENSION_NONE}};
    KM_TRY(km_system_check_open(system, err));
    if (!system->molecules)
        return km_fail(err, KM_ERR_INPUT, "a map acts on atoms, and there are no molecules");
    KM_TRY(km_check_not_negative(def->depth, "the depth", err));
    KM_TRY(km_check_resolution(map, def->atoms.resolution, err));
    const double highest = km_density_find_levels(map).greatest;
    KM_TRY(check_threshold(def->threshold, highest, err));
    map_force force = {.map = map,
                       .resolution = def->atoms.resolution,
                       .threshold = (float)def->threshold,
                       .depth = def->depth / KM_CARBON};
    force.scale = 1 / (highest - force.threshold);
    KM_TRY(km_select_scatterers(system->molecules, def->atoms.select, &system->arena, &force.scatterers, err));
    KM_TRY(km_add_element(system, (km_force_def){.terms = terms, .n_terms = 1, .apply = apply_map}, &force,
                          sizeof force, err));
    const km_quantities_def reported = {
        .owner = "map", .quantities = quantities, .n_quantities = 1, .measure = measure_map};
    return km_system_add_quantities(system, &reported, err);
}
