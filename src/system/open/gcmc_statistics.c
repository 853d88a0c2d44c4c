#include "system/open/gcmc_statistics.h"

#include "base/math/box.h"
#include "base/math/constants.h"

#include <stdio.h>
#include <string.h>

/* Rounds are summed in blocks. When all are full they merge in pairs, so from half of them to all are in use. */
enum { BLOCKS = 32, FEWEST_BLOCKS = 8 };

/* The ratio of two sums. */
typedef struct ratio {
    double above[BLOCKS], below[BLOCKS];
} ratio;

typedef struct account {
    ratio sums;              /* a species' counts over volumes, or a parcel's weights over insertions */
    double trials, accepted; /* of a parcel */
} account;

/* Nothing but doubles. This layout is part of the checkpoint format. */
typedef struct statistics {
    double rounds, volumes, kT;
    double merges;      /* a block holds 2^merges rounds */
    account accounts[]; /* of each species, and then of each parcel */
} statistics;

static const km_quantity of_species[] = {{"count", KM_DIMENSION_NONE},
                                         {"mean_count", KM_DIMENSION_NONE},
                                         {"concentration", KM_DIMENSION_CONCENTRATION},
                                         {"concentration_error", KM_DIMENSION_CONCENTRATION}};
static const km_quantity of_parcel[] = {
    {"acceptance", KM_DIMENSION_NONE}, {"excess", KM_DIMENSION_ENERGY}, {"excess_error", KM_DIMENSION_ENERGY}};
enum { PER_SPECIES = sizeof of_species / sizeof *of_species, PER_PARCEL = sizeof of_parcel / sizeof *of_parcel };

static int account_count(const km_pools *pools) { return pools->molecules->n_species + pools->n_parcels; }
static size_t statistics_bytes(const km_pools *pools)
{
    return sizeof(statistics) + account_count(pools) * sizeof(account);
}

static statistics *statistics_of(const km_state *state)
{
    const km_system *system = state->system;
    return (statistics *)(state->tallies + system->forces[system->pools->force].readout->first_tally);
}

static account *account_of_parcel(const km_state *state, int parcel)
{
    return &statistics_of(state)->accounts[state->system->molecules->n_species + parcel];
}

static int molecules_in(const km_parcel *parcel) { return parcel->count[0] + parcel->count[1]; }

/* Gathering */

void km_gcmc_restart(km_state *state) { memset(statistics_of(state), 0, statistics_bytes(state->system->pools)); }

static int open_block(const statistics *stats) { return (int)ldexp(stats->rounds, -(int)stats->merges); }

static void merge_pairs(double blocks[BLOCKS])
{
    for (size_t b = 0; b < BLOCKS; b++)
        blocks[b] = b < BLOCKS / 2 ? blocks[2 * b] + blocks[2 * b + 1] : 0;
}

void km_gcmc_begin_round(km_state *state, double kT)
{
    statistics *stats = statistics_of(state);
    stats->kT = kT;
    if (open_block(stats) < BLOCKS)
        return;
    for (int a = 0; a < account_count(state->system->pools); a++) {
        merge_pairs(stats->accounts[a].sums.above);
        merge_pairs(stats->accounts[a].sums.below);
    }
    stats->merges++;
}

/* Where the volume varies, each new molecule has that much more room. */
void km_gcmc_note_insertion(km_state *state, int parcel, double weight)
{
    const int block = open_block(statistics_of(state)), count = molecules_in(&state->system->pools->parcels[parcel]);
    ratio *sums = &account_of_parcel(state, parcel)->sums;
    sums->above[block] += weight * pow(km_box_volume(&state->box), count);
    sums->below[block]++;
}

void km_gcmc_note_trial(km_state *state, int parcel, bool accepted)
{
    account_of_parcel(state, parcel)->trials++;
    account_of_parcel(state, parcel)->accepted += accepted;
}

void km_gcmc_end_round(km_state *state)
{
    statistics *stats = statistics_of(state);
    const int block = open_block(stats);
    for (int s = 0; s < state->system->molecules->n_species; s++) {
        stats->accounts[s].sums.above[block] += km_count_present(state, s);
        stats->accounts[s].sums.below[block] += km_box_volume(&state->box);
    }
    stats->volumes += km_box_volume(&state->box);
    stats->rounds++;
}

