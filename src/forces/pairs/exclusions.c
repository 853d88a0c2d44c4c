#include "forces/pairs/exclusions.h"

#include <limits.h>

enum { BONDS_APART = 3 };

typedef struct search {
    const km_molecules *molecules;
    km_structure listed; /* has the listed exclusions as its bonds */
    km_arena *arena;
    km_exclusions *exclusions;
    int count;
    int *reached_from; /* for each atom, one more than the last atom whose search reached it */
} search;

static bool add_neighbours(search *s, const km_structure *graph, int start, int atom)
{
    const int *first = graph->first_neighbour;
    const size_t needed = (size_t)s->count + (size_t)(first[atom + 1] - first[atom]);
    if (needed > INT_MAX || !KM_RESERVE(s->arena, s->exclusions->partners, needed + 1))
        return false;
    for (int k = first[atom]; k < first[atom + 1]; k++) {
        const int neighbour = graph->neighbours[k];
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
    const km_structure *structure = &s->molecules->structure;
    bool ok = s->molecules->parameters.atoms[atom].only_listed_exclusions || add_neighbours(s, structure, atom, atom);
    for (int bonds = 2; bonds <= BONDS_APART; bonds++)
        for (const int end = s->count; ok && next < end; next++)
            ok = add_neighbours(s, structure, atom, s->exclusions->partners[next]);
    ok = ok && (s->listed.n_bonds == 0 || add_neighbours(s, &s->listed, atom, atom));
    s->exclusions->first[atom + 1] = s->count;
    return ok;
}

/* Reserves `first`, and fills in `group`. */
static bool start(int n, int n_sets, const int owner[], km_arena *arena, km_exclusions *out)
{
    *out = (km_exclusions){.first = KM_NEW(arena, int, n + 2), .group = KM_NEW(arena, int, n)};
    km_arena scratch = {0};
    int *first_of_set = KM_NEW(&scratch, int, n_sets);
    const bool ok = !arena->failed && !scratch.failed;
    for (int i = n - 1; ok && i >= 0; i--)
        if (n_sets > 0 && owner[i] >= 0)
            first_of_set[owner[i]] = i;
    for (int i = 0; ok && i < n; i++)
        out->group[i] = n_sets > 0 && owner[i] >= 0 ? first_of_set[owner[i]] : i;
    km_arena_free(&scratch);
    return ok;
}

bool km_exclusions_find(const km_molecules *molecules, int n_sets, const int owner[], km_arena *arena,
                        km_exclusions *out)
{
    const km_parameters *p = &molecules->parameters;
    const int n = molecules->structure.n_atoms;
    search s = {
        .molecules = molecules,
        .listed = {.n_atoms = n, .n_bonds = p->n_terms[KM_EXCLUSION], .bonds = (km_bond *)p->terms[KM_EXCLUSION]},
        .arena = arena,
        .exclusions = out};
    s.reached_from = KM_NEW(&s.listed.arena, int, n);
    bool ok = start(n, n_sets, owner, arena, out) && s.reached_from && KM_RESERVE(arena, out->partners, 1) &&
              (s.listed.n_bonds == 0 || km_structure_connect(&s.listed));
    for (int i = 0; ok && i < n; i++)
        ok = add_partners(&s, i);
    km_arena_free(&s.listed.arena);
    return ok;
}
