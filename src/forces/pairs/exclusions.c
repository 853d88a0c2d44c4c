#include "forces/pairs/exclusions.h"

#include <limits.h>

enum { BONDS_APART = 3 };

typedef struct search {
    const km_structure *structure;
    km_arena *arena;
    km_exclusions *exclusions;
    int count;
    int *reached_from; /* for each atom, one more than the last atom whose search reached it */
} search;

static bool add_neighbours(search *s, int start, int atom)
{
    const int *first = s->structure->first_neighbour;
    const size_t needed = (size_t)s->count + (size_t)(first[atom + 1] - first[atom]);
    if (needed > INT_MAX || !KM_RESERVE(s->arena, s->exclusions->partners, needed + 1))
        return false;
    for (int k = first[atom]; k < first[atom + 1]; k++) {
        const int neighbour = s->structure->neighbours[k];
        if (s->reached_from[neighbour] != start + 1)
            s->exclusions->partners[s->count++] = neighbour;
        s->reached_from[neighbour] = start + 1;
    }
    return true;
}

/* Breadth first, with the list of partners as the queue. */
static bool add_partners(search *s, int atom)
{
    int next = s->count;
    s->reached_from[atom] = atom + 1;
    bool ok = add_neighbours(s, atom, atom);
    for (int bonds = 2; bonds <= BONDS_APART; bonds++)
        for (const int end = s->count; ok && next < end; next++)
            ok = add_neighbours(s, atom, s->exclusions->partners[next]);
    s->exclusions->first[atom + 1] = s->count;
    return ok;
}

bool km_exclusions_find(const km_structure *structure, int n_sets, const int owner[], km_arena *arena,
                        km_exclusions *out)
{
    const int n = structure->n_atoms;
    *out = (km_exclusions){.first = KM_NEW(arena, int, n + 1), .group = KM_NEW(arena, int, n)};
    km_arena scratch = {0};
    search s = {.structure = structure, .arena = arena, .exclusions = out, .reached_from = KM_NEW(&scratch, int, n)};
    int *first_of_set = KM_NEW(&scratch, int, n_sets);
    bool ok = !arena->failed && !scratch.failed;

    for (int i = n - 1; ok && i >= 0; i--)
        if (n_sets > 0 && owner[i] >= 0)
            first_of_set[owner[i]] = i;
    for (int i = 0; ok && i < n; i++) {
        out->group[i] = n_sets > 0 && owner[i] >= 0 ? first_of_set[owner[i]] : i;
        ok = add_partners(&s, i);
    }
    km_arena_free(&scratch);
    return ok;
}
