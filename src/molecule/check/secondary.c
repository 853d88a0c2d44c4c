#include "molecule/check/secondary.h"

#include "base/math/vec3.h"
#include "molecule/space/grid.h"

#include <stdlib.h>

/* Pseudoknots. The most pairs that do not cross are found over ladders, which are runs of directly nested pairs. Taken
 * in the order of their closing, each ladder's worth is its own pairs and the best choice of ladders inside it. */

typedef struct ladder {
    int first, last, length; /* its outermost pair, and the number of its pairs */
    int n_before;            /* the ladders that close before it opens */
    int worth;
} ladder;

typedef struct ladders {
    int count;
    ladder *list; /* in the order of their closing */
    int *best;    /* best[k]: the most pairs among the first k ladders, in the range that was last solved */
} ladders;

static void list_ladders(int n_residues, const int partner[], const int order[], int closed_before[], ladders *all)
{
    all->count = 0;
    for (int r = 0; r < n_residues; r++) {
        closed_before[r] = all->count;
        const int first = partner[r];
        if (first < 0 || first > r || order[r] >= 0 || (first > 0 && r + 1 < n_residues && partner[r + 1] == first - 1))
            continue;
        int length = 1;
        while (first + length < r - length && partner[first + length] == r - length)
            length++;
        all->list[all->count++] = (ladder){first, r, length, closed_before[first], 0};
    }
}

/* Among the ladders from `from` up to `end` that open after the residue `start`. Ties go to those that close first. */
static int solve(const ladders *all, int from, int end, int start)
{
    all->best[from] = 0;
    for (int k = from; k < end; k++) {
        const ladder *l = &all->list[k];
        const int with = l->first > start ? all->best[l->n_before] + l->worth : 0;
        all->best[k + 1] = with > all->best[k] ? with : all->best[k];
    }
    return all->best[end];
}

/* Appends the best choice to the queue, and returns its new length. */
static int choose(const ladders *all, int from, int end, int start, int queue[], int n_queued)
{
    solve(all, from, end, start);
    for (int k = end; k > from;)
        if (all->best[k] == all->best[k - 1]) {
            k--;
        } else {
            queue[n_queued++] = k - 1;
            k = all->list[k - 1].n_before;
        }
    return n_queued;
}

int *km_order_pairs(int n_residues, const int partner[], km_arena *arena)
{
    KM_SCRATCH km_arena scratch = {0};
    int *order = KM_NEW(arena, int, n_residues), *closed_before = KM_NEW(&scratch, int, n_residues);
    int *queue = KM_NEW(&scratch, int, n_residues / 2);
    ladders all = {0, KM_NEW(&scratch, ladder, n_residues / 2), KM_NEW(&scratch, int, n_residues / 2 + 1)};
    if (!order || scratch.failed)
        return NULL;
    for (int r = 0; r < n_residues; r++)
        order[r] = -1;
    for (int kind = 0;; kind++) {
        list_ladders(n_residues, partner, order, closed_before, &all);
        if (all.count == 0)
            return order;
        for (int k = 0; k < all.count; k++)
            all.list[k].worth = all.list[k].length + solve(&all, all.list[k].n_before, k, all.list[k].first);
        for (int next = 0, n_queued = choose(&all, 0, all.count, -1, queue, 0); next < n_queued; next++) {
            const ladder *l = &all.list[queue[next]];
            for (int k = 0; k < l->length; k++)
                order[l->first + k] = order[l->last - k] = kind;
            n_queued = choose(&all, l->n_before, queue[next], l->first, queue, n_queued);
        }
    }
}

/* Stacks */

enum { MOST_NEAR = 32, MOST_STACKED = 4 };
static const double lowest = 0.27, highest = 0.43, widest_slide = 0.38, farthest = 0.58; /* nm */
static const double least_alignment = 0.82;                                              /* 35 degrees */

/* For each residue, the bases of other stems than its own that it lies on. */
typedef struct stacked {
    int count, residues[MOST_STACKED];
} stacked;

static km_vec3 normal_of(const km_base_pairs *p, int residue) { return km_mat3_column(p->poses[residue].R, 2); }

