/* The checkpoint file, as lists of named variables. */
#include "formats/hdf5/checkpoint.h"

#include <kinemol/forcefield.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hid_t type_of(const km_variable *variable)
{
    const hid_t types[] = {H5T_NATIVE_DOUBLE, H5T_NATIVE_INT, H5T_NATIVE_INT64, H5T_NATIVE_UINT64, H5T_NATIVE_HBOOL};
    return types[variable->type];
}

typedef struct place {
    char text[PATH_MAX + 8];
} place;

static place place_of(int replica, const char *part, const char *name)
{
    place path;
    if (replica < 0)
        snprintf(path.text, sizeof path.text, "%s/%s", part, name);
    else
        snprintf(path.text, sizeof path.text, "replicas/%d/%s/%s", replica, part, name);
    return path;
}

static place draft_of(const char *path)
{
    place draft;
    snprintf(draft.text, sizeof draft.text, "%s.part", path);
    return draft;
}

/* Writing */

/* With a checksum, so that damage is found and not simulated. */
static void put_array(km_checkpoint *to, const char *path, hid_t type, hsize_t count, const void *values)
{
    enum { LONGEST_CHUNK = 1 << 17 };
    km_hdf5 *h5 = &to->h5;
    if (h5->failure || count == 0) /* a chunk cannot be empty, and what is absent is read as having no items */
        return;
    const hsize_t chunks = (count + LONGEST_CHUNK - 1) / LONGEST_CHUNK, chunk = (count + chunks - 1) / chunks;
    const hid_t space = km_hdf5_space(h5, 1, &count), layout = km_hdf5_check(h5, H5Pcreate(H5P_DATASET_CREATE));
    km_hdf5_check(h5, H5Pset_chunk(layout, 1, &chunk));
    km_hdf5_check(h5, H5Pset_fletcher32(layout));
    km_hdf5_check(h5, H5Pset_obj_track_times(layout, false));
    const hid_t data = km_hdf5_check(h5, H5Dcreate2(h5->file, path, type, space, h5->links, layout, H5P_DEFAULT));
    km_hdf5_check(h5, H5Dwrite(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    km_hdf5_check(h5, H5Dclose(data));
    H5Pclose(layout);
    H5Sclose(space);
}

static void make_room(km_checkpoint *to, size_t bytes)
{
    km_hdf5_check(&to->h5, H5Fflush(to->h5.file, H5F_SCOPE_LOCAL));
    km_hdf5_probe_room(&to->h5, to->draft, bytes);
}

void km_checkpoint_put(km_checkpoint *to, int replica, const char *part, const km_variables *list)
{
    make_room(to, km_variables_bytes(list));
    for (int k = 0; k < list->count; k++) {
        const km_variable *v = &list->items[k];
        put_array(to, place_of(replica, part, v->name).text, type_of(v), v->count, v->at);
    }
}

void km_checkpoint_put_text(km_checkpoint *to, const char *name, const char *text)
{
    make_room(to, strlen(text));
    put_array(to, name, H5T_NATIVE_UCHAR, strlen(text), text);
}

km_status km_checkpoint_begin(km_checkpoint *to, const char *path, bool is_first, km_error *err)
{
    km_hdf5_enter();
    *to = (km_checkpoint){.h5 = {.path = path, .writes = true}};
    to->draft = km_arena_string(&to->arena, draft_of(path).text);
    if (!to->draft)
        return km_no_memory(err, "a checkpoint");
    km_hdf5_probe_room(&to->h5, to->draft, 0);
    km_hdf5_open(&to->h5, to->draft, is_first ? H5F_ACC_TRUNC : H5F_ACC_RDWR);
    if (is_first) {
        put_array(to, "checkpoint_format", H5T_NATIVE_INT, 1, &(int){KM_CHECKPOINT_FORMAT});
        km_checkpoint_put_text(to, "release", km_version());
        km_checkpoint_put_text(to, "kernel", km_kernel_name());
    }
    return km_hdf5_outcome(&to->h5, err);
}

km_status km_checkpoint_close(km_checkpoint *checkpoint, km_status status, km_error *err)
{
    km_hdf5_close(&checkpoint->h5);
    km_hdf5_leave();
    if (checkpoint->draft)
        km_hdf5_sync(&checkpoint->h5, checkpoint->draft); /* another node may be the next to open it */
    km_arena_free(&checkpoint->arena);
    return status == KM_OK ? km_hdf5_outcome(&checkpoint->h5, err) : status;
}

km_status km_checkpoint_commit(const char *path, km_status status, km_error *err)
{
    km_hdf5 h5 = {.path = path, .writes = true};
    if (status == KM_OK) {
        km_hdf5_replace(&h5, draft_of(path).text);
        status = km_hdf5_outcome(&h5, err);
    }
    if (status != KM_OK)
        remove(draft_of(path).text);
    return status;
}

/* Reading */

/* Reads an array if it has `count` items. Returns how many it has, which is 0 if it is absent. */
static size_t get_array(km_checkpoint *from, const char *path, hid_t type, size_t count, void *values)
{
    km_hdf5 *h5 = &from->h5;
    if (!km_hdf5_has(h5, path))
        return 0;
    hsize_t shape[3];
    const hid_t data = km_hdf5_open_data(h5, path);
    km_hdf5_require(h5, km_hdf5_shape(h5, data, shape) == 1, path, "has the wrong shape");
    if (!h5->failure && shape[0] == count && count > 0)
        km_hdf5_read_all(h5, data, path, type, values);
    H5Dclose(data);
    return h5->failure ? 0 : shape[0];
}

km_status km_checkpoint_open(km_checkpoint *from, const char *path, km_error *err)
{
    km_hdf5_enter();
    *from = (km_checkpoint){.h5.path = path};
    km_hdf5_open(&from->h5, path, H5F_ACC_RDONLY);
    int format = 0;
    get_array(from, "checkpoint_format", H5T_NATIVE_INT, 1, &format);
    from->format = format;
    KM_TRY(km_hdf5_outcome(&from->h5, err));
    if (format < 1)
        return km_fail(err, KM_ERR_INPUT, "%s is not a kinemol checkpoint", path);
    if (format > KM_CHECKPOINT_FORMAT)
        return km_fail(err, KM_ERR_INPUT,
                       "%s has checkpoint format %d, and this release reads up to %d; use a later one", path, format,
                       KM_CHECKPOINT_FORMAT);
    return KM_OK;
}

static herr_t verify_object(hid_t group, const char *path, const H5L_info_t *link, void *user)
{
    (void)link;
    km_hdf5 *h5 = user;
    const hid_t object = km_hdf5_check(h5, H5Oopen(group, path, H5P_DEFAULT));
    const bool is_array = H5Iget_type(object) == H5I_DATASET;
    H5Oclose(object);
    if (!is_array)
        return h5->failure != 0;
    hsize_t shape[3];
    const hid_t data = km_hdf5_open_data(h5, path), type = H5Dget_type(data);
    km_hdf5_require(h5, km_hdf5_shape(h5, data, shape) == 1, path, "has the wrong shape");
    void *values = h5->failure ? NULL : malloc(shape[0] * H5Tget_size(type) + 1);
    if (km_hdf5_check(h5, values ? 0 : -1) == 0 && shape[0] > 0)
        km_hdf5_read_all(h5, data, path, type, values);
    free(values);
    H5Tclose(type);
    H5Dclose(data);
    return h5->failure != 0; /* a positive answer ends the walk */
}

km_status km_checkpoint_verify(km_checkpoint *from, km_error *err)
{
    km_hdf5_check(&from->h5, H5Lvisit(from->h5.file, H5_INDEX_NAME, H5_ITER_NATIVE, verify_object, &from->h5));
    return km_hdf5_outcome(&from->h5, err);
}

/* A name that cannot be looked up because its group is damaged must not pass for one that is absent. */
static km_status check_part(km_checkpoint *from, int replica, const char *part, const km_variables *list, km_error *err)
{
    for (int i = 0; i < list->count; i++)
        if (H5Lexists(from->h5.file, place_of(replica, part, list->items[i].name).text, H5P_DEFAULT) < 0)
            return km_fail(err, KM_ERR_INPUT, "%s has no readable %s", from->h5.path, place_of(replica, part, "").text);
    return KM_OK;
}

km_status km_checkpoint_get(km_checkpoint *from, int replica, const char *part, const km_variables *list, bool *whole,
                            km_error *err)
{
    KM_TRY(check_part(from, replica, part, list, err));
    for (int k = 0; k < list->count; k++) {
        const km_variable *v = &list->items[k];
        const place path = place_of(replica, part, v->name);
        const size_t found = get_array(from, path.text, type_of(v), v->count, v->at);
        km_hdf5_require(&from->h5, found != v->count || km_variable_is_in_range(v), path.text, "is out of range");
        KM_TRY(km_hdf5_outcome(&from->h5, err));
        if (found == v->count)
            continue;
        if (found > 0 && !v->expendable)
            return km_fail(err, KM_ERR_INPUT, "%s is of another system: %s has %zu numbers there, and %zu here",
                           from->h5.path, path.text, found, v->count);
        if (v->expendable)
            memset(v->at, 0, km_variable_bytes(v));
        if (whole)
            *whole = false;
    }
    return KM_OK;
}

km_status km_checkpoint_get_text(km_checkpoint *from, const char *name, const char **out, km_error *err)
{
    const size_t length = get_array(from, name, H5T_NATIVE_UCHAR, 0, NULL);
    char *text = length > 0 ? KM_NEW(&from->arena, char, length + 1) : NULL;
    if (text)
        get_array(from, name, H5T_NATIVE_UCHAR, length, text);
    *out = text;
    return from->arena.failed ? km_no_memory(err, "a checkpoint") : km_hdf5_outcome(&from->h5, err);
}
