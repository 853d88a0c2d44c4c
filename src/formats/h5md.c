#include "formats/h5md.h"

#include "base/arena.h"
#include "base/math/vec3.h"
#include "formats/hdf5/file.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The datasets that grow by a row with each frame. The forces' quantities follow them. */
enum {
    STEP,
    TIME,
    POSITION,
    KINETIC,
    POTENTIAL,
    TEMPERATURE,
    ORIGINS,
    ORIENTATIONS,
    WALKER,
    CURRENT,
    EDGES,
    PRESENT,
    QUANTITIES
};
enum { LONGEST_PATH = 256 };

struct km_h5md {
    km_arena arena;
    km_hdf5 h5;
    int n_series;
    hid_t *series;  /* 0 for one that this file lacks */
    hsize_t frames; /* in the file */
    int n_particles;
    bool has_atoms;
    double nanometres; /* in the caller's unit of length */
    float *positions;
    double precision;
    bool compresses;
    uint64_t last_checksum;

    /* A write costs as much as many steps of a small system, so frames that come quickly are written in batches. */
    char **batch;
    size_t *row_bytes, frame_bytes;
    hsize_t waiting, most_waiting;
    double last_write; /* by the clock */
};

static hid_t check(km_h5md *to, hid_t result) { return km_hdf5_check(&to->h5, result); }

/* The units module asks for a string of fixed length, but MDAnalysis reads only a variable one. */
static void put_unit(km_h5md *to, const char *object, const char *unit)
{
    const hid_t type = km_hdf5_string_type(&to->h5, H5T_VARIABLE, H5T_CSET_ASCII);
    km_hdf5_put_attribute(&to->h5, object, "unit", type, 0, (const void *)&unit);
    H5Tclose(type);
}

/* Series */

/* Rows have the shape [count][width]; or [count] if `width` is 0, or are single numbers if both are. */
static hid_t create_series(km_h5md *to, const char *path, hid_t type, hsize_t count, hsize_t width)
{
    const int rank = 1 + (count > 0) + (width > 0);
    const hsize_t row = H5Tget_size(type) * (count ? count : 1) * (width ? width : 1);
    const hsize_t shape[] = {0, count, width}, most[] = {H5S_UNLIMITED, count, width};
    const hsize_t chunk[] = {row > 0 && row < KM_HDF5_ATOMIC_CHUNK ? KM_HDF5_ATOMIC_CHUNK / row : 1, count, width};
    const hid_t space = check(to, H5Screate_simple(rank, shape, most));
    const hid_t layout = check(to, H5Pcreate(H5P_DATASET_CREATE));
    /* A compressed chunk moves whenever it is written, so one that holds earlier frames would not survive a kill. */
    km_hdf5_set_chunks(&to->h5, layout, rank, chunk, to->compresses && chunk[0] == 1);
    check(to, H5Pset_obj_track_times(layout, false));
    const hid_t series = check(to, H5Dcreate2(to->h5.file, path, type, space, to->h5.links, layout, H5P_DEFAULT));
    H5Pclose(layout);
    H5Sclose(space);
    return series;
}

/* An H5MD element: a group of `value`, `step` and `time`. All elements share the last two. */
static hid_t create_element(km_h5md *to, const char *group, hid_t type, hsize_t count, hsize_t width, const char *unit)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s/value", group);
    const hid_t values = create_series(to, path, type, count, width);
    if (unit)
        put_unit(to, path, unit);
    for (int s = STEP; s <= TIME; s++) {
        snprintf(path, sizeof path, "%s/%s", group, s == STEP ? "step" : "time");
        if (to->series[s])
            check(to, H5Olink(to->series[s], to->h5.file, path, H5P_DEFAULT, H5P_DEFAULT));
        else
            to->series[s] = create_series(to, path, s == STEP ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE, 0, 0);
    }
    return values;
}

static void append_rows(km_h5md *to, hid_t series, hid_t type, hsize_t first, hsize_t count, const void *rows)
{
    hsize_t shape[3];
    km_hdf5_shape(&to->h5, series, shape);
    shape[0] = first + count;
    check(to, H5Dset_extent(series, shape));
    km_hdf5_write_rows(&to->h5, series, type, first, count, rows);
}

