#include "studies/folding/clusters.h"

#include "base/math/superpose.h"

enum { MOST_COMPARED = 128, POINTS = 2 };

typedef struct comparison {
    int count;
    double weights[MOST_COMPARED], rmsd[MOST_COMPARED][MOST_COMPARED];
    bool is_taken[MOST_COMPARED];
} comparison;

/* By the centres of the bases and the sugars, which gives nearly the RMSD of all heavy atoms. */
static km_status compare_all(const km_coarse_model *model, const km_conformation list[], comparison *c, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const size_t n = POINTS * (size_t)model->rna->length;
    km_vec3 *points = KM_NEW(&scratch, km_vec3, n * (size_t)c->count);
    if (!points)
        return km_no_memory(err, "the clusters");
    for (int k = 0; k < c->count; k++) {
        km_vec3 *own = points + n * (size_t)k;
        for (size_t i = 0; i < n / POINTS; i++) {
            const km_pose frame = km_coarse_frame(&list[k].nucleotides[i]);
            own[POINTS * i] = km_pose_apply(frame, model->forms[i].centre);
            own[POINTS * i + 1] = km_pose_apply(frame, model->forms[i].beads[KM_RIBOSE_BEAD]);
        }
        for (int l = 0; l < k; l++) {
            km_superposition fit;
            KM_TRY(km_superpose((int)n, own, points + n * (size_t)l, NULL, &fit, err));
            c->rmsd[k][l] = c->rmsd[l][k] = fit.rmsd;
        }
    }
    return KM_OK;
}

/* The model's error, in kT, grows as the root of the length. */
static void weigh(const km_coarse_model *model, const km_conformation list[], comparison *c)
{
    const double temperature = 0.6 * sqrt(model->rna->length);
    double total = 0;
    for (int k = 0; k < c->count; k++) {
        c->weights[k] = exp((list[0].energy - list[k].energy) / temperature);
        total += c->weights[k];
    }
    for (int k = 0; k < c->count; k++)
        c->weights[k] /= total;
}

static int best_centre(const comparison *c, double radius)
{
    int best = -1;
    double most = -1;
    for (int k = 0; k < c->count; k++) {
        double support = 0;
        for (int l = 0; l < c->count && !c->is_taken[k]; l++)
            support += c->is_taken[l] ? 0 : c->weights[l] / (1 + pow(c->rmsd[k][l] / (2 * radius), 2));
        if (!c->is_taken[k] && support > most) {
            most = support;
            best = k;
        }
    }
    return best;
}

km_status km_cluster_candidates(const km_coarse_model *model, const km_candidates *candidates, int most,
                                km_cluster out[], int *count, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const double radius = 0.045 * sqrt(model->rna->length); /* nm */
    comparison *c = KM_NEW(&scratch, comparison, 1);
    if (!c)
        return km_no_memory(err, "the clusters");
    c->count = candidates->count < MOST_COMPARED ? candidates->count : MOST_COMPARED;
    KM_TRY(compare_all(model, candidates->list, c, err));
    weigh(model, candidates->list, c);
    for (*count = 0; *count < most; ++*count) {
        const int centre = best_centre(c, radius);
        if (centre < 0)
            break;
        km_cluster *cluster = &out[*count];
        *cluster = (km_cluster){.centre = &candidates->list[centre]};
        for (int l = 0; l < c->count; l++) {
            cluster->spread += c->weights[l] * c->rmsd[centre][l];
            if (!c->is_taken[l] && c->rmsd[centre][l] < radius) {
                c->is_taken[l] = true;
                cluster->share += c->weights[l];
            }
        }
    }
    return KM_OK;
}
