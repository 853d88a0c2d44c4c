/* L-BFGS over the motions that the joints and constraints allow.
 *
 * A vector here is a motion of every body and particle in space, not a change of q: a straight line in q would swing
 * everything beyond a joint. The first guess at the Hessian is the mass matrix or, among Cartesian atoms, the
 * stiffness of their bonds and angles. A step is a drift of unit duration, which keeps the joints and constraints
 * closed.
 */
#include "studies/minimize.h"

#include "multibody/drift/drift.h"
#include "studies/assembly.h"
#include "studies/preconditioner.h"
#include "studies/stereo_barriers.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY = 16, PRECONDITIONED_MEMORY = 6, MAX_TRIALS = 24, PATIENCE = 300, WINDOW = 50 };
#define LARGEST_MOVE 0.25      /* rad, or typical lengths */
#define ATOMS_TOLERANCE 10     /* kJ/mol/nm */
#define SETTLED_FALL 1e-3      /* kJ/mol for each mobility, over a window of iterations */
#define BODIES_REDUCTION 1e-10 /* of a mechanism's first force */

/* Where the search stands. */
typedef struct point {
    double energy, noise, rms_force;
    double barriers; /* their part of the energy */
} point;

struct km_minimizer {
    km_state *state;
    const km_tree *tree;
    km_minimize_def def;
    double max_force; /* or NaN */
    km_arena arena;
    km_drift drift;
    int size;                          /* of a vector: six for each body, then three for each particle */
    int memory;                        /* pairs */
    km_preconditioner *preconditioner; /* or NULL */
    bool is_factored;                  /* the preconditioner, where the search stands */
    point trial;
    double *trial_gradient, *direction, *start_q, *terms;
    km_error *err;

    /* Carried from one iteration to the next */
    bool is_begun, is_done, is_converged;
    int iterations, idle;
    point here, best;
    double *gradient; /* as wrenches, without the part that the joints and constraints bear */
    double *s[MEMORY], *y[MEMORY], sy[MEMORY];
    int n_pairs, newest;
    double scale;                       /* on the first guess */
    double first_force, recent[WINDOW]; /* the energies of the last iterations */
    km_stereo_barriers barriers;
    km_variables variables;
};

km_minimize_def km_minimize_def_default(void)
{
    return (km_minimize_def){.tolerance = ATOMS_TOLERANCE, .max_iterations = 20000};
}

static km_spatial *bodies_of(double vector[]) { return (km_spatial *)vector; }
static km_vec3 *particles_of(const km_minimizer *m, double vector[])
{
    return (km_vec3 *)(bodies_of(vector) + m->tree->n_bodies);
}

static double dot(const km_minimizer *m, const double a[], const double b[])
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < m->size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_scaled(const km_minimizer *m, double to[], double scale, const double from[])
{
    for (int i = 0; i < m->size; i++)
        to[i] += scale * from[i];
}

/* Turns wrenches into `scale` times the allowed motion that they cause, in place. */
static void apply_inverse_mass(km_minimizer *m, double scale, double vector[])
{
    km_problem *problem = &m->state->problem;
    km_vec3 *particles = particles_of(m, vector), *x = KM_PARTICLES_OF_U(m->tree, problem->x);
    km_problem_clear(problem, m->tree);
    memcpy(problem->Z, vector, (size_t)m->tree->n_bodies * sizeof *problem->Z);
    for (int p = 0; p < m->tree->n_particles; p++)
        x[p] = km_scale(m->tree->particle_inverse_mass[p], particles[p]);
    km_factor_solve(&m->state->factor, &m->state->kin, problem);
    for (int k = 0; k < m->tree->n_bodies; k++)
        bodies_of(vector)[k] = km_spatial_scale(scale, problem->Z[k]);
    for (int p = 0; p < m->tree->n_particles; p++)
        particles[p] = km_scale(scale, x[p]);
}

/* The same with the first guess, whose motion may break constraints. */
static void apply_first_guess(km_minimizer *m, double scale, double vector[])
{
    if (!m->preconditioner) {
        apply_inverse_mass(m, scale, vector);
        return;
    }
    if (!m->is_factored)
        km_preconditioner_factor(m->preconditioner, m->state->atom_positions, particles_of(m, m->gradient));
    m->is_factored = true;
    for (int i = 0; i < m->size; i++)
        vector[i] *= scale;
    km_preconditioner_solve(m->preconditioner, particles_of(m, vector));
}

