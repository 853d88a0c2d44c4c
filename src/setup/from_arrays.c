#include "setup/from_arrays.h"

#include "base/error.h"
#include "base/math/box.h"
#include "molecule/complete/complete.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "molecule/residues/stems.h"
#include "setup/shipped.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MOST_PERIODICITY = 100, MOST_GRID_SIZE = 1000 };

km_topology_def km_topology_def_default(void) { return (km_topology_def){0}; }

static km_status check_array(const void *array, int count, const char *what, km_error *err)
{
    if (count < 0 || (count > 0 && !array))
        return km_fail(err, KM_ERR_INPUT, "%s: the count is %d; give 0, or an array of that many", what, count);
    return KM_OK;
}

static km_status check_finite(const double values[], int count, double least, const char *what, int item, km_error *err)
{
    for (int k = 0; k < count; k++)
        if (!isfinite(values[k]) || values[k] < least)
            return km_fail(err, KM_ERR_INPUT, "%s %d has the value %g; give a finite one%s", what, item, values[k],
                           least == 0 ? " that is not negative" : "");
    return KM_OK;
}

static km_status check_atoms(const int atoms[], int count, int n_atoms, const char *what, int item, km_error *err)
{
    for (int k = 0; k < count; k++) {
        if (atoms[k] < 0 || atoms[k] >= n_atoms)
            return km_fail(err, KM_ERR_INPUT, "%s %d has atom %d; the atoms run from 0 to %d", what, item, atoms[k],
                           n_atoms - 1);
        for (int earlier = 0; earlier < k; earlier++)
            if (atoms[earlier] == atoms[k])
                return km_fail(err, KM_ERR_INPUT, "%s %d has atom %d twice", what, item, atoms[k]);
    }
    return KM_OK;
}

static const char *text_or(const char *const texts[], int atom, const char *otherwise)
{
    return texts && texts[atom] ? texts[atom] : otherwise;
}

static km_status add_atom(const km_topology_def *def, int i, km_structure *s, km_error *err)
{
    const char *name = text_or(def->names, i, "X"), *symbol = text_or(def->elements, i, "");
    const char *residue_name = text_or(def->residue_names, i, "UNK"), *chain = text_or(def->chains, i, "A");
    if (strlen(name) >= KM_NAME_SIZE || strlen(residue_name) >= KM_NAME_SIZE || strlen(chain) >= KM_NAME_SIZE)
        return km_fail(err, KM_ERR_INPUT, "atom %d has a name, residue or chain of over %d characters", i,
                       KM_NAME_SIZE - 1);
    const int element = symbol[0] ? km_element_from_symbol(symbol) : 0;
    if (symbol[0] && !element)
        return km_fail(err, KM_ERR_INPUT, "atom %d has the element '%.20s'; give a symbol such as C, or \"\"", i,
                       symbol);
    const km_vec3 x = def->positions[i];
    KM_TRY(check_finite((double[]){x.x, x.y, x.z}, 3, -INFINITY, "the position of atom", i, err));

    km_residue residue = {.number = def->residue_numbers ? def->residue_numbers[i] : 1};
    km_copy_name(residue.name, residue_name);
    km_copy_name(residue.chain, chain);
    const km_residue *last = i > 0 ? &s->residues[s->n_residues - 1] : NULL;
    const bool continues =
        last && last->number == residue.number && !strcmp(last->name, residue_name) && !strcmp(last->chain, chain);
    const bool ok = (continues || km_structure_add_residue(s, residue)) && km_structure_add_atom(s, name, element, x);
    return ok ? KM_OK : km_no_memory(err, "the atoms");
}

static km_status add_bonds(const km_topology_def *def, km_structure *s, km_error *err)
{
    KM_TRY(check_array(def->bonds, def->n_bonds, "bonds", err));
    const int *atoms = def->bonds;
    for (int b = 0; b < def->n_bonds; b++, atoms += 2) {
        KM_TRY(check_atoms(atoms, 2, s->n_atoms, "bond", b, err));
        km_structure_add_bond(s, atoms[0], atoms[1]);
    }
    if (s->arena.failed || !km_structure_connect(s))
        return km_no_memory(err, "the bonds");
    for (int i = 0; i < s->n_atoms; i++)
        KM_TRY(check_atoms(s->neighbours + s->first_neighbour[i], km_count_bonds(s, i), s->n_atoms,
                           "the list of bonds of atom", i, err));
    return KM_OK;
}

/* Selections, joints and Born radii depend on what the residues are. */
static km_status identify_residues(km_structure *s, km_error *err)
{
    km_shapes shapes = {0};
    int *partner = KM_NEW(&shapes.arena, int, s->n_residues);
    km_status status = partner ? km_read_shipped_shapes(&shapes, err) : km_no_memory(err, "the residues");
    if (status == KM_OK) {
        km_identify_residues(&shapes, NULL, s);
        for (int r = 0; r < s->n_residues; r++)
            partner[r] = KM_PAIRING_UNKNOWN;
        status = km_find_stems(s, partner) ? KM_OK : km_no_memory(err, "the residues");
    }
    km_arena_free(&shapes.arena);
    return status;
}

