/* The walk of cluster_walk.h over the blocks of one part. */
#include "forces/cutoff/cluster_walk.h"

#define APART 1e12F                      /* nm^2 */
#define PER_NM (250 / KM_PRUNING_BUFFER) /* gaps are bytes, in these units */
#define MARGIN 1e-5F                     /* nm: more than rounding does to a distance */

/* A point as high + low. */
typedef struct split_point {
    km_floats3 high, low;
} split_point;

KM_INLINE split_point split(km_vec3 p)
{
    const float x = (float)p.x, y = (float)p.y, z = (float)p.z;
    return (split_point){{km_all(x), km_all(y), km_all(z)},
                         {km_all((float)(p.x - x)), km_all((float)(p.y - y)), km_all((float)(p.z - z))}};
}

static void load_columns(const km_cutoff_work *work, const km_blocks *blocks, const km_block *block)
{
    enum { AHEAD = 4 };
    const km_vec3 centre =
        km_add(km_exact_position(km_vectors_of(work, block->cluster), block->lane), block->to_origin);
    const bool has_table = work->model->table.n_classes > 0;
    km_column *column = (km_column *)blocks->columns + 1;
    float *move = blocks->moves + 1;
    split_point origin = split(centre);
    for (int s = block->sources.begin, image = 0; s < block->sources.end; s++, column++) {
        const km_column_source source = blocks->sources[s];
        const char *soon =
            (const char *)km_vectors_of(work, blocks->sources[s + AHEAD < block->sources.end ? s + AHEAD : s].cluster);
        for (size_t line = 0; line < KM_CLUSTER_VECTORS * sizeof(km_floats); line += 64)
            __builtin_prefetch(soon + line);
        if (source.image != image) {
            image = source.image;
            origin = split(km_sub(centre, work->shifts[image]));
        }
        const km_floats *vectors = km_vectors_of(work, source.cluster);
        km_floats3 position = km_from_to(origin.high, km_triple(vectors + KM_HIGH));
        km_add3(&position, km_from_to(origin.low, km_triple(vectors + KM_LOW)));
        column->position = position;
        column->force = km_zero3();
        column->charge = vectors[KM_CHARGE];
        column->half_sigma = vectors[KM_HALF_SIGMA];
        column->root_epsilon = vectors[KM_ROOT_EPSILON];
        if (has_table)
            column->classes = (km_ints)vectors[KM_CLASS];
        *move++ = (work->moves[source.cluster] + work->shift_moves[image]) * PER_NM;
    }
}

/* An image feels its force at its own place, which is its cluster's plus a shift. */
static void unload_columns(const km_cutoff_work *work, int part, const km_block *block)
{
    km_cutoff_sums *sums = &work->sums[part];
    const km_column *column = (const km_column *)sums->blocks.columns + 1;
    for (int s = block->sources.begin; s < block->sources.end; s++, column++) {
        const km_column_source source = sums->blocks.sources[s];
        km_add3(km_sums_of(work, part, source.cluster), column->force);
        if (work->wants_virial && source.image != 0)
            km_add_outer(&sums->virial_of_shifts, 1, work->shifts[source.image],
                         (km_vec3){km_total(column->force.x), km_total(column->force.y), km_total(column->force.z)});
    }
}

/* Pruning */

static void bound_columns(const km_blocks *blocks, const km_block *block)
{
    float *bounds = blocks->bounds;
    for (int k = 0; k < KM_BOUNDS_FLOATS; k++)
        bounds[k] = 1e18F;
    for (int column = 1; column <= block->sources.end - block->sources.begin; column++) {
        const km_floats3 at = ((const km_column *)blocks->columns)[column].position;
        bounds += KM_BOUNDS_FLOATS;
        bounds[0] = km_least(at.x), bounds[1] = km_least(at.y), bounds[2] = km_least(at.z);
        bounds[4] = km_greatest(at.x), bounds[5] = km_greatest(at.y), bounds[6] = km_greatest(at.z);
    }
}

KM_INLINE km_floats gap_between(km_floats low, km_floats high, const float own[])
{
    return km_max(km_max(low - own[4], own[0] - high), km_all(0));
}

