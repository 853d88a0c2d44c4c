#include "formats/coordinates/xtc_packing.h"

__extension__ typedef unsigned __int128 wide; /* three numbers take up to 72 bits */

enum { FEWEST_SMALL_BITS = 9, MOST_SMALL_BITS = 72, MOST_DIFFERENCES = 8, MOST_IN_ONE_RADIX = 0xffffff };

/* The range of each of three differences that share this many bits: about the cube root of 2^bits. The format fixes
 * these figures, with their irregularities. */
static int64_t small_range(int bits)
{
    static const int32_t ranges[] = {
        8,       10,      12,      16,      20,      25,      32,       40,       50,      64,      80,
        101,     128,     161,     203,     256,     322,     406,      512,      645,     812,     1024,
        1290,    1625,    2048,    2580,    3250,    4096,    5060,     6501,     8192,    10321,   13003,
        16384,   20642,   26007,   32768,   41285,   52015,   65536,    82570,    104031,  131072,  165140,
        208063,  262144,  330280,  416127,  524287,  660561,  832255,   1048576,  1321122, 1664510, 2097152,
        2642245, 3329021, 4194304, 5284491, 6658042, 8388607, 10568983, 13316085, 16777216};
    return ranges[bits - FEWEST_SMALL_BITS];
}

/* How a point is stored: as its offsets from `least`, in `bits` together or, if that is 0, each in its own. */
typedef struct coding {
    km_xtc_point least;
    int64_t range[3];
    int bits;
} coding;

static int bit_length(wide number)
{
    int bits = 0;
    for (; number > 0; number >>= 1)
        bits++;
    return bits;
}

static coding full_coding(const km_xtc_ranges *ranges)
{
    coding c = {.least = ranges->least};
    for (int k = 0; k < 3; k++)
        c.range[k] = ranges->most.x[k] - ranges->least.x[k] + 1;
    if ((uint64_t)(c.range[0] | c.range[1] | c.range[2]) <= MOST_IN_ONE_RADIX)
        c.bits = bit_length((wide)c.range[0] * (wide)c.range[1] * (wide)c.range[2]);
    return c;
}

static coding small_coding(int bits, km_xtc_point before)
{
    const int64_t range = small_range(bits), half = range / 2;
    return (coding){{{before.x[0] - half, before.x[1] - half, before.x[2] - half}}, {range, range, range}, bits};
}

/* Packing. Bits fill each byte from its top, and a long number goes a byte at a time from its low end. */

typedef struct bit_writer {
    unsigned char *out; /* NULL to only count */
    size_t used;
} bit_writer;

static void put_bits(bit_writer *to, uint64_t value, int count)
{
    for (size_t at = to->used, left = (size_t)count; to->out && left > 0;) {
        const size_t room = 8 - at % 8, taken = left < room ? left : room;
        left -= taken;
        const unsigned part = (unsigned)(value >> left) & ((1U << taken) - 1);
        to->out[at / 8] = (unsigned char)((room < 8 ? to->out[at / 8] : 0) | part << (room - taken));
        at += taken;
    }
    to->used += (size_t)count;
}

static void put_point(bit_writer *to, const coding *c, km_xtc_point p)
{
    wide number = 0;
    for (int k = 0; k < 3; k++) {
        const uint64_t offset = (uint64_t)(p.x[k] - c->least.x[k]);
        if (c->bits == 0)
            put_bits(to, offset, bit_length((wide)c->range[k]));
        number = number * (wide)c->range[k] + offset;
    }
    for (int left = c->bits; left > 0; left -= 8, number >>= 8)
        put_bits(to, (uint64_t)number & 0xff, left < 8 ? left : 8);
}

static bool is_near(km_xtc_point p, km_xtc_point before, int bits)
{
    const int64_t range = small_range(bits);
    for (int k = 0; k < 3; k++)
        if ((uint64_t)(p.x[k] - before.x[k] + range / 2) >= (uint64_t)range)
            return false;
    return true;
}

/* The atom from which the k-th difference of a group is taken, and the one that it gives. */
static int origin_of(int k) { return k == 0 ? 1 : k == 1 ? 0 : k; }
static int target_of(int k) { return k == 0 ? 0 : k + 1; }

