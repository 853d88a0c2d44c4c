#include "molecule/forcefield/tables.h"

#include "base/error.h"
#include "molecule/forcefield/nbfix.h"
#include "molecule/forcefield/patches.h"

#include <math.h>
#include <string.h>

const char *const km_pair_value_names[KM_N_PAIR_VALUES] = {"charge", "sigma", "epsilon"};

static int add_symbol(km_forcefield_tables *t, const char *text)
{
    const char *copy = km_arena_string(&t->arena, text);
    if (!copy || !KM_RESERVE(&t->arena, t->symbols, t->n_symbols + 1))
        return -1;
    t->symbols[t->n_symbols] = (km_symbol){.text = copy, .type = -1, .pair_rule = -1, .lj_rule = -1};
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
            return km_fail(err, KM_ERR_INPUT, "lacks the %s that <UseAttributeFromResidue> asks for",
                           km_pair_value_names[v]);
        if (v != KM_CHARGE && atom->value[v] < 0)
            return km_fail(err, KM_ERR_INPUT, "has a negative %s", km_pair_value_names[v]);
    }
    const km_atom_type *type = &t->types[atom->type];
    if (atom->site && type->mass != 0)
        return km_fail(err, KM_ERR_INPUT, "is a virtual site, and its type '%s' has a mass; make that 0", name->text);
    if (type->lj_rule < 0)
        return KM_OK;
    if (atom->value[KM_EPSILON] != 0)
        return km_fail(err, KM_ERR_INPUT,
                       "has an epsilon in <NonbondedForce> and in <LennardJonesForce>; make the first 0");
    atom->value[KM_SIGMA] = t->lj_rules[type->lj_rule].sigma;
    atom->value[KM_EPSILON] = t->lj_rules[type->lj_rule].epsilon;
    return KM_OK;
}

/* `place` gets each atom's new number. */
static void move_sites_to_end(km_template *template, km_template_atom sorted[], int place[])
{
    const int count = template->n_atoms;
    template->n_sites = 0;
    for (int i = 0; i < count; i++)
        template->n_sites += template->atoms[i].site != NULL;
    template->n_atoms -= template->n_sites;
    for (int i = 0, real = 0, site = template->n_atoms; i < count; i++) {
        place[i] = template->atoms[i].site ? site++ : real++;
        sorted[place[i]] = template->atoms[i];
    }
    template->atoms = sorted;
}

static const char *check_sites(km_template *template, const int place[])
{
    int n_bonds = 0;
    for (int b = 0; b < template->n_bonds; b++) {
        const int i = place[template->bonds[b].atom[0]], j = place[template->bonds[b].atom[1]];
        const km_template_atom *first = &template->atoms[i < j ? i : j], *last = &template->atoms[i < j ? j : i];
        if (!last->site)
            template->bonds[n_bonds++] = (km_bond){{i, j}};
        else if (strcmp(last->site->host, first->name) != 0)
            return last->name;
    }
    template->n_bonds = n_bonds;
    for (int i = template->n_atoms; i < template->n_atoms + template->n_sites; i++) {
        const km_template_site *site = template->atoms[i].site;
        for (int k = -1; k < site->form.n_parents; k++)
            if (km_template_atom_named(template, k < 0 ? site->host : site->parents[k]) < 0)
                return template->atoms[i].name;
    }
    return NULL;
}

const char *km_template_finish(km_template *template, km_arena *arena)
{
    bool has_sites = false;
    for (int i = 0; i < template->n_atoms; i++) {
        template->atoms[i].template = template;
        has_sites |= template->atoms[i].site != NULL;
    }
    km_template_atom *sorted = has_sites ? KM_NEW(arena, km_template_atom, template->n_atoms) : NULL;
    int *place = sorted ? KM_NEW(arena, int, template->n_atoms) : NULL;
    if (!place)
        return NULL;
    move_sites_to_end(template, sorted, place);
    return check_sites(template, place);
}

static km_status resolve_named_atom(km_forcefield_tables *t, km_template_atom *atom, const char *kind,
                                    const char *owner, km_error *err)
{
    t->has_sites |= atom->site != NULL;
    if (resolve_atom(t, atom, err) == KM_OK)
        return KM_OK;
    km_error_prefix(err, "atom %s of the %s %s ", atom->name, kind, owner);
    return KM_ERR_INPUT;
}

km_status km_forcefield_finish(km_forcefield_tables *t, km_error *err)
{
    /* A force field of bonded terms alone has atoms that do not otherwise interact. */
    if (t->n_pair_rules == 0 && t->n_symbols > 0) {
        if (!KM_RESERVE(&t->arena, t->pair_rules, 1))
            return km_no_memory(err, "the force field");
        t->symbols[KM_ANY_TYPE].pair_rule = t->n_pair_rules++;
    }
    KM_TRY(km_tabulate_nbfix(t, err));
    for (int k = 0; k < t->n_templates; k++) {
        km_template *template = &t->templates[k];
        for (int i = 0; i < template->n_atoms; i++)
            KM_TRY(resolve_named_atom(t, &template->atoms[i], "residue", template->name, err));
        const char *faulty = km_template_finish(template, &t->arena);
        if (faulty)
            return km_fail(err, KM_ERR_INPUT,
                           "the virtual site %s of the residue %s rests on another site, or is bonded to another atom "
                           "than the one that it is excluded with; that is not supported",
                           faulty, template->name);
    }
    for (const km_patch *patch = t->patches; patch && patch < t->patches + t->n_patches; patch++)
        for (km_patch_edit *edit = patch->edits; edit && edit < patch->edits + patch->n_edits; edit++)
            if (edit->kind == KM_ADD_ATOM || edit->kind == KM_CHANGE_ATOM)
                KM_TRY(resolve_named_atom(t, &edit->atom, "patch", patch->name, err));
    return t->arena.failed ? km_no_memory(err, "the force field") : km_allow_patches(t, err);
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
    for (int i = 0; i < template->n_atoms + template->n_sites; i++)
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
