/* The processes of an MPI launcher. Without MPI, or without a launcher, there is one. */
#ifndef KM_CLI_RANKS_H
#define KM_CLI_RANKS_H

#include <kinemol/simulation.h>

/* Starts MPI only if a launcher started this process. Those processes share a study that give the same number. */
km_status km_mpi_start(uint32_t study, km_ranks *ranks, km_error *err);
int km_mpi_rank(void);
void km_mpi_finish(void);

#endif
