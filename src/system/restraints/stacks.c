/* Two bases that lie on each other, by either face and at any twist. */
#include "system/restraints/base_frame.h"

#include <stdlib.h>

/* nm. The third turns the sine of the angle between the planes into a distance. */
static const double height = 0.34, free_slide = 0.25, lever = 0.25;

typedef struct stack {
    km_base bases[2];
    km_vec3 centres[2]; /* in their frames */
    km_vec3 edges;      /* of the box, to add to the second */
    double max_force;
} stack;

/* Each base sees the other's centre too high, too low or too far aside. Returns half the square of that miss, and
 * adds minus half its gradient as a force. */
static double miss_from(km_base_frame *own, km_base_frame *other, km_vec3 own_centre, km_vec3 other_centre)
{
    const km_vec3 normal = km_mat3_column(own->X_GH.R, 2), way = km_sub(other_centre, own_centre);
    const double above = km_dot(way, normal);
    const km_vec3 aside = km_add_scaled(way, -above, normal);
    const double slide = km_norm(aside), excess = slide > free_slide ? 1 - free_slide / slide : 0;
    const km_vec3 miss = km_add_scaled(km_scale(excess, aside), above - copysign(height, above), normal);
    km_add_force_on_base(other, other_centre, km_scale(-0.5, miss));
    km_add_force_on_base(own, other_centre, km_scale(0.5, miss));
    return km_dot(miss, miss) / 2;
}

/* The same, of the whole miss. */
static double miss_of_stack(km_base_frame *a, km_base_frame *b, km_vec3 centre_a, km_vec3 centre_b)
{
    double squared_miss = miss_from(a, b, centre_a, centre_b);
    squared_miss += miss_from(b, a, centre_b, centre_a);
    const km_vec3 normal_a = km_mat3_column(a->X_GH.R, 2), normal_b = km_mat3_column(b->X_GH.R, 2);
    const km_vec3 tilt = km_cross(normal_a, normal_b);
    const km_vec3 torque = km_scale(lever * lever * km_dot(normal_a, normal_b), tilt);
    a->wrench.angular = km_add(a->wrench.angular, torque);
    b->wrench.angular = km_sub(b->wrench.angular, torque);
    return squared_miss + lever * lever * km_dot(tilt, tilt);
}

static km_status apply_stack(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)workspace, (void)err;
    const stack *s = data;
    km_base_frame a = km_base_frame_of(context, &s->bases[0]),
                  b = km_base_frame_in_image(context, &s->bases[1], s->edges);
    const km_vec3 centre_a = km_pose_apply(a.X_GH, s->centres[0]), centre_b = km_pose_apply(b.X_GH, s->centres[1]);
    const km_well shape = {km_force_parameter(context, 0), s->max_force};
    const km_well_value well = km_well_at(shape, miss_of_stack(&a, &b, centre_a, centre_b));
    km_force_add_energy(context, 0, well.energy);
    km_spread_base_wrench(context, &a, well.stiffness);
    km_spread_base_wrench(context, &b, well.stiffness);
    return KM_OK;
}

km_status km_system_add_stack(km_system *system, const char *a, const char *b, km_well well, km_error *err)
{
    static const char *const terms[] = {"stack-restraint"};
    stack s = {.max_force = well.max_force};
    KM_TRY(km_check_restraint(system, well, err));
    KM_TRY(km_select_two_bases(system, a, b, s.bases, err));
    KM_TRY(km_choose_base_image(system, s.bases, &s.edges, err));
    for (int side = 0; side < 2; side++)
        s.centres[side] = km_point_in_base_frame(&s.bases[side], km_base_form_of(s.bases[side].letter)->centre);
    KM_TRY(
        km_add_element(system, (km_force_def){.terms = terms, .n_terms = 1, .apply = apply_stack}, &s, sizeof s, err));
    return km_add_parameters(system, "stack", 1, (km_parameter[]){km_stiffness_parameter(well.stiffness)}, err);
}

/* Any base on any other */

/* nm: the miss at which the attraction ends, and a distance between centres beyond which the miss is always more. */
static const double widest_miss = 0.3, reach = 0.75;

