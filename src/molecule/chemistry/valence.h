/* The arithmetic that ties a compound's bond orders, charges and hydrogens together. */
#ifndef KM_MOLECULE_CHEMISTRY_VALENCE_H
#define KM_MOLECULE_CHEMISTRY_VALENCE_H

#include "molecule/compound.h"
#include "molecule/elements.h"

/* The sum of the orders of an atom's bonds, without its n_hydrogens. */
int km_bond_order_sum(const km_compound *compound, int atom);

/* The hydrogens that fill an atom's valence; negative if its bonds are too many already. */
int km_hydrogens_to_fill(int element, int charge, int order_sum);

/* The formal charge of an atom whose bonds, those to hydrogen included, have this sum. */
int km_charge_of_valence(int element, int order_sum);

/* Gives the atom the hydrogens that fill its valence. If its bonds are too many, it takes a charge or, being a carbon,
 * gives up part of a multiple bond, whose other end is then filled too. */
void km_fill_valence(km_compound *compound, int atom);

int km_net_charge(const km_compound *compound);

/* A formula as chemists write it, such as "C10 H12 N5 O13 P3". */
typedef struct km_formula_text {
    char text[96];
} km_formula_text;

km_formula_text km_write_formula(const int count[KM_N_ELEMENTS]);

#endif
