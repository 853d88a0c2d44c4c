#include "app/batch/defaults.h"

#include "forces/field/settings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A mapping of the input, which may be absent, and where its choices go. */
typedef struct section {
    const km_node *node;
    const km_key *keys;
    char path[128]; /* empty, or with a dot at its end */
    json_t *all;
    bool *failed;
} section;

static section inside(const section *outer, const char *name)
{
    section inner = {km_node_find(outer->node, name), km_schema_find(outer->keys, name)->keys, "", outer->all,
                     outer->failed};
    snprintf(inner.path, sizeof inner.path, "%.80s%s.", outer->path, name);
    return inner;
}

static section item_of(const section *list, const km_node *item, int index)
{
    section inner = *list;
    inner.node = item;
    snprintf(inner.path, sizeof inner.path, "%.80s%d.", list->path, index);
    return inner;
}

static void record(const section *in, const char *name, const char *value)
{
    char path[2 * sizeof in->path];
    snprintf(path, sizeof path, "%s%s", in->path, name);
    if (km_input_is_silent(in->node, name))
        *in->failed |= json_object_set_new(in->all, path, json_string(value)) != 0;
}

/* With as few digits as give the same number back. */
static void record_number(const section *in, const char *name, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    record(in, name, text);
}

static void record_choice(const section *in, const char *name, int value)
{
    for (const km_choice *choice = km_schema_find(in->keys, name)->choices; choice->name; choice++)
        if (choice->value == value)
            record(in, name, choice->name);
}

/* For a key whose default is the first choice in the table, whatever the model. */
static void record_as_read(const section *in, const char *name)
{
    record_choice(in, name, km_get_choice(in->node, name, km_schema_find(in->keys, name)->choices->value));
}

/* The model */

static void record_entry(const section *entry, const km_molecule_def *def, bool is_beads)
{
    for (const km_key *key = entry->keys; key->name; key++)
        if (key->kind == KM_CHOICE && (!key->needs || km_node_find(entry->node, key->needs)))
            record_as_read(entry, key->name);
    if (def->assembly == KM_ASSEMBLY_NONE || def->assembly == KM_ASSEMBLY_AUTO)
        record(entry, "assembly", def->assembly == KM_ASSEMBLY_NONE ? "none" : "auto");
    else
        record_number(entry, "assembly", def->assembly);
    if (def->no_domains && is_beads)
        record(entry, "domains", "none");
}

static void record_solvent(const section *root, const km_model *model)
{
    const section solvent = inside(root, "solvent");
    const km_forcefield_def *def = &model->surroundings;
    record_choice(&solvent, "model", def->solvent);
    if (km_molecules_bead_model(model->molecules, NULL))
        record_number(&solvent, "ph", km_get_number(solvent.node, "ph", km_molecules_def_default().ph));
    if (def->solvent == KM_SOLVENT_VACUUM)
        return;
    record_number(&solvent, "salt", def->salt);
    record_number(&solvent, "dielectric", def->dielectric);
    if (def->solvent != KM_SOLVENT_SCREENED)
        record_choice(&solvent, "surface", def->surface);
    if (def->solvent == KM_SOLVENT_GBN2)
        record_choice(&solvent, "parameters", def->gbn2_as_openmm);
}

static void record_pairs(const section *root, const km_model *model)
{
    const section solvent = inside(root, "solvent"), nonbonded = inside(root, "nonbonded");
    const km_forcefield_def *def = &model->surroundings;
    record_choice(&nonbonded, "method", def->nonbonded);
    km_forcefield_def settled;
    if (km_molecules_bead_model(model->molecules, NULL) ||
        km_settle_settings(model->molecules, def, km_molecules_box(model->molecules), &settled, NULL) != KM_OK)
        return;
    const bool has_cutoff = def->nonbonded != KM_NONBONDED_ALL_PAIRS;
    if (settled.cutoff > 0 && !km_node_given(solvent.node, "cutoff"))
        record_number(has_cutoff ? &nonbonded : &solvent, "cutoff", settled.cutoff);
    if (has_cutoff)
        record_choice(&nonbonded, "dispersion_correction", def->dispersion_correction);
    if (def->nonbonded == KM_NONBONDED_PME)
        record_number(&nonbonded, "tolerance", def->tolerance);
}

static void record_solvation(const section *root)
{
    const section solvate = inside(root, "solvate");
    const km_solvate_def def = km_solvate_def_default();
    record_number(&solvate, "salt", km_get_number(solvate.node, "salt", def.salt));
    record_as_read(&solvate, "cation");
    if (km_node_find(root->node, "box"))
        return;
    record_number(&solvate, "padding", km_get_number(solvate.node, "padding", def.padding));
    record_as_read(&solvate, "shape");
}

