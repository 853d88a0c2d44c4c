/* A scene's frames: how each is moved so that the eye can follow it, and how it is packed. */
#include "simulation/report/scene.h"

#include "base/math/box.h"
#include "base/math/circular.h"
#include "base/math/rotation.h"
#include "base/math/superpose.h"
#include "molecule/residues/dssp.h"

#include <string.h>

typedef struct camera {
    int n_anchors, *anchors; /* the points that are held still */
    km_vec3 *fixed, *moving;
    double *weights;
    km_vec3 *centres;       /* for each molecule, with the number of its points */
    int *sizes, *end_sizes; /* the second counts the atoms of each end of a spring */
    bool *is_subject;
    bool is_still;  /* every frame is shifted alike */
    km_vec3 centre; /* that is brought to the origin */
    unsigned char *bytes;
    char *text;
} camera;

/* Holding still */

static bool is_tied_to_ground(const km_body_layout *layout)
{
    bool is_tied = layout->map.values != NULL;
    for (int end = 0; end < 2 * layout->springs.count; end++)
        is_tied |= layout->springs.bodies[end] == -1;
    return is_tied;
}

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
    else if (!c->is_still)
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

/* A point of a named body, or of ground. */
static km_vec3 place_on_body(const km_record *record, int body, km_vec3 at)
{
    return body < 0
               ? at
               : km_pose_apply((km_pose){km_quat_to_matrix(record->orientations[body]), record->origins[body]}, at);
}

/* An end on atoms is the centre of the points that stand for them, and so follows them into any image. */
static void place_ends_on_atoms(km_scene *scene, const camera *c)
{
    const km_spring_layout *springs = &scene->analysis->trajectory->record.body_layout.springs;
    km_vec3 *ends = scene->points + scene->n_points;
    for (int end = 0; end < scene->n_ends; end++)
        if (springs->bodies[end] == KM_END_ON_ATOMS)
            ends[end] = (km_vec3){0};
    for (const int *pair = springs->atoms; pair && pair < springs->atoms + 2 * springs->n_atoms; pair += 2) {
        int atom = pair[1];
        while (atom > 0 && scene->point_of[atom] < 0)
            atom--;
        ends[pair[0]] =
            km_add_scaled(ends[pair[0]], 1.0 / c->end_sizes[pair[0]], scene->points[atom ? scene->point_of[atom] : 0]);
    }
}

static km_status place_atoms(km_scene *scene, camera *c, bool is_first, km_error *err)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const bool is_crowd = t->box && km_is_bulk(scene->analysis);
    for (int p = 0; p < scene->n_points; p++)
        scene->points[p] = t->structure.positions[scene->atoms[p]];
    gather_anchors(scene, c, c->moving);
    if (is_first || !c->is_still)
        c->centre = is_crowd ? centre_of_crowd(scene, t->box) : km_centroid(c->n_anchors, c->moving, c->weights);
    for (int p = 0; p < scene->n_points + scene->n_ends; p++)
        scene->points[p] = km_sub(scene->points[p], c->centre);
    if (t->box)
        wrap_molecules(scene, c, is_crowd);
    place_ends_on_atoms(scene, c);
    gather_anchors(scene, c, is_first ? c->fixed : c->moving);
    if (is_crowd || is_first || c->is_still || !km_is_finite(c->centre)) /* none while every anchor is absent */
        return KM_OK;
    km_superposition best;
    KM_TRY(km_superpose(c->n_anchors, c->moving, c->fixed, c->weights, &best, err));
    for (int p = 0; p < scene->n_points + scene->n_ends; p++)
        scene->points[p] = km_pose_apply(best.motion, scene->points[p]);
    return KM_OK;
}

/* Of the frame that is loaded, with its poses. */
static km_status place_points(km_scene *scene, camera *c, bool is_first, km_error *err)
{
    const km_record *record = &scene->analysis->trajectory->record;
    const km_spring_layout *springs = &record->body_layout.springs;
    for (int end = 0; end < scene->n_ends; end++)
        scene->points[scene->n_points + end] = place_on_body(record, springs->bodies[end], springs->ends[end]);
    if (scene->atoms)
        return place_atoms(scene, c, is_first, err);
    for (int p = 0; p < scene->n_points; p++)
        scene->points[p] = place_on_body(record, scene->lines.line_bodies[p], scene->lines.line_ends[p]);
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
    const int count = scene->n_points + scene->n_ends;
    double reach = 0;
    for (int p = 0; p < count; p++)
        reach = fmax(reach, km_norm(scene->points[p]));
    const double scale = reach > 0 && isfinite(reach) ? reach / INT16_MAX : 1;
    unsigned char *byte = c->bytes;
    for (int p = 0; p < count; p++)
        for (int axis = 0; axis < 3; axis++) {
            const double coordinate = km_dot(km_mat3_identity().row[axis], scene->points[p]) / scale;
            const uint16_t word = (uint16_t)(fabs(coordinate) < INT16_MAX + 0.5 ? lrint(coordinate) : INT16_MIN);
            *byte++ = word & 0xff;
            *byte++ = word >> 8;
        }
    encode_base64(c->bytes, 6 * (size_t)count, c->text);
    return scale;
}

static void put_vector(const km_scene *scene, json_t *list, km_vec3 v)
{
    km_put(scene->builder, list, NULL, json_pack("[ooo]", km_json_real(v.x), km_json_real(v.y), km_json_real(v.z)));
}

