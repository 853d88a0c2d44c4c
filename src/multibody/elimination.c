#include "multibody/elimination.h"

#include <stdlib.h>

/* Bodies, particles and junctions are all nodes, numbered so that each comes before the one that it flows into:
 * the bodies from the last to the first, then the particles, then the junctions. */
typedef struct node {
    int merged; /* a node further on, towards the last that it flows into; or -1 */
    int first_child, next_sibling;
    int first_end; /* a list of constraint ends, 2 constraint + side; -1 ends it */
    int open_rows; /* while junctions are being chosen */
    int front;
} node;

typedef struct ranked_row {
    int closes_at, arrival, row;
} ranked_row;

typedef struct buffer {
    int capacity, next_free;
    size_t matrix, wrenches;
} buffer;

typedef struct planner {
    const km_tree *tree;
    km_elimination_plan *plan;
    km_arena *arena, scratch;
    node *nodes;
    int n_nodes, first_particle, first_junction;
    int *next_end;
    int *closes_at; /* for each constraint, a node; -1 while undecided, or if its ends cannot move apart at all */
    int *constraint_of_row, *place_of_row, *seen_by;
    ranked_row *ranked;
    buffer *buffers;
    int *buffer_of_front;
    int n_buffers, first_free;
} planner;

static int node_of(const planner *p, km_carrier carrier)
{
    if (km_is_particle(carrier))
        return p->first_particle + ~carrier;
    return carrier == KM_GROUND ? -1 : p->tree->n_bodies - 1 - carrier;
}

static void flow_into(planner *p, int from, int to)
{
    p->nodes[from].merged = to;
    p->nodes[from].next_sibling = p->nodes[to].first_child;
    p->nodes[to].first_child = from;
}

/* The tree's root, particle or junction that now holds a constraint's end; -1 for ground. */
static int holder(planner *p, int end)
{
    const int start = node_of(p, p->tree->constraints[end / 2].end[end % 2]);
    if (start < 0)
        return -1;
    int top = start;
    while (p->nodes[top].merged >= 0)
        top = p->nodes[top].merged;
    for (int n = start; n != top;) {
        const int next = p->nodes[n].merged;
        p->nodes[n].merged = top;
        n = next;
    }
    return top;
}

static void push_end(planner *p, int to, int end)
{
    p->next_end[end] = p->nodes[to].first_end;
    p->nodes[to].first_end = end;
}

/* Makes a junction of two holders, or of one and ground, and closes every constraint that lies within it. */
static void merge(planner *p, const int pair[2])
{
    const int junction = p->n_nodes++;
    for (int k = 0; k < 2; k++)
        if (pair[k] >= 0)
            flow_into(p, pair[k], junction);
    for (int k = 0; k < 2; k++)
        for (int end = pair[k] >= 0 ? p->nodes[pair[k]].first_end : -1, next; end >= 0; end = next) {
            next = p->next_end[end];
            const int other = holder(p, end ^ 1);
            if (other == junction || other < 0) {
                p->closes_at[end / 2] = junction;
            } else {
                push_end(p, junction, end);
                p->nodes[junction].open_rows += p->tree->constraints[end / 2].n_rows;
            }
        }
}

/* Returns how many constraints are left for the junctions. */
static int close_within_trees(planner *p)
{
    int left = 0;
    for (int l = 0; l < p->tree->n_planned_constraints; l++) {
        const km_constraint *constraint = &p->tree->constraints[l];
        p->closes_at[l] = node_of(p, km_tree_common_ancestor(p->tree, constraint->end[0], constraint->end[1]));
        if (p->closes_at[l] >= 0 || constraint->end[0] == constraint->end[1])
            continue;
        left++;
        for (int end = 2 * l; end < 2 * l + 2; end++) {
            const int top = holder(p, end);
            if (top >= 0) {
                push_end(p, top, end);
                p->nodes[top].open_rows += constraint->n_rows;
            }
        }
    }
    return left;
}

static void choose_junctions(planner *p)
{
    bool unfinished = close_within_trees(p) > 0;
    for (int64_t limit = 1; unfinished; limit += 1 + limit / 4) {
        unfinished = false;
        for (int l = 0; l < p->tree->n_planned_constraints; l++) {
            if (p->closes_at[l] >= 0 || p->tree->constraints[l].end[0] == p->tree->constraints[l].end[1])
                continue;
            const int pair[2] = {holder(p, 2 * l), holder(p, 2 * l + 1)};
            int size = 0;
            for (int k = 0; k < 2; k++)
                size += pair[k] >= 0 ? p->nodes[pair[k]].open_rows : 0;
            if (size <= limit)
                merge(p, pair);
            else
                unfinished = true;
        }
    }
}

