/* The force field of solute tempering (REST2: Wang, Friesner and Berne, J. Phys. Chem. B 115, 9431, 2011). */
#ifndef KM_MOLECULE_TEMPERING_H
#define KM_MOLECULE_TEMPERING_H

#include "base/error.h"
#include "molecule/molecules.h"

/* Whether the model can scale the chosen atoms apart from the others. */
km_status km_check_tempering(const km_molecules *molecules, const bool chosen[], km_error *err);

/* The same molecules, with the pairs and torsions among the chosen atoms times `scale`, and those between them and the
 * others times its root. A torsion belongs to its two end atoms. What differs is in the arena, and the rest is
 * borrowed, so the result is never destroyed. */
km_status km_temper_molecules(const km_molecules *molecules, const bool chosen[], double scale, km_arena *arena,
                              const km_molecules **out, km_error *err);

#endif
