/* The commands that prepare a run: `init` and `build`. */
#ifndef KM_APP_PREPARE_H
#define KM_APP_PREPARE_H

#include "app/input/input.h"

/* Writes a commented input for a structure or sequence file, which may be NULL. With no `output` it is printed. */
km_status km_write_starter(const char *file, const char *output, bool overwrite, km_error *err);

/* Writes the input's molecules as they are after building and completion, and prints every change. */
km_status km_write_built(const km_input *input, const char *output, bool overwrite, km_error *err);

#endif