static void keep_allowed_part(km_minimizer *m, double motion[])
{
    for (int k = 1; k < m->tree->n_bodies; k++)
        bodies_of(motion)[k] = km_momentum(&m->state->kin.placements[k], bodies_of(motion)[k]);
    for (int p = 0; p < m->tree->n_particles; p++)
        particles_of(m, motion)[p] = km_scale(m->tree->particle_mass[p], particles_of(m, motion)[p]);
    apply_inverse_mass(m, 1, motion);
}

/* The force that is left on an atom is its mass times its acceleration from rest. A body's atoms count as equal.
 * A rotor with inertia and no mass counts by its torque. */
static km_status evaluate(km_minimizer *m, point *at, double gradient[])
{
    km_state *state = m->state;
    const km_system *system = state->system;
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, m->err));
    KM_TRY(km_state_factor(state, m->err));
    KM_TRY(km_state_potential_energy(state, &at->energy, m->terms, m->err));
    at->noise = 0;
    for (int t = 0; t < system->n_terms; t++) /* the force field works in single precision */
        at->noise += (system->molecules ? 1e-6 : 1e-12) * fabs(m->terms[t]);

    km_problem_clear(&state->problem, m->tree);
    km_state_add_loads(state, -1);
    at->barriers = km_stereo_barriers_add(&m->barriers, state, KM_PARTICLES_OF_U(m->tree, state->problem.x));
    at->energy += at->barriers;
    km_factor_solve(&state->factor, &state->kin, &state->problem);
    double squares = 0;
    int count = m->tree->n_particles;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        const int n = k < system->n_named ? 1 : system->cut.groups[k - system->n_named].n_owned;
        const km_placement *body = &state->kin.placements[k];
        const km_spatial wrench = bodies_of(gradient)[k] = km_momentum(body, state->problem.Z[k]);
        squares += body->mass > 0 ? body->mass / n * km_spatial_dot(wrench, state->problem.Z[k])
                                  : pow(km_norm(wrench.angular) / state->kin.length, 2);
        count += m->tree->joints[k].nu > 0 || k < system->n_named ? n : 0; /* fixed atoms do not dilute the mean */
    }
    for (int p = 0; p < m->tree->n_particles; p++) {
        const km_vec3 force = km_scale(m->tree->particle_mass[p], KM_PARTICLES_OF_U(m->tree, state->problem.x)[p]);
        particles_of(m, gradient)[p] = force;
        squares += km_dot(force, force);
    }
    at->rms_force = count ? sqrt(squares / (3 * count)) : 0;
    return KM_OK;
}

/* The two-loop recursion of Nocedal (1980). */
static void choose_direction(km_minimizer *m)
{
    double alpha[MEMORY] = {0}, *d = m->direction;
    for (int i = 0; i < m->size; i++)
        d[i] = -m->gradient[i];
    const int n_pairs = m->n_pairs < m->memory ? m->n_pairs : m->memory; /* a checkpoint may hold any count */
    for (int age = 0; age < n_pairs; age++) {
        const int i = (m->newest - age + m->memory) % m->memory;
        alpha[i] = dot(m, m->s[i], d) / m->sy[i];
        add_scaled(m, d, -alpha[i], m->y[i]);
    }
    apply_first_guess(m, m->scale, d);
    for (int age = n_pairs - 1; age >= 0; age--) {
        const int i = (m->newest - age + m->memory) % m->memory;
        add_scaled(m, d, alpha[i] - dot(m, m->y[i], d) / m->sy[i], m->s[i]);
    }
    keep_allowed_part(m, d);
}

static double largest_move(km_minimizer *m)
{
    double turn = 0, shift = 0;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        turn = fmax(turn, km_norm(bodies_of(m->direction)[k].angular));
        shift = fmax(shift, km_norm(bodies_of(m->direction)[k].linear));
    }
    for (int p = 0; p < m->tree->n_particles; p++)
        shift = fmax(shift, km_norm(particles_of(m, m->direction)[p]));
    return fmax(turn, shift / m->state->kin.length);
}

static km_status return_to_start(km_minimizer *m)
{
    km_state_set_q(m->state, m->start_q);
    km_state_place(m->state, KM_STAGE_POSITION);
    return km_state_factor(m->state, m->err);
}

