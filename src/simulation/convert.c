/* A trajectory as DCD or as a PDB file of many models, for viewers that do not read H5MD. */
#include "analysis/trajectory.h"
#include "formats/dcd.h"
#include "formats/structure/files.h"
#include "formats/whole_file.h"

#include <kinemol/postprocess.h>

#include <math.h>

typedef struct conversion {
    km_frames frames;
    km_structure structure; /* for PDB */
    km_shapes shapes;
    bool to_dcd;
} conversion;

static km_status read_topology(conversion *work, const char *trajectory, const char *topology, km_error *err)
{
    km_path beside;
    const int stem = (int)km_length_before(trajectory, ".h5md");
    if (!topology && !km_find_topology(trajectory, &beside))
        return km_fail(err, KM_ERR_INPUT,
                       "PDB needs the atoms' names, and there is no %.*s-topology.pdb; pass --topology FILE", stem,
                       trajectory);
    return km_read_topology(topology ? topology : beside.text, &work->frames, &work->shapes, &work->structure, err);
}

/* Viewers want the same atoms in every model, and PDB has no NaN. */
static void park_absent_atoms(km_frames *frames)
{
    for (int i = 0; i < frames->n_particles; i++)
        if (isnan(frames->positions[i].x))
            frames->positions[i] = (km_vec3){-99.9, -99.9, -99.9};
}

static km_status write_frames(gzFile file, void *user, km_error *err)
{
    conversion *work = user;
    km_frames *frames = &work->frames;
    const km_mat3 *box = frames->has_box ? &frames->box : NULL;
    if (work->to_dcd) {
        KM_TRY(km_frames_read(frames, frames->count - 1, err));
        km_dcd_write_header(file, (int)frames->count, frames->n_particles,
                            frames->count > 1 ? frames->picoseconds * frames->time / (double)(frames->count - 1) : 1,
                            frames->has_box);
    }
    for (int i = 0; i < frames->count; i++) {
        KM_TRY(km_frames_read(frames, i, err));
        if (!work->to_dcd)
            park_absent_atoms(frames);
        if (work->to_dcd)
            km_dcd_write_frame(file, frames->n_particles, frames->positions, box);
        else
            KM_TRY(km_write_pdb_model(file, &work->structure, frames->positions, NULL, box, i + 1,
                                      i + 1 == frames->count, err));
    }
    return KM_OK;
}

static km_status convert(conversion *work, const char *trajectory, const char *output, const char *topology,
                         km_error *err)
{
    KM_TRY(km_frames_open(&work->frames, trajectory, err));
    if (work->frames.count == 0 || work->frames.count > INT32_MAX)
        return km_fail(err, KM_ERR_INPUT, "%s has %lld frames", trajectory, (long long)work->frames.count);
    if (!work->to_dcd)
        KM_TRY(read_topology(work, trajectory, topology, err));
    return km_write_whole_file(output, write_frames, work, err);
}

km_status km_convert_trajectory(const char *trajectory, const char *output, const char *topology, bool overwrite,
                                const km_notes *notes, km_error *err)
{
    conversion work = {.to_dcd = km_name_ends_in(output, ".dcd")};
    if (!work.to_dcd && !km_name_has_format(output, ".pdb"))
        return km_fail(err, KM_ERR_INPUT, "end the name %s in .dcd, .pdb or .pdb.gz, to say which format it is to have",
                       output);
    KM_TRY(km_check_output(output, overwrite, err));
    const km_status status = convert(&work, trajectory, output, topology, err);
    if (status == KM_OK)
        km_note(notes, KM_NOTE_INFO, "wrote %lld frames to %s", (long long)work.frames.count, output);
    km_frames_close(&work.frames);
    km_arena_free(&work.structure.arena);
    km_arena_free(&work.shapes.arena);
    return status;
}
