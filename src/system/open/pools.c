/* The constant part of an open system: its parcels, its force field, and what is asked of its candidates. */
#include "system/open/pools.h"

#include "forces/bonded/terms.h"
#include "forces/open/probe.h"
#include "system/open/gcmc_statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_CHARGE 1e-3 /* e; force fields' partial charges add up to whole ones only this well */

/* Parcels */

static bool needs_counterion(const km_species *species)
{
    return fabs(species->info.charge) > NO_CHARGE && !species->singly;
}

/* The fewest of two species that are neutral together. */
static bool find_neutral_counts(double positive, double negative, int count[2])
{
    enum { MOST = 6 };
    for (count[0] = 1; count[0] <= MOST; count[0]++) {
        const double needed = round(-count[0] * positive / negative);
        if (needed >= 1 && needed <= MOST && fabs(count[0] * positive + needed * negative) < NO_CHARGE) {
            count[1] = (int)needed;
            return true;
        }
    }
    return false;
}

static km_status add_parcel(km_pools *pools, km_parcel parcel, km_arena *arena, km_error *err)
{
    char name[128] = "";
    for (int k = 0; k < parcel.n_species; k++) {
        const char count[] = {(char)('0' + parcel.count[k]), '\0'};
        snprintf(name + strlen(name), sizeof name - strlen(name), "%s%s%s", k > 0 ? "+" : "",
                 parcel.count[k] > 1 ? count : "", pools->molecules->species[parcel.species[k]].info.name);
    }
    parcel.name = km_arena_string(arena, name);
    if (!parcel.name || !KM_RESERVE(arena, pools->parcels, pools->n_parcels + 1))
        return km_no_memory(err, "the species");
    pools->parcels[pools->n_parcels++] = parcel;
    return KM_OK;
}

/* A cation makes a parcel with each anion. */
static km_status add_salts(km_pools *pools, int ion, km_arena *arena, km_error *err)
{
    const km_species *all = pools->molecules->species;
    int n_counterions = 0;
    for (int other = 0; other < pools->molecules->n_species; other++) {
        if (!needs_counterion(&all[other]) || all[other].info.charge * all[ion].info.charge > 0)
            continue;
        n_counterions++;
        if (all[ion].info.charge < 0)
            continue;
        km_parcel salt = {.n_species = 2, .species = {ion, other}};
        if (!find_neutral_counts(all[ion].info.charge, all[other].info.charge, salt.count))
            return km_fail(err, KM_ERR_INPUT,
                           "cannot form a neutral insertion group from %s (%+g e) and %s (%+g e); trade them `singly`",
                           all[ion].info.name, all[ion].info.charge, all[other].info.name, all[other].info.charge);
        KM_TRY(add_parcel(pools, salt, arena, err));
    }
    if (n_counterions == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "the species %s has a charge of %+.4g e, and none has the opposite sign; add its counterion as "
                       "a species or, where implicit salt screens it, trade it `singly`",
                       all[ion].info.name, all[ion].info.charge);
    return KM_OK;
}

static km_status list_parcels(km_pools *pools, km_arena *arena, km_error *err)
{
    const bool has_mesh = pools->has_field && pools->molecules->parameters.own_pairs.n_sums == 0 &&
                          pools->recipe.def.nonbonded == KM_NONBONDED_PME;
    for (int s = 0; s < pools->molecules->n_species; s++) {
        const km_species *species = &pools->molecules->species[s];
        if (has_mesh && species->singly && fabs(species->info.charge) > NO_CHARGE)
            return km_fail(err, KM_ERR_INPUT,
                           "under pme, the energy of one ion depends on a background charge that no real solution "
                           "has; trade %s with its counterion, not `singly`",
                           species->info.name);
        KM_TRY(needs_counterion(species)
                   ? add_salts(pools, s, arena, err)
                   : add_parcel(pools, (km_parcel){.n_species = 1, .species = {s}, .count = {1}}, arena, err));
    }
    return KM_OK;
}

/* The force field */

typedef struct pools_workspace {
    km_subfield *subfield;
    uint64_t epoch; /* the state's count when the field last saw it */
} pools_workspace;

