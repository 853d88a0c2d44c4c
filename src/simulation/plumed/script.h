/* PLUMED's input, cut into actions. PLUMED gives them their meaning. kinemol reads only as much as tells it which files
 * they write, and whether they ask for what it cannot give. */
#ifndef KM_SIMULATION_PLUMED_SCRIPT_H
#define KM_SIMULATION_PLUMED_SCRIPT_H

#include "base/arena.h"
#include "base/error.h"

typedef struct km_plumed_action {
    const char *source; /* the file */
    int line;
    const char *name; /* such as METAD */
    int n_words;
    const char **words; /* with the label and the name, and with their braces */
} km_plumed_action;

typedef struct km_plumed_script {
    int n_actions;
    km_plumed_action *actions; /* with those of each INCLUDE in its place */
    unsigned long checksum;    /* of their words */
} km_plumed_script;

km_status km_plumed_script_read(const char *path, km_arena *arena, km_plumed_script *out, km_error *err);

/* What follows KEY=, or "" for a bare KEY; NULL if the action lacks it. As in PLUMED, case does not count. */
const char *km_plumed_keyword(const km_plumed_action *action, const char *key);
/* Whether the text is one of these words, where a word that starts or ends with _ stands for any that does. */
bool km_plumed_is_among(const char *text, size_t length, const char *words);
bool km_plumed_action_is(const km_plumed_action *action, const char *names);

/* The items of a value that commas or blanks separate, outside braces. Each loses its own braces. */
km_status km_plumed_split(const char *value, km_arena *arena, const char ***items, int *count, km_error *err);

#define km_plumed_fail(action, err, ...) \
    (km_write_error(err, __VA_ARGS__), km_error_prefix(err, "%s:%d: ", (action)->source, (action)->line), KM_ERR_INPUT)

#endif
