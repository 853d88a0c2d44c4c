#include "simulation/batch/format_1.h"

#include "simulation/batch/identity.h"
#include "system/system.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define HEAVY_HYDROGEN 3.0 /* Da */
#define ADDED_INERTIA 0.1  /* Da nm^2 */

const char *km_format_1_starter(const km_input *today, const json_t *identity, km_arena *arena)
{
    static const char settings[] = "forcefield: amber14\n"
                                   "temperature: 300 K\n"
                                   "solvent: {model: obc2, salt: 0.15 M}\n"
                                   "mobility: {default: torsion}\n"
                                   "protocol:\n"
                                   "  - {do: minimize, mobility: {default: cartesian}}\n"
                                   "  - {do: dynamics, integrator: langevin, duration: 100 ps}\n";
    const bool is_sequence = json_object_get(identity, "molecules.0.fasta") != NULL;
    const char *output = strstr(today->document.text, "\noutput:");
    output = output ? output + 1 : "";
    return km_format(arena, "molecules: [{%s}]\n%s%.*s\n",
                     is_sequence ? "fasta: FILE" : "structure: FILE, select: not water", settings,
                     (int)strcspn(output, "\n"), output);
}

/* The table. A * stands for every item of a list. A row's condition is asked of the last such item, or else of the
 * whole input. */

typedef struct row {
    const char *path, *value;
    bool (*applies)(const km_node *mapping);
} row;

static bool has_structure(const km_node *entry) { return km_node_find(entry, "structure") != NULL; }
static bool has_molecules(const km_node *root) { return km_node_find(root, "molecules") != NULL; }
static bool is_solvated(const km_node *root) { return km_node_find(root, "solvate") != NULL; }
static bool is_not_solvated(const km_node *root) { return has_molecules(root) && !is_solvated(root); }
static bool is_exchanged(const km_node *root) { return km_node_find(root, "exchange") != NULL; }
static bool is_rigid(const km_node *region) { return km_get_choice(region, "as", -1) == KM_MOBILITY_RIGID; }
static bool has_temperature(const km_node *step) { return km_node_find(step, "temperature") != NULL; }
static bool minimizes(const km_node *step) { return km_is_chosen(step, "do", "minimize"); }

static bool is_in_gbn2(const km_node *root)
{
    return km_get_choice(km_node_find(root, "solvent"), "model", -1) == KM_SOLVENT_GBN2;
}

static bool has_no_thermostat(const km_node *step)
{
    const int method = km_get_choice(step, "integrator", KM_METHOD_LANGEVIN);
    return method == KM_METHOD_VERLET || method == KM_METHOD_ADAPTIVE;
}

static bool has_time_step(const km_node *step)
{
    return km_node_given(step, "timestep") && km_get_choice(step, "integrator", -1) != KM_METHOD_ADAPTIVE;
}

static const row table[] = {{"molecules.*.assembly", "none", NULL},
                            {"molecules.*.additives", "keep", NULL},
                            {"molecules.*.ions", "all", NULL},
                            {"molecules.*.metals", "free", NULL},
                            {"molecules.*.gaps", "open", NULL},
                            {"molecules.*.modified", "parent", NULL},
                            {"molecules.*.records", "ignore", NULL},
                            {"molecules.*.repair", "false", NULL},
                            {"molecules.*.overlap", "keep", NULL},
                            {"molecules.*.domains", "none", has_structure},
                            {"solvent.model", "vacuum", has_molecules},
                            {"solvent.parameters", "openmm", is_in_gbn2},
                            {"nonbonded.method", "pme", is_solvated},
                            {"nonbonded.method", "all-pairs", is_not_solvated},
                            {"images", "direct", has_molecules},
                            {"exchange.screening", "shared", is_exchanged},
                            {"mobility.regions.*.per", "region", is_rigid},
                            {"protocol.*.mobility.regions.*.per", "region", is_rigid},
                            {"protocol.*.moves.*.mobility.regions.*.per", "region", is_rigid},
                            {"protocol.*.screening", "shared", has_temperature},
                            {"protocol.*.tolerance", "10", minimizes},
                            {"protocol.*.slow_every", "1", has_time_step},
                            {"protocol.*.velocities", "keep", has_no_thermostat}};

static bool is_map(const km_node *force) { return km_is_chosen(force, "type", "map"); }

static const row unrecorded[] = {{"forces.*.depth", "10", is_map}, {"forces.*.secondary", "free", is_map}};

typedef struct path {
    char text[256];
} path;

static path extend(path start, const char *part)
{
    const size_t used = strlen(start.text);
    snprintf(start.text + used, sizeof start.text - used, "%s%s", used ? "." : "", part);
    return start;
}

static path item_path(path list, int index)
{
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    return extend(list, number);
}

static bool add(json_t *defaults, path at, const char *key, json_t *value)
{
    return json_object_set_new(defaults, extend(at, key).text, value) == 0;
}

