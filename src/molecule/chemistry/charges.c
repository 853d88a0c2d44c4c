#include "molecule/chemistry/charges.h"

#include "molecule/chemistry/open_babel.h"

#include <math.h>

typedef struct charger {
    const km_structure *s;
    const km_fragment *fragment;
    const km_template_atom *const *matched;
    km_atom_parameters *atoms;
} charger;

static bool is_adjustable(const charger *c, int atom)
{
    const int i = c->fragment->atoms[atom];
    return !c->matched[i] && !km_is_metal(c->s->atoms[i].element);
}

/* Makes the atoms from `first` to `end` sum to their formal charges plus `offset`, by an even change of the generic
 * ones. */
static void make_sum(const charger *c, int first, int end, double offset)
{
    double missing = offset;
    int count = 0;
    for (int atom = first; atom < end; atom++) {
        missing += c->fragment->compound.atoms[atom].charge - c->atoms[c->fragment->atoms[atom]].charge;
        count += is_adjustable(c, atom);
    }
    for (int atom = first; atom < end; atom++)
        if (is_adjustable(c, atom))
            c->atoms[c->fragment->atoms[atom]].charge += missing / count;
}

/* The two ends of a strand share one charge unevenly, so a terminal residue's is not whole. */
static double fraction_of(const km_template *template)
{
    const double charge = km_template_charge(template);
    return charge - round(charge);
}

/* Like metals of a cluster share their charge evenly. Each then gives half to its own residue's ligands, about as the
 * bonded models that are fitted to quantum chemistry find. */
static void share_metals_charge(const charger *c, const km_residue *r, int metal)
{
    const km_structure *s = c->s;
    double total = 0;
    int n_alike = 0, n_donors = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        total += s->atoms[i].element == s->atoms[metal].element ? s->atoms[i].charge : 0;
        n_alike += s->atoms[i].element == s->atoms[metal].element;
        n_donors += km_are_bonded(s, metal, i) && !km_is_metal(s->atoms[i].element);
    }
    c->atoms[metal].charge = total / n_alike / (n_donors ? 2 : 1);
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
        if (km_are_bonded(s, metal, i) && !km_is_metal(s->atoms[i].element))
            c->atoms[i].charge += c->atoms[metal].charge / n_donors;
}

km_status km_charge_fragment(km_fragment_walk *walk, const km_compound *typed, const km_template_atom *const matched[],
                             const km_template *const nearest[], km_atom_parameters atoms[], km_error *err)
{
    km_fragment *f = &walk->fragment;
    const km_structure *s = walk->structure;
    const charger c = {s, f, matched, atoms};
    double *partial = KM_NEW(&f->arena, double, typed->n_atoms), offset = 0;
    bool is_mmff = true;
    if (!partial)
        return km_no_memory(err, "a ligand's charges");
    if (typed->n_bonds > 0)
        KM_TRY(km_partial_charges(typed, partial, &is_mmff, err));
    if (!is_mmff)
        km_note(walk->chemistry->notes, KM_NOTE_INFO, "%s: MMFF94 lacks a type, so its charges are Gasteiger's",
                km_residue_label(s, f->residues[0]).text);
    for (int atom = 0; atom < f->n_own; atom++) {
        const km_compound_atom *a = &f->compound.atoms[atom];
        bool is_alone = true;
        for (int b = 0; b < typed->n_bonds; b++)
            is_alone &= typed->bonds[b].atom[0] != atom && typed->bonds[b].atom[1] != atom;
        if (!matched[f->atoms[atom]])
            atoms[f->atoms[atom]].charge =
                is_alone ? a->charge : partial[atom] + a->charge - (is_mmff ? typed->atoms[atom].charge : 0);
    }
    for (int k = 0, first = 0; k < f->n_generic; first += s->residues[f->residues[k++]].n_atoms)
        if (nearest[f->residues[k]]) {
            offset += fraction_of(nearest[f->residues[k]]);
            make_sum(&c, first, first + s->residues[f->residues[k]].n_atoms, fraction_of(nearest[f->residues[k]]));
        }
    make_sum(&c, 0, f->n_own, offset);
    for (int atom = 0; atom < f->n_own; atom++)
        if (km_is_metal(f->compound.atoms[atom].element))
            share_metals_charge(&c, &s->residues[s->atoms[f->atoms[atom]].residue], f->atoms[atom]);
    return KM_OK;
}
