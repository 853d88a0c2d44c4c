/* Which residues are bonded into chains, and what their ends are to be. */
#include "base/math/vec3.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"

#include <string.h>

const double km_longest_link = 0.25;
static const double longest_stretched_link = 0.4;
static const double longest_closing_link = 0.18; /* stricter, since the ends of a chain may touch without a bond */

double km_link_atoms(const km_structure *s, int first, int second, int atoms[2])
{
    static const char *const names[2][2] = {{"C", "N"}, {"O3'", "P"}};
    for (int k = 0; k < 2; k++) {
        atoms[0] = km_find_atom(s, first, names[k][0]);
        atoms[1] = atoms[0] < 0 ? -1 : km_find_atom(s, second, names[k][1]);
        if (atoms[1] >= 0)
            return km_distance(s->positions[atoms[0]], s->positions[atoms[1]]);
    }
    return INFINITY;
}

bool km_stands_alone(const km_structure *s, int residue)
{
    int atoms[2];
    return s->residues[residue].is_hetero &&
           !(residue > 0 && km_link_atoms(s, residue - 1, residue, atoms) < km_longest_link) &&
           !(residue + 1 < s->n_residues && km_link_atoms(s, residue, residue + 1, atoms) < km_longest_link);
}

static bool can_precede(const km_residue_plan *residue) { return !residue->shape || residue->shape->tail >= 0; }
static bool can_follow(const km_residue_plan *residue) { return !residue->shape || residue->shape->head >= 0; }

/* Whether the file itself gives this residue the atoms of a chain's last. */
static bool is_terminated(const km_structure *s, int residue)
{
    static const char *const names[] = {"OXT", "OT2", "OC2", "HO3'", "H3T"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (km_has_atom(s, residue, names[k]))
            return true;
    return false;
}

static bool link_if_within(km_completion_plan *p, int first, int second, double reach)
{
    int atoms[2];
    const km_residue *a = &p->source->residues[first], *b = &p->source->residues[second];
    if (!can_precede(&p->residues[first]) || !can_follow(&p->residues[second]) ||
        km_link_atoms(p->source, first, second, atoms) >= reach ||
        (strcmp(a->chain, b->chain) != 0 && is_terminated(p->source, first)))
        return false;
    p->residues[first].after = second;
    p->residues[second].before = first;
    return true;
}

/* Whether a residue that is not bonded to the one before it was meant to follow it. A finished end may be that of a
 * molecule, unless the numbers skip: other programs finish the ends at a gap too. */
static bool follows_gap(const km_completion_plan *p, int second)
{
    const km_residue *a = &p->source->residues[second - 1], *b = &p->source->residues[second];
    return a->kind == b->kind && (a->kind == KM_RESIDUE_PROTEIN || a->kind == KM_RESIDUE_NUCLEIC) &&
           strcmp(a->chain, b->chain) == 0 && (!is_terminated(p->source, second - 1) || b->number > a->number + 1) &&
           can_precede(&p->residues[second - 1]) && !km_stands_alone(p->source, second - 1) &&
           !km_stands_alone(p->source, second);
}

/* Whether the file says that residues are missing before this one, and has not itself finished the end that they leave.
 */
static bool is_missing_before(const km_completion_plan *p, int second)
{
    return !p->entry->open_gaps && p->residues[second].after_gap && p->source->residues[second].n_missing > 0 &&
           !is_terminated(p->source, second - 1);
}

/* Alpha carbons with one residue between them are at least 0.52 nm apart. */
static bool leaves_room_for_residue(const km_structure *s, int first)
{
    const int a = km_find_atom(s, first, "CA"), b = km_find_atom(s, first + 1, "CA");
    return a >= 0 && b >= 0 && km_distance(s->positions[a], s->positions[b]) > 0.48;
}

static bool touches_ligand(const km_completion_plan *p, int atom)
{
    enum { MAX_NEAR = 16 };
    const km_atom *atoms = p->source->atoms;
    int near[MAX_NEAR];
    for (int k = km_grid_gather(&p->grid, p->source->positions[atom], longest_closing_link, near, MAX_NEAR) - 1; k >= 0;
         k--)
        if (atoms[near[k]].element != KM_HYDROGEN && p->residues[atoms[near[k]].residue].shape == NULL)
            return true;
    return false;
}

/* Coarse models stretch the bond between standard residues that by their numbers are neighbours. */
static double reach_to_next(const km_completion_plan *p, int first)
{
    const km_structure *s = p->source;
    const km_residue *a = &s->residues[first], *b = a + 1;
    int atoms[2];
    const double length = km_link_atoms(s, first, first + 1, atoms);
    if (p->entry->open_gaps || length < km_longest_link || length > longest_stretched_link ||
        !p->residues[first].shape || !p->residues[first + 1].shape)
        return km_longest_link;
    const bool are_neighbours = b->number == a->number + 1 && b->n_missing == 0 && !km_starts_chain(s, first + 1) &&
                                follows_gap(p, first + 1) && !leaves_room_for_residue(s, first) &&
                                !km_has_atom(s, first + 1, "OP3");
    return are_neighbours && !touches_ligand(p, atoms[0]) && !touches_ligand(p, atoms[1]) ? longest_stretched_link
                                                                                          : km_longest_link;
}

static void plan_ends(km_completion_plan *p, int residue)
{
    km_residue_plan *r = &p->residues[residue];
    if (!r->shape)
        return;
    const bool starts = r->before < 0 && r->shape->head >= 0, ends = r->after < 0 && r->shape->tail >= 0;
    if (r->shape->kind == KM_RESIDUE_PROTEIN) {
        r->cap_before = starts && (p->entry->caps || is_missing_before(p, residue));
        r->cap_after =
            ends && (p->entry->caps || (residue + 1 < p->source->n_residues && is_missing_before(p, residue + 1)));
    } else if (r->shape->kind == KM_RESIDUE_NUCLEIC && starts) {
        /* A phosphate that is complete, as in a file that we wrote, stays. */
        r->phosphate = (p->entry->five_prime_phosphate && !r->after_gap) || km_has_atom(p->source, residue, "HOP3");
    }
}

void km_plan_links(km_completion_plan *p)
{
    const km_structure *s = p->source;
    for (int r = 0, start = 0; r < s->n_residues; r++) {
        if (r + 1 < s->n_residues && link_if_within(p, r, r + 1, reach_to_next(p, r)))
            continue;
        if (r > start && !is_terminated(s, r) && link_if_within(p, r, start, longest_closing_link))
            km_note(p->notes, KM_NOTE_INFO, "the chain is cyclic: %s is bonded to %s", km_residue_label(s, r).text,
                    km_residue_label(s, start).text);
        else if (r + 1 < s->n_residues)
            p->residues[r + 1].after_gap = follows_gap(p, r + 1);
        start = r + 1;
    }
    for (int r = 0; r < s->n_residues; r++)
        plan_ends(p, r);
}

km_rows km_wanted_rows(const km_residue_plan *r, int state)
{
    const km_rows *with = r->shape->with_presence;
    km_rows rows = with[KM_ALWAYS];
    if (r->before >= 0 || r->cap_before)
        rows |= with[KM_IF_LINKED] | with[KM_IF_PHOSPHORYLATED];
    else
        rows |= r->phosphate ? with[KM_IN_FREE_PHOSPHATE] | with[KM_IF_PHOSPHORYLATED] : with[KM_AT_START];
    if (r->after < 0 && !r->cap_after)
        rows |= with[KM_AT_END];
    return ((rows & ~r->shape->optional) | (state >= 0 ? r->shape->states[state].hydrogens : 0)) & ~r->omitted;
}
