/* Finds the modes. In a basis of allowed motions that is orthonormal by mass, they are the Hessian's eigenvectors. */
#include "studies/modes/modes.h"

#include "base/math/dense.h"
#include "base/math/superpose.h"
#include "multibody/mobilizer.h"
#include "system/elements/element.h"

#include <stdlib.h>

/* In 1/ps^2, which is 0.5/cm. Below it a molecule's motion may be a free one that is disturbed. */
#define NEAR_ZERO_EIGENVALUE 0.01

/* What is needed only until the modes are found. */
typedef struct search {
    km_arena arena;
    km_modes *modes;
    const km_modes_def *def;
    int count;          /* of motions in the basis */
    double *basis;      /* those */
    double *hessian;    /* in that basis; then its eigenvectors */
    double *unbalanced; /* the force in the rest state */
    double noise;       /* of the Hessian's elements */
    double swing;       /* a squared frequency that the unbalanced force alone could cause */
    bool is_driven;     /* a force pushes along a free motion, by far more than rounding could */
    bool given_up;
} search;

km_modes_def km_modes_def_default(void) { return (km_modes_def){0}; }

/* Where nothing turns, as among point masses, the bodies tell nothing of the size, and the rods and springs do. */
static double size_of_mechanism(const km_state *state)
{
    const km_system *system = state->system;
    for (int k = 1; k < system->n_named; k++)
        if (km_mobilizer_turn_count(system->named[k].kind) > 0)
            return state->kin.length;
    double shortest = km_shortest_spring(state);
    for (int c = 0; c < system->n_constraints; c++)
        if (system->constraints[c].type == KM_CONSTRAINT_DISTANCE)
            shortest = fmin(shortest, state->kin.constraint_shapes[c].length);
    return isnormal(shortest) ? shortest : state->kin.length;
}

/* For molecules the size is their radius of gyration. */
static void weigh(km_modes *modes)
{
    const km_state *state = modes->rest;
    const km_system *system = state->system;
    modes->size = system->molecules ? state->kin.length : size_of_mechanism(state);
    if (system->molecules) {
        const km_vec3 centre = km_centroid(system->n_atoms, state->atom_positions, system->cut.mass);
        double moment = 0;
        for (int i = 0; i < system->n_atoms; i++) {
            const km_vec3 arm = km_sub(state->atom_positions[i], centre);
            moment += system->cut.mass[i] * km_dot(arm, arm);
            modes->mass += system->cut.mass[i];
        }
        modes->size = moment > 0 ? sqrt(moment / modes->mass) : modes->size;
    }
    for (int k = 1; k < system->n_named; k++)
        modes->mass += state->kin.placements[k].mass;
}

static km_status come_to_rest(km_modes *modes, km_state *state, km_error *err)
{
    KM_TRY(km_state_create(state->system, 1, &modes->rest, err));
    KM_TRY(km_state_create(state->system, state->threads, &modes->probe, err));
    KM_TRY(km_state_copy(modes->probe, state, err));
    /* With no iterations the minimizer only stops the state, assembles it and measures the force. */
    km_minimize_def look = km_minimize_def_default();
    km_minimize_report found;
    look.max_iterations = 0;
    KM_TRY(km_minimize(modes->probe, &look, &found, err));
    modes->report.rms_force = found.rms_force;
    KM_TRY(km_project(modes->probe, err));
    KM_TRY(km_state_copy(modes->rest, modes->probe, err));
    km_state_place(modes->rest, KM_STAGE_POSITION);
    KM_TRY(km_state_check_rank(modes->rest, err));
    weigh(modes);
    return km_state_factor(modes->rest, err);
}

static km_status choose_basis(search *work, km_error *err)
{
    km_modes *modes = work->modes;
    const size_t nu = (size_t)modes->nu;
    double *rigid = KM_NEW(&work->arena, double, KM_RIGID_MOTIONS *nu);
    work->unbalanced = KM_NEW(&work->arena, double, nu);
    modes->scratch = KM_NEW(&modes->arena, double, 3 * nu);
    modes->squares = KM_NEW(&modes->arena, double, nu);
    modes->shapes = KM_NEW(&modes->arena, double, nu *nu);
    if (work->arena.failed || modes->arena.failed)
        return km_no_memory(err, "the modes");
    KM_TRY(km_find_rigid_motions(modes, rigid, &modes->report.free_motions, err));
    work->count = modes->nu - modes->rest->factor.rank - modes->report.free_motions;
    if (work->count <= 0)
        return KM_OK;
    work->basis = KM_NEW(&work->arena, double, nu *(size_t)work->count);
    work->hessian = KM_NEW(&work->arena, double, (size_t)work->count *(size_t)work->count);
    if (work->arena.failed)
        return km_no_memory(err, "the modes");
    return km_find_allowed_motions(modes, rigid, modes->report.free_motions, work->count, modes->shapes, work->basis,
                                   err);
}

