/* `do: fold`. */
#include "studies/folding/fold.h"
#include "base/math/superpose.h"
#include "formats/structure/writers.h"
#include "molecule/molecules.h"
#include "setup/shipped.h"
#include "simulation/model/known_rna.h"
#include "simulation/run/defaults.h"
#include "simulation/run/run.h"
#include "system/state/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
const km_key km_fold_keys[] = {
    {"starts", KM_INTEGER, KM_POSITIVE, "how many chains are annealed, in sixteens; default 128"},
    {"steps", KM_INTEGER, KM_POSITIVE, "of each annealing; default 6000"},
    {"models", KM_INTEGER, KM_POSITIVE, "how many clusters are refined and written; default 5"},
    {0}};
/* clang-format on */

typedef struct settings {
    km_arena arena;
    km_shapes shapes;
    km_rna rna;
    int starts, steps, models;
} settings;

typedef struct result {
    km_arena arena;
    km_folded_models models;
} result;

static km_status check(const km_node *root, const km_node *entry, km_error *err)
{
    static const char *const refused[] = {"mobility", "interactions", "strengths", "speeds"};
    if (km_get_count(root, "molecules") == 0)
        return km_node_fail(entry, err, "`fold` needs an RNA among `molecules`");
    for (size_t k = 0; k < sizeof refused / sizeof *refused; k++)
        if (km_node_find(entry, refused[k]))
            return km_node_fail(km_node_find(entry, refused[k]), err,
                                "`fold` has its own models and schedule; leave this key out");
    return KM_OK;
}

static km_status read_count(const km_step *step, const char *key, int fallback, int least, int most, int *out,
                            km_error *err)
{
    const int64_t value = km_get_integer(step->entry, key, fallback);
    if (value < least || value > most)
        return km_node_fail(km_node_find(step->entry, key), err, "give a number from %d to %d", least, most);
    *out = (int)value;
    return KM_OK;
}

static km_status read_settings(km_planner *planner, km_step *step, km_error *err)
{
    const km_molecules *molecules = planner->plan->model->molecules;
    settings *s = step->settings;
    if (molecules->is_coarse || molecules->periodic)
        return km_node_fail(step->entry, err, "`fold` takes %s; fold it first, and load the model as a `structure`",
                            molecules->is_coarse ? "an RNA of atoms, not of beads" : "an RNA without a box");
    if (molecules->structure.n_residues > KM_MOST_FOLDED_NUCLEOTIDES)
        return km_node_fail(step->entry, err,
                            "`fold` takes up to %d nucleotides, and there are %d residues; fold one domain at a time",
                            KM_MOST_FOLDED_NUCLEOTIDES, molecules->structure.n_residues);
    KM_TRY(read_count(step, "starts", 128, 1, 10000, &s->starts, err));
    KM_TRY(read_count(step, "steps", 6000, 100, 10000000, &s->steps, err));
    return read_count(step, "models", 5, 1, KM_MOST_FOLDED_MODELS, &s->models, err);
}

/* The plan's system has been built by now, so the forces are known to be sound. */
static km_status prepare(km_planner *planner, km_step *step, km_error *err)
{
    settings *s = step->settings;
    KM_TRY(km_read_shipped_shapes(&s->shapes, err));
    KM_TRY(km_node_blame(step->entry,
                         km_read_known_rna(planner->plan->model, &s->shapes, planner->notes, &s->arena, &s->rna, err),
                         err));
    if (s->rna.n_contacts == 0)
        km_note(planner->notes, KM_NOTE_WARNING,
                "%s: no base pairs are given, and `fold` predicts none; give `pairs`, as from RNAfold", step->label);
    return km_step_build_system(planner, step, err);
}

static void release(void *own)
{
    settings *s = own;
    km_arena_free(&s->arena);
    km_arena_free(&s->shapes.arena);
}

static void record(const km_section *entry, const km_step *step)
{
    const settings *s = step->settings;
    km_default_number(entry, "starts", s->starts);
    km_default_number(entry, "steps", s->steps);
    km_default_number(entry, "models", s->models);
}

static bool must_stop(void *user)
{
    const km_run *run = user;
    return km_monitor_stop_reason(run->monitor) || km_clock() >= run->job_ends;
}

static void show_progress(void *user, double fraction)
{
    const km_run *run = user;
    if (run->replica == 0)
        km_monitor_progress(run->monitor, fraction, "folding");
}

static void free_result(void *work)
{
    km_arena_free(&((result *)work)->arena);
    free(work);
}

static void comment(const km_run *run, const km_step *step, const km_folded_models *models)
{
    const km_structure *s = &run->plan->model->molecules->structure;
    const km_rna *rna = &((const settings *)step->settings)->rna;
    const km_folded_model *best = models->list;
    km_note(&run->notes, KM_NOTE_INFO,
            "%s: folded; the search's other conformations lie %.2f nm from the first model on average", step->label,
            best->spread);
    if (best->clashes + best->entanglements + best->faults > 0)
        km_note(&run->notes, KM_NOTE_WARNING,
                "%s: every model has a flaw: the first has %d clashes, %d entanglements, and %d inverted centres or "
                "threaded rings; look for a wrong restraint, or raise `starts`",
                step->label, best->clashes, best->entanglements, best->faults);
    for (int k = 0; k < best->n_unmet; k++) {
        const km_base_contact *c = &rna->contacts[best->unmet[k]];
        km_note(&run->notes, KM_NOTE_WARNING,
                "%s: the first model lacks the %s%s of %s and %s; it may be at odds with the others", step->label,
                c->family.text, km_is_stack(c) ? "stack" : " pair", km_residue_label(s, c->a).text,
                km_residue_label(s, c->b).text);
    }
}

