#include "base/math/box.h"

#include "base/error.h"
#include "base/math/constants.h"

#include <assert.h>

/* Exact at a right angle, so that a rectangular box has exact zeros. */
static double cosine_of_degrees(double degrees) { return sin((90 - degrees) * KM_PI / 180); }

bool km_box_of_cell(const double cell[6], km_mat3 *out)
{
    const double cos_alpha = cosine_of_degrees(cell[3]), cos_beta = cosine_of_degrees(cell[4]);
    const double cos_gamma = cosine_of_degrees(cell[5]), sin_gamma = sqrt(1 - cos_gamma * cos_gamma);
    const double y = (cos_alpha - cos_beta * cos_gamma) / sin_gamma;
    const double z = sqrt(1 - cos_beta * cos_beta - y * y);
    if (!(cell[0] > 0 && cell[1] > 0 && cell[2] > 0 && z > 0))
        return false;
    *out = (km_mat3){{{cell[0], 0, 0},
                      km_scale(cell[1], (km_vec3){cos_gamma, sin_gamma, 0}),
                      km_scale(cell[2], (km_vec3){cos_beta, y, z})}};
    return true;
}

void km_cell_of_box(const km_mat3 *box, double cell[6])
{
    for (int k = 0; k < 3; k++) {
        cell[k] = km_norm(box->row[k]);
        cell[3 + k] = acos(km_dot(km_unit(box->row[(k + 1) % 3]), km_unit(box->row[(k + 2) % 3]))) * 180 / KM_PI;
    }
}

km_status km_box_check(const km_mat3 *box, km_error *err)
{
    const km_vec3 a = box->row[0], b = box->row[1], c = box->row[2];
    if (!km_is_finite(km_add(a, km_add(b, c))) || a.x <= 0 || b.y <= 0 || c.z <= 0 || a.y != 0 || a.z != 0 || b.z != 0)
        return km_fail(err, KM_ERR_INPUT, "the box must have a positive volume, with a along x and b in the xy plane");
    if (km_box_width(box) < 1e-3 || fmax(a.x, fmax(km_norm(b), km_norm(c))) > 1e6)
        return km_fail(err, KM_ERR_INPUT, "the box measures %g by %g by %g nm; give sizes from 0.001 to 1e6 nm", a.x,
                       b.y, c.z);
    return KM_OK;
}

km_status km_box_check_cutoff(const km_mat3 *box, double cutoff, km_error *err)
{
    const double width = km_box_width(box);
    if (2 * cutoff <= width)
        return KM_OK;
    return km_fail(err, KM_ERR_INPUT,
                   "the cutoff of %g nm is too long for the box, which is %.4g nm wide, since an atom would meet two "
                   "images of another; keep the cutoff under half that width, or enlarge the box",
                   cutoff, width);
}

km_mat3 km_box_reciprocal(const km_mat3 *box)
{
    const km_vec3 a = box->row[0], b = box->row[1], c = box->row[2];
    return km_box_scaled(&(km_mat3){{km_cross(b, c), km_cross(c, a), km_cross(a, b)}}, 1 / km_box_volume(box));
}

double km_box_height(const km_mat3 *box, int edge) { return 1 / km_norm(km_box_reciprocal(box).row[edge]); }

double km_box_thickness(const km_mat3 *box)
{
    return fmin(km_box_height(box, 0), fmin(km_box_height(box, 1), km_box_height(box, 2)));
}

bool km_boxes_differ(const km_mat3 *a, const km_mat3 *b)
{
    return km_distance(a->row[0], b->row[0]) + km_distance(a->row[1], b->row[1]) + km_distance(a->row[2], b->row[2]) >
           0;
}

int km_box_images(const km_mat3 *box, double reach, km_vec3 edges[KM_MAX_IMAGES])
{
    int count = 1;
    edges[0] = (km_vec3){0};
    if (!box)
        return count;
    assert(reach <= km_box_width(box));
    /* Along each axis the brick's images are tried in the four places that are less than two sides away. */
    const km_vec3 *edge = box->row;
    for (int place = 0; place < 3 * 4 * 4; place++) {
        const int layer = place / 16 - 1, row = place / 4 % 4 - 1, column = place % 4 - 1;
        const double b = floor(-layer * edge[2].y / edge[1].y) + row;
        const double a = floor(-(layer * edge[2].x + b * edge[1].x) / edge[0].x) + column;
        const km_vec3 image = {a, b, layer}, shift = km_box_shift(box, image);
        if (km_dot(image, image) > 0 && fabs(shift.x) < edge[0].x + reach && fabs(shift.y) < edge[1].y + reach)
            edges[count++] = image;
    }
    return count;
}

km_vec3 km_box_nearest_edges(const km_mat3 *box, km_vec3 separation)
{
    km_vec3 edges[KM_MAX_IMAGES];
    const km_vec3 in_brick = km_nearest_image(box, separation);
    int best = 0;
    for (int k = km_box_images(box, km_box_width(box), edges) - 1; k > 0; k--)
        if (km_norm(km_add(in_brick, km_box_shift(box, edges[k]))) <
            km_norm(km_add(in_brick, km_box_shift(box, edges[best]))))
            best = k;
    return km_sub(edges[best], km_box_edges_in(box, separation));
}
