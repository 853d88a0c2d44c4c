/* Metal sites: which atoms coordinate a metal, and the terms that keep them there. docs/deposited.md has the model. */
#ifndef KM_MOLECULE_METALS_SITES_H
#define KM_MOLECULE_METALS_SITES_H

#include "molecule/parameters.h"
#include "molecule/space/grid.h"
#include "molecule/structure.h"

#include <kinemol/base.h>

enum { KM_MOST_DONORS = 12 };

bool km_is_alkali(int element);

/* Whether two atoms are a metal and a donor of electrons, near enough for a bond. */
bool km_coordinates(const km_structure *structure, int metal, int atom);

/* Lists the donors of a metal in other residues, and returns how many. The grid holds all atoms. */
int km_list_donors(const km_structure *structure, const km_grid *grid, int metal, bool with_water,
                   int donors[KM_MOST_DONORS]);

/* Whether a metal ion has a site, and is not part of the bulk. */
bool km_is_bound(const km_structure *structure, const km_grid *grid, int metal);

/* Bonds each metal of a connected structure to its donors in other residues, unless it has such a bond already, and
 * connects it again. Water and the alkali metals count only in an implicit solvent. False if memory runs out. */
bool km_bond_metals(km_structure *structure, bool implicit_solvent, const km_notes *notes);

/* Adds the terms that hold those bonds and their angles as they are, and moves charge along them. In an implicit
 * solvent, a metal whose ligands are mostly the absent water is also tied to the polar atoms of its second shell. False
 * if memory runs out. */
bool km_hold_metals(const km_structure *structure, bool implicit_solvent, km_parameters *parameters);

/* Adds a term that holds an angle as it is, unless it is about straight at a metal, where the others hold it. */
void km_hold_angle(const km_structure *structure, int a, int centre, int b, double stiffness,
                   km_parameters *parameters);

#endif
