#include "simulation/model/builder.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "forces/born/born_atoms.h"
#include "forces/field/settings.h"
#include "formats/gromacs/mdp.h"
#include "molecule/selection/selection.h"
#include "molecule/tempering.h"
#include "prepare/preparation.h"
#include "setup/from_arrays.h"
#include "simulation/model/entry.h"
#include "simulation/model/maps.h"
#include "simulation/model/reservoir.h"
#include "simulation/model/restraints.h"
#include "simulation/model/umbrella.h"
#include "simulation/model/warnings.h"
#include "simulation/plumed/bias.h"
#include "system/build/molecules.h"

#include <stdlib.h>
#include <string.h>

/* A shipped force field has a bare name. */
static const char *locate_forcefield(km_model *model, const char *name)
{
    return strpbrk(name, "./") ? km_input_resolve(model->input, name, &model->arena) : name;
}

/* In degrees. A bare number is in radians like any other angle, unless it is too large for that. */
static km_status read_cell_angle(const km_node *item, km_unit_system units, double *out, km_error *err)
{
    char *rest;
    const double bare = strtod(item->text, &rest);
    KM_TRY(km_convert(item, "rad", units, out, err));
    *out = *rest == '\0' && bare > KM_PI ? bare : *out * 180 / KM_PI;
    if (!(*out > 0 && *out < 180))
        return km_node_fail(item, err, "an angle of the box is %g deg; give one between 0 and 180 deg", *out);
    return KM_OK;
}

static km_status read_box(const km_input *input, km_molecules_def *def, km_error *err)
{
    const km_node *box = km_node_find(input->root, "box");
    def->periodic = km_input_is_periodic(input->root);
    double cell[6] = {0, 0, 0, 90, 90, 90};
    int k = 0;
    KM_EACH (item, box) {
        KM_TRY(k < 3 ? km_convert(item, "nm", input->units->system, &cell[k], err)
                     : read_cell_angle(item, input->units->system, &cell[k], err));
        k++;
    }
    if (box && !km_box_of_cell(cell, &def->box))
        return km_node_fail(box, err, "these edges and angles enclose no volume");
    return box ? km_node_blame(box, km_box_check(&def->box, err), err) : KM_OK;
}

/* CALVADOS has no defaults for what its energy depends on, and atoms have no pH. */
static km_status check_surroundings(const km_model *model, const km_notes *notes, km_error *err)
{
    const km_node *root = model->input->root, *solvent = km_node_find(root, "solvent");
    km_bead_model_info beads;
    if (!km_molecules_bead_model(model->molecules, &beads)) {
        if (km_node_find(solvent, "ph"))
            return km_node_fail(km_node_find(solvent, "ph"), err,
                                "this key is for bead models; for atoms, give `states`");
    } else if (beads.uses_salt && !(km_node_find(root, "temperature") && km_node_find(solvent, "salt"))) {
        return km_node_fail(km_node_find(root, "forcefield"), err, "%s needs %s", beads.name,
                            km_node_find(root, "temperature")
                                ? "the ionic strength; give it like `solvent: {salt: 0.15 M}`"
                                : "a temperature, even for eval; give it like `temperature: 293 K`");
    } else if (!beads.uses_salt && km_node_find(solvent, "salt")) {
        km_note(notes, KM_NOTE_WARNING,
                "%s does not follow the salt, so `salt` is ignored; docs/beads.md says what it stands for", beads.name);
    }
    return KM_OK;
}

static km_solvate_def read_solvate(const km_node *section)
{
    km_solvate_def def = km_solvate_def_default();
    def.padding = km_get_number(section, "padding", def.padding);
    def.salt = km_get_number(section, "salt", def.salt);
    def.dodecahedron = km_get_choice(section, "shape", def.dodecahedron);
    def.potassium = km_get_choice(section, "cation", def.potassium);
    return def;
}

