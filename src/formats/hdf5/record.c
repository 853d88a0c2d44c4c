#include "formats/hdf5/record.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 256, MOST_OBSERVABLES = 100000 };

static hid_t check(km_frames *from, hid_t result) { return km_hdf5_check(&from->h5, result); }

/* Arrays and series */

/* A constant array with `width` items in a row. NULL, and no rows, if the file has none. */
static void *read_rows(km_frames *from, const char *path, hid_t type, hsize_t width, int *n_rows)
{
    *n_rows = 0;
    if (from->h5.failure || !km_hdf5_has(&from->h5, path))
        return NULL;
    hsize_t shape[3];
    const hid_t data = km_hdf5_open_data(&from->h5, path);
    km_hdf5_shape(&from->h5, data, shape);
    const bool fits =
        shape[1] <= width && shape[1] * shape[2] == width && (double)shape[0] * (double)width <= INT32_MAX;
    km_hdf5_require(&from->h5, fits, path, "has the wrong shape");
    void *rows = from->h5.failure ? NULL : km_arena_alloc(&from->arena, shape[0] * width, H5Tget_size(type));
    if (rows && shape[0] > 0) {
        km_hdf5_read_all(&from->h5, data, path, type, rows);
        *n_rows = (int)shape[0];
    }
    H5Dclose(data);
    return rows;
}

static void require_range(km_frames *from, const char *what, const int values[], size_t count, int least, int end)
{
    for (size_t i = 0; values && i < count; i++)
        km_hdf5_require(&from->h5, values[i] >= least && values[i] < end, what, "is out of range");
}

static void require_masses(km_frames *from, const double masses[], int count)
{
    for (int i = 0; i < count; i++)
        km_hdf5_require(&from->h5, isfinite(masses[i]) && masses[i] >= 0, "a mass", "is negative or not finite");
}

static void read_body_names(km_record *record, km_frames *from)
{
    const hid_t type = km_hdf5_string_type(&from->h5, H5T_VARIABLE, H5T_CSET_UTF8);
    char **names = read_rows(from, "kinemol/bodies/name", type, 1, &record->n_bodies);
    for (int b = 0; b < record->n_bodies && !from->h5.failure; b++) {
        char *held = names[b];
        names[b] = km_arena_string(&from->arena, held ? held : "");
        H5free_memory(held);
    }
    record->body_names = (const char **)names;
    H5Tclose(type);
}

static void read_springs(km_record *record, km_frames *from)
{
    km_spring_layout *a = &record->body_layout.springs;
    int n_ends;
    a->bodies = read_rows(from, "kinemol/springs/body", H5T_NATIVE_INT, 2, &a->count);
    a->ends = read_rows(from, "kinemol/springs/at", H5T_NATIVE_DOUBLE, 6, &n_ends);
    a->atoms = read_rows(from, "kinemol/springs/atoms", H5T_NATIVE_INT, 2, &a->n_atoms);
    km_hdf5_require(&from->h5, n_ends == a->count, "kinemol/springs/at", "does not match the springs' bodies");
    require_range(from, "a spring's body", a->bodies, 2 * (size_t)a->count, KM_END_ON_ATOMS, record->n_bodies);
    for (int k = 0; k < a->n_atoms; k++) {
        require_range(from, "a spring's end", &a->atoms[2 * k], 1, 0, 2 * a->count);
        require_range(from, "a spring's atom", &a->atoms[2 * k + 1], 1, 0, record->has_atoms ? from->n_particles : 0);
    }
}

static void read_map(km_map_layout *map, km_frames *from)
{
    const char *const path = "kinemol/map/values";
    int n_axes;
    const km_vec3 *axes = read_rows(from, "kinemol/map/axes", H5T_NATIVE_DOUBLE, 3, &n_axes);
    if (!axes)
        return;
    hsize_t shape[3];
    const hid_t data = km_hdf5_open_data(&from->h5, path);
    km_hdf5_shape(&from->h5, data, shape);
    H5Dclose(data);
    km_hdf5_require(&from->h5, n_axes == 4 && shape[0] > 0 && shape[1] > 0 && shape[2] > 0, path,
                    "has the wrong shape");
    map->values = read_rows(from, path, H5T_NATIVE_FLOAT, shape[1] * shape[2], &map->size[2]);
    if (!map->values)
        return;
    map->size[0] = (int)shape[2];
    map->size[1] = (int)shape[1];
    memcpy(map->axes, axes, sizeof map->axes);
}

