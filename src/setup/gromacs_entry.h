/* An entry that is a GROMACS system: a topology, its coordinates and its run parameters. */
#ifndef KM_SETUP_GROMACS_ENTRY_H
#define KM_SETUP_GROMACS_ENTRY_H

#include "molecule/molecules.h"
#include "molecule/residues/shapes.h"

/* Fails unless the entry is alone, and the def asks for nothing that the files settle. */
km_status km_check_gromacs_entry(const km_molecules_def *def, const km_molecule_def *entry, km_error *err);

/* `out` starts zeroed; free its arenas, also on failure. Its molecules end whole and connected. */
km_status km_read_gromacs_entry(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                km_molecules *out, km_error *err);

#endif
