/* Density maps, such as those of cryo-electron microscopy. docs/density.md gives the formulas. */
#ifndef KINEMOL_DENSITY_H
#define KINEMOL_DENSITY_H

#include <kinemol/system.h>

/* Read-only once made, so systems and threads may share one. */
typedef struct km_density km_density;

/* values[i + size[0] (j + size[1] k)] is the density at origin + i step[0] + j step[1] + k step[2]. */
typedef struct km_density_grid {
    int size[3];
    km_vec3 origin, step[3];
    const float *values; /* they belong to the map */
} km_density_grid;

/* Reads an MRC or CCP4 file, which may be gzipped. `notes` may be NULL. */
KM_API km_status km_density_read(const char *path, const km_notes *notes, km_density **out, km_error *err);
/* Writes MRC2014, gzipped if the path ends in .gz. */
KM_API km_status km_density_write(const km_density *map, const char *path, km_error *err);
KM_API km_density_grid km_density_describe(const km_density *map);
KM_API void km_density_destroy(km_density *map);

/* How atoms become density. Each is a Gaussian whose Fourier transform falls to 1/e at 1/resolution, and which holds
 * its electrons. */
typedef struct km_density_def {
    double resolution;  /* nm; no default */
    const char *select; /* the atoms that count; NULL, the default, means all but hydrogens and water */
} km_density_def;

KM_API km_density_def km_density_def_default(void);

/* Below, `positions` has a row for each atom, and NULL means as loaded. */

/* The map of some atoms, in electrons per nm^3. A `spacing` of 0 means a quarter of the resolution. */
KM_API km_status km_density_compute(const km_molecules *molecules, const km_vec3 positions[], const km_density_def *def,
                                    double spacing, km_density **out, km_error *err);
/* The same of the first model in a PDB or mmCIF file, as it stands. */
KM_API km_status km_density_of_structure(const char *path, const km_density_def *def, double spacing,
                                         const km_notes *notes, km_density **out, km_error *err);
/* Pearson's correlation of the map with that of the atoms, over the map's points that lie within one resolution of an
 * atom. It is 0 if either is flat there, or if there are no such points. */
KM_API km_status km_density_correlation(const km_density *map, const km_molecules *molecules, const km_vec3 positions[],
                                        const km_density_def *def, double *out, km_error *err);

/* Gives each atom its residue's fit: that correlation over the points within half a resolution of the residue's
 * selected atoms, and at least 0.25 nm. It is NaN for a residue that has none. */
KM_API km_status km_density_residue_correlations(const km_density *map, const km_molecules *molecules,
                                                 const km_vec3 positions[], const km_density_def *def, double out[],
                                                 km_error *err);

/* A force that pulls atoms into the density. */
typedef struct km_map_force_def {
    km_density_def atoms; /* those that it pulls, and the resolution at which their correlation is reported */
    double depth;         /* kJ/mol that a carbon atom gains from outside the map to its highest value; default 10 */
    double threshold;     /* the map's value at and below which it counts as empty; default 0 */
} km_map_force_def;

KM_API km_map_force_def km_map_force_def_default(void);
/* Sets the depth that suits this map, with its threshold, and these molecules as they were loaded. */
KM_API km_status km_map_force_choose_depth(const km_density *map, const km_molecules *molecules, km_map_force_def *def,
                                           km_error *err);
/* Add the molecules first. `map` is borrowed and must outlive the system. The energy term is "map", and the
 * force reports the quantity "correlation". */
KM_API km_status km_system_add_map_force(km_system *system, const km_density *map, const km_map_force_def *def,
                                         km_error *err);

/* Holds the helices and sheets of the selected residues, or with NULL of all, as they were loaded: their phi, psi and
 * hydrogen bonds. The energy term is "secondary-restraint". It adds nothing if there are none. */
KM_API km_status km_system_hold_secondary(km_system *system, const char *select, km_error *err);

#endif
