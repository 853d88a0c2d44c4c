/* OpenMM's force-field XML. */
#ifndef KM_FORMATS_OPENMM_FORCEFIELD_XML_H
#define KM_FORMATS_OPENMM_FORCEFIELD_XML_H

#include "molecule/forcefield/tables.h"

/* Reads the files, and then those that they include, each once. An included file is looked for beside the one that
 * names it, and then in `shipped_folder` unless that is NULL. `out` starts zeroed; free its arena, also on failure. */
km_status km_read_forcefield_xml(const char *const paths[], int n_paths, const char *shipped_folder,
                                 km_forcefield_tables *out, km_error *err);

#endif
