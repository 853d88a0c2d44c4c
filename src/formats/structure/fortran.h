/* Lines of fixed-width fields, as Amber's files have them. */
#ifndef KM_FORMATS_STRUCTURE_FORTRAN_H
#define KM_FORMATS_STRUCTURE_FORTRAN_H

#include "base/text.h"

enum { KM_MAX_FIELD_WIDTH = 80 };

typedef struct km_numbers {
    double *values;
    int count;
} km_numbers;

/* Adds the numbers of the line that `text` last returned. */
km_status km_read_fields(const km_text *text, const char *line, int width, km_arena *arena, km_numbers *numbers,
                         km_error *err);

#endif
