#include "app/batch/ranks.h"

#include <limits.h>
#include <stdlib.h>

static int rank, count = 1, on_node;

int km_rank(void) { return rank; }
int km_rank_count(void) { return count; }

int km_ranks_on_node(void)
{
    const char *const sizes[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "SLURM_STEP_TASKS_PER_NODE"};
    long found = on_node;
    for (size_t i = 0; found < 1 && i < sizeof sizes / sizeof *sizes; i++) {
        const char *size = getenv(sizes[i]);
        found = size ? strtol(size, NULL, 10) : 0;
    }
    return found >= 1 && found <= INT_MAX ? (int)found : 1;
}

double km_ranks_first(double value)
{
    value = rank == 0 ? value : 0;
    km_ranks_sum(&value, 1);
    return value;
}

#ifdef KM_WITH_MPI

#include <mpi.h>

/* MPI's own errors end the whole job, which is its default. */
static bool started;
static MPI_Comm sharers;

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

km_status km_ranks_start(uint32_t study, km_error *err)
{
    if (!is_one_of_several())
        return KM_OK;
    int provided;
    if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided) != MPI_SUCCESS)
        return km_fail(err, KM_ERR_IO, "MPI did not start");
    started = true;
    MPI_Comm node;
    MPI_Comm_split(MPI_COMM_WORLD, (int)(study & INT_MAX), 0, &sharers);
    MPI_Comm_rank(sharers, &rank);
    MPI_Comm_size(sharers, &count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &on_node);
    MPI_Comm_free(&node);
    if (provided < MPI_THREAD_FUNNELED)
        return km_fail(err, KM_ERR_INPUT, "this MPI does not allow threads; use another, or start one process");
    return KM_OK;
}

void km_ranks_finish(void)
{
    if (!started)
        return;
    MPI_Barrier(MPI_COMM_WORLD); /* a launcher kills the others once one has left with a failure */
    MPI_Finalize();
}

km_status km_ranks_agree(km_status status, km_error *err)
{
    if (!started)
        return status;
    int first = status == KM_OK ? count : rank, code = status;
    MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, sharers);
    if (first == count)
        return status;
    MPI_Bcast(&code, 1, MPI_INT, first, sharers);
    MPI_Bcast(err->message, sizeof err->message, MPI_CHAR, first, sharers);
    return (km_status)code;
}

void km_ranks_sum(double values[], int n)
{
    if (started)
        MPI_Allreduce(MPI_IN_PLACE, values, n, MPI_DOUBLE, MPI_SUM, sharers);
}

void km_ranks_swap(void *block, size_t bytes, int other)
{
    enum { MOST = 1 << 30 }; /* MPI counts in int */
    for (size_t done = 0; done < bytes; done += MOST)
        MPI_Sendrecv_replace((char *)block + done, bytes - done < MOST ? (int)(bytes - done) : MOST, MPI_BYTE, other, 0,
                             other, 0, sharers, MPI_STATUS_IGNORE);
}

#else

km_status km_ranks_start(uint32_t study, km_error *err)
{
    (void)study, (void)err;
    return KM_OK;
}

void km_ranks_finish(void) {}

km_status km_ranks_agree(km_status status, km_error *err)
{
    (void)err;
    return status;
}

void km_ranks_sum(double values[], int n) { (void)values, (void)n; }
void km_ranks_swap(void *block, size_t bytes, int other) { (void)block, (void)bytes, (void)other; }

#endif
