/* The energy of a coarse RNA, in units of kT. docs/folding.md describes it.
 *
 * Most of it is in relations. A relation holds two nucleotides near any one of several poses that such nucleotides have
 * in solved structures: E = -strength ln sum_k weight_k (1 + d_k^2)^-6. The distance d_k is measured between vectors of
 * a few points, each in one nucleotide's frame, and between rotations. */
#ifndef KM_STUDIES_FOLDING_COARSE_MODEL_H
#define KM_STUDIES_FOLDING_COARSE_MODEL_H

#include "studies/folding/library.h"
#include "studies/folding/relative_pose.h"

enum { KM_MOST_POSES = 96 };

typedef struct km_weighted_pose {
    km_relative_pose pose;
    float weight, square; /* the second is the sum of its coordinates' squares */
} km_weighted_pose;

typedef struct km_relation {
    int a, b, n_poses;
    const km_weighted_pose *poses; /* the heaviest first */
    km_pose_metric metric;
    float strength;
    float reach; /* beyond this distance between the origins, a steady force draws them together */
    float onset; /* from 0 to 1: when it begins to act as the chain first folds; -1 if it always does */
} km_relation;

/* Each nucleotide's, in this order. */
enum { KM_BASE_BEADS = 3, KM_HYDROXYL_BEAD = KM_BASE_BEADS, KM_RIBOSE_BEAD, KM_PHOSPHATE_BEAD, KM_BEADS };

/* E = height (1 - r^2 / range^2)^2 within the range. */
typedef struct km_bump {
    float range, height;
} km_bump;

typedef struct km_coarse_form {
    km_vec3 beads[KM_PHOSPHATE_BEAD], centre; /* in the nucleotide's frame; the second is the base's */
    int kinds[KM_BEADS];
} km_coarse_form;

enum { KM_BEAD_KINDS = 5 };

typedef struct km_coarse_model {
    const km_rna *rna;
    int n_relations;
    km_relation *relations;
    km_coarse_form *forms;
    km_bump cores[KM_BEAD_KINDS][KM_BEAD_KINDS], tails[KM_BEAD_KINDS][KM_BEAD_KINDS];
    int *partners;            /* in canonical pairs; or -1 */
    bool *may_stack;          /* whether each base has a face that its stem does not cover */
    float stacking;           /* the depth of that well */
    float radius, compaction; /* the radius of gyration beyond which it is squeezed, and the stiffness of that */
} km_coarse_model;

/* Borrows `rna`. False if memory runs out. */
bool km_make_coarse_model(const km_rna *rna, const km_library *library, km_arena *arena, km_coarse_model *out);

#endif
