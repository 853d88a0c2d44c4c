/* Terms of three atoms that depend on more than their angle. docs/topology.md has the formulas. */
#include "forces/bonded/form.h"

static double linear_angles(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 3);
        const double stiffness = t.value[0], weight = t.value[1];
        const km_vec3 miss = km_add_scaled(km_scale(weight, km_between(to, t.atom[1], t.atom[0])), 1 - weight,
                                           km_between(to, t.atom[1], t.atom[2]));
        km_add_end_forces(to, t.atom, km_scale(-stiffness * weight, miss), km_scale(-stiffness * (1 - weight), miss));
        energy += km_counted_once(to, t.atom, 0.5 * stiffness * km_dot(miss, miss));
    }
    return energy;
}

static double cross_terms(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_listed_term t = km_term_in(all, list, k, 3);
        const int ends[3][2] = {{t.atom[1], t.atom[0]}, {t.atom[1], t.atom[2]}, {t.atom[0], t.atom[2]}};
        const double k_bonds = t.value[0], k_span = t.value[1];
        km_vec3 side[3];
        double length[3], x[3];
        for (int s = 0; s < 3; s++) {
            side[s] = km_between(to, ends[s][0], ends[s][1]);
            length[s] = sqrt(km_dot(side[s], side[s]) + KM_TINY);
            x[s] = length[s] - t.value[2 + s];
        }
        const double slope[3] = {k_bonds * x[1] + k_span * x[2], k_bonds * x[0] + k_span * x[2],
                                 k_span * (x[0] + x[1])};
        for (int s = 0; s < 3; s++)
            km_add_central_force(to, ends[s], side[s], -slope[s] / length[s]);
        energy += km_counted_once(to, t.atom, k_bonds * x[0] * x[1] + slope[2] * x[2]);
    }
    return energy;
}

const km_evaluator km_linear_angle_form = {KM_TERM_ANGLE, linear_angles, NULL};
const km_evaluator km_cross_term_form = {KM_TERM_ANGLE, cross_terms, NULL};