typedef struct stacking {
    int count;
    km_base *bases;
    km_vec3 *centres; /* in their frames */
    double depth;
    bool takes_images;
} stacking;

typedef struct placed_base {
    km_vec3 centre;
    km_base_frame frame;
} placed_base;

static km_status create_placed(const void *data, int threads, void **workspace, km_error *err)
{
    (void)threads;
    *workspace = calloc((size_t)((const stacking *)data)->count, sizeof(placed_base));
    return *workspace ? KM_OK : km_no_memory(err, "the stacking of bases");
}

static int compare_along_x(const void *first, const void *second)
{
    const placed_base *a = first, *b = second;
    if (a->centre.x < b->centre.x || a->centre.x > b->centre.x)
        return a->centre.x < b->centre.x ? -1 : 1;
    return a->frame.base->atom[0] - b->frame.base->atom[0];
}

/* Returns -depth (1 - (miss / widest_miss)^2)^2. */
static double attract(placed_base *a, placed_base *b, double depth)
{
    km_base_frame on_a = {.X_GH = a->frame.X_GH}, on_b = {.X_GH = b->frame.X_GH};
    const double per_square = 1 / (widest_miss * widest_miss);
    const double closeness = 1 - per_square * miss_of_stack(&on_a, &on_b, a->centre, b->centre);
    if (!(closeness > 0))
        return 0;
    a->frame.wrench = km_spatial_add_scaled(a->frame.wrench, 4 * depth * closeness * per_square, on_a.wrench);
    b->frame.wrench = km_spatial_add_scaled(b->frame.wrench, 4 * depth * closeness * per_square, on_b.wrench);
    return -depth * closeness * closeness;
}

/* Any two bases may meet, so these images are the nearest at each moment. A wrench about a frame's origin is the same
 * in every image. */
static double attract_nearest(const km_mat3 *box, placed_base *a, placed_base *b, double depth)
{
    const km_vec3 way = km_nearest_image(box, km_sub(b->centre, a->centre));
    if (!(km_dot(way, way) < reach * reach))
        return 0;
    if (!box)
        return attract(a, b, depth);
    placed_base image = *b;
    image.centre = km_add(a->centre, way);
    image.frame.X_GH.p = km_add(b->frame.X_GH.p, km_sub(image.centre, b->centre));
    const double energy = attract(a, &image, depth);
    b->frame.wrench = image.frame.wrench;
    return energy;
}

static km_status apply_stacking(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)err;
    const stacking *all = data;
    const km_mat3 *box = all->takes_images ? km_force_box(context) : NULL;
    placed_base *placed = workspace, *end = placed + all->count;
    for (int k = 0; k < all->count; k++) {
        placed[k].frame = km_base_frame_of(context, &all->bases[k]);
        placed[k].centre = km_pose_apply(placed[k].frame.X_GH, all->centres[k]);
    }
    qsort(placed, (size_t)all->count, sizeof *placed, compare_along_x);
    for (placed_base *a = placed; a < end; a++) {
        for (placed_base *b = a + 1; b < end && (box || b->centre.x - a->centre.x < reach); b++)
            km_force_add_energy(context, 0, attract_nearest(box, a, b, all->depth));
        km_spread_base_wrench(context, &a->frame, 1);
    }
    return KM_OK;
}

km_status km_system_add_stacking(km_system *system, const char *select, double depth, km_error *err)
{
    static const char *const terms[] = {"base-stacking"};
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_check_not_negative(depth, "depth", err));
    km_nucleotides chosen;
    KM_TRY(km_select_nucleotides(system, select, &chosen, err));
    const stacking all = {chosen.count, chosen.bases, KM_NEW(&system->arena, km_vec3, chosen.count), depth,
                          km_takes_images(system)};
    if (!all.centres)
        return km_no_memory(err, "the stacking of bases");
    for (int k = 0; k < all.count; k++)
        all.centres[k] = km_point_in_base_frame(&all.bases[k], km_base_form_of(all.bases[k].letter)->centre);
    const km_force_def force = {.terms = terms,
                                .n_terms = 1,
                                .apply = apply_stacking,
                                .create_workspace = create_placed,
                                .destroy_workspace = free};
    return km_add_element(system, force, &all, sizeof all, err);
}
