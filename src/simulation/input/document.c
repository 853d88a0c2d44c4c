#include "simulation/input/document.h"

#include "base/map.h"
#include "base/text/text.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* The tree */

/* A large input has a million small pieces, too many to give each a block of the arena. */
static void *allocate(km_document *document, size_t size)
{
    enum { BLOCK = 1 << 16, ALIGNMENT = sizeof(double) };
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > BLOCK / 16)
        return km_arena_alloc(&document->arena, size, 1);
    if (size > document->spare_size) {
        char *block = KM_NEW(&document->arena, char, BLOCK);
        if (!block)
            return NULL;
        document->spare = block;
        document->spare_size = BLOCK;
    }
    document->spare_size -= size;
    return document->spare + document->spare_size;
}

static km_status copy_text(km_document *document, const char *text, size_t length, const char **out, km_error *err)
{
    char *copy = allocate(document, length + 1);
    if (!copy)
        return km_no_memory(err, "the input");
    *out = memcpy(copy, text, length);
    return KM_OK;
}

static km_status new_node(km_document *document, km_node contents, km_node **out, km_error *err)
{
    if (++document->n_nodes > KM_DOCUMENT_NODES)
        return km_fail(err, KM_ERR_INPUT, "the input has more than %d keys and values once its aliases are expanded",
                       KM_DOCUMENT_NODES);
    *out = allocate(document, sizeof **out);
    if (!*out)
        return km_no_memory(err, "the input");
    **out = contents;
    return KM_OK;
}

static void append(km_node *parent, km_node *child)
{
    child->parent = parent;
    child->next = NULL;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
}

static void detach(km_node *parent, const km_node *unwanted)
{
    km_node *child = parent->first;
    parent->first = parent->last = NULL;
    parent->count = 0;
    for (km_node *next; child; child = next) {
        next = child->next;
        if (child != unwanted)
            append(parent, child);
    }
}

static km_node *child_named(const km_node *mapping, const char *name)
{
    km_node *child = mapping->first;
    while (child && strcmp(child->name, name) != 0)
        child = child->next;
    return child;
}

const km_node *km_node_first(const km_node *node) { return node ? node->first : NULL; }

const km_node *km_node_find(const km_node *mapping, const char *name)
{
    const km_node *child = mapping && mapping->shape == KM_MAPPING ? child_named(mapping, name) : NULL;
    return child && child->shape != KM_NULL ? child : NULL;
}

const km_node *km_node_given(const km_node *mapping, const char *name)
{
    const km_node *child = km_node_find(mapping, name);
    return child && !child->is_recorded ? child : NULL;
}

static void prefix_source(const char *source, int line, km_error *err)
{
    if (line > 0)
        km_error_prefix(err, "%s:%d: ", source, line);
    else
        km_error_prefix(err, "%.200s: ", source);
}

void km_node_locate(const km_node *node, km_error *err)
{
    for (const km_node *part = node; part->parent; part = part->parent) {
        const char *separator = part == node ? ": " : ".";
        int index = 0;
        for (const km_node *sibling = part->parent->first; sibling != part; sibling = sibling->next)
            index++;
        if (part->name)
            km_error_prefix(err, "%.80s%s", part->name, separator);
        else
            km_error_prefix(err, "%d%s", index, separator);
    }
    prefix_source(node->source, node->line, err);
}

km_status km_node_blame(const km_node *node, km_status status, km_error *err)
{
    if (status != KM_OK)
        km_node_locate(node, err);
    return status;
}

void km_document_free(km_document *document)
{
    km_arena_free(&document->arena);
    *document = (km_document){0};
}

/* From libyaml's events to nodes. Its own loader has no limits, and keeps duplicate keys. */

typedef struct loader {
    km_document *document;
    const char *source;
    bool has_lines;
    int line; /* of the event, or of the fault */
    yaml_parser_t parser;
    yaml_event_t event;
    km_map anchors; /* from a name to a place in `anchored` */
    km_node **anchored;
    int n_anchored;
} loader;

static km_status next_event(loader *from, km_error *err)
{
    yaml_event_delete(&from->event);
    const yaml_parser_t *parser = &from->parser;
    const bool parsed = yaml_parser_parse(&from->parser, &from->event);
    const yaml_mark_t mark = parsed ? from->event.start_mark : parser->problem_mark;
    from->line = from->has_lines ? (int)mark.line + 1 : 0;
    if (parsed)
        return KM_OK;
    if (parser->error == YAML_MEMORY_ERROR)
        return km_no_memory(err, "the input");
    if (parser->error == YAML_READER_ERROR) {
        from->line = 0;
        return km_fail(err, KM_ERR_INPUT, "%s at byte %zu; save it as UTF-8 text", parser->problem,
                       parser->problem_offset);
    }
    km_write_error(err, "this is not valid YAML: %s in column %zu", parser->problem, mark.column + 1);
    if (parser->context && from->has_lines)
        km_error_append(err, " (%s from line %zu)", parser->context, parser->context_mark.line + 1);
    km_error_append(err, "; indent with spaces, close each bracket, and quote text that holds : , # or *");
    return KM_ERR_INPUT;
}

