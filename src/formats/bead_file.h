/* The parameter file of a bead model, such as forcefields/calvados2.beads. */
#ifndef KM_FORMATS_BEAD_FILE_H
#define KM_FORMATS_BEAD_FILE_H

#include "molecule/bead_model.h"

/* Whether a force field's file is meant to be one: it is, unless it is found to start as XML does. */
km_status km_is_bead_file(const char *path, bool *out, km_error *err);

km_status km_read_bead_model(const char *path, km_bead_model *out, km_error *err);

#endif
