/* The chemical elements, by atomic number. */
#ifndef KM_MOLECULE_ELEMENTS_H
#define KM_MOLECULE_ELEMENTS_H

#include <stdbool.h>

enum {
    KM_HYDROGEN = 1,
    KM_CARBON = 6,
    KM_NITROGEN = 7,
    KM_OXYGEN = 8,
    KM_FLUORINE = 9,
    KM_SODIUM = 11,
    KM_SILICON = 14,
    KM_PHOSPHORUS = 15,
    KM_SULFUR = 16,
    KM_CHLORINE = 17,
    KM_POTASSIUM = 19,
    KM_N_ELEMENTS = 99 /* with 0, for none */
};

/* "C", "Mg"; "" for 0. */
const char *km_element_symbol(int element);

/* Ignores case, and takes deuterium for hydrogen. 0 if there is no such element. */
int km_element_from_symbol(const char *symbol);

/* The element that an atom's name suggests. CA is carbon in a molecule, but calcium when it is `alone`. */
int km_element_from_name(const char *name, bool alone);

/* In nm. 0 for the metals and noble gases, whose bonds cannot be told from distances. */
double km_covalent_radius(int element);

bool km_is_metal(int element);

#endif
