/* The Born radii, and the forces that come from their dependence on the positions.
 *
 * Atom i is descreened by I, the sum over the other atoms of an integral H(r) over each one's sphere. Far apart, H is
 * a short polynomial in 1/r^2, which every pair goes through without a branch. Rows that have near columns are noted,
 * and then get the exact H, and GBn2's necks. */
#include "forces/all_pairs/tile_walk.h"
#include "forces/born/born_formulas.h"
#include "forces/born/neck.h"

typedef struct descreen_rows {
    km_row_run run;
    float far[KM_FAR_TERMS][KM_BLOCK];
    float radius[KM_BLOCK], inner_radius[KM_BLOCK], scaled_radius[KM_BLOCK];
    km_floats w[KM_BLOCK]; /* 1/r^2 */
    km_floats r[KM_BLOCK], inverse_r[KM_BLOCK];
    km_floats sum[KM_BLOCK];
} descreen_rows;

/* 1/r^2, which is finite even for atoms that coincide, or 0 for columns that do not come after the row. */
KM_INLINE km_floats find_w(const km_row_run *run, const km_tile *tile, int row)
{
    const km_floats3 d = km_separation(run, tile, row);
    const km_floats w = km_inverse(km_fma(d.z, d.z, km_fma(d.y, d.y, km_fma(d.x, d.x, km_all(1e-20F)))));
    return tile->on_diagonal ? km_keep(km_later_columns(run, tile, row), w) : w;
}

/* Returns each column's highest w. */
KM_INLINE km_floats measure(descreen_rows *r, const km_tile *tile)
{
    km_floats highest = km_all(0);
    for (int row = tile->begin; row < tile->end; row++) {
        r->w[row] = find_w(&r->run, tile, row);
        highest = km_max(highest, r->w[row]);
    }
    return highest;
}

/* The polynomial's argument: w, or 0 for near pairs. */
KM_INLINE km_floats if_far(km_floats w, float near_w) { return km_keep(w <= near_w, w); }

KM_INLINE void descreen_far(const km_born_model *born, descreen_rows *r, const km_tile *tile, bool some_near,
                            km_floats *sum)
{
    const km_floats c0 = km_load(born->far[0] + tile->column), c1 = km_load(born->far[1] + tile->column);
    const km_floats c2 = km_load(born->far[2] + tile->column);
    const float near_w = born->near_w;
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats w = some_near ? if_far(r->w[row], near_w) : r->w[row], w2 = w * w;
        r->sum[row] = km_fma(w2, km_parabola(w, c0, c1, c2), r->sum[row]);
        *sum = km_fma(w2, km_parabola(w, km_all(r->far[0][row]), km_all(r->far[1][row]), km_all(r->far[2][row])), *sum);
    }
}

/* A bit for each row that has a column with w above `least`. */
KM_INLINE uint32_t rows_within(const descreen_rows *r, const km_tile *tile, km_floats least)
{
    uint32_t rows = 0;
    for (int row = tile->end - 1; row >= tile->begin; row--)
        rows = 2 * rows + km_any(r->w[row] > least);
    return rows << tile->begin;
}

KM_INLINE void find_distances(descreen_rows *r, uint32_t rows)
{
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const km_floats w = km_min(km_max(r->w[row], km_all(1e-4F)), km_all(1 / KM_LEAST_SQUARED_DISTANCE));
        r->inverse_r[row] = km_root(w);
        r->r[row] = km_inverse(r->inverse_r[row]);
    }
}

/* The two slopes that a row keeps in the cache: of its own descreening, and of its columns'. */
typedef struct saved_slopes {
    km_floats of_row, of_columns;
} saved_slopes;

KM_INLINE void descreen_necks(const km_born_model *born, descreen_rows *r, const km_tile *tile, uint32_t rows,
                              saved_slopes saved[], km_floats *sum)
{
    const km_floats reach = km_load(born->radius + tile->column) + (float)KM_NECK_GAP;
    const km_floats *classes =
        (const km_floats *)(born->necks + (size_t)tile->column * (size_t)born->n_neck_classes * KM_NECK_VECTORS);
    const int *row_classes = born->neck_class + r->run.block_start;
    for (; rows; rows &= rows - 1, saved++) {
        const int row = __builtin_ctz(rows);
        const km_floats *neck = classes + (size_t)row_classes[row] * KM_NECK_VECTORS;
        const km_floats distance = r->r[row], inverse = r->inverse_r[row];
        const km_ints within = distance <= reach + r->radius[row];
        const km_descreening of_row = km_descreen_by_neck(distance, inverse, neck[KM_NECK_ROW_DISTANCE],
                                                          km_keep(within, neck[KM_NECK_ROW_HEIGHT]));
        const km_descreening of_columns = km_descreen_by_neck(distance, inverse, neck[KM_NECK_COLUMN_DISTANCE],
                                                              km_keep(within, neck[KM_NECK_COLUMN_HEIGHT]));
        r->sum[row] += of_row.value;
        *sum += of_columns.value;
        *saved = (saved_slopes){of_row.slope, of_columns.slope};
    }
}