static km_status create_workspace(const void *data, int threads, void **out, km_error *err)
{
    const km_pools *pools = data;
    pools_workspace *workspace = *out = calloc(1, sizeof *workspace);
    if (workspace)
        workspace->subfield = km_subfield_create(&pools->recipe, threads);
    return workspace && workspace->subfield ? KM_OK : km_no_memory(err, "the force field");
}

static void destroy_workspace(void *workspace)
{
    km_subfield_destroy(((pools_workspace *)workspace)->subfield);
    free(workspace);
}

static km_status apply_field(const void *data, void *memory, km_force_context *context, km_error *err)
{
    pools_workspace *workspace = memory;
    const km_state *state = context->state;
    if (!((const km_pools *)data)->has_field)
        return KM_OK;
    if (workspace->epoch != km_force_epoch(context))
        KM_TRY(km_subfield_choose(workspace->subfield, state->present, err));
    workspace->epoch = km_force_epoch(context);
    double energies[KM_MOST_TERMS] = {0};
    const km_configuration now = {.positions = state->atom_positions,
                                  .box = km_force_box(context),
                                  .memory = km_force_memory(context),
                                  .time = state->time};
    KM_TRY(km_subfield_evaluate(workspace->subfield, &now, context->load->atom, context->wants_energy ? energies : NULL,
                                err));
    for (int t = 0; t < context->force->def.n_terms; t++)
        km_force_add_energy(context, t, energies[t]);
    return KM_OK;
}

/* The field of all the atoms checks the settings, and says which terms there are and how much memory they may need. */
static km_status describe_field(km_pools *pools, km_arena *arena, km_force_def *def, km_error *err)
{
    const km_field_recipe *recipe = &pools->recipe;
    KM_TRY(km_probe_check(pools->molecules, &recipe->def, &recipe->box, &pools->cutoff, err));
    km_field *field;
    KM_TRY(km_field_create(pools->molecules, &recipe->def, &recipe->rigid, &recipe->box, &field, err));
    const char *const *terms = km_field_terms(field, &def->n_terms);
    const char **kept = KM_NEW(arena, const char *, def->n_terms);
    for (int t = 0; kept && t < def->n_terms; t++)
        kept[t] = km_arena_string(arena, terms[t]);
    def->terms = kept;
    def->memory_size = km_field_memory_size(field);
    km_field_destroy(field);
    return arena->failed ? km_no_memory(err, "the force field") : KM_OK;
}

km_status km_add_pools(km_system *system, const km_molecules *molecules, const km_forcefield_def *forcefield,
                       const km_mat3 *box, km_error *err)
{
    if (system->open_group >= 0)
        return km_fail(err, KM_ERR_INPUT, "an open system's force field cannot be scaled; add it under no name");
    const km_cut *cut = &system->cut;
    km_pools *pools = KM_NEW(&system->arena, km_pools, 1);
    if (!pools)
        return km_no_memory(err, "the species");
    *pools = (km_pools){.molecules = molecules,
                        .force = system->n_forces,
                        .has_field = forcefield != NULL,
                        .recipe = {molecules,
                                   forcefield ? *forcefield : km_forcefield_def_default(),
                                   {cut->n_groups, cut->first_member, cut->members, .owner = cut->owner},
                                   *box},
                        .cutoff = INFINITY};
    km_force_def def = {.data = pools,
                        .apply = apply_field,
                        .create_workspace = create_workspace,
                        .destroy_workspace = destroy_workspace};
    if (forcefield)
        KM_TRY(describe_field(pools, &system->arena, &def, err));
    KM_TRY(list_parcels(pools, &system->arena, err));
    KM_TRY(km_system_add_force(system, &def, err));
    KM_TRY(km_add_gcmc_statistics(system, pools, err));
    system->pools = pools;
    return KM_OK;
}

/* Candidates */

static bool feels_a_force(const km_state *state, const km_load *load, int atom, km_vec3 by_field)
{
    const km_carrier carrier = state->system->carrier_of_atom[atom];
    const bool is_turned =
        carrier >= state->system->n_named && km_spatial_dot(load->body[carrier], load->body[carrier]) > 0;
    return is_turned || km_distance(load->atom[atom], by_field) > 0;
}

