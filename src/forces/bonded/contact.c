/* A Go model's native contact: epsilon (5 (length/r)^12 - 6 (length/r)^10), to the nearest image. */
#include "forces/bonded/form.h"

typedef struct contact {
    int atom[2];
    double epsilon, length;
} contact;

static double evaluate(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const contact *t = (const contact *)all.terms + list.terms[k];
        const km_vec3 d = km_nearest_image(to.box, km_between(to, t->atom[0], t->atom[1]));
        const double w = km_inverse_square(d), second = t->length * t->length * w;
        const double tenth = t->epsilon * (second * second * second) * second * second;
        km_add_central_force(to, t->atom, d, 60 * tenth * (second - 1) * w);
        energy += km_counted_once(to, t->atom, tenth * (5 * second - 6));
    }
    return energy;
}

const km_evaluator km_contact_form = {KM_TERM_CONTACT, evaluate, NULL};
