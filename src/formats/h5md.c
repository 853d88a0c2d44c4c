#include "formats/h5md.h"

#include "base/arena.h"
#include "base/error.h"
#include "base/vec3.h"

#include <errno.h>
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The datasets that grow by a row with each frame. */
enum { STEP, TIME, POSITION, KINETIC, POTENTIAL, TEMPERATURE, ORIGINS, ORIENTATIONS, SERIES };

struct km_h5md {
    km_arena arena;
    const char *path;
    hid_t file, series[SERIES]; /* 0 for one that this file lacks */
    hid_t links;                /* makes a new link's missing groups */
    hsize_t frames;
    int n_particles;
    bool has_atoms;
    double nanometres; /* in the caller's unit of length */
    float *positions;
    int failure; /* errno at the first failure, or -1 if that said nothing; 0 while all is well */
};

/* HDF5 answers an invalid handle with another failure, so a sequence of calls needs one test, at its end. */
static hid_t check(km_h5md *to, hid_t result)
{
    if (result < 0 && !to->failure)
        to->failure = errno ? errno : -1;
    return result;
}

static km_status outcome(const km_h5md *to, km_error *err)
{
    if (!to->failure)
        return KM_OK;
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", to->path,
                   to->failure > 0 ? strerror(to->failure) : "the HDF5 library failed");
}

static void begin(void)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL); /* or HDF5 would print */
    errno = 0;
}

/* Attributes and constant data */

static hid_t string_type(km_h5md *to, size_t size, H5T_cset_t characters)
{
    const hid_t type = check(to, H5Tcopy(H5T_C_S1));
    check(to, H5Tset_size(type, size));
    check(to, H5Tset_cset(type, characters));
    return type;
}

static hid_t space_of(km_h5md *to, int rank, const hsize_t shape[])
{
    return check(to, rank ? H5Screate_simple(rank, shape, NULL) : H5Screate(H5S_SCALAR));
}

