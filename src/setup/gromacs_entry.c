#include "setup/gromacs_entry.h"

#include "base/disjoint_sets.h"
#include "base/math/box.h"
#include "formats/gromacs/copies.h"
#include "formats/structure/files.h"
#include "formats/whole_file.h"
#include "molecule/complete/complete.h"
#include "molecule/own_run.h"
#include "molecule/residue.h"
#include "molecule/space/whole.h"
#include "molecule/virtual_sites.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

km_status km_check_gromacs_entry(const km_molecules_def *def, const km_molecule_def *e, km_error *err)
{
    if (!e->top || !e->coordinates || !e->mdp)
        return km_fail(err, KM_ERR_INPUT, "top, coordinates and mdp go together; give all three");
    if (e->select || e->model != 1 || e->n_states || e->caps || e->five_prime_phosphate || e->copies != 1)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is complete and fixed, so its entry takes no select, model, states, caps, "
                       "five_prime_phosphate or copies",
                       e->top);
    if (def->n_entries > 1 || def->n_forcefields > 0 || def->solvate || def->implicit_solvent || def->slab > 0)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is a whole system with its own force field; give no other molecules, and no forcefield, "
                       "solvent, solvate or placement",
                       e->top);
    return KM_OK;
}

typedef struct loader {
    const km_molecule_def *entry;
    const km_notes *notes;
    km_top top;
    km_mdp mdp;
    km_structure start, reference;
} loader;

/* `list` is the value of define, with words such as -DPOSRES and -DFC=100, or that of include, with -Ifolder. */
static km_status apply_options(loader *l, const char *list, const char *flag, km_error *err)
{
    const char *mdp = l->entry->mdp, *slash = strrchr(mdp, '/');
    for (size_t length; (length = strcspn(list += strspn(list, " \t"), " \t")) > 0; list += length) {
        char text[4096];
        const bool defines = flag[1] == 'D';
        const int folder = !defines && slash && length > 2 && list[2] != '/' ? (int)(slash - mdp) + 1 : 0;
        if (length <= 2 || strncmp(list, flag, 2) != 0 ||
            snprintf(text, sizeof text, "%.*s%.*s", folder, mdp, (int)length - 2, list + 2) >= (int)sizeof text)
            return km_fail(err, KM_ERR_INPUT, "%s: %s has '%.*s'; write %s and a name, with no space between", mdp,
                           defines ? "define" : "include", (int)(length < 60 ? length : 60), list, flag);
        const size_t name = strcspn(text, "=");
        if (!(defines ? km_top_define(&l->top.source, text, name, text + name + (text[name] == '='))
                      : km_top_add_folder(&l->top.source, text, strlen(text))))
            return km_no_memory(err, "the topology");
    }
    return KM_OK;
}

static km_status read_coordinates(const loader *l, const char *path, const km_notes *notes, km_structure *out,
                                  km_error *err)
{
    const bool is_deposited = km_name_has_format(path, ".pdb") || km_name_has_format(path, ".cif");
    KM_TRY(is_deposited ? km_read_positions(path, notes, out, err) : km_read_gro(path, notes, out, err));
    if (out->n_atoms != l->top.between.n_atoms)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms, but %s has %d; check the numbers under [ molecules ]", path,
                       out->n_atoms, l->entry->top, l->top.between.n_atoms);
    if (!l->mdp.periodic || (!out->has_box && out != &l->start))
        return KM_OK;
    const km_status status = out->has_box
                                 ? km_box_check(&out->box, err)
                                 : km_fail(err, KM_ERR_INPUT, "there is no box; give one, or pbc = no in the .mdp");
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", path);
    return status;
}

/* A .gro file has room for five letters. */
static void compare_names(const loader *l, const km_structure *s)
{
    int count = 0, first = 0;
    for (int i = s->n_atoms - 1; i >= 0; i--)
        if (l->start.atoms[i].name[0] && strncasecmp(l->start.atoms[i].name, s->atoms[i].name, 5) != 0)
            count++, first = i;
    if (count > 0)
        km_note(l->notes, KM_NOTE_WARNING,
                "%s: the names of %d atoms are not the topology's, which are used: atom %d is %s, not %s; check the "
                "order of [ molecules ]",
                l->entry->coordinates, count, first + 1, l->start.atoms[first].name, s->atoms[first].name);
}

static void note_changes(const loader *l)
{
    const km_top *top = &l->top;
    if (top->n_redefined > 0)
        km_note(l->notes, KM_NOTE_WARNING,
                "%s: %d types are defined again with other parameters; the last ones are used", l->entry->top,
                top->n_redefined);
    if (top->n_repeated > 0)
        km_note(l->notes, KM_NOTE_WARNING,
                "%s: %d lines of [ dihedraltypes ] are repeated, and count again as in GROMACS 2026", l->entry->top,
                top->n_repeated);
    if (top->n_unused_factors > 0)
        km_note(l->notes, KM_NOTE_WARNING,
                "%s: %d parameters are written as products, such as RUBBER_FC*0.8, and as in GROMACS only their first "
                "numbers count; write out the values that you mean",
                l->entry->top, top->n_unused_factors);
    for (const km_top_molecule *m = top->molecules; m < top->molecules + top->n_molecules; m++) {
        if (m->is_derived && m->has_nmr_restraints)
            km_note(l->notes, KM_NOTE_INFO,
                    "%s: its distance and orientation restraints are off, as disre and orire are", m->name);
        if (m->n_dropped > 0)
            km_note(l->notes, KM_NOTE_INFO,
                    "%s: dropped %d terms between virtual sites and their parents, as grompp does", m->name,
                    m->n_dropped);
    }
}

