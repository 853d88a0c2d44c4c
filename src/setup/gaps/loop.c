#include "setup/gaps/loop.h"

#include "molecule/elements.h"
#include "molecule/residues/rows.h"
#include "setup/gaps/growth.h"

#include <stdlib.h>

enum { MAX_LENGTH = KM_LONGEST_BUILT_GAP + 4 }; /* with the anchors, and two residues that are rebuilt */
static const double longest_bond = 0.19;        /* nm */
static const double side_reach = 1.3;           /* from the backbone to the farthest atom that a residue can touch */

/* The loop as an insertion for the builder. */
typedef struct loop_draft {
    km_edited_structure *edited;
    const km_loop *loop;
    km_monomer monomers[MAX_LENGTH];
    km_sequence sequence;
    km_structure_draft draft;
    int given[MAX_LENGTH];                    /* each monomer's residue in the edited structure, or -1 */
    int atoms[MAX_LENGTH][KM_MAX_SHAPE_ROWS]; /* likewise, by row */
    km_rows built[MAX_LENGTH];
} loop_draft;

static km_rows rows_with_atoms(const km_residue_shape *shape, const int atoms[])
{
    km_rows rows = 0;
    for (int row = 0; row < shape->n_rows; row++)
        rows |= atoms[row] >= 0 ? km_row_bit(row) : 0;
    return rows;
}

bool km_can_anchor(const km_edited_structure *e, int residue, bool at_end)
{
    const km_residue_shape *shape = km_chain_shape(e->shapes, &e->structure.residues[residue]);
    int atoms[KM_MAX_SHAPE_ROWS];
    if (!shape || shape->head < 0 || shape->tail < 0 || e->edits[residue].is_rebuilt)
        return false;
    km_find_row_atoms(e->shapes, shape, &e->structure, residue, atoms);
    const bool by_sugar_end = at_end && shape->kind == KM_RESIDUE_NUCLEIC;
    const int *needed = shape->rows[by_sugar_end ? km_find_turn(shape, "gamma") : shape->next].ref;
    return atoms[needed[0]] >= 0 && atoms[needed[1]] >= 0 && atoms[needed[2]] >= 0;
}

/* The draft */

static int last_monomer(const loop_draft *d) { return d->sequence.length - 1; }

static const km_residue *residue_of(const loop_draft *d, int monomer)
{
    return d->given[monomer] >= 0 ? &d->edited->structure.residues[d->given[monomer]]
                                  : &d->loop->missing[monomer - (d->loop->after_gap - d->loop->start)];
}

static void add_monomer(loop_draft *d, int given, const km_residue *residue)
{
    const int m = d->sequence.length++;
    const km_residue_shape *shape = km_chain_shape(d->edited->shapes, residue);
    d->given[m] = given;
    d->monomers[m] = (km_monomer){.shape = shape, .number = m + 1};
    d->built[m] = km_drafted_rows(shape, true);
    for (int row = 0; row < KM_MAX_SHAPE_ROWS; row++)
        d->atoms[m][row] = -1;
    if (given >= 0)
        km_find_row_atoms(d->edited->shapes, shape, &d->edited->structure, given, d->atoms[m]);
}

static void list_monomers(loop_draft *d)
{
    const km_loop *loop = d->loop;
    const km_residue *residues = d->edited->structure.residues;
    d->sequence.monomers = d->monomers;
    add_monomer(d, loop->start, &residues[loop->start]);
    for (int r = loop->start + 1; r <= loop->end; r++) {
        for (int k = 0; r == loop->after_gap && k < loop->n_missing; k++)
            add_monomer(d, -1, &loop->missing[k]);
        add_monomer(d, r, &residues[r]);
    }
}

/* Of the anchors, only what the link needs and lacks is built: the O before a peptide bond, or part of a phosphate. */
static void choose_anchor_rows(loop_draft *d)
{
    const int last = last_monomer(d);
    const km_residue_shape *start = d->monomers[0].shape, *end = d->monomers[last].shape;
    const km_rows oxygen = km_row_bit(km_find_row(start, "O")), phosphate = end->with_presence[KM_IF_PHOSPHORYLATED];
    const km_rows given = rows_with_atoms(end, d->atoms[last]), phosphorus = phosphate & km_row_bit(end->head);
    d->built[0] = d->loop->frees_link ? oxygen : oxygen & ~rows_with_atoms(start, d->atoms[0]);
    if (d->loop->frees_link || !(given & phosphorus))
        d->built[last] = phosphate;
    else
        d->built[last] = phosphate & ~given ? phosphate & ~phosphorus : 0;
}

/* The heavy atoms that a residue has only as the end of a chain: OXT or OP3. */
static km_rows terminal_rows(const loop_draft *d, int monomer)
{
    const km_rows *with = d->monomers[monomer].shape->with_presence;
    return (monomer < last_monomer(d) ? with[KM_AT_END] : 0) | (monomer > 0 ? with[KM_IN_FREE_PHOSPHATE] : 0);
}

static int row_of(const loop_draft *d, int monomer, int atom)
{
    for (int row = 0; row < KM_MAX_SHAPE_ROWS; row++)
        if (d->atoms[monomer][row] == atom)
            return row;
    return -1;
}

