/* Takes up a trajectory where its checkpoint left it. */
#include "formats/hdf5/h5md_writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct series_names {
    char (*of)[LONGEST_PATH]; /* empty for one that this file lacks */
} series_names;

static series_names name_series(km_h5md *to)
{
    const series_names names = {km_arena_alloc(&to->arena, 2 * (size_t)to->n_series, LONGEST_PATH)};
    for (int s = 0; names.of && s < 2 * to->n_series; s++)
        if (to->series[s] > 0)
            check(to, H5Iget_name(to->series[s], names.of[s], sizeof names.of[s]));
    return names;
}

/* Takes the series of the file at `path` for the writer's own, if each has checksums and exactly the frames that it
 * should. A changed input may have added steps, which that file does not describe. Any final state is withdrawn. */
static bool reopen(km_h5md *to, const series_names *names, const km_h5md_def *def)
{
    km_hdf5_open(&to->h5, to->h5.path, H5F_ACC_RDWR);
    bool whole = strcmp(km_hdf5_text(&to->h5, &to->arena, "kinemol/input"), def->input) == 0 &&
                 strcmp(km_hdf5_text(&to->h5, &to->arena, "kinemol/settings"), def->settings) == 0;
    for (int s = 0; s < 2 * to->n_series; s++) {
        hsize_t shape[3];
        if (!names->of[s][0])
            continue;
        to->series[s] = check(to, H5Dopen2(to->h5.file, names->of[s], H5P_DEFAULT));
        km_hdf5_shape(&to->h5, to->series[s], shape);
        whole &= (s >= to->n_series || shape[0] == to->frames) && km_hdf5_has_checksums(to->series[s]);
    }
    if (whole && to->finals[TIME] > 0) {
        check(to, H5Dset_extent(to->finals[TIME], &(hsize_t){0}));
        check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
    }
    return whole && !to->h5.failure;
}

/* A mechanism has no temperature until a step with a bath is added. Its earlier frames then get NaN. */
static void copy_series(km_h5md *to, hid_t series, km_hdf5 *from, const char *name)
{
    enum { BYTES_AT_ONCE = 1 << 17 }; /* HDF5 keeps a few kB for each chunk that one call touches */
    hsize_t shape[3], old_shape[3];
    km_hdf5_shape(&to->h5, series, shape);
    const hid_t type = check(to, H5Dget_type(series));
    const size_t row = H5Tget_size(type) * shape[1] * shape[2], at_once = 1 + BYTES_AT_ONCE / (row + 1);
    const hid_t old = series != to->series[TEMPERATURE] || km_hdf5_has(from, name) ? km_hdf5_open_data(from, name) : 0;
    if (old > 0) {
        km_hdf5_shape(from, old, old_shape);
        km_hdf5_require(from, old_shape[1] == shape[1] && old_shape[2] == shape[2], name, "has the wrong shape");
    }
    void *rows = calloc(at_once, row + 1);
    check(to, rows ? 0 : -1);
    for (size_t k = 0; rows && old == 0 && k < at_once; k++)
        ((double *)rows)[k] = NAN;
    for (hsize_t first = 0; first < to->frames && !to->h5.failure && !from->failure; first += at_once) {
        const hsize_t count = to->frames - first < at_once ? to->frames - first : at_once;
        if (old > 0)
            km_hdf5_read_rows(from, old, type, first, count, rows);
        km_h5md_append_rows(to, series, type, first, count, rows);
    }
    free(rows);
    if (old > 0)
        H5Dclose(old);
    H5Tclose(type);
}

static uint64_t read_last_checksum(km_h5md *to)
{
    double kinetic = 0, potential = 0;
    km_hdf5_read_rows(&to->h5, to->series[POSITION], H5T_NATIVE_FLOAT, to->frames - 1, 1, to->positions);
    km_hdf5_read_rows(&to->h5, to->series[KINETIC], H5T_NATIVE_DOUBLE, to->frames - 1, 1, &kinetic);
    km_hdf5_read_rows(&to->h5, to->series[POTENTIAL], H5T_NATIVE_DOUBLE, to->frames - 1, 1, &potential);
    return km_h5md_checksum_of(to, kinetic, potential);
}

static km_status copy_frames(km_h5md *to, const series_names *names, int64_t seed, km_error *err)
{
    km_hdf5 from = {.path = to->h5.path};
    km_hdf5_open(&from, from.path, H5F_ACC_RDONLY);
    const int64_t old_seed = km_hdf5_integer(&from, "kinemol", "seed");
    hsize_t shape[3];
    const hid_t steps = km_hdf5_open_data(&from, names->of[STEP]);
    km_hdf5_shape(&from, steps, shape);
    H5Dclose(steps);
    for (int s = 0; s < to->n_series && shape[0] >= to->frames; s++)
        if (to->series[s] > 0)
            copy_series(to, to->series[s], &from, names->of[s]);
    km_hdf5_close(&from);
    KM_TRY(km_hdf5_outcome(&from, err));
    if (old_seed != seed)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is of another run: its seed is %lld, and the checkpoint's is %lld; put back the right file",
                       from.path, (long long)old_seed, (long long)seed);
    if (shape[0] < to->frames)
        return km_fail(err, KM_ERR_INPUT, "%s has %llu frames, and had %llu at the checkpoint; put back the whole file",
                       from.path, (unsigned long long)shape[0], (unsigned long long)to->frames);
    check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
    const uint64_t found = read_last_checksum(to);
    KM_TRY(km_hdf5_outcome(&to->h5, err));
    if (to->last_checksum != 0 && found != to->last_checksum)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is of another run: its frame %llu is not the checkpoint's; put back the right file",
                       from.path, (unsigned long long)to->frames - 1);
    to->last_checksum = found;
    return KM_OK;
}

/* A kill inside a flush can leave a file that reads well but is unsafe to append to, so its frames move to a new one.
 * The draft is laid out in either case, since it tells which series there are. */
km_status km_h5md_resume(km_h5md *to, const char *draft, const km_h5md_def *def, km_error *err)
{
    km_h5md_lay_out(to, draft, H5F_ACC_TRUNC, def);
    const series_names names = name_series(to);
    if (!names.of)
        return km_no_memory(err, "a trajectory");
    KM_TRY(km_hdf5_outcome(&to->h5, err));
    if (def->untouched) {
        km_h5md_close_file(to);
        if (reopen(to, &names, def))
            return KM_OK;
        km_h5md_close_file(to);
        to->h5.failure = 0;
        km_h5md_lay_out(to, draft, H5F_ACC_TRUNC, def);
    }
    KM_TRY(copy_frames(to, &names, def->seed, err));
    km_hdf5_replace(&to->h5, draft);
    return km_hdf5_outcome(&to->h5, err);
}