/* Of a series in memory. */
static hid_t type_of(int which)
{
    if (which == POSITION)
        return H5T_NATIVE_FLOAT;
    if (which == PRESENT)
        return H5T_NATIVE_HBOOL;
    return which == STEP ? H5T_NATIVE_INT64 : which == WALKER || which == CURRENT ? H5T_NATIVE_INT : H5T_NATIVE_DOUBLE;
}

/* Of a frame's particles, as they are stored, and of its energies. It is never 0. */
static uint64_t checksum_of(const km_h5md *to, double kinetic, double potential)
{
    const double energies[] = {kinetic, potential};
    const uLong sum = crc32_z(0, (const Bytef *)to->positions, 3 * (size_t)to->n_particles * sizeof *to->positions);
    return crc32_z(sum, (const Bytef *)energies, sizeof energies) | (uint64_t)1 << 32;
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
            append_rows(to, to->series[s], type_of(s), to->frames, to->waiting, to->batch[s]);
        if (s <= STEP + 1)
            check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
    }
    km_hdf5_leave();
    to->frames += to->waiting;
    to->waiting = 0;
    to->last_write = omp_get_wtime();
}

/* The file */

static void put_header(km_h5md *to, const km_h5md_def *def)
{
    km_hdf5_put_group(&to->h5, "h5md/author");
    km_hdf5_put_group(&to->h5, "h5md/creator");
    km_hdf5_put_group(&to->h5, "h5md/modules/units");
    km_hdf5_put_attribute(&to->h5, "h5md", "version", H5T_NATIVE_INT, 2, (int[]){1, 1});
    km_hdf5_put_label(&to->h5, "h5md/author", "name", "unknown");
    km_hdf5_put_label(&to->h5, "h5md/creator", "name", "kinemol");
    km_hdf5_put_label(&to->h5, "h5md/creator", "version", km_version());
    km_hdf5_put_attribute(&to->h5, "h5md/modules/units", "version", H5T_NATIVE_INT, 2, (int[]){1, 0});
    km_hdf5_put_label(&to->h5, "h5md/modules/units", "system", "SI");

    km_hdf5_put_text(&to->h5, "kinemol/input", def->input);
    km_hdf5_put_text(&to->h5, "kinemol/settings", def->settings);
    km_hdf5_put_text(&to->h5, "kinemol/forcefield", def->forcefield);
    km_hdf5_put_attribute(&to->h5, "kinemol", "format", H5T_NATIVE_INT, 0, &(int){KM_H5MD_FORMAT});
    km_hdf5_put_attribute(&to->h5, "kinemol", "seed", H5T_NATIVE_INT64, 0, &def->seed);
    km_hdf5_put_attribute(&to->h5, "kinemol", "threads", H5T_NATIVE_INT, 0, &def->threads);
    km_hdf5_put_label(&to->h5, "kinemol", "kernel", def->kernel);
}

static void put_particles(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)to->n_particles;
    to->series[POSITION] = create_element(to, "particles/trajectory/position", H5T_NATIVE_FLOAT, n, 3, "nm");
    put_unit(to, "particles/trajectory/position/time", def->si ? "s" : "ps");
    km_hdf5_put_data(&to->h5, "particles/trajectory/mass", H5T_NATIVE_DOUBLE, 1, &n,
                     to->has_atoms ? def->atom_masses : def->body_masses);
    put_unit(to, "particles/trajectory/mass", def->si ? "kg" : "g mol-1");

    const char boundaries[2][3][sizeof "periodic"] = {{"none", "none", "none"}, {"periodic", "periodic", "periodic"}};
    const hid_t word = km_hdf5_string_type(&to->h5, sizeof **boundaries, H5T_CSET_ASCII);
    km_hdf5_put_group(&to->h5, "particles/trajectory/box");
    km_hdf5_put_attribute(&to->h5, "particles/trajectory/box", "dimension", H5T_NATIVE_INT, 0, &(int){3});
    km_hdf5_put_attribute(&to->h5, "particles/trajectory/box", "boundary", word, 3, boundaries[def->periodic]);
    H5Tclose(word);
    if (def->periodic)
        to->series[EDGES] = create_element(to, "particles/trajectory/box/edges", H5T_NATIVE_DOUBLE, 3, 3, "nm");

    if (def->n_bonds > 0) {
        hobj_ref_t particles = 0;
        km_hdf5_put_data(&to->h5, "connectivity/bonds", H5T_NATIVE_INT, 2, (hsize_t[]){(hsize_t)def->n_bonds, 2},
                         def->bonds);
        check(to, H5Rcreate(&particles, to->h5.file, "particles/trajectory", H5R_OBJECT, -1));
        km_hdf5_put_attribute(&to->h5, "connectivity/bonds", "particles_group", H5T_STD_REF_OBJ, 0, &particles);
    }
}

