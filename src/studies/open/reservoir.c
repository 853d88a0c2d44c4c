#include "studies/open/reservoir.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "base/math/random.h"
#include "forces/open/probe.h"
#include "system/open/gcmc_statistics.h"

#include <stdlib.h>
#include <string.h>

enum { COMING = 1, GOING = -1 };

/* One species, during a round. */
typedef struct pool {
    const km_species_info *info;
    double concentration, excess;
    int *order, n_present; /* the candidates, with the present ones first */
    bool *is_new;          /* for each candidate: it came in this round */
} pool;

/* A molecule of a trial. */
typedef struct pick {
    pool *pool;
    int candidate;
    km_pose motion; /* from where the state has it to where it would be */
} pick;

struct km_reservoir {
    km_arena arena;
    km_state *state;
    km_reservoir_def def;
    km_probe *probe; /* NULL without a force field */
    pool *pools;
    double *velocities;

    /* The round, and the trial, in progress. */
    km_random random;
    double kT;
    bool has_changed;
    int n_picks, n_guests;
    pick *picks;
    km_guest *guests;
    km_vec3 *positions; /* of the atoms that are present; the state's are those from before the round */
    km_vec3 *before;
};

km_reservoir_def km_reservoir_def_default(void) { return (km_reservoir_def){.every = 100, .trials = 100}; }

km_status km_reservoir_check(const km_system *system, const km_reservoir_def *def, bool has_barostat, km_error *err)
{
    if (!system->pools)
        return km_fail(err, KM_ERR_INPUT, "a reservoir needs molecules with species; see km_molecules_add_species");
    if (def->every < 1 || def->trials < 1)
        return km_fail(err, KM_ERR_INPUT, "a round of %d trials every %d steps; give positive counts", def->trials,
                       def->every);
    if (def->only_tests)
        return KM_OK;
    if (!def->concentrations || !def->excesses)
        return km_fail(err, KM_ERR_INPUT, "a reservoir needs a concentration and an excess for each species");
    int n_staying = system->n_atoms;
    for (int s = 0; s < system->molecules->n_species; s++) {
        const km_species_info *info = &system->molecules->species[s].info;
        if (!(def->concentrations[s] > 0 && isfinite(def->concentrations[s] + def->excesses[s])))
            return km_fail(err, KM_ERR_INPUT, "to trade %s, give it a positive `concentration` and a finite `excess`",
                           info->name);
        n_staying -= info->candidates * info->atoms;
    }
    if (has_barostat && n_staying == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "if every molecule may come and go, a pressure leaves the system no size of its own; keep the "
                       "volume constant");
    return KM_OK;
}

static km_status reserve(km_reservoir *r, km_error *err)
{
    const km_system *system = r->state->system;
    const km_pools *pools = system->pools;
    const km_species *species = system->molecules->species;
    int most_guests = 0;
    for (const km_parcel *p = pools->parcels; p < pools->parcels + pools->n_parcels; p++) {
        const int count =
            p->count[0] * species[p->species[0]].info.atoms + p->count[1] * species[p->species[1]].info.atoms;
        most_guests = count > most_guests ? count : most_guests;
    }
    r->picks = KM_NEW(&r->arena, pick, most_guests);
    r->guests = KM_NEW(&r->arena, km_guest, most_guests);
    r->positions = KM_NEW(&r->arena, km_vec3, system->n_atoms);
    r->before = KM_NEW(&r->arena, km_vec3, system->n_atoms);
    r->velocities = KM_NEW(&r->arena, double, system->tree.nu);
    r->pools = KM_NEW(&r->arena, pool, system->molecules->n_species);
    for (int s = 0; r->pools && s < system->molecules->n_species; s++)
        r->pools[s] = (pool){.info = &species[s].info,
                             .concentration = r->def.only_tests ? 0 : r->def.concentrations[s],
                             .excess = r->def.only_tests ? 0 : r->def.excesses[s],
                             .order = KM_NEW(&r->arena, int, species[s].info.candidates),
                             .is_new = KM_NEW(&r->arena, bool, species[s].info.candidates)};
    if (r->arena.failed)
        return km_no_memory(err, "the reservoir");
    if (!pools->has_field)
        return KM_OK;
    return km_probe_create(system->molecules, &pools->recipe.def, &pools->recipe.box, most_guests, &r->probe, err);
}

