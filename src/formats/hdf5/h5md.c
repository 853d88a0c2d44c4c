/* Writes frames, in batches. */
#include "base/math/vec3.h"
#include "formats/hdf5/h5md_writer.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of a series in memory. */
static hid_t type_of(int which)
{
    if (which == POSITION)
        return H5T_NATIVE_FLOAT;
    if (which == PRESENT)
        return H5T_NATIVE_HBOOL;
    return which == STEP ? H5T_NATIVE_INT64 : which == WALKER || which == CURRENT ? H5T_NATIVE_INT : H5T_NATIVE_DOUBLE;
}

uint64_t km_h5md_last_checksum(const km_h5md *file) { return file->last_checksum; }

static void write_batch(km_h5md *to)
{
    if (to->waiting == 0)
        return;
    km_hdf5_probe_room(&to->h5, to->h5.path,
                       to->waiting * (to->frame_bytes + to->frame_bytes / 16 + 3 * (size_t)KM_HDF5_ATOMIC_CHUNK));
    km_hdf5_enter();
    /* `step` commits the frames, so it reaches the file only after the rest has. */
    for (int s = to->n_series - 1; s >= STEP && !to->h5.failure; s--) {
        if (to->series[s])
            km_h5md_append_rows(to, to->series[s], type_of(s), to->frames, to->waiting, to->batch[s]);
        if (s <= STEP + 1)
            check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
    }
    km_hdf5_leave();
    to->frames += to->waiting;
    to->waiting = 0;
    to->last_write = omp_get_wtime();
}

static km_status start(km_h5md *to, const char *path, const km_h5md_def *def, km_error *err)
{
    to->has_atoms = def->n_atoms > 0;
    to->n_particles = to->has_atoms ? def->n_atoms : def->n_bodies;
    to->nanometres = def->si ? 1e9 : 1; /* MDAnalysis knows no metres */
    to->precision = def->precision;
    to->compresses = def->compresses;
    to->frames = (hsize_t)def->kept_frames;
    to->last_checksum = def->last_checksum;
    to->h5.aligns_chunks = true;
    to->h5.path = km_arena_string(&to->arena, path);
    to->positions = KM_NEW(&to->arena, float, 3 * (size_t)to->n_particles);
    to->has_final = def->checkpoint != NULL;
    to->series = KM_NEW(&to->arena, hid_t, 2 * (QUANTITIES + def->n_quantities));
    to->n_series = to->series ? QUANTITIES + def->n_quantities : 0;
    to->finals = to->series ? to->series + to->n_series : NULL;
    to->batch = KM_NEW(&to->arena, char *, to->n_series);
    to->row_bytes = KM_NEW(&to->arena, size_t, to->n_series);
    char *draft = KM_NEW(&to->arena, char, strlen(path) + sizeof ".part");
    if (to->arena.failed)
        return km_no_memory(err, "a frame");
    if (def->kept_frames == 0) {
        km_h5md_lay_out(to, path, H5F_ACC_EXCL, def);
        return km_hdf5_outcome(&to->h5, err);
    }
    sprintf(draft, "%s.part", path);
    const km_status status = km_h5md_resume(to, draft, def, err);
    remove(draft);
    return status;
}

static km_status reserve_batch(km_h5md *to, km_error *err)
{
    enum { MOST_BYTES = 1 << 18 };
    for (int s = 0; s < to->n_series; s++) {
        if (!to->series[s])
            continue;
        hsize_t shape[3];
        km_hdf5_shape(&to->h5, to->series[s], shape);
        to->row_bytes[s] = H5Tget_size(type_of(s)) * shape[1] * shape[2];
        to->frame_bytes += to->row_bytes[s];
    }
    to->most_waiting = (hsize_t)fmin(KM_H5MD_LARGEST_BATCH, ceil(MOST_BYTES / (double)to->frame_bytes));
    to->last_write = -INFINITY;
    for (int s = 0; s < to->n_series; s++)
        to->batch[s] = KM_NEW(&to->arena, char, to->most_waiting * to->row_bytes[s]);
    return to->arena.failed ? km_no_memory(err, "a frame") : km_hdf5_outcome(&to->h5, err);
}

