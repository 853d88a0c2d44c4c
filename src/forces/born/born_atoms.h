/* The parameters that a generalized Born model gives to an atom. */
#ifndef KM_FORCES_BORN_BORN_ATOMS_H
#define KM_FORCES_BORN_BORN_ATOMS_H

#include "molecule/molecules.h"

#include <kinemol/forcefield.h>

typedef struct km_born_atom {
    double radius;             /* R */
    double inner_radius;       /* rho: R less the model's offset */
    double scaled_radius;      /* s: the sphere with which it descreens others; negative for GBn2's sulfur */
    double alpha, beta, gamma; /* of the polynomial that rescales its descreening */
} km_born_atom;

km_born_atom km_born_atom_of(const km_molecules *molecules, const km_forcefield_def *def, int atom);

/* GBn2, which holds folded RNA better, unless a prmtop has brought other radii than it was fitted with. */
km_solvent km_choose_born_model(const km_molecules *molecules);
/* Warns if a prmtop has given a polymer other radii than the solvent model was fitted with. */
void km_warn_of_other_radii(const km_molecules *molecules, km_solvent solvent, const km_notes *notes);

#endif
