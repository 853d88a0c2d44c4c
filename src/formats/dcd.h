/* Writes trajectories in the DCD format of CHARMM and NAMD, in this machine's byte order. */
#ifndef KM_FORMATS_DCD_H
#define KM_FORMATS_DCD_H

#include <kinemol/base.h>

#include <zlib.h>

/* `interval` is the time between frames, in ps. Errors show in gzerror. */
void km_dcd_write_header(gzFile file, int n_frames, int n_atoms, double interval, bool has_box);
/* `box` is NULL unless the header announced one. */
void km_dcd_write_frame(gzFile file, int n_atoms, const km_vec3 positions[], const km_mat3 *box);

#endif
