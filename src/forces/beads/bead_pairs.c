/* Makes a model's layers, and keeps their lists up to date. All of them are built from the same anchors. */
#include "forces/beads/bead_pairs.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "forces/beads/base_pairs.h"
#include "forces/lists/anchors.h"

#include <stdlib.h>

typedef struct pair_model {
    const km_molecules *molecules;
    int n_layers;
    km_layer_model layers[KM_MOST_PAIR_SUMS];
    km_list_range range; /* of the longest layer */
} pair_model;

typedef struct pair_work {
    km_arena arena;
    const pair_model *model;
    int threads;
    km_layer layers[KM_MOST_PAIR_SUMS];
    km_base_pairs base_pairs;
    bool has_lists;
    double slow_weight; /* of all the layers */
    const km_mat3 *box; /* of the call in progress */
} pair_work;

static double permittivity(const km_pair_model *model, double temperature)
{
    double sum = 0;
    for (int power = 4; power >= 0; power--)
        sum = sum * temperature + model->permittivity[power];
    return sum / temperature;
}

km_status km_resolve_bead_settings(const km_pair_model *model, const km_forcefield_def *def, km_forcefield_def *out,
                                   km_error *err)
{
    *out = (km_forcefield_def){.salt = def->salt, .temperature = def->temperature};
    if (def->solvent != KM_SOLVENT_VACUUM)
        return km_fail(err, KM_ERR_INPUT, "the model %s has its solvent built in; leave the solvent's model out",
                       model->name);
    out->dielectric = model->permittivity[1];
    if (!model->uses_salt)
        return KM_OK;
    if (!(def->salt >= 0 && def->salt <= 20))
        return km_fail(err, KM_ERR_INPUT, "salt is %g mol/L; give a concentration from 0 to 20 mol/L", def->salt);
    if (!(def->temperature >= 1 && permittivity(model, def->temperature) >= 1))
        return km_fail(err, KM_ERR_INPUT,
                       "at %g K the formula of %s for the permittivity of water fails; give a temperature at which "
                       "water is liquid",
                       def->temperature, model->name);
    out->dielectric = permittivity(model, def->temperature);
    return KM_OK;
}

km_layer_model km_layer_of(km_pair_sum sum, const km_forcefield_def *solvent, km_instruction_set set)
{
#define POTENTIAL_OF_ROW(constant, name) KM_KERNEL_FOR(set, km_##name##_potential),
    const km_pair_potential *const potentials[] = {KM_PAIR_POTENTIALS(POTENTIAL_OF_ROW) NULL};
    km_layer_model layer = {
        .potential = potentials[sum.potential], .cutoff = sum.cutoff, .strength = sum.strength, .instruction_set = set};
    if (layer.potential && layer.potential->is_electrostatic)
        layer.strength *= KM_COULOMB / solvent->dielectric;
    if (layer.potential)
        layer.potential->set_constants(&sum, solvent, layer.constants);
    return layer;
}

/* A layer for these beads: with only the range that they need, and without a case that none of them is. */
static km_layer_model narrow_layer(km_pair_sum sum, const km_pair_input *input)
{
    const km_atom_parameters *beads = input->molecules->parameters.atoms;
    uint32_t types = 0;
    double widest = 0, excess = 0;
    bool has_crowder = false;
    for (int i = 0; i < input->molecules->structure.n_atoms; i++) {
        types |= sum.table ? UINT32_C(1) << beads[i].bead_type : 0;
        widest = fmax(widest, beads[i].sigma);
        has_crowder |= beads[i].is_crowder;
    }
    for (int a = 0; sum.table && a < KM_MOST_TABLED_BEADS; a++)
        for (int b = 0; b < a; b++)
            if (types >> a & types >> b & 1) {
                const double sigma = sum.table->of[a][b].sigma;
                widest = fmax(widest, sigma);
                excess = fmax(excess, sigma - (sum.table->of[a][a].sigma + sum.table->of[b][b].sigma) / 2);
            }
    if (sum.range_in_sigmas > 0)
        sum.cutoff = fmin(sum.cutoff, sum.range_in_sigmas * widest);
    else if (sum.potential == KM_HYDROPATHY && !has_crowder)
        sum.potential = KM_ASHBAUGH_HATCH;
    km_layer_model layer = km_layer_of(sum, input->def, input->instruction_set);
    layer.range_in_sigmas = sum.range_in_sigmas;
    layer.excess_sigma = excess;
    return layer;
}

