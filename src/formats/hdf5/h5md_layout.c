/* The groups, attributes and datasets of a trajectory. */
#include "formats/hdf5/h5md_writer.h"

#include <stdio.h>
#include <zlib.h>

/* The units module asks for a string of fixed length, but MDAnalysis reads only a variable one. */
static void put_unit(km_h5md *to, const char *object, const char *unit)
{
    const hid_t type = km_hdf5_string_type(&to->h5, H5T_VARIABLE, H5T_CSET_ASCII);
    km_hdf5_put_attribute(&to->h5, object, "unit", type, 0, (const void *)&unit);
    H5Tclose(type);
}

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

/* An element that the final state has too, under the same path in kinemol/final. */
static void create_with_final(km_h5md *to, int which, const char *group, hid_t type, hsize_t count, hsize_t width,
                              const char *unit)
{
    char path[LONGEST_PATH];
    to->series[which] = create_element(to, group, type, count, width, unit);
    snprintf(path, sizeof path, "kinemol/final/%s", group);
    if (to->has_final)
        to->finals[which] = create_series(to, path, type, count, width);
}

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
    if (to->has_final) {
        km_hdf5_put_text(&to->h5, "kinemol/checkpoint", def->checkpoint);
        km_hdf5_put_data(&to->h5, "kinemol/protocol/duration", H5T_NATIVE_DOUBLE, 1, &(hsize_t){1}, &def->duration);
        to->finals[TIME] = create_series(to, "kinemol/final/time", H5T_NATIVE_DOUBLE, 0, 0);
    }
    if (def->has_own_beads)
        km_hdf5_put_label(&to->h5, "kinemol", "particles", "beads");
}

static void put_particles(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)to->n_particles;
    create_with_final(to, POSITION, "particles/trajectory/position", H5T_NATIVE_FLOAT, n, 3, "nm");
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
        create_with_final(to, EDGES, "particles/trajectory/box/edges", H5T_NATIVE_DOUBLE, 3, 3, "nm");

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
    create_with_final(to, KINETIC, "observables/kinetic_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    create_with_final(to, POTENTIAL, "observables/potential_energy", H5T_NATIVE_DOUBLE, 0, 0, energy);
    if (def->has_temperature)
        to->series[TEMPERATURE] = create_element(to, "observables/temperature", H5T_NATIVE_DOUBLE, 0, 0, "K");

    const char *const units[] = {NULL,   def->si ? "m" : "nm", def->si ? "N" : "kJ mol-1 nm-1",
                                 energy, "mol dm-3",           "rad"};
    for (int k = 0; k < def->n_quantities; k++) {
        char group[LONGEST_PATH - sizeof "kinemol/final/"];
        const int length = snprintf(group, sizeof group, "observables/%s", def->quantities[k].name);
        check(to, length < (int)sizeof group ? 0 : -1);
        create_with_final(to, QUANTITIES + k, group, H5T_NATIVE_DOUBLE, 0, 0, units[def->quantities[k].dimension]);
    }
}

static void put_bodies(km_h5md *to, const km_h5md_def *def)
{
    const hsize_t n = (hsize_t)def->n_bodies;
    const hid_t name = km_hdf5_string_type(&to->h5, H5T_VARIABLE, H5T_CSET_UTF8);
    km_hdf5_put_data(&to->h5, "kinemol/bodies/name", name, 1, &n, (const void *)def->body_names);
    H5Tclose(name);
    create_with_final(to, ORIGINS, "kinemol/bodies/position", H5T_NATIVE_DOUBLE, n, 3, def->si ? "m" : "nm");
    create_with_final(to, ORIENTATIONS, "kinemol/bodies/orientation", H5T_NATIVE_DOUBLE, n, 4, NULL);
}

static void put_springs(km_h5md *to, const km_spring_layout *springs)
{
    const hsize_t ends[] = {(hsize_t)springs->count, 2, 3};
    km_hdf5_put_data(&to->h5, "kinemol/springs/body", H5T_NATIVE_INT, 2, ends, springs->bodies);
    km_hdf5_put_data(&to->h5, "kinemol/springs/at", H5T_NATIVE_DOUBLE, 3, ends, springs->ends);
    if (springs->n_atoms > 0)
        km_hdf5_put_data(&to->h5, "kinemol/springs/atoms", H5T_NATIVE_INT, 2, (hsize_t[]){(hsize_t)springs->n_atoms, 2},
                         springs->atoms);
}

static void put_map(km_h5md *to, const km_map_layout *map)
{
    const hsize_t shape[] = {(hsize_t)map->size[2], (hsize_t)map->size[1], (hsize_t)map->size[0]};
    km_hdf5_put_data(&to->h5, "kinemol/map/values", H5T_NATIVE_FLOAT, 3, shape, map->values);
    km_hdf5_put_data(&to->h5, "kinemol/map/axes", H5T_NATIVE_DOUBLE, 2, (hsize_t[]){4, 3}, map->axes);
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
    if (a->springs.count > 0)
        put_springs(to, &a->springs);
    if (a->map.values)
        put_map(to, &a->map);
}

void km_h5md_lay_out(km_h5md *to, const char *path, unsigned mode, const km_h5md_def *def)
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
            create_element(to, "kinemol/present", H5T_NATIVE_HBOOL, (hsize_t)to->n_particles, 0, NULL);
    if (def->ensemble)
        km_hdf5_put_text(&to->h5, "kinemol/ensemble", def->ensemble);
    if (def->exchanges)
        to->series[WALKER] = create_element(to, "kinemol/walker", H5T_NATIVE_INT, 0, 0, NULL);
    check(to, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
}

void km_h5md_close_file(km_h5md *to)
{
    for (int s = 0; s < 2 * to->n_series; s++) {
        if (to->series[s] > 0)
            check(to, H5Dclose(to->series[s]));
        to->series[s] = 0;
    }
    km_hdf5_close(&to->h5);
}

void km_h5md_append_rows(km_h5md *to, hid_t series, hid_t type, hsize_t first, hsize_t count, const void *rows)
{
    hsize_t shape[3];
    km_hdf5_shape(&to->h5, series, shape);
    shape[0] = first + count;
    check(to, H5Dset_extent(series, shape));
    km_hdf5_write_rows(&to->h5, series, type, first, count, rows);
}

uint64_t km_h5md_checksum_of(const km_h5md *to, double kinetic, double potential)
{
    const double energies[] = {kinetic, potential};
    const uLong sum = crc32_z(0, (const Bytef *)to->positions, 3 * (size_t)to->n_particles * sizeof *to->positions);
    return crc32_z(sum, (const Bytef *)energies, sizeof energies) | (uint64_t)1 << 32;
}
