/* Virtual sites: atoms without mass, whose positions follow from those of their parents. */
#ifndef KM_MOLECULE_VIRTUAL_SITES_H
#define KM_MOLECULE_VIRTUAL_SITES_H

#include "base/cpu/parallel.h"
#include "molecule/parameters.h"
#include "molecule/structure.h"

/* The constructions of the GROMACS manual. docs/topology.md has their formulas. */
typedef enum km_site_kind {
    KM_SITE_1,
    KM_SITE_2,    /* a */
    KM_SITE_2FD,  /* d */
    KM_SITE_3,    /* a, b */
    KM_SITE_3FD,  /* a, d */
    KM_SITE_3FAD, /* theta in radians, d */
    KM_SITE_3OUT, /* a, b, c */
    KM_SITE_4FD,  /* a, b, d */
    KM_SITE_4FDN  /* a, b, d */
} km_site_kind;

/* These take sites in any order. If memory runs out they do nothing, and arena.failed says so. */
void km_add_virtual_site(km_parameters *parameters, km_site_kind kind, int atom, const int parents[],
                         const double values[]);
/* The weights are divided by their sum. NULL makes them equal. */
void km_add_average_site(km_parameters *parameters, int atom, int n_parents, const int parents[],
                         const double weights[]);

/* Checks the sites, sorts them after their parents, marks their atoms, bonds them into their parents' molecules and
 * puts them in their places. The molecules need not be whole in `box`, which may be NULL. */
km_status km_finish_virtual_sites(km_structure *structure, km_parameters *parameters, const km_mat3 *box,
                                  km_error *err);

/* For a span of finished sites, in whole molecules. The second leaves no force on them. */
void km_place_virtual_sites(const km_virtual_sites *all, km_span sites, km_vec3 positions[]);
void km_pass_on_site_forces(const km_virtual_sites *all, km_span sites, const km_vec3 positions[], km_vec3 forces[]);

/* A site's velocity and acceleration are linear in these weighted sums of its parents' own. */
typedef struct km_site_sums {
    km_vec3 origin, u, v;
} km_site_sums;

void km_add_to_site_sums(km_site_sums *sums, const km_site_parent *parent, km_vec3 value);
km_vec3 km_site_velocity(const km_virtual_site *site, km_site_sums positions, km_site_sums velocities);
km_vec3 km_site_acceleration(const km_virtual_site *site, km_site_sums positions, km_site_sums velocities,
                             km_site_sums accelerations);

#endif
