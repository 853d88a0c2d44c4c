#include "system/mobility/parts.h"

#include "base/disjoint_sets.h"
#include "base/map.h"
#include "molecule/residue.h"
#include "molecule/residues/dssp.h"

#include <string.h>
#include <strings.h>

bool km_mentions(const char *selection, const char *keyword)
{
    for (const char *at = selection; *at; at++)
        if (strncasecmp(at, keyword, strlen(keyword)) == 0)
            return true;
    return false;
}

/* Of two polymer residues with one chain name: a gap does not part them, but a TER record or new numbering does. */
static bool is_other_polymer(const km_structure *s, const km_residue *before, const km_residue *residue)
{
    return s->molecule[before->first_atom] != s->molecule[residue->first_atom] &&
           (before->n_ends_before != residue->n_ends_before || residue->number <= before->number);
}

/* For each residue, the first of its chain. Ligands, ions and water go with the last polymer that has their name. */
static int *find_chains(const km_structure *s, km_arena *arena)
{
    int *chain = KM_NEW(arena, int, s->n_residues);
    km_map latest = {0}; /* of each name and copy: the last polymer residue, or else the first other one */
    for (int r = 0; !arena->failed && r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        km_address key = {.number = residue->copy};
        km_copy_name(key.chain, residue->chain);
        const int *found = km_map_find(&latest, &key, sizeof key);
        const bool is_polymer = km_is_polymer_residue(residue);
        const bool is_new = !found || (is_polymer && km_is_polymer_residue(&s->residues[*found]) &&
                                       is_other_polymer(s, &s->residues[*found], residue));
        chain[r] = is_new ? r : chain[*found];
        if (!found || is_polymer)
            km_map_put(&latest, arena, &key, sizeof key, r);
    }
    return arena->failed ? NULL : chain;
}

typedef struct part {
    enum { WHOLE, COPY, MOLECULE, CHAIN, STEM, SECONDARY } kind;
    int number;
} part;

static part part_of(const km_parts *parts, const km_region *region, bool per_stem, bool per_secondary, int atom)
{
    const int r = parts->structure->atoms[atom].residue;
    const km_residue *residue = &parts->structure->residues[r];
    if (region->per_molecule)
        return (part){.kind = MOLECULE, .number = parts->structure->molecule[atom]};
    if (region->per_chain)
        return (part){.kind = CHAIN, .number = parts->chain[r]};
    if (per_stem && residue->stem >= 0)
        return (part){.kind = STEM, .number = residue->stem};
    if (per_secondary && parts->secondary[r] >= 0)
        return (part){.kind = SECONDARY, .number = parts->secondary[r]};
    return region->across_copies ? (part){.kind = WHOLE} : (part){.kind = COPY, .number = residue->copy};
}

bool km_unite_parts(km_parts *parts, const km_region *region, int count, const int atoms[], int set[])
{
    const bool per_stem = km_mentions(region->select, "helices");
    const bool per_secondary = km_mentions(region->select, "secondary");
    if (region->per_chain && !parts->chain)
        parts->chain = find_chains(parts->structure, parts->arena);
    if (per_secondary && !parts->secondary)
        parts->secondary = km_find_secondary(parts->structure, parts->arena);
    if ((region->per_chain && !parts->chain) || (per_secondary && !parts->secondary))
        return false;
    km_map first_atom = {0}; /* of each part */
    for (int k = 0; k < count; k++) {
        const part key = part_of(parts, region, per_stem, per_secondary, atoms[k]);
        const int *first = km_map_find(&first_atom, &key, sizeof key);
        if (first)
            km_unite(set, atoms[k], *first);
        else if (!km_map_put(&first_atom, parts->arena, &key, sizeof key, atoms[k]))
            return false;
    }
    return true;
}
