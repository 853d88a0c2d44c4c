/* Finds a model's residues and atoms in the structure of another file, for restraints and for analyses. Both
 * structures are identified, and the model is connected. `mapping` has, for each of the model's residues, one of
 * the file's or -1. */
#ifndef KM_SETUP_RESIDUE_MAPPING_H
#define KM_SETUP_RESIDUE_MAPPING_H

#include "molecule/residues/shapes.h"

/* Pairs the wanted residues, or with NULL all, by number and, if asked, by chain. Copies share both, so they pair in
 * order; one that the file lacks may have the first, if no other does. False if memory runs out. */
bool km_pair_by_number(const km_structure *model, const km_structure *file, bool by_chain, const bool is_wanted[],
                       int mapping[]);

/* Gives each of the model's atoms the position of the atom with its name, old or new, or else NaN. Of two residues that
 * differ in type, only the backbones match. */
void km_copy_matching_positions(const km_structure *model, const km_structure *file, const km_shapes *shapes,
                                const int mapping[], km_vec3 out[]);

#endif
