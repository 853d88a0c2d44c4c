#include "molecule/edit/solutes.h"

#include "base/text/word_list.h"
#include "molecule/metals/sites.h"
#include "molecule/residue.h"
#include "molecule/selection/selection.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef enum fate { KEPT, UNKNOWN, ADDITIVE, BULK_ION, N_FATES } fate;

typedef struct sorter {
    const km_chemistry *chemistry;
    const km_structure *s;
    km_arena *arena;
    km_grid grid;   /* of the atoms that are no additive's */
    bool *is_named; /* for each residue: by the entry's `ligands` */
    fate *fates;
} sorter;

static bool is_ion(const km_structure *s, const km_residue *r)
{
    const int element = s->atoms[r->first_atom].element;
    const bool is_halogen = element == KM_FLUORINE || element == KM_CHLORINE || element == 35 || element == 53;
    return r->n_atoms == 1 && r->kind == KM_RESIDUE_OTHER && (km_is_metal(element) || is_halogen);
}

void km_charge_ions(const km_chemistry *chemistry, km_structure *s)
{
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        km_atom *atom = &s->atoms[r->first_atom];
        if (chemistry->entry->ignore_records || !is_ion(s, r) || atom->charge ||
            km_find_template(chemistry->forcefield, r->name))
            continue;
        const km_component *component = km_find_component(chemistry->records, r->name);
        const int *listed = km_find_by_name(&chemistry->tables->ion_index, r->name);
        if (component && component->has_formula && component->charge != 0)
            atom->charge = (signed char)component->charge;
        else if (listed && chemistry->tables->ions[*listed].element == atom->element)
            atom->charge = (signed char)chemistry->tables->ions[*listed].charge;
    }
}

static bool is_bonded_outside(const km_structure *s, const km_residue *r)
{
    for (int k = s->first_neighbour[r->first_atom]; k < s->first_neighbour[r->first_atom + r->n_atoms]; k++) {
        const km_atom *other = &s->atoms[s->neighbours[k]];
        if (&s->residues[other->residue] != r && !km_is_metal(other->element) &&
            s->residues[other->residue].kind != KM_RESIDUE_WATER)
            return true;
    }
    return false;
}

/* The force field's NHE is a cap, and not the buffer of that name. */
static bool has_template(const km_forcefield_tables *forcefield, const km_residue *r)
{
    const km_template *template = km_find_template(forcefield, r->name);
    return template && template->n_atoms >= r->n_atoms;
}

static fate fate_by_name(const sorter *t, int residue, bool has_polymer)
{
    const km_chemistry *chemistry = t->chemistry;
    const km_residue *r = &t->s->residues[residue];
    if (r->kind != KM_RESIDUE_OTHER || t->is_named[residue] || has_template(chemistry->forcefield, r))
        return KEPT;
    if (!chemistry->entry->ignore_records && (strcasecmp(r->name, "UNX") == 0 || strcasecmp(r->name, "DUM") == 0))
        return UNKNOWN;
    return has_polymer && !chemistry->entry->keep_additives &&
                   km_find_by_name(&chemistry->tables->additives, r->name) && !is_bonded_outside(t->s, r)
               ? ADDITIVE
               : KEPT;
}

/* A halide is bound only as a ligand of a metal that is. */
static bool is_bound_ion(const sorter *t, int atom)
{
    enum { MAX_NEAR = 64 };
    if (km_is_metal(t->s->atoms[atom].element))
        return km_is_bound(t->s, &t->grid, atom);
    int near[MAX_NEAR];
    for (int k = km_grid_gather(&t->grid, t->s->positions[atom], 0.3, near, MAX_NEAR) - 1; k >= 0; k--)
        if (km_coordinates(t->s, near[k], atom) && !km_is_alkali(t->s->atoms[near[k]].element))
            return true;
    return false;
}

