/* The fixed-step integrator: a kick, a drift and a kick, with one evaluation of the forces. With friction it is the
 * BAOAB scheme of Leimkuhler and Matthews (2013). A step depends on nothing but the state's variables. */
#ifndef KM_STUDIES_INTEGRATORS_VERLET_H
#define KM_STUDIES_INTEGRATORS_VERLET_H

#include "base/cpu/normals.h"
#include "multibody/drift/drift.h"
#include "multibody/rods.h"
#include "studies/integrators/particles.h"
#include "system/state/state.h"

typedef struct km_verlet {
    double temperature, friction;
    bool wants_energies; /* at the end of the next step */
    double end_time;     /* of the next step, to which a sum that differs only by rounding is set */
    double end_weight;   /* of the slow forces at the end of the next step */

    double kinetic;     /* halfway through the last step, where its mean is unbiased */
    double speed_bound; /* no particle's squared speed exceeds it after the last step */
    int64_t halved_steps;
    int halved_constraint;

    const km_kinematics *kin;
    km_drift drift;
    km_rods rods;
    bool uses_rods;           /* at the positions that were last factored; then the tree has nothing to do */
    double *q_before;         /* a drift, if the system has loops */
    km_spatial *bath_impulse; /* half of the thermostat's impulse, about each centre of mass */
    float *normals;           /* the bodies' */
    double *kinetic_of_batch;
    const km_random_kernel *random_kernel;
    const km_particle_kernel *particle_kernel;
    km_particle_step particles;
    km_vec3 *summed_forces;   /* on the particles, if some forces use velocity */
    int n_particles, n_parts; /* a part for each thread */
    double *of_part;          /* what the kernel returned */
} km_verlet;

void km_verlet_reserve(km_verlet *verlet, const km_state *state, km_arena *arena);
KM_INLINE void km_verlet_set_temperature(km_verlet *verlet, double temperature)
{
    verlet->temperature = temperature;
    verlet->particles.h = 0; /* the thermostat's factors are made anew when the step's length changes */
}

/* A km_integrator's step. After a failure, the caller must give the state its q, u and time again. */
km_status km_verlet_step(void *data, km_state *state, double *step, km_error *err);

#endif
