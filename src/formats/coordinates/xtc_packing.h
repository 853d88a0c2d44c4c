/* How an XTC file packs a frame's positions, once they are whole numbers. The format is Frans van Hoesel's.
 *
 * Atoms come in groups. One atom of a group is stored in full, as its place in the frame's bounding box. The others are
 * stored as small differences, each from the one before. The first two atoms of a group swap places, to suit water.
 * After the full atom, a bit says whether five more follow, which give the number of differences from now on, and make
 * their range one notch wider or narrower after this group. Three numbers are stored as one, in mixed radix. */
#ifndef KM_FORMATS_COORDINATES_XTC_PACKING_H
#define KM_FORMATS_COORDINATES_XTC_PACKING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { KM_XTC_MOST_BYTES_OF_AN_ATOM = 13 };

typedef struct km_xtc_point {
    int64_t x[3];
} km_xtc_point;

typedef struct km_xtc_ranges {
    km_xtc_point least, most;
    int small_bits; /* of the first group's differences */
} km_xtc_ranges;

/* Finds the bounding box and, if `small_bits` is 0, the best of those. Returns the number of bytes. */
size_t km_xtc_pack(int n_atoms, const km_xtc_point points[], km_xtc_ranges *ranges, unsigned char out[]);
/* False if the bytes or the ranges are damaged. */
bool km_xtc_unpack(const unsigned char bytes[], size_t size, km_xtc_ranges ranges, int n_atoms, km_xtc_point out[]);

#endif
