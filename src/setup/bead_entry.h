/* An entry of molecules under a bead model: from its structure or sequence to the beads and terms of one copy. */
#ifndef KM_SETUP_BEAD_ENTRY_H
#define KM_SETUP_BEAD_ENTRY_H

#include "molecule/beads/beads.h"

/* What all entries share. */
typedef struct km_bead_loader {
    const km_molecules_def *def;
    const km_bead_model *model;
    const km_shapes *shapes;
    int n_chains; /* that sequences have named so far */
} km_bead_loader;

/* Reads the model's file, and lets `def` override what it may. */
km_status km_load_bead_model(const char *path, const km_molecules_def *def, km_bead_model *out, km_error *err);

/* Fails if molecules of atoms were given what only a bead model reads. */
km_status km_refuse_bead_keys(const km_molecules_def *def, km_error *err);

/* Without a shape, the beads are all at the origin. The outputs start zeroed; free their arenas, also on failure. */
km_status km_load_bead_entry(km_bead_loader *loader, const km_molecule_def *entry, km_structure *beads,
                             km_parameters *parameters, bool *has_shape, km_error *err);

/* Reads an entry's `coordinates`, which must have a record for each of `count` beads. */
km_status km_read_bead_positions(const char *path, const km_notes *notes, int count, km_vec3 positions[],
                                 km_error *err);

#endif
