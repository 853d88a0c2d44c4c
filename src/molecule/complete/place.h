/* Positions for the atoms that a structure lacked. */
#ifndef KM_MOLECULE_COMPLETE_PLACE_H
#define KM_MOLECULE_COMPLETE_PLACE_H

#include "molecule/residues/shapes.h"

typedef struct km_atom_origin {
    const km_residue_shape *shape; /* NULL in a ligand */
    int row;
    bool missing;
    bool mirrored; /* its residue is the mirror image of the shape: a D amino acid */
} km_atom_origin;

/* Builds each missing atom of a connected structure on its neighbours, as its shape has it. Bonds that can turn are
 * set to avoid clashes and to form hydrogen bonds, and rings are closed. The other atoms do not move. False if memory
 * runs out. */
bool km_place_missing_atoms(km_structure *structure, const km_atom_origin origins[]);

#endif
