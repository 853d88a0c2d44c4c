/* A frame is words of 32 bits, with the high byte first: those of the enum below, and then the packed positions, padded
 * to a word. Up to nine atoms are floats instead, from PRECISION on. */
#include "formats/coordinates/xtc.h"

#include "base/math/vec3.h"

#include <string.h>

enum {
    MAGIC,
    ATOMS,
    STEP,
    TIME,
    BOX,
    ATOMS_AGAIN = BOX + 9,
    PRECISION,
    LEAST,
    MOST = LEAST + 3,
    SMALL = MOST + 3,
    SIZE
};
enum { WORD = 4, MOST_PLAIN_ATOMS = 9, MOST_ATOMS = 100000000 };
enum { USUAL_MAGIC = 1995, LONG_MAGIC = 2023 }; /* under the second, SIZE takes two words */

#define PER_NANOMETRE 1000.0
#define FARTHEST 1e6 /* nm */

/* Writing */

static void put_word(gzFile file, uint32_t word)
{
    gzwrite(file, (unsigned char[]){word >> 24, word >> 16 & 0xff, word >> 8 & 0xff, word & 0xff}, WORD);
}

static void put_float(gzFile file, double value)
{
    uint32_t word;
    memcpy(&word, &(float){(float)value}, sizeof word);
    put_word(file, word);
}

static void put_vectors(gzFile file, int count, const km_vec3 vectors[])
{
    for (int i = 0; i < count; i++)
        put_float(file, vectors[i].x), put_float(file, vectors[i].y), put_float(file, vectors[i].z);
}

static km_status put_packed(km_xtc_writer *w, gzFile file, const km_vec3 positions[], km_error *err)
{
    if (!KM_RESERVE(w->arena, w->points, w->n_atoms) ||
        !KM_RESERVE(w->arena, w->bytes, (size_t)w->n_atoms * KM_XTC_MOST_BYTES_OF_AN_ATOM))
        return km_no_memory(err, "a frame");
    for (int i = 0; i < w->n_atoms; i++) {
        const km_vec3 p = km_scale(PER_NANOMETRE, positions[i]);
        if (!(km_norm(positions[i]) < FARTHEST))
            return km_fail(err, KM_ERR_INPUT, "XTC holds no position beyond %g nm; write a .dcd file", FARTHEST);
        w->points[i] = (km_xtc_point){{llround(p.x), llround(p.y), llround(p.z)}};
    }
    const size_t size = km_xtc_pack(w->n_atoms, w->points, &w->ranges, w->bytes);
    put_float(file, PER_NANOMETRE);
    for (int k = 0; k < 6; k++)
        put_word(file, (uint32_t)(k < 3 ? w->ranges.least : w->ranges.most).x[k % 3]);
    put_word(file, (uint32_t)w->ranges.small_bits);
    put_word(file, (uint32_t)size);
    gzwrite(file, w->bytes, (unsigned)size);
    gzwrite(file, (char[WORD]){0}, (unsigned)((WORD - size % WORD) % WORD));
    return KM_OK;
}

km_status km_xtc_write_frame(km_xtc_writer *writer, gzFile file, const km_plain_frame *frame, km_error *err)
{
    put_word(file, USUAL_MAGIC);
    put_word(file, (uint32_t)writer->n_atoms);
    put_word(file, (uint32_t)frame->step);
    put_float(file, frame->time);
    put_vectors(file, 3, frame->box.row);
    put_word(file, (uint32_t)writer->n_atoms);
    if (writer->n_atoms > MOST_PLAIN_ATOMS)
        return put_packed(writer, file, frame->positions, err);
    put_vectors(file, writer->n_atoms, frame->positions);
    return KM_OK;
}

/* Reading */

typedef struct xtc_layout {
    int64_t *starts; /* of each frame, and the end of the last */
    km_xtc_point *points;
} xtc_layout;

