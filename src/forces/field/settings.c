#include "forces/field/settings.h"

#include "base/error.h"
#include "base/math/box.h"
#include "forces/beads/bead_pairs.h"
#include "forces/born_cutoff/born_cutoff.h"

km_forcefield_def km_forcefield_def_default(void)
{
    return (km_forcefield_def){.solvent = KM_SOLVENT_VACUUM,
                               .dielectric = 78.5,
                               .temperature = 300,
                               .surface = true,
                               .nonbonded = KM_NONBONDED_AUTO,
                               .tolerance = 5e-4,
                               .dispersion_correction = true,
                               .epsilon_r = 1,
                               .epsilon_rf = 78.3};
}

static km_status check_solvent(const km_forcefield_def *def, km_error *err)
{
    if ((unsigned)def->solvent > KM_SOLVENT_SCREENED)
        return km_fail(err, KM_ERR_INPUT, "solvent model %d is unknown; use one of km_solvent", (int)def->solvent);
    if (!(def->dielectric >= 1 && def->dielectric <= 1e6))
        return km_fail(err, KM_ERR_INPUT, "the solvent's dielectric is %g; give one from 1 to 1e6 (water has 78.5)",
                       def->dielectric);
    if (!(def->salt >= 0 && def->salt <= 20))
        return km_fail(err, KM_ERR_INPUT, "salt is %g mol/L; give a concentration from 0 to 20 mol/L", def->salt);
    if (def->salt > 0 && def->solvent == KM_SOLVENT_VACUUM)
        return km_fail(err, KM_ERR_INPUT, "salt needs a solvent; choose obc2, gbn2 or screened, or leave the salt out");
    if (def->salt > 0 && !(def->temperature >= 1 && isfinite(def->temperature)))
        return km_fail(err, KM_ERR_INPUT, "the temperature is %g K, but screening by salt needs one of 1 K or more",
                       def->temperature);
    return KM_OK;
}

static km_status check_tolerance(const km_forcefield_def *def, km_error *err)
{
    if (!(def->tolerance >= 1e-6 && def->tolerance <= 1e-2))
        return km_fail(err, KM_ERR_INPUT, "the tolerance is %g; give one from 1e-6 to 0.01", def->tolerance);
    return KM_OK;
}

static km_status check_pme(const km_forcefield_def *def, const km_mat3 *box, km_error *err)
{
    if (def->solvent != KM_SOLVENT_VACUUM)
        return km_fail(err, KM_ERR_INPUT,
                       "pme cannot be used with an implicit solvent, whose screening is no sum over a lattice; add "
                       "explicit water in its place, or use the method cutoff");
    if (!box)
        return km_fail(err, KM_ERR_INPUT, "pme needs a periodic box, and there is none; give one");
    KM_TRY(check_tolerance(def, err));
    if (def->cutoff != 0 && !(def->cutoff >= 0.6 && def->cutoff <= 5))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; for pme, give one from 0.6 to 5 nm", def->cutoff);
    if (def->ewald_rtol != 0 && !(def->ewald_rtol >= 1e-8 && def->ewald_rtol <= 1e-2))
        return km_fail(err, KM_ERR_INPUT, "ewald_rtol is %g; give one from 1e-8 to 0.01", def->ewald_rtol);
    if (!(def->mesh_spacing >= 0 && def->mesh_spacing <= 1) || def->mesh_size[0] < 0 || def->mesh_size[1] < 0 ||
        def->mesh_size[2] < 0)
        return km_fail(err, KM_ERR_INPUT, "mesh_spacing is %g nm; give one up to 1 nm, and no negative mesh_size",
                       def->mesh_spacing);
    return KM_OK;
}

/* All pairs, and the implicit solvents, take Lennard-Jones as a sigma and an epsilon, and have their own ends. */
static km_status check_unmodified(const km_pair_table *table, const km_forcefield_def *def, km_error *err)
{
    const char *key = def->vdw_modifier != KM_VDW_PLAIN                        ? "vdw_modifier"
                      : def->vdw_cutoff != 0 && def->vdw_cutoff != def->cutoff ? "vdw_cutoff"
                      : def->epsilon_r != 1                                    ? "epsilon_r"
                                                                               : NULL;
    if (key)
        return km_fail(err, KM_ERR_INPUT, "%s needs the nonbonded method cutoff or pme, and no implicit solvent", key);
    for (int k = 0; k < table->n_types * table->n_types; k++)
        if (table->pairs[k].c6 * table->pairs[k].c12 < 0)
            return km_fail(err, KM_ERR_INPUT,
                           "a pair of atom types has C6 = %g and C12 = %g; coefficients of opposite signs need the "
                           "nonbonded method cutoff or pme, and no implicit solvent",
                           table->pairs[k].c6, table->pairs[k].c12);
    return KM_OK;
}

