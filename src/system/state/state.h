/* What the public km_state is made of, and what the studies need beyond the public functions. */
#ifndef KM_SYSTEM_STATE_STATE_H
#define KM_SYSTEM_STATE_STATE_H

#include "base/math/ramp.h"
#include "base/variables.h"
#include "multibody/factor/factor.h"
#include "system/system.h"

#include <kinemol/state.h>

/* The sum of some forces. Once all have been applied, the atoms' are also in the other two arrays. */
typedef struct km_load {
    km_vec3 *atom; /* a part of `mobility`, if all atoms are particles */
    km_spatial *body;
    double *mobility; /* laid out like u */
    double *energy;
} km_load;

/* The finest change that the integrator in use can follow. Friction smooths itself to match. */
typedef struct km_resolution {
    double time, speed;
} km_resolution;

/* A parameter's value in a state. Zeros leave it the one that its force was made with. */
typedef struct km_override {
    double is_set, value;
} km_override;

struct km_state {
    const km_system *system;
    km_arena arena;
    int threads;
    km_stage stage;

    /* Variables. `kin` also holds q, u and the shapes, and what follows from them. */
    double time;
    uint64_t seed, draws;
    km_resolution resolution;
    km_mat3 box;
    double *memory;         /* of all the forces */
    double *tallies;        /* of their quantities */
    km_ramp *strengths;     /* of each named group of forces */
    km_override *overrides; /* of the other named parameters */
    km_vec3 *stations;      /* of each atom, in its carrier's frame */
    bool *present;          /* of each atom, if the system has pools */
    km_kinematics kin;
    km_variables variables; /* all of the above, by name */

    /* The cache. */
    uint64_t epoch;          /* counts how often the shapes and the forces' memory were replaced */
    km_vec3 *atom_positions; /* a part of q, if all atoms are particles */
    uint64_t placed_epoch;   /* in which the fixed atoms were last placed */
    km_factor factor;
    bool is_factored;
    bool holds_rank; /* set while an integrator visits points off the constraints, where the rank may seem higher */
    km_load of_position, of_velocity; /* the second has arrays only if some force uses velocity */
    km_load of_group;                 /* a group's forces before they are scaled; zero between uses */
    bool has_position_load, has_energies;
    bool has_fixed_forces;      /* the loads are right for all atoms; if not, the fixed ones' entries mean nothing */
    double slow_weight;         /* multiplies the force field's slow part; 1, except within km_dynamics_advance */
    double load_weight;         /* what it was for of_position */
    km_ramp fixman_temperature; /* of the correction that internal atoms bring; dynamics sets it */
    void **workspaces;
    km_spatial *A, *reactions;
    double *u_dot, *multipliers;

    /* Scratch, free for any use between calls. */
    km_problem problem;
    km_factor spare_factor; /* reserved at its first use */
};

struct km_force_context {
    km_state *state;
    km_load *load; /* NULL while quantities are measured */
    const km_force *force;
    bool wants_energy;
};

KM_INLINE void km_state_drop_to(km_state *state, km_stage stage)
{
    if (state->stage > stage)
        state->stage = stage;
}

/* Call these after writing kin.q or kin.u in place. */
KM_INLINE void km_state_moved(km_state *state) { km_state_drop_to(state, KM_STAGE_TIME); }
KM_INLINE void km_state_velocities_changed(km_state *state) { km_state_drop_to(state, KM_STAGE_POSITION); }

KM_INLINE void km_state_weigh_slow_forces(km_state *state, double weight)
{
    state->slow_weight = weight;
    if (weight != state->load_weight)
        km_state_drop_to(state, KM_STAGE_VELOCITY);
}

KM_INLINE void km_state_set_fixman_temperature(km_state *state, km_ramp ramp)
{
    const km_ramp old = state->fixman_temperature;
    state->fixman_temperature = ramp;
    if (state->system->cut.wants_fixman &&
        (old.from != ramp.from || old.to != ramp.to || old.start != ramp.start || old.duration != ramp.duration)) {
        state->has_position_load = false;
        km_state_drop_to(state, KM_STAGE_VELOCITY);
    }
}

/* Call this after writing through `variables`. */
KM_INLINE void km_state_replaced(km_state *state)
{
    state->epoch++;
    km_state_drop_to(state, KM_STAGE_INSTANCE);
}

/* What the forces carry from one evaluation to the next. km_state_replaced must follow. */
void km_state_clear_memory(km_state *state);

/* km_state_realize, which may leave out the energies and the forces on fixed atoms. */
km_status km_state_reach(km_state *state, km_stage stage, bool energies, km_error *err);
/* Reaching the Position or the Velocity stage cannot fail. */
KM_INLINE void km_state_place(km_state *state, km_stage stage) { km_state_reach(state, stage, false, NULL); }
/* The kinetic energy, for which it reaches the Velocity stage. */
KM_INLINE double km_state_find_kinetic(km_state *state)
{
    km_state_place(state, KM_STAGE_VELOCITY);
    return km_kinetic_energy(&state->kin, state->kin.V, state->kin.u);
}
km_status km_state_require(const km_state *state, km_stage stage, const char *what, km_error *err);

