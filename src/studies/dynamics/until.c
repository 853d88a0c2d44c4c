/* The `until` event: where, within a step, its expression falls through zero. */
#include "studies/dynamics/driver.h"
#include "system/elements/formulas.h"

static double event_value(km_dynamics *d)
{
    km_state_place(d->state, KM_STAGE_VELOCITY);
    return km_point_formula_value(&d->until, d->state, d->def.until_at);
}

/* Goes back to before the step, and forward by exactly this much. */
static km_status step_again(km_dynamics *d, double length, km_error *err)
{
    km_snapshot_restore(&d->before, d->state);
    km_state_weigh_slow_forces(d->state, km_slow_weight_after(d, d->steps));
    while (length > 0) {
        double step = length;
        KM_TRY(d->integrator.step(d->integrator.data, d->state, &step, err));
        length -= step;
    }
    return KM_OK;
}

/* The event's expression was above zero before the step and is not after it. Bisection finds where it fell. */
static km_status find_event(km_dynamics *d, double *step, km_error *err)
{
    double early = 0;
    for (int round = 0; round < 50; round++) {
        const double middle = (early + *step) / 2;
        KM_TRY(step_again(d, middle, err));
        *(event_value(d) > 0 ? &early : step) = middle;
    }
    d->stopped = true;
    return step_again(d, *step, err);
}

/* An adaptive step of a smooth motion can be long enough to hide a whole rise and fall of the event's expression, so
 * parts of it are taken again. Shortens *step to the first part at whose end the expression has another sign. */
static km_status look_into_step(km_dynamics *d, bool was_above, double *step, km_error *err)
{
    enum { LOOKS = 8 };
    for (int look = 1; look <= LOOKS; look++) {
        KM_TRY(step_again(d, *step * look / LOOKS, err));
        if ((event_value(d) > 0) != was_above) {
            *step *= (double)look / LOOKS;
            break;
        }
    }
    return KM_OK;
}

bool km_until_is_armed(km_dynamics *d) { return d->def.until && event_value(d) > 0; }

km_status km_until_watch(km_dynamics *d, bool was_armed, double *step, km_error *err)
{
    if (d->def.until && d->integrator.adaptive)
        KM_TRY(look_into_step(d, was_armed, step, err));
    /* A root or a logarithm may fall through zero and have no value by the end of the step. */
    return was_armed && !(event_value(d) > 0) ? find_event(d, step, err) : KM_OK;
}
