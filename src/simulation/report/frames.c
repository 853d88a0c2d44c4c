/* A scene's frames: which are shown, how each is moved so that the eye can follow it, and how it is packed. */
#include "simulation/report/scene.h"

#include "base/math/box.h"
#include "base/math/circular.h"
#include "base/math/rotation.h"
#include "base/math/superpose.h"

#include <string.h>

enum { MOST_FRAMES = 300, MOST_PLACES = 400000 }; /* a place takes 8 bytes of the page */

typedef struct camera {
    int n_anchors, *anchors; /* the points that are held still */
    km_vec3 *fixed, *moving;
    double *weights;
    km_vec3 *centres; /* for each molecule, with the number of its points */
    int *sizes;
    bool *is_subject;
    unsigned char *bytes;
    char *text;
} camera;

/* Holding still */

/* The last step's largest rigid body, if it has a good part of the points; or else -1. */
static int main_body(km_scene *scene, const int **body_of_atom)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const km_body_layout *layout = &t->record.body_layout;
    int *sizes = KM_NEW(&scene->arena, int, t->structure.n_atoms), best = -1;
    if (layout->n_steps == 0 || !sizes)
        return -1;
    *body_of_atom =
        layout->body_of_atom + (size_t)layout->mobility_of_step[layout->n_steps - 1] * (size_t)t->structure.n_atoms;
    for (int p = 0; p < scene->n_points; p++) {
        const int body = (*body_of_atom)[scene->atoms[p]];
        if (body >= 0 && body < t->structure.n_atoms && ++sizes[body] > (best < 0 ? 0 : sizes[best]))
            best = body;
    }
    return best >= 0 && sizes[best] >= 4 && 4 * sizes[best] >= scene->n_points ? best : -1;
}

static void choose_anchors(km_scene *scene, camera *c)
{
    const km_analysis *analysis = scene->analysis;
    const int *body_of_atom = NULL, body = main_body(scene, &body_of_atom), *molecule = analysis->trajectory->molecule;
    for (int k = 0; k < analysis->selected.count; k++)
        c->is_subject[molecule[analysis->selected.atoms[k]]] = true;
    for (int p = 0; p < scene->n_points; p++)
        if (body >= 0 ? body_of_atom[scene->atoms[p]] == body : c->is_subject[molecule[scene->atoms[p]]])
            c->anchors[c->n_anchors++] = p;
    for (int p = 0, none = c->n_anchors == 0; none && p < scene->n_points; p++)
        c->anchors[c->n_anchors++] = p;
    if (km_is_bulk(analysis))
        km_note(&analysis->notes, KM_NOTE_INFO, "picture: the molecules are wrapped whole into the box");
    else
        km_note(&analysis->notes, KM_NOTE_INFO, "picture: the frames are superposed%s",
                body >= 0 ? " on the largest rigid body" : "");
}

/* Moves molecules whole to their images nearest the origin. */
static void wrap_molecules(km_scene *scene, const camera *c, bool subject_too)
{
    const km_trajectory *t = scene->analysis->trajectory;
    memset(c->centres, 0, (size_t)t->n_molecules * sizeof *c->centres);
    for (int p = 0; p < scene->n_points; p++) {
        const int m = t->molecule[scene->atoms[p]];
        c->centres[m] = km_add_scaled(c->centres[m], 1.0 / c->sizes[m], scene->points[p]);
    }
    for (int p = 0; p < scene->n_points; p++) {
        const int m = t->molecule[scene->atoms[p]];
        if (subject_too || !c->is_subject[m])
            scene->points[p] = km_sub(scene->points[p], km_box_shift(t->box, km_box_edges_in(t->box, c->centres[m])));
    }
}

/* The circular mean along each edge on which the points are bunched, as they are across a slab. */
static km_vec3 centre_of_crowd(const km_scene *scene, const km_mat3 *box)
{
    const km_mat3 reciprocal = km_box_reciprocal(box);
    km_vec3 centre = {0};
    for (int axis = 0; axis < 3; axis++) {
        km_circular_sum sum = {0};
        for (int p = 0; p < scene->n_points; p++)
            km_circular_add(&sum, km_dot(reciprocal.row[axis], scene->points[p]), 1);
        const bool is_bunched = km_bunched_weight(sum) > 0.4 * scene->n_points;
        centre = km_add_scaled(centre, is_bunched ? km_circular_mean(sum) : 0.5, box->row[axis]);
    }
    return centre;
}

/* An absent atom stands in for itself at the origin, without weight. */
static void gather_anchors(const km_scene *scene, const camera *c, km_vec3 out[])
{
    for (int k = 0; k < c->n_anchors; k++) {
        c->weights[k] = km_is_finite(scene->points[c->anchors[k]]);
        out[k] = c->weights[k] > 0 ? scene->points[c->anchors[k]] : (km_vec3){0};
    }
}

