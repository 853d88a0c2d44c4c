#include "forces/lists/spatial_sort.h"

#include "base/cpu/simd.h"

_Static_assert(sizeof(km_sort_point) == sizeof(km_floats), "a point is read as one plain vector");

typedef struct sort {
    km_sort_point *points;
    int count, leaf_size;
    int depth; /* of the nodes that are being split */
    bool down_to_leaves;
} sort;

/* The longest side of some points' bounds. */
typedef struct side {
    int axis;
    float low, high;
} side;

KM_INLINE km_floats place_of(const km_sort_point *point)
{
    km_floats all;
    memcpy(&all, point, sizeof all);
    return km_keep(km_lane_numbers() < 3, all);
}

static side longest_side(const km_sort_point points[], int count)
{
    km_floats low = place_of(&points[0]), high = low;
    for (int i = 1; i < count; i++) {
        low = km_min(low, place_of(&points[i]));
        high = km_max(high, place_of(&points[i]));
    }
    const km_floats length = high - low;
    const int of_two = length[1] > length[0], axis = length[2] > length[of_two] ? 2 : of_two;
    return (side){axis, low[axis], high[axis]};
}

/* Moves the points below `limit`, or up to it, to the front of a span, and returns where they end. It has no branch
 * that depends on the points, since half of those would be mispredicted. */
static inline int partition(km_sort_point points[], km_span span, int axis, float limit, bool inclusive)
{
    int front = span.begin;
    for (int i = span.begin; i < span.end; i++) {
        const km_sort_point point = points[i];
        points[i] = points[front];
        points[front] = point;
        front += inclusive ? point.at[axis] <= limit : point.at[axis] < limit;
    }
    return front;
}

/* Sorts a few points by counting those below each, which takes no branch either. */
enum { FEW = 16 };
static void sort_few(km_sort_point points[], int count, int axis)
{
    km_sort_point copy[FEW];
    float keys[FEW];
    for (int i = 0; i < FEW; i++)
        keys[i] = INFINITY;
    for (int i = 0; i < count; i++)
        copy[i] = points[i], keys[i] = points[i].at[axis];
    for (int i = 0; i < count; i++) {
        km_ints below = {0};
        for (int k = 0; k < FEW; k += KM_LANES) {
            const km_floats others = km_load(keys + k);
            below -= (others < keys[i]) | ((others == keys[i]) & (km_lane_numbers() + k < i));
        }
        points[below[0] + below[1] + below[2] + below[3]] = copy[i];
    }
}

/* Quickselect: puts the `rank` lowest points first. The first pivots suppose that they are spread evenly, and aim a
 * little towards the middle, so that the rank is left in the smaller part. */
static void select_lowest(km_sort_point points[], int count, side along, int rank)
{
    enum { GUESSES = 5 };
    km_span span = {0, count};
    for (int round = 0; span.begin < rank && rank < span.end; round++) {
        const int size = span.end - span.begin;
        if (size <= FEW) {
            sort_few(points + span.begin, size, along.axis);
            return;
        }
        const float share = (float)(rank - span.begin) / (float)size;
        const float aim = share + (1 - 2 * share) * sqrtf((2 + 2 * share * (1 - share) * (float)size)) / (float)size;
        const float pivot =
            round < GUESSES ? along.low + aim * (along.high - along.low) : points[km_split_of(span)].at[along.axis];
        const int below = partition(points, span, along.axis, pivot, false);
        if (rank <= below)
            span.end = below, along.high = pivot;
        else
            span.begin = below > span.begin ? below : partition(points, span, along.axis, pivot, true),
            along.low = pivot;
    }
}

static void split(const sort *s, km_span leaves)
{
    const int begin = leaves.begin * s->leaf_size, end = leaves.end * s->leaf_size;
    const int count = (end < s->count ? end : s->count) - begin;
    km_sort_point *points = s->points + begin;
    select_lowest(points, count, longest_side(points, count), km_split_of(leaves) * s->leaf_size - begin);
}

/* The bits of k lead from the root to the node. */
static void split_node(void *context, int k)
{
    const sort *s = context;
    km_span stack[KM_TREE_STACK] = {{0, (s->count + s->leaf_size - 1) / s->leaf_size}};
    for (int level = s->depth - 1; level >= 0; level--) {
        const int middle = km_split_of(stack[0]);
        stack[0] = (k >> level) & 1 ? (km_span){middle, stack[0].end} : (km_span){stack[0].begin, middle};
    }
    for (int size = 1; size > 0;) {
        const km_span leaves = stack[--size];
        if (leaves.end - leaves.begin < 2)
            continue;
        split(s, leaves);
        if (s->down_to_leaves) {
            stack[size++] = (km_span){km_split_of(leaves), leaves.end};
            stack[size++] = (km_span){leaves.begin, km_split_of(leaves)};
        }
    }
}

void km_sort_spatially(km_sort_point points[], int count, int leaf_size, int threads)
{
    for (sort s = {.points = points, .count = count, .leaf_size = leaf_size}; !s.down_to_leaves; s.depth++) {
        s.down_to_leaves = 1 << s.depth >= threads;
        km_run_tasks(threads, 1 << s.depth, split_node, &s);
    }
}