static void record_mobility(const section *owner, const km_mobility_def *def, bool with_masses)
{
    const section mobility = inside(owner, "mobility"), regions = inside(&mobility, "regions");
    record_choice(&mobility, "default", def->base);
    record_choice(&mobility, "rings", def->puckering);
    record_choice(&mobility, "loops", def->loops_by_forces);
    record_choice(&mobility, "constrain", def->constrain);
    record_as_read(&mobility, "angles");
    if (with_masses) {
        record_number(&mobility, "hydrogen_mass", def->hydrogen_mass);
        record_number(&mobility, "added_inertia", def->added_inertia);
    }
    int index = 0;
    KM_EACH (item, regions.node) {
        const section region = item_of(&regions, item, index++);
        if (km_get_choice(item, "as", KM_MOBILITY_RIGID) == KM_MOBILITY_RIGID)
            record_as_read(&region, "per");
    }
}

static void record_molecules(const section *root, const km_plan *plan)
{
    const section entries = inside(root, "molecules");
    int index = 0;
    KM_EACH (item, entries.node) {
        const section entry = item_of(&entries, item, index);
        record_entry(&entry, &plan->model->entries[index++], km_molecules_bead_model(plan->model->molecules, NULL));
    }
    record_solvent(root, plan->model);
    record_pairs(root, plan->model);
    if (km_node_find(root->node, "solvate"))
        record_solvation(root);
    if (km_molecules_box(plan->model->molecules))
        record_as_read(root, "images");
    record_mobility(root, &plan->mobility, true);
}

/* The protocol */

static void record_dynamics(const section *in, const km_step *step)
{
    const km_dynamics_def *def = &step->dynamics;
    record_choice(in, "integrator", def->method);
    if (km_step_is_fixed(step)) {
        record_number(in, "timestep", def->time_step);
        record_number(in, "slow_every", step->slow_every);
    } else {
        record_number(in, "accuracy", def->accuracy);
    }
    if (def->method == KM_METHOD_LANGEVIN)
        record_number(in, "friction", def->friction);
    else if (def->method == KM_METHOD_BUSSI)
        record_number(in, "coupling_time", def->coupling_time);
    else
        record_as_read(in, "velocities");
    if (step->has_temperature)
        record_as_read(in, "screening");
    if (def->barostat_every > 0)
        record_number(in, "barostat_every", def->barostat_every);
}

/* A move's masses and time step are not among them: they change how fast it samples, and not what. */
static void record_moves(const section *in, km_model *model)
{
    const section moves = inside(in, "moves");
    int index = 0;
    KM_EACH (item, moves.node) {
        const section move = item_of(&moves, item, index++);
        const km_node *own = km_node_find(item, "mobility");
        km_mobility_def def;
        if (own && km_model_mobility(model, own, NULL, &def, NULL) == KM_OK)
            record_mobility(&move, &def, false);
        else if (own)
            *in->failed = true;
    }
}

static void record_reservoir(const section *root)
{
    const section reservoir = inside(root, "reservoir");
    const km_reservoir_def def = km_reservoir_def_default();
    record_number(&reservoir, "trials", (double)km_get_integer(reservoir.node, "trials", def.trials));
    record_number(&reservoir, "trials_every", (double)km_get_integer(reservoir.node, "trials_every", def.every));
}

static void record_step(const section *in, const km_step *step)
{
    const bool moves = step->action == KM_DYNAMICS && !km_step_samples(step);
    if (km_node_find(in->node, "mobility"))
        record_mobility(in, &step->mobility, moves);
    if (moves)
        record_dynamics(in, step);
    if (step->action == KM_ASSEMBLE)
        record_number(in, "tolerance", step->assembly.tolerance);
    if (step->action == KM_MINIMIZE && step->minimization.by_force_alone)
        record_number(in, "tolerance", step->minimization.tolerance);
    if (step->action == KM_MINIMIZE)
        record_number(in, "max_iterations", step->minimization.max_iterations);
}

km_status km_defaults_make(const km_plan *plan, json_t **out, km_error *err)
{
    *out = json_object();
    bool failed = !*out;
    const section root = {plan->model->input->root, km_input_keys, "", *out, &failed};
    if (plan->model->molecules)
        record_molecules(&root, plan);
    const section protocol = inside(&root, "protocol"), exchange = inside(&root, "exchange");
    for (int i = 0; i < plan->n_steps; i++) {
        const section step = item_of(&protocol, plan->steps[i].entry, i);
        record_step(&step, &plan->steps[i]);
        record_moves(&step, plan->model);
    }
    if (km_node_find(root.node, "reservoir"))
        record_reservoir(&root);
    if (plan->ladder) {
        record_number(&exchange, "every", plan->exchange_every);
        record_as_read(&exchange, "screening");
    }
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
