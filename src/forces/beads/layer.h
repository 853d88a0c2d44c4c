/* A layer is one pair potential among the beads that have it, with a list of neighbours of its own. So the long
 * range of the charges costs nothing for the beads that have none.
 *
 * The list of cluster pairs that atoms use is only the first stage here. Beads are so dilute that most pairs of two
 * clusters are out of reach, so it is pruned to a row of clusters for each bead.
 *
 * The kernel holds a position as three 32-bit fractions of the box's edges. A difference of two then wraps round to the
 * nearest image by itself, and is as exact far from the origin as near it. Open space counts as a box that is twice
 * as large as the beads' extent. */
#ifndef KM_FORCES_BEADS_LAYER_H
#define KM_FORCES_BEADS_LAYER_H

#include "forces/lists/pair_list.h"
#include "forces/pairs/method.h"

/* A potential has three constants, and after them a table of four numbers for each pair of bead types. */
enum { KM_POTENTIAL_CONSTANTS = 3, KM_TABLE_AT = 4 };
enum { KM_POTENTIAL_NUMBERS = KM_TABLE_AT + 4 * KM_MOST_TABLED_BEADS * KM_MOST_TABLED_BEADS };

/* forces/beads/layer_walk.h makes one of these from a formula. */
typedef struct km_pair_potential {
    bool is_electrostatic; /* only between charged beads; its strength is in units of Coulomb's law in the solvent */
    double force_factor;   /* that the formula's slope lacks */
    void (*set_constants)(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[]);
    void (*describe_bead)(const km_atom_parameters *bead, float numbers[2]);
    void (*sum)(void *layer, int part); /* fills the part's forces and energy */
    /* Of one pair within the cutoff, at a squared distance, for a strength of 1. */
    float (*energy)(const float constants[], const km_atom_parameters *a, const km_atom_parameters *b, float square);
} km_pair_potential;

#define KM_DECLARE_POTENTIAL(constant, name) KM_DECLARE_KERNEL(km_pair_potential, km_##name##_potential);
KM_PAIR_POTENTIALS(KM_DECLARE_POTENTIAL)

typedef struct km_layer_model {
    const km_pair_potential *potential; /* NULL for base pairs, which take only the list */
    double cutoff, strength;
    /* Unless the first is 0, a pair also ends within so many times the sum of its mean sigma and the second. */
    double range_in_sigmas, excess_sigma;
    _Alignas(16) float constants[KM_POTENTIAL_NUMBERS];
    const float *slopes, *energies; /* of KM_TABULATED */
    km_instruction_set instruction_set;
    const km_atom_parameters *parameters; /* of all the beads */
    int *members; /* the bead that each of the plan's atoms is; NULL if they are all the beads */
    km_exclusions exclusions;
    km_cluster_plan plan;
} km_layer_model;

/* A cluster's vectors: its position and the potential's two numbers for each bead. A part works on
 * copies of the clusters that it touches, which have room for the forces too. */
enum { KM_BEAD_X, KM_BEAD_Y, KM_BEAD_Z, KM_BEAD_FIRST, KM_BEAD_SECOND, KM_BEAD_VECTORS };
enum { KM_BEAD_FORCE = KM_BEAD_VECTORS, KM_COPY_VECTORS = KM_BEAD_FORCE + 3 };

typedef struct km_row_entry {
    uint32_t copy;  /* where the cluster is among the part's copies, in floats */
    uint16_t lanes; /* a bit for each of its beads that is within reach, and counts */
    uint16_t row;   /* the lane of the row's own bead */
} km_row_entry;

/* What belongs to one part of the list. */
typedef struct km_layer_part {
    _Alignas(64) km_arena arena;
    int *row_end; /* for each lane of each of its clusters */
    km_row_entry *entries;
    int *pages;    /* those that it touches, in order */
    float *copies; /* of their clusters */
    double energy;
} km_layer_part;

typedef struct km_layer {
    km_arena arena;
    const km_layer_model *model;
    const struct km_layer_kernel *kernel;
    int threads;
    km_pair_list list;
    km_layer_part *parts;
    km_vec3 *member_positions; /* for building the list, unless all beads are members */
    int *bead;                 /* in each lane of each cluster; an empty lane repeats the first */
    float *vectors;
    float *half_reach; /* for each lane: a pair is listed within the sum of its two */
    double buffer;
    int *parts_of_page; /* scratch for each thread, a cache line apart */

    bool wraps_within_reach; /* the box is thick enough that fractions wrap to the nearest image of any listed pair */
    km_vec3 origin;
    km_mat3 to_fractions, from_fractions; /* a whole edge is 2^32 */

    /* The call in progress. */
    const km_vec3 *positions;
    km_vec3 *forces;
    double weight; /* of the forces */
    bool wants_energy;
} km_layer;

/* The tasks that km_run_tasks gives a layer to. */
typedef struct km_layer_kernel {
    void (*place)(void *layer, int thread);  /* fills the position vectors */
    void (*prune)(void *layer, int part);    /* makes the rows; a failure shows in the part's arena */
    void (*gather)(void *layer, int thread); /* adds the parts' forces to the beads' */
} km_layer_kernel;

KM_DECLARE_KERNEL(km_layer_kernel, km_layer_kernels);

/* The cluster that an entry of this part stands for. */
static inline int km_cluster_of_entry(const km_layer_part *part, int lanes, km_row_entry entry)
{
    const uint32_t copy = entry.copy / (uint32_t)(KM_COPY_VECTORS * lanes);
    return part->pages[copy / KM_PAGE] * KM_PAGE + (int)(copy % KM_PAGE);
}

/* Completes a model whose potential and constants are set. `chosen` marks its members, or is NULL for all the beads;
 * with no `exclusions` every pair counts. False if memory runs out. */
bool km_layer_plan(km_layer_model *model, int n_beads, const bool chosen[], const km_exclusions *exclusions,
                   km_arena *arena);

/* Returns false if memory runs out. The layer must be freed either way. */
bool km_layer_create(const km_layer_model *model, km_pair_scope scope, int threads, km_layer *out);
void km_layer_free(km_layer *layer);

/* Lists the pairs within the cutoff and the buffer. The result depends on nothing but the arguments. */
km_status km_layer_build(km_layer *layer, const km_vec3 positions[], const km_mat3 *box, double buffer, km_error *err);

/* Adds `weight` times its forces, and its energy; either sum may be NULL. */
void km_layer_add(km_layer *layer, const km_vec3 positions[], const km_mat3 *box, double weight, km_vec3 forces[],
                  double *energy);

#endif
