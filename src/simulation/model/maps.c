#include "simulation/model/maps.h"

#include "molecule/density/density.h"

/* clang-format off */
const km_key km_map_force_keys[] = {
    {"file", KM_TEXT, KM_REQUIRED, "an MRC or CCP4 map", .alternative = "structure"},
    {"structure", KM_TEXT, 0, "a PDB or mmCIF file, from which the map is computed"},
    {"resolution", KM_NUMBER, KM_REQUIRED | KM_POSITIVE, "of the map; atoms are blurred to it for the correlation", "nm"},
    {"select", KM_TEXT, 0, "the atoms that it pulls; default all but hydrogens and water"},
    {"depth", KM_NUMBER, KM_NOT_NEGATIVE, "what a carbon atom gains at the map's highest value; default chosen", "kJ/mol"},
    {"threshold", KM_NUMBER, 0, "the value at and below which the map counts as empty; default 0, or above a raised solvent"},
    {"secondary", KM_CHOICE, 0, "the helices and sheets of the proteins that it pulls", .choices = (const km_choice[]){
        {"held", true, "keep their torsions and hydrogen bonds"},
        {"free", false, "have only the force field"},
        {0}}},
    {0}};
/* clang-format on */

static km_map_force_def read_force(const km_node *entry)
{
    km_map_force_def def = km_map_force_def_default();
    def.atoms.resolution = km_get_number(entry, "resolution", def.atoms.resolution);
    def.atoms.select = km_get_text(entry, "select", def.atoms.select);
    def.depth = km_get_number(entry, "depth", def.depth);
    def.threshold = km_get_number(entry, "threshold", def.threshold);
    return def;
}

/* Most of a map is solvent, so its mean is about the solvent's level, which need not be zero. */
static bool is_under_solvent(double threshold, km_density_levels levels)
{
    return threshold < levels.mean - levels.deviation;
}

static double choose_threshold(const km_loaded_map *loaded)
{
    if (km_node_find(loaded->entry, "threshold"))
        return read_force(loaded->entry).threshold;
    const km_density_levels levels = km_density_find_levels(loaded->map);
    const double above_noise = levels.mean + levels.deviation;
    return is_under_solvent(0, levels) && above_noise < levels.greatest ? above_noise : 0;
}

static void describe_levels(const km_loaded_map *loaded, const char *name, const km_notes *notes)
{
    const km_density_levels levels = km_density_find_levels(loaded->map);
    const double threshold = loaded->force.threshold;
    km_note(notes, KM_NOTE_INFO, "its values run from %.3g to %.3g, with a mean of %.3g and a deviation of %.3g",
            levels.least, levels.greatest, levels.mean, levels.deviation);
    if (threshold != read_force(loaded->entry).threshold)
        km_note(notes, KM_NOTE_INFO, "its solvent lies above zero, so the `threshold` is %.3g", threshold);
    if (is_under_solvent(threshold, levels))
        km_note(notes, KM_NOTE_WARNING,
                "the solvent in %s lies above the threshold of %g, which weakens the pull; give a `threshold` of about "
                "%.3g",
                name, threshold, levels.mean + levels.deviation);
}

/* The force reaches no further than the density does, so a model that starts elsewhere would just drift. */
static km_status describe(const km_model *model, const km_loaded_map *loaded, const char *name, const km_notes *notes,
                          km_error *err)
{
    const km_density_grid grid = km_density_describe(loaded->map);
    double correlation;
    KM_TRY(km_density_correlation(loaded->map, model->molecules, NULL, &loaded->force.atoms, &correlation, err));
    km_note(notes, KM_NOTE_INFO, "the map of %s has %d x %d x %d points, %.4g nm apart; the correlation starts at %.3f",
            name, grid.size[0], grid.size[1], grid.size[2], km_norm(grid.step[0]), correlation);
    describe_levels(loaded, name, notes);
    km_vec3 centre = grid.origin;
    for (int d = 0; d < 3; d++)
        centre = km_add_scaled(centre, (grid.size[d] - 1) / 2.0, grid.step[d]);
    if (correlation < 0.2)
        km_note(notes, KM_NOTE_WARNING,
                "the atoms hardly overlap the density of %s, whose centre is at %.3g %.3g %.3g nm; place them roughly "
                "in it first",
                name, centre.x, centre.y, centre.z);
    return KM_OK;
}

static km_status load_map(km_model *model, const km_node *entry, const km_notes *notes, km_error *err)
{
    const char *file = km_get_text(entry, "file", NULL), *name = km_get_text(entry, "structure", file);
    const char *path = km_input_resolve(model->input, name, &model->arena);
    if (!path || !KM_RESERVE(&model->arena, model->maps, model->n_maps + 1))
        return km_no_memory(err, "a map");
    km_loaded_map *loaded = &model->maps[model->n_maps++];
    loaded->entry = entry;
    const km_density_def whole = {.resolution = read_force(entry).atoms.resolution};
    KM_TRY(file ? km_density_read(path, notes, &loaded->map, err)
                : km_density_of_structure(path, &whole, 0, notes, &loaded->map, err));
    loaded->force = read_force(entry);
    loaded->force.threshold = choose_threshold(loaded);
    KM_TRY(describe(model, loaded, name, notes, err));
    if (km_node_find(entry, "depth"))
        return KM_OK;
    KM_TRY(km_map_force_choose_depth(loaded->map, model->molecules, &loaded->force, err));
    km_note(notes, KM_NOTE_INFO, "chose depth: %g kJ/mol, by the density at the atoms", loaded->force.depth);
    return KM_OK;
}

km_status km_load_maps(km_model *model, const km_notes *notes, km_error *err)
{
    KM_EACH (entry, km_node_find(model->input->root, "forces"))
        if (km_node_find(entry, "type")->value.choice->add == km_add_map_force)
            KM_TRY(km_node_blame(entry, load_map(model, entry, notes, err), err));
    return KM_OK;
}

km_status km_add_map_force(const km_builder *to, const km_node *entry, km_error *err)
{
    const km_loaded_map *loaded = to->model->maps;
    if (!loaded)
        return km_node_fail(entry, err, "a map acts on atoms; give `molecules`");
    while (loaded->entry != entry)
        loaded++;
    KM_TRY(km_node_blame(entry, km_system_add_map_force(to->system, loaded->map, &loaded->force, err), err));
    if (!km_get_choice(entry, "secondary", true))
        return KM_OK;
    return km_node_blame(entry, km_system_hold_secondary(to->system, loaded->force.atoms.select, err), err);
}

km_status km_measure_residue_fits(const km_model *model, const km_vec3 positions[], km_arena *arena, double **out,
                                  km_error *err)
{
    const int n_atoms = km_molecules_atom_count(model->molecules);
    double *fits = KM_NEW(arena, double, n_atoms), *of_map = KM_NEW(arena, double, n_atoms);
    if (!fits || !of_map)
        return km_no_memory(err, "the residues' fits");
    for (const km_loaded_map *loaded = model->maps; loaded < model->maps + model->n_maps; loaded++) {
        KM_TRY(km_density_residue_correlations(loaded->map, model->molecules, positions, &loaded->force.atoms, of_map,
                                               err));
        for (int i = 0; i < n_atoms; i++)
            fits[i] = loaded == model->maps || isnan(fits[i]) ? of_map[i] : fits[i];
    }
    *out = fits;
    return KM_OK;
}
