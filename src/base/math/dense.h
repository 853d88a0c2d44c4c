/* Dense linear algebra, by LAPACKE. A matrix is stored column by column, with no gaps.
 *
 * The library is loaded at the first call and not linked, since OpenBLAS starts a thread for each core as it loads,
 * before main() could ask for fewer. Each thread reserves over 100 MB, and retries for ever if a limit on the address
 * space refuses that. So on a node with many cores, a batch job that needs no algebra at all would hang. */
#ifndef KM_BASE_DENSE_H
#define KM_BASE_DENSE_H

#include "base/error.h"

/* Loads the library now, for a caller that would rather learn of its absence before long work than after. */
km_status km_dense_load(km_error *err);

/* The eigenvalues of a symmetric matrix, rising. Its upper triangle is read, and it is replaced by the eigenvectors. */
km_status km_dense_eigen(int n, double matrix[], double values[], km_error *err);

/* Cholesky's factor L of a semidefinite matrix, with pivoting: A[pivots[i]][pivots[j]] = (L L')[i][j]. L replaces the
 * lower triangle. It ends after *rank columns, where no pivot is left above `least_pivot`. */
km_status km_dense_cholesky(int n, double matrix[], double least_pivot, int pivots[], int *rank, km_error *err);

/* C = A B or, if `transposed`, A' B. C has `rows` and `columns`, and B has `inner` rows. */
km_status km_dense_multiply(bool transposed, int rows, int columns, int inner, const double A[], const double B[],
                            double C[], km_error *err);

/* Summed in order, and without the library. */
static inline double km_dense_dot(int n, const double a[], const double b[])
{
    double sum = 0;
    for (int j = 0; j < n; j++)
        sum += a[j] * b[j];
    return sum;
}

#endif
