#include "simulation/convert/imaging.h"

#include "base/math/box.h"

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

/* The circular mean of the molecules' places along each edge (Bai and Breen 2008), which no image changes. Whether they
 * have a centre at all is judged once, so that the picture does not jump. */
static km_vec3 find_periodic_centre(km_imaging *imaging, const km_mat3 *box, const km_vec3 positions[])
{
    enum { MOST_IN_A_COMPLEX = 8 };
    const km_mat3 reciprocal = km_box_reciprocal(box);
    double fractions[3];
    for (int edge = 0; edge < 3; edge++) {
        double sine = 0, cosine = 0, total = 0, squares = 0;
        for (int m = 0; m < imaging->trajectory->n_molecules; m++) {
            const double weight = imaging->weights[m];
            const double angle = 2 * M_PI * km_dot(reciprocal.row[edge], imaging->centres[m]);
            sine += weight * sin(angle), cosine += weight * cos(angle);
            total += weight, squares += weight * weight;
        }
        fractions[edge] = atan2(sine, cosine) / (2 * M_PI);
        if (!imaging->has_begun) /* at random places, their sum passes 2.5 times its RMS once in 500 */
            imaging->is_spread[edge] = total * total > MOST_IN_A_COMPLEX * squares &&
                                       hypot(sine, cosine) < fmin(2.5 * sqrt(squares), 0.6 * total) &&
                                       !has_gap(imaging, reciprocal.row[edge], positions);
    }
    imaging->has_begun = true;
    return km_box_shift(box, (km_vec3){fractions[0], fractions[1], fractions[2]});
}

/* Moves each molecule that has a weight into the cell that is centred on a point. Returns their centre of mass. */
static km_vec3 bring_near(km_imaging *imaging, const km_mat3 *box, km_vec3 point, km_vec3 positions[])
{
    const km_trajectory *t = imaging->trajectory;
    const km_mat3 reciprocal = box ? km_box_reciprocal(box) : (km_mat3){0};
    km_vec3 centre = {0};
    double total = 0;
    for (int m = 0; m < t->n_molecules; m++) {
        const km_vec3 own = imaging->centres[m], f = km_mat3_apply(reciprocal, km_sub(point, own));
        const double weight = imaging->weights[m];
        imaging->centres[m] = /* now its move */
            box && weight > 0 ? km_box_shift(box, (km_vec3){rint(f.x), rint(f.y), rint(f.z)}) : (km_vec3){0};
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
    const km_vec3 estimate = box ? find_periodic_centre(imaging, box, positions) : middle;
    km_vec3 shift = km_sub(middle, bring_near(imaging, box, estimate, positions));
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
        bring_near(imaging, box, middle, positions);
    }
}
