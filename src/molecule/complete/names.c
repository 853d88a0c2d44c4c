/* Gives the atoms of a standard residue their rows: heavy atoms by name, and hydrogens by the atom that they sit on. */
#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"
#include "molecule/refusal.h"
#include "molecule/residues/rows.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const double longest_hydrogen_bond = 0.15, longest_heavy_bond = 0.21; /* covalent ones, in nm */

int km_atom_in_row(const km_completion_plan *p, int residue, int row)
{
    const km_residue *r = &p->source->residues[residue];
    for (int i = r->first_atom; row >= 0 && i < r->first_atom + r->n_atoms; i++)
        if (p->row[i] == row)
            return i;
    return -1;
}

static bool is_hydrogen(const km_completion_plan *p, int atom) { return p->source->atoms[atom].element == KM_HYDROGEN; }

/* Puts the atom in the row, if that is among `allowed` and still free. */
static bool claim(km_completion_plan *p, int atom, int row, km_rows allowed)
{
    km_residue_plan *r = &p->residues[p->source->atoms[atom].residue];
    if (!(km_row_bit(row) & allowed & ~r->given))
        return false;
    r->given |= km_row_bit(row);
    p->row[atom] = row;
    return true;
}

static void release(km_completion_plan *p, int atom)
{
    p->residues[p->source->atoms[atom].residue].given &= ~km_row_bit(p->row[atom]);
    p->row[atom] = KM_DROPPED;
}

/* Heavy atoms */

static km_rows heavy_rows(const km_residue_shape *shape)
{
    return ~(shape->hydrogens | shape->with_presence[KM_IN_NEIGHBOUR]);
}

static bool claim_by_renaming(km_completion_plan *p, int atom, const km_residue_shape *shape, const char *where)
{
    for (const km_renaming *r = p->shapes->renamings; r < p->shapes->renamings + p->shapes->n_renamings; r++)
        if (strcmp(r->old_name, p->source->atoms[atom].name) == 0 && strcmp(r->where, where) == 0 &&
            claim(p, atom, km_find_row(shape, r->new_name), heavy_rows(shape)))
            return true;
    return false;
}

/* In a modified residue a name may mean another atom than in the parent. Keep only what is bonded as it is there. */
static void release_misplaced(km_completion_plan *p, int residue)
{
    const km_residue_shape *shape = p->residues[residue].shape;
    km_rows released = 0;
    for (int row = 0; row < shape->n_rows; row++) {
        const int parent_row = shape->rows[row].ref[0];
        const int atom = km_atom_in_row(p, residue, row), parent = km_atom_in_row(p, residue, parent_row);
        const bool far = atom >= 0 && parent >= 0 &&
                         km_distance(p->source->positions[atom], p->source->positions[parent]) > longest_heavy_bond;
        if (row == shape->tail || (!far && !(released & km_row_bit(parent_row))))
            continue;
        released |= km_row_bit(row);
        if (atom >= 0)
            release(p, atom);
    }
}

static void check_heavy_atoms(const km_completion_plan *p, int residue, km_refusal *refusal)
{
    const km_residue *r = &p->source->residues[residue];
    const km_residue_plan *plan = &p->residues[residue];
    km_word_list extra = {0}, kept = {0};
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (!is_hydrogen(p, i) && (p->row[i] != KM_DROPPED || !plan->modified))
            km_list_word(p->row[i] == KM_DROPPED ? &extra : &kept, " ", p->source->atoms[i].name);

    const int needed = plan->before >= 0 || plan->after >= 0 || plan->shape->kind == KM_RESIDUE_WATER ? 1 : 3;
    km_error cause;
    if (extra.count > 0)
        km_write_error(&cause, "has the extra or repeated %s %s, which a %s lacks; rename or remove %s",
                       extra.count > 1 ? "atoms" : "atom", extra.text, plan->shape->name,
                       extra.count > 1 ? "them" : "it");
    else if (kept.count < needed)
        km_write_error(&cause,
                       "is missing too many atoms to be rebuilt: it has only %s, and no bond to a neighbour; give an "
                       "all-atom structure, or a bead model as the force field",
                       kept.count ? kept.text : "hydrogens");
    if (extra.count > 0 || kept.count < needed)
        km_refuse_residue(refusal, residue, cause.message);
}

static void name_heavy_atoms(km_completion_plan *p, int residue, km_refusal *refusal)
{
    const km_residue *r = &p->source->residues[residue];
    km_residue_plan *plan = &p->residues[residue];
    const km_residue_shape *shape = plan->shape;
    const int first = r->first_atom, end = first + r->n_atoms;
    for (int i = first; i < end; i++)
        if (!is_hydrogen(p, i) && !(plan->modified && claim_by_renaming(p, i, shape, r->name)))
            claim(p, i, km_find_row(shape, p->source->atoms[i].name), heavy_rows(shape));
    for (int i = first; i < end; i++)
        if (!is_hydrogen(p, i) && p->row[i] == KM_DROPPED && !claim_by_renaming(p, i, shape, shape->name))
            claim_by_renaming(p, i, shape, km_kind_name(shape->kind));
    if (plan->modified)
        release_misplaced(p, residue);
    check_heavy_atoms(p, residue, refusal);

    const km_rows wanted = km_wanted_rows(plan, -1);
    for (int i = first; i < end; i++)
        if (!(km_row_bit(p->row[i]) & wanted))
            release(p, i);
}

