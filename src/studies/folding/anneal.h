/* Simulated annealing of the coarse model by Langevin dynamics, with one conformation in each lane of a vector. */
#ifndef KM_STUDIES_FOLDING_ANNEAL_H
#define KM_STUDIES_FOLDING_ANNEAL_H

#include "base/cpu/instruction_set.h"
#include "studies/folding/coarse_model.h"

/* These change evenly from one point of a schedule to the next. */
typedef struct km_anneal_point {
    int step;
    float temperature; /* in the model's unit of energy */
    float sharpness;   /* the factor on each d^2 */
    float repulsion;   /* the factor on the beads' cores */
    float attraction;  /* the factor on their tails, on stacking and on compaction */
    float progress;    /* a relation acts once this has passed its onset; at 2 all do */
} km_anneal_point;

typedef struct km_conformation {
    km_coarse_nucleotide *nucleotides;
    double energy;
    uint64_t draw; /* of its random numbers */
} km_conformation;

typedef struct km_anneal_def {
    const km_coarse_model *model;
    int n_points;
    const km_anneal_point *schedule; /* the first is at step 0 */
    uint64_t seed;
    bool (*must_stop)(void *user); /* or NULL */
    void *user;
} km_anneal_def;

typedef struct km_anneal_kernel {
    /* Moves as many conformations as there are lanes, and gives them their energies at the schedule's last point. False
     * if memory runs out. */
    bool (*anneal)(const km_anneal_def *def, km_conformation conformations[]);
    /* For one conformation: the energy, and for each nucleotide the force, the torque, and the force on the phosphate.
     */
    bool (*evaluate)(const km_coarse_model *model, km_anneal_point point, km_conformation *conformation,
                     km_vec3 forces[][3]);
} km_anneal_kernel;

KM_DECLARE_KERNEL(km_anneal_kernel, km_anneal_kernels);

#endif
