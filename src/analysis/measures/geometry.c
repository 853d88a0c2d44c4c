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

/* The image in which a molecule counts, in all the selections of one coordinate. */
typedef struct image {
    bool is_chosen;
    km_vec3 shift;
} image;

typedef struct geometry {
    int count;
    coordinate *coordinates;
    image *images; /* for each molecule */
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

static void note_pooling(const km_analysis *analysis, const char *selection, km_atom_set set)
{
    const km_trajectory *t = analysis->trajectory;
    int molecules = 0, last = -1;
    bool has_copies = false;
    for (int k = 0; k < set.count; k++) {
        molecules += t->molecule[set.atoms[k]] > last;
        last = t->molecule[set.atoms[k]] > last ? t->molecule[set.atoms[k]] : last;
        has_copies |= t->copy[t->structure.atoms[set.atoms[k]].residue] > 0;
    }
    if (molecules > 1)
        km_note(&analysis->notes, has_copies ? KM_NOTE_WARNING : KM_NOTE_INFO,
                "measure: \"%.200s\" has atoms of %d molecules, and stands for the one centre of them all%s", selection,
                molecules, has_copies ? "; for a measure within one copy, choose its atoms by `index`" : "");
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
        note_pooling(analysis, part + strspn(part, " "), f->points[k]);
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
    image *images = KM_NEW(&analysis->arena, image, def->n_measures > 0 ? analysis->trajectory->n_molecules : 0);
    if (!coordinates || !images)
        return km_no_memory(err, "the measures");
    for (*g = (geometry){0, coordinates, images}; g->count < def->n_measures; g->count++) {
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

/* Molecules keep the images that they have in earlier selections. Each other one that is scattered counts in its image
 * nearest the centre of those before it. */
static km_vec3 centre_of(const km_analysis *analysis, const coordinate *f, int point, image images[])
{
    const km_trajectory *t = analysis->trajectory;
    const km_atom_set set = f->points[point];
    km_vec3 centre = {0}, shift = {0};
    double mass = 0;
    int count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int first = 0, end = 0; first < set.count; first = end) {
            image *own = &images[t->molecule[set.atoms[first]]];
            double own_mass = 0;
            for (; end < set.count && t->molecule[set.atoms[end]] == t->molecule[set.atoms[first]]; end++)
                own_mass += t->masses[set.atoms[end]];
            if (own->is_chosen != (pass == 0))
                continue;
            const km_vec3 place = km_centre_of_mass(analysis, (km_atom_set){end - first, set.atoms + first});
            if (own->is_chosen)
                shift = own->shift;
            else if (f->is_scattered[point] && count > 0)
                shift = km_box_shift(t->box, km_box_nearest_edges(t->box, km_sub(place, centre)));
            own->shift = shift;
            mass += own_mass, count++;
            centre =
                km_add_scaled(centre, mass > 0 ? own_mass / mass : 1.0 / count, km_sub(km_add(place, shift), centre));
        }
    for (int k = 0; k < set.count; k++)
        images[t->molecule[set.atoms[k]]].is_chosen = true;
    return centre;
}

static double measure_coordinate(const km_analysis *analysis, const coordinate *f, image images[])
{
    memset(images, 0, (size_t)analysis->trajectory->n_molecules * sizeof *images);
    km_vec3 legs[MOST_POINTS - 1] = {0}, gradient[MOST_POINTS], from = centre_of(analysis, f, 0, images);
    for (int k = 1; k < f->n_points; k++) {
        const km_vec3 to = centre_of(analysis, f, k, images);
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
        analysis->values[f->series] = measure_coordinate(analysis, f, g->images);
    return KM_OK;
}

const km_measurer km_measure_geometry = {.size = sizeof(geometry), .start = start, .frame = measure};
