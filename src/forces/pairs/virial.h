/* Virials: sums of a position times a force, and the same by finite differences of an energy. */
#ifndef KM_FORCES_PAIRS_VIRIAL_H
#define KM_FORCES_PAIRS_VIRIAL_H

#include "base/math/vec3.h"
#include "forces/pairs/configuration.h"

/* sum += scale a b^T */
KM_INLINE void km_add_outer(km_mat3 *sum, double scale, km_vec3 a, km_vec3 b)
{
    sum->row[0] = km_add_scaled(sum->row[0], scale * a.x, b);
    sum->row[1] = km_add_scaled(sum->row[1], scale * a.y, b);
    sum->row[2] = km_add_scaled(sum->row[2], scale * a.z, b);
}

KM_INLINE void km_add_matrix(km_mat3 *sum, double scale, km_mat3 part)
{
    for (int k = 0; k < 3; k++)
        sum->row[k] = km_add_scaled(sum->row[k], scale, part.row[k]);
}

/* The steps of strain, for energies that are summed in doubles and in floats. */
#define KM_STRAIN_FOR_DOUBLES 1e-6
#define KM_STRAIN_FOR_FLOATS 2e-4

typedef struct km_strained_energy {
    km_status (*add)(void *work, const km_configuration *now, km_vec3 forces[], double *energy, km_error *err);
    void *work;
    int n_atoms;
    double step;
} km_strained_energy;

/* Adds -dE/d(strain), where the box and every atom follow the strain. */
km_status km_add_virial_by_differences(const km_strained_energy *of, const km_configuration *now, km_mat3 *virial,
                                       km_error *err);

#endif
