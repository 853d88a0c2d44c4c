/* L-BFGS over the motions that the joints and constraints allow.
 *
 * A vector here is a motion of every body and particle in space, not a change of q: a straight line in q would swing
 * everything beyond a joint. The inverse mass matrix is the first guess at the inverse Hessian, and a step is a flight
 * of unit duration, which keeps the joints and constraints closed. */
#include "multibody/flight/flight.h"
#include "studies/assembly.h"

#include <string.h>

enum { MEMORY = 16, MAX_TRIALS = 24, PATIENCE = 300 };
#define LARGEST_MOVE 0.25 /* rad, or typical lengths */

/* Where the search stands. */
typedef struct point {
    double energy, noise, rms_force;
    double *gradient; /* as wrenches, without the part that the joints and constraints bear */
} point;

typedef struct minimizer {
    km_state *state;
    const km_tree *tree;
    km_arena arena;
    km_flight flight;
    int size; /* of a vector: six for each body, then three for each particle */
    point here, trial;
    double *direction, *start_q, *terms;
    double *s[MEMORY], *y[MEMORY], sy[MEMORY];
    int n_pairs, newest;
    double scale; /* on the inverse mass */
    km_error *err;
} minimizer;

km_minimize_def km_minimize_def_default(void) { return (km_minimize_def){.tolerance = 10, .max_iterations = 20000}; }

static km_spatial *bodies_of(double vector[]) { return (km_spatial *)vector; }
static km_vec3 *particles_of(const minimizer *m, double vector[])
{
    return (km_vec3 *)(bodies_of(vector) + m->tree->n_bodies);
}

static double dot(const minimizer *m, const double a[], const double b[])
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < m->size; i++)
        sum += a[i] * b[i];
    return sum;
}

static void add_scaled(const minimizer *m, double to[], double scale, const double from[])
{
    for (int i = 0; i < m->size; i++)
        to[i] += scale * from[i];
}

/* Turns wrenches into `scale` times the allowed motion that they cause, in place. */
static void respond(minimizer *m, double scale, double vector[])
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

static void keep_allowed_part(minimizer *m, double motion[])
{
    for (int k = 1; k < m->tree->n_bodies; k++)
        bodies_of(motion)[k] = km_momentum(&m->state->kin.placements[k], bodies_of(motion)[k]);
    for (int p = 0; p < m->tree->n_particles; p++)
        particles_of(m, motion)[p] = km_scale(m->tree->particle_mass[p], particles_of(m, motion)[p]);
    respond(m, 1, motion);
}

/* The force that is left on an atom is its mass times its acceleration from rest. A body's atoms count as equal.
 * A rotor with inertia and no mass counts by its torque. */
static km_status evaluate(minimizer *m, point *at)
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
    km_factor_solve(&state->factor, &state->kin, &state->problem);
    double squares = 0;
    int count = m->tree->n_particles;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        const int n = k < system->n_named ? 1 : system->cut.groups[k - system->n_named].n_owned;
        const km_placement *body = &state->kin.placements[k];
        const km_spatial wrench = bodies_of(at->gradient)[k] = km_momentum(body, state->problem.Z[k]);
        squares += body->mass > 0 ? body->mass / n * km_spatial_dot(wrench, state->problem.Z[k])
                                  : pow(km_norm(wrench.angular) / state->kin.length, 2);
        count += m->tree->joints[k].nu > 0 || k < system->n_named ? n : 0; /* fixed atoms do not dilute the mean */
    }
    for (int p = 0; p < m->tree->n_particles; p++) {
        const km_vec3 force = km_scale(m->tree->particle_mass[p], KM_PARTICLES_OF_U(m->tree, state->problem.x)[p]);
        particles_of(m, at->gradient)[p] = force;
        squares += km_dot(force, force);
    }
    at->rms_force = count ? sqrt(squares / (3 * count)) : 0;
    return KM_OK;
}

/* The two-loop recursion of Nocedal (1980). */
static void choose_direction(minimizer *m)
{
    double alpha[MEMORY] = {0}, *d = m->direction;
    for (int i = 0; i < m->size; i++)
        d[i] = -m->here.gradient[i];
    for (int age = 0; age < m->n_pairs; age++) {
        const int i = (m->newest - age + MEMORY) % MEMORY;
        alpha[i] = dot(m, m->s[i], d) / m->sy[i];
        add_scaled(m, d, -alpha[i], m->y[i]);
    }
    respond(m, m->scale, d);
    for (int age = m->n_pairs - 1; age >= 0; age--) {
        const int i = (m->newest - age + MEMORY) % MEMORY;
        add_scaled(m, d, alpha[i] - dot(m, m->y[i], d) / m->sy[i], m->s[i]);
    }
    keep_allowed_part(m, d);
}

static double largest_move(minimizer *m)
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

static km_status return_to_start(minimizer *m)
{
    km_state_set_q(m->state, m->start_q);
    km_state_place(m->state, KM_STAGE_POSITION);
    return km_state_factor(m->state, m->err);
}

