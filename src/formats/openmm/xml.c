#include "formats/openmm/xml.h"

#include "base/text/text.h"

#include <expat.h>
#include <string.h>

typedef struct walker {
    const km_xml_grammar *grammar;
    void *user;
    km_xml_cursor *cursor;
    km_error *err;

    km_arena arena;
    km_text text;
    XML_Parser parser;
    km_status status;
    const km_xml_element *open[KM_XML_DEPTH + 1]; /* NULL inside an opaque one */
    int depth;
    char *content;
    size_t content_size;
} walker;

static const km_xml_element document = {.tag = ""};

const char *km_xml_attribute(const km_xml_cursor *cursor, const char *name)
{
    for (const char **pair = cursor->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}

static void locate(const walker *w)
{
    km_error_prefix(w->err, "%s, line %lu: ", w->text.path, (unsigned long)XML_GetCurrentLineNumber(w->parser));
}

static void stop_unless_ok(walker *w, km_status status)
{
    w->status = status;
    if (status == KM_OK)
        return;
    locate(w);
    XML_StopParser(w->parser, XML_FALSE);
}

static km_status add_content(walker *w, const char *text, size_t size)
{
    if (w->content_size + size > KM_XML_BYTES)
        return km_fail(w->err, KM_ERR_INPUT, "its entities expand to more than %d MB", KM_XML_BYTES >> 20);
    if (!KM_RESERVE(&w->arena, w->content, w->content_size + size + 1))
        return km_no_memory(w->err, "its text");
    memcpy(w->content + w->content_size, text, size);
    w->content_size += size;
    w->content[w->content_size] = '\0';
    return KM_OK;
}

static const km_xml_element *find_element(const km_xml_grammar *grammar, const char *parent, const char *tag)
{
    for (const km_xml_element *e = grammar->elements; e < grammar->elements + grammar->n_elements; e++)
        if (strcmp(e->parent, parent) == 0 && strcmp(e->tag, tag) == 0)
            return e;
    return NULL;
}

static km_status open_element(walker *w)
{
    if (w->depth == KM_XML_DEPTH)
        return km_fail(w->err, KM_ERR_INPUT, "elements are nested more than %d deep", KM_XML_DEPTH);
    if (XML_GetSpecifiedAttributeCount(w->parser) > 2 * KM_XML_ATTRIBUTES)
        return km_fail(w->err, KM_ERR_INPUT, "<%.60s> has more than %d attributes", w->cursor->tag, KM_XML_ATTRIBUTES);
    const km_xml_element *parent = w->open[w->depth];
    w->open[++w->depth] = NULL;
    if (!parent || parent->is_opaque)
        return KM_OK;
    const km_xml_element *element = w->open[w->depth] = find_element(w->grammar, parent->tag, w->cursor->tag);
    if (!element)
        return w->grammar->refuse(w->user, parent->tag);
    w->content_size = 0;
    if (element->has_content)
        KM_TRY(add_content(w, "", 0));
    return element->on_open ? element->on_open(w->user) : KM_OK;
}

/* expat may still call these after it has been stopped. */

static void XMLCALL handle_start(void *user, const XML_Char *tag, const XML_Char **attributes)
{
    walker *w = user;
    *w->cursor = (km_xml_cursor){.tag = tag, .attributes = attributes};
    if (w->status == KM_OK)
        stop_unless_ok(w, open_element(w));
}

static void XMLCALL handle_text(void *user, const XML_Char *text, int size)
{
    walker *w = user;
    if (w->status == KM_OK && w->open[w->depth] && w->open[w->depth]->has_content)
        stop_unless_ok(w, add_content(w, text, (size_t)size));
}

static void XMLCALL handle_end(void *user, const XML_Char *tag)
{
    walker *w = user;
    if (w->status != KM_OK)
        return;
    const km_xml_element *closed = w->open[w->depth--];
    *w->cursor = (km_xml_cursor){.tag = tag, .content = w->content};
    if (closed && closed->on_close)
        stop_unless_ok(w, closed->on_close(w->user));
}

/* Without these two, expat leaves out such an entity's elements and says nothing. */

static void XMLCALL handle_unknown_entity(void *user, const XML_Char *name, int is_parameter)
{
    walker *w = user;
    if (w->status == KM_OK && !is_parameter)
        stop_unless_ok(w,
                       km_fail(w->err, KM_ERR_INPUT,
                               "the entity '%.80s' lies outside this file, and is not read; put its text here", name));
}

static int XMLCALL handle_external_entity(XML_Parser parser, const XML_Char *context __attribute__((unused)),
                                          const XML_Char *base __attribute__((unused)), const XML_Char *system_name,
                                          const XML_Char *public_name __attribute__((unused)))
{
    handle_unknown_entity(XML_GetUserData(parser), system_name, false);
    return XML_STATUS_ERROR;
}

static km_status explain_failure(const walker *w)
{
    const enum XML_Error code = XML_GetErrorCode(w->parser);
    if (code == XML_ERROR_NO_MEMORY)
        return km_no_memory(w->err, w->text.path);
    km_write_error(w->err, "this is not valid XML: %s", XML_ErrorString(code));
    locate(w);
    return KM_ERR_INPUT;
}

static km_status walk(walker *w, const char *path)
{
    KM_TRY(km_text_read(path, KM_XML_BYTES, &w->arena, &w->text, w->err));
    w->parser = XML_ParserCreate(NULL);
    if (!w->parser)
        return km_no_memory(w->err, path);
    XML_SetUserData(w->parser, w);
    XML_SetElementHandler(w->parser, handle_start, handle_end);
    XML_SetCharacterDataHandler(w->parser, handle_text);
    XML_SetSkippedEntityHandler(w->parser, handle_unknown_entity);
    XML_SetExternalEntityRefHandler(w->parser, handle_external_entity);
    if (XML_Parse(w->parser, w->text.data, (int)w->text.size, XML_TRUE) != XML_STATUS_OK && w->status == KM_OK)
        w->status = explain_failure(w);
    XML_ParserFree(w->parser);
    return w->status;
}

km_status km_read_xml(const char *path, const km_xml_grammar *grammar, void *user, km_xml_cursor *cursor, km_error *err)
{
    walker w = {.grammar = grammar, .user = user, .cursor = cursor, .err = err, .open = {&document}};
    const km_status status = walk(&w, path);
    km_arena_free(&w.arena);
    return status;
}