/* Reporting. What has not been measured yet is NaN. */

static double total(const double blocks[BLOCKS])
{
    double sum = 0;
    for (int b = 0; b < BLOCKS; b++)
        sum += blocks[b];
    return sum;
}

static double quotient(double above, double below) { return below > 0 ? above / below : NAN; }

/* A block's share of the summed volume, beyond its share of the rounds. Every species has the volumes. */
static double surplus_of_volume(const statistics *stats, int block)
{
    const double full = ldexp(1, (int)stats->merges), rounds = fmin(full, stats->rounds - block * full);
    return stats->accounts[0].sums.below[block] / stats->volumes - rounds / stats->rounds;
}

/* The standard error, as a share, of the ratio over a power of the mean volume, if the blocks are independent. */
static double relative_error(const statistics *stats, const ratio *sums, int power)
{
    const double above = total(sums->above), below = total(sums->below);
    double squares = 0;
    int count = 0;
    for (int b = 0; b < BLOCKS; b++)
        if (sums->below[b] > 0) {
            const double surplus = quotient(sums->above[b], above) - sums->below[b] / below;
            squares += pow(surplus - power * surplus_of_volume(stats, b), 2);
            count++;
        }
    return count >= FEWEST_BLOCKS ? sqrt(squares * count / (count - 1)) : NAN;
}

static km_status measure(const void *data, void *workspace, const km_force_context *context, double values[],
                         km_error *err)
{
    (void)workspace, (void)err;
    const km_pools *pools = data;
    const statistics *stats = statistics_of(context->state);
    for (int s = 0; s < pools->molecules->n_species; s++) {
        const ratio *sums = &stats->accounts[s].sums;
        const double concentration = quotient(total(sums->above), stats->volumes) / KM_PER_NM3_IN_A_MOLAR;
        *values++ = km_count_present(context->state, s);
        *values++ = quotient(total(sums->above), stats->rounds);
        *values++ = concentration;
        *values++ = concentration * relative_error(stats, sums, 0);
    }
    for (int p = 0; p < pools->n_parcels; p++) {
        const account *own = account_of_parcel(context->state, p);
        const int count = molecules_in(&pools->parcels[p]);
        const double room = pow(quotient(stats->volumes, stats->rounds), count);
        const double weight = quotient(total(own->sums.above), total(own->sums.below)) / room;
        *values++ = quotient(own->accepted, own->trials);
        *values++ = weight > 0 ? -stats->kT * log(weight) : NAN;
        *values++ = stats->kT * relative_error(stats, &own->sums, count);
    }
    return KM_OK;
}

static km_quantity *name_quantities(km_quantity *next, const char *owner, const km_quantity kinds[], int count,
                                    km_arena *arena)
{
    for (int k = 0; k < count; k++) {
        char name[160];
        snprintf(name, sizeof name, "%s.%s", owner, kinds[k].name);
        *next++ = (km_quantity){km_arena_string(arena, name), kinds[k].dimension};
    }
    return next;
}

km_status km_add_gcmc_statistics(km_system *system, const km_pools *pools, km_error *err)
{
    km_arena scratch = {0};
    const int count = PER_SPECIES * pools->molecules->n_species + PER_PARCEL * pools->n_parcels;
    km_quantity *quantities = KM_NEW(&scratch, km_quantity, count), *next = quantities;
    for (int s = 0; next && s < pools->molecules->n_species; s++)
        next = name_quantities(next, pools->molecules->species[s].info.name, of_species, PER_SPECIES, &scratch);
    for (int p = 0; next && p < pools->n_parcels; p++)
        next = name_quantities(next, pools->parcels[p].name, of_parcel, PER_PARCEL, &scratch);
    const km_quantities_def def = {.owner = "reservoir",
                                   .quantities = quantities,
                                   .n_quantities = count,
                                   .measure = measure,
                                   .tally_size = (int)(statistics_bytes(pools) / sizeof(double))};
    const km_status status =
        scratch.failed ? km_no_memory(err, "the species") : km_system_add_quantities(system, &def, err);
    km_arena_free(&scratch);
    return status;
}
