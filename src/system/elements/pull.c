/* The moving spring, of a pull or a morph. Its work is the integral of dU/dt at fixed coordinates, as in Jarzynski's
 * equality. */
#include "system/elements/pull.h"

#include "system/elements/element.h"

#include <kinemol/pulling.h>

#include <stdlib.h>
#include <string.h>

enum { LENGTH = 1 };       /* its place among the quantities */
enum { STIFFNESS, SPEED }; /* its parameters */

/* The tally: how things stood when the spring was last followed. Its layout is part of the checkpoint format. */
typedef struct progress {
    double is_attached; /* until then the length is the pull's own or, if that is NaN, the spring is slack */
    double time, length, speed, work;
    double strength, stretch, rate; /* the last is the extension's */
    km_override set_speed;
} progress;

typedef struct morph_progress {
    progress spring;
    double duration; /* for a morph without its own */
    double pace;     /* its speed, unless one is set; 0 until it first moves */
} morph_progress;

typedef struct reading {
    double extension, length;
    km_vec3 *gradient; /* of the extension; the workspace */
} reading;

static bool is_morph(const km_moving_spring *p) { return p->extension.kind == KM_COLVAR_RMSD; }

static km_status read_spring(const km_moving_spring *p, void *workspace, const km_force_context *context, reading *now,
                             km_error *err)
{
    const progress *last = (const progress *)km_force_tally(context);
    now->gradient = workspace;
    KM_TRY(km_colvar_evaluate(&p->extension, context->state, now->gradient, &now->extension, err));
    if (last->is_attached != 0)
        now->length =
            fmax(last->length + last->speed * (km_force_time(context) - last->time), fmin(p->least, last->length));
    else
        now->length = isnan(p->length) ? now->extension : p->length;
    return KM_OK;
}

static km_status create_gradient(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    *workspace = calloc((size_t)((const km_moving_spring *)data)->extension.count, sizeof(km_vec3));
    return *workspace ? KM_OK : km_no_memory(err, "a pull");
}

