/* The surroundings in which a force field acts. */
#ifndef KINEMOL_FORCEFIELD_H
#define KINEMOL_FORCEFIELD_H

#include <kinemol/base.h>

typedef enum km_solvent { KM_SOLVENT_VACUUM, KM_SOLVENT_OBC2, KM_SOLVENT_GBN2, KM_SOLVENT_SCREENED } km_solvent;

/* Which pairs of atoms interact. The screened solvent always has a cutoff. */
typedef enum km_nonbonded {
    KM_NONBONDED_ALL_PAIRS,
    KM_NONBONDED_CUTOFF, /* in a box or not; without an implicit solvent, with a reaction field */
    KM_NONBONDED_PME,    /* particle-mesh Ewald, in a box */
    KM_NONBONDED_AUTO    /* all pairs; but in generalized Born the cutoff, where that is faster or there is a box */
} km_nonbonded;

/* What becomes of Lennard-Jones at a cutoff. A row has the constant, the name in the source and in an input, whether
 * it acts from `vdw_switch` on, and a description. docs/periodic.md has the formulas. */
#define KM_VDW_MODIFIERS(ROW)                                                                              \
    ROW(KM_VDW_PLAIN, plain, "none", false, "it stops with a step")                                        \
    ROW(KM_VDW_POTENTIAL_SHIFT, potential_shift, "potential-shift", false, "a constant brings it to zero") \
    ROW(KM_VDW_FORCE_SWITCH, force_switch, "force-switch", true, "a polynomial brings the force to zero")  \
    ROW(KM_VDW_POTENTIAL_SWITCH, potential_switch, "potential-switch", true, "a factor brings it to zero")

#define KM_VDW_CONSTANT_OF_ROW(constant, ...) constant,
typedef enum km_vdw_modifier { KM_VDW_MODIFIERS(KM_VDW_CONSTANT_OF_ROW) } km_vdw_modifier;

/* Whether a constant brings a pair's electrostatic energy to zero at the cutoff. */
typedef enum km_coulomb_modifier {
    KM_COULOMB_AS_METHOD, /* shifted with a reaction field, and not under PME */
    KM_COULOMB_SHIFTED,
    KM_COULOMB_UNSHIFTED
} km_coulomb_modifier;

typedef struct km_forcefield_def {
    km_solvent solvent; /* default vacuum */
    double dielectric;  /* of the solvent; default 78.5 */
    double salt;        /* ionic strength, mol/L; default 0 */
    double temperature; /* K, for the screening by salt; default 300 */
    bool surface;       /* the ACE term of obc2 and gbn2; default true */
    double cutoff;      /* nm; 0, the default, means 1 in vacuum and 1.2 if screened; generalized Born has at least what
                           `tolerance` needs */

    km_nonbonded nonbonded; /* default auto */
    double tolerance; /* about the relative error of the forces of PME, or of generalized Born with a cutoff; default
                         5e-4 */
    bool dispersion_correction; /* for the Lennard-Jones tail, in a box without implicit solvent; default true */
    bool gbn2_as_openmm;        /* where OpenMM's radii and screening differ from Amber's; default false */

    /* The rest is for the methods cutoff and PME, without an implicit solvent. Its defaults are zero unless given. */
    km_vdw_modifier vdw_modifier;
    double vdw_cutoff, vdw_switch; /* nm: where Lennard-Jones ends, if not at `cutoff`, and where a switch begins */
    km_coulomb_modifier coulomb_modifier;
    double epsilon_r;  /* divides all electrostatics; default 1 */
    double epsilon_rf; /* the reaction field's permittivity; default 78.3. Each may be INFINITY; 0 means its default */
    bool as_gromacs;   /* in the reaction field's excluded pairs and self term, and the dispersion correction's means */
    bool dispersion_omits_repulsion, dispersion_omits_pressure;
    /* Each of these replaces what PME's `tolerance` would give. */
    double ewald_rtol;   /* erfc(alpha cutoff) */
    double mesh_spacing; /* nm, at most */
    int mesh_size[3];
} km_forcefield_def;

KM_API km_forcefield_def km_forcefield_def_default(void);

/* The instruction set that the force kernels use on this processor: "avx512", "avx2", "neon" or "plain". */
KM_API const char *km_kernel_name(void);

#endif
