/* The masses of atoms that no force field speaks for. */
#ifndef KM_MOLECULE_MASSES_H
#define KM_MOLECULE_MASSES_H

/* In Da: IUPAC's abridged standard atomic weight, or the mass number of a long-lived isotope. 0 for no element. */
double km_atomic_mass(int element);

#endif
