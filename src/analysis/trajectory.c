/* Opens a trajectory of any source, and loads its frames. */
#include "analysis/opening.h"

#include "base/math/box.h"
#include "formats/whole_file.h"
#include "molecule/residues/stems.h"

#include <stdlib.h>
#include <string.h>

void km_warn_of_disorder(const km_trajectory *t, int64_t early, const km_notes *notes)
{
    if (early > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%s: the time runs backwards at frame %lld, so a range of times may miss frames; analyze each run's "
                "own file",
                t->path, (long long)early);
}

static km_status open_files(km_trajectory *t, const km_notes *notes, km_error *err)
{
    KM_TRY(km_frames_open(&t->frames, t->path, err));
    KM_TRY(km_record_open(&t->record, &t->frames, err));
    if (t->frames.count == 0 || t->frames.n_particles == 0)
        return km_fail(err, KM_ERR_INPUT, "%s has no frames; its run stopped before the first", t->path);
    km_warn_of_disorder(t, km_frames_first_out_of_order(&t->frames), notes);
    t->length_unit = t->record.si ? "m" : "nm";
    t->time_unit = t->record.si ? "s" : "ps";
    t->box = t->frames.has_box ? &t->frames.box : NULL;
    if (t->record.has_atoms)
        KM_TRY(km_find_topology(t, err));
    if (t->topology)
        KM_TRY(km_read_topology(t, err));
    else
        km_number_particles(t);
    if (!t->topology && t->record.has_atoms)
        km_note(notes, KM_NOTE_WARNING,
                "%s has no topology beside it, so its atoms have no names; pass --topology FILE", t->path);
    KM_TRY(km_describe_recorded_atoms(t, err));
    km_check_atom_order(t, notes);
    return KM_OK;
}

static km_trajectory *create(const char *path, const char *topology)
{
    km_trajectory *t = calloc(1, sizeof *t);
    if (t) {
        t->path = km_arena_string(&t->arena, path);
        t->topology = topology ? km_arena_string(&t->arena, topology) : NULL;
    }
    return t;
}

static km_status hand_over(km_trajectory *t, km_status status, km_trajectory **out)
{
    *out = status == KM_OK ? t : NULL;
    if (status != KM_OK)
        km_trajectory_close(t);
    return status;
}

km_status km_trajectory_of_structure(const char *path, int model, const char *select, const km_notes *notes,
                                     km_trajectory **out, km_error *err)
{
    km_trajectory *t = create(path, NULL);
    return hand_over(t, t && !t->arena.failed ? km_open_models(t, model, select, notes, err) : km_no_memory(err, path),
                     out);
}

km_status km_trajectory_open(const char *path, const char *topology, const km_notes *notes, km_trajectory **out,
                             km_error *err)
{
    *out = NULL;
    if (km_names_a_structure(path) && topology)
        return km_fail(err, KM_ERR_INPUT, "%s names its own atoms, so give no topology with it", path);
    if (topology && km_name_ends_in(topology, ".tpr"))
        return km_fail(err, KM_ERR_INPUT,
                       "%s: GROMACS's .tpr files are not read; give the .top file that it was made from, or a .gro or "
                       ".pdb file of the same atoms",
                       topology);
    if (km_names_a_structure(path))
        return km_trajectory_of_structure(path, 0, NULL, notes, out, err);
    km_trajectory *t = create(path, topology);
    if (!t || t->arena.failed)
        return hand_over(t, km_no_memory(err, "a trajectory"), out);
    return hand_over(t, (km_names_a_frame_file(path) ? km_open_plain_frames : open_files)(t, notes, err), out);
}

void km_trajectory_close(km_trajectory *trajectory)
{
    if (!trajectory)
        return;
    km_record_close(&trajectory->record);
    km_frames_close(&trajectory->frames);
    km_frame_file_close(&trajectory->file);
    km_arena_free(&trajectory->psf.structure.arena);
    km_arena_free(&trajectory->structure.arena);
    km_arena_free(&trajectory->shapes.arena);
    km_arena_free(&trajectory->arena);
    free(trajectory);
}

int64_t km_trajectory_frame_count(const km_trajectory *trajectory) { return trajectory->frames.count; }
int km_trajectory_atom_count(const km_trajectory *trajectory) { return trajectory->frames.n_particles; }

