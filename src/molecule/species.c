#include "molecule/species.h"

#include "base/error.h"
#include "base/math/box.h"
#include "base/math/random.h"
#include "base/text/text.h"

#include <string.h>

enum { MOST_SPECIES = 16, MOST_ATOMS_IN_ONE = 100, MOST_SPARE_ATOMS = 20000000 };

km_species_def km_species_def_default(void) { return (km_species_def){.present = -1}; }

int km_molecules_species_count(const km_molecules *molecules) { return molecules->n_species; }

km_status km_molecules_species(const km_molecules *molecules, int species, km_species_info *out, km_error *err)
{
    if (species < 0 || species >= molecules->n_species)
        return km_fail(err, KM_ERR_INPUT, "there is no species %d; the molecules have %d", species,
                       molecules->n_species);
    *out = molecules->species[species].info;
    return KM_OK;
}

void km_initial_presence(const km_molecules *molecules, bool present[])
{
    for (int i = 0; i < molecules->structure.n_atoms; i++)
        present[i] = true;
    for (const km_species *s = molecules->species; s < molecules->species + molecules->n_species; s++)
        for (int c = s->present; c < s->info.candidates; c++)
            memset(present + s->info.first_atom[c], 0, (size_t)s->info.atoms * sizeof *present);
}

bool km_molecules_part(const km_molecules *molecules, const bool chosen[], int place[], km_molecules *out)
{
    const int n_atoms = molecules->structure.n_atoms;
    *out =
        (km_molecules){.beads = molecules->beads, .is_coarse = molecules->is_coarse, .periodic = molecules->periodic};
    for (int i = 0, count = 0; i < n_atoms; i++)
        place[i] = chosen[i] ? count++ : -1;
    km_parameters_take(&out->parameters, &molecules->parameters, n_atoms, place);
    return !out->parameters.arena.failed && km_structure_append(&out->structure, &molecules->structure, chosen) &&
           km_structure_connect(&out->structure);
}

km_status km_present_molecules(const km_molecules *molecules, const bool present[], const km_vec3 positions[],
                               km_molecules *out, km_error *err)
{
    const int n_atoms = molecules->structure.n_atoms;
    KM_SCRATCH km_arena scratch = {0};
    int *place = KM_NEW(&scratch, int, n_atoms);
    bool *at_first = KM_NEW(&scratch, bool, n_atoms);
    *out = (km_molecules){0};
    if (at_first)
        km_initial_presence(molecules, at_first);
    const bool ok = place && at_first && km_molecules_part(molecules, present ? present : at_first, place, out);
    for (int i = 0; ok && positions && i < n_atoms; i++)
        if (place[i] >= 0)
            out->structure.positions[place[i]] = positions[i];
    return ok ? KM_OK : km_no_memory(err, "the structure");
}

void km_molecules_part_free(km_molecules *part)
{
    km_arena_free(&part->structure.arena);
    km_arena_free(&part->parameters.arena);
}

/* Finding the candidates */

static km_status check_def(const km_molecules *molecules, const km_species_def *def, km_error *err)
{
    if (!molecules->periodic)
        return km_fail(err, KM_ERR_INPUT, "an open system needs a volume; give a periodic `box`");
    if (molecules->n_species == MOST_SPECIES)
        return km_fail(err, KM_ERR_INPUT, "the limit is %d species", MOST_SPECIES);
    if (!def->name || !def->select || def->spares < 0)
        return km_fail(err, KM_ERR_INPUT, "a species needs a name, a selection, and 0 or more spares");
    KM_TRY(km_check_plain_name(def->name, "a species", err));
    for (int s = 0; s < molecules->n_species; s++)
        if (strcmp(molecules->species[s].info.name, def->name) == 0)
            return km_fail(err, KM_ERR_INPUT, "two species are called %s; rename one", def->name);
    return KM_OK;
}

