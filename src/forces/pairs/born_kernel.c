/* The Born radii, and the forces that come from their dependence on the positions.
 *
 * Atom i is descreened by I, the sum over the other atoms of an integral H(r) over each one's sphere. Far apart, H is
 * a short polynomial in 1/r^2, which every pair goes through without a branch. Rows that have near columns are noted,
 * and then get the exact H, and GBn2's necks. */
#include "forces/pairs/neck.h"
#include "forces/pairs/tile_walk.h"

/* Part of a descreening integral, and its derivative by r divided by r. */
typedef struct descreening {
    km_floats value, slope;
} descreening;

typedef struct descreen_rows {
    km_run run;
    float far[KM_FAR_TERMS][KM_BLOCK];
    float radius[KM_BLOCK], inner_radius[KM_BLOCK], scaled_radius[KM_BLOCK];
    km_floats r2[KM_BLOCK], sum[KM_BLOCK];
} descreen_rows;

/* Columns that do not come after the row are put out of reach. */
KM_INLINE km_floats squared_distance(const km_run *run, const km_tile *tile, int row, km_floats3 separation)
{
    const km_floats r2 = km_square3(separation);
    return tile->on_diagonal ? km_select(km_later_columns(run, tile, row), r2, km_all(1e30F)) : r2;
}

KM_INLINE km_floats parabola(km_floats w, km_floats c0, km_floats c1, km_floats c2)
{
    return km_fma(km_fma(c2, w, c1), w, c0);
}

/* A sphere of radius s, seen from an atom of inner radius rho:
 *     H = (1/L - 1/U + (r - s^2/r) (1/U^2 - 1/L^2) / 4 + ln(L/U) / (2r)) / 2,    U = r + s,  L = max(rho, |r - s|).
 * H is stationary in U, and in L unless the atom lies inside the sphere. */
KM_INLINE descreening descreen_exactly(km_ints near, km_floats r, km_floats inverse_r, km_floats rho, km_floats s)
{
    const km_floats upper = km_max(r + s, rho), lower = km_max(km_abs(r - s), rho);
    const km_floats l = km_inverse(lower), u = km_inverse(upper), l2 = l * l;
    const km_floats shell = 0.125F * km_fma(u, u, -l2), logarithm = km_log(lower * u) * (0.25F * inverse_r);
    const km_floats s2_by_r = s * s * inverse_r;
    const km_floats value = km_fma(r - s2_by_r, shell, km_fma(l - u, km_all(0.5F), logarithm));
    const km_floats slope = km_fma(km_fma(r + s2_by_r, shell, -logarithm), inverse_r, km_keep(s - r > rho, l2));
    const km_ints counted = near & (r + s >= rho);
    return (descreening){km_keep(counted, value), km_keep(counted, slope * inverse_r)};
}

KM_INLINE descreening descreen_by_neck(km_floats r, km_floats inverse_r, km_floats distance, km_floats height)
{
    const km_floats d = r - distance, d2 = d * d, d4 = d2 * d2;
    const km_floats shape = km_inverse(km_fma(km_fma(d4, km_all(3e5F), km_all(100)), d2, km_all(1)));
    const km_floats value = height * shape;
    return (descreening){value, value * shape * (km_fma(d4, km_all(-18e5F), km_all(-200)) * (d * inverse_r))};
}

/* Adds the far part of every pair, and returns a bit for each row that has a near column. */
KM_INLINE uint32_t descreen_far(const km_born_model *born, descreen_rows *r, const km_tile *tile, km_floats *sum)
{
    const km_floats c0 = km_load(born->far[0] + tile->column), c1 = km_load(born->far[1] + tile->column);
    const km_floats c2 = km_load(born->far[2] + tile->column), near_squared = km_all(born->near_squared);
    uint32_t near_rows = 0;
    for (int row = tile->end - 1; row >= tile->begin; row--) {
        const km_floats r2 = squared_distance(&r->run, tile, row, km_separation(&r->run, tile, row));
        const km_ints near = r2 < near_squared;
        const km_floats w = km_keep(~near, km_inverse(r2)), w2 = w * w;
        r->r2[row] = r2;
        r->sum[row] = km_fma(w2, parabola(w, c0, c1, c2), r->sum[row]);
        *sum = km_fma(w2, parabola(w, km_all(r->far[0][row]), km_all(r->far[1][row]), km_all(r->far[2][row])), *sum);
        near_rows = 2 * near_rows + km_any(near);
    }
    return near_rows << tile->begin;
}

KM_INLINE km_ints have_necks(const descreen_rows *r, int row, km_floats column_reach)
{
    const km_floats reach = column_reach + r->radius[row];
    return r->r2[row] <= reach * reach;
}

