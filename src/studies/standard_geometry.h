/* The lengths and angles that `internal` freezes. */
#ifndef KM_STUDIES_STANDARD_GEOMETRY_H
#define KM_STUDIES_STANDARD_GEOMETRY_H

#include <kinemol/studies.h>

/* As km_state_standardize_geometry, by the parameters of other molecules that have the same atoms and terms. Replicas
 * that exchange their states exchange their shapes, so those with a tempered solute must freeze the real one's. */
km_status km_standardize_geometry_by(km_state *state, const km_molecules *molecules, km_error *err);

#endif
