#include "molecule/forcefield/nbfix.h"

#include "base/error.h"

#include <string.h>

enum { MOST_FIXED_TYPES = 1024, MOST_FIXES = 20000 };

static int last_lj_rule(const km_forcefield_tables *t, const km_atom_type *type)
{
    const int by_name = t->symbols[type->name].lj_rule, by_class = t->symbols[type->class_name].lj_rule;
    const int own = by_name > by_class ? by_name : by_class, of_all = t->symbols[KM_ANY_TYPE].lj_rule;
    return own > of_all ? own : of_all;
}

/* Types that the rules cannot tell apart share a place. `examples` gets a type for each place. */
static km_status number_types(km_forcefield_tables *t, const bool is_named[], km_arena *scratch, int examples[],
                              km_error *err)
{
    km_map places = {0};
    for (int k = 0; k < t->n_types; k++) {
        km_atom_type *type = &t->types[k];
        const int key[] = {type->lj_rule, is_named[type->name] ? type->name : -1,
                           is_named[type->class_name] ? type->class_name : -1};
        if (type->lj_rule < 0 || (key[1] < 0 && key[2] < 0 && !is_named[KM_ANY_TYPE]))
            continue;
        const int *known = km_map_find(&places, key, sizeof key);
        if (!known && t->table.n_types == MOST_FIXED_TYPES)
            return km_fail(err, KM_ERR_INPUT, "<NBFixPair> may name up to %d types", MOST_FIXED_TYPES);
        type->table_type = known ? *known : ++t->table.n_types;
        examples[type->table_type - 1] = k;
        if (!km_map_put(&places, scratch, key, sizeof key, type->table_type))
            return km_no_memory(err, "the pair table");
    }
    return KM_OK;
}

static km_status apply_fix(km_forcefield_tables *t, const km_rule *rule, const int examples[], km_error *err)
{
    const int n = t->table.n_types;
    const km_lj_pair pair = km_lj_of(rule->rest, rule->k);
    for (int a = 0; a < n; a++)
        for (int b = 0; b < n && km_fills_slot(&t->types[examples[a]], rule->slot[0]); b++) {
            if (!km_fills_slot(&t->types[examples[b]], rule->slot[1]))
                continue;
            const km_lj_pair old = t->table.pairs[a * n + b];
            if (t->is_fixed_pair[a * n + b] && (old.c6 != pair.c6 || old.c12 != pair.c12))
                return km_fail(err, KM_ERR_INPUT, "two <NBFixPair> that differ fit the types %s and %s; keep one",
                               t->symbols[t->types[examples[a]].name].text,
                               t->symbols[t->types[examples[b]].name].text);
            t->is_fixed_pair[a * n + b] = t->is_fixed_pair[b * n + a] = true;
            km_pair_table_set(&t->table, a + 1, b + 1, pair);
        }
    return KM_OK;
}

static km_status make_table(km_forcefield_tables *t, km_arena *scratch, km_error *err)
{
    const km_rule *first = t->rules[KM_RULE_NBFIX], *end = first + t->n_rules[KM_RULE_NBFIX];
    bool *is_named = KM_NEW(scratch, bool, t->n_symbols);
    int *examples = KM_NEW(scratch, int, MOST_FIXED_TYPES);
    if (scratch->failed)
        return km_no_memory(err, "the pair table");
    for (const km_rule *rule = first; rule < end; rule++)
        is_named[rule->slot[0]] = is_named[rule->slot[1]] = true;
    KM_TRY(number_types(t, is_named, scratch, examples, err));
    const int n = t->table.n_types;
    t->table.types = KM_NEW(&t->arena, km_atom_parameters, n);
    t->table.pairs = KM_NEW(&t->arena, km_lj_pair, n * n);
    t->is_fixed_pair = KM_NEW(&t->arena, bool, (size_t)n *(size_t)n);
    if (t->arena.failed)
        return km_no_memory(err, "the pair table");
    for (int a = 0; a < n; a++) {
        const km_lj_rule *own = &t->lj_rules[t->types[examples[a]].lj_rule];
        t->table.types[a] = (km_atom_parameters){.sigma = own->sigma, .epsilon = own->epsilon, .type = a + 1};
        for (int b = 0; b <= a; b++)
            km_pair_table_set(&t->table, a + 1, b + 1, km_lj_mixed(&t->table.types[a], &t->table.types[b]));
    }
    for (const km_rule *rule = first; rule < end; rule++)
        KM_TRY(apply_fix(t, rule, examples, err));
    return KM_OK;
}

km_status km_tabulate_nbfix(km_forcefield_tables *t, km_error *err)
{
    for (int k = 0; k < t->n_types; k++)
        t->types[k].lj_rule = last_lj_rule(t, &t->types[k]);
    if (t->n_rules[KM_RULE_NBFIX] == 0)
        return KM_OK;
    if (t->n_rules[KM_RULE_NBFIX] > MOST_FIXES)
        return km_fail(err, KM_ERR_INPUT, "a force field may have up to %d <NBFixPair>", MOST_FIXES);
    KM_SCRATCH km_arena scratch = {0};
    return make_table(t, &scratch, err);
}

bool km_has_nbfix(const km_forcefield_tables *t, int first_type, int second_type)
{
    const int a = t->types[first_type].table_type, b = t->types[second_type].table_type;
    return a && b && t->is_fixed_pair[(a - 1) * t->table.n_types + b - 1];
}

void km_copy_nbfix(const km_forcefield_tables *t, km_parameters *out)
{
    const size_t n = (size_t)t->table.n_types;
    if (n > 0)
        km_pair_table_start(out, t->table.n_types, t->table.types);
    if (n > 0 && !out->arena.failed)
        memcpy(out->table.pairs, t->table.pairs, n * n * sizeof *t->table.pairs);
}