/* Each element is found twice, so the differences tell the noise. */
static void symmetrize(search *work)
{
    const size_t n = (size_t)work->count;
    double squares = 0;
    for (size_t j = 0; j < n; j++)
        for (size_t i = 0; i < j; i++) {
            const double half_difference = (work->hessian[j + i * n] - work->hessian[i + j * n]) / 2;
            work->hessian[i + j * n] += half_difference;
            squares += 2 * half_difference * half_difference;
        }
    work->noise = sqrt(squares) / (double)n;
}

/* A molecule on one tether turns freely about it, but whatever pull a minimizer has left there makes it a pendulum.
 * This bounds the squared frequency of that, from the probe's accelerations in the rest state. */
static double square_of_leftover_pull(const km_modes *modes)
{
    const km_state *state = modes->probe;
    const km_system *system = state->system;
    km_vec3 pull = {0};
    for (int i = 0; i < system->n_atoms; i++) {
        const km_spatial A = km_carrier_motion(&system->tree, system->carrier_of_atom[i], state->A, state->u_dot);
        pull = km_add_scaled(pull, system->cut.mass[i],
                             km_motion_outward(A, km_arm_of(state, km_point_at_atom(i))).linear);
    }
    return fmin(NEAR_ZERO_EIGENVALUE, 10 * km_norm(pull) / (modes->mass * modes->size));
}

static km_status form_hessian(search *work, km_error *err)
{
    km_modes *modes = work->modes;
    const km_modes_def *def = work->def;
    const size_t nu = (size_t)modes->nu;
    KM_TRY(km_unbalanced_force(modes, work->unbalanced, err));
    work->swing = square_of_leftover_pull(modes);
    modes->probe->holds_rank = true; /* a straight step leaves the constraints, where their rank may seem higher */
    for (int j = 0; j < work->count; j++) {
        KM_TRY(km_apply_hessian(modes, work->basis + (size_t)j * nu, modes->shapes + (size_t)j * nu, err));
        work->given_up = def->progress && !def->progress(def->user, j + 1, work->count);
        if (work->given_up)
            return KM_OK;
    }
    KM_TRY(
        km_dense_multiply(true, work->count, work->count, modes->nu, work->basis, modes->shapes, work->hessian, err));
    symmetrize(work);
    return KM_OK;
}

/* The size below which a squared frequency cannot be told from zero, in double precision. */
static double least_square(const search *work)
{
    const km_modes *modes = work->modes;
    const double stiffest = fmax(fabs(modes->squares[0]), fabs(modes->squares[work->count - 1]));
    /* Where nothing is stiff, the rounding of the loads is all that is left. */
    const km_state *probe = modes->probe;
    double load = 0;
    for (int k = 1; k < probe->system->tree.n_bodies; k++)
        load += km_norm(probe->of_position.body[k].linear);
    return 1e-11 * stiffest + 1e-8 * load / (modes->mass * modes->size);
}

/* Pair forces are noisier. But a soft mode moves many atoms, so a difference along it is far more exact than the
 * Hessian's elements, and a frequency that it does not confirm is noise. Among the softest, where noise often
 * agrees with itself roughly, the frequencies must agree to 2%. */
static km_status confirm(search *work, const double shape[], double square, bool *confirmed, km_error *err)
{
    *confirmed = !work->modes->rest->system->molecules || fabs(square) > 10 * work->noise;
    if (*confirmed)
        return KM_OK;
    double again;
    KM_TRY(km_curvature_along(work->modes, shape, &again, err));
    const double share = fabs(square) < fmin(NEAR_ZERO_EIGENVALUE, work->noise) ? 0.04 : 1;
    *confirmed = fabs(again - square) < share * fmin(fabs(again), fabs(square));
    return KM_OK;
}

/* An eigenvector's sign is arbitrary, so its largest element is made positive. */
static void copy_shape(int nu, const double from[], double to[])
{
    int largest = 0;
    for (int j = 1; j < nu; j++)
        largest = fabs(from[j]) > fabs(from[largest]) * (1 + 1e-6) ? j : largest;
    const double sign = from[largest] < 0 ? -1 : 1;
    for (int j = 0; j < nu; j++)
        to[j] = sign * from[j];
}

