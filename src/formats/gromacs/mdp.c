/* What the keys mean, with the defaults of GROMACS 2026. */
#include "formats/gromacs/mdp.h"

#include "formats/gromacs/mdp_keys.h"
#include "formats/gromacs/source.h"

#include <math.h>

static double positive(km_mdp_keys *keys, const char *name, double fallback)
{
    const double value = km_mdp_number(keys, name, fallback);
    if (!(value > 0))
        km_mdp_refuse(keys, name, "must be positive");
    return value > 0 ? value : fallback;
}

static double not_negative(km_mdp_keys *keys, const char *name, double fallback)
{
    const double value = km_mdp_number(keys, name, fallback);
    if (value < 0)
        km_mdp_refuse(keys, name, "must not be negative");
    return fmax(value, 0);
}

/* GROMACS writes 0 for an infinite permittivity. */
static double permittivity(km_mdp_keys *keys, const char *name, double fallback)
{
    const double value = not_negative(keys, name, fallback);
    return value == 0 ? INFINITY : value;
}

static void read_mesh(km_mdp_keys *keys, bool is_exact, km_forcefield_def *def)
{
    def->nonbonded = KM_NONBONDED_PME;
    def->ewald_rtol = positive(keys, "ewald-rtol", 1e-5);
    KM_MDP_CHOICE(keys, "ewald-geometry", "3d");
    if (is_exact) {
        def->tolerance = 1e-5;
        return;
    }
    def->mesh_spacing = not_negative(keys, "fourierspacing", 0.12);
    for (int axis = 0; axis < 3; axis++)
        def->mesh_size[axis] =
            (int)fmin(not_negative(keys, (const char *[]){"fourier-nx", "fourier-ny", "fourier-nz"}[axis], 0), 1e6);
}

static void read_coulomb(km_mdp_keys *keys, bool by_groups, km_forcefield_def *def)
{
    enum { CUT_OFF, REACTION_FIELD, ZERO_FIELD, PME, P3M, EWALD };
    enum { IF_VERLET, SHIFTED };
    const int type = KM_MDP_CHOICE(keys, "coulombtype", "cut-off", "reaction-field", "reaction-field-zero", "PME",
                                   "P3M-AD", "Ewald");
    const int modifier =
        KM_MDP_CHOICE(keys, "coulomb-modifier", "potential-shift-Verlet", "potential-shift", "none", "exact-cutoff");
    def->nonbonded = KM_NONBONDED_CUTOFF;
    def->cutoff = not_negative(keys, "rcoulomb", 1);
    def->epsilon_r = permittivity(keys, "epsilon-r", 1);
    const double beyond = permittivity(keys, "epsilon-rf", 0), order = positive(keys, "pme-order", 4);
    if (type < PME)
        def->epsilon_rf = type == CUT_OFF ? def->epsilon_r : type == ZERO_FIELD ? INFINITY : beyond;
    if (type == CUT_OFF || type >= PME)
        def->coulomb_modifier =
            modifier == SHIFTED || (modifier == IF_VERLET && !by_groups) ? KM_COULOMB_SHIFTED : KM_COULOMB_UNSHIFTED;
    if (type >= PME)
        read_mesh(keys, type == EWALD || order > 5, def); /* our splines are of order 5 */
    for (int k = 0; k < 6; k++)
        km_mdp_find(keys, (const char *[]){"ewald-rtol", "ewald-geometry", "fourierspacing", "fourier-nx", "fourier-ny",
                                           "fourier-nz"}[k]);
}

