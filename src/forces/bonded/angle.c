/* k (theta - angle)^2 / 2 */
#include "forces/bonded/form.h"

static double evaluate(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_angle_term *t = (const km_angle_term *)all.terms + list.terms[k];
        const km_bend now =
            km_measure_bend(km_between(to, t->atom[1], t->atom[0]), km_between(to, t->atom[1], t->atom[2]));
        const double bend = now.angle - t->angle;
        const km_vec3 on_a = km_scale(-t->k * bend, now.by_first), on_b = km_scale(-t->k * bend, now.by_last);
        km_add_force(to, t->atom[0], on_a);
        km_add_force(to, t->atom[1], km_neg(km_add(on_a, on_b)));
        km_add_force(to, t->atom[2], on_b);
        energy += km_counted_once(to, t->atom, 0.5 * t->k * bend * bend);
    }
    return energy;
}

const km_evaluator km_angle_form = {KM_TERM_ANGLE, evaluate, NULL};