static bool add_obstacle(loop_draft *d, int atom)
{
    const km_structure *s = &d->edited->structure;
    const int element = s->atoms[atom].element;
    const double radius = element == KM_CARBON     ? 0.17
                          : element == KM_NITROGEN ? 0.155
                          : element == KM_OXYGEN   ? 0.14
                          : km_is_metal(element)   ? 0.11
                                                   : 0.18;
    return km_draft_add_atom(&d->draft, &s->atoms[atom], s->positions[atom], -1, radius);
}

static int count_bonds_so_far(const km_structure *s, int atom)
{
    int count = 0;
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++)
        count += bond->atom[0] == atom || bond->atom[1] == atom;
    return count;
}

/* An atom of a modified anchor that its parent lacks. The builder allows an atom four bonds. */
static bool add_substituent(loop_draft *d, int monomer, int atom)
{
    km_structure *own = &d->draft.structure;
    if (!add_obstacle(d, atom))
        return false;
    for (int i = own->residues[monomer].first_atom; i < own->n_atoms - 1; i++)
        if (!(d->built[monomer] & km_row_bit(d->draft.row[i])) && count_bonds_so_far(own, i) < 4 &&
            count_bonds_so_far(own, own->n_atoms - 1) < 4 &&
            km_distance(own->positions[i], own->positions[own->n_atoms - 1]) < longest_bond)
            km_structure_add_bond(own, i, own->n_atoms - 1);
    return true;
}

static bool add_anchor(loop_draft *d, int monomer)
{
    const km_structure *s = &d->edited->structure;
    const km_residue *r = residue_of(d, monomer);
    km_structure *own = &d->draft.structure;
    const km_rows kept = rows_with_atoms(d->monomers[monomer].shape, d->atoms[monomer]) & ~terminal_rows(d, monomer);
    if (!km_structure_add_residue(own, *r) || !km_draft_add_rows(&d->draft, kept | d->built[monomer]))
        return false;
    for (int i = own->residues[monomer].first_atom; i < own->n_atoms; i++)
        if (kept & km_row_bit(d->draft.row[i]))
            own->positions[i] = s->positions[d->atoms[monomer][d->draft.row[i]]];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (d->edited->grid.cell[i] && row_of(d, monomer, i) < 0 && !add_substituent(d, monomer, i))
            return false;
    return true;
}

