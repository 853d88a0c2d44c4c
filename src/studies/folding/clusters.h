/* The choice of a few conformations that stand for all that a search found. */
#ifndef KM_STUDIES_FOLDING_CLUSTERS_H
#define KM_STUDIES_FOLDING_CLUSTERS_H

#include "studies/folding/search.h"

typedef struct km_cluster {
    const km_conformation *centre;
    double share;  /* of the candidates' weight */
    double spread; /* the weighted mean RMSD of all candidates from the centre, in nm */
} km_cluster;

/* Candidates weigh more the lower their energy is. The first centre is the one with most weight near it, and so
 * the least likely to be far wrong; each further one is the best of those that no earlier cluster has taken. There is
 * at least one candidate. `out` has room for `most`. */
km_status km_cluster_candidates(const km_coarse_model *model, const km_candidates *candidates, int most,
                                km_cluster out[], int *count, km_error *err);

#endif
