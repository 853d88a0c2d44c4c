/* Protonation and disulfides. The user's word comes first, then the file's hydrogens, its names, and last pH 7. */
#include "base/math/box.h"
#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"
#include "molecule/selection/selection.h"

#include <string.h>

enum { MAX_NEAR = 64 };
static const double longest_disulfide = 0.3, surest_disulfide = 0.23, longest_hydrogen_bond = 0.35,
                    longest_metal_bond = 0.27;

static int state_named(const km_residue_shape *shape, const char *name)
{
    for (int k = 0; k < shape->n_states; k++)
        if (strcmp(shape->states[k].name, name) == 0)
            return k;
    return -1;
}

static km_status set_state(km_completion_plan *p, int residue, const char *name, km_error *err)
{
    km_residue_plan *r = &p->residues[residue];
    const km_meaning *meaning = km_find_meaning(p->shapes, name);
    km_word_list known = {0};
    for (int k = 0; r->shape && k < r->shape->n_states; k++)
        km_list_word(&known, ", ", r->shape->states[k].name);
    if (!meaning || meaning->state < 0 || &p->shapes->shapes[meaning->shape] != r->shape)
        return km_fail(err, KM_ERR_INPUT, "%s cannot be in the state '%.40s'; %s%s",
                       km_residue_label(p->source, residue).text, name,
                       known.count ? "its states are " : "it has no states to choose from", known.text);
    r->state = meaning->state;
    r->state_is_set = true;
    return KM_OK;
}

static km_status apply_users_states(km_completion_plan *p, km_error *err)
{
    bool *chosen = KM_NEW(&p->arena, bool, p->source->n_atoms);
    if (!chosen)
        return km_no_memory(err, "the residues' states");
    for (int k = 0; k < p->entry->n_states; k++) {
        if (!p->entry->states || !p->entry->states[k].state)
            return km_fail(err, KM_ERR_INPUT, "item %d of states names no state", k);
        const km_residue_state_def *def = &p->entry->states[k];
        KM_TRY(km_select(p->source, def->select, chosen, err));
        KM_TRY(km_note_unmatched(p->source, def->select, p->notes, err));
        if (!memchr(chosen, true, (size_t)p->source->n_atoms))
            return km_fail(err, KM_ERR_INPUT, "the selection \"%s\" in states matches no atom", def->select);
        for (int i = 0; i < p->source->n_atoms; i++)
            if (chosen[i])
                KM_TRY(set_state(p, p->source->atoms[i].residue, def->state, err));
    }
    return KM_OK;
}

/* Histidine */

static const km_shape_row *row_of(const km_completion_plan *p, int atom)
{
    const km_residue_shape *shape = p->residues[p->source->atoms[atom].residue].shape;
    return shape && p->row[atom] >= 0 ? &shape->rows[p->row[atom]] : NULL;
}

/* Positive for an atom that only accepts hydrogen bonds, negative for one that only gives them. */
static double preference_for_hydrogen(const km_completion_plan *p, int atom)
{
    const km_shape_row *row = row_of(p, atom);
    if (!row || (row->element != KM_NITROGEN && row->element != KM_OXYGEN))
        return 0;
    const km_residue_shape *shape = p->residues[p->source->atoms[atom].residue].shape;
    const km_rows hydrogens = row->bonded & shape->hydrogens;
    if (row->element == KM_OXYGEN)
        return hydrogens & ~shape->optional ? 0.25 : 1; /* water and hydroxyls do both, but accept more readily */
    if (hydrogens)
        return hydrogens & ~shape->optional ? -1 : 0;
    return __builtin_popcountll(row->bonded) == 2 ? 1 : 0;
}

