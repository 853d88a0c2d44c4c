/* Distance constraints between particles, as those on bonds to hydrogen or in a coarse-grained protein, solved without
 * the tree (RATTLE, with the constraints' matrix of the start for every iteration).
 *
 * Rods that hang together form a group, whose matrix is factored within its envelope. Groups are independent, so no bit
 * depends on how they are shared among threads. */
#ifndef KM_MULTIBODY_RODS_H
#define KM_MULTIBODY_RODS_H

#include "multibody/kinematics.h"

typedef struct km_planned_rod {
    int end[2];
    int reach;               /* how many rods before it lie within its row of the envelope */
    int entries;             /* where that row starts. The diagonal is its last entry */
    double square, yield[2]; /* of its length; its ends' inverse masses */
} km_planned_rod;

typedef struct km_rods {
    int n_groups; /* 0 unless there are constraints besides the waters', and they all can be solved here */
    int *first_rod, *first_particle, *particles; /* of each group */
    km_planned_rod *rods;
    double *coupling; /* for each entry, what multiplies the product of the two rods' edges */

    /* From km_rods_factor. */
    km_vec3 *edges;
    double *factor, *pulls;
} km_rods;

/* For a tree in which no body can move. A failure shows in the arena. */
void km_rods_reserve(km_rods *rods, const km_kinematics *kin, km_arena *arena);

/* The arrays have an entry for each particle. Returns false if some rods are nearly redundant. */
bool km_rods_factor(const km_rods *rods, km_span groups, const km_vec3 positions[]);
/* These two are as in km_rigid_water_kernel, at the positions that were factored. */
double km_rods_drift(const km_rods *rods, km_span groups, double h, double loss, const km_vec3 start[],
                     km_vec3 bath_dv[], km_vec3 mean_velocity[], km_vec3 end[]);
double km_rods_project(const km_rods *rods, km_span groups, km_vec3 velocity[]);

#endif
