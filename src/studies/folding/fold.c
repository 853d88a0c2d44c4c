#include "studies/folding/fold.h"

#include "base/cpu/parallel.h"
#include "base/math/superpose.h"
#include "molecule/check/clashes.h"
#include "molecule/check/entanglements.h"
#include "molecule/complete/faults.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "studies/folding/clusters.h"

#include <stdlib.h>

typedef struct attempt {
    km_cluster cluster;
    km_folded_model model;
    km_status status;
    km_error error;
} attempt;

typedef struct folding {
    const km_fold_def *def;
    const km_coarse_model *coarse;
    const km_backbone_fitter *fitter;
    attempt *attempts;
} folding;

static bool is_met(const km_structure *s, const km_base_contact *contact)
{
    km_base a, b;
    if (!km_find_base(s, contact->a, &a) || !km_find_base(s, contact->b, &b))
        return false;
    const km_pose X_AB =
        km_pose_multiply(km_pose_inverse(km_base_pose(&a, s->positions)), km_base_pose(&b, s->positions));
    const km_vec3 centre_of_a = km_base_form_of(a.letter)->centre, centre_of_b = km_base_form_of(b.letter)->centre;
    if (km_is_stack(contact))
        return km_distance(centre_of_a, km_pose_apply(X_AB, centre_of_b)) < 0.7;
    /* A base that is one step along a helix from its place deviates little, but lies 0.3 nm out of the other's plane.
     */
    const double stagger = fabs(km_pose_apply(X_AB, centre_of_b).z) + fabs(km_pose_apply_inverse(X_AB, centre_of_a).z);
    const double deviation =
        km_pair_deviation(km_ideal_pair(contact->family, a.letter, b.letter), X_AB, a.letter, b.letter);
    return deviation < (stagger / 2 < 0.22 ? 2 : 1) * KM_PAIR_DEVIATION;
}

static km_status judge(const folding *f, km_folded_model *model, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_rna *rna = f->def->rna;
    km_structure s = f->def->molecules->structure;
    s.positions = model->positions;
    km_clashes clashes;
    km_entanglements entanglements;
    km_model_faults faults;
    if (!km_find_clashes(&s, &scratch, &clashes) ||
        !km_find_entanglements(&s, f->coarse->partners, &scratch, &entanglements) ||
        !km_find_model_faults(f->def->shapes, &s, &scratch, &faults))
        return km_no_memory(err, "the models");
    model->clashes = clashes.count;
    model->entanglements = entanglements.count;
    model->faults = faults.n_inverted + faults.n_threaded_rings;
    for (int i = 0; i < rna->length; i++) {
        double torsions[KM_SUITE_TORSIONS];
        if (km_measure_suite(&s, i, torsions)) {
            model->suites++;
            model->suite_outliers += km_classify_suite(torsions).conformer < 0;
        }
    }
    for (int k = 0; k < rna->n_contacts; k++)
        if (!is_met(&s, &rna->contacts[k]))
            model->unmet[model->n_unmet++] = k;
    return KM_OK;
}

static km_status build_model(const folding *f, const km_cluster *cluster, km_folded_model *model, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_fold_def *def = f->def;
    const km_coarse_nucleotide *nucleotides = cluster->centre->nucleotides;
    km_backbone_choice *backbone = KM_NEW(&scratch, km_backbone_choice, def->rna->length);
    if (!backbone || !km_choose_backbone(f->fitter, def->rna, nucleotides, backbone))
        return km_no_memory(err, "the backbone");
    km_place_rna_atoms(f->fitter, def->rna, nucleotides, backbone, &def->molecules->structure, model->positions);
    const km_refinement_def refinement = {def->rna, def->molecules, def->forcefield, def->search.must_stop,
                                          def->search.user};
    KM_TRY(km_refine_rna(&refinement, backbone, model->positions, &model->energy, err));
    model->score = cluster->centre->energy;
    model->share = cluster->share;
    model->spread = cluster->spread;
    return judge(f, model, err);
}

static void make_attempt(void *context, int k)
{
    const folding *f = context;
    attempt *a = &f->attempts[k];
    a->status = build_model(f, &a->cluster, &a->model, &a->error);
}

static bool is_sound(const km_folded_model *model)
{
    return model->clashes + model->entanglements + model->faults == 0;
}

static km_status lay_on_first(const km_structure *s, const km_folded_models *models, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    double *weights = KM_NEW(&scratch, double, s->n_atoms);
    if (!weights)
        return km_no_memory(err, "the models");
    for (int i = 0; i < s->n_atoms; i++)
        weights[i] = s->atoms[i].element != KM_HYDROGEN;
    const km_vec3 middle = km_centroid(s->n_atoms, models->list[0].positions, weights);
    for (km_folded_model *model = models->list; model < models->list + models->count; model++) {
        km_superposition fit = {.motion = {km_mat3_identity(), km_neg(middle)}};
        if (model > models->list)
            KM_TRY(km_superpose(s->n_atoms, model->positions, models->list[0].positions, weights, &fit, err));
        for (int i = 0; i < s->n_atoms; i++)
            model->positions[i] = km_pose_apply(fit.motion, model->positions[i]);
        model->rmsd = fit.rmsd;
    }
    return KM_OK;
}

/* Models keep the order of their clusters, but those with a flaw come last. */
static km_status build_models(folding *f, const km_cluster clusters[], int count, km_arena *arena,
                              km_folded_models *out, km_error *err)
{
    const km_structure *s = &f->def->molecules->structure;
    f->attempts = KM_NEW(arena, attempt, count);
    out->list = KM_NEW(arena, km_folded_model, count);
    for (int k = 0; !arena->failed && k < count; k++) {
        f->attempts[k].cluster = clusters[k];
        f->attempts[k].model.positions = KM_NEW(arena, km_vec3, s->n_atoms);
        f->attempts[k].model.unmet = KM_NEW(arena, int, f->def->rna->n_contacts);
    }
    if (arena->failed)
        return km_no_memory(err, "the models");
    km_run_tasks(f->def->search.threads, count, make_attempt, f);
    if (km_search_must_stop(&f->def->search))
        return KM_OK;
    for (int sound = 1; sound >= 0; sound--)
        for (const attempt *a = f->attempts; a < f->attempts + count; a++) {
            if (a->status != KM_OK)
                return km_fail(err, a->status, "%s", a->error.message);
            if (is_sound(&a->model) == sound)
                out->list[out->count++] = a->model;
        }
    return lay_on_first(s, out, err);
}

km_status km_fold_rna(const km_fold_def *def, km_arena *arena, km_folded_models *out, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_library library;
    km_coarse_model coarse;
    km_candidates candidates;
    km_cluster clusters[KM_MOST_FOLDED_MODELS];
    int n_clusters;
    folding f = {.def = def, .coarse = &coarse, .fitter = km_make_backbone_fitter(def->shapes, &scratch)};
    *out = (km_folded_models){0};
    if (!f.fitter || !km_unpack_library(&scratch, &library) ||
        !km_make_coarse_model(def->rna, &library, &scratch, &coarse))
        return km_no_memory(err, "the coarse model");
    KM_TRY(km_search_folds(&coarse, &def->molecules->structure, &def->search, &scratch, &candidates, err));
    if (candidates.count == 0)
        return KM_OK;
    KM_TRY(km_cluster_candidates(&coarse, &candidates, def->most_models, clusters, &n_clusters, err));
    return build_models(&f, clusters, n_clusters, arena, out, err);
}
