/* The distances, angles and torsions that the user asks for, between centres of mass. */
#include "analysis/analysis.h"
#include "analysis/measures/angles.h"
#include "base/math/box.h"

#include <stdio.h>
#include <string.h>

enum { MOST_POINTS = 4 };

typedef struct figure {
    int n_points, series;
    km_atom_set points[MOST_POINTS];
    bool is_imaged[MOST_POINTS];    /* the leg that ends here joins two molecules, so it takes the nearest image */
    bool is_scattered[MOST_POINTS]; /* its molecules may lie in different images */
} figure;

typedef struct geometry {
    int count;
    figure *figures;
} geometry;

/* Only the selected molecules are brought together in a box, and not even those of a crowd. */
static bool may_be_scattered(const km_analysis *analysis, km_atom_set set)
{
    const km_trajectory *t = analysis->trajectory;
    bool has_several = false, are_gathered = analysis->images != NULL;
    for (int k = 0; k < set.count; k++) {
        has_several |= t->molecule[set.atoms[k]] != t->molecule[set.atoms[0]];
        are_gathered &= analysis->is_selected[t->molecule[set.atoms[k]]];
    }
    return t->box && has_several && !are_gathered;
}

static km_status read_points(km_analysis *analysis, const char *text, figure *f, km_error *err)
{
    const int *molecule = analysis->trajectory->molecule;
    int semicolons = 0;
    for (const char *c = text; *c; c++)
        semicolons += *c == ';';
    if (semicolons < 1 || semicolons >= MOST_POINTS)
        return km_fail(err, KM_ERR_INPUT,
                       "measure: \"%.200s\" is not two, three or four selections with semicolons between them, as in "
                       "\"resid 1 and name CA; resid 20 and name CA\"",
                       text);
    char *part = km_arena_string(&analysis->arena, text);
    if (!part)
        return km_no_memory(err, "a selection");
    for (int k = 0; k <= semicolons; k++, part += strlen(part) + 1) {
        part[strcspn(part, ";")] = '\0';
        KM_TRY(km_choose_atoms(analysis, part + strspn(part, " "), "measure", &f->points[k], err));
        f->is_scattered[k] = may_be_scattered(analysis, f->points[k]);
        f->is_imaged[k] = k > 0 && molecule[f->points[k].atoms[0]] != molecule[f->points[k - 1].atoms[0]];
        f->n_points++;
    }
    return KM_OK;
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void **data, km_error *err)
{
    static const char *const kinds[] = {"distance", "angle", "torsion"};
    geometry *g = *data = KM_NEW(&analysis->arena, geometry, 1);
    figure *figures = KM_NEW(&analysis->arena, figure, def->n_measures > 0 ? def->n_measures : 0);
    if (!g || !figures)
        return km_no_memory(err, "the measures");
    for (*g = (geometry){0, figures}; g->count < def->n_measures; g->count++) {
        figure *f = &figures[g->count];
        const char *text = def->measures[g->count];
        KM_TRY(read_points(analysis, text, f, err));
        const size_t size = strlen(text) + sizeof "distance[]";
        char *name = KM_NEW(&analysis->arena, char, size);
        if (!name)
            return km_no_memory(err, "the measures");
        snprintf(name, size, "%s[%s]", kinds[f->n_points - 2], text);
        f->series =
            km_add_series(analysis, "series", name, f->n_points == 2 ? analysis->trajectory->length_unit : "deg",
                          f->n_points == MOST_POINTS);
    }
    return KM_OK;
}

/* In a slanted box the brick's image of a long separation need not be the shortest. */
static km_vec3 shortest_image(const km_mat3 *box, km_vec3 separation)
{
    km_vec3 edges[KM_MAX_IMAGES];
    const km_vec3 in_brick = km_nearest_image(box, separation);
    km_vec3 best = in_brick;
    for (int k = box ? km_box_images(box, km_box_width(box), edges) - 1 : 0; k > 0; k--) {
        const km_vec3 image = km_add(in_brick, km_box_shift(box, edges[k]));
        if (km_norm(image) < km_norm(best))
            best = image;
    }
    return best;
}

/* Each scattered molecule counts in its image nearest the centre of those before it. */
static km_vec3 centre_of(const km_analysis *analysis, const figure *f, int point)
{
    const km_trajectory *t = analysis->trajectory;
    const km_atom_set set = f->points[point];
    if (!f->is_scattered[point])
        return km_centre_of_mass(analysis, set);
    km_vec3 centre = {0};
    double mass = 0;
    for (int first = 0, end = 0; first < set.count; first = end) {
        double own_mass = 0;
        for (; end < set.count && t->molecule[set.atoms[end]] == t->molecule[set.atoms[first]]; end++)
            own_mass += t->masses[set.atoms[end]];
        const km_vec3 own = km_centre_of_mass(analysis, (km_atom_set){end - first, set.atoms + first});
        centre = mass > 0
                     ? km_add_scaled(centre, own_mass / (mass + own_mass), shortest_image(t->box, km_sub(own, centre)))
                     : own;
        mass += own_mass;
    }
    return centre;
}

static double measure_figure(const km_analysis *analysis, const figure *f)
{
    km_vec3 legs[MOST_POINTS - 1] = {0}, from = centre_of(analysis, f, 0);
    for (int k = 1; k < f->n_points; k++) {
        const km_vec3 to = centre_of(analysis, f, k);
        legs[k - 1] = shortest_image(f->is_imaged[k] ? analysis->trajectory->box : NULL, km_sub(to, from));
        from = to;
    }
    if (f->n_points == 2)
        return km_norm(legs[0]);
    for (int k = 0; k < f->n_points - 1; k++) /* so that the unit of length does not matter */
        legs[k] = km_unit(legs[k]);
    if (f->n_points == 3)
        return km_measure_bend(km_neg(legs[0]), legs[1]).angle / KM_DEGREE;
    return km_torsion_in_degrees(legs);
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    const geometry *g = data;
    for (const figure *f = g->figures; f < g->figures + g->count; f++)
        analysis->values[f->series] = measure_figure(analysis, f);
    return KM_OK;
}

const km_measurer km_measure_geometry = {.start = start, .frame = measure};
