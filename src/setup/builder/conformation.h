/* The torsions and puckers that a linker is sketched with. */
#ifndef KM_SETUP_BUILDER_CONFORMATION_H
#define KM_SETUP_BUILDER_CONFORMATION_H

#include "setup/builder/draft.h"

/* The same choice gives the same conformation. */
typedef struct km_linker_choice {
    km_random random;
    double disorder; /* from 0 to 1: the chance that a bond or a suite which may choose is not the ideal one */
    double south;    /* the chance that an unpaired ribose between the nodes is C2'-endo, which reaches further */
} km_linker_choice;

/* Gives the rows of each residue from `start` to `end` positions in a frame of their own. */
void km_grow_chain(const km_structure_draft *draft, int start, int end, km_linker_choice choice,
                   km_vec3 rows[][KM_MAX_SHAPE_ROWS]);

#endif
