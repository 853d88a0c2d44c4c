/* A small molecule as a chemist draws it: elements, formal charges and bond orders. */
#ifndef KM_MOLECULE_COMPOUND_H
#define KM_MOLECULE_COMPOUND_H

#include "molecule/structure.h"

enum { KM_DELOCALIZED = 4 }; /* a bond's order, where a table gives no Kekule form */

typedef struct km_compound_atom {
    char name[KM_NAME_SIZE]; /* may be empty */
    int element, charge;
    int n_hydrogens; /* those that are not atoms of the compound */
    km_vec3 position;
} km_compound_atom;

typedef struct km_compound_bond {
    int atom[2];
    int order;
} km_compound_bond;

/* Starts zeroed. Its arrays grow in an arena that the caller keeps. */
typedef struct km_compound {
    int n_atoms, n_bonds;
    km_compound_atom *atoms;
    km_compound_bond *bonds;
} km_compound;

/* These return false if memory runs out. */
/* Even a lone atom gets an array of bonds, so that loops over it need no test for NULL. */
static inline bool km_compound_add_atom(km_compound *c, km_arena *arena, km_compound_atom atom)
{
    if (!KM_RESERVE(arena, c->atoms, c->n_atoms + 1) || !KM_RESERVE(arena, c->bonds, 1))
        return false;
    c->atoms[c->n_atoms++] = atom;
    return true;
}

static inline bool km_compound_add_bond(km_compound *c, km_arena *arena, int a, int b, int order)
{
    if (!KM_RESERVE(arena, c->bonds, c->n_bonds + 1))
        return false;
    c->bonds[c->n_bonds].atom[0] = a;
    c->bonds[c->n_bonds].atom[1] = b;
    c->bonds[c->n_bonds++].order = order;
    return true;
}

#endif
