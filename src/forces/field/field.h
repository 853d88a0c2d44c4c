/* The molecular force field: from atom positions to atom forces and energies. It knows which atoms never move
 * relative to each other, and nothing else about bodies. */
#ifndef KM_FORCES_FIELD_FIELD_H
#define KM_FORCES_FIELD_FIELD_H

#include "forces/pairs/configuration.h"
#include "molecule/molecules.h"

#include <kinemol/forcefield.h>

typedef struct km_field km_field;           /* constant once built */
typedef struct km_field_work km_field_work; /* one for each state */

/* Borrows `molecules`, and copies what it needs of the rest. `box` is the initial one, or NULL. */
km_status km_field_create(const km_molecules *molecules, const km_forcefield_def *def, const km_rigid_sets *rigid,
                          const km_mat3 *box, km_field **out, km_error *err);
/* The soft model is two fields, so that the second can be scaled: the bonded terms without their 1-4 pairs, and the
 * repulsion. They report the same terms as any other. */
typedef enum km_soft_part { KM_SOFT_BONDED, KM_SOFT_REPULSION } km_soft_part;
km_status km_field_create_soft(const km_molecules *molecules, km_soft_part part, const km_rigid_sets *rigid,
                               km_field **out, km_error *err);
void km_field_destroy(km_field *field);

/* Whether it was left to choose, and sums generalized Born with a cutoff. */
bool km_field_chose_cutoff(const km_field *field);

/* The names of its energy terms, in the order of `energies` below. They last as long as it does. */
const char *const *km_field_terms(const km_field *field, int *count);

/* Uses up to `threads` threads, and fewer when the work is small. */
km_status km_field_work_create(const km_field *field, int threads, km_field_work **out, km_error *err);
void km_field_work_destroy(km_field_work *work);

/* Under a cutoff, the last bits of the forces depend on the positions that the list of neighbours was built from.
 * Those, and whatever else is carried between evaluations, are kept in a memory of this many numbers. */
int64_t km_field_memory_size(const km_field *field);

/* Says that the memory has new contents. When the rigid sets get new shapes, zero it and call this. */
void km_field_reshape(km_field_work *work);

/* Whether some of its forces vary slowly, and cost enough to be worth leaving out of most steps. */
bool km_field_has_slow_part(const km_field *field);
/* Later evaluations multiply those forces by `weight`, which is 1 at first. The energies are always whole. */
void km_field_weigh_slow_part(km_field_work *work, double weight);

/* Adds the forces to `forces`. Those within a rigid set may be left out, since they cancel. Unless `energies` is
 * NULL it receives every term, constant parts included; the forces have the same bits either way. */
km_status km_field_evaluate(const km_field *field, km_field_work *work, const km_configuration *now, km_vec3 forces[],
                            double energies[], km_error *err);

/* In a box: sets the forces and their virial, which is -dE/d(strain) when the box and every atom follow the
 * strain. Both may lack what acts within a rigid set. It changes the memory no more than an evaluation would. */
km_status km_field_virial(const km_field *field, km_field_work *work, const km_configuration *now, km_vec3 forces[],
                          km_mat3 *virial, km_error *err);

#endif
