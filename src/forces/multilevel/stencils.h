/* The splitting of smooth pair kernels over a ladder of grids, by multilevel summation (Hardy, Wolff, Xia, Schulten and
 * Skeel, J. Chem. Phys. 144, 114112, 2016).
 *
 * A kernel is softened at a distance a: within a it is replaced by its Taylor polynomial in r^2 about a. Level l has a
 * grid 2^l times as coarse as the first, and takes the kernel softened at 2^l a less that softened at twice as far.
 * The difference has a finite range, so a level is a convolution with a small stencil. What lies within the first a is
 * left to a sum over pairs. */
#ifndef KM_FORCES_MULTILEVEL_STENCILS_H
#define KM_FORCES_MULTILEVEL_STENCILS_H

#include "base/arena.h"

#include <kinemol/base.h>

enum {
    KM_MOST_CHANNELS = 13,
    KM_MOST_LEVELS = 12,
    KM_SOFT_TERMS = 3,
    KM_STENCIL_PADDING = 3 /* zeros at each end of a row */
};

/* The grids are stored in blocks of this many nodes, the last being a vector. */
static const int km_block_nodes[3] = {4, 4, 8};

/* A channel is one kind of source, with the kernel that gives its potential. */
typedef struct km_channels {
    int count;
    double (*kernel)(const void *data, int channel, double r);
    const void *data;
    double cutoff, spacing;           /* the first a, and the first grid's */
    double range[KM_MOST_CHANNELS];   /* beyond which the kernel's variation does not matter */
    double coulomb[KM_MOST_CHANNELS]; /* k, if it goes on for ever as k/r; a box then has a neutralizing background */
    int partner[KM_MOST_CHANNELS];    /* the channel whose potential, times this one's sources, is an energy */
} km_channels;

/* Within a, the softened kernel is the sum of terms[m] (r^2/a^2 - 1)^m. */
typedef struct km_softened {
    double terms[KM_SOFT_TERMS];
} km_softened;

km_softened km_soften(const km_channels *channels, int channel, double a);
double km_softened_at(const km_softened *soft, double r_over_a);

typedef struct km_stencils {
    const km_channels *channels;
    bool is_periodic;
    bool is_mirrored; /* in x and in z, as it is unless a box slants. The values at an offset of 0 are then halved */
    km_mat3 box, to_grid; /* the second takes a position to the first grid's nodes */
    /* In a box, the blocks after which each level repeats. A level that cannot be halved holds several periods, and
     * `share` is then below 1. */
    int period[KM_MOST_LEVELS][3];
    double share[KM_MOST_LEVELS];

    int n_levels[KM_MOST_CHANNELS];
    double rest[KM_MOST_CHANNELS]; /* the potential that the levels leave out, which is uniform, for a unit source */

    int reach[3], block_reach[3]; /* in nodes, and in blocks */
    /* Indexed by the offsets along x, z and y, each from -reach. The rows along y are padded. */
    float *values[KM_MOST_LEVELS][KM_MOST_CHANNELS];
    struct km_stencil_row {
        int low, high; /* the offsets along y that count; low is above high if none does */
    } * rows;
} km_stencils;

static inline int km_stencil_row_length(const km_stencils *s) { return 2 * (s->reach[1] + KM_STENCIL_PADDING) + 1; }

/* Borrows `channels`. `box` may be NULL. */
km_status km_stencils_create(const km_channels *channels, const km_mat3 *box, km_arena *arena, km_stencils *out,
                             km_error *err);

#endif
