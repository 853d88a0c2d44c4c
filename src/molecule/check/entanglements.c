/* A strand is a path through P, C4' and O3'. A loop's outline follows that path, and crosses each pair by way of the
 * two C1'. It is spanned by triangles, each of which cuts off a corner whose neighbours are nearest to each other, so
 * that the surface stays close to the least one. */
#include "molecule/check/entanglements.h"

#include "base/math/triangles.h"
#include "molecule/check/secondary.h"
#include "molecule/space/grid.h"

#include <stdlib.h>

enum { PHOSPHORUS, CARBON_4, OXYGEN_3, POINTS };
enum { SHALLOW = 5 };                       /* nucleotides */
static const double longest_segment = 0.55; /* nm; a longer one is a gap */

typedef struct crossing {
    int segment, sign;
} crossing;

/* Segment k runs from point k to point k + 1, and belongs to residue k / POINTS. */
typedef struct search {
    const km_structure *structure;
    const int *partner, *order;
    km_arena *scratch;
    km_vec3 *points;
    int *strand; /* for each residue, the first of its strand; -1 unless it has the points */
    int *mark;   /* for each residue, 1 + the first residue of the last loop that it was around */
    int *near;
    km_grid grid; /* of the points at which segments start */

    /* Of the loop at hand */
    int first, size, n_corners, n_crossings;
    km_vec3 *corners;
    crossing *crossings;
} search;

/* Strands */

static km_vec3 position_of(const km_structure *s, int residue, const char *name, km_vec3 otherwise)
{
    const int atom = km_find_atom(s, residue, name);
    return atom >= 0 && km_is_finite(s->positions[atom]) ? s->positions[atom] : otherwise;
}

static void trace_strands(search *in)
{
    const km_structure *s = in->structure;
    for (int r = 0; r < s->n_residues; r++) {
        km_vec3 *at = in->points + POINTS * r;
        at[CARBON_4] = position_of(s, r, "C4'", (km_vec3){NAN, NAN, NAN});
        in->strand[r] = -1;
        if (s->residues[r].kind != KM_RESIDUE_NUCLEIC || !km_is_finite(at[CARBON_4]))
            continue;
        at[PHOSPHORUS] = position_of(s, r, "P", at[CARBON_4]);
        at[OXYGEN_3] = position_of(s, r, "O3'", at[CARBON_4]);
        const bool follows = r > 0 && in->strand[r - 1] >= 0 && km_residues_are_bonded(s, r - 1, r);
        in->strand[r] = follows ? in->strand[r - 1] : r;
        for (int k = POINTS * r - follows; k < POINTS * r + OXYGEN_3; k++)
            if (km_distance(in->points[k], in->points[k + 1]) < longest_segment)
                km_grid_add(&in->grid, k);
    }
}

/* Outlines */

static void add_corner(search *to, km_vec3 corner)
{
    if (KM_RESERVE(to->scratch, to->corners, to->n_corners + 1))
        to->corners[to->n_corners++] = corner;
}

static void cross_pair(search *in, int from, int to)
{
    add_corner(in, position_of(in->structure, from, "C1'", in->points[POINTS * from + CARBON_4]));
    add_corner(in, position_of(in->structure, to, "C1'", in->points[POINTS * to + CARBON_4]));
    add_corner(in, in->points[POINTS * to + CARBON_4]);
    in->mark[to] = in->first + 1;
    in->size++;
}

/* Goes round the loop inside the pair that `first` opens. False if a strand ends on the way. */
static bool outline(search *in, int first)
{
    const int last = in->partner[first];
    in->first = first;
    in->size = in->n_corners = 0;
    for (int r = first + 1; r <= last; r++) {
        if (in->strand[r] < 0 || in->strand[r] != in->strand[r - 1])
            return false;
        for (int k = POINTS * r - 1; k <= POINTS * r + CARBON_4; k++)
            add_corner(in, in->points[k]);
        in->mark[r] = first + 1;
        in->size++;
        if (r == last || (in->partner[r] > r && in->order[r] == in->order[first])) {
            if (in->strand[in->partner[r]] < 0)
                return false;
            cross_pair(in, r, in->partner[r]);
            r = r == last ? last : in->partner[r];
        }
    }
    return !in->scratch->failed;
}

/* Crossings */

static int gather_segments(const search *in, km_vec3 centre, double radius)
{
    const double cells = 64 * radius * radius * radius; /* that the grid would look into */
    if (cells < in->grid.count)
        return km_grid_gather(&in->grid, centre, radius, in->near, in->grid.count);
    int count = 0;
    for (int k = 0; k < in->grid.count; k++)
        if (in->grid.cell[k])
            in->near[count++] = k;
    return count;
}

