/* What the force field asks of a way to sum over pairs of atoms. */
#ifndef KM_FORCES_PAIRS_METHOD_H
#define KM_FORCES_PAIRS_METHOD_H

#include "base/cpu/instruction_set.h"
#include "forces/pairs/configuration.h"
#include "forces/pairs/exclusions.h"
#include "molecule/molecules.h"

#include <kinemol/forcefield.h>

/* Atoms nearer than 0.01 nm count as that far apart, which keeps the worst clash within the range of a float. */
#define KM_LEAST_SQUARED_DISTANCE 1e-4F

typedef struct km_pair_energies {
    double vdw, electrostatic, solvent, base_pairs;
} km_pair_energies;

/* It outlives the model that is made from it, but for `box` and `rigid`. */
typedef struct km_pair_input {
    const km_molecules *molecules;
    const km_forcefield_def *def;
    const km_exclusions *exclusions;
    km_instruction_set instruction_set;
    const km_mat3 *box; /* the initial one, or NULL */
    const km_rigid_sets *rigid;
} km_pair_input;

/* A model is constant, and lives in the arena that it is given. Work belongs to one state. */
typedef struct km_pair_method {
    km_status (*create_model)(const km_pair_input *input, km_arena *arena, const void **model, km_error *err);
    /* Lowers *threads to what the work can keep busy. Returns NULL if memory runs out. */
    void *(*create_work)(const void *model, int *threads);
    void (*destroy_work)(void *work);
    /* Adds the forces, and the energies unless they are NULL, of everything but the pairs within a group. */
    km_status (*add_moving)(void *work, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err);
    /* Adds the energies of the pairs within a group. NULL if the method is given no groups. */
    km_status (*add_constant)(void *work, const km_vec3 positions[], km_pair_energies *energies, km_error *err);
    /* The size is in numbers of the force's memory. `prepare` comes before each add_moving, and its
     * `is_fresh` says that the memory may not be as the last call left it. */
    int64_t (*memory_size)(const void *model);
    km_status (*prepare)(void *work, const km_configuration *now, bool is_fresh, km_error *err);
    /* NULL unless the forces are split into a fast and a slow part. Later calls of add_moving multiply the slow forces
     * by `weight`, and skip them if it is 0. The energies are always whole. */
    void (*weigh_slow_part)(void *work, double weight);
    /* Optional, in place of an add_moving in a box: adds the forces and their virial, which is -dE/d(strain) when
     * the box and every atom follow the strain. A method that lacks it has that taken by finite differences. */
    km_status (*add_virial)(void *work, const km_vec3 positions[], km_vec3 forces[], km_mat3 *virial, km_error *err);
} km_pair_method;

/* Every pair, in vacuum or with generalized Born solvent. */
extern const km_pair_method km_all_pairs;

/* An atom's parameters as the kernels take them, scaled so that mixing two atoms takes one operation for each. */
typedef struct km_pair_atom {
    float charge;       /* times the root of Coulomb's constant */
    float half_sigma;   /* sigma / 2 */
    float root_epsilon; /* the root of 48 epsilon */
} km_pair_atom;

km_pair_atom km_pair_atom_of(const km_atom_parameters *atom);
/* How a row of a type in the pair table sees an atom: with the pair's whole sigma and 48 epsilon. Such a row then mixes
 * as any other does, with a half_sigma of 0 and a root_epsilon of 1. The pair's c6 and c12 may not differ in sign. */
km_pair_atom km_pair_atom_for(const km_pair_table *table, int row_type, const km_atom_parameters *atom);

/* As in km_pair_atom, but with the root of `epsilon_r` divided out. */
float km_charge_in_medium(const km_atom_parameters *atom, const km_forcefield_def *def);

static inline bool km_is_born(km_solvent solvent) { return solvent == KM_SOLVENT_OBC2 || solvent == KM_SOLVENT_GBN2; }

/* The inverse of the solvent's Debye length. */
double km_debye_kappa(const km_forcefield_def *def);

static inline void km_add_pair_energies(km_pair_energies *sum, km_pair_energies part)
{
    sum->vdw += part.vdw;
    sum->electrostatic += part.electrostatic;
    sum->solvent += part.solvent;
    sum->base_pairs += part.base_pairs;
}

#endif