km_status km_h5md_create(const char *path, const km_h5md_def *def, km_h5md **out, km_error *err)
{
    *out = calloc(1, sizeof **out);
    if (!*out)
        return km_no_memory(err, "a trajectory");
    km_hdf5_enter();
    km_status status = start(*out, path, def, err);
    if (status == KM_OK)
        status = reserve_batch(*out, err);
    km_hdf5_leave();
    if (status != KM_OK) {
        km_h5md_close(*out, NULL);
        *out = NULL;
    }
    return status;
}

/* On a grid whose spacing is a power of two, the low bits are zeros, which compress to nothing. */
static void round_positions(km_h5md *file)
{
    const float spacing = (float)exp2(floor(log2(file->precision)));
    for (size_t i = 0; i < 3 * (size_t)file->n_particles; i++)
        file->positions[i] = spacing * rintf(file->positions[i] / spacing);
}

/* Puts the frame in the batch's next free place. */
static void stage(km_h5md *file, const km_h5md_frame *frame)
{
    const km_vec3 *particles = file->has_atoms ? frame->atoms : frame->origins;
    for (int i = 0; i < file->n_particles; i++) {
        /* No analysis can then take an absent atom for a real one. */
        const km_vec3 p = km_scale(frame->present && !frame->present[i] ? NAN : file->nanometres, particles[i]);
        memcpy(&file->positions[3 * (size_t)i], (float[]){(float)p.x, (float)p.y, (float)p.z}, 3 * sizeof(float));
    }
    if (file->precision > 0)
        round_positions(file);
    const void *rows[QUANTITIES] = {[STEP] = &frame->step,
                                    [TIME] = &frame->time,
                                    [POSITION] = file->positions,
                                    [KINETIC] = &frame->kinetic_energy,
                                    [POTENTIAL] = &frame->potential_energy,
                                    [TEMPERATURE] = &frame->temperature,
                                    [ORIGINS] = frame->origins,
                                    [ORIENTATIONS] = frame->orientations,
                                    [WALKER] = &frame->walker,
                                    [CURRENT] = &frame->protocol_step,
                                    [EDGES] = frame->box,
                                    [PRESENT] = frame->present};
    for (int s = 0; s < file->n_series; s++)
        if (file->series[s])
            memcpy(file->batch[s] + file->waiting * file->row_bytes[s],
                   s < QUANTITIES ? rows[s] : &frame->quantities[s - QUANTITIES], file->row_bytes[s]);
}

km_status km_h5md_append(km_h5md *file, const km_h5md_frame *frame, km_error *err)
{
    stage(file, frame);
    file->last_checksum = km_h5md_checksum_of(file, frame->kinetic_energy, frame->potential_energy);
    if (++file->waiting == file->most_waiting || omp_get_wtime() >= file->last_write + 0.5)
        write_batch(file);
    return km_hdf5_outcome(&file->h5, err);
}

km_status km_h5md_finish(km_h5md *file, const km_h5md_frame *frame, km_error *err)
{
    enum { FOR_AN_INDEX = 4096 }; /* bytes, which a dataset takes with its first chunk */
    write_batch(file);
    stage(file, frame);
    km_hdf5_probe_room(&file->h5, file->h5.path,
                       file->frame_bytes + file->frame_bytes / 16 + (size_t)file->n_series * FOR_AN_INDEX);
    km_hdf5_enter();
    /* Here the time commits the rest. */
    for (int s = file->n_series - 1; s >= TIME && !file->h5.failure; s--) {
        if (file->finals[s])
            km_h5md_append_rows(file, file->finals[s], type_of(s), 0, 1, file->batch[s]);
        if (s <= TIME + 1)
            check(file, H5Fflush(file->h5.file, H5F_SCOPE_LOCAL));
    }
    km_hdf5_leave();
    return km_hdf5_outcome(&file->h5, err);
}

km_status km_h5md_sync(km_h5md *file, km_error *err)
{
    write_batch(file);
    km_hdf5_sync(&file->h5, file->h5.path);
    return km_hdf5_outcome(&file->h5, err);
}

km_status km_h5md_close(km_h5md *file, km_error *err)
{
    if (!file)
        return KM_OK;
    write_batch(file);
    km_hdf5_enter();
    km_h5md_close_file(file);
    km_hdf5_leave();
    const km_status status = file->h5.path ? km_h5md_sync(file, err) : KM_OK; /* memory may have run out at the start */
    km_arena_free(&file->arena);
    free(file);
    return status;
}
