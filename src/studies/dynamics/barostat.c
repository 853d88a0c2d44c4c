#include "studies/dynamics/barostat.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "system/open/pools.h"

/* kT times water's compressibility, over the volume of one of its atoms. Divided by the number of atoms, it is the
 * variance of ln V. */
#define VARIANCE_FOR_ONE_ATOM 0.19
#define MASS_OF_ONE_ATOM 6       /* Da */
#define LEAST_LIQUID_DENSITY 300 /* Da/nm^3: half of water's */

/* The first axis that is scaled along with this one. */
static int leader_of(km_coupling coupling, int axis)
{
    return coupling == KM_ANISOTROPIC || (coupling == KM_SEMI_ISOTROPIC && axis == 2) ? axis : 0;
}

static double pressure_along(const km_dynamics_def *def, int axis)
{
    return def->coupling == KM_ISOTROPIC || isnan(def->axis_pressures[axis]) ? def->pressure
                                                                             : def->axis_pressures[axis];
}

km_status km_barostat_check(const km_dynamics_def *def, km_error *err)
{
    if ((unsigned)def->coupling > KM_ANISOTROPIC)
        return km_fail(err, KM_ERR_INPUT, "the coupling %d is unknown; use one of km_coupling", (int)def->coupling);
    for (int axis = 0; axis < 3; axis++) {
        const int leader = leader_of(def->coupling, axis);
        const double own = def->axis_pressures[axis], other = def->axis_pressures[leader];
        if (isinf(own))
            return km_fail(err, KM_ERR_INPUT, "the pressure along %c is infinite; give a finite one", 'x' + axis);
        if ((own != other && !(isnan(own) && isnan(other))) || def->fixed_axes[axis] != def->fixed_axes[leader])
            return km_fail(err, KM_ERR_INPUT,
                           "x and %c are scaled alike, so they need one pressure, and neither can be fixed alone; "
                           "choose the coupling %s",
                           'x' + axis, axis == 2 ? "semi-isotropic or anisotropic" : "anisotropic");
    }
    if (def->fixed_axes[0] && def->fixed_axes[1] && def->fixed_axes[2])
        return km_fail(err, KM_ERR_INPUT, "all the axes are fixed; for a constant volume, leave the pressure out");
    if (!isfinite(def->surface_tension) ||
        (def->surface_tension != 0 && (def->coupling != KM_SEMI_ISOTROPIC || def->fixed_axes[0])))
        return km_fail(err, KM_ERR_INPUT,
                       "a surface tension must be finite, and needs semi-isotropic coupling with x and y free");
    return KM_OK;
}

static double sum_of(km_vec3 v) { return v.x + v.y + v.z; }

/* The first move changes the volume. Each of the others stretches one set of coupled axes at the cost of another. */
static void list_moves(km_barostat *barostat, const km_dynamics_def *def)
{
    const km_mat3 axes = km_mat3_identity();
    km_vec3 sets[3] = {0}, all = {0};
    for (int axis = 0; axis < 3; axis++)
        if (!def->fixed_axes[axis]) {
            km_vec3 *set = &sets[leader_of(def->coupling, axis)];
            *set = km_add(*set, axes.row[axis]);
            all = km_add(all, axes.row[axis]);
        }
    barostat->moves[barostat->n_moves++] = km_scale(1 / sum_of(all), all);
    for (int a = 0; a < 3; a++)
        for (int b = 0; b < a; b++)
            if (sum_of(sets[a]) > 0 && sum_of(sets[b]) > 0)
                barostat->moves[barostat->n_moves++] =
                    km_add_scaled(km_scale(1 / sum_of(sets[a]), sets[a]), -1 / sum_of(sets[b]), sets[b]);
}

/* A liquid of heavy beads is as stiff as the atoms that they stand for. */
static double count_atoms(const km_system *system)
{
    double mass = 0;
    for (int i = 0; i < system->n_atoms; i++)
        mass += system->cut.mass[i];
    const bool has_beads = mass > 2.0 * MASS_OF_ONE_ATOM * system->n_atoms;
    return has_beads && mass > LEAST_LIQUID_DENSITY * km_box_volume(&system->box) ? mass / MASS_OF_ONE_ATOM
                                                                                  : system->n_atoms;
}