static uint32_t word_at(const km_frame_file *from, int place)
{
    const unsigned char *b = from->bytes + (size_t)place * WORD;
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static double float_at(const km_frame_file *from, int place)
{
    float value;
    memcpy(&value, &(uint32_t){word_at(from, place)}, sizeof value);
    return value;
}

static km_vec3 vector_at(const km_frame_file *from, int place)
{
    return (km_vec3){float_at(from, place), float_at(from, place + 1), float_at(from, place + 2)};
}

static int64_t header_bytes(const km_frame_file *from)
{
    if (from->n_atoms <= MOST_PLAIN_ATOMS)
        return (int64_t)WORD * (PRECISION + 3 * from->n_atoms);
    return (int64_t)WORD * (SIZE + (word_at(from, MAGIC) == LONG_MAGIC ? 2 : 1));
}

/* With no more atoms than MOST_ATOMS, the high word of a long size is 0. */
static int64_t packed_bytes(const km_frame_file *from)
{
    return from->n_atoms > MOST_PLAIN_ATOMS ? word_at(from, (int)(header_bytes(from) / WORD) - 1) : 0;
}

static bool unpack(const km_frame_file *from, km_xtc_point points[], km_vec3 positions[])
{
    km_xtc_ranges ranges = {.small_bits = (int32_t)word_at(from, SMALL)};
    for (int k = 0; k < 3; k++) {
        ranges.least.x[k] = (int32_t)word_at(from, LEAST + k);
        ranges.most.x[k] = (int32_t)word_at(from, MOST + k);
    }
    const double precision = float_at(from, PRECISION);
    if (!(precision > 0) ||
        !km_xtc_unpack(from->bytes + header_bytes(from), (size_t)packed_bytes(from), ranges, from->n_atoms, points))
        return false;
    for (int i = 0; i < from->n_atoms; i++)
        positions[i] =
            km_scale(1 / precision, (km_vec3){(double)points[i].x[0], (double)points[i].x[1], (double)points[i].x[2]});
    return true;
}

/* Of the decimal numbers that round to this float, one of the shortest. */
static double as_typed(double time)
{
    int digits = 6;
    while (digits < 9 && (float)km_round_to_digits(time, digits) != (float)time)
        digits++;
    return km_round_to_digits(time, digits);
}

static km_status read_frame(km_frame_file *from, int64_t index, km_plain_frame *out, km_error *err)
{
    xtc_layout *layout = from->layout;
    const int64_t size = layout->starts[index + 1] - layout->starts[index];
    KM_TRY(km_frame_file_fetch(from, layout->starts[index], size, err));
    if (!KM_RESERVE(&from->arena, layout->points, from->n_atoms))
        return km_no_memory(err, from->path);
    out->step = word_at(from, STEP);
    out->time = as_typed(float_at(from, TIME));
    for (int k = 0; k < 3; k++)
        out->box.row[k] = vector_at(from, BOX + 3 * k);
    for (int i = 0; i < from->n_atoms && from->n_atoms <= MOST_PLAIN_ATOMS; i++)
        out->positions[i] = vector_at(from, PRECISION + 3 * i);
    const bool is_sound = header_bytes(from) + packed_bytes(from) <= size && /* unless the file has changed */
                          (from->n_atoms <= MOST_PLAIN_ATOMS || unpack(from, layout->points, out->positions));
    return is_sound ? KM_OK : km_frame_file_damaged(from, index, err);
}

/* *size is 0 if the file ends within the frame that starts here. */
static km_status measure_frame(km_frame_file *from, int64_t start, int64_t *size, km_error *err)
{
    const int64_t left = from->size - start, longest = (int64_t)WORD * (PRECISION + 3 * MOST_PLAIN_ATOMS);
    *size = 0;
    if (left < (int64_t)WORD * PRECISION)
        return KM_OK;
    KM_TRY(km_frame_file_fetch(from, start, left < longest ? left : longest, err));
    const uint32_t magic = word_at(from, MAGIC), atoms = word_at(from, ATOMS);
    if (start == 0 && ((magic != USUAL_MAGIC && magic != LONG_MAGIC) || atoms < 1 || atoms > MOST_ATOMS))
        return km_fail(err, KM_ERR_INPUT, "%s is no XTC file of up to 100 million atoms", from->path);
    from->n_atoms = start == 0 ? (int)atoms : from->n_atoms;
    if ((magic != USUAL_MAGIC && magic != LONG_MAGIC) || atoms != (uint32_t)from->n_atoms ||
        word_at(from, ATOMS_AGAIN) != atoms)
        return km_frame_file_damaged(from, from->count, err);
    if (left < header_bytes(from))
        return KM_OK;
    const int64_t packed = packed_bytes(from), whole = header_bytes(from) + (packed + WORD - 1) / WORD * WORD;
    if (atoms > MOST_PLAIN_ATOMS && (4 * packed < atoms || packed > (int64_t)atoms * KM_XTC_MOST_BYTES_OF_AN_ATOM))
        return km_frame_file_damaged(from, from->count, err); /* an atom takes two bits at least */
    *size = whole <= left ? whole : 0;
    return KM_OK;
}

km_status km_xtc_index(km_frame_file *from, km_error *err)
{
    xtc_layout *layout = from->layout = KM_NEW(&from->arena, xtc_layout, 1);
    from->read = read_frame;
    double time = -INFINITY;
    for (int64_t start = 0, size;; start += size, from->count++) {
        if (!layout || !KM_RESERVE(&from->arena, layout->starts, from->count + 1))
            return km_no_memory(err, from->path);
        layout->starts[from->count] = start;
        KM_TRY(measure_frame(from, start, &size, err));
        if (size == 0) {
            from->is_cut_short = start < from->size;
            return KM_OK;
        }
        if (float_at(from, TIME) < time && !from->first_out_of_order)
            from->first_out_of_order = from->count;
        time = float_at(from, TIME);
    }
}
