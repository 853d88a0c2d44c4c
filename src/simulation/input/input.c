#include "simulation/input/input.h"

#include "base/math/constants.h"
#include "simulation/input/mdp_defaults.h"
#include "simulation/input/starter.h"

#include <kinemol/forcefield.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const km_units molecular_units = {KM_UNITS_MOLECULAR, "nm", "ps", "Da", "kJ/mol", "kJ/mol/ns",
                                         "kJ/mol/nm",        1,    1e-3, 1e3,  1};
static const km_units si_units = {
    KM_UNITS_SI, "m", "s", "kg", "J", "J/s", "N", 1e9, 1e9, 1, 1.380649e-23 / KM_BOLTZMANN};

const char *km_unit_of(const km_units *units, km_dimension dimension)
{
    return (const char *[]){"", units->length, units->force, units->energy, "mol/L", "rad"}[dimension];
}

static const char starter_source[] = "the default input";

static km_status read_document(km_document *document, const char *path, const char *starter, km_error *err)
{
    if (!km_is_molecule_file(path))
        return km_document_read(document, path, err);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *text = starter ? km_arena_string(&document->arena, starter) : km_starter_input(name, &document->arena);
    if (!text)
        return km_no_memory(err, "the input");
    KM_TRY(km_document_parse(document, text, starter_source, err));
    /* The file may have been gzipped since an earlier starter named it. */
    const km_node *entry = starter ? km_node_first(km_node_find(document->root, "molecules")) : NULL;
    for (km_node *key = entry && entry->shape == KM_MAPPING ? entry->first : NULL; key; key = key->next)
        if (key->shape == KM_SCALAR &&
            (strcmp(key->name, "structure") == 0 || strcmp(key->name, "fasta") == 0 || strcmp(key->name, "top") == 0))
            key->text = name;
    return KM_OK;
}

bool km_input_is_silent(const km_node *mapping, const char *name)
{
    const km_node *given = km_node_given(mapping, name);
    return !given || given->source == starter_source;
}

/* The rules that join keys of different mappings. */

bool km_input_is_periodic(const km_node *root)
{
    return km_node_find(root, "box") || km_node_find(root, "solvate") ||
           km_node_find(km_node_first(km_node_find(root, "molecules")), "top") || /* unless its .mdp says otherwise */
           km_get_choice(km_node_find(root, "nonbonded"), "method", KM_NONBONDED_ALL_PAIRS) == KM_NONBONDED_PME;
}

static km_status check_surroundings(const km_node *root, km_error *err)
{
    const km_node *solvate = km_node_find(root, "solvate"), *solvent = km_node_find(root, "solvent");
    const km_node *nonbonded = km_node_find(root, "nonbonded");
    const bool is_implicit = km_get_choice(solvent, "model", KM_SOLVENT_VACUUM) != KM_SOLVENT_VACUUM;
    if (is_implicit && solvate)
        return km_node_fail(solvate, err, "this adds explicit water, and `solvent` is an implicit solvent; keep one");
    if (is_implicit && km_get_choice(nonbonded, "method", KM_NONBONDED_ALL_PAIRS) == KM_NONBONDED_PME)
        return km_node_fail(nonbonded, err,
                            "pme cannot be used with an implicit solvent, whose screening is no sum over a lattice; "
                            "put `solvate` in place of `solvent`, or use the method cutoff");
    if (km_node_find(root, "box") && (km_node_find(solvate, "padding") || km_node_find(solvate, "shape")))
        return km_node_fail(solvate, err, "`padding` and `shape` choose a box, and `box` gives one; keep one");
    if (km_node_find(solvent, "cutoff") && km_node_find(nonbonded, "cutoff"))
        return km_node_fail(nonbonded, err, "`solvent` has a cutoff too; keep one");
    return KM_OK;
}

