/* From a `mobility` section to its definition. */
#include "simulation/model/builder.h"

#include "molecule/molecules.h"
#include "molecule/selection/selection.h"

#include <string.h>

#define LONGEST_INTERNAL_STEP 0.0161 /* ps */

/* The steps that prepare for one of these should be in its mobility. */
static const char *need_of_torsion(const km_node *root)
{
    KM_EACH (step, km_node_find(root, "protocol")) {
        if (km_is_chosen(step, "do", "modes") || km_is_chosen(step, "do", "sample"))
            return "the protocol has `modes` or `sample`";
        if (km_is_chosen(step, "interactions", "soft"))
            return "the protocol has soft interactions";
        if (km_node_given(step, "timestep") && km_get_number(step, "timestep", 0) > LONGEST_INTERNAL_STEP &&
            !km_is_chosen(step, "integrator", "adaptive") && !km_node_find(km_node_find(step, "mobility"), "default"))
            return "a timestep is too long for `internal`";
    }
    return NULL;
}

static km_mobility default_base(const km_model *model)
{
    if (model->molecules && (km_molecules_bead_model(model->molecules, NULL) || model->input->mdp))
        return KM_MOBILITY_CARTESIAN;
    return need_of_torsion(model->input->root) ? KM_MOBILITY_TORSION : KM_MOBILITY_INTERNAL;
}

void km_note_default_mobility(const km_model *model, const km_notes *notes)
{
    const km_node *root = model->input->root;
    if (!model->molecules || km_node_find(km_node_find(root, "mobility"), "default"))
        return;
    if (default_base(model) == KM_MOBILITY_TORSION)
        km_note(notes, KM_NOTE_INFO, "%s, so chose mobility: {default: torsion}", need_of_torsion(root));
    else if (default_base(model) == KM_MOBILITY_INTERNAL)
        km_note(notes, KM_NOTE_INFO, "chose mobility: {default: internal}");
}

static bool has_joints(km_mobility mobility)
{
    return mobility == KM_MOBILITY_TORSION || mobility == KM_MOBILITY_BENDING || mobility == KM_MOBILITY_INTERNAL;
}

/* The preset is the mobility's first region. */
static km_status check_backbone(const km_model *model, const km_node *preset, const km_mobility_def *mobility,
                                km_error *err)
{
    if (mobility->base != KM_MOBILITY_TORSION)
        return km_node_fail(preset, err, "this applies only with `default: torsion`; give a region `as: bending`");
    KM_TRY(km_molecules_select(model->molecules, mobility->regions[0].select, model->chosen, err));
    if (!memchr(model->chosen, true, (size_t)km_molecules_atom_count(model->molecules)))
        return km_node_fail(preset, err, "there is no protein backbone; open other angles by a region `as: bending`");
    return KM_OK;
}

#define INERTIA_OF_BEADS 0.1 /* Da nm^2 */

km_status km_model_mobility(km_model *model, const km_node *section, const km_mobility_def *inherited,
                            km_mobility_def *out, km_error *err)
{
    *out = km_mobility_def_default();
    if (!inherited)
        inherited = out;
    out->hydrogen_mass = km_get_number(section, "hydrogen_mass", inherited->hydrogen_mass);
    out->added_inertia = km_get_number(section, "added_inertia", inherited->added_inertia);
    out->base = km_get_choice(section, "default", default_base(model));
    out->puckering = km_is_chosen(section, "rings", "puckering");
    out->rigid_rings = km_is_chosen(section, "rings", "rigid");
    out->loops_by_forces = km_is_chosen(section, "loops", "forces");
    out->loops_by_constraints = km_is_chosen(section, "loops", "constraints");
    out->no_fixman = !km_get_choice(section, "fixman", true);
    out->constrain = km_get_choice(section, "constrain", out->constrain);

    km_region *regions = KM_NEW(&model->arena, km_region, km_get_count(section, "regions") + 1);
    if (!regions)
        return km_no_memory(err, "the regions");
    out->regions = regions;
    bool turns = has_joints(out->base);
    if (km_get_choice(section, "angles", false) && out->base != KM_MOBILITY_INTERNAL) { /* which opens them too */
        regions[out->n_regions++] = (km_region){.select = "protein and name N CA C", .as = KM_MOBILITY_BENDING};
        KM_TRY(check_backbone(model, km_node_find(section, "angles"), out, err));
    }
    KM_EACH (entry, km_node_find(section, "regions")) {
        const int per = km_get_choice(entry, "per", KM_PER_COPY);
        const km_region region = {km_get_text(entry, "select", NULL), km_get_choice(entry, "as", KM_MOBILITY_RIGID),
                                  per == KM_PER_MOLECULE, per == KM_PER_REGION, per == KM_PER_CHAIN};
        if (km_node_find(entry, "per") && region.as != KM_MOBILITY_RIGID)
            return km_node_fail(km_node_find(entry, "per"), err, "this key applies only with `as: rigid`");
        /* Here a faulty selection can be given its line. */
        KM_TRY(km_node_blame(entry, km_check_selection(&model->molecules->structure, region.select, err), err));
        regions[out->n_regions++] = region;
        turns |= has_joints(region.as);
    }
    /* Martini's chains are nearly straight, and spin too fast about their bonds for the step of the .mdp. */
    if (turns && model->input->mdp && model->molecules->is_coarse && !(out->added_inertia > 0))
        out->added_inertia = km_get_number(section, "added_inertia", INERTIA_OF_BEADS);
    return KM_OK;
}

km_status km_take_internal_as_torsion(km_model *model, km_mobility_def *def, bool *changed, km_error *err)
{
    km_region *regions = KM_NEW(&model->arena, km_region, def->n_regions);
    if (!regions)
        return km_no_memory(err, "the regions");
    *changed = def->base == KM_MOBILITY_INTERNAL;
    def->base = *changed ? KM_MOBILITY_TORSION : def->base;
    for (int r = 0; r < def->n_regions; r++) {
        regions[r] = def->regions[r];
        if (regions[r].as == KM_MOBILITY_INTERNAL) {
            regions[r].as = KM_MOBILITY_TORSION;
            *changed = true;
        }
    }
    def->regions = regions;
    return KM_OK;
}
