#include "setup/builder/sketch.h"

#include "base/math/frames.h"

static void empty_piece(km_structure_draft *draft)
{
    draft->piece.n_atoms = draft->piece.n_gaps = draft->piece.n_tethers = draft->piece.n_pairs = 0;
}

/* Adds to the piece the atoms of a residue that belong to this node, or with -1 to a linker. */
static void list_residue(km_structure_draft *draft, int residue, int node)
{
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (draft->node[i] == node)
            draft->piece.atoms[draft->piece.n_atoms++] = i;
    if (draft->layout.node_of[residue] < 0 && draft->sequence->monomers[residue].partner > residue)
        draft->piece.pairs[draft->piece.n_pairs++] = residue;
}

static void list_node(km_structure_draft *draft, int node)
{
    const km_chain_node *n = &draft->layout.nodes[node];
    for (int r = n->first; r < n->first + n->length; r++) {
        list_residue(draft, r, node);
        if (n->is_stem)
            list_residue(draft, draft->sequence->monomers[r].partner, node);
    }
}

/* Gives those same atoms the positions of their rows, seen from ground. */
static void put_residue(km_structure_draft *draft, int residue, int node, km_pose X_GS, const km_vec3 rows[])
{
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (draft->node[i] == node)
            draft->structure.positions[i] = km_pose_apply(X_GS, rows[draft->row[i]]);
}

static km_gap *add_gap(km_structure_draft *draft, int residue, km_pose X_GS, const km_vec3 rows[])
{
    const int before_head = km_shape_at(draft, residue)->head - 1;
    km_gap *gap = &draft->piece.gaps[draft->piece.n_gaps++];
    *gap = (km_gap){.residue = residue, .socket = km_pose_apply(X_GS, rows[before_head])};
    return gap;
}

/* Stems */

/* B is the base's standard frame, and S that of its shape. */
static void lay_nucleotide(km_structure_draft *draft, int residue, km_pose X_GB)
{
    const km_residue_shape *shape = km_shape_at(draft, residue);
    const km_base_form *base = km_base_form_of(shape->letter);
    km_vec3 rows[KM_MAX_SHAPE_ROWS];
    for (int k = 0; k < shape->n_rows; k++)
        rows[k] = shape->rows[k].ideal;
    int held[3];
    for (int k = 0; k < 3; k++)
        held[k] = km_find_row(shape, base->atom[k]);
    const km_pose X_BH = km_frame_through(base->position[0], base->position[1], base->position[2]);
    const km_pose X_SH = km_frame_through(rows[held[0]], rows[held[1]], rows[held[2]]);
    const km_pose X_GS = km_pose_multiply(km_pose_multiply(X_GB, X_BH), km_pose_inverse(X_SH));

    const int node = draft->layout.node_of[residue], head = km_atom_at(draft, residue, shape->head);
    put_residue(draft, residue, node, X_GS, rows);
    if (head >= 0 && draft->node[head] == node)
        add_gap(draft, residue, X_GS, rows);
    for (int k = 0; k < 3; k++)
        draft->piece.tethers[draft->piece.n_tethers++] =
            (km_tether){km_atom_at(draft, residue, held[k]), km_pose_apply(X_GS, rows[held[k]])};
}

void km_sketch_stem(km_structure_draft *draft, int node)
{
    const km_monomer *monomers = draft->sequence->monomers;
    const int first = draft->layout.nodes[node].first;
    const bool is_dna = monomers[first].polymer == KM_DNA && monomers[monomers[first].partner].polymer == KM_DNA;
    empty_piece(draft);
    list_node(draft, node);
    for (int k = 0; k < draft->layout.nodes[node].length; k++) {
        const int residues[] = {first + k, monomers[first + k].partner};
        const char letters[] = {km_shape_at(draft, residues[0])->letter, km_shape_at(draft, residues[1])->letter};
        for (int side = 0; side < 2; side++)
            lay_nucleotide(draft, residues[side], km_base_in_helix(is_dna, k, letters, side));
    }
}

