#include "molecule/chemistry/overlay.h"

#include "base/math/vec3.h"
#include "molecule/elements.h"

#include <string.h>

enum { MOST_NEIGHBOURS = 8, MOST_TRIALS = 300000 };
static const double lost_double_bond = 2e-4; /* nm^2: a single bond is the likelier to lead to an absent atom */

typedef struct neighbours {
    int count, atom[MOST_NEIGHBOURS], order[MOST_NEIGHBOURS];
} neighbours;

typedef struct search {
    const km_compound *seen, *drawing;
    neighbours *of_seen, *of_drawing;
    int *sequence;      /* of the seen atoms, each next to an earlier one where it can be */
    int *image, *owner; /* from seen to drawn and back; or -1 */
    int *best;
    double least;
    int trials;
} search;

double km_length_excess(const km_compound_atom *a, const km_compound_atom *b, int order)
{
    static const double shortening[] = {0, 0.001, 0.018, 0.032};
    const double usual = km_covalent_radius(a->element) + km_covalent_radius(b->element) - shortening[order & 3];
    return km_distance(a->position, b->position) - usual;
}

int km_order_between(const km_compound *c, int a, int b)
{
    for (int k = 0; k < c->n_bonds; k++)
        if ((c->bonds[k].atom[0] == a && c->bonds[k].atom[1] == b) ||
            (c->bonds[k].atom[0] == b && c->bonds[k].atom[1] == a))
            return c->bonds[k].order;
    return 0;
}

static neighbours *list_neighbours(const km_compound *c, km_arena *scratch)
{
    neighbours *lists = KM_NEW(scratch, neighbours, c->n_atoms);
    for (int end = 0; lists && end < 2 * c->n_bonds; end++) {
        const km_compound_bond *bond = &c->bonds[end / 2];
        neighbours *list = &lists[bond->atom[end % 2]];
        if (list->count < MOST_NEIGHBOURS) {
            list->atom[list->count] = bond->atom[1 - end % 2];
            list->order[list->count++] = bond->order;
        }
    }
    return lists;
}

static int order_to(const neighbours *list, int atom)
{
    for (int k = 0; k < list->count; k++)
        if (list->atom[k] == atom)
            return list->order[k];
    return 0;
}

/* What it costs to put a seen atom on a drawn one, beside those that have their places; infinite if it cannot go. */
static double cost_of(const search *s, int atom, int drawn)
{
    const neighbours *own = &s->of_seen[atom], *theirs = &s->of_drawing[drawn];
    if (s->owner[drawn] >= 0 || s->seen->atoms[atom].element != s->drawing->atoms[drawn].element ||
        own->count > theirs->count)
        return INFINITY;
    double cost = 0;
    for (int k = 0; k < own->count; k++) {
        const int image = s->image[own->atom[k]], order = image < 0 ? 0 : order_to(theirs, image);
        if (image >= 0)
            cost += order ? pow(km_length_excess(&s->seen->atoms[atom], &s->seen->atoms[own->atom[k]], order), 2)
                          : INFINITY;
    }
    for (int k = 0; k < theirs->count; k++)
        if (s->owner[theirs->atom[k]] >= 0 && !order_to(own, s->owner[theirs->atom[k]]))
            return INFINITY;
    return cost;
}

static void keep_if_best(search *s, double cost)
{
    for (int b = 0; b < s->drawing->n_bonds; b++) {
        const km_compound_bond *bond = &s->drawing->bonds[b];
        if (bond->order > 1 && (s->owner[bond->atom[0]] < 0) != (s->owner[bond->atom[1]] < 0))
            cost += lost_double_bond;
    }
    if (cost < s->least) {
        s->least = cost;
        memcpy(s->best, s->image, (size_t)s->seen->n_atoms * sizeof *s->best);
    }
}

static void place(search *s, int atom, int drawn)
{
    if (s->image[atom] >= 0)
        s->owner[s->image[atom]] = -1;
    s->image[atom] = drawn;
    if (drawn >= 0)
        s->owner[drawn] = atom;
}

/* Branch and bound. An atom without bonds has nothing to choose by, so it takes the first place that is free. */
static void extend(search *s, int depth, double cost)
{
    if (depth == s->seen->n_atoms) {
        keep_if_best(s, cost);
        return;
    }
    const int atom = s->sequence[depth];
    const neighbours *own = &s->of_seen[atom], *around = NULL;
    for (int k = 0; k < own->count; k++)
        if (s->image[own->atom[k]] >= 0)
            around = &s->of_drawing[s->image[own->atom[k]]];
    for (int k = 0; k < (around ? around->count : s->drawing->n_atoms) && s->trials < MOST_TRIALS; k++) {
        const int drawn = around ? around->atom[k] : k;
        const double total = cost + cost_of(s, atom, drawn);
        s->trials++;
        if (total >= s->least)
            continue;
        place(s, atom, drawn);
        extend(s, depth + 1, total);
        place(s, atom, -1);
        if (own->count == 0)
            break;
    }
}

/* Breadth first, with lone atoms last. */
static void order_atoms(search *s, bool listed[])
{
    int end = 0;
    for (int lone = 0; lone < 2; lone++)
        for (int root = 0; root < s->seen->n_atoms; root++) {
            if (listed[root] || (s->of_seen[root].count == 0) != lone)
                continue;
            listed[s->sequence[end++] = root] = true;
            for (int next = end - 1; next < end; next++)
                for (int k = 0; k < s->of_seen[s->sequence[next]].count; k++)
                    if (!listed[s->of_seen[s->sequence[next]].atom[k]])
                        listed[s->sequence[end++] = s->of_seen[s->sequence[next]].atom[k]] = true;
        }
}

static bool overlay_by_name(search *s)
{
    bool fits = true;
    for (int atom = 0; atom < s->seen->n_atoms && fits; atom++) {
        int drawn = 0;
        while (drawn < s->drawing->n_atoms && strcmp(s->drawing->atoms[drawn].name, s->seen->atoms[atom].name) != 0)
            drawn++;
        fits = drawn < s->drawing->n_atoms && isfinite(cost_of(s, atom, drawn));
        if (fits)
            place(s, atom, s->best[atom] = drawn);
    }
    for (int atom = 0; atom < s->seen->n_atoms; atom++)
        place(s, atom, -1);
    return fits;
}

bool km_overlay(const km_compound *seen, const km_compound *drawing, km_arena *scratch, int image[])
{
    search s = {.seen = seen,
                .drawing = drawing,
                .of_seen = list_neighbours(seen, scratch),
                .of_drawing = list_neighbours(drawing, scratch),
                .sequence = KM_NEW(scratch, int, seen->n_atoms),
                .image = KM_NEW(scratch, int, seen->n_atoms),
                .owner = KM_NEW(scratch, int, drawing->n_atoms),
                .best = image,
                .least = INFINITY};
    bool *listed = KM_NEW(scratch, bool, seen->n_atoms);
    if (scratch->failed || !s.of_seen || !s.of_drawing || seen->n_atoms > drawing->n_atoms)
        return false;
    memset(s.image, -1, (size_t)seen->n_atoms * sizeof *s.image);
    memset(s.owner, -1, (size_t)drawing->n_atoms * sizeof *s.owner);
    if (overlay_by_name(&s))
        return true;
    order_atoms(&s, listed);
    extend(&s, 0, 0);
    return isfinite(s.least);
}
