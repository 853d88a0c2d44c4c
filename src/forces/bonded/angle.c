/* Polynomials in an angle: k (theta - angle)^2 / 2, and the quartic one. */
#include "forces/bonded/form.h"

typedef km_energy_slope of_angle(const double value[], double angle);

KM_INLINE double add_angles(km_target to, km_form_terms all, km_term_list list, of_angle *formula)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 3);
        const km_bend now = km_measure_bend(km_between(to, t.atom[1], t.atom[0]), km_between(to, t.atom[1], t.atom[2]));
        const km_energy_slope at = formula(t.value, now.angle);
        km_add_end_forces(to, t.atom, km_scale(-at.slope, now.by_first), km_scale(-at.slope, now.by_last));
        energy += km_counted_once(to, t.atom, at.energy);
    }
    return energy;
}

static km_energy_slope harmonic(const double value[], double angle)
{
    const double k = value[0], bend = angle - value[1];
    return (km_energy_slope){0.5 * k * bend * bend, k * bend};
}

static km_energy_slope quartic(const double value[], double angle) { return km_quartic(value + 1, angle - value[0]); }

KM_FORM_OF(angle, KM_TERM_ANGLE, add_angles, harmonic);
KM_FORM_OF(quartic_angle, KM_TERM_ANGLE, add_angles, quartic);
