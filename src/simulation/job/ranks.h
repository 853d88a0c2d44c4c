/* What the processes that share a study do together. Every rank calls each function, from its main thread. */
#ifndef KM_SIMULATION_JOB_RANKS_H
#define KM_SIMULATION_JOB_RANKS_H

#include "base/error.h"

#include <kinemol/simulation.h>

/* Gives every rank the status and the message of the first that failed. Work that can fail on one rank alone passes
 * through here before the ranks next wait for each other, so that none waits for ever. */
km_status km_ranks_agree(const km_ranks *ranks, km_status status, km_error *err);
/* Where the other ranks give zeros, this passes a number on exactly. */
void km_ranks_sum(const km_ranks *ranks, double values[], int n);
/* Gives every rank the value of the first. */
double km_ranks_first(const km_ranks *ranks, double value);

#endif
