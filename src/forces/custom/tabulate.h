/* Turns an expression for a pair's energy into the tables of forces/potentials/splines.h. */
#ifndef KM_FORCES_CUSTOM_TABULATE_H
#define KM_FORCES_CUSTOM_TABULATE_H

#include "base/text/expression.h"

enum { KM_MOST_PAIR_KINDS = 100 };

/* Atoms of one kind are alike in all that the expression reads. Its variables are r, then the uniform parameters, then
 * each of the atoms' own for the first atom and for the second. */
typedef struct km_pair_formula {
    km_expression energy;
    int n_uniform, n_own, n_kinds;
    const double *own; /* n_own for each kind */
    /* Unless this is 0, the kinds before it are first atoms, the rest are second ones, and no other pair counts. */
    int first_against;
    double cutoff;
    bool is_shifted;
} km_pair_formula;

typedef struct km_pair_splines {
    km_arena arena;
    float *slopes, *energies; /* four for each cell */
} km_pair_splines;

int km_cells_in_row(double cutoff);

/* `out` starts zeroed; free its arena, also on failure. */
km_status km_tabulate_formula(const km_pair_formula *formula, const double uniform[], km_pair_splines *out,
                              km_error *err);

#endif