/* How much the surroundings favour this optional hydrogen of the ring. */
static double merit_of_hydrogen(const km_completion_plan *p, int residue, const char *nitrogen_name,
                                const char *carbon_name)
{
    const km_residue_shape *shape = p->residues[residue].shape;
    const int nitrogen = km_atom_in_row(p, residue, km_find_row(shape, nitrogen_name));
    const int carbons[] = {km_atom_in_row(p, residue, km_find_row(shape, carbon_name)),
                           km_atom_in_row(p, residue, km_find_row(shape, "CE1"))};
    if (nitrogen < 0 || carbons[0] < 0 || carbons[1] < 0)
        return 0;
    const km_vec3 *at = p->source->positions;
    const km_vec3 outward = km_unit(km_add(km_sub(at[nitrogen], at[carbons[0]]), km_sub(at[nitrogen], at[carbons[1]])));
    int near[MAX_NEAR];
    double merit = 0;
    for (int k = km_grid_gather(&p->grid, at[nitrogen], longest_hydrogen_bond, near, MAX_NEAR) - 1; k >= 0; k--) {
        const km_atom *other = &p->source->atoms[near[k]];
        const km_vec3 offset = km_sub(at[near[k]], at[nitrogen]);
        const double alignment = near[k] == nitrogen ? 0 : km_dot(km_unit(offset), outward);
        if (km_is_metal(other->element) && km_norm(offset) < longest_metal_bond)
            merit -= 3;
        else if (alignment > 0.7) /* within 45 degrees */
            merit += alignment * preference_for_hydrogen(p, near[k]);
    }
    return merit;
}

static void choose_tautomer(km_completion_plan *p, int residue)
{
    km_residue_plan *r = &p->residues[residue];
    const double delta = merit_of_hydrogen(p, residue, "ND1", "CG"),
                 epsilon = merit_of_hydrogen(p, residue, "NE2", "CD2");
    r->state = state_named(r->shape, delta > epsilon ? "HID" : "HIE");
    km_note(p->notes, KM_NOTE_DETAIL, "%s: made %s, %s", km_residue_label(p->source, residue).text,
            r->shape->states[r->state].name,
            delta == epsilon ? "the commoner form, since no hydrogen bond decides" : "by its hydrogen bonds");
}

/* The first state without the hydrogens that metals displace: a thiolate, an amine, a carboxylate or one tautomer. A
 * histidine between two metals has none, and goes without. */
static void yield_to_metal(km_residue_plan *r)
{
    r->state = 0;
    for (int state = r->shape->n_states - 1; state >= 0; state--)
        if (!(r->shape->states[state].hydrogens & r->at_metal) && state != state_named(r->shape, "CYX"))
            r->state = state;
    r->omitted |= r->shape->states[r->state].hydrogens & r->at_metal;
}

/* Takes the state that keeps the most of the file's hydrogens; in a tie, the one that the name says. */
static void choose_state(km_completion_plan *p, int residue)
{
    km_residue_plan *r = &p->residues[residue];
    if (r->at_metal)
        yield_to_metal(r);
    if (r->state_is_set || r->at_metal || r->shape->n_states == 0) {
        km_name_hydrogens(p, residue, r->state);
        return;
    }
    const int named = r->modified ? -1 : km_find_meaning(p->shapes, p->source->residues[residue].name)->state;
    r->state = named >= 0 ? named : 0;
    int fewest = km_name_hydrogens(p, residue, r->state);
    for (int state = 0; fewest > 0 && state < r->shape->n_states; state++) {
        const int n_left = km_name_hydrogens(p, residue, state);
        if (n_left < fewest) {
            fewest = n_left;
            r->state = state;
        }
    }
    km_name_hydrogens(p, residue, r->state);
    if (named < 0 && !(r->given & r->shape->optional) && state_named(r->shape, "HID") >= 0)
        choose_tautomer(p, residue);
}

/* Disulfides */

/* The sulfur of a cysteine that is free to form a disulfide, or -1. */
static int free_sulfur(const km_completion_plan *p, int residue)
{
    const km_residue_plan *r = &p->residues[residue];
    const int bonded = r->shape ? state_named(r->shape, "CYX") : -1;
    if (bonded < 0 || r->disulfide >= 0 || ((r->given | r->omitted) & r->shape->optional) ||
        (r->state != bonded && (r->state_is_set || r->state != 0)))
        return -1;
    return km_atom_in_row(p, residue, km_find_row(r->shape, "SG"));
}

static int nearest_free_cysteine(const km_completion_plan *p, const km_grid *sulfurs, int residue)
{
    const int sulfur = free_sulfur(p, residue);
    if (sulfur < 0)
        return -1;
    const km_vec3 *at = p->source->positions;
    const int declared = p->residues[residue].declared_disulfide;
    if (declared >= 0 && free_sulfur(p, declared) >= 0)
        return declared;
    int near[MAX_NEAR], nearest = -1;
    double least = INFINITY;
    for (int k = km_grid_gather(sulfurs, at[sulfur], longest_disulfide, near, MAX_NEAR) - 1; k >= 0; k--) {
        const double distance = km_norm(km_nearest_image(p->wrapping, km_sub(at[near[k]], at[sulfur])));
        if (near[k] != sulfur && free_sulfur(p, p->source->atoms[near[k]].residue) == near[k] && distance < least) {
            least = distance;
            nearest = near[k];
        }
    }
    return nearest < 0 ? -1 : p->source->atoms[nearest].residue;
}

