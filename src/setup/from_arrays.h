/* Molecules from a caller's arrays, of which nothing is trusted. */
#ifndef KM_SETUP_FROM_ARRAYS_H
#define KM_SETUP_FROM_ARRAYS_H

#include <kinemol/topology.h>

/* `molecules` starts zeroed. Free its arenas whether or not this succeeds. */
km_status km_read_arrays(const km_topology_def *def, km_molecules *molecules, km_error *err);
/* Continues a checksum over all that decides the energy of arrays that have been read without fault. */
unsigned long km_checksum_arrays(unsigned long sum, const km_topology_def *def);

#endif