KM_INLINE uint32_t find_neck_rows(const km_born_model *born, const descreen_rows *r, const km_tile *tile)
{
    const km_floats reach = km_load(born->radius + tile->column) + (float)KM_NECK_GAP;
    uint32_t neck_rows = 0;
    for (int row = tile->end - 1; row >= tile->begin; row--)
        neck_rows = 2 * neck_rows + km_any(have_necks(r, row, reach));
    return neck_rows << tile->begin;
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
    for (; rows; rows &= rows - 1, saved++) {
        const int row = __builtin_ctz(rows);
        const km_floats *neck = classes + (size_t)born->neck_class[r->run.block_start + row] * KM_NECK_VECTORS;
        const km_ints within = have_necks(r, row, reach);
        const km_floats r2 = km_min(km_max(r->r2[row], km_all(KM_LEAST_SQUARED_DISTANCE)), km_all(1000));
        const km_floats distance = km_root(r2), inverse = km_inverse(distance);
        const descreening of_row =
            descreen_by_neck(distance, inverse, neck[KM_NECK_ROW_DISTANCE], km_keep(within, neck[KM_NECK_ROW_HEIGHT]));
        const descreening of_columns = descreen_by_neck(distance, inverse, neck[KM_NECK_COLUMN_DISTANCE],
                                                        km_keep(within, neck[KM_NECK_COLUMN_HEIGHT]));
        r->sum[row] += of_row.value;
        *sum += of_columns.value;
        *saved = (saved_slopes){of_row.slope, of_columns.slope};
    }
}

/* `saved` has an entry for each of saved_rows, which include `rows`. */
KM_INLINE void descreen_near(const km_born_model *born, descreen_rows *r, const km_tile *tile, uint32_t rows,
                             uint32_t saved_rows, saved_slopes saved[], km_floats *sum)
{
    const km_floats rho = km_load(born->inner_radius + tile->column), s = km_load(born->scaled_radius + tile->column);
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const km_ints near = r->r2[row] < born->near_squared;
        const km_floats distance = km_root(km_max(r->r2[row], km_all(KM_LEAST_SQUARED_DISTANCE)));
        const km_floats inverse = km_inverse(distance);
        const descreening of_row = descreen_exactly(near, distance, inverse, km_all(r->inner_radius[row]), s);
        const descreening of_columns = descreen_exactly(near, distance, inverse, rho, km_all(r->scaled_radius[row]));
        r->sum[row] += of_row.value;
        *sum += of_columns.value;
        saved_slopes *entry = &saved[__builtin_popcount(saved_rows & ((1U << row) - 1))];
        entry->of_row += of_row.slope;
        entry->of_columns += of_columns.slope;
    }
}

