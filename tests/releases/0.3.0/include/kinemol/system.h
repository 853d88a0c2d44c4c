/* A System is the model: bodies, molecules, constraints and forces. Build it with the add functions, then call
 * km_system_finish. After that it is constant, and threads may share it. */
#ifndef KINEMOL_SYSTEM_H
#define KINEMOL_SYSTEM_H

#include <kinemol/base.h>
#include <kinemol/forcefield.h>
#include <kinemol/molecules.h>

typedef struct km_system km_system;

KM_API km_status km_system_create(km_system **out, km_error *err);
KM_API km_status km_system_finish(km_system *system, km_error *err);
KM_API void km_system_destroy(km_system *system);

/* Makes the system periodic, with this initial box. Its rows are the edges: a along x, and b in the xy plane.
 * Call it before adding molecules; periodic ones bring their own box otherwise. */
KM_API km_status km_system_set_box(km_system *system, km_mat3 box, km_error *err);

/* Named bodies. Ground is body 0, and the others count from 1 in the order in which they were added. */

enum { KM_GROUND = 0 };

/* A mobilizer lets frame M, fixed on a body, move in frame F, fixed on its parent. They coincide at q = 0. */
typedef enum km_mobilizer {
    KM_MOBILIZER_WELD,         /* no q */
    KM_MOBILIZER_PIN,          /* angle about z */
    KM_MOBILIZER_SLIDER,       /* shift along x */
    KM_MOBILIZER_CYLINDER,     /* angle about z, shift along z */
    KM_MOBILIZER_BEND_STRETCH, /* angle about z, then shift along M's x */
    KM_MOBILIZER_UNIVERSAL,    /* angle about x, then about the new y */
    KM_MOBILIZER_PLANAR,       /* angle about z, shifts along F's x and y */
    KM_MOBILIZER_BALL,         /* quaternion; u is the angular velocity in F */
    KM_MOBILIZER_TRANSLATION,  /* shifts along F's x, y and z */
    KM_MOBILIZER_FREE,         /* quaternion, then shifts; u is angular, then linear velocity, in F */
    KM_MOBILIZER_LINE          /* only for a straight molecule along M's z: as free, but u turns about M's x and y */
} km_mobilizer;

KM_API const char *km_mobilizer_name(km_mobilizer mobilizer); /* as in the input file; NULL past the last */
KM_API int km_mobilizer_q_count(km_mobilizer mobilizer);
KM_API int km_mobilizer_u_count(km_mobilizer mobilizer);

typedef struct km_frame {
    km_vec3 at;
    km_quat rotation;
} km_frame;

typedef struct km_body_def {
    const char *name;
    int parent;             /* a body that was added earlier; default ground */
    km_mobilizer mobilizer; /* default free */
    double mass;
    km_vec3 com;       /* in the body's frame */
    double inertia[6]; /* about com: the tensor's xx yy zz xy xz yz */
    km_frame in_parent, in_body;
    const double *q, *u; /* initial values, as many as the mobilizer has; NULL for none */
} km_body_def;

KM_API km_body_def km_body_def_default(void);
/* `index` may be NULL. */
KM_API km_status km_system_add_body(km_system *system, const km_body_def *def, int *index, km_error *err);

/* Molecules */

typedef enum km_mobility {
    KM_MOBILITY_TORSION,
    KM_MOBILITY_CARTESIAN,
    KM_MOBILITY_RIGID,
    KM_MOBILITY_FIXED,
    KM_MOBILITY_BENDING, /* torsion, and the angles between an atom's turning bonds are free too */
    /* The flexible molecule's ensemble at a long step: bending, with puckering rings, loops closed by forces and, in
     * dynamics, the Fixman correction. Call km_state_standardize_geometry before moving it. */
    KM_MOBILITY_INTERNAL
} km_mobility;

typedef enum km_constrain { KM_CONSTRAIN_NONE, KM_CONSTRAIN_H_BONDS, KM_CONSTRAIN_ALL_BONDS } km_constrain;

/* A rigid region is one body in each copy, connected or not. If its selection uses `helices` or `secondary`, it is one
 * body per stem, helix or sheet. */
typedef struct km_region {
    const char *select;
    km_mobility as;
    bool per_molecule;
    bool across_copies; /* one body for all the copies */
    bool per_chain;     /* with the ligands, ions and water that have its name */
} km_region;

