/* The terms that are listed one by one, of all the forms. */
#ifndef KM_FORCES_BONDED_BONDED_H
#define KM_FORCES_BONDED_BONDED_H

#include "base/cpu/parallel.h"
#include "forces/bonded/form.h"

/* The terms that touch a span of atoms. Evaluating it moves only those atoms, and counts the energy of the terms whose
 * first atom is among them. So parts need no buffers, at the price of doing the terms on their borders twice. */
typedef struct km_bonded_part {
    km_span atoms;
    km_term_list lists[KM_N_FORMS];
} km_bonded_part;

typedef struct km_bonded {
    km_form_terms forms[KM_N_FORMS];
    unsigned energy_terms;           /* a bit for each that its terms add to */
    km_bonded_part moving, constant; /* the latter lie within one rigid set */
} km_bonded;

KM_INLINE const int *km_atoms_of_term(const km_form_terms *all, int term)
{
    return (const int *)((const char *)all->terms + (size_t)term * all->size);
}

/* Both return false if memory runs out. `coulomb` is the constant of the 1-4 pairs; 0 leaves them out. */
bool km_bonded_create(const km_molecules *molecules, const km_rigid_sets *rigid, double coulomb, km_arena *arena,
                      km_bonded *out);
bool km_bonded_divide(const km_bonded *bonded, int n_parts, km_arena *arena, km_bonded_part parts[]);

/* Adds to the energies, and to the forces unless they are NULL. */
void km_bonded_evaluate(const km_bonded *bonded, const km_bonded_part *part, const km_vec3 positions[],
                        const km_mat3 *box, km_vec3 forces[], double energies[KM_MOST_TERMS]);

#endif