void km_barostat_reserve(km_barostat *barostat, const km_system *system, const km_pressure_units *units,
                         const km_dynamics_def *def, km_arena *arena)
{
    const km_vec3 pressures = {pressure_along(def, 0), pressure_along(def, 1), pressure_along(def, 2)};
    *barostat = (km_barostat){.pressures = km_scale(KM_BAR, pressures),
                              .surface_tension = KM_BAR * def->surface_tension,
                              .kT = KM_BOLTZMANN * def->temperature,
                              .step = sqrt(VARIANCE_FOR_ONE_ATOM / count_atoms(system)),
                              .units = units,
                              .q_before = KM_NEW(arena, double, system->tree.nq)};
    list_moves(barostat, def);
}

static km_vec3 times(km_vec3 a, km_vec3 b) { return (km_vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }

static void shift_by_unit(const km_pressure_units *units, km_vec3 strain, int atom, double position[3])
{
    const int unit = units->of_atom[atom];
    if (unit >= 0)
        km_vec3_put(position,
                    km_add((km_vec3){position[0], position[1], position[2]}, times(strain, units->centres[unit])));
}

typedef struct straining {
    const km_pressure_units *units;
    km_state *state;
    km_vec3 strain;
    int n_parts;
} straining;

static void shift_particles(void *context, int k)
{
    const straining job = *(const straining *)context;
    const km_system *system = job.state->system;
    const km_span part = km_part_of(system->cut.n_free, k, job.n_parts);
    for (int p = part.begin; p < part.end; p++)
        shift_by_unit(job.units, job.strain, system->cut.free_atoms[p],
                      job.state->kin.q + system->tree.particle_q + 3 * (size_t)p);
}

/* Needs the Position stage. A free root's last three coordinates are its position in ground. */
static void strain_state(const km_pressure_units *units, km_state *state, km_vec3 strain)
{
    const km_system *system = state->system;
    const km_cut *cut = &system->cut;
    km_pressure_units_locate(units, state);
    for (int g = 0; g < cut->n_groups; g++) {
        const km_joint *joint = &system->tree.joints[system->n_named + g];
        if (joint->parent == KM_GROUND && joint->kind != KM_MOBILIZER_WELD)
            shift_by_unit(units, strain, cut->members[cut->first_member[g]],
                          state->kin.q + joint->first_q + km_mobilizer_q_count(joint->kind) - 3);
    }
    enum { PARTICLES_PER_THREAD = 512 };
    straining job = {units, state, strain, km_threads_for(state->threads, (size_t)cut->n_free, PARTICLES_PER_THREAD)};
    km_run_tasks(job.n_parts, job.n_parts, shift_particles, &job);
    for (int k = 0; k < 3; k++)
        state->box.row[k] = km_add(state->box.row[k], times(strain, state->box.row[k]));
    km_state_moved(state);
}

static km_status find_energy(km_state *state, double *out, km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, err));
    return km_state_potential_energy(state, out, NULL, err);
}

/* What the box does against the pressures and the tension, as the logarithms of its sides change evenly by `growth`. */
static double work_of(const km_barostat *barostat, const km_mat3 *box, km_vec3 growth)
{
    const double of_volume = sum_of(growth), area = box->row[0].x * box->row[1].y;
    const double mean_volume = km_box_volume(box) * (of_volume == 0 ? 1 : expm1(of_volume) / of_volume);
    return mean_volume * km_dot(barostat->pressures, growth) -
           barostat->surface_tension * area * expm1(growth.x + growth.y);
}

km_status km_barostat_try(km_barostat *barostat, km_state *state, km_error *err)
{
    double before, after = NAN;
    KM_TRY(find_energy(state, &before, err));
    km_random random = {.seed = state->seed, .draw = state->draws++};
    const double size = barostat->step * km_random_normal(&random), log_chance = log(km_random_uniform(&random));
    const int move = (int)fmin(barostat->n_moves * km_random_uniform(&random), barostat->n_moves - 1);
    const km_vec3 growth = km_scale(size, barostat->moves[move]);
    const km_mat3 box = state->box;
    const size_t bytes = (size_t)state->kin.tree->nq * sizeof *barostat->q_before;
    km_copy_in_parallel(state->threads, barostat->q_before, state->kin.q, bytes);

    strain_state(barostat->units, state, (km_vec3){expm1(growth.x), expm1(growth.y), expm1(growth.z)});
    const km_status status = find_energy(state, &after, err);
    const double log_odds = (barostat->units->count - km_count_absent_molecules(state) + 1) * sum_of(growth) -
                            (after - before + work_of(barostat, &box, growth)) / barostat->kT;
    if (status == KM_OK && log_chance < log_odds)
        return KM_OK;
    state->box = box;
    km_state_set_q(state, barostat->q_before);
    if (status != KM_ERR_INPUT)
        return status;
    km_error_prefix(err, "the barostat has shrunk the box: ");
    return KM_ERR_NUMERIC;
}
