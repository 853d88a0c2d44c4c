/* How an open system keeps its candidates, the groups in which they come and go, and its averages. */
#ifndef KM_SYSTEM_OPEN_POOLS_H
#define KM_SYSTEM_OPEN_POOLS_H

#include "forces/open/subfield.h"
#include "molecule/species.h"
#include "system/state/state.h"

/* What one trial inserts or deletes: so many molecules of each of one or two species. */
typedef struct km_parcel {
    const char *name;
    int n_species, species[2], count[2];
} km_parcel;

typedef struct km_pools {
    const km_molecules *molecules;
    int n_parcels;
    km_parcel *parcels;
    int force; /* the one that holds the force field, and reports the averages */
    bool has_field;
    km_field_recipe recipe;
    double cutoff;

    /* From km_pools_finish. */
    int *dof;          /* of each of the structure's molecules */
    int flexible_atom; /* one of a candidate that is not a free rigid body, or -1 */
} km_pools;

/* Takes the place of the force field in km_system_add_molecules. `forcefield` may be NULL. */
km_status km_add_pools(km_system *system, const km_molecules *molecules, const km_forcefield_def *forcefield,
                       const km_mat3 *box, km_error *err);
/* A part of km_system_finish. */
km_status km_pools_finish(km_system *system, km_error *err);
/* Dynamics needs this of every step, since nothing would hold an absent molecule together. */
km_status km_pools_check_rigid(const km_system *system, km_error *err);

/* A trial knows only the force field, so no other force may act on a candidate. Call it once all have been applied. */
km_status km_pools_check_load(const km_state *state, const km_load *load, bool has_field, km_error *err);

int km_count_present(const km_state *state, int species);
int km_count_absent_molecules(const km_state *state);
void km_mark_present(km_state *state, const km_species_info *species, int candidate, bool present);
/* Call this after that. */
void km_presence_changed(km_state *state);
/* Takes the velocities from the absent molecules. */
void km_stop_absent(km_state *state);
/* Copies one rigid candidate's part of an array that is laid out like u; with no `from`, it zeroes it. */
void km_copy_speeds(const km_system *system, const km_species_info *species, int candidate, const double from[],
                    double to[]);

#endif