static km_status check_depth(int depth, km_error *err)
{
    return depth > KM_DOCUMENT_DEPTH
               ? km_fail(err, KM_ERR_INPUT, "lists and mappings are nested more than %d deep", KM_DOCUMENT_DEPTH)
               : KM_OK;
}

static km_status copy_tree(km_document *document, const km_node *original, int depth, km_node **out, km_error *err)
{
    KM_TRY(check_depth(depth, err));
    document->copied_bytes += original->text ? strlen(original->text) : 0;
    if (document->copied_bytes > KM_DOCUMENT_COPIED_BYTES)
        return km_fail(err, KM_ERR_INPUT, "the input has more than %d MB of text once its aliases are expanded",
                       KM_DOCUMENT_COPIED_BYTES >> 20);
    const km_node bare = {.shape = original->shape,
                          .source = original->source,
                          .line = original->line,
                          .name = original->name,
                          .text = original->text};
    KM_TRY(new_node(document, bare, out, err));
    KM_EACH (child, original) {
        km_node *copy;
        KM_TRY(copy_tree(document, child, depth + 1, &copy, err));
        append(*out, copy);
    }
    return KM_OK;
}

static km_status load_alias(loader *from, int depth, km_node **out, km_error *err)
{
    const char *name = (const char *)from->event.data.alias.anchor;
    const int *place = km_map_find(&from->anchors, name, strlen(name));
    if (!place || !from->anchored[*place])
        return km_fail(err, KM_ERR_INPUT, "*%.80s refers to no anchor that is complete here", name);
    KM_TRY(copy_tree(from->document, from->anchored[*place], depth, out, err));
    (*out)->name = NULL;
    return KM_OK;
}

static km_status load_scalar(loader *from, km_node *node, km_error *err)
{
    const char *text = (const char *)from->event.data.scalar.value;
    const size_t length = from->event.data.scalar.length;
    if (strlen(text) != length)
        return km_fail(err, KM_ERR_INPUT, "a value holds a NUL character");
    const char *const nulls[] = {"", "~", "null", "Null", "NULL"};
    node->shape = KM_SCALAR;
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++)
        if (from->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE && strcmp(text, nulls[i]) == 0)
            node->shape = KM_NULL;
    return copy_text(from->document, text, length, &node->text, err);
}

static km_status load_node(loader *from, int depth, km_node **out, km_error *err);

static km_status load_list(loader *from, int depth, km_node *list, km_error *err)
{
    list->shape = KM_LIST;
    while (true) {
        KM_TRY(next_event(from, err));
        if (from->event.type == YAML_SEQUENCE_END_EVENT)
            return KM_OK;
        km_node *item;
        KM_TRY(load_node(from, depth + 1, &item, err));
        append(list, item);
    }
}

/* The entries are copied, since the other mapping may have an anchor. */
static km_status merge_one(km_document *document, km_node *mapping, const km_node *other, int depth, km_error *err)
{
    if (other->shape != KM_MAPPING)
        return km_fail(err, KM_ERR_INPUT, "<< takes a mapping, or a list of them");
    KM_EACH (child, other) {
        if (mapping->count > KM_DOCUMENT_KEYS || child_named(mapping, child->name))
            continue;
        km_node *copy;
        KM_TRY(copy_tree(document, child, depth + 1, &copy, err));
        append(mapping, copy);
    }
    return KM_OK;
}

/* "<<: *anchor" brings in those keys of another mapping that this one lacks. In a list, the earlier mappings win. */
static km_status merge(km_document *document, km_node *mapping, int depth, km_error *err)
{
    const km_node *others = child_named(mapping, "<<");
    if (!others)
        return KM_OK;
    detach(mapping, others);
    if (others->shape != KM_LIST)
        return merge_one(document, mapping, others, depth, err);
    KM_EACH (other, others)
        KM_TRY(merge_one(document, mapping, other, depth, err));
    return KM_OK;
}

