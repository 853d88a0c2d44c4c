/* Reading a structure file with its records, one stage at a time. */
#ifndef KM_TESTS_DEPOSITED_H
#define KM_TESTS_DEPOSITED_H

#include "molecule/records.h"

#include <kinemol/molecules.h>

/* One small entry in both formats: a peptide with a gap and a disulfide to its mate, a zinc on the twofold axis, and a
 * ligand whose second location is bonded to the peptide. */
#define RECORDS_PDB KM_SOURCE_DIR "/tests/fuzz/inputs/pdb/records.pdb"
#define RECORDS_CIF KM_SOURCE_DIR "/tests/fuzz/inputs/mmcif/records.cif"

/* Each reading replaces the last, and starts notes_of_load anew; `kept_notes` adds to that. */
extern km_structure as_read;
extern km_records records;
extern const km_notes kept_notes;

/* These identify what they read. The second fails the test if the reading does. */
km_status try_deposited(km_molecule_def entry);
void read_deposited(const char *text);

/* The atom with a label such as "SG of CYS 5 in chain A", which must exist. */
int atom_labelled(const km_structure *structure, const char *label);
bool lists_bond(const km_structure *structure, const char *first, const char *second);

/* Such as "A:CYS1 A:CYS5". It lasts until the next call. */
const char *residues_of(const km_structure *structure);

#endif
