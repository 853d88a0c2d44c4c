/* The surroundings in which a force field acts. */
#ifndef KINEMOL_FORCEFIELD_H
#define KINEMOL_FORCEFIELD_H

#include <kinemol/base.h>

typedef enum km_solvent { KM_SOLVENT_VACUUM, KM_SOLVENT_OBC2, KM_SOLVENT_GBN2, KM_SOLVENT_SCREENED } km_solvent;

/* Which pairs of atoms interact. The screened solvent always has a cutoff. */
typedef enum km_nonbonded {
    KM_NONBONDED_ALL_PAIRS,
    KM_NONBONDED_CUTOFF, /* in a box or not; without an implicit solvent, with a reaction field */
    KM_NONBONDED_PME     /* particle-mesh Ewald, in a box */
} km_nonbonded;

typedef struct km_forcefield_def {
    km_solvent solvent; /* default vacuum */
    double dielectric;  /* of the solvent; default 78.5 */
    double salt;        /* ionic strength, mol/L; default 0 */
    double temperature; /* K, for the screening by salt; default 300 */
    bool surface;       /* the ACE term of obc2 and gbn2; default true */
    double cutoff;      /* nm; 0, the default, means 1 in vacuum, 1.2 if screened and 2 for generalized Born */

    km_nonbonded nonbonded;     /* default all pairs */
    double tolerance;           /* of PME: about the relative error of its forces; default 5e-4 */
    bool dispersion_correction; /* for the Lennard-Jones tail, in a box without implicit solvent; default true */
} km_forcefield_def;

KM_API km_forcefield_def km_forcefield_def_default(void);

/* The instruction set that the force kernels use on this processor: "avx512", "avx2", "neon" or "plain". */
KM_API const char *km_kernel_name(void);

#endif
