#include "analysis/rejoin.h"

#include "base/math/box.h"

bool km_plan_rejoining(const km_structure *s, const int molecule[], km_arena *arena, km_rejoining *out)
{
    KM_SCRATCH km_arena scratch = {0};
    bool *is_placed = KM_NEW(&scratch, bool, s->n_atoms);
    int *after_last = KM_NEW(&scratch, int, s->n_atoms); /* of each molecule, so far */
    *out = (km_rejoining){0, KM_NEW(arena, km_bond, s->n_atoms)};
    if (scratch.failed || !out->steps)
        return false;
    for (int i = 0, next = 0; i < s->n_atoms; after_last[molecule[i]] = i + 1, i++) {
        if (is_placed[i])
            continue;
        is_placed[i] = true;
        out->steps[out->count++] = (km_bond){{after_last[molecule[i]] ? after_last[molecule[i]] - 1 : i, i}};
        for (; next < out->count; next++) {
            const int atom = out->steps[next].atom[1];
            for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
                if (!is_placed[s->neighbours[k]]) {
                    is_placed[s->neighbours[k]] = true;
                    out->steps[out->count++] = (km_bond){{atom, s->neighbours[k]}};
                }
        }
    }
    return true;
}

void km_rejoin(const km_rejoining *plan, const km_mat3 *box, km_vec3 positions[])
{
    for (const km_bond *step = plan->steps; step < plan->steps + plan->count; step++) {
        km_vec3 *moved = &positions[step->atom[1]];
        *moved = km_sub(*moved, km_box_shift(box, km_box_edges_in(box, km_sub(*moved, positions[step->atom[0]]))));
    }
}