static km_status find_named(sorter *t, bool chosen[], km_error *err)
{
    const km_molecule_def *entry = t->chemistry->entry;
    for (int k = 0; k < entry->n_ligands; k++) {
        const km_ligand_def *def = entry->ligands ? &entry->ligands[k] : NULL;
        if (!def || !def->select || (def->smiles && def->file) || !(def->smiles || def->file || def->has_charge))
            return km_fail(err, KM_ERR_INPUT, "item %d of ligands needs `select`, and `smiles`, `file` or `charge`", k);
        KM_TRY(km_select(t->s, def->select, chosen, err));
        if (!memchr(chosen, true, (size_t)t->s->n_atoms))
            return km_fail(err, KM_ERR_INPUT, "the selection \"%.200s\" in ligands matches no atom", def->select);
        for (int i = 0; i < t->s->n_atoms; i++)
            t->is_named[t->s->atoms[i].residue] |= chosen[i];
    }
    return KM_OK;
}

static void note_fate(sorter *t, fate which)
{
    static const char *const why[N_FATES] = {
        NULL, "atoms of no known element", "additives of the crystallization, which `additives: keep` keeps",
        "ions that the implicit solvent's salt stands for, which `ions: all` keeps"};
    km_map counts = {0};
    km_word_list names = {0};
    for (int listing = 0; listing < 2; listing++)
        for (int r = 0; r < t->s->n_residues; r++) {
            const char *name = t->s->residues[r].name;
            int *count = t->fates[r] == which ? km_map_find(&counts, name, KM_NAME_SIZE) : NULL;
            char word[32];
            if (t->fates[r] == which && !listing) {
                km_map_put(&counts, t->arena, name, KM_NAME_SIZE, count ? *count + 1 : 1);
            } else if (count && *count > 0) {
                snprintf(word, sizeof word, "%d %s", *count, name);
                km_list_word(&names, ", ", word);
                *count = 0;
            }
        }
    if (names.count > 0)
        km_note(t->chemistry->notes, KM_NOTE_INFO, "dropped %s: %s", names.text, why[which]);
}

km_status km_choose_solutes(const km_chemistry *chemistry, const km_structure *structure, bool implicit_solvent,
                            bool kept[], km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    sorter t = {.chemistry = chemistry, .s = structure, .arena = &scratch};
    const km_ions ions = implicit_solvent ? chemistry->entry->ions : KM_IONS_ALL;
    t.is_named = KM_NEW(&scratch, bool, structure->n_residues);
    t.fates = KM_NEW(&scratch, fate, structure->n_residues);
    if (!km_grid_start(&t.grid, &scratch, structure->positions, structure->n_atoms) || scratch.failed)
        return km_no_memory(err, "the solutes");
    KM_TRY(find_named(&t, kept, err));
    bool has_polymer = false, has_more_than_ions = false;
    for (int r = 0; r < structure->n_residues; r++) {
        has_polymer |= km_is_polymer_residue(&structure->residues[r]);
        has_more_than_ions |= !is_ion(structure, &structure->residues[r]);
    }
    for (int r = 0; r < structure->n_residues; r++)
        t.fates[r] = fate_by_name(&t, r, has_polymer);
    for (int i = 0; ions == KM_IONS_BOUND && i < structure->n_atoms; i++)
        if (t.fates[structure->atoms[i].residue] == KEPT)
            km_grid_add(&t.grid, i);
    for (int r = 0; ions != KM_IONS_ALL && has_more_than_ions && r < structure->n_residues; r++)
        if (t.fates[r] == KEPT && !t.is_named[r] && is_ion(structure, &structure->residues[r]) &&
            (ions == KM_IONS_NONE || !is_bound_ion(&t, structure->residues[r].first_atom)))
            t.fates[r] = BULK_ION;
    for (int i = 0; i < structure->n_atoms; i++)
        kept[i] = t.fates[structure->atoms[i].residue] == KEPT;
    for (fate which = UNKNOWN; which < N_FATES; which++)
        note_fate(&t, which);
    return scratch.failed ? km_no_memory(err, "the solutes") : KM_OK;
}
