/* Text files, as every reader takes them. */
#ifndef KM_BASE_TEXT_H
#define KM_BASE_TEXT_H

#include "base/arena.h"
#include "base/error.h"

/* Structures and topologies shrink 4-fold to 20-fold in gzip, one line of 80 columns that is repeated at most 300-fold,
 * and a run of one byte 1000-fold. */
enum { KM_MOST_EXPANSION = 50, KM_MOST_UNEVEN_EXPANSION = 350, KM_FREELY_UNZIPPED_BYTES = 64 << 20 };

typedef struct km_text {
    const char *path; /* borrowed */
    char *data;       /* ends in a NUL; a UTF-8 byte-order mark is already skipped */
    size_t size;
    size_t cursor; /* where the next line starts */
    int line;      /* the number, from 1, of the line last returned */
} km_text;

/* Reads a whole file, gzipped or not, into the arena. One that holds more than `limit` bytes is refused, and
 * so is a large one as soon as it has expanded more than KM_MOST_EXPANSION times. */
km_status km_text_read(const char *path, size_t limit, km_arena *arena, km_text *out, km_error *err);
/* The same where the start may expand up to KM_MOST_UNEVEN_EXPANSION times, as the charges of a box of water do. */
km_status km_text_read_uneven(const char *path, size_t limit, km_arena *arena, km_text *out, km_error *err);

/* The next line, cut off in place before its LF, CRLF or CR; NULL at the end. */
char *km_text_next_line(km_text *text);

/* True if the text is one finite number, or one integer, with nothing but blanks around it. */
bool km_parse_real(const char *text, double *out);
bool km_parse_integer(const char *text, int *out);

/* Copies up to `width` characters from column `start` (from 0) of a line of this length, without the blanks around
 * them. `out` has room for width + 1. */
void km_copy_columns(const char *line, size_t length, size_t start, size_t width, char out[]);

/* Fails unless a name can stand as it is in a column's heading and in an HDF5 path. `owner` is for the message. */
km_status km_check_plain_name(const char *name, const char *owner, km_error *err);

#endif
