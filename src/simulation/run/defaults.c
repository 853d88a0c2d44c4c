#include "simulation/run/defaults.h"

#include "forces/field/settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

km_section km_section_inside(const km_section *outer, const char *name)
{
    km_section inner = {km_node_find(outer->node, name), km_schema_find(outer->keys, name)->keys, "", outer->all,
                        outer->failed};
    snprintf(inner.path, sizeof inner.path, "%.80s%s.", outer->path, name);
    return inner;
}

km_section km_section_item(const km_section *list, const km_node *item, int index)
{
    km_section inner = *list;
    inner.node = item;
    snprintf(inner.path, sizeof inner.path, "%.80s%d.", list->path, index);
    return inner;
}

static void record(const km_section *in, const char *name, const char *value)
{
    char path[2 * sizeof in->path];
    snprintf(path, sizeof path, "%s%s", in->path, name);
    if (km_input_is_silent(in->node, name))
        *in->failed |= json_object_set_new(in->all, path, json_string(value)) != 0;
}

void km_default_number(const km_section *in, const char *name, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    record(in, name, text);
}

void km_default_choice(const km_section *in, const char *name, int value)
{
    for (const km_choice *choice = km_schema_find(in->keys, name)->choices; choice->name; choice++)
        if (choice->value == value)
            record(in, name, choice->name);
}

void km_default_as_read(const km_section *in, const char *name)
{
    km_default_choice(in, name, km_get_choice(in->node, name, km_schema_find(in->keys, name)->choices->value));
}

/* The model */

static void record_entry(const km_section *entry, const km_molecule_def *def, bool is_beads)
{
    for (const km_key *key = entry->keys; key->name; key++)
        if (key->kind == KM_CHOICE && (!key->needs || km_node_find(entry->node, key->needs)))
            km_default_as_read(entry, key->name);
    if (def->assembly == KM_ASSEMBLY_NONE || def->assembly == KM_ASSEMBLY_AUTO)
        record(entry, "assembly", def->assembly == KM_ASSEMBLY_NONE ? "none" : "auto");
    else
        km_default_number(entry, "assembly", def->assembly);
    if (def->no_domains && is_beads)
        record(entry, "domains", "none");
}

static void record_solvent(const km_section *root, const km_model *model)
{
    const km_section solvent = km_section_inside(root, "solvent");
    const km_forcefield_def *def = &model->surroundings;
    km_default_choice(&solvent, "model", def->solvent);
    if (km_molecules_bead_model(model->molecules, NULL))
        km_default_number(&solvent, "ph", km_get_number(solvent.node, "ph", km_molecules_def_default().ph));
    if (def->solvent == KM_SOLVENT_VACUUM)
        return;
    km_default_number(&solvent, "salt", def->salt);
    km_default_number(&solvent, "dielectric", def->dielectric);
    if (def->solvent != KM_SOLVENT_SCREENED)
        km_default_choice(&solvent, "surface", def->surface);
    if (def->solvent == KM_SOLVENT_GBN2)
        km_default_choice(&solvent, "parameters", def->gbn2_as_openmm);
}

static void record_pairs(const km_section *root, const km_model *model)
{
    const km_section solvent = km_section_inside(root, "solvent"), nonbonded = km_section_inside(root, "nonbonded");
    const km_forcefield_def *def = &model->surroundings;
    km_default_choice(&nonbonded, "method", def->nonbonded);
    km_forcefield_def settled;
    if (km_molecules_bead_model(model->molecules, NULL) ||
        km_resolve_settings(model->molecules, def, km_molecules_box(model->molecules), &settled, NULL) != KM_OK)
        return;
    const bool has_cutoff = def->nonbonded == KM_NONBONDED_CUTOFF || def->nonbonded == KM_NONBONDED_PME;
    const bool has_tolerance = km_is_born(def->solvent) ? settled.cutoff > 0 : def->nonbonded == KM_NONBONDED_PME;
    if (settled.cutoff > 0 && !km_is_born(def->solvent) && !km_node_given(solvent.node, "cutoff"))
        km_default_number(has_cutoff ? &nonbonded : &solvent, "cutoff", settled.cutoff);
    if (has_cutoff)
        km_default_choice(&nonbonded, "dispersion_correction", def->dispersion_correction);
    if (has_tolerance)
        km_default_number(&nonbonded, "tolerance", def->tolerance);
}

static void record_solvation(const km_section *root)
{
    const km_section solvate = km_section_inside(root, "solvate");
    const km_solvate_def def = km_solvate_def_default();
    km_default_number(&solvate, "salt", km_get_number(solvate.node, "salt", def.salt));
    km_default_as_read(&solvate, "cation");
    if (km_node_find(root->node, "box"))
        return;
    km_default_number(&solvate, "padding", km_get_number(solvate.node, "padding", def.padding));
    km_default_as_read(&solvate, "shape");
}

