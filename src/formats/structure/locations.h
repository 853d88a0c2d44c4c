/* The choice among alternate locations. A residue keeps its first, unless there is a reason for another. */
#ifndef KM_FORMATS_STRUCTURE_LOCATIONS_H
#define KM_FORMATS_STRUCTURE_LOCATIONS_H

#include "formats/structure/sites.h"

typedef struct km_location_choice {
    km_site_reader *reader;
    const km_notes *notes;
    km_map settled; /* the residues whose location may not change again */
} km_location_choice;

bool km_is_in_chosen_location(const km_site_reader *reader, int site);
bool km_can_choose_location(const km_location_choice *choice, int site);

/* Settles the site's residue on the site's location. If that is a change, a note gives the reason. */
void km_choose_location(km_location_choice *choice, int site, const char *reason);

/* Changes the locations that would overlap a ligand or break a chain, and brings the labels' `is_kept` up to date. */
void km_finish_location_choice(km_location_choice *choice);

#endif
