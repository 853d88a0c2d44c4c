/* A point, or the centre of mass of some atoms, as a force sees it. */
#ifndef KM_SYSTEM_RESTRAINTS_SITE_H
#define KM_SYSTEM_RESTRAINTS_SITE_H

#include "system/restraints/images.h"
#include "system/restraints/well.h"

typedef struct km_resolved_site {
    km_point point; /* if the set is empty */
    km_atom_set set;
    double *shares; /* of the force field's masses, so that a centre is the same in every mobility */
    km_vec3 edges;  /* of the box, to add to it; for a centre, the mean of its atoms' */
} km_resolved_site;

/* Finds the atoms of a restraint's sites, up to four, and the images to take them in. Fails if two are one place
 * wherever the atoms go, so that no direction leads from one to the other. The arrays belong to the system. */
km_status km_resolve_sites(km_system *system, int count, const km_site sites[], km_resolved_site out[], km_error *err);

km_vec3 km_site_position(const km_force_context *context, const km_resolved_site *site);
void km_add_at_site(km_force_context *context, const km_resolved_site *site, km_vec3 force);

#endif
