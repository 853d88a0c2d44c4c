#include "setup/builder/layout.h"

#include "base/disjoint_sets.h"
#include "molecule/check/secondary.h"
#include "molecule/residues/stems.h"

#include <stdlib.h>

enum { LONGEST_LOCAL_LOOP = 12 }; /* linkers */

typedef struct walker {
    km_layout *layout;
    int *first_end, *next_end; /* for each node, a list of 2 linker + side, from 1 */
    int *depth;                /* of a node in the spanning tree, from 1 */
    int *way_in;               /* the linker that reached it, or -1 */
    int *queue, *postponed;
    const int *crossing; /* for each residue, positive if its pair is a pseudoknot's */
    int *set;            /* disjoint sets of linkers, by parent pointers; -1 until a linker is met */
    int *part;           /* the same, joined only by local loops */
    int *met;            /* the linkers, in the order of the walk */
    int *block;          /* of a set's leader, from 1 */
    int n_met;
} walker;

static bool is_linked(const km_sequence *sequence, int residue)
{
    return residue + 1 < sequence->length && sequence->monomers[residue + 1].number > 1;
}

static bool opens_loop_of_two(const km_sequence *sequence, int residue)
{
    if (residue < 0 || residue + 3 >= sequence->length)
        return false;
    const km_monomer *m = &sequence->monomers[residue];
    return m->partner == residue + 3 && m[3].chain == m->chain && m[1].partner == KM_UNPAIRED &&
           m[2].partner == KM_UNPAIRED;
}

/* The residues on either side of such a pair must be free to be nodes. */
static bool opens_pair_in_linker(const km_sequence *sequence, int residue)
{
    return opens_loop_of_two(sequence, residue) && sequence->monomers[residue].number > 1 &&
           is_linked(sequence, residue + 3) && !opens_loop_of_two(sequence, residue - 4) &&
           !opens_loop_of_two(sequence, residue + 4);
}

static bool stacks_on_previous(const km_sequence *sequence, int residue)
{
    const km_monomer *here = &sequence->monomers[residue];
    return here->partner != KM_UNPAIRED && here->number > 1 && here[-1].partner == here->partner + 1 &&
           here[-1].partner != residue && is_linked(sequence, here->partner);
}

/* A node is frozen before the residue after it is placed, so it had better not be one that a proline crowds. */
static bool ends_long_linker(const km_sequence *sequence, int residue, int length)
{
    const bool before_proline = sequence->monomers[residue + 1].shape->letter == 'P';
    return length == KM_LONGEST_LINKER || (length == KM_LONGEST_LINKER - 1 && !before_proline);
}

static void find_nodes_and_linkers(const km_sequence *sequence, km_layout *out)
{
    for (int r = 0, last = 0; r < sequence->length; r++) {
        const km_monomer *monomer = &sequence->monomers[r];
        const bool paired = monomer->partner != KM_UNPAIRED, stacks = stacks_on_previous(sequence, r);
        const bool flanks_pair = opens_pair_in_linker(sequence, r + 1) || opens_pair_in_linker(sequence, r - 4);
        if (opens_pair_in_linker(sequence, r) || opens_pair_in_linker(sequence, r - 3)) {
            out->node_of[r] = -1;
            continue;
        }
        if (paired && monomer->partner < r) {
            out->node_of[r] = out->node_of[monomer->partner];
        } else if (stacks) {
            out->node_of[r] = out->node_of[r - 1];
            out->nodes[out->node_of[r]].length++;
        } else if (paired || flanks_pair || monomer->number == 1 || !is_linked(sequence, r) ||
                   ends_long_linker(sequence, r, r - last + 1)) {
            out->node_of[r] = out->n_nodes;
            out->nodes[out->n_nodes++] = (km_chain_node){r, 1, paired};
        } else {
            out->node_of[r] = -1;
            continue;
        }
        if (monomer->number > 1 && !(stacks && last == r - 1))
            out->linkers[out->n_linkers++] = (km_linker){.start = last, .end = r};
        last = r;
    }
}

static int node_at(const km_layout *layout, int linker, int side)
{
    return layout->node_of[side ? layout->linkers[linker].end : layout->linkers[linker].start];
}

/* The node that a linker hangs on. */
static int inner_node(const km_layout *layout, int linker)
{
    return node_at(layout, linker, layout->linkers[linker].role == KM_PLACES_START);
}

/* Joins the linkers round a loop in these sets, unless they are NULL. Returns their number. */
static int unite_loop(const walker *w, int closing, int sets[])
{
    int ends[] = {node_at(w->layout, closing, 0), node_at(w->layout, closing, 1)}, length = 1;
    for (; ends[0] != ends[1]; length++) {
        int *deeper = &ends[w->depth[ends[1]] > w->depth[ends[0]]];
        if (sets)
            sets[km_find_leader(sets, w->way_in[*deeper])] = km_find_leader(sets, closing);
        *deeper = inner_node(w->layout, w->way_in[*deeper]);
    }
    return length;
}

static void close_loop(walker *w, int linker)
{
    w->layout->linkers[linker].role = KM_CLOSES_LOOP;
    if (unite_loop(w, linker, w->set) <= LONGEST_LOCAL_LOOP)
        unite_loop(w, linker, w->part);
    else
        w->layout->linkers[linker].part = -1;
}

