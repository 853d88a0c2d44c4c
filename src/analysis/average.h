/* The mean of a series whose length is known, and its error from the scatter of the means of consecutive blocks. */
#ifndef KM_ANALYSIS_AVERAGE_H
#define KM_ANALYSIS_AVERAGE_H

#include <kinemol/analysis.h>

/* Frame f of `frames` lies in block f * count / frames, so the blocks' sizes differ by one at most. */
typedef struct km_blocks {
    int64_t frames;
    int count;
} km_blocks;

int km_block_of(km_blocks blocks, int64_t frame);
int64_t km_block_size(km_blocks blocks, int block);

/* Starts zeroed, but for `sums`, which has room for two numbers a block. */
typedef struct km_average {
    double *sums;       /* of the value less the first one; for an angle, of its cosine and sine */
    double first;       /* which keeps a large constant from costing digits */
    double squares;     /* of the value less the first one */
    double last, steps; /* the last value, and the squares of the changes from frame to frame */
    double resolution;  /* a series that spreads by no more than this is flat, whatever its rounding does */
} km_average;

/* The frames come in order. An angle is in degrees. */
void km_average_add(km_average *average, km_blocks blocks, int64_t frame, double value, bool is_circular);
/* Fills in the statistics of a mean whose `is_circular` is set. A circular mean lies from -180 to 180. */
void km_average_conclude(const km_average *average, km_blocks blocks, km_mean *out);
/* That resolution, or the rounding of a number that comes from positions in single precision. */
double km_average_resolution(const km_average *average);
/* Tells of drift where only the blocks' sums are known: whether each block is much more like the next than like the
 * rest. */
bool km_blocks_trend(const km_average *average, km_blocks blocks);

#endif
