/* Between sites and the grids, between the levels, and the convolutions. A vector holds a row of nodes along z. */
#include "base/cpu/simd.h"
#include "forces/multilevel/grids.h"

#include <limits.h>

/* Rows go by pointer, since they are wider than some instruction sets can pass. */
typedef float row __attribute__((vector_size(32), may_alias));
typedef row unaligned_row __attribute__((aligned(4)));
typedef float half_row __attribute__((vector_size(16), may_alias));

#if KM_LANES >= 8
#define TIMES_PLUS(a, b, c) _mm256_fmadd_ps(a, b, c)
#else
#define TIMES_PLUS(a, b, c) ((a) * (b) + (c))
#endif
#define ALL(a) ((a) - (row){0})

/* The four pieces of the cubic B-spline as polynomials in the offset: row p has the terms of power p. The zeros around
 * them shift the pieces to a site's cell. */
static const float pieces[4][12] = {{0, 0, 0, 0, 1 / 6.F, 4 / 6.F, 1 / 6.F, 0},
                                    {0, 0, 0, 0, -3 / 6.F, 0, 3 / 6.F, 0},
                                    {0, 0, 0, 0, 3 / 6.F, -6 / 6.F, 3 / 6.F, 0},
                                    {0, 0, 0, 0, -1 / 6.F, 3 / 6.F, -3 / 6.F, 1 / 6.F}};

typedef struct spline {
    row weight[3], slope[3]; /* along x and y they start at the site's cell, and along z at its tile */
    int first_row;
} spline;

KM_INLINE void find_spline(const km_grid_site *site, spline *out)
{
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        const int shift = 4 - (axis == 2 ? site->cell[2] : 0);
        const row t = ALL(site->offset[axis]), p0 = *(const unaligned_row *)(pieces[0] + shift);
        const row p1 = *(const unaligned_row *)(pieces[1] + shift), p2 = *(const unaligned_row *)(pieces[2] + shift);
        const row p3 = *(const unaligned_row *)(pieces[3] + shift);
        out->weight[axis] = TIMES_PLUS(TIMES_PLUS(TIMES_PLUS(p3, t, p2), t, p1), t, p0);
        out->slope[axis] = TIMES_PLUS(TIMES_PLUS(3 * p3, t, 2 * p2), t, p1);
    }
    out->first_row = 7 * site->cell[0] + site->cell[1];
}

