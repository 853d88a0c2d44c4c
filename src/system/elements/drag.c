#include "system/elements/element.h"

typedef struct drag {
    km_point at;
    double linear, quadratic;
} drag;

static km_status apply_drag(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const drag *d = data;
    const km_vec3 v = km_force_velocity(context, d->at);
    km_force_add_at_point(context, d->at, km_scale(-(d->linear + d->quadratic * km_norm(v)), v));
    return KM_OK;
}

km_status km_system_add_drag(km_system *system, km_point at, double linear, double quadratic, km_error *err)
{
    KM_TRY(km_system_check_point(system, at, err));
    KM_TRY(km_check_not_negative(linear, "linear", err));
    KM_TRY(km_check_not_negative(quadratic, "quadratic", err));
    const drag d = {at, linear, quadratic};
    return km_add_element(system, (km_force_def){.uses_velocity = true, .apply = apply_drag}, &d, sizeof d, err);
}
