/* The refinement of a folded RNA with every atom free: a minimization in the soft model closes the backbone and clears
 * overlaps, and one in the force field follows. Both hold the suites to their conformers, the given pairs and
 * distances, and loosely the bases to their places. */
#ifndef KM_STUDIES_FOLDING_REFINE_H
#define KM_STUDIES_FOLDING_REFINE_H

#include "studies/folding/backbone.h"

#include <kinemol/forcefield.h>
#include <kinemol/restraints.h>

typedef struct km_refinement_def {
    const km_rna *rna;
    const km_molecules *molecules; /* whose residues are its nucleotides */
    const km_forcefield_def *forcefield;
    bool (*must_stop)(void *user); /* or NULL */
    void *user;
} km_refinement_def;

/* Moves the positions, on one thread. *energy, in kJ/mol, includes the restraints'. */
km_status km_refine_rna(const km_refinement_def *def, const km_backbone_choice backbone[], km_vec3 positions[],
                        double *energy, km_error *err);

#endif
