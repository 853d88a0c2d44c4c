/* With the atoms sorted by a property, those of a value or a range are consecutive. Candidates for `or` are those of
 * all its operands, and for `and` those of the operand that has fewest. */
#include "molecule/selection/index.h"

#include <stdlib.h>

enum { USES_BEFORE_SORTING = 8 }; /* until then it is quicker to try every atom */

typedef struct km_keyed_atom {
    int64_t key;
    int atom;
} keyed_atom;

static int by_key(const void *first, const void *second)
{
    const keyed_atom *a = first, *b = second;
    return (a->key > b->key) - (a->key < b->key);
}

static int by_number(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static bool sort_for(km_atom_index *index, const km_clause *clause)
{
    const int n_atoms = index->structure->n_atoms;
    for (const km_clause *operand = clause->first; operand; operand = operand->next)
        if (!sort_for(index, operand))
            return false;
    if (clause->kind != KM_CLAUSE_VALUE || index->sorted[clause->property])
        return true;
    keyed_atom *sorted = index->sorted[clause->property] = KM_NEW(&index->arena, keyed_atom, n_atoms);
    if (!sorted)
        return false;
    for (int i = 0; i < n_atoms; i++)
        sorted[i] = (keyed_atom){km_property_key(index->structure, clause->property, i), i};
    qsort(sorted, (size_t)n_atoms, sizeof *sorted, by_key);
    return true;
}

static int count_below(const km_atom_index *index, km_property property, int64_t key)
{
    int low = 0, high = index->structure->n_atoms;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (index->sorted[property][middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t find_candidates(const km_atom_index *index, const km_clause *clause, int atoms[]);

static int64_t find_of_value(const km_atom_index *index, const km_clause *value, int atoms[])
{
    const int first = count_below(index, value->property, value->range[0]);
    const int count = count_below(index, value->property, value->range[1] + 1) - first;
    for (int k = 0; atoms && k < count; k++)
        atoms[k] = index->sorted[value->property][first + k].atom;
    return count;
}

int km_first_candidate(const km_atom_index *index, const km_clause *value)
{
    if (value->is_pattern || !index->sorted[value->property])
        return 0;
    if (find_of_value(index, value, NULL) == 0)
        return index->structure->n_atoms;
    return index->sorted[value->property][count_below(index, value->property, value->range[0])].atom;
}

static int64_t find_of_narrowest(const km_atom_index *index, const km_clause *clause, int atoms[])
{
    const km_clause *narrowest = clause->first;
    int64_t fewest = INT64_MAX;
    for (const km_clause *operand = clause->first; operand; operand = operand->next) {
        const int64_t count = find_candidates(index, operand, NULL);
        narrowest = count < fewest ? operand : narrowest;
        fewest = count < fewest ? count : fewest;
    }
    return atoms && narrowest ? find_candidates(index, narrowest, atoms) : fewest;
}

/* Counts them, with repeats. If that came to fewer than all atoms, a second call can list them. */
static int64_t find_candidates(const km_atom_index *index, const km_clause *clause, int atoms[])
{
    if (clause->kind == KM_CLAUSE_VALUE && !clause->is_pattern)
        return find_of_value(index, clause, atoms);
    if (clause->kind == KM_CLAUSE_AND)
        return find_of_narrowest(index, clause, atoms);
    if (clause->kind != KM_CLAUSE_OR)
        return index->structure->n_atoms;
    int64_t count = 0;
    for (const km_clause *operand = clause->first; operand; operand = operand->next)
        count += find_candidates(index, operand, atoms ? atoms + count : NULL);
    return count;
}

bool km_list_candidates(km_atom_index *index, const km_clause *clause, km_arena *arena, km_atom_set *out)
{
    const int n_atoms = index->structure->n_atoms;
    const bool is_sorted = index->uses == USES_BEFORE_SORTING;
    index->uses += !is_sorted;
    if (is_sorted && !sort_for(index, clause))
        return false;
    const int64_t count = is_sorted ? find_candidates(index, clause, NULL) : n_atoms;
    *out = (km_atom_set){.atoms = KM_NEW(arena, int, count < n_atoms ? count : n_atoms)};
    if (!out->atoms)
        return false;
    if (count >= n_atoms) {
        for (; out->count < n_atoms; out->count++)
            out->atoms[out->count] = out->count;
        return true;
    }
    find_candidates(index, clause, out->atoms);
    qsort(out->atoms, (size_t)count, sizeof *out->atoms, by_number);
    for (int k = 0; k < count; k++)
        if (k == 0 || out->atoms[k] != out->atoms[out->count - 1])
            out->atoms[out->count++] = out->atoms[k];
    return true;
}
