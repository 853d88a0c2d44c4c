/* A user's energy of distances, angles or torsions, as a force of a system. */
#include "forces/custom/custom_terms.h"

#include "forces/pairs/virial.h"
#include "system/colvars/images.h"
#include "system/elements/custom.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct workspace {
    km_arena arena;
    const km_custom_terms *terms;
    double uniform[KM_MOST_CUSTOM_PARAMETERS];
    km_batch_values *scratch;
} workspace;

static km_status create_workspace(const void *data, int threads, void **out, km_error *err)
{
    (void)threads;
    workspace *work = *out = calloc(1, sizeof *work);
    if (work) {
        work->terms = data;
        work->scratch = KM_NEW(&work->arena, km_batch_values, km_expression_scratch(&work->terms->energy));
    }
    return work && work->scratch ? KM_OK : km_no_memory(err, "a custom potential");
}

static void destroy_workspace(void *work)
{
    km_arena_free(&((workspace *)work)->arena);
    free(work);
}

static km_status add_terms(void *memory, const km_configuration *now, km_vec3 forces[], double *energy, km_error *err)
{
    const workspace *work = memory;
    return km_custom_terms_add(work->terms, work->uniform, now, work->scratch, forces, energy, err);
}

static km_status apply(const void *data, void *work, km_force_context *context, km_error *err)
{
    (void)data;
    const km_configuration now = km_read_custom_context(context, ((workspace *)work)->uniform);
    double energy = 0;
    KM_TRY(add_terms(work, &now, context->load->atom, &energy, err));
    km_force_add_energy(context, 0, energy);
    return KM_OK;
}

static km_status add_virial(void *work, km_force_context *context, km_vec3 forces[], km_mat3 *virial, km_error *err)
{
    const km_configuration now = km_read_custom_context(context, ((workspace *)work)->uniform);
    const km_strained_energy energy = {add_terms, work, context->state->system->n_atoms, KM_STRAIN_FOR_DOUBLES};
    KM_TRY(add_terms(work, &now, forces, &(double){0}, err));
    return km_add_virial_by_differences(&energy, &now, virial, err);
}

km_custom_terms_def km_custom_terms_def_default(int n_atoms) { return (km_custom_terms_def){.n_atoms = n_atoms}; }

static km_status select_terms(km_system *system, const km_custom_terms_def *def, km_custom_terms *terms, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    bool *chosen = KM_NEW(&scratch, bool, system->n_atoms);
    int *atoms;
    if (def->n_terms > 0 || terms->n_own > 0)
        return km_fail(err, KM_ERR_INPUT, "with a selection, no terms can be listed or have their own parameters");
    KM_TRY(chosen ? km_select(terms->structure, def->select, chosen, err) : km_no_memory(err, "a custom potential"));
    if (!km_list_bonded_paths(terms->structure, chosen, def->n_atoms, &system->arena, &atoms, &terms->count))
        return km_no_memory(err, "a custom potential");
    terms->atoms = atoms;
    if (terms->count == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "'%.200s' selects no %d atoms that are bonded in a row; list the terms instead", def->select,
                       def->n_atoms);
    return KM_OK;
}

static km_status copy_terms(km_system *system, const km_custom_terms_def *def, km_custom_terms *terms, km_error *err)
{
    if (def->n_terms < 1 || def->n_terms > INT_MAX / 4 || !def->atoms)
        return km_fail(err, KM_ERR_INPUT, "a custom potential needs a list of terms, or a selection");
    int *atoms = KM_NEW(&system->arena, int, def->n_terms * def->n_atoms);
    if (!atoms)
        return km_no_memory(err, "a custom potential");
    for (int k = 0; k < def->n_terms * def->n_atoms; k++) {
        atoms[k] = def->atoms[k];
        KM_TRY(km_system_check_point(system, km_point_at_atom(atoms[k]), err));
        for (int earlier = k - k % def->n_atoms; earlier < k; earlier++)
            if (atoms[earlier] == atoms[k])
                return km_fail(err, KM_ERR_INPUT, "a term has %s twice",
                               km_atom_label(terms->structure, atoms[k]).text);
    }
    terms->atoms = atoms, terms->count = def->n_terms;
    return KM_OK;
}

