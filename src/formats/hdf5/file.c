#include "formats/hdf5/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

/* How the calling program has HDF5 report errors, which is put back afterwards. The mutex guards it. */
static struct {
    bool is_known;
    H5E_auto2_t report;
    void *data;
} callers;

static bool saw_wrong_checksum; /* since km_hdf5_enter */

static herr_t inspect_error(unsigned depth, const H5E_error2_t *error, void *user)
{
    (void)depth, (void)user;
    saw_wrong_checksum |= error->maj_num == H5E_PLINE || (error->desc && strstr(error->desc, "checksum"));
    return 0;
}

static herr_t inspect_errors(hid_t stack, void *user) { return H5Ewalk2(stack, H5E_WALK_UPWARD, inspect_error, user); }

void km_hdf5_heed_checksums(km_hdf5 *from)
{
    if (!saw_wrong_checksum || from->failure > 0)
        return;
    from->failure = -1;
    snprintf(from->flaw, sizeof from->flaw, "a checksum is wrong");
}

void km_hdf5_enter(void)
{
    pthread_mutex_lock(&turn);
    callers.is_known = H5Eget_auto2(H5E_DEFAULT, &callers.report, &callers.data) >= 0;
    H5Eset_auto2(H5E_DEFAULT, inspect_errors, NULL); /* or HDF5 would print */
    saw_wrong_checksum = false;
    errno = 0;
}

void km_hdf5_leave(void)
{
    if (callers.is_known)
        H5Eset_auto2(H5E_DEFAULT, callers.report, callers.data);
    pthread_mutex_unlock(&turn);
}

hid_t km_hdf5_check(km_hdf5 *to, hid_t result)
{
    if (result < 0 && !to->failure)
        to->failure = errno ? errno : -1;
    return result;
}

void km_hdf5_require(km_hdf5 *from, bool holds, const char *path, const char *flaw)
{
    if (holds || from->failure)
        return;
    from->failure = -1;
    snprintf(from->flaw, sizeof from->flaw, "%.280s %s", path, flaw);
}

km_status km_hdf5_outcome(const km_hdf5 *to, km_error *err)
{
    if (!to->failure)
        return KM_OK;
    if (to->failure == ENOMEM)
        return km_no_memory(err, to->path);
    if (!to->writes && to->flaw[0])
        return km_fail(err, KM_ERR_INPUT, "%s is damaged, or is another kind of file: %s; give it as kinemol wrote it",
                       to->path, to->flaw);
    if (!to->writes)
        return km_fail(err, KM_ERR_INPUT, "cannot read %s: %s", to->path,
                       to->failure > 0 ? strerror(to->failure) : "it is damaged, or is another kind of file");
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", to->path,
                   to->failure > 0 ? strerror(to->failure) : "the HDF5 library failed");
}

/* The file */

enum { CHECKSUM_BYTES = 16 }; /* of the two filters, rounded up */

/* A writer never looks back, and HDF5's caches would fill with megabytes for each of many files. */
static void shrink_caches(km_hdf5 *to, hid_t access)
{
    enum { CHUNK_SLOTS = 31, CHUNK_BYTES = 1 << 15, METADATA_BYTES = 1 << 17 };
    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    km_hdf5_check(to, H5Pget_mdc_config(access, &cache));
    cache.set_initial_size = true;
    cache.initial_size = cache.min_size = cache.max_size = METADATA_BYTES;
    km_hdf5_check(to, H5Pset_mdc_config(access, &cache));
    km_hdf5_check(to, H5Pset_cache(access, 0, CHUNK_SLOTS, CHUNK_BYTES, 1));
}

static H5T_conv_ret_t refuse_loss(H5T_conv_except_t what, hid_t from, hid_t to, void *source, void *result, void *user)
{
    (void)what, (void)from, (void)source, (void)result, (void)user;
    return H5Tget_class(to) == H5T_INTEGER ? H5T_CONV_ABORT : H5T_CONV_UNHANDLED;
}

/* The superblock of HDF5 1.8 has no "open for writing" flag for a kill to leave set, and the chunk index of 1.10 only
 * grows, so a kill cannot tear it. Without the lock, a run can be read while it goes on. */
