/* Says what chemistry each ligand was given. */
#ifndef KM_MOLECULE_CHEMISTRY_LIGAND_NOTES_H
#define KM_MOLECULE_CHEMISTRY_LIGAND_NOTES_H

#include "molecule/records.h"

typedef struct km_ligand_origin {
    const char *source; /* of its bond orders; NULL if it is no ligand */
    int n_absent;       /* the heavy atoms of its molecule that the file lacks */
    bool misses_formula, is_users;
    int n_added, n_dropped; /* hydrogens */
} km_ligand_origin;

/* One note for all residues that are alike. False if memory runs out. */
bool km_note_ligands(const km_structure *structure, const km_ligand_origin origins[], const km_records *records,
                     const km_notes *notes);

#endif