static void read_vdw(km_mdp_keys *keys, bool by_groups, km_forcefield_def *def)
{
    const km_vdw_modifier modifiers[] = {by_groups ? KM_VDW_PLAIN : KM_VDW_POTENTIAL_SHIFT,
                                         KM_VDW_POTENTIAL_SHIFT,
                                         KM_VDW_PLAIN,
                                         KM_VDW_PLAIN,
                                         KM_VDW_FORCE_SWITCH,
                                         KM_VDW_POTENTIAL_SWITCH};
    const km_vdw_modifier modifier =
        modifiers[KM_MDP_CHOICE(keys, "vdw-modifier", "potential-shift-Verlet", "potential-shift", "none",
                                "exact-cutoff", "force-switch", "potential-switch")];
    def->vdw_modifier =
        (km_vdw_modifier[]){modifier, KM_VDW_FORCE_SWITCH,
                            KM_VDW_POTENTIAL_SWITCH}[KM_MDP_CHOICE(keys, "vdwtype", "cut-off", "shift", "switch")];
    const double cutoff = not_negative(keys, "rvdw", 1), start = not_negative(keys, "rvdw-switch", 0);
    if (def->vdw_modifier == KM_VDW_FORCE_SWITCH || def->vdw_modifier == KM_VDW_POTENTIAL_SWITCH)
        def->vdw_switch = start;
    if (def->vdw_switch > 0 && def->vdw_switch >= cutoff)
        km_mdp_refuse(keys, "rvdw-switch", "must be less than rvdw");
    if ((cutoff == 0) != (def->cutoff == 0))
        km_mdp_refuse(keys, cutoff == 0 ? "rvdw" : "rcoulomb", "is not supported alone; give both cutoffs, or neither");
    def->vdw_cutoff = cutoff == def->cutoff ? 0 : cutoff;

    enum { NO, ENER_PRES, ENER, ALL_ENER_PRES, ALL_ENER };
    const int correction = KM_MDP_CHOICE(keys, "DispCorr", "no", "EnerPres", "Ener", "AllEnerPres", "AllEner");
    def->dispersion_correction = correction != NO;
    def->dispersion_omits_repulsion = correction == ENER_PRES || correction == ENER;
    def->dispersion_omits_pressure = correction == ENER || correction == ALL_ENER;
}

static void read_model(km_mdp_keys *keys, const km_notes *notes, km_mdp *out)
{
    const km_mdp_key *define = km_mdp_find(keys, "define"), *include = km_mdp_find(keys, "include");
    out->define = define ? define->value : "";
    out->include = include ? include->value : "";
    out->periodic = KM_MDP_CHOICE(keys, "pbc", "xyz", "no") == 0;
    out->constraints =
        (km_constrain[]){KM_CONSTRAIN_NONE, KM_CONSTRAIN_H_BONDS,
                         KM_CONSTRAIN_ALL_BONDS}[KM_MDP_CHOICE(keys, "constraints", "none", "h-bonds", "all-bonds")];
    out->mass_factor = positive(keys, "mass-repartition-factor", 1);
    out->reference_scaling = KM_MDP_CHOICE(keys, "refcoord-scaling", "no", "all", "com");

    const bool by_groups = KM_MDP_CHOICE(keys, "cutoff-scheme", "Verlet", "group");
    km_forcefield_def *def = &out->forcefield;
    *def = km_forcefield_def_default();
    def->as_gromacs = true;
    read_coulomb(keys, by_groups, def);
    read_vdw(keys, by_groups, def);
    if (def->cutoff == 0 && out->periodic)
        km_mdp_refuse(keys, "rcoulomb", "needs pbc = no");
    if (def->nonbonded == KM_NONBONDED_PME && !out->periodic)
        km_mdp_refuse(keys, "coulombtype", "needs pbc = xyz");
    if (def->cutoff == 0) {
        const double epsilon_r = def->epsilon_r;
        *def = km_forcefield_def_default();
        def->epsilon_r = epsilon_r;
    } else if (by_groups) {
        km_note(notes, KM_NOTE_WARNING,
                "%s: the cutoffs apply to atoms, not to the charge groups of cutoff-scheme = group", keys->path);
    }
}

