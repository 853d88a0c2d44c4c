/* The particles' share of a step of verlet.h, in two passes over flat arrays. Each particle moves as if it were free;
 * the integrator then corrects those that are tied. */
#ifndef KM_STUDIES_INTEGRATORS_PARTICLES_H
#define KM_STUDIES_INTEGRATORS_PARTICLES_H

#include "base/cpu/instruction_set.h"
#include "base/cpu/parallel.h"

#include <stddef.h>

typedef struct km_particle_step {
    double h;
    double loss, gain; /* half of the thermostat's impulse is loss v + gain normal / sqrt(mass) */
    uint64_t seed, draw;
    size_t first_place; /* of the first particle's normals in the draw */

    const double *mass, *inverse_mass;
    const km_vec3 *force, *start;
    km_vec3 *velocity; /* at the start, and then at the end */
    km_vec3 *mean_velocity, *bath_dv, *end;
} km_particle_step;

typedef struct km_particle_kernel {
    /* BAOAB: the first kick, half of the thermostat, and the drift. Returns twice the kinetic energy after the kick. */
    double (*kick_and_drift)(const km_particle_step *step, km_span particles);
    /* The rest of the thermostat's impulse, and the second kick. Returns a bound on the squared speeds. */
    double (*last_kick)(const km_particle_step *step, km_span particles);
} km_particle_kernel;

KM_DECLARE_KERNEL(km_particle_kernel, km_particle_kernels);

#endif