km_status km_reservoir_create(km_state *state, const km_reservoir_def *def, km_reservoir **out, km_error *err)
{
    *out = NULL;
    km_reservoir *reservoir = calloc(1, sizeof *reservoir);
    if (!reservoir)
        return km_no_memory(err, "the reservoir");
    *reservoir = (km_reservoir){.state = state, .def = *def};
    const km_status status = reserve(reservoir, err);
    if (status != KM_OK) {
        km_reservoir_destroy(reservoir);
        return status;
    }
    km_gcmc_restart(state);
    *out = reservoir;
    return KM_OK;
}

void km_reservoir_destroy(km_reservoir *reservoir)
{
    if (!reservoir)
        return;
    km_probe_destroy(reservoir->probe);
    km_arena_free(&reservoir->arena);
    free(reservoir);
}

/* A trial */

static int random_below(km_reservoir *r, int count)
{
    return (int)fmin(count - 1, km_random_uniform(&r->random) * count);
}

/* Takes a random one of `count` places in the order, from `first` on, to the place `to`. */
static int draw_candidate(km_reservoir *r, pool *from, int first, int count, int to)
{
    int *drawn = &from->order[first + random_below(r, count)];
    const int candidate = *drawn;
    *drawn = from->order[to];
    return from->order[to] = candidate;
}

/* To anywhere in the box, at any orientation. */
static km_pose random_motion(km_reservoir *r, const pool *of, int candidate)
{
    const double a = km_random_uniform(&r->random), b = km_random_uniform(&r->random);
    const km_vec3 target = km_box_shift(&r->state->box, (km_vec3){a, b, km_random_uniform(&r->random)});
    const km_mat3 R = of->info->atoms > 1 ? km_quat_to_matrix(km_random_rotation(&r->random)) : km_mat3_identity();
    return (km_pose){R, km_sub(target, km_mat3_apply(R, r->before[of->info->first_atom[candidate]]))};
}

static void add_pick(km_reservoir *r, pool *of, int candidate, int sign)
{
    pick *added = &r->picks[r->n_picks++];
    *added = (pick){.pool = of, .candidate = candidate};
    if (sign == COMING)
        added->motion = random_motion(r, of, candidate);
    for (int k = 0; k < of->info->atoms; k++) {
        const int atom = of->info->first_atom[candidate] + k;
        const km_vec3 position = sign == COMING ? km_pose_apply(added->motion, r->before[atom]) : r->positions[atom];
        r->guests[r->n_guests++] = (km_guest){atom, r->n_picks, position};
    }
}

/* The picks are left next to the border between the present and the absent, which an accepted trial moves over them.
 * Where a pool has too few, any candidate stands in, so that it can be told whether they were missed. */
static void pick_molecules(km_reservoir *r, const km_parcel *parcel, int sign)
{
    r->n_picks = r->n_guests = 0;
    for (int k = 0; k < parcel->n_species; k++) {
        pool *from = &r->pools[parcel->species[k]];
        const int all = from->info->candidates;
        for (int n = 0; n < parcel->count[k]; n++) {
            const int border = from->n_present + sign * n;
            if (sign == GOING)
                add_pick(r, from, draw_candidate(r, from, 0, border, border - 1), sign);
            else if (border < all)
                add_pick(r, from, draw_candidate(r, from, border, all - border, border), sign);
            else
                add_pick(r, from, random_below(r, all), sign);
        }
    }
}

static double energy_change(km_reservoir *r, int sign)
{
    return r->probe ? km_probe_change(r->probe, r->guests, r->n_guests, sign) : 0;
}

