/* Which atoms an analysis is about, and in which of their periodic images. */
#ifndef KM_ANALYSIS_ATOMS_H
#define KM_ANALYSIS_ATOMS_H

#include "analysis/analysis.h"

/* These work on the frame that is loaded. */
km_status km_choose_subject(km_analysis *analysis, const km_analysis_def *def, km_error *err);
/* A run never wraps its molecules, but the file that it started from may have had the parts of a complex in different
 * images. The images that are chosen here hold for every frame. */
km_status km_choose_images(km_analysis *analysis, km_error *err);
/* How many of those molecules have come nearer to the others in another image. */
km_status km_count_separated(km_analysis *analysis, int *out, km_error *err);
/* Chooses the images of the reference, in its own box. */
km_status km_gather_reference(km_analysis *analysis, km_error *err);
/* `images` has the box's edges by which to move each molecule, or is NULL. */
void km_move_to_images(const km_trajectory *trajectory, const km_mat3 *box, const km_vec3 images[],
                       km_vec3 positions[]);

#endif
