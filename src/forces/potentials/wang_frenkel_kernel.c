/* The potential of Wang, Ramirez-Hinestrosa, Dobnikar and Frenkel, Phys. Chem. Chem. Phys. 22, 10624 (2020), with a nu
 * of 1. With u = (sigma/r)^(2 mu), and c its value where the range ends, it is
 *     epsilon 27 / (4 (1 - c)^3) (u - 1) (u - c)^2.
 * The table has sigma^2, the leading factor, c and mu. The last four bits of that mu are mu once more. */
#include "forces/potentials/type_table.h"

_Static_assert(KM_MOST_PAIR_EXPONENT < 16, "mu has four bits");

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    for (size_t a = 0; a < KM_MOST_TABLED_BEADS; a++)
        for (size_t b = 0; b < KM_MOST_TABLED_BEADS && sum->table->of[a][b].sigma > 0; b++) {
            const km_bead_pair *pair = &sum->table->of[a][b];
            const double c = pow(sum->range_in_sigmas, -2 * pair->mu);
            float *entry = km_table_entry(constants, a, b);
            entry[0] = (float)(pair->sigma * pair->sigma);
            entry[1] = (float)(6.75 * pair->epsilon / pow(1 - c, 3));
            entry[2] = (float)c;
            entry[3] = ((km_floats)((km_ints)km_all((float)pair->mu) | (int32_t)pair->mu))[0];
        }
}

KM_INLINE km_floats if_bit(km_floats bits, int bit, km_floats value)
{
    return km_blend((km_ints)((km_bits)bits << (31 - bit)) < 0, value, km_all(1));
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r;
    km_floats pair[4];
    km_look_up(law, a, b, pair);
    const km_floats factor = pair[1], c = pair[2], mu = pair[3], x = pair[0] * w, x2 = x * x, x4 = x2 * x2;
    const km_floats power = (if_bit(mu, 0, x) * if_bit(mu, 1, x2)) * if_bit(mu, 2, x4) * if_bit(mu, 3, x4 * x4);
    const km_floats u = km_min(power, km_all(1e8F)); /* which keeps the worst clash within the range of a float */
    const km_floats inside = km_max(u - c, km_all(0)), scaled = factor * (a[1] * b[1]) * inside;
    return (km_pair_value){.slope_over_r = scaled * km_fma(km_all(2), u - 1, inside) * (mu * w * u),
                           .energy = scaled * inside * (u - 1)};
}

KM_DEFINE_POTENTIAL(wang_frenkel, false, -2);