/* The logarithm of the odds of a trial whose energy does not change. */
static double ideal_odds(const km_reservoir *r, const km_parcel *parcel, int sign)
{
    const double volume = km_box_volume(&r->state->box);
    double sum = 0;
    for (int k = 0; k < parcel->n_species; k++) {
        const pool *of = &r->pools[parcel->species[k]];
        const int fewer = of->n_present - (sign == GOING ? parcel->count[k] : 0);
        for (int n = 1; n <= parcel->count[k]; n++)
            sum += log(of->concentration * KM_PER_NM3_IN_A_MOLAR * volume / (fewer + n)) + of->excess / r->kT;
    }
    return sign * sum;
}

/* The first species of which there are too few for the trial, or NULL. */
static const pool *find_shortage(const km_reservoir *r, const km_parcel *parcel, int sign)
{
    for (int k = 0; k < parcel->n_species; k++) {
        const pool *of = &r->pools[parcel->species[k]];
        const int after = of->n_present + sign * parcel->count[k];
        if (after < 0 || after > of->info->candidates)
            return of;
    }
    return NULL;
}

/* A free body's frame F is ground's. Its cached pose, like `before`, is still that of the round's start. */
static void move_molecule(km_reservoir *r, const pick *picked)
{
    km_kinematics *kin = &r->state->kin;
    const km_species_info *info = picked->pool->info;
    const int first = info->first_atom[picked->candidate];
    const km_carrier *carrier = r->state->system->carrier_of_atom;
    if (!km_is_particle(carrier[first])) {
        const km_joint *joint = &kin->tree->joints[carrier[first]];
        km_mobilizer_fit(joint->kind, km_pose_multiply(picked->motion, kin->X_GB[carrier[first]]),
                         kin->q + joint->first_q);
    }
    for (int atom = first; atom < first + info->atoms; atom++) {
        r->positions[atom] = km_pose_apply(picked->motion, r->before[atom]);
        if (km_is_particle(carrier[atom]) && !km_is_virtual(r->state->system, atom))
            KM_PARTICLES_OF_Q(kin->tree, kin->q)[~carrier[atom]] = r->positions[atom];
    }
}

static void accept(km_reservoir *r, int sign)
{
    if (r->probe)
        km_probe_accept(r->probe, r->guests, r->n_guests, sign);
    for (const pick *picked = r->picks; picked < r->picks + r->n_picks; picked++) {
        km_mark_present(r->state, picked->pool->info, picked->candidate, sign == COMING);
        picked->pool->n_present += sign;
        picked->pool->is_new[picked->candidate] = sign == COMING;
        if (sign == COMING)
            move_molecule(r, picked);
    }
    r->has_changed = true;
}

static km_status try_trade(km_reservoir *r, int index, int sign, bool *accepted, km_error *err)
{
    const km_parcel *parcel = &r->state->system->pools->parcels[index];
    const pool *short_of = find_shortage(r, parcel, sign);
    *accepted = false;
    if (short_of && sign == GOING)
        return KM_OK;
    pick_molecules(r, parcel, sign);
    const double cost = energy_change(r, sign) / r->kT;
    if (sign == COMING)
        km_gcmc_note_insertion(r->state, index, exp(-cost));
    if (r->def.only_tests || !(log(km_random_uniform(&r->random)) < ideal_odds(r, parcel, sign) - cost))
        return KM_OK;
    if (short_of)
        return km_fail(err, KM_ERR_NUMERIC,
                       "the pool of %s has run out at time %g: %d of its %d candidates are present, and the reservoir "
                       "would add more. To go on would bias the numbers; start again with more `spares`, or check the "
                       "`concentration` and the `excess`",
                       short_of->info->name, r->state->time, short_of->n_present, short_of->info->candidates);
    accept(r, sign);
    *accepted = true;
    return KM_OK;
}

