/* The conformers of RNA's backbone from one sugar to the next (Richardson et al., RNA 14, 465, 2008), and the puckers
 * of sugars. Angles are in degrees, from 0 to 360. */
#ifndef KM_MOLECULE_RESIDUES_SUITES_H
#define KM_MOLECULE_RESIDUES_SUITES_H

#include "molecule/structure.h"

/* A suite has the first three torsions of one nucleotide, and the last four of the next. */
enum {
    KM_SUITE_FIRST_DELTA,
    KM_SUITE_EPSILON,
    KM_SUITE_ZETA,
    KM_SUITE_ALPHA,
    KM_SUITE_BETA,
    KM_SUITE_GAMMA,
    KM_SUITE_DELTA,
    KM_SUITE_TORSIONS
};

typedef struct km_suite_conformer {
    char name[3];
    double torsions[KM_SUITE_TORSIONS]; /* their means */
} km_suite_conformer;

/* The paper's 46 and its 8 tentative ones. The first is 1a, the A form. */
enum { KM_SUITE_CONFORMERS = 54 };
extern const km_suite_conformer km_suite_conformers[KM_SUITE_CONFORMERS];

/* A conformer reaches as far as the sum over its torsions of |deviation / width|^3 is 1. */
extern const double km_suite_widths[KM_SUITE_TORSIONS];

typedef struct km_suite {
    int conformer;    /* -1 for an outlier, which Suitename writes as !! */
    double suiteness; /* 1 at the conformer's mean, 0.01 at its rim, and 0 for an outlier */
} km_suite;

/* As Suitename does it by default. */
km_suite km_classify_suite(const double torsions[KM_SUITE_TORSIONS]);

/* Of the suite that ends in this residue. False unless it and the one before are ribonucleotides that are bonded, and
 * have finite positions. The structure must be connected. */
bool km_measure_suite(const km_structure *structure, int residue, double torsions[KM_SUITE_TORSIONS]);

/* Altona and Sundaralingam's pseudorotation. */
typedef struct km_pucker {
    double phase, amplitude;
} km_pucker;

enum { KM_SUGAR_RING = 5 };
extern const char *const km_sugar_ring[KM_SUGAR_RING]; /* the names of its atoms */

km_pucker km_measure_pucker(const km_vec3 positions[], const int ring[KM_SUGAR_RING]);
/* Such as "C3'-endo"; or "" for NaN. */
const char *km_pucker_name(double phase);

#endif
