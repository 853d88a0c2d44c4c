#include "forces/multilevel/stencils.h"

#include "base/error.h"
#include "base/math/box.h"
#include "base/math/constants.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_REACH = 40, FILTER_REACH = 7 };

km_softened km_soften(const km_channels *channels, int channel, double a)
{
    const double step = 1e-3;
    double at[3];
    for (int k = 0; k < 3; k++)
        at[k] = channels->kernel(channels->data, channel, a * sqrt(1 + (k - 1) * step));
    return (km_softened){{at[1], (at[2] - at[0]) / (2 * step), (at[2] - 2 * at[1] + at[0]) / (2 * step * step)}};
}

double km_softened_at(const km_softened *soft, double r_over_a)
{
    double sum = 0;
    for (int m = KM_SOFT_TERMS - 1; m >= 0; m--)
        sum = sum * (r_over_a * r_over_a - 1) + soft->terms[m];
    return sum;
}

/* What one level takes of one channel's kernel. */
typedef struct level_kernel {
    const km_channels *channels;
    int channel;
    double a;
    km_softened inner, outer;
} level_kernel;

static double level_kernel_at(const level_kernel *k, double r)
{
    if (r >= 2 * k->a)
        return 0;
    return (r < k->a ? km_softened_at(&k->inner, r / k->a) : k->channels->kernel(k->channels->data, k->channel, r)) -
           km_softened_at(&k->outer, r / (2 * k->a));
}

enum { INTERVALS = 400 }; /* of the radial integrals, by the midpoint rule */

static double integrate_level(const level_kernel *k)
{
    const double step = 2 * k->a / INTERVALS;
    double sum = 0;
    for (int i = 0; i < INTERVALS; i++)
        sum += pow((i + 0.5) * step, 2) * level_kernel_at(k, (i + 0.5) * step);
    return 4 * KM_PI * step * sum;
}

/* Over all space, of the kernel softened at a, less its Coulomb part. The outside is integrated in a/r. */
static double integrate_rest(const km_channels *channels, int channel, double a)
{
    const km_softened soft = km_soften(channels, channel, a);
    const double coulomb = channels->coulomb[channel];
    double sum = 0;
    for (int i = 0; i < INTERVALS; i++) {
        const double u = (i + 0.5) / INTERVALS;
        sum += u * u * (km_softened_at(&soft, u) - coulomb / (a * u));
        if (coulomb == 0)
            sum += channels->kernel(channels->data, channel, a / u) / pow(u, 4);
    }
    return 4 * KM_PI * a * a * a * sum / INTERVALS;
}

/* Samples on the nodes about the origin. */
typedef struct cube {
    int reach[3];
    ptrdiff_t stride[3], size;
    double *values, *scratch;
} cube;

/* Both the sources and the potential pass through cubic B-splines. This undoes that smoothing along one axis, so that
 * the kernel is interpolated: it is the inverse of (1, 4, 1)/6, applied twice. */
static void sharpen(cube *c, int axis)
{
    const double pole = sqrt(3) - 2;
    double filter[FILTER_REACH + 1];
    for (int k = 0; k <= FILTER_REACH; k++)
        filter[k] = 3 * pow(pole, k) * (k + 2 / sqrt(3));
    const int length = 2 * c->reach[axis] + 1;
    for (ptrdiff_t i = 0; i < c->size; i++) {
        const int at = (int)(i / c->stride[axis] % length);
        const int low = at < FILTER_REACH ? -at : -FILTER_REACH;
        double sum = 0;
        for (int k = low; k <= FILTER_REACH && at + k < length; k++)
            sum += filter[abs(k)] * c->values[i + k * c->stride[axis]];
        c->scratch[i] = sum;
    }
    double *swap = c->values;
    c->values = c->scratch, c->scratch = swap;
}

typedef struct builder {
    km_stencils *s;
    km_mat3 edges; /* of a cell of the first grid */
    cube cube;
    double *distance; /* of each of the cube's nodes, on the first grid */
    double radius;    /* within which the stencil is kept, likewise */
} builder;

/* The stencil is cut at its radius. What that changes in its sum is spread over it, so that a uniform density gets
 * the right potential. */
static void fill_stencil(builder *b, const level_kernel *k, int level, float stencil[])
{
    cube *c = &b->cube;
    const double scale = 1 << level;
    for (ptrdiff_t i = 0; i < c->size; i++)
        c->values[i] = level_kernel_at(k, scale * b->distance[i]);
    for (int axis = 0; axis < 3; axis++)
        sharpen(c, axis);
    double sum = 0, weights = 0;
    for (ptrdiff_t i = 0; i < c->size; i++) {
        c->scratch[i] = fmax(0, 1 - pow(b->distance[i] / b->radius, 2));
        sum += c->scratch[i] > 0 ? c->values[i] : 0;
        weights += c->scratch[i];
    }
    const double missing = integrate_level(k) / (km_box_volume(&b->edges) * pow(scale, 3)) - sum;
    const int row_length = km_stencil_row_length(b->s);
    for (ptrdiff_t i = 0; i < c->size; i++) {
        double value = c->scratch[i] > 0 ? c->values[i] + missing * c->scratch[i] / weights : 0;
        for (int axis = 0; b->s->is_mirrored && axis < 3; axis += 2)
            value /= i / c->stride[axis] % (2 * c->reach[axis] + 1) == c->reach[axis] ? 2 : 1;
        stencil[i / c->stride[2] * row_length + i % c->stride[2] + KM_STENCIL_PADDING] = (float)value;
    }
}

