/* Partial charges for the atoms of a fragment that have no template atom. */
#ifndef KM_MOLECULE_CHEMISTRY_CHARGES_H
#define KM_MOLECULE_CHEMISTRY_CHARGES_H

#include "molecule/chemistry/fragment.h"

/* The fragment has its hydrogens. `typed` is its compound with elements that MMFF94 knows. */
km_status km_charge_fragment(km_fragment_walk *walk, const km_compound *typed, const km_template_atom *const matched[],
                             const km_template *const nearest[], km_atom_parameters atoms[], km_error *err);

#endif