/* Lists the candidates whose bounds lie within reach of the rows'. */
KM_INLINE int find_near(const km_blocks *blocks, const km_rows *rows, float reach)
{
    const float *bounds = blocks->bounds;
    float own[KM_BOUNDS_FLOATS];
    memcpy(own, bounds + (ptrdiff_t)rows->column * KM_BOUNDS_FLOATS, sizeof own);
    const uint32_t *candidates = blocks->candidates + rows->first_candidate, *end = candidates + rows->n_candidates;
    int32_t *near = blocks->near + rows->first_near;
    int count = 0;
    for (; candidates < end; candidates += KM_LANES) {
        km_floats low[4], high[4];
        km_gather_four(bounds, candidates, low);
        km_gather_four(bounds + 4, candidates, high);
        const km_floats3 gap = {gap_between(low[0], high[0], own), gap_between(low[1], high[1], own + 1),
                                gap_between(low[2], high[2], own + 2)};
        const km_bits columns = (km_bits)km_load_ints((const int32_t *)candidates) / KM_BOUNDS_FLOATS;
        count += km_compress(near + count, (km_ints)columns, km_bits_of_mask(km_square3(gap) < reach * reach));
    }
    return count;
}

static void prune(const km_blocks *blocks, km_rows *rows, float cutoff)
{
    const float reach = cutoff + KM_PRUNING_BUFFER + MARGIN;
    const km_column *columns = (const km_column *)blocks->columns;
    const km_floats3 own = columns[rows->column].position;
    rows->first_near = rows == blocks->rows ? 0 : rows[-1].first_near + rows[-1].n_near;
    const int count = find_near(blocks, rows, reach);
    int32_t *near = blocks->near + rows->first_near;
    km_floats squares[KM_MOST_MEETINGS / KM_LANES];
    for (int k = 0; k < count; k++) {
        const float *at = (const float *)&columns[near[k]].position;
        km_floats least[2] = {0};
#pragma GCC unroll 16
        for (int lane = 0; lane < KM_LANES; lane++) {
            const km_floats3 other = {km_all(at[lane]), km_all(at[KM_LANES + lane]), km_all(at[2 * KM_LANES + lane])};
            const km_floats square = km_square3(km_from_to(own, other));
            least[lane % 2] = lane < 2 ? square : km_min(least[lane % 2], square);
        }
        squares[k] = km_min(least[0], least[1]);
    }
    uint8_t *gaps = blocks->gaps + (size_t)rows->first_near * KM_LANES;
    int kept = 0;
    for (int k = 0; k < count; k++) {
        const km_floats gap = (km_root(km_max(squares[k], km_all(cutoff * cutoff))) - (cutoff + MARGIN)) * PER_NM;
        km_store_bytes(gaps + (ptrdiff_t)kept * KM_LANES, km_min(km_max(gap, km_all(0)), km_all(UINT8_MAX)));
        near[kept] = near[k];
        kept += km_any(squares[k] < reach * reach);
    }
    rows->n_near = kept;
}

/* At every step */

/* Every row first meets the columns that have a mask, so their places in its list are known. */
KM_INLINE void list_meetings(km_walk *walk, const km_blocks *blocks, const km_rows *rows, km_floats row_moves)
{
    int32_t bytes[KM_MOST_MEETINGS / KM_LANES + KM_LANES], rows_of[KM_MOST_MEETINGS / KM_LANES + KM_LANES];
    const int n_masked = rows->n_masked, n_near = rows->n_near, n_columns = n_masked + n_near;
    for (int k = 0; k < n_masked; k++) {
        bytes[k] = blocks->masked[rows->first_masked + k].column * (int)sizeof(km_column);
        rows_of[k] = -1;
    }
    const int32_t *near = blocks->near + rows->first_near;
    const uint8_t *gaps = blocks->gaps + (size_t)rows->first_near * KM_LANES;
    const float *moves = blocks->moves;
    for (ptrdiff_t k = 0; k < n_near; k++) {
        bytes[n_masked + k] = near[k] * (int)sizeof(km_column);
        rows_of[n_masked + k] = km_bits_of_mask(km_load_bytes(gaps + k * KM_LANES) <= row_moves + moves[near[k]]);
    }
    memset(bytes + n_columns, 0, KM_LANES * sizeof *bytes);
    memset(rows_of + n_columns, 0, KM_LANES * sizeof *rows_of);

    int count = 0;
    for (int row = 0; row < KM_LANES; row++) {
        walk->first[row] = count;
        for (int k = 0, end = walk->lanes >> row & 1 ? n_columns : 0; k < end; k += KM_LANES)
            count += km_compress(walk->met + count, km_load_ints(bytes + k),
                                 km_bits_of_mask((km_ints)((km_bits)km_load_ints(rows_of + k) << (31 - row)) < 0));
    }
    walk->first[KM_LANES] = count;
}

