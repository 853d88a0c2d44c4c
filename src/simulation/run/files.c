#include "simulation/run/files.h"

#include "formats/structure/writers.h"
#include "formats/whole_file.h"
#include "molecule/molecules.h"
#include "simulation/model/maps.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *key, *ending;
} kinds[KM_FILES] = {
    {"trajectory", ".h5md"}, {"energies", "-energies.csv"}, {"topology", "-topology"},       {"final", "-final"},
    {"modes", "-modes.csv"}, {"psf", "-topology.psf"},      {"checkpoint", "-checkpoint.h5"}};

static bool holds_structure(int which) { return which == KM_TOPOLOGY || which == KM_FINAL; }

static const char *base_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

/* The length of a path without its ending, such as .pdb or .cif.gz. */
static int stem_length(const char *path)
{
    const size_t start = (size_t)(base_name(path) - path), whole = strlen(path);
    const size_t end = whole > start + 3 && strcmp(path + whole - 3, ".gz") == 0 ? whole - 3 : whole;
    for (size_t i = end; i > start + 1; i--)
        if (path[i - 1] == '.')
            return (int)i - 1;
    return (int)end;
}

static const char *with_number(km_files *files, const char *path)
{
    if (!path || files->replica < 0)
        return path;
    return km_format(&files->arena, "%.*s-%03d%s", stem_length(path), path, files->replica, path + stem_length(path));
}

static const char *named_output(const km_node *output, int which, km_arena *arena)
{
    return km_expand_home(km_get_text(output, kinds[which].key, NULL), arena);
}

const char *km_checkpoint_name(const km_input *input, bool wanted, km_arena *arena)
{
    const km_node *output = km_node_find(input->root, "output");
    if (km_node_find(output, "checkpoint"))
        return named_output(output, KM_CHECKPOINT, arena);
    wanted |= km_node_find(output, "trajectory") || km_node_find(output, "checkpoint_every") ||
              km_node_find(output, "checkpoint_minutes");
    const char *after = base_name(input->path);
    for (int which = KM_FINAL; which >= KM_TRAJECTORY; which--)
        after = km_node_find(output, kinds[which].key) ? named_output(output, which, arena) : after;
    return wanted && after ? km_format(arena, "%.*s%s", stem_length(after), after, kinds[KM_CHECKPOINT].ending) : NULL;
}

const char *km_previous_checkpoint(const char *checkpoint, km_arena *arena)
{
    return checkpoint ? km_format(arena, "%s.previous", checkpoint) : NULL;
}

/* Whether a trajectory brings this file with it. */
static bool applies(const km_model *model, int which)
{
    const km_node *protocol = km_node_find(model->input->root, "protocol");
    if (which == KM_MODES_TABLE)
        return protocol && km_is_chosen(protocol->last, "do", "modes");
    return model->molecules || !(holds_structure(which) || which == KM_PSF);
}

static km_status name_files(km_files *files, const km_node *output, bool wants_checkpoint, km_error *err)
{
    const char *trajectory = named_output(output, KM_TRAJECTORY, &files->arena);
    const char *ending = trajectory ? strrchr(trajectory, '.') : NULL;
    if (trajectory && (!ending || strcmp(ending, kinds[KM_TRAJECTORY].ending) != 0))
        return km_node_fail(km_node_find(output, "trajectory"), err, "'%s' must end in .h5md, by which readers know it",
                            trajectory);
    trajectory = with_number(files, trajectory);
    const km_molecules *molecules = files->model->molecules;
    const char *format = molecules && km_molecules_fit_pdb(molecules, NULL) ? ".pdb" : ".cif";
    for (int which = 0; which < KM_FILES; which++) {
        const char *path = which == KM_CHECKPOINT
                               ? km_checkpoint_name(files->model->input, wants_checkpoint, &files->arena)
                               : with_number(files, named_output(output, which, &files->arena));
        if (!path && trajectory && applies(files->model, which))
            path = km_format(&files->arena, "%.*s%s%s", stem_length(trajectory), trajectory, kinds[which].ending,
                             holds_structure(which) ? format : "");
        if (!path)
            continue;
        files->path[which] = path;
        files->temporary[which] = km_format(&files->arena, "%.*s.%ld-%s", (int)(base_name(path) - path), path,
                                            (long)getpid(), base_name(path));
    }
    return files->arena.failed ? km_no_memory(err, "the names of the outputs") : KM_OK;
}