/* Among few beads a list is short whatever its reach, and building it is the larger cost. */
double km_choose_bead_buffer(int n_beads) { return n_beads < 1000 ? 0.8 : 0.35; }

/* A skew box is thinner between its faces than its brick is, and fractions wrap at the faces. */
km_status km_check_layer_box(const km_mat3 *box, double cutoff, km_error *err)
{
    if (2 * cutoff > km_box_thickness(box) * (1 + 1e-12))
        return km_fail(err, KM_ERR_INPUT,
                       "the box is %.4g nm across at its thinnest, and the model has a cutoff of %g nm; make the box "
                       "at least %g nm between opposite faces",
                       km_box_thickness(box), cutoff, 2 * cutoff);
    return KM_OK;
}

static bool plan_layers(pair_model *model, const km_pair_input *input, km_arena *arena)
{
    const km_molecules *molecules = model->molecules;
    const int n = molecules->structure.n_atoms;
    bool *chosen = calloc((size_t)n, sizeof *chosen), ok = chosen != NULL;
    for (int k = 0; ok && k < model->n_layers; k++) {
        km_layer_model *layer = &model->layers[k];
        const bool pairing = !layer->potential;
        const bool is_partial = pairing || layer->potential->is_electrostatic || layer->strength == 0;
        layer->parameters = molecules->parameters.atoms;
        for (int i = 0; is_partial && i < n; i++)
            chosen[i] =
                pairing ? km_may_pair(&molecules->structure, i) : layer->strength * layer->parameters[i].charge != 0;
        /* A pair in a rigid body is not constant if the beads beside it are outside. */
        ok = km_layer_plan(layer, n, is_partial ? chosen : NULL, pairing ? NULL : input->exclusions, arena);
    }
    free(chosen);
    return ok;
}

static km_status create_model(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    pair_model *model = KM_NEW(arena, pair_model, 1);
    if (!model)
        return km_no_memory(err, "the pairs of beads");
    const km_pair_model *own = &input->molecules->parameters.own_pairs;
    *model = (pair_model){.molecules = input->molecules,
                          .n_layers = own->n_sums,
                          .range = {0, km_choose_bead_buffer(input->molecules->structure.n_atoms)}};
    for (int k = 0; k < own->n_sums; k++) {
        model->layers[k] = narrow_layer(own->sums[k], input);
        if (own->sums[k].potential == KM_BASE_PAIRING)
            model->layers[k].cutoff = km_base_pair_range(&own->base_pairs);
        model->range.cutoff = fmax(model->range.cutoff, model->layers[k].cutoff);
    }
    if (input->box)
        KM_TRY(km_check_layer_box(input->box, fmax(model->range.cutoff, own->base_pairs.pair_distance.cutoff), err));
    *out = model;
    return plan_layers(model, input, arena) ? KM_OK : km_no_memory(err, "the pairs of beads");
}

static void destroy_work(void *context)
{
    pair_work *work = context;
    if (!work)
        return;
    for (int k = 0; work->base_pairs.parts && k < work->base_pairs.layer->list.n_parts; k++)
        km_arena_free(&work->base_pairs.parts[k].arena);
    for (int k = 0; k < KM_MOST_PAIR_SUMS; k++)
        km_layer_free(&work->layers[k]);
    km_arena_free(&work->arena);
    free(work);
}

