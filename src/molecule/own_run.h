/* How molecules that came with their run parameters are meant to be run. */
#ifndef KM_MOLECULE_OWN_RUN_H
#define KM_MOLECULE_OWN_RUN_H

#include <kinemol/studies.h>

typedef struct km_own_run {
    km_forcefield_def forcefield;
    km_dynamics_def dynamics;
    unsigned long checksum; /* of the topology, with all that it includes */
} km_own_run;

#endif