static bool move_along(km_minimizer *m, double length)
{
    km_drift *drift = &m->drift;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        drift->W[k] = km_spatial_scale(length, bodies_of(m->direction)[k]);
        drift->momentum[k] = km_central_momentum(&m->state->kin.placements[k], drift->W[k]);
    }
    for (int p = 0; p < m->tree->n_particles; p++)
        KM_PARTICLES_OF_U(m->tree, drift->u)[p] = km_scale(length, particles_of(m, m->direction)[p]);
    if (!km_take_drift(drift, &m->state->kin, &m->state->factor, 1))
        return false;
    km_state_set_q(m->state, drift->q);
    return km_violation(m->state) <= KM_CONSTRAINT_LIMIT;
}

/* Backtracks until the energy falls enough. Where its change drowns in rounding, the slope decides (Hager and Zhang,
 * 2005). Gives the length of the step, or 0 with the state back at the start. */
static km_status search_line(km_minimizer *m, double *length)
{
    const double slope = dot(m, m->gradient, m->direction);
    memcpy(m->start_q, m->state->kin.q, (size_t)m->tree->nq * sizeof *m->start_q);
    *length = fmin(1, LARGEST_MOVE / largest_move(m));
    for (int trial = 0; trial < MAX_TRIALS && slope < 0; trial++) {
        double shrink = 0.3;
        /* A trial may leave the range in which a user's energy is defined. */
        const km_status status = move_along(m, *length) ? evaluate(m, &m->trial, m->trial_gradient) : KM_ERR_NUMERIC;
        if (status != KM_ERR_NUMERIC) {
            KM_TRY(status);
            const double rise = m->trial.energy - m->here.energy, expected = slope * *length;
            const bool blurred = fabs(rise) <= m->here.noise && -expected <= m->here.noise;
            const bool lower =
                blurred ? dot(m, m->trial_gradient, m->direction) <= -0.8 * slope : rise <= 1e-4 * expected;
            if (lower && isfinite(m->trial.rms_force))
                return KM_OK;
            shrink = fmin(0.5, fmax(0.1, -expected / (2 * (rise - expected))));
        }
        KM_TRY(return_to_start(m));
        *length *= shrink;
    }
    *length = 0;
    return KM_OK;
}

static void update_history(km_minimizer *m, double length)
{
    const double sy = length * (dot(m, m->trial_gradient, m->direction) - dot(m, m->gradient, m->direction));
    const int i = (m->newest + 1) % m->memory;
    for (int j = 0; sy > 0 && j < m->size; j++) {
        m->s[i][j] = length * m->direction[j];
        m->direction[j] = m->y[i][j] = m->trial_gradient[j] - m->gradient[j];
    }
    m->here = m->trial;
    memcpy(m->gradient, m->trial_gradient, (size_t)m->size * sizeof *m->gradient);
    m->is_factored = false;
    if (sy > 0) {
        m->newest = i;
        apply_first_guess(m, 1, m->direction);
        m->sy[i] = sy;
        m->scale = sy / dot(m, m->y[i], m->direction);
        m->n_pairs += m->n_pairs < m->memory;
    } else { /* the surface curves downwards, so be bolder */
        m->scale *= length == 1 ? 2 : 1;
    }
}

/* With nothing in the history, the masses say nothing of a step's length, so the first is a fixed share of the longest.
 */
static void reset_history(km_minimizer *m)
{
    m->n_pairs = 0;
    m->scale = 1;
    if (m->preconditioner)
        return;
    choose_direction(m);
    m->scale = 0.2 * LARGEST_MOVE / largest_move(m);
}

/* Ending */

bool km_has_force_without_energy(const km_state *state)
{
    const km_system *system = state->system;
    for (const km_force *force = system->forces; force < system->forces + system->n_forces; force++)
        if (force->def.n_terms == 0 && !force->def.uses_velocity &&
            (force->group < 0 || km_state_strength(state, force->group) > 0))
            return true;
    return false;
}

void km_minimizer_set_max_force(km_minimizer *m, double force) { m->max_force = force; }

/* A torque counts as the force that has it at a typical length. */
double km_minimizer_largest_force(const km_minimizer *m)
{
    double largest = 0;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        const km_spatial wrench = bodies_of(m->gradient)[k];
        largest = fmax(largest, fmax(km_norm(wrench.linear), km_norm(wrench.angular) / m->state->kin.length));
    }
    for (int p = 0; p < m->tree->n_particles; p++)
        largest = fmax(largest, km_norm(particles_of(m, m->gradient)[p]));
    return largest;
}

