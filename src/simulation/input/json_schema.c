/* The table of keys as a JSON Schema, for editors.
 * Draft 7, which is the one that editors know best. json_pack gives NULL if memory runs out or a part is NULL, so a
 * failure travels up to the root. */
#include "simulation/input/keys.h"
#include "simulation/json/builder.h"

#include <kinemol/input.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* These two take over both arguments, and return the first, or NULL. */
static json_t *with(json_t *object, const char *name, json_t *value)
{
    if (json_object_set_new(object, name, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *followed_by(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

/* Values */

static json_t *choice_as_written(const km_choice *choice)
{
    const bool is_true = strcmp(choice->name, "true") == 0;
    return is_true || strcmp(choice->name, "false") == 0 ? json_boolean(is_true) : json_string(choice->name);
}

/* The reader ignores the case of a choice, and a schema's patterns have no flag for that. */
static json_t *choice_schema(const km_choice *choice)
{
    char pattern[256] = "";
    size_t used = 0;
    for (const char *c = choice->name; *c && used + sizeof "[xX]" <= sizeof pattern; c++)
        used += (size_t)(isalpha(*c) ? snprintf(pattern + used, sizeof "[xX]", "[%c%c]", tolower(*c), toupper(*c))
                                     : snprintf(pattern + used, sizeof "[x]", "[%c]", *c));
    return json_pack("{s:[{s:o, s:s}, {s:s, s:s++}]}", "anyOf", "const", choice_as_written(choice), "description",
                     choice->help, "type", "string", "pattern", "^", pattern, "$");
}

static json_t *choices_schema(const km_choice choices[])
{
    json_t *list = json_array();
    for (const km_choice *choice = choices; choice->name; choice++)
        list = followed_by(list, choice_schema(choice));
    return json_pack("{s:o}", "anyOf", list);
}

/* A number with a unit is a string, and so is 1e6 to a parser of YAML 1.1. */
static json_t *number_schema(const km_key *key)
{
    const bool is_integer = key->kind == KM_INTEGER;
    const bool is_signed = !is_integer && !(key->flags & (KM_POSITIVE | KM_NOT_NEGATIVE));
    json_t *schema = json_pack("{s:[s, s], s:s++}", "type", is_integer ? "integer" : "number", "string", "pattern",
                               is_signed ? "^ *[-+]?" : "^ *[+]?", "[.]?[0-9]", is_integer ? "[-+.0-9eE]*$" : "");
    return is_signed ? schema
                     : with(schema, key->flags & KM_POSITIVE ? "exclusiveMinimum" : "minimum", json_integer(0));
}

static json_t *mapping_schema(const km_key keys[]);

static json_t *item_schema(const km_key *key)
{
    switch (key->kind) {
    case KM_NUMBER:
    case KM_JOINT_NUMBER:
    case KM_INTEGER:
        return number_schema(key);
    case KM_TEXT:
        return json_pack("{s:[s, s, s], s:i}", "type", "string", "number", "boolean", "minLength", 1);
    case KM_CHOICE:
        return choices_schema(key->choices);
    case KM_SECTION:
        return mapping_schema(key->keys);
    }
    return NULL;
}

static json_t *list_schema(const km_key *key)
{
    json_t *schema = json_pack("{s:s, s:o}", "type", "array", "items", item_schema(key));
    if (!key->lengths[0])
        return schema;
    json_t *lengths = json_array();
    for (int i = 0; i < 2 && key->lengths[i]; i++)
        lengths =
            followed_by(lengths, json_pack("{s:i, s:i}", "minItems", key->lengths[i], "maxItems", key->lengths[i]));
    return with(schema, "anyOf", lengths);
}

static json_t *description(const km_key *key)
{
    return key->unit ? json_sprintf("%s (a bare number is in %s)", key->help, key->unit) : json_string(key->help);
}

/* A null stands for an absent key. With if and else, and not anyOf, a validator points at the faulty part. */
static json_t *value_schema(const km_key *key)
{
    json_t *value = key->flags & KM_MANY ? list_schema(key) : item_schema(key);
    if (key->flags & KM_ONE_OR_MANY)
        value = json_pack("{s:{s:s}, s:o, s:o}", "if", "type", "array", "then", list_schema(key), "else", value);
    if (key->flags & KM_BY_NAME)
        value = json_pack("{s:s, s:{s:{s:s}, s:o}}", "type", "object", "additionalProperties", "if", "type", "null",
                          "else", value);
    return json_pack("{s:o, s:{s:s}, s:o}", "description", description(key), "if", "type", "null", "else", value);
}

/* Rules between the keys of one mapping */

static json_t *is_given(const char *name)
{
    return json_pack("{s:[s], s:{s:{s:{s:s}}}}", "required", name, "properties", name, "not", "type", "null");
}

static json_t *add_relations(json_t *rules, const km_key *key)
{
    if (key->flags & KM_REQUIRED && key->alternative)
        rules = followed_by(rules, json_pack("{s:[o, o]}", "anyOf", is_given(key->name), is_given(key->alternative)));
    else if (key->flags & KM_REQUIRED)
        rules = followed_by(rules, is_given(key->name));
    if (key->alternative)
        rules = followed_by(
            rules, json_pack("{s:o, s:{s:o}}", "if", is_given(key->name), "then", "not", is_given(key->alternative)));
    if (key->needs)
        rules = followed_by(rules, json_pack("{s:o, s:o}", "if", is_given(key->name), "then", is_given(key->needs)));
    return rules;
}

static json_t *is_chosen(const km_key *key, const km_choice *choice)
{
    json_t *named =
        json_pack("{s:[s], s:{s:o}}", "required", key->name, "properties", key->name, choice_schema(choice));
    if (choice != key->choices || key->flags & KM_REQUIRED)
        return named;
    return json_pack("{s:[o, {s:o}]}", "anyOf", named, "not", is_given(key->name));
}

/* The lists of keys that are in force in one mapping, innermost first, each with the choice key that led on from it. */
typedef struct key_scope {
    const km_key *keys, *decided;
    const struct key_scope *outer;
} key_scope;

static bool may_bring(const km_key keys[], const km_key *except, const char *name)
{
    for (const km_key *key = keys; key && key->name; key++) {
        if (strcmp(key->name, name) == 0)
            return true;
        for (const km_choice *choice = key->choices; key != except && choice && choice->name; choice++)
            if (may_bring(choice->keys, NULL, name))
                return true;
    }
    return false;
}

static bool may_apply(const key_scope *in, const char *name)
{
    return in && (may_bring(in->keys, in->decided, name) || may_apply(in->outer, name));
}

/* Adds, under the name of every key that one of these choices brings, `true` or, if it cannot apply, `false`. */
static json_t *add_brought_names(json_t *properties, const km_choice choices[], const key_scope *in)
{
    for (const km_choice *choice = choices; choice && choice->name; choice++)
        for (const km_key *key = choice->keys; key && key->name; key++) {
            if (!json_object_get(properties, key->name))
                properties = with(properties, key->name, json_boolean(may_apply(in, key->name)));
            properties = add_brought_names(properties, key->choices, in);
        }
    return properties;
}

/* What one list of keys asks of its mapping. `siblings` are the choices among which it was picked. */
static json_t *keys_schema(const km_key keys[], const km_choice siblings[], const key_scope *outer)
{
    json_t *properties = json_object(), *rules = json_array();
    for (const km_key *key = keys; key && key->name; key++) {
        properties = with(properties, key->name, value_schema(key));
        rules = add_relations(rules, key);
        const key_scope here = {keys, key, outer};
        bool brings_keys = false;
        for (const km_choice *choice = key->choices; choice && choice->name; choice++)
            brings_keys |= choice->keys != NULL;
        for (const km_choice *choice = key->choices; brings_keys && choice->name; choice++)
            rules = followed_by(rules, json_pack("{s:o, s:o}", "if", is_chosen(key, choice), "then",
                                                 keys_schema(choice->keys, key->choices, &here)));
    }
    const key_scope here = {keys, NULL, outer};
    for (const km_key *key = keys; key && key->name; key++)
        properties = add_brought_names(properties, key->choices, &here);
    json_t *schema = json_pack("{s:o}", "properties", add_brought_names(properties, siblings, &here));
    if (!rules || json_array_size(rules) > 0)
        return with(schema, "allOf", rules);
    json_decref(rules);
    return schema;
}

static json_t *mapping_schema(const km_key keys[])
{
    return with(with(keys_schema(keys, NULL, NULL), "type", json_string("object")), "additionalProperties",
                json_false());
}

km_status km_input_schema(char **json, km_error *err)
{
    json_t *schema =
        with(mapping_schema(km_input_keys), "$schema", json_string("http://json-schema.org/draft-07/schema#"));
    schema = with(schema, "title", json_sprintf("An input of kinemol %s", km_version()));
    *json = km_json_dump(schema, JSON_COMPACT);
    json_decref(schema);
    return *json ? KM_OK : km_no_memory(err, "the schema");
}
