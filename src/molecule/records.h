/* What a structure file says besides its atoms and their bonds. */
#ifndef KM_MOLECULE_RECORDS_H
#define KM_MOLECULE_RECORDS_H

#include "base/map.h"
#include "molecule/compound.h"
#include "molecule/elements.h"

/* What the file says of all residues of one name. */
typedef struct km_component {
    char name[KM_NAME_SIZE];
    bool has_formula;           /* FORMUL, or _chem_comp.formula: of the free component, with its leaving atoms */
    int formula[KM_N_ELEMENTS]; /* how many of each element */
    int charge;                 /* the formula's */
    km_compound table;          /* _chem_comp_atom and _chem_comp_bond, with any hydrogens as atoms; or empty */
    const char *smiles;         /* as some predictors write; or NULL */
} km_component;

/* A residue of a chain's sequence that has no atoms, between two that have. */
typedef struct km_missing_residue {
    char name[KM_NAME_SIZE];
    int number; /* the depositor's, or else one that the chain leaves free */
    char insertion_code;
    int gap_follows; /* the number of the last residue with atoms before it */
} km_missing_residue;

/* Starts zeroed; free its arena. */
typedef struct km_records {
    km_arena arena;
    km_map component_index;
    int n_components, n_missing, n_assemblies;
    km_component *components;
    km_missing_residue *missing; /* km_residue's first_missing and n_missing are places here */
    struct km_biological_assembly *assemblies;
} km_records;

/* NULL if the file says nothing of it. */
static inline const km_component *km_find_component(const km_records *records, const char *name)
{
    char key[KM_NAME_SIZE];
    km_copy_name(key, name);
    const int *found = km_map_find(&records->component_index, key, sizeof key);
    return found ? &records->components[*found] : NULL;
}

#endif