KM_INLINE float total_of(const row *a)
{
    const half_row *halves = (const half_row *)a, sum = halves[0] + halves[1];
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

KM_INLINE row *tile_sources(const km_grids *grids, km_span channels, int tile, int channel)
{
    const size_t count = (size_t)(channels.end - channels.begin);
    return (row *)(grids->tile_sources + ((size_t)tile * count + (size_t)(channel - channels.begin)) * KM_TILE_SIZE);
}

static void spread(const km_grids *grids, const km_channel_values *sources, int t)
{
    const km_span channels = sources->channels, sites = grids->tiles[t].sites;
    row *nodes = tile_sources(grids, channels, t, channels.begin);
    memset(nodes, 0, (size_t)(channels.end - channels.begin) * KM_TILE_SIZE * sizeof(float));
    for (const km_grid_site *site = grids->sites + sites.begin; site < grids->sites + sites.end; site++) {
        spline s;
        find_spline(site, &s);
        const row along_y[4] = {s.weight[1][0] * s.weight[2], s.weight[1][1] * s.weight[2],
                                s.weight[1][2] * s.weight[2], s.weight[1][3] * s.weight[2]};
        const row along_x[4] = {ALL(s.weight[0][0]), ALL(s.weight[0][1]), ALL(s.weight[0][2]), ALL(s.weight[0][3])};
        row *to = nodes + s.first_row;
        for (int c = channels.begin; c < channels.end; c++, to += 49) {
            const float source = sources->of[c][site->id];
#pragma GCC unroll 4
            for (int x = 0; x < 4; x++) {
                const row share = source * along_x[x];
#pragma GCC unroll 4
                for (int y = 0; y < 4; y++)
                    to[7 * x + y] = TIMES_PLUS(share, along_y[y], to[7 * x + y]);
            }
        }
    }
}

/* Copies between `side` by `side` rows and the eight blocks that hold them. `first_half` says in which half of its
 * blocks' rows they begin. */
KM_INLINE void exchange(float *values, int channel, const int blocks[2][2][2], int first_half, int side, row rows[],
                        bool adds_to_blocks)
{
    for (int corner = 0; corner < 8; corner++) {
        const int cx = corner >> 2, cy = corner >> 1 & 1, cz = corner & 1, block = blocks[cx][cy][cz];
        if (block == KM_NO_BLOCK && adds_to_blocks)
            continue;
        half_row *nodes = (half_row *)(values + km_nodes_of(block == KM_NO_BLOCK ? 0 : block, channel));
        for (int x = 0; x < 4 && 4 * cx + x < side; x++)
            for (int y = 0; y < 4 && 4 * cy + y < side; y++) {
                half_row *node = nodes + 2 * (4 * x + y) + ((first_half + cz) & 1);
                half_row *own = (half_row *)&rows[side * (4 * cx + x) + 4 * cy + y] + cz;
                if (adds_to_blocks)
                    *node += *own;
                else
                    *own = block == KM_NO_BLOCK ? (half_row){0} : *node;
            }
    }
}

/* A coarse spline is (1, 4, 6, 4, 1)/8 of five fine ones. This is fine node j's share in coarse node J. */
KM_INLINE float share_in(int j, int J)
{
    static const float shares[] = {1 / 8.F, 4 / 8.F, 6 / 8.F, 4 / 8.F, 1 / 8.F};
    const int k = j - 2 * J + 3;
    return k >= 0 && k < 5 ? shares[k] : 0;
}

enum { COARSE_SIDE = 6 }; /* the coarse nodes that a fine block overlaps, from a multiple of 4 */

KM_INLINE void restrict_link(const km_grids *grids, const km_grid_link *link, int channel, const row along_z[8])
{
    const km_node_range *used = &grids->blocks[link->block].used;
    const row *fine = (const row *)(grids->sources + km_nodes_of(link->block, channel));
    row coarse[COARSE_SIDE * COARSE_SIDE] = {0};
    for (int x = used->low[0]; x <= used->high[0]; x++) {
        row along_y[4] = {0};
#pragma GCC unroll 4
        for (int y = 0; y < 4; y++) {
            row sum = {0};
#pragma GCC unroll 8
            for (int z = 0; z < 8; z++)
                sum = TIMES_PLUS(ALL(fine[4 * x + y][z]), along_z[z], sum);
#pragma GCC unroll 4
            for (int Y = y / 2; Y <= (y + 3) / 2; Y++)
                along_y[Y] += share_in(y, Y) * sum;
        }
        for (int X = x / 2; X <= (x + 3) / 2; X++)
            for (int Y = 0; Y < 4; Y++)
                coarse[COARSE_SIDE * (X + 2 * link->parity[0]) + Y + 2 * link->parity[1]] +=
                    share_in(x, X) * along_y[Y];
    }
    exchange(grids->sources, channel, link->coarse, link->parity[2], COARSE_SIDE, coarse, true);
}

static void restrict_sources(const km_grids *grids, km_span channels, int channel)
{
    const int n_levels = grids->stencils->n_levels[channel];
    for (int b = 0; b < grids->first_block[n_levels]; b++)
        memset(grids->sources + km_nodes_of(b, channel), 0, KM_BLOCK_SIZE * sizeof(float));
    for (int t = 0; t < grids->n_tiles; t++) {
        const km_grid_tile *tile = &grids->tiles[t];
        exchange(grids->sources, channel, tile->blocks, tile->at[2], 7, tile_sources(grids, channels, t, channel),
                 true);
    }
    row along_z[8];
    for (int z = 0; z < 8; z++)
        for (int Z = 0; Z < 8; Z++)
            along_z[z][Z] = share_in(z, Z);
    for (int k = 0; k < grids->first_link[n_levels - 1]; k++)
        restrict_link(grids, &grids->links[k], channel, along_z);
}

KM_INLINE void prolong_link(const km_grids *grids, const km_grid_link *link, int channel,
                            const row along_z[COARSE_SIDE])
{
    const km_node_range *used = &grids->blocks[link->block].used;
    row *fine = (row *)(grids->potentials + km_nodes_of(link->block, channel));
    row coarse[COARSE_SIDE * COARSE_SIDE];
    exchange(grids->potentials, channel, link->coarse, link->parity[2], COARSE_SIDE, coarse, false);
    for (int x = used->low[0]; x <= used->high[0]; x++) {
        row along_y[4] = {0};
        for (int X = x / 2; X <= (x + 3) / 2; X++)
            for (int Y = 0; Y < 4; Y++)
                along_y[Y] +=
                    share_in(x, X) * coarse[COARSE_SIDE * (X + 2 * link->parity[0]) + Y + 2 * link->parity[1]];
#pragma GCC unroll 4
        for (int y = 0; y < 4; y++) {
            row sum = {0};
#pragma GCC unroll 4
            for (int Y = y / 2; Y <= (y + 3) / 2; Y++)
                sum += share_in(y, Y) * along_y[Y];
#pragma GCC unroll 6
            for (int Z = 0; Z < COARSE_SIDE; Z++)
                fine[4 * x + y] = TIMES_PLUS(ALL(sum[Z]), along_z[Z], fine[4 * x + y]);
        }
    }
}

static void prolong_potential(const km_grids *grids, int channel)
{
    const int top = grids->stencils->n_levels[channel] - 1;
    const double total = grids->total[channel] + (grids->fixed ? grids->fixed->total[channel] : 0);
    const float rest = (float)(grids->stencils->rest[channel] * total);
    for (int b = grids->first_block[top]; b < grids->first_block[top + 1]; b++)
        for (int k = 0; k < 16; k++)
            ((row *)(grids->potentials + km_nodes_of(b, channel)))[k] += rest;
    row along_z[COARSE_SIDE];
    for (int Z = 0; Z < COARSE_SIDE; Z++)
        for (int z = 0; z < 8; z++)
            along_z[Z][z] = share_in(z, Z);
    for (int k = grids->first_link[top] - 1; k >= 0; k--)
        if (!grids->links[k].is_image)
            prolong_link(grids, &grids->links[k], channel, along_z);
}

/* The sources around a block, as one array. */
typedef struct source_window {
    const float *origin;  /* at the block's first node */
    ptrdiff_t stride[2];  /* along x and y */
    km_node_range filled; /* from that node */
} source_window;

KM_INLINE source_window fill_window(const km_grids *grids, int b, int channel, float values[])
{
    const int *reach = grids->stencils->block_reach;
    const int *neighbour = grids->neighbours + (size_t)b * (size_t)km_window_blocks(grids->stencils);
    const ptrdiff_t row_stride = 2 * reach[2] + 1, plane_stride = row_stride * 4 * (2 * reach[1] + 1);
    row *origin = (row *)values + 4 * (reach[0] * plane_stride + reach[1] * row_stride) + reach[2];
    km_node_range filled = {{INT_MAX / 2, INT_MAX / 2, INT_MAX / 2}, {INT_MIN / 2, INT_MIN / 2, INT_MIN / 2}};
    for (int x = -reach[0]; x <= reach[0]; x++)
        for (int y = -reach[1]; y <= reach[1]; y++)
            for (int z = -reach[2]; z <= reach[2]; z++, neighbour++) {
                static const row zeros[16];
                const row *from = zeros;
                if (*neighbour != KM_NO_BLOCK) {
                    const km_node_range *used = &grids->blocks[*neighbour].used;
                    const int first[3] = {4 * x, 4 * y, 8 * z};
                    for (int axis = 0; axis < 3; axis++) {
                        const int low = first[axis] + used->low[axis], high = first[axis] + used->high[axis];
                        filled.low[axis] = low < filled.low[axis] ? low : filled.low[axis];
                        filled.high[axis] = high > filled.high[axis] ? high : filled.high[axis];
                    }
                    from = (const row *)(grids->sources + km_nodes_of(*neighbour, channel));
                }
                row *to = origin + 4 * (x * plane_stride + y * row_stride) + z;
#pragma GCC unroll 16
                for (int k = 0; k < 16; k++)
                    to[k / 4 * plane_stride + k % 4 * row_stride] = from[k];
            }
    return (source_window){(const float *)origin, {8 * plane_stride, 8 * row_stride}, filled};
}

KM_INLINE int larger(int a, int b) { return a > b ? a : b; }
KM_INLINE int smaller(int a, int b) { return a < b ? a : b; }

/* The rows of sources at an offset along x and z and, if the stencil is mirrored, at its three images. */
KM_INLINE void gather_rows(const float *centre, ptrdiff_t dx, ptrdiff_t dz, bool is_mirrored, row *out)
{
    *out = *(const unaligned_row *)(centre + dx + dz);
    if (is_mirrored)
        *out = (*out + *(const unaligned_row *)(centre + dx - dz)) +
               (*(const unaligned_row *)(centre - dx + dz) + *(const unaligned_row *)(centre - dx - dz));
}

/* The offsets that bring some of the nodes `wanted` to some that are filled. */
KM_INLINE km_span offsets_along(const km_stencils *s, const source_window *w, int axis, km_span wanted,
                                bool is_mirrored)
{
    const int low = larger(-s->reach[axis], w->filled.low[axis] - wanted.end + 1);
    const int high = smaller(s->reach[axis], w->filled.high[axis] - wanted.begin);
    return is_mirrored ? (km_span){larger(0, larger(low, -high)), larger(-low, high) + 1} : (km_span){low, high + 1};
}

/* Sets the planes x and x + 1. Each row of sources is loaded once for the four rows of a plane. */
KM_INLINE void convolve_planes(const km_stencils *s, const float stencil[], const source_window *w,
                               const km_node_range *wanted, int x, bool is_mirrored, row out[8])
{
    const int *reach = s->reach, row_length = km_stencil_row_length(s);
    const km_span xs = offsets_along(s, w, 0, (km_span){x, x + 2}, is_mirrored);
    const km_span zs = offsets_along(s, w, 2, (km_span){wanted->low[2], wanted->high[2] + 1}, is_mirrored);
    row sums[8] = {0};
    for (int dx = xs.begin; dx < xs.end; dx++)
        for (int dz = zs.begin; dz < zs.end; dz++) {
            const ptrdiff_t index = (dx + reach[0]) * (2 * reach[2] + 1) + dz + reach[2];
            const int first = larger(s->rows[index].low + wanted->low[1], w->filled.low[1]);
            const int last = smaller(s->rows[index].high + wanted->high[1], w->filled.high[1]);
            if (first > last)
                continue;
            const float *weight = stencil + index * row_length + KM_STENCIL_PADDING + reach[1];
            const float *source = w->origin + x * w->stride[0] + first * w->stride[1];
            for (int at = first; at <= last; at++, source += w->stride[1]) {
                row near, next;
                gather_rows(source, dx * w->stride[0], dz, is_mirrored, &near);
                gather_rows(source + w->stride[0], dx * w->stride[0], dz, is_mirrored, &next);
#pragma GCC unroll 4
                for (int y = 0; y < 4; y++) {
                    sums[y] = TIMES_PLUS(ALL(weight[at - y]), near, sums[y]);
                    sums[4 + y] = TIMES_PLUS(ALL(weight[at - y]), next, sums[4 + y]);
                }
            }
        }
#pragma GCC unroll 8
    for (int k = 0; k < 8; k++)
        out[k] = sums[k];
}

KM_INLINE double dot(const float a[KM_BLOCK_SIZE], const float b[KM_BLOCK_SIZE])
{
    double sums[8] = {0};
    for (int k = 0; k < KM_BLOCK_SIZE; k += 8)
        for (int z = 0; z < 8; z++)
            sums[z] += (double)a[k + z] * b[k + z];
    return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

static void convolve(const km_grids *grids, int b, int channel, float values[])
{
    static const km_node_range whole_block = {{0, 0, 0}, {3, 3, 7}};
    km_grid_block *block = &grids->blocks[b];
    const km_node_range *wanted = grids->is_fixed ? &whole_block : &block->used;
    const source_window window = fill_window(grids, b, channel, values);
    float *potential = grids->potentials + km_nodes_of(b, channel);
    memset(potential, 0, KM_BLOCK_SIZE * sizeof *potential);
    for (int x = wanted->low[0]; x <= wanted->high[0]; x += 2) {
        x = smaller(x, 2);
        const float *stencil = grids->stencils->values[block->level][channel];
        row *planes = (row *)potential + 4 * (ptrdiff_t)x;
        if (grids->stencils->is_mirrored)
            convolve_planes(grids->stencils, stencil, &window, wanted, x, true, planes);
        else
            convolve_planes(grids->stencils, stencil, &window, wanted, x, false, planes);
    }
    if (grids->is_fixed)
        return;
    const float *source = grids->sources + km_nodes_of(b, channel);
    block->own_energy[channel] = dot(source, potential);
    if (block->in_fixed == KM_NO_BLOCK)
        return;
    const float *fixed = grids->fixed->potentials;
    block->fixed_energy[channel] =
        dot(source, fixed + km_nodes_of(block->in_fixed, grids->stencils->channels->partner[channel]));
    for (int k = 0; k < 16; k++)
        ((row *)potential)[k] += ((const row *)(fixed + km_nodes_of(block->in_fixed, channel)))[k];
}

KM_INLINE void copy_tile(const km_grids *grids, km_span channels, const km_grid_tile *tile, row nodes[][49])
{
    for (int c = channels.begin; c < channels.end; c++)
        exchange(grids->potentials, c, tile->blocks, tile->at[2], 7, nodes[c], false);
}

/* The weighted sum of the channels' potentials, on two planes of a site's rows. */
KM_INLINE void mix_channels(const km_channel_values *weights, int id, const row *first, row mixed[8])
{
#pragma GCC unroll 8
    for (int k = 0; k < 8; k++)
        mixed[k] = (row){0};
    for (ptrdiff_t c = weights->channels.begin; c < weights->channels.end; c++) {
        const row weight = ALL(weights->of[c] ? weights->of[c][id] : 1);
#pragma GCC unroll 8
        for (int k = 0; k < 8; k++)
            mixed[k] = TIMES_PLUS(weight, first[49 * c + (7 * (k / 4) + k % 4)], mixed[k]);
    }
}

/* *out = the sum of factors[k] rows[k] */
KM_INLINE void combine(const row *factors, const row rows[4], row *out)
{
    const row first = TIMES_PLUS(ALL((*factors)[0]), rows[0], (*factors)[1] * rows[1]);
    *out = TIMES_PLUS(ALL((*factors)[2]), rows[2], TIMES_PLUS(ALL((*factors)[3]), rows[3], first));
}

/* Sums a site's rows along y, with the spline's weights and with its slopes. */
KM_INLINE void sum_planes(const km_channel_values *weights, const km_grid_site *site, const spline *s, const row *nodes,
                          row planes[4], row slopes[4])
{
#pragma GCC unroll 2
    for (ptrdiff_t x = 0; x < 4; x += 2) {
        row mixed[8];
        mix_channels(weights, site->id, nodes + s->first_row + 7 * x, mixed);
        combine(&s->weight[1], mixed, &planes[x]), combine(&s->weight[1], mixed + 4, &planes[x + 1]);
        combine(&s->slope[1], mixed, &slopes[x]), combine(&s->slope[1], mixed + 4, &slopes[x + 1]);
    }
}

static void read_potentials(const km_grids *grids, const km_channel_values *weights, int t, float out[])
{
    const km_grid_tile *tile = &grids->tiles[t];
    row nodes[KM_MOST_CHANNELS][49];
    copy_tile(grids, weights->channels, tile, nodes);
    for (const km_grid_site *site = grids->sites + tile->sites.begin; site < grids->sites + tile->sites.end; site++) {
        spline s;
        row planes[4], slopes[4], sum;
        find_spline(site, &s);
        sum_planes(weights, site, &s, (const row *)nodes, planes, slopes);
        combine(&s.weight[0], planes, &sum);
        sum *= s.weight[2];
        out[site->id] = total_of(&sum);
    }
}

static void add_forces(const km_grids *grids, const km_channel_values *weights, int t, float *const forces[3])
{
    const km_grid_tile *tile = &grids->tiles[t];
    row nodes[KM_MOST_CHANNELS][49];
    copy_tile(grids, weights->channels, tile, nodes);
    for (const km_grid_site *site = grids->sites + tile->sites.begin; site < grids->sites + tile->sites.end; site++) {
        spline s;
        row planes[4], slopes[4], by[3];
        find_spline(site, &s);
        sum_planes(weights, site, &s, (const row *)nodes, planes, slopes);
        combine(&s.slope[0], planes, &by[0]), combine(&s.weight[0], slopes, &by[1]);
        combine(&s.weight[0], planes, &by[2]);
        by[0] *= s.weight[2], by[1] *= s.weight[2], by[2] *= s.slope[2];
        const km_vec3 gradient = km_mat3_apply_transposed(
            grids->stencils->to_grid, (km_vec3){total_of(&by[0]), total_of(&by[1]), total_of(&by[2])});
        forces[0][site->id] -= (float)gradient.x;
        forces[1][site->id] -= (float)gradient.y;
        forces[2][site->id] -= (float)gradient.z;
    }
}

const km_grid_kernels KM_KERNEL(km_grid_kernels) = {spread,          restrict_sources, convolve, prolong_potential,
                                                    read_potentials, add_forces};
