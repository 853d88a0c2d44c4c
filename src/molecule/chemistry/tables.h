/* What forcefields/chemistry.txt, components.txt and sage.txt hold. Their headers explain the terms. */
#ifndef KM_MOLECULE_CHEMISTRY_TABLES_H
#define KM_MOLECULE_CHEMISTRY_TABLES_H

#include "base/map.h"
#include "molecule/elements.h"
#include "molecule/structure.h"

typedef enum km_pattern_kind {
    KM_ACID,
    KM_BASE,
    KM_DONOR,
    KM_GENERIC_ATOM,
    KM_GENERIC_BOND,
    KM_GENERIC_ANGLE,
    KM_GENERIC_PROPER,
    KM_GENERIC_IMPROPER,
    KM_N_PATTERN_KINDS
} km_pattern_kind;

enum { KM_MOST_FIGURES = 18 };

typedef struct km_figures {
    int count;
    double value[KM_MOST_FIGURES];
} km_figures;

typedef struct km_patterns {
    int count;
    const char **smarts;
    km_figures *figures;
} km_patterns;

typedef struct km_ion {
    int element, charge;
    double sigma, epsilon; /* 0 if the force field's ion of that element serves */
} km_ion;

typedef struct km_double_bond {
    char where[KM_NAME_SIZE], atom[2][KM_NAME_SIZE];
} km_double_bond;

/* Starts zeroed; free its arena. The maps are by the names of residues. */
typedef struct km_chemistry_tables {
    km_arena arena;
    km_map additives, ion_index, smiles_index;
    int n_ions, n_smiles, n_double_bonds;
    km_ion *ions;
    const char **smiles;
    km_double_bond *double_bonds;
    int usual_charge[KM_N_ELEMENTS]; /* that of each element's first ion */
    km_patterns patterns[KM_N_PATTERN_KINDS];
} km_chemistry_tables;

/* The value that a map has for a residue's name, in any case; or NULL. */
static inline const int *km_find_by_name(const km_map *map, const char *name)
{
    char upper[KM_NAME_SIZE];
    km_copy_name_in_upper_case(upper, name);
    return km_map_find(map, upper, sizeof upper);
}

#endif
