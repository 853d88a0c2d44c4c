/* A force field's <LennardJonesForce>: its types' parameters, and its off-diagonal pairs (NBFIX). */
#ifndef KM_MOLECULE_FORCEFIELD_NBFIX_H
#define KM_MOLECULE_FORCEFIELD_NBFIX_H

#include "molecule/forcefield/tables.h"

/* Sets each type's lj_rule and table_type, and makes the table. */
km_status km_tabulate_nbfix(km_forcefield_tables *tables, km_error *err);

bool km_has_nbfix(const km_forcefield_tables *tables, int first_type, int second_type);

/* Gives the parameters the table, if there is one. */
void km_copy_nbfix(const km_forcefield_tables *tables, km_parameters *out);

#endif
