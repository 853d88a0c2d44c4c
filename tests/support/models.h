/* Structures before and after completion, for tests of what edits them in between. */
#ifndef KM_TESTS_MODELS_H
#define KM_TESTS_MODELS_H

#include "support/samples.h"

#define PROTEIN_FILE KM_SOURCE_DIR "/inputs/1ycr.pdb.gz"

/* Those of standard_shapes, with their other names and their modifications. */
const km_shapes *shipped_shapes(void);

/* These notes go to notes_of_load, which the call empties. */
const km_notes *fresh_notes(void);

/* The selected atoms of a file, identified and connected. Free the arena. */
km_structure read_model(const char *path, const char *select);
/* Writes it to a file, which stays until the next call. */
const char *write_model(km_structure *structure);
/* Completes it and frees its arena. Notes are left as they are. */
km_molecules *complete_model(km_structure *structure);

/* By its number, in the first chain that has it. */
int residue_numbered(const km_structure *structure, int number);
km_vec3 position_of(const km_structure *structure, int number, const char *name);
/* In degrees, of four names with blanks between them, such as "-C N CA C"; - and + mean the neighbours. */
double named_torsion(const km_structure *structure, int number, const char *names);
#define assert_angle(found, wanted, tolerance) assert_close(remainder((found) - (wanted), 360), 0, tolerance)

/* Of the bonds of selected heavy atoms, the largest departure from the force field's length. */
double worst_bond(const km_molecules *molecules, const char *selection);
/* The least distance from a selected heavy atom to another that is more than three bonds away. */
double closest_contact(const km_molecules *molecules, const char *selection);
/* No centre is inverted, no peptide bond but a proline's is cis, and no ring is threaded. */
void assert_faultless(const km_molecules *molecules);

#endif
