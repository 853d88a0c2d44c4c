/* The moving spring. Its work is the integral of dU/dt at fixed coordinates, as in Jarzynski's equality. */
#include "system/elements/pull.h"

#include "system/colvars/colvar.h"
#include "system/elements/element.h"

#include <kinemol/pulling.h>

#include <string.h>

enum { LENGTH = 1 };       /* its place among the quantities */
enum { STIFFNESS, SPEED }; /* its parameters */

typedef struct pull {
    km_colvar extension;
    double length;
} pull;

/* The tally: how things stood when the spring was last followed. Its layout is part of the checkpoint format. */
typedef struct progress {
    double is_attached; /* until then the length is the pull's own or, if that is NaN, the spring is slack */
    double time, length, speed, work;
    double strength, stretch, rate; /* the last is the extension's */
    km_override set_speed;
} progress;

typedef struct reading {
    double extension, length;
    km_vec3 gradient[2]; /* of the extension */
} reading;

static reading read_spring(const pull *p, const km_force_context *context)
{
    const progress *last = (const progress *)km_force_tally(context);
    reading now;
    now.extension = km_colvar_at_sites(&p->extension, context->state, now.gradient);
    if (last->is_attached != 0)
        now.length = last->length + last->speed * (km_force_time(context) - last->time);
    else
        now.length = isnan(p->length) ? now.extension : p->length;
    return now;
}

static km_status apply_pull(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const pull *p = data;
    const reading now = read_spring(p, context);
    const double stiffness = km_force_parameter(context, STIFFNESS), stretch = now.length - now.extension;
    km_force_add_energy(context, 0, stiffness * stretch * stretch / 2);
    km_colvar_add_force(&p->extension, context, now.gradient, stiffness * stretch);
    return KM_OK;
}

/* The power is stiffness (strength stretch speed + d strength/dt stretch^2 / 2). This is the trapezoid rule, with the
 * correction from the slopes at its ends that an adaptive method's long steps need. Over fixed steps those cancel. */
static double work_between(double stiffness, const progress *from, const progress *to)
{
    const double h = to->time - from->time, speed = from->speed;
    const double forces = from->strength * from->stretch + to->strength * to->stretch;
    const double slopes = from->strength * (speed - from->rate) - to->strength * (speed - to->rate);
    const double squares = from->stretch * from->stretch + to->stretch * to->stretch;
    const double ramp_slopes = from->stretch * (2 * speed - from->rate) - to->stretch * (2 * speed - to->rate);
    return stiffness * (speed * h * (forces / 2 + h * slopes / 12) +
                        (to->strength - from->strength) * (squares / 4 + h * ramp_slopes / 12));
}

/* Whether the strength is above 0 from now on. A ramp from 0 is at 0 only for an instant, and the rounding of the time
 * may leave one to 0 just short of its end. */
static bool is_about_to_act(const km_force_context *context)
{
    if (context->force->group < 0)
        return true;
    const km_ramp *ramp = &context->state->strengths[context->force->group];
    const double time = km_force_time(context);
    return km_ramp_value(ramp, time + 1e-12 * (fabs(time) + ramp->duration)) > 0;
}

static void follow_pull(const void *data, const km_force_context *context, double tally[])
{
    const pull *p = data;
    progress *last = (progress *)tally, next = *last;
    const reading now = read_spring(p, context);
    next.time = km_force_time(context);
    next.strength = km_force_strength(context);
    next.length = now.length;
    next.stretch = now.length - now.extension;
    next.rate = km_colvar_rate(&p->extension, context, now.gradient);
    if (last->is_attached != 0 && next.time != last->time)
        next.work += work_between(km_force_parameter(context, STIFFNESS), last, &next);
    const bool acts = is_about_to_act(context);
    next.is_attached = acts || !isnan(p->length);
    next.speed = acts ? km_force_parameter(context, SPEED) : 0;
    *last = next;
}

static km_status measure_pull(const void *data, void *workspace, const km_force_context *context, double values[],
                              km_error *err)
{
    (void)workspace, (void)err;
    const reading now = read_spring(data, context);
    const double force =
        km_force_strength(context) * km_force_parameter(context, STIFFNESS) * (now.length - now.extension);
    const double all[] = {now.extension, now.length, force, ((const progress *)km_force_tally(context))->work};
    memcpy(values, all, sizeof all);
    return KM_OK;
}

