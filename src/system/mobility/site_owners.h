/* The groups that virtual sites are fixed in. */
#ifndef KM_SYSTEM_MOBILITY_SITE_OWNERS_H
#define KM_SYSTEM_MOBILITY_SITE_OWNERS_H

#include "system/mobility/cut.h"

/* A site whose parents one group owns becomes its last member, so that its terms within the group cost nothing. Returns
 * false if memory runs out. */
bool km_enrol_virtual_sites(km_cut *cut, const km_molecules *molecules);

#endif