static bool move_along(minimizer *m, double length)
{
    km_flight *flight = &m->flight;
    for (int k = 1; k < m->tree->n_bodies; k++) {
        flight->W[k] = km_spatial_scale(length, bodies_of(m->direction)[k]);
        flight->momentum[k] = km_central_momentum(&m->state->kin.placements[k], flight->W[k]);
    }
    for (int p = 0; p < m->tree->n_particles; p++)
        KM_PARTICLES_OF_U(m->tree, flight->u)[p] = km_scale(length, particles_of(m, m->direction)[p]);
    if (!km_fly(flight, &m->state->kin, &m->state->factor, 1))
        return false;
    km_state_set_q(m->state, flight->q);
    return km_violation(m->state) <= KM_CONSTRAINT_LIMIT;
}

/* Backtracks until the energy falls enough. Where its change drowns in rounding, the slope decides (Hager and Zhang,
 * 2005). Gives the length of the step, or 0 with the state back at the start. */
static km_status search_line(minimizer *m, double *length)
{
    const double slope = dot(m, m->here.gradient, m->direction);
    memcpy(m->start_q, m->state->kin.q, (size_t)m->tree->nq * sizeof *m->start_q);
    *length = fmin(1, LARGEST_MOVE / largest_move(m));
    for (int trial = 0; trial < MAX_TRIALS && slope < 0; trial++) {
        double shrink = 0.3;
        if (move_along(m, *length)) {
            KM_TRY(evaluate(m, &m->trial));
            const double rise = m->trial.energy - m->here.energy, expected = slope * *length;
            const bool blurred = fabs(rise) <= m->here.noise && -expected <= m->here.noise;
            const bool lower =
                blurred ? dot(m, m->trial.gradient, m->direction) <= -0.8 * slope : rise <= 1e-4 * expected;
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

static void learn(minimizer *m, double length)
{
    const double sy = length * (dot(m, m->trial.gradient, m->direction) - dot(m, m->here.gradient, m->direction));
    if (sy > 0) {
        const int i = m->newest = (m->newest + 1) % MEMORY;
        for (int j = 0; j < m->size; j++) {
            m->s[i][j] = length * m->direction[j];
            m->direction[j] = m->y[i][j] = m->trial.gradient[j] - m->here.gradient[j];
        }
        respond(m, 1, m->direction);
        m->sy[i] = sy;
        m->scale = sy / dot(m, m->y[i], m->direction);
        m->n_pairs += m->n_pairs < MEMORY;
    } else { /* the surface curves downwards, so be bolder */
        m->scale *= length == 1 ? 2 : 1;
    }
    const point old = m->here;
    m->here = m->trial;
    m->trial = old;
}

/* With nothing learnt, the first step is as long as is allowed. */
static void forget(minimizer *m)
{
    m->n_pairs = 0;
    m->scale = 1;
    choose_direction(m);
    m->scale = 0.2 * LARGEST_MOVE / largest_move(m);
}

static km_status descend(minimizer *m, const km_minimize_def *def, km_minimize_report *report)
{
    KM_TRY(evaluate(m, &m->here));
    if (!isfinite(m->here.energy) || !isfinite(m->here.rms_force))
        return km_fail(m->err, KM_ERR_NUMERIC, "the energy at the start is not finite; are two atoms in one place?");
    forget(m);
    point best = m->here;
    for (int idle = 0;; report->iterations++) {
        report->energy = m->here.energy;
        report->rms_force = m->here.rms_force;
        report->converged = m->here.rms_force <= def->tolerance;
        const bool go_on = report->iterations == 0 || !def->progress || def->progress(def->user, report);
        if (!go_on || report->converged || report->iterations >= def->max_iterations || idle > PATIENCE)
            return KM_OK;

        double length;
        choose_direction(m);
        KM_TRY(search_line(m, &length));
        if (length > 0)
            learn(m, length);
        else if (m->n_pairs > 0)
            forget(m);
        else
            return KM_OK;

        const bool better = m->here.energy < best.energy - best.noise || m->here.rms_force < 0.9 * best.rms_force;
        idle = better ? 0 : idle + 1;
        best = better ? m->here : best;
    }
}

km_status km_minimize(km_state *state, const km_minimize_def *def, km_minimize_report *report, km_error *err)
{
    if (!isfinite(def->tolerance) || def->tolerance <= 0)
        return km_fail(err, KM_ERR_INPUT, "the tolerance is %g; give a positive one", def->tolerance);
    const km_tree *tree = state->kin.tree;
    memset(state->kin.u, 0, (size_t)tree->nu * sizeof *state->kin.u);
    km_state_speeds_changed(state);
    KM_TRY(km_assemble_if_needed(state, err));

    minimizer m = {.state = state, .tree = tree, .size = 6 * tree->n_bodies + 3 * tree->n_particles, .err = err};
    km_flight_reserve(&m.flight, tree, &m.arena);
    m.here.gradient = KM_NEW(&m.arena, double, m.size);
    m.trial.gradient = KM_NEW(&m.arena, double, m.size);
    m.direction = KM_NEW(&m.arena, double, m.size);
    m.start_q = KM_NEW(&m.arena, double, tree->nq);
    m.terms = KM_NEW(&m.arena, double, state->system->n_terms);
    for (int i = 0; i < MEMORY; i++) {
        m.s[i] = KM_NEW(&m.arena, double, m.size);
        m.y[i] = KM_NEW(&m.arena, double, m.size);
    }
    km_minimize_report found = {0};
    const km_status status = m.arena.failed ? km_no_memory(err, "the minimizer") : descend(&m, def, &found);
    km_arena_free(&m.arena);
    if (report)
        *report = found;
    return status;
}
