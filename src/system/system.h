/* What the public km_system is made of. */
#ifndef KM_SYSTEM_SYSTEM_H
#define KM_SYSTEM_SYSTEM_H

#include "base/map.h"
#include "molecule/selection/selection.h"
#include "multibody/kinematics.h"
#include "system/mobility/cut.h"

#include <kinemol/parameters.h>
#include <kinemol/quantities.h>

typedef struct km_named_body {
    const char *name;
    int parent;
    km_mobilizer kind;
    km_shape shape; /* in M, which is the body's frame to the tree */
    km_pose X_MB;   /* the frame that the user sees */
    double q[KM_MAX_Q], u[KM_MAX_U];
} km_named_body;

/* The quantities that one force reports. */
typedef struct km_readout {
    km_quantities_def def;
    int first_quantity, first_tally;
} km_readout;

typedef struct km_readouts {
    int n_quantities, tally_size;
    km_quantity *quantities; /* with their full names, once the system is finished */
    km_map index_of_name;
} km_readouts;

typedef struct km_parameter_entry {
    km_parameter about; /* with its full name, once the system is finished */
    const char *own_name;
    /* Which of a state's arrays holds it, and where. The checkpoint format has a pull's speed among the tallies. */
    enum { KM_IN_OVERRIDES, KM_IN_STRENGTHS, KM_IN_TALLIES } storage;
    int place;
} km_parameter_entry;

typedef struct km_force {
    km_force_def def;
    int *term; /* where each of its terms is among the system's */
    size_t first_memory;
    const km_readout *readout; /* NULL if it reports no quantities */
    int group, next;           /* its named group, and the next force in that; or -1 */
    const char *kind;          /* owns its parameters if it has no group */
    int number;                /* among the forces of its owner that report quantities, from 1 */
    int first_parameter, n_parameters;
    /* If it counts in the pressure: as km_field_virial, at a strength of 1. Both sums start as zeros. */
    km_status (*add_virial)(void *workspace, km_force_context *context, km_vec3 forces[], km_mat3 *virial,
                            km_error *err);
} km_force;

typedef struct km_force_group {
    const char *name;
    int first, last; /* of its forces, or -1 */
} km_force_group;

/* Consecutive atoms that one body carries, or that are consecutive particles from this carrier on. For virtual sites
 * it is ground. */
typedef struct km_atom_run {
    int begin, end;
    km_carrier carrier;
} km_atom_run;

struct km_load;

struct km_system {
    km_arena arena;
    bool finished, periodic;
    km_mat3 box; /* the initial one */

    /* The tree's bodies are ground and the other named ones, then the cut's groups. */
    int n_named; /* ground included */
    km_named_body *named;
    km_map body_of_name;

    const km_molecules *molecules; /* or NULL */
    int n_atoms;
    km_cut cut;
    km_atom_index atom_index; /* for the selections of its forces, until it is finished */
    struct km_pools *pools;   /* NULL unless some molecules may come and go */

    /* The tree's constraints are these, then the cut's loops that constraints close, then its rods. */
    int n_constraints;
    km_constraint_def *constraints;
    int n_pinned_loops, *pinned_loops;

    int n_forces, n_terms;
    km_force *forces;
    const char **terms;
    size_t memory_size;
    bool uses_velocity, has_slow_forces, chose_born_cutoff;
    km_readouts readouts;
    int n_force_groups, open_group; /* new forces join the second, unless it is -1 */
    km_force_group *force_groups;
    km_map group_of_name, parameter_of_name;
    int n_parameters, n_overrides;
    km_parameter_entry *parameters;

    /* For the choice of periodic images: see colvars/images.h. */
    bool has_direct_images;
    int *complex_of_molecule; /* NULL until it is needed */
    km_map image_of_pair;     /* of complexes; a place in the next */
    km_vec3 *pair_images;

    /* From km_system_finish. */
    km_tree tree;
    km_carrier *carrier_of_atom;
    int n_runs, n_moving_runs; /* a body's are consecutive, and those of the fixed atoms come last */
    km_atom_run *runs;
    /* A virtual site has its first parent's carrier. Threads may take the parts of the sites at once. */
    int *site_of_atom; /* NULL if there are none */
    int n_site_parts;
    km_span *site_parts;
    /* What a state does for an open system, or NULL: see open/pools.h. */
    km_status (*check_load)(const km_state *state, const struct km_load *load, bool has_field, km_error *err);
    void (*stop_absent)(km_state *state);
};

/* The length to which tolerances refer: 1, or the model's own size if that is smaller, as for a cell in metres. */
double km_system_unit_length(const km_system *system);

/* Whether the force field of its molecules is its only force. */
bool km_system_has_only_field(const km_system *system);

/* Fails once the system is finished. */
km_status km_system_check_open(const km_system *system, km_error *err);
/* Makes a unit quaternion of a user's, or says why it cannot. */
km_status km_check_rotation(km_quat *rotation, const char *what, km_error *err);
km_status km_check_not_negative(double value, const char *name, km_error *err);

/* NULL selects the solute's heavy atoms. These fail if the system has no molecules, and the second if the selection has
 * no atoms. */
km_status km_list_atoms(km_system *system, const char *selection, km_arena *arena, km_atom_set *out, km_error *err);
km_status km_select_atom_set(km_system *system, const char *selection, km_arena *arena, km_atom_set *out,
                             km_error *err);

/* Gives the force that was added last these parameters. The names must outlive the system. */
km_status km_add_parameters(km_system *system, const char *kind, int count, const km_parameter own[], km_error *err);
km_status km_declare_parameter(km_system *system, km_parameter_entry entry, km_error *err);

/* Parts of km_system_finish, in this order. `uses` counts the forces of each owner. */
km_status km_name_quantities(km_system *system, km_map *uses, km_error *err);
km_status km_name_parameters(km_system *system, km_map *uses, km_error *err);
int km_count_use(km_map *uses, km_arena *arena, const char *owner);
/* "OWNER.OWN", or "OWNER-2.OWN" and so on; NULL if memory runs out. */
char *km_qualified_name(km_arena *arena, const char *owner, int number, const char *own);
/* -1 if the map lacks the name, or that is NULL. */
int km_find_name(const km_map *map, const char *name);

KM_INLINE bool km_is_virtual(const km_system *system, int atom)
{
    return system->molecules->structure.atoms[atom].is_virtual;
}

/* Then the atoms' positions are a part of q, and their forces a part of the mobilities'. */
KM_INLINE bool km_has_only_particles(const km_system *system) { return system->cut.n_free == system->n_atoms; }

/* km_system_check_point, which also refuses a virtual site. */
km_status km_system_check_material_point(const km_system *system, km_point point, km_error *err);
/* A part of km_system_finish. Returns false if memory runs out. */
bool km_plan_virtual_sites(km_system *system);

KM_INLINE km_carrier km_carrier_of(const km_system *system, km_point point)
{
    return point.is_atom ? system->carrier_of_atom[point.index] : point.index;
}

/* For messages. */
typedef struct km_description {
    char text[256];
} km_description;

km_description km_describe_body(const km_system *system, int body);
km_description km_describe_constraint(const km_system *system, int constraint);

/* False where some heavy atom would be left lighter than both its hydrogens and 3 Da, as in methane. */
bool km_can_spare_mass(const km_molecules *molecules, double hydrogen_mass);

#endif
