#include "forces/bonded/cmap.h"

#include "base/math/constants.h"
#include "forces/bonded/form.h"

/* The slopes d of a cubic spline through evenly spaced values y obey d[i-1] + 4 d[i] + d[i+1] = 3 (y[i+1] - y[i-1]).
 * On a periodic line the solution is d[i] = -3 sum over k >= 1 of z^k (y[i+k] - y[i-k]), with z = sqrt(3) - 2. */
static double spline_slope(const double values[], int stride, int size, int i)
{
    const int terms = 30; /* z^30 is below a double's precision */
    double slope = 0, weight = -3;
    for (int k = 1; k <= terms; k++) {
        const ptrdiff_t after = (i + k) % size, before = (i + size - k % size) % size;
        weight *= sqrt(3) - 2;
        slope += weight * (values[after * stride] - values[before * stride]);
    }
    return slope;
}

bool km_cmap_fit(const km_cmap_grid *grid, km_arena *arena, km_cmap *out)
{
    const int size = grid->size;
    *out = (km_cmap){size, KM_NEW(arena, km_cmap_point, size * size)};
    double *by_psi = KM_NEW(arena, double, size *size);
    if (arena->failed)
        return false;
    for (int k = 0; k < size * size; k++)
        by_psi[k] = spline_slope(grid->energy + (k - k % size), 1, size, k % size);
    for (int k = 0; k < size * size; k++)
        out->knots[k] = (km_cmap_point){.energy = grid->energy[k],
                                        .by_phi = spline_slope(grid->energy + k % size, size, size, k / size),
                                        .by_psi = by_psi[k],
                                        .by_both = spline_slope(by_psi + k % size, size, size, k / size)};
    return true;
}

/* What the value and the slope at each end of a grid step contribute to a cubic, and to its derivative. */
typedef struct hermite {
    int knot[2];
    double value[2], slope[2], value_rate[2], slope_rate[2];
} hermite;

static hermite hermite_at(double angle, int size)
{
    const double steps = size / (2 * KM_PI), place = fmin(fmax((angle + KM_PI) * steps, 0), size);
    const int knot = (int)place;
    const double t = place - knot, u = 1 - t;
    return (hermite){.knot = {knot % size, (knot + 1) % size},
                     .value = {u * u * (1 + 2 * t), t * t * (1 + 2 * u)},
                     .slope = {t * u * u, -t * t * u},
                     .value_rate = {-6 * t * u * steps, 6 * t * u * steps},
                     .slope_rate = {u * (1 - 3 * t) * steps, t * (1 - 3 * u) * steps}};
}

km_cmap_point km_cmap_at(const km_cmap *map, double phi, double psi)
{
    const hermite a = hermite_at(phi, map->size), b = hermite_at(psi, map->size);
    km_cmap_point sum = {0};
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) {
            const km_cmap_point *knot = &map->knots[a.knot[i] * map->size + b.knot[j]];
            const double value = b.value[j] * knot->energy + b.slope[j] * knot->by_psi;
            const double slope = b.value[j] * knot->by_phi + b.slope[j] * knot->by_both;
            sum.energy += a.value[i] * value + a.slope[i] * slope;
            sum.by_phi += a.value_rate[i] * value + a.slope_rate[i] * slope;
            sum.by_psi += a.value[i] * (b.value_rate[j] * knot->energy + b.slope_rate[j] * knot->by_psi) +
                          a.slope[i] * (b.value_rate[j] * knot->by_phi + b.slope_rate[j] * knot->by_both);
        }
    return sum;
}

static bool prepare(const km_parameters *p, double coulomb, km_arena *arena, km_form_terms *all)
{
    (void)coulomb;
    km_cmap *maps = KM_NEW(arena, km_cmap, p->n_cmap_grids);
    for (int k = 0; !arena->failed && k < p->n_cmap_grids; k++)
        km_cmap_fit(&p->cmap_grids[k], arena, &maps[k]);
    all->tables = maps;
    return !arena->failed;
}

static double evaluate(km_target to, km_form_terms all, km_term_list list)
{
    double energy = 0;
    for (int k = 0; k < list.count; k++) {
        const km_cmap_term *t = (const km_cmap_term *)all.terms + list.terms[k];
        const km_dihedral phi = km_dihedral_of(to, t->atom), psi = km_dihedral_of(to, t->atom + 1);
        const km_cmap_point point =
            km_cmap_at((const km_cmap *)all.tables + (int)t->grid, km_dihedral_angle(phi), km_dihedral_angle(psi));
        km_add_dihedral_force(to, t->atom, &phi, point.by_phi);
        km_add_dihedral_force(to, t->atom + 1, &psi, point.by_psi);
        energy += km_counted_once(to, t->atom, point.energy);
    }
    return energy;
}

const km_evaluator km_cmap_form = {KM_TERM_CMAP, evaluate, prepare};
