/* A collective variable: a function of some points, centres of mass or atoms, each in a fixed periodic image. */
#ifndef KM_SYSTEM_COLVARS_COLVAR_H
#define KM_SYSTEM_COLVARS_COLVAR_H

#include "system/colvars/images.h"

typedef enum km_colvar_kind {
    KM_COLVAR_INTERNAL,   /* the distance of two sites, the angle of three or the torsion of four */
    KM_COLVAR_PROJECTION, /* how far the second site lies beyond the first, along a direction */
    KM_COLVAR_RMSD,       /* of atoms from a reference, after the best fit */
    KM_COLVAR_GYRATION,   /* the radius of gyration of atoms */
    KM_COLVAR_CONTACTS    /* a smooth count of the pairs of atoms that touch */
} km_colvar_kind;

typedef struct km_resolved_site {
    km_point point; /* if the set is empty */
    km_atom_set set;
    double *shares; /* of the force field's masses, so that a centre is the same in every mobility */
    km_vec3 edges;  /* of the box, to add to it; for a centre, the mean of its atoms' */
} km_resolved_site;

/* Its arrays belong to the system. */
typedef struct km_colvar {
    km_colvar_kind kind;
    int count;               /* of its sites or, without those, of its atoms; a gradient has a vector for each */
    km_resolved_site *sites; /* or NULL */
    km_vec3 direction;       /* a unit vector */
    int *atoms;
    km_vec3 *edges, *reference; /* the first, of the box, are added to the atoms, and may be NULL */
    double *shares;             /* of their mass */
    struct km_contacts *contacts;
} km_colvar;

/* A direction that is not zero makes it a projection. */
km_status km_colvar_of_sites(km_system *system, int count, const km_site sites[], km_vec3 direction, km_colvar *out,
                             km_error *err);
/* Fails if two sites are one place wherever the atoms go, so that no direction leads from one to the other. */
km_status km_check_distinct_sites(const km_colvar *colvar, km_error *err);
/* Borrows the set and its reference positions. */
km_status km_colvar_of_rmsd(km_system *system, km_atom_set set, km_vec3 reference[], km_colvar *out, km_error *err);
km_status km_colvar_of_gyration(km_system *system, const char *selection, km_colvar *out, km_error *err);
/* The sum of 1 / (1 + (r / cutoff)^6) over the pairs of a heavy atom of each selection, by their nearest images.
 * Residues fewer than three apart in a molecule do not count. A NULL `against` is `select` again. */
km_status km_colvar_of_contacts(km_system *system, const char *select, const char *against, double cutoff,
                                km_colvar *out, km_error *err);
double km_count_contacts(const km_colvar *colvar, const km_state *state, km_vec3 gradient[]);

/* These need the Position stage. The first is for a variable of sites, which cannot fail; the second is for any. */
double km_colvar_at_sites(const km_colvar *colvar, const km_state *state, km_vec3 gradient[]);
km_status km_colvar_evaluate(const km_colvar *colvar, const km_state *state, km_vec3 gradient[], double *value,
                             km_error *err);
/* How fast it changes, for a force that may read velocities. */
double km_colvar_rate(const km_colvar *colvar, const km_force_context *context, const km_vec3 gradient[]);
/* Applies a generalized force, -dU/d(value), to the sites or atoms. */
void km_colvar_add_force(const km_colvar *colvar, km_force_context *context, const km_vec3 gradient[], double force);

#endif
