/* Patches, which make templates from others: the ends of chains, states of protonation, and links. */
#ifndef KM_MOLECULE_FORCEFIELD_PATCHES_H
#define KM_MOLECULE_FORCEFIELD_PATCHES_H

#include "molecule/forcefield/tables.h"

/* Tells each finished template which patches it may take. */
km_status km_allow_patches(km_forcefield_tables *tables, km_error *err);

typedef struct km_patched {
    const km_template *base, *template;
    bool joins_residues; /* one of its patches is of several residues */
} km_patched;

typedef struct km_patched_templates {
    int count;
    km_patched *items;
} km_patched_templates;

/* Makes, in the arena, each patched template that has the residue's formula. As in OpenMM, a template takes any patches
 * of one residue that touch different atoms, and then at most one side of a patch of several. */
km_status km_patch_templates(const km_forcefield_tables *tables, const km_structure *residue, km_arena *arena,
                             km_patched_templates *out, km_error *err);

#endif
