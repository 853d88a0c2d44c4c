#include "molecule/elements.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static const char *const symbols[KM_N_ELEMENTS] = {
    "",   "H",  "He", "Li", "Be", "B",  "C",  "N",  "O",  "F",  "Ne", "Na", "Mg", "Al", "Si", "P",  "S",
    "Cl", "Ar", "K",  "Ca", "Sc", "Ti", "V",  "Cr", "Mn", "Fe", "Co", "Ni", "Cu", "Zn", "Ga", "Ge", "As",
    "Se", "Br", "Kr", "Rb", "Sr", "Y",  "Zr", "Nb", "Mo", "Tc", "Ru", "Rh", "Pd", "Ag", "Cd", "In", "Sn",
    "Sb", "Te", "I",  "Xe", "Cs", "Ba", "La", "Ce", "Pr", "Nd", "Pm", "Sm", "Eu", "Gd", "Tb", "Dy", "Ho",
    "Er", "Tm", "Yb", "Lu", "Hf", "Ta", "W",  "Re", "Os", "Ir", "Pt", "Au", "Hg", "Tl", "Pb", "Bi", "Po",
    "At", "Rn", "Fr", "Ra", "Ac", "Th", "Pa", "U",  "Np", "Pu", "Am", "Cm", "Bk", "Cf"};

const char *km_element_symbol(int element) { return element > 0 && element < KM_N_ELEMENTS ? symbols[element] : ""; }

int km_element_from_symbol(const char *symbol)
{
    for (int element = 1; element < KM_N_ELEMENTS; element++)
        if (strcasecmp(symbol, symbols[element]) == 0)
            return element;
    return strcasecmp(symbol, "D") == 0 ? KM_HYDROGEN : 0;
}

int km_element_from_name(const char *name, bool alone)
{
    static const char *const charmm_ions[][2] = {
        {"SOD", "Na"}, {"POT", "K"}, {"CES", "Cs"}, {"RUB", "Rb"}, {"CAD", "Cd"}};
    for (size_t k = 0; alone && k < sizeof charmm_ions / sizeof *charmm_ions; k++)
        if (strcasecmp(name, charmm_ions[k][0]) == 0)
            return km_element_from_symbol(charmm_ions[k][1]);
    name += strspn(name, "0123456789");
    if (!name[0])
        return 0;
    const char one_letter[] = {name[0], '\0'}, two_letters[] = {name[0], name[1], '\0'};
    const int by_one = km_element_from_symbol(one_letter);
    const int by_two = isalpha((unsigned char)name[1]) ? km_element_from_symbol(two_letters) : 0;
    const bool unmistakable = strstr("Cl Br Se Si Fe", km_element_symbol(by_two)) != NULL;
    return by_two && (alone || unmistakable || !by_one) ? by_two : by_one;
}

/* Cordero et al., Dalton Trans. 2832 (2008). */
double km_covalent_radius(int element)
{
    static const double radius[KM_N_ELEMENTS] = {
        [1] = 0.031,  [5] = 0.084,  [6] = 0.076,  [7] = 0.071,  [8] = 0.066,  [9] = 0.057,  [14] = 0.111,
        [15] = 0.107, [16] = 0.105, [17] = 0.102, [33] = 0.119, [34] = 0.120, [35] = 0.120, [53] = 0.139};
    return element > 0 && element < KM_N_ELEMENTS ? radius[element] : 0;
}

bool km_is_metal(int element)
{
    const bool noble =
        element == 2 || element == 10 || element == 18 || element == 36 || element == 54 || element == 86;
    return element > 0 && !noble && km_covalent_radius(element) == 0;
}
