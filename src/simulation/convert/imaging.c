#include "simulation/convert/imaging.h"

#include "base/math/box.h"
#include "base/math/circular.h"

#include <string.h>

km_status km_imaging_start(km_imaging *imaging, const km_trajectory *t, const char *centre, bool wraps, km_arena *arena,
                           km_error *err)
{
    *imaging = (km_imaging){.trajectory = t,
                            .is_centred = centre ? KM_NEW(arena, bool, t->structure.n_atoms) : NULL,
                            .wraps = wraps,
                            .centres = KM_NEW(arena, km_vec3, t->n_molecules),
                            .weights = KM_NEW(arena, double, t->n_molecules)};
    if (arena->failed)
        return km_no_memory(err, "the molecules");
    if (wraps && !t->box)
        return km_fail(err, KM_ERR_INPUT, "%s has no periodic box to wrap the molecules into", t->path);
    return KM_OK;
}

/* The centres of mass of each molecule's chosen atoms. Those with none that is present get a weight of 0. */
static void find_centres(km_imaging *imaging, const bool chosen[], const km_vec3 positions[])
{
    const km_trajectory *t = imaging->trajectory;
    const double of_massless = 1e-9;
    memset(imaging->centres, 0, (size_t)t->n_molecules * sizeof *imaging->centres);
    memset(imaging->weights, 0, (size_t)t->n_molecules * sizeof *imaging->weights);
    for (int i = 0; i < t->structure.n_atoms; i++) {
        if ((chosen && !chosen[i]) || !km_is_finite(positions[i]))
            continue;
        const int m = t->molecule[i];
        const double mass = t->masses[i] > 0 ? t->masses[i] : of_massless;
        imaging->weights[m] += mass;
        imaging->centres[m] =
            km_add_scaled(imaging->centres[m], mass / imaging->weights[m], km_sub(positions[i], imaging->centres[m]));
    }
}

/* Whether some layer across an edge has none of the centred atoms, as there is around a complex. */
static bool has_gap(const km_imaging *imaging, km_vec3 reciprocal_edge, const km_vec3 positions[])
{
    enum { LAYERS = 24 };
    bool is_filled[LAYERS] = {false};
    for (int i = 0; i < imaging->trajectory->structure.n_atoms; i++) {
        const double fraction = km_dot(reciprocal_edge, positions[i]);
        if (imaging->is_centred[i] && isfinite(fraction))
            is_filled[(int)(LAYERS * (fraction - floor(fraction))) % LAYERS] = true;
    }
    return memchr(is_filled, false, sizeof is_filled) != NULL;
}

/* Of the molecules' places along an edge, which no image changes (Bai and Breen 2008). */
static km_circular_sum sum_places(const km_imaging *imaging, km_vec3 reciprocal_edge)
{
    km_circular_sum sum = {0};
    for (int m = 0; m < imaging->trajectory->n_molecules; m++)
        km_circular_add(&sum, km_dot(reciprocal_edge, imaging->centres[m]), imaging->weights[m]);
    return sum;
}

/* At random places, the sum passes 2.5 times its RMS once in 500 frames, and 3.5 times once in 200,000. So among many
 * frames it takes two of the first kind to show a centre. */
void km_imaging_survey(km_imaging *imaging, int n_frames)
{
    enum { MOST_IN_A_COMPLEX = 8, FEW_FRAMES = 4 };
    const km_trajectory *t = imaging->trajectory;
    find_centres(imaging, imaging->is_centred, t->frames.positions);
    double total = 0, squares = 0;
    for (int m = 0; m < t->n_molecules; m++)
        total += imaging->weights[m], squares += imaging->weights[m] * imaging->weights[m];
    for (int edge = 0; edge < 3; edge++) {
        const km_vec3 reciprocal_edge = km_box_reciprocal(t->box).row[edge];
        const double bunched = km_bunched_weight(sum_places(imaging, reciprocal_edge));
        imaging->evidence[edge] += bunched > 3.5 * sqrt(squares);
        imaging->evidence[edge] += total * total <= MOST_IN_A_COMPLEX * squares ||
                                   bunched >= fmin(2.5 * sqrt(squares), 0.6 * total) ||
                                   has_gap(imaging, reciprocal_edge, t->frames.positions);
        imaging->is_spread[edge] = imaging->evidence[edge] < (n_frames > FEW_FRAMES ? 2 : 1);
    }
}

static km_vec3 find_periodic_centre(const km_imaging *imaging, const km_mat3 *box)
{
    const km_mat3 reciprocal = km_box_reciprocal(box);
    double fractions[3];
    for (int edge = 0; edge < 3; edge++)
        fractions[edge] = km_circular_mean(sum_places(imaging, reciprocal.row[edge]));
    return km_box_shift(box, (km_vec3){fractions[0], fractions[1], fractions[2]});
}

/* Moves each molecule that has a weight into the cell that is centred on a point, but not along the edges that are
 * kept. Returns their centre of mass. */
static km_vec3 bring_near(km_imaging *imaging, const km_mat3 *box, km_vec3 point, const bool is_kept[3],
                          km_vec3 positions[])
{
    const km_trajectory *t = imaging->trajectory;
    const km_mat3 reciprocal = box ? km_box_reciprocal(box) : (km_mat3){0};
    km_vec3 centre = {0};
    double total = 0;
    for (int m = 0; m < t->n_molecules; m++) {
        const km_vec3 own = imaging->centres[m], f = km_mat3_apply(reciprocal, km_sub(point, own));
        const km_vec3 edges = {is_kept[0] ? 0 : rint(f.x), is_kept[1] ? 0 : rint(f.y), is_kept[2] ? 0 : rint(f.z)};
        const double weight = imaging->weights[m];
        imaging->centres[m] = /* now its move */
            box && weight > 0 ? km_box_shift(box, edges) : (km_vec3){0};
        centre = km_add_scaled(centre, weight, km_add(own, imaging->centres[m]));
        total += weight;
    }
    for (int i = 0; i < t->structure.n_atoms; i++)
        positions[i] = km_add(positions[i], imaging->centres[t->molecule[i]]);
    return total > 0 ? km_scale(1 / total, centre) : point;
}

static void centre(km_imaging *imaging, const km_mat3 *box, km_vec3 middle, km_vec3 positions[])
{
    find_centres(imaging, imaging->is_centred, positions);
    const km_vec3 estimate = box ? find_periodic_centre(imaging, box) : middle;
    km_vec3 shift = km_sub(middle, bring_near(imaging, box, estimate, imaging->is_spread, positions));
    for (int edge = 0; edge < 3 && box; edge++)
        if (imaging->is_spread[edge])
            shift = km_add_scaled(shift, -km_dot(km_box_reciprocal(box).row[edge], shift), box->row[edge]);
    for (int i = 0; i < imaging->trajectory->structure.n_atoms; i++)
        positions[i] = km_add(positions[i], shift);
}

void km_imaging_apply(km_imaging *imaging, km_vec3 positions[])
{
    const km_mat3 *box = imaging->trajectory->box;
    const km_vec3 middle = box ? km_box_shift(box, (km_vec3){0.5, 0.5, 0.5}) : (km_vec3){0};
    if (imaging->is_centred)
        centre(imaging, box, middle, positions);
    if (imaging->wraps) {
        find_centres(imaging, NULL, positions);
        bring_near(imaging, box, middle, (const bool[3]){false}, positions);
    }
}
