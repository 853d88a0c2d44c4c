/* Folds an RNA from what is known about it: a search in the coarse model, clustering, a real backbone, and refinement
 * in the force field. docs/folding.md describes the method. */
#ifndef KM_STUDIES_FOLDING_FOLD_H
#define KM_STUDIES_FOLDING_FOLD_H

#include "studies/folding/refine.h"
#include "studies/folding/search.h"

enum { KM_MOST_FOLDED_NUCLEOTIDES = 1000, KM_MOST_FOLDED_MODELS = 50 };

typedef struct km_fold_def {
    const km_rna *rna;
    const km_molecules *molecules; /* whose residues are its nucleotides, with no atom that their shapes lack */
    const km_shapes *shapes;
    const km_forcefield_def *forcefield;
    km_search_def search;
    int most_models;
} km_fold_def;

typedef struct km_folded_model {
    km_vec3 *positions;                 /* laid on those of the first model */
    double score;                       /* the coarse model's energy, in kT */
    double energy;                      /* of the refinement, in kJ/mol */
    double share, spread;               /* as in km_cluster */
    double rmsd;                        /* of its heavy atoms from the first model's */
    int clashes, entanglements, faults; /* the last are inverted centres and bonds through rings */
    int suites, suite_outliers;
    int n_unmet, *unmet; /* the contacts that it lacks */
} km_folded_model;

typedef struct km_folded_models {
    int count;
    km_folded_model *list; /* the best first */
} km_folded_models;

/* After a stop there are no models. */
km_status km_fold_rna(const km_fold_def *def, km_arena *arena, km_folded_models *out, km_error *err);

#endif
