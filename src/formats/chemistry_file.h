/* The tables of chemistry that kinemol ships. */
#ifndef KM_FORMATS_CHEMISTRY_FILE_H
#define KM_FORMATS_CHEMISTRY_FILE_H

#include "molecule/chemistry/tables.h"

/* Adds one file's lines to the tables. */
km_status km_read_chemistry(const char *path, km_chemistry_tables *tables, km_error *err);

#endif