/* Linkers */

/* The motion that takes a grown residue to where the draft has it, judged by a part that is rigid: a nucleotide's
 * sugar, or an amino acid's carbonyl. */
static km_pose motion_to_draft(const km_structure_draft *draft, int residue, const km_vec3 rows[])
{
    const km_residue_shape *shape = km_shape_at(draft, residue);
    const int grip[] = {shape->tail, shape->rows[shape->next].ref[1],
                        km_find_row(shape, shape->kind == KM_RESIDUE_PROTEIN ? "O" : "C4'")};
    km_vec3 at[3];
    for (int k = 0; k < 3; k++)
        at[k] = draft->structure.positions[km_atom_at(draft, residue, grip[k])];
    return km_pose_multiply(km_frame_through(at[0], at[1], at[2]),
                            km_pose_inverse(km_frame_through(rows[grip[0]], rows[grip[1]], rows[grip[2]])));
}

/* Moves the node of a grown residue to it. */
static void bring_node(km_structure_draft *draft, int residue, km_pose X_GS, const km_vec3 rows[])
{
    const int node = draft->layout.node_of[residue], first = draft->piece.n_atoms;
    list_node(draft, node);
    if (!draft->layout.nodes[node].is_stem) {
        put_residue(draft, residue, node, X_GS, rows);
        return;
    }
    const km_pose motion = km_pose_multiply(X_GS, km_pose_inverse(motion_to_draft(draft, residue, rows)));
    km_vec3 *positions = draft->structure.positions;
    for (int k = first; k < draft->piece.n_atoms; k++)
        positions[draft->piece.atoms[k]] = km_pose_apply(motion, positions[draft->piece.atoms[k]]);
}

/* The rows whose distances from the next phosphorus tell epsilon. */
static int flanking_row(const km_structure_draft *draft, int residue, int side)
{
    return km_find_row(km_shape_at(draft, residue), side ? "C2'" : "C4'");
}

static int middle_of(const km_linker *linker) { return (linker->start + linker->end) / 2 + 1; }

static void sketch_linker(km_structure_draft *draft, const km_linker *linker, km_linker_role role,
                          km_linker_choice choice)
{
    const int start = linker->start, end = linker->end, middle = middle_of(linker);
    km_vec3 rows[KM_LONGEST_LINKER][KM_MAX_SHAPE_ROWS];
    km_grow_chain(draft, start, end, choice, rows);
    const km_vec3 *first_rows = rows[0], *last_rows = rows[end - start];
    const km_pose from_start =
        role == KM_PLACES_START ? motion_to_draft(draft, end, last_rows) : motion_to_draft(draft, start, first_rows);
    const km_pose from_end = role == KM_CLOSES_LOOP ? motion_to_draft(draft, end, last_rows) : from_start;
    for (int r = start + 1; r <= end; r++) {
        list_residue(draft, r, -1);
        put_residue(draft, r, -1, r < middle ? from_start : from_end, rows[r - start]);
    }
    if (role == KM_PLACES_END) {
        bring_node(draft, end, from_start, last_rows);
    } else if (role == KM_PLACES_START) {
        bring_node(draft, start, from_end, first_rows);
    } else {
        km_gap *gap = add_gap(draft, middle, from_end, rows[middle - start]);
        const km_vec3 *before = rows[middle - 1 - start];
        for (int side = 0; side < 2; side++)
            gap->to_phosphorus[side] =
                km_distance(before[km_gap_head_row(draft, gap)], before[flanking_row(draft, middle - 1, side)]);
    }
}

