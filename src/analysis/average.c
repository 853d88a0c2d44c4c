#include "analysis/average.h"

#include "base/math/constants.h"
#include "studies/statistics.h"

#include <float.h>
#include <math.h>

int km_block_of(km_blocks blocks, int64_t frame) { return (int)(frame * blocks.count / blocks.frames); }

static int64_t block_start(km_blocks blocks, int block)
{
    return (block * blocks.frames + blocks.count - 1) / blocks.count;
}

int64_t km_block_size(km_blocks blocks, int block)
{
    return block_start(blocks, block + 1) - block_start(blocks, block);
}

void km_average_add(km_average *average, km_blocks blocks, int64_t frame, double value, bool is_circular)
{
    double *sums = average->sums + 2 * km_block_of(blocks, frame);
    if (frame == 0)
        average->first = average->last = value;
    const double step = is_circular ? remainder(value - average->last, 360) : value - average->last;
    average->steps += step * step;
    average->last = value;
    const double change = value - average->first;
    sums[0] += is_circular ? cos(change * KM_DEGREE) : change;
    sums[1] += is_circular ? sin(change * KM_DEGREE) : 0;
    average->squares += change * change;
}

/* The error of the mean's component along a direction in the plane of the two sums. */
static double error_along(const km_average *average, km_blocks blocks, const double mean[2], const double direction[2])
{
    double variance = 0;
    for (int b = 0; b < blocks.count; b++) {
        const double size = (double)km_block_size(blocks, b), *sums = average->sums + 2 * b;
        const double miss = (sums[0] / size - mean[0]) * direction[0] + (sums[1] / size - mean[1]) * direction[1];
        variance += size / (double)blocks.frames * miss * miss;
    }
    return blocks.count > 1 ? sqrt(variance / (blocks.count - 1)) : NAN;
}

/* Whether each of n values is more like the next than independent ones are, once in a hundred times. Von Neumann's
 * ratio of the squared steps to the squared deviations is then near 2, with a variance of 4 (n - 2) / (n^2 - 1). Five
 * values or fewer cannot show that, so for them it is enough to be nearly a straight line. */
static bool follow_each_other(double n, double steps, double deviations)
{
    const double one_in_a_hundred = 2.33; /* standard deviations */
    const double of_a_line = 12 / (n * (n + 1));
    return n > 2 && steps < deviations * fmax(2 - one_in_a_hundred * sqrt(4 * (n - 2) / (n * n - 1)), 1.2 * of_a_line);
}

double km_average_resolution(const km_average *average)
{
    return fmax(average->resolution, FLT_EPSILON * fabs(average->first));
}

void km_average_conclude(const km_average *average, km_blocks blocks, km_mean *out)
{
    const double frames = (double)blocks.frames;
    double mean[2] = {0};
    for (int k = 0; k < 2 * blocks.count; k++)
        mean[k % 2] += average->sums[k] / frames;
    if (out->is_circular) {
        /* The angle changes by the part of the mean vector's error that lies across it, over its length. */
        const double length = hypot(mean[0], mean[1]), across[] = {-mean[1] / length, mean[0] / length};
        out->mean = remainder(average->first + atan2(mean[1], mean[0]) / KM_DEGREE, 360);
        out->error = error_along(average, blocks, mean, across) / length / KM_DEGREE;
        out->spread = length < 1 ? sqrt(-2 * log(length)) / KM_DEGREE : 0;
    } else {
        out->mean = average->first + mean[0];
        out->error = error_along(average, blocks, mean, (double[]){1, 0});
        out->spread = sqrt(fabs(average->squares / frames - mean[0] * mean[0]));
    }
    /* Blocks that differ by half of all the variance hold under two independent samples each. Shorter blocks than
     * these do that by chance, so then the frames must also show a memory. */
    const int least_block = 5;
    const double variance = out->spread * out->spread;
    out->drifts = out->spread > km_average_resolution(average) &&
                  2 * (blocks.count - 1) * out->error * out->error > variance &&
                  (blocks.frames >= (int64_t)least_block * blocks.count ||
                   follow_each_other(frames, average->steps, frames * variance));
}

bool km_blocks_trend(const km_average *average, km_blocks blocks)
{
    km_series all = {0};
    double steps = 0, last = 0;
    for (int b = 0; b < blocks.count; b++) {
        const double mean = average->sums[2 * b] / (double)km_block_size(blocks, b);
        km_series_add(&all, 1, mean, 0);
        steps += b > 0 ? (mean - last) * (mean - last) : 0;
        last = mean;
    }
    return follow_each_other(blocks.count, steps, all.time_time);
}
