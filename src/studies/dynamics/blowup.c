#include "studies/dynamics/blowup.h"

#include "base/math/box.h"
#include "multibody/passes.h"

#include <float.h>

#define LONGEST_MOVE 0.2 /* nm in a step; thermal motion covers a tenth of that */

typedef struct speed_check {
    const km_state *state;
    double limit;
    int too_fast[KM_MAX_PARTS]; /* the first such body of each batch, or 0 */
} speed_check;

static void check_batch(void *context, km_span bodies, int batch)
{
    speed_check *check = context;
    const km_spatial *V = check->state->kin.V;
    const int n_named = check->state->system->n_named;
    int k = bodies.begin;
    while (k < bodies.end && isfinite(km_spatial_dot(V[k], V[k])) &&
           (k < n_named || km_dot(V[k].linear, V[k].linear) <= check->limit))
        k++;
    check->too_fast[batch] = k < bodies.end ? k : 0;
}

km_status km_check_velocities(km_state *state, double step, double speed_bound, km_error *err)
{
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_state_place(state, KM_STAGE_VELOCITY);
    const double limit = step > 0 ? LONGEST_MOVE * LONGEST_MOVE / (step * step) : DBL_MAX;
    speed_check check; /* not zeroed as a whole, which a small tree would feel */
    check.state = state;
    check.limit = limit;
    km_for_each_batch(kin, check_batch, &check);
    for (int batch = 0; batch < km_count_batches(kin); batch++)
        if (check.too_fast[batch])
            return km_fail(err, KM_ERR_NUMERIC, "%s moved too fast",
                           km_describe_body(state->system, check.too_fast[batch]).text);
    const km_vec3 *v = KM_PARTICLES_OF_U(tree, kin->u);
    for (int p = 0; speed_bound > limit && p < tree->n_particles; p++)
        if (!(km_dot(v[p], v[p]) <= limit))
            return km_fail(err, KM_ERR_NUMERIC, "%s reached a speed of %.3g nm/ps",
                           km_atom_label(&state->system->molecules->structure, state->system->cut.free_atoms[p]).text,
                           km_norm(v[p]));
    return KM_OK;
}

static int count_named_mobilities(const km_system *system)
{
    const km_joint *last = &system->tree.joints[system->n_named - 1];
    return system->n_named > 1 ? last->first_u + last->nu : 0;
}

km_status km_check_reversals(km_stability *so_far, const km_state *state, const double before[], double kinetic,
                             double thermal, km_error *err)
{
    enum { CHANCE = 3, GROWTH = 1000 }; /* a stable vibration beats, but grows only in proportion to the time */
    double overlap = 0;
    for (int j = 0, count = count_named_mobilities(state->system); j < count; j++)
        overlap += before[j] * state->kin.u[j];
    so_far->reversals = overlap < 0 ? so_far->reversals + 1 : 0;
    if (so_far->reversals <= CHANCE)
        so_far->calm_kinetic = fmax(so_far->calm_kinetic, fmax(kinetic, thermal));
    so_far->excesses = kinetic > GROWTH * so_far->calm_kinetic ? so_far->excesses + 1 : 0;
    if (so_far->excesses < CHANCE)
        return KM_OK;
    return km_fail(err, KM_ERR_NUMERIC,
                   "the time step is unstable: the velocities change sign at every step, and the kinetic energy has "
                   "grown from %.3g to %.3g",
                   so_far->calm_kinetic, kinetic);
}

km_status km_check_energy_gain(km_stability *so_far, km_state *state, double step, km_error *err)
{
    enum { GROWTH = 10 };
    double potential, fastest = 0;
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, err));
    KM_TRY(km_state_potential_energy(state, &potential, NULL, err));
    so_far->least_potential = fmin(so_far->least_potential, potential);
    const double kinetic = km_state_find_kinetic(state), available = so_far->first_total - so_far->least_potential;
    for (int j = 0; j < state->kin.tree->nu; j++)
        fastest = fmax(fastest, fabs(state->kin.u[j]));
    const bool is_rounding = fastest * step < 1e-6 * state->kin.length || kinetic < 1e-9 * fabs(potential);
    if (is_rounding || !(kinetic > GROWTH * available))
        return KM_OK;
    return km_fail(err, KM_ERR_NUMERIC,
                   "the time step is unstable: the kinetic energy is %.3g, and the forces have supplied only %.3g",
                   kinetic, available);
}

static void name_atoms(km_state *state, km_error *err)
{
    const km_system *system = state->system;
    const km_structure *s = &system->molecules->structure;
    int most_loaded = 0, nearest = -1;
    const km_vec3 *force = state->of_position.atom, *x = state->atom_positions;
    for (int i = 0; i < s->n_atoms; i++)
        most_loaded =
            km_norm(force[i]) <= km_norm(force[most_loaded]) || !km_is_finite(force[most_loaded]) ? most_loaded : i;
    double least = INFINITY;
    for (int i = 0; i < s->n_atoms; i++) {
        const double distance = km_norm(km_nearest_image(km_state_box(state), km_sub(x[i], x[most_loaded])));
        if (distance < least && system->carrier_of_atom[i] != system->carrier_of_atom[most_loaded] &&
            !km_are_bonded(s, most_loaded, i) && (!system->pools || state->present[i])) {
            least = distance;
            nearest = i;
        }
    }
    km_error_append(err, ". The largest force before it, %.3g kJ/mol/nm, was on %s", km_norm(force[most_loaded]),
                    km_atom_label(s, most_loaded).text);
    if (nearest >= 0)
        km_error_append(err, ", %.3f nm from %s", least, km_atom_label(s, nearest).text);
}

void km_explain_blowup(km_state *state, km_error *err)
{
    if (state->system->n_atoms > 0) {
        if (km_state_realize(state, KM_STAGE_DYNAMICS, NULL) == KM_OK)
            name_atoms(state, err);
        km_error_append(err,
                        ". Minimize first, with every atom free if the structure has clashes; or use a shorter "
                        "timestep%s",
                        state->system->molecules->is_coarse ? "" : "; or raise hydrogen_mass and added_inertia");
        return;
    }
    km_state_place(state, KM_STAGE_VELOCITY);
    const km_spatial *V = state->kin.V;
    int fastest = 0;
    for (int k = 1; k < state->kin.tree->n_bodies; k++)
        fastest = km_spatial_dot(V[k], V[k]) > km_spatial_dot(V[fastest], V[fastest]) ? k : fastest;
    if (fastest > 0)
        km_error_append(err, ". The fastest before it was %s", km_describe_body(state->system, fastest).text);
    km_error_append(err, ". Use a shorter timestep or the adaptive integrator, and check the forces' stiffness");
}