static km_status check_unclaimed(const km_molecules *molecules, const bool chosen[], km_error *err)
{
    for (int s = 0; s < molecules->n_species; s++) {
        const km_species_info *info = &molecules->species[s].info;
        for (int c = 0; c < info->candidates; c++)
            if (chosen[info->first_atom[c]])
                return km_fail(err, KM_ERR_INPUT, "%s belongs to the species %s already; narrow the selection",
                               km_atom_label(&molecules->structure, info->first_atom[c]).text, info->name);
    }
    return KM_OK;
}

static km_status check_whole(const km_molecules *molecules, const bool chosen[], km_error *err)
{
    const km_structure *s = &molecules->structure;
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        if (chosen[atom[0]] != chosen[atom[1]])
            return km_fail(err, KM_ERR_INPUT, "the selection parts %s from %s; select whole molecules",
                           km_atom_label(s, atom[0]).text, km_atom_label(s, atom[1]).text);
    }
    for (km_form form = 0; form < KM_N_FORMS; form++)
        for (int t = 0; t < molecules->parameters.n_terms[form]; t++) {
            const int *atom = km_term_atoms(&molecules->parameters, form, t);
            for (int k = 1; k < km_forms[form].n_atoms; k++)
                if ((chosen[atom[0]] || chosen[atom[k]]) && s->molecule[atom[0]] != s->molecule[atom[k]])
                    return km_fail(
                        err, KM_ERR_INPUT,
                        "the model ties %s to %s, so neither can leave alone; give the species an entry of its own",
                        km_atom_label(s, atom[0]).text, km_atom_label(s, atom[k]).text);
        }
    return KM_OK;
}

static bool are_alike(const km_molecules *molecules, int first, int other, int count)
{
    const km_atom_parameters *a = molecules->parameters.atoms + first, *b = molecules->parameters.atoms + other;
    for (int k = 0; k < count; k++)
        if (a[k].mass != b[k].mass || a[k].charge != b[k].charge || a[k].sigma != b[k].sigma ||
            a[k].epsilon != b[k].epsilon || a[k].lambda != b[k].lambda || a[k].type != b[k].type ||
            a[k].bead_type != b[k].bead_type)
            return false;
    return true;
}

/* Fills in the count of candidates and of their atoms. `first_atom` has room for one at each atom. */
static km_status list_selected(const km_molecules *molecules, const bool chosen[], int first_atom[],
                               km_species_info *info, km_error *err)
{
    const km_structure *s = &molecules->structure;
    for (int first = 0, end, last_molecule = -1; first < s->n_atoms; first = end) {
        for (end = first + 1; end < s->n_atoms && s->molecule[end] == s->molecule[first];)
            end++;
        if (!chosen[first])
            continue;
        if (s->molecule[first] <= last_molecule)
            return km_fail(err, KM_ERR_INPUT, "the atoms of the molecule of %s are not consecutive; reorder its file",
                           km_atom_label(s, first).text);
        if (end - first > MOST_ATOMS_IN_ONE)
            return km_fail(err, KM_ERR_INPUT, "the molecule of %s has %d atoms, and a species may have %d",
                           km_atom_label(s, first).text, end - first, MOST_ATOMS_IN_ONE);
        if (info->candidates > 0 &&
            (end - first != info->atoms || !are_alike(molecules, first_atom[0], first, info->atoms)))
            return km_fail(err, KM_ERR_INPUT, "the molecules of %s and of %s differ; make a species of each",
                           km_atom_label(s, first_atom[0]).text, km_atom_label(s, first).text);
        last_molecule = s->molecule[first];
        info->atoms = end - first;
        first_atom[info->candidates++] = first;
    }
    if (info->candidates == 0)
        return km_fail(err, KM_ERR_INPUT, "the selection matches no atom; a species needs one molecule to copy");
    return KM_OK;
}

/* Adding the spares */

static int last_number_in_chain(const km_structure *s, const char *chain)
{
    int last = 0;
    for (const km_residue *residue = s->residues; residue < s->residues + s->n_residues; residue++)
        if (strcmp(residue->chain, chain) == 0 && residue->number > last)
            last = residue->number;
    return last;
}

