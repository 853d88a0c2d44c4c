/* A GROMACS topology's lines as grompp's preprocessor gives them: files included, branches chosen, macros replaced,
 * continued lines joined and comments dropped. */
#ifndef KM_FORMATS_GROMACS_SOURCE_H
#define KM_FORMATS_GROMACS_SOURCE_H

#include "base/map.h"
#include "base/text/text.h"

enum { KM_DEEPEST_INCLUDE = 32, KM_DEEPEST_IFDEF = 64 };

typedef struct km_top_file {
    km_arena arena;
    km_text text;
    int outer_branches; /* those that were open when it was included */
} km_top_file;

/* Starts zeroed. */
typedef struct km_top_source {
    /* The line last read. Its words last until the next one is. */
    int n_words;
    char **word;
    const char *path;
    int line;
    unsigned long checksum; /* of all the lines so far */

    km_arena arena;
    km_top_file files[KM_DEEPEST_INCLUDE];
    int depth, n_opened;
    size_t bytes;
    const char **folders; /* searched after that of the including file */
    int n_folders;
    km_map macros; /* to an index in `values`, or to -1 once undefined */
    const char **values;
    int n_values;
    bool starts_macro[256];
    struct {
        bool is_taken, has_else;
        int line;
    } branches[KM_DEEPEST_IFDEF];
    int n_branches, n_untaken;
    char *buffer;
    size_t used;
} km_top_source;

/* These two come before the first line. Both return false if memory runs out. */
bool km_top_define(km_top_source *source, const char *name, size_t length, const char *value);
bool km_top_add_folder(km_top_source *source, const char *folder, size_t length);

/* Adds the file's own folder, and those of GMXLIB and GMXDATA. */
km_status km_top_open(km_top_source *source, const char *path, km_error *err);
/* Reads the next line that has any words. At the end it has none. */
km_status km_top_next_line(km_top_source *source, km_error *err);
bool km_top_is_defined(const km_top_source *source, const char *name);
void km_top_close(km_top_source *source);

#define km_top_fail(source, err, ...)                                                                         \
    (km_write_error(err, __VA_ARGS__), km_error_prefix(err, "%s, line %d: ", (source)->path, (source)->line), \
     KM_ERR_INPUT)

/* Whether two names are one to GROMACS, which ignores letter case, hyphens and underscores in its keywords. */
bool km_same_keyword(const char *a, const char *b);

#endif
