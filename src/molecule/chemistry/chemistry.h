/* Chemistry for what the force field has no template for: ligands, modified and cross-linked residues, and rare ions.
 * docs/ligands.md describes the method. */
#ifndef KM_MOLECULE_CHEMISTRY_CHEMISTRY_H
#define KM_MOLECULE_CHEMISTRY_CHEMISTRY_H

#include "base/error.h"
#include "molecule/chemistry/tables.h"
#include "molecule/forcefield/tables.h"
#include "molecule/records.h"
#include "molecule/residues/shapes.h"

#include <kinemol/molecules.h>

enum { KM_MOST_LIGAND_ATOMS = 1000 }; /* heavy ones, in one residue or one drawing */

/* Set the pointers and zero the rest; free the arena. */
typedef struct km_chemistry {
    const km_chemistry_tables *tables;
    const km_forcefield_tables *forcefield;
    const km_shapes *shapes;
    const km_records *records;
    const km_molecule_def *entry;
    const km_notes *notes;
    km_arena arena;
    km_map orders; /* of the multiple bonds of nonstandard residues, by their two atoms, the lower first */
} km_chemistry;

/* Gives the `generic` residues of a completed structure their bond orders, formal charges and hydrogens. Residues keep
 * their numbers. The structure is replaced, and ends connected. */
km_status km_complete_ligands(km_chemistry *chemistry, const bool generic[], km_structure *structure, km_error *err);

#endif
