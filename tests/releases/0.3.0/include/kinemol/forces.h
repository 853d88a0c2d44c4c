/* Mechanical force elements, and the table through which every force, built in or not, joins a system. */
#ifndef KINEMOL_FORCES_H
#define KINEMOL_FORCES_H

#include <kinemol/system.h>

/* Acts on bodies and atoms. Its energy is zero at the origin. */
KM_API km_status km_system_add_gravity(km_system *system, km_vec3 g, km_error *err);
/* Pulls with stiffness (r - length) + damping dr/dt, and not at all when its ends coincide. */
KM_API km_status km_system_add_spring(km_system *system, km_point a, km_point b, double stiffness, double length,
                                      double damping, km_error *err);
/* -(linear + quadratic |v|) v */
KM_API km_status km_system_add_drag(km_system *system, km_point at, double linear, double quadratic, km_error *err);
/* mu |normal| against b's velocity relative to a. It fades smoothly to zero at rest: see docs/methods.md. */
KM_API km_status km_system_add_friction(km_system *system, km_point a, km_point b, double mu, double normal,
                                        km_error *err);
/* Three expressions, the components in ground. They may use t and the point's x y z vx vy vz. */
KM_API km_status km_system_add_point_force(km_system *system, km_point at, const char *const value[3], km_error *err);
/* Three expressions in t, the components in ground, on the body that carries the point. */
KM_API km_status km_system_add_torque(km_system *system, km_point on, const char *const value[3], km_error *err);
/* `coordinate` counts the body's u from 0. A spring needs one that is the rate of a q: not a quaternion's turn. */
KM_API km_status km_system_add_joint_spring(km_system *system, int body, int coordinate, double stiffness, double rest,
                                            double damping, km_error *err);
KM_API km_status km_system_add_joint_friction(km_system *system, int body, int coordinate, double limit, km_error *err);

/* The forces that are added from now on join the group of this name, which is made if it is new; NULL, as at first,
 * means none. A state scales each group's forces and energies by a strength: see km_state_set_strength. */
KM_API km_status km_system_name_forces(km_system *system, const char *name, km_error *err);
/* Groups count from 0, as they were first named. These give -1 for an unknown name, and NULL past the last group. */
KM_API int km_system_find_force_group(const km_system *system, const char *name);
KM_API const char *km_system_force_group(const km_system *system, int group);

/* What a force sees of a state, and what it adds to. Valid only during a call of `apply`. */
typedef struct km_force_context km_force_context;

typedef struct km_force_def {
    void *data;               /* passed to the functions; read-only, since states on many threads share it */
    const char *const *terms; /* the names of its energy terms, which must outlive the system */
    int n_terms;              /* forces that use the same name share a term */
    bool uses_velocity;       /* only then may it read velocities; other forces are reused while q and t stand */
    /* How many numbers it remembers from step to step, such as the positions that a neighbour list was built from.
     * They are variables of the state, so copies and checkpoints carry them; a workspace is only a cache. */
    int64_t memory_size;
    int memory_version; /* raise it when their meaning changes; an older checkpoint then gives zeros in their place */
    km_status (*apply)(const void *data, void *workspace, km_force_context *context, km_error *err);
    /* The rest are optional. Each state has a workspace of its own. */
    km_status (*create_workspace)(const void *data, int threads, void **workspace, km_error *err);
    void (*destroy_workspace)(void *workspace);
    void (*destroy)(void *data); /* called when the system is destroyed, or at once if adding fails */
} km_force_def;

KM_API km_force_def km_force_def_default(void);
KM_API km_status km_system_add_force(km_system *system, const km_force_def *def, km_error *err);
/* For a force's own set-up: the functions below take only points and bodies that exist. */
KM_API km_status km_system_check_point(const km_system *system, km_point point, km_error *err);

/* Vectors are in ground. */
KM_API double km_force_time(const km_force_context *context);
/* The system scales all that the force adds by this factor, and at 0 does not call `apply`. */
KM_API double km_force_strength(const km_force_context *context);
/* The periodic box, or NULL. */
KM_API const km_mat3 *km_force_box(const km_force_context *context);
/* Zeroed in a new state, and when the atoms' positions are set. */
KM_API double *km_force_memory(km_force_context *context);
/* Changes whenever that memory or the bodies' shapes were replaced, so that a workspace can tell it is out of date. */
KM_API uint64_t km_force_epoch(const km_force_context *context);
KM_API km_vec3 km_force_position(const km_force_context *context, km_point point);
KM_API km_vec3 km_force_velocity(const km_force_context *context, km_point point);
KM_API const double *km_force_q(const km_force_context *context, int body);
KM_API const double *km_force_u(const km_force_context *context, int body);
KM_API void km_force_add_at_point(km_force_context *context, km_point point, km_vec3 force);
/* On the body that carries the point. A Cartesian atom takes no torque. */
KM_API void km_force_add_torque(km_force_context *context, km_point on, km_vec3 torque);
KM_API void km_force_add_at_joint(km_force_context *context, int body, int coordinate, double force);
/* Most steps of dynamics need no energy, and a costly force may then skip it. */
KM_API bool km_force_wants_energy(const km_force_context *context);
/* `term` counts the force's own terms from 0. */
KM_API void km_force_add_energy(km_force_context *context, int term, double energy);

#endif
