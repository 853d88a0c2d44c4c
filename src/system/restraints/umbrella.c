#include "system/restraints/umbrella.h"

#include "base/math/constants.h"
#include "system/elements/element.h"

#include <stdlib.h>

enum { STIFFNESS, TARGET, APPROACH }; /* its parameters */
enum { VALUE, CENTRE };               /* its quantities */

/* The tally: where and when the approach began. Its layout is part of the checkpoint format. */
typedef struct departure {
    double is_known, time, value;
} departure;

static double difference(const km_colvar *variable, double value, double other)
{
    const bool is_torsion = variable->sites && variable->count == KM_MEASURE_TORSION;
    return is_torsion ? remainder(value - other, 2 * KM_PI) : value - other;
}

static double centre_of(const km_colvar *variable, const km_force_context *context, double value)
{
    const departure *start = (const departure *)km_force_tally(context);
    const double target = km_force_parameter(context, TARGET), approach = km_force_parameter(context, APPROACH);
    if (approach == 0)
        return target;
    if (start->is_known == 0)
        return value;
    const double left = fmin(1, 1 - (km_force_time(context) - start->time) / approach);
    return left > 0 ? target + left * difference(variable, start->value, target) : target;
}

static km_status apply_umbrella(const void *variable, void *gradient, km_force_context *context, km_error *err)
{
    double value;
    KM_TRY(km_colvar_evaluate(variable, context->state, gradient, &value, err));
    const double stiffness = km_force_parameter(context, STIFFNESS);
    const double miss = difference(variable, value, centre_of(variable, context, value));
    km_force_add_energy(context, 0, stiffness * miss * miss / 2);
    km_colvar_add_force(variable, context, gradient, -stiffness * miss);
    return KM_OK;
}

static km_status create_gradient(const void *variable, int threads, void **workspace, km_error *err)
{
    (void)threads;
    *workspace = calloc((size_t)((const km_colvar *)variable)->count, sizeof(km_vec3));
    return *workspace ? KM_OK : km_no_memory(err, "the umbrella");
}

static km_status measure_umbrella(const void *variable, void *gradient, const km_force_context *context,
                                  double values[], km_error *err)
{
    double value;
    KM_TRY(km_colvar_evaluate(variable, context->state, gradient, &value, err));
    values[CENTRE] = centre_of(variable, context, value);
    values[VALUE] = values[CENTRE] + difference(variable, value, values[CENTRE]);
    return KM_OK;
}

/* A variable that cannot be evaluated will fail when the force is applied. */
static void follow_umbrella(const void *variable, const km_force_context *context, double tally[])
{
    departure *start = (departure *)tally;
    if (start->is_known != 0 || km_force_strength(context) == 0)
        return;
    void *gradient = context->state->workspaces[context->force - context->state->system->forces];
    start->is_known = km_colvar_evaluate(variable, context->state, gradient, &start->value, NULL) == KM_OK;
    start->time = km_force_time(context);
}

static km_dimension dimension_of(const km_colvar *variable)
{
    if (variable->kind == KM_COLVAR_CONTACTS)
        return KM_DIMENSION_NONE;
    return variable->sites && variable->count > KM_MEASURE_DISTANCE ? KM_DIMENSION_ANGLE : KM_DIMENSION_LENGTH;
}

km_status km_system_add_umbrella(km_system *system, const km_umbrella_def *def, km_error *err)
{
    static const char *const terms[] = {"umbrella"};
    const km_force_def force = {.terms = terms,
                                .n_terms = 1,
                                .apply = apply_umbrella,
                                .create_workspace = create_gradient,
                                .destroy_workspace = free};
    const km_parameter parameters[] = {km_stiffness_parameter(def->stiffness),
                                       {"target", def->target, -DBL_MAX, DBL_MAX},
                                       {"approach", def->approach, 0, DBL_MAX}};
    const km_dimension dimension = dimension_of(&def->variable);
    const km_quantity quantities[] = {{"value", dimension}, {"centre", dimension}};
    const km_quantities_def reported = {.owner = *terms,
                                        .quantities = quantities,
                                        .n_quantities = sizeof quantities / sizeof *quantities,
                                        .measure = measure_umbrella,
                                        .tally_size = sizeof(departure) / sizeof(double),
                                        .follow = follow_umbrella};
    KM_TRY(km_add_element(system, force, &def->variable, sizeof def->variable, err));
    KM_TRY(km_add_parameters(system, *terms, sizeof parameters / sizeof *parameters, parameters, err));
    return km_system_add_quantities(system, &reported, err);
}