/* A count of 0 makes a scalar. */
static void put_attribute(km_h5md *to, const char *object, const char *name, hid_t type, hsize_t count,
                          const void *values)
{
    const hid_t space = space_of(to, count > 0, &count), owner = check(to, H5Oopen(to->file, object, H5P_DEFAULT));
    const hid_t attribute = check(to, H5Acreate2(owner, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    check(to, H5Awrite(attribute, type, values));
    H5Aclose(attribute);
    H5Oclose(owner);
    H5Sclose(space);
}

static void put_label(km_h5md *to, const char *object, const char *name, const char *text)
{
    const hid_t type = string_type(to, strlen(text) + 1, H5T_CSET_ASCII);
    put_attribute(to, object, name, type, 0, text);
    H5Tclose(type);
}

/* The units module asks for a string of fixed length, but MDAnalysis reads only a variable one. */
static void put_unit(km_h5md *to, const char *object, const char *unit)
{
    const hid_t type = string_type(to, H5T_VARIABLE, H5T_CSET_ASCII);
    put_attribute(to, object, "unit", type, 0, (const void *)&unit);
    H5Tclose(type);
}

static void put_group(km_h5md *to, const char *path)
{
    H5Gclose(check(to, H5Gcreate2(to->file, path, to->links, H5P_DEFAULT, H5P_DEFAULT)));
}

static void put_data(km_h5md *to, const char *path, hid_t type, int rank, const hsize_t shape[], const void *values)
{
    const hid_t space = space_of(to, rank, shape);
    const hid_t data = check(to, H5Dcreate2(to->file, path, type, space, to->links, H5P_DEFAULT, H5P_DEFAULT));
    check(to, H5Dwrite(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    H5Dclose(data);
    H5Sclose(space);
}

static void put_text(km_h5md *to, const char *path, const char *text)
{
    const hid_t type = string_type(to, strlen(text) + 1, H5T_CSET_UTF8);
    put_data(to, path, type, 0, NULL, text);
    H5Tclose(type);
}

/* Series */

/* Rows have the shape [count][width], or are single numbers if `count` is 0. */
static hid_t create_series(km_h5md *to, const char *path, hid_t type, hsize_t count, hsize_t width)
{
    enum { NUMBERS_IN_A_CHUNK = 512 };
    const int rank = count ? 3 : 1;
    const hsize_t row = count ? count * width : 1;
    const hsize_t shape[] = {0, count, width}, most[] = {H5S_UNLIMITED, count, width};
    const hsize_t chunk[] = {row < NUMBERS_IN_A_CHUNK ? NUMBERS_IN_A_CHUNK / row : 1, count, width};
    const hid_t space = check(to, H5Screate_simple(rank, shape, most));
    const hid_t layout = check(to, H5Pcreate(H5P_DATASET_CREATE));
    check(to, H5Pset_chunk(layout, rank, chunk));
    check(to, H5Pset_obj_track_times(layout, false));
    const hid_t series = check(to, H5Dcreate2(to->file, path, type, space, to->links, layout, H5P_DEFAULT));
    H5Pclose(layout);
    H5Sclose(space);
    return series;
}

/* An H5MD element: a group of `value`, `step` and `time`. All elements share the last two. */
static hid_t create_element(km_h5md *to, const char *group, hid_t type, hsize_t count, hsize_t width, const char *unit)
{
    char path[96];
    snprintf(path, sizeof path, "%s/value", group);
    const hid_t values = create_series(to, path, type, count, width);
    if (unit)
        put_unit(to, path, unit);
    for (int s = STEP; s <= TIME; s++) {
        snprintf(path, sizeof path, "%s/%s", group, s == STEP ? "step" : "time");
        if (to->series[s])
            check(to, H5Olink(to->series[s], to->file, path, H5P_DEFAULT, H5P_DEFAULT));
        else
            to->series[s] = create_series(to, path, s == STEP ? H5T_NATIVE_INT64 : H5T_NATIVE_DOUBLE, 0, 0);
    }
    return values;
}

static void append_row(km_h5md *to, int which, hid_t type, const void *row)
{
    const hid_t series = to->series[which];
    if (!series || to->failure)
        return;
    hsize_t shape[3] = {0};
    hid_t space = check(to, H5Dget_space(series));
    const int rank = (int)check(to, H5Sget_simple_extent_dims(space, shape, NULL));
    H5Sclose(space);

    shape[0] = to->frames + 1;
    check(to, H5Dset_extent(series, shape));
    shape[0] = 1;
    const hid_t memory = space_of(to, rank, shape);
    space = check(to, H5Dget_space(series));
    check(to, H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){to->frames, 0, 0}, NULL, shape, NULL));
    check(to, H5Dwrite(series, type, memory, space, H5P_DEFAULT, row));
    H5Sclose(space);
    H5Sclose(memory);
}

/* The file */

/* The superblock of HDF5 1.8 has no "open for writing" flag for a kill to leave set, and the chunk index of 1.10 only
 * grows, so a kill cannot tear it. Without the lock, a run can be read while it goes on. */
static void create_file(km_h5md *to)
{
    const hid_t access = check(to, H5Pcreate(H5P_FILE_ACCESS));
    check(to, H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
    check(to, H5Pset_file_locking(access, false, true));
    to->file = check(to, H5Fcreate(to->path, H5F_ACC_EXCL, H5P_DEFAULT, access));
    errno = 0;
    check(to, H5Fset_libver_bounds(to->file, H5F_LIBVER_V110, H5F_LIBVER_V110));
    H5Pclose(access);
    to->links = check(to, H5Pcreate(H5P_LINK_CREATE));
    check(to, H5Pset_create_intermediate_group(to->links, true));
}

static void put_header(km_h5md *to, const km_h5md_def *def)
{
    put_group(to, "h5md/author");
    put_group(to, "h5md/creator");
    put_group(to, "h5md/modules/units");
    put_attribute(to, "h5md", "version", H5T_NATIVE_INT, 2, (int[]){1, 1});
    put_label(to, "h5md/author", "name", "unknown");
    put_label(to, "h5md/creator", "name", "kinemol");
    put_label(to, "h5md/creator", "version", km_version());
    put_attribute(to, "h5md/modules/units", "version", H5T_NATIVE_INT, 2, (int[]){1, 0});
    put_label(to, "h5md/modules/units", "system", "SI");

    put_text(to, "kinemol/input", def->input);
    put_text(to, "kinemol/settings", def->settings);
    put_text(to, "kinemol/forcefield", def->forcefield);
    put_attribute(to, "kinemol", "format", H5T_NATIVE_INT, 0, &(int){KM_H5MD_FORMAT});
    put_attribute(to, "kinemol", "seed", H5T_NATIVE_INT64, 0, &def->seed);
    put_attribute(to, "kinemol", "threads", H5T_NATIVE_INT, 0, &def->threads);
    put_label(to, "kinemol", "kernel", def->kernel);
}

static void put_particles(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)to->n_particles;
    to->series[POSITION] = create_element(to, "particles/trajectory/position", H5T_NATIVE_FLOAT, n, 3, "nm");
    put_unit(to, "particles/trajectory/position/time", def->si ? "s" : "ps");
    put_data(to, "particles/trajectory/mass", H5T_NATIVE_DOUBLE, 1, &n,
             to->has_atoms ? def->atom_masses : def->body_masses);
    put_unit(to, "particles/trajectory/mass", def->si ? "kg" : "g mol-1");

    const char boundary[3][sizeof "periodic"] = {"none", "none", "none"};
    const hid_t word = string_type(to, sizeof *boundary, H5T_CSET_ASCII);
    put_group(to, "particles/trajectory/box");
    put_attribute(to, "particles/trajectory/box", "dimension", H5T_NATIVE_INT, 0, &(int){3});
    put_attribute(to, "particles/trajectory/box", "boundary", word, 3, boundary);
    H5Tclose(word);

    if (def->n_bonds > 0) {
        hobj_ref_t particles = 0;
        put_data(to, "connectivity/bonds", H5T_NATIVE_INT, 2, (hsize_t[]){(hsize_t)def->n_bonds, 2}, def->bonds);
        check(to, H5Rcreate(&particles, to->file, "particles/trajectory", H5R_OBJECT, -1));
        put_attribute(to, "connectivity/bonds", "particles_group", H5T_STD_REF_OBJ, 0, &particles);
    }
}

static void put_observables(km_h5md *to, const km_h5md_def *def)
{
    const char *energy = def->si ? "J" : "kJ mol-1";
    to->series[KINETIC] = create_element(to, "observables/kinetic_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    to->series[POTENTIAL] = create_element(to, "observables/potential_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    to->series[TEMPERATURE] = create_element(to, "observables/temperature", H5T_NATIVE_DOUBLE, 0, 0, "K");
}

static void put_bodies(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)def->n_bodies;
    const hid_t name = string_type(to, H5T_VARIABLE, H5T_CSET_UTF8);
    put_data(to, "kinemol/bodies/name", name, 1, &n, (const void *)def->body_names);
    H5Tclose(name);
    to->series[ORIGINS] = create_element(to, "kinemol/bodies/position", H5T_NATIVE_DOUBLE, n, 3, def->si ? "m" : "nm");
    to->series[ORIENTATIONS] = create_element(to, "kinemol/bodies/orientation", H5T_NATIVE_DOUBLE, n, 4, NULL);
}

static km_status lay_out(km_h5md *to, const char *path, const km_h5md_def *def, km_error *err)
{
    to->has_atoms = def->n_atoms > 0;
    to->n_particles = to->has_atoms ? def->n_atoms : def->n_bodies;
    to->nanometres = def->si ? 1e9 : 1; /* MDAnalysis knows no metres */
    to->path = km_arena_string(&to->arena, path);
    to->positions = KM_NEW(&to->arena, float, 3 * (size_t)to->n_particles);
    if (to->arena.failed)
        return km_no_memory(err, "a frame");
    begin();
    create_file(to);
    put_header(to, def);
    put_particles(to, def);
    put_observables(to, def);
    if (def->n_bodies > 0)
        put_bodies(to, def);
    check(to, H5Fflush(to->file, H5F_SCOPE_LOCAL));
    return outcome(to, err);
}

km_status km_h5md_create(const char *path, const km_h5md_def *def, km_h5md **out, km_error *err)
{
    *out = calloc(1, sizeof **out);
    if (!*out)
        return km_no_memory(err, "a trajectory");
    const km_status status = lay_out(*out, path, def, err);
    if (status != KM_OK) {
        km_h5md_close(*out, NULL);
        *out = NULL;
    }
    return status;
}

km_status km_h5md_append(km_h5md *file, const km_h5md_frame *frame, km_error *err)
{
    const km_vec3 *particles = file->has_atoms ? frame->atoms : frame->origins;
    for (int i = 0; i < file->n_particles; i++) {
        const km_vec3 p = km_scale(file->nanometres, particles[i]);
        memcpy(&file->positions[3 * (size_t)i], (float[]){(float)p.x, (float)p.y, (float)p.z}, 3 * sizeof(float));
    }
    begin();
    append_row(file, POSITION, H5T_NATIVE_FLOAT, file->positions);
    append_row(file, TIME, H5T_NATIVE_DOUBLE, &frame->time);
    append_row(file, KINETIC, H5T_NATIVE_DOUBLE, &frame->kinetic_energy);
    append_row(file, POTENTIAL, H5T_NATIVE_DOUBLE, &frame->potential_energy);
    append_row(file, TEMPERATURE, H5T_NATIVE_DOUBLE, &frame->temperature);
    append_row(file, ORIGINS, H5T_NATIVE_DOUBLE, frame->origins);
    append_row(file, ORIENTATIONS, H5T_NATIVE_DOUBLE, frame->orientations);
    /* `step` commits the frame, so it reaches the file only after the rest has. */
    check(file, H5Fflush(file->file, H5F_SCOPE_LOCAL));
    append_row(file, STEP, H5T_NATIVE_INT64, &frame->step);
    check(file, H5Fflush(file->file, H5F_SCOPE_LOCAL));
    file->frames++;
    return outcome(file, err);
}

km_status km_h5md_close(km_h5md *file, km_error *err)
{
    if (!file)
        return KM_OK;
    begin();
    for (int s = 0; s < SERIES; s++)
        if (file->series[s] > 0)
            check(file, H5Dclose(file->series[s]));
    if (file->links > 0)
        H5Pclose(file->links);
    if (file->file > 0)
        check(file, H5Fclose(file->file));
    const km_status status = outcome(file, err);
    km_arena_free(&file->arena);
    free(file);
    return status;
}
