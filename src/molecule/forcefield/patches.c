#include "molecule/forcefield/patches.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ALLOWED = 64, MOST_COMBINATIONS = 1000000, MOST_CANDIDATES = 1000 };

/* A formula is the sum of the hashes of the real atoms' elements. */
typedef struct km_allowed_patch {
    const km_patch *patch;
    int side;
    uint64_t change;   /* of the formula */
    uint64_t excluded; /* a bit for each later one that cannot go with it */
} allowed;

static uint64_t formula_of(const km_forcefield_tables *t, const km_template_atom *atom)
{
    return atom->site ? 0 : km_hash_word((uint64_t)t->types[atom->type].element + 1);
}

/* Among the real atoms and the sites. */
static int find_atom(const km_template *template, const char *name)
{
    km_template all = *template;
    all.n_atoms += all.n_sites;
    return km_template_atom_named(&all, name);
}

static uint64_t change_of_formula(const km_forcefield_tables *t, const km_template *template, const allowed *use)
{
    uint64_t change = 0;
    for (const km_patch_edit *edit = use->patch->edits; edit && edit < use->patch->edits + use->patch->n_edits;
         edit++) {
        if (edit->side[0] != use->side || edit->kind > KM_CHANGE_ATOM)
            continue;
        const int old = edit->kind == KM_ADD_ATOM ? -1 : find_atom(template, edit->atom.name);
        change -= old >= 0 ? formula_of(t, &template->atoms[old]) : 0;
        change +=
            edit->kind == KM_ADD_ATOM || (edit->kind == KM_CHANGE_ATOM && old >= 0) ? formula_of(t, &edit->atom) : 0;
    }
    return change;
}

static bool exclude_each_other(const km_patch *a, const km_patch *b)
{
    if (a->n_residues > 1 || b->n_residues > 1)
        return a->n_residues > 1 && b->n_residues > 1;
    for (const km_patch_edit *own = a->edits; own && own < a->edits + a->n_edits; own++)
        for (const km_patch_edit *other = b->edits;
             own->kind <= KM_CHANGE_ATOM && other && other < b->edits + b->n_edits; other++)
            if (other->kind <= KM_CHANGE_ATOM && strcmp(own->atom.name, other->atom.name) == 0)
                return true;
    return false;
}

/* The order in which they apply. */
static int compare_allowed(const void *first, const void *second)
{
    const allowed *a = first, *b = second;
    const int by_kind = (a->patch->n_residues > 1) - (b->patch->n_residues > 1);
    return by_kind ? by_kind : a->patch != b->patch ? (a->patch > b->patch) - (a->patch < b->patch) : a->side - b->side;
}

static km_status allow(km_forcefield_tables *t, const km_patch_use *use, km_error *err)
{
    const int *residue = km_map_find(&t->template_index, use->residue, strlen(use->residue));
    const int *patch = km_map_find(&t->patch_index, use->patch, strlen(use->patch));
    if (!residue || !patch || use->side >= t->patches[*patch].n_residues) /* it may be for a file that was not given */
        return KM_OK;
    km_template *template = &t->templates[*residue];
    allowed own = {.patch = &t->patches[*patch], .side = use->side};
    for (int k = 0; k < template->n_patches; k++)
        if (compare_allowed(&template->patches[k], &own) == 0)
            return KM_OK;
    if (template->n_patches == MOST_ALLOWED)
        return km_fail(err, KM_ERR_INPUT, "the residue %s allows more than %d patches", template->name, MOST_ALLOWED);
    if (!KM_RESERVE(&t->arena, template->patches, template->n_patches + 1))
        return km_no_memory(err, "the patches");
    own.change = change_of_formula(t, template, &own);
    template->patches[template->n_patches++] = own;
    return KM_OK;
}

km_status km_allow_patches(km_forcefield_tables *t, km_error *err)
{
    for (int k = 0; k < t->n_patch_uses; k++)
        KM_TRY(allow(t, &t->patch_uses[k], err));
    for (int k = 0; k < t->n_templates; k++) {
        km_template *template = &t->templates[k];
        allowed *all = template->patches;
        if (template->n_patches > 1)
            qsort(all, (size_t) template->n_patches, sizeof *all, compare_allowed);
        for (int a = 0; a < template->n_patches; a++)
            for (int b = a + 1; b < template->n_patches; b++)
                all[a].excluded |= (uint64_t)exclude_each_other(all[a].patch, all[b].patch) << b;
    }
    return KM_OK;
}

/* Applying one. The template has its sites among its atoms, and room for all that is added. */

static void remove_bonds(km_template *template, int atom, int other)
{
    int count = 0;
    for (int b = 0; b < template->n_bonds; b++) {
        const int *ends = template->bonds[b].atom;
        const int partner = ends[0] == atom ? ends[1] : ends[1] == atom ? ends[0] : -1;
        if (partner < 0 || (other >= 0 && partner != other))
            template->bonds[count++] = template->bonds[b];
    }
    template->n_bonds = count;
}

static void remove_atom(km_template *template, int atom)
{
    remove_bonds(template, atom, -1);
    for (int end = 0; end < 2 * template->n_bonds; end++)
        template->bonds[end / 2].atom[end % 2] -= template->bonds[end / 2].atom[end % 2] > atom;
    memmove(template->atoms + atom, template->atoms + atom + 1,
            (size_t)(--template->n_atoms - atom) * sizeof *template->atoms);
}

