/* The protons that a metal takes from its ligands. */
#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/complete/plan.h"
#include "molecule/metals/sites.h"

#include <string.h>

/* nm. The alkali and alkaline-earth metals are too weak as acids, and so is any from further away. */
static const double longest_to_amine = 0.25, longest_to_anion = 0.23;

static bool is_lewis_acid(int element)
{
    const bool is_alkaline_earth = element == 12 || element == 20 || element == 38 || element == 56;
    return km_is_metal(element) && !km_is_alkali(element) && !is_alkaline_earth;
}

/* Returns whether the residue loses a proton that it would have had. */
static bool deprotonate(km_residue_plan *r, int row, double distance)
{
    const km_shape_row *own = &r->shape->rows[row];
    const km_rows wanted = km_wanted_rows(r, -1), hydrogens = own->bonded & r->shape->hydrogens;
    const bool is_amine =
        own->element == KM_NITROGEN &&
        __builtin_popcountll(own->bonded & km_wanted_rows(r, r->shape->n_states ? 0 : -1) & r->shape->hydrogens) == 3;
    const bool is_phenol = strcmp(own->name, "OH") == 0, is_amide = row == r->shape->head && !is_amine;
    if (hydrogens & r->shape->optional) {
        r->at_metal |= hydrogens & r->shape->optional;
        return own->element == KM_SULFUR || is_amine;
    }
    if (!(hydrogens & wanted) ||
        !(is_amine ? distance < longest_to_amine : (is_phenol || is_amide) && distance < longest_to_anion))
        return false;
    r->omitted |= km_row_bit(63 - __builtin_clzll(hydrogens & wanted));
    return true;
}

void km_plan_donors(km_completion_plan *p)
{
    const km_structure *s = p->source;
    km_word_list changed = {0};
    for (int metal = 0; metal < s->n_atoms && !p->entry->free_metals; metal++) {
        int donors[KM_MOST_DONORS];
        const int count =
            is_lewis_acid(s->atoms[metal].element) ? km_list_donors(s, &p->grid, metal, false, donors) : 0;
        for (int k = 0; k < count; k++) {
            const int atom = donors[k], residue = s->atoms[atom].residue;
            const double distance = km_distance(s->positions[metal], s->positions[atom]);
            if (p->is_donor[atom] ||
                (s->atoms[atom].element <= KM_FLUORINE && distance > longest_to_amine && !p->residues[residue].shape))
                continue;
            p->is_donor[atom] = true;
            if (p->row[atom] >= 0 && !p->residues[residue].state_is_set &&
                deprotonate(&p->residues[residue], p->row[atom], distance))
                km_list_word(&changed, ", ", km_residue_label(s, residue).text);
        }
    }
    if (changed.count > 0)
        km_note(p->notes, KM_NOTE_INFO, "%d residue%s a proton to a metal: %s", changed.count,
                changed.count > 1 ? "s lose" : " loses", changed.text);
}
