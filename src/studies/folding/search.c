#include "studies/folding/search.h"

#include "base/cpu/parallel.h"
#include "base/math/random.h"
#include "molecule/check/entanglements.h"
#include "studies/folding/backbone.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS = 7 };

typedef struct search {
    const km_search_def *def;
    const km_structure *structure;
    const km_anneal_kernel *kernel;
    int lanes, size;
    km_anneal_def annealing;
    km_anneal_point schedule[POINTS];
    km_conformation *chains; /* `size` of them */
    bool *has_failed;        /* for each task */
} search;

/* Each step of a strand takes one of its relation's poses, by their weights. */
static void grow_chain(const km_coarse_model *model, uint64_t seed, km_conformation *chain)
{
    km_random random = {.seed = ~seed, .draw = chain->draw};
    for (int i = 0; i < model->rna->length; i++) {
        const km_vec3 origin = km_scale(0.5 * model->radius, km_random_vector(&random));
        chain->nucleotides[i] = (km_coarse_nucleotide){origin, km_random_rotation(&random), origin};
    }
    for (const km_relation *r = model->relations; r < model->relations + model->n_relations; r++) {
        if (!(r->metric.phosphorus > 0))
            continue;
        int pose = 0;
        for (double left = km_random_uniform(&random); pose + 1 < r->n_poses && left > r->poses[pose].weight; pose++)
            left -= r->poses[pose].weight;
        chain->nucleotides[r->b] = km_place_by_pose(&chain->nucleotides[r->a], &r->poses[pose].pose, r->metric);
    }
}

static void set_schedule(search *s)
{
    /* Pairs form while strands pass through each other. The beads harden before they attract, or the chain would
     * collapse into a tangle. It then cools, and comes to rest. */
    static const km_anneal_point in_percent[POINTS] = {{0, 1, 0.6F, 0, 0, 0},        {30, 1, 0.6F, 0.015F, 0, 1.3F},
                                                       {48, 1, 0.8F, 0.1F, 0.3F, 2}, {64, 1, 1, 0.4F, 1, 2},
                                                       {90, 0.4F, 1, 1, 1, 2},       {93, 0, 1, 1, 1, 2},
                                                       {100, 0, 1, 1, 1, 2}};
    for (int k = 0; k < POINTS; k++) {
        s->schedule[k] = in_percent[k];
        s->schedule[k].step = (int)((int64_t)in_percent[k].step * s->def->steps / 100);
    }
}

static bool penalize_entanglements(const search *s, km_conformation *conformation)
{
    const double penalty = 15; /* kT */
    KM_SCRATCH km_arena scratch = {0};
    const km_coarse_model *model = s->annealing.model;
    km_structure traced = *s->structure;
    km_entanglements found;
    traced.positions = KM_NEW(&scratch, km_vec3, traced.n_atoms);
    if (!traced.positions)
        return false;
    km_trace_rna(model->rna, conformation->nucleotides, &traced, traced.positions);
    if (!km_find_entanglements(&traced, model->partners, &scratch, &found))
        return false;
    conformation->energy += penalty * found.count;
    return true;
}

static void anneal_some(void *context, int task)
{
    const search *s = context;
    km_conformation *own = s->chains + (size_t)task * (size_t)s->lanes;
    if (s->def->show_progress)
        s->def->show_progress(s->def->user, (double)task * s->lanes / s->size);
    for (int lane = 0; lane < s->lanes; lane++)
        grow_chain(s->annealing.model, s->def->seed, &own[lane]);
    bool succeeded = s->kernel->anneal(&s->annealing, own);
    for (int lane = 0; succeeded && lane < s->lanes; lane++)
        succeeded = penalize_entanglements(s, &own[lane]);
    s->has_failed[task] = !succeeded;
}

static int by_energy(const void *first, const void *second)
{
    const km_conformation *a = first, *b = second;
    const double x = isnan(a->energy) ? INFINITY : a->energy, y = isnan(b->energy) ? INFINITY : b->energy;
    return x != y ? (x > y) - (x < y) : (a->draw > b->draw) - (a->draw < b->draw);
}

km_status km_search_folds(const km_coarse_model *model, const km_structure *structure, const km_search_def *def,
                          km_arena *arena, km_candidates *out, km_error *err)
{
    const km_instruction_set set = km_instruction_set_in_use();
    const size_t n = (size_t)model->rna->length;
    search s = {.def = def,
                .structure = structure,
                .kernel = KM_KERNEL_FOR(set, km_anneal_kernels),
                .lanes = km_instruction_set_lanes(set),
                .size = (def->starts + KM_MAX_LANES - 1) / KM_MAX_LANES * KM_MAX_LANES};
    s.annealing = (km_anneal_def){model, POINTS, s.schedule, def->seed, def->must_stop, def->user};
    s.has_failed = KM_NEW(arena, bool, s.size);
    s.chains = KM_NEW(arena, km_conformation, s.size);
    km_coarse_nucleotide *room = KM_NEW(arena, km_coarse_nucleotide, n * (size_t)s.size);
    *out = (km_candidates){.list = s.chains};
    if (arena->failed)
        return km_no_memory(err, "the search");
    for (int k = 0; k < s.size; k++, room += n)
        s.chains[k] = (km_conformation){.nucleotides = room, .draw = (uint64_t)k};
    set_schedule(&s);
    km_run_tasks(def->threads, s.size / s.lanes, anneal_some, &s);
    if (memchr(s.has_failed, true, (size_t)s.size))
        return km_no_memory(err, "the search");
    if (km_search_must_stop(def))
        return KM_OK;
    qsort(s.chains, (size_t)s.size, sizeof *s.chains, by_energy);
    while (out->count < s.size && isfinite(s.chains[out->count].energy))
        out->count++;
    if (out->count == 0)
        return km_fail(err, KM_ERR_NUMERIC,
                       "every chain of the search blew up; look for a restraint that cannot be met");
    return KM_OK;
}
