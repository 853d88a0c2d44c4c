/* Finds the folded domains of a structure that is to become beads. docs/beads.md has the rules. */
#ifndef KM_MOLECULE_BEADS_DOMAINS_H
#define KM_MOLECULE_BEADS_DOMAINS_H

#include "molecule/structure.h"

/* A predictor's aligned errors (PAE), in nm. */
typedef struct km_aligned_errors {
    int size;
    float *values;       /* by rows */
    int *row_of_residue; /* of the structure */
} km_aligned_errors;

typedef struct km_domains {
    int count;
    int *of_residue;      /* from 1, in the order of their first residues; 0 for none */
    const char *evidence; /* for a note: what they were found from */
} km_domains;

/* `errors` may be NULL. The result lives in the arena. False if memory runs out. */
bool km_find_domains(const km_structure *structure, const km_aligned_errors *errors, km_arena *arena, km_domains *out);

/* A selection of one domain, in the arena; NULL if memory runs out. */
const char *km_describe_domain(const km_structure *structure, const km_domains *domains, int domain, km_arena *arena);

#endif
