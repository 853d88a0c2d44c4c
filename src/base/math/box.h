/* A periodic box is a matrix whose rows are its edges: a along x, b in the xy plane, and c above that plane. Whatever
 * its angles, its images also tile space with bricks of a.x by b.y by c.z. */
#ifndef KM_BASE_BOX_H
#define KM_BASE_BOX_H

#include "base/math/vec3.h"

/* A cell is three edges in nm, then the angles alpha, beta and gamma in degrees. False if they enclose no volume. */
bool km_box_of_cell(const double cell[6], km_mat3 *out);
void km_cell_of_box(const km_mat3 *box, double cell[6]);

/* Fails unless the matrix has the form above, and a size from 1e-3 to 1e6 nm along each axis. */
km_status km_box_check(const km_mat3 *box, km_error *err);
/* Fails if two images of one atom could both lie within the cutoff of another. */
km_status km_box_check_cutoff(const km_mat3 *box, double cutoff, km_error *err);

/* Its rows take a position to fractions of the three edges. */
km_mat3 km_box_reciprocal(const km_mat3 *box);
/* The distance between the two faces that an edge joins, and the least of the three. */
double km_box_height(const km_mat3 *box, int edge);
double km_box_thickness(const km_mat3 *box);
bool km_boxes_differ(const km_mat3 *a, const km_mat3 *b);

KM_INLINE double km_box_volume(const km_mat3 *box) { return box->row[0].x * box->row[1].y * box->row[2].z; }
/* The brick's shortest side. No two images of a point are nearer. */
KM_INLINE double km_box_width(const km_mat3 *box) { return fmin(box->row[0].x, fmin(box->row[1].y, box->row[2].z)); }

KM_INLINE km_mat3 km_box_scaled(const km_mat3 *box, double scale)
{
    return (km_mat3){{km_scale(scale, box->row[0]), km_scale(scale, box->row[1]), km_scale(scale, box->row[2])}};
}

/* The translation by a number of each edge. */
KM_INLINE km_vec3 km_box_shift(const km_mat3 *box, km_vec3 edges) { return km_mat3_apply_transposed(*box, edges); }

/* The whole numbers of edges to take from a point to bring it into the brick that is centred on the origin. */
KM_INLINE km_vec3 km_box_edges_in(const km_mat3 *box, km_vec3 p)
{
    const km_vec3 *edge = box->row;
    const double c = rint(p.z / edge[2].z), b = rint((p.y - c * edge[2].y) / edge[1].y);
    return (km_vec3){rint((p.x - c * edge[2].x - b * edge[1].x) / edge[0].x), b, c};
}

/* An image of a separation: the shortest, if that is under half the width. Without a box, the separation itself. */
KM_INLINE km_vec3 km_nearest_image(const km_mat3 *box, km_vec3 separation)
{
    return box ? km_sub(separation, km_box_shift(box, km_box_edges_in(box, separation))) : separation;
}

/* Lists the numbers of edges that take the brick to within `reach` of itself, with zero first. The reach must be no
 * more than the width. Without a box there is only zero. */
enum { KM_MAX_IMAGES = 64 };
int km_box_images(const km_mat3 *box, double reach, km_vec3 edges[KM_MAX_IMAGES]);
/* The edges to add to a separation of any length, to make it shortest. In a slanted box that need not be the brick's.
 */
km_vec3 km_box_nearest_edges(const km_mat3 *box, km_vec3 separation);

#endif