/* Some files have hydrogens on the sulfurs of a disulfide, which no two thiols could be as close as. */
static void drop_impossible_thiol(km_completion_plan *p, int residue)
{
    km_residue_plan *r = &p->residues[residue];
    const int bonded =
        r->shape && !r->state_is_set && (r->given & r->shape->optional) ? state_named(r->shape, "CYX") : -1;
    const int sulfur = bonded < 0 ? -1 : km_atom_in_row(p, residue, km_find_row(r->shape, "SG"));
    int near[MAX_NEAR];
    for (int k = sulfur < 0
                     ? -1
                     : km_grid_gather(&p->grid, p->source->positions[sulfur], surest_disulfide, near, MAX_NEAR) - 1;
         k >= 0; k--)
        if (near[k] != sulfur && p->source->atoms[near[k]].element == KM_SULFUR &&
            p->residues[p->source->atoms[near[k]].residue].shape == r->shape)
            km_name_hydrogens(p, residue, bonded);
}

/* Wrapped chains are made whole one by one, so a partner may be at any image. */
static km_status find_disulfides(km_completion_plan *p, km_error *err)
{
    km_grid sulfurs;
    if (!km_grid_start(&sulfurs, &p->arena, p->source->positions, p->source->n_atoms))
        return km_no_memory(err, "the disulfides");
    km_grid_reset(&sulfurs, p->wrapping, longest_disulfide);
    for (int r = 0; r < p->source->n_residues && !p->entry->ignore_records; r++)
        drop_impossible_thiol(p, r);
    for (int r = 0; r < p->source->n_residues; r++)
        if (free_sulfur(p, r) >= 0)
            km_grid_add(&sulfurs, free_sulfur(p, r));
    int n_found = 0;
    for (int r = 0; r < p->source->n_residues; r++) {
        const int other = nearest_free_cysteine(p, &sulfurs, r);
        if (other < 0 || nearest_free_cysteine(p, &sulfurs, other) != r)
            continue;
        p->residues[r].disulfide = other;
        p->residues[other].disulfide = r;
        p->residues[r].state = p->residues[other].state = state_named(p->residues[r].shape, "CYX");
        km_note(p->notes, KM_NOTE_DETAIL, "%s: a disulfide to %s", km_residue_label(p->source, r).text,
                km_residue_label(p->source, other).text);
        n_found++;
    }
    if (n_found > 0)
        km_note(p->notes, KM_NOTE_INFO, "found %d disulfide%s", n_found, n_found > 1 ? "s" : "");
    return KM_OK;
}

static km_status check_partner(km_completion_plan *p, int residue, km_error *err)
{
    km_residue_plan *r = &p->residues[residue];
    if (!r->shape || r->state < 0 || r->disulfide >= 0 || (r->omitted & r->shape->optional) ||
        r->state != state_named(r->shape, "CYX"))
        return KM_OK;
    if (r->state_is_set)
        return km_fail(
            err, KM_ERR_INPUT,
            "%s is set to CYX, but no free cysteine's sulfur is within %g nm of its own; set it to CYS or CYM",
            km_residue_label(p->source, residue).text, longest_disulfide);
    km_note(p->notes, KM_NOTE_WARNING, "%s has no partner for a disulfide within %g nm, so it becomes CYS",
            km_residue_label(p->source, residue).text, longest_disulfide);
    r->state = 0;
    return KM_OK;
}

km_status km_plan_states(km_completion_plan *p, km_error *err)
{
    KM_TRY(apply_users_states(p, err));
    km_plan_donors(p);
    for (int r = 0; r < p->source->n_residues; r++)
        if (p->residues[r].shape)
            choose_state(p, r);
    KM_TRY(find_disulfides(p, err));
    km_warn_of_added_protons(p);
    for (int r = 0; r < p->source->n_residues; r++)
        KM_TRY(check_partner(p, r, err));
    return KM_OK;
}
