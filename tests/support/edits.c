#include "support/edits.h"

#include "formats/hdf5/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_EDITS = 12, MOST_ITEMS = 1000, MOST_NUMBERS = 20000, NAME_SIZE = 160, MOST_RANK = 4 };

typedef struct catalogue {
    char names[MOST_ITEMS][2 * NAME_SIZE];
    int count;
    const char *object; /* whose attributes are being listed */
} catalogue;

typedef struct item {
    hid_t file;
    const char *path, *attribute; /* the second may be NULL */
} item;

static herr_t list_attribute(hid_t object, const char *name, const H5A_info_t *info, void *user)
{
    (void)object, (void)info;
    catalogue *all = user;
    if (all->count < MOST_ITEMS)
        snprintf(all->names[all->count++], sizeof *all->names, "%s@%s", all->object, name);
    return 0;
}

static herr_t list_object(hid_t group, const char *name, const H5L_info_t *info, void *user)
{
    (void)info;
    catalogue *all = user;
    if (all->count < MOST_ITEMS)
        snprintf(all->names[all->count++], sizeof *all->names, "%s", name);
    all->object = name;
    H5Aiterate_by_name(group, name, H5_INDEX_NAME, H5_ITER_INC, NULL, list_attribute, all, H5P_DEFAULT);
    return 0;
}

static hid_t open_item(item it)
{
    return it.attribute ? H5Aopen_by_name(it.file, it.path, it.attribute, H5P_DEFAULT, H5P_DEFAULT)
                        : H5Dopen2(it.file, it.path, H5P_DEFAULT);
}

static void drop(item it)
{
    if (it.attribute)
        H5Adelete_by_name(it.file, it.path, it.attribute, H5P_DEFAULT);
    else
        H5Ldelete(it.file, it.path, H5P_DEFAULT);
}

/* Reads or writes all of an item, if it is small, and gives its count of values; 0 on failure. */
static size_t transfer(item it, bool writes, hid_t type, void *values)
{
    const hid_t id = open_item(it), space = it.attribute ? H5Aget_space(id) : H5Dget_space(id);
    hsize_t shape[MOST_RANK];
    double count = H5Sget_simple_extent_type(space) == H5S_NULL ? 0 : 1;
    for (int k = H5Sget_simple_extent_dims(space, shape, NULL); k > 0; k--)
        count *= (double)shape[k - 1];
    herr_t result = -1;
    if (count <= MOST_NUMBERS && it.attribute)
        result = writes ? H5Awrite(id, type, values) : H5Aread(id, type, values);
    else if (count <= MOST_NUMBERS)
        result = writes ? H5Dwrite(id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values)
                        : H5Dread(id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    H5Sclose(space);
    H5Idec_ref(id);
    return result < 0 ? 0 : (size_t)count;
}

static hid_t type_named(const char *name)
{
    const struct {
        const char *name;
        hid_t type;
    } types[] = {{"f4", H5T_NATIVE_FLOAT}, {"f8", H5T_NATIVE_DOUBLE}, {"i1", H5T_NATIVE_INT8},
                 {"i4", H5T_NATIVE_INT32}, {"i8", H5T_NATIVE_INT64},  {"u8", H5T_NATIVE_UINT64}};
    for (size_t k = 0; k < sizeof types / sizeof *types; k++)
        if (strcmp(name, types[k].name) == 0)
            return H5Tcopy(types[k].type);
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, strcmp(name, "vartext") == 0 ? H5T_VARIABLE : NAME_SIZE);
    return type;
}

/* A dataset is in chunks, which take no room until they are written. */
static void create(item it, hid_t type, const char *extents)
{
    hsize_t shape[MOST_RANK], most[MOST_RANK], chunk[MOST_RANK];
    int rank = 0;
    double count = 1;
    for (char *end; rank < MOST_RANK && (shape[rank] = strtoull(extents, &end, 10), end > extents); extents = end) {
        count *= (double)shape[rank];
        most[rank] = H5S_UNLIMITED;
        chunk[rank++] = 8;
    }
    const hid_t space = H5Screate_simple(rank, shape, it.attribute ? NULL : most);
    const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    if (rank > 0)
        H5Pset_chunk(layout, rank, chunk);
    drop(it);
    if (!it.attribute)
        H5Dclose(H5Dcreate2(it.file, it.path, type, space, H5P_DEFAULT, layout, H5P_DEFAULT));
    else if (count <= 100)
        H5Aclose(H5Acreate_by_name(it.file, it.path, it.attribute, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    H5Pclose(layout);
    H5Sclose(space);
}

static void change(item it, bool makes, char word[NAME_SIZE], const char *rest)
{
    static double numbers[MOST_NUMBERS];
    memset(numbers, 0, sizeof numbers);
    const size_t count = transfer(it, false, H5T_NATIVE_DOUBLE, numbers);
    const hid_t type = type_named(makes ? word : "text");
    if (makes) {
        create(it, type, rest);
        transfer(it, true, H5T_NATIVE_DOUBLE, numbers);
    } else if (count > 0) {
        numbers[strtoull(word, NULL, 10) % count] = strtod(rest, NULL);
        transfer(it, true, H5T_NATIVE_DOUBLE, numbers);
    } else {
        strncpy(word, rest, NAME_SIZE - 1);
        create(it, type, "");
        transfer(it, true, type, word);
    }
    H5Tclose(type);
}

static void edit(hid_t file, catalogue *all, const char *line)
{
    char verb[8], name[sizeof *all->names], word[NAME_SIZE] = "";
    int rest = 0;
    if (sscanf(line, "%7s %159s %159s %n", verb, name, word, &rest) < 2)
        return;
    if (isdigit((unsigned char)name[0])) {
        if (all->count == 0)
            list_object(file, ".", NULL, all), H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, list_object, all);
        memcpy(name, all->names[strtoull(name, NULL, 10) % (size_t)all->count], sizeof name);
    }
    char *at = strchr(name, '@');
    if (at)
        *at++ = '\0';
    const item it = {file, name, at};
    if (strcmp(verb, "drop") == 0)
        drop(it);
    else if (rest > 0 && (strcmp(verb, "set") == 0 || strcmp(verb, "make") == 0))
        change(it, verb[0] == 'm', word, line + rest);
}

void edit_hdf5_file(const char *path, const char *edits)
{
    static catalogue all;
    all.count = 0;
    km_hdf5_enter();
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT);
    if (file < 0)
        abort();
    for (int k = 0; k < MOST_EDITS && *edits; k++) {
        char line[3 * NAME_SIZE];
        const size_t length = strcspn(edits, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, edits);
        edit(file, &all, line);
        edits += length + (edits[length] == '\n');
    }
    H5Fclose(file);
    km_hdf5_leave();
}