/* Lists each constraint end under the node at which it enters a front. */
static void list_entering_ends(planner *p)
{
    for (int n = 0; n < p->n_nodes; n++)
        p->nodes[n].first_end = -1;
    for (int end = 2 * p->tree->n_planned_constraints - 1; end >= 0; end--) {
        const int n = node_of(p, p->tree->constraints[end / 2].end[end % 2]);
        if (n >= 0 && p->closes_at[end / 2] >= 0)
            push_end(p, n, end);
    }
}

static bool is_particle_node(const planner *p, int n) { return n >= p->first_particle && n < p->first_junction; }

static void offer_row(planner *p, int n, int row, int *count)
{
    if (p->seen_by[row] == n + 1)
        return;
    p->seen_by[row] = n + 1;
    p->ranked[*count] = (ranked_row){p->closes_at[p->constraint_of_row[row]], *count, row};
    ++*count;
}

static bool take_ends(planner *p, int n, int source, km_front *front)
{
    for (int end = p->nodes[source].first_end; end >= 0; end = p->next_end[end]) {
        const km_constraint *constraint = &p->tree->constraints[end / 2];
        if (!KM_RESERVE(p->arena, front->ends, front->n_ends + constraint->n_rows))
            return false;
        for (int row = constraint->first_row; row < constraint->first_row + constraint->n_rows; row++) {
            offer_row(p, n, row, &front->n_rows);
            front->ends[front->n_ends++] =
                (km_row_end){.constraint = end / 2, .row = row, .side = end % 2, .carrier = constraint->end[end % 2]};
        }
    }
    return true;
}

static bool collect_rows(planner *p, int n, km_front *front)
{
    for (int child = p->nodes[n].first_child; child >= 0; child = p->nodes[child].next_sibling) {
        if (is_particle_node(p, child) && !take_ends(p, n, child, front))
            return false;
        km_front *below = p->nodes[child].front >= 0 ? &p->plan->fronts[p->nodes[child].front] : NULL;
        if (!below || below->n_open == 0)
            continue;
        below->next_sibling = front->first_child;
        front->first_child = p->nodes[child].front;
        for (int i = 0; i < below->n_open; i++)
            offer_row(p, n, below->rows[i], &front->n_rows);
    }
    return take_ends(p, n, n, front);
}

/* Rows that close soonest go last, where dropping them moves nothing. */
static int compare_rows(const void *left, const void *right)
{
    const ranked_row *a = left, *b = right;
    return a->closes_at != b->closes_at ? b->closes_at - a->closes_at : a->arrival - b->arrival;
}

static bool place_rows(planner *p, int n, km_front *front)
{
    qsort(p->ranked, (size_t)front->n_rows, sizeof *p->ranked, compare_rows);
    front->rows = KM_NEW(p->arena, int, 2 * front->n_rows);
    if (!front->rows)
        return false;
    front->next_place = front->rows + front->n_rows;
    for (int i = 0; i < front->n_rows; i++) {
        front->rows[i] = p->ranked[i].row;
        p->place_of_row[p->ranked[i].row] = i;
        front->n_open += p->ranked[i].closes_at != n;
    }
    for (int e = 0; e < front->n_ends; e++)
        front->ends[e].place = p->place_of_row[front->ends[e].row];

    km_front *fronts = p->plan->fronts;
    front->in_place = front->first_child >= 0 && fronts[front->first_child].next_sibling < 0;
    for (int child = front->first_child; child >= 0; child = fronts[child].next_sibling)
        for (int i = 0; i < fronts[child].n_open; i++) {
            fronts[child].next_place[i] = p->place_of_row[fronts[child].rows[i]];
            front->in_place &= fronts[child].next_place[i] == i;
        }
    return true;
}

static void release_buffer(planner *p, int front)
{
    p->buffers[p->buffer_of_front[front]].next_free = p->first_free;
    p->first_free = p->buffer_of_front[front];
}

/* A front's matrix is needed only until the next front has taken it in, so a few buffers serve them all. */
static void assign_buffer(planner *p, int index)
{
    const km_front *fronts = p->plan->fronts, *front = &fronts[index];
    int chosen;
    if (front->in_place) {
        chosen = p->buffer_of_front[front->first_child];
    } else {
        chosen = p->first_free >= 0 ? p->first_free : p->n_buffers++;
        if (chosen == p->first_free)
            p->first_free = p->buffers[chosen].next_free;
        for (int child = front->first_child; child >= 0; child = fronts[child].next_sibling)
            release_buffer(p, child);
    }
    p->buffer_of_front[index] = chosen;
    if (p->buffers[chosen].capacity < front->n_rows)
        p->buffers[chosen].capacity = front->n_rows;
    if (front->n_open == 0)
        release_buffer(p, index);
}

