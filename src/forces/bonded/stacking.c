/* The stacking of neighbouring bases: Ashbaugh and Hatch's potential with no cutoff, plus a shift. */
#include "forces/bonded/form.h"

typedef struct stacking {
    int atom[2];
    double epsilon, sigma, lambda, shift;
} stacking;

static double evaluate(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const stacking *t = (const stacking *)all.terms + list.terms[k];
        const km_vec3 d = km_between(to, t->atom[0], t->atom[1]);
        const double w = km_inverse_square(d), second = t->sigma * t->sigma * w, sixth = second * second * second;
        const double scale = t->epsilon * (sixth > 0.5 ? 1 : t->lambda);
        km_add_central_force(to, t->atom, d, 48 * scale * sixth * (sixth - 0.5) * w);
        energy +=
            km_counted_once(to, t->atom, scale * (4 * sixth * (sixth - 1) + 1) - t->epsilon * t->lambda + t->shift);
    }
    return energy;
}

const km_evaluator km_stacking_form = {KM_TERM_STACKING, evaluate, NULL};