/* Breadth first, so that a loop is closed opposite the node that it hangs on. The walk goes through a pseudoknot's stem
 * only when it has no other way, so that a long loop is closed there, in strands that have room to move. */
static void walk_molecule(walker *w, int root)
{
    int n_queued = 0, n_postponed = 0;
    w->queue[n_queued++] = root;
    w->depth[root] = 1;
    w->way_in[root] = -1;
    for (int next = 0, resumed = 0; next < n_queued || resumed < n_postponed;) {
        const int node = next < n_queued ? w->queue[next++] : w->postponed[resumed++];
        for (int end = w->first_end[node] - 1; end >= 0; end = w->next_end[end] - 1) {
            const int linker = end / 2, other = node_at(w->layout, linker, 1 - end % 2);
            if (w->set[linker] >= 0)
                continue;
            w->set[linker] = w->part[linker] = w->met[w->n_met++] = linker;
            if (w->depth[other] > 0) {
                close_loop(w, linker);
                continue;
            }
            w->layout->linkers[linker].role = end % 2 ? KM_PLACES_START : KM_PLACES_END;
            w->depth[other] = w->depth[node] + 1;
            w->way_in[other] = linker;
            if (w->crossing[w->layout->nodes[other].first] > 0)
                w->postponed[n_postponed++] = other;
            else
                w->queue[n_queued++] = other;
        }
    }
}

static void add_blocks(walker *w, int root)
{
    km_layout *layout = w->layout;
    const int first_met = w->n_met, root_block = layout->n_blocks++;
    layout->blocks[root_block] = (km_block){.parent = -1, .root = root};
    walk_molecule(w, root);
    for (int k = first_met; k < w->n_met; k++) {
        const int linker = w->met[k], way_in = w->way_in[inner_node(layout, linker)];
        int *block = &w->block[km_find_leader(w->set, linker)];
        if (*block == 0) {
            const int parent = way_in < 0 ? root_block : w->block[km_find_leader(w->set, way_in)] - 1;
            layout->blocks[layout->n_blocks] = (km_block){.parent = parent, .root = root};
            *block = ++layout->n_blocks;
        }
        layout->blocks[*block - 1].count++;
        layout->blocks[*block - 1].n_loops += layout->linkers[linker].role == KM_CLOSES_LOOP;
    }
}

typedef struct rank {
    int block, part, met;
} rank;

static int by_rank(const void *first, const void *second)
{
    const rank *a = first, *b = second;
    return a->block != b->block ? a->block - b->block : a->part != b->part ? a->part - b->part : a->met - b->met;
}

/* Parts are numbered from 1 as they were met, which is outwards. */
static void sort_linkers(walker *w, rank ranks[], int numbers[])
{
    km_layout *layout = w->layout;
    for (int b = 1; b < layout->n_blocks; b++)
        layout->blocks[b].first = layout->blocks[b - 1].first + layout->blocks[b - 1].count;
    for (int k = 0; k < w->n_met; k++) {
        km_linker *linker = &layout->linkers[w->met[k]];
        int *number = &numbers[km_find_leader(w->part, w->met[k])];
        *number = *number ? *number : k + 1;
        linker->part = linker->part < 0 ? -1 : *number;
        ranks[k] =
            (rank){w->block[km_find_leader(w->set, w->met[k])], linker->part < 0 ? w->n_met + 1 : linker->part, k};
    }
    qsort(ranks, (size_t)w->n_met, sizeof *ranks, by_rank);
    for (int k = 0; k < w->n_met; k++)
        layout->order[k] = w->met[ranks[k].met];
}

bool km_lay_out(const km_sequence *sequence, km_arena *arena, km_layout *out)
{
    const int n = sequence->length;
    *out = (km_layout){.nodes = KM_NEW(arena, km_chain_node, n),
                       .linkers = KM_NEW(arena, km_linker, n),
                       .blocks = KM_NEW(arena, km_block, n),
                       .order = KM_NEW(arena, int, n),
                       .node_of = KM_NEW(arena, int, n)};
    walker w = {.layout = out,
                .first_end = KM_NEW(arena, int, n),
                .next_end = KM_NEW(arena, int, 2 * n),
                .depth = KM_NEW(arena, int, n),
                .way_in = KM_NEW(arena, int, n),
                .queue = KM_NEW(arena, int, n),
                .postponed = KM_NEW(arena, int, n),
                .part = KM_NEW(arena, int, n),
                .set = KM_NEW(arena, int, n),
                .met = KM_NEW(arena, int, n),
                .block = KM_NEW(arena, int, n)};
    int *partners = KM_NEW(arena, int, n), *numbers = KM_NEW(arena, int, n);
    rank *ranks = KM_NEW(arena, rank, n);
    for (int r = 0; partners && r < n; r++)
        partners[r] = sequence->monomers[r].partner;
    w.crossing = partners ? km_order_pairs(n, partners, arena) : NULL;
    if (arena->failed || !w.crossing)
        return false;
    find_nodes_and_linkers(sequence, out);
    for (int end = 2 * out->n_linkers - 1; end >= 0; end--) {
        int *first = &w.first_end[node_at(out, end / 2, end % 2)];
        w.next_end[end] = *first;
        *first = end + 1;
        w.set[end / 2] = -1;
    }
    for (int node = 0; node < out->n_nodes; node++)
        if (w.depth[node] == 0)
            add_blocks(&w, node);
    sort_linkers(&w, ranks, numbers);
    return true;
}