/* `node` is at the path `at`, and `rest` is what is left of the row's. False if memory runs out. */
static bool add_row(json_t *defaults, const row *given, const km_node *node, path at, const char *rest)
{
    if (!strchr(rest, '*'))
        return (given->applies && !given->applies(node)) || add(defaults, at, rest, json_string(given->value));
    char part[32];
    const int length = snprintf(part, sizeof part, "%.*s", (int)strcspn(rest, "."), rest);
    if (*part != '*')
        return add_row(defaults, given, km_node_find(node, part), extend(at, part), rest + length + 1);
    int index = 0;
    bool ok = true;
    KM_EACH (item, node)
        ok &= add_row(defaults, given, item, item_path(at, index++), rest + length + 1);
    return ok;
}

km_status km_format_1_model_defaults(const km_input *input, json_t *defaults, km_error *err)
{
    for (const row *given = table; given < table + sizeof table / sizeof *table; given++)
        if (!add_row(defaults, given, input->root, (path){""}, given->path))
            return km_no_memory(err, "the study's defaults");
    return KM_OK;
}

km_status km_add_unrecorded_defaults(const km_input *input, json_t *defaults, km_error *err)
{
    json_t *older = json_object();
    bool ok = older != NULL;
    for (const row *given = unrecorded; ok && given < unrecorded + sizeof unrecorded / sizeof *unrecorded; given++)
        ok = add_row(older, given, input->root, (path){""}, given->path);
    ok = ok && json_object_update_missing(defaults, older) == 0;
    json_decref(older);
    return ok ? KM_OK : km_no_memory(err, "the study's defaults");
}

/* Masses, which were chosen along with a time step */

static bool takes_fixed_steps(const km_node *step)
{
    return km_is_chosen(step, "do", "dynamics") && km_get_choice(step, "integrator", -1) != KM_METHOD_ADAPTIVE;
}

/* An input that now gives a shorter time step hides that one was chosen. The masses tell. */
static bool had_other_masses(const km_molecules *molecules, const json_t *identity)
{
    double squares = 0;
    for (int i = 0; i < molecules->structure.n_atoms; i++)
        squares += molecules->parameters.atoms[i].mass * molecules->parameters.atoms[i].mass;
    return fabs(km_identity_squared_masses(identity) - squares) > 1e-8 * squares;
}

static km_status has_bodies(km_model *model, const km_node *section, bool *out, km_error *err)
{
    km_mobility_def mobility;
    KM_TRY(km_model_mobility(model, section, NULL, &mobility, err));
    km_cut cut;
    const km_status status = km_cut_create(model->molecules, &mobility, &cut, err);
    *out = cut.n_groups > 0;
    km_arena_free(&cut.arena);
    return status;
}

/* `owner` is the input or a step, and `chose` says whether a time step was chosen for its mobility. */
static km_status add_mobility(km_model *model, const km_node *owner, path at, bool chose, json_t *defaults,
                              km_error *err)
{
    const km_node *top = km_node_find(model->input->root, "mobility");
    const bool is_beads = km_molecules_bead_model(model->molecules, NULL);
    bool ok = add(defaults, at, "mobility.default", json_string(is_beads ? "cartesian" : "torsion")), turns = false;
    if (chose && !is_beads && !km_node_given(top, "hydrogen_mass") &&
        km_can_spare_mass(model->molecules, HEAVY_HYDROGEN))
        ok &= add(defaults, at, "mobility.hydrogen_mass", json_sprintf("%g", HEAVY_HYDROGEN));
    if (chose && !is_beads && !km_node_given(top, "added_inertia"))
        KM_TRY(has_bodies(model, km_node_find(owner, "mobility"), &turns, err));
    if (turns)
        ok &= add(defaults, at, "mobility.added_inertia", json_sprintf("%g", ADDED_INERTIA));
    return ok ? KM_OK : km_no_memory(err, "the study's defaults");
}

km_status km_format_1_plan_defaults(km_model *model, const json_t *identity, int slow_every, int under_way,
                                    json_t *defaults, km_error *err)
{
    if (!model->molecules)
        return KM_OK;
    bool chose_for_top = !km_node_given(km_node_find(model->input->root, "mobility"), "hydrogen_mass") &&
                         had_other_masses(model->molecules, identity);
    int index = 0;
    KM_EACH (step, km_node_find(model->input->root, "protocol")) {
        const double time_step = km_identity_time_step(identity, index);
        const path at = item_path((path){"protocol"}, index);
        const bool chose = time_step > 0 && takes_fixed_steps(step) && !km_node_given(step, "timestep");
        bool ok = !chose || add(defaults, at, "timestep", json_sprintf("%.13g", time_step));
        if (index++ == under_way && chose && slow_every > 0)
            ok &= add(defaults, at, "slow_every", json_sprintf("%d", slow_every));
        if (!ok)
            return km_no_memory(err, "the study's defaults");
        if (km_node_find(step, "mobility"))
            KM_TRY(add_mobility(model, step, at, chose, defaults, err));
        else
            chose_for_top |= chose;
    }
    return add_mobility(model, model->input->root, (path){""}, chose_for_top, defaults, err);
}
