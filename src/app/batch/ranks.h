/* The processes that share one study. Without MPI, or without a launcher, there is one. All but the first three
 * functions must be called by every rank, from its main thread. */
#ifndef KM_APP_RANKS_H
#define KM_APP_RANKS_H

#include "base/error.h"

#include <stddef.h>

int km_rank(void);
int km_rank_count(void);
/* The launcher's processes on this node, whichever study they run. */
int km_ranks_on_node(void);

/* Starts MPI only if a launcher started this process. Those processes share a study that give the same number. */
km_status km_ranks_start(uint32_t study, km_error *err);
void km_ranks_finish(void);

/* Gives every rank the status and the message of the first that failed. Work that can fail on one rank alone passes
 * through here before the ranks next wait for each other, so that none waits for ever. */
km_status km_ranks_agree(km_status status, km_error *err);
/* Where the other ranks give zeros, this passes a number on exactly. */
void km_ranks_sum(double values[], int n);
/* Gives every rank the value of the first. */
double km_ranks_first(double value);
/* Only two ranks call this, each naming the other. */
void km_ranks_swap(void *block, size_t bytes, int other);

#endif
