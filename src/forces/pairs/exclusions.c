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

bool km_exclusions_find(const km_structure *structure, int n_sets, const int owner[], km_arena *arena,
                        km_exclusions *out)
{
    const int n = structure->n_atoms;
    km_arena scratch = {0};
    search s = {.structure = structure, .arena = arena, .exclusions = out, .reached_from = KM_NEW(&scratch, int, n)};
    bool ok = start(n, n_sets, owner, arena, out) && !scratch.failed;
    for (int i = 0; ok && i < n; i++)
        ok = add_partners(&s, i);
    km_arena_free(&scratch);
    return ok;
}

/* With no partners array yet, only counts. */
static void exclude(km_exclusions *out, int a, int b)
{
    if (out->partners) {
        out->partners[out->first[a + 1]++] = b;
        out->partners[out->first[b + 1]++] = a;
    } else {
        out->first[a + 2]++;
        out->first[b + 2]++;
    }
}

static void exclude_ends(km_exclusions *out, const km_parameters *p)
{
    for (int t = 0; t < p->n_bonds; t++)
        exclude(out, p->bonds[t].atom[0], p->bonds[t].atom[1]);
    for (int t = 0; t < p->n_angles; t++)
        exclude(out, p->angles[t].atom[0], p->angles[t].atom[2]);
    for (int t = 0; t < p->n_torsions; t++)
        if (t == 0 || p->torsions[t].atom[0] != p->torsions[t - 1].atom[0])
            exclude(out, p->torsions[t].atom[0], p->torsions[t].atom[3]);
    for (int t = 0; t < p->n_ties; t++)
        exclude(out, p->ties[t].atom[0], p->ties[t].atom[1]);
}

bool km_exclusions_of_terms(const km_molecules *molecules, int n_sets, const int owner[], km_arena *arena,
                            km_exclusions *out)
{
    const int n = molecules->structure.n_atoms;
    if (!start(n, n_sets, owner, arena, out))
        return false;
    exclude_ends(out, &molecules->parameters);
    for (int i = 0; i < n; i++)
        out->first[i + 2] += out->first[i + 1];
    out->partners = KM_NEW(arena, int, out->first[n + 1]);
    if (out->partners)
        exclude_ends(out, &molecules->parameters);
    return out->partners != NULL;
}
