#include "simulation/model/reservoir.h"

#include "base/math/box.h"
#include "base/math/constants.h"
#include "studies/open/reservoir.h"
#include "system/open/pools.h"

/* clang-format off */
static const km_key species_keys[] = {
    {"name", KM_TEXT, KM_REQUIRED, "what the outputs call it"},
    {"select", KM_TEXT, KM_REQUIRED, "whole molecules, all alike, which may leave"},
    {"concentration", KM_NUMBER, KM_POSITIVE, "in the reservoir; test insertion needs none", "mol/L"},
    {"excess", KM_NUMBER, 0, "its chemical potential beyond an ideal gas's at that concentration; default 0", "kJ/mol",
        .needs = "concentration"},
    {"spares", KM_INTEGER, 0, "further copies, absent at first; default a few more than that concentration needs"},
    {"present", KM_INTEGER, 0, "how many of the selected molecules are there at first; default all"},
    {"singly", KM_CHOICE, 0, "how a charged species is traded", .choices = (const km_choice[]){
        {"false", false, "in neutral groups with the species of the other sign"},
        {"true", true, "one at a time"},
        {0}}},
    {0}};

const km_key km_reservoir_keys[] = {
    {"species", KM_SECTION, KM_REQUIRED | KM_MANY, "the molecules that come and go", .keys = species_keys},
    {"trials", KM_INTEGER, KM_POSITIVE, "insertions and deletions in a round; default 100"},
    {"trials_every", KM_INTEGER, KM_POSITIVE, "the steps between rounds; default 100"},
    {0}};

const km_choice km_reservoir_modes[] = {
    {"open", KM_RESERVOIR_OPEN, "molecules come and go"},
    {"closed", KM_RESERVOIR_CLOSED, "their numbers stay as they are"},
    {"test", KM_RESERVOIR_TEST, "they stay too, and test insertions measure the excess chemical potential"},
    {0}};
/* clang-format on */

/* A quarter more than the reservoir's concentration would put in the box, and six standard deviations. */
static int default_spares(const km_molecules *molecules, double concentration)
{
    const km_mat3 *box = km_molecules_box(molecules);
    if (!box || concentration == 0)
        return 0;
    const double count = concentration * KM_PER_NM3_IN_A_MOLAR * km_box_volume(box);
    return (int)fmin(1e9, ceil(1.25 * count + 6 * sqrt(count) + 10));
}

static km_status add_species(km_model *model, const km_node *entry, const km_notes *notes, km_error *err)
{
    km_species_def def = km_species_def_default();
    def.name = km_get_text(entry, "name", NULL);
    def.select = km_get_text(entry, "select", NULL);
    def.spares = (int)km_get_integer(entry, "spares",
                                     default_spares(model->molecules, km_get_number(entry, "concentration", 0)));
    def.present = (int)km_get_integer(entry, "present", def.present);
    def.singly = km_get_choice(entry, "singly", def.singly);
    KM_TRY(km_molecules_add_species(model->molecules, &def, err));
    km_species_info info;
    KM_TRY(km_molecules_species(model->molecules, km_molecules_species_count(model->molecules) - 1, &info, err));
    km_note(notes, KM_NOTE_INFO, "added %d spares of %s; of its %d candidates, %d are present at first", def.spares,
            info.name, info.candidates, def.present < 0 ? info.candidates - def.spares : def.present);
    return KM_OK;
}

km_status km_load_species(km_model *model, const km_notes *notes, km_error *err)
{
    const km_node *root = model->input->root, *section = km_node_find(root, "reservoir");
    if (section && km_node_find(root, "exchange"))
        return km_node_fail(section, err, "replicas with a reservoir cannot `exchange` temperatures; use `replicas`");
    if (section && km_get_count(section, "species") == 0)
        return km_node_fail(section, err, "give at least one of `species`");
    KM_EACH (entry, km_node_find(section, "species"))
        KM_TRY(km_node_blame(entry, add_species(model, entry, notes, err), err));
    return KM_OK;
}

static km_status read_def(km_model *model, const km_node *section, km_reservoir_def **out, km_error *err)
{
    const int count = km_get_count(section, "species");
    km_reservoir_def *def = *out = KM_NEW(&model->arena, km_reservoir_def, 1);
    double *concentrations = KM_NEW(&model->arena, double, count), *excesses = KM_NEW(&model->arena, double, count);
    if (model->arena.failed)
        return km_no_memory(err, "the reservoir");
    *def = km_reservoir_def_default();
    def->every = (int)km_get_integer(section, "trials_every", def->every);
    def->trials = (int)km_get_integer(section, "trials", def->trials);
    def->concentrations = concentrations;
    def->excesses = excesses;
    KM_EACH (entry, km_node_find(section, "species")) {
        *concentrations++ = km_get_number(entry, "concentration", 0);
        *excesses++ = km_get_number(entry, "excess", 0);
    }
    return KM_OK;
}

km_status km_read_reservoir(km_model *model, const km_node *step, const km_system *system, bool has_thermostat,
                            bool has_barostat, const km_reservoir_def **out, km_error *err)
{
    const km_node *section = km_node_find(model->input->root, "reservoir"), *own = km_node_find(step, "reservoir");
    *out = NULL;
    if (!section)
        return own ? km_node_fail(own, err, "this key applies only to an input with a `reservoir` at the top") : KM_OK;
    /* The library would find these faults only when the step is reached. */
    KM_TRY(km_node_blame(step, km_pools_check_rigid(system, err), err));
    const km_reservoir_mode mode =
        km_get_choice(step, "reservoir", has_thermostat ? KM_RESERVOIR_OPEN : KM_RESERVOIR_CLOSED);
    if (mode == KM_RESERVOIR_CLOSED)
        return KM_OK;
    km_reservoir_def *def;
    KM_TRY(read_def(model, section, &def, err));
    def->only_tests = mode == KM_RESERVOIR_TEST;
    *out = def;
    return km_node_blame(step, km_reservoir_check(system, def, has_barostat, err), err);
}
