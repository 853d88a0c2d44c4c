#include "molecule/chemistry/ligand_notes.h"

#include "base/error.h"
#include "molecule/chemistry/valence.h"

#include <stdio.h>
#include <string.h>

typedef struct kind {
    int first, count; /* of its residues */
    km_formula_text formula;
    int charge;
} kind;

static kind kind_of(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    int count[KM_N_ELEMENTS] = {0}, charge = 0;
    for (const km_atom *atom = s->atoms + r->first_atom; atom < s->atoms + r->first_atom + r->n_atoms; atom++) {
        count[atom->element]++;
        charge += atom->charge;
    }
    return (kind){residue, 1, km_write_formula(count), charge};
}

static void note_kind(const km_structure *s, const kind *k, const km_ligand_origin *origin, const km_records *records,
                      const km_notes *notes)
{
    const char *name = s->residues[k->first].name;
    char label[sizeof(km_label) + 32];
    snprintf(label, sizeof label, k->count > 1 ? "%s and %d more" : "%s", km_residue_label(s, k->first).text,
             k->count - 1);
    km_note(notes, KM_NOTE_INFO, "%s: %s, charge %+d, by %s; hydrogens added: %d%s", label, k->formula.text, k->charge,
            origin->source, origin->n_added, origin->n_dropped ? ", and some of the file's dropped" : "");
    if (origin->n_absent > 0)
        km_note(notes, KM_NOTE_WARNING, "%s: the file lacks %d of its heavy atoms, so it ends in hydrogens there",
                label, origin->n_absent);
    if (origin->misses_formula)
        km_note(notes, KM_NOTE_WARNING,
                "%s: no reading of its geometry has the file's formula, %s, so a bond order is wrong; give it like "
                "`ligands: [{select: resname %s, smiles: ...}]`",
                label, km_write_formula(km_find_component(records, name)->formula).text, name);
}

bool km_note_ligands(const km_structure *s, const km_ligand_origin origins[], const km_records *records,
                     const km_notes *notes)
{
    KM_SCRATCH km_arena scratch = {0};
    km_map index = {0};
    kind *kinds = NULL;
    int n_kinds = 0;
    for (int r = 0; r < s->n_residues; r++) {
        if (!origins[r].source)
            continue;
        const kind own = kind_of(s, r);
        char key[sizeof own.formula + 64];
        snprintf(key, sizeof key, "%s %s %d %s", s->residues[r].name, own.formula.text, own.charge, origins[r].source);
        const int *known = km_map_find(&index, key, strlen(key));
        if (known && kinds)
            kinds[*known].count++;
        else if (KM_RESERVE(&scratch, kinds, n_kinds + 1) && km_map_put(&index, &scratch, key, strlen(key), n_kinds))
            kinds[n_kinds++] = own;
    }
    for (int k = 0; k < n_kinds; k++)
        note_kind(s, &kinds[k], &origins[kinds[k].first], records, notes);
    return !scratch.failed;
}