void km_hdf5_open(km_hdf5 *to, const char *path, unsigned mode)
{
    to->writes = mode != H5F_ACC_RDONLY;
    if (to->failure)
        return;
    const hid_t access = km_hdf5_check(to, H5Pcreate(H5P_FILE_ACCESS));
    km_hdf5_check(to, H5Pset_file_locking(access, false, true));
    if (to->writes) {
        km_hdf5_check(to, H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V110));
        shrink_caches(to, access);
    }
    if (to->aligns_chunks) /* the smallest chunk that has several rows is over half of the largest */
        km_hdf5_check(to, H5Pset_alignment(access, KM_HDF5_ATOMIC_CHUNK / 2, KM_HDF5_ATOMIC_CHUNK + CHECKSUM_BYTES));
    const bool is_new = mode == H5F_ACC_EXCL || mode == H5F_ACC_TRUNC;
    const hid_t creation = km_hdf5_check(to, H5Pcreate(H5P_FILE_CREATE));
    if (to->aligns_chunks) /* HDF5 would list the gaps between chunks, and search them all for each new one */
        km_hdf5_check(to, H5Pset_file_space_strategy(creation, H5F_FSPACE_STRATEGY_AGGR, false, 1));
    errno = 0;
    to->file = km_hdf5_check(to, is_new ? H5Fcreate(path, mode, creation, access) : H5Fopen(path, mode, access));
    errno = 0;
    H5Pclose(creation);
    H5Pclose(access);
    to->exact = km_hdf5_check(to, H5Pcreate(H5P_DATASET_XFER));
    km_hdf5_check(to, H5Pset_type_conv_cb(to->exact, refuse_loss, NULL));
    if (!to->writes)
        return;
    km_hdf5_check(to, H5Fset_libver_bounds(to->file, H5F_LIBVER_V110, H5F_LIBVER_V110));
    to->links = km_hdf5_check(to, H5Pcreate(H5P_LINK_CREATE));
    km_hdf5_check(to, H5Pset_create_intermediate_group(to->links, true));
}

void km_hdf5_close(km_hdf5 *to)
{
    if (to->links > 0)
        H5Pclose(to->links);
    if (to->exact > 0)
        H5Pclose(to->exact);
    if (to->file > 0)
        km_hdf5_check(to, H5Fclose(to->file));
    to->links = to->exact = to->file = 0;
}

void km_hdf5_probe_room(km_hdf5 *to, const char *path, size_t bytes)
{
    enum { FOR_METADATA = 1 << 16 };
    const int file = to->failure ? -1 : open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (km_hdf5_check(to, file) < 0)
        return;
    const off_t size = lseek(file, 0, SEEK_END);
    const int answer = posix_fallocate(file, size, (off_t)(bytes + FOR_METADATA));
    if (answer == ENOSPC || answer == EDQUOT || answer == EFBIG) /* other answers mean that it cannot be known */
        to->failure = answer;
    km_hdf5_check(to, ftruncate(file, size));
    close(file);
}

void km_hdf5_sync(km_hdf5 *to, const char *path)
{
    const int file = to->failure ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (km_hdf5_check(to, file) < 0)
        return;
    if (fsync(file) != 0 && errno != EINVAL) /* some file systems do not sync folders */
        to->failure = errno;
    close(file);
}

void km_hdf5_replace(km_hdf5 *to, const char *draft)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", to->path);
    km_hdf5_sync(to, draft);
    if (!to->failure)
        km_hdf5_check(to, rename(draft, to->path));
    km_hdf5_sync(to, dirname(folder));
}

/* Attributes and constant data */

hid_t km_hdf5_string_type(km_hdf5 *to, size_t size, H5T_cset_t characters)
{
    const hid_t type = km_hdf5_check(to, H5Tcopy(H5T_C_S1));
    km_hdf5_check(to, H5Tset_size(type, size));
    km_hdf5_check(to, H5Tset_cset(type, characters));
    return type;
}

hid_t km_hdf5_space(km_hdf5 *to, int rank, const hsize_t shape[])
{
    return km_hdf5_check(to, rank ? H5Screate_simple(rank, shape, NULL) : H5Screate(H5S_SCALAR));
}

/* Fletcher's checksum of nothing but zeros is zero, so it would pass a block that a file system has lost. Deflate
 * does not, even at level 0, which only wraps the data. */
void km_hdf5_set_chunks(km_hdf5 *to, hid_t layout, int rank, const hsize_t chunk[], bool compresses)
{
    km_hdf5_check(to, H5Pset_chunk(layout, rank, chunk));
    if (compresses)
        km_hdf5_check(to, H5Pset_shuffle(layout));
    km_hdf5_check(to, H5Pset_deflate(layout, compresses));
    km_hdf5_check(to, H5Pset_fletcher32(layout));
}

bool km_hdf5_has_checksums(hid_t data)
{
    const hid_t layout = H5Dget_create_plist(data);
    const bool found = H5Pget_filter_by_id2(layout, H5Z_FILTER_FLETCHER32, NULL, NULL, NULL, 0, NULL, NULL) >= 0;
    H5Pclose(layout);
    return found;
}

