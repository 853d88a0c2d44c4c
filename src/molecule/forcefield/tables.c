#include "molecule/forcefield/tables.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

static int add_symbol(km_forcefield_tables *t, const char *text)
{
    const char *copy = km_arena_string(&t->arena, text);
    if (!copy || !KM_RESERVE(&t->arena, t->symbols, t->n_symbols + 1))
        return -1;
    t->symbols[t->n_symbols] = (km_symbol){.text = copy, .type = -1, .pair_rule = -1};
    return t->n_symbols++;
}

int km_forcefield_symbol(km_forcefield_tables *t, const char *text, bool is_class)
{
    if (t->n_symbols == 0 && add_symbol(t, "") != KM_ANY_TYPE)
        return -1;
    if (!text[0])
        return KM_ANY_TYPE;
    const size_t key_size = strlen(text) + is_class; /* its closing NUL tells a class from a type of the same name */
    const int *known = km_map_find(&t->symbol_index, text, key_size);
    if (known)
        return *known;
    const int symbol = add_symbol(t, text);
    return symbol >= 0 && km_map_put(&t->symbol_index, &t->arena, text, key_size, symbol) ? symbol : -1;
}

static km_status resolve_atom(const km_forcefield_tables *t, km_template_atom *atom, km_error *err)
{
    static const char *const value_names[KM_N_PAIR_VALUES] = {"charge", "sigma", "epsilon"};
    const km_symbol *name = &t->symbols[atom->type_name];
    atom->type = name->type;
    if (atom->type < 0)
        return km_fail(err, KM_ERR_INPUT, "has the type '%s', which no <Type> defines", name->text);

    const int candidates[] = {atom->type_name, t->types[atom->type].class_name, KM_ANY_TYPE};
    atom->pair_rule = -1;
    for (int k = 0; k < 3; k++)
        if (t->symbols[candidates[k]].pair_rule > atom->pair_rule)
            atom->pair_rule = t->symbols[candidates[k]].pair_rule;
    if (atom->pair_rule < 0)
        return km_fail(err, KM_ERR_INPUT, "has the type '%s', which no <NonbondedForce> lists", name->text);

    for (int v = 0; v < KM_N_PAIR_VALUES; v++) {
        const double by_type = t->pair_rules[atom->pair_rule].value[v];
        if (!isnan(by_type))
            atom->value[v] = by_type;
        if (isnan(atom->value[v]))
            return km_fail(err, KM_ERR_INPUT, "lacks the %s that <UseAttributeFromResidue> asks for", value_names[v]);
        if (v != KM_CHARGE && atom->value[v] < 0)
            return km_fail(err, KM_ERR_INPUT, "has a negative %s", value_names[v]);
    }
    return KM_OK;
}

km_status km_forcefield_finish(km_forcefield_tables *t, km_error *err)
{
    /* A force field of bonded terms alone has atoms that do not otherwise interact. */
    if (t->n_pair_rules == 0 && t->n_symbols > 0) {
        if (!KM_RESERVE(&t->arena, t->pair_rules, 1))
            return km_no_memory(err, "the force field");
        t->symbols[KM_ANY_TYPE].pair_rule = t->n_pair_rules++;
    }
    for (int k = 0; k < t->n_templates; k++)
        for (int i = 0; i < t->templates[k].n_atoms; i++) {
            km_template_atom *atom = &t->templates[k].atoms[i];
            if (resolve_atom(t, atom, err) != KM_OK) {
                km_error_prefix(err, "atom %s of the residue %s ", atom->name, t->templates[k].name);
                return KM_ERR_INPUT;
            }
        }
    return KM_OK;
}

const km_template *km_find_template(const km_forcefield_tables *t, const char *name)
{
    char upper[KM_NAME_SIZE];
    km_copy_name_in_upper_case(upper, name);
    const int *found = km_map_find(&t->template_index, name, strlen(name));
    if (!found)
        found = km_map_find(&t->template_index, upper, strlen(upper));
    return found ? &t->templates[*found] : NULL;
}

double km_template_charge(const km_template *template)
{
    double charge = 0;
    for (int i = 0; i < template->n_atoms; i++)
        charge += template->atoms[i].value[KM_CHARGE];
    return charge;
}

int km_template_atom_named(const km_template *template, const char *name)
{
    for (int i = 0; i < template->n_atoms; i++)
        if (strcmp(template->atoms[i].name, name) == 0)
            return i;
    return -1;
}
