/* How alike two places in two RNAs are, by their sequences, pairs and loops. Places that are alike tend to have the
 * same shape, which is how a tetraloop or a kink-turn is known without being named. */
#ifndef KM_STUDIES_FOLDING_CONTEXT_H
#define KM_STUDIES_FOLDING_CONTEXT_H

#include "base/arena.h"
#include "studies/folding/rna.h"

enum { KM_EDGES = 3 };

typedef struct km_context {
    char letter;
    int strand;
    int partner;               /* in a canonical pair; or -1 */
    int mates[KM_EDGES];       /* in another pair, by each of its edges; or -1 */
    char families[KM_EDGES];   /* a number for that pair's family; or 0 */
    int stacked[2];            /* the bases that it is said to lie on; or -1 */
    bool continues_stem[2];    /* towards 5' and towards 3' */
    int run_length, run_place; /* of the nucleotides without a partner that it is among */
    bool is_in_hairpin;
} km_context;

typedef struct km_contexts {
    int length;
    km_context *of;
} km_contexts;

/* False if memory runs out. */
bool km_find_contexts(const km_rna *rna, km_arena *arena, km_contexts *out);

/* Two nucleotides of an RNA. */
typedef struct km_place {
    const km_contexts *in;
    int a, b;
} km_place;

/* The logarithm of the weight that a known place has as a model for the wanted one. */
double km_likeness(km_place wanted, km_place known);

#endif
