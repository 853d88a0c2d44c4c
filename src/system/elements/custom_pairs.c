/* A user's energy of pairs, as a force of a system. */
#include "forces/custom/custom_pairs.h"

#include "forces/beads/bead_pairs.h"
#include "forces/lists/anchors.h"
#include "forces/pairs/virial.h"
#include "molecule/species.h"
#include "system/elements/custom.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct pair_force {
    km_custom_pairs pairs;
    bool is_slow;
} pair_force;

typedef struct workspace {
    km_custom_pairs_work *work;
    uint64_t epoch; /* the state's count when it last saw it */
} workspace;

static km_status create_workspace(const void *data, int threads, void **out, km_error *err)
{
    workspace *own = *out = calloc(1, sizeof *own);
    if (own)
        own->work = km_custom_pairs_work_create(&((const pair_force *)data)->pairs, threads);
    return own && own->work ? KM_OK : km_no_memory(err, "a custom potential");
}

static void destroy_workspace(void *own)
{
    km_custom_pairs_work_destroy(((workspace *)own)->work);
    free(own);
}

static void destroy(void *data) { km_arena_free(&((pair_force *)data)->pairs.splines.arena); }

static km_status follow_state(workspace *own, km_force_context *context, km_configuration *now, km_error *err)
{
    double uniform[KM_MOST_CUSTOM_PARAMETERS];
    *now = km_read_custom_context(context, uniform);
    if (own->epoch != km_force_epoch(context))
        km_custom_pairs_forget_list(own->work);
    own->epoch = km_force_epoch(context);
    return km_custom_pairs_take_values(own->work, uniform, err);
}

static km_status apply(const void *data, void *memory, km_force_context *context, km_error *err)
{
    workspace *own = memory;
    const double weight = ((const pair_force *)data)->is_slow ? context->state->slow_weight : 1;
    double energy = 0;
    km_configuration now;
    KM_TRY(follow_state(own, context, &now, err));
    KM_TRY(
        km_custom_pairs_add(own->work, &now, weight, context->load->atom, context->wants_energy ? &energy : NULL, err));
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

static km_status add_whole(void *work, const km_configuration *now, km_vec3 forces[], double *energy, km_error *err)
{
    return km_custom_pairs_add(work, now, 1, forces, energy, err);
}

/* The strains may move the anchors, so they get a copy. */
static km_status add_virial(void *memory, km_force_context *context, km_vec3 forces[], km_mat3 *virial, km_error *err)
{
    workspace *own = memory;
    km_configuration now;
    KM_TRY(follow_state(own, context, &now, err));
    KM_TRY(add_whole(own->work, &now, forces, NULL, err));
    KM_SCRATCH km_arena scratch = {0};
    const size_t bytes = (size_t)context->force->def.memory_size * sizeof *now.memory;
    if (!(now.memory = km_arena_alloc(&scratch, bytes, 1)))
        return km_no_memory(err, "the pressure");
    memcpy(now.memory, km_force_memory(context), bytes);
    const km_strained_energy energy = {add_whole, own->work, context->state->system->n_atoms, KM_STRAIN_FOR_FLOATS};
    const km_status status = km_add_virial_by_differences(&energy, &now, virial, err);
    if (memcmp(now.memory, km_force_memory(context), bytes) != 0)
        km_custom_pairs_forget_list(own->work);
    return status;
}

km_custom_pairs_def km_custom_pairs_def_default(void) { return (km_custom_pairs_def){.select = "all"}; }

/* The force field's values follow the user's own, which hide any of the same name. */
static km_status name_own_values(const km_system *system, km_arena *arena, km_custom_variables *variables,
                                 km_error *err)
{
    static const char *const names[] = {"charge", "sigma", "epsilon", "lambda", "mass"};
    const km_atom_parameters *atoms = system->molecules->parameters.atoms;
    for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
        double *values = KM_NEW(arena, double, system->n_atoms);
        for (int i = 0; values && i < system->n_atoms; i++)
            values[i] =
                (double[]){atoms[i].charge, atoms[i].sigma, atoms[i].epsilon, atoms[i].lambda, atoms[i].mass}[k];
        variables->own[variables->n_own++] = (km_custom_parameter){names[k], 0, values};
    }
    for (int k = 0; k < 2 * variables->n_own; k++) {
        const size_t size = strlen(variables->own[k / 2].name) + 2;
        char *name = KM_NEW(arena, char, size);
        if (name)
            snprintf(name, size, "%s%c", variables->own[k / 2].name, k % 2 ? '2' : '1');
        variables->names[variables->count++] = name;
    }
    return arena->failed ? km_no_memory(err, "a custom potential") : KM_OK;
}

typedef struct sorter {
    km_system *system;
    km_arena *arena;
    const km_custom_variables *variables;
    km_pair_formula *formula;
    double *own;
    int *kinds;
} sorter;

typedef enum role { FIRST_ATOM = 1, SECOND_ATOM, EITHER_ATOM } role;

static bool reads_own(const km_pair_formula *formula, int own, role of)
{
    return formula->energy.used >> (1 + formula->n_uniform + 2 * own) & of;
}

