/* The PSF files of CHARMM and NAMD: names, masses, charges and bonds, without positions. */
#ifndef KM_FORMATS_STRUCTURE_PSF_H
#define KM_FORMATS_STRUCTURE_PSF_H

#include "base/error.h"
#include "molecule/structure.h"

typedef struct km_psf {
    km_structure structure;
    double *masses, *charges; /* for each atom */
} km_psf;

km_status km_write_psf(const char *path, const km_psf *psf, km_error *err);
/* The positions are zero, and the elements unknown. `out` starts zeroed, and all is in its structure's arena; free
 * that, also on failure. */
km_status km_read_psf(const char *path, km_psf *out, km_error *err);

#endif
