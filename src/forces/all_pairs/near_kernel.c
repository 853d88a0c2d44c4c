/* The fast forces (fast_forces.h) over the tiles whose atoms may be within their reach. */
#include "forces/all_pairs/tile_walk.h"
#include "forces/born/fast_forces.h"

typedef struct near_rows {
    km_row_run run;
    km_row_atoms atoms;
    float dE_dI[KM_BLOCK], volume[KM_BLOCK];
    km_floats3 force[KM_BLOCK];
} near_rows;

static void bound_clusters(const km_tile_work *work, km_span atoms)
{
    for (int first = atoms.begin; first < atoms.end; first += KM_LANES) {
        km_near_sphere *sphere = &work->spheres[first / KM_LANES];
        km_floats squares = km_all(0);
        for (int axis = 0; axis < 3; axis++) {
            const km_floats x = km_load(work->high[axis] + first);
            sphere->centre[axis] = km_total(x) / KM_LANES;
            squares += (x - sphere->centre[axis]) * (x - sphere->centre[axis]);
        }
        float highest = 0;
        for (int lane = 0; lane < KM_LANES; lane++)
            highest = squares[lane] > highest ? squares[lane] : highest;
        const float radius = sqrtf(highest) + KM_FAST_REACH;
        sphere->squared_radius = radius * radius;
    }
}

/* A bit for each row that may be within reach of the cluster. */
KM_INLINE uint32_t rows_near(const km_tile_work *work, const km_row_run *run, int column)
{
    const km_near_sphere *sphere = &work->spheres[column / KM_LANES];
    uint32_t rows = 0;
    for (int row = 0; row < KM_BLOCK; row += KM_LANES) {
        const int atom = run->block_start + row;
        const km_floats3 d = {km_load(work->high[0] + atom) - sphere->centre[0],
                              km_load(work->high[1] + atom) - sphere->centre[1],
                              km_load(work->high[2] + atom) - sphere->centre[2]};
        rows |= (uint32_t)km_bits_of_mask(km_square3(d) < sphere->squared_radius) << row;
    }
    return rows;
}

KM_INLINE km_floats volumes_at(const km_tile_model *model, int atom)
{
    return KM_FAST_VOLUME * km_load(model->born->far[0] + atom);
}

/* `bonded` is NULL for a tile in which every pair counts. */
KM_INLINE void tile_forces(const km_tile_work *work, const km_patch *patch, near_rows *r, const km_tile *tile,
                           uint32_t rows, const uint16_t *bonded)
{
    const km_tile_model *model = work->model;
    const km_fast_atoms columns = {km_load(model->charge + tile->column), km_load(model->half_sigma + tile->column),
                                   km_load(model->root_epsilon + tile->column),
                                   km_load(work->held_dE_dI + tile->column), volumes_at(model, tile->column)};
    km_floats3 on_columns = km_zero3();
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const km_fast_atoms own = {km_all(r->atoms.charge[row]), km_all(r->atoms.half_sigma[row]),
                                   km_all(r->atoms.root_epsilon[row]), km_all(r->dE_dI[row]), km_all(r->volume[row])};
        const km_floats3 separation = km_separation(&r->run, tile, row);
        const km_floats r2 = km_max(km_square3(separation), km_all(KM_LEAST_SQUARED_DISTANCE));
        km_floats force_over_r = km_fast_force_over_r(own, columns, r2, ~km_mask_of_bits(bonded ? bonded[row] : 0));
        if (bonded)
            force_over_r = km_keep(km_later_columns(&r->run, tile, row) &
                                       (km_load_ints(model->group + tile->column) != r->atoms.group[row]),
                                   force_over_r);
        km_add_scaled3(&on_columns, force_over_r, separation);
        km_add_scaled3(&r->force[row], force_over_r, separation);
    }
    km_add_to_columns(patch, tile, on_columns);
}

static void add_near_pairs(const km_tile_work *work, km_patch *patch)
{
    const km_tile_model *model = work->model;
    for (int axis = 0; axis < 3; axis++)
        km_clear_sums(patch, patch->row_sums.force[axis], patch->column_sums.force[axis]);
    near_rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        km_load_row_atoms(model, &r.run, &r.atoms);
        km_load_rows(r.dE_dI, &r.run, work->held_dE_dI);
        for (int row = 0; row < KM_BLOCK; row += KM_LANES)
            km_store(r.volume + row, volumes_at(model, r.run.block_start + row));
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES) {
            uint32_t rows = rows_near(work, &r.run, column);
            if (!rows || km_is_one_group(model, &r.run, column))
                continue;
            const km_tile tile = km_tile_at(work, &r.run, column);
            rows &= (uint32_t)((1ULL << tile.end) - (1ULL << tile.begin));
            const uint16_t *bonded = km_bonded_lanes(&r.atoms, column);
            if (bonded != km_no_bonds || km_may_share_a_group(model, &r.run, column)) /* true on the diagonal */
                tile_forces(work, patch, &r, &tile, rows, bonded);
            else
                tile_forces(work, patch, &r, &tile, rows, NULL);
        }
        km_flush_row_forces(patch, &r.run, r.force);
    }
}

const km_near_kernels KM_KERNEL(km_near_kernels) = {bound_clusters, add_near_pairs};
