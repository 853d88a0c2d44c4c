/* PLUMED's kernel, which is loaded when a run first needs it. Its own wrapper prints and may abort, so this calls the
 * table of functions that the kernel exports, whose layout is the same in every release since 2.5. */
#ifndef KM_SIMULATION_PLUMED_LIBRARY_H
#define KM_SIMULATION_PLUMED_LIBRARY_H

#include "base/error.h"

typedef struct km_plumed_object {
    const struct km_plumed_functions *functions;
    void *object;
} km_plumed_object;

/* Free it whether or not this succeeds. */
km_status km_plumed_object_create(km_plumed_object *plumed, km_error *err);
void km_plumed_object_free(km_plumed_object *plumed);
/* One of PLUMED's commands. What it throws comes back as KM_ERR_IO. */
km_status km_plumed_command(const km_plumed_object *plumed, const char *command, const void *value, km_error *err);

#endif
