/* The sum over the pairs within a cutoff, and what its kernel works on. */
#ifndef KM_FORCES_CUTOFF_CUTOFF_H
#define KM_FORCES_CUTOFF_CUTOFF_H

#include "forces/cutoff/blocks.h"
#include "forces/cutoff/vdw.h"
#include "forces/ewald/splitting.h"
#include "forces/lists/anchors.h"
#include "forces/lists/pair_list.h"
#include "forces/pairs/method.h"

extern const km_pair_method km_cutoff_pairs;
/* The soft model's repulsion between heavy atoms. It reads no settings, and takes no box. */
extern const km_pair_method km_soft_pairs;

typedef struct km_cutoff_model {
    km_instruction_set instruction_set;
    const km_structure *structure;
    km_pair_atom *atoms;
    km_exclusions exclusions; /* the field's, with the groups that this method can leave out */
    km_cluster_plan plan;
    bool keeps_constants; /* it has groups in a box, and sums the pairs within them by itself */
    int fixed_segment;    /* then that of the fixed atoms, or KM_LOOSE */
    km_solvent solvent;
    km_vdw_table table;
    km_list_range range;
    float cutoff; /* the longer of the two */
    bool is_soft; /* then an atom's half_sigma is its radius, and it has nothing else */

    /* Without an implicit solvent. */
    bool has_mesh;
    float coulomb_cutoff;
    km_softening softening;
    double self_energy;
    km_vdw vdw;
    bool joins_vdw;    /* a row without a type can sum its Lennard-Jones along with its electrostatics */
    float vdw_shift_w; /* then 1 / r^2 where that is shifted to zero, or 0 */

    /* With the screened one. */
    float kappa, inverse_dielectric;
    float coulomb_shift; /* the electrostatic energy of two unit charges at the cutoff, in the kernels' units */
} km_cutoff_model;

/* The vectors that the kernel holds for each cluster. A position is high + low, so that its difference from any origin
 * nearby is exact to a float's precision. Spare lanes repeat the first atom's position, with parameters of zero.
 * The mark is the high part at the last pruning, and the move is no less than the distance from there. */
enum { KM_HIGH = 0, KM_LOW = 3, KM_CHARGE = 6, KM_HALF_SIGMA, KM_ROOT_EPSILON, KM_CLASS, KM_CLUSTER_VECTORS };
enum { KM_MARK = 0, KM_MOVE = 3, KM_MARK_VECTORS };

#define KM_PRUNING_BUFFER 0.14F /* nm: how far beyond the cutoff a pruning keeps columns */

/* What one part of the list adds up. */
typedef struct km_cutoff_sums {
    _Alignas(64) km_pair_energies energies; /* aligned, so that threads do not share a cache line */
    km_mat3 virial_of_shifts;
    float *forces; /* indexed by the part's page number, cluster, axis and lane */
    km_blocks blocks;
} km_cutoff_sums;

typedef struct km_cutoff_work {
    const km_cutoff_model *model;
    km_pair_list list;
    bool wants_energies, wants_virial, prunes;
    float *vectors;                /* indexed by cluster, vector and lane */
    int *atoms;                    /* by cluster and lane */
    double *wraps;                 /* the list's, by cluster, edge and lane */
    bool *is_wrapped;              /* for each cluster, whether any is not zero */
    float *marks;                  /* by cluster, vector and lane */
    float *moves;                  /* the longest of each cluster */
    km_vec3 shifts[KM_MAX_IMAGES]; /* of the list's images, in the box as it is now */
    float shift_moves[KM_MAX_IMAGES];
    km_cutoff_sums *sums;
} km_cutoff_work;

typedef struct km_cutoff_kernels {
    /* Returns the longest move. */
    float (*place)(const km_cutoff_work *work, const km_configuration *now, km_span clusters);
    void (*mark)(const km_cutoff_work *work, km_span clusters);
    /* Adds the parts' sums to the atoms, in a fixed order. */
    void (*gather)(const km_cutoff_work *work, km_span pages, km_vec3 forces[]);
    void (*add_virial)(const km_cutoff_work *work, km_mat3 *virial);
} km_cutoff_kernels;

/* Sums over one part of the list. */
typedef void (*km_cutoff_pass)(const km_cutoff_work *work, int part);

KM_DECLARE_KERNEL(km_cutoff_kernels, km_cutoff_kernels);
KM_DECLARE_KERNEL(km_cutoff_pass, km_coulomb_pass);
KM_DECLARE_KERNEL(km_cutoff_pass, km_screened_pass);
KM_DECLARE_KERNEL(km_cutoff_pass, km_soft_pass);

#endif