static km_status make_trials(km_reservoir *r, km_error *err)
{
    for (int trial = 0; trial < r->def.trials; trial++) {
        const int parcel = random_below(r, r->state->system->pools->n_parcels);
        const int sign = r->def.only_tests || km_random_uniform(&r->random) < 0.5 ? COMING : GOING;
        bool accepted;
        KM_TRY(try_trade(r, parcel, sign, &accepted, err));
        if (!r->def.only_tests)
            km_gcmc_note_trial(r->state, parcel, accepted);
    }
    return KM_OK;
}

/* A round */

/* A wider molecule would meet its own image, and have pairs beyond the cutoff, as it does not in the reservoir. */
static km_status check_size(const km_reservoir *r, const km_species_info *info, km_error *err)
{
    const km_vec3 *x = r->before + info->first_atom[0];
    const double cutoff = r->state->system->pools->cutoff;
    for (int i = 1; i < info->atoms; i++)
        for (int j = 0; j < i; j++)
            if (km_distance(x[i], x[j]) >= cutoff)
                return km_fail(err, KM_ERR_INPUT,
                               "a molecule of %s is at least %.3g nm across, and must be smaller than the cutoff, %g "
                               "nm; lengthen that, or trade a smaller one",
                               info->name, km_distance(x[i], x[j]), cutoff);
    return KM_OK;
}

static void sort_pool(const km_state *state, pool *p)
{
    const int all = p->info->candidates;
    p->n_present = 0;
    for (int c = 0, last = all; c < all; c++)
        p->order[state->present[p->info->first_atom[c]] ? p->n_present++ : --last] = c;
    memset(p->is_new, 0, (size_t)all * sizeof *p->is_new);
}

static km_status begin_round(km_reservoir *r, double temperature, km_error *err)
{
    km_state *state = r->state;
    if (!(temperature > 0))
        return km_fail(err, KM_ERR_INPUT, "a reservoir needs a temperature above zero");
    km_state_place(state, KM_STAGE_POSITION);
    const size_t bytes = (size_t)state->system->n_atoms * sizeof *r->positions;
    memcpy(r->before, state->atom_positions, bytes);
    memcpy(r->positions, state->atom_positions, bytes);
    for (int s = 0; s < state->system->molecules->n_species; s++) {
        KM_TRY(check_size(r, r->pools[s].info, err));
        sort_pool(state, &r->pools[s]);
    }
    if (r->probe)
        km_probe_load(r->probe, r->positions, &state->box, state->present);
    r->random = (km_random){.seed = state->seed, .draw = state->draws++};
    r->kT = KM_BOLTZMANN * temperature;
    r->has_changed = false;
    km_gcmc_begin_round(state, r->kT);
    return KM_OK;
}

/* No joint or constraint ties a candidate to anything else, so its share of a draw for the whole system is a draw from
 * its own Maxwell distribution. */
static km_status thermalize_insertions(km_reservoir *r, double temperature, km_error *err)
{
    km_state *state = r->state;
    km_presence_changed(state);
    memcpy(r->velocities, state->kin.u, (size_t)state->kin.tree->nu * sizeof *r->velocities);
    KM_TRY(km_state_draw_velocities(state, temperature, err));
    for (const pool *p = r->pools; p < r->pools + state->system->molecules->n_species; p++)
        for (int c = 0; c < p->info->candidates; c++)
            if (p->is_new[c])
                km_copy_speeds(state->system, p->info, c, state->kin.u, r->velocities);
    km_state_set_u(state, r->velocities);
    return KM_OK;
}

bool km_reservoir_is_due(const km_reservoir *reservoir, int64_t steps) { return steps % reservoir->def.every == 0; }

km_status km_reservoir_visit(km_reservoir *reservoir, double temperature, km_error *err)
{
    KM_TRY(begin_round(reservoir, temperature, err));
    const km_status status = make_trials(reservoir, err);
    km_gcmc_end_round(reservoir->state);
    if (reservoir->has_changed)
        KM_TRY(thermalize_insertions(reservoir, temperature, err));
    return status;
}
