/* What PLUMED would take, and then get wrong under kinemol. */
#ifndef KM_SIMULATION_PLUMED_CHECK_H
#define KM_SIMULATION_PLUMED_CHECK_H

#include "molecule/structure.h"
#include "simulation/plumed/script.h"

km_status km_plumed_check(const km_plumed_script *script, const km_structure *structure, int replicas,
                          bool has_barostat, km_error *err);

#endif