/* A key that is given overrules all the settings that would stand in its way. */
static void read_modifiers(const km_node *nonbonded, km_forcefield_def *def)
{
    def->vdw_cutoff = km_get_number(nonbonded, "vdw_cutoff", def->vdw_cutoff);
    def->vdw_modifier = km_get_choice(nonbonded, "vdw_modifier", def->vdw_modifier);
    def->vdw_switch = km_get_number(nonbonded, "vdw_switch", def->vdw_switch);
    def->coulomb_modifier = km_get_choice(nonbonded, "coulomb_modifier", def->coulomb_modifier);
    def->epsilon_r = km_get_number(nonbonded, "epsilon_r", def->epsilon_r);
    def->epsilon_rf = km_get_number(nonbonded, "epsilon_rf", def->epsilon_rf);
    def->epsilon_rf = def->epsilon_rf == 0 ? INFINITY : def->epsilon_rf;
    def->as_gromacs = km_get_choice(nonbonded, "conventions", def->as_gromacs);
    const bool has_tolerance = km_node_given(nonbonded, "tolerance");
    def->ewald_rtol = km_get_number(nonbonded, "ewald_rtol", has_tolerance ? 0 : def->ewald_rtol);
    def->mesh_spacing = km_get_number(nonbonded, "mesh_spacing", has_tolerance ? 0 : def->mesh_spacing);
    if (has_tolerance || km_node_find(nonbonded, "mesh_spacing"))
        memset(def->mesh_size, 0, sizeof def->mesh_size);
}

static km_forcefield_def read_surroundings(const km_input *input)
{
    const km_node *root = input->root;
    const km_node *solvent = km_node_find(root, "solvent"), *nonbonded = km_node_find(root, "nonbonded");
    km_forcefield_def def = input->mdp ? input->mdp->forcefield : km_forcefield_def_default();
    def.solvent = km_get_choice(solvent, "model", def.solvent);
    def.dielectric = km_get_number(solvent, "dielectric", def.dielectric);
    def.salt = km_get_number(solvent, "salt", def.salt);
    def.surface = km_get_choice(solvent, "surface", def.surface);
    def.nonbonded =
        km_get_choice(nonbonded, "method", km_node_find(root, "solvate") ? KM_NONBONDED_PME : def.nonbonded);
    def.cutoff = km_get_number(solvent, "cutoff", km_get_number(nonbonded, "cutoff", def.cutoff));
    def.tolerance = km_get_number(nonbonded, "tolerance", def.tolerance);
    def.dispersion_correction = km_get_choice(nonbonded, "dispersion_correction", def.dispersion_correction);
    read_modifiers(nonbonded, &def);
    def.gbn2_as_openmm = km_get_choice(solvent, "parameters", def.gbn2_as_openmm);
    def.temperature = km_get_number(root, "temperature", def.temperature);
    return def;
}

static km_status take_chosen_surroundings(km_model *model, const km_notes *notes, km_error *err)
{
    const km_node *root = model->input->root, *method = km_node_find(km_node_find(root, "nonbonded"), "method");
    km_forcefield_def *def = &model->surroundings;
    if (km_molecules_box(model->molecules)) {
        if (method)
            return km_node_fail(method, err,
                                "the file's cell is full of water, and this method would run it as a droplet; choose "
                                "pme, give a `box`, or for the droplet say `solvent: {model: vacuum}`");
        def->nonbonded = KM_NONBONDED_PME;
        km_note(notes, KM_NOTE_INFO, "the file's cell is full of water, so chose nonbonded: {method: pme}");
    } else if (km_molecules_in_implicit_solvent(model->molecules)) {
        def->solvent = km_choose_born_model(model->molecules);
        def->salt = km_get_number(km_node_find(root, "solvent"), "salt", 0.15);
        km_note(notes, KM_NOTE_INFO, "chose solvent: {model: %s, salt: %g M}",
                def->solvent == KM_SOLVENT_GBN2 ? "gbn2" : "obc2", def->salt);
    } else {
        km_note(notes, KM_NOTE_INFO, "there is no protein or nucleic acid, so chose solvent: {model: vacuum}");
    }
    return KM_OK;
}

static void take_chosen_dispersion(km_model *model, const km_notes *notes)
{
    if (!model->molecules->parameters.omits_dispersion || !km_molecules_box(model->molecules) ||
        km_node_find(km_node_find(model->input->root, "nonbonded"), "dispersion_correction"))
        return;
    model->surroundings.dispersion_correction = false;
    km_note(notes, KM_NOTE_INFO, "as the force field asks, chose nonbonded: {dispersion_correction: false}");
}

/* An atom has no axes, so a weld to one keeps the orientation that it finds. */
static void warn_of_idle_rotations(const km_node *root, const km_notes *notes)
{
    int index = 0;
    KM_EACH (entry, km_node_find(root, "constraints")) {
        const km_node *a = km_node_find(entry, "a"), *b = km_node_find(entry, "b");
        const bool is_turned =
            km_node_find(a, "quat") || km_node_find(a, "axis") || km_node_find(b, "quat") || km_node_find(b, "axis");
        if (is_turned && (km_node_find(a, "atom") || km_node_find(b, "atom")))
            km_note(notes, KM_NOTE_WARNING,
                    "constraints.%d: a weld to an atom keeps the orientation that it starts with, so its rotation has "
                    "no effect; leave that out",
                    index);
        index++;
    }
}

