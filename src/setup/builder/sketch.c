/* First positions for the atoms of a stem or a block, before its gaps are closed. */
#include "base/math/constants.h"
#include "base/math/frames.h"
#include "setup/builder/draft.h"

#include <string.h>

static void empty_piece(km_structure_draft *draft)
{
    draft->piece.n_atoms = draft->piece.n_gaps = draft->piece.n_tethers = 0;
}

/* Adds to the piece the atoms of a residue that belong to this node, or with -1 to a linker. */
static void list_residue(km_structure_draft *draft, int residue, int node)
{
    const km_residue *r = &draft->structure.residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (draft->node[i] == node)
            draft->piece.atoms[draft->piece.n_atoms++] = i;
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

static void add_gap(km_structure_draft *draft, int residue, km_pose X_GS, const km_vec3 rows[])
{
    const int before_head = km_shape_at(draft, residue)->head - 1;
    draft->piece.gaps[draft->piece.n_gaps++] =
        (km_gap){.residue = residue, .socket = km_pose_apply(X_GS, rows[before_head])};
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

typedef struct grower {
    km_structure_draft *draft;
    double disorder;
    km_random *random;
    km_vec3 rows[KM_LONGEST_LINKER][KM_MAX_SHAPE_ROWS]; /* of each residue of a linker, in a frame S of their own */
} grower;

static const km_backbone_form *choose_backbone(grower *g, int residue)
{
    static const char coil[] = "PPEHT";
    const km_backbone_form *forms = g->draft->shapes->backbones;
    const km_sequence *sequence = g->draft->sequence;
    char secondary = sequence->monomers[residue].secondary;
    const bool before_proline = residue + 1 < sequence->length && sequence->monomers[residue + 1].shape->letter == 'P';
    const bool may_choose = strchr("-ST", secondary) || (before_proline && g->disorder > 0.3); /* it breaks a helix */
    if (may_choose && km_random_uniform(g->random) < g->disorder)
        secondary = coil[(int)(km_random_uniform(g->random) * (sizeof coil - 1))];
    return secondary != '-' && forms[secondary - 'A'].is_given ? &forms[secondary - 'A'] : NULL;
}

/* How readily a torsion takes one of its other two staggered values. */
static double restlessness(const char *turn)
{
    if (strcmp(turn, "alpha") == 0 || strcmp(turn, "zeta") == 0 || strcmp(turn, "chi1") == 0 ||
        strcmp(turn, "chi2") == 0)
        return 1;
    return strcmp(turn, "gamma") == 0 ? 0.3 : 0;
}

static void choose_torsions(grower *g, int residue, double torsions[])
{
    const km_monomer *monomer = &g->draft->sequence->monomers[residue];
    const km_backbone_form *backbone = monomer->polymer == KM_PROTEIN ? choose_backbone(g, residue) : NULL;
    for (int k = 0; k < monomer->shape->n_rows; k++) {
        const km_shape_row *row = &monomer->shape->rows[k];
        torsions[k] = row->torsion;
        if (backbone && strcmp(row->turn, "phi") == 0)
            torsions[k] = backbone->phi;
        else if (backbone && strcmp(row->turn, "psi") == 0)
            torsions[k] = backbone->psi;
        else if (row->turn[0] && km_random_uniform(g->random) < g->disorder * restlessness(row->turn))
            torsions[k] += (km_random_uniform(g->random) < 0.5 ? 2 : -2) * KM_PI / 3;
    }
}

static void grow_chain(grower *g, int start, int end)
{
    for (int k = 0; k < 3; k++)
        g->rows[0][k] = km_shape_at(g->draft, start)->rows[k].ideal;
    for (int r = start; r <= end; r++) {
        const km_residue_shape *shape = km_shape_at(g->draft, r);
        km_vec3 *rows = g->rows[r - start];
        double torsions[KM_MAX_SHAPE_ROWS];
        choose_torsions(g, r, torsions);
        km_shape_positions(shape, torsions, rows);
        const int link[] = {shape->rows[shape->next].ref[1], shape->tail, shape->next};
        for (int k = 0; k < 3 && r < end; k++)
            g->rows[r - start + 1][k] = rows[link[k]];
    }
}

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

static void sketch_linker(grower *g, const km_linker *linker)
{
    km_structure_draft *draft = g->draft;
    const int start = linker->start, end = linker->end, middle = (start + end) / 2 + 1;
    grow_chain(g, start, end);
    const km_vec3 *first_rows = g->rows[0], *last_rows = g->rows[end - start];
    const km_pose from_start = linker->role == KM_PLACES_START ? motion_to_draft(draft, end, last_rows)
                                                               : motion_to_draft(draft, start, first_rows);
    const km_pose from_end = linker->role == KM_CLOSES_LOOP ? motion_to_draft(draft, end, last_rows) : from_start;
    for (int r = start + 1; r <= end; r++) {
        list_residue(draft, r, -1);
        put_residue(draft, r, -1, r < middle ? from_start : from_end, g->rows[r - start]);
    }
    if (linker->role == KM_PLACES_END)
        bring_node(draft, end, from_start, last_rows);
    else if (linker->role == KM_PLACES_START)
        bring_node(draft, start, from_end, first_rows);
    else
        add_gap(draft, middle, from_end, g->rows[middle - start]);
}

void km_sketch_block(km_structure_draft *draft, const km_block *block, double disorder, km_random *random)
{
    const km_layout *layout = &draft->layout;
    grower g = {.draft = draft, .disorder = disorder, .random = random};
    empty_piece(draft);
    if (block->parent < 0) {
        const km_chain_node *root = &layout->nodes[block->root];
        list_node(draft, block->root);
        if (!root->is_stem) {
            grow_chain(&g, root->first, root->first);
            put_residue(draft, root->first, block->root, (km_pose){.R = km_mat3_identity()}, g.rows[0]);
        }
    }
    for (int k = block->first; k < block->first + block->count; k++)
        sketch_linker(&g, &layout->linkers[layout->order[k]]);
}

void km_list_block(km_structure_draft *draft, const km_block *block)
{
    const km_layout *layout = &draft->layout;
    empty_piece(draft);
    if (block->parent < 0)
        list_node(draft, block->root);
    for (int k = block->first; k < block->first + block->count; k++) {
        const km_linker *linker = &layout->linkers[layout->order[k]];
        for (int r = linker->start + 1; r <= linker->end; r++)
            list_residue(draft, r, -1);
        if (linker->role != KM_CLOSES_LOOP)
            list_node(draft, layout->node_of[linker->role == KM_PLACES_END ? linker->end : linker->start]);
    }
}
