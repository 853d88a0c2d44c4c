#include "formats/hdf5/frames.h"

#include "formats/hdf5/h5md.h"

#include <math.h>
#include <string.h>

enum { MOST_PARTICLES = 100000000 };

hid_t km_frames_series(km_frames *frames, const char *path, hsize_t rows, hsize_t width)
{
    km_hdf5 *h5 = &frames->h5;
    hsize_t shape[3];
    const hid_t series = km_hdf5_open_data(h5, path);
    km_hdf5_require(h5, km_hdf5_shape(h5, series, shape) != 0, path, "is one number, not one for each frame");
    km_hdf5_require(h5, (!rows || shape[1] == rows) && shape[2] == width, path, "has the wrong shape");
    km_hdf5_require(h5, shape[1] <= MOST_PARTICLES, path, "has more than 100 million particles");
    if (shape[0] < (hsize_t)frames->count)
        frames->count = (int64_t)shape[0];
    if (!rows && !h5->failure)
        frames->n_particles = (int)shape[1];
    return series;
}

/* `step` is written last, and the steps of a trajectory never fall. */
static bool ends_unfinished(km_frames *frames)
{
    int64_t last[2] = {0};
    km_hdf5 trial = frames->h5;
    if (frames->count >= 2)
        km_hdf5_read_rows(&trial, frames->steps, H5T_NATIVE_INT64, (hsize_t)frames->count - 2, 2, last);
    return frames->count >= 2 && (trial.failure || last[1] <= last[0]);
}

/* H5MD lets another program choose other units, and a later kinemol may change what its layout means. */
static km_status check_meaning(km_frames *frames, km_error *err)
{
    const bool is_ours = H5Aexists_by_name(frames->h5.file, "kinemol", "format", H5P_DEFAULT) > 0;
    const int64_t format = is_ours ? km_hdf5_integer(&frames->h5, "kinemol", "format") : 0;
    if (format > KM_H5MD_FORMAT)
        return km_fail(err, KM_ERR_INPUT, "%s has format %lld, and this kinemol reads up to %d; use a later release",
                       frames->h5.path, (long long)format, KM_H5MD_FORMAT);
    const char *length = km_hdf5_label(&frames->h5, &frames->arena, "particles/trajectory/position/value", "unit");
    if (length[0] && strcmp(length, "nm") != 0)
        return km_fail(err, KM_ERR_INPUT, "%s has its positions in '%.40s'; give a trajectory in nm, as kinemol writes",
                       frames->h5.path, length);
    const char *time = km_hdf5_label(&frames->h5, &frames->arena, "particles/trajectory/position/time", "unit");
    if (time[0] && strcmp(time, "ps") != 0 && strcmp(time, "s") != 0)
        return km_fail(err, KM_ERR_INPUT, "%s has its times in '%.40s'; give a trajectory in ps, as kinemol writes",
                       frames->h5.path, time);
    frames->picoseconds = strcmp(time, "s") == 0 ? 1e12 : 1;
    return frames->arena.failed ? km_no_memory(err, "a trajectory") : KM_OK;
}

km_status km_frames_open(km_frames *frames, const char *path, km_error *err)
{
    *frames = (km_frames){.count = INT64_MAX, .h5.path = path};
    km_hdf5_enter();
    km_hdf5_open(&frames->h5, path, H5F_ACC_RDONLY);
    const km_status status = check_meaning(frames, err);
    frames->steps = km_frames_series(frames, "particles/trajectory/position/step", 1, 1);
    frames->times = km_frames_series(frames, "particles/trajectory/position/time", 1, 1);
    frames->values = km_frames_series(frames, "particles/trajectory/position/value", 0, 3);
    frames->has_box = km_hdf5_has(&frames->h5, "particles/trajectory/box/edges");
    if (frames->has_box)
        frames->edges = km_frames_series(frames, "particles/trajectory/box/edges/value", 3, 3);
    for (int dropped = 0; !frames->h5.failure && ends_unfinished(frames); frames->count--)
        km_hdf5_require(&frames->h5, ++dropped <= KM_H5MD_LARGEST_BATCH, "position/step", "does not rise at its end");
    km_hdf5_heed_checksums(&frames->h5);
    km_hdf5_leave();
    KM_TRY(status);
    KM_TRY(km_hdf5_outcome(&frames->h5, err));
    frames->positions = KM_NEW(&frames->arena, km_vec3, frames->n_particles);
    return frames->positions ? KM_OK : km_no_memory(err, "a frame");
}

km_status km_frames_read(km_frames *frames, int64_t index, km_error *err)
{
    km_hdf5 *h5 = &frames->h5;
    km_hdf5_enter();
    km_hdf5_read_rows(h5, frames->steps, H5T_NATIVE_INT64, (hsize_t)index, 1, &frames->step);
    km_hdf5_read_rows(h5, frames->times, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, &frames->time);
    km_hdf5_read_rows(h5, frames->values, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, frames->positions);
    if (frames->has_box)
        km_hdf5_read_rows(h5, frames->edges, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, &frames->box);
    km_hdf5_heed_checksums(h5);
    km_hdf5_leave();
    return km_hdf5_outcome(h5, err);
}

int64_t km_frames_first_out_of_order(const km_frames *frames)
{
    enum { AT_ONCE = 1024 };
    double times[AT_ONCE], last = -INFINITY;
    km_hdf5 trial = frames->h5; /* a damaged time is reported by whoever needs its frame */
    int64_t found = 0;
    km_hdf5_enter();
    for (int64_t k = 0; k < frames->count && !found; k++) {
        if (k % AT_ONCE == 0)
            km_hdf5_read_rows(&trial, frames->times, H5T_NATIVE_DOUBLE, (hsize_t)k,
                              (hsize_t)(frames->count - k < AT_ONCE ? frames->count - k : AT_ONCE), times);
        if (trial.failure)
            break;
        found = times[k % AT_ONCE] < last ? k : 0;
        last = times[k % AT_ONCE];
    }
    km_hdf5_leave();
    return found;
}

void km_frames_close(km_frames *frames)
{
    const hid_t series[] = {frames->steps, frames->times, frames->values, frames->edges};
    km_hdf5_enter();
    for (size_t i = 0; i < sizeof series / sizeof *series; i++)
        if (series[i] > 0)
            H5Dclose(series[i]);
    km_hdf5_close(&frames->h5);
    km_hdf5_leave();
    km_arena_free(&frames->arena);
    *frames = (km_frames){0};
}

km_status km_frames_read_series(km_frames *frames, hid_t series, double values[], km_error *err)
{
    enum { AT_ONCE = 1 << 14 }; /* HDF5 keeps a few kB for each chunk that one call touches */
    km_hdf5_enter();
    for (int64_t first = 0; first < frames->count && !frames->h5.failure; first += AT_ONCE) {
        const int64_t left = frames->count - first;
        km_hdf5_read_rows(&frames->h5, series, H5T_NATIVE_DOUBLE, (hsize_t)first,
                          (hsize_t)(left < AT_ONCE ? left : AT_ONCE), values + first);
    }
    km_hdf5_leave();
    return km_hdf5_outcome(&frames->h5, err);
}