static bool are_stacked(const km_base_pairs *p, int a, int b)
{
    const double alignment = km_dot(normal_of(p, a), normal_of(p, b));
    const km_vec3 normal = km_unit(km_add_scaled(normal_of(p, a), copysign(1, alignment), normal_of(p, b)));
    const km_vec3 way = km_sub(km_base_centre(p, b), km_base_centre(p, a));
    const double height = fabs(km_dot(way, normal));
    return fabs(alignment) > least_alignment && height > lowest && height < highest &&
           km_norm(km_cross(way, normal)) < widest_slide;
}

/* Whether the base `between`, or one that is paired with it, lies on another stem on the far side from `end`. */
static bool leads_on(const km_structure *s, const km_base_pairs *p, const stacked on[], int between, int mate, int end)
{
    const km_vec3 normal = normal_of(p, between), centre = km_base_centre(p, between);
    const double side = km_dot(normal, km_sub(km_base_centre(p, end), centre));
    const int bases[] = {between, mate};
    for (int b = 0; b < 2; b++)
        for (int k = 0; k < on[bases[b]].count; k++) {
            const int other = on[bases[b]].residues[k];
            if (s->residues[other].stem != s->residues[end].stem &&
                side * km_dot(normal, km_sub(km_base_centre(p, other), km_base_centre(p, bases[b]))) < 0)
                return true;
        }
    return false;
}

static bool find_stacked(const km_structure *s, const km_base_pairs *p, km_arena *scratch, stacked on[])
{
    km_vec3 *centres = KM_NEW(scratch, km_vec3, s->n_residues);
    km_grid grid;
    if (!centres || !km_grid_start(&grid, scratch, centres, s->n_residues))
        return false;
    for (int r = 0; r < s->n_residues; r++)
        if (p->bases[r].letter) {
            centres[r] = km_base_centre(p, r);
            if (s->residues[r].stem >= 0)
                km_grid_add(&grid, r);
        }
    for (int r = 0; r < s->n_residues; r++) {
        int near[MOST_NEAR];
        for (int k = p->bases[r].letter ? km_grid_gather(&grid, centres[r], farthest, near, MOST_NEAR) : 0; k-- > 0;)
            if (s->residues[near[k]].stem != s->residues[r].stem && on[r].count < MOST_STACKED &&
                are_stacked(p, r, near[k]))
                on[r].residues[on[r].count++] = near[k];
    }
    return true;
}

static int by_residues(const void *first, const void *second)
{
    const int *a = ((const km_base_stack *)first)->residues, *b = ((const km_base_stack *)second)->residues;
    return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

bool km_find_coaxial_stacks(const km_structure *s, const km_base_pairs *pairs, km_arena *arena, km_base_stacks *out)
{
    KM_SCRATCH km_arena scratch = {0};
    stacked *on = KM_NEW(&scratch, stacked, s->n_residues);
    int *mate = KM_NEW(&scratch, int, s->n_residues);
    *out = (km_base_stacks){0};
    if (scratch.failed || !find_stacked(s, pairs, &scratch, on))
        return false;
    for (int r = 0; r < s->n_residues; r++)
        mate[r] = r;
    for (int k = pairs->count - 1; k >= 0; k--) { /* so that each base is left with its best */
        const int a = pairs->list[k].residues[0], b = pairs->list[k].residues[1];
        if (s->residues[a].stem < 0 && s->residues[b].stem < 0) {
            mate[a] = b;
            mate[b] = a;
        }
    }
    for (int r = 0; r < s->n_residues; r++)
        for (int k = 0; k < on[r].count; k++) {
            const int end = on[r].residues[k];
            if ((s->residues[r].stem >= 0 ? r < end : leads_on(s, pairs, on, r, mate[r], end)) &&
                KM_RESERVE(arena, out->list, out->count + 1))
                out->list[out->count++] = (km_base_stack){{r < end ? r : end, r < end ? end : r}};
        }
    if (out->count > 0)
        qsort(out->list, (size_t)out->count, sizeof *out->list, by_residues);
    return !arena->failed;
}
