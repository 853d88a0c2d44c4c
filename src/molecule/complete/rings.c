#include "molecule/complete/rings.h"

#include "base/math/triangles.h"
#include "molecule/elements.h"

bool km_can_thread(const km_structure *s, int atom)
{
    return s->atoms[atom].element != KM_HYDROGEN && !km_is_metal(s->atoms[atom].element);
}

static bool is_in_ring(const km_ring *ring, int atom)
{
    for (int k = 0; k < ring->size; k++)
        if (ring->atoms[k] == atom)
            return true;
    return false;
}

/* Each ring is found once: from its lowest atom, towards the lower of that one's two neighbours. */
static void extend_path(const km_structure *s, km_ring *path, km_arena *arena, km_rings *out)
{
    const int first = path->atoms[0], last = path->atoms[path->size - 1];
    for (int k = s->first_neighbour[last]; k < s->first_neighbour[last + 1]; k++) {
        const int next = s->neighbours[k];
        if (next < first || km_count_bonds(s, next) < 2 || !km_can_thread(s, next))
            continue;
        if (next == first && path->size > 2 && path->atoms[1] < last) {
            if (KM_RESERVE(arena, out->rings, out->count + 1))
                out->rings[out->count++] = *path;
        } else if (path->size < KM_LARGEST_RING && !is_in_ring(path, next)) {
            path->atoms[path->size++] = next;
            extend_path(s, path, arena, out);
            path->size--;
        }
    }
}

bool km_find_rings(const km_structure *s, km_arena *arena, km_rings *out)
{
    *out = (km_rings){.first = KM_NEW(arena, int, s->n_atoms + 1)};
    for (int i = 0; out->first && i < s->n_atoms; i++) {
        if (km_count_bonds(s, i) > 1 && km_can_thread(s, i))
            extend_path(s, &(km_ring){1, {i}}, arena, out);
        out->first[i + 1] = out->count;
    }
    return !arena->failed;
}

km_vec3 km_ring_centre(const km_ring *ring, const km_vec3 positions[])
{
    km_vec3 centre = {0};
    for (int k = 0; k < ring->size; k++)
        centre = km_add_scaled(centre, 1.0 / ring->size, positions[ring->atoms[k]]);
    return centre;
}

bool km_threads_ring(const km_ring *ring, const km_vec3 at[], int a, int b)
{
    const km_vec3 centre = km_ring_centre(ring, at);
    if (km_distance(at[a], centre) > KM_THREADING_REACH || km_distance(at[b], centre) > KM_THREADING_REACH ||
        is_in_ring(ring, a) || is_in_ring(ring, b))
        return false;
    bool crosses = false;
    for (int k = 0; k < ring->size; k++) {
        const km_vec3 corners[] = {centre, at[ring->atoms[k]], at[ring->atoms[(k + 1) % ring->size]]};
        if (km_distance(centre, corners[1]) > KM_THREADING_REACH)
            return false;
        crosses = crosses || km_cross_triangle(at[a], at[b], corners) != 0;
    }
    return crosses;
}
