/* forcefields/residues.txt, names.txt and conformations.txt. Each explains its own lines. */
#ifndef KM_FORMATS_SHAPES_FILE_H
#define KM_FORMATS_SHAPES_FILE_H

#include "molecule/residues/shapes.h"

/* Adds a file's contents to `shapes`. Free their arena, also on failure. */
km_status km_read_shapes(const char *path, km_shapes *shapes, km_error *err);

#endif
