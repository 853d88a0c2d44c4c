/* The numbers that the run itself recorded, and the box's volume. */
#include "analysis/analysis.h"
#include "base/math/box.h"

#include <string.h>

enum { POTENTIAL, KINETIC, TEMPERATURE, STANDARD };

typedef struct observables {
    int *series;            /* for each of the record's */
    int standard[STANDARD]; /* series, or -1 */
    int total, volume;
} observables;

/* H5MD writes kJ mol-1 nm-1. */
static const char *usual_unit(const char *unit)
{
    static const char *const units[][2] = {
        {"kJ mol-1", "kJ/mol"}, {"kJ mol-1 nm-1", "kJ/mol/nm"}, {"mol dm-3", "mol/L"}};
    for (size_t k = 0; k < sizeof units / sizeof *units; k++)
        if (strcmp(unit, units[k][0]) == 0)
            return units[k][1];
    return unit;
}

static int add_recorded(km_analysis *analysis, observables *o, int k)
{
    const km_observable *recorded = &analysis->trajectory->record.observables[k];
    return o->series[k] = km_add_series(analysis, "series", recorded->name, usual_unit(recorded->unit), false);
}

/* Before release 0.3 every run recorded one, and for a pendulum it was 10^22 K. */
static bool has_temperature(const km_record *record)
{
    return record->has_atoms || strstr(record->input, "temperature") || strstr(record->settings, "temperature");
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    (void)def;
    static const char *const names[STANDARD] = {"potential_energy", "kinetic_energy", "temperature"};
    const km_record *record = &analysis->trajectory->record;
    observables *o = data;
    int *series = KM_NEW(&analysis->arena, int, record->n_observables);
    if (!series)
        return km_no_memory(err, "the analysis");
    *o = (observables){series, {-1, -1, -1}, -1, -1};
    memset(series, -1, (size_t)record->n_observables * sizeof *series);
    for (int which = 0; which < (has_temperature(record) ? STANDARD : TEMPERATURE); which++)
        for (int k = 0; k < record->n_observables; k++) {
            if (strcmp(record->observables[k].name, names[which]) != 0)
                continue;
            o->standard[which] = add_recorded(analysis, o, k);
            if (which == KINETIC && o->standard[POTENTIAL] >= 0)
                o->total =
                    km_add_series(analysis, "series", "total_energy", usual_unit(record->observables[k].unit), false);
        }
    if (analysis->trajectory->box)
        o->volume = km_add_series(analysis, "series", "volume", "nm^3", false);
    for (int k = 0; k < record->n_observables; k++)
        if (series[k] < 0 && strcmp(record->observables[k].name, names[TEMPERATURE]) != 0)
            add_recorded(analysis, o, k);
    return KM_OK;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    const observables *o = data;
    const km_record *record = &analysis->trajectory->record;
    double *values = analysis->values;
    for (int k = 0; k < record->n_observables; k++)
        if (o->series[k] >= 0)
            values[o->series[k]] = record->observables[k].value;
    if (o->total >= 0) {
        /* The zero of energy is arbitrary, so it is the kinetic energy that says whether the total is conserved. */
        double *resolution = &analysis->averages[o->total].resolution;
        *resolution = fmax(*resolution, 1e-4 * values[o->standard[KINETIC]]);
        values[o->total] = values[o->standard[POTENTIAL]] + values[o->standard[KINETIC]];
    }
    if (o->volume >= 0)
        values[o->volume] = km_box_volume(analysis->trajectory->box);
    return KM_OK;
}

const km_measurer km_measure_observables = {.size = sizeof(observables), .start = start, .frame = measure};