static int type_count(const km_topology_def *def) { return def->types ? def->n_types : def->n_atoms; }

static km_atom_parameters atom_of_type(const km_topology_def *def, int type, const int table_type[])
{
    return (km_atom_parameters){.sigma = def->sigmas ? def->sigmas[type] : 0,
                                .epsilon = def->epsilons ? def->epsilons[type] : 0,
                                .type = table_type[type],
                                .only_listed_exclusions = def->only_listed_exclusions};
}

/* Only the types that some pair names get a place in the table. */
static km_status number_table_types(const km_topology_def *def, int table_type[], km_parameters *p, km_error *err)
{
    km_pair_table *table = &p->table;
    for (int k = 0; k < 2 * def->n_type_pairs; k++) {
        const int type = def->type_pairs[k / 2].types[k % 2];
        if (type < 0 || type >= type_count(def))
            return km_fail(err, KM_ERR_INPUT, "type pair %d has type %d; the types run from 0 to %d", k / 2, type,
                           type_count(def) - 1);
        if (table_type[type])
            continue;
        if (table->n_types == KM_MOST_TABLE_TYPES)
            return km_fail(err, KM_ERR_INPUT, "the type pairs may name up to %d types", KM_MOST_TABLE_TYPES);
        if (!KM_RESERVE(&p->arena, table->types, table->n_types + 1))
            return km_no_memory(err, "the pair table");
        table_type[type] = table->n_types + 1;
        table->types[table->n_types++] = atom_of_type(def, type, table_type);
    }
    return KM_OK;
}

static km_status fill_table(const km_topology_def *def, const int table_type[], km_parameters *p, km_error *err)
{
    km_pair_table_start(p, p->table.n_types, p->table.types);
    if (p->arena.failed)
        return km_no_memory(err, "the pair table");
    for (int k = 0; k < def->n_type_pairs; k++) {
        const km_type_pair_def *pair = &def->type_pairs[k];
        KM_TRY(check_finite((double[]){pair->sigma, pair->epsilon}, 2, 0, "type pair", k, err));
        km_pair_table_set(&p->table, table_type[pair->types[0]], table_type[pair->types[1]],
                          km_lj_of(pair->sigma, pair->epsilon));
    }
    return KM_OK;
}

static km_status set_atom_parameters(const km_topology_def *def, km_parameters *p, km_error *err)
{
    KM_TRY(check_array(def->type_pairs, def->n_type_pairs, "type_pairs", err));
    int *table_type = KM_NEW(&p->arena, int, type_count(def));
    if (!table_type || !KM_RESERVE(&p->arena, p->atoms, def->n_atoms))
        return km_no_memory(err, "the atoms");
    KM_TRY(number_table_types(def, table_type, p, err));
    for (int type = 0; type < type_count(def); type++) {
        const km_atom_parameters own = atom_of_type(def, type, table_type);
        KM_TRY(check_finite((double[]){own.sigma, own.epsilon}, 2, 0, "the sigma or epsilon of type", type, err));
    }
    for (int i = 0; i < def->n_atoms; i++) {
        const int type = def->types ? def->types[i] : i;
        if (type < 0 || type >= type_count(def))
            return km_fail(err, KM_ERR_INPUT, "atom %d has type %d; the types run from 0 to %d", i, type,
                           type_count(def) - 1);
        p->atoms[i] = atom_of_type(def, type, table_type);
        p->atoms[i].mass = def->masses[i];
        p->atoms[i].charge = def->charges ? def->charges[i] : 0;
        KM_TRY(check_finite(&p->atoms[i].mass, 1, 0, "the mass of atom", i, err));
        KM_TRY(check_finite(&p->atoms[i].charge, 1, -INFINITY, "the charge of atom", i, err));
    }
    return fill_table(def, table_type, p, err);
}

static km_status add_grids(const km_topology_def *def, km_parameters *p, km_error *err)
{
    KM_TRY(check_array(def->cmap_grids, def->n_cmap_grids, "cmap_grids", err));
    for (int g = 0; g < def->n_cmap_grids; g++) {
        const km_cmap_grid_def *grid = &def->cmap_grids[g];
        if (grid->size < 4 || grid->size > MOST_GRID_SIZE || !grid->energy)
            return km_fail(err, KM_ERR_INPUT, "CMAP grid %d needs energies, and a size from 4 to %d", g,
                           MOST_GRID_SIZE);
        KM_TRY(check_finite(grid->energy, grid->size * grid->size, -INFINITY, "CMAP grid", g, err));
        km_parameters_add_cmap_grid(p, grid->size, grid->energy);
    }
    return KM_OK;
}

/* KM_N_FORMS if there is none. */
static km_form form_of(const km_terms_def *terms)
{
    km_form form = 0;
    while (form < KM_N_FORMS && !(terms->form && strcmp(terms->form, km_forms[form].name) == 0))
        form++;
    return form;
}