/* These two need the Position stage. The first makes `factor` that of the masses and constraints. The second makes
 * `spare_factor`; in km_nearest_metric, named bodies' coordinates weigh alike and atoms weigh by their mass. */
km_status km_state_factor(km_state *state, km_error *err);
km_status km_state_factor_spare(km_state *state, km_factor_options options, km_error *err);
/* Refuses masses so unequal that an equation which is plainly independent would be dropped as redundant. */
km_status km_state_check_rank(km_state *state, km_error *err);

KM_INLINE km_factor_options km_nearest_metric(const km_system *system)
{
    return (km_factor_options){.unit_bodies = system->n_named - 1};
}

/* For a parameter that is not a strength. */
KM_INLINE km_override *km_override_of(const km_state *state, const km_parameter_entry *entry)
{
    return entry->storage == KM_IN_TALLIES ? (km_override *)&state->tallies[entry->place]
                                           : &state->overrides[entry->place];
}

KM_INLINE double km_value_of(const km_state *state, const km_parameter_entry *entry)
{
    const km_override *own = km_override_of(state, entry);
    return own->is_set != 0 ? own->value : entry->about.initial;
}

/* `own` counts the force's parameters from 0. */
KM_INLINE double km_force_parameter(const km_force_context *context, int own)
{
    return km_value_of(context->state, &context->state->system->parameters[context->force->first_parameter + own]);
}

/* The system's runs whose forces count, in the evaluation that is under way or was the last. */
KM_INLINE int km_count_loaded_runs(const km_state *state)
{
    return state->has_fixed_forces ? state->system->n_runs : state->system->n_moving_runs;
}

void km_place_atoms(km_state *state);
void km_state_place_sites(km_state *state);
void km_state_pass_on_site_forces(const km_state *state, km_load *load);
void km_clear_atom_forces(const km_state *state, km_load *load);
void km_pass_atom_forces_to_carriers(const km_state *state, km_load *load);

/* km_state_quantities, for a state that has its energies. */
km_status km_state_measure(km_state *state, double out[], km_error *err);
/* Lets the forces bring their tallies up to the state's time. */
void km_state_follow(km_state *state);
/* Adds the named forces that use velocity, or those that do not, each times its group's strength. */
km_status km_apply_named_forces(km_state *state, km_load *load, bool of_velocity, bool energies, km_error *err);
void km_list_parameters(km_variables *list, km_state *state);
/* Between systems, they are matched by name. */
void km_state_copy_parameters(km_state *to, const km_state *from);
/* All but the matter, between systems that differ only in mobility: time, box, parameters, tallies and random stream.
 */
void km_state_copy_conditions(km_state *to, const km_state *from);

/* Adds scale times the applied forces to the scratch problem. Needs the Dynamics stage. */
void km_state_add_loads(km_state *state, double scale);
/* The same, for some bodies alone. */
void km_state_add_body_loads(km_state *state, km_span bodies, double scale);
/* Solves the scratch problem, which holds momenta, with `factor`, and takes the result as u. */
void km_state_take_momenta(km_state *state, const km_factor *factor);
/* A body's momentum about its centre of mass, from six standard normals, when kT is 1. */
km_spatial km_thermal_momentum(const km_placement *body, const float normals[6]);

/* A point, in its carrier's frame. */
KM_INLINE km_vec3 km_station_of(const km_state *state, km_point point)
{
    return point.is_atom ? state->stations[point.index]
                         : km_pose_apply(state->system->named[point.index].X_MB, point.at);
}

/* From the origin of the point's carrier to the point, in ground. Needs the Position stage. */
KM_INLINE km_vec3 km_arm_of(const km_state *state, km_point point)
{
    const km_carrier carrier = km_carrier_of(state->system, point);
    return km_is_particle(carrier) ? (km_vec3){0}
                                   : km_mat3_apply(state->kin.X_GB[carrier].R, km_station_of(state, point));
}

/* These need the Velocity stage, and the Acceleration stage. */
km_vec3 km_velocity_of_site(const km_state *state, int atom);
km_vec3 km_acceleration_of_site(const km_state *state, int atom);
km_vec3 km_acceleration_of_atom(const km_state *state, int atom);

KM_INLINE km_vec3 km_position_of(const km_state *state, km_point point)
{
    if (point.is_atom && km_is_virtual(state->system, point.index))
        return state->atom_positions[point.index];
    return km_pose_apply(km_carrier_pose(&state->kin, km_carrier_of(state->system, point)),
                         km_station_of(state, point));
}

KM_INLINE km_vec3 km_velocity_of(const km_state *state, km_point point)
{
    if (point.is_atom && km_is_virtual(state->system, point.index))
        return km_velocity_of_site(state, point.index);
    const km_kinematics *kin = &state->kin;
    const km_spatial V = km_carrier_motion(kin->tree, km_carrier_of(state->system, point), kin->V, kin->u);
    return km_motion_outward(V, km_arm_of(state, point)).linear;
}

/* Gives a new state its shapes and coordinates, from the system's initial values. */
km_status km_state_initialize(km_state *state, km_error *err);

#endif
