/* What a residue says of itself, without the structure around it. */
#ifndef KM_MOLECULE_RESIDUE_H
#define KM_MOLECULE_RESIDUE_H

#include "molecule/structure.h"

static inline bool km_is_polymer_residue(const km_residue *residue)
{
    return residue->kind == KM_RESIDUE_PROTEIN || residue->kind == KM_RESIDUE_NUCLEIC;
}

/* The standard residue that it is or derives from, or else its own name. */
static inline const char *km_residue_type(const km_residue *residue)
{
    return residue->parent[0] ? residue->parent : residue->name;
}

/* It has no padding, so it can be the key of a km_map. */
typedef struct km_address {
    char chain[KM_NAME_SIZE];
    int number, insertion_code;
} km_address;

static inline km_address km_address_of(const km_residue *residue)
{
    km_address address = {.number = residue->number, .insertion_code = (unsigned char)residue->insertion_code};
    km_copy_name(address.chain, residue->chain);
    return address;
}

#endif
