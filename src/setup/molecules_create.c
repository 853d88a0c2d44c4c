/* From files to km_molecules: each entry is read, selected, completed and given parameters, and then all are joined. */
#include "base/vec3.h"
#include "formats/forcefield_xml.h"
#include "formats/structure/files.h"
#include "molecule/elements.h"
#include "molecule/forcefield/assign.h"
#include "molecule/forcefield/match.h"
#include "molecule/molecules.h"
#include "molecule/selection.h"
#include "setup/shipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What all entries share. It is read when the first one needs it. */
typedef struct loader {
    const km_molecules_def *def;
    bool ready;
    km_forcefield_tables tables;
} loader;

/* One entry on its way. */
typedef struct entry {
    const km_molecule_def *def;
    km_arena scratch;
    km_structure as_read, structure;
    km_parameters parameters;
} entry;

km_molecule_def km_molecule_def_default(void) { return (km_molecule_def){.model = 1}; }
km_molecules_def km_molecules_def_default(void) { return (km_molecules_def){0}; }

/* A name without the ending .xml is a shipped force field, unless there is only a file of that name. */
static km_status find_forcefield(const char *name, km_path *out, km_error *err)
{
    if (!name)
        return km_fail(err, KM_ERR_INPUT, "a force field has no name");
    km_path shipped;
    struct stat file;
    snprintf(shipped.text, sizeof shipped.text, "%s.xml", name);
    if (km_find_shipped(shipped.text, out, NULL) == KM_OK)
        return KM_OK;
    if (stat(name, &file) != 0)
        return km_fail(err, KM_ERR_INPUT, "the force field %s is neither a file nor a shipped name, such as amber14",
                       name);
    snprintf(out->text, sizeof out->text, "%s", name);
    return KM_OK;
}

static km_status read_shared_data(loader *l, km_arena *scratch, km_error *err)
{
    if (l->ready)
        return KM_OK;
    l->ready = true;
    km_path path;
    const int n_files = l->def->n_forcefields > 0 ? l->def->n_forcefields : 1;
    const char **files = KM_NEW(scratch, const char *, n_files);
    for (int k = 0; files && k < n_files; k++) {
        KM_TRY(find_forcefield(l->def->n_forcefields > 0 ? l->def->forcefields[k] : "amber14", &path, err));
        files[k] = km_arena_string(scratch, path.text);
    }
    if (scratch->failed)
        return km_no_memory(err, "the force field");
    KM_TRY(km_find_shipped(".", &path, err));
    return km_read_forcefield_xml(files, n_files, path.text, &l->tables, err);
}

static void identify(km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++) {
        km_residue *residue = &s->residues[r];
        if (strcmp(residue->name, "HOH") == 0)
            residue->kind = KM_RESIDUE_WATER;
        else if (km_find_atom(s, r, "C1'") >= 0)
            residue->kind = KM_RESIDUE_NUCLEIC;
        else if (km_find_atom(s, r, "CA") >= 0 && km_find_atom(s, r, "N") >= 0)
            residue->kind = KM_RESIDUE_PROTEIN;
    }
    for (int i = 0; i < s->n_atoms; i++)
        if (!s->atoms[i].element)
            s->atoms[i].element = km_element_from_name(s->atoms[i].name, s->residues[s->atoms[i].residue].n_atoms == 1);
}

static void bond_if_near(km_structure *s, int i, int j, double reach)
{
    if (i >= 0 && j >= 0 && km_distance(s->positions[i], s->positions[j]) < reach)
        km_structure_add_bond(s, i, j);
}

static void find_bonds(km_structure *s)
{
    s->n_bonds = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        const int r = s->atoms[i].residue;
        for (int j = s->residues[r].first_atom; j < i; j++)
            bond_if_near(s, j, i,
                         km_covalent_radius(s->atoms[i].element) + km_covalent_radius(s->atoms[j].element) + 0.04);
        if (strcmp(s->atoms[i].name, "SG") == 0 && km_find_atom(s, r, "HG") < 0)
            for (int other = 0; other < r; other++)
                bond_if_near(s, km_find_atom(s, other, "SG"), i, 0.3);
    }
    for (int r = 1; r < s->n_residues; r++) {
        bond_if_near(s, km_find_atom(s, r - 1, "C"), km_find_atom(s, r, "N"), 0.25);
        bond_if_near(s, km_find_atom(s, r - 1, "O3'"), km_find_atom(s, r, "P"), 0.25);
    }
}