KM_INLINE void measure(km_walk *walk)
{
    const char *columns = (const char *)walk->columns;
    for (int row = 0; row < KM_LANES; row++) {
        const km_floats3 from = km_row_position(walk, row);
        for (ptrdiff_t k = walk->first[row], end = walk->first[row + 1]; k < end; k++) {
            const km_column *column = (const km_column *)(columns + (uint32_t)walk->met[k]);
            const km_floats square = km_square3(km_from_to(from, column->position));
            walk->meetings[k] = (km_meeting){square, km_inverse(km_max(square, km_all(KM_LEAST_SQUARED_DISTANCE)))};
        }
    }
}

KM_INLINE void apply_masks(km_walk *walk, const km_masked_column masked[], int count, const km_pair_mask masks[])
{
    const km_ints of_excluded = (km_ints){0} - (int)walk->model->softening.of_excluded;
    for (int k = 0; k < count; k++) {
        const km_pair_mask *mask = &masks[masked[k].mask];
        const km_ints places = km_lane_numbers() + (masked[k].is_own ? 0 : KM_LANES);
#pragma GCC unroll 16
        for (int row = 0; row < KM_LANES; row++) {
            if (!(walk->lanes >> row & 1))
                continue;
            km_meeting *meeting = &walk->meetings[walk->first[row] + k];
            const km_ints counted = km_mask_of_bits(mask->counted[row]);
            meeting->square = km_blend(counted | (of_excluded & (places > row)), meeting->square, km_all(APART));
            meeting->w = km_keep(counted, meeting->w);
        }
    }
}

static void meet(km_walk *walk, const km_cutoff_work *work, int part, const km_rows *rows)
{
    const km_blocks *blocks = &work->sums[part].blocks;
    walk->own = walk->columns + rows->column, walk->lanes = rows->lanes;
    walk->vdw = walk->electrostatic = km_all(0);
#pragma GCC unroll 16
    for (int row = 0; row < KM_LANES; row++)
        walk->force[0][row] = walk->force[1][row] = walk->force[2][row] = km_all(0);
    list_meetings(walk, blocks, rows, km_marks_of(work, rows->cluster)[KM_MOVE] * PER_NM);
    measure(walk);
    apply_masks(walk, blocks->masked + rows->first_masked, rows->n_masked, work->list.parts[part].masks);
}

void KM_KERNEL(km_walk_part)(const km_cutoff_work *work, int part, km_rows_sum sum_rows, const void *constants)
{
    km_cutoff_sums *sums = &work->sums[part];
    const km_blocks *blocks = &sums->blocks;
    km_walk walk; /* too large to clear */
    walk.model = work->model, walk.columns = (km_column *)blocks->columns, walk.wants_energies = work->wants_energies;
    memset(sums->forces, 0, (size_t)work->list.parts[part].n_pages * KM_PAGE * sizeof(km_floats3));
    for (int b = 0; b < blocks->n_blocks; b++) {
        const km_block *block = &blocks->blocks[b];
        load_columns(work, blocks, block);
        if (work->prunes)
            bound_columns(blocks, block);
        for (km_rows *rows = blocks->rows + block->rows.begin; rows < blocks->rows + block->rows.end; rows++) {
            if (work->prunes)
                prune(blocks, rows, work->model->cutoff);
            if (rows->n_masked + rows->n_near == 0)
                continue;
            meet(&walk, work, part, rows);
            sum_rows(&walk, constants);
            const km_floats3 on_rows = {km_totals(walk.force[0]), km_totals(walk.force[1]), km_totals(walk.force[2])};
            walk.columns[rows->column].force = km_from_to(on_rows, walk.own->force);
            if (work->wants_energies) {
                sums->energies.vdw += km_total_as_double(walk.vdw);
                sums->energies.electrostatic += km_total_as_double(walk.electrostatic);
            }
        }
        unload_columns(work, part, block);
    }
}