static void put_observables(km_h5md *to, const km_h5md_def *def)
{
    const char *energy = def->si ? "J" : "kJ mol-1";
    to->series[KINETIC] = create_element(to, "observables/kinetic_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    to->series[POTENTIAL] = create_element(to, "observables/potential_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    if (def->has_temperature)
        to->series[TEMPERATURE] = create_element(to, "observables/temperature", H5T_NATIVE_DOUBLE, 0, 0, "K");

    const char *const units[] = {NULL, def->si ? "m" : "nm", def->si ? "N" : "kJ mol-1 nm-1", energy, "mol dm-3"};
    for (int k = 0; k < def->n_quantities; k++) {
        char group[LONGEST_PATH - sizeof "/value"];
        const int length = snprintf(group, sizeof group, "observables/%s", def->quantities[k].name);
        check(to, length < (int)sizeof group ? 0 : -1);
        to->series[QUANTITIES + k] =
            create_element(to, group, H5T_NATIVE_DOUBLE, 0, 0, units[def->quantities[k].dimension]);
    }
}

static void put_bodies(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)def->n_bodies;
    const hid_t name = km_hdf5_string_type(&to->h5, H5T_VARIABLE, H5T_CSET_UTF8);
    km_hdf5_put_data(&to->h5, "kinemol/bodies/name", name, 1, &n, (const void *)def->body_names);
    H5Tclose(name);
    to->series[ORIGINS] = create_element(to, "kinemol/bodies/position", H5T_NATIVE_DOUBLE, n, 3, def->si ? "m" : "nm");
    to->series[ORIENTATIONS] = create_element(to, "kinemol/bodies/orientation", H5T_NATIVE_DOUBLE, n, 4, NULL);
}

static void put_body_layout(km_h5md *to, const km_body_layout *a)
{
    const hsize_t n = (hsize_t)to->n_particles, lines[] = {(hsize_t)a->n_lines, 2, 3};
    to->series[CURRENT] = create_element(to, "kinemol/protocol/current", H5T_NATIVE_INT, 0, 0, NULL);
    if (a->masses)
        km_hdf5_put_data(&to->h5, "kinemol/forcefield_mass", H5T_NATIVE_DOUBLE, 1, &n, a->masses);
    if (a->n_mobilities > 0) {
        km_hdf5_put_data(&to->h5, "kinemol/protocol/mobility", H5T_NATIVE_INT, 1, &(hsize_t){(hsize_t)a->n_steps},
                         a->mobility_of_step);
        km_hdf5_put_data(&to->h5, "kinemol/protocol/body_of_atom", H5T_NATIVE_INT, 2,
                         (hsize_t[]){(hsize_t)a->n_mobilities, n}, a->body_of_atom);
    }
    if (a->n_lines > 0) {
        km_hdf5_put_data(&to->h5, "kinemol/lines/body", H5T_NATIVE_INT, 2, lines, a->line_bodies);
        km_hdf5_put_data(&to->h5, "kinemol/lines/at", H5T_NATIVE_DOUBLE, 3, lines, a->line_ends);
    }
}

static void lay_out(km_h5md *to, const char *path, unsigned mode, const km_h5md_def *def)
{
    km_hdf5_open(&to->h5, path, mode);
    put_header(to, def);
    put_particles(to, def);
    put_observables(to, def);
    put_body_layout(to, &def->body_layout);
    if (def->n_bodies > 0)
        put_bodies(to, def);
    if (def->is_open)
        to->series[PRESENT] =
            create_element(to, "kinemol/present", type_of(PRESENT), (hsize_t)to->n_particles, 0, NULL);
    if (def->exchanges)
        to->series[WALKER] = create_element(to, "kinemol/walker", H5T_NATIVE_INT, 0, 0, NULL);
    check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
}

static void close_file(km_h5md *to)
{
    for (int s = 0; s < to->n_series; s++) {
        if (to->series[s] > 0)
            check(to, H5Dclose(to->series[s]));
        to->series[s] = 0;
    }
    km_hdf5_close(&to->h5);
}

