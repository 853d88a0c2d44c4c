/* A prmtop's extra points, whose constructions follow from the lengths of their bonds. */
#ifndef KM_FORMATS_STRUCTURE_EXTRA_POINTS_H
#define KM_FORMATS_STRUCTURE_EXTRA_POINTS_H

#include "molecule/parameters.h"
#include "molecule/structure.h"

/* For a connected structure in which they are marked as virtual: adds their constructions, and drops their bonds' and
 * angles' terms. Any but those of four-site and five-site waters are refused. */
km_status km_construct_extra_points(const km_structure *structure, km_parameters *parameters, km_error *err);

#endif
