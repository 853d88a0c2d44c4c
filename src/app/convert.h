/* `kinemol convert`: a trajectory as DCD or as a PDB file of many models, for viewers that do not read H5MD. */
#ifndef KM_APP_CONVERT_H
#define KM_APP_CONVERT_H

#include "base/error.h"

/* The ending of `output` gives the format. A NULL `topology` is the one that `run` wrote beside the trajectory. */
km_status km_convert_trajectory(const char *trajectory, const char *output, const char *topology, bool overwrite,
                                const km_notes *notes, km_error *err);

#endif