static void read_body_layout(km_record *record, km_frames *from)
{
    km_body_layout *a = &record->body_layout;
    const int n = from->n_particles;
    int n_masses, n_ends;
    a->masses = read_rows(from, "kinemol/forcefield_mass", H5T_NATIVE_DOUBLE, 1, &n_masses);
    a->body_of_atom = read_rows(from, "kinemol/protocol/body_of_atom", H5T_NATIVE_INT, (hsize_t)n, &a->n_mobilities);
    a->mobility_of_step = read_rows(from, "kinemol/protocol/mobility", H5T_NATIVE_INT, 1, &a->n_steps);
    a->line_bodies = read_rows(from, "kinemol/lines/body", H5T_NATIVE_INT, 2, &a->n_lines);
    a->line_ends = read_rows(from, "kinemol/lines/at", H5T_NATIVE_DOUBLE, 6, &n_ends);
    require_masses(from, a->masses, n_masses);
    km_hdf5_require(&from->h5, !a->masses || n_masses == n, "kinemol/forcefield_mass", "does not match the positions");
    km_hdf5_require(&from->h5, n_ends == a->n_lines, "kinemol/lines/at", "does not match the lines' bodies");
    require_range(from, "an atom's body", a->body_of_atom, (size_t)a->n_mobilities * (size_t)n, -1, INT32_MAX);
    require_range(from, "a step's mobility", a->mobility_of_step, (size_t)a->n_steps, 0, a->n_mobilities);
    require_range(from, "a line's body", a->line_bodies, 2 * (size_t)a->n_lines, -1, record->n_bodies);
    read_springs(record, from);
    read_map(&a->map, from);
}

/* The rows of a dataset that has one number in each; 0 for any other. */
static hsize_t count_numbers(km_frames *from, const char *path, int64_t *last)
{
    km_hdf5 trial = from->h5;
    hsize_t shape[3];
    const hid_t data = km_hdf5_open_data(&trial, path), type = H5Dget_type(data);
    const bool is_plain = km_hdf5_shape(&trial, data, shape) > 0 && shape[1] == 1 && shape[2] == 1 &&
                          (H5Tget_class(type) == H5T_INTEGER || H5Tget_class(type) == H5T_FLOAT);
    if (is_plain && last && from->count > 0)
        km_hdf5_read_rows(&trial, data, H5T_NATIVE_INT64, (hsize_t)from->count - 1, 1, last);
    H5Tclose(type);
    H5Dclose(data);
    return is_plain && !trial.failure ? shape[0] : 0;
}

/* H5MD invites other programs to add observables: in groups, as vectors, or at steps of their own. */
static bool follows_frames(km_frames *from, const char *name)
{
    char path[LONGEST_NAME + 32];
    int64_t own = 0, theirs = 0;
    snprintf(path, sizeof path, "observables/%s/step", name);
    if (count_numbers(from, path, &theirs) != count_numbers(from, "particles/trajectory/position/step", &own))
        return false;
    snprintf(path, sizeof path, "observables/%s/value", name);
    return theirs == own && count_numbers(from, path, NULL) > 0;
}

typedef struct listing {
    km_record *record;
    km_frames *from;
} listing;

static herr_t open_observable(hid_t group, const char *name, const H5L_info_t *link, void *user)
{
    (void)group, (void)link;
    km_record *record = ((listing *)user)->record;
    km_frames *from = ((listing *)user)->from;
    if (strlen(name) < LONGEST_NAME && follows_frames(from, name)) {
        char path[LONGEST_NAME + 32];
        snprintf(path, sizeof path, "observables/%s/value", name);
        record->observables[record->n_observables++] =
            (km_observable){.name = km_arena_string(&from->arena, name),
                            .unit = km_hdf5_label(&from->h5, &from->arena, path, "unit"),
                            .values = km_frames_series(from, path, 1, 1)};
    }
    return from->h5.failure != 0; /* a positive answer ends the walk */
}

