/* (sigma/r)^12 - attraction (sigma/r)^6 + shift, the same for all beads. The sum's constants are those three. */
#include "forces/beads/layer_walk.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[])
{
    (void)solvent;
    constants[0] = (float)(sum->constants[0] * sum->constants[0]);
    constants[1] = (float)sum->constants[1], constants[2] = (float)sum->constants[2];
}

static void describe_bead(const km_atom_parameters *bead, float numbers[2]) { (void)bead, numbers[0] = 0; }

KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2], const km_floats b[2])
{
    (void)r, (void)a, (void)b;
    const km_floats second = law->constants[0] * w, sixth = second * second * second, attraction = law->constants[1];
    return (km_pair_value){w * sixth * (0.5F * attraction - sixth),
                           km_fma(sixth, sixth - attraction, law->constants[2])};
}

KM_DEFINE_POTENTIAL(repulsion, false, 12);
