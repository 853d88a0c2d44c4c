/* The steps of opening a trajectory. */
#ifndef KM_ANALYSIS_OPENING_H
#define KM_ANALYSIS_OPENING_H

#include "analysis/trajectory.h"

/* Unless it has a topology, takes the one that a run writes beside its trajectory, if that is there. */
km_status km_find_topology(km_trajectory *t, km_error *err);
km_status km_read_topology(km_trajectory *t, km_error *err);
/* Without one, each particle is a residue, numbered like its index. */
void km_number_particles(km_trajectory *t);
/* Fills in `copy`. False if memory runs out. */
bool km_count_residue_copies(km_trajectory *t);

/* Gives the structure the bonds and masses of the run's record, and finds the molecules. */
km_status km_describe_recorded_atoms(km_trajectory *t, km_error *err);
/* Where no run has left a record: the first once the residues are identified, the second once they have their bonds. */
void km_tell_beads_from_atoms(km_trajectory *t);
km_status km_weigh_and_group(km_trajectory *t, km_error *err);

/* A file of the same molecules from elsewhere may have as many atoms, in another order. */
void km_check_atom_order(const km_trajectory *t, const km_notes *notes);
/* `early` is the first frame whose time is before that of the one before it, if it is positive. */
void km_warn_of_disorder(const km_trajectory *t, int64_t early, const km_notes *notes);

km_status km_open_models(km_trajectory *t, int model, const char *select, const km_notes *notes, km_error *err);
km_status km_open_plain_frames(km_trajectory *t, const km_notes *notes, km_error *err);
km_status km_read_plain_frame(km_trajectory *t, int64_t index, km_error *err);

#endif