static void open_observables(km_record *record, km_frames *from)
{
    H5G_info_t group = {0};
    check(from, H5Gget_info_by_name(from->h5.file, "observables", &group, H5P_DEFAULT));
    km_hdf5_require(&from->h5, group.nlinks <= MOST_OBSERVABLES, "observables", "has more than 100000 members");
    record->observables = from->h5.failure ? NULL : KM_NEW(&from->arena, km_observable, group.nlinks);
    if (record->observables)
        check(from, H5Literate_by_name(from->h5.file, "observables", H5_INDEX_NAME, H5_ITER_INC, NULL, open_observable,
                                       &(listing){record, from}, H5P_DEFAULT));
}

static void read_progress(km_record *record, km_frames *from)
{
    if (!km_hdf5_has(&from->h5, "kinemol/final"))
        return;
    int n_rows;
    const double *duration = read_rows(from, "kinemol/protocol/duration", H5T_NATIVE_DOUBLE, 1, &n_rows);
    record->duration = n_rows > 0 && isfinite(*duration) ? *duration : 0;
    record->checkpoint = km_hdf5_text(&from->h5, &from->arena, "kinemol/checkpoint");
    record->is_finished = count_numbers(from, "kinemol/final/time", NULL) > 0;
}

static void read_constants(km_record *record, km_frames *from)
{
    record->version = km_hdf5_label(&from->h5, &from->arena, "h5md/creator", "version");
    record->kernel = km_hdf5_label(&from->h5, &from->arena, "kinemol", "kernel");
    record->input = km_hdf5_text(&from->h5, &from->arena, "kinemol/input");
    record->settings = km_hdf5_text(&from->h5, &from->arena, "kinemol/settings");
    record->forcefield = km_hdf5_text(&from->h5, &from->arena, "kinemol/forcefield");
    record->ensemble =
        km_hdf5_has(&from->h5, "kinemol/ensemble") ? km_hdf5_text(&from->h5, &from->arena, "kinemol/ensemble") : "";
    record->seed = km_hdf5_integer(&from->h5, "kinemol", "seed");
    record->threads = (int)km_hdf5_integer(&from->h5, "kinemol", "threads");
    record->si = strcmp(km_hdf5_label(&from->h5, &from->arena, "particles/trajectory/mass", "unit"), "kg") == 0;
    record->has_atoms = record->forcefield[0] != '\0';
    record->is_open = km_hdf5_has(&from->h5, "kinemol/present");
    record->has_own_beads = strcmp(km_hdf5_label(&from->h5, &from->arena, "kinemol", "particles"), "beads") == 0;
    int n_masses;
    record->masses = read_rows(from, "particles/trajectory/mass", H5T_NATIVE_DOUBLE, 1, &n_masses);
    require_masses(from, record->masses, n_masses);
    record->bonds = read_rows(from, "connectivity/bonds", H5T_NATIVE_INT, 2, &record->n_bonds);
    require_range(from, "a bond's atom", record->bonds, 2 * (size_t)record->n_bonds, 0, from->n_particles);
    read_body_names(record, from);
    km_hdf5_require(&from->h5, n_masses == from->n_particles, "particles/trajectory/mass",
                    "does not match the positions");
    km_hdf5_require(&from->h5, record->has_atoms || record->n_bodies == from->n_particles, "kinemol/bodies/name",
                    "does not match the positions");
    read_body_layout(record, from);
    read_progress(record, from);
}

static void open_all_series(km_record *record, km_frames *from)
{
    open_observables(record, from);
    if (km_hdf5_has(&from->h5, "kinemol/protocol/current"))
        record->step_series = km_frames_series(from, "kinemol/protocol/current/value", 1, 1);
    if (km_hdf5_has(&from->h5, "kinemol/walker"))
        record->walker_series = km_frames_series(from, "kinemol/walker/value", 1, 1);
    const hsize_t n = (hsize_t)record->n_bodies;
    if (n == 0)
        return;
    record->origin_series = km_frames_series(from, "kinemol/bodies/position/value", n, 3);
    record->orientation_series = km_frames_series(from, "kinemol/bodies/orientation/value", n, 4);
    record->origins = KM_NEW(&from->arena, km_vec3, n);
    record->orientations = KM_NEW(&from->arena, km_quat, n);
}

