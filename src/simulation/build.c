/* An input's molecules as they are built and completed, written as a structure. */
#include "base/plain_locale.h"
#include "molecule/species.h"
#include "simulation/run/files.h"

#include <kinemol/input.h>

static km_status write_molecules(const km_molecules *molecules, const char *output, int *n_atoms, km_error *err)
{
    if (n_atoms)
        *n_atoms = km_molecules_atom_count(molecules);
    return km_molecules_write(molecules, NULL, output, err);
}

static km_status build_and_write(km_model *model, const km_simulation_def *def, const char *output, int *n_atoms,
                                 km_error *err)
{
    if (!km_node_find(model->input->root, "molecules"))
        return km_node_fail(model->input->root, err, "there is nothing to build; give `molecules`");
    KM_TRY(km_files_check_one(model, output, def->overwrite, err));
    KM_TRY(km_model_load(model, model->input, def->notes, err));
    if (km_molecules_species_count(model->molecules) == 0)
        return write_molecules(model->molecules, output, n_atoms, err);
    km_molecules part;
    km_status status = km_present_molecules(model->molecules, NULL, NULL, &part, err);
    if (status == KM_OK)
        status = write_molecules(&part, output, n_atoms, err);
    km_molecules_part_free(&part);
    return status;
}

km_status km_input_write_molecules(const km_simulation_def *def, const char *output, int *n_atoms, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    km_input input;
    km_model model = {.input = &input};
    km_status status = km_input_open(&input, def, err);
    if (status == KM_OK)
        status = build_and_write(&model, def, output, n_atoms, err);
    km_model_free(&model);
    km_input_free(&input);
    return status;
}
