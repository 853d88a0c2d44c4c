/* One pass through the frames, which hands each to the measures and averages what they find. */
#include "analysis/analysis.h"

#include "base/text/word_list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_BLOCKS = 10, MOST_BLOCKS = 1000 };

static const km_measurer *const measures[KM_MEASURES] = {
    &km_measure_observables, &km_measure_rmsd,  &km_measure_rmsf,     &km_measure_rg,     &km_measure_geometry,
    &km_measure_contacts,    &km_measure_pairs, &km_measure_torsions, &km_measure_density};

km_analysis_def km_analysis_def_default(void) { return (km_analysis_def){.to = INFINITY, .blocks = DEFAULT_BLOCKS}; }

/* Frames */

static km_status choose_frames(km_analysis *analysis, const km_analysis_def *def, km_error *err)
{
    km_trajectory *t = analysis->trajectory;
    const int blocks = def->blocks ? def->blocks : DEFAULT_BLOCKS;
    if (blocks < 2 || blocks > MOST_BLOCKS)
        return km_fail(err, KM_ERR_INPUT, "blocks is %d; give from 2 to %d", blocks, MOST_BLOCKS);
    int64_t end;
    KM_TRY(km_trajectory_range(t, def->from, def->to, &analysis->first, &end, err));
    const int64_t frames = end - analysis->first;
    analysis->blocks = (km_blocks){frames, frames < blocks ? (int)frames : blocks};
    return KM_OK;
}

km_status km_analysis_load(km_analysis *analysis, int64_t frame, km_error *err)
{
    km_trajectory *t = analysis->trajectory;
    KM_TRY(km_trajectory_load(t, analysis->first + frame, err));
    if (t->source == KM_FROM_FRAME_FILE && analysis->images)
        KM_TRY(km_renew_images(analysis, err));
    km_move_to_images(t, t->box, analysis->images, t->structure.positions);
    return t->source != KM_FROM_H5MD ? KM_OK : km_record_read(&t->record, &t->frames, analysis->first + frame, err);
}

km_status km_analysis_load_final(km_analysis *analysis, km_error *err)
{
    km_trajectory *t = analysis->trajectory;
    KM_TRY(km_trajectory_load_final(t, err));
    km_move_to_images(t, t->box, analysis->images, t->structure.positions);
    return KM_OK;
}

/* Measures */

static km_status read_names(const char *text, bool is_named[KM_MEASURES], km_error *err)
{
    const char *const blanks = " \t,";
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const size_t length = strcspn(text, blanks);
        km_word_list known = {0};
        bool is_known = false;
        for (int m = 0; m < KM_MEASURES; m++) {
            const char *name = measures[m]->name;
            if (name)
                km_list_word(&known, ", ", name);
            if (name && strlen(name) == length && strncasecmp(name, text, length) == 0)
                is_named[m] = is_known = true;
        }
        if (!is_known)
            return km_fail(err, KM_ERR_INPUT, "'%.*s' is not an analysis; these are %s", length < 80 ? (int)length : 80,
                           text, known.text);
        text += length;
    }
    return KM_OK;
}

static km_status start_measures(km_analysis *analysis, const km_analysis_def *def, km_error *err)
{
    bool is_named[KM_MEASURES] = {false};
    if (def->analyses)
        KM_TRY(read_names(def->analyses, is_named, err));
    /* These options are given for the sake of one analysis, which must then not be passed over in silence. */
    for (int m = 0; m < KM_MEASURES && !def->analyses; m++)
        is_named[m] = (measures[m] == &km_measure_rmsd && (def->reference || def->fit)) ||
                      (measures[m] == &km_measure_contacts && (def->against || def->cutoff != 0)) ||
                      (measures[m] == &km_measure_density && (def->bin != 0 || def->axis));
    for (int m = 0; m < KM_MEASURES; m++) {
        const km_measurer *measure = measures[m];
        const bool is_needed = is_named[m] || !measure->name;
        if (!is_needed && (def->analyses || !measure->suits(analysis)))
            continue;
        void *data = km_arena_alloc(&analysis->arena, 1, measure->size);
        const km_status status = data ? measure->start(analysis, def, data, err) : KM_ERR_MEMORY;
        if (analysis->arena.failed)
            return km_no_memory(err, "the analysis");
        if (status == KM_OK)
            analysis->data[m] = data;
        else if (is_needed || status != KM_ERR_INPUT)
            return status;
    }
    return KM_OK;
}

static bool runs(const km_analysis *analysis, const km_measurer *measure)
{
    int m = 0;
    while (measures[m] != measure)
        m++;
    return analysis->data[m] != NULL;
}

static void warn_of_idle_options(const km_analysis *analysis, const km_analysis_def *def)
{
    const bool contacts = runs(analysis, &km_measure_contacts), rmsd = runs(analysis, &km_measure_rmsd);
    const struct {
        bool is_idle;
        const char *option, *users;
    } options[] = {{def->against && !contacts, "against", "contacts"},
                   {def->cutoff != 0 && !contacts, "cutoff", "contacts"},
                   {def->bin != 0 && !runs(analysis, &km_measure_density), "bin", "density"},
                   {def->axis && !runs(analysis, &km_measure_density), "axis", "density"},
                   {def->fit && !rmsd && !runs(analysis, &km_measure_rmsf), "fit", "rmsd or rmsf"},
                   {def->reference && !rmsd && !contacts && !runs(analysis, &km_measure_pairs), "reference",
                    "rmsd, contacts or pairs"}};
    for (size_t k = 0; k < sizeof options / sizeof *options; k++)
        if (options[k].is_idle)
            km_note(&analysis->notes, KM_NOTE_WARNING, "none of these analyses uses `%s`; name %s too, or leave it out",
                    options[k].option, options[k].users);
}