static km_status resolve_modifiers(km_forcefield_def *def, km_error *err)
{
#define IS_SWITCHED(constant, name, key, is_switched, help) is_switched,
    static const bool is_switched[] = {KM_VDW_MODIFIERS(IS_SWITCHED)};
    if ((unsigned)def->vdw_modifier >= sizeof is_switched || (unsigned)def->coulomb_modifier > KM_COULOMB_UNSHIFTED)
        return km_fail(err, KM_ERR_INPUT, "a modifier is unknown; use one of km_vdw_modifier or km_coulomb_modifier");
    if (def->vdw_cutoff == 0)
        def->vdw_cutoff = def->cutoff;
    if (!(def->vdw_cutoff >= 0.1 && def->vdw_cutoff <= 100))
        return km_fail(err, KM_ERR_INPUT, "vdw_cutoff is %g nm; give one from 0.1 to 100 nm", def->vdw_cutoff);
    if (!is_switched[def->vdw_modifier])
        def->vdw_switch = def->vdw_cutoff;
    else if (!(def->vdw_switch >= 0 && def->vdw_switch <= def->vdw_cutoff - 1e-3))
        return km_fail(err, KM_ERR_INPUT, "vdw_switch is %g nm; a switch must begin before its cutoff of %g nm",
                       def->vdw_switch, def->vdw_cutoff);
    else if (def->dispersion_correction && def->vdw_switch < def->vdw_cutoff / 4)
        return km_fail(err, KM_ERR_INPUT,
                       "vdw_switch is %g nm, and the dispersion correction needs atoms to be spread evenly from there "
                       "on; give a larger one, or `dispersion_correction: false`",
                       def->vdw_switch);
    if (!(def->epsilon_r > 0 && def->epsilon_rf > 0))
        return km_fail(err, KM_ERR_INPUT, "epsilon_r is %g and epsilon_rf %g; give positive ones, or INFINITY",
                       def->epsilon_r, def->epsilon_rf);
    return KM_OK;
}

static km_status check_all_pairs(const km_forcefield_def *def, const km_mat3 *box, km_error *err)
{
    if (def->cutoff != 0)
        return km_fail(err, KM_ERR_INPUT, "all-pairs has no cutoff; choose the method cutoff or pme, or leave it out");
    if (box)
        return km_fail(err, KM_ERR_INPUT, "a periodic box needs the nonbonded method pme or cutoff, not all-pairs");
    return KM_OK;
}

static km_status check_cutoff(const km_forcefield_def *def, km_error *err)
{
    if (def->cutoff != 0 && !(def->cutoff >= 0.5 && def->cutoff <= 100))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; give one from 0.5 to 100 nm", def->cutoff);
    return KM_OK;
}

/* A cutoff that is given only lengthens the one that the tolerance needs. Any box will do, since all images count, but
 * the grids cannot span many of them. */
static km_status resolve_born_cutoff(km_forcefield_def *def, const km_mat3 *box, km_error *err)
{
    KM_TRY(check_tolerance(def, err));
    KM_TRY(check_cutoff(def, err));
    double needed = km_born_cutoff_for(def->tolerance);
    for (int edge = 0; box && edge < 3; edge++)
        needed =
            fmin(needed, fmax(km_box_height(box, edge), km_born_cutoff_for(km_forcefield_def_default().tolerance)));
    def->cutoff = fmax(def->cutoff, needed);
    def->dispersion_correction = false;
    return KM_OK;
}

void km_choose_method(const km_molecules *molecules, const km_rigid_sets *rigid, km_forcefield_def *def)
{
    if (def->nonbonded != KM_NONBONDED_AUTO)
        return;
    const bool is_faster = km_born_cutoff_is_faster(molecules, rigid, def->cutoff);
    def->nonbonded = is_faster ? KM_NONBONDED_CUTOFF : KM_NONBONDED_ALL_PAIRS;
    def->cutoff = is_faster ? def->cutoff : 0;
}

km_status km_resolve_settings(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                              km_forcefield_def *out, km_error *err)
{
    km_forcefield_def chosen = *def;
    if (def->nonbonded == KM_NONBONDED_AUTO && (!km_is_born(def->solvent) || (def->cutoff != 0 && !box)))
        chosen.nonbonded = KM_NONBONDED_ALL_PAIRS;
    else if (def->nonbonded == KM_NONBONDED_AUTO && box)
        chosen.nonbonded = KM_NONBONDED_CUTOFF;
    def = &chosen;
    if (molecules->parameters.own_pairs.n_sums > 0)
        return km_resolve_bead_settings(&molecules->parameters.own_pairs, def, out, err);
    *out = *def;
    out->epsilon_r = def->epsilon_r == 0 ? km_forcefield_def_default().epsilon_r : def->epsilon_r;
    out->epsilon_rf = def->epsilon_rf == 0 ? km_forcefield_def_default().epsilon_rf : def->epsilon_rf;
    KM_TRY(check_solvent(def, err));
    if ((unsigned)def->nonbonded > KM_NONBONDED_AUTO)
        return km_fail(err, KM_ERR_INPUT, "method %d is unknown; use one of km_nonbonded", (int)def->nonbonded);
    if (def->nonbonded == KM_NONBONDED_ALL_PAIRS || def->solvent != KM_SOLVENT_VACUUM)
        KM_TRY(check_unmodified(&molecules->parameters.table, out, err));
    if (def->nonbonded == KM_NONBONDED_ALL_PAIRS && def->solvent != KM_SOLVENT_SCREENED)
        return check_all_pairs(def, box, err);
    if (def->nonbonded == KM_NONBONDED_PME)
        KM_TRY(check_pme(def, box, err));
    else if (km_is_born(def->solvent))
        return resolve_born_cutoff(out, box, err);
    else
        out->nonbonded = KM_NONBONDED_CUTOFF;

    KM_TRY(check_cutoff(def, err));
    if (def->cutoff == 0)
        out->cutoff = def->solvent == KM_SOLVENT_SCREENED ? 1.2 : 1;
    out->dispersion_correction &= box && def->solvent == KM_SOLVENT_VACUUM;
    KM_TRY(resolve_modifiers(out, err));
    return box ? km_box_check_cutoff(box, fmax(out->cutoff, out->vdw_cutoff), err) : KM_OK;
}
