/* Alignments of sequences: aligned FASTA, PIR, Clustal and Stockholm. */
#ifndef KM_FORMATS_ALIGNMENT_FILE_H
#define KM_FORMATS_ALIGNMENT_FILE_H

#include "base/arena.h"
#include "base/error.h"

typedef struct km_aligned_row {
    const char *name;
    char *columns; /* an upper-case letter, - for a gap, or & between chains; with a closing NUL */
    int length;
} km_aligned_row;

/* It has at least two rows, all of one length. Starts zeroed; free its arena, also on failure. */
typedef struct km_alignment {
    km_arena arena;
    const char *name; /* for messages */
    int n_rows;
    km_aligned_row *rows;
} km_alignment;

/* Of a file with several alignments, the first. The path is borrowed. */
km_status km_read_alignment(const char *path, km_alignment *out, km_error *err);
km_status km_alignment_of_rows(const char *const rows[2], km_alignment *out, km_error *err);

#endif
