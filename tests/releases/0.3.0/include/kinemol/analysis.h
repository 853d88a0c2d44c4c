/* Reading a trajectory, and measuring it frame by frame. docs/analysis.md defines each measure.
 * Every result names its unit; angles are in degrees. */
#ifndef KINEMOL_ANALYSIS_H
#define KINEMOL_ANALYSIS_H

#include <kinemol/base.h>

/* A trajectory that the command wrote, or a DCD or XTC file, with the names of its atoms; or a PDB, mmCIF or .gro file,
 * whose models are its frames, at times 1, 2 and so on. One thread at a time. */
typedef struct km_trajectory km_trajectory;

/* A NULL `topology` is the one that was written beside it; if that is missing too, the atoms have no names. Frames that
 * a kill left unfinished are not counted. `notes` may be NULL. */
KM_API km_status km_trajectory_open(const char *path, const char *topology, const km_notes *notes, km_trajectory **out,
                                    km_error *err);
KM_API void km_trajectory_close(km_trajectory *trajectory);

KM_API int64_t km_trajectory_frame_count(const km_trajectory *trajectory);
KM_API int km_trajectory_atom_count(const km_trajectory *trajectory); /* or, without atoms, the named bodies */
/* Lengths are in the run's unit. Any result may be NULL. The box is all zeros unless the system is periodic.
 * In an open system, the position of an absent atom is NaN. */
KM_API km_status km_trajectory_read(km_trajectory *trajectory, int64_t frame, double *time, km_vec3 positions[],
                                    km_mat3 *box, km_error *err);

/* One pass through a trajectory. Its memory does not grow with the number of frames. */
typedef struct km_analysis km_analysis;

/* Selections are in the language of docs/molecules.md. NULL, or 0, gives the default, except in `to`. */
typedef struct km_analysis_def {
    /* Any of rmsd, rmsf, rg, torsions, contacts, pairs and density, with blanks or commas between them. The recorded
     * energies always come too. Default: all that suit the system. */
    const char *analyses;
    const char *select;    /* default: proteins and nucleic acids, or else all but water */
    const char *fit;       /* the atoms that are superposed; default: `select` if it is given, or else the backbone */
    const char *reference; /* a PDB or mmCIF file, for the RMSD and the native contacts; default: the first frame */
    const char *against;   /* the other side of the contacts; default: `select` */
    /* Each is two, three or four selections with semicolons between them: a distance, an angle or a torsion between
     * their centres of mass. */
    const char *const *measures;
    int n_measures;
    double cutoff;   /* of a contact; default 0.45 nm, or 0.8 nm for beads */
    double bin;      /* of the density profile; default 0.5 nm for beads, or 0.1 nm */
    double from, to; /* the times of the frames to use; default: from 0 to infinity */
    int blocks;      /* from which errors are estimated; default 10 */
    km_notes notes;
    const char *axis; /* of the density profile: "x", "y" or "z"; default: across the layers, or the longest edge */
} km_analysis_def;

/* A number and its statistics. NaN stands for what cannot be known. */
typedef struct km_mean {
    const char *name, *unit;
    const char *group; /* "series" or "torsions" if every frame has a value; or else "" */
    double mean;       /* a circular one, if `is_circular` */
    double error;      /* of the mean, from the scatter of the blocks */
    double spread;     /* the standard deviation over the frames */
    bool is_circular;
    bool drifts; /* the blocks are too short to be independent, so the error is too small */
} km_mean;

typedef struct km_table_column {
    const char *name, *unit;
    const char *const *texts; /* one of these two is NULL */
    const double *numbers;
} km_table_column;

typedef struct km_table {
    const char *name; /* "rmsf", "puckers", "contacts", "pairs" or "density" */
    int n_rows, n_columns;
    const km_table_column *columns;
} km_table;

KM_API km_analysis_def km_analysis_def_default(void);
/* Borrows the trajectory, which it reads from. Of the def it keeps only the notes. */
KM_API km_status km_analysis_create(km_trajectory *trajectory, const km_analysis_def *def, km_analysis **out,
                                    km_error *err);
KM_API void km_analysis_destroy(km_analysis *analysis);

KM_API int64_t km_analysis_frame_count(const km_analysis *analysis);
/* The first so many means have a value in every frame. Their names are known from the start. */
KM_API int km_analysis_series_count(const km_analysis *analysis);
/* Measures the next frame. `values`, which may be NULL like `time`, gets one for each series. */
KM_API km_status km_analysis_next(km_analysis *analysis, double *time, double values[], km_error *err);
/* Measures the frames that are left, and then makes the means and the tables. */
KM_API km_status km_analysis_finish(km_analysis *analysis, km_error *err);

/* NULL past the last. They belong to the analysis, and last until it is next advanced or finished. */
KM_API const km_mean *km_analysis_mean(const km_analysis *analysis, int index);
KM_API const km_table *km_analysis_table(const km_analysis *analysis, int index);

#endif