static km_status place_atoms(km_scene *scene, const camera *c, bool is_first, km_error *err)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const bool is_crowd = t->box && km_is_bulk(scene->analysis);
    for (int p = 0; p < scene->n_points; p++)
        scene->points[p] = t->structure.positions[scene->atoms[p]];
    gather_anchors(scene, c, c->moving);
    const km_vec3 centre = is_crowd ? centre_of_crowd(scene, t->box) : km_centroid(c->n_anchors, c->moving, c->weights);
    for (int p = 0; p < scene->n_points; p++)
        scene->points[p] = km_sub(scene->points[p], centre);
    if (t->box)
        wrap_molecules(scene, c, is_crowd);
    gather_anchors(scene, c, is_first ? c->fixed : c->moving);
    if (is_crowd || is_first || !km_is_finite(centre)) /* there is no centre while every anchor is absent */
        return KM_OK;
    km_superposition best;
    KM_TRY(km_superpose(c->n_anchors, c->moving, c->fixed, c->weights, &best, err));
    for (int p = 0; p < scene->n_points; p++)
        scene->points[p] = km_pose_apply(best.motion, scene->points[p]);
    return KM_OK;
}

static km_status place_lines(km_scene *scene, int64_t frame, km_error *err)
{
    km_trajectory *t = scene->analysis->trajectory;
    KM_TRY(km_record_read_poses(&t->record, &t->frames, scene->analysis->first + frame, err));
    for (int p = 0; p < scene->n_points; p++) {
        const int body = scene->lines.line_bodies[p];
        scene->points[p] = scene->lines.line_ends[p];
        if (body >= 0)
            scene->points[p] = km_pose_apply(
                (km_pose){km_quat_to_matrix(t->record.orientations[body]), t->record.origins[body]}, scene->points[p]);
    }
    return KM_OK;
}

/* Packing */

/* RFC 4648, for whole groups of three bytes. */
static void encode_base64(const unsigned char bytes[], size_t count, char text[])
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t i = 0; i < count; i += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            *text++ = digits[(bytes[i] << 16 | bytes[i + 1] << 8 | bytes[i + 2]) >> shift & 63];
}

/* Each coordinate is 16 bits, low byte first, in units of the scale that is returned. INT16_MIN is absent. */
static double pack_points(const km_scene *scene, const camera *c)
{
    double reach = 0;
    for (int p = 0; p < scene->n_points; p++)
        reach = fmax(reach, km_norm(scene->points[p]));
    const double scale = reach > 0 && isfinite(reach) ? reach / INT16_MAX : 1;
    unsigned char *byte = c->bytes;
    for (int p = 0; p < scene->n_points; p++)
        for (int axis = 0; axis < 3; axis++) {
            const double coordinate = km_dot(km_mat3_identity().row[axis], scene->points[p]) / scale;
            const uint16_t word = (uint16_t)(fabs(coordinate) < INT16_MAX + 0.5 ? lrint(coordinate) : INT16_MIN);
            *byte++ = word & 0xff;
            *byte++ = word >> 8;
        }
    encode_base64(c->bytes, 6 * (size_t)scene->n_points, c->text);
    return scale;
}

static void add_frame(km_scene *scene, const camera *c, json_t *frames)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const double scale = pack_points(scene, c);
    json_t *frame = km_put(scene->builder, frames, NULL,
                           json_pack("{sf si sf ss}", "time", t->frames.time, "step", t->record.protocol_step, "scale",
                                     scale, "points", c->text));
    json_t *box = km_is_bulk(scene->analysis) ? km_put(scene->builder, frame, "box", json_array()) : NULL;
    for (int k = 0; box && k < 3; k++)
        km_put(scene->builder, box, NULL, json_pack("[fff]", t->box->row[k].x, t->box->row[k].y, t->box->row[k].z));
}

km_status km_scene_add_frames(km_scene *scene, km_error *err)
{
    km_analysis *analysis = scene->analysis;
    km_arena *arena = &scene->arena;
    const int n = scene->n_points, n_molecules = analysis->trajectory->n_molecules;
    camera c = {.anchors = KM_NEW(arena, int, n),
                .fixed = KM_NEW(arena, km_vec3, n),
                .moving = KM_NEW(arena, km_vec3, n),
                .weights = KM_NEW(arena, double, n),
                .centres = KM_NEW(arena, km_vec3, n_molecules),
                .sizes = KM_NEW(arena, int, n_molecules),
                .is_subject = KM_NEW(arena, bool, n_molecules),
                .bytes = KM_NEW(arena, unsigned char, 6 * n),
                .text = KM_NEW(arena, char, 8 * n + 1)};
    if (arena->failed)
        return km_no_memory(err, "the picture");
    for (int p = 0; scene->atoms && p < n; p++)
        c.sizes[analysis->trajectory->molecule[scene->atoms[p]]]++;
    if (scene->atoms)
        choose_anchors(scene, &c);

    const int64_t all = analysis->blocks.frames,
                  shown = (int64_t)fmin((double)all, fmin(MOST_FRAMES, (double)MOST_PLACES / n));
    if (shown < all)
        km_note(&analysis->notes, KM_NOTE_INFO, "picture: thinned to %lld of the %lld frames", (long long)shown,
                (long long)all);
    json_t *frames = km_put(scene->builder, scene->json, "frames", json_array());
    for (int64_t k = 0; k < shown; k++) {
        const int64_t frame = shown > 1 ? k * (all - 1) / (shown - 1) : 0;
        KM_TRY(km_analysis_load(analysis, frame, err));
        if (scene->atoms)
            KM_TRY(place_atoms(scene, &c, k == 0, err));
        else
            KM_TRY(place_lines(scene, frame, err));
        add_frame(scene, &c, frames);
    }
    return arena->failed ? km_no_memory(err, "the picture") : KM_OK;
}
