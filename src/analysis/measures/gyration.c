/* The radius of gyration, weighted by mass: of the selection as a whole, and the mean of its molecules' own. */
#include "analysis/analysis.h"
#include "base/math/colvars.h"

#include <string.h>

typedef struct gyration {
    int whole, each; /* series, or -1 */
    km_moments *molecules;
} gyration;

static bool suits(const km_analysis *analysis) { return analysis->trajectory->record.has_atoms; }

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    (void)def;
    const km_trajectory *t = analysis->trajectory;
    gyration *g = data;
    const bool has_several = analysis->n_molecules > 1 && analysis->n_molecules < analysis->selected.count;
    if (km_is_bulk(analysis) && !has_several)
        return km_fail(err, KM_ERR_INPUT, "rg: the selection is of single atoms all over the box; choose a molecule");
    g->whole = km_is_bulk(analysis) ? -1 : km_add_series(analysis, "series", "rg", t->length_unit, false);
    g->each = has_several ? km_add_series(analysis, "series", "rg_of_molecules", t->length_unit, false) : -1;
    g->molecules = KM_NEW(&analysis->arena, km_moments, t->n_molecules);
    return KM_OK;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    const gyration *g = data;
    const km_trajectory *t = analysis->trajectory;
    km_moments whole = {0};
    memset(g->molecules, 0, (size_t)t->n_molecules * sizeof *g->molecules);
    for (int k = 0; k < analysis->selected.count; k++) {
        const int atom = analysis->selected.atoms[k];
        km_add_point_mass(&whole, t->masses[atom], t->structure.positions[atom]);
        km_add_point_mass(&g->molecules[t->molecule[atom]], t->masses[atom], t->structure.positions[atom]);
    }
    double sum = 0, present = 0;
    for (const km_moments *m = g->molecules; m < g->molecules + t->n_molecules; m++)
        if (m->mass > 0) {
            sum += km_radius_of_gyration(m);
            present++;
        }
    if (g->whole >= 0)
        analysis->values[g->whole] = km_radius_of_gyration(&whole);
    if (g->each >= 0)
        analysis->values[g->each] = sum / present;
    return KM_OK;
}

const km_measurer km_measure_rg = {"rg", sizeof(gyration), suits, start, measure, NULL};