/* `saved` has an entry for each of saved_rows, which include `rows`. With necks, the entries are added to. */
KM_INLINE void descreen_near(const km_born_model *born, descreen_rows *r, const km_tile *tile, uint32_t rows,
                             uint32_t saved_rows, saved_slopes saved[], km_floats *sum)
{
    const km_floats rho = km_load(born->inner_radius + tile->column), s = km_load(born->scaled_radius + tile->column);
    const float near_w = born->near_w;
    const bool necks = born->necks != NULL;
    for (uint32_t left = rows; left; left &= left - 1) {
        const int row = __builtin_ctz(left);
        km_floats *slope = &saved[__builtin_popcount(saved_rows & ((1U << row) - 1))].of_row;
        const km_descreening of_row =
            km_descreen_exactly(r->w[row] > near_w, r->r[row], r->inverse_r[row], km_all(r->inner_radius[row]), s);
        r->sum[row] += of_row.value;
        *slope = necks ? *slope + of_row.slope : of_row.slope;
    }
    for (uint32_t left = rows; left; left &= left - 1) {
        const int row = __builtin_ctz(left);
        km_floats *slope = &saved[__builtin_popcount(saved_rows & ((1U << row) - 1))].of_columns;
        const km_descreening of_columns =
            km_descreen_exactly(r->w[row] > near_w, r->r[row], r->inverse_r[row], rho, km_all(r->scaled_radius[row]));
        *sum += of_columns.value;
        *slope = necks ? *slope + of_columns.slope : of_columns.slope;
    }
}

/* Returns false if the cache cannot grow. */
KM_INLINE bool descreen_tile(const km_born_model *born, km_patch *patch, descreen_rows *r, const km_tile *tile,
                             int64_t number)
{
    km_floats sum = km_all(0);
    const km_floats saved_w = km_load(born->saved_w + tile->column);
    if (km_any(measure(r, tile) > saved_w)) {
        km_near_cache *near = &patch->near;
        if (near->n_rows + KM_BLOCK > near->capacity && !km_near_cache_grow(patch, KM_LANES))
            return false;
        const uint32_t saved_rows = rows_within(r, tile, saved_w);
        const uint32_t near_rows = born->necks ? rows_within(r, tile, km_all(born->near_w)) : saved_rows;
        saved_slopes *saved = (saved_slopes *)near->slopes + near->n_rows;
        near->tiles[near->n_tiles++] = (km_near_tile){number, saved_rows};
        near->n_rows += (size_t)__builtin_popcount(saved_rows);
        descreen_far(born, r, tile, true, &sum);
        find_distances(r, saved_rows);
        if (born->necks)
            descreen_necks(born, r, tile, saved_rows, saved, &sum);
        descreen_near(born, r, tile, near_rows, saved_rows, saved, &sum);
    } else {
        descreen_far(born, r, tile, false, &sum);
    }
    km_add_to(patch->column_sums.scalar + tile->column, sum);
    return true;
}

static void descreen(const km_tile_work *work, km_patch *patch)
{
    const km_born_model *born = work->model->born;
    km_clear_sums(patch, patch->row_sums.scalar, patch->column_sums.scalar);
    patch->near.n_tiles = patch->near.n_rows = 0;
    patch->near.too_crowded = false;
    int64_t number = 0;
    descreen_rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        for (int k = 0; k < KM_FAR_TERMS; k++)
            km_load_rows(r.far[k], &r.run, born->far[k]);
        km_load_rows(r.radius, &r.run, born->radius);
        km_load_rows(r.inner_radius, &r.run, born->inner_radius);
        km_load_rows(r.scaled_radius, &r.run, born->scaled_radius);
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES) {
            const km_tile tile = km_tile_at(work, &r.run, column);
            if (!descreen_tile(born, patch, &r, &tile, number++))
                return;
        }
        km_flush_row_scalars(patch, &r.run, r.sum);
    }
}

KM_INLINE km_floats sum_over_slabs(const km_tile_work *work, int atom)
{
    km_floats sum = km_all(0);
    for (int s = 0; s < work->n_slabs; s++)
        sum += km_load(work->sums[s].scalar + atom);
    return sum;
}

