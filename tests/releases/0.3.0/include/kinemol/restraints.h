/* Restraints: forces that hold a model to what is known about it. docs/restraints.md gives their energies.
 * Add the molecules first. Name them with km_system_name_forces, to scale them as a run goes on. */
#ifndef KINEMOL_RESTRAINTS_H
#define KINEMOL_RESTRAINTS_H

#include <kinemol/forces.h>
#include <kinemol/parameters.h>

/* In a periodic box, restraints, pulls and springs act between the images that are nearest as the molecules were
 * loaded, and follow those. With `direct`, the ones that are added from now on act between the atoms as they lie. */
KM_API km_status km_system_use_direct_images(km_system *system, bool direct, km_error *err);

/* How hard a restraint pulls when it is missed by s: stiffness s at first, levelling off towards max_force. */
typedef struct km_well {
    double stiffness; /* kJ/mol/nm^2, or kJ/mol/rad^2 */
    double max_force; /* kJ/mol/nm, or kJ/mol/rad; INFINITY for a plain spring */
} km_well;

/* A point or, if `centre` is not NULL, the centre of mass of that selection of atoms. */
typedef struct km_site {
    km_point point;
    const char *centre;
} km_site;

/* Distances, angles and torsions. The value is the number of sites. */
typedef enum km_measure { KM_MEASURE_DISTANCE = 2, KM_MEASURE_ANGLE, KM_MEASURE_TORSION } km_measure;

typedef struct km_restraint_def {
    km_measure measure;
    km_site sites[4];
    double from, to; /* the range in which it does nothing; a torsion's runs upwards, and may pass through pi */
    km_well well;    /* default a plain spring of 1000 kJ/mol/nm^2, or 200 kJ/mol/rad^2 */
} km_restraint_def;

KM_API km_restraint_def km_restraint_def_default(km_measure measure);
KM_API km_status km_system_add_restraint(km_system *system, const km_restraint_def *def, km_error *err);

/* Holds the radius of gyration of the selected atoms, by mass, within a range, and reports it as the quantity "radius".
 * NULL selects all but hydrogens, water and ions. */
KM_API km_status km_system_add_gyration_restraint(km_system *system, const char *select, double from, double to,
                                                  km_well well, km_error *err);

/* Atoms held to reference positions. */
typedef struct km_reference_def {
    const char *select;       /* default all but hydrogens, water and ions */
    const km_vec3 *positions; /* a row for every atom, with NaN for one to leave free; copied; NULL means as loaded */
    double tolerance;         /* the distance, or the RMSD, within which it does nothing; default 0 */
    km_well well;             /* for each atom; default a plain spring of 1000 kJ/mol/nm^2 */
} km_reference_def;

KM_API km_reference_def km_reference_def_default(void);
/* Each atom to its own place in ground. */
KM_API km_status km_system_add_position_restraint(km_system *system, const km_reference_def *def, km_error *err);
/* To the best fit of the reference on the atoms, so with no net force or torque. It reports the quantity "rmsd". */
KM_API km_status km_system_add_template_restraint(km_system *system, const km_reference_def *def, km_error *err);

typedef struct km_match_def {
    const char *structure; /* a PDB or mmCIF file */
    int model;             /* from 1; default 1 */
    const char *select;    /* the atoms to find there; default all but hydrogens, water and ions */
    /* The file's residues that stand for theirs, in order. By default it is those of the same chain and number. */
    const char *residues;
    km_notes notes;
} km_match_def;

KM_API km_match_def km_match_def_default(void);
/* Gives each selected atom the position of the atom of its name in a file, and all others NaN. Where two residues are
 * of different kinds, only their backbones match. */
KM_API km_status km_molecules_match(const km_molecules *molecules, const km_match_def *def, km_vec3 positions[],
                                    km_error *err);

/* Nucleic acids. `a` and `b` each select atoms of one nucleotide. */

/* 1000 kJ/mol/nm^2, levelling off at 300 kJ/mol/nm. */
KM_API km_well km_base_well_default(void);
/* `family` is as Leontis and Westhof name it: c or t, then the edge of a and that of b, each W, H or S. */
KM_API km_status km_system_add_base_pair(km_system *system, const char *a, const char *b, const char *family,
                                         km_well well, km_error *err);
/* One base on the other, by whichever faces are nearer. */
KM_API km_status km_system_add_stack(km_system *system, const char *a, const char *b, km_well well, km_error *err);
/* Pairs and stacks as in ideal helices. `pairs` is in dot-bracket form, with a character for each nucleotide of
 * `select`; NULL means the molecules' own stems among them. A NULL `select` means all. */
KM_API km_status km_system_add_helices(km_system *system, const char *select, const char *pairs, km_well well,
                                       km_error *err);

/* 100 kJ/mol/nm^2, levelling off at 10 kJ/mol/nm: weak enough for a loop to turn. */
KM_API km_well km_strand_well_default(void);
/* Draws each base onto the next of its strand, as in a helix. */
KM_API km_status km_system_add_strands(km_system *system, const char *select, km_well well, km_error *err);

/* Any two of the selected bases gain up to `depth`, in kJ/mol, by lying on each other. */
KM_API km_status km_system_add_stacking(km_system *system, const char *select, double depth, km_error *err);

/* The soft model, for molecules that were added without a force field: their bonded terms, and a bounded repulsion
 * between heavy atoms. That is a force named "repulsion", so at a low strength chains pass through each other. */
KM_API km_status km_system_add_soft_model(km_system *system, km_error *err);

#endif
