/* Named bodies. */
#include "system/system.h"

#include <string.h>

km_body_def km_body_def_default(void)
{
    return (km_body_def){.mobilizer = KM_MOBILIZER_FREE, .in_parent.rotation.w = 1, .in_body.rotation.w = 1};
}

int km_system_find_body(const km_system *system, const char *name) { return km_find_name(&system->body_of_name, name); }

static km_status pose_of(km_frame frame, const char *what, km_pose *out, km_error *err)
{
    KM_TRY(km_check_rotation(&frame.rotation, what, err));
    if (!km_is_finite(frame.at))
        return km_fail(err, KM_ERR_INPUT, "%s is not at a finite place", what);
    *out = (km_pose){km_quat_to_matrix(frame.rotation), frame.at};
    return KM_OK;
}

static km_status shape_body(const km_system *system, const km_body_def *def, km_named_body *body, km_error *err)
{
    const double *I = def->inertia;
    const km_sym3 inertia = {I[0], I[1], I[2], I[3], I[4], I[5]};
    km_mat3 root;
    if (!isfinite(def->mass) || def->mass < 0)
        return km_fail(err, KM_ERR_INPUT, "its mass is %g; give 0 or more", def->mass);
    if (!km_is_finite(def->com))
        return km_fail(err, KM_ERR_INPUT, "its com is not finite");
    if (!km_sym3_root(inertia, &root))
        return km_fail(err, KM_ERR_INPUT,
                       "its inertia has a negative principal moment; the order is xx yy zz xy xz yz");

    km_pose X_PF, X_BM;
    KM_TRY(pose_of(def->in_parent, "in_parent", &X_PF, err));
    KM_TRY(pose_of(def->in_body, "in_body", &X_BM, err));
    body->X_MB = km_pose_inverse(X_BM);
    body->shape = (km_shape){system->n_named ? km_pose_multiply(system->named[def->parent].X_MB, X_PF) : X_PF,
                             def->mass, km_pose_apply(body->X_MB, def->com), km_sym3_rotate(body->X_MB.R, inertia)};
    return KM_OK;
}

static km_status copy_finite(const double from[], int n, const char *what, double to[], km_error *err)
{
    for (int i = 0; from && i < n; i++) {
        if (!isfinite(from[i]))
            return km_fail(err, KM_ERR_INPUT, "its %s is not finite", what);
        to[i] = from[i];
    }
    return KM_OK;
}

static km_status make_body(const km_system *system, const km_body_def *def, km_named_body *body, km_error *err)
{
    if (km_system_find_body(system, def->name) >= 0)
        return km_fail(err, KM_ERR_INPUT, "that name is taken; give each body its own");
    if (def->parent < 0 || (def->parent >= system->n_named && def->parent != KM_GROUND))
        return km_fail(err, KM_ERR_INPUT, "its parent, %d, does not exist; add parents first", def->parent);
    if ((unsigned)def->mobilizer > KM_MOBILIZER_FREE)
        return km_fail(err, KM_ERR_INPUT, "%d is no kind of mobilizer for a named body", (int)def->mobilizer);
    *body = (km_named_body){.parent = def->parent, .kind = def->mobilizer};
    KM_TRY(shape_body(system, def, body, err));
    KM_TRY(copy_finite(def->q, km_mobilizer_q_count(body->kind), "q", body->q, err));
    KM_TRY(copy_finite(def->u, km_mobilizer_u_count(body->kind), "u", body->u, err));
    if (km_mobilizer_has_quaternion(body->kind)) {
        km_quat rotation = def->q ? km_quat_at(def->q) : (km_quat){.w = 1};
        KM_TRY(km_check_rotation(&rotation, "the quaternion in q", err));
        km_quat_put(body->q, rotation);
    }
    return KM_OK;
}

km_status km_system_add_body(km_system *system, const km_body_def *def, int *index, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (!def->name || !def->name[0])
        return km_fail(err, KM_ERR_INPUT, "a body needs a name");
    km_named_body body;
    const km_status status = make_body(system, def, &body, err);
    if (status != KM_OK) {
        km_error_prefix(err, "body \"%.100s\": ", def->name);
        return status;
    }
    body.name = km_arena_string(&system->arena, def->name);
    if (!body.name || !KM_RESERVE(&system->arena, system->named, system->n_named + 1) ||
        !km_map_put(&system->body_of_name, &system->arena, def->name, strlen(def->name), system->n_named))
        return km_no_memory(err, "the bodies");
    if (index)
        *index = system->n_named;
    system->named[system->n_named++] = body;
    return KM_OK;
}

double km_system_unit_length(const km_system *system)
{
    double length = 0, speed = 0;
    for (int k = 1; k < system->n_named; k++) {
        const km_named_body *body = &system->named[k];
        const km_shape *shape = &body->shape;
        const double shift = km_norm(km_mobilizer_pose(body->kind, body->q).p);
        length = fmax(length, km_gyration_of(shape) + km_norm(shape->com) + km_norm(shape->X_PF.p) + shift);
        for (int j = km_mobilizer_turn_count(body->kind); j < km_mobilizer_u_count(body->kind); j++)
            speed = fmax(speed, fabs(body->u[j]));
    }
    return system->molecules ? 1 : fmin(1, length > 0 ? length : speed > 0 ? speed : 1);
}
