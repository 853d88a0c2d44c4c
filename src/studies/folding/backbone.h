/* From the coarse model to atoms: each nucleotide gets a pucker and a chi, and each suite one of Richardson's
 * conformers, so that the whole strand fits the bases best. */
#ifndef KM_STUDIES_FOLDING_BACKBONE_H
#define KM_STUDIES_FOLDING_BACKBONE_H

#include "molecule/residues/shapes.h"
#include "molecule/residues/suites.h"
#include "studies/folding/rna.h"

typedef struct km_backbone_choice {
    bool is_south;                      /* C2'-endo rather than C3'-endo */
    double chi;                         /* in degrees */
    int conformer;                      /* of the suite that ends here; -1 at the start of a strand */
    double torsions[KM_SUITE_TORSIONS]; /* of that suite, near its conformer's; in degrees */
} km_backbone_choice;

typedef struct km_backbone_fitter km_backbone_fitter;

/* Borrows the shapes, which have A, C, G and U. NULL if memory runs out. */
const km_backbone_fitter *km_make_backbone_fitter(const km_shapes *shapes, km_arena *arena);

/* False if memory runs out. */
bool km_choose_backbone(const km_backbone_fitter *fitter, const km_rna *rna, const km_coarse_nucleotide nucleotides[],
                        km_backbone_choice out[]);

/* Every nucleotide gets its ideal shape, so the bond from O3' to P is only roughly closed. The structure's residues are
 * the RNA's nucleotides, and its atoms are all among their shapes'. */
void km_place_rna_atoms(const km_backbone_fitter *fitter, const km_rna *rna, const km_coarse_nucleotide nucleotides[],
                        const km_backbone_choice choices[], const km_structure *structure, km_vec3 positions[]);

/* Much quicker and rougher, and only for the atoms by which km_find_entanglements follows a strand. */
void km_trace_rna(const km_rna *rna, const km_coarse_nucleotide nucleotides[], const km_structure *structure,
                  km_vec3 positions[]);

#endif
