/* The protons of a ligand at pH 7, by the rules of forcefields/chemistry.txt. */
#ifndef KM_MOLECULE_CHEMISTRY_PROTONATE_H
#define KM_MOLECULE_CHEMISTRY_PROTONATE_H

#include "base/error.h"
#include "molecule/chemistry/tables.h"
#include "molecule/compound.h"

typedef enum km_proton_role {
    KM_PROTONS_FIXED,
    KM_PROTONS_FREE,
    KM_PROTONS_AT_METAL /* it takes no proton, and gives one up more readily */
} km_proton_role;

/* The compound has only heavy atoms. With a `change`, its charge changes by just that much, at the likeliest sites; if
 * there are too few, the status is KM_ERR_INPUT. */
km_status km_protonate(const km_chemistry_tables *tables, const km_proton_role roles[], const int *change,
                       km_compound *compound, km_error *err);

#endif