void km_hdf5_put_attribute(km_hdf5 *to, const char *object, const char *name, hid_t type, hsize_t count,
                           const void *values)
{
    const hid_t space = km_hdf5_space(to, count > 0, &count);
    const hid_t owner = km_hdf5_check(to, H5Oopen(to->file, object, H5P_DEFAULT));
    const hid_t attribute = km_hdf5_check(to, H5Acreate2(owner, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    km_hdf5_check(to, H5Awrite(attribute, type, values));
    H5Aclose(attribute);
    H5Oclose(owner);
    H5Sclose(space);
}

void km_hdf5_put_label(km_hdf5 *to, const char *object, const char *name, const char *text)
{
    const hid_t type = km_hdf5_string_type(to, strlen(text) + 1, H5T_CSET_ASCII);
    km_hdf5_put_attribute(to, object, name, type, 0, text);
    H5Tclose(type);
}

void km_hdf5_put_group(km_hdf5 *to, const char *path)
{
    H5Gclose(km_hdf5_check(to, H5Gcreate2(to->file, path, to->links, H5P_DEFAULT, H5P_DEFAULT)));
}

/* Small data go into their object's header, which has a checksum of its own. HDF5 has none for a long text. */
static hid_t checked_layout(km_hdf5 *to, hid_t type, int rank, const hsize_t shape[])
{
    enum { LARGEST_COMPACT = 60000 };
    const hid_t layout = km_hdf5_check(to, H5Pcreate(H5P_DATASET_CREATE));
    const bool is_variable = H5Tis_variable_str(type) > 0;
    hsize_t bytes = is_variable ? 2 * sizeof(hsize_t) : H5Tget_size(type);
    for (int k = 0; k < rank; k++)
        bytes *= shape[k];
    if (bytes <= LARGEST_COMPACT)
        km_hdf5_check(to, H5Pset_layout(layout, H5D_COMPACT));
    else if (rank > 0 && !is_variable)
        km_hdf5_set_chunks(to, layout, rank, shape, false);
    return layout;
}

void km_hdf5_put_data(km_hdf5 *to, const char *path, hid_t type, int rank, const hsize_t shape[], const void *values)
{
    const hid_t space = km_hdf5_space(to, rank, shape), layout = checked_layout(to, type, rank, shape);
    const hid_t data = km_hdf5_check(to, H5Dcreate2(to->file, path, type, space, to->links, layout, H5P_DEFAULT));
    km_hdf5_check(to, H5Dwrite(data, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    km_hdf5_check(to, H5Dclose(data)); /* a small array reaches the file only now */
    H5Pclose(layout);
    H5Sclose(space);
}

void km_hdf5_put_text(km_hdf5 *to, const char *path, const char *text)
{
    const hid_t type = km_hdf5_string_type(to, strlen(text) + 1, H5T_CSET_UTF8);
    km_hdf5_put_data(to, path, type, 0, NULL, text);
    H5Tclose(type);
}

int64_t km_hdf5_integer(km_hdf5 *from, const char *object, const char *name)
{
    int64_t value = 0;
    const hid_t attribute = km_hdf5_check(from, H5Aopen_by_name(from->file, object, name, H5P_DEFAULT, H5P_DEFAULT));
    const hid_t space = km_hdf5_check(from, H5Aget_space(attribute));
    km_hdf5_require(from, H5Sget_simple_extent_npoints(space) == 1, name, "is not one number");
    if (!from->failure)
        km_hdf5_check(from, H5Aread(attribute, H5T_NATIVE_INT64, &value));
    H5Sclose(space);
    H5Aclose(attribute);
    return value;
}

/* Datasets */

/* Of an attribute or a dataset that holds one string, of fixed or variable length. */
static const char *read_string(km_hdf5 *from, km_arena *arena, hid_t object, const char *name, bool is_attribute)
{
    enum { LONGEST_TEXT = 1 << 26 };
    const hid_t type = km_hdf5_check(from, is_attribute ? H5Aget_type(object) : H5Dget_type(object));
    const hid_t space = km_hdf5_check(from, is_attribute ? H5Aget_space(object) : H5Dget_space(object));
    const size_t size = H5Tget_size(type);
    const bool is_text = H5Tget_class(type) == H5T_STRING && H5Sget_simple_extent_npoints(space) == 1;
    km_hdf5_require(from, is_text && size <= LONGEST_TEXT, name, "is not one text of up to 64 MB");
    const bool is_variable = H5Tis_variable_str(type) > 0;
    char *text = from->failure ? NULL : KM_NEW(arena, char, size + 1), *held = NULL;
    void *into = is_variable ? (void *)&held : text;
    if (text)
        km_hdf5_check(from, is_attribute ? H5Aread(object, type, into)
                                         : H5Dread(object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, into));
    if (held)
        text = km_arena_string(arena, held);
    H5free_memory(held);
    H5Sclose(space);
    H5Tclose(type);
    return text ? text : "";
}

const char *km_hdf5_label(km_hdf5 *from, km_arena *arena, const char *object, const char *name)
{
    if (H5Aexists_by_name(from->file, object, name, H5P_DEFAULT) <= 0)
        return "";
    const hid_t attribute = km_hdf5_check(from, H5Aopen_by_name(from->file, object, name, H5P_DEFAULT, H5P_DEFAULT));
    const char *text = read_string(from, arena, attribute, name, true);
    H5Aclose(attribute);
    return text;
}

const char *km_hdf5_text(km_hdf5 *from, km_arena *arena, const char *path)
{
    const hid_t data = km_hdf5_open_data(from, path);
    const char *text = read_string(from, arena, data, path, false);
    H5Dclose(data);
    return text;
}

bool km_hdf5_has(const km_hdf5 *from, const char *path) { return H5Lexists(from->file, path, H5P_DEFAULT) > 0; }

int km_hdf5_shape(km_hdf5 *from, hid_t data, hsize_t shape[3])
{
    shape[0] = shape[1] = shape[2] = 1;
    const hid_t space = km_hdf5_check(from, H5Dget_space(data));
    const int rank = H5Sget_simple_extent_ndims(space);
    km_hdf5_check(from, rank > 3 ? -1 : H5Sget_simple_extent_dims(space, shape, NULL));
    if (H5Sget_simple_extent_type(space) == H5S_NULL)
        shape[0] = 0;
    H5Sclose(space);
    return rank;
}

/* Such a dataset is only a view of other files. */
static bool lies_elsewhere(hid_t data)
{
    const hid_t layout = H5Dget_create_plist(data);
    const bool elsewhere = H5Pget_layout(layout) == H5D_VIRTUAL || H5Pget_external_count(layout) > 0;
    H5Pclose(layout);
    return elsewhere;
}

hid_t km_hdf5_open_data(km_hdf5 *from, const char *path)
{
    enum { MOST_EXPANSION = 2000 }; /* deflate reaches 1,032 */
    km_hdf5_require(from, km_hdf5_has(from, path), path, "is missing");
    if (from->failure)
        return H5I_INVALID_HID;
    hsize_t shape[3], file_size = 0;
    errno = 0;
    const hid_t data = km_hdf5_check(from, H5Dopen2(from->file, path, H5P_DEFAULT));
    const hid_t file = H5Iget_file_id(data), type = H5Dget_type(data); /* a link may have led to another file */
    km_hdf5_shape(from, data, shape);
    km_hdf5_check(from, H5Fget_filesize(file, &file_size));
    const double bytes =
        (double)H5Tget_size(type) * (double)(shape[0] ? shape[0] : 1) * (double)shape[1] * (double)shape[2];
    km_hdf5_require(from, bytes <= MOST_EXPANSION * (double)file_size || lies_elsewhere(data), path,
                    "claims more than 2000 times the file's size");
    H5Tclose(type);
    H5Fclose(file);
    return data;
}

void km_hdf5_read_all(km_hdf5 *from, hid_t data, const char *path, hid_t type, void *values)
{
    km_hdf5_require(from, H5Dget_storage_size(data) > 0 || lies_elsewhere(data), path, "was never written");
    if (from->failure)
        return;
    errno = 0;
    const bool is_read = H5Dread(data, type, H5S_ALL, H5S_ALL, from->exact, values) >= 0;
    km_hdf5_require(from, is_read || errno != 0, path, "cannot be read, or holds the wrong kind of numbers");
    km_hdf5_check(from, is_read ? 0 : -1);
}

/* Gives the place of some rows in the file, and their space in memory. */
static hid_t select_rows(km_hdf5 *in, hid_t data, hsize_t first, hsize_t count, hid_t *memory)
{
    hsize_t shape[3];
    const int rank = km_hdf5_shape(in, data, shape);
    shape[0] = count;
    *memory = in->failure ? -1 : km_hdf5_space(in, rank, shape);
    const hid_t space = in->failure ? -1 : km_hdf5_check(in, H5Dget_space(data));
    km_hdf5_check(in, H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){first, 0, 0}, NULL, shape, NULL));
    return space;
}

void km_hdf5_read_rows(km_hdf5 *from, hid_t data, hid_t type, hsize_t first, hsize_t count, void *rows)
{
    hid_t memory;
    const hid_t space = select_rows(from, data, first, count, &memory);
    errno = 0;
    km_hdf5_check(from, H5Dread(data, type, memory, space, from->exact, rows));
    H5Sclose(space);
    H5Sclose(memory);
}

void km_hdf5_write_rows(km_hdf5 *to, hid_t data, hid_t type, hsize_t first, hsize_t count, const void *rows)
{
    hid_t memory;
    const hid_t space = select_rows(to, data, first, count, &memory);
    km_hdf5_check(to, H5Dwrite(data, type, memory, space, H5P_DEFAULT, rows));
    H5Sclose(space);
    H5Sclose(memory);
}