/* A fold ignores the coordinates that it starts from. Any other step is planned on them, so it needs its stems. */
static bool only_folds(const km_node *root)
{
    return km_get_count(root, "protocol") == 1 &&
           km_is_chosen(km_node_first(km_node_find(root, "protocol")), "do", "fold");
}

km_status km_model_load(km_model *model, const km_input *input, km_notes notes, km_error *err)
{
    *model = (km_model){.input = input};
    const km_node *list = km_node_find(input->root, "molecules"), *forcefield = km_node_find(input->root, "forcefield");
    km_warn_of_inertias(input->root, &notes);
    if (!list)
        return km_load_windows(model, err);
    km_molecule_def *entries = KM_NEW(&model->arena, km_molecule_def, list->count);
    const char **forcefields = KM_NEW(&model->arena, const char *, km_get_count(input->root, "forcefield") + 1);
    if (model->arena.failed)
        return km_no_memory(err, "the molecules");

    km_molecules_def def = km_molecules_def_default();
    def.entries = entries;
    def.forcefields = forcefields;
    def.seed = (uint64_t)km_get_integer(input->root, "build_seed", km_get_integer(input->root, "seed", 0));
    def.notes = notes;
    def.slab = km_get_number(km_node_find(input->root, "placement"), "slab", def.slab);
    def.ph = km_get_number(km_node_find(input->root, "solvent"), "ph", def.ph);
    def.go_epsilon = km_get_number(km_node_find(input->root, "go"), "epsilon", def.go_epsilon);
    def.go_contact_cutoff = km_get_number(km_node_find(input->root, "go"), "contact_cutoff", def.go_contact_cutoff);
    KM_EACH (entry, list)
        KM_TRY(km_read_entry(input, entry, &model->arena, &entries[def.n_entries++], err));
    if (forcefield && forcefield->shape == KM_SCALAR)
        forcefields[def.n_forcefields++] = locate_forcefield(model, forcefield->text);
    KM_EACH (item, forcefield)
        forcefields[def.n_forcefields++] = locate_forcefield(model, item->text);
    if (model->arena.failed)
        return km_no_memory(err, "the molecules");

    const km_solvate_def solvate = read_solvate(km_node_find(input->root, "solvate"));
    def.solvate = km_node_find(input->root, "solvate") ? &solvate : NULL;
    KM_TRY(read_box(input, &def, err));
    model->entries = entries;
    model->surroundings = read_surroundings(input);
    def.implicit_solvent = model->surroundings.solvent != KM_SOLVENT_VACUUM;
    def.choose_surroundings = !km_node_find(km_node_find(input->root, "solvent"), "model");
    KM_TRY(only_folds(input->root) ? km_molecules_create_unpaired(&def, &model->molecules, err)
                                   : km_molecules_create(&def, &model->molecules, err));
    for (int k = 0; k < def.n_entries; k++)
        if (entries[k].arrays)
            model->arrays_checksum = km_checksum_arrays(model->arrays_checksum, entries[k].arrays);
    if (def.choose_surroundings && !def.periodic && !km_molecules_bead_model(model->molecules, NULL))
        KM_TRY(take_chosen_surroundings(model, &notes, err));
    KM_TRY(check_surroundings(model, &notes, err));
    take_chosen_dispersion(model, &notes);
    km_warn_of_other_radii(model->molecules, model->surroundings.solvent, &notes);
    warn_of_idle_rotations(input->root, &notes);
    KM_TRY(km_load_species(model, &notes, err));
    KM_TRY(km_load_maps(model, &notes, err));
    KM_TRY(km_load_references(model, &notes, err));
    KM_TRY(km_warn_of_selections(model, &notes, err));
    model->chosen = KM_NEW(&model->arena, bool, km_molecules_atom_count(model->molecules));
    return model->chosen ? km_load_windows(model, err) : km_no_memory(err, "the molecules");
}

void km_model_free(km_model *model)
{
    for (int k = 0; k < model->n_maps; k++)
        km_density_destroy(model->maps[k].map);
    km_molecules_destroy(model->molecules);
    km_arena_free(&model->arena);
    *model = (km_model){0};
}

