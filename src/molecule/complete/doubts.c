/* Warns where a file may have meant other chemistry than completion gave it. */
#include "base/math/box.h"
#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"

#include <stdio.h>

enum { MAX_NEAR = 64 };

/* Protons */

/* A thiol's or an ammonium's hydrogen, where the file gives every other on its atom. */
static bool is_lone_proton(const km_residue_shape *shape, int row, km_rows wanted, km_rows missing)
{
    if (shape->rows[row].element != KM_HYDROGEN)
        return false;
    const km_shape_row *carrier = &shape->rows[shape->rows[row].ref[0]];
    const bool is_ammonium = carrier->element == KM_NITROGEN && __builtin_popcountll(carrier->bonded & wanted) == 4;
    return (is_ammonium || carrier->element == KM_SULFUR) && (carrier->bonded & missing) == km_row_bit(row);
}

/* The rows that the file leaves empty, if such protons are all that it lacks. */
static km_rows added_protons(const km_residue_plan *plan)
{
    const km_rows wanted = km_wanted_rows(plan, plan->state), missing = wanted & ~plan->given;
    for (int row = 0; row < plan->shape->n_rows; row++)
        if ((missing & km_row_bit(row)) && !is_lone_proton(plan->shape, row, wanted, missing))
            return 0;
    return plan->state_is_set ? missing & ~plan->shape->optional : missing;
}

void km_warn_of_added_protons(const km_completion_plan *p)
{
    km_word_list protons = {0};
    for (int r = 0; r < p->source->n_residues; r++) {
        const km_residue_plan *plan = &p->residues[r];
        const km_rows added = plan->shape && plan->shape->kind == KM_RESIDUE_PROTEIN ? added_protons(plan) : 0;
        for (int row = 0; added && row < plan->shape->n_rows; row++) {
            if (!(added & km_row_bit(row)))
                continue;
            char label[sizeof(km_label) + KM_NAME_SIZE + 4];
            snprintf(label, sizeof label, "%s of %s", plan->shape->rows[row].name, km_residue_label(p->source, r).text);
            km_list_word(&protons, ", ", label);
        }
    }
    if (protons.count > 0)
        km_note(p->notes, KM_NOTE_WARNING,
                "protons that the file may have left off on purpose are added, which changes the charge: %s; to keep "
                "a side chain without, set it to LYN or CYM in `states`",
                protons.text);
}

/* Bonds */

static bool is_kept_heavy_atom(const km_completion_plan *p, const int copy[], int atom)
{
    const km_atom *a = &p->source->atoms[atom];
    return copy[atom] >= 0 && a->element != KM_HYDROGEN && km_covalent_radius(a->element) > 0 &&
           p->source->residues[a->residue].kind != KM_RESIDUE_WATER;
}

void km_warn_of_unmade_bonds(const km_completion_plan *p, const int copy[], const km_structure *out)
{
    const double reach = 0.23; /* nm: two sulfurs, with the slack */
    const km_structure *s = p->source;
    int near[MAX_NEAR], first[2] = {0}, count = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        const int n_near =
            is_kept_heavy_atom(p, copy, i) ? km_grid_gather(&p->grid, s->positions[i], reach, near, MAX_NEAR) : 0;
        for (int k = 0; k < n_near; k++) {
            const int j = near[k];
            if (s->atoms[j].residue <= s->atoms[i].residue || !is_kept_heavy_atom(p, copy, j) ||
                !km_is_within_bond(s, i, j, 0.02) || km_are_bonded(out, copy[i], copy[j]))
                continue;
            if (count++ == 0) {
                first[0] = i;
                first[1] = j;
            }
        }
    }
    if (count > 0)
        km_note(p->notes, KM_NOTE_WARNING,
                "pairs of atoms as close as a bond, but not bonded: %d, the first %s and %s at %.3g nm; they will "
                "repel each other, so if that is a cross-link, declare it in a LINK record",
                count, km_atom_label(s, first[0]).text, km_atom_label(s, first[1]).text,
                km_distance(s->positions[first[0]], s->positions[first[1]]));
}

void km_warn_of_long_bonds(const km_completion_plan *p, const km_structure *out)
{
    const double suspect_bond = 0.3; /* nm */
    const int *worst = NULL;
    double longest = suspect_bond;
    int count = 0;
    for (int b = 0; b < out->n_bonds; b++) {
        const km_bond *bond = &out->bonds[b];
        const km_vec3 apart = km_sub(out->positions[bond->atom[0]], out->positions[bond->atom[1]]);
        const double length = km_norm(km_nearest_image(p->wrapping, apart));
        count += length > suspect_bond;
        if (length > longest) {
            longest = length;
            worst = bond->atom;
        }
    }
    if (worst)
        km_note(p->notes, KM_NOTE_WARNING,
                "bonds longer than %g nm: %d, up to %.3g nm from %s to %s; if molecules are split across a periodic "
                "box, make them whole first",
                suspect_bond, count, longest, km_atom_label(out, worst[0]).text, km_atom_label(out, worst[1]).text);
}
