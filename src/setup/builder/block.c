#include "setup/builder/block.h"

#include "setup/builder/contacts.h"
#include "setup/builder/crowding.h"
#include "setup/builder/pairs.h"
#include "setup/builder/sketch.h"

#include <string.h>

enum { SKETCHES_PER_LINKER = 24, NARROW_REPAIRS = 4, REPAIRS = 10, TRIES_PER_PART = 20 };
enum { FEWEST_TO_REPAIR = 2, MOST_AT_ONCE = 16 };   /* linkers */
static const double gap_cost = 40, good_enough = 5; /* kJ/mol/nm, and kJ/mol */

typedef struct attempt {
    km_structure_draft *draft;
    const km_block *block;
    int try;
    double slack;
    km_random random;
    km_arena *scratch;
} attempt;

static const km_linker *linker_of(const attempt *a, int k)
{
    return &a->draft->layout.linkers[a->draft->layout.order[a->block->first + k]];
}

static double slack_of(int try) { return fmin(1, try / 10.0); }

/* Sketches */

/* Natural loops of two nucleotides are mostly C2'-endo, to reach across the helix. Other riboses turn so
 * only once the first tries have failed. */
static km_linker_choice choose(attempt *a, const km_linker *linker, int try, double disorder)
{
    const bool is_shortest_hairpin =
        linker->end == linker->start + 5 && a->draft->sequence->monomers[linker->start + 1].partner == linker->end - 1;
    const km_random random = {.seed = (uint64_t)(km_random_uniform(&a->random) * 0x1p52)};
    return (km_linker_choice){random, disorder, is_shortest_hairpin ? 0.8 : try >= 3 ? 0.3 : 0};
}

static double judge_sketch(const km_structure_draft *draft)
{
    double cost = km_keep_room(draft, NULL) + km_rough_overlap(draft) + gap_cost * km_pairs_miss(draft);
    for (const km_gap *gap = draft->piece.gaps; gap < draft->piece.gaps + draft->piece.n_gaps; gap++)
        cost += gap_cost * km_distance(draft->structure.positions[km_gap_tail(draft, gap)], gap->socket);
    return cost;
}

/* Sketches are cheap, so one linker after another takes another conformation, and keeps it if that is better. */
static void search_sketches(attempt *a, km_linker_choice choices[])
{
    const km_block *block = a->block;
    const double disorder = 0.1 * (a->try % 5 + (block->n_loops > 0 || a->try >= 5));
    choices[0] = (km_linker_choice){a->random, disorder, 0}; /* for a root */
    for (int k = 0; k < block->count; k++)
        choices[k] = choose(a, linker_of(a, k), a->try, disorder);
    km_sketch_block(a->draft, block, choices);
    double least = judge_sketch(a->draft);
    bool is_drawn = true;
    for (int n = 0; n < SKETCHES_PER_LINKER * block->count && least > good_enough; n++) {
        const int k = n % block->count;
        const km_linker_choice before = choices[k];
        choices[k] = choose(a, linker_of(a, k), a->try, disorder + 0.1);
        km_sketch_block(a->draft, block, choices);
        const double cost = judge_sketch(a->draft);
        is_drawn = cost < least;
        if (is_drawn)
            least = cost;
        else
            choices[k] = before;
    }
    if (!is_drawn)
        km_sketch_block(a->draft, block, choices);
}

/* Repairs */

/* A linker of the block, from 0, that holds the atom or else ends at its node; or -1. The search starts at `first`. */
static int find_linker(const attempt *a, int atom, int first)
{
    const km_layout *layout = &a->draft->layout;
    const int residue = a->draft->structure.atoms[atom].residue, node = a->draft->node[atom];
    if (node == layout->node_of[km_block_exit(layout, a->block)])
        return -1;
    for (int n = 0; n < a->block->count; n++) {
        const km_linker *linker = linker_of(a, (first + n) % a->block->count);
        if (node < 0 ? residue > linker->start && residue <= linker->end
                     : layout->node_of[linker->start] == node || layout->node_of[linker->end] == node)
            return (first + n) % a->block->count;
    }
    return -1;
}

/* The block is in place, and stays so. If this fails, nothing has moved. */
static km_status regrow(attempt *a, int k, bool frees_nodes, int round, km_vec3 saved[], km_error *err)
{
    km_structure_draft *draft = a->draft;
    const km_piece *piece = &draft->piece;
    const int linker = draft->layout.order[a->block->first + k];
    km_vec3 *at = draft->structure.positions;
    km_list_repair(draft, a->block, linker, frees_nodes);
    km_set_piece_placed(draft, false);
    for (int n = 0; n < piece->n_atoms; n++)
        saved[n] = at[piece->atoms[n]];
    km_linker_choice best = {0};
    double least = INFINITY;
    for (int n = 0; n < SKETCHES_PER_LINKER; n++) {
        const km_linker_choice choice = choose(a, linker_of(a, k), a->try + round, 0.2 + 0.1 * (round % 3));
        km_sketch_repair(draft, linker, choice);
        const double cost = judge_sketch(draft);
        best = cost < least ? choice : best;
        least = fmin(least, cost);
    }
    km_sketch_repair(draft, linker, best);
    const km_status status = km_relax_piece(draft, a->slack, err);
    for (int n = 0; n < piece->n_atoms && status != KM_OK; n++)
        at[piece->atoms[n]] = saved[n];
    km_set_piece_placed(draft, true);
    return status;
}