km_pull_def km_pull_def_default(void) { return (km_pull_def){.length = NAN}; }

static km_status add_parameters(km_system *system, const km_pull_def *def, km_error *err)
{
    km_force *force = &system->forces[system->n_forces - 1];
    const int place = force->readout->first_tally + (int)(offsetof(progress, set_speed) / sizeof(double));
    const km_parameter_entry speed = {{NULL, def->speed, -DBL_MAX, DBL_MAX}, "speed", KM_IN_TALLIES, place};
    KM_TRY(km_add_parameters(system, "pull", 1, (km_parameter[]){km_stiffness_parameter(def->stiffness)}, err));
    KM_TRY(km_declare_parameter(system, speed, err));
    force->n_parameters++;
    return KM_OK;
}

km_status km_system_add_pull(km_system *system, const km_pull_def *def, km_error *err)
{
    static const char *const terms[] = {"pull"};
    static const km_quantity quantities[] = {{"extension", KM_DIMENSION_LENGTH},
                                             {"length", KM_DIMENSION_LENGTH},
                                             {"force", KM_DIMENSION_FORCE},
                                             {"work", KM_DIMENSION_ENERGY}};
    const double size = km_norm(def->direction);
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_check_not_negative(def->stiffness, "stiffness", err));
    if (!isfinite(size + def->speed) || isinf(def->length))
        return km_fail(err, KM_ERR_INPUT, "a pull's direction, speed and length must be finite");
    if (size == 0 && def->length < 0)
        return km_fail(err, KM_ERR_INPUT, "length is %g, and a distance cannot be negative; give a `direction`",
                       def->length);
    pull p = {.length = def->length};
    KM_TRY(km_colvar_of_sites(system, 2, (km_site[]){def->a, def->b}, def->direction, &p.extension, err));
    KM_TRY(km_check_distinct_sites(&p.extension, err));
    KM_TRY(
        km_add_element(system, (km_force_def){.terms = terms, .n_terms = 1, .apply = apply_pull}, &p, sizeof p, err));
    const km_quantities_def reported = {.owner = "pull",
                                        .quantities = quantities,
                                        .n_quantities = sizeof quantities / sizeof *quantities,
                                        .measure = measure_pull,
                                        .tally_size = sizeof(progress) / sizeof(double),
                                        .follow = follow_pull};
    KM_TRY(km_system_add_quantities(system, &reported, err));
    return add_parameters(system, def, err);
}

static bool is_pull_named(const km_system *system, const km_force *force, const char *name)
{
    return force->def.apply == apply_pull &&
           (!name || (force->group >= 0 && strcmp(km_system_force_group(system, force->group), name) == 0));
}

int km_system_pull_count(const km_system *system, const char *name)
{
    int count = 0;
    for (int f = 0; f < system->n_forces; f++)
        count += is_pull_named(system, &system->forces[f], name);
    return count;
}

void km_warn_of_overdrawn_pulls(const km_state *state, const km_notes *notes)
{
    const km_system *system = state->system;
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++) {
        if (!is_pull_named(system, force, NULL))
            continue;
        const progress *last = (const progress *)(state->tallies + force->readout->first_tally);
        if (last->length < 0 && ((const pull *)force->def.data)->extension.kind != KM_COLVAR_PROJECTION)
            km_note(notes, KM_NOTE_WARNING,
                    "%s has run to %.4g, which no distance can match, so it has only pressed its ends together; pull "
                    "for less long, or give it a `direction`",
                    km_system_quantity(system, force->readout->first_quantity + LENGTH)->name, last->length);
    }
}

km_status km_state_set_pull_speed(km_state *state, const char *name, double speed, km_error *err)
{
    const km_system *system = state->system;
    if (isinf(speed))
        return km_fail(err, KM_ERR_INPUT, "a pull's speed is %g; give a finite one", speed);
    if (name && km_system_pull_count(system, name) == 0)
        return km_fail(err, KM_ERR_INPUT, "no pull has the name %s", name);
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++)
        if (is_pull_named(system, force, name))
            KM_TRY(km_state_set_parameter(state, force->first_parameter + SPEED, speed, err));
    return KM_OK;
}
