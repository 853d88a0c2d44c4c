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
    bool is_internal; /* then the state has the temperature */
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

/* The determinant's gradient is known for joints that only turn, and for roots whose axes do not depend on their pose.
 */
static bool has_gradient(const km_system *system)
{
    for (const km_named_body *body = system->named + 1; body < system->named + system->n_named; body++) {
        const km_mobilizer kind = body->kind;
        const bool is_known = body->parent == KM_GROUND
                                  ? kind != KM_MOBILIZER_UNIVERSAL && kind != KM_MOBILIZER_BEND_STRETCH
                                  : kind == KM_MOBILIZER_PIN || kind == KM_MOBILIZER_BALL || kind == KM_MOBILIZER_WELD;
        if (!is_known)
            return false;
    }
    return true;
}

#define UNKNOWN_GRADIENT "a body has a universal or bend-stretch mobilizer, or slides on another body"

static km_status create_workspace(const void *data, int threads, void **out, km_error *err)
{
    (void)threads;
    const fixman *term = data;
    if (term->kT == 0 && !term->is_internal)
        return KM_OK;
    if (!has_gradient(term->system))
        return km_fail(err, KM_ERR_INPUT, "the Fixman correction has no forces where " UNKNOWN_GRADIENT "; remove it");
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
    for (int k = 1; tree->n_planned_constraints > 0 && k < tree->n_bodies; k++)
        load->body[k] = km_spatial_add_scaled(load->body[k], kT, determinant->wrench[k]);
    for (int t = 0; t < tree->n_tied; t++) {
        km_vec3 *force = &load->atom[system->cut.free_atoms[tree->tied[t]]];
        *force = km_add_scaled(*force, kT, KM_PARTICLES_OF_U(tree, determinant->force)[tree->tied[t]]);
    }
}

static double internal_kT(const km_state *state)
{
    return KM_BOLTZMANN * km_ramp_value(&state->fixman_temperature, state->time);
}

static bool is_locked(const km_state *state) { return km_redundant_constraint(&state->factor, state->kin.tree) >= 0; }

static km_status apply_fixman(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    const fixman *term = data;
    km_state *state = context->state;
    const double kT = term->is_internal ? internal_kT(state) : term->kT;
    if (kT == 0)
        return KM_OK;
    KM_TRY(term->is_internal ? km_state_factor(state, err) : km_factor_unlocked(state, err));
    if (is_locked(state))
        return KM_OK;
    km_determinant *determinant = &((fixman_workspace *)workspace)->determinant;
    km_determinant_descent(determinant, &state->factor, &state->kin);
    add_forces(term->system, kT, determinant, context->load);
    if (context->wants_energy && !term->is_internal)
        km_force_add_energy(context, 0, kT * km_half_log_determinant(&state->factor, state->kin.tree));
    return KM_OK;
}

static km_status add_fixman(km_system *system, fixman term, km_error *err)
{
    static const char *const terms[] = {KM_FIXMAN_TERM};
    const km_force_def def = {.terms = terms,
                              .n_terms = !term.is_internal,
                              .apply = apply_fixman,
                              .create_workspace = create_workspace,
                              .destroy_workspace = destroy_workspace};
    return km_add_element(system, def, &term, sizeof term, err);
}

km_status km_system_add_fixman(km_system *system, double temperature, km_error *err)
{
    KM_TRY(km_check_not_negative(temperature, "the temperature", err));
    if (!system->molecules)
        return km_fail(err, KM_ERR_INPUT, "the Fixman correction is for molecules; add them first");
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].def.apply == apply_fixman)
            return km_fail(err, KM_ERR_INPUT, "the system has its Fixman correction already");
    system->cut.wants_fixman &= temperature == 0;
    return add_fixman(system, (fixman){.system = system, .kT = KM_BOLTZMANN * temperature}, err);
}

km_status km_add_internal_fixman(km_system *system, km_error *err)
{
    if (!system->cut.wants_fixman || !has_gradient(system))
        return KM_OK;
    KM_TRY(km_system_name_forces(system, NULL, err));
    return add_fixman(system, (fixman){.system = system, .is_internal = true}, err);
}

const char *km_why_no_internal_fixman(const km_state *state)
{
    if (!state->system->cut.wants_fixman || internal_kT(state) == 0)
        return NULL;
    return !has_gradient(state->system) ? UNKNOWN_GRADIENT : is_locked(state) ? "some constraints are redundant" : NULL;
}

double km_internal_fixman_energy(const km_state *state)
{
    if (!state->system->cut.wants_fixman || internal_kT(state) == 0 || km_why_no_internal_fixman(state))
        return 0;
    return internal_kT(state) * km_half_log_determinant(&state->factor, state->kin.tree);
}
