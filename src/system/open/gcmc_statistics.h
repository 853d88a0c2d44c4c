/* The averages of an open system. They are the tally of its force field, and so variables of the state. */
#ifndef KM_SYSTEM_OPEN_GCMC_STATISTICS_H
#define KM_SYSTEM_OPEN_GCMC_STATISTICS_H

#include "system/open/pools.h"

km_status km_add_gcmc_statistics(km_system *system, const km_pools *pools, km_error *err);

void km_gcmc_restart(km_state *state);
/* A round is begun, has its trials, and is ended. `weight` is an insertion's exp(-energy / kT). */
void km_gcmc_begin_round(km_state *state, double kT);
void km_gcmc_note_insertion(km_state *state, int parcel, double weight);
void km_gcmc_note_trial(km_state *state, int parcel, bool accepted);
void km_gcmc_end_round(km_state *state);

#endif
