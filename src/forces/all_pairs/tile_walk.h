/* How the kernels walk over the tiles of a patch. */
#ifndef KM_FORCES_ALL_PAIRS_TILE_WALK_H
#define KM_FORCES_ALL_PAIRS_TILE_WALK_H

#include "base/cpu/simd_math.h"
#include "forces/all_pairs/tiles.h"

/* Rows of one block that lie near each other, with positions measured from the first of them. A block is usually one
 * run; it is several where it holds molecules that have drifted apart. Arrays of rows are indexed within the block. */
typedef struct km_row_run {
    int block_start; /* the block's first atom */
    int begin, end;
    km_span columns; /* the clusters to visit, as atoms */
    float origin_high[3], origin_low[3];
    float position[3][KM_BLOCK];
} km_row_run;

KM_INLINE km_row_run km_before_first_run(const km_patch *patch)
{
    return (km_row_run){.block_start = patch->rows.begin};
}

static inline bool km_place_row(const km_tile_work *work, km_row_run *run, int row)
{
    const float reach = 4; /* nm; a float resolves 2.4e-7 nm there */
    const int atom = run->block_start + row;
    bool near = true;
    for (int axis = 0; axis < 3; axis++) {
        const float x =
            (work->high[axis][atom] - run->origin_high[axis]) + (work->low[axis][atom] - run->origin_low[axis]);
        run->position[axis][row] = x;
        near &= fabsf(x) < reach;
    }
    return near;
}

/* Returns false after the patch's last run. */
static inline bool km_next_run(const km_tile_work *work, const km_patch *patch, km_row_run *run)
{
    const int n_atoms = work->model->n_atoms;
    if (run->end == KM_BLOCK) {
        run->block_start += KM_BLOCK;
        run->end = 0;
    }
    run->begin = run->end;
    const int first = run->block_start + run->begin;
    if (first >= patch->rows.end || first >= n_atoms)
        return false;

    for (int axis = 0; axis < 3; axis++) {
        run->origin_high[axis] = work->high[axis][first];
        run->origin_low[axis] = work->low[axis][first];
        run->position[axis][run->begin] = 0;
    }
    do
        run->end++;
    while (run->end < KM_BLOCK && run->block_start + run->end < n_atoms && km_place_row(work, run, run->end));

    const int own_cluster = first - first % KM_LANES;
    run->columns.begin = own_cluster > patch->columns.begin ? own_cluster : patch->columns.begin;
    run->columns.end = n_atoms < patch->columns.end ? n_atoms : patch->columns.end;
    return true;
}

/* What all passes need of a tile. */
typedef struct km_tile {
    int column;       /* the cluster's first atom */
    int begin, end;   /* the rows that come before some column */
    bool on_diagonal; /* some columns do not come after some rows */
    km_floats3 position;
} km_tile;

KM_INLINE km_floats km_column_coordinate(const km_tile_work *work, const km_row_run *run, int column, int axis)
{
    return (km_load(work->high[axis] + column) - run->origin_high[axis]) +
           (km_load(work->low[axis] + column) - run->origin_low[axis]);
}

KM_INLINE km_tile km_tile_at(const km_tile_work *work, const km_row_run *run, int column)
{
    const int last_column = column + KM_LANES - 1 - run->block_start;
    return (km_tile){.column = column,
                     .begin = run->begin,
                     .end = last_column < run->end ? last_column : run->end,
                     .on_diagonal = column < run->block_start + run->end,
                     .position = {km_column_coordinate(work, run, column, 0),
                                  km_column_coordinate(work, run, column, 1),
                                  km_column_coordinate(work, run, column, 2)}};
}

/* From a row to the columns. */
KM_INLINE km_floats3 km_separation(const km_row_run *run, const km_tile *tile, int row)
{
    return (km_floats3){tile->position.x - run->position[0][row], tile->position.y - run->position[1][row],
                        tile->position.z - run->position[2][row]};
}

/* The columns that come after a row. */
KM_INLINE km_ints km_later_columns(const km_row_run *run, const km_tile *tile, int row)
{
    return km_lane_numbers() > run->block_start + row - tile->column;
}

KM_INLINE void km_load_rows(float rows[KM_BLOCK], const km_row_run *run, const float *atoms)
{
    memcpy(rows, atoms + run->block_start, KM_BLOCK * sizeof *rows);
}

/* The parameters of a run's rows, and the tiles in which they have bonded pairs. */
typedef struct km_row_atoms {
    float charge[KM_BLOCK], half_sigma[KM_BLOCK], root_epsilon[KM_BLOCK];
    int32_t group[KM_BLOCK];
    const km_bonded_tile *next_bonded, *end_bonded;
} km_row_atoms;