/* The groups of tc-grps share one thermostat. Returns the first group's value. */
static double of_all_groups(km_mdp_keys *keys, const char *name, double fallback, bool must_agree)
{
    enum { MOST_GROUPS = 64 };
    double values[MOST_GROUPS] = {fallback};
    const int count = km_mdp_numbers(keys, name, MOST_GROUPS, values);
    for (int k = 1; k < count; k++)
        if ((must_agree && values[k] != values[0]) || (values[k] > 0) != (values[0] > 0))
            km_mdp_refuse(keys, name, "is not supported, as all atoms share one thermostat; give the groups one value");
    return values[0];
}

static void read_thermostat(km_mdp_keys *keys, const km_notes *notes, km_mdp *out)
{
    enum { MD, SD, MD_VV, MD_VV_AVEK, SD1, STEEP };
    enum { NO, V_RESCALE, BERENDSEN, YES, NOSE_HOOVER, ANDERSEN };
    const int integrator =
        KM_MDP_CHOICE(keys, "integrator", "md", "sd", "md-vv", "md-vv-avek", "sd1", "steep", "cg", "l-bfgs");
    const int coupling = KM_MDP_CHOICE(keys, "tcoupl", "no", "V-rescale", "Berendsen", "yes", "Nose-Hoover", "Andersen",
                                       "Andersen-massive");
    const bool is_stochastic = integrator == SD || integrator == SD1, is_coupled = is_stochastic || coupling != NO;
    const double at_start = not_negative(keys, "gen-temp", 300), time = of_all_groups(keys, "tau-t", NAN, false);
    const double held = of_all_groups(keys, "ref-t", NAN, is_coupled);
    out->minimizes = integrator >= STEEP;
    if (is_coupled && !out->minimizes && (isnan(time) || !(held >= 0)))
        km_mdp_refuse(keys, isnan(time) ? "tau-t" : "ref-t", "must be given for the thermostat, and not be negative");

    km_dynamics_def *def = &out->dynamics;
    def->temperature = is_coupled && held >= 0 ? held : at_start;
    def->method = !is_coupled || !(time > 0)              ? KM_METHOD_VERLET
                  : is_stochastic || coupling >= ANDERSEN ? KM_METHOD_LANGEVIN
                                                          : KM_METHOD_BUSSI;
    if (KM_MDP_CHOICE(keys, "gen-vel", "no", "yes") && !out->minimizes && at_start != def->temperature)
        km_note(notes, KM_NOTE_INFO,
                "%s: the first velocities are drawn at the run's temperature, not at gen-temp = %g; to heat or cool, "
                "give the step `temperature: [from, to]`",
                keys->path, at_start);
    if (def->method == KM_METHOD_LANGEVIN)
        def->friction = 1 / time;
    if (def->method == KM_METHOD_BUSSI)
        def->coupling_time = time;
    if (!is_stochastic && coupling > V_RESCALE && def->method != KM_METHOD_VERLET)
        km_note(notes, KM_NOTE_INFO, "%s: the %s thermostat stands in for its tcoupl", keys->path,
                def->method == KM_METHOD_BUSSI ? "Bussi (V-rescale)" : "Langevin");
}

