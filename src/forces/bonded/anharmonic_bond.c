/* Bonds that are not harmonic. docs/topology.md has the formulas. */
#include "forces/bonded/form.h"

typedef km_energy_slope of_length(const double value[], double r);

KM_INLINE double add_stretches(km_target to, km_form_terms all, km_term_list list, of_length *formula, bool is_imaged)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 2);
        const km_vec3 d = km_nearest_image(is_imaged ? to.box : NULL, km_between(to, t.atom[0], t.atom[1]));
        const double r = sqrt(km_dot(d, d) + KM_TINY);
        const km_energy_slope at = formula(t.value, r);
        km_add_central_force(to, t.atom, d, -at.slope / r);
        energy += km_counted_once(to, t.atom, at.energy);
    }
    return energy;
}

#define WITHIN_MOLECULE(...) add_stretches(__VA_ARGS__, false)
#define TO_NEAREST_IMAGE(...) add_stretches(__VA_ARGS__, true)

static km_energy_slope quartic(const double value[], double r)
{
    const double k = value[0], excess = r * r - value[1] * value[1];
    return (km_energy_slope){0.25 * k * excess * excess, k * excess * r};
}

static km_energy_slope morse(const double value[], double r)
{
    const double depth = value[0], beta = value[1], decay = exp(-beta * (r - value[2]));
    return (km_energy_slope){depth * (1 - decay) * (1 - decay), 2 * depth * beta * decay * (1 - decay)};
}

static km_energy_slope cubic(const double value[], double r)
{
    const double k = value[0], x = r - value[2], third = value[1] * x;
    return (km_energy_slope){k * x * x * (1 + third), k * x * (2 + 3 * third)};
}

/* Beyond its length a bond has broken, and neither number is finite. */
static km_energy_slope fene(const double value[], double r)
{
    const double k = value[0], length2 = value[1] * value[1], slack = fmax(1 - r * r / length2, 0);
    return (km_energy_slope){-0.5 * k * length2 * log(slack), k * r / slack};
}

static km_energy_slope flat(const double value[], double r)
{
    const double k = value[0], lower = value[1], upper = value[2];
    const double outside = r < lower ? r - lower : fmax(r - upper, 0), curved = fmin(outside, value[3] - upper);
    return (km_energy_slope){k * curved * (outside - 0.5 * curved), k * curved};
}

KM_FORM_OF(quartic_bond, KM_TERM_BOND, WITHIN_MOLECULE, quartic);
KM_FORM_OF(morse, KM_TERM_BOND, WITHIN_MOLECULE, morse);
KM_FORM_OF(cubic_bond, KM_TERM_BOND, WITHIN_MOLECULE, cubic);
KM_FORM_OF(fene, KM_TERM_BOND, WITHIN_MOLECULE, fene);
KM_FORM_OF(flat_bond, KM_TERM_BOND, TO_NEAREST_IMAGE, flat);
