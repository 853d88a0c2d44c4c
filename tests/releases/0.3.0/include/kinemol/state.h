/* A State holds all that varies, and the results computed from it.
 *
 * Results come in stages. Setting a variable drops the state to the stage before the one that the variable belongs
 * to, and reading a result of a stage that has not been realized gives KM_ERR_STAGE, never a stale number.
 * One thread at a time may use a state. */
#ifndef KINEMOL_STATE_H
#define KINEMOL_STATE_H

#include <kinemol/system.h>

typedef struct km_state km_state;

typedef enum km_stage {
    KM_STAGE_TOPOLOGY,     /* the system is finished */
    KM_STAGE_MODEL,        /* the variables exist */
    KM_STAGE_INSTANCE,     /* the bodies have their shapes */
    KM_STAGE_TIME,         /* t is known */
    KM_STAGE_POSITION,     /* from q: poses, atom positions, constraint errors */
    KM_STAGE_VELOCITY,     /* from u: velocities, kinetic energy */
    KM_STAGE_DYNAMICS,     /* forces and potential energy */
    KM_STAGE_ACCELERATION, /* du/dt and the constraints' forces */
    KM_STAGE_REPORT        /* the joints' reactions */
} km_stage;

/* The initial state, for up to `threads` threads; 0 means as many as the process has CPUs.
 * `system` is borrowed and must outlive it. */
KM_API km_status km_state_create(const km_system *system, int threads, km_state **out, km_error *err);
KM_API void km_state_destroy(km_state *state);
KM_API const km_system *km_state_system(const km_state *state);

/* Copies every variable. The two systems are the same, or differ only in their molecules' mobility and masses; then
 * the atoms keep their positions and take the nearest velocities that the new mobility allows, and `from` is realized
 * as far as that needs. */
KM_API km_status km_state_copy(km_state *to, km_state *from, km_error *err);

KM_API km_stage km_state_stage(const km_state *state);
KM_API km_status km_state_realize(km_state *state, km_stage stage, km_error *err);

/* Variables. q and u hold each body's values in order, then three for each Cartesian atom. */
KM_API double km_state_time(const km_state *state);
KM_API const double *km_state_q(const km_state *state);
KM_API const double *km_state_u(const km_state *state);
KM_API const km_mat3 *km_state_box(const km_state *state); /* NULL unless the system is periodic */
KM_API void km_state_set_time(km_state *state, double time);
KM_API void km_state_set_q(km_state *state, const double q[]);
KM_API void km_state_set_u(km_state *state, const double u[]);
/* Restarts the random stream. The default seed is 0. */
KM_API void km_state_set_seed(km_state *state, uint64_t seed);
/* Gives the bodies new shapes, bond lengths and angles included, and stops the molecules. */
KM_API km_status km_state_set_atom_positions(km_state *state, const km_vec3 positions[], km_error *err);
/* Takes the nearest velocities, by mass, that the joints and constraints allow. */
KM_API km_status km_state_set_atom_velocities(km_state *state, const km_vec3 velocities[], km_error *err);
/* Draws the molecules' velocities from the Maxwell distribution. */
KM_API km_status km_state_draw_velocities(km_state *state, double temperature, km_error *err);

/* The strength of a group of forces (see km_system_name_forces) is a factor of 0 or more, and at first 1. A ramp
 * changes it evenly over `duration` from the state's time, and then leaves it at `to`. */
KM_API double km_state_strength(const km_state *state, int group); /* now; NaN if there is no such group */
KM_API km_status km_state_set_strength(km_state *state, int group, double strength, km_error *err);
KM_API km_status km_state_ramp_strength(km_state *state, int group, double from, double to, double duration,
                                        km_error *err);

/* Results. Vectors are in ground, and a body's linear velocity and acceleration are those of its origin. */

/* Position stage */
KM_API km_status km_state_body_pose(const km_state *state, int body, km_pose *out, km_error *err);
KM_API km_status km_state_atom_positions(const km_state *state, km_vec3 out[], km_error *err);
/* The largest violation, of a position or an angle. */
KM_API km_status km_state_constraint_error(const km_state *state, double *out, km_error *err);
/* The rank of the constraint equations here. Mobilities less this are the degrees of freedom. */
KM_API km_status km_state_independent_constraints(km_state *state, int *out, km_error *err);
/* out = M v and out = M^-1 f, for the mass matrix M of the tree without its constraints. Both take O(n). */
KM_API km_status km_state_multiply_by_mass(km_state *state, const double v[], double out[], km_error *err);
KM_API km_status km_state_multiply_by_inverse_mass(km_state *state, const double f[], double out[], km_error *err);

/* Velocity stage */
KM_API km_status km_state_body_velocity(const km_state *state, int body, km_spatial *out, km_error *err);
KM_API km_status km_state_atom_velocities(const km_state *state, km_vec3 out[], km_error *err);
KM_API km_status km_state_kinetic_energy(const km_state *state, double *out, km_error *err);
KM_API km_status km_state_q_dot(const km_state *state, double out[], km_error *err);

/* Dynamics stage */
/* `terms` may be NULL; it takes a value for each of km_system_energy_term's names. */
KM_API km_status km_state_potential_energy(const km_state *state, double *out, double terms[], km_error *err);
/* Complete for Cartesian atoms. For the others, forces within a rigid body may be left out. */
KM_API km_status km_state_atom_forces(const km_state *state, km_vec3 out[], km_error *err);
/* The joint forces that, beside the system's own forces and with no constraints, give the accelerations u_dot. */
KM_API km_status km_state_inverse_dynamics(km_state *state, const double u_dot[], double out[], km_error *err);

/* Acceleration stage */
KM_API km_status km_state_u_dot(const km_state *state, double out[], km_error *err);
KM_API km_status km_state_body_acceleration(const km_state *state, int body, km_spatial *out, km_error *err);
KM_API km_status km_state_atom_accelerations(const km_state *state, km_vec3 out[], km_error *err);
/* What a constraint does to its end b: a force at that point, and a torque. Where constraints are redundant, an
 * independent set carries the whole load. */
KM_API km_status km_state_constraint_reaction(const km_state *state, int constraint, km_spatial *out, km_error *err);

/* Report stage */
/* What the parent does to a body through its mobilizer: a force at M's origin, and a torque. */
KM_API km_status km_state_joint_reaction(const km_state *state, int body, km_spatial *out, km_error *err);

#endif
