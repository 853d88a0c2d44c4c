/* Covalent bonds between residues, other than those of the chain: declared by the file, or plain from a ligand's place.
 */
#include "base/math/vec3.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"

#include <string.h>

enum { MAX_NEAR = 64 };
static const double declared_slack = 0.08, plain_slack = 0.02, longest_declared_disulfide = 0.4; /* nm */

static bool can_link(const km_structure *s, int atom)
{
    const km_atom *a = &s->atoms[atom];
    return a->element != KM_HYDROGEN && km_covalent_radius(a->element) > 0 &&
           (s->residues[a->residue].n_atoms > 1 || a->element == KM_CARBON) &&
           s->residues[a->residue].kind != KM_RESIDUE_WATER;
}

bool km_is_within_bond(const km_structure *s, int i, int j, double slack)
{
    return km_distance(s->positions[i], s->positions[j]) <
           km_covalent_radius(s->atoms[i].element) + km_covalent_radius(s->atoms[j].element) + slack;
}

static bool are_neighbours_in_chain(const km_completion_plan *p, int i, int j)
{
    const km_residue_plan *first = &p->residues[p->source->atoms[i].residue];
    return first->before == p->source->atoms[j].residue || first->after == p->source->atoms[j].residue;
}

static bool is_chain_link(const km_completion_plan *p, int i, int j)
{
    const int first = p->source->atoms[i].residue, second = p->source->atoms[j].residue;
    int atoms[2];
    return p->residues[first].after == second && isfinite(km_link_atoms(p->source, first, second, atoms)) &&
           atoms[0] == i && atoms[1] == j;
}

static bool is_cysteines_sulfur(const km_completion_plan *p, int atom)
{
    const km_residue_shape *shape = p->residues[p->source->atoms[atom].residue].shape;
    return shape && strcmp(shape->name, "CYS") == 0 && strcmp(p->source->atoms[atom].name, "SG") == 0;
}

/* The link takes the place of the atom's hydrogens, which its valence later restores, and of an absent terminal atom.
 */
static void make_room(km_completion_plan *p, int atom)
{
    const int residue = p->source->atoms[atom].residue;
    km_residue_plan *r = &p->residues[residue];
    const int row = r->shape ? km_find_row(r->shape, p->source->atoms[atom].name) : -1;
    if (row < 0)
        return;
    const km_shape_row *rows = r->shape->rows;
    r->omitted |= rows[row].bonded & r->shape->hydrogens;
    r->phosphate |= r->shape->kind == KM_RESIDUE_NUCLEIC && row == r->shape->head && r->before < 0;
    r->cap_before &= row != r->shape->head;
    r->cap_after &= row != r->shape->tail;
    for (int k = r->shape->n_rows - 1; k >= 0; k--)
        if (rows[k].ref[0] == row && rows[k].presence != KM_IN_NEIGHBOUR && rows[k].element != KM_HYDROGEN &&
            (rows[k].bonded & ~r->shape->hydrogens) == km_row_bit(row) &&
            !km_has_atom(p->source, residue, rows[k].name)) {
            r->omitted |= km_row_bit(k) | (rows[k].bonded & r->shape->hydrogens);
            break;
        }
}

static void add_crosslink(km_completion_plan *p, int i, int j, const char *why)
{
    if (!KM_RESERVE(&p->arena, p->crosslinks, p->n_crosslinks + 1))
        return;
    p->crosslinks[p->n_crosslinks++] = (km_bond){{i, j}};
    make_room(p, i);
    make_room(p, j);
    km_note(p->notes, KM_NOTE_DETAIL, "%s: bonded to %s, %s", km_atom_label(p->source, i).text,
            km_atom_label(p->source, j).text, why);
}

/* Marks the two atoms, and their pair of residues. Returns whether that pair is new. */
static bool mark_linked(km_completion_plan *p, km_map *linked, int i, int j)
{
    const int a = p->source->atoms[i].residue, b = p->source->atoms[j].residue, pair[] = {a < b ? a : b, a < b ? b : a};
    km_map_put(linked, &p->arena, &i, sizeof i, 0);
    km_map_put(linked, &p->arena, &j, sizeof j, 0);
    return !km_map_find(linked, pair, sizeof pair) && km_map_put(linked, &p->arena, pair, sizeof pair, 0);
}

