/* Writes trajectories in H5MD 1.1. docs/output.md gives the layout. */
#ifndef KM_FORMATS_HDF5_H5MD_H
#define KM_FORMATS_HDF5_H5MD_H

#include <kinemol/quantities.h>

/* Of what lies under /kinemol. Raise it when a name changes its meaning, not when one is added. */
enum { KM_H5MD_FORMAT = 1 };
enum { KM_H5MD_LARGEST_BATCH = 64 }; /* of frames that are written at once, and that a kill may leave unfinished */

enum { KM_END_ON_ATOMS = -2 };

/* The springs, pulls and distance restraints. Ends 2k and 2k + 1 are those of spring k. */
typedef struct km_spring_layout {
    int count, n_atoms;
    const int *bodies;   /* for each end: a named body from 0, -1 for ground, or KM_END_ON_ATOMS */
    const km_vec3 *ends; /* in the frames of those bodies */
    const int *atoms;    /* pairs of an end and one of the atoms whose centre it is */
} km_spring_layout;

/* The density map of a fit, coarsely, in the order of a km_density_grid. */
typedef struct km_map_layout {
    int size[3];
    km_vec3 axes[4];     /* the first point, and a step along each index */
    const float *values; /* NULL if there is no map */
} km_map_layout;

/* What analyses and pictures need to know of the model. Any array may be NULL. */
typedef struct km_body_layout {
    const double *masses; /* the force field's, before any has moved to the hydrogens */
    int n_steps, n_mobilities;
    const int *mobility_of_step; /* for each step of the protocol, a row of the next */
    const int *body_of_atom;     /* a row for each mobility; -1 for a Cartesian atom */
    int n_lines;                 /* that draw a mechanism */
    const int *line_bodies;      /* two for each: named bodies from 0, or -1 for ground */
    const km_vec3 *line_ends;    /* two for each, in the frames of those bodies */
    km_spring_layout springs;
    km_map_layout map;
} km_body_layout;

typedef struct km_h5md_def {
    bool si;            /* the numbers are in m, s, kg and J */
    bool periodic;      /* every frame then has a box */
    bool is_open;       /* every frame then says which atoms are present */
    bool has_own_beads; /* the atoms are the beads of a topology, such as Martini's */
    bool has_temperature;
    int n_atoms, n_bonds, n_bodies;
    const double *atom_masses, *body_masses;
    const int *bonds; /* two atoms each */
    const char *const *body_names;
    int n_quantities; /* that the forces report */
    const km_quantity *quantities;
    km_body_layout body_layout;

    bool compresses;
    double precision;     /* nm; positions are rounded to a grid at least this fine, unless it is 0 */
    bool exchanges;       /* frames say which walker of a replica exchange they show */
    const char *ensemble; /* how the replicas of its study differ, as JSON; or NULL */

    /* To resume */
    int64_t kept_frames;    /* of the file that is there; any after them are dropped */
    uint64_t last_checksum; /* what km_h5md_last_checksum gave after the last of them; 0 if that is not known */
    bool untouched;         /* it was closed with those frames, and has not changed since, so it need not be copied */

    /* Where the run came from */
    const char *input, *settings, *forcefield, *kernel;
    int64_t seed;
    int threads;
    const char *checkpoint; /* its path; NULL unless this is a run's own trajectory, which will get a final state */
    double duration;        /* of the whole protocol */
} km_h5md_def;

typedef struct km_h5md_frame {
    int64_t step;
    int walker;
    int protocol_step; /* from 1 */
    double time, kinetic_energy, potential_energy, temperature;
    const km_vec3 *atoms, *origins;
    const km_quat *orientations;
    const km_mat3 *box;
    const double *quantities;
    const bool *present;
} km_h5md_frame;

typedef struct km_h5md km_h5md;

/* Fails if the file exists, unless frames of it are kept. The particles are the atoms or, if there are none, the
 * bodies' origins. */
km_status km_h5md_create(const char *path, const km_h5md_def *def, km_h5md **out, km_error *err);
/* The frame is written at once, and then survives the death of the process, unless the last write was under half a
 * second ago. Then it waits for a later frame, a sync or the close. */
km_status km_h5md_append(km_h5md *file, const km_h5md_frame *frame, km_error *err);
/* Marks the run as finished, in this state. It is kept apart from the frames, since it need not lie on their grid of
 * times, and a resumed run drops it. */
km_status km_h5md_finish(km_h5md *file, const km_h5md_frame *frame, km_error *err);
/* Of the last frame, by which a checkpoint knows its own trajectory. */
uint64_t km_h5md_last_checksum(const km_h5md *file);
/* Once this returns, all frames survive even a loss of power. */
km_status km_h5md_sync(km_h5md *file, km_error *err);
/* Syncs too. Accepts NULL, and frees the writer even if it fails. */
km_status km_h5md_close(km_h5md *file, km_error *err);

#endif
