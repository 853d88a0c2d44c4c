/* Flat-bottomed restraints on a collective variable. */
#include "base/math/constants.h"
#include "system/restraints/well.h"

#include <stdlib.h>

enum { STIFFNESS, FROM }; /* its parameters; the upper bound is the last, so a target is both bounds */

#define TYPED_PI (KM_PI + 1e-4) /* with room for rounding */
#define TYPED_TURN (2 * KM_PI + 1e-4)

typedef struct bias {
    km_colvar colvar;
    double max_force, weight; /* the second multiplies the energy */
} bias;

/* By how much the value lies above the range, or below it. A torsion goes the shorter way round. */
static double miss_of(double value, double from, double to, bool is_torsion)
{
    if (is_torsion) {
        to += to < from ? 2 * KM_PI * ceil((from - to) / (2 * KM_PI)) : 0;
        const double middle = (from + to) / 2;
        value = middle + remainder(value - middle, 2 * KM_PI);
    }
    return value > to ? value - to : value < from ? value - from : 0;
}

static km_status apply_bias(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const bias *b = data;
    const bool is_torsion = b->colvar.sites && b->colvar.count == KM_MEASURE_TORSION;
    const double from = km_force_parameter(context, FROM);
    const double to = km_force_parameter(context, context->force->n_parameters - 1);
    if (from > to && !is_torsion)
        return km_fail(err, KM_ERR_INPUT, "%s is %g, which is above its `to` of %g; give the lower end first",
                       context->state->system->parameters[context->force->first_parameter + FROM].about.name, from, to);
    km_vec3 of_sites[KM_MEASURE_TORSION], *gradient = workspace ? workspace : of_sites;
    double value;
    KM_TRY(km_colvar_evaluate(&b->colvar, context->state, gradient, &value, err));
    const double miss = miss_of(value, from, to, is_torsion);
    if (miss == 0)
        return KM_OK;
    const km_well_value well = km_well_at((km_well){km_force_parameter(context, STIFFNESS), b->max_force}, miss * miss);
    km_force_add_energy(context, 0, b->weight * well.energy);
    km_colvar_add_force(&b->colvar, context, gradient, -b->weight * well.stiffness * miss);
    return KM_OK;
}

static km_status create_gradient(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    *workspace = calloc((size_t)((const bias *)data)->colvar.count, sizeof(km_vec3));
    return *workspace ? KM_OK : km_no_memory(err, "a restraint");
}

static km_status measure_bias(const void *data, void *workspace, const km_force_context *context, double values[],
                              km_error *err)
{
    return km_colvar_evaluate(&((const bias *)data)->colvar, context->state, workspace, values, err);
}

/* What differs between the kinds. Those with a quantity are variables of many atoms. */
typedef struct bias_kind {
    const char *name, *term, *quantity;
    double least, most;
} bias_kind;

static const bias_kind kinds[] = {
    {"template", "template-restraint", "rmsd", 0, INFINITY},
    {"gyration", "gyration-restraint", "radius", 0, INFINITY},
    [KM_MEASURE_DISTANCE] = {"distance", "distance-restraint", NULL, 0, INFINITY},
    [KM_MEASURE_ANGLE] = {"angle", "angle-restraint", NULL, 0, TYPED_PI},
    [KM_MEASURE_TORSION] = {"torsion", "torsion-restraint", NULL, -TYPED_TURN, TYPED_TURN}};
static const bias_kind *const template = &kinds[0], *const gyration = &kinds[1];

static km_status add_bias(km_system *system, const bias_kind *kind, km_colvar colvar, double from, double to,
                          km_well well, km_error *err)
{
    const bias b = {colvar, well.max_force, kind == template ? colvar.count : 1};
    const km_force_def force = {.terms = &kind->term,
                                .n_terms = 1,
                                .apply = apply_bias,
                                .create_workspace = kind->quantity ? create_gradient : NULL,
                                .destroy_workspace = free};
    const bool has_target = from == to && kind != template;
    const km_parameter parameters[] = {km_stiffness_parameter(well.stiffness),
                                       {has_target ? "target" : "from", from, kind->least, fmin(kind->most, DBL_MAX)},
                                       {"to", to, kind->least, kind->most}};
    KM_TRY(km_add_element(system, force, &b, sizeof b, err));
    KM_TRY(km_add_parameters(system, kind->name, has_target ? 2 : 3, parameters, err));
    const km_quantity quantity = {kind->quantity, KM_DIMENSION_LENGTH};
    const km_quantities_def reported = {
        .owner = kind->name, .quantities = &quantity, .n_quantities = 1, .measure = measure_bias};
    return kind->quantity ? km_system_add_quantities(system, &reported, err) : KM_OK;
}

km_restraint_def km_restraint_def_default(km_measure measure)
{
    return (km_restraint_def){.measure = measure, .well = {measure == KM_MEASURE_DISTANCE ? 1000 : 200, INFINITY}};
}

/* An angle that is too large was most likely meant in degrees. */
static km_status check_range(const bias_kind *kind, double from, double to, km_error *err)
{
    if (kind == &kinds[KM_MEASURE_TORSION]) {
        if (fabs(from) <= kind->most && fabs(to) <= kind->most)
            return KM_OK;
        return km_fail(err, KM_ERR_INPUT, "a torsion of %g to %g rad is more than a turn; for degrees, write `60 deg`",
                       from, to);
    }
    if (!(from >= 0 && from <= to && isfinite(from)))
        return km_fail(err, KM_ERR_INPUT, "the range is %g to %g; give one of 0 or more, with its lower end first",
                       from, to);
    if (to > kind->most)
        return km_fail(err, KM_ERR_INPUT, "an angle of %g rad is more than pi; for degrees, write `60 deg`", to);
    return KM_OK;
}

km_status km_system_add_restraint(km_system *system, const km_restraint_def *def, km_error *err)
{
    if (def->measure < KM_MEASURE_DISTANCE || def->measure > KM_MEASURE_TORSION)
        return km_fail(err, KM_ERR_INPUT, "measure %d is unknown; use one of km_measure", (int)def->measure);
    km_colvar colvar;
    KM_TRY(km_check_restraint(system, def->well, err));
    KM_TRY(check_range(&kinds[def->measure], def->from, def->to, err));
    KM_TRY(km_colvar_of_sites(system, (int)def->measure, def->sites, (km_vec3){0}, &colvar, err));
    KM_TRY(km_check_distinct_sites(&colvar, err));
    return add_bias(system, &kinds[def->measure], colvar, def->from, def->to, def->well, err);
}

km_status km_system_add_template_restraint(km_system *system, const km_reference_def *def, km_error *err)
{
    km_reference reference;
    km_colvar colvar;
    KM_TRY(km_select_reference(system, def, &reference, err));
    if (reference.set.count < 3)
        return km_fail(err, KM_ERR_INPUT, "a template needs at least 3 atoms, and this has %d", reference.set.count);
    KM_TRY(km_colvar_of_rmsd(system, reference.set, reference.positions, &colvar, err));
    return add_bias(system, template, colvar, 0, def->tolerance, def->well, err);
}

km_status km_system_add_gyration_restraint(km_system *system, const char *select, double from, double to, km_well well,
                                           km_error *err)
{
    km_colvar colvar;
    KM_TRY(km_check_restraint(system, well, err));
    KM_TRY(check_range(gyration, from, to, err));
    KM_TRY(km_colvar_of_gyration(system, select, &colvar, err));
    return add_bias(system, gyration, colvar, from, to, well, err);
}
