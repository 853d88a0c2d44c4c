#include "studies/dynamics/rescaling.h"

#include "base/math/constants.h"
#include "base/math/random.h"

/* The sum of the squares of `count` normal numbers, by Marsaglia and Tsang's method (ACM TOMS 26, 363, 2000). */
static double chi_squared(km_random *random, int count)
{
    if (count < 2)
        return count == 1 ? pow(km_random_normal(random), 2) : 0;
    const double d = count / 2.0 - 1.0 / 3;
    while (true) {
        const double x = km_random_normal(random), v = pow(1 + x / sqrt(9 * d), 3);
        if (v > 0 && log(km_random_uniform(random)) < x * x / 2 + d * (1 - v + log(v)))
            return 2 * d * v;
    }
}

typedef struct scaling {
    double *u, factor;
    int count, n_parts;
} scaling;

static void scale_part(void *context, int k)
{
    const scaling job = *(const scaling *)context;
    const km_span part = km_part_of(job.count, k, job.n_parts);
    for (int j = part.begin; j < part.end; j++)
        job.u[j] *= job.factor;
}

void km_rescale_velocities(km_state *state, double kinetic, int dof, double temperature, double relaxations)
{
    if (!(kinetic > 0) || dof < 1)
        return;
    km_random random = {.seed = state->seed, .draw = state->draws++};
    const double noise = -expm1(-relaxations) * KM_BOLTZMANN * temperature / (2 * kinetic);
    const double along = exp(-relaxations / 2) + sqrt(noise) * km_random_normal(&random);
    const double scale = sqrt(along * along + noise * chi_squared(&random, dof - 1));
    enum { VELOCITIES_PER_THREAD = 2048 };
    const int count = state->kin.tree->nu,
              n_parts = km_threads_for(state->threads, (size_t)count, VELOCITIES_PER_THREAD);
    km_run_tasks(n_parts, n_parts, scale_part, &(scaling){state->kin.u, scale, count, n_parts});
    km_state_velocities_changed(state);
}
