/* What the public km_trajectory is made of. */
#ifndef KM_ANALYSIS_TRAJECTORY_H
#define KM_ANALYSIS_TRAJECTORY_H

#include "analysis/rejoin.h"
#include "formats/coordinates/frame_file.h"
#include "formats/hdf5/record.h"
#include "formats/structure/files.h"
#include "formats/structure/psf.h"
#include "molecule/residue.h"
#include "setup/shipped.h"

#include <kinemol/analysis.h>

/* Whichever it is, `frames` has the counts and the frame last read. Only H5MD has a record of the run. */
typedef enum km_frame_source { KM_FROM_H5MD, KM_FROM_MODELS, KM_FROM_FRAME_FILE } km_frame_source;

struct km_trajectory {
    km_arena arena;
    const char *path, *topology; /* the second is NULL if the atoms have no names */
    km_frame_source source;
    km_frames frames;
    km_record record;
    km_models models;   /* of a structure file */
    km_frame_file file; /* DCD or XTC, whose molecules may be wrapped, and may change their images */
    km_rejoining rejoining;
    km_psf psf; /* its masses and charges are NULL until one has been read */
    km_shapes shapes;
    km_structure structure; /* identified and connected; its positions are those of the frame last loaded */
    const km_mat3 *box;     /* of that frame, or NULL */
    const char *length_unit, *time_unit;
    const double *masses; /* the force field's */
    bool lacks_masses;    /* so each bead weighs 1 */
    bool is_coarse;       /* beads, or one or two atoms of each residue */

    /* Atoms that are bonded, or follow each other in a chain, as they do when only some of its atoms were recorded. */
    int n_molecules;
    int *molecule; /* for each atom */
    int *copy;     /* for each residue, how many before it have the same chain, name and number */
};

/* The length of a trajectory's name without its ending. */
size_t km_trajectory_stem(const char *path);
/* Whether the name is that of a DCD or XTC file. */
bool km_names_a_frame_file(const char *path);
/* Reads the .top or PSF file that is the topology, or the PSF file beside it, if there is one. */
km_status km_trajectory_read_psf(km_trajectory *trajectory, km_error *err);

/* Whether the name is that of a PDB, mmCIF or .gro file. */
bool km_names_a_structure(const char *path);
/* A structure file of any name as a trajectory without a box: one of its models or, with 0, all. Their times are 1, 2
 * and so on. One model is cut down to `select`, unless that is NULL, and is repaired as an entry is. */
km_status km_trajectory_of_structure(const char *path, int model, const char *select, const km_notes *notes,
                                     km_trajectory **out, km_error *err);

/* Makes it the frame last read, with its time, and leaves the structure alone. */
km_status km_trajectory_seek(km_trajectory *trajectory, int64_t frame, km_error *err);
/* Reads the positions and the box. */
km_status km_trajectory_load(km_trajectory *trajectory, int64_t frame, km_error *err);
/* The same of a finished run's final state, with its observables and poses. */
km_status km_trajectory_load_final(km_trajectory *trajectory, km_error *err);

/* The frames from one time to another, of which there must be some. */
km_status km_trajectory_range(km_trajectory *trajectory, double from, double to, int64_t *first, int64_t *end,
                              km_error *err);
/* Makes the selection `helices` mean the stems of the frame last loaded. False if memory runs out. */
bool km_mark_stems(km_trajectory *trajectory);

/* How many places a residue is after the one before it in the file, counting those that were not recorded. It is at
 * most `most`, which it also is where another chain starts. */
int km_residues_apart(const km_trajectory *trajectory, int residue, int most);

/* Finds the atoms in the first model of another file, and gives NaN to those that it lacks. Residues are paired by
 * chain and number, by number alone or in order, whichever makes most of them agree. *box, which may be NULL, is left
 * alone unless the file may be wrapped into it. */
km_status km_read_reference(const km_trajectory *trajectory, const char *path, const km_notes *notes,
                            km_vec3 positions[], km_mat3 *box, km_error *err);

/* A residue's name in tables, such as "A:GLY12" or, in the second copy of its chain, "A:GLY12#2". */
km_label km_short_label(const km_trajectory *trajectory, int residue);

#endif
