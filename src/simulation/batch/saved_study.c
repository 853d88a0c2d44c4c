#include "simulation/batch/saved_study.h"

#include "formats/hdf5/checkpoint.h"
#include "simulation/batch/format_1.h"
#include "simulation/batch/identity.h"
#include "simulation/input/starter.h"
#include "simulation/job/ranks.h"
#include "simulation/run/defaults.h"
#include "simulation/run/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

km_status km_saved_study_blame(const km_saved_study *saved, km_status status, km_error *err)
{
    if (status != KM_OK)
        km_error_prefix(err, "cannot resume from %s: ", saved->path);
    return status;
}

void km_saved_study_free(km_saved_study *saved)
{
    json_decref(saved->identity);
    json_decref(saved->defaults);
    json_decref(saved->given);
    json_decref(saved->todays_defaults);
    km_arena_free(&saved->arena);
    *saved = (km_saved_study){0};
}

/* Which checkpoint */

/* Only a checkpoint that is known to be absent lets a study start again. */
static bool may_exist(const char *path) { return access(path, F_OK) == 0 || errno != ENOENT; }

/* One of a later format is not damaged. `err` says why one is. */
static km_status find_damage(const char *path, bool *is_damaged, km_error *err)
{
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, path, err);
    if (status == KM_OK)
        status = km_checkpoint_verify(&from, err);
    status = km_checkpoint_close(&from, status, err);
    *is_damaged = status == KM_ERR_INPUT && from.format <= KM_CHECKPOINT_FORMAT;
    return status == KM_ERR_MEMORY ? status : KM_OK;
}

enum { NEITHER, LATEST, PREVIOUS };

static km_status choose_checkpoint(const char *latest, const char *previous, const km_notes *notes, int *which,
                                   km_error *err)
{
    *which = may_exist(latest) ? LATEST : NEITHER;
    bool is_damaged = false;
    if (*which == LATEST && access(previous, F_OK) == 0)
        KM_TRY(find_damage(latest, &is_damaged, err));
    if (!is_damaged)
        return KM_OK;
    const km_error why = *err;
    KM_TRY(find_damage(previous, &is_damaged, err));
    if (!is_damaged) {
        km_note(notes, KM_NOTE_WARNING, "%s; the study goes back to the checkpoint before it", why.message);
        *which = PREVIOUS;
    }
    return KM_OK;
}

/* Reading it */

static km_status get_object(km_checkpoint *from, const char *name, json_t **out, km_error *err)
{
    const char *text;
    KM_TRY(km_checkpoint_get_text(from, name, &text, err));
    if (!text)
        return km_fail(err, KM_ERR_INPUT,
                       "it has no `%s`; one that km_checkpoint_save wrote has no place in a protocol", name);
    errno = 0;
    *out = json_loads(text, 0, NULL);
    if (errno == ENOMEM) /* which jansson takes for a fault in the text, or passes over */
        return km_no_memory(err, "a description of the study");
    bool is_sound = json_is_object(*out);
    const char *path;
    const json_t *value;
    json_object_foreach (*out, path, value)
        is_sound &= json_is_string(value);
    return is_sound ? KM_OK : km_fail(err, KM_ERR_INPUT, "its description of the study cannot be read");
}

static km_status get_count(km_checkpoint *from, int replica, const char *part, const char *name, int *out,
                           km_error *err)
{
    km_variables list = {.arena = &from->arena};
    KM_LIST_COUNT(&list, name, *out);
    return from->arena.failed ? km_no_memory(err, "a checkpoint")
                              : km_checkpoint_get(from, replica, part, &list, NULL, err);
}

/* Format 1 has the choice of slow_every only among the variables of a step that is under way. */
static km_status get_format_1(km_saved_study *saved, km_checkpoint *from, const km_input *input, km_error *err)
{
    int step = 0;
    KM_TRY(get_count(from, 0, "run", "step", &step, err));
    if (step == saved->furthest_step && km_hdf5_has(&from->h5, "replicas/0/dynamics"))
        KM_TRY(get_count(from, 0, "dynamics", "slow_every", &saved->slow_every, err));
    if (km_is_molecule_file(input->path))
        saved->starter = km_format_1_starter(input, saved->identity, &saved->arena);
    saved->defaults = json_object();
    return saved->defaults ? KM_OK : km_no_memory(err, "a checkpoint");
}

