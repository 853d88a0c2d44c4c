/* The input that a structure or sequence file stands for, which is also the one that `init` writes. */
#ifndef KM_SIMULATION_INPUT_STARTER_H
#define KM_SIMULATION_INPUT_STARTER_H

#include "base/arena.h"
#include "base/error.h"

/* Whether, by its ending, this is a file of molecules and not an input. */
bool km_is_molecule_file(const char *path);

/* A short input that names `file` as it is spelt here; with NULL, one that builds a hairpin. NULL if memory runs
 * out. */
const char *km_starter_input(const char *file, km_arena *arena);

/* Says what such an input chooses. */
void km_note_starter(const char *text, const km_notes *notes);

#endif
