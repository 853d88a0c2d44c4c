#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): dladdr needs it */

#include "setup/shipped.h"

#include "formats/shapes_file.h"
#include "formats/structure/files.h"
#include "molecule/complete/complete.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char landmark[] = "amber14.xml";

static bool find_in(const char *folder, const char *name, km_path *out)
{
    return snprintf(out->text, sizeof out->text, "%s/%s", folder, name) < (int)sizeof out->text &&
           access(out->text, R_OK) == 0;
}

static bool find_folder_from(const char *binary, const char *relative, km_path *folder)
{
    km_path real, probe;
    if (!realpath(binary, real.text))
        return false;
    *strrchr(real.text, '/') = '\0';
    return find_in(real.text, relative, folder) && find_in(folder->text, landmark, &probe);
}

static void find_folder(km_path *folder)
{
    Dl_info library;
    if ((dladdr(landmark, &library) && find_folder_from(library.dli_fname, KM_FORCEFIELDS_FROM_LIBRARY, folder)) ||
        find_folder_from("/proc/self/exe", KM_FORCEFIELDS_FROM_PROGRAM, folder))
        return;
    snprintf(folder->text, sizeof folder->text, "%s", KM_FORCEFIELDS_IN_SOURCES);
}

km_status km_find_shipped(const char *name, km_path *out, km_error *err)
{
    km_path folder;
    find_folder(&folder);
    if (!find_in(folder.text, landmark, out))
        return km_fail(err, KM_ERR_INPUT,
                       "the shipped force fields are not at %s from the program, nor in %s; install kinemol again",
                       KM_FORCEFIELDS_FROM_PROGRAM, KM_FORCEFIELDS_IN_SOURCES);
    if (!find_in(folder.text, name, out))
        return km_fail(err, KM_ERR_INPUT, "%s is not among the shipped files in %s", name, folder.text);
    return KM_OK;
}

km_status km_find_forcefield(const char *name, km_path *out, km_error *err)
{
    if (!name)
        return km_fail(err, KM_ERR_INPUT, "a force field has no name");
    km_path shipped;
    struct stat file;
    for (int k = 0; k < 2; k++) {
        snprintf(shipped.text, sizeof shipped.text, "%s.%s", name, k == 0 ? "xml" : "beads");
        for (char *c = shipped.text; !strchr(name, '/') && *c; c++)
            *c = (char)tolower((unsigned char)*c);
        if (km_find_shipped(shipped.text, out, NULL) == KM_OK)
            return KM_OK;
    }
    if (stat(name, &file) != 0)
        return km_fail(err, KM_ERR_INPUT,
                       "the force field %s is neither a file nor a shipped name, such as amber14 or calvados2", name);
    snprintf(out->text, sizeof out->text, "%s", name);
    return KM_OK;
}

km_status km_read_shipped_shapes(km_shapes *shapes, km_error *err)
{
    static const char *const files[] = {"residues.txt", "names.txt", "conformations.txt"};
    km_path path;
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        KM_TRY(km_find_shipped(files[k], &path, err));
        KM_TRY(km_read_shapes(path.text, shapes, err));
    }
    return KM_OK;
}

km_status km_read_bare_structure(const char *path, int model, const km_notes *notes, km_shapes *shapes,
                                 km_structure *out, km_error *err)
{
    KM_TRY(km_read_structure(path, model, notes, out, err));
    KM_TRY(km_read_shipped_shapes(shapes, err));
    km_identify_residues(shapes, NULL, out);
    return km_structure_connect(out) ? KM_OK : km_no_memory(err, path);
}
