/* The bead models' energies, written straight from their published formulas: in double precision, over all pairs. */
#ifndef KM_TESTS_REFERENCE_BEADS_H
#define KM_TESTS_REFERENCE_BEADS_H

#include "molecule/molecules.h"

typedef struct bead_energies {
    double bond, angle, torsion, stacking, network, contact, vdw, electrostatic, basepair, total;
} bead_energies;

typedef struct bead_case {
    const km_molecules *molecules; /* of a shipped model; its own terms are not read, but for the ties' pairs */
    const km_vec3 *native;         /* the positions that rest lengths and angles come from */
    const bool *in_domain;         /* for each bead; or NULL */
    double temperature, salt;
} bead_case;

/* Unless `only` is -1, it may leave out the terms that do not depend on that bead. */
bead_energies reference_bead_energies(const bead_case *c, const km_vec3 positions[], int only);

#endif