/* A large body spreads its force thinly over its atoms, so with bodies a small force proves nothing until the energy
 * has stopped falling too. A mechanism has no scale of force but its own. */
static bool has_converged(const km_minimizer *m, bool has_stalled)
{
    if (!isnan(m->max_force))
        return km_minimizer_largest_force(m) <= m->max_force &&
               (!m->def.by_force_alone || m->here.rms_force <= m->def.tolerance);
    if (m->def.by_force_alone || m->def.tolerance != ATOMS_TOLERANCE)
        return m->here.rms_force <= m->def.tolerance;
    if (!m->state->system->molecules)
        return m->here.rms_force <= BODIES_REDUCTION * m->first_force ||
               (has_stalled && !km_has_force_without_energy(m->state));
    const bool has_settled =
        m->iterations >= WINDOW && m->recent[m->iterations % WINDOW] - m->here.energy <= SETTLED_FALL * m->tree->nu;
    return m->here.rms_force <= ATOMS_TOLERANCE && (m->tree->particle_u == 0 || has_settled || has_stalled);
}

static km_status start_here(km_minimizer *m)
{
    m->is_factored = false;
    KM_TRY(evaluate(m, &m->here, m->gradient));
    if (!isfinite(m->here.energy) || !isfinite(m->here.rms_force))
        return km_fail(m->err, KM_ERR_NUMERIC, "the energy at the start is not finite; are two atoms in one place?");
    reset_history(m);
    m->best = m->here;
    m->idle = 0;
    return KM_OK;
}

/* A barrier that still bears a load once the clashes are gone is in the way of the true minimum. */
static km_status test_convergence(km_minimizer *m, bool has_stalled)
{
    if ((has_stalled || has_converged(m, false)) && m->here.barriers > 0) {
        km_stereo_barriers_lower(&m->barriers);
        KM_TRY(start_here(m));
        has_stalled = false;
    }
    m->is_converged = has_converged(m, has_stalled);
    m->is_done = m->is_converged || has_stalled || m->iterations >= m->def.max_iterations;
    m->recent[m->iterations % WINDOW] = m->here.energy;
    return KM_OK;
}

/* Iterating */

static km_status begin(km_minimizer *m)
{
    memset(m->state->kin.u, 0, (size_t)m->tree->nu * sizeof *m->state->kin.u);
    km_state_velocities_changed(m->state);
    KM_TRY(km_assemble_if_needed(m->state, m->err));
    km_stereo_barriers_raise(&m->barriers, m->state);
    KM_TRY(start_here(m));
    m->is_begun = true;
    m->iterations = 0;
    m->first_force = m->here.rms_force;
    return test_convergence(m, false);
}

km_status km_minimizer_iterate(km_minimizer *m, km_error *err)
{
    m->err = err;
    if (!m->is_begun)
        return begin(m);
    km_state_place(m->state, KM_STAGE_POSITION);
    KM_TRY(km_state_factor(m->state, err));
    double length;
    choose_direction(m);
    KM_TRY(search_line(m, &length));
    if (length == 0 && m->n_pairs == 0)
        return test_convergence(m, true);
    if (length > 0)
        update_history(m, length);
    else
        reset_history(m);
    const bool better = m->here.energy < m->best.energy - m->best.noise || m->here.rms_force < 0.9 * m->best.rms_force;
    m->idle = better ? 0 : m->idle + 1;
    m->best = better ? m->here : m->best;
    m->iterations++;
    return test_convergence(m, m->idle > PATIENCE);
}

bool km_minimizer_is_done(const km_minimizer *m) { return m->is_done; }

km_minimize_report km_minimizer_report(const km_minimizer *m)
{
    return (km_minimize_report){m->iterations, m->here.energy - m->here.barriers, m->here.rms_force, m->is_converged};
}

/* Its life */