static km_status apply_pull(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const km_moving_spring *p = data;
    reading now;
    KM_TRY(read_spring(p, workspace, context, &now, err));
    const double stiffness = km_force_parameter(context, STIFFNESS) * p->weight, stretch = now.length - now.extension;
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

static void pace_morph(const km_moving_spring *p, morph_progress *morph)
{
    progress *spring = &morph->spring;
    const double duration = p->duration > 0 ? p->duration : morph->duration;
    if (spring->is_attached == 0) {
        morph->pace = 0;
    } else if (spring->set_speed.is_set == 0) {
        if (morph->pace == 0 && duration > 0)
            morph->pace = fmin(p->least - spring->length, 0) / duration;
        spring->speed = morph->pace;
    }
}

static void follow_pull(const void *data, const km_force_context *context, double tally[])
{
    const km_moving_spring *p = data;
    const km_state *state = context->state;
    progress *last = (progress *)tally, next = *last;
    reading now;
    if (read_spring(p, state->workspaces[context->force - state->system->forces], context, &now, NULL) != KM_OK)
        return; /* the force fails too, and says why */
    next.time = km_force_time(context);
    next.strength = km_force_strength(context);
    next.length = now.length;
    next.stretch = now.length - now.extension;
    next.rate = km_colvar_rate(&p->extension, context, now.gradient);
    if (last->is_attached != 0 && next.time != last->time) {
        if (now.length <= p->least) /* it has stopped on the way */
            last->speed = (now.length - last->length) / (next.time - last->time);
        next.work += work_between(km_force_parameter(context, STIFFNESS) * p->weight, last, &next);
    }
    const bool acts = is_about_to_act(context);
    next.is_attached = acts || !isnan(p->length);
    next.speed = acts ? km_force_parameter(context, SPEED) : 0;
    *last = next;
    if (is_morph(p))
        pace_morph(p, (morph_progress *)tally);
}

static km_status measure_pull(const void *data, void *workspace, const km_force_context *context, double values[],
                              km_error *err)
{
    const km_moving_spring *p = data;
    reading now;
    KM_TRY(read_spring(p, workspace, context, &now, err));
    const double force =
        km_force_strength(context) * km_force_parameter(context, STIFFNESS) * p->weight * (now.length - now.extension);
    const double all[] = {now.extension, now.length, force, ((const progress *)km_force_tally(context))->work};
    memcpy(values, all, sizeof all);
    return KM_OK;
}

km_pull_def km_pull_def_default(void) { return (km_pull_def){.length = NAN}; }

km_status km_add_moving_spring(km_system *system, const km_moving_spring *p, double stiffness, double speed,
                               km_error *err)
{
    static const char *const terms[] = {"pull", "morph"};
    const char *const *term = &terms[is_morph(p)];
    const km_quantity quantities[] = {{is_morph(p) ? "rmsd" : "extension", KM_DIMENSION_LENGTH},
                                      {is_morph(p) ? "target" : "length", KM_DIMENSION_LENGTH},
                                      {"force", KM_DIMENSION_FORCE},
                                      {"work", KM_DIMENSION_ENERGY}};
    const km_force_def def = {.terms = term,
                              .n_terms = 1,
                              .apply = apply_pull,
                              .create_workspace = create_gradient,
                              .destroy_workspace = free};
    KM_TRY(km_add_element(system, def, p, sizeof *p, err));
    const size_t tally_bytes = is_morph(p) ? sizeof(morph_progress) : sizeof(progress);
    const km_quantities_def reported = {.owner = *term,
                                        .quantities = quantities,
                                        .n_quantities = sizeof quantities / sizeof *quantities,
                                        .measure = measure_pull,
                                        .tally_size = (int)(tally_bytes / sizeof(double)),
                                        .follow = follow_pull};
    KM_TRY(km_system_add_quantities(system, &reported, err));
    km_force *force = &system->forces[system->n_forces - 1];
    const int place = force->readout->first_tally + (int)(offsetof(progress, set_speed) / sizeof(double));
    const km_parameter_entry entry = {{NULL, speed, -DBL_MAX, DBL_MAX}, "speed", KM_IN_TALLIES, place};
    KM_TRY(km_add_parameters(system, *term, 1, (km_parameter[]){km_stiffness_parameter(stiffness)}, err));
    KM_TRY(km_declare_parameter(system, entry, err));
    force->n_parameters++;
    return KM_OK;
}

km_status km_system_add_pull(km_system *system, const km_pull_def *def, km_error *err)
{
    const double size = km_norm(def->direction);
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_check_not_negative(def->stiffness, "stiffness", err));
    if (!isfinite(size + def->speed) || isinf(def->length))
        return km_fail(err, KM_ERR_INPUT, "a pull's direction, speed and length must be finite");
    if (size == 0 && def->length < 0)
        return km_fail(err, KM_ERR_INPUT, "length is %g, and a distance cannot be negative; give a `direction`",
                       def->length);
    km_moving_spring p = {.weight = 1, .length = def->length, .least = -INFINITY};
    KM_TRY(km_colvar_of_sites(system, 2, (km_site[]){def->a, def->b}, def->direction, &p.extension, err));
    KM_TRY(km_check_distinct_sites(&p.extension, err));
    return km_add_moving_spring(system, &p, def->stiffness, def->speed, err);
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
        if (last->length < 0 && ((const km_moving_spring *)force->def.data)->extension.kind != KM_COLVAR_PROJECTION)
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

km_status km_state_set_morph_duration(km_state *state, double duration, km_error *err)
{
    const km_system *system = state->system;
    KM_TRY(km_check_not_negative(duration, "a morph's duration", err));
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++)
        if (is_pull_named(system, force, NULL) && is_morph(force->def.data))
            ((morph_progress *)(state->tallies + force->readout->first_tally))->duration = duration;
    return KM_OK;
}