km_status km_pools_check_load(const km_state *state, const km_load *load, bool has_field, km_error *err)
{
    const km_pools *pools = state->system->pools;
    if (state->system->n_forces == 1)
        return KM_OK;
    const km_subfield *subfield = ((const pools_workspace *)state->workspaces[pools->force])->subfield;
    const km_species *end = pools->molecules->species + pools->molecules->n_species;
    for (const km_species *s = pools->molecules->species; s < end; s++)
        for (int k = 0; k < s->info.candidates * s->info.atoms; k++) {
            const int atom = s->info.first_atom[k / s->info.atoms] + k % s->info.atoms;
            if (feels_a_force(state, load, atom, has_field ? km_subfield_force(subfield, atom) : (km_vec3){0}))
                return km_fail(err, KM_ERR_INPUT,
                               "a force other than the force field acts on %s, of the species %s, and insertions "
                               "would not count its energy; keep all `forces` to the atoms that stay",
                               km_atom_label(&pools->molecules->structure, atom).text, s->info.name);
        }
    return KM_OK;
}

static void count_dof(const km_system *system, int dof[])
{
    const km_cut *cut = &system->cut;
    const int *molecule = system->molecules->structure.molecule;
    for (int g = 0; g < cut->n_groups; g++)
        dof[molecule[cut->members[cut->first_member[g]]]] += system->tree.joints[system->n_named + g].nu;
    for (int p = 0; p < cut->n_free; p++)
        dof[molecule[cut->free_atoms[p]]] += 3;
    for (int r = 0; r < cut->n_rods; r++)
        dof[molecule[cut->rods[r].atom[0]]]--;
}

/* A body of its own, or up to three particles that have all their distances held. */
static bool is_free_and_rigid(const km_system *system, int first_atom, int n_atoms, int dof)
{
    const km_cut *cut = &system->cut;
    const int group = cut->owner[first_atom];
    for (int k = 1; k < n_atoms; k++)
        if (cut->owner[first_atom + k] != group)
            return false;
    const int n_real = km_count_real_atoms(&system->molecules->structure, first_atom, n_atoms);
    if (group < 0)
        return n_real <= 3 && dof == 3 * n_real - n_real * (n_real - 1) / 2;
    return cut->groups[group].kind != KM_MOBILIZER_WELD &&
           cut->first_member[group + 1] - cut->first_member[group] == n_atoms;
}

static km_status check_unconstrained(const km_system *system, const bool is_candidate[], km_error *err)
{
    const km_structure *s = &system->molecules->structure;
    for (int end = 0; end < 2 * system->n_constraints; end++) {
        const km_point point = end % 2 ? system->constraints[end / 2].b : system->constraints[end / 2].a;
        if (point.is_atom && is_candidate[s->molecule[point.index]])
            return km_fail(err, KM_ERR_INPUT, "a constraint holds %s, which may come and go; constrain one that stays",
                           km_atom_label(s, point.index).text);
    }
    return KM_OK;
}

km_status km_pools_finish(km_system *system, km_error *err)
{
    km_pools *pools = system->pools;
    const km_molecules *molecules = system->molecules;
    const int *molecule = molecules->structure.molecule;
    pools->dof = KM_NEW(&system->arena, int, molecules->structure.n_molecules);
    bool *is_candidate = KM_NEW(&system->arena, bool, molecules->structure.n_molecules);
    if (system->arena.failed)
        return km_no_memory(err, "the species");
    count_dof(system, pools->dof);
    pools->flexible_atom = -1;
    for (const km_species *s = molecules->species; s < molecules->species + molecules->n_species; s++)
        for (const int *first = s->info.first_atom; first < s->info.first_atom + s->info.candidates; first++) {
            is_candidate[molecule[*first]] = true;
            if (pools->flexible_atom < 0 &&
                !is_free_and_rigid(system, *first, s->info.atoms, pools->dof[molecule[*first]]))
                pools->flexible_atom = *first;
        }
    return check_unconstrained(system, is_candidate, err);
}

km_status km_pools_check_rigid(const km_system *system, km_error *err)
{
    if (!system->pools || system->pools->flexible_atom < 0)
        return KM_OK;
    return km_fail(err, KM_ERR_INPUT,
                   "the molecule of %s may come and go, so in dynamics it must be free, rigid and a body of its own; "
                   "select its species by `resname` in a region `as: rigid` with `per: molecule` or, for Cartesian "
                   "water, give `constrain: h-bonds`",
                   km_atom_label(&system->molecules->structure, system->pools->flexible_atom).text);
}
