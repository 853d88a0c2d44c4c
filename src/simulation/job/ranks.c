#include "simulation/job/ranks.h"

void km_ranks_sum(const km_ranks *ranks, double values[], int n)
{
    if (ranks->count > 1)
        ranks->sum(ranks->user, values, n);
}

static double broadcast(const km_ranks *ranks, int from, double value)
{
    value = ranks->rank == from ? value : 0;
    km_ranks_sum(ranks, &value, 1);
    return value;
}

double km_ranks_first(const km_ranks *ranks, double value) { return broadcast(ranks, 0, value); }

static void broadcast_message(const km_ranks *ranks, int from, km_error *err)
{
    double bytes[sizeof err->message] = {0};
    for (size_t i = 0; ranks->rank == from && err->message[i]; i++)
        bytes[i] = (unsigned char)err->message[i];
    km_ranks_sum(ranks, bytes, sizeof err->message);
    for (size_t i = 0; i < sizeof err->message; i++)
        err->message[i] = (char)(unsigned char)bytes[i];
}

km_status km_ranks_agree(const km_ranks *ranks, km_status status, km_error *err)
{
    double failures = status != KM_OK;
    km_ranks_sum(ranks, &failures, 1);
    for (int from = 0; ranks->count > 1 && failures > 0 && from < ranks->count; from++) {
        const km_status theirs = (km_status)broadcast(ranks, from, status);
        if (theirs != KM_OK) {
            broadcast_message(ranks, from, err);
            return theirs;
        }
    }
    return status;
}
