/* The keys and values of an .mdp file, as text. */
#ifndef KM_FORMATS_GROMACS_MDP_KEYS_H
#define KM_FORMATS_GROMACS_MDP_KEYS_H

#include "base/text/text.h"

typedef struct km_mdp_key {
    const char *name, *value; /* the value is never empty */
    int line;
    bool is_read;
} km_mdp_key;

/* The first fault stays in `status` and `err`, and from then on the readers give their defaults. */
typedef struct km_mdp_keys {
    const char *path;
    km_mdp_key *keys;
    int count;
    km_status status;
    km_error *err;
} km_mdp_keys;

km_status km_mdp_keys_read(const char *path, km_arena *arena, km_mdp_keys *out, km_error *err);

/* NULL if the file leaves it to its default. */
const km_mdp_key *km_mdp_find(km_mdp_keys *keys, const char *name);
/* Returns how many it has, up to `most`. */
int km_mdp_numbers(km_mdp_keys *keys, const char *name, int most, double out[]);
double km_mdp_number(km_mdp_keys *keys, const char *name, double fallback);
/* The place of its value in the list, which ends in NULL and starts with the default. Any other is refused. */
int km_mdp_choice(km_mdp_keys *keys, const char *name, const char *const values[]);
#define KM_MDP_CHOICE(keys, name, ...) km_mdp_choice(keys, name, (const char *const[]){__VA_ARGS__, NULL})

/* Fails with the key's line and value, and this text. */
void km_mdp_refuse(km_mdp_keys *keys, const char *name, const char *format, ...) KM_PRINTF(3);
/* Refuses the keys that were not read, unless they change neither the model nor the ensemble. */
void km_mdp_refuse_unread(km_mdp_keys *keys);

#endif
