#include "formats/gromacs/site_geometry.h"

#include "base/math/constants.h"
#include "molecule/virtual_sites.h"

#include <math.h>

/* The first term on each pair or triple of atoms, by its index. A pair has -1 between its atoms. */
typedef struct rest_values {
    const km_top_molecule *molecule;
    km_map terms;
} rest_values;

/* NaN if there is no such term, which then spreads to the site's parameters. */
static double rest_value(const rest_values *rest, int a, int middle, int b)
{
    const int *term = km_map_find(&rest->terms, (int[]){a < b ? a : b, middle, a < b ? b : a}, 3 * sizeof(int));
    return term ? rest->molecule->terms[*term].value[0] : NAN;
}

static double length(const rest_values *rest, int a, int b) { return rest_value(rest, a, -1, b); }
static double angle(const rest_values *rest, int a, int b, int c) { return rest_value(rest, a, b, c) * KM_PI / 180; }

static void list_rest_values(rest_values *rest, km_arena *scratch)
{
    for (int k = rest->molecule->n_terms - 1; k >= 0; k--) {
        const km_top_term *t = &rest->molecule->terms[k];
        const km_top_function *f = t->function;
        const bool is_angle = f->list == KM_TOP_ANGLES && (f->order[2] == 'd' || f->order[2] == 'c');
        if (!is_angle && !(f->flags & KM_TOP_CAN_BE_CONSTRAINED) && f->list != KM_TOP_CONSTRAINTS)
            continue;
        const int a = t->atom[0], b = t->atom[is_angle ? 2 : 1];
        km_map_put(&rest->terms, scratch, (int[]){a < b ? a : b, is_angle ? t->atom[1] : -1, a < b ? b : a},
                   3 * sizeof(int), k);
    }
}

/* A methyl or amino group turns with two dummy masses, j and k, which make an isosceles triangle with the atom i that
 * it hangs on. The group's own heavy atom is listed next after them, and lies on the triangle's axis. One hydrogen is
 * in its plane, and the others a third of a turn away. */
static void place_in_rotor(const rest_values *rest, km_top_term *t)
{
    const int site = t->atom[0], i = t->atom[1], j = t->atom[2], k = t->atom[3], heavy = (j > k ? j : k) + 1;
    const double half_base = length(rest, j, k) / 2;
    const double height = sqrt(length(rest, i, j) * length(rest, i, k) - half_base * half_base);
    const double bond = site == heavy ? 0 : length(rest, heavy, site);
    const double bend = site == heavy ? 0 : angle(rest, i, heavy, site);
    const double turn = t->function->form == KM_SITE_3OUT ? 2 * KM_PI / 3 : 0;
    const double along = (length(rest, i, heavy) - bond * cos(bend)) / height, radius = bond * sin(bend);
    t->value[0] = (along + radius * cos(turn) / half_base) / 2;
    t->value[1] = (along - radius * cos(turn) / half_base) / 2;
    t->value[2] = radius * sin(turn) / (2 * half_base * height);
}

/* The site is bonded to i, and its angles to j and k give its projections on their bonds. */
static void place_out_of_plane(const rest_values *rest, km_top_term *t)
{
    const int site = t->atom[0], i = t->atom[1], j = t->atom[2], k = t->atom[3];
    const double bond = length(rest, site, i), between = angle(rest, j, i, k), c = cos(between), s = sin(between);
    const double on_j = bond * cos(angle(rest, site, i, j)), on_k = bond * cos(angle(rest, site, i, k));
    const double along_j = (on_j - c * on_k) / (s * s), along_k = (on_k - c * on_j) / (s * s);
    const double height = sqrt(bond * bond - along_j * on_j - along_k * on_k);
    t->value[0] = along_j / length(rest, i, j);
    t->value[1] = along_k / length(rest, i, k);
    t->value[2] = -height / (length(rest, i, j) * length(rest, i, k) * s);
}

static void place(const rest_values *rest, km_top_term *t)
{
    const int kind = t->function->form, site = t->atom[0], i = t->atom[1];
    const double bond = length(rest, site, i);
    double along[3], across[3]; /* the other parents, from the line through the site and i */
    for (int p = 0; p < 3; p++) {
        const double arm = length(rest, i, t->atom[2 + p]), bend = angle(rest, site, i, t->atom[2 + p]);
        along[p] = arm * cos(bend);
        across[p] = arm * sin(bend);
    }
    double *v = t->value;
    if (kind == KM_SITE_3 || (kind == KM_SITE_3OUT && isnan(bond)))
        place_in_rotor(rest, t);
    else if (kind == KM_SITE_3OUT)
        place_out_of_plane(rest, t);
    else if (kind == KM_SITE_3FD)
        v[0] = across[0] / (across[0] + across[1]), v[1] = -bond;
    else if (kind == KM_SITE_3FAD)
        v[0] = rest_value(rest, site, i, t->atom[2]), v[1] = bond;
    else if (kind == KM_SITE_4FDN)
        v[0] = along[0] / along[1], v[1] = along[0] / along[2], v[2] = bond;
    else
        v[0] = NAN;
}

km_status km_top_place_sites(km_top_molecule *m, km_arena *scratch, km_error *err)
{
    rest_values rest = {.molecule = m};
    for (km_top_term *t = m->terms; t < m->terms + m->n_terms; t++) {
        if (km_top_is_site(t->function) && t->is_generated) {
            if (rest.terms.count == 0)
                list_rest_values(&rest, scratch);
            if (scratch->failed)
                return km_no_memory(err, "the virtual sites");
            place(&rest, t);
            if (!isfinite(t->value[0] + t->value[1] + t->value[2]))
                return km_fail(err, KM_ERR_INPUT,
                               "the bonds and angles of %.60s do not place the virtual site %d; give its parameters",
                               m->name, t->atom[0] + 1);
        }
        if (t->is_mirrored && t->function->form == KM_SITE_3FAD)
            t->value[0] = -t->value[0];
        else if (t->is_mirrored)
            t->value[2] = -t->value[2];
    }
    return KM_OK;
}