/* Returns false if the cache cannot grow. */
KM_INLINE bool descreen_tile(const km_born_model *born, km_patch *patch, descreen_rows *r, const km_tile *tile,
                             int64_t number)
{
    km_floats sum = km_all(0);
    const uint32_t near_rows = descreen_far(born, r, tile, &sum);
    const uint32_t saved_rows = near_rows | (born->necks ? find_neck_rows(born, r, tile) : 0);
    if (saved_rows) {
        km_near_cache *near = &patch->near;
        if (near->n_rows + KM_BLOCK > near->capacity && !km_near_cache_grow(patch, KM_LANES))
            return false;
        saved_slopes *saved = (saved_slopes *)near->slopes + near->n_rows;
        const size_t count = (size_t)__builtin_popcount(saved_rows);
        near->tiles[near->n_tiles++] = (km_near_tile){number, saved_rows};
        near->n_rows += count;
        if (born->necks)
            descreen_necks(born, r, tile, saved_rows, saved, &sum);
        else
            memset(saved, 0, count * sizeof *saved);
        descreen_near(born, r, tile, near_rows, saved_rows, saved, &sum);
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

/* 1/B = 1/rho - tanh(alpha psi - beta psi^2 + gamma psi^3) / R, where psi = I rho. For a buried atom the two terms
 * nearly cancel, so it is written with 1 - tanh. */
static void find_radii(const km_tile_work *work, km_span atoms)
{
    const km_born_model *born = work->model->born;
    for (int i = atoms.begin; i < atoms.end; i += KM_LANES) {
        const km_floats radius = km_load(born->radius + i), rho = km_load(born->inner_radius + i);
        const km_floats alpha = km_load(born->alpha + i), beta = km_load(born->beta + i);
        const km_floats gamma = km_load(born->gamma + i), psi = sum_over_slabs(work, i) * rho;
        const km_floats argument = psi * parabola(psi, alpha, -beta, gamma);
        const km_floats decay = km_exp2(km_min(-2 * KM_LOG2_E * argument, km_all(60)));
        const km_floats rest = 2 * decay / (1 + decay); /* 1 - tanh */
        const km_floats inverse = ((radius - rho) / rho + rest) / radius, born_radius = 1 / inverse;
        km_store(work->born_radius + i, born_radius);
        km_store(work->inverse_born_radius + i, inverse);
        km_store(work->born_slope + i, born_radius * born_radius * rest * (2 - rest) *
                                           parabola(psi, alpha, -2 * beta, 3 * gamma) * rho / radius);
    }
}

/* Adds each atom's term with itself and its surface term to dE/dB, and turns that into dE/dI. */
static double find_costs(const km_tile_work *work, km_span atoms)
{
    const km_born_model *born = work->model->born;
    double energy = 0;
    for (int i = atoms.begin; i < atoms.end; i += KM_LANES) {
        const km_floats charge = km_load(work->model->charge + i), inverse = km_load(work->inverse_born_radius + i);
        const km_floats kappa_born = born->kappa * km_load(work->born_radius + i);
        const km_floats screened = born->inverse_dielectric * km_exp2(-KM_LOG2_E * kappa_born);
        const km_floats depth = 0.5F * charge * charge * inverse;
        const km_floats ratio = km_load(born->radius + i) * inverse, cube = ratio * ratio * ratio;
        const km_floats surface = km_load(born->surface + i) * cube * cube;
        const km_floats by_log_radius =
            0.5F * sum_over_slabs(work, i) + depth * (1 - screened * (1 + kappa_born)) - 6 * surface;
        km_store(work->descreening_cost + i, by_log_radius * inverse * km_load(work->born_slope + i));
        if (work->wants_energies)
            energy += km_total_as_double(surface - depth * (1 - screened));
    }
    return energy;
}

typedef struct chain_rows {
    km_run run;
    float cost[KM_BLOCK];
    float far[KM_FAR_TERMS][KM_BLOCK]; /* of the slope */
    km_floats w[KM_BLOCK];
    km_floats3 force[KM_BLOCK];
} chain_rows;

/* The term far[k] / r^(2k + 4) has the slope -(2k + 4) far[k] / r^(2k + 6). */
KM_INLINE km_floats far_slopes(const km_born_model *born, int k, int atom)
{
    return (float)(2 * k + 4) * km_load(born->far[k] + atom);
}

KM_INLINE void push_far(const km_born_model *born, chain_rows *r, const km_tile *tile, km_floats cost,
                        km_floats3 *force)
{
    const km_floats near_squared = km_all(born->near_squared);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats r2 = squared_distance(&r->run, tile, row, km_separation(&r->run, tile, row));
        r->w[row] = km_keep(r2 >= near_squared, km_inverse(r2));
    }
    const km_floats c0 = far_slopes(born, 0, tile->column), c1 = far_slopes(born, 1, tile->column);
    const km_floats c2 = far_slopes(born, 2, tile->column);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats w = r->w[row];
        const km_floats of_columns =
            parabola(w, km_all(r->far[0][row]), km_all(r->far[1][row]), km_all(r->far[2][row]));
        const km_floats push = km_fma(of_columns, cost, parabola(w, c0, c1, c2) * r->cost[row]) * (w * w * w);
        km_push_apart(push, km_separation(&r->run, tile, row), &r->force[row], force);
    }
}

/* Returns the entry after those of this tile. */
KM_INLINE const saved_slopes *push_near(chain_rows *r, const km_tile *tile, uint32_t rows, const saved_slopes *saved,
                                        km_floats cost, km_floats3 *force)
{
    for (; rows; rows &= rows - 1, saved++) {
        const int row = __builtin_ctz(rows);
        const km_floats pull = km_fma(saved->of_columns, cost, saved->of_row * r->cost[row]);
        km_push_apart(-pull, km_separation(&r->run, tile, row), &r->force[row], force);
    }
    return saved;
}

static void add_chain_forces(const km_tile_work *work, km_patch *patch)
{
    const km_born_model *born = work->model->born;
    const km_near_cache *near = &patch->near;
    const saved_slopes *saved = (const saved_slopes *)near->slopes;
    size_t next_near = 0;
    int64_t number = 0;
    chain_rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        km_load_rows(r.cost, &r.run, work->descreening_cost);
        for (int k = 0; k < KM_FAR_TERMS; k++)
            for (int row = 0; row < KM_BLOCK; row += KM_LANES)
                km_store(r.far[k] + row, far_slopes(born, k, r.run.block_start + row));
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES, number++) {
            const km_tile tile = km_tile_at(work, &r.run, column);
            const km_floats cost = km_load(work->descreening_cost + column);
            km_floats3 force = {0};
            push_far(born, &r, &tile, cost, &force);
            if (next_near < near->n_tiles && near->tiles[next_near].number == number)
                saved = push_near(&r, &tile, near->tiles[next_near++].rows, saved, cost, &force);
            km_add_column_forces(patch, column, force);
        }
        km_flush_row_forces(patch, &r.run, r.force);
    }
}

const km_born_kernels KM_KERNEL(km_born_kernels) = {descreen, find_radii, find_costs, add_chain_forces};