static void read_barostat(km_mdp_keys *keys, const km_notes *notes, km_mdp *out)
{
    enum { ISOTROPIC, SEMI, ANISOTROPIC, TENSION };
    const bool is_on =
        KM_MDP_CHOICE(keys, "pcoupl", "no", "C-rescale", "Parrinello-Rahman", "Berendsen", "MTTK", "isotropic");
    const int type = KM_MDP_CHOICE(keys, "pcoupltype", "isotropic", "semiisotropic", "anisotropic", "surface-tension");
    const int wanted = (int[]){1, 2, 6, 2}[type];
    double pressure[6] = {0}, compressibility[6] = {0};
    const int n_pressures = km_mdp_numbers(keys, "ref-p", 6, pressure);
    const int n_compressibilities = km_mdp_numbers(keys, "compressibility", 6, compressibility);
    if (!is_on || out->minimizes || !out->periodic)
        return;
    if (n_pressures < wanted || n_compressibilities < wanted)
        km_mdp_refuse(keys, n_pressures < wanted ? "ref-p" : "compressibility", "needs %d number%s for this pcoupltype",
                      wanted, wanted > 1 ? "s" : "");
    if (type == ANISOTROPIC && (compressibility[3] != 0 || compressibility[4] != 0 || compressibility[5] != 0))
        km_mdp_refuse(keys, "compressibility", "would shear the box, which is not supported; make the last three 0");
    km_dynamics_def *def = &out->dynamics;
    if (def->method == KM_METHOD_VERLET)
        km_mdp_refuse(keys, "pcoupl", "is not supported without a thermostat; give tcoupl too");

    bool moves = false;
    for (int axis = 0; axis < 3; axis++) {
        const int given = type == ISOTROPIC ? 0 : type == ANISOTROPIC ? axis : axis / 2;
        def->axis_pressures[axis] = pressure[type == TENSION ? 1 : given];
        def->fixed_axes[axis] = compressibility[given] == 0;
        moves |= compressibility[given] != 0;
    }
    def->pressure = def->axis_pressures[2];
    def->coupling = (km_coupling[]){KM_ISOTROPIC, KM_SEMI_ISOTROPIC, KM_ANISOTROPIC, KM_SEMI_ISOTROPIC}[type];
    def->surface_tension = type == TENSION ? pressure[0] : 0;
    def->barostat_every = moves ? 25 : 0;
    if (moves)
        km_note(notes, KM_NOTE_INFO, "%s: the Monte Carlo barostat stands in for its pcoupl", keys->path);
}

static void read_output(km_mdp_keys *keys, const km_notes *notes, km_mdp *out)
{
    for (int k = 0; k < 3 && !(out->frame_steps > 0); k++)
        out->frame_steps = km_mdp_number(keys, (const char *[]){"nstxout-compressed", "nstxtcout", "nstxout"}[k], 0);
    const double start =
        km_mdp_number(keys, "tinit", 0) + km_mdp_number(keys, "init-step", 0) * out->dynamics.time_step;
    if (start != 0 && !out->minimizes)
        km_note(notes, KM_NOTE_INFO, "%s: time starts at 0, not at the %g ps of tinit and init-step", keys->path,
                start);
    for (int k = 0; k < 2; k++) {
        const km_mdp_key *groups = km_mdp_find(keys, k ? "xtc-grps" : "compressed-x-grps");
        if (groups && !km_same_keyword(groups->value, "System"))
            km_note(notes, KM_NOTE_INFO, "%s: %s does not choose the atoms that are written", keys->path, groups->name);
    }
}

km_status km_read_mdp(const char *path, const km_notes *notes, km_arena *arena, km_mdp *out, km_error *err)
{
    km_mdp_keys keys;
    *out = (km_mdp){.dynamics = km_dynamics_def_default()};
    KM_TRY(km_mdp_keys_read(path, arena, &keys, err));
    read_model(&keys, notes, out);
    read_thermostat(&keys, notes, out);
    read_barostat(&keys, notes, out);
    out->dynamics.time_step =
        out->minimizes ? fmax(km_mdp_number(&keys, "dt", 0), 0.001) : positive(&keys, "dt", 0.001);
    out->removes_drift =
        KM_MDP_CHOICE(&keys, "comm-mode", "none", "linear", "angular", "linear-acceleration-correction") > 0 ||
        !km_mdp_find(&keys, "comm-mode");
    out->steps = km_mdp_number(&keys, "nsteps", 0);
    out->max_force = not_negative(&keys, "emtol", 10);
    read_output(&keys, notes, out);
    km_mdp_refuse_unread(&keys);
    return keys.status;
}
