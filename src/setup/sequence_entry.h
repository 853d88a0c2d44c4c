/* Entries of molecules that give a sequence. */
#ifndef KM_SETUP_SEQUENCE_ENTRY_H
#define KM_SETUP_SEQUENCE_ENTRY_H

#include "molecule/residues/sequence.h"

#include <kinemol/molecules.h>

bool km_has_sequence(const km_molecule_def *entry);

/* Refuses an entry that has no source of molecules or several, or keys that its source cannot use. */
km_status km_check_source(const km_molecule_def *entry, km_error *err);

/* Reads the entry's letters or file, with its `pairs` and `secondary`. `out` starts zeroed; free its arena. */
km_status km_read_sequence_entry(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                 km_sequence *out, km_error *err);
/* The same, where a file's r is a nucleotide. */
km_status km_read_calvados_sequence(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                    km_sequence *out, km_error *err);

/* Sets partner[r] for the residues from `first` on, which were built from this sequence and may have gained caps.
 * False if memory runs out. */
bool km_pair_as_built(const km_structure *structure, int first, const km_sequence *sequence, int partner[]);

#endif
