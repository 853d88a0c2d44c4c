#include "forces/field/settings.h"

#include "base/error.h"
#include "base/math/box.h"
#include "forces/beads/bead_pairs.h"

km_forcefield_def km_forcefield_def_default(void)
{
    return (km_forcefield_def){.solvent = KM_SOLVENT_VACUUM,
                               .dielectric = 78.5,
                               .temperature = 300,
                               .surface = true,
                               .tolerance = 5e-4,
                               .dispersion_correction = true};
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

static km_status check_pme(const km_forcefield_def *def, const km_mat3 *box, km_error *err)
{
    if (def->solvent != KM_SOLVENT_VACUUM)
        return km_fail(err, KM_ERR_INPUT,
                       "pme cannot be used with an implicit solvent, whose screening is no sum over a lattice; add "
                       "explicit water in its place, or use the method cutoff");
    if (!box)
        return km_fail(err, KM_ERR_INPUT, "pme needs a periodic box, and there is none; give one");
    if (!(def->tolerance >= 1e-6 && def->tolerance <= 1e-2))
        return km_fail(err, KM_ERR_INPUT, "pme's tolerance is %g; give one from 1e-6 to 0.01", def->tolerance);
    if (def->cutoff != 0 && !(def->cutoff >= 0.6 && def->cutoff <= 5))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; for pme, give one from 0.6 to 5 nm", def->cutoff);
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

km_status km_resolve_settings(const km_molecules *molecules, const km_forcefield_def *def, const km_mat3 *box,
                              km_forcefield_def *out, km_error *err)
{
    static const double default_cutoffs[] = {
        [KM_SOLVENT_VACUUM] = 1, [KM_SOLVENT_OBC2] = 2, [KM_SOLVENT_GBN2] = 2, [KM_SOLVENT_SCREENED] = 1.2};
    if (molecules->parameters.own_pairs.n_sums > 0)
        return km_resolve_bead_settings(&molecules->parameters.own_pairs, def, out, err);
    *out = *def;
    KM_TRY(check_solvent(def, err));
    if ((unsigned)def->nonbonded > KM_NONBONDED_PME)
        return km_fail(err, KM_ERR_INPUT, "method %d is unknown; use one of km_nonbonded", (int)def->nonbonded);
    if (def->nonbonded == KM_NONBONDED_ALL_PAIRS && def->solvent != KM_SOLVENT_SCREENED)
        return check_all_pairs(def, box, err);
    if (def->nonbonded == KM_NONBONDED_PME)
        KM_TRY(check_pme(def, box, err));
    else
        out->nonbonded = KM_NONBONDED_CUTOFF;

    if (def->cutoff == 0)
        out->cutoff = default_cutoffs[def->solvent];
    if (!(out->cutoff >= 0.5 && out->cutoff <= 100))
        return km_fail(err, KM_ERR_INPUT, "the cutoff is %g nm; give one from 0.5 to 100 nm", def->cutoff);
    out->dispersion_correction &= box && def->solvent == KM_SOLVENT_VACUUM;
    return box ? km_box_check_cutoff(box, out->cutoff, err) : KM_OK;
}
