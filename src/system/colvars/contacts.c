/* The number of contacts, or coordination number, as a collective variable. */
#include "system/colvars/colvar.h"

#include "molecule/elements.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAIRS = 1000000, LEAST_RESIDUES_APART = 3 };
enum { IN_FIRST = 1, IN_SECOND = 2 };

typedef struct km_contacts {
    double inverse_square; /* of the cutoff */
    int n_pairs;
    int (*pairs)[2]; /* places among the variable's atoms */
} km_contacts;

static km_status mark_heavy_atoms(km_system *system, const char *selection, int side, km_arena *scratch, int **sides,
                                  int *count, km_error *err)
{
    km_atom_set set;
    KM_TRY(km_select_atom_set(system, selection, scratch, &set, err));
    if (!KM_RESERVE(scratch, *sides, system->n_atoms))
        return km_no_memory(err, "the contacts");
    *count = 0;
    for (int k = 0; k < set.count; k++)
        if (system->molecules->structure.atoms[set.atoms[k]].element != KM_HYDROGEN) {
            (*sides)[set.atoms[k]] |= side;
            ++*count;
        }
    return KM_OK;
}

static bool are_chain_neighbours(const km_structure *s, int i, int j)
{
    return s->molecule[i] == s->molecule[j] && abs(s->atoms[i].residue - s->atoms[j].residue) < LEAST_RESIDUES_APART;
}

/* A pair whose atoms are both on both sides counts once. */
static void list_pairs(km_system *system, const int sides[], const km_colvar *colvar)
{
    km_contacts *all = colvar->contacts;
    for (int a = 0; a < colvar->count; a++) {
        const int i = colvar->atoms[a];
        for (int b = 0; sides[i] & IN_FIRST && b < colvar->count; b++) {
            const int j = colvar->atoms[b];
            const bool is_repeat = b < a && sides[i] & IN_SECOND && sides[j] & IN_FIRST;
            if (sides[j] & IN_SECOND && !is_repeat && !are_chain_neighbours(&system->molecules->structure, i, j) &&
                KM_RESERVE(&system->arena, all->pairs, all->n_pairs + 1))
                memcpy(all->pairs[all->n_pairs++], (int[]){a, b}, sizeof *all->pairs);
        }
    }
}

km_status km_colvar_of_contacts(km_system *system, const char *select, const char *against, double cutoff,
                                km_colvar *out, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    int *sides = NULL, n_first, n_second;
    KM_TRY(mark_heavy_atoms(system, select, IN_FIRST, &scratch, &sides, &n_first, err));
    KM_TRY(mark_heavy_atoms(system, against ? against : select, IN_SECOND, &scratch, &sides, &n_second, err));
    if ((double)n_first * n_second > MOST_PAIRS)
        return km_fail(err, KM_ERR_INPUT,
                       "%d atoms against %d are more than a million pairs, each summed at every step; select fewer, "
                       "such as `name CA` or those near the interface",
                       n_first, n_second);
    *out = (km_colvar){.kind = KM_COLVAR_CONTACTS,
                       .atoms = KM_NEW(&system->arena, int, n_first + n_second),
                       .contacts = KM_NEW(&system->arena, km_contacts, 1)};
    if (system->arena.failed)
        return km_no_memory(err, "the contacts");
    for (int i = 0; i < system->n_atoms; i++)
        if (sides[i])
            out->atoms[out->count++] = i;
    out->contacts->inverse_square = 1 / (cutoff * cutoff);
    list_pairs(system, sides, out);
    if (system->arena.failed)
        return km_no_memory(err, "the contacts");
    if (out->contacts->n_pairs == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "no two of these heavy atoms are in different molecules, or three residues apart; select more");
    return KM_OK;
}

double km_count_contacts(const km_colvar *colvar, const km_state *state, km_vec3 gradient[])
{
    const km_contacts *all = colvar->contacts;
    const km_mat3 *box = km_state_box(state);
    const km_vec3 *at = state->atom_positions;
    double count = 0;
    memset(gradient, 0, (size_t)colvar->count * sizeof *gradient);
    for (int k = 0; k < all->n_pairs; k++) {
        const int a = all->pairs[k][0], b = all->pairs[k][1];
        const km_vec3 d = km_nearest_image(box, km_sub(at[colvar->atoms[b]], at[colvar->atoms[a]]));
        const double x = km_dot(d, d) * all->inverse_square, share = 1 / (1 + x * x * x);
        const double slope_over_r = -6 * x * x * all->inverse_square * share * share;
        count += share;
        gradient[a] = km_add_scaled(gradient[a], -slope_over_r, d);
        gradient[b] = km_add_scaled(gradient[b], slope_over_r, d);
    }
    return count;
}
