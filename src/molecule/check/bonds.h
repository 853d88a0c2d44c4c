/* The bonds of a structure as its file has it, with nothing completed. */
#ifndef KM_MOLECULE_CHECK_BONDS_H
#define KM_MOLECULE_CHECK_BONDS_H

#include "molecule/residues/shapes.h"

/* Standard residues get their own bonds, however those are stretched, and other residues get theirs by distance. So do
 * chains, disulfides and the links of ligands. Bonds that the file declares stay, but for those to metals. The
 * structure must be identified, and ends connected. False if memory runs out. */
bool km_infer_bonds(const km_shapes *shapes, km_structure *structure);

#endif
