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
km_status km_weigh_and_group(km_trajectory *t, const km_notes *notes, km_error *err);

/* Whether its chains have one or two particles for each residue. */
bool km_is_a_trace(const km_structure *s);
/* Beads that are whole residues weigh as those do. With any others, it sets `lacks_masses`. */
km_status km_weigh_beads(km_trajectory *t, double masses[], km_error *err);
/* If the trajectory has a bead model's beads and the file has atoms, places the beads on those as a run would.
 * `mapping` has, for each residue, one of the file's or -1. */
km_status km_map_reference_to_beads(const km_trajectory *t, const km_structure *file, const int mapping[],
                                    const km_notes *notes, km_vec3 positions[], km_error *err);

/* A file of the same molecules from elsewhere may have as many atoms, in another order. */
void km_check_atom_order(const km_trajectory *t, const km_notes *notes);
/* `early` is the first frame whose time is before that of the one before it, if it is positive. */
void km_warn_of_disorder(const km_trajectory *t, int64_t early, const km_notes *notes);

km_status km_open_models(km_trajectory *t, int model, const char *select, const km_notes *notes, km_error *err);
km_status km_open_plain_frames(km_trajectory *t, const km_notes *notes, km_error *err);
km_status km_read_plain_frame(km_trajectory *t, int64_t index, km_error *err);

#endif