/* They are scattered only so that a viewer which guesses bonds from distances does not meet them all in a heap. */
static bool append_spares(km_molecules *molecules, km_molecules *one, int count)
{
    km_structure *s = &molecules->structure, *copy = &one->structure;
    km_random random = {.draw = (uint64_t)molecules->n_species};
    int number = last_number_in_chain(s, copy->residues[0].chain);
    for (int c = 0; c < count; c++) {
        const double a = km_random_uniform(&random), b = km_random_uniform(&random);
        const km_vec3 shift =
            km_sub(km_box_shift(&s->box, (km_vec3){a, b, km_random_uniform(&random)}), copy->positions[0]);
        for (int i = 0; i < copy->n_atoms; i++)
            copy->positions[i] = km_add(copy->positions[i], shift);
        for (int r = 0; r < copy->n_residues; r++)
            copy->residues[r].number = ++number;
        km_parameters_append(&molecules->parameters, s->n_atoms, &one->parameters, copy->n_atoms);
        if (molecules->parameters.arena.failed || !km_structure_append(s, copy, NULL))
            return false;
    }
    return km_structure_connect(s);
}

/* `chosen` and `place` are scratch, for each atom. */
static bool add_spares(km_molecules *molecules, const km_species_info *info, int count, bool chosen[], int place[])
{
    for (int i = 0; i < molecules->structure.n_atoms; i++)
        chosen[i] = i >= info->first_atom[0] && i < info->first_atom[0] + info->atoms;
    km_molecules one;
    const bool ok = km_molecules_part(molecules, chosen, place, &one) && append_spares(molecules, &one, count);
    km_molecules_part_free(&one);
    return ok;
}

km_status km_molecules_add_species(km_molecules *molecules, const km_species_def *def, km_error *err)
{
    KM_TRY(check_def(molecules, def, err));
    KM_SCRATCH km_arena scratch = {0};
    km_structure *s = &molecules->structure;
    bool *chosen = KM_NEW(&scratch, bool, s->n_atoms);
    int *selected = KM_NEW(&scratch, int, s->n_atoms);
    if (scratch.failed)
        return km_no_memory(err, "a species");
    km_species_info info = {0};
    KM_TRY(km_molecules_select(molecules, def->select, chosen, err));
    KM_TRY(check_unclaimed(molecules, chosen, err));
    KM_TRY(check_whole(molecules, chosen, err));
    KM_TRY(list_selected(molecules, chosen, selected, &info, err));
    if (def->present > info.candidates)
        return km_fail(err, KM_ERR_INPUT, "%d cannot be present at first, since the selection holds %d; add `copies`",
                       def->present, info.candidates);
    if ((double)def->spares * info.atoms > MOST_SPARE_ATOMS)
        return km_fail(err, KM_ERR_INPUT, "%d spares would have more than %d atoms; give fewer", def->spares,
                       MOST_SPARE_ATOMS);

    const int present = def->present < 0 ? info.candidates : def->present;
    int *first_atom = KM_NEW(&s->arena, int, info.candidates + def->spares);
    info.name = km_arena_string(&s->arena, def->name);
    if (!first_atom || !info.name || !KM_RESERVE(&s->arena, molecules->species, molecules->n_species + 1))
        return km_no_memory(err, "a species");
    info.first_atom = memcpy(first_atom, selected, (size_t)info.candidates * sizeof *first_atom);
    for (int c = 0; c < def->spares; c++)
        first_atom[info.candidates++] = s->n_atoms + c * info.atoms;
    for (int k = 0; k < info.atoms; k++)
        info.charge += molecules->parameters.atoms[first_atom[0] + k].charge;
    if (!add_spares(molecules, &info, def->spares, chosen, selected))
        return km_no_memory(err, "the spares");
    molecules->species[molecules->n_species++] = (km_species){info, present, def->singly};
    return KM_OK;
}