static km_status add_terms(const km_topology_def *def, const km_terms_def *terms, km_parameters *p, km_error *err)
{
    km_form form = form_of(terms);
    if (form == KM_N_FORMS) {
        km_write_error(err, "there is no form '%.40s'; the forms are", terms->form ? terms->form : "");
        for (form = 0; form < KM_N_FORMS; form++)
            km_error_append(err, "%s %s", form ? "," : "", km_forms[form].name);
        return KM_ERR_INPUT;
    }
    const km_form_info *info = &km_forms[form];
    KM_TRY(check_array(info->n_parameters && !terms->parameters ? NULL : terms->atoms, terms->count, info->name, err));
    const int most = form == KM_CMAP ? def->n_cmap_grids - 1 : MOST_PERIODICITY;
    for (int t = 0; t < terms->count; t++) {
        const int *atoms = terms->atoms + (ptrdiff_t)t * info->n_atoms;
        const double *values =
            info->n_parameters ? terms->parameters + (ptrdiff_t)t * info->n_parameters : &(double){0};
        KM_TRY(check_atoms(atoms, info->n_atoms, def->n_atoms, info->name, t, err));
        KM_TRY(check_finite(values, info->n_parameters, -INFINITY, info->name, t, err));
        if ((form == KM_CMAP || form == KM_TORSION) && !(*values >= 0 && *values <= most && *values == floor(*values)))
            return km_fail(err, KM_ERR_INPUT, "%s %d has the %s %g; give a whole number from 0 to %d", info->name, t,
                           form == KM_CMAP ? "grid" : "periodicity", *values, most);
        km_parameters_add(p, form, atoms, values);
    }
    return KM_OK;
}

km_status km_read_arrays(const km_topology_def *def, km_molecules *molecules, km_error *err)
{
    if (def->n_atoms < 1 || !def->positions || !def->masses || type_count(def) < 1)
        return km_fail(err, KM_ERR_INPUT, "give one atom or more, with positions and masses, and n_types with types");
    if (def->box) {
        KM_TRY(km_box_check(def->box, err));
        molecules->structure.box = *def->box;
        molecules->periodic = molecules->structure.has_box = true;
    }
    for (int i = 0; i < def->n_atoms; i++)
        KM_TRY(add_atom(def, i, &molecules->structure, err));
    KM_TRY(add_bonds(def, &molecules->structure, err));
    KM_TRY(identify_residues(&molecules->structure, err));
    KM_TRY(set_atom_parameters(def, &molecules->parameters, err));
    KM_TRY(add_grids(def, &molecules->parameters, err));
    KM_TRY(check_array(def->terms, def->n_terms, "terms", err));
    for (int k = 0; k < def->n_terms; k++)
        KM_TRY(add_terms(def, &def->terms[k], &molecules->parameters, err));
    return molecules->parameters.arena.failed ? km_no_memory(err, "the terms") : KM_OK;
}

km_status km_molecules_from_arrays(const km_topology_def *def, km_molecules **out, km_error *err)
{
    *out = calloc(1, sizeof **out);
    const km_status status = *out ? km_read_arrays(def, *out, err) : km_no_memory(err, "the molecules");
    if (status != KM_OK) {
        km_molecules_destroy(*out);
        *out = NULL;
    }
    return status;
}

static uLong add_bytes(uLong sum, const void *array, size_t size) { return array ? crc32_z(sum, array, size) : sum; }
#define ADD_ARRAY(sum, array, count) add_bytes(sum, array, (size_t)(count) * sizeof *(array))

unsigned long km_checksum_arrays(unsigned long sum, const km_topology_def *def)
{
    sum = ADD_ARRAY(sum, def->masses, def->n_atoms);
    sum = ADD_ARRAY(sum, def->charges, def->n_atoms);
    sum = ADD_ARRAY(sum, def->types, def->n_atoms);
    sum = ADD_ARRAY(sum, def->sigmas, type_count(def));
    sum = ADD_ARRAY(sum, def->epsilons, type_count(def));
    sum = ADD_ARRAY(sum, def->type_pairs, def->n_type_pairs);
    sum = ADD_ARRAY(sum, def->bonds, (size_t)2 * def->n_bonds);
    sum = ADD_ARRAY(sum, &def->only_listed_exclusions, 1);
    for (int k = 0; k < def->n_terms; k++) {
        const km_terms_def *terms = &def->terms[k];
        const km_form_info *info = &km_forms[form_of(terms)];
        sum = ADD_ARRAY(sum, info->name, strlen(info->name));
        sum = ADD_ARRAY(sum, terms->atoms, (size_t)terms->count * info->n_atoms);
        sum = ADD_ARRAY(sum, terms->parameters, (size_t)terms->count * info->n_parameters);
    }
    for (int g = 0; g < def->n_cmap_grids; g++)
        sum = ADD_ARRAY(sum, def->cmap_grids[g].energy, def->cmap_grids[g].size * def->cmap_grids[g].size);
    return sum;
}
