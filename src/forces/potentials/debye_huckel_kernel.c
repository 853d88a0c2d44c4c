/* Screened electrostatics. The sum's constants are the inverse Debye length, or 0 for the solvent's; and 0 for a shift
 * to zero at the cutoff, or 1 for none. */
#include "forces/beads/layer_walk.h"
#include "forces/potentials/debye_huckel.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    const double kappa = sum->constants[0] > 0 ? sum->constants[0] : km_debye_kappa(solvent);
    constants[0] = (float)kappa;
    constants[1] = sum->constants[1] != 0 ? 0 : (float)(exp(-kappa * sum->cutoff) / sum->cutoff);
}

static void describe_bead(const km_atom_parameters *bead, float numbers[2]) { numbers[0] = (float)bead->charge; }

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    const km_screened pair = km_debye_huckel(a[0] * b[0], law->constants[0], law->constants[1], w, r);
    return (km_pair_value){pair.slope_over_r, pair.energy};
}

KM_DEFINE_POTENTIAL(debye_huckel, true, 1);