km_status km_record_open(km_record *record, km_frames *frames, km_error *err)
{
    *record = (km_record){.protocol_step = -1, .walker = -1};
    km_hdf5_enter();
    const bool is_ours = km_hdf5_has(&frames->h5, "kinemol");
    if (is_ours) {
        read_constants(record, frames);
        open_all_series(record, frames);
    }
    km_hdf5_heed_checksums(&frames->h5);
    km_hdf5_leave();
    if (!is_ours && !frames->h5.failure)
        return km_fail(err, KM_ERR_INPUT,
                       "%s was not written by kinemol, and lacks its record of the run; give the run's own trajectory",
                       frames->h5.path);
    return frames->arena.failed ? km_no_memory(err, "a trajectory") : km_hdf5_outcome(&frames->h5, err);
}

km_status km_record_read(km_record *record, km_frames *frames, int64_t index, km_error *err)
{
    int from_one = 0;
    km_hdf5_enter();
    for (km_observable *o = record->observables; o < record->observables + record->n_observables; o++)
        km_hdf5_read_rows(&frames->h5, o->values, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, &o->value);
    if (record->step_series > 0)
        km_hdf5_read_rows(&frames->h5, record->step_series, H5T_NATIVE_INT, (hsize_t)index, 1, &from_one);
    if (record->walker_series > 0)
        km_hdf5_read_rows(&frames->h5, record->walker_series, H5T_NATIVE_INT, (hsize_t)index, 1, &record->walker);
    km_hdf5_leave();
    record->protocol_step = from_one > 0 ? from_one - 1 : -1;
    return km_hdf5_outcome(&frames->h5, err);
}

km_status km_record_read_poses(km_record *record, km_frames *frames, int64_t index, km_error *err)
{
    km_hdf5 *h5 = &frames->h5;
    km_hdf5_enter();
    km_hdf5_read_rows(h5, record->origin_series, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, record->origins);
    km_hdf5_read_rows(h5, record->orientation_series, H5T_NATIVE_DOUBLE, (hsize_t)index, 1, record->orientations);
    km_hdf5_leave();
    return km_hdf5_outcome(h5, err);
}

static void read_final_row(km_frames *from, const char *group, const char *name, hsize_t rows, hsize_t width, void *out)
{
    char path[LONGEST_NAME + 32];
    hsize_t shape[3];
    snprintf(path, sizeof path, "kinemol/final/%s%s", group, name);
    const hid_t data = km_hdf5_open_data(&from->h5, path);
    km_hdf5_shape(&from->h5, data, shape);
    km_hdf5_require(&from->h5, shape[0] == 1 && shape[1] == rows && shape[2] == width, path, "has the wrong shape");
    km_hdf5_read_all(&from->h5, data, path, H5T_NATIVE_DOUBLE, out);
    H5Dclose(data);
}

km_status km_record_read_final(km_record *record, km_frames *frames, km_error *err)
{
    km_hdf5_enter();
    read_final_row(frames, "", "time", 1, 1, &frames->time);
    read_final_row(frames, "particles/trajectory/", "position", (hsize_t)frames->n_particles, 3, frames->positions);
    if (frames->has_box)
        read_final_row(frames, "particles/trajectory/", "box/edges", 3, 3, &frames->box);
    if (record->n_bodies > 0) {
        read_final_row(frames, "kinemol/bodies/", "position", (hsize_t)record->n_bodies, 3, record->origins);
        read_final_row(frames, "kinemol/bodies/", "orientation", (hsize_t)record->n_bodies, 4, record->orientations);
    }
    for (km_observable *o = record->observables; o < record->observables + record->n_observables; o++) {
        char path[LONGEST_NAME + 32];
        snprintf(path, sizeof path, "kinemol/final/observables/%s", o->name);
        o->value = NAN;
        if (km_hdf5_has(&frames->h5, path))
            read_final_row(frames, "observables/", o->name, 1, 1, &o->value);
    }
    km_hdf5_heed_checksums(&frames->h5);
    km_hdf5_leave();
    record->protocol_step = record->body_layout.n_steps - 1;
    return km_hdf5_outcome(&frames->h5, err);
}

static void close_series(hid_t series)
{
    if (series > 0)
        H5Dclose(series);
}

void km_record_close(km_record *record)
{
    km_hdf5_enter();
    for (int k = 0; k < record->n_observables; k++)
        close_series(record->observables[k].values);
    close_series(record->step_series);
    close_series(record->walker_series);
    close_series(record->origin_series);
    close_series(record->orientation_series);
    km_hdf5_leave();
    *record = (km_record){0};
}