static int compare_ints(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

/* Adds what the loop could reach: an ellipsoid with its foci at the anchors. */
static bool add_surroundings(loop_draft *d, const km_vec3 foci[2], double length)
{
    const km_structure *s = &d->edited->structure;
    int *near = d->edited->near;
    const km_vec3 centre = km_scale(0.5, km_add(foci[0], foci[1]));
    const int n_near = km_grid_gather(&d->edited->grid, centre, length / 2 + side_reach, near, s->n_atoms);
    qsort(near, (size_t)n_near, sizeof *near, compare_ints);
    for (int k = 0, last = -1; k < n_near; k++) {
        const int residue = s->atoms[near[k]].residue;
        const km_vec3 at = s->positions[near[k]];
        if ((residue >= d->loop->start && residue <= d->loop->end) || s->residues[residue].kind == KM_RESIDUE_WATER ||
            km_distance(at, foci[0]) + km_distance(at, foci[1]) > length + 2 * side_reach)
            continue;
        if ((residue != last && !km_structure_add_residue(&d->draft.structure, s->residues[residue])) ||
            !add_obstacle(d, near[k]))
            return false;
        last = residue;
    }
    return true;
}

/* The last atom of the end anchor that stays, if the bond from it to the rest of its residue can turn. */
static int end_hinge(const loop_draft *d)
{
    const km_structure_draft *draft = &d->draft;
    const int last = last_monomer(d);
    const km_residue_shape *shape = d->monomers[last].shape;
    const int head = km_atom_at(draft, last, shape->head);
    if (shape->kind == KM_RESIDUE_PROTEIN)
        return km_find_turn(shape, "phi") >= 0 && km_count_bonds(&draft->structure, head) == 2 ? head : -1;
    if (d->built[last] & km_row_bit(shape->head))
        return km_atom_at(draft, last, shape->head + 1);
    return d->built[last] ? head : -1;
}

static void list_piece(loop_draft *d)
{
    km_structure_draft *draft = &d->draft;
    km_piece *piece = &draft->piece;
    const km_residue_shape *start = d->monomers[0].shape;
    for (int i = 0; i < draft->structure.n_atoms; i++) {
        const int monomer = draft->structure.atoms[i].residue;
        if (monomer <= last_monomer(d) && (d->built[monomer] & km_row_bit(draft->row[i])))
            piece->atoms[piece->n_atoms++] = i;
        else
            km_grid_add(&draft->placed, i);
    }
    piece->is_insertion = true;
    piece->hinges[0] = start->kind == KM_RESIDUE_NUCLEIC || d->built[0] ? km_atom_at(draft, 0, start->tail) : -1;
    piece->hinges[1] = end_hinge(d);
}

static km_status make_draft(loop_draft *d, km_error *err)
{
    const km_structure *s = &d->edited->structure;
    list_monomers(d);
    choose_anchor_rows(d);
    const int last = last_monomer(d);
    const km_residue_shape *start = d->monomers[0].shape, *end = d->monomers[last].shape;
    const km_vec3 foci[] = {s->positions[d->atoms[0][start->tail]], s->positions[d->atoms[last][end->head + 1]]};
    const double length = last * km_longest_step(start);
    if (km_distance(foci[0], foci[1]) > length)
        return km_fail(err, KM_ERR_NUMERIC, "its ends are %.2f nm apart, which is out of reach",
                       km_distance(foci[0], foci[1]));
    d->draft = (km_structure_draft){.sequence = &d->sequence, .shapes = d->edited->shapes};
    bool ok = add_anchor(d, 0);
    for (int m = 1; ok && m < last; m++)
        ok = km_structure_add_residue(&d->draft.structure, *residue_of(d, m)) &&
             km_draft_add_rows(&d->draft, d->built[m]);
    if (!ok || !add_anchor(d, last) || !add_surroundings(d, foci, length) || d->draft.structure.arena.failed ||
        !km_draft_connect(&d->draft))
        return km_no_memory(err, "the missing residues");
    list_piece(d);
    return KM_OK;
}

/* The result */

/* Whether a heavy atom of a given residue moves, goes or gains a bond. Its hydrogens then no longer fit. */
static bool changes(const loop_draft *d, int monomer, int atom)
{
    const km_residue_shape *shape = d->monomers[monomer].shape;
    km_rows rows = d->built[monomer] | terminal_rows(d, monomer) | km_row_bit(monomer ? shape->head : shape->tail);
    if (monomer > 0 && shape->kind == KM_RESIDUE_NUCLEIC)
        rows |= km_row_bit(shape->head + 1);
    return atom >= 0 && (rows & km_row_bit(row_of(d, monomer, atom)));
}

static void drop_leaving_atoms(loop_draft *d, int monomer)
{
    const km_structure *s = &d->edited->structure;
    const km_residue *r = residue_of(d, monomer);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (s->atoms[i].element == KM_HYDROGEN ? changes(d, monomer, km_hydrogen_carrier(s, i))
                                               : (terminal_rows(d, monomer) & km_row_bit(row_of(d, monomer, i))) != 0)
            km_edited_drop_atom(d->edited, i);
}

/* Atoms that the residue has are moved, and the others go into a new residue, whose number is returned; or -1. */
static int write_monomer(loop_draft *d, int monomer)
{
    km_edited_structure *e = d->edited;
    const km_structure *own = &d->draft.structure;
    const km_residue *r = &own->residues[monomer];
    if (d->given[monomer] >= 0)
        drop_leaving_atoms(d, monomer);
    if (!km_structure_add_residue(&e->structure, *r))
        return -1;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const int row = d->draft.row[i];
        if (!(d->built[monomer] & km_row_bit(row)) || own->atoms[i].element == KM_HYDROGEN)
            continue;
        if (d->atoms[monomer][row] >= 0)
            km_edited_move_atom(e, d->atoms[monomer][row], own->positions[i]);
        else if (!km_edited_add_atom(e, &own->atoms[i], own->positions[i]))
            return -1;
    }
    return e->structure.n_residues - 1;
}

static bool write_loop(loop_draft *d)
{
    km_edited_structure *e = d->edited;
    km_residue_edit *after_gap = &e->edits[d->loop->after_gap];
    for (int m = 0; m < d->sequence.length; m++) {
        const int written = write_monomer(d, m);
        if (written < 0)
            return false;
        if (d->given[m] < 0) {
            after_gap->first_inserted = written - after_gap->n_inserted++;
            continue;
        }
        km_residue_edit *edit = &e->edits[d->given[m]];
        *(m == 0 || m == last_monomer(d) ? &edit->is_anchor : &edit->is_rebuilt) = true;
        if (e->structure.residues[written].n_atoms > 0)
            edit->supplement = written;
    }
    e->structure.residues[d->loop->after_gap].n_missing = 0;
    return true;
}

static km_status build(loop_draft *d, int tries, km_random *random, km_error *err)
{
    KM_TRY(make_draft(d, err));
    km_status status = KM_ERR_NUMERIC;
    for (int try = 0; try < tries && status == KM_ERR_NUMERIC; try++) {
        status = km_grow_loop(&d->draft, random, err);
        if (status == KM_OK)
            status = km_relax_piece(&d->draft, try < tries / 4 ? 0.5 : 1, err);
    }
    KM_TRY(status);
    return write_loop(d) ? KM_OK : km_no_memory(err, "the missing residues");
}

km_status km_build_loop(km_edited_structure *edited, const km_loop *loop, int tries, km_random *random, km_error *err)
{
    loop_draft d = {.edited = edited, .loop = loop};
    const km_status status = build(&d, tries, random, err);
    km_arena_free(&d.draft.structure.arena);
    km_arena_free(&d.draft.arena);
    return status;
}
