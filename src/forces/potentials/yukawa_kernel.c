/* A exp(-kappa r) / r with no shift, where each pair of types has its own A, whatever the solvent's permittivity. The
 * sum's first constant is kappa, or 0 for the solvent's. */
#include "base/math/constants.h"
#include "forces/potentials/debye_huckel.h"
#include "forces/potentials/type_table.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    constants[0] = (float)(sum->constants[0] > 0 ? sum->constants[0] : km_debye_kappa(solvent));
    for (size_t a = 0; a < KM_MOST_TABLED_BEADS; a++)
        for (size_t b = 0; b < KM_MOST_TABLED_BEADS; b++)
            *km_table_entry(constants, a, b) = (float)(sum->table->of[a][b].yukawa * solvent->dielectric / KM_COULOMB);
}

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    km_floats entry[4];
    km_look_up(law, a, b, entry);
    const km_screened pair = km_debye_huckel(entry[0], law->constants[0], km_all(0), w, r);
    return (km_pair_value){pair.slope_over_r, pair.energy};
}

KM_DEFINE_POTENTIAL(yukawa, true, 1);
