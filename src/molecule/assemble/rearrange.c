#include "molecule/assemble/rearrange.h"

#include "base/map.h"

static bool copy_atoms(const km_structure *s, km_rearrangement how, int copy[], km_structure *out)
{
    for (int k = 0; k < s->n_residues; k++) {
        const int r = how.order ? how.order[k] : k;
        bool is_open = how.continues && how.continues[r] && out->n_residues > 0;
        for (int i = s->residues[r].first_atom; i < s->residues[r].first_atom + s->residues[r].n_atoms; i++) {
            if (how.replacement && how.replacement[i] != i)
                continue;
            copy[i] = out->n_atoms;
            if (!(is_open || km_structure_add_residue(out, s->residues[r])) || !km_structure_copy_atom(out, s, i))
                return false;
            is_open = true;
        }
    }
    return true;
}

static bool copy_bonds(const km_structure *s, const int replacement[], const int copy[], km_arena *scratch,
                       km_structure *out)
{
    km_map made = {0};
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        const int i = replacement ? replacement[atom[0]] : atom[0], j = replacement ? replacement[atom[1]] : atom[1];
        const int key[] = {i < j ? i : j, i < j ? j : i};
        if (key[0] == KM_DROPPED || i == j || km_map_find(&made, key, sizeof key))
            continue;
        if (!km_map_put(&made, scratch, key, sizeof key, 0) || !km_structure_add_bond(out, copy[i], copy[j]))
            return false;
    }
    return true;
}

bool km_rearrange(km_structure *s, km_rearrangement how)
{
    KM_SCRATCH km_arena scratch = {0};
    km_structure out = {.has_box = s->has_box, .box = s->box};
    int *copy = KM_NEW(&scratch, int, s->n_atoms);
    const bool ok = copy && copy_atoms(s, how, copy, &out) && copy_bonds(s, how.replacement, copy, &scratch, &out);
    km_arena_free(ok ? &s->arena : &out.arena);
    if (ok)
        *s = out;
    return ok;
}

int *km_keep_every_atom(const km_structure *s, km_arena *arena)
{
    int *replacement = KM_NEW(arena, int, s->n_atoms);
    for (int i = 0; replacement && i < s->n_atoms; i++)
        replacement[i] = i;
    return replacement;
}
