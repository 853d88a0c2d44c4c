#include "forces/pairs/method.h"

#include "base/math/constants.h"

#include <math.h>

km_pair_atom km_pair_atom_of(const km_atom_parameters *atom)
{
    return (km_pair_atom){.charge = (float)(atom->charge * sqrt(KM_COULOMB)),
                          .half_sigma = (float)(atom->sigma / 2),
                          .root_epsilon = (float)sqrt(48 * atom->epsilon)};
}

km_pair_atom km_pair_atom_for(const km_pair_table *table, int row_type, const km_atom_parameters *atom)
{
    const km_lj_parameters pair = km_lj_between(table, &table->types[row_type - 1], atom);
    return (km_pair_atom){.half_sigma = (float)pair.sigma, .root_epsilon = (float)(48 * pair.epsilon)};
}

double km_debye_kappa(const km_forcefield_def *def)
{
    if (def->salt == 0)
        return 0;
    return sqrt(8 * KM_PI * KM_COULOMB * KM_PER_NM3_IN_A_MOLAR * def->salt /
                (def->dielectric * KM_BOLTZMANN * def->temperature));
}
