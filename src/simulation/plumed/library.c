#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): RTLD_DEEPBIND needs it */

#include "simulation/plumed/library.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { OLDEST_API = 9 }; /* that of PLUMED 2.8 */

/* PLUMED must call its own MPI, which may be another than kinemol's. The sanitizers forbid that binding. */
#if defined RTLD_DEEPBIND && !defined __SANITIZE_ADDRESS__ && !defined __SANITIZE_THREAD__
#define BINDING RTLD_DEEPBIND
#else
#define BINDING 0
#endif

typedef struct error_handler {
    void *context;
    void (*handle)(void *context, int code, const char *message, const void *details);
} error_handler;

struct km_plumed_functions {
    int version;
    void *(*create)(void);
    void (*command)(void *object, const char *key, const void *value);
    void (*finalize)(void *object);
    void (*command_nothrow)(void *object, const char *key, const void *value, error_handler handler); /* version 2 */
};

typedef struct outcome {
    km_status status;
    km_error *err;
} outcome;

/* The lines that name a place in PLUMED's source mean nothing to a user. */
static void take_error(void *context, int code, const char *message, const void *details)
{
    (void)code, (void)details;
    outcome *out = context;
    out->status = km_fail(out->err, KM_ERR_IO, "PLUMED:");
    for (const char *line = message; line && *(line += strspn(line, " \n"));) {
        const int length = (int)strcspn(line, "\n");
        if (line[0] != '(' && strncmp(line, "+++ PLUMED", strlen("+++ PLUMED")) != 0)
            km_error_append(out->err, " %.*s", length, line);
        line += length;
    }
}

km_status km_plumed_command(const km_plumed_object *plumed, const char *command, const void *value, km_error *err)
{
    outcome out = {KM_OK, err};
    plumed->functions->command_nothrow(plumed->object, command, value, (error_handler){&out, take_error});
    return out.status;
}

/* The library stays loaded. */
static km_status load(void **library, km_error *err)
{
    const char *named = getenv("PLUMED_KERNEL"), *path = named && *named ? named : KM_PLUMED_KERNEL;
    *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL | BINDING);
    if (*library)
        return KM_OK;
    const char *cause = dlerror();
    if (strstr(cause, "libstdc++"))
        return km_fail(err, KM_ERR_IO,
                       "cannot load PLUMED (%s); it needs a newer C++ library than the system's, so name the "
                       "libstdc++.so.6 that came with it in LD_PRELOAD",
                       cause);
    return km_fail(err, KM_ERR_IO,
                   "cannot load PLUMED (%s). Install it, as by\n"
                   "  micromamba create -p ~/plumed -c conda-forge 'plumed=2.9.2=nompi*_100'\n"
                   "  and set PLUMED_KERNEL=~/plumed/lib/libplumedKernel.so, or give that path to CMake as "
                   "KINEMOL_PLUMED",
                   cause);
}

km_status km_plumed_object_create(km_plumed_object *plumed, km_error *err)
{
    *plumed = (km_plumed_object){0};
    void *library;
    KM_TRY(load(&library, err));
    const struct km_plumed_functions *functions = dlsym(library, "plumed_symbol_table");
    int api = 0;
    if (functions && functions->version >= 2) {
        *plumed = (km_plumed_object){functions, functions->create()};
        KM_TRY(km_plumed_command(plumed, "getApiVersion", &api, err));
    }
    if (api < OLDEST_API)
        return km_fail(err, KM_ERR_IO, "PLUMED_KERNEL must name the libplumedKernel.so of PLUMED 2.8 or later");
    return KM_OK;
}

void km_plumed_object_free(km_plumed_object *plumed)
{
    if (plumed->object)
        plumed->functions->finalize(plumed->object);
    *plumed = (km_plumed_object){0};
}
