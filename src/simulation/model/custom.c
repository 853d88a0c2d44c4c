#include "simulation/model/custom.h"

#include "system/system.h"

#include <kinemol/custom.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */

#define PARAMETERS_KEY(flags, help) {"parameters", KM_JOINT_NUMBER, KM_BY_NAME | (flags), help}

const km_key km_custom_term_keys[] = {
    {"energy", KM_TEXT, KM_REQUIRED, "of one term: an expression in r or theta, and the parameters"},
    PARAMETERS_KEY(0, "numbers with any units, by the names that the energy uses"),
    {"select", KM_TEXT, KM_REQUIRED, "atoms, whose bonds, angles or torsions are the terms", .alternative = "terms"},
    {"terms", KM_SECTION, KM_MANY, "the terms, listed", .keys = (const km_key[]){
        {"atoms", KM_TEXT, KM_REQUIRED | KM_MANY, "each an index or a selection; larger selections pair off in order"},
        PARAMETERS_KEY(0, "its own values"),
        {0}}},
    {0}};

const km_key km_custom_pair_keys[] = {
    {"energy", KM_TEXT, KM_REQUIRED, "of one pair: an expression in r, the parameters, charge1, charge2 and so on"},
    PARAMETERS_KEY(0, "numbers with any units, by the names that the energy uses"),
    {"cutoff", KM_NUMBER, KM_REQUIRED | KM_POSITIVE, "beyond which a pair has no energy", "nm"},
    {"shift", KM_CHOICE, 0, "of each pair's energy", .choices = (const km_choice[]){
        {"false", false, "none"},
        {"true", true, "to zero at the cutoff"},
        {0}}},
    {"select", KM_TEXT, 0, "the atoms; default all"},
    {"against", KM_TEXT, 0, "other atoms; only their pairs with the selected ones then count", .needs = "select"},
    {"types", KM_SECTION, KM_MANY, "the atoms' own parameters; a later entry wins", .keys = (const km_key[]){
        {"select", KM_TEXT, KM_REQUIRED, "the atoms"},
        PARAMETERS_KEY(KM_REQUIRED, "their values, which the energy uses as NAME1 and NAME2"),
        {0}}},
    {"exclude", KM_CHOICE, 0, "the pairs that are left out", .choices = (const km_choice[]){
        {"bonded", false, "those that the force field excludes"},
        {"none", true, "no pairs"},
        {0}}},
    {"slow", KM_CHOICE, 0, "when it is summed", .choices = (const km_choice[]){
        {"false", false, "at every step"},
        {"true", true, "with the force field's slow part"},
        {0}}},
    {0}};

/* clang-format on */

typedef struct reader {
    km_system *system;
    km_arena *arena;
    int n_parameters, n_items, *atoms; /* an item is a term, or for pairs an atom */
    km_custom_parameter parameters[KM_MOST_CUSTOM_PARAMETERS];
    double *values[KM_MOST_CUSTOM_PARAMETERS];
} reader;

/* One that is new has no value yet. */
static km_status read_parameter(reader *r, const km_node *node, int *index, double *value, km_error *err)
{
    for (*index = 0; *index < r->n_parameters && strcmp(r->parameters[*index].name, node->name) != 0;)
        ++*index;
    if (*index == KM_MOST_CUSTOM_PARAMETERS)
        return km_node_fail(node, err, "a custom potential may have up to %d parameters", KM_MOST_CUSTOM_PARAMETERS);
    if (*index == r->n_parameters)
        r->parameters[r->n_parameters++] = (km_custom_parameter){node->name, NAN, NULL};
    return km_node_blame(node, km_parse_quantity(node->text, NULL, KM_UNITS_MOLECULAR, value, err), err);
}

static km_status read_defaults(reader *r, const km_node *entry, km_error *err)
{
    KM_EACH (node, km_node_find(entry, "parameters")) {
        int index;
        double value;
        if (node->shape == KM_NULL)
            continue;
        KM_TRY(read_parameter(r, node, &index, &value, err));
        r->parameters[index].value = value;
    }
    return KM_OK;
}

/* For these items or, if `items` is NULL, for those from `first` on. */
static km_status read_own_values(reader *r, const km_node *section, int count, const int items[], int first,
                                 km_error *err)
{
    KM_EACH (node, km_node_find(section, "parameters")) {
        int index;
        double value;
        if (node->shape == KM_NULL)
            continue;
        KM_TRY(read_parameter(r, node, &index, &value, err));
        km_custom_parameter *parameter = &r->parameters[index];
        if (!r->values[index] && !(r->values[index] = KM_NEW(r->arena, double, r->n_items)))
            return km_no_memory(err, "a custom potential");
        for (int k = 0; !parameter->values && k < r->n_items; k++)
            r->values[index][k] = parameter->value;
        parameter->values = r->values[index];
        for (int k = 0; k < count; k++)
            r->values[index][items ? items[k] : first + k] = value;
    }
    return KM_OK;
}