static void find_radii(const km_tile_work *work, km_span atoms)
{
    const km_born_model *born = work->model->born;
    for (int i = atoms.begin; i < atoms.end; i += KM_LANES) {
        const km_born_radii radii =
            km_radii_from(sum_over_slabs(work, i), km_load(born->radius + i), km_load(born->inner_radius + i),
                          km_load(born->alpha + i), km_load(born->beta + i), km_load(born->gamma + i));
        km_store(work->born_radius + i, radii.radius);
        km_store(work->inverse_born_radius + i, radii.inverse);
        km_store(work->born_slope + i, radii.slope);
    }
}

/* Adds each atom's term with itself and its surface term to dE/dB, and turns that into dE/dI. */
static double find_dE_dI(const km_tile_work *work, km_span atoms)
{
    const km_born_model *born = work->model->born;
    double energy = 0;
    for (int i = atoms.begin; i < atoms.end; i += KM_LANES) {
        const km_floats inverse = km_load(work->inverse_born_radius + i);
        const km_own_solvation own =
            km_solvation_of(born->kappa * km_load(work->born_radius + i), inverse, born->inverse_dielectric,
                            km_load(work->model->charge + i), km_load(born->radius + i), km_load(born->surface + i));
        const km_floats by_log_radius = 0.5F * sum_over_slabs(work, i) + own.by_log_radius;
        km_store(work->dE_dI + i, by_log_radius * inverse * km_load(work->born_slope + i));
        if (work->wants_energies)
            energy += km_total_as_double(own.energy);
    }
    return energy;
}

typedef struct chain_rows {
    km_row_run run;
    float dE_dI[KM_BLOCK];
    float far[KM_FAR_TERMS][KM_BLOCK]; /* of the slope */
    km_floats force_over_r[KM_BLOCK];
    km_floats3 force[KM_BLOCK];
} chain_rows;

/* The term far[k] / r^(2k + 4) has the slope -(2k + 4) far[k] / r^(2k + 6). */
KM_INLINE km_floats far_slopes(const km_born_model *born, int k, int atom)
{
    return (float)(2 * k + 4) * km_load(born->far[k] + atom);
}

KM_INLINE void far_forces(const km_born_model *born, chain_rows *r, const km_tile *tile, bool some_near,
                          km_floats dE_dI, const km_floats held[])
{
    const km_floats c0 = far_slopes(born, 0, tile->column), c1 = far_slopes(born, 1, tile->column);
    const km_floats c2 = far_slopes(born, 2, tile->column);
    const float near_w = born->near_w;
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats any_w = find_w(&r->run, tile, row), w = some_near ? if_far(any_w, near_w) : any_w;
        const km_floats of_columns =
            km_parabola(w, km_all(r->far[0][row]), km_all(r->far[1][row]), km_all(r->far[2][row]));
        r->force_over_r[row] =
            km_fma(km_fma(of_columns, dE_dI, km_parabola(w, c0, c1, c2) * r->dE_dI[row]), w * w * w, held[row]);
    }
}

/* Returns the entry after those of this tile. */
KM_INLINE const saved_slopes *near_forces(chain_rows *r, uint32_t rows, const saved_slopes *saved, km_floats dE_dI)
{
    for (; rows; rows &= rows - 1, saved++) {
        const int row = __builtin_ctz(rows);
        r->force_over_r[row] -= km_fma(saved->of_columns, dE_dI, saved->of_row * r->dE_dI[row]);
    }
    return saved;
}

static void add_chain_forces(const km_tile_work *work, km_patch *patch)
{
    const km_born_model *born = work->model->born;
    const km_near_cache *near = &patch->near;
    const saved_slopes *saved = (const saved_slopes *)near->slopes;
    static const km_floats none_held[KM_BLOCK];
    size_t next_near = 0;
    int64_t number = 0;
    chain_rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        km_load_rows(r.dE_dI, &r.run, work->dE_dI);
        for (int k = 0; k < KM_FAR_TERMS; k++)
            for (int row = 0; row < KM_BLOCK; row += KM_LANES)
                km_store(r.far[k] + row, far_slopes(born, k, r.run.block_start + row));
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES, number++) {
            const km_tile tile = km_tile_at(work, &r.run, column);
            const km_floats dE_dI = km_load(work->dE_dI + column);
            const km_floats *held = number < patch->n_held_tiles ? km_held_forces(patch, number) : none_held;
            if (next_near < near->n_tiles && near->tiles[next_near].number == number) {
                far_forces(born, &r, &tile, true, dE_dI, held);
                saved = near_forces(&r, near->tiles[next_near++].rows, saved, dE_dI);
            } else {
                far_forces(born, &r, &tile, false, dE_dI, held);
            }
            km_apply_tile_forces(patch, &r.run, &tile, r.force_over_r, r.force);
        }
        km_flush_row_forces(patch, &r.run, r.force);
    }
}

const km_born_kernels KM_KERNEL(km_born_kernels) = {descreen, find_radii, find_dE_dI, add_chain_forces};
