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
    /* A sigma at either bound leaves the other power far below a float's rounding, at any distance that matters. */
    const double least = 1e-18, most = 1e9; /* of sigma^6 */
    const km_lj_pair pair = km_lj_between(table, &table->types[row_type - 1], atom);
    if (pair.c6 == 0 && pair.c12 == 0)
        return (km_pair_atom){0};
    const double ratio = fabs(pair.c12 / pair.c6), sixth = fmin(fmax(ratio, least), most);
    const double depth = 12 * (ratio > most ? pair.c12 / sixth : pair.c6) / sixth;
    return (km_pair_atom){.half_sigma = (float)cbrt(sqrt(sixth)), .root_epsilon = (float)depth};
}

float km_charge_in_medium(const km_atom_parameters *atom, const km_forcefield_def *def)
{
    return (float)(atom->charge * sqrt(KM_COULOMB / def->epsilon_r));
}

double km_debye_kappa(const km_forcefield_def *def)
{
    if (def->salt == 0)
        return 0;
    return sqrt(8 * KM_PI * KM_COULOMB * KM_PER_NM3_IN_A_MOLAR * def->salt /
                (def->dielectric * KM_BOLTZMANN * def->temperature));
}
