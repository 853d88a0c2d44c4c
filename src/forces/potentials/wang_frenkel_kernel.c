/* The potential of Wang, Ramirez-Hinestrosa, Dobnikar and Frenkel, Phys. Chem. Chem. Phys. 22, 10624 (2020), with a nu
 * of 1. With u = (sigma/r)^(2 mu), and c its value where the range ends, it is
 *     epsilon 27 / (4 (1 - c)^3) (u - 1) (u - c)^2.
 * The numbers before the tables are c for each mu. The first table has sigma^2, and the second the leading factor,
 * whose last four bits are mu. */
#include "forces/potentials/type_table.h"

_Static_assert(KM_MOST_PAIR_EXPONENT == 15 && KM_TABLES_AT == 16, "mu has four bits");

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    for (int mu = 0; mu <= KM_MOST_PAIR_EXPONENT; mu++)
        constants[mu] = (float)pow(sum->range_in_sigmas, -2 * mu);
    for (size_t a = 0; a < KM_MOST_TABLED_BEADS; a++)
        for (size_t b = 0; b < KM_MOST_TABLED_BEADS && sum->table->of[a][b].sigma > 0; b++) {
            const km_bead_pair *pair = &sum->table->of[a][b];
            const double c = pow(sum->range_in_sigmas, -2 * pair->mu);
            const float factor = fmaxf((float)(6.75 * pair->epsilon / pow(1 - c, 3)), 1e-20F);
            uint32_t bits;
            memcpy(&bits, &factor, sizeof bits);
            bits = ((bits + 8 - (uint32_t)pair->mu) & ~UINT32_C(15)) + (uint32_t)pair->mu;
            memcpy(km_table_entry(constants, 1, a, b), &bits, sizeof bits);
            *km_table_entry(constants, 0, a, b) = (float)(pair->sigma * pair->sigma);
        }
}

KM_INLINE km_floats if_bit(km_floats bits, int bit, km_floats value)
{
    return km_blend((km_ints)((km_bits)bits << (31 - bit)) < 0, value, km_all(1));
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r;
    const km_floats factor = km_tabled(law, 1, a[0], b[0]), c = km_entries_of(law->numbers, 16, (km_ints)factor);
    const km_floats x = km_tabled(law, 0, a[0], b[0]) * w, x2 = x * x, x4 = x2 * x2;
    const km_floats power =
        (if_bit(factor, 0, x) * if_bit(factor, 1, x2)) * (if_bit(factor, 2, x4) * if_bit(factor, 3, x4 * x4));
    const km_floats u = km_min(power, km_all(1e8F)); /* which keeps the worst clash within the range of a float */
    const km_floats inside = km_max(u - c, km_all(0)), scaled = factor * (a[1] * b[1]) * inside;
    const km_floats mu = __builtin_convertvector((km_ints)factor & 15, km_floats);
    return (km_pair_value){.slope_over_r = scaled * km_fma(km_all(2), u - 1, inside) * (mu * w * u),
                           .energy = scaled * inside * (u - 1)};
}

KM_DEFINE_POTENTIAL(wang_frenkel, false, -2);