/* A linker with under two nucleotides has too few torsions to close between nodes that stay. */
static km_status repair_clash(attempt *a, km_contact clash, km_vec3 saved[], int *atoms_left, km_error *err)
{
    km_structure_draft *draft = a->draft;
    km_status status = km_overlap_of(draft, &clash) > km_deepest_overlap(a->slack) ? KM_ERR_NUMERIC : KM_OK;
    for (int round = 0; round<REPAIRS && * atoms_left> 0 && status == KM_ERR_NUMERIC; round++) {
        const int first = (int)(km_random_uniform(&a->random) * a->block->count);
        int atom = round % 2 ? clash.other : clash.atom, other = round % 2 ? clash.atom : clash.other;
        if (find_linker(a, other, 0) >= 0 &&
            (find_linker(a, atom, 0) < 0 || (draft->node[atom] >= 0 && draft->node[other] < 0)))
            atom = other;
        const int k = find_linker(a, atom, first);
        const bool is_short = linker_of(a, k)->end - linker_of(a, k)->start < 3;
        status = regrow(a, k, is_short || draft->node[atom] >= 0 || round >= NARROW_REPAIRS, round, saved, err);
        *atoms_left -= status == KM_OK ? 0 : draft->piece.n_atoms;
    }
    return status;
}

static km_status repair(attempt *a, km_error *err)
{
    km_structure_draft *draft = a->draft;
    const int n_clashes = draft->piece.n_clashes;
    km_contact *clashes = KM_NEW(a->scratch, km_contact, n_clashes);
    km_vec3 *saved = KM_NEW(a->scratch, km_vec3, draft->piece.n_atoms);
    if (!clashes || !saved)
        return km_no_memory(err, "building");
    memcpy(clashes, draft->piece.clashes, (size_t)n_clashes * sizeof *clashes);
    int atoms_left = draft->piece.n_atoms; /* failed repairs may cost as much as a new try */
    km_set_piece_placed(draft, true);
    km_status status = KM_OK;
    for (int k = 0; k < n_clashes && status == KM_OK; k++)
        status = repair_clash(a, clashes[k], saved, &atoms_left, err);
    km_list_block(draft, a->block);
    km_set_piece_placed(draft, false);
    return status;
}

/* Tries */

static km_status relax_and_repair(attempt *a, km_error *err)
{
    km_structure_draft *draft = a->draft;
    draft->piece.can_be_repaired = a->block->count >= FEWEST_TO_REPAIR;
    km_status status = km_relax_piece(draft, a->slack, err);
    draft->piece.can_be_repaired = false;
    if (status == KM_ERR_NUMERIC && draft->piece.n_clashes > 0)
        status = repair(a, err);
    return status;
}

static km_status try_at_once(attempt *a, km_linker_choice choices[], km_error *err)
{
    search_sketches(a, choices);
    return a->block->parent < 0 ? KM_OK : relax_and_repair(a, err);
}

/* The part of a block that starts at one of its linkers. */
static km_block part_from(const attempt *a, int first)
{
    km_block part = {.parent = a->block->parent, .root = a->block->root, .first = a->block->first + first};
    for (int k = first; k < a->block->count && linker_of(a, k)->part == linker_of(a, first)->part; k++) {
        part.count++;
        part.n_loops += linker_of(a, k)->role == KM_CLOSES_LOOP;
    }
    return part;
}

static km_status place_part(attempt *whole, km_block part, km_linker_choice choices[], km_error *err)
{
    km_status status = KM_ERR_NUMERIC;
    attempt a = *whole;
    a.block = &part;
    for (a.try = 0; a.try < TRIES_PER_PART && status == KM_ERR_NUMERIC; a.try++) {
        a.slack = slack_of(a.try);
        status = try_at_once(&a, choices, err);
    }
    whole->random = a.random;
    whole->slack = fmax(whole->slack, a.slack);
    if (status == KM_OK) {
        km_list_block(a.draft, &part);
        km_set_piece_placed(a.draft, true);
    }
    return status;
}

/* So many loops would hardly all close well at once. Each part is made sound first, and then they are bent together. */
static km_status try_by_parts(attempt *a, km_linker_choice choices[], km_error *err)
{
    km_status status = KM_OK;
    int k = 0;
    for (; k < a->block->count && linker_of(a, k)->part >= 0 && status == KM_OK; k += part_from(a, k).count)
        status = place_part(a, part_from(a, k), choices, err);
    km_list_block(a->draft, a->block);
    km_set_piece_placed(a->draft, false);
    KM_TRY(status);
    for (; k < a->block->count; k++)
        choices[k] = choose(a, linker_of(a, k), a->try, 0.1);
    km_join_parts(a->draft, a->block, choices);
    return relax_and_repair(a, err);
}

km_status km_try_block(km_structure_draft *draft, int block, int try, km_random random, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    attempt a = {draft, &draft->layout.blocks[block], try, slack_of(try), random, &scratch};
    km_linker_choice *choices = KM_NEW(&scratch, km_linker_choice, a.block->count + 1);
    if (!choices)
        return km_no_memory(err, "building");
    const bool has_parts = a.block->count > MOST_AT_ONCE && linker_of(&a, a.block->count - 1)->part < 0;
    return has_parts ? try_by_parts(&a, choices, err) : try_at_once(&a, choices, err);
}
