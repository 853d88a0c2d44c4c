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

void km_rescale_velocities(km_state *state, double kinetic, int dof, double temperature, double relaxations)
{
    if (!(kinetic > 0) || dof < 1)
        return;
    km_random random = {.seed = state->seed, .draw = state->draws++};
    const double noise = -expm1(-relaxations) * KM_BOLTZMANN * temperature / (2 * kinetic);
    const double along = exp(-relaxations / 2) + sqrt(noise) * km_random_normal(&random);
    const double scale = sqrt(along * along + noise * chi_squared(&random, dof - 1));
    for (int j = 0; j < state->kin.tree->nu; j++)
        state->kin.u[j] *= scale;
    km_state_velocities_changed(state);
}