/* docs/cluster.md lists these names, as part of the checkpoint format. */
static void list_variables(km_minimizer *m)
{
    km_variables *list = &m->variables;
    list->arena = &m->arena;
    KM_LIST_NUMBER(list, "is_begun", m->is_begun);
    KM_LIST_WITHIN(list, "iterations", &m->iterations, 1, 0, INT_MAX - 1);
    KM_LIST_WITHIN(list, "idle", &m->idle, 1, 0, PATIENCE);
    KM_LIST_STRUCTS(list, "here", &m->here, 1);
    KM_LIST_STRUCTS(list, "best", &m->best, 1);
    KM_LIST_NUMBERS(list, "gradient", m->gradient, m->size);
    KM_LIST_NUMBERS(list, "s", m->s[0], (size_t)m->memory * (size_t)m->size);
    KM_LIST_NUMBERS(list, "y", m->y[0], (size_t)m->memory * (size_t)m->size);
    KM_LIST_NUMBERS(list, "sy", m->sy, m->memory);
    KM_LIST_WITHIN(list, "pairs", &m->n_pairs, 1, 0, MEMORY);
    KM_LIST_WITHIN(list, "newest", &m->newest, 1, 0, MEMORY - 1);
    KM_LIST_NUMBER(list, "scale", m->scale);
    KM_LIST_NUMBER(list, "first_force", m->first_force);
    KM_LIST_NUMBERS(list, "recent", m->recent, WINDOW);
    KM_LIST_NUMBERS(list, "onsets", m->barriers.onsets, m->barriers.count);
    for (int k = 0; k < list->count; k++)
        list->items[k].expendable = true;
}

const km_variables *km_minimizer_variables(const km_minimizer *m) { return &m->variables; }
void km_minimizer_restart(km_minimizer *m) { m->is_begun = false; }

static void reserve(km_minimizer *m)
{
    km_drift_reserve(&m->drift, m->tree, &m->arena);
    m->gradient = KM_NEW(&m->arena, double, m->size);
    m->trial_gradient = KM_NEW(&m->arena, double, m->size);
    m->direction = KM_NEW(&m->arena, double, m->size);
    m->start_q = KM_NEW(&m->arena, double, m->tree->nq);
    m->terms = KM_NEW(&m->arena, double, m->state->system->n_terms);
    m->barriers = km_stereo_barriers_find(m->state->system, &m->arena);
    m->preconditioner = km_preconditioner_create(m->state->system, &m->arena);
    m->memory = m->preconditioner ? PRECONDITIONED_MEMORY : MEMORY;
    const size_t memory = (size_t)m->memory;
    double *pairs = KM_NEW(&m->arena, double, 2 * (size_t)m->size * memory);
    for (size_t i = 0; pairs && i < memory; i++) {
        m->s[i] = pairs + i * (size_t)m->size;
        m->y[i] = pairs + (memory + i) * (size_t)m->size;
    }
    list_variables(m);
}

km_status km_minimizer_create(km_state *state, const km_minimize_def *def, km_minimizer **out, km_error *err)
{
    *out = NULL;
    if (!isfinite(def->tolerance) || def->tolerance <= 0)
        return km_fail(err, KM_ERR_INPUT, "the tolerance is %g; give a positive one", def->tolerance);
    km_minimizer *m = calloc(1, sizeof *m);
    if (!m)
        return km_no_memory(err, "the minimizer");
    const km_tree *tree = state->kin.tree;
    *m = (km_minimizer){.state = state, .tree = tree, .def = *def, .size = 6 * tree->n_bodies + 3 * tree->n_particles};
    m->max_force = NAN;
    km_state_set_fixman_temperature(state, km_ramp_constant(0));
    reserve(m);
    if (m->arena.failed) {
        km_minimizer_destroy(m);
        return km_no_memory(err, "the minimizer");
    }
    *out = m;
    return KM_OK;
}

void km_minimizer_destroy(km_minimizer *m)
{
    if (m)
        km_arena_free(&m->arena);
    free(m);
}

km_status km_minimize(km_state *state, const km_minimize_def *def, km_minimize_report *report, km_error *err)
{
    km_minimizer *m;
    km_minimize_report found = {0};
    km_status status = km_minimizer_create(state, def, &m, err);
    for (bool go_on = true; status == KM_OK && go_on;) {
        status = km_minimizer_iterate(m, err);
        found = km_minimizer_report(m);
        go_on = status == KM_OK && (found.iterations == 0 || !def->progress || def->progress(def->user, &found)) &&
                !m->is_done;
    }
    km_minimizer_destroy(m);
    if (report)
        *report = found;
    return status;
}