static bool make_fronts(planner *p)
{
    km_elimination_plan *plan = p->plan;
    int n_pivots = 0, part = p->tree->n_parts - 1;
    for (int n = 0; n < p->n_nodes; n++) {
        const int body = n < p->first_particle ? p->tree->n_bodies - 1 - n : KM_GROUND;
        /* Parts are factored at the same time, so they share no buffer; nor does a trunk with those before it. */
        if (part >= 0 && body + 1 == p->tree->parts[part].end) {
            part--;
            p->first_free = -1;
        }
        km_front front = {.first_child = -1, .next_sibling = -1, .kept = plan->kept_size, .first_pivot = n_pivots};
        if (!is_particle_node(p, n) && !collect_rows(p, n, &front))
            return false;
        if (front.n_rows == 0)
            continue;
        if (!place_rows(p, n, &front) || !KM_RESERVE(p->arena, plan->fronts, plan->n_fronts + 1))
            return false;
        const int closing = front.n_rows - front.n_open;
        n_pivots += closing;
        plan->kept_size += (size_t)p->tree->joints[body].nu * (size_t)front.n_open + (size_t)closing * front.n_rows;
        p->nodes[n].front = plan->n_fronts;
        if (body != KM_GROUND) {
            plan->front_of_body[body] = plan->n_fronts;
            plan->first_junction = plan->n_fronts + 1;
        }
        plan->fronts[plan->n_fronts] = front;
        assign_buffer(p, plan->n_fronts++);
    }
    return true;
}

static void lay_out_buffers(planner *p)
{
    km_elimination_plan *plan = p->plan;
    for (int b = 0; b < p->n_buffers; b++) {
        p->buffers[b].matrix = plan->matrix_size;
        p->buffers[b].wrenches = plan->wrenches_size;
        plan->matrix_size += km_triangle(p->buffers[b].capacity);
        plan->wrenches_size += (size_t)p->buffers[b].capacity;
    }
    for (int f = 0; f < plan->n_fronts; f++) {
        plan->fronts[f].matrix = p->buffers[p->buffer_of_front[f]].matrix;
        plan->fronts[f].wrenches = p->buffers[p->buffer_of_front[f]].wrenches;
    }
}

static bool prepare(planner *p)
{
    const km_tree *tree = p->tree;
    p->first_particle = tree->n_bodies - 1;
    p->n_nodes = p->first_junction = p->first_particle + tree->n_particles;
    const int most_nodes = p->n_nodes + tree->n_planned_constraints;
    p->nodes = KM_NEW(&p->scratch, node, most_nodes);
    p->next_end = KM_NEW(&p->scratch, int, 2 * tree->n_planned_constraints);
    p->closes_at = KM_NEW(&p->scratch, int, tree->n_planned_constraints);
    p->constraint_of_row = KM_NEW(&p->scratch, int, tree->n_rows);
    p->place_of_row = KM_NEW(&p->scratch, int, tree->n_rows);
    p->seen_by = KM_NEW(&p->scratch, int, tree->n_rows);
    p->ranked = KM_NEW(&p->scratch, ranked_row, tree->n_rows);
    p->buffers = KM_NEW(&p->scratch, buffer, tree->n_bodies + tree->n_planned_constraints);
    p->buffer_of_front = KM_NEW(&p->scratch, int, tree->n_bodies + tree->n_planned_constraints);
    if (p->scratch.failed)
        return false;

    for (int n = 0; n < most_nodes; n++)
        p->nodes[n] = (node){.merged = -1, .first_child = -1, .first_end = -1, .front = -1};
    for (int k = 1; k < tree->n_bodies; k++)
        if (tree->joints[k].parent != KM_GROUND)
            flow_into(p, node_of(p, k), node_of(p, tree->joints[k].parent));
    for (int l = 0; l < tree->n_planned_constraints; l++)
        for (int r = 0; r < tree->constraints[l].n_rows; r++) {
            p->constraint_of_row[tree->constraints[l].first_row + r] = l;
            p->plan->row_group[tree->constraints[l].first_row + r] = tree->constraints[l].first_row + r / 3 * 3;
        }
    return true;
}

km_elimination_plan *km_elimination_plan_create(const km_tree *tree, km_arena *arena)
{
    km_elimination_plan *plan = KM_NEW(arena, km_elimination_plan, 1);
    if (!plan)
        return NULL;
    plan->front_of_body = KM_NEW(arena, int, tree->n_bodies);
    plan->row_group = KM_NEW(arena, int, tree->n_rows);
    if (arena->failed)
        return NULL;
    for (int k = 0; k < tree->n_bodies; k++)
        plan->front_of_body[k] = -1;
    if (tree->n_planned_constraints == 0)
        return plan;

    planner p = {.tree = tree, .plan = plan, .arena = arena, .first_free = -1};
    bool done = prepare(&p);
    if (done) {
        choose_junctions(&p);
        list_entering_ends(&p);
        done = make_fronts(&p);
    }
    if (done)
        lay_out_buffers(&p);
    km_arena_free(&p.scratch);
    return done ? plan : NULL;
}
