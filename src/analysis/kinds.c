#include "analysis/kinds.h"

#include "base/map.h"

#include <stdio.h>
#include <string.h>

typedef struct fingerprint {
    uint64_t hash;
    double mass;
    int first_atom;
} fingerprint;

km_label km_molecule_name(const km_residue *residue)
{
    km_label name;
    snprintf(name.text, sizeof name.text, km_is_polymer_residue(residue) ? "chain %s" : "%s",
             km_is_polymer_residue(residue) ? residue->chain : residue->name);
    return name;
}

static km_label name_kind(const km_structure *s, int atom, km_map *uses, km_arena *arena)
{
    km_label name = km_molecule_name(&s->residues[s->atoms[atom].residue]);
    const size_t length = strlen(name.text);
    const int *before = km_map_find(uses, name.text, length), number = before ? *before + 1 : 1;
    km_map_put(uses, arena, name.text, length, number);
    if (number > 1)
        snprintf(name.text + length, sizeof name.text - length, "/%d", number);
    return name;
}

km_molecule_kinds km_find_kinds(const km_trajectory *trajectory, km_atom_set atoms, km_arena *arena)
{
    const km_structure *s = &trajectory->structure;
    km_molecule_kinds out = {.of_molecule = KM_NEW(arena, int, trajectory->n_molecules)};
    fingerprint *prints = KM_NEW(arena, fingerprint, trajectory->n_molecules);
    for (int k = atoms.count - 1; k >= 0 && !arena->failed; k--) {
        const int atom = atoms.atoms[k];
        uint64_t name;
        memcpy(&name, s->residues[s->atoms[atom].residue].name, sizeof name);
        fingerprint *print = &prints[trajectory->molecule[atom]];
        *print = (fingerprint){km_hash_word(print->hash + name + 1), print->mass + trajectory->masses[atom], atom};
    }
    km_map kind_of_hash = {0}, uses = {0};
    for (int m = 0; m < trajectory->n_molecules && !arena->failed; m++) {
        const int *known = km_map_find(&kind_of_hash, &prints[m].hash, sizeof prints[m].hash);
        out.of_molecule[m] = known ? *known : prints[m].mass > 0 ? out.count : -1;
        if (known || prints[m].mass == 0 || !KM_RESERVE(arena, out.kinds, out.count + 1))
            continue;
        km_map_put(&kind_of_hash, arena, &prints[m].hash, sizeof prints[m].hash, out.count);
        out.kinds[out.count++] = (km_molecule_kind){name_kind(s, prints[m].first_atom, &uses, arena), prints[m].mass};
    }
    return out;
}
