#include "molecule/forcefield/partial.h"

#include "molecule/elements.h"

#include <math.h>
#include <string.h>

enum { MOST_NEIGHBOURS = 8, FEWEST_KEPT = 2 };

typedef struct comparison {
    const km_forcefield_tables *tables;
    const km_structure *s;
    const km_template *template;
} comparison;

static int element_of(const comparison *c, int atom) { return c->tables->types[c->template->atoms[atom].type].element; }

/* The template's neighbours of one of its atoms: its hydrogens, or the others. */
static int list_neighbours(const comparison *c, int atom, bool hydrogens, int found[MOST_NEIGHBOURS])
{
    int count = 0;
    for (const km_bond *b = c->template->bonds; b < c->template->bonds + c->template->n_bonds; b++) {
        const int other = b->atom[0] == atom ? b->atom[1] : b->atom[1] == atom ? b->atom[0] : -1;
        if (other >= 0 && count < MOST_NEIGHBOURS && (element_of(c, other) == KM_HYDROGEN) == hydrogens)
            found[count++] = other;
    }
    return count;
}

/* The template's atom for an unchanged heavy atom, or -1. */
static int counterpart(const comparison *c, int atom)
{
    const km_structure *s = c->s;
    const int own =
        s->atoms[atom].element == KM_HYDROGEN ? -1 : km_template_atom_named(c->template, s->atoms[atom].name);
    if (own < 0 || element_of(c, own) != s->atoms[atom].element)
        return -1;
    int heavy[MOST_NEIGHBOURS], light[MOST_NEIGHBOURS], n_external = c->template->atoms[own].n_external;
    const int n_heavy = list_neighbours(c, own, false, heavy);
    int n_light = list_neighbours(c, own, true, light), n_found = 0;
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++) {
        const km_atom *other = &s->atoms[s->neighbours[k]];
        n_external -= other->residue != s->atoms[atom].residue;
        n_light -= other->element == KM_HYDROGEN;
        for (int m = 0; m < n_heavy && other->residue == s->atoms[atom].residue; m++)
            n_found += strcmp(c->template->atoms[heavy[m]].name, other->name) == 0 &&
                       element_of(c, heavy[m]) == other->element;
    }
    const int expected = n_heavy + list_neighbours(c, own, true, light) + c->template->atoms[own].n_external;
    return n_external == 0 && n_light == 0 && n_found == n_heavy && km_count_bonds(s, atom) == expected ? own : -1;
}

static void adopt(const comparison *c, int atom, int own, const km_template_atom *matched[])
{
    int light[MOST_NEIGHBOURS], count = list_neighbours(c, own, true, light);
    matched[atom] = &c->template->atoms[own];
    for (int k = c->s->first_neighbour[atom + 1] - 1; k >= c->s->first_neighbour[atom] && count > 0; k--)
        if (c->s->atoms[c->s->neighbours[k]].element == KM_HYDROGEN)
            matched[c->s->neighbours[k]] = &c->template->atoms[light[--count]];
}

/* Most unchanged atoms; then the residue's own charge, since a charged template's is spread over them; then fewest
 * others. */
static double merit(const comparison *c, const km_residue *r)
{
    int kept = 0, charge = 0;
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        kept += counterpart(c, i) >= 0;
        charge += c->s->atoms[i].charge;
    }
    return kept < FEWEST_KEPT
               ? -INFINITY
               : kept - 0.1 * fabs(km_template_charge(c->template) - charge) - 1e-3 * c->template->n_atoms;
}

const km_template *km_match_in_part(const km_forcefield_tables *tables, const km_structure *s, int residue,
                                    const km_template_atom *matched[])
{
    const km_residue *r = &s->residues[residue];
    const char *backbone = r->kind == KM_RESIDUE_NUCLEIC ? "C4'" : "CA";
    comparison c = {tables, s, NULL}, best = c;
    double most = -INFINITY;
    for (c.template = tables->templates; c.template <tables->templates + tables->n_templates; c.template ++) {
        const double own = km_template_atom_named(c.template, backbone) < 0 ? -INFINITY : merit(&c, r);
        if (own > most) {
            most = own;
            best = c;
        }
    }
    for (int i = r->first_atom; best.template && i < r->first_atom + r->n_atoms; i++)
        if (counterpart(&best, i) >= 0)
            adopt(&best, i, counterpart(&best, i), matched);
    return best.template;
}