/* What the rounding of atoms' positions makes of a rigid body's lengths and angles. */
static double resolution_of(const km_analysis *analysis, const char *unit)
{
    if (!analysis->trajectory->record.has_atoms)
        return 0;
    return strcmp(unit, "nm") == 0 ? 1e-5 : strcmp(unit, "deg") == 0 ? 1e-2 : 0;
}

static km_status start_averages(km_analysis *analysis, km_error *err)
{
    const size_t each = 2 * (size_t)analysis->blocks.count;
    double *sums = KM_NEW(&analysis->arena, double, each *(size_t)analysis->n_series);
    analysis->values = KM_NEW(&analysis->arena, double, analysis->n_series);
    analysis->averages = KM_NEW(&analysis->arena, km_average, analysis->n_series);
    if (analysis->arena.failed)
        return km_no_memory(err, "the analysis");
    for (int k = 0; k < analysis->n_series; k++)
        analysis->averages[k] = (km_average){.sums = sums + each * (size_t)k,
                                             .resolution = resolution_of(analysis, analysis->means[k].unit)};
    return KM_OK;
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, km_error *err)
{
    km_trajectory *t = analysis->trajectory;
    const size_t bytes = (size_t)t->structure.n_atoms * sizeof *analysis->reference;
    analysis->reference = KM_NEW(&analysis->arena, km_vec3, t->structure.n_atoms);
    if (!analysis->reference)
        return km_no_memory(err, "the analysis");
    /* Leaving out the start of a run changes the means, but not what the frames are compared with. */
    KM_TRY(km_trajectory_load(t, 0, err));
    KM_TRY(km_choose_subject(analysis, def, err));
    KM_TRY(km_choose_images(analysis, err));
    KM_TRY(km_analysis_load(analysis, 0, err));
    memcpy(analysis->reference, t->structure.positions, bytes);
    analysis->reference_box = t->frames.box;
    analysis->reference_has_box = t->box != NULL;
    if (def->reference)
        KM_TRY(km_match_reference(analysis, def->reference, err));
    KM_TRY(choose_frames(analysis, def, err));
    KM_TRY(km_analysis_load(analysis, 0, err));
    KM_TRY(start_measures(analysis, def, err));
    warn_of_idle_options(analysis, def);
    return start_averages(analysis, err);
}

km_status km_analysis_create(km_trajectory *trajectory, const km_analysis_def *def, km_analysis **out, km_error *err)
{
    *out = NULL;
    km_analysis *analysis = calloc(1, sizeof *analysis);
    if (!analysis)
        return km_no_memory(err, "the analysis");
    analysis->trajectory = trajectory;
    analysis->notes = def->notes;
    km_error failure; /* a measure that is passed over writes here too */
    const km_status status = start(analysis, def, &failure);
    if (status == KM_OK) {
        *out = analysis;
        return KM_OK;
    }
    km_analysis_destroy(analysis);
    return km_fail(err, status, "%s", failure.message);
}

void km_analysis_destroy(km_analysis *analysis)
{
    if (analysis)
        km_arena_free(&analysis->arena);
    free(analysis);
}

int64_t km_analysis_frame_count(const km_analysis *analysis) { return analysis->blocks.frames; }

km_status km_analysis_measure(km_analysis *analysis, km_error *err)
{
    for (int m = 0; m < KM_MEASURES; m++)
        if (analysis->data[m])
            KM_TRY(measures[m]->frame(analysis, analysis->data[m], err));
    return KM_OK;
}

km_status km_analysis_next(km_analysis *analysis, double *time, double values[], km_error *err)
{
    if (analysis->done == analysis->blocks.frames)
        return km_fail(err, KM_ERR_INPUT, "all %lld frames have been measured", (long long)analysis->done);
    KM_TRY(km_analysis_load(analysis, analysis->done, err));
    KM_TRY(km_analysis_measure(analysis, err));
    for (int k = 0; k < analysis->n_series; k++)
        km_average_add(&analysis->averages[k], analysis->blocks, analysis->done, analysis->values[k],
                       analysis->means[k].is_circular);
    analysis->done++;
    if (time)
        *time = analysis->trajectory->frames.time;
    if (values)
        memcpy(values, analysis->values, (size_t)analysis->n_series * sizeof *values);
    return KM_OK;
}

static km_status warn_of_separation(km_analysis *analysis, km_error *err)
{
    if (!runs(analysis, &km_measure_rmsd) && !runs(analysis, &km_measure_rmsf) && !runs(analysis, &km_measure_rg))
        return KM_OK;
    int separated;
    KM_TRY(km_analysis_load(analysis, analysis->blocks.frames - 1, err));
    KM_TRY(km_count_separated(analysis, &separated, err));
    if (separated > 0)
        km_note(
            &analysis->notes, KM_NOTE_WARNING,
            "by the last frame the molecules have parted, and are nearer in other periodic images, which rmsd, rmsf "
            "and rg do not follow; select one molecule, or read rg_of_molecules");
    return KM_OK;
}

km_status km_analysis_finish(km_analysis *analysis, km_error *err)
{
    while (analysis->done < analysis->blocks.frames)
        KM_TRY(km_analysis_next(analysis, NULL, NULL, err));
    if (!analysis->finished) {
        KM_TRY(warn_of_separation(analysis, err));
        analysis->finished = true;
        for (int k = 0; k < analysis->n_series; k++)
            km_average_conclude(&analysis->averages[k], analysis->blocks, &analysis->means[k]);
        for (int m = 0; m < KM_MEASURES; m++)
            if (analysis->data[m] && measures[m]->finish)
                KM_TRY(measures[m]->finish(analysis, analysis->data[m], err));
    }
    return analysis->arena.failed ? km_no_memory(err, "the results") : KM_OK;
}
