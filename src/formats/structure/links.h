/* The links that a file declares, found among its sites. */
#ifndef KM_FORMATS_STRUCTURE_LINKS_H
#define KM_FORMATS_STRUCTURE_LINKS_H

#include "formats/structure/sites.h"

/* Chooses the alternate locations that covalent links need, and bonds the sites that are then kept. Links to symmetry
 * mates go to the records instead. */
void km_apply_links(km_site_reader *reader, const km_notes *notes);

#endif