/* The range stays the same throughout a frame. Returns the number of bits. */
static size_t put_groups(bit_writer to, int n_atoms, const km_xtc_point points[], const km_xtc_ranges *ranges, int bits)
{
    const coding full = full_coding(ranges);
    for (int first = 0, announced = -1, count; first < n_atoms; first += count + 1) {
        const km_xtc_point *group = points + first;
        count = 0;
        while (count < MOST_DIFFERENCES && first + count + 1 < n_atoms &&
               is_near(group[target_of(count)], group[origin_of(count)], bits))
            count++;
        put_point(&to, &full, group[count > 0]);
        put_bits(&to, count != announced, 1);
        if (count != announced)
            put_bits(&to, 3 * (uint64_t)count + 1, 5);
        announced = count;
        for (int k = 0; k < count; k++) {
            const coding small = small_coding(bits, group[origin_of(k)]);
            put_point(&to, &small, group[target_of(k)]);
        }
    }
    return to.used;
}

size_t km_xtc_pack(int n_atoms, const km_xtc_point points[], km_xtc_ranges *ranges, unsigned char out[])
{
    enum { WIDEST_TRIED = 45 }; /* 33 nm at the usual precision */
    ranges->least = ranges->most = points[0];
    for (int i = 1; i < n_atoms; i++)
        for (int k = 0; k < 3; k++) {
            ranges->least.x[k] = points[i].x[k] < ranges->least.x[k] ? points[i].x[k] : ranges->least.x[k];
            ranges->most.x[k] = points[i].x[k] > ranges->most.x[k] ? points[i].x[k] : ranges->most.x[k];
        }
    size_t fewest = SIZE_MAX;
    for (int bits = ranges->small_bits ? INT32_MAX : FEWEST_SMALL_BITS; bits <= WIDEST_TRIED; bits++) {
        const size_t used = put_groups((bit_writer){0}, n_atoms, points, ranges, bits);
        if (used < fewest)
            fewest = used, ranges->small_bits = bits;
    }
    return (put_groups((bit_writer){out, 0}, n_atoms, points, ranges, ranges->small_bits) + 7) / 8;
}

/* Unpacking */

typedef struct bit_reader {
    const unsigned char *bytes;
    size_t size, used; /* the second counts bits, and may pass the end, beyond which all are zero */
} bit_reader;

static uint64_t get_bits(bit_reader *from, int count)
{
    uint64_t value = 0;
    for (size_t left = (size_t)count; left > 0;) {
        const size_t room = 8 - from->used % 8, taken = left < room ? left : room;
        const unsigned byte = from->used / 8 < from->size ? from->bytes[from->used / 8] : 0;
        value = value << taken | ((byte >> (room - taken)) & ((1U << taken) - 1));
        from->used += taken, left -= taken;
    }
    return value;
}

static km_xtc_point get_point(bit_reader *from, const coding *c)
{
    km_xtc_point p = c->least;
    if (c->bits == 0) {
        for (int k = 0; k < 3; k++)
            p.x[k] += (int64_t)get_bits(from, bit_length((wide)c->range[k]));
        return p;
    }
    wide number = 0;
    for (int done = 0; done < c->bits; done += 8)
        number |= (wide)get_bits(from, c->bits - done < 8 ? c->bits - done : 8) << done;
    for (int k = 2; k > 0; k--) {
        const wide rest = number / (wide)c->range[k];
        p.x[k] += (int64_t)(number - rest * (wide)c->range[k]);
        number = rest;
    }
    p.x[0] += (int64_t)number;
    return p;
}

static bool is_within(km_xtc_point p, const km_xtc_ranges *ranges)
{
    for (int k = 0; k < 3; k++)
        if (p.x[k] < ranges->least.x[k] || p.x[k] > ranges->most.x[k])
            return false;
    return true;
}

bool km_xtc_unpack(const unsigned char bytes[], size_t size, km_xtc_ranges ranges, int n_atoms, km_xtc_point out[])
{
    if (!is_within(ranges.least, &ranges))
        return false;
    const coding full = full_coding(&ranges);
    bit_reader from = {bytes, size, 0};
    for (int first = 0, count = 0, bits = ranges.small_bits; first < n_atoms; first += count + 1) {
        km_xtc_point *group = out + first;
        const km_xtc_point whole = get_point(&from, &full);
        const int code = get_bits(&from, 1) ? (int)get_bits(&from, 5) : 3 * count + 1;
        count = code / 3;
        if (count >= n_atoms - first || bits < 0 || bits > 2 * MOST_SMALL_BITS ||
            (count > 0 && (bits < FEWEST_SMALL_BITS || bits > MOST_SMALL_BITS)))
            return false;
        group[count > 0] = whole;
        for (int k = 0; k < count; k++) {
            const coding small = small_coding(bits, group[origin_of(k)]);
            group[target_of(k)] = get_point(&from, &small);
        }
        bits += code % 3 - 1;
    }
    for (int i = 0; i < n_atoms; i++) /* the format has no checksum, but most damage shows here */
        if (!is_within(out[i], &ranges))
            return false;
    return (from.used + 7) / 8 == size;
}
