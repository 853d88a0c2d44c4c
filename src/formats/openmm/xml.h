/* An XML file, read by expat against a table of the elements that it may hold. */
#ifndef KM_FORMATS_OPENMM_XML_H
#define KM_FORMATS_OPENMM_XML_H

#include "base/error.h"

#include <stddef.h>

enum { KM_XML_BYTES = 64 << 20, KM_XML_DEPTH = 16, KM_XML_ATTRIBUTES = 256 };

/* What the handlers see of the element at hand. */
typedef struct km_xml_cursor {
    const char *tag;
    const char **attributes; /* when it opens: names and values in turn, and then NULL */
    char *content;           /* when it closes: its text, if it `has_content` */
} km_xml_cursor;

typedef struct km_xml_element {
    const char *parent, *tag; /* the root's parent is "" */
    km_status (*on_open)(void *user), (*on_close)(void *user);
    bool has_content;
    bool is_opaque; /* whatever it holds is passed over */
} km_xml_element;

typedef struct km_xml_grammar {
    const km_xml_element *elements;
    size_t n_elements;
    /* Says why an element that the table lacks is refused. */
    km_status (*refuse)(void *user, const char *parent);
} km_xml_grammar;

/* The handlers write their failures to `err`, and the file and line are put before them. */
km_status km_read_xml(const char *path, const km_xml_grammar *grammar, void *user, km_xml_cursor *cursor,
                      km_error *err);

/* NULL if it is absent. */
const char *km_xml_attribute(const km_xml_cursor *cursor, const char *name);

#endif
