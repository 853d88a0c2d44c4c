/* Angles by their cosines, as in GROMOS and Martini: k (cos theta - cosine)^2 / 2, alone or over sin^2 theta. */
#include "forces/bonded/form.h"

typedef km_energy_slope of_cosine(const double value[], double cosine);

KM_INLINE double add_cosines(km_target to, km_form_terms all, km_term_list list, of_cosine *formula)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 3);
        const km_vec3 a = km_between(to, t.atom[1], t.atom[0]), b = km_between(to, t.atom[1], t.atom[2]);
        const double a2 = km_dot(a, a) + KM_TINY, b2 = km_dot(b, b) + KM_TINY, per_ab = 1 / sqrt(a2 * b2);
        const double cosine = km_dot(a, b) * per_ab;
        const km_energy_slope at = formula(t.value, cosine);
        const double across = -at.slope * per_ab, along = -across * cosine * per_ab;
        km_add_end_forces(to, t.atom, km_add_scaled(km_scale(across, b), along * b2, a),
                          km_add_scaled(km_scale(across, a), along * a2, b));
        energy += km_counted_once(to, t.atom, at.energy);
    }
    return energy;
}

static km_energy_slope harmonic_cosine(const double value[], double cosine)
{
    const double slope = value[0] * (cosine - value[1]);
    return (km_energy_slope){0.5 * slope * (cosine - value[1]), slope};
}

KM_FORM_OF(cosine_angle, KM_TERM_ANGLE, add_cosines, harmonic_cosine);
KM_FORM_OF(restricted_angle, KM_TERM_ANGLE, add_cosines, km_restricted_cosine);
