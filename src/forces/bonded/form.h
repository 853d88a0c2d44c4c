/* What the evaluator of a bonded form is, and what it works with. All is in double precision. Where a direction is
 * undefined (atoms that coincide, a straight angle, a torsion about one) the force is zero rather than infinite. */
#ifndef KM_FORCES_BONDED_FORM_H
#define KM_FORCES_BONDED_FORM_H

#include "base/math/angles.h"
#include "base/math/box.h"
#include "forces/bonded/terms.h"
#include "forces/pairs/method.h"

/* All the terms of one form. Each begins with its atoms. */
typedef struct km_form_terms {
    int count;
    size_t size;
    const void *terms, *tables;
} km_form_terms;

/* Indices of some of them. */
typedef struct km_term_list {
    int count;
    int *terms;
} km_term_list;

typedef struct km_target {
    const km_vec3 *positions;
    const km_mat3 *box;
    km_vec3 *forces;
    double *energies;
    unsigned first, n_counted, n_moved; /* the atoms of the part; none is moved if there are no forces */
} km_target;

typedef struct km_evaluator {
    int energy_term;
    /* Adds the forces of the listed terms, and returns their energy. NULL if they have none. */
    double (*evaluate)(km_target to, km_form_terms all, km_term_list list);
    /* Optional: puts terms that are faster to evaluate, or tables, in place of the topology's. False without memory. */
    bool (*prepare)(const km_parameters *parameters, double coulomb, km_arena *arena, km_form_terms *all);
} km_evaluator;

#define KM_DECLARE_EVALUATOR(constant, name, ...) extern const km_evaluator km_##name##_form;
KM_BONDED_FORMS(KM_DECLARE_EVALUATOR)

/* The k-th term of a list, where the terms are as the topology lays them out. */
typedef struct km_listed_term {
    const int *atom;
    const double *value;
} km_listed_term;

KM_INLINE km_listed_term km_term_in(km_form_terms all, km_term_list list, int k, int n_atoms)
{
    const int *atom = (const int *)((const char *)all.terms + (size_t)list.terms[k] * all.size);
    return (km_listed_term){atom, (const double *)atom + (n_atoms + 1) / 2};
}

/* An energy, and its derivative by the one quantity that it depends on. */
typedef struct km_energy_slope {
    double energy, slope;
} km_energy_slope;

/* Makes an evaluator of a formula, and of the loop over terms that measures the formula's argument. */
#define KM_FORM_OF(name, energy_term, loop, formula)                             \
    static double add_##name(km_target to, km_form_terms all, km_term_list list) \
    {                                                                            \
        return loop(to, all, list, formula);                                     \
    }                                                                            \
    const km_evaluator km_##name##_form = {energy_term, add_##name, NULL}

KM_INLINE km_vec3 km_between(km_target to, int a, int b) { return km_sub(to.positions[b], to.positions[a]); }

KM_INLINE double km_inverse_square(km_vec3 d)
{
    const double r2 = km_dot(d, d);
    return 1 / (r2 < KM_LEAST_SQUARED_DISTANCE ? KM_LEAST_SQUARED_DISTANCE : r2);
}

/* A term on the border of two parts is evaluated by both, and counted by that of its first atom. */
KM_INLINE double km_counted_once(km_target to, const int atom[], double energy)
{
    return (unsigned)atom[0] - to.first < to.n_counted ? energy : 0;
}

KM_INLINE void km_add_force(km_target to, int atom, km_vec3 force)
{
    if ((unsigned)atom - to.first < to.n_moved)
        to.forces[atom] = km_add(to.forces[atom], force);
}

/* `d` runs from the first atom to the second, and `force_over_r` is -(dE/dr) / r. */
KM_INLINE void km_add_central_force(km_target to, const int atom[2], km_vec3 d, double force_over_r)
{
    const km_vec3 force = km_scale(force_over_r, d);
    km_add_force(to, atom[0], km_neg(force));
    km_add_force(to, atom[1], force);
}

/* The middle atom takes what balances the forces on the ends. */
KM_INLINE void km_add_end_forces(km_target to, const int atom[3], km_vec3 on_first, km_vec3 on_last)
{
    km_add_force(to, atom[0], on_first);
    km_add_force(to, atom[1], km_neg(km_add(on_first, on_last)));
    km_add_force(to, atom[2], on_last);
}

/* k (cosine - rest)^2 / (2 sine^2), of an angle or a torsion, and its slope by the cosine. */
KM_INLINE km_energy_slope km_restricted_cosine(const double value[], double cosine)
{
    const double k = value[0], rest = value[1], sine2 = 1 - cosine * cosine;
    const double per_sine2 = 1 / (sine2 > 1e-12 ? sine2 : 1e-12), scaled = k * (cosine - rest) * per_sine2;
    return (km_energy_slope){0.5 * scaled * (cosine - rest), scaled * (1 - cosine * rest) * per_sine2};
}

/* The sum of c[n] x^n, up to n = 4. */
KM_INLINE km_energy_slope km_quartic(const double c[5], double x)
{
    return (km_energy_slope){c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4]))),
                             c[1] + x * (2 * c[2] + x * (3 * c[3] + x * 4 * c[4]))};
}

KM_INLINE km_dihedral km_dihedral_of(km_target to, const int atom[4])
{
    return km_measure_dihedral(km_between(to, atom[0], atom[1]), km_between(to, atom[1], atom[2]),
                               km_between(to, atom[2], atom[3]));
}

KM_INLINE void km_add_dihedral_force(km_target to, const int atom[4], const km_dihedral *angle, double dE_dphi)
{
    km_vec3 forces[4];
    km_dihedral_gradient(angle, -dE_dphi, forces);
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
        km_add_force(to, atom[k], forces[k]);
}

#endif