static inline void km_load_row_atoms(const km_tile_model *model, const km_row_run *run, km_row_atoms *r)
{
    const int block = run->block_start / KM_BLOCK;
    km_load_rows(r->charge, run, model->charge);
    km_load_rows(r->half_sigma, run, model->half_sigma);
    km_load_rows(r->root_epsilon, run, model->root_epsilon);
    memcpy(r->group, model->group + run->block_start, sizeof r->group);
    r->next_bonded = model->bonded_tiles + model->first_bonded_tile[block];
    r->end_bonded = model->bonded_tiles + model->first_bonded_tile[block + 1];
}

static const uint16_t km_no_bonds[KM_BLOCK];

/* Columns must be asked for in rising order. */
KM_INLINE const uint16_t *km_bonded_lanes(km_row_atoms *r, int column)
{
    while (r->next_bonded < r->end_bonded && r->next_bonded->column < column)
        r->next_bonded++;
    return r->next_bonded < r->end_bonded && r->next_bonded->column == column ? r->next_bonded->bonded : km_no_bonds;
}

KM_INLINE bool km_may_share_a_group(const km_tile_model *model, const km_row_run *run, int column)
{
    const km_group_range a = model->block_groups[run->block_start / KM_BLOCK];
    const km_group_range b = model->cluster_groups[column / KM_LANES];
    return a.lowest <= b.highest && b.lowest <= a.highest;
}

KM_INLINE bool km_is_one_group(const km_tile_model *model, const km_row_run *run, int column)
{
    const km_group_range a = model->block_groups[run->block_start / KM_BLOCK];
    const km_group_range b = model->cluster_groups[column / KM_LANES];
    return a.lowest == a.highest && b.lowest == b.highest && a.lowest == b.lowest;
}

/* Zeroes a patch's part of a pair of sums. */
static inline void km_clear_sums(const km_patch *patch, float *row_sums, float *column_sums)
{
    memset(row_sums + patch->rows.begin, 0, (size_t)(patch->rows.end - patch->rows.begin) * sizeof(float));
    memset(column_sums + patch->columns.begin, 0, (size_t)(patch->columns.end - patch->columns.begin) * sizeof(float));
}

KM_INLINE void km_add_to_columns(const km_patch *patch, const km_tile *tile, km_floats3 on_columns)
{
    km_add_to(patch->column_sums.force[0] + tile->column, on_columns.x);
    km_add_to(patch->column_sums.force[1] + tile->column, on_columns.y);
    km_add_to(patch->column_sums.force[2] + tile->column, on_columns.z);
}

/* Adds each force over r times its separation to the column's force, and to on_rows, which is subtracted later. */
KM_INLINE void km_apply_tile_forces(const km_patch *patch, const km_row_run *run, const km_tile *tile,
                                    const km_floats forces_over_r[KM_BLOCK], km_floats3 on_rows[KM_BLOCK])
{
    km_floats3 on_columns = km_zero3();
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats3 separation = km_separation(run, tile, row);
        const km_floats force_over_r = forces_over_r[row];
        km_add_scaled3(&on_columns, force_over_r, separation);
        km_add_scaled3(&on_rows[row], force_over_r, separation);
    }
    km_add_to_columns(patch, tile, on_columns);
}

/* For a tile whose number is below n_held_tiles. */
KM_INLINE km_floats *km_held_forces(const km_patch *patch, int64_t tile_number)
{
    return (km_floats *)patch->held_forces + tile_number * KM_BLOCK;
}

/* These two leave the rows' vectors zero for the next run. */
static inline void km_flush_row_forces(const km_patch *patch, const km_row_run *run, km_floats3 forces[KM_BLOCK])
{
    for (int row = run->begin; row < run->end; row++) {
        patch->row_sums.force[0][run->block_start + row] -= km_total(forces[row].x);
        patch->row_sums.force[1][run->block_start + row] -= km_total(forces[row].y);
        patch->row_sums.force[2][run->block_start + row] -= km_total(forces[row].z);
        forces[row] = km_zero3();
    }
}

static inline void km_flush_row_scalars(const km_patch *patch, const km_row_run *run, km_floats scalars[KM_BLOCK])
{
    for (int row = run->begin; row < run->end; row++) {
        patch->row_sums.scalar[run->block_start + row] += km_total(scalars[row]);
        scalars[row] = km_all(0);
    }
}

#endif