static bool edit_bond(km_template *template, const km_patch_edit *edit, int side)
{
    const int first = edit->side[0] == side ? find_atom(template, edit->atom.name) : -1;
    const int second = edit->side[1] == side ? find_atom(template, edit->other) : -1;
    if (edit->kind == KM_REMOVE_BOND) {
        if (first >= 0 && second >= 0)
            remove_bonds(template, first, second);
        return true;
    }
    if ((edit->side[0] == side && first < 0) || (edit->side[1] == side && (second < 0 || second == first)))
        return false;
    if (first >= 0 && second >= 0)
        template->bonds[template->n_bonds++] = (km_bond){{first, second}};
    else if (first >= 0 || second >= 0)
        template->atoms[first >= 0 ? first : second].n_external++;
    return true;
}

/* False if the template lacks an atom that the edit needs, or has one that it adds. */
static bool apply_edit(km_template *template, const km_patch_edit *edit, int side)
{
    if (edit->other)
        return edit_bond(template, edit, side);
    if (edit->side[0] != side)
        return true;
    const int atom = find_atom(template, edit->atom.name);
    if (atom < 0) {
        if (edit->kind == KM_ADD_ATOM)
            template->atoms[template->n_atoms++] = edit->atom;
        return edit->kind != KM_CHANGE_ATOM && edit->kind != KM_ADD_EXTERNAL_BOND;
    }
    const km_template_atom old = template->atoms[atom];
    if (edit->kind == KM_REMOVE_ATOM) {
        remove_atom(template, atom);
    } else if (edit->kind == KM_CHANGE_ATOM) {
        template->atoms[atom] = edit->atom;
        template->atoms[atom].n_external = old.n_external;
        template->atoms[atom].site = edit->atom.site ? edit->atom.site : old.site;
    } else {
        template->atoms[atom].n_external = edit->kind == KM_ADD_EXTERNAL_BOND ? old.n_external + 1 : 0;
    }
    return edit->kind != KM_ADD_ATOM;
}

/* The search */

typedef struct search {
    const km_template *base;
    uint64_t wanted;
    int n_combinations;
    km_arena *arena;
    km_patched_templates *out;
} search;

static void add_candidate(search *s, uint64_t chosen)
{
    const km_template *base = s->base;
    char name[128];
    int room = 0;
    bool joins_residues = false, fits = true;
    snprintf(name, sizeof name, "%s", base->name);
    for (int k = 0; k < base->n_patches; k++)
        if (chosen >> k & 1) {
            room += base->patches[k].patch->n_edits;
            joins_residues |= base->patches[k].patch->n_residues > 1;
            snprintf(name + strlen(name), sizeof name - strlen(name), "-%s", base->patches[k].patch->name);
        }
    km_template *made = KM_NEW(s->arena, km_template, 1);
    km_template_atom *atoms = KM_NEW(s->arena, km_template_atom, base->n_atoms + base->n_sites + room);
    km_bond *bonds = KM_NEW(s->arena, km_bond, base->n_bonds + room);
    const char *copy = km_arena_string(s->arena, name);
    if (s->arena->failed || !KM_RESERVE(s->arena, s->out->items, s->out->count + 1))
        return;
    *made = (km_template){.name = copy, .atoms = atoms, .bonds = bonds};
    for (; made->n_atoms < base->n_atoms + base->n_sites; made->n_atoms++)
        atoms[made->n_atoms] = base->atoms[made->n_atoms];
    for (; made->n_bonds < base->n_bonds; made->n_bonds++)
        bonds[made->n_bonds] = base->bonds[made->n_bonds];
    for (const allowed *use = base->patches; use < base->patches + base->n_patches; use++, chosen >>= 1)
        for (km_edit_kind kind = 0; chosen & 1 && kind <= KM_ADD_EXTERNAL_BOND; kind++)
            for (int k = 0; fits && k < use->patch->n_edits; k++)
                fits = use->patch->edits[k].kind != kind || apply_edit(made, &use->patch->edits[k], use->side);
    if (fits && !km_template_finish(made, s->arena))
        s->out->items[s->out->count++] = (km_patched){base, made, joins_residues};
}

/* Tries each combination that adds patches from `first` on to those that are chosen. */
static void combine(search *s, int first, uint64_t chosen, uint64_t excluded, uint64_t formula)
{
    for (int k = first; k < s->base->n_patches && s->n_combinations < MOST_COMBINATIONS; k++) {
        const allowed *use = &s->base->patches[k];
        if (excluded >> k & 1)
            continue;
        s->n_combinations++;
        if (formula + use->change == s->wanted) {
            s->n_combinations += MOST_COMBINATIONS / MOST_CANDIDATES;
            add_candidate(s, chosen | UINT64_C(1) << k);
        }
        combine(s, k + 1, chosen | UINT64_C(1) << k, excluded | use->excluded, formula + use->change);
    }
}

km_status km_patch_templates(const km_forcefield_tables *t, const km_structure *residue, km_arena *arena,
                             km_patched_templates *out, km_error *err)
{
    search s = {.arena = arena, .out = out};
    for (int i = 0; i < residue->n_atoms; i++)
        s.wanted += km_hash_word((uint64_t)residue->atoms[i].element + 1);
    for (s.base = t->templates; s.base < t->templates + t->n_templates; s.base++) {
        uint64_t formula = 0;
        for (int i = 0; s.base->n_patches > 0 && i < s.base->n_atoms; i++)
            formula += formula_of(t, &s.base->atoms[i]);
        combine(&s, 0, 0, 0, formula);
        if (s.n_combinations >= MOST_COMBINATIONS)
            return km_fail(err, KM_ERR_INPUT, "the patches combine in too many ways; let the residue %s allow fewer",
                           s.base->name);
    }
    return arena->failed ? km_no_memory(err, "the patches") : KM_OK;
}
