/* Shapes the stems, and then places the blocks outwards from each molecule's first node, going back where one finds no
 * room. */
#include "setup/builder/builder.h"

#include "molecule/elements.h"
#include "molecule/space/extent.h"
#include "setup/builder/block.h"
#include "setup/builder/crowding.h"
#include "setup/builder/sketch.h"

enum {
    SHORTEST_HAIRPIN = 2, /* unpaired nucleotides */
    TRIES_PER_VISIT = 10, /* for a block, times its loops, up to MOST_LOOPS_COUNTED */
    MOST_LOOPS_COUNTED = 3,
    MAX_FAILED_VISITS = 12
};

typedef struct progress {
    bool is_placed;
    int tries, failed_visits;
} progress;

typedef struct builder {
    km_structure_draft draft;
    km_crowding crowding;
    uint64_t seed;
    progress *progress; /* of each block */
    km_extent built;    /* of the molecules so far */
} builder;

static km_status check_hairpins(const km_structure_draft *draft, km_error *err)
{
    const km_monomer *monomers = draft->sequence->monomers;
    for (int r = 0; r < draft->sequence->length; r++) {
        const int partner = monomers[r].partner;
        if (partner > r && partner - r <= SHORTEST_HAIRPIN && monomers[partner].chain == monomers[r].chain)
            return km_fail(err, KM_ERR_INPUT,
                           "%s is paired with %s, but a hairpin needs at least %d nucleotides in its loop; open that "
                           "pair, or put & where a new strand starts",
                           km_residue_label(&draft->structure, r).text,
                           km_residue_label(&draft->structure, partner).text, SHORTEST_HAIRPIN);
    }
    return KM_OK;
}

static km_status shape_stems(km_structure_draft *draft, km_error *err)
{
    for (int node = 0; node < draft->layout.n_nodes; node++) {
        if (!draft->layout.nodes[node].is_stem)
            continue;
        km_sketch_stem(draft, node);
        if (draft->piece.n_gaps > 0)
            KM_TRY(km_relax_piece(draft, 0, err));
    }
    return KM_OK;
}

static void set_placed(builder *b, int block, bool is_placed)
{
    km_structure_draft *draft = &b->draft;
    km_list_block(draft, &draft->layout.blocks[block]);
    km_set_piece_placed(draft, is_placed);
    km_claim_room(draft, block, is_placed);
    b->progress[block].is_placed = is_placed;
}

static km_status visit_block(builder *b, int index, km_error *err)
{
    const int n_loops = b->draft.layout.blocks[index].n_loops;
    const int weight = n_loops < 1 ? 1 : n_loops > MOST_LOOPS_COUNTED ? MOST_LOOPS_COUNTED : n_loops;
    km_status status = KM_ERR_NUMERIC;
    km_claim_room(&b->draft, index, true);
    for (int k = 0; k < TRIES_PER_VISIT * weight && status == KM_ERR_NUMERIC; k++) {
        const int try = b->progress[index].tries++;
        const km_random random = {.seed = b->seed, .draw = (uint64_t)index << 32 | (uint64_t)try};
        status = km_try_block(&b->draft, index, try, random, err);
    }
    if (status == KM_OK)
        set_placed(b, index, true);
    else
        km_claim_room(&b->draft, index, false);
    return status;
}

/* Takes up an ancestor of a block that found no room, the further back the more often that has happened, with all that
 * hangs on it. Returns the ancestor. */
static int retreat(builder *b, int failed, int end)
{
    const km_block *blocks = b->draft.layout.blocks;
    int ancestor = failed;
    for (int up = b->progress[failed].failed_visits / 2 + 1; up > 0 && blocks[ancestor].parent >= 0; up--)
        ancestor = blocks[ancestor].parent;
    for (int k = ancestor; k < end; k++)
        if (b->progress[k].is_placed && (k == ancestor || !b->progress[blocks[k].parent].is_placed))
            set_placed(b, k, false);
    return ancestor;
}

