#include "simulation/input/schema.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The nearest known word */

enum { LONGEST_WORD = 40 };

static int smaller(int a, int b) { return a < b ? a : b; }

/* The edits that turn one word into the other, whatever their case. Swapping two neighbours is one edit. */
static int edit_distance(const char *a, const char *b)
{
    const int m = (int)strnlen(a, LONGEST_WORD), n = (int)strnlen(b, LONGEST_WORD);
    int edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (int i = 0; i <= m; i++)
        for (int j = 0; j <= n; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const bool same = tolower((unsigned char)a[i - 1]) == tolower((unsigned char)b[j - 1]);
            edits[i][j] = smaller(edits[i - 1][j - 1] + !same, smaller(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[m][n];
}

static const char *nearer(const char *word, const char *best, const char *candidate)
{
    return !best || edit_distance(word, candidate) < edit_distance(word, best) ? candidate : best;
}

/* The keys that apply in a mapping: its section's, and those that its choices bring */

enum { MOST_KEYS = 64 };

typedef struct scope {
    const km_key *keys[MOST_KEYS];
    int count;
} scope;

static const km_key *find_key(const scope *in, const char *name)
{
    for (int i = 0; i < in->count; i++)
        if (strcmp(in->keys[i]->name, name) == 0)
            return in->keys[i];
    return NULL;
}

static void list_choices(const km_choice choices[], km_error *err)
{
    for (const km_choice *choice = choices; choice->name; choice++)
        km_error_append(err, "%s%s", choice == choices ? "" : ", ", choice->name);
}

static km_status find_choice(const km_node *node, const km_key *key, const km_choice **out, km_error *err)
{
    const char *text = node->shape == KM_SCALAR ? node->text : "a list or mapping";
    for (*out = key->choices; (*out)->name; ++*out)
        if (strcasecmp((*out)->name, text) == 0)
            break;
    if ((*out)->name)
        return KM_OK;
    km_write_error(err, "'%.80s' is not known; the choices are ", text);
    list_choices(key->choices, err);
    km_node_locate(node, err);
    return KM_ERR_INPUT;
}

/* NULL if a required choice is missing. */
static km_status choice_made(const km_node *mapping, const km_key *key, const km_choice **out, km_error *err)
{
    const km_node *given = km_node_find(mapping, key->name);
    *out = key->flags & KM_REQUIRED ? NULL : key->choices;
    return given ? find_choice(given, key, out, err) : KM_OK;
}

static km_status gather(const km_node *mapping, const km_key keys[], scope *into, km_error *err)
{
    for (const km_key *key = keys; key && key->name && into->count < MOST_KEYS; key++) {
        into->keys[into->count++] = key;
        if (key->kind != KM_CHOICE || key->flags & KM_ONE_OR_MANY)
            continue;
        const km_choice *choice;
        KM_TRY(choice_made(mapping, key, &choice, err));
        if (choice)
            KM_TRY(gather(mapping, choice->keys, into, err));
    }
    return KM_OK;
}

/* The first of these choices that would bring the named key, directly or through further choices; or NULL. */
static const km_choice *choice_that_brings(const km_choice choices[], const char *name)
{
    for (const km_choice *choice = choices; choice && choice->name; choice++)
        for (const km_key *brought = choice->keys; brought && brought->name; brought++)
            if (strcmp(brought->name, name) == 0 || choice_that_brings(brought->choices, name))
                return choice;
    return NULL;
}

/* The default is not named, since another section may change it, as `solvate` does the nonbonded method. */
static km_status ask_for_choice(const km_node *node, const km_key *key, const km_choice *first, km_error *err)
{
    km_write_error(err, "this key does not apply unless `%s` is given as %s", key->name, first->name);
    for (const km_choice *other = first; (other = choice_that_brings(other + 1, node->name));)
        km_error_append(err, " or %s", other->name);
    km_error_append(err, "; add that, or remove it");
    km_node_locate(node, err);
    return KM_ERR_INPUT;
}

static km_status refuse_key(const km_node *node, const scope *in, km_error *err)
{
    for (int i = in->count - 1; i >= 0; i--) {
        const km_key *key = in->keys[i];
        const km_choice *other = choice_that_brings(key->choices, node->name), *made;
        if (!other)
            continue;
        KM_TRY(choice_made(node->parent, key, &made, err));
        if (!made)
            return KM_OK; /* the missing choice is the fault, and is reported next */
        if (!km_node_find(node->parent, key->name))
            return ask_for_choice(node, key, other, err);
        return km_node_fail(node, err, "this key does not apply with `%s: %s` (it would with `%s: %s`); remove it",
                            key->name, made->name, key->name, other->name);
    }
    const char *nearest = NULL;
    for (int i = 0; i < in->count; i++)
        nearest = nearer(node->name, nearest, in->keys[i]->name);
    km_write_error(err, "unknown key; the nearest known key is '%s'", nearest);
    if (strchr(node->name, ':'))
        km_error_append(err, " (YAML needs a space after the colon)");
    else if (node->shape == KM_NULL)
        km_error_append(err, " (inside braces a comma ends a value, unless the value is quoted)");
    km_node_locate(node, err);
    return KM_ERR_INPUT;
}

static km_status check_relations(const km_node *mapping, const km_key *key, km_error *err)
{
    const km_node *given = km_node_find(mapping, key->name);
    const bool has_alternative = key->alternative && km_node_find(mapping, key->alternative);
    if (given && has_alternative)
        return km_node_fail(given, err, "give '%s' or '%s', not both", key->name, key->alternative);
    if (given && key->needs && !km_node_find(mapping, key->needs))
        return km_node_fail(given, err, "this key applies only together with '%s'", key->needs);
    if (given || has_alternative || !(key->flags & KM_REQUIRED))
        return KM_OK;

    km_write_error(err, "'%s' is missing (%s)", key->name, key->help);
    if (key->alternative)
        km_error_append(err, "; give it or '%s'", key->alternative);
    if (key->choices) {
        km_error_append(err, "; the choices are ");
        list_choices(key->choices, err);
    }
    km_node_locate(mapping, err);
    return KM_ERR_INPUT;
}

/* Values */

static km_status check_sign(const km_node *node, double value, km_error *err)
{
    if (node->key->flags & KM_POSITIVE && value <= 0)
        return km_node_fail(node, err, "'%.80s' must be more than zero", node->text);
    if (node->key->flags & KM_NOT_NEGATIVE && value < 0)
        return km_node_fail(node, err, "'%.80s' must not be negative", node->text);
    return KM_OK;
}

km_status km_convert(const km_node *node, const char *unit, km_unit_system units, double *out, km_error *err)
{
    *out = 0;
    if (!node)
        return KM_OK;
    KM_TRY(km_node_blame(node, km_parse_quantity(node->text, unit ? unit : "", units, out, err), err));
    return check_sign(node, *out, err);
}

/* Counts are often written as 1e6. A long double holds every 64-bit integer. */
static km_status check_integer(km_node *node, km_error *err)
{
    const int64_t most = node->key->flags & KM_WIDE ? INT64_MAX : INT_MAX;
    char *end;
    const long double value = strtold(node->text, &end);
    if (end == node->text || *end || !(value >= 0 && value <= most) || value != floorl(value))
        return km_node_fail(node, err, "'%.80s' is not a whole number from 0 to %lld", node->text, (long long)most);
    node->value.integer = (int64_t)value;
    return check_sign(node, (double)value, err);
}

static km_status check_value(km_node *node, const km_key *key, km_unit_system units, km_error *err)
{
    node->key = key;
    if (key->kind == KM_SECTION && node->shape != KM_MAPPING)
        return km_node_fail(node, err, "this must be a mapping, such as {%s: ...}", key->keys->name);
    if (key->kind != KM_SECTION && (node->shape != KM_SCALAR || !*node->text))
        return km_node_fail(node, err, "this must be a single value (%s)", key->help);
    switch (key->kind) {
    case KM_SECTION:
        return km_schema_check(node, key->keys, units, err);
    case KM_NUMBER:
        return km_convert(node, key->unit, units, &node->value.number, err);
    case KM_INTEGER:
        return check_integer(node, err);
    case KM_CHOICE:
        return find_choice(node, key, &node->value.choice, err);
    default:
        return KM_OK;
    }
}

static km_status check_list(km_node *list, const km_key *key, km_unit_system units, km_error *err)
{
    list->key = key;
    if (list->shape != KM_LIST)
        return km_node_fail(list, err, "this must be a list, in [ ] or with a dash before each item (%s)", key->help);
    const int *lengths = key->lengths;
    if (lengths[1] && list->count != lengths[0] && list->count != lengths[1])
        return km_node_fail(list, err, "this list has %d items, and must have %d or %d", list->count, lengths[0],
                            lengths[1]);
    if (lengths[0] && !lengths[1] && list->count != lengths[0])
        return km_node_fail(list, err, "this list has %d items, and must have %d", list->count, lengths[0]);
    for (km_node *item = list->first; item; item = item->next)
        KM_TRY(check_value(item, key, units, err));
    return KM_OK;
}

static km_status check_value_or_list(km_node *node, const km_key *key, km_unit_system units, km_error *err)
{
    if (node->shape == KM_NULL)
        return KM_OK;
    const bool is_list = key->flags & KM_MANY || (key->flags & KM_ONE_OR_MANY && node->shape == KM_LIST);
    return (is_list ? check_list : check_value)(node, key, units, err);
}

static km_status check_named_values(km_node *mapping, const km_key *key, km_unit_system units, km_error *err)
{
    mapping->key = key;
    if (mapping->shape != KM_MAPPING)
        return km_node_fail(mapping, err, "this must be a mapping, such as {NAME: ...} (%s)", key->help);
    for (km_node *node = mapping->first; node; node = node->next)
        KM_TRY(check_value_or_list(node, key, units, err));
    return KM_OK;
}

km_status km_schema_check(km_node *root, const km_key keys[], km_unit_system units, km_error *err)
{
    scope in = {0};
    KM_TRY(gather(root, keys, &in, err));
    for (km_node *node = root->first; node; node = node->next) {
        const km_key *key = find_key(&in, node->name);
        if (!key)
            KM_TRY(refuse_key(node, &in, err));
        else if (key->flags & KM_BY_NAME && node->shape != KM_NULL)
            KM_TRY(check_named_values(node, key, units, err));
        else
            KM_TRY(check_value_or_list(node, key, units, err));
    }
    for (int i = 0; i < in.count; i++)
        KM_TRY(check_relations(root, in.keys[i], err));
    return KM_OK;
}

/* Reading */

const km_key *km_schema_find(const km_key keys[], const char *name)
{
    for (const km_key *key = keys; key && key->name; key++) {
        if (strcmp(key->name, name) == 0)
            return key;
        const km_choice *choice = choice_that_brings(key->choices, name);
        if (choice)
            return km_schema_find(choice->keys, name);
    }
    return NULL;
}

double km_get_number(const km_node *mapping, const char *name, double fallback)
{
    const km_node *node = km_node_find(mapping, name);
    return node ? node->value.number : fallback;
}

int64_t km_get_integer(const km_node *mapping, const char *name, int64_t fallback)
{
    const km_node *node = km_node_find(mapping, name);
    return node ? node->value.integer : fallback;
}

const char *km_get_text(const km_node *mapping, const char *name, const char *fallback)
{
    const km_node *node = km_node_find(mapping, name);
    return node ? node->text : fallback;
}

int km_get_choice(const km_node *mapping, const char *name, int fallback)
{
    const km_node *node = km_node_find(mapping, name);
    return node ? node->value.choice->value : fallback;
}

bool km_is_chosen(const km_node *mapping, const char *name, const char *choice)
{
    const km_node *node = km_node_find(mapping, name);
    return node && strcmp(node->value.choice->name, choice) == 0;
}

void km_get_numbers(const km_node *mapping, const char *name, double out[])
{
    KM_EACH (item, km_node_find(mapping, name))
        *out++ = item->value.number;
}

km_vec3 km_get_vector(const km_node *mapping, const char *name)
{
    double v[3] = {0};
    km_get_numbers(mapping, name, v);
    return (km_vec3){v[0], v[1], v[2]};
}

void km_node_ends(const km_node *node, double ends[2])
{
    ends[0] = (node->shape == KM_LIST ? node->first : node)->value.number;
    ends[1] = (node->shape == KM_LIST ? node->last : node)->value.number;
}

int km_get_count(const km_node *mapping, const char *name)
{
    const km_node *node = km_node_find(mapping, name);
    return node ? node->count : 0;
}