/* Done apart from adding the molecules, whose faults are given the line of the mobility. */
static km_status check_settings(const km_model *model, const km_forcefield_def *def, km_error *err)
{
    const km_node *root = model->input->root;
    const km_node *solvent = km_node_find(root, "solvent"), *nonbonded = km_node_find(root, "nonbonded");
    const km_node *section = solvent ? solvent : nonbonded;
    km_forcefield_def settled;
    return km_node_blame(section && !(solvent && nonbonded) ? section : root,
                         km_resolve_settings(model->molecules, def, km_molecules_box(model->molecules), &settled, err),
                         err);
}

static km_status add_constraint(const km_builder *to, const km_node *entry, km_error *err)
{
    const km_node *a = km_node_find(entry, "a"), *b = km_node_find(entry, "b");
    km_constraint_def def = km_constraint_def_default(km_get_choice(entry, "type", KM_CONSTRAINT_BALL));
    def.length = km_get_number(entry, "length", def.length);
    KM_TRY(km_read_point(to, a, &def.a, err));
    KM_TRY(km_read_point(to, b, &def.b, err));
    KM_TRY(km_read_rotation(a, &def.rotation_a, err));
    KM_TRY(km_read_rotation(b, &def.rotation_b, err));
    return km_node_blame(entry, km_system_add_constraint(to->system, &def, err), err);
}

/* If one mobility has the Fixman term then all have it, if only as zero, so that every frame has the same terms. */
static bool reports_fixman(const km_node *root)
{
    bool any = km_get_choice(km_node_find(root, "mobility"), "fixman", false);
    KM_EACH (step, km_node_find(root, "protocol"))
        any |= km_get_choice(km_node_find(step, "mobility"), "fixman", false);
    return any;
}

km_status km_model_choose_solute(const km_model *model, km_error *err)
{
    const km_node *solute = km_node_find(km_node_find(model->input->root, "exchange"), "solute");
    const char *select = km_get_text(solute, "select", model->molecules->beads ? "all" : "protein or nucleic");
    return km_node_blame(solute, km_molecules_select(model->molecules, select, model->chosen, err), err);
}

/* The molecules whose force field the system has. */
static km_status find_interacting(const km_builder *to, const km_molecules **out, km_error *err)
{
    const km_model *model = to->model;
    *out = model->molecules;
    if (model->solute_scale == 0)
        return KM_OK;
    KM_TRY(km_model_choose_solute(model, err));
    return km_temper_molecules(model->molecules, model->chosen, model->solute_scale, &to->system->arena, out, err);
}

static km_status fill_system(const km_builder *to, const km_mobility_def *mobility, const km_node *section,
                             double fixman, bool soft, km_error *err)
{
    const km_node *root = to->model->input->root;
    KM_TRY(km_add_bodies(to, err));
    if (to->model->molecules) {
        const km_forcefield_def surroundings = to->model->surroundings;
        if (!soft)
            KM_TRY(check_settings(to->model, &surroundings, err));
        const km_molecules *interacting;
        KM_TRY(find_interacting(to, &interacting, err));
        KM_TRY(km_node_blame(section ? section : km_node_find(root, "molecules"),
                             km_system_add_molecules_as(to->system, to->model->molecules, interacting, mobility,
                                                        soft ? NULL : &surroundings, err),
                             err));
        if (soft)
            KM_TRY(km_node_blame(root, km_system_add_soft_model(to->system, err), err));
    }
    KM_EACH (entry, km_node_find(root, "constraints"))
        KM_TRY(add_constraint(to, entry, err));
    KM_TRY(km_add_forces(to, err));
    KM_TRY(km_add_umbrella(to, err));
    if (to->model->plumed)
        KM_TRY(km_system_add_plumed(to->system, err));
    if (to->model->add_forces) {
        KM_TRY(km_system_name_forces(to->system, NULL, err));
        km_write_error(err, "the caller's forces could not be added"); /* unless it says more */
        KM_TRY(to->model->add_forces(to->model->user, to->system, err));
    }
    if (fixman > 0 || reports_fixman(root))
        KM_TRY(km_system_add_fixman(to->system, fixman, err));
    return km_node_blame(root, km_system_finish(to->system, err), err);
}

km_status km_model_build(const km_model *model, const km_mobility_def *mobility, const km_node *section, double fixman,
                         bool soft, km_system **out, km_error *err)
{
    KM_TRY(km_system_create(out, err));
    const km_status status = fill_system(&(km_builder){model, *out}, mobility, section, fixman, soft, err);
    if (status != KM_OK) {
        km_system_destroy(*out);
        *out = NULL;
    }
    return status;
}
