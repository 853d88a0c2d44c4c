#include "formats/structure/writers.h"

#include "molecule/residue.h"

#include <string.h>

static bool is_bonded_to_polymer(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    for (int k = s->first_neighbour[r->first_atom]; k < s->first_neighbour[r->first_atom + r->n_atoms]; k++) {
        const int other = s->atoms[s->neighbours[k]].residue;
        if (other != residue && km_is_polymer_residue(&s->residues[other]))
            return true;
    }
    return false;
}

bool km_is_in_polymer(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue];
    return km_is_polymer_residue(r) && (!r->is_hetero || s->n_bonds == 0 || is_bonded_to_polymer(s, residue));
}

bool km_ends_chain(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue], *next = r + 1;
    if (residue + 1 == s->n_residues || strcmp(r->chain, next->chain) != 0)
        return true;
    if (r->number == next->number && r->insertion_code == next->insertion_code)
        return true;
    /* A trace of one atom to a residue has no bonds to tell by. */
    return km_is_in_polymer(s, residue) &&
           (!km_is_in_polymer(s, residue + 1) ||
            (s->n_bonds > 0 && s->molecule[r->first_atom] != s->molecule[next->first_atom]));
}

/* A modified residue that was replaced by its parent is no longer hetero. */
static bool is_modified(const km_residue *r) { return r->is_hetero && strcmp(r->name, r->parent) != 0; }

bool km_has_parent(const km_structure *s, int residue)
{
    return s->residues[residue].parent[0] && is_modified(&s->residues[residue]) && km_is_in_polymer(s, residue);
}

const char *km_record_name(const km_structure *s, int residue)
{
    return km_is_in_polymer(s, residue) && !is_modified(&s->residues[residue]) ? "ATOM" : "HETATM";
}
