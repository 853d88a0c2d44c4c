#include "molecule/chemistry/valence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int km_bond_order_sum(const km_compound *c, int atom)
{
    int sum = 0;
    for (int b = 0; b < c->n_bonds; b++)
        if (c->bonds[b].atom[0] == atom || c->bonds[b].atom[1] == atom)
            sum += c->bonds[b].order;
    return sum;
}

/* The electrons in a neutral atom's outer shell; 0 for metals and noble gases. */
static int outer_electrons(int element)
{
    static const int electrons[KM_N_ELEMENTS] = {[5] = 3,  [6] = 4,  [7] = 5,  [8] = 6,  [9] = 7,  [14] = 4, [15] = 5,
                                                 [16] = 6, [17] = 7, [33] = 5, [34] = 6, [35] = 7, [53] = 7};
    return electrons[element];
}

/* Beyond the second period a valence may grow by pairs of electrons. */
static int valence_for(int element, int charge, int order_sum)
{
    const int electrons = outer_electrons(element) - charge;
    int valence = 4 - abs(electrons - 4);
    while (element > KM_FLUORINE && valence < order_sum && valence + 2 <= electrons)
        valence += 2;
    return valence;
}

int km_hydrogens_to_fill(int element, int charge, int order_sum)
{
    return outer_electrons(element) ? valence_for(element, charge, order_sum) - order_sum : 0;
}

int km_charge_of_valence(int element, int order_sum)
{
    const int electrons = outer_electrons(element);
    if (electrons == 0 || electrons == 4 || valence_for(element, 0, order_sum) == order_sum)
        return 0;
    if (electrons < 4)
        return electrons - order_sum;
    return order_sum > 8 - electrons ? 1 : order_sum - (8 - electrons);
}

/* A bond to a terminal oxygen gives way first, as in a nitro group or where something adds to a ketone. */
static km_compound_bond *weakest_multiple_bond(km_compound *c, int atom)
{
    km_compound_bond *found = NULL;
    for (int b = 0; b < c->n_bonds; b++) {
        km_compound_bond *bond = &c->bonds[b];
        if (bond->order > 1 && (bond->atom[0] == atom || bond->atom[1] == atom) &&
            (!found || c->atoms[bond->atom[0] + bond->atom[1] - atom].element == KM_OXYGEN))
            found = bond;
    }
    return found;
}

void km_fill_valence(km_compound *c, int atom)
{
    km_compound_atom *a = &c->atoms[atom];
    const int sum = km_bond_order_sum(c, atom), room = km_hydrogens_to_fill(a->element, a->charge, sum);
    const bool is_sulfonium = outer_electrons(a->element) == 6 && sum == 3;
    a->n_hydrogens = room > 0 && !is_sulfonium ? room : 0;
    if (room >= 0 && !is_sulfonium)
        return;
    km_compound_bond *bond = a->element <= KM_NITROGEN && sum > 4 ? weakest_multiple_bond(c, atom) : NULL;
    if (bond) {
        const int other = bond->atom[0] + bond->atom[1] - atom;
        bond->order--;
        c->atoms[other].charge -= a->element == KM_NITROGEN && c->atoms[other].element == KM_OXYGEN;
        km_fill_valence(c, other);
        km_fill_valence(c, atom);
    } else {
        a->charge = km_charge_of_valence(a->element, sum);
    }
}

int km_net_charge(const km_compound *c)
{
    int charge = 0;
    for (int i = 0; i < c->n_atoms; i++)
        charge += c->atoms[i].charge;
    return charge;
}

static void append_element(km_formula_text *formula, int element, int count)
{
    const size_t used = strlen(formula->text);
    if (count > 0)
        snprintf(formula->text + used, sizeof formula->text - used, "%s%s%.0d", used ? " " : "",
                 km_element_symbol(element), count > 1 ? count : 0);
}

static int compare_symbols(const void *a, const void *b)
{
    return strcmp(km_element_symbol(*(const int *)a), km_element_symbol(*(const int *)b));
}

/* Hill's order: carbon and hydrogen, and then the alphabet. */
km_formula_text km_write_formula(const int count[KM_N_ELEMENTS])
{
    km_formula_text formula = {""};
    int elements[KM_N_ELEMENTS], n = 0;
    const bool is_organic = count[KM_CARBON] > 0;
    for (int element = 1; element < KM_N_ELEMENTS; element++)
        if (count[element] > 0 && !(is_organic && (element == KM_CARBON || element == KM_HYDROGEN)))
            elements[n++] = element;
    qsort(elements, (size_t)n, sizeof *elements, compare_symbols);
    append_element(&formula, KM_CARBON, count[KM_CARBON]);
    append_element(&formula, KM_HYDROGEN, is_organic ? count[KM_HYDROGEN] : 0);
    for (int k = 0; k < n; k++)
        append_element(&formula, elements[k], count[elements[k]]);
    return formula;
}