static void examine_triangle(search *in, const km_vec3 corners[3])
{
    const km_vec3 centre = km_scale(1.0 / 3, km_add(corners[0], km_add(corners[1], corners[2])));
    double radius = 0;
    for (int k = 0; k < 3; k++)
        radius = fmax(radius, km_distance(centre, corners[k]));
    for (int k = gather_segments(in, centre, radius + longest_segment) - 1; k >= 0; k--) {
        const int segment = in->near[k];
        if (in->mark[segment / POINTS] == in->first + 1 || in->mark[(segment + 1) / POINTS] == in->first + 1)
            continue;
        const int sign = km_cross_triangle(in->points[segment], in->points[segment + 1], corners);
        if (sign != 0 && KM_RESERVE(in->scratch, in->crossings, in->n_crossings + 1))
            in->crossings[in->n_crossings++] = (crossing){segment, sign};
    }
}

static double diagonal(const km_vec3 corners[], int count, int k)
{
    return km_distance(corners[(k + count - 1) % count], corners[(k + 1) % count]);
}

static void span_outline(search *in)
{
    const double slack = 1.25; /* corners that are nearly as sharp as the sharpest go in the same round */
    km_vec3 *c = in->corners;
    in->n_crossings = 0;
    for (int count = in->n_corners; count >= 3;) {
        double least = INFINITY;
        for (int k = 0; k < count; k++)
            least = fmin(least, diagonal(c, count, k));
        int kept = 0;
        km_vec3 before = c[count - 1];
        bool follows_cut = false, first_was_cut = false;
        for (int k = 0; k < count; k++) {
            const km_vec3 triangle[] = {before, c[k], k + 1 < count ? c[k + 1] : c[0]};
            const bool may_go = !follows_cut && !(k + 1 == count && first_was_cut) && kept + count - k >= 3;
            follows_cut = may_go && !(km_distance(triangle[0], triangle[2]) > slack * least);
            first_was_cut |= follows_cut && k == 0;
            if (follows_cut)
                examine_triangle(in, triangle);
            else
                before = c[kept++] = c[k];
        }
        count = kept;
    }
}

static int by_segment(const void *first, const void *second)
{
    const crossing *a = first, *b = second;
    return a->segment != b->segment ? a->segment - b->segment : a->sign - b->sign;
}

static void cancel_returns(search *in, int depth)
{
    if (in->n_crossings > 0)
        qsort(in->crossings, (size_t)in->n_crossings, sizeof *in->crossings, by_segment);
    int kept = 0;
    for (int k = 0; k < in->n_crossings; k++) {
        const crossing here = in->crossings[k], *before = kept > 0 ? &in->crossings[kept - 1] : NULL;
        if (before && before->sign != here.sign && here.segment - before->segment <= POINTS * depth &&
            in->strand[here.segment / POINTS] == in->strand[before->segment / POINTS])
            kept--;
        else
            in->crossings[kept++] = here;
    }
    in->n_crossings = kept;
}

/* Whether the strand has only just left the loop, or pairs with it there, as in a pseudoknot, whose helix winds it
 * round. */
static bool belongs_to_loop(const search *in, int residue)
{
    enum { PAIR_REACH = 2 };
    for (int r = residue > SHALLOW ? residue - SHALLOW : 0; r <= residue + SHALLOW && r < in->structure->n_residues;
         r++) {
        const bool pairs =
            abs(r - residue) <= PAIR_REACH && in->order[r] > 0 && in->mark[in->partner[r]] == in->first + 1;
        if (in->strand[r] == in->strand[residue] && (pairs || in->mark[r] == in->first + 1))
            return true;
    }
    return false;
}

bool km_find_entanglements(const km_structure *s, const int partner[], km_arena *arena, km_entanglements *out)
{
    KM_SCRATCH km_arena scratch = {0};
    search in = {.structure = s,
                 .partner = partner,
                 .order = km_order_pairs(s->n_residues, partner, &scratch),
                 .scratch = &scratch,
                 .points = KM_NEW(&scratch, km_vec3, POINTS * s->n_residues),
                 .strand = KM_NEW(&scratch, int, s->n_residues),
                 .mark = KM_NEW(&scratch, int, s->n_residues),
                 .near = KM_NEW(&scratch, int, POINTS * s->n_residues)};
    *out = (km_entanglements){0};
    if (!in.order || scratch.failed || !km_grid_start(&in.grid, &scratch, in.points, POINTS * s->n_residues))
        return false;
    trace_strands(&in);
    for (int r = 0; r < s->n_residues; r++) {
        const bool is_step = partner[r] > r + 2 && partner[r + 1] == partner[r] - 1;
        if (partner[r] < r || !(is_step || in.order[r] == 0) || !outline(&in, r))
            continue;
        span_outline(&in);
        cancel_returns(&in, is_step ? 1 : SHALLOW);
        for (int k = 0; k < in.n_crossings; k++) {
            const int through = in.crossings[k].segment / POINTS;
            if ((is_step || !belongs_to_loop(&in, through)) && KM_RESERVE(arena, out->list, out->count + 1))
                out->list[out->count++] = (km_entanglement){{r, partner[r]}, in.size, is_step, through};
        }
    }
    return !scratch.failed && !arena->failed;
}
