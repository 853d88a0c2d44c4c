/* Hybrid-36 (Grosse-Kunstleve and Adams) extends a PDB column of digits: after 9999 come A000 to ZZZZ, then a000. */
#ifndef KM_FORMATS_STRUCTURE_HYBRID36_H
#define KM_FORMATS_STRUCTURE_HYBRID36_H

#include <stdbool.h>

/* The width is 4 or 5. `text` has no blanks around it. */
bool km_hybrid36_read(const char *text, int width, int *out);

/* Writes `width` characters and a NUL, or returns false if the value does not fit. */
bool km_hybrid36_write(int value, int width, char out[6]);

#endif
