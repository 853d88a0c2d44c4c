/* Trajectories in the DCD format of CHARMM and NAMD. They are written in this machine's byte order, and read in both.
 */
#ifndef KM_FORMATS_COORDINATES_DCD_H
#define KM_FORMATS_COORDINATES_DCD_H

#include "formats/coordinates/frame_file.h"

#include <zlib.h>

/* The first frame's time and that between frames are in ps. `box` may be NULL. Errors show in gzerror. */
void km_dcd_write_header(gzFile file, int n_frames, int n_atoms, double first_time, double interval,
                         const km_mat3 *box);
/* `box` is NULL unless the header announced one. */
void km_dcd_write_frame(gzFile file, int n_atoms, const km_vec3 positions[], const km_mat3 *box);
/* Whether this cell, which may be NULL, is so small and slanted that cpptraj must be told how it is stored. */
bool km_dcd_misleads_cpptraj(const km_mat3 *box);

/* For km_frame_file_open. */
km_status km_dcd_index(km_frame_file *from, km_error *err);

#endif