void km_sketch_block(km_structure_draft *draft, const km_block *block, const km_linker_choice choices[])
{
    const km_layout *layout = &draft->layout;
    empty_piece(draft);
    if (block->parent < 0) {
        const km_chain_node *root = &layout->nodes[block->root];
        list_node(draft, block->root);
        if (!root->is_stem) {
            km_vec3 rows[1][KM_MAX_SHAPE_ROWS];
            km_grow_chain(draft, root->first, root->first, choices[0], rows);
            put_residue(draft, root->first, block->root, (km_pose){.R = km_mat3_identity()}, rows[0]);
        }
    }
    for (int k = 0; k < block->count; k++) {
        const km_linker *linker = &layout->linkers[layout->order[block->first + k]];
        sketch_linker(draft, linker, linker->role, choices[k]);
    }
}

/* Pieces that are already sketched */

/* With the node that it brings in. */
static void list_linker(km_structure_draft *draft, const km_linker *linker)
{
    for (int r = linker->start + 1; r <= linker->end; r++)
        list_residue(draft, r, -1);
    if (linker->role != KM_CLOSES_LOOP)
        list_node(draft, draft->layout.node_of[linker->role == KM_PLACES_END ? linker->end : linker->start]);
}

static void cut_linker(km_structure_draft *draft, const km_linker *linker)
{
    const km_vec3 *at = draft->structure.positions;
    for (int r = linker->start + 1; r <= linker->end; r++)
        list_residue(draft, r, -1);
    km_gap *gap = &draft->piece.gaps[draft->piece.n_gaps++];
    *gap = (km_gap){.residue = middle_of(linker)};
    gap->socket = at[km_gap_tail(draft, gap)];
    for (int side = 0; side < 2; side++)
        gap->to_phosphorus[side] =
            km_distance(at[km_gap_head(draft, gap)],
                        at[km_atom_at(draft, gap->residue - 1, flanking_row(draft, gap->residue - 1, side))]);
}

void km_join_parts(km_structure_draft *draft, const km_block *block, const km_linker_choice choices[])
{
    const km_layout *layout = &draft->layout;
    empty_piece(draft);
    for (int k = 0; k < block->count; k++) {
        const km_linker *linker = &layout->linkers[layout->order[block->first + k]];
        if (linker->part < 0) {
            sketch_linker(draft, linker, KM_CLOSES_LOOP, choices[k]);
            draft->piece.gaps[draft->piece.n_gaps - 1].is_distant = true;
        } else if (linker->role == KM_CLOSES_LOOP) {
            cut_linker(draft, linker);
        } else {
            list_linker(draft, linker);
        }
    }
}

/* The linker's atoms and its gap come first in the piece. */
void km_sketch_repair(km_structure_draft *draft, int linker, km_linker_choice choice)
{
    const km_piece whole = draft->piece;
    empty_piece(draft);
    sketch_linker(draft, &draft->layout.linkers[linker], KM_CLOSES_LOOP, choice);
    draft->piece = whole;
}

void km_list_repair(km_structure_draft *draft, const km_block *block, int linker, bool frees_nodes)
{
    const km_layout *layout = &draft->layout;
    const km_linker *own = &layout->linkers[linker];
    empty_piece(draft);
    cut_linker(draft, own);
    if (!frees_nodes)
        return;
    const int held = layout->node_of[km_block_exit(layout, block)];
    int freed[] = {layout->node_of[own->start], layout->node_of[own->end]};
    for (int side = 0; side < 2; side++)
        if (freed[side] == held || (side == 1 && freed[1] == freed[0]))
            freed[side] = -1;
        else
            list_node(draft, freed[side]);
    for (const int *k = layout->order + block->first; k < layout->order + block->first + block->count; k++) {
        const int start = layout->node_of[layout->linkers[*k].start], end = layout->node_of[layout->linkers[*k].end];
        if (*k != linker && (start == freed[0] || start == freed[1] || end == freed[0] || end == freed[1]))
            cut_linker(draft, &layout->linkers[*k]);
    }
}

void km_list_block(km_structure_draft *draft, const km_block *block)
{
    const km_layout *layout = &draft->layout;
    empty_piece(draft);
    if (block->parent < 0)
        list_node(draft, block->root);
    for (int k = block->first; k < block->first + block->count; k++)
        list_linker(draft, &layout->linkers[layout->order[k]]);
}
