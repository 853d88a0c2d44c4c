#include "ranks.h"

#include "errors.h"

static int rank;

int km_mpi_rank(void) { return rank; }

#ifdef KM_WITH_MPI

#include <limits.h>
#include <mpi.h>
#include <stdlib.h>

/* MPI's own errors end the whole job, which is its default. */
static bool started;
static MPI_Comm communicator;

static bool is_one_of_several(void)
{
    const char *const sizes[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const char *size = getenv(sizes[i]);
        if (size)
            return strtol(size, NULL, 10) > 1;
    }
    const char *tasks = getenv("SLURM_STEP_NUM_TASKS"); /* PMIx itself gives no size */
    return getenv("PMIX_RANK") && (!tasks || strtol(tasks, NULL, 10) > 1);
}

static void sum(void *user, double values[], int n)
{
    MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_DOUBLE, MPI_SUM, *(MPI_Comm *)user);
}

static void swap(void *user, void *block, size_t bytes, int other)
{
    enum { MOST = 1 << 30 }; /* MPI counts in int */
    for (size_t done = 0; done < bytes; done += MOST)
        MPI_Sendrecv_replace((char *)block + done, bytes - done < MOST ? (int)(bytes - done) : MOST, MPI_BYTE, other, 0,
                             other, 0, *(MPI_Comm *)user, MPI_STATUS_IGNORE);
}

km_status km_mpi_start(uint32_t study, km_ranks *ranks, km_error *err)
{
    if (!is_one_of_several())
        return KM_OK;
    int provided;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided) != MPI_SUCCESS)
        return FAIL(err, KM_ERR_IO, "MPI did not start");
    started = true;
    MPI_Comm node;
    MPI_Comm_split(MPI_COMM_WORLD, (int)(study & INT_MAX), 0, &communicator);
    MPI_Comm_rank(communicator, &rank);
    *ranks = (km_ranks){.rank = rank, .sum = sum, .swap = swap, .user = (void *)&communicator};
    MPI_Comm_size(communicator, &ranks->count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &ranks->on_node);
    MPI_Comm_free(&node);
    if (provided < MPI_THREAD_FUNNELED)
        return FAIL(err, KM_ERR_INPUT, "this MPI does not allow threads; use another, or start one process");
    return KM_OK;
}

void km_mpi_finish(void)
{
    if (!started)
        return;
    MPI_Barrier(MPI_COMM_WORLD); /* a launcher kills the others once one has left with a failure */
    MPI_Finalize();
}

#else

km_status km_mpi_start(uint32_t study, km_ranks *ranks, km_error *err)
{
    (void)study, (void)ranks, (void)err;
    return KM_OK;
}

void km_mpi_finish(void) {}

#endif
