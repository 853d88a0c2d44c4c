/* Ends a driver when a call to kinemol fails. */
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <kinemol/kinemol.h>

#include <stdio.h>
#include <stdlib.h>

static km_error err;

static inline void require(km_status status)
{
    if (status == KM_OK)
        return;
    fprintf(stderr, "%s\n", err.message);
    exit(EXIT_FAILURE);
}

#endif
