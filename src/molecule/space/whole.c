#include "molecule/space/whole.h"

#include "base/error.h"
#include "base/math/box.h"
#include "molecule/residue.h"

#include <string.h>

enum { LOOK_BACK = 64 }; /* atoms; more than any standard residue has */
#define LINK_REACH 0.25  /* nm, from a residue's first atom to the residue before it in an unbroken chain */

/* Returns whether the atom moved. */
static bool move_near(km_structure *s, const km_mat3 *box, int atom, int near)
{
    const km_vec3 edges = km_box_edges_in(box, km_sub(s->positions[atom], s->positions[near]));
    s->positions[atom] = km_sub(s->positions[atom], km_box_shift(box, edges));
    return km_dot(edges, edges) > 0;
}

/* Of the atoms from `first` up to `atom`, the nearest within `reach`; or -1. */
static int nearest_before(const km_structure *s, const km_mat3 *box, int atom, int first, double reach)
{
    int nearest = -1;
    for (int i = atom - 1; i >= first && i >= atom - LOOK_BACK; i--) {
        const double distance = km_norm(km_nearest_image(box, km_sub(s->positions[atom], s->positions[i])));
        if (distance < reach) {
            reach = distance;
            nearest = i;
        }
    }
    return nearest;
}

int km_make_residues_whole(km_structure *s, const km_mat3 *box)
{
    int moved = 0;
    for (int i = 1; box && i < s->n_atoms; i++) {
        const km_residue *residue = &s->residues[s->atoms[i].residue], *before = &s->residues[s->atoms[i - 1].residue];
        if (residue != before && !(km_is_polymer_residue(residue) && km_is_polymer_residue(before) &&
                                   !strcmp(residue->chain, before->chain)))
            continue;
        const int near = nearest_before(s, box, i, before->first_atom, residue == before ? INFINITY : LINK_REACH);
        moved += near >= 0 && move_near(s, box, i, near);
    }
    return moved;
}

bool km_make_chains_whole(km_structure *s, const km_mat3 *box)
{
    bool moved = false;
    for (int r = 0; r < s->n_residues; r++) {
        const int first = s->residues[r].first_atom;
        if (!km_starts_chain(s, r))
            moved |= move_near(s, box, first, s->residues[r - 1].first_atom);
        for (int i = first + 1; i < first + s->residues[r].n_atoms; i++)
            moved |= move_near(s, box, i, first);
    }
    return moved;
}

static void walk_molecule(km_structure *s, const km_mat3 *box, int start, int queue[], bool seen[], int *moved)
{
    queue[0] = start;
    seen[start] = true;
    for (int next = 0, end = 1; next < end; next++)
        for (int k = s->first_neighbour[queue[next]]; k < s->first_neighbour[queue[next] + 1]; k++)
            if (!seen[s->neighbours[k]]) {
                *moved += move_near(s, box, s->neighbours[k], queue[next]);
                seen[s->neighbours[k]] = true;
                queue[end++] = s->neighbours[k];
            }
}

km_status km_make_molecules_whole(km_structure *s, const km_mat3 *box, int *moved, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    int *queue = KM_NEW(&scratch, int, s->n_atoms);
    bool *seen = KM_NEW(&scratch, bool, s->n_atoms);
    if (scratch.failed)
        return km_no_memory(err, "the molecules");
    for (int i = 0; i < s->n_atoms; i++)
        if (!seen[i])
            walk_molecule(s, box, i, queue, seen, moved);

    for (int b = 0; b < s->n_bonds; b++) {
        const km_bond *bond = &s->bonds[b];
        if (move_near(s, box, bond->atom[0], bond->atom[1]))
            return km_fail(err, KM_ERR_INPUT,
                           "the bond from %s to %s joins a molecule to its own periodic image, which is not supported; "
                           "check the box",
                           km_atom_label(s, bond->atom[0]).text, km_atom_label(s, bond->atom[1]).text);
    }
    return KM_OK;
}