static bool measure_cube(builder *b, km_arena *scratch, km_arena *arena)
{
    km_stencils *s = b->s;
    cube *c = &b->cube;
    const int *reach = s->reach;
    *c = (cube){.reach = {reach[0], reach[1], reach[2]}, .stride = {0, 1, 2 * reach[1] + 1}};
    c->stride[0] = c->stride[2] * (2 * reach[2] + 1);
    c->size = c->stride[0] * (2 * reach[0] + 1);
    c->values = KM_NEW(scratch, double, c->size), c->scratch = KM_NEW(scratch, double, c->size);
    b->distance = KM_NEW(scratch, double, c->size);
    s->rows = KM_NEW(arena, struct km_stencil_row, c->size / c->stride[2]);
    if (scratch->failed || !s->rows)
        return false;
    struct km_stencil_row *row = s->rows;
    double *distance = b->distance;
    for (int x = -reach[0]; x <= reach[0]; x++)
        for (int z = -reach[2]; z <= reach[2]; z++, row++) {
            *row = (struct km_stencil_row){MOST_REACH, -MOST_REACH};
            for (int y = -reach[1]; y <= reach[1]; y++, distance++) {
                *distance = km_norm(km_box_shift(&b->edges, (km_vec3){x, y, z}));
                if (*distance < b->radius)
                    *row = (struct km_stencil_row){y < row->low ? y : row->low, y};
            }
        }
    return true;
}

/* The fewest blocks that are enough, among the numbers that halve down to 1 or 3. */
static int count_blocks(double needed)
{
    int count = 1;
    while (count < needed)
        count = count < 2 ? 2 : count % 3 ? count / 2 * 3 : count / 3 * 4;
    return count;
}

static km_status lay_out_box(builder *b, km_error *err)
{
    km_stencils *s = b->s;
    for (int axis = 0; axis < 3; axis++) {
        const double needed = km_norm(s->box.row[axis]) / (s->channels->spacing * km_block_nodes[axis]);
        if (needed > 1e7)
            return km_fail(err, KM_ERR_INPUT, "the box is too long for the solvent's grids; give a smaller one");
        s->period[0][axis] = count_blocks(needed);
        b->edges.row[axis] = km_scale(1.0 / (s->period[0][axis] * km_block_nodes[axis]), s->box.row[axis]);
    }
    for (int level = 1; level < KM_MOST_LEVELS; level++) {
        s->share[level] = s->share[level - 1];
        for (int axis = 0; axis < 3; axis++) {
            const int finer = s->period[level - 1][axis];
            s->period[level][axis] = finer % 2 ? finer : finer / 2;
            s->share[level] /= finer % 2 ? 2 : 1;
        }
    }
    return KM_OK;
}

static bool add_channel(builder *b, int channel, km_arena *arena)
{
    km_stencils *s = b->s;
    const km_channels *channels = s->channels;
    /* From a few boxes away, the images look like a uniform density. */
    double range = channels->range[channel];
    if (s->is_periodic)
        range = fmin(range, 3 * fmax(km_norm(s->box.row[0]), fmax(km_norm(s->box.row[1]), km_norm(s->box.row[2]))));
    double a = channels->cutoff;
    int level = 0;
    do {
        const level_kernel k = {channels, channel, a, km_soften(channels, channel, a),
                                km_soften(channels, channel, 2 * a)};
        s->values[level][channel] = KM_NEW(arena, float, b->cube.size / b->cube.stride[2] * km_stencil_row_length(s));
        if (arena->failed)
            return false;
        fill_stencil(b, &k, level, s->values[level][channel]);
        a *= 2;
    } while (++level < KM_MOST_LEVELS && a < range);
    s->n_levels[channel] = level;
    const km_softened soft = km_soften(channels, channel, a);
    s->rest[channel] =
        s->is_periodic ? integrate_rest(channels, channel, a) / km_box_volume(&s->box) : km_softened_at(&soft, 0);
    return true;
}

km_status km_stencils_create(const km_channels *channels, const km_mat3 *box, km_arena *arena, km_stencils *out,
                             km_error *err)
{
    const km_mat3 unit = km_mat3_identity();
    *out = (km_stencils){.channels = channels, .is_periodic = box != NULL, .box = box ? *box : unit};
    for (int level = 0; level < KM_MOST_LEVELS; level++)
        out->share[level] = 1;
    builder b = {.s = out, .edges = km_box_scaled(&unit, channels->spacing)};
    b.radius = 2 * channels->cutoff + 0.1 * channels->spacing;
    if (box)
        KM_TRY(lay_out_box(&b, err));
    out->is_mirrored = out->box.row[1].x == 0 && out->box.row[2].x == 0 && out->box.row[2].y == 0;
    out->to_grid = km_box_reciprocal(&b.edges);
    for (int axis = 0; axis < 3; axis++) {
        const double reach = b.radius / km_box_height(&b.edges, axis);
        if (!(reach < MOST_REACH))
            return km_fail(err, KM_ERR_INPUT,
                           "the box is too thin or too slanted for the solvent's grids; give a wider one");
        out->reach[axis] = (int)reach;
        out->block_reach[axis] = (out->reach[axis] + km_block_nodes[axis] - 1) / km_block_nodes[axis];
    }
    km_arena scratch = {0};
    bool ok = measure_cube(&b, &scratch, arena);
    for (int channel = 0; ok && channel < channels->count; channel++)
        ok = add_channel(&b, channel, arena);
    km_arena_free(&scratch);
    return ok ? KM_OK : km_no_memory(err, "the solvent's grids");
}
