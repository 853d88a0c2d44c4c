/* What the public km_analysis is made of, and what it offers to the measures. */
#ifndef KM_ANALYSIS_ANALYSIS_H
#define KM_ANALYSIS_ANALYSIS_H

#include "analysis/average.h"
#include "analysis/trajectory.h"
#include "molecule/selection/selection.h"

/* One kind of analysis. `start` sees the first frame, and declares the series. If the system offers it nothing to
 * measure, it fails with KM_ERR_INPUT and says why, before it has declared any. Its data starts zeroed. */
typedef struct km_measurer {
    const char *name;                           /* NULL for one that always runs */
    size_t size;                                /* of its data */
    bool (*suits)(const km_analysis *analysis); /* whether it is tried by default */
    km_status (*start)(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err);
    km_status (*frame)(km_analysis *analysis, void *data, km_error *err);
    km_status (*finish)(km_analysis *analysis, void *data, km_error *err); /* may be NULL */
} km_measurer;

extern const km_measurer km_measure_observables, km_measure_rmsd, km_measure_rmsf, km_measure_rg, km_measure_geometry,
    km_measure_torsions, km_measure_contacts, km_measure_pairs, km_measure_density;

enum { KM_MEASURES = 9, KM_MOST_TABLES = 8 };

struct km_analysis {
    km_arena arena;
    km_trajectory *trajectory;
    km_notes notes;
    int64_t first, done; /* frames */
    km_blocks blocks;
    bool finished;

    km_atom_set selected;
    km_atom_set compared, fitted; /* the atoms of the RMSD, and those that are superposed for it */
    int n_molecules;              /* that have a selected atom */
    bool *is_selected;            /* for each molecule, whether it is one of those */
    km_vec3 *images;              /* for each molecule, the box's edges that bring it to the others; or NULL */

    /* The reference structure or, without one, the first frame: a place for every atom, which may be NaN. */
    km_vec3 *reference;
    km_mat3 reference_box;
    bool reference_has_box;

    void *data[KM_MEASURES]; /* NULL for a measure that does not run */
    int n_series, n_means, n_tables;
    km_mean *means;
    km_average *averages;
    double *values; /* of the current frame */
    km_table tables[KM_MOST_TABLES];
};

/* Loads the frame that is so many after the first, with the molecules in their chosen images. */
km_status km_analysis_load(km_analysis *analysis, int64_t frame, km_error *err);
/* Likewise the final state of a finished run, which is not among the frames. */
km_status km_analysis_load_final(km_analysis *analysis, km_error *err);
/* Fills `values` from what is loaded. The measures count it as a frame, so their tables are then of no use, unless
 * this was a part of km_analysis_next. */
km_status km_analysis_measure(km_analysis *analysis, km_error *err);

/* Which atoms it is about, and in which periodic images. These work on the frame that is loaded. */
km_status km_choose_subject(km_analysis *analysis, const km_analysis_def *def, km_error *err);
/* A run never wraps its molecules, but the file that it started from may have had the parts of a complex in different
 * images. The images that are chosen here hold for every frame. */
km_status km_choose_images(km_analysis *analysis, km_error *err);
/* Again, for the frame last loaded, if the molecules may have been wrapped in each. */
km_status km_renew_images(km_analysis *analysis, km_error *err);
/* How many of those molecules have come nearer to the others in another image. */
km_status km_count_separated(km_analysis *analysis, int *out, km_error *err);
/* Chooses the images of the reference, in its own box. */
km_status km_gather_reference(km_analysis *analysis, km_error *err);
/* `images` has the box's edges by which to move each molecule, or is NULL. */
void km_move_to_images(const km_trajectory *trajectory, const km_mat3 *box, const km_vec3 images[],
                       km_vec3 positions[]);
/* Makes the file's first model the analysis's reference. */
km_status km_match_reference(km_analysis *analysis, const char *path, km_error *err);

/* Many separate molecules, as in a condensate, which have no shape as a whole. */
bool km_is_bulk(const km_analysis *analysis);
bool km_is_one_piece(const km_analysis *analysis);

/* If memory runs out in these, the arena says so. Names and units are copied. */

/* Fails if no atom is chosen. `what` names the option in the message. */
km_status km_choose_atoms(km_analysis *analysis, const char *selection, const char *what, km_atom_set *out,
                          km_error *err);
/* Leaves out hydrogens, unless there is nothing else. */
km_atom_set km_heavy_atoms(km_analysis *analysis, km_atom_set set);
km_vec3 km_centre_of_mass(const km_analysis *analysis, km_atom_set set);

/* Returns the index of its value in each frame. */
int km_add_series(km_analysis *analysis, const char *group, const char *name, const char *unit, bool is_circular);
void km_add_mean(km_analysis *analysis, km_mean mean);

/* Columns are added to the last table. Each returns its cells to be filled, or NULL. */
void km_add_table(km_analysis *analysis, const char *name, int n_rows);
double *km_add_numbers(km_analysis *analysis, const char *name, const char *unit);
const char **km_add_texts(km_analysis *analysis, const char *name);

#endif
