#include "forces/custom/custom_pairs.h"

#include "forces/beads/bead_pairs.h"
#include "forces/lists/anchors.h"

#include <stdlib.h>
#include <string.h>

struct km_custom_pairs_work {
    const km_custom_pairs *pairs;
    double uniform[KM_MOST_VARIABLES];
    km_pair_splines splines; /* empty until the values change */
    km_layer_model model;    /* the shared one, but for its tables */
    km_layer layer;
    bool has_list;
};

/* With `against`, each side is a group, whose own pairs are then not even listed. */
static bool find_exclusions(const km_custom_pairs *pairs, const int sides[], bool with_bonded, km_arena *arena,
                            km_exclusions *out)
{
    if (!km_exclusions_find(pairs->molecules, pairs->formula.first_against ? 2 : 0, sides, arena, out))
        return false;
    if (with_bonded)
        memset(out->first, 0, ((size_t)pairs->molecules->structure.n_atoms + 1) * sizeof *out->first);
    return true;
}

km_status km_custom_pairs_plan(km_custom_pairs *pairs, const int kinds[], bool with_bonded, km_arena *arena,
                               km_error *err)
{
    km_instruction_set set;
    KM_TRY(km_instruction_set_choose(&set, err));
    KM_TRY(km_tabulate_formula(&pairs->formula, pairs->uniform, &pairs->splines, err));
    const double cutoff = pairs->formula.cutoff;
    const km_pair_sum sum = {KM_TABULATED, cutoff, .strength = 1, .constants = {km_cells_in_row(cutoff)}};
    pairs->layer = km_layer_of(sum, NULL, set);
    pairs->layer.slopes = pairs->splines.slopes, pairs->layer.energies = pairs->splines.energies;

    KM_SCRATCH km_arena scratch = {0};
    const int n = pairs->molecules->structure.n_atoms;
    km_atom_parameters *atoms = KM_NEW(arena, km_atom_parameters, n);
    bool *chosen = KM_NEW(&scratch, bool, n);
    int *sides = KM_NEW(&scratch, int, n);
    if (!atoms || scratch.failed)
        return km_no_memory(err, "a custom potential");
    for (int i = 0; i < n; i++) {
        chosen[i] = kinds[i] >= 0;
        sides[i] = chosen[i] ? kinds[i] >= pairs->formula.first_against : -1;
        atoms[i].bead_type = (short)kinds[i];
    }
    pairs->layer.parameters = atoms;
    km_exclusions exclusions;
    if (!find_exclusions(pairs, sides, with_bonded, &scratch, &exclusions) ||
        !km_layer_plan(&pairs->layer, n, chosen, &exclusions, arena))
        return km_no_memory(err, "a custom potential");
    return KM_OK;
}

km_custom_pairs_work *km_custom_pairs_work_create(const km_custom_pairs *pairs, int threads)
{
    km_custom_pairs_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->pairs = pairs;
    work->model = pairs->layer;
    memcpy(work->uniform, pairs->uniform, sizeof work->uniform);
    if (km_layer_create(&work->model, KM_ACROSS_GROUPS, threads, &work->layer))
        return work;
    km_custom_pairs_work_destroy(work);
    return NULL;
}

void km_custom_pairs_work_destroy(km_custom_pairs_work *work)
{
    if (!work)
        return;
    km_layer_free(&work->layer);
    km_arena_free(&work->splines.arena);
    free(work);
}

km_status km_custom_pairs_take_values(km_custom_pairs_work *work, const double uniform[], km_error *err)
{
    const size_t size = (size_t)work->pairs->formula.n_uniform * sizeof *uniform;
    if (memcmp(work->uniform, uniform, size) == 0)
        return KM_OK;
    km_pair_splines made = {0};
    const km_status status = km_tabulate_formula(&work->pairs->formula, uniform, &made, err);
    km_arena_free(status == KM_OK ? &work->splines.arena : &made.arena);
    KM_TRY(status);
    work->splines = made;
    work->model.slopes = made.slopes, work->model.energies = made.energies;
    memcpy(work->uniform, uniform, size);
    return KM_OK;
}

void km_custom_pairs_forget_list(km_custom_pairs_work *work) { work->has_list = false; }

km_status km_custom_pairs_add(km_custom_pairs_work *work, const km_configuration *now, double weight, km_vec3 forces[],
                              double *energy, km_error *err)
{
    const km_list_range range = {work->model.cutoff, km_choose_bead_buffer(work->model.plan.n_atoms)};
    km_anchors *anchors = (km_anchors *)now->memory;
    bool moved;
    if (now->box)
        KM_TRY(km_check_layer_box(now->box, range.cutoff, err));
    KM_TRY(km_anchors_follow(anchors, &work->pairs->molecules->structure, now->positions, now->box, range,
                             work->layer.threads, &moved, err));
    if (moved || !work->has_list) {
        work->has_list = false;
        KM_TRY(km_layer_build(&work->layer, anchors->positions, now->box ? &anchors->box : NULL,
                              anchors->reach - range.cutoff, err));
        work->has_list = true;
    }
    if (weight != 0 || energy)
        km_layer_add(&work->layer, now->positions, now->box, weight, forces, energy);
    return KM_OK;
}