/* No selection starts with a digit, so one that does is an index. */
static km_status read_atoms(const reader *r, const km_node *node, km_arena *arena, km_atom_set *out, km_error *err)
{
    char by_index[48];
    const bool is_index = strlen(node->text) < 16 && !node->text[strspn(node->text, "0123456789")];
    snprintf(by_index, sizeof by_index, "index %.16s", node->text);
    return km_node_blame(node, km_select_atom_set(r->system, is_index ? by_index : node->text, arena, out, err), err);
}

static km_status add_listed_terms(reader *r, const km_node *atoms, int n_atoms, km_error *err)
{
    enum { MOST_TERMS = 20000000 };
    KM_SCRATCH km_arena scratch = {0};
    int place = 0, count = 0;
    if (atoms->count != n_atoms)
        return km_node_fail(atoms, err, "this list has %d items, and must have %d", atoms->count, n_atoms);
    KM_EACH (item, atoms) {
        km_atom_set set;
        KM_TRY(read_atoms(r, item, &scratch, &set, err));
        if (place > 0 && set.count != count)
            return km_node_fail(item, err, "this selects %d atoms, and the first %d; they pair off, so make them equal",
                                set.count, count);
        count = set.count;
        if (count > MOST_TERMS - r->n_items)
            return km_node_fail(item, err, "a custom potential may have up to %d terms", MOST_TERMS);
        if (!KM_RESERVE(r->arena, r->atoms, (r->n_items + count) * n_atoms))
            return km_no_memory(err, "a custom potential");
        for (int k = 0; k < count; k++)
            r->atoms[(r->n_items + k) * n_atoms + place] = set.atoms[k];
        place++;
    }
    r->n_items += count;
    return KM_OK;
}

km_status km_add_custom_terms(const km_builder *to, const km_node *entry, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    reader r = {.system = to->system, .arena = &scratch};
    km_custom_terms_def def = km_custom_terms_def_default(km_get_choice(entry, "type", 2));
    int *first = KM_NEW(&scratch, int, km_get_count(entry, "terms") + 1), k = 0;
    KM_TRY(first ? read_defaults(&r, entry, err) : km_no_memory(err, "a custom potential"));
    KM_EACH (term, km_node_find(entry, "terms")) {
        KM_TRY(add_listed_terms(&r, km_node_find(term, "atoms"), def.n_atoms, err));
        first[++k] = r.n_items;
    }
    KM_EACH (term, km_node_find(entry, "terms")) {
        KM_TRY(read_own_values(&r, term, first[1] - first[0], NULL, first[0], err));
        first++;
    }
    def.energy = km_get_text(entry, "energy", NULL);
    def.select = km_get_text(entry, "select", NULL);
    def.n_parameters = r.n_parameters, def.parameters = r.parameters;
    def.n_terms = r.n_items, def.atoms = r.atoms;
    return km_node_blame(entry, km_system_add_custom_terms(to->system, &def, err), err);
}

km_status km_add_custom_pairs(const km_builder *to, const km_node *entry, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    reader r = {.system = to->system, .arena = &scratch, .n_items = to->system->n_atoms};
    KM_TRY(read_defaults(&r, entry, err));
    KM_EACH (type, km_node_find(entry, "types")) {
        KM_SCRATCH km_arena selected = {0};
        km_atom_set set;
        KM_TRY(read_atoms(&r, km_node_find(type, "select"), &selected, &set, err));
        KM_TRY(read_own_values(&r, type, set.count, set.atoms, 0, err));
    }
    km_custom_pairs_def def = km_custom_pairs_def_default();
    def.energy = km_get_text(entry, "energy", NULL);
    def.n_parameters = r.n_parameters, def.parameters = r.parameters;
    def.select = km_get_text(entry, "select", def.select);
    def.against = km_get_text(entry, "against", def.against);
    def.cutoff = km_get_number(entry, "cutoff", def.cutoff);
    def.shift = km_get_choice(entry, "shift", def.shift);
    def.with_bonded = km_get_choice(entry, "exclude", def.with_bonded);
    def.is_slow = km_get_choice(entry, "slow", def.is_slow);
    return km_node_blame(entry, km_system_add_custom_pairs(to->system, &def, err), err);
}
