/* 1-4 pairs: Lennard-Jones and Coulomb with no cutoff, scaled from the atoms' parameters or with their own. */
#include "forces/bonded/form.h"

/* charges / r + repulsion / r^12 - attraction / r^6 */
typedef struct pair {
    int atom[2];
    double charges, repulsion, attraction;
} pair;

static pair pair_of(const int atom[2], double charges, km_lj_pair lj, double vdw_scale)
{
    return (pair){{atom[0], atom[1]}, charges, vdw_scale * lj.c12, vdw_scale * lj.c6};
}

static bool prepare_scaled(const km_parameters *p, double coulomb, km_arena *arena, km_form_terms *all)
{
    pair *pairs = KM_NEW(arena, pair, all->count);
    for (int k = 0; pairs && k < all->count; k++) {
        const km_scaled_pair *t = &p->pairs[k];
        const km_atom_parameters *a = &p->atoms[t->atom[0]], *b = &p->atoms[t->atom[1]];
        const km_lj_pair lj = km_lj_between(&p->table, a, b);
        pairs[k] = pair_of(t->atom, coulomb * t->coulomb_scale * a->charge * b->charge, lj, t->vdw_scale);
    }
    *all = (km_form_terms){all->count, sizeof *pairs, pairs, NULL};
    return pairs != NULL;
}

static bool prepare_explicit(const km_parameters *p, double coulomb, km_arena *arena, km_form_terms *all)
{
    pair *pairs = KM_NEW(arena, pair, all->count);
    for (int k = 0; pairs && k < all->count; k++) {
        const double *given = km_term_parameters(p, KM_EXPLICIT_PAIR, k);
        pairs[k] = pair_of(km_term_atoms(p, KM_EXPLICIT_PAIR, k), coulomb * given[0], km_lj_of(given[1], given[2]), 1);
    }
    *all = (km_form_terms){all->count, sizeof *pairs, pairs, NULL};
    return pairs != NULL;
}

/* Two molecules that touch may do so across the box. */
typedef struct imaged_pair {
    pair pair;
    bool nearest_image;
} imaged_pair;

static bool prepare_coefficients(const km_parameters *p, double coulomb, km_arena *arena, km_form_terms *all)
{
    imaged_pair *pairs = KM_NEW(arena, imaged_pair, all->count);
    for (int k = 0; pairs && k < all->count; k++) {
        const int *atom = km_term_atoms(p, KM_COEFFICIENT_PAIR, k);
        const double *given = km_term_parameters(p, KM_COEFFICIENT_PAIR, k);
        pairs[k] = (imaged_pair){{{atom[0], atom[1]}, coulomb * given[0], given[2], given[1]}, given[3] != 0};
    }
    *all = (km_form_terms){all->count, sizeof *pairs, pairs, NULL};
    return pairs != NULL;
}

KM_INLINE double add_pairs(km_target to, km_form_terms all, km_term_list list, bool may_cross_box)
{
    double vdw = 0, electrostatic = 0;
    for (int k = 0; k < list.count; k++) {
        const imaged_pair *imaged = may_cross_box ? (const imaged_pair *)all.terms + list.terms[k] : NULL;
        const pair *t = may_cross_box ? &imaged->pair : (const pair *)all.terms + list.terms[k];
        const km_vec3 direct = km_between(to, t->atom[0], t->atom[1]);
        const km_vec3 d = may_cross_box && imaged->nearest_image ? km_nearest_image(to.box, direct) : direct;
        const double w = km_inverse_square(d), w3 = w * w * w, coulomb = t->charges * sqrt(w);
        const double repulsion = t->repulsion * w3 * w3, attraction = t->attraction * w3;
        km_add_central_force(to, t->atom, d, (12 * repulsion - 6 * attraction + coulomb) * w);
        vdw += km_counted_once(to, t->atom, repulsion - attraction);
        electrostatic += km_counted_once(to, t->atom, coulomb);
    }
    to.energies[KM_TERM_ELECTROSTATIC] += electrostatic;
    return vdw;
}

static double evaluate(km_target to, km_form_terms all, km_term_list list) { return add_pairs(to, all, list, false); }
static double evaluate_imaged(km_target to, km_form_terms all, km_term_list list)
{
    return add_pairs(to, all, list, true);
}

const km_evaluator km_pair_form = {KM_TERM_VDW, evaluate, prepare_scaled};
const km_evaluator km_explicit_pair_form = {KM_TERM_VDW, evaluate, prepare_explicit};
const km_evaluator km_coefficient_pair_form = {KM_TERM_VDW, evaluate_imaged, prepare_coefficients};
