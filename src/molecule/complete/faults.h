/* What is wrong with a model that minimization will not put right. */
#ifndef KM_MOLECULE_COMPLETE_FAULTS_H
#define KM_MOLECULE_COMPLETE_FAULTS_H

#include "base/error.h"
#include "molecule/residues/shapes.h"

typedef struct km_threaded_ring {
    int bond[2], ring; /* atoms; the last is one of the ring's */
} km_threaded_ring;

typedef struct km_model_faults {
    int n_centres; /* the chiral centres that were judged */
    int n_inverted, n_cis_peptides, n_threaded_rings;
    int *inverted;         /* atoms */
    km_bond *cis_peptides; /* from C to N */
    km_threaded_ring *threaded_rings;
} km_model_faults;

/* The structure must be identified and connected, and may lack its hydrogens. False if memory runs out. */
bool km_find_model_faults(const km_shapes *shapes, const km_structure *structure, km_arena *arena,
                          km_model_faults *out);
/* Whether the nitrogen of a peptide bond has no hydrogen, as in proline, before which cis is common. */
bool km_is_tertiary_amide(const km_structure *structure, int nitrogen);

/* Warns of inverted centres and cis peptide bonds in a completed, connected structure. A bond that passes through a
 * ring gives KM_ERR_INPUT or, unless `refuse_threading`, a warning. */
km_status km_check_model(const km_shapes *shapes, const km_structure *completed, bool refuse_threading,
                         const km_notes *notes, km_error *err);

#endif
