/* The virtual sites of a force field's templates. A structure is matched without them, and then gets them. Functions
 * that return a bool return false if memory runs out. */
#ifndef KM_MOLECULE_FORCEFIELD_TEMPLATE_SITES_H
#define KM_MOLECULE_FORCEFIELD_TEMPLATE_SITES_H

#include "molecule/forcefield/tables.h"

/* Drops those that an identified structure's file has: a water's, and those that a residue's namesake lists. */
bool km_drop_given_sites(const km_forcefield_tables *tables, km_structure *structure, const km_notes *notes);

/* Puts them at the end of each residue, with no bonds yet. *matched is replaced by an array in the arena. */
bool km_insert_template_sites(km_structure *structure, km_arena *arena, const km_template_atom ***matched);

/* From an atom to the first site that it is the host of, and from that to the next. Zeros mean that there are none. */
typedef struct km_site_lists {
    int *next; /* from 1 */
} km_site_lists;

static inline int km_next_site(const km_site_lists *lists, int atom)
{
    return lists->next ? lists->next[atom] - 1 : -1;
}

/* Adds their constructions and their exclusions, and makes the lists in the arena. */
bool km_construct_template_sites(const km_structure *structure, const km_template_atom *const matched[],
                                 km_arena *arena, km_site_lists *lists, km_parameters *out);

/* Bonds them to their hosts, and then is km_finish_virtual_sites. */
km_status km_finish_template_sites(km_structure *structure, const km_template_atom *const matched[],
                                   km_parameters *parameters, km_error *err);

#endif