/* The first replica answers for the checkpoint. */
static bool is_own(const km_files *files, int which)
{
    return files->path[which] && (which != KM_CHECKPOINT || files->replica <= 0);
}

km_status km_files_claim(km_files *files, const km_model *model, int replica, bool wants_checkpoint,
                         const km_notes *notes, km_error *err)
{
    *files = (km_files){.model = model, .notes = notes, .replica = replica};
    const km_node *output = km_node_find(model->input->root, "output");
    KM_TRY(name_files(files, output, wants_checkpoint, err));
    if (replica <= 0 && files->path[KM_ENERGIES] && km_name_ends_in(files->path[KM_ENERGIES], ".gz"))
        km_note(notes, KM_NOTE_WARNING,
                "output.energies is written as plain text, whatever its name; leave out the .gz");
    /* A structure is put in place whole, so it needs no lock. A run that wants one replica's files wants the first's.
     */
    for (int which = 0; which < KM_FILES && replica <= 0; which++)
        if (files->path[which] && !holds_structure(which) && which != KM_PSF)
            KM_TRY(km_lock_take(&files->locks[which], files->path[which], &files->arena,
                                which == KM_CHECKPOINT ? notes : NULL, err));
    return KM_OK;
}

void km_files_free(km_files *files)
{
    for (int which = 0; which < KM_FILES; which++)
        km_lock_release(&files->locks[which]);
    km_arena_free(&files->arena);
}

/* Whether any text under the node names this file. */
static bool is_named(km_files *files, const km_node *node, const char *path)
{
    KM_EACH (child, node)
        if (is_named(files, child, path))
            return true;
    return node && node->text &&
           km_is_same_file(path, km_input_resolve(files->model->input, node->text, &files->arena));
}

static km_status check_replaceable(km_files *files, const char *path, km_error *err)
{
    const km_input *input = files->model->input;
    struct stat found;
    if (lstat(path, &found) != 0)
        return KM_OK;
    if (!S_ISREG(found.st_mode) && !S_ISLNK(found.st_mode))
        return km_fail(err, KM_ERR_INPUT, "the output %s is a folder or a device; name an ordinary file", path);
    if (km_is_same_file(path, input->path) || is_named(files, km_node_find(input->root, "molecules"), path) ||
        is_named(files, km_node_find(input->root, "forcefield"), path) ||
        is_named(files, km_node_find(input->root, "forces"), path))
        return km_fail(err, KM_ERR_INPUT, "the output %s is also an input of this run; give it another name", path);
    if (files->arena.failed) /* some input was then not compared */
        return km_no_memory(err, "the names of the inputs");
    if (!files->overwrite)
        return km_fail(err, KM_ERR_INPUT, "%s exists; %s it, name another output, or pass --overwrite", path,
                       files->path[KM_CHECKPOINT] && access(files->path[KM_CHECKPOINT], F_OK) == 0
                           ? "pass --resume to go on with"
                           : "move");
    return KM_OK;
}

const char *km_files_beside(km_files *files, int which, const char *ending)
{
    return km_format(&files->arena, "%.*s%s", stem_length(files->path[which]), files->path[which], ending);
}

km_status km_files_check_other(km_files *files, const char *path, km_error *err)
{
    if (!path)
        return km_no_memory(err, "the names of the outputs");
    for (int which = 0; which < KM_FILES; which++)
        if (files->path[which] && strcmp(files->path[which], path) == 0)
            return km_fail(err, KM_ERR_INPUT, "output.%s is %s, which this run also writes; give it another name",
                           kinds[which].key, path);
    return check_replaceable(files, path, err);
}

km_status km_files_check_one(const km_model *model, const char *path, bool overwrite, km_error *err)
{
    km_files files = {.model = model, .overwrite = overwrite};
    const km_status status = check_replaceable(&files, path, err);
    km_arena_free(&files.arena);
    return status;
}