static km_status get_description(km_saved_study *saved, km_checkpoint *from, const km_input *input, km_error *err)
{
    const char *release, *starter;
    KM_TRY(get_object(from, "identity", &saved->identity, err));
    KM_TRY(get_count(from, -1, "study", "furthest_step", &saved->furthest_step, err));
    KM_TRY(km_checkpoint_get_text(from, "release", &release, err));
    KM_TRY(km_checkpoint_get_text(from, "starter", &starter, err));
    saved->format = from->format;
    saved->is_older = !release || strcmp(release, km_version()) != 0;
    saved->starter = starter ? km_arena_string(&saved->arena, starter) : NULL;
    KM_TRY(saved->format == 1 ? get_format_1(saved, from, input, err)
                              : get_object(from, "defaults", &saved->defaults, err));
    return saved->arena.failed ? km_no_memory(err, "a checkpoint") : KM_OK;
}

km_status km_saved_study_read(km_saved_study *saved, const km_input *input, const km_ranks *ranks,
                              const km_notes *notes, km_error *err)
{
    *saved = (km_saved_study){0};
    const char *latest = km_checkpoint_name(input, true, &saved->arena);
    const char *previous = km_previous_checkpoint(latest, &saved->arena);
    KM_TRY(km_ranks_agree(ranks, previous ? KM_OK : km_no_memory(err, "the names of the outputs"), err));
    int which = NEITHER;
    KM_TRY(
        km_ranks_agree(ranks, ranks->rank == 0 ? choose_checkpoint(latest, previous, notes, &which, err) : KM_OK, err));
    which = (int)km_ranks_first(ranks, which);
    if (which == NEITHER)
        return KM_OK;
    saved->is_previous = which == PREVIOUS;
    saved->path = saved->is_previous ? previous : latest;
    km_checkpoint from;
    km_status status = km_checkpoint_open(&from, saved->path, err);
    if (status == KM_OK)
        status = get_description(saved, &from, input, err);
    return km_ranks_agree(ranks, km_saved_study_blame(saved, km_checkpoint_close(&from, status, err), err), err);
}

/* Filling its defaults in */

/* What was chosen for a step that has since been changed or removed need not suit it now. The step under way can only
 * have another time step. */
static bool still_applies(const km_saved_study *saved, const km_input *input, const char *path)
{
    if (strncmp(path, "protocol.", strlen("protocol.")) != 0)
        return true;
    char *key;
    const long step = strtol(path + strlen("protocol."), &key, 10);
    if (step >= km_get_count(input->root, "protocol"))
        return false;
    if (step < saved->furthest_step || (step == saved->furthest_step && strcmp(key, ".slow_every") != 0))
        return true;
    return !km_identity_step_differs(saved->identity, saved->given, (int)step);
}

static km_status fill_defaults(const km_saved_study *saved, km_input *input, km_error *err)
{
    const char *path;
    const json_t *value;
    json_object_foreach (saved->defaults, path, value)
        if (still_applies(saved, input, path))
            KM_TRY(km_document_fill(&input->document, path, json_string_value(value), err));
    return km_input_check(input, err);
}

static km_status read_again(const km_saved_study *saved, km_input *input, km_error *err)
{
    km_input today = *input;
    const km_status status =
        km_input_read_with_starter(input, today.path, saved->starter, today.settings, today.n_settings, err);
    km_input_free(&today);
    return status;
}

static km_status restore_input(km_saved_study *saved, km_input *input, km_error *err)
{
    if (saved->is_older)
        saved->todays_defaults = km_defaults_of_today(input);
    if (saved->starter && km_is_molecule_file(input->path))
        KM_TRY(read_again(saved, input, err));
    KM_TRY(km_identity_of_input(input, &saved->given, err));
    KM_TRY(km_identity_compare(saved->identity, saved->given, saved->furthest_step, err));
    if (saved->format == 1)
        KM_TRY(km_format_1_model_defaults(input, saved->defaults, err));
    KM_TRY(km_add_unrecorded_defaults(input, saved->defaults, err));
    return fill_defaults(saved, input, err);
}

km_status km_saved_study_before_model(km_saved_study *saved, km_input *input, km_error *err)
{
    return saved->path ? km_saved_study_blame(saved, restore_input(saved, input, err), err) : KM_OK;
}

km_status km_saved_study_before_plan(km_saved_study *saved, km_input *input, km_model *model, km_error *err)
{
    if (saved->format != 1)
        return KM_OK;
    KM_TRY(km_format_1_plan_defaults(model, saved->identity, saved->slow_every, saved->furthest_step, saved->defaults,
                                     err));
    return km_saved_study_blame(saved, fill_defaults(saved, input, err), err);
}