static km_status copy_own_values(km_system *system, const km_custom_variables *variables, km_custom_terms *terms,
                                 km_error *err)
{
    double *own = KM_NEW(&system->arena, double, (size_t)terms->n_own *(size_t)terms->count);
    terms->own = own;
    for (int p = 0; own && p < terms->n_own; p++) {
        if (!(terms->energy.used >> (1 + terms->n_uniform + p) & 1))
            return km_refuse_unused_parameter(variables->own[p].name, err);
        for (int k = 0; k < terms->count; k++)
            if (!isfinite(*own++ = variables->own[p].values[k]))
                return km_fail(err, KM_ERR_INPUT, "the term that starts at %s has no finite value of %.60s; give one",
                               km_atom_label(terms->structure, terms->atoms[(size_t)k * (size_t)terms->n_atoms]).text,
                               variables->own[p].name);
    }
    return own ? KM_OK : km_no_memory(err, "a custom potential");
}

/* As a restraint's. A molecule is whole, so only a term that joins two can need any. */
static km_status choose_images(km_system *system, km_custom_terms *terms, km_error *err)
{
    km_vec3 *edges = NULL;
    const int *molecule = terms->structure->molecule, total = terms->count * terms->n_atoms;
    for (int first = 0; km_takes_images(system) && first < total; first += terms->n_atoms) {
        km_start_place places[4];
        bool joins = false;
        for (int a = 0; a < terms->n_atoms; a++) {
            places[a] = km_start_of_point(system, km_point_at_atom(terms->atoms[first + a]));
            joins |= molecule[terms->atoms[first + a]] != molecule[terms->atoms[first]];
        }
        if (joins && !edges && !(edges = KM_NEW(&system->arena, km_vec3, total)))
            return km_no_memory(err, "a custom potential");
        if (joins)
            KM_TRY(km_choose_restraint_images(system, terms->n_atoms, places, edges + first, err));
    }
    terms->edges = edges;
    return KM_OK;
}

km_status km_system_add_custom_terms(km_system *system, const km_custom_terms_def *def, km_error *err)
{
    static const char *const kinds[] = {"custom-bond", "custom-angle", "custom-torsion"};
    if (def->n_atoms < 2 || def->n_atoms > 4)
        return km_fail(err, KM_ERR_INPUT, "a custom term has 2, 3 or 4 atoms, not %d", def->n_atoms);
    km_custom_variables variables;
    KM_TRY(km_list_custom_variables(system, def->n_atoms == 2 ? "r" : "theta", def->n_parameters, def->parameters,
                                    &variables, err));
    for (int p = 0; p < variables.n_own; p++)
        variables.names[variables.count++] = variables.own[p].name;
    km_custom_terms terms = {.structure = &system->molecules->structure,
                             .n_atoms = def->n_atoms,
                             .n_uniform = variables.n_uniform,
                             .n_own = variables.n_own};
    KM_TRY(km_parse_custom_energy(system, def->energy, &variables, &terms.energy, err));
    KM_TRY((def->select ? select_terms : copy_terms)(system, def, &terms, err));
    KM_TRY(copy_own_values(system, &variables, &terms, err));
    KM_TRY(choose_images(system, &terms, err));

    const km_force_def force = {.terms = &kinds[def->n_atoms - 2],
                                .n_terms = 1,
                                .apply = apply,
                                .create_workspace = create_workspace,
                                .destroy_workspace = destroy_workspace};
    KM_TRY(km_add_element(system, force, &terms, sizeof terms, err));
    system->forces[system->n_forces - 1].add_virial = add_virial;
    return km_add_parameters(system, *force.terms, variables.n_uniform, variables.uniform, err);
}