km_status km_trajectory_seek(km_trajectory *trajectory, int64_t frame, km_error *err)
{
    km_frames *frames = &trajectory->frames;
    if (trajectory->source == KM_FROM_H5MD)
        return km_frames_read(frames, frame, err);
    if (trajectory->source == KM_FROM_FRAME_FILE)
        return km_read_plain_frame(trajectory, frame, err);
    frames->time = (double)(frame + 1);
    frames->positions = trajectory->models.positions + frame * frames->n_particles;
    return KM_OK;
}

/* Gives the structure the positions that were last read. Returns whether those are sound. */
static bool adopt_frame(km_trajectory *trajectory)
{
    km_frames *frames = &trajectory->frames;
    bool is_sound = isfinite(frames->time) && (!trajectory->box || km_box_check(trajectory->box, NULL) == KM_OK);
    if (is_sound && trajectory->box)
        km_rejoin(&trajectory->rejoining, trajectory->box, frames->positions);
    for (int i = 0; i < frames->n_particles; i++) {
        trajectory->structure.positions[i] = km_scale(trajectory->record.si ? 1e-9 : 1, frames->positions[i]);
        is_sound &= trajectory->record.is_open || km_is_finite(frames->positions[i]);
    }
    return is_sound;
}

km_status km_trajectory_load_final(km_trajectory *trajectory, km_error *err)
{
    KM_TRY(km_record_read_final(&trajectory->record, &trajectory->frames, err));
    if (!adopt_frame(trajectory))
        return km_fail(err, KM_ERR_INPUT, "the final state in %s is damaged; use only the times before its last frame",
                       trajectory->path);
    return KM_OK;
}

km_status km_trajectory_load(km_trajectory *trajectory, int64_t frame, km_error *err)
{
    km_frames *frames = &trajectory->frames;
    if (frame < 0 || frame >= frames->count)
        return km_fail(err, KM_ERR_INPUT, "%s has no frame %lld; they run from 0 to %lld", trajectory->path,
                       (long long)frame, (long long)frames->count - 1);
    KM_TRY(km_trajectory_seek(trajectory, frame, err));
    if (!adopt_frame(trajectory))
        return km_fail(err, KM_ERR_INPUT, "frame %lld of %s, at %g %s, is damaged; use only the times before it",
                       (long long)frame, trajectory->path, frames->time, trajectory->time_unit);
    return KM_OK;
}

/* The number of frames before a time, or up to it. A frame within rounding of the time counts as on it. */
static km_status count_frames(km_trajectory *t, double time, bool inclusive, int64_t *out, km_error *err)
{
    const double limit = time * (inclusive ? 1 + 1e-9 : 1 - 1e-9);
    int64_t low = 0, high = t->frames.count;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        KM_TRY(km_trajectory_seek(t, middle, err));
        if (inclusive ? t->frames.time <= limit : t->frames.time < limit)
            low = middle + 1;
        else
            high = middle;
    }
    *out = low;
    return KM_OK;
}

km_status km_trajectory_range(km_trajectory *t, double from, double to, int64_t *first, int64_t *end, km_error *err)
{
    if (!(from >= 0 && to >= 0))
        return km_fail(err, KM_ERR_INPUT, "the times are from %g to %g; give 0 or more", from, to);
    *end = t->frames.count; /* not searched for, which would pass over a damaged time in silence */
    KM_TRY(count_frames(t, from, false, first, err));
    if (isfinite(to))
        KM_TRY(count_frames(t, to, true, end, err));
    if (*end <= *first) {
        KM_TRY(km_trajectory_seek(t, t->frames.count - 1, err));
        return km_fail(err, KM_ERR_INPUT, "%s has no frame from %g to %g %s; its last is at %g %s", t->path, from, to,
                       t->time_unit, t->frames.time, t->time_unit);
    }
    return KM_OK;
}

bool km_mark_stems(km_trajectory *trajectory)
{
    km_structure *s = &trajectory->structure;
    KM_SCRATCH km_arena scratch = {0};
    int *partner = KM_NEW(&scratch, int, s->n_residues);
    for (int r = 0; partner && r < s->n_residues; r++) {
        partner[r] = KM_PAIRING_UNKNOWN;
        s->residues[r].stem = -1;
    }
    return partner && km_find_stems(s, partner);
}

km_status km_trajectory_read(km_trajectory *trajectory, int64_t frame, double *time, km_vec3 positions[], km_mat3 *box,
                             km_error *err)
{
    KM_TRY(km_trajectory_load(trajectory, frame, err));
    if (time)
        *time = trajectory->frames.time;
    if (positions)
        memcpy(positions, trajectory->structure.positions, (size_t)trajectory->structure.n_atoms * sizeof *positions);
    if (box)
        *box = trajectory->frames.box;
    return KM_OK;
}
