/* Flat-bottomed restraints on a distance, an angle or a torsion. */
#include "base/math/angles.h"
#include "base/math/constants.h"
#include "system/restraints/site.h"

typedef struct restraint {
    km_measure measure;
    km_resolved_site sites[KM_MEASURE_TORSION];
    double from, to;
    km_well well;
} restraint;

/* Each of these three returns the value, and gives its gradient by each site. */

static double measure_distance(const km_vec3 at[], km_vec3 gradient[])
{
    const km_vec3 d = km_sub(at[1], at[0]);
    const double distance = km_norm(d);
    gradient[1] = km_scale(distance > 0 ? 1 / distance : 0, d);
    gradient[0] = km_neg(gradient[1]);
    return distance;
}

static double measure_angle(const km_vec3 at[], km_vec3 gradient[])
{
    const km_bend bend = km_measure_bend(km_sub(at[0], at[1]), km_sub(at[2], at[1]));
    gradient[0] = bend.by_first;
    gradient[1] = km_neg(km_add(bend.by_first, bend.by_last));
    gradient[2] = bend.by_last;
    return bend.angle;
}

static double measure_torsion(const km_vec3 at[], km_vec3 gradient[])
{
    const km_dihedral d = km_measure_dihedral(km_sub(at[1], at[0]), km_sub(at[2], at[1]), km_sub(at[3], at[2]));
    km_dihedral_gradient(&d, 1, gradient);
    return km_dihedral_angle(d);
}

/* By how much the value lies above the range, or below it. A torsion goes the shorter way round. */
static double miss_of(const restraint *r, double value)
{
    if (r->measure == KM_MEASURE_TORSION) {
        const double middle = (r->from + r->to) / 2;
        value = middle + remainder(value - middle, 2 * KM_PI);
    }
    return value > r->to ? value - r->to : value < r->from ? value - r->from : 0;
}

static km_status apply_restraint(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const restraint *r = data;
    km_vec3 at[KM_MEASURE_TORSION] = {0}, gradient[KM_MEASURE_TORSION] = {0};
    for (unsigned k = 0; k < r->measure; k++)
        at[k] = km_site_position(context, &r->sites[k]);
    const double miss = miss_of(r, r->measure == KM_MEASURE_DISTANCE ? measure_distance(at, gradient)
                                   : r->measure == KM_MEASURE_ANGLE  ? measure_angle(at, gradient)
                                                                     : measure_torsion(at, gradient));
    if (miss == 0)
        return KM_OK;
    const km_well_value well = km_well_at(r->well, miss * miss);
    km_force_add_energy(context, 0, well.energy);
    for (unsigned k = 0; k < r->measure; k++)
        km_add_at_site(context, &r->sites[k], km_scale(-well.stiffness * miss, gradient[k]));
    return KM_OK;
}

km_restraint_def km_restraint_def_default(km_measure measure)
{
    return (km_restraint_def){.measure = measure, .well = {measure == KM_MEASURE_DISTANCE ? 1000 : 200, INFINITY}};
}

/* An angle that is too large was most likely meant in degrees. */
static km_status check_range(const km_restraint_def *def, km_error *err)
{
    const double rounding = 1e-4; /* for pi as it is typed */
    if (def->measure == KM_MEASURE_TORSION) {
        if (fabs(def->from) <= 2 * KM_PI + rounding && fabs(def->to) <= 2 * KM_PI + rounding)
            return KM_OK;
        return km_fail(err, KM_ERR_INPUT, "a torsion of %g to %g rad is more than a turn; for degrees, write `60 deg`",
                       def->from, def->to);
    }
    if (!(def->from >= 0 && def->from <= def->to && isfinite(def->from)))
        return km_fail(err, KM_ERR_INPUT, "the range is %g to %g; give one of 0 or more, with its lower end first",
                       def->from, def->to);
    if (def->measure == KM_MEASURE_ANGLE && def->to > KM_PI + rounding)
        return km_fail(err, KM_ERR_INPUT, "an angle of %g rad is more than pi; for degrees, write `60 deg`", def->to);
    return KM_OK;
}

km_status km_system_add_restraint(km_system *system, const km_restraint_def *def, km_error *err)
{
    static const char *const terms[] = {"distance-restraint", "angle-restraint", "torsion-restraint"};
    KM_TRY(km_system_check_open(system, err));
    if (def->measure < KM_MEASURE_DISTANCE || def->measure > KM_MEASURE_TORSION)
        return km_fail(err, KM_ERR_INPUT, "measure %d is unknown; use one of km_measure", (int)def->measure);
    KM_TRY(km_check_well(def->well, err));
    KM_TRY(check_range(def, err));
    restraint r = {.measure = def->measure, .from = def->from, .to = def->to, .well = def->well};
    while (r.to < r.from)
        r.to += 2 * KM_PI;
    KM_TRY(km_resolve_sites(system, (int)def->measure, def->sites, r.sites, err));
    const km_force_def force = {
        .terms = &terms[def->measure - KM_MEASURE_DISTANCE], .n_terms = 1, .apply = apply_restraint};
    return km_add_element(system, force, &r, sizeof r, err);
}
