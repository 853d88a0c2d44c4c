#include "base/math/dense.h"

#include <dlfcn.h>
#include <lapacke.h>
#include <string.h>

/* Stores a function's address in the pointer at `function`. The library then stays loaded. */
static km_status find(const char *name, void *function, km_error *err)
{
    static void *_Atomic library;
    if (!library)
        library = dlopen(KM_LAPACKE, RTLD_LAZY);
    void *address = library ? dlsym(library, name) : NULL;
    if (!address)
        return km_fail(err, KM_ERR_IO, "cannot load LAPACKE (%s); install it, or add its folder to LD_LIBRARY_PATH",
                       dlerror());
    memcpy(function, (const void *)&address, sizeof address);
    return KM_OK;
}

km_status km_dense_load(km_error *err)
{
    void *function;
    KM_TRY(find("LAPACKE_dsyevd", (void *)&function, err));
    return find("dgemm_", (void *)&function, err);
}

static km_status status_of(lapack_int info, const char *what, km_error *err)
{
    if (info == LAPACK_WORK_MEMORY_ERROR)
        return km_no_memory(err, what);
    return info == 0 ? KM_OK : km_fail(err, KM_ERR_NUMERIC, "LAPACK failed with code %d on %s", (int)info, what);
}

/* Even an empty matrix needs a stride of 1, or LAPACK prints a complaint and may end the program. */
static int stride_of(int rows) { return rows > 0 ? rows : 1; }

km_status km_dense_eigen(int n, double matrix[], double values[], km_error *err)
{
    enum { MOST_ROWS = 32000 }; /* the workspace, 2 n^2 + 6 n + 1, is counted in 32 bits */
    if (n > MOST_ROWS)
        return km_fail(err, KM_ERR_INPUT, "a matrix has %d rows, and the limit for its eigenvalues is %d", n,
                       MOST_ROWS);
    __typeof__(LAPACKE_dsyevd) *dsyevd;
    KM_TRY(find("LAPACKE_dsyevd", (void *)&dsyevd, err));
    return status_of(dsyevd(LAPACK_COL_MAJOR, 'V', 'U', n, matrix, stride_of(n), values), "a matrix's eigenvalues",
                     err);
}

km_status km_dense_cholesky(int n, double matrix[], double least_pivot, int pivots[], int *rank, km_error *err)
{
    __typeof__(LAPACKE_dpstrf) *dpstrf;
    KM_TRY(find("LAPACKE_dpstrf", (void *)&dpstrf, err));
    *rank = 0; /* it is not set for an empty matrix */
    const lapack_int info = dpstrf(LAPACK_COL_MAJOR, 'L', n, matrix, stride_of(n), pivots, rank, least_pivot);
    if (*rank > 0 && matrix[0] * matrix[0] <= least_pivot) /* dpstrf takes its first pivot if that is positive at all */
        *rank = 0;
    for (int i = 0; i < n; i++)
        pivots[i]--;
    return status_of(info == 1 ? 0 : info, "a matrix's factor", err); /* 1 only says that the rank is below n */
}

km_status km_dense_multiply(bool transposed, int rows, int columns, int inner, const double A[], const double B[],
                            double C[], km_error *err)
{
    /* LAPACKE brings a BLAS, but not always its C interface. Fortran takes the lengths of the strings last. */
    void (*dgemm)(const char *, const char *, const int *, const int *, const int *, const double *, const double *,
                  const int *, const double *, const int *, const double *, double *, const int *, size_t, size_t);
    KM_TRY(find("dgemm_", (void *)&dgemm, err));
    const double one = 1, zero = 0;
    const int strides[] = {stride_of(transposed ? inner : rows), stride_of(inner), stride_of(rows)};
    dgemm(transposed ? "T" : "N", "N", &rows, &columns, &inner, &one, A, &strides[0], B, &strides[1], &zero, C,
          &strides[2], 1, 1);
    return KM_OK;
}
