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

/* Each operator makes one copy of the residues that have any of these segments. */
typedef struct km_assembly_part {
    int n_segments, n_operators;
    char (*segments)[KM_NAME_SIZE];
    km_pose *operators;
} km_assembly_part;

typedef struct km_biological_assembly {
    int number, n_parts;
    km_assembly_part *parts;
    const char *fault; /* or NULL: why its records cannot be used, with their line */
} km_biological_assembly;

/* An atom in any copy of its chain, whatever that is named. It has no padding, so it can be the key of a km_map. */
typedef struct km_mate_atom {
    char name[KM_NAME_SIZE], residue_name[KM_NAME_SIZE];
    int number, insertion_code;
} km_mate_atom;

km_mate_atom km_mate_atom_of(const km_structure *structure, int atom);

/* An atom's element, or in a structure that is not yet identified, the one that its name suggests. */
int km_likely_element(const km_structure *structure, int atom);

/* A declared bond from an atom to one of a symmetry mate. */
typedef struct km_mate_link {
    km_mate_atom ends[2];
} km_mate_link;

/* Starts zeroed; free its arena. */
typedef struct km_records {
    km_arena arena;
    km_map component_index;
    int n_components, n_missing, n_assemblies, n_mate_links;
    km_component *components;
    km_missing_residue *missing; /* km_residue's first_missing and n_missing are places here */
    km_biological_assembly *assemblies;
    km_mate_link *mate_links;
    bool is_assembly; /* the file holds an assembly that is already made, as a .pdb1 file does */
} km_records;

/* NULL if the file says nothing of it. */
static inline const km_component *km_find_component(const km_records *records, const char *name)
{
    char key[KM_NAME_SIZE];
    km_copy_name(key, name);
    const int *found = km_map_find(&records->component_index, key, sizeof key);
    return found ? &records->components[*found] : NULL;
}

/* What these give stays in place until the next is added; NULL if memory runs out. A component is added only once. */
km_component *km_add_component(km_records *records, const char *name);
km_assembly_part *km_add_assembly_part(km_records *records, km_biological_assembly *assembly);

/* Adds the segments of a list such as "A, B,C". False if memory runs out. */
bool km_add_segments(km_records *records, km_assembly_part *part, const char *list);

/* Marks an assembly as unusable, unless it already is. */
void km_set_assembly_fault(km_records *records, km_biological_assembly *assembly, int line, const char *fault);

/* Reads a formula as PDB or mmCIF writes it: "2(C2 H3 O2 1-)", "O4 S -2". One that cannot be read counts as none. */
void km_set_formula(km_component *component, const char *text);

#endif