/* Resuming */

typedef struct series_names {
    char (*of)[LONGEST_PATH]; /* empty for one that this file lacks */
} series_names;

static series_names name_series(km_h5md *to)
{
    const series_names names = {km_arena_alloc(&to->arena, (size_t)to->n_series, LONGEST_PATH)};
    for (int s = 0; names.of && s < to->n_series; s++)
        if (to->series[s] > 0)
            check(to, H5Iget_name(to->series[s], names.of[s], sizeof names.of[s]));
    return names;
}

/* Takes the series of the file at `path` for the writer's own, if each has checksums and exactly the frames that it
 * should. A changed input may have added steps, which that file does not describe. */
static bool reopen(km_h5md *to, const series_names *names, const km_h5md_def *def)
{
    km_hdf5_open(&to->h5, to->h5.path, H5F_ACC_RDWR);
    bool whole = strcmp(km_hdf5_text(&to->h5, &to->arena, "kinemol/input"), def->input) == 0 &&
                 strcmp(km_hdf5_text(&to->h5, &to->arena, "kinemol/settings"), def->settings) == 0;
    for (int s = 0; s < to->n_series; s++) {
        hsize_t shape[3];
        if (!names->of[s][0])
            continue;
        to->series[s] = check(to, H5Dopen2(to->h5.file, names->of[s], H5P_DEFAULT));
        km_hdf5_shape(&to->h5, to->series[s], shape);
        whole &= shape[0] == to->frames && km_hdf5_has_checksums(to->series[s]);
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
        append_rows(to, series, type, first, count, rows);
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
    return checksum_of(to, kinetic, potential);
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
static km_status resume(km_h5md *to, const char *draft, bool untouched, const km_h5md_def *def, km_error *err)
{
    lay_out(to, draft, H5F_ACC_TRUNC, def);
    const series_names names = name_series(to);
    if (!names.of)
        return km_no_memory(err, "a trajectory");
    KM_TRY(km_hdf5_outcome(&to->h5, err));
    if (untouched) {
        close_file(to);
        if (reopen(to, &names, def))
            return KM_OK;
        close_file(to);
        to->h5.failure = 0;
        lay_out(to, draft, H5F_ACC_TRUNC, def);
    }
    KM_TRY(copy_frames(to, &names, def->seed, err));
    km_hdf5_replace(&to->h5, draft);
    return km_hdf5_outcome(&to->h5, err);
}

/* The writer */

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
    to->series = KM_NEW(&to->arena, hid_t, QUANTITIES + def->n_quantities);
    to->n_series = to->series ? QUANTITIES + def->n_quantities : 0;
    to->batch = KM_NEW(&to->arena, char *, to->n_series);
    to->row_bytes = KM_NEW(&to->arena, size_t, to->n_series);
    char *draft = KM_NEW(&to->arena, char, strlen(path) + sizeof ".part");
    if (to->arena.failed)
        return km_no_memory(err, "a frame");
    if (def->kept_frames == 0) {
        lay_out(to, path, H5F_ACC_EXCL, def);
        return km_hdf5_outcome(&to->h5, err);
    }
    sprintf(draft, "%s.part", path);
    const km_status status = resume(to, draft, def->untouched, def, err);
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

km_status km_h5md_append(km_h5md *file, const km_h5md_frame *frame, km_error *err)
{
    const km_vec3 *particles = file->has_atoms ? frame->atoms : frame->origins;
    for (int i = 0; i < file->n_particles; i++) {
        /* No analysis can then take an absent atom for a real one. */
        const km_vec3 p = km_scale(frame->present && !frame->present[i] ? NAN : file->nanometres, particles[i]);
        memcpy(&file->positions[3 * (size_t)i], (float[]){(float)p.x, (float)p.y, (float)p.z}, 3 * sizeof(float));
    }
    if (file->precision > 0)
        round_positions(file);
    file->last_checksum = checksum_of(file, frame->kinetic_energy, frame->potential_energy);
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
    if (++file->waiting == file->most_waiting || omp_get_wtime() >= file->last_write + 0.5)
        write_batch(file);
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
    close_file(file);
    km_hdf5_leave();
    const km_status status = file->h5.path ? km_h5md_sync(file, err) : KM_OK; /* memory may have run out at the start */
    km_arena_free(&file->arena);
    free(file);
    return status;
}