static km_status warn_of_unmet_distances(const km_run *run, const km_step *step, const km_vec3 x[], km_error *err)
{
    const double slack = 0.1; /* nm */
    const km_molecules *molecules = run->plan->model->molecules;
    const km_rna *rna = &((const settings *)step->settings)->rna;
    KM_SCRATCH km_arena scratch = {0};
    bool *chosen = KM_NEW(&scratch, bool, molecules->structure.n_atoms);
    double *weights = KM_NEW(&scratch, double, molecules->structure.n_atoms);
    if (scratch.failed)
        return km_no_memory(err, "the distances");
    for (int k = 0; k < rna->n_distances; k++) {
        const km_restraint_def *def = &rna->distances[k].restraint;
        km_vec3 ends[2];
        for (int side = 0; side < 2; side++) {
            KM_TRY(km_molecules_select(molecules, def->sites[side].centre, chosen, err));
            for (int i = 0; i < molecules->structure.n_atoms; i++)
                weights[i] = chosen[i] ? molecules->parameters.atoms[i].mass : 0;
            ends[side] = km_centroid(molecules->structure.n_atoms, x, weights);
        }
        const double found = km_distance(ends[0], ends[1]);
        if (found < def->from - slack || found > def->to + slack)
            km_note(
                &run->notes, KM_NOTE_WARNING,
                "%s: in the first model \"%.80s\" is %.2f nm from \"%.80s\", not %g to %g nm; that distance may be at "
                "odds with the other restraints",
                step->label, def->sites[0].centre, found, def->sites[1].centre, def->from, def->to);
    }
    return KM_OK;
}

/* A fold that is stopped keeps nothing, and starts again when it is resumed. */
static km_status advance(km_run *run, const km_step *step, double deadline, km_error *err)
{
    (void)deadline;
    const settings *s = step->settings;
    const km_model *model = run->plan->model;
    const km_fold_def def = {.rna = &s->rna,
                             .molecules = model->molecules,
                             .shapes = &s->shapes,
                             .forcefield = &model->surroundings,
                             .search = {.starts = s->starts,
                                        .steps = s->steps,
                                        .seed = run->state->seed,
                                        .threads = run->state->threads,
                                        .must_stop = must_stop,
                                        .show_progress = show_progress,
                                        .user = run},
                             .most_models = s->models};
    km_run_drop_work(run);
    result *found = calloc(1, sizeof *found);
    if (!found)
        return km_no_memory(err, "the models");
    run->work = found;
    run->free_work = free_result;
    KM_TRY(km_fold_rna(&def, &found->arena, &found->models, err));
    if (found->models.count == 0) {
        km_run_drop_work(run);
        return KM_OK;
    }
    comment(run, step, &found->models);
    KM_TRY(warn_of_unmet_distances(run, step, found->models.list[0].positions, err));
    run->cursor.begun = run->cursor.at_rest = true;
    return km_state_set_atom_positions(run->state, found->models.list[0].positions, err);
}

/* The runners-up */

static const char *name_model(km_files *files, int rank)
{
    const char *path = files->path[KM_FINAL], *stem = km_files_beside(files, KM_FINAL, "");
    char ending[PATH_MAX];
    snprintf(ending, sizeof ending, "-rank%d%s", rank, stem ? path + strlen(stem) : "");
    return stem ? km_files_beside(files, KM_FINAL, ending) : NULL;
}

static km_status check_files(km_run *run, const km_step *step, km_error *err)
{
    km_files *files = &run->recorder.files;
    for (int rank = 2; files->path[KM_FINAL] && rank <= ((const settings *)step->settings)->models; rank++)
        KM_TRY(km_files_check_other(files, name_model(files, rank), err));
    return KM_OK;
}

/* Where there are fewer clusters than files, an earlier run's file must not be taken for this one's. */
static km_status write_files(km_run *run, const km_step *step, km_error *err)
{
    km_files *files = &run->recorder.files;
    const result *found = run->work;
    for (int rank = 2; found && files->path[KM_FINAL] && rank <= ((const settings *)step->settings)->models; rank++) {
        const char *path = name_model(files, rank);
        if (!path)
            return km_no_memory(err, "the names of the outputs");
        if (rank <= found->models.count) {
            KM_TRY(km_write_structure(&run->plan->model->molecules->structure, found->models.list[rank - 1].positions,
                                      NULL, NULL, path, err));
            km_note(&run->notes, KM_NOTE_INFO, "wrote %s", path);
        } else if (files->overwrite) {
            unlink(path);
        }
    }
    return KM_OK;
}

static void put_result(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step)
{
    (void)step;
    const km_folded_models *models = &((const result *)run->work)->models;
    json_t *list = km_put(builder, parent, "folded", json_array());
    for (const km_folded_model *m = models->list; m < models->list + models->count; m++)
        km_put(builder, list, NULL,
               json_pack("{so so so so so si si si si si}", "share", km_json_real(m->share), "spread",
                         km_json_real(m->spread), "rmsd", km_json_real(m->rmsd), "score", km_json_real(m->score),
                         "energy", km_json_real(m->energy), "clashes", m->clashes, "entanglements", m->entanglements,
                         "suites", m->suites, "suite_outliers", m->suite_outliers, "unmet_contacts", m->n_unmet));
}

const km_step_kind km_fold_step = {.settings_size = sizeof(settings),
                                   .check = check,
                                   .read = read_settings,
                                   .prepare = prepare,
                                   .release = release,
                                   .record = record,
                                   .advance = advance,
                                   .check_files = check_files,
                                   .write_files = write_files,
                                   .put_result = put_result};