static km_status prepare_structure(const loader *l, entry *e, km_error *err)
{
    identify(&e->as_read);
    bool *chosen = KM_NEW(&e->scratch, bool, e->as_read.n_atoms);
    if (!chosen)
        return km_no_memory(err, "the atoms");
    KM_TRY(km_select(&e->as_read, e->def->select ? e->def->select : "all", chosen, err));
    if (!km_structure_append(&e->structure, &e->as_read, chosen))
        return km_no_memory(err, "the atoms");
    if (e->structure.n_atoms == 0)
        return km_fail(err, KM_ERR_INPUT, "the selection \"%s\" matches no atom", e->def->select);
    find_bonds(&e->structure);

    const km_template_atom **matched = KM_NEW(&e->scratch, const km_template_atom *, e->structure.n_atoms);
    if (!matched || !km_structure_connect(&e->structure))
        return km_no_memory(err, "the atoms");
    KM_TRY(km_match_templates(&l->tables, &e->structure, e->def->select, &l->def->notes, matched, err));
    return km_assign_parameters(&l->tables, &e->structure, matched, &e->parameters, err);
}

static km_status load_entry(loader *l, entry *e, km_error *err)
{
    if (e->def->prmtop || e->def->coordinates || e->def->pairs)
        return km_fail(err, KM_ERR_INPUT, "prmtop, coordinates and pairs are not supported");
    if (!e->def->structure)
        return km_fail(err, KM_ERR_INPUT, "an entry of molecules needs a structure");
    KM_TRY(read_shared_data(l, &e->scratch, err));
    KM_TRY(km_read_structure(e->def->structure, e->def->model, &l->def->notes, &e->as_read, err));
    const km_status status = prepare_structure(l, e, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", e->def->structure);
    return status;
}

static km_status add_entry(loader *l, const km_molecule_def *def, km_molecules *molecules, km_error *err)
{
    entry e = {.def = def};
    km_status status = load_entry(l, &e, err);
    if (status == KM_OK) {
        km_parameters_append(&molecules->parameters, molecules->structure.n_atoms, &e.parameters, e.structure.n_atoms);
        if (!km_structure_append(&molecules->structure, &e.structure, NULL) || molecules->parameters.arena.failed)
            status = km_no_memory(err, "the molecules");
    }
    km_arena_free(&e.scratch);
    km_arena_free(&e.as_read.arena);
    km_arena_free(&e.structure.arena);
    km_arena_free(&e.parameters.arena);
    return status;
}

static km_status load(loader *l, km_molecules *molecules, km_error *err)
{
    for (int k = 0; k < l->def->n_entries; k++)
        KM_TRY(add_entry(l, &l->def->entries[k], molecules, err));
    return km_structure_connect(&molecules->structure) ? KM_OK : km_no_memory(err, "the molecules");
}

km_status km_molecules_create(const km_molecules_def *def, km_molecules **out, km_error *err)
{
    *out = NULL;
    if (def->n_entries < 1 || !def->entries)
        return km_fail(err, KM_ERR_INPUT, "molecules need at least one entry");
    if (def->n_forcefields > 0 && !def->forcefields)
        return km_fail(err, KM_ERR_INPUT, "n_forcefields is %d, but forcefields is NULL", def->n_forcefields);
    km_molecules *molecules = calloc(1, sizeof *molecules);
    if (!molecules)
        return km_no_memory(err, "the molecules");
    loader l = {.def = def};
    const km_status status = load(&l, molecules, err);
    km_arena_free(&l.tables.arena);
    if (status == KM_OK)
        *out = molecules;
    else
        km_molecules_destroy(molecules);
    return status;
}