/* Chains that only an elastic network, contacts or restraints join are brought together too. */
static km_status make_whole(const loader *l, km_molecules *m, km_arena *scratch, km_error *err)
{
    km_structure *s = &m->structure;
    const km_parameters *p = &m->parameters;
    int *set = KM_NEW(scratch, int, s->n_molecules), moved = 0;
    for (int k = 0; set && k < s->n_molecules; k++)
        set[k] = k;
    const int n_bonds = s->n_bonds;
    for (km_form form = 0; set && form < KM_N_FORMS; form++)
        for (int t = 0; form != KM_EXCLUSION && t < p->n_terms[form]; t++)
            for (const int *atom = km_term_atoms(p, form, t), *last = atom + km_forms[form].n_atoms - 1; atom < last;
                 atom++)
                if (km_unite(set, s->molecule[atom[0]], s->molecule[atom[1]]))
                    km_structure_add_bond(s, atom[0], atom[1]);
    if (!set || s->arena.failed || !km_structure_connect(s))
        return km_no_memory(err, "the molecules");
    KM_TRY(km_make_molecules_whole(s, &s->box, &moved, err));
    if (moved > 0)
        km_note(l->notes, KM_NOTE_INFO, "moved %d atoms across the box, to make their molecules whole", moved);
    s->n_bonds = n_bonds;
    if (!km_structure_connect(s))
        return km_no_memory(err, "the molecules");
    for (int t = 0; t < p->n_terms[KM_COEFFICIENT_PAIR]; t++) {
        const int *atom = km_term_atoms(p, KM_COEFFICIENT_PAIR, t);
        km_term_parameters(p, KM_COEFFICIENT_PAIR, t)[3] = s->molecule[atom[0]] != s->molecule[atom[1]];
    }
    return KM_OK;
}

/* By the length of the bonds, apart from those of a solvent such as polarizable water. With none, by the elements. */
static bool is_coarse(const km_structure *s)
{
    const double longest_between_atoms = 0.2; /* nm, on average */
    double excess = 0;
    bool has_elements = false;
    for (int k = 0; k < s->n_bonds; k++) {
        const km_bond *b = &s->bonds[k];
        const km_atom *first = &s->atoms[b->atom[0]], *second = &s->atoms[b->atom[1]];
        if (!first->is_virtual && !second->is_virtual &&
            (first->residue != second->residue || s->residues[first->residue].n_atoms > 5))
            excess += km_distance(s->positions[b->atom[0]], s->positions[b->atom[1]]) - longest_between_atoms;
    }
    for (int i = 0; i < s->n_atoms; i++)
        has_elements |= s->atoms[i].element > 0;
    return excess != 0 ? excess > 0 : !has_elements;
}

/* pdb2gmx's MN1 and MN2 carry the mass of an amino group, and are no manganese. */
static bool is_dummy_mass(const km_structure *s, int atom)
{
    return s->atoms[atom].name[0] == 'M' && km_is_polymer_residue(&s->residues[s->atoms[atom].residue]);
}

static void identify(const km_shapes *shapes, km_molecules *m)
{
    km_structure *s = &m->structure;
    m->is_coarse = is_coarse(s);
    km_identify_residues(shapes, NULL, s);
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].is_virtual || is_dummy_mass(s, i))
            s->atoms[i].element = 0;
    if (m->is_coarse)
        km_identify_beads(s);
}

static km_status load(loader *l, const km_shapes *shapes, km_molecules *out, km_error *err)
{
    const km_molecule_def *entry = l->entry;
    km_top *top = &l->top;
    KM_TRY(km_read_mdp(entry->mdp, l->notes, &top->arena, &l->mdp, err));
    KM_TRY(apply_options(l, l->mdp.define, "-D", err));
    KM_TRY(apply_options(l, l->mdp.include, "-I", err));
    KM_TRY(km_top_open(&top->source, entry->top, err));
    KM_TRY(km_top_read(top, err));
    KM_TRY(read_coordinates(l, entry->coordinates, l->notes, &l->start, err));
    if (entry->reference)
        KM_TRY(read_coordinates(l, entry->reference, NULL, &l->reference, err));

    km_structure *s = &out->structure;
    out->periodic = s->has_box = l->mdp.periodic;
    s->box = l->start.box;
    km_status status =
        km_top_make_copies(top, &l->mdp, &l->start, entry->reference ? &l->reference : &l->start, out, err);
    if (status == KM_OK)
        status = km_finish_virtual_sites(s, &out->parameters, km_molecules_box(out), err);
    if (status == KM_OK && out->periodic)
        status = make_whole(l, out, &top->arena, err);
    if (status != KM_OK) {
        km_error_prefix(err, "%s: ", entry->top);
        return status;
    }
    km_note(l->notes, KM_NOTE_INFO, "read %s with %s and %s", entry->top, entry->coordinates, entry->mdp);
    compare_names(l, s);
    note_changes(l);
    identify(shapes, out);
    out->run = KM_NEW(&out->parameters.arena, km_own_run, 1);
    if (!out->run)
        return km_no_memory(err, "the molecules");
    *out->run = (km_own_run){l->mdp.forcefield, l->mdp.dynamics, top->source.checksum};
    return KM_OK;
}

km_status km_read_gromacs_entry(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                km_molecules *out, km_error *err)
{
    loader l = {.entry = entry, .notes = notes};
    const km_status status = load(&l, shapes, out, err);
    km_top_close(&l.top.source);
    km_arena_free(&l.top.arena);
    km_arena_free(&l.start.arena);
    km_arena_free(&l.reference.arena);
    return status;
}
