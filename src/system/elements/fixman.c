/* The Fixman potential: kT times half the logarithm of the determinant that the step's own factorization has. */
#include "system/elements/fixman.h"

#include "base/math/constants.h"
#include "multibody/factor/determinant.h"
#include "system/elements/element.h"

#include <kinemol/sampling.h>

#include <stdlib.h>

typedef struct fixman {
    const km_system *system;
    double kT;
} fixman;

typedef struct fixman_workspace {
    km_arena arena;
    km_determinant determinant;
} fixman_workspace;

km_status km_factor_unlocked(km_state *state, km_error *err)
{
    KM_TRY(km_state_factor(state, err));
    const int link = km_redundant_constraint(&state->factor, state->kin.tree);
    if (link < 0)
        return KM_OK;
    return km_fail(err, KM_ERR_NUMERIC, "%s has redundant equations, so the Fixman term has no value; %s",
                   km_describe_constraint(state->system, link).text,
                   state->kin.tree->constraints[link].type == KM_CONSTRAINT_PIN
                       ? "use `loops: forces`, or make all of that loop one rigid region"
                       : "constrain fewer bonds");
}

static km_status create_workspace(const void *data, int threads, void **out, km_error *err)
{
    (void)threads;
    const fixman *term = data;
    if (term->kT == 0)
        return KM_OK;
    if (term->system->n_named > 1 || term->system->n_constraints > 0)
        return km_fail(err, KM_ERR_INPUT,
                       "the Fixman correction is for molecules alone; remove the `bodies` and `constraints`, or it");
    fixman_workspace *workspace = *out = calloc(1, sizeof *workspace);
    if (workspace)
        km_determinant_reserve(&workspace->determinant, &term->system->tree, &workspace->arena);
    return workspace && !workspace->arena.failed ? KM_OK : km_no_memory(err, "the Fixman correction");
}

static void destroy_workspace(void *workspace)
{
    km_arena_free(&((fixman_workspace *)workspace)->arena);
    free(workspace);
}

static void add_forces(const km_system *system, double kT, const km_determinant *determinant, km_load *load)
{
    const km_tree *tree = &system->tree;
    for (int j = 0; j < tree->particle_u; j++)
        load->mobility[j] += kT * determinant->force[j];
    for (int k = 1; system->n_pinned_loops > 0 && k < tree->n_bodies; k++)
        load->body[k] = km_spatial_add_scaled(load->body[k], kT, determinant->wrench[k]);
    for (int t = 0; t < tree->n_tied; t++) {
        km_vec3 *force = &load->atom[system->cut.free_atoms[tree->tied[t]]];
        *force = km_add_scaled(*force, kT, KM_PARTICLES_OF_U(tree, determinant->force)[tree->tied[t]]);
    }
}

static km_status apply_fixman(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const fixman *term = data;
    km_state *state = context->state;
    if (term->kT == 0)
        return KM_OK;
    km_determinant *determinant = &((fixman_workspace *)workspace)->determinant;
    KM_TRY(km_factor_unlocked(state, err));
    km_determinant_descent(determinant, &state->factor, &state->kin);
    add_forces(term->system, term->kT, determinant, context->load);
    if (context->wants_energy)
        km_force_add_energy(context, 0, term->kT * km_half_log_determinant(&state->factor, state->kin.tree));
    return KM_OK;
}

km_status km_system_add_fixman(km_system *system, double temperature, km_error *err)
{
    static const char *const terms[] = {KM_FIXMAN_TERM};
    KM_TRY(km_check_not_negative(temperature, "the temperature", err));
    if (!system->molecules)
        return km_fail(err, KM_ERR_INPUT, "the Fixman correction is for molecules; add them first");
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].def.apply == apply_fixman)
            return km_fail(err, KM_ERR_INPUT, "the system has its Fixman correction already");
    const fixman term = {system, KM_BOLTZMANN * temperature};
    const km_force_def def = {.terms = terms,
                              .n_terms = 1,
                              .apply = apply_fixman,
                              .create_workspace = create_workspace,
                              .destroy_workspace = destroy_workspace};
    return km_add_element(system, def, &term, sizeof term, err);
}
