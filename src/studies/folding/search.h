/* The search for an RNA's fold in the coarse model: many chains are annealed, each from a start of its own. */
#ifndef KM_STUDIES_FOLDING_SEARCH_H
#define KM_STUDIES_FOLDING_SEARCH_H

#include "base/error.h"
#include "studies/folding/anneal.h"

typedef struct km_search_def {
    int starts; /* the number of chains, which is rounded up to a multiple of KM_MAX_LANES */
    int steps;  /* of one annealing */
    uint64_t seed;
    int threads;
    /* Any thread may call these. Once the first has returned true, it must go on doing so. */
    bool (*must_stop)(void *user);
    void (*show_progress)(void *user, double fraction);
    void *user;
} km_search_def;

static inline bool km_search_must_stop(const km_search_def *def) { return def->must_stop && def->must_stop(def->user); }

typedef struct km_candidates {
    int count;
    km_conformation *list; /* the lowest in energy first */
} km_candidates;

/* The structure's residues are the model's nucleotides. The result does not depend on the number of threads. After a
 * stop there are no candidates. */
km_status km_search_folds(const km_coarse_model *model, const km_structure *structure, const km_search_def *def,
                          km_arena *arena, km_candidates *out, km_error *err);

#endif