/* Drops the free motions, and finds how far the forces would move the rest. */
static km_status sort_out(search *work, km_error *err)
{
    km_modes *modes = work->modes;
    km_modes_report *report = &modes->report;
    const size_t nu = (size_t)modes->nu;
    const double least = fmax(least_square(work), work->swing);
    double squares = 0;
    for (int k = 0; k < work->count; k++) {
        const double *shape = modes->shapes + (size_t)k * nu, square = modes->squares[k];
        const double modal_force = km_dense_dot(modes->nu, shape, work->unbalanced);
        bool is_mode = fabs(square) > least;
        if (is_mode)
            KM_TRY(confirm(work, shape, square, &is_mode, err));
        if (!is_mode) {
            report->free_motions++;
            work->is_driven |= fabs(modal_force) > fmax(least, work->noise) * modes->size * sqrt(modes->mass) * 100;
            continue;
        }
        squares += modal_force * modal_force / (square * square);
        report->negative += square < 0;
        modes->squares[report->count] = square;
        copy_shape(modes->nu, shape, modes->shapes + (size_t)report->count++ * nu);
    }
    report->distance = sqrt(squares / modes->mass);
    return KM_OK;
}

/* At a mechanism's equilibrium, only a force without an energy makes the Hessian far from symmetric. */
static bool is_circulatory(const search *work)
{
    const km_modes *modes = work->modes;
    const km_system *system = modes->rest->system;
    bool lacks_energy = false;
    for (int f = 0; f < system->n_forces; f++)
        lacks_energy |= system->forces[f].def.n_terms == 0;
    return lacks_energy && !system->molecules && modes->report.count > 0 &&
           work->noise > 1e-3 * fabs(modes->squares[modes->report.count - 1]);
}

static void warn(const search *work)
{
    const km_modes *modes = work->modes;
    const km_modes_report *report = &modes->report;
    const km_notes *notes = &work->def->notes;
    const double allowed = 0.03 * modes->size; /* for a protein, about the thermal amplitude of its lowest mode */
    if (work->is_driven)
        km_note(notes, KM_NOTE_WARNING,
                "this is no equilibrium: a force drives a motion that nothing resists; minimize first, or hold it");
    else if (report->distance > allowed)
        km_note(notes, KM_NOTE_WARNING,
                "this is not a minimum, so the low modes are unreliable: the RMS force is %.3g, and the equilibrium is "
                "about %.2g away; minimize first, in the same mobility and to a lower tolerance",
                report->rms_force, report->distance);
    else if (is_circulatory(work))
        km_note(notes, KM_NOTE_WARNING,
                "some force is not the slope of an energy; the modes leave out that part of it, so the true "
                "frequencies differ, and the motion may grow");
    if (report->negative > 0)
        km_note(notes, KM_NOTE_WARNING,
                "the energy falls along %d of the %d modes, whose imaginary frequencies are given as negative and add "
                "nothing to B-factors; minimize further, in the same mobility, or start off this saddle",
                report->negative, report->count);
}

static km_status find_modes(search *work, km_state *state, km_error *err)
{
    km_modes *modes = work->modes;
    KM_TRY(come_to_rest(modes, state, err));
    KM_TRY(choose_basis(work, err));
    if (work->count <= 0)
        return KM_OK;
    KM_TRY(form_hessian(work, err));
    if (work->given_up)
        return KM_OK;
    KM_TRY(km_dense_eigen(work->count, work->hessian, modes->squares, err));
    KM_TRY(
        km_dense_multiply(false, modes->nu, work->count, work->count, work->basis, work->hessian, modes->shapes, err));
    KM_TRY(sort_out(work, err));
    warn(work);
    return KM_OK;
}

km_status km_check_size_for_modes(const km_system *system, km_error *err)
{
    if (system->pools)
        return km_fail(err, KM_ERR_INPUT, "modes are for closed systems; remove the `reservoir`");
    if (system->tree.nu > KM_MAX_MODE_MOBILITIES)
        return km_fail(err, KM_ERR_INPUT,
                       "there are %d mobilities, and the limit for modes is %d; use torsion mobility, make domains "
                       "rigid, or leave out the water",
                       system->tree.nu, KM_MAX_MODE_MOBILITIES);
    return KM_OK;
}

km_status km_modes_create(km_state *state, const km_modes_def *def, km_modes **out, km_error *err)
{
    *out = NULL;
    KM_TRY(km_check_size_for_modes(state->system, err));
    km_modes *modes = calloc(1, sizeof *modes);
    if (!modes)
        return km_no_memory(err, "the modes");
    modes->nu = state->system->tree.nu;
    search work = {.modes = modes, .def = def};
    const km_status status = find_modes(&work, state, err);
    km_arena_free(&work.arena);
    if (status == KM_OK && !work.given_up)
        *out = modes;
    else
        km_modes_destroy(modes);
    return status;
}

void km_modes_destroy(km_modes *modes)
{
    if (!modes)
        return;
    km_state_destroy(modes->probe);
    km_state_destroy(modes->rest);
    km_arena_free(&modes->arena);
    free(modes);
}
