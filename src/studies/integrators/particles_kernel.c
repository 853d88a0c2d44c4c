/* These loops are in double precision, so they are left to the compiler to vectorize for each instruction set. They run
 * over the coordinates of a batch of particles that stays in the first-level cache. */
#include "studies/integrators/particles.h"

#include "base/cpu/normals.h"
#include "base/cpu/simd_doubles.h"

enum { BATCH = 256 };

KM_INLINE int batch_size(km_span particles, int first)
{
    return particles.end - first < BATCH ? particles.end - first : BATCH;
}

KM_INLINE void for_each_coordinate(const double of_particle[], int count, double out[])
{
    size_t p = 0;
    for (; p + KM_WIDTH <= (size_t)count; p += KM_WIDTH)
#pragma GCC unroll 3
        for (size_t k = 0; k < 3; k++) {
            km_doubles own, spread = {0};
            memcpy(&own, of_particle + p, sizeof own);
            FOR_LANES
                spread[lane] = own[(k * KM_WIDTH + (size_t)lane) / 3];
            memcpy(out + 3 * p + k * KM_WIDTH, &spread, sizeof spread);
        }
    for (; p < (size_t)count; p++)
        out[3 * p] = out[3 * p + 1] = out[3 * p + 2] = of_particle[p];
}

/* NOLINTBEGIN(clang-analyzer-core.UndefinedBinaryOperatorResult): it does not see that this fills 3 * count values. */

/* `has_bath` is a constant at each call. Without one, bath_dv stays zero and is not touched. */
KM_INLINE double kick_and_drift_batch(const km_particle_step *step, int first, int count, const float normals[],
                                      bool has_bath)
{
    double inverse_mass[3 * BATCH], mass[3 * BATCH], twice_kinetic = 0;
    for_each_coordinate(step->inverse_mass + first, count, inverse_mass);
    for_each_coordinate(step->mass + first, count, mass);
    const double *force = (const double *)(step->force + first), *start = (const double *)(step->start + first);
    const double *velocity = (const double *)(step->velocity + first);
    double *mean = (double *)(step->mean_velocity + first), *bath_dv = (double *)(step->bath_dv + first);
    double *end = (double *)(step->end + first);
    const double h = step->h, loss = step->loss, gain = step->gain;
#pragma omp simd reduction(+ : twice_kinetic)
    for (int i = 0; i < 3 * count; i++) {
        const double kicked = velocity[i] + h / 2 * inverse_mass[i] * force[i];
        const double dv = has_bath ? loss * kicked + gain * (sqrtf((float)inverse_mass[i]) * normals[i]) : 0;
        twice_kinetic += mass[i] * kicked * kicked;
        if (has_bath)
            bath_dv[i] = dv;
        mean[i] = kicked + dv;
        end[i] = start[i] + h * (kicked + dv);
    }
    return twice_kinetic;
}

static double kick_and_drift(const km_particle_step *step, km_span particles)
{
    static const float no_noise[3 * BATCH];
    float normals[3 * BATCH];
    double twice_kinetic = 0;
    for (int first = particles.begin; first < particles.end; first += BATCH) {
        const int count = batch_size(particles, first);
        if (step->gain > 0)
            KM_KERNEL(km_random_kernels)
                .normals(step->seed, step->draw, step->first_place + 3 * (size_t)first, 3 * (size_t)count, normals);
        twice_kinetic += step->loss != 0
                             ? kick_and_drift_batch(step, first, count, step->gain > 0 ? normals : no_noise, true)
                             : kick_and_drift_batch(step, first, count, NULL, false);
    }
    return twice_kinetic;
}

static double last_kick(const km_particle_step *step, km_span particles)
{
    static const double no_bath[3 * BATCH];
    const double h = step->h;
    double largest = 0, sum = 0;
    for (int first = particles.begin; first < particles.end; first += BATCH) {
        const int count = batch_size(particles, first);
        double inverse_mass[3 * BATCH];
        for_each_coordinate(step->inverse_mass + first, count, inverse_mass);
        const double *force = (const double *)(step->force + first),
                     *bath_dv = step->loss != 0 ? (const double *)(step->bath_dv + first) : no_bath;
        const double *mean = (const double *)(step->mean_velocity + first);
        double *velocity = (double *)(step->velocity + first);
#pragma omp simd reduction(max : largest) reduction(+ : sum)
        for (int i = 0; i < 3 * count; i++) {
            const double v = mean[i] + bath_dv[i] + h / 2 * inverse_mass[i] * force[i];
            velocity[i] = v;
            largest = v * v > largest ? v * v : largest;
            sum += v;
        }
    }
    return isfinite(sum) ? 3 * largest : INFINITY;
}

/* NOLINTEND(clang-analyzer-core.UndefinedBinaryOperatorResult) */

const km_particle_kernel KM_KERNEL(km_particle_kernels) = {kick_and_drift, last_kick};