/* A letter for each residue that is drawn. */
static json_t *describe_secondary(const km_scene *scene)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_structure *s = &scene->analysis->trajectory->structure;
    char *letters = km_secondary_letters(s, &scratch);
    size_t count = 0;
    for (int p = 0, last = -1; letters && p < scene->n_points; last = s->atoms[scene->atoms[p++]].residue)
        if (s->atoms[scene->atoms[p]].residue != last)
            letters[count++] = letters[s->atoms[scene->atoms[p]].residue];
    return letters ? json_stringn(letters, count) : NULL;
}

static void add_frame(km_scene *scene, const camera *c, bool is_final, json_t *frames)
{
    const km_trajectory *t = scene->analysis->trajectory;
    const double scale = pack_points(scene, c);
    json_t *frame = km_put(scene->builder, frames, NULL,
                           json_pack("{sf si sf ss}", "time", t->frames.time, "step", t->record.protocol_step, "scale",
                                     scale, "points", c->text));
    if (is_final)
        km_put(scene->builder, frame, "final", json_true());
    if (scene->atoms && scene->has_secondary)
        km_put(scene->builder, frame, "secondary", describe_secondary(scene));
    json_t *box = t->box && km_is_bulk(scene->analysis) ? km_put(scene->builder, frame, "box", json_array()) : NULL;
    for (int k = 0; box && k < 3; k++)
        put_vector(scene, box, t->box->row[k]);
}

/* A byte for each point, from the least value to the greatest. */
static void add_map(km_scene *scene, const km_map_layout *map, km_vec3 centre)
{
    const size_t count = (size_t)map->size[0] * (size_t)map->size[1] * (size_t)map->size[2], groups = (count + 2) / 3;
    unsigned char *bytes = KM_NEW(&scene->arena, unsigned char, 3 * groups);
    char *text = KM_NEW(&scene->arena, char, 4 * groups + 1);
    if (!bytes || !text)
        return;
    double least = INFINITY, greatest = -INFINITY;
    for (size_t k = 0; k < count; k++) {
        least = fmin(least, map->values[k]);
        greatest = fmax(greatest, map->values[k]);
    }
    for (size_t k = 0; k < count; k++)
        bytes[k] =
            (unsigned char)fmin(UINT8_MAX, fmax(0, round(UINT8_MAX * (map->values[k] - least) / (greatest - least))));
    encode_base64(bytes, 3 * groups, text);
    json_t *entry = km_put(scene->builder, scene->json, "map",
                           json_pack("{s[iii] so so ss}", "size", map->size[0], map->size[1], map->size[2], "least",
                                     km_json_real(least), "greatest", km_json_real(greatest), "values", text));
    json_t *axes = km_put(scene->builder, entry, "axes", json_array());
    for (int k = 0; k < 4; k++)
        put_vector(scene, axes, k == 0 ? km_sub(map->axes[0], centre) : map->axes[k]);
}

km_status km_scene_add_frames(km_scene *scene, bool with_final, km_error *err)
{
    km_analysis *analysis = scene->analysis;
    km_trajectory *t = analysis->trajectory;
    const km_body_layout *layout = &t->record.body_layout;
    km_arena *arena = &scene->arena;
    const int n = scene->n_points, n_molecules = t->n_molecules;
    camera c = {.anchors = KM_NEW(arena, int, n),
                .fixed = KM_NEW(arena, km_vec3, n),
                .moving = KM_NEW(arena, km_vec3, n),
                .weights = KM_NEW(arena, double, n),
                .centres = KM_NEW(arena, km_vec3, n_molecules),
                .sizes = KM_NEW(arena, int, n_molecules),
                .end_sizes = KM_NEW(arena, int, scene->n_ends),
                .is_subject = KM_NEW(arena, bool, n_molecules),
                .is_still = is_tied_to_ground(layout),
                .bytes = KM_NEW(arena, unsigned char, 6 * (n + scene->n_ends)),
                .text = KM_NEW(arena, char, 8 * (n + scene->n_ends) + 1)};
    if (arena->failed)
        return km_no_memory(err, "the picture");
    for (int p = 0; scene->atoms && p < n; p++)
        c.sizes[t->molecule[scene->atoms[p]]]++;
    for (int k = 0; k < layout->springs.n_atoms; k++)
        c.end_sizes[layout->springs.atoms[2 * k]]++;
    if (scene->atoms)
        choose_anchors(scene, &c);

    json_t *frames = km_put(scene->builder, scene->json, "frames", json_array());
    for (int k = 0; k < scene->n_frames + with_final; k++) {
        const bool is_final = k == scene->n_frames;
        KM_TRY(is_final ? km_analysis_load_final(analysis, err)
                        : km_analysis_load(analysis, km_scene_frame(scene, k), err));
        if (!is_final && t->record.n_bodies > 0)
            KM_TRY(km_record_read_poses(&t->record, &t->frames, analysis->first + km_scene_frame(scene, k), err));
        KM_TRY(place_points(scene, &c, k == 0, err));
        add_frame(scene, &c, is_final, frames);
    }
    if (layout->map.values)
        add_map(scene, &layout->map, c.centre);
    return arena->failed ? km_no_memory(err, "the picture") : KM_OK;
}
