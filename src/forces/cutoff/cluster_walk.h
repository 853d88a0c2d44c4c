/* How a kernel visits the pairs within a cutoff. A cluster's atoms are the rows, and its neighbours the columns.
 *
 * The list is coarse and long-lived. Every few steps it is pruned, which notes the gap from each row to the nearest
 * atom of each column. At every step a row then meets the columns whose gap the two can have closed by now. So no pair
 * is ever missed, and as a column beyond the cutoff adds only zeros, no bit depends on when the pruning was done.
 *
 * `force_over_r` is -(dE/dr) / r. */
#ifndef KM_FORCES_CUTOFF_CLUSTER_WALK_H
#define KM_FORCES_CUTOFF_CLUSTER_WALK_H

#include "base/cpu/simd_gather.h"
#include "base/cpu/simd_tables.h"
#include "forces/cutoff/cutoff.h"
#include "forces/pairs/virial.h"
#include "forces/potentials/lennard_jones.h"

typedef struct km_column {
    km_floats3 position;
    km_floats charge;
    km_floats3 force;
    km_ints classes;
    km_floats half_sigma, root_epsilon;
} km_column;
_Static_assert(sizeof(km_column) == KM_COLUMN_VECTORS * sizeof(km_floats), "the blocks make room for these");

/* One row's pairs with one column. Those that do not count have a `w` of zero. They also lie beyond any cutoff, unless
 * the softening is `of_excluded` and they would count if there were no bonds. */
typedef struct km_meeting {
    km_floats square, w; /* r^2, and its inverse as far as KM_LEAST_SQUARED_DISTANCE allows */
} km_meeting;

typedef struct km_walk {
    const km_cutoff_model *model;
    km_column *columns;
    bool wants_energies;

    /* The rows, and what they meet. Row k has the meetings from first[k] up to first[k + 1]. */
    const km_column *own;
    unsigned lanes;
    int first[KM_LANES + 1];
    int32_t met[KM_MOST_MEETINGS + KM_LANES]; /* bytes into `columns` */
    km_meeting meetings[KM_MOST_MEETINGS];
    km_floats force[3][KM_LANES]; /* reversed */
    km_floats vdw, electrostatic;
} km_walk;

/* Adds to the forces of the rows and the columns, and to the energies. */
typedef void (*km_rows_sum)(km_walk *walk, const void *constants);

KM_INLINE km_floats *km_vectors_of(const km_cutoff_work *work, int cluster)
{
    return (km_floats *)work->vectors + (size_t)cluster * KM_CLUSTER_VECTORS;
}

KM_INLINE km_floats *km_marks_of(const km_cutoff_work *work, int cluster)
{
    return (km_floats *)work->marks + (size_t)cluster * KM_MARK_VECTORS;
}

KM_INLINE km_floats3 km_triple(const km_floats vectors[]) { return (km_floats3){vectors[0], vectors[1], vectors[2]}; }

KM_INLINE km_floats3 *km_sums_of(const km_cutoff_work *work, int part, int cluster)
{
    const size_t page = (size_t)work->list.parts[part].page_number[(unsigned)cluster / KM_PAGE];
    return (km_floats3 *)work->sums[part].forces + page * KM_PAGE + (unsigned)cluster % KM_PAGE;
}

KM_INLINE void km_add3(km_floats3 *sum, km_floats3 part)
{
    *sum = (km_floats3){sum->x + part.x, sum->y + part.y, sum->z + part.z};
}

KM_INLINE km_floats3 km_from_to(km_floats3 from, km_floats3 to)
{
    return (km_floats3){to.x - from.x, to.y - from.y, to.z - from.z};
}

KM_INLINE km_vec3 km_exact_position(const km_floats v[], int lane)
{
    return km_add((km_vec3){v[KM_HIGH][lane], v[KM_HIGH + 1][lane], v[KM_HIGH + 2][lane]},
                  (km_vec3){v[KM_LOW][lane], v[KM_LOW + 1][lane], v[KM_LOW + 2][lane]});
}

KM_INLINE km_floats3 km_row_position(const km_walk *walk, int row)
{
    const km_floats3 *own = &walk->own->position;
    return (km_floats3){km_all(own->x[row]), km_all(own->y[row]), km_all(own->z[row])};
}

/* A row's Lennard-Jones parameters: those that it mixes, or else its two rows of the pair table. */
typedef struct km_lj_row {
    float half_sigma, root_epsilon;
    const float *table, *second_table; /* NULL if it has no type */
    bool is_inert;
} km_lj_row;

KM_INLINE km_lj_row km_lj_row_of(const km_walk *walk, int row)
{
    const km_vdw_table *table = &walk->model->table;
    const km_column *own = walk->own;
    km_lj_row lj = {own->half_sigma[row], own->root_epsilon[row], .is_inert = own->root_epsilon[row] == 0};
    if (table->n_classes > 0) {
        const int class = km_class_of_code(table, own->classes[row], KM_LANES);
        lj.table = table->rows[class];
        lj.second_table = lj.table ? lj.table + table->length : NULL;
        lj.is_inert = table->is_inert[class];
    }
    return lj;
}

typedef struct km_table_entries {
    km_floats first, second;
} km_table_entries;

KM_INLINE km_table_entries km_look_up(const km_lj_row *row, const km_column *column)
{
    int32_t mark;
    memcpy(&mark, &column->classes, sizeof mark);
    if (__builtin_expect(mark >= 0, 1)) {
        const uint32_t palette = (uint32_t)mark >> KM_PALETTE_SHIFT;
        return (km_table_entries){km_gather_front(row->table + palette, column->classes),
                                  km_gather_front(row->second_table + palette, column->classes)};
    }
    const km_ints classes = column->classes & ~KM_RARE_CLASS;
    return (km_table_entries){km_gather(row->table, classes), km_gather(row->second_table, classes)};
}

KM_INLINE km_lj km_lj_by_mixing(const km_lj_row *row, const km_column *column, km_floats w)
{
    return km_lj_at(column->half_sigma + row->half_sigma, column->root_epsilon * row->root_epsilon, w);
}

/* Returns force_over_r, which must be zero beyond the cutoff, and may add to energies in its `row`. */
typedef km_floats km_pair_formula(void *row, const km_column *column, km_meeting pairs);

KM_INLINE void km_sum_row(km_walk *walk, int row, km_pair_formula *formula, void *context)
{
    const km_floats3 from = km_row_position(walk, row);
    char *columns = (char *)walk->columns;
    km_floats3 on_row = {walk->force[0][row], walk->force[1][row], walk->force[2][row]};
    const km_meeting *meeting = walk->meetings + walk->first[row];
    for (const int32_t *met = walk->met + walk->first[row], *end = walk->met + walk->first[row + 1]; met < end; met++) {
        km_column *column = (km_column *)(columns + (uint32_t)*met);
        const km_floats force_over_r = formula(context, column, *meeting++);
        const km_floats3 d = km_from_to(from, column->position);
        const km_floats3 force = {force_over_r * d.x, force_over_r * d.y, force_over_r * d.z};
        km_add3(&on_row, force);
        km_add3(&column->force, force);
    }
    walk->force[0][row] = on_row.x, walk->force[1][row] = on_row.y, walk->force[2][row] = on_row.z;
}

/* Sets the part's sums of force, and adds to its energies. */
void KM_KERNEL(km_walk_part)(const km_cutoff_work *work, int part, km_rows_sum sum_rows, const void *constants);

#endif
