/* The files of page/, which the build puts into the library, and the HTML file that is made of them. */
#ifndef KM_SIMULATION_REPORT_PAGE_H
#define KM_SIMULATION_REPORT_PAGE_H

#include "base/error.h"

#include <jansson.h>

typedef struct km_page_part {
    const char *name;
    const unsigned char *text;
} km_page_part;

/* Ends with a part that has no name. */
extern const km_page_part km_page_parts[];

/* Writes page.html, with each {{NAME}} in it replaced by that part, and {{data}} by the document. */
km_status km_write_page(const char *path, const json_t *document, km_error *err);

#endif
