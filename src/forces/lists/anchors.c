#include "forces/lists/anchors.h"

#include "base/cpu/parallel.h"
#include "base/error.h"
#include "base/math/box.h"

#include <stdatomic.h>

/* nm. No sound run gets there, and squares of it still fit a float. */
#define FARTHEST 1e12

typedef struct check {
    const km_vec3 *anchors, *positions;
    int n_atoms, threads;
    const km_mat3 *stretch; /* of the box since the anchors were set, or NULL */
    double leeway;
    atomic_bool has_strayed;
} check;

static void check_part(void *context, int k)
{
    check *c = context;
    const km_span atoms = km_part_of(c->n_atoms, k, c->threads);
    const bool is_stretched = c->stretch != NULL;
    const km_mat3 stretch = is_stretched ? *c->stretch : km_mat3_identity();
    bool stayed = true;
    for (int i = atoms.begin; i < atoms.end; i++) {
        const km_vec3 move =
            km_sub(c->positions[i], is_stretched ? km_mat3_apply(stretch, c->anchors[i]) : c->anchors[i]);
        stayed &= km_dot(move, move) <= c->leeway * c->leeway;
    }
    if (!stayed)
        c->has_strayed = true;
}

static bool is_in_range(km_vec3 position) { return km_dot(position, position) < FARTHEST * FARTHEST; }

static void check_range_of_part(void *context, int k)
{
    check *c = context;
    const km_span atoms = km_part_of(c->n_atoms, k, c->threads);
    for (int i = atoms.begin; i < atoms.end; i++)
        if (!is_in_range(c->positions[i]))
            c->has_strayed = true;
}

/* No distance shrinks by a smaller factor. The matrix is triangular, as boxes are. */
static double least_stretch(km_mat3 stretch)
{
    const km_vec3 *row = stretch.row;
    return fmin(row[0].x, fmin(row[1].y, row[2].z)) - km_norm((km_vec3){row[0].y, row[0].z, row[1].z});
}

km_status km_anchors_follow(km_anchors *anchors, const km_structure *structure, const km_vec3 positions[],
                            const km_mat3 *box, km_list_range range, int threads, bool *moved, km_error *err)
{
    *moved = false;
    if (box)
        KM_TRY(km_box_check_cutoff(box, range.cutoff, err));
    const bool is_stretched = box && anchors->reach > 0 && km_boxes_differ(box, &anchors->box);
    const km_mat3 stretch =
        is_stretched ? km_mat3_multiply(km_mat3_transpose(*box), km_box_reciprocal(&anchors->box)) : km_mat3_identity();
    check c = {anchors->positions,
               positions,
               structure->n_atoms,
               threads,
               is_stretched ? &stretch : NULL,
               (least_stretch(stretch) * anchors->reach - range.cutoff) / 2,
               false};
    if (c.leeway > 0) {
        km_run_tasks(threads, threads, check_part, &c);
        if (!c.has_strayed)
            return KM_OK;
    }

    c.has_strayed = false;
    km_run_tasks(threads, threads, check_range_of_part, &c);
    for (int i = 0; c.has_strayed && i < structure->n_atoms; i++)
        if (!is_in_range(positions[i]))
            return km_fail_out_of_range(structure, i, err);
    km_copy_in_parallel(threads, anchors->positions, positions, (size_t)structure->n_atoms * sizeof *positions);
    anchors->reach = fmin(range.cutoff + range.buffer, box ? km_box_width(box) : INFINITY);
    anchors->box = box ? *box : (km_mat3){0};
    *moved = true;
    return KM_OK;
}

km_status km_fail_out_of_range(const km_structure *structure, int atom, km_error *err)
{
    return km_fail(err, KM_ERR_NUMERIC, "%s has flown out of range; minimize first, or take a shorter step",
                   km_atom_label(structure, atom).text);
}