static km_status give_up(const builder *b, int index, km_error *err)
{
    const km_layout *layout = &b->draft.layout;
    const km_block *block = &layout->blocks[index];
    const km_linker *linker = &layout->linkers[layout->order[block->first]];
    km_error_prefix(err, "no structure was found in %d tries for the %s after %s. In the last, ",
                    b->progress[index].tries,
                    block->n_loops > 1 ? "pseudoknot"
                    : block->n_loops   ? "loop"
                                       : "chain",
                    km_residue_label(&b->draft.structure, linker->start).text);
    km_error_append(err, ". Try another seed, or %s",
                    km_shape_at(&b->draft, linker->start)->kind == KM_RESIDUE_PROTEIN
                        ? "make residues there coil"
                        : "open a pair at the end of a stem there, to lengthen the strands between stems");
    return KM_ERR_NUMERIC;
}

static km_status place_blocks(builder *b, int first, int end, km_error *err)
{
    for (int block = first; block < end;) {
        const km_status status = b->progress[block].is_placed ? KM_OK : visit_block(b, block, err);
        if (status == KM_OK)
            block++;
        else if (status != KM_ERR_NUMERIC)
            return status;
        else if (++b->progress[block].failed_visits == MAX_FAILED_VISITS)
            return give_up(b, block, err);
        else
            block = retreat(b, block, end);
    }
    return KM_OK;
}

/* Empties the grid for the next molecule, and moves this one clear of those before. */
static void set_aside(builder *b, int first, int end)
{
    const km_piece *piece = &b->draft.piece;
    km_vec3 *positions = b->draft.structure.positions;
    km_extent own = {0};
    for (int block = first; block < end; block++) {
        set_placed(b, block, false);
        for (int k = 0; k < piece->n_atoms; k++)
            km_extent_include(&own, positions[piece->atoms[k]]);
    }
    const km_vec3 shift = km_extent_adjoin(&b->built, own);
    for (int block = first; block < end; block++) {
        km_list_block(&b->draft, &b->draft.layout.blocks[block]);
        for (int k = 0; k < piece->n_atoms; k++)
            positions[piece->atoms[k]] = km_add(positions[piece->atoms[k]], shift);
    }
}

static km_status build(builder *b, km_structure *out, km_error *err)
{
    km_structure_draft *draft = &b->draft;
    const km_layout *layout = &draft->layout;
    if (!km_draft_add_atoms(draft))
        return km_no_memory(err, "building");
    b->progress = KM_NEW(&draft->arena, progress, layout->n_blocks);
    bool *is_heavy = KM_NEW(&draft->arena, bool, draft->structure.n_atoms);
    if (draft->arena.failed)
        return km_no_memory(err, "building");
    KM_TRY(check_hairpins(draft, err));
    KM_TRY(shape_stems(draft, err));
    if (!km_start_crowding(draft, &b->crowding))
        return km_no_memory(err, "building");
    for (int first = 0, end = 1; first < layout->n_blocks; first = end++) {
        while (end < layout->n_blocks && layout->blocks[end].parent >= 0)
            end++;
        KM_TRY(place_blocks(b, first, end, err));
        set_aside(b, first, end);
    }
    for (int i = 0; i < draft->structure.n_atoms; i++)
        is_heavy[i] = draft->structure.atoms[i].element != KM_HYDROGEN;
    return km_structure_append(out, &draft->structure, is_heavy) ? KM_OK : km_no_memory(err, "building");
}

km_status km_build_structure(const km_sequence *sequence, const km_shapes *shapes, uint64_t seed, km_structure *out,
                             km_error *err)
{
    builder b = {.draft = {.sequence = sequence, .shapes = shapes}, .seed = seed};
    km_error failure; /* tries fail on the way to success, which must leave `err` alone */
    const km_status status = build(&b, out, &failure);
    if (status != KM_OK && err)
        *err = failure;
    km_arena_free(&b.draft.structure.arena);
    km_arena_free(&b.draft.arena);
    return status;
}