static km_status cannot_write(const char *path, km_error *err)
{
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", path, strerror(errno));
}

/* A trial finds a missing folder, a lack of permission, two names for one file, and a structure that its format
 * cannot hold. */
static km_status try_writing(const km_files *files, int which, km_error *err)
{
    const char *path = files->path[which], *temporary = files->temporary[which];
    for (int other = 0; other < which; other++)
        if (km_is_same_file(temporary, files->temporary[other]))
            return km_fail(err, KM_ERR_INPUT, "output.%s and output.%s are both %s; give them different names",
                           kinds[other].key, kinds[which].key, path);
    FILE *file = fopen(temporary, "w");
    if (!file || fclose(file) != 0)
        return cannot_write(path, err);
    const km_status status =
        holds_structure(which) ? km_molecules_write(files->model->molecules, NULL, temporary, err) : KM_OK;
    if (status != KM_OK)
        km_error_prefix(err, "output.%s: a trial of %s failed: ", kinds[which].key, path);
    return status;
}

km_status km_files_check(km_files *files, bool overwrite, km_error *err)
{
    files->overwrite = overwrite;
    for (int which = 0; which < KM_FILES; which++)
        if (is_own(files, which))
            KM_TRY(check_replaceable(files, files->path[which], err));

    km_status status = KM_OK;
    for (int which = 0; which < KM_FILES && status == KM_OK; which++)
        if (is_own(files, which))
            status = try_writing(files, which, err);
    for (int which = 0; which < KM_FILES; which++)
        if (is_own(files, which))
            unlink(files->temporary[which]);
    return status;
}

bool km_files_lack_one(const km_files *files)
{
    for (int which = 0; which < KM_PSF; which++) /* which a finished study of an earlier release never had */
        if (files->path[which] && access(files->path[which], F_OK) != 0)
            return true;
    return false;
}

km_status km_files_clear(const km_files *files, km_error *err)
{
    for (int which = 0; which < KM_CHECKPOINT && files->overwrite; which++)
        if (files->path[which] && unlink(files->path[which]) != 0 && errno != ENOENT)
            return cannot_write(files->path[which], err);
    return KM_OK;
}

static km_status switch_to_mmcif(km_files *files, int which, const km_molecules *molecules, const km_vec3 positions[],
                                 const double b_factors[], const km_mat3 *box, km_error *err)
{
    const char *path = km_format(&files->arena, "%s.cif", files->path[which]);
    const char *temporary = km_format(&files->arena, "%s.cif", files->temporary[which]);
    if (files->arena.failed)
        return km_no_memory(err, "the names of the outputs");
    km_note(files->notes, KM_NOTE_WARNING, "the coordinates no longer fit the columns of %s, so %s is written instead",
            files->path[which], path);
    files->path[which] = path;
    files->temporary[which] = temporary;
    return km_write_structure(&molecules->structure, positions, b_factors, box, temporary, err);
}

km_status km_files_write_structure(km_files *files, int which, const km_molecules *molecules, const km_vec3 positions[],
                                   const km_mat3 *box, km_error *err)
{
    if (!files->path[which])
        return KM_OK;
    double *b_factors = NULL;
    if (which == KM_FINAL && files->model->n_maps > 0 && molecules == files->model->molecules) {
        KM_TRY(km_measure_residue_fits(files->model, positions, &files->arena, &b_factors, err));
        for (int i = 0; i < molecules->structure.n_atoms; i++)
            b_factors[i] = isnan(b_factors[i]) ? 0 : b_factors[i];
    }
    km_status status =
        km_write_structure(&molecules->structure, positions, b_factors, box, files->temporary[which], err);
    if (status == KM_ERR_INPUT) /* the trial passed, so only the positions can be at fault */
        status = switch_to_mmcif(files, which, molecules, positions, b_factors, box, err);
    KM_TRY(status);
    const char *path = files->path[which], *temporary = files->temporary[which];
    if (!files->overwrite && access(path, F_OK) == 0)
        return km_fail(err, KM_ERR_IO, "%s has appeared since the run began, so the structure is in %s", path,
                       temporary);
    return rename(temporary, path) == 0 ? KM_OK : cannot_write(path, err);
}
