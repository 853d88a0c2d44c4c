/* Molecules cut into rigid groups on a tree, free atoms, and what closes the loops. Only topology is decided here;
 * the groups' shapes belong to a state. */
#ifndef KM_SYSTEM_MOBILITY_CUT_H
#define KM_SYSTEM_MOBILITY_CUT_H

#include "base/error.h"
#include "forces/pairs/configuration.h"
#include "molecule/molecules.h"

#include <kinemol/system.h>

typedef struct km_group {
    int parent; /* an earlier group, or -1 for ground */
    km_mobilizer kind;
    int bond[2]; /* of a pin or a ball: the parent's atom, then its own */
    int n_owned;
    double added_inertia;
} km_group;

/* A bond held at a fixed length. */
typedef struct km_rod {
    int atom[2];
    double length;
    int frozen_bond; /* unless -1, the term of a cut bond, whose length is a part of the state's shapes instead */
} km_rod;

typedef struct km_cut {
    km_arena arena;
    int n_groups, n_free, n_loops, n_rods;
    km_group *groups;
    int *owner;      /* for each atom, the group that moves it; -1 for a Cartesian one */
    int *free_atoms; /* the Cartesian ones */
    km_loop_info *loops;
    km_rod *rods;
    int n_waters; /* their rods come last, three each, in the order of multibody/rigid_water.h */

    /* An atom on a joint's axis is fixed in the groups on both sides, and is a member of both. Sharing its mass between
     * them changes no physics, and leaves no group without inertia where a loop was cut. */
    int *first_member, *members; /* group g has members[first_member[g]] up to first_member[g + 1] */
    int *memberships;            /* for each atom */
    double *mass;
    double added_inertia; /* as the mobility gives it; a group may have more */

    bool *is_internal; /* for each atom; NULL unless a bond of such an atom turns */
    bool wants_fixman;
} km_cut;

/* If some atoms are fixed, they are the first group. */
static inline bool km_has_fixed_group(const km_cut *cut)
{
    return cut->n_groups > 0 && cut->groups[0].kind == KM_MOBILIZER_WELD;
}

static inline bool km_is_internal_ball(const km_cut *cut, const km_group *group)
{
    return group->kind == KM_MOBILIZER_BALL && cut->is_internal && cut->is_internal[group->bond[0]];
}

static inline km_rigid_sets km_rigid_sets_of(const km_cut *cut)
{
    return (km_rigid_sets){.n_sets = cut->n_groups,
                           .first = cut->first_member,
                           .atoms = cut->members,
                           .owner = cut->owner,
                           .has_fixed = km_has_fixed_group(cut)};
}

/* The caller frees out->arena, whatever the result. */
km_status km_cut_create(const km_molecules *molecules, const km_mobility_def *def, km_cut *out, km_error *err);

#endif