static void add_declared(km_completion_plan *p, km_map *linked)
{
    const km_structure *s = p->source;
    for (int b = 0; b < s->n_bonds; b++) {
        const int i = s->bonds[b].atom[0], j = s->bonds[b].atom[1];
        if (s->atoms[i].residue == s->atoms[j].residue || !can_link(s, i) || !can_link(s, j) ||
            is_chain_link(p, i, j) || is_chain_link(p, j, i))
            continue;
        const double length = km_distance(s->positions[i], s->positions[j]);
        if (is_cysteines_sulfur(p, i) && is_cysteines_sulfur(p, j) &&
            (length < longest_declared_disulfide || p->wrapping)) {
            p->residues[s->atoms[i].residue].declared_disulfide = s->atoms[j].residue;
            p->residues[s->atoms[j].residue].declared_disulfide = s->atoms[i].residue;
        } else if (km_is_within_bond(s, i, j, declared_slack)) {
            mark_linked(p, linked, i, j);
            add_crosslink(p, i, j, "as the file declares");
        } else {
            km_note(p->notes, KM_NOTE_WARNING,
                    "the file declares a bond from %s to %s, but they are %.2f nm apart, so it is not made",
                    km_atom_label(s, i).text, km_atom_label(s, j).text, length);
        }
    }
}

/* The one pair of atoms by which this residue touches another as closely as a bond; two pairs would be a clash. */
static bool is_only_contact(const km_completion_plan *p, int i, int j)
{
    const km_structure *s = p->source;
    const km_residue *a = &s->residues[s->atoms[i].residue], *b = &s->residues[s->atoms[j].residue];
    int count = 0;
    for (int m = a->first_atom; m < a->first_atom + a->n_atoms; m++)
        for (int n = b->first_atom; n < b->first_atom + b->n_atoms && can_link(s, m); n++)
            count += can_link(s, n) && km_is_within_bond(s, m, n, 2 * plain_slack);
    return count == 1;
}

/* What ligands are known to bond to: a side chain's or an end's N, O or S, or a sugar's hydroxyl. */
static bool is_nucleophile(const km_structure *s, int atom)
{
    const int element = s->atoms[atom].element;
    return (element == KM_NITROGEN || element == KM_OXYGEN || element == KM_SULFUR) &&
           strcmp(s->atoms[atom].name, "O") != 0;
}

/* A sugar without its O1 is a glycoside, however poorly the link was refined. */
static bool is_open_anomer(const km_structure *s, int atom)
{
    const int residue = s->atoms[atom].residue;
    return strcmp(s->atoms[atom].name, "C1") == 0 && km_has_atom(s, residue, "O5") && km_has_atom(s, residue, "C5") &&
           !km_has_atom(s, residue, "O1");
}

static bool is_plain_bond(const km_completion_plan *p, int centre, int other)
{
    const km_structure *s = p->source;
    const int element = s->atoms[centre].element;
    if (element == KM_NITROGEN || element == KM_OXYGEN || !is_nucleophile(s, other))
        return false;
    if (is_open_anomer(s, centre))
        return km_is_within_bond(s, centre, other, declared_slack);
    return km_is_within_bond(s, centre, other, plain_slack) && is_only_contact(p, centre, other);
}

static void add_plain(km_completion_plan *p, km_map *linked, int atom)
{
    const km_structure *s = p->source;
    int near[MAX_NEAR], nearest = -1;
    for (int k = km_grid_gather(&p->grid, s->positions[atom], 0.25, near, MAX_NEAR) - 1; k >= 0; k--) {
        const int other = near[k];
        if (s->atoms[other].residue != s->atoms[atom].residue && can_link(s, other) &&
            !are_neighbours_in_chain(p, atom, other) &&
            (is_plain_bond(p, atom, other) ||
             (p->residues[s->atoms[other].residue].shape && is_plain_bond(p, other, atom))) &&
            (nearest < 0 || km_distance(s->positions[atom], s->positions[other]) <
                                km_distance(s->positions[atom], s->positions[nearest])))
            nearest = other;
    }
    if (nearest >= 0 && !km_map_find(linked, &atom, sizeof atom) && mark_linked(p, linked, atom, nearest))
        add_crosslink(p, atom, nearest, "by their distance");
}

void km_plan_crosslinks(km_completion_plan *p)
{
    const km_structure *s = p->source;
    km_map linked = {0};
    if (p->entry->ignore_records)
        return;
    add_declared(p, &linked);
    const int n_declared = p->n_crosslinks;
    for (int r = 0; r < s->n_residues; r++)
        if (!p->residues[r].shape && !km_find_template(p->tables, s->residues[r].name))
            for (int i = 0; i < s->residues[r].n_atoms; i++)
                if (can_link(s, s->residues[r].first_atom + i))
                    add_plain(p, &linked, s->residues[r].first_atom + i);
    if (p->n_crosslinks > 0)
        km_note(p->notes, KM_NOTE_INFO,
                "bonds between residues, beyond the chains': %d that the file declares, and %d by distance", n_declared,
                p->n_crosslinks - n_declared);
}