static km_status load_entry(loader *from, int depth, km_node *mapping, km_error *err)
{
    enum { LONGEST_KEY = 100 };
    km_node *key, *value;
    KM_TRY(load_node(from, depth, &key, err));
    if (!key->text)
        return km_fail(err, KM_ERR_INPUT, "a key must be a word, not a list or a mapping");
    if (strlen(key->text) > LONGEST_KEY)
        return km_fail(err, KM_ERR_INPUT, "'%.40s...' is too long for a key", key->text);
    const km_node *earlier = child_named(mapping, key->text);
    if (earlier)
        return km_fail(err, KM_ERR_INPUT, "the key '%s' is given twice (first on line %d); keep one", key->text,
                       earlier->line);
    KM_TRY(next_event(from, err));
    KM_TRY(load_node(from, depth, &value, err));
    value->name = key->text;
    value->line = key->line;
    append(mapping, value);
    return KM_OK;
}

static km_status load_mapping(loader *from, int depth, km_node *mapping, km_error *err)
{
    mapping->shape = KM_MAPPING;
    KM_TRY(next_event(from, err));
    while (from->event.type != YAML_MAPPING_END_EVENT && mapping->count <= KM_DOCUMENT_KEYS) {
        KM_TRY(load_entry(from, depth + 1, mapping, err));
        KM_TRY(next_event(from, err));
    }
    KM_TRY(merge(from->document, mapping, depth, err));
    if (mapping->count > KM_DOCUMENT_KEYS || from->event.type != YAML_MAPPING_END_EVENT)
        return km_fail(err, KM_ERR_INPUT, "a mapping has more than %d keys", KM_DOCUMENT_KEYS);
    return KM_OK;
}

/* An alias means the last anchor of its name to have begun. Its place stays NULL until its node is complete. */
static km_status begin_anchor(loader *from, const char *name, km_error *err)
{
    if (!KM_RESERVE(&from->document->arena, from->anchored, from->n_anchored + 1) ||
        !km_map_put(&from->anchors, &from->document->arena, name, strlen(name), from->n_anchored))
        return km_no_memory(err, "the input");
    from->anchored[from->n_anchored++] = NULL;
    return KM_OK;
}

/* Loads the node that the current event starts. */
static km_status load_node(loader *from, int depth, km_node **out, km_error *err)
{
    const yaml_event_type_t type = from->event.type;
    if (type == YAML_ALIAS_EVENT)
        return load_alias(from, depth, out, err);
    KM_TRY(check_depth(depth, err));
    KM_TRY(new_node(from->document, (km_node){.source = from->source, .line = from->line}, out, err));

    /* The three kinds of event begin alike, with an anchor and a tag. */
    const char *anchor = (const char *)from->event.data.scalar.anchor;
    if (from->event.data.scalar.tag)
        return km_fail(err, KM_ERR_INPUT, "YAML tags (!name) are not supported");
    const int place = anchor ? from->n_anchored : -1;
    if (anchor)
        KM_TRY(begin_anchor(from, anchor, err));

    if (type == YAML_SCALAR_EVENT)
        KM_TRY(load_scalar(from, *out, err));
    else
        KM_TRY((type == YAML_SEQUENCE_START_EVENT ? load_list : load_mapping)(from, depth, *out, err));
    if (place >= 0)
        from->anchored[place] = *out;
    return KM_OK;
}

static km_status load_stream(loader *from, km_node **out, km_error *err)
{
    KM_TRY(next_event(from, err)); /* the stream's start */
    KM_TRY(next_event(from, err)); /* the document's */
    if (from->event.type == YAML_STREAM_END_EVENT)
        return new_node(from->document, (km_node){.shape = KM_NULL, .source = from->source}, out, err);
    KM_TRY(next_event(from, err));
    KM_TRY(load_node(from, 1, out, err));
    KM_TRY(next_event(from, err)); /* the document's end */
    KM_TRY(next_event(from, err));
    if (from->event.type != YAML_STREAM_END_EVENT)
        return km_fail(err, KM_ERR_INPUT, "a second YAML document starts here; an input is one document");
    return KM_OK;
}

static km_status load(loader from, const char *text, km_node **out, km_error *err)
{
    if (strstr(text, "\n%TAG")) /* before libyaml, which compares each with all the others */
        return km_fail(err, KM_ERR_INPUT, "%.200s: YAML tags (%%TAG) are not supported", from.source);
    if (!yaml_parser_initialize(&from.parser))
        return km_no_memory(err, "the input");
    yaml_parser_set_input_string(&from.parser, (const unsigned char *)text, strlen(text));
    const km_status status = load_stream(&from, out, err);
    if (status != KM_OK)
        prefix_source(from.source, from.line, err);
    yaml_event_delete(&from.event);
    yaml_parser_delete(&from.parser);
    return status;
}

km_status km_document_read(km_document *document, const char *path, km_error *err)
{
    *document = (km_document){0};
    km_text text;
    KM_TRY(km_text_read(path, KM_DOCUMENT_BYTES, &document->arena, &text, err));
    return km_document_parse(document, text.data, path, err);
}

