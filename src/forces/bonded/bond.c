/* k (r - length)^2 / 2, as a bond, as a Urey-Bradley term and as a spring of an elastic network. */
#include "forces/bonded/form.h"

enum { BATCH = 64 };

typedef struct spring {
    km_bond_term bond;
    double nearest_image; /* a stiff spring within a chain, which is kept whole, has no need to look for it */
} spring;

/* Side by side, so that the roots and divisions can be done in vectors. */
KM_INLINE double add_batch(km_target to, const void *terms, const int list[], int count, bool is_network)
{
    const int *atom[BATCH];
    km_vec3 apart[BATCH];
    double square[BATCH], k[BATCH], length[BATCH], force_over_r[BATCH], energies[BATCH], energy = 0;
    for (int s = 0; s < count; s++) {
        const spring *own = is_network ? (const spring *)terms + list[s] : NULL;
        const km_bond_term *bond = is_network ? &own->bond : (const km_bond_term *)terms + list[s];
        const km_vec3 d = km_between(to, bond->atom[0], bond->atom[1]);
        atom[s] = bond->atom, k[s] = bond->k, length[s] = bond->length;
        apart[s] = is_network && own->nearest_image != 0 ? km_nearest_image(to.box, d) : d;
        square[s] = km_dot(apart[s], apart[s]) + KM_TINY;
    }
#pragma omp simd
    for (int s = 0; s < count; s++) {
        const double r = sqrt(square[s]), stretch = r - length[s];
        force_over_r[s] = -k[s] * stretch / r;
        energies[s] = 0.5 * k[s] * stretch * stretch;
    }
    for (int s = 0; s < count; s++) {
        km_add_central_force(to, atom[s], apart[s], force_over_r[s]);
        energy += km_counted_once(to, atom[s], energies[s]);
    }
    return energy;
}

KM_INLINE double add_batches(km_target to, const void *terms, km_term_list list, bool is_network)
{
    double energy = 0;
    for (int first = 0; first < list.count; first += BATCH)
        energy += add_batch(to, terms, list.terms + first, list.count - first < BATCH ? list.count - first : BATCH,
                            is_network);
    return energy;
}

static double bonds(km_target to, km_form_terms all, km_term_list list)
{
    return add_batches(to, all.terms, list, false);
}
static double network(km_target to, km_form_terms all, km_term_list list)
{
    return add_batches(to, all.terms, list, true);
}

const km_evaluator km_bond_form = {KM_TERM_BOND, bonds, NULL}, km_network_form = {KM_TERM_NETWORK, network, NULL};
const km_evaluator km_urey_bradley_form = {KM_TERM_ANGLE, bonds, NULL};