/* Gives the selected atoms kinds that no others have. */
static km_status sort_into_kinds(const sorter *s, const char *selection, role as, km_error *err)
{
    km_pair_formula *f = s->formula;
    const km_structure *structure = &s->system->molecules->structure;
    km_atom_set set;
    km_map known = {0};
    KM_TRY(km_select_atom_set(s->system, selection, s->arena, &set, err));
    for (const int *atom = set.atoms; atom < set.atoms + set.count; atom++) {
        if (s->kinds[*atom] >= 0)
            return km_fail(err, KM_ERR_INPUT, "%s is in both `select` and `against`; keep them apart",
                           km_atom_label(structure, *atom).text);
        double *values = s->own + (size_t)f->n_kinds * (size_t)f->n_own;
        for (int p = 0; p < f->n_own; p++) {
            values[p] = reads_own(f, p, as) ? s->variables->own[p].values[*atom] : 0;
            if (!isfinite(values[p]))
                return km_fail(err, KM_ERR_INPUT, "%s has no finite value of %.60s; give one, or leave that atom out",
                               km_atom_label(structure, *atom).text, s->variables->own[p].name);
        }
        const size_t size = (size_t)f->n_own * sizeof *values;
        const int *kind = km_map_find(&known, values, size);
        s->kinds[*atom] = kind ? *kind : f->n_kinds++;
        if (f->n_kinds > KM_MOST_PAIR_KINDS)
            return km_fail(err, KM_ERR_INPUT,
                           "the atoms have more than %d different sets of the values that the energy reads; select "
                           "fewer, or give them rounded values of your own",
                           KM_MOST_PAIR_KINDS);
        if (!kind && !km_map_put(&known, s->arena, values, size, s->kinds[*atom]))
            return km_no_memory(err, "a custom potential");
    }
    return KM_OK;
}

static km_status refuse_candidates(const km_molecules *molecules, const int kinds[], km_error *err)
{
    for (const km_species *s = molecules->species; s && s < molecules->species + molecules->n_species; s++)
        for (int k = 0; k < s->info.candidates * s->info.atoms; k++)
            if (kinds[s->info.first_atom[k / s->info.atoms] + k % s->info.atoms] >= 0)
                return km_fail(err, KM_ERR_INPUT,
                               "insertions of %s would not count a custom potential; select only atoms that stay",
                               s->info.name);
    return KM_OK;
}

static km_status plan(km_system *system, const km_custom_pairs_def *def, km_custom_variables *variables,
                      km_custom_pairs *pairs, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_pair_formula *f = &pairs->formula;
    const int n_given = variables->n_own;
    KM_TRY(name_own_values(system, &scratch, variables, err));
    *f = (km_pair_formula){
        .n_uniform = variables->n_uniform, .n_own = variables->n_own, .cutoff = def->cutoff, .is_shifted = def->shift};
    KM_TRY(km_parse_custom_energy(system, def->energy, variables, &f->energy, err));
    for (int p = 0; p < n_given; p++)
        if (!reads_own(f, p, EITHER_ATOM))
            return km_refuse_unused_parameter(variables->names[1 + f->n_uniform + 2 * p], err);
    for (int p = 0; p < f->n_uniform; p++)
        pairs->uniform[p] = variables->uniform[p].initial;

    sorter s = {system, &scratch, variables, f, .kinds = KM_NEW(&scratch, int, system->n_atoms)};
    f->own = s.own = KM_NEW(&system->arena, double, (KM_MOST_PAIR_KINDS + 1) * f->n_own);
    if (!s.own || !s.kinds)
        return km_no_memory(err, "a custom potential");
    memset(s.kinds, -1, (size_t)system->n_atoms * sizeof *s.kinds);
    KM_TRY(sort_into_kinds(&s, def->select ? def->select : "all", def->against ? FIRST_ATOM : EITHER_ATOM, err));
    f->first_against = def->against ? f->n_kinds : 0;
    if (def->against)
        KM_TRY(sort_into_kinds(&s, def->against, SECOND_ATOM, err));
    KM_TRY(refuse_candidates(system->molecules, s.kinds, err));
    return km_custom_pairs_plan(pairs, s.kinds, def->with_bonded, &system->arena, err);
}

km_status km_system_add_custom_pairs(km_system *system, const km_custom_pairs_def *def, km_error *err)
{
    static const char *const kind = "custom-pair";
    km_custom_variables variables;
    KM_TRY(km_list_custom_variables(system, "r", def->n_parameters, def->parameters, &variables, err));
    if (!(def->cutoff >= 0.05 && def->cutoff <= 100))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; give one from 0.05 to 100 nm", def->cutoff);
    if (system->periodic)
        KM_TRY(km_check_layer_box(&system->box, def->cutoff, err));
    pair_force *data = KM_NEW(&system->arena, pair_force, 1);
    if (!data)
        return km_no_memory(err, "a custom potential");
    data->pairs.molecules = system->molecules;
    data->is_slow = def->is_slow;
    const km_status status = plan(system, def, &variables, &data->pairs, err);
    if (status != KM_OK) {
        destroy(data);
        return status;
    }
    const km_force_def force = {.data = data,
                                .terms = &kind,
                                .n_terms = 1,
                                .memory_size = km_anchors_size(system->n_atoms),
                                .apply = apply,
                                .create_workspace = create_workspace,
                                .destroy_workspace = destroy_workspace,
                                .destroy = destroy};
    KM_TRY(km_system_add_force(system, &force, err));
    system->forces[system->n_forces - 1].add_virial = add_virial;
    return km_add_parameters(system, kind, variables.n_uniform, variables.uniform, err);
}
