/* Which atoms move together, and which bonds turn. */
#ifndef KM_SYSTEM_MOBILITY_RIGIDITY_H
#define KM_SYSTEM_MOBILITY_RIGIDITY_H

#include "base/error.h"
#include "molecule/molecules.h"

#include <kinemol/system.h>

typedef enum km_bond_role {
    KM_BOND_RIGID,  /* within a group */
    KM_BOND_PIN,    /* a joint of the tree */
    KM_BOND_CLOSES, /* a pin that a constraint makes, to close a loop */
    KM_BOND_OPENED, /* cut, so that the force field closes the loop */
    KM_BOND_SPRING  /* has a Cartesian atom, or holds a metal */
} km_bond_role;

typedef struct km_rigidity {
    int *leader;        /* for each atom, one atom that stands for its group; -1 for a Cartesian one */
    int fixed_leader;   /* that of the group welded to ground, or -1 */
    km_bond_role *role; /* for each bond */
    bool *stays_rigid;  /* for each atom: in a water of a periodic system, made Cartesian only to be held by rods */
    bool *bends;        /* for each atom: its bonds to later groups of the tree are balls, not pins */
    bool *is_internal;  /* for each atom; NULL unless a bond of such an atom turns */
} km_rigidity;

static inline bool km_has_internal_end(const bool is_internal[], const int bond[2])
{
    return is_internal && (is_internal[bond[0]] || is_internal[bond[1]]);
}

/* The result lives in the arena. */
km_status km_rigidity_find(const km_molecules *molecules, const km_mobility_def *def, km_arena *arena, km_rigidity *out,
                           km_error *err);

#endif