static km_status check_across_keys(const km_input *input, km_error *err)
{
    const km_node *root = input->root, *output = km_node_find(root, "output");
    const bool has_molecules = km_get_count(root, "molecules") > 0;
    if (!has_molecules && km_get_count(root, "bodies") == 0)
        return km_node_fail(root, err, "there is nothing to simulate; give `molecules` or `bodies`");
    if (!has_molecules && km_node_find(root, "molecules"))
        return km_node_fail(km_node_find(root, "molecules"), err, "this list is empty; fill it or remove it");
    if (has_molecules && input->units->system == KM_UNITS_SI)
        return km_node_fail(km_node_find(root, "units"), err,
                            "si is not supported together with molecules; remove it, and give numbers their units");
    KM_TRY(check_surroundings(root, err));
    KM_EACH (step, km_node_find(root, "protocol"))
        KM_TRY(km_check_step(root, step, err));

    const km_node *structure = km_node_find(output, km_node_find(output, "final") ? "final" : "topology");
    if (structure && !has_molecules)
        return km_node_fail(structure, err, "this key applies only to an input with 'molecules'");
    bool has_modes = false;
    KM_EACH (step, km_node_find(root, "protocol"))
        has_modes |= km_is_chosen(step, "do", "modes");
    if (km_node_find(output, "modes") && !has_modes)
        return km_node_fail(km_node_find(output, "modes"), err,
                            "this key applies only to a protocol that ends in `do: modes`");
    if (km_node_find(output, "every") && !km_node_find(output, "trajectory") && !km_node_find(output, "energies"))
        return km_node_fail(km_node_find(output, "every"), err,
                            "this key applies only with 'trajectory' or 'energies'");
    return KM_OK;
}

km_status km_input_check(km_input *input, km_error *err)
{
    KM_TRY(km_schema_check(input->document.root, km_input_keys, input->units->system, err));
    return check_across_keys(input, err);
}

static km_status amend_and_check(km_input *input, km_error *err)
{
    for (int i = 0; i < input->n_settings; i++)
        KM_TRY(km_document_set(&input->document, input->settings[i], err));
    input->root = input->document.root;

    /* The units are needed to check the rest. The table refuses any word but its two. */
    const km_node *units = km_node_find(input->root, "units");
    input->units = units && units->text && strcasecmp(units->text, "si") == 0 ? &si_units : &molecular_units;
    KM_TRY(km_fill_from_mdp(input, err));
    return km_input_check(input, err);
}

km_status km_input_read(km_input *input, const char *path, const char *const settings[], int n_settings, km_error *err)
{
    return km_input_read_with_starter(input, path, NULL, settings, n_settings, err);
}

km_status km_input_read_with_starter(km_input *input, const char *path, const char *starter,
                                     const char *const settings[], int n_settings, km_error *err)
{
    *input = (km_input){.path = path, .settings = settings, .n_settings = n_settings};
    KM_TRY(read_document(&input->document, path, starter, err));
    return amend_and_check(input, err);
}

km_status km_input_open(km_input *input, const km_simulation_def *def, km_error *err)
{
    *input = (km_input){.path = "input", .settings = def->settings, .n_settings = def->n_settings};
    if (!def->path == !def->text)
        return km_fail(err, KM_ERR_INPUT, "give either the path of an input or its text");
    if (def->path)
        return km_input_read(input, def->path, def->settings, def->n_settings, err);
    KM_TRY(km_document_parse(&input->document, def->text, input->path, err));
    return amend_and_check(input, err);
}

void km_input_free(km_input *input) { km_document_free(&input->document); }

char *km_format(km_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = KM_NEW(arena, char, size);
    va_start(arguments, format);
    vsnprintf(text, text ? size : 0, format, arguments);
    va_end(arguments);
    return text;
}

const char *km_expand_home(const char *name, km_arena *arena)
{
    const char *home = getenv("HOME");
    return name && home && strncmp(name, "~/", 2) == 0 ? km_format(arena, "%s%s", home, name + 1) : name;
}

const char *km_input_resolve(const km_input *input, const char *name, km_arena *arena)
{
    const char *slash = strrchr(input->path, '/');
    name = km_expand_home(name, arena);
    return name && name[0] != '/' && slash ? km_format(arena, "%.*s/%s", (int)(slash - input->path), input->path, name)
                                           : name;
}