typedef struct km_mobility_def {
    km_mobility base;         /* of atoms in no region; default torsion, where an input's is internal */
    const km_region *regions; /* a later one wins */
    int n_regions;
    bool puckering;         /* open sugars and prolines, and let forces close them; default false */
    bool loops_by_forces;   /* close other loops by forces too; default false: by constraints */
    km_constrain constrain; /* between Cartesian atoms, at the force field's lengths; default none */
    double hydrogen_mass;   /* Da, taken from the bonded heavy atom; 0, the default, keeps the force field's */
    double added_inertia;   /* Da nm^2, added to each principal moment of each body; default 0 */
    /* Each takes away a part of what KM_MOBILITY_INTERNAL brings; default false. */
    bool rigid_rings, loops_by_constraints, no_fixman;
} km_mobility_def;

KM_API km_mobility_def km_mobility_def_default(void);

/* Cuts the molecules into bodies, and adds their force field unless `forcefield` is NULL. Call it at most once.
 * `molecules` is borrowed and must outlive the system. */
KM_API km_status km_system_add_molecules(km_system *system, const km_molecules *molecules,
                                         const km_mobility_def *mobility, const km_forcefield_def *forcefield,
                                         km_error *err);

/* Chooses a safe time step for molecules in this mobility. Where allowed, it first sets the mobility's
 * hydrogen_mass and added_inertia to values that permit a long one. */
KM_API km_status km_choose_time_step(const km_molecules *molecules, km_mobility_def *mobility, bool may_set_mass,
                                     bool may_set_inertia, double *time_step, km_error *err);

/* A safe argument for km_dynamics_set_slow_every, with a time step no longer than the chosen one. */
KM_API int km_choose_slow_every(const km_system *system, double time_step);

/* Points and constraints. Add the bodies and the molecules that a point refers to first. */

typedef struct km_point {
    bool is_atom;
    int index;  /* of the atom, or of the named body */
    km_vec3 at; /* in the body's frame */
} km_point;

KM_API km_point km_point_on_body(int body, km_vec3 at);
KM_API km_point km_point_at_atom(int atom);

typedef enum km_constraint_type {
    KM_CONSTRAINT_DISTANCE, /* 1 equation */
    KM_CONSTRAINT_BALL,     /* 3: the points coincide */
    KM_CONSTRAINT_WELD,     /* 6: the frames coincide */
    KM_CONSTRAINT_PIN       /* 5: the points and the frames' z axes coincide */
} km_constraint_type;

/* An atom has no axes of its own: a weld to one keeps the relative orientation that the two bodies have when the
 * atoms' positions are set. */
typedef struct km_constraint_def {
    km_constraint_type type;
    km_point a, b;
    km_quat rotation_a, rotation_b; /* of the frames in their bodies */
    double length;                  /* of a distance; negative, the default, means as in the initial state */
} km_constraint_def;

KM_API km_constraint_def km_constraint_def_default(km_constraint_type type);
/* Constraints count from 0 in the order in which they were added. Redundant ones are allowed. */
KM_API km_status km_system_add_constraint(km_system *system, const km_constraint_def *def, km_error *err);

/* What a finished system holds */

typedef struct km_system_counts {
    int atoms, cartesian_atoms;
    int named_bodies; /* ground not counted */
    int bodies;       /* those, and the rigid groups of atoms */
    int coordinates;  /* the length of q */
    int mobilities;   /* the length of u */
    int constraints;  /* those added by km_system_add_constraint */
    int constraint_equations;
    int loops; /* bonds at which a molecule's loop is cut */
    int energy_terms;
} km_system_counts;

typedef struct km_body_info {
    const char *name; /* NULL for a group of atoms */
    int parent;
    km_mobilizer mobilizer;
    double mass;
    int first_q, first_u; /* where its values are in q and u */
    int n_atoms;
    int bond[2]; /* for a group of atoms on a pin or a ball, the parent's atom and its own; otherwise -1 */
} km_body_info;

typedef struct km_loop_info {
    int bond[2];
    bool by_forces; /* or by a pin constraint */
} km_loop_info;

KM_API km_system_counts km_system_count(const km_system *system);
/* Groups of atoms are the bodies after the named ones. Until the system is finished only those can be asked for, and
 * first_q and first_u are -1. */
KM_API km_status km_system_body(const km_system *system, int body, km_body_info *out, km_error *err);
KM_API km_status km_system_loop(const km_system *system, int loop, km_loop_info *out, km_error *err);
/* These return -1 or NULL for "none": an unknown name, a Cartesian atom, an index out of range. */
KM_API int km_system_find_body(const km_system *system, const char *name);
KM_API int km_system_body_of_atom(const km_system *system, int atom);
KM_API const char *km_system_energy_term(const km_system *system, int term);
/* The atoms' masses, after any has moved to the hydrogens. */
KM_API const double *km_system_atom_masses(const km_system *system);

#endif