km_status km_name_heavy_atoms(km_completion_plan *p, km_error *err)
{
    km_refusal refusal = {.structure = p->source};
    for (int r = 0; r < p->source->n_residues; r++)
        if (p->residues[r].shape)
            name_heavy_atoms(p, r, &refusal);
    return km_refusal_finish(&refusal, p->entry->select, p->notes, err);
}

/* Hydrogens */

/* The row that a hydrogen's name suggests. Old files write HB2 as 2HB, and many write the first of NH3 as H. */
static int row_by_name(const km_residue_shape *shape, const char *name, km_rows wanted)
{
    char turned[KM_NAME_SIZE + 1];
    if (isdigit((unsigned char)name[0])) {
        snprintf(turned, sizeof turned, "%s%c", name + 1, name[0]);
        name = turned;
    }
    const int row = km_find_row(shape, name);
    return !(km_row_bit(row) & wanted) && strcmp(name, "H") == 0 ? km_find_row(shape, "H1") : row;
}

/* The heavy atom that a hydrogen sits on, whether that is kept or not; or -1. */
static int carrier_of(const km_completion_plan *p, int hydrogen)
{
    const km_vec3 *at = p->source->positions;
    const int nearest = km_hydrogen_carrier(p->source, hydrogen);
    return nearest >= 0 && km_distance(at[nearest], at[hydrogen]) < longest_hydrogen_bond ? nearest : -1;
}

/* An acid may have its proton on the oxygen that the shape leaves bare. The two oxygens then trade names. */
static void move_to_protonated_twin(km_completion_plan *p, int carrier, km_rows wanted)
{
    const int residue = p->source->atoms[carrier].residue;
    const km_residue_plan *plan = &p->residues[residue];
    const km_shape_row *rows = plan->shape->rows, *own = &rows[p->row[carrier]];
    if (own->element != KM_OXYGEN || (own->bonded & plan->shape->hydrogens))
        return;
    for (int row = 0; row < plan->shape->n_rows; row++) {
        const bool protonated = rows[row].bonded & plan->shape->optional & wanted & ~plan->given;
        const int twin = protonated && rows[row].ref[0] == own->ref[0] ? km_atom_in_row(p, residue, row) : -1;
        if (twin >= 0) {
            p->row[twin] = p->row[carrier];
            p->row[carrier] = row;
            return;
        }
    }
}

static void claim_by_name(km_completion_plan *p, int hydrogen, const km_residue_plan *plan, km_rows wanted)
{
    const int row = row_by_name(plan->shape, p->source->atoms[hydrogen].name, wanted);
    if (row < 0)
        return;
    /* With no atom near, the name is all there is to go by; the long bond is reported later. */
    const int parent = plan->shape->rows[row].ref[0], carrier = carrier_of(p, hydrogen);
    if (carrier >= 0 ? p->row[carrier] == parent : (plan->given & km_row_bit(parent)) != 0)
        claim(p, hydrogen, row, wanted);
}

static bool claim_by_carrier(km_completion_plan *p, int hydrogen, const km_residue_plan *plan, km_rows wanted)
{
    const int carrier = carrier_of(p, hydrogen);
    if (carrier < 0 || p->row[carrier] == KM_DROPPED)
        return false;
    move_to_protonated_twin(p, carrier, wanted);
    for (int row = 0; row < plan->shape->n_rows; row++)
        if (claim(p, hydrogen, row, wanted & plan->shape->rows[p->row[carrier]].bonded))
            return true;
    return false;
}

int km_name_hydrogens(km_completion_plan *p, int residue, int state)
{
    const km_residue_plan *plan = &p->residues[residue];
    const int first = p->source->residues[residue].first_atom, end = first + p->source->residues[residue].n_atoms;
    km_rows wanted = plan->modified ? 0 : km_wanted_rows(plan, state) & plan->shape->hydrogens;
    if (plan->cap_before) /* the hydrogens of NH3 are in the wrong places for an amide */
        wanted &= ~plan->shape->rows[plan->shape->head].bonded;
    for (int i = first; i < end; i++)
        if (is_hydrogen(p, i))
            release(p, i);
    for (int i = first; i < end; i++)
        if (is_hydrogen(p, i))
            claim_by_name(p, i, plan, wanted);
    int n_left = 0;
    for (int i = first; i < end; i++)
        if (is_hydrogen(p, i) && p->row[i] == KM_DROPPED && !claim_by_carrier(p, i, plan, wanted))
            n_left++;
    return n_left;
}
