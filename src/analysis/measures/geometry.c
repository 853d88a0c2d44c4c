/* The distances, angles and torsions that the user asks for, between centres of mass. */
#include "analysis/analysis.h"
#include "base/math/box.h"
#include "base/math/colvars.h"
#include "base/math/constants.h"

#include <stdio.h>
#include <string.h>

enum { MOST_POINTS = 4 };

typedef struct coordinate {
    int n_points, series;
    km_atom_set points[MOST_POINTS];
    bool is_imaged[MOST_POINTS];    /* the leg that ends here joins two molecules, so it takes the nearest image */
    bool is_scattered[MOST_POINTS]; /* its molecules may lie in different images */
} coordinate;

typedef struct geometry {
    int count;
    coordinate *coordinates;
} geometry;

/* Only the selected molecules are brought together in a box, and not even those of a bulk phase. */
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

static km_status read_points(km_analysis *analysis, const char *text, coordinate *f, km_error *err)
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

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    static const char *const kinds[] = {"distance", "angle", "torsion"};
    geometry *g = data;
    coordinate *coordinates = KM_NEW(&analysis->arena, coordinate, def->n_measures > 0 ? def->n_measures : 0);
    if (!coordinates)
        return km_no_memory(err, "the measures");
    for (*g = (geometry){0, coordinates}; g->count < def->n_measures; g->count++) {
        coordinate *f = &coordinates[g->count];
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

static km_vec3 shortest_image(const km_mat3 *box, km_vec3 separation)
{
    return box ? km_add(separation, km_box_shift(box, km_box_nearest_edges(box, separation))) : separation;
}

/* Each scattered molecule counts in its image nearest the centre of those before it. */
static km_vec3 centre_of(const km_analysis *analysis, const coordinate *f, int point)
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

static double measure_coordinate(const km_analysis *analysis, const coordinate *f)
{
    km_vec3 legs[MOST_POINTS - 1] = {0}, gradient[MOST_POINTS], from = centre_of(analysis, f, 0);
    for (int k = 1; k < f->n_points; k++) {
        const km_vec3 to = centre_of(analysis, f, k);
        legs[k - 1] = shortest_image(f->is_imaged[k] ? analysis->trajectory->box : NULL, km_sub(to, from));
        from = to;
    }
    for (int k = 0; f->n_points > 2 && k < f->n_points - 1; k++) /* so that the unit of length does not matter */
        legs[k] = km_unit(legs[k]);
    return km_internal_coordinate(f->n_points, legs, gradient) / (f->n_points > 2 ? KM_DEGREE : 1);
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    const geometry *g = data;
    for (const coordinate *f = g->coordinates; f < g->coordinates + g->count; f++)
        analysis->values[f->series] = measure_coordinate(analysis, f);
    return KM_OK;
}

const km_measurer km_measure_geometry = {.size = sizeof(geometry), .start = start, .frame = measure};