void km_default_mobility(const km_section *owner, const km_mobility_def *def, bool with_masses)
{
    const km_section mobility = km_section_inside(owner, "mobility"), regions = km_section_inside(&mobility, "regions");
    km_default_choice(&mobility, "default", def->base);
    km_default_as_read(&mobility, "rings");
    km_default_as_read(&mobility, "loops");
    km_default_choice(&mobility, "constrain", def->constrain);
    km_default_as_read(&mobility, "angles");
    if (with_masses) {
        km_default_number(&mobility, "hydrogen_mass", def->hydrogen_mass);
        km_default_number(&mobility, "added_inertia", def->added_inertia);
    }
    int index = 0;
    KM_EACH (item, regions.node) {
        const km_section region = km_section_item(&regions, item, index++);
        if (km_get_choice(item, "as", KM_MOBILITY_RIGID) == KM_MOBILITY_RIGID)
            km_default_as_read(&region, "per");
    }
}

static void record_maps(const km_section *root, const km_model *model)
{
    const km_section forces = km_section_inside(root, "forces");
    int index = 0, map = 0;
    KM_EACH (item, forces.node) {
        const km_section force = km_section_item(&forces, item, index++);
        if (map < model->n_maps && model->maps[map].entry == item) {
            km_default_number(&force, "depth", model->maps[map++].force.depth);
            km_default_as_read(&force, "secondary");
        }
    }
}

static void record_molecules(const km_section *root, const km_plan *plan)
{
    const km_section entries = km_section_inside(root, "molecules");
    int index = 0;
    KM_EACH (item, entries.node) {
        const km_section entry = km_section_item(&entries, item, index);
        record_entry(&entry, &plan->model->entries[index++], km_molecules_bead_model(plan->model->molecules, NULL));
    }
    record_solvent(root, plan->model);
    record_pairs(root, plan->model);
    record_maps(root, plan->model);
    if (km_node_find(root->node, "solvate"))
        record_solvation(root);
    if (km_molecules_box(plan->model->molecules))
        km_default_as_read(root, "images");
    km_default_mobility(root, &plan->mobility, true);
}

/* The protocol */

static void record_reservoir(const km_section *root)
{
    const km_section reservoir = km_section_inside(root, "reservoir");
    const km_reservoir_def def = km_reservoir_def_default();
    km_default_number(&reservoir, "trials", (double)km_get_integer(reservoir.node, "trials", def.trials));
    km_default_number(&reservoir, "trials_every", (double)km_get_integer(reservoir.node, "trials_every", def.every));
}

km_status km_defaults_make(const km_plan *plan, json_t **out, km_error *err)
{
    *out = json_object();
    bool failed = !*out;
    const km_section root = {plan->model->input->root, km_input_keys, "", *out, &failed};
    if (plan->model->molecules)
        record_molecules(&root, plan);
    const km_section protocol = km_section_inside(&root, "protocol"), exchange = km_section_inside(&root, "exchange");
    for (int i = 0; i < plan->n_steps; i++) {
        const km_section step = km_section_item(&protocol, plan->steps[i].entry, i);
        const km_step_kind *kind = plan->steps[i].kind;
        if (km_node_find(step.node, "mobility"))
            km_default_mobility(&step, &plan->steps[i].mobility, kind->chooses_masses);
        if (kind->record)
            kind->record(&step, &plan->steps[i]);
    }
    if (km_node_find(root.node, "reservoir"))
        record_reservoir(&root);
    if (plan->exchanges)
        km_default_number(&exchange, "every", plan->exchange_every);
    if (plan->ladder)
        km_default_as_read(&exchange, "screening");
    const km_section umbrella = km_section_inside(&root, "umbrella");
    if (umbrella.node)
        km_default_number(&umbrella, "approach", plan->approach);
    return failed ? km_no_memory(err, "the study's defaults") : KM_OK;
}

/* Against today's */

json_t *km_defaults_of_today(const km_input *input)
{
    km_model model;
    km_plan plan = {0};
    json_t *today = NULL;
    km_error ignored;
    if (km_model_load(&model, input, (km_notes){0}, &ignored) != KM_OK ||
        km_plan_make(&plan, &model, true, NULL, &ignored) != KM_OK ||
        km_defaults_make(&plan, &today, &ignored) != KM_OK) {
        json_decref(today);
        today = NULL;
    }
    km_plan_free(&plan);
    km_model_free(&model);
    return today;
}

/* Format 1 has only 13 digits of a number. */
static bool are_alike(const char *a, const char *b)
{
    char *rest;
    const double number = strtod(a, &rest);
    return b && (*rest ? strcmp(a, b) == 0 : fabs(strtod(b, NULL) - number) <= 1e-11 * fabs(number));
}

void km_note_older_defaults(const json_t *kept, const json_t *today, const km_notes *notes)
{
    if (!today) {
        km_note(notes, KM_NOTE_INFO, "the study keeps the defaults that it began with; today's make no model of it");
        return;
    }
    const char *path;
    const json_t *value;
    int count = 0;
    json_object_foreach ((json_t *)kept, path, value) {
        const char *was = json_string_value(value), *is = json_string_value(json_object_get(today, path));
        if (are_alike(was, is))
            continue;
        if (count++ == 0)
            km_note(notes, KM_NOTE_INFO, "the study keeps the defaults that it began with, and these have changed:");
        km_note(notes, KM_NOTE_INFO, "  %s: %s%s%s", path, was, is ? ", now " : "", is ? is : "");
    }
}