km_status km_document_parse(km_document *document, const char *text, const char *source, km_error *err)
{
    document->text = text;
    KM_TRY(load((loader){.document = document, .source = source, .has_lines = true}, text, &document->root, err));
    if (document->root->shape == KM_NULL)
        document->root->shape = KM_MAPPING;
    if (document->root->shape != KM_MAPPING)
        return km_node_fail(document->root, err, "an input is a YAML mapping, with keys such as `molecules:`");
    return KM_OK;
}

/* --set */

static bool is_index(const char *part) { return part[strspn(part, "0123456789")] == '\0'; }

/* The child that one part of a path names. If there is none yet, a null one is added, unless `source` is NULL. */
static km_status descend(km_document *document, km_node *parent, const char *part, const char *source, km_node **out,
                         km_error *err)
{
    if (*part == '\0')
        return km_fail(err, KM_ERR_INPUT, "its path has an empty part");
    if (parent->shape == KM_NULL && source)
        parent->shape = is_index(part) ? KM_LIST : KM_MAPPING;
    if (parent->shape == KM_SCALAR)
        return km_fail(err, KM_ERR_INPUT, "what comes before '%s' is a single value, with no parts", part);

    if (parent->shape == KM_LIST) {
        long index = strtol(part, NULL, 10);
        if (!is_index(part) || index > parent->count)
            return km_fail(err, KM_ERR_INPUT,
                           "'%s' is no place in a list of %d; count from 0, and use %d to add an item", part,
                           parent->count, parent->count);
        for (*out = parent->first; index > 0; index--)
            *out = (*out)->next;
    } else {
        *out = child_named(parent, part);
    }
    if (!*out && source) {
        KM_TRY(
            new_node(document, (km_node){.source = source, .name = parent->shape == KM_LIST ? NULL : part}, out, err));
        append(parent, *out);
    }
    return KM_OK;
}

/* The same for a whole path, which is cut into its parts in place. */
static km_status follow(km_document *document, char *path, const char *source, km_node **out, km_error *err)
{
    *out = document->root;
    for (char *part = path, *rest; part && *out; part = rest) {
        rest = strchr(part, '.');
        if (rest)
            *rest++ = '\0';
        KM_TRY(descend(document, *out, part, source, out, err));
    }
    return KM_OK;
}

static km_status place(km_document *document, char *path, km_node *value, km_error *err)
{
    const bool removing = value->shape == KM_NULL;
    km_node *target;
    KM_TRY(follow(document, path, removing ? NULL : value->source, &target, err));
    if (target && removing) {
        detach(target->parent, target);
    } else if (target) {
        value->name = target->name;
        value->parent = target->parent;
        value->next = target->next;
        *target = *value;
        for (km_node *child = target->first; child; child = child->next)
            child->parent = target;
    }
    return KM_OK;
}

km_status km_document_set(km_document *document, const char *setting, km_error *err)
{
    const size_t size = strlen(setting) + sizeof "--set ";
    char *source = allocate(document, size), *path = km_arena_string(&document->arena, setting);
    if (!source || !path)
        return km_no_memory(err, "the input");
    snprintf(source, size, "--set %s", setting);

    char *equals = strchr(path, '=');
    if (!equals || equals[1] == '\0')
        return km_fail(err, KM_ERR_INPUT, "%.200s: write path.to.key=value, or path.to.key=null to remove it", source);
    *equals = '\0';
    km_node *value;
    KM_TRY(load((loader){.document = document, .source = source}, equals + 1, &value, err));
    const km_status status = place(document, path, value, err);
    if (status != KM_OK)
        prefix_source(source, 0, err);
    return status;
}

km_status km_document_default(km_document *document, km_node *mapping, const char *name, const char *value,
                              const char *source, km_node **added, km_error *err)
{
    km_node *node = NULL;
    if (!child_named(mapping, name)) {
        KM_TRY(load((loader){.document = document, .source = source}, value, &node, err));
        node->name = name;
        append(mapping, node);
    }
    if (added)
        *added = node;
    return KM_OK;
}

km_status km_document_fill(km_document *document, const char *path, const char *value, km_error *err)
{
    static const char source[] = "the checkpoint's defaults";
    char *parts = km_arena_string(&document->arena, path);
    if (!parts)
        return km_no_memory(err, "the input");
    km_node *target;
    const km_status status = follow(document, parts, source, &target, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s: %.200s: ", source, path);
    if (status != KM_OK || target->shape != KM_NULL)
        return status;
    KM_TRY(copy_text(document, value, strlen(value), &target->text, err));
    target->shape = KM_SCALAR;
    target->is_recorded = true;
    return KM_OK;
}