static void *create_work(const void *context, int *threads)
{
    const pair_model *model = context;
    pair_work *work = calloc(1, sizeof *work);
    if (!work)
        return NULL;
    work->model = model;
    work->slow_weight = 1;
    bool ok = true;
    for (int k = 0; ok && k < model->n_layers; k++) {
        km_layer *layer = &work->layers[k];
        ok = km_layer_create(&model->layers[k], KM_ACROSS_GROUPS, *threads, layer);
        work->threads = layer->threads > work->threads ? layer->threads : work->threads;
        if (ok && !layer->model->potential)
            work->base_pairs = (km_base_pairs){.molecules = model->molecules,
                                               .layer = layer,
                                               .parts = KM_NEW(&work->arena, km_base_pair_part, layer->list.n_parts)};
    }
    if (!ok || work->arena.failed) {
        destroy_work(work);
        return NULL;
    }
    *threads = work->threads;
    return work;
}

static int64_t memory_size(const void *model)
{
    return km_anchors_size(((const pair_model *)model)->molecules->structure.n_atoms);
}

static km_status prepare(void *context, const km_configuration *now, bool is_fresh, km_error *err)
{
    pair_work *work = context;
    const pair_model *model = work->model;
    km_anchors *anchors = (km_anchors *)now->memory;
    bool moved;
    work->box = now->box;
    work->has_lists &= !is_fresh;
    KM_TRY(km_anchors_follow(anchors, &model->molecules->structure, now->positions, now->box, model->range,
                             work->threads, &moved, err));
    if (work->has_lists && !moved)
        return KM_OK;
    work->has_lists = false;
    for (int k = 0; k < model->n_layers; k++)
        KM_TRY(km_layer_build(&work->layers[k], anchors->positions, now->box ? &anchors->box : NULL,
                              anchors->reach - model->range.cutoff, err));
    if (work->base_pairs.parts)
        KM_TRY(km_base_pairs_list(&work->base_pairs, err));
    work->has_lists = true;
    return KM_OK;
}

static double *term_of(const km_layer_model *layer, km_pair_energies *energies)
{
    if (!energies)
        return NULL;
    return !layer->potential                    ? &energies->base_pairs
           : layer->potential->is_electrostatic ? &energies->electrostatic
                                                : &energies->vdw;
}

static km_status add_moving(void *context, const km_vec3 positions[], km_vec3 forces[], km_pair_energies *energies,
                            km_error *err)
{
    pair_work *work = context;
    if (work->slow_weight == 0 && !energies)
        return KM_OK;
    for (km_layer *layer = work->layers; layer < work->layers + work->model->n_layers; layer++)
        if (!layer->model->potential)
            KM_TRY(km_base_pairs_add(&work->base_pairs, positions, work->box, forces, term_of(layer->model, energies),
                                     err));
        else
            km_layer_add(layer, positions, work->box, work->slow_weight, forces, term_of(layer->model, energies));
    return KM_OK;
}

static void weigh_slow_part(void *context, double weight) { ((pair_work *)context)->slow_weight = weight; }

/* With lists of its own, which are not worth keeping. */
static km_status add_constant(void *context, const km_vec3 positions[], km_pair_energies *energies, km_error *err)
{
    const pair_work *work = context;
    for (const km_layer_model *model = work->model->layers; model < work->model->layers + work->model->n_layers;
         model++) {
        if (!model->potential)
            continue;
        km_layer within;
        const km_status status = km_layer_create(model, KM_WITHIN_GROUPS, work->threads, &within)
                                     ? km_layer_build(&within, positions, work->box, 0, err)
                                     : km_no_memory(err, "the list of neighbours");
        if (status == KM_OK)
            km_layer_add(&within, positions, work->box, 0, NULL, term_of(model, energies));
        km_layer_free(&within);
        KM_TRY(status);
    }
    return KM_OK;
}

const km_pair_method km_bead_pairs = {.create_model = create_model,
                                      .create_work = create_work,
                                      .destroy_work = destroy_work,
                                      .add_moving = add_moving,
                                      .add_constant = add_constant,
                                      .memory_size = memory_size,
                                      .prepare = prepare,
                                      .weigh_slow_part = weigh_slow_part};
