#include "formats/gromacs/derive.h"

#include "base/disjoint_sets.h"
#include "formats/gromacs/site_geometry.h"
#include "molecule/virtual_sites.h"

#include <ctype.h>
#include <string.h>

enum { MOST_EXCLUSIONS = 20000000 };

typedef struct deriver {
    km_top *top;
    km_top_molecule *m;
    km_structure graph;       /* of the terms that connect; its arena is the scratch */
    km_map linked, rigid;     /* the pairs of atoms with a bond, and those with a constraint */
    const km_top_term **site; /* for each atom, its construction, or NULL */
} deriver;

static km_bond in_order(int a, int b) { return a < b ? (km_bond){{a, b}} : (km_bond){{b, a}}; }

static bool has_pair(const km_map *pairs, int a, int b)
{
    const km_bond pair = in_order(a, b);
    return km_map_find(pairs, &pair, sizeof pair) != NULL;
}

/* False if it was there. */
static bool add_pair(deriver *d, km_map *pairs, const int atom[2])
{
    const km_bond pair = in_order(atom[0], atom[1]);
    return !has_pair(pairs, atom[0], atom[1]) && km_map_put(pairs, &d->graph.arena, &pair, sizeof pair, 0);
}

static int count_hydrogens(const km_top_molecule *m, const int atom[2])
{
    return (toupper((unsigned char)m->atoms[atom[0]].name[0]) == 'H') +
           (toupper((unsigned char)m->atoms[atom[1]].name[0]) == 'H');
}

static void make_constraints(deriver *d, km_constrain constrain)
{
    for (km_top_term *t = d->m->terms; t < d->m->terms + d->m->n_terms; t++) {
        const bool is_chosen = constrain == KM_CONSTRAIN_ALL_BONDS ||
                               (constrain == KM_CONSTRAIN_H_BONDS && count_hydrogens(d->m, t->atom) > 0);
        if (t->function->flags & KM_TOP_CAN_BE_CONSTRAINED && is_chosen && t->value[0] > 0)
            t->function = km_top_find_function(KM_TOP_CONSTRAINTS, 1);
        if (t->function->list == KM_TOP_CONSTRAINTS)
            add_pair(d, &d->rigid, t->atom);
        if (km_top_is_site(t->function))
            d->site[t->atom[0]] = t;
    }
}

/* Terms on virtual sites */

static int count_parents(const km_top_term *site) { return km_top_directives[site->function->list].n_atoms - 1; }

/* grompp does not look into a centre. */
static const km_top_term *site_at(const deriver *d, int atom)
{
    return d->site[atom] && d->site[atom]->function->list != KM_TOP_SITES_N ? d->site[atom] : NULL;
}

/* From 0, or -1. */
static int place_among_parents(const km_top_term *site, int atom)
{
    for (int k = 0; k < count_parents(site); k++)
        if (site->atom[1 + k] == atom)
            return k;
    return -1;
}

static bool have_same_parents(const km_top_term *a, const km_top_term *b)
{
    bool same = count_parents(a) == count_parents(b);
    for (int k = 0; same && k < count_parents(a); k++)
        same = place_among_parents(b, a->atom[1 + k]) >= 0;
    return same;
}

static bool has_fixed_distance(const km_top_term *site)
{
    const int kind = site->function->form;
    return kind == KM_SITE_3FD || kind == KM_SITE_3FAD || kind == KM_SITE_4FD || kind == KM_SITE_4FDN;
}

static bool has_rigid_parents(const deriver *d, const km_top_term *site)
{
    const int n = count_parents(site);
    for (int k = 0; k < n; k++)
        if (!has_pair(&d->rigid, site->atom[1 + k], site->atom[1 + (k + 1) % n]))
            return false;
    return true;
}

static bool is_bond_to_first_parent(const deriver *d, const km_top_term *t)
{
    for (int end = 0; end < 2; end++) {
        const km_top_term *site = site_at(d, t->atom[end]);
        const int other = t->atom[1 - end];
        if (site && !d->site[other] && other == site->atom[1] &&
            (has_fixed_distance(site) ||
             (site->function->form == KM_SITE_3OUT && t->function->list == KM_TOP_CONSTRAINTS)))
            return true;
    }
    return false;
}

/* grompp drops a term among sites and their common parents if it takes its energy to be constant. In judging that, it
 * passes over centres, and in a dihedral over sites with another number of parents than the first. */
static bool is_dropped(const deriver *d, const km_top_term *t)
{
    const km_top_list list = t->function->list;
    const int number = t->function->number, n = km_top_directives[list].n_atoms;
    const bool is_bond = t->function->flags & KM_TOP_CAN_BE_CONSTRAINED || list == KM_TOP_CONSTRAINTS;
    const bool is_angle = list == KM_TOP_ANGLES && number != 3 && number != 4;
    const bool is_dihedral = list == KM_TOP_DIHEDRALS && (number <= 2 || number == 9);
    const km_top_term *first = NULL;
    for (int a = n - 1; a >= 0; a--)
        first = site_at(d, t->atom[a]) ? site_at(d, t->atom[a]) : first;
    if (!first || !(is_bond || is_angle || is_dihedral))
        return false;
    if (is_bond && is_bond_to_first_parent(d, t))
        return true;
    bool is_fixed_by_sites = true;
    for (int a = 0; a < n; a++) {
        const km_top_term *site = site_at(d, t->atom[a]);
        const int place = place_among_parents(first, t->atom[a]);
        const bool is_passed_over =
            site ? is_dihedral && count_parents(site) != count_parents(first) : d->site[t->atom[a]] != NULL;
        if (is_passed_over)
            continue;
        if (site ? !have_same_parents(site, first) : place < 0)
            return false;
        is_fixed_by_sites &= !site     ? place < 2
                             : is_bond ? has_fixed_distance(site)
                                       : site->function->form == KM_SITE_3FAD;
    }
    return is_dihedral || is_fixed_by_sites || has_rigid_parents(d, first);
}

/* Bonds and exclusions */

static void add_bond(deriver *d, const int atom[2])
{
    km_top_molecule *m = d->m;
    if (KM_RESERVE(&d->top->arena, m->bonds, m->n_bonds + 1))
        m->bonds[m->n_bonds++] = (km_bond){{atom[0], atom[1]}};
}

/* What only holds an angle, such as the third side of a water, is no bond. Nor is one to a site, which has parents. */
static void find_bonds(deriver *d, int set[])
{
    const km_top_molecule *m = d->m;
    for (int i = 0; i < m->n_atoms; i++)
        set[i] = i;
    for (const km_top_term *t = m->terms; t < m->terms + m->n_terms; t++) {
        if (!(t->function->flags & KM_TOP_CONNECTS) || !add_pair(d, &d->linked, t->atom))
            continue;
        km_structure_add_bond(&d->graph, t->atom[0], t->atom[1]);
        if (count_hydrogens(m, t->atom) < 2 && !d->site[t->atom[0]] && !d->site[t->atom[1]]) {
            km_unite(set, t->atom[0], t->atom[1]);
            add_bond(d, t->atom);
        }
    }
    for (const km_top_term *t = m->terms; t < m->terms + m->n_terms; t++)
        for (int k = 0; km_top_is_site(t->function) && k < (t->count ? t->count : count_parents(t)); k++)
            km_unite(set, t->atom[0], t->count ? m->parents[t->index + k] : t->atom[1 + k]);
    for (const km_top_term *t = m->terms; t < m->terms + m->n_terms; t++)
        if ((t->function->flags & KM_TOP_CONNECTS || t->function->list == KM_TOP_CONSTRAINTS) &&
            km_unite(set, t->atom[0], t->atom[1]))
            add_bond(d, t->atom);
}

/* Breadth first from each atom. */
static km_status exclude_neighbours(deriver *d, int queue[], int reached_from[], km_error *err)
{
    km_top_molecule *m = d->m;
    const km_structure *g = &d->graph;
    for (int start = 0; start < m->n_atoms; start++) {
        int next = 0, end = 0;
        queue[end++] = start;
        reached_from[start] = start + 1;
        for (int apart = 0; apart < m->nrexcl && next < end; apart++)
            for (const int layer_end = end; next < layer_end; next++)
                for (int k = g->first_neighbour[queue[next]]; k < g->first_neighbour[queue[next] + 1]; k++)
                    if (reached_from[g->neighbours[k]] != start + 1)
                        reached_from[queue[end++] = g->neighbours[k]] = start + 1;
        if (m->n_exclusions > MOST_EXCLUSIONS - end)
            return km_fail(err, KM_ERR_INPUT, "nrexcl of %.60s makes more than %d exclusions; lower it", m->name,
                           MOST_EXCLUSIONS);
        if (!KM_RESERVE(&d->top->arena, m->exclusions, m->n_exclusions + end))
            return km_no_memory(err, "the exclusions");
        for (int k = 1; k < end; k++)
            if (queue[k] > start)
                m->exclusions[m->n_exclusions++] = (km_bond){{start, queue[k]}};
    }
    return KM_OK;
}

static km_status repartition(const deriver *d, double lightest, km_error *err)
{
    const km_structure *g = &d->graph;
    for (int i = 0; i < g->n_atoms; i++) {
        km_top_atom *atom = &d->m->atoms[i];
        if (!(atom->mass > 0 && atom->mass < lightest) || km_count_bonds(g, i) == 0)
            continue;
        km_top_atom *donor = &d->m->atoms[g->neighbours[g->first_neighbour[i]]];
        donor->mass -= lightest - atom->mass;
        atom->mass = lightest;
        if (km_count_bonds(g, i) > 1 || donor->mass < lightest)
            return km_fail(
                err, KM_ERR_INPUT,
                "atom %d of %.60s has no single bonded atom with mass to spare; lower mass-repartition-factor", i + 1,
                d->m->name);
    }
    return KM_OK;
}

static km_status drop_terms(deriver *d, km_error *err)
{
    km_top_molecule *m = d->m;
    for (km_top_term *t = m->terms; t < m->terms + m->n_terms; t++) {
        if (is_dropped(d, t)) {
            t->function = km_top_find_function(KM_TOP_BONDS, 5); /* which has no energy */
            m->n_dropped++;
        }
        if (t->function->list == KM_TOP_CONSTRAINTS && (d->site[t->atom[0]] || d->site[t->atom[1]]))
            return km_fail(err, KM_ERR_INPUT, "the constraint %d %d of %.60s is on a virtual site; make it a bond",
                           t->atom[0] + 1, t->atom[1] + 1, m->name);
    }
    return KM_OK;
}

static km_status derive(deriver *d, km_constrain constrain, double lightest, km_error *err)
{
    km_arena *scratch = &d->graph.arena;
    const int n = d->graph.n_atoms;
    d->site = KM_NEW(scratch, const km_top_term *, n);
    int *queue = KM_NEW(scratch, int, n), *reached_from = KM_NEW(scratch, int, n);
    if (scratch->failed)
        return km_no_memory(err, "the molecules");
    KM_TRY(km_top_place_sites(d->m, scratch, err));
    make_constraints(d, constrain);
    find_bonds(d, queue);
    if (scratch->failed || d->top->arena.failed || !km_structure_connect(&d->graph))
        return km_no_memory(err, "the bonds");
    KM_TRY(exclude_neighbours(d, queue, reached_from, err));
    KM_TRY(repartition(d, lightest, err));
    return drop_terms(d, err);
}

km_status km_top_derive(km_top *top, km_top_molecule *molecule, km_constrain constrain, double lightest, km_error *err)
{
    if (molecule->is_derived)
        return KM_OK;
    molecule->is_derived = true;
    deriver d = {.top = top, .m = molecule, .graph = {.n_atoms = molecule->n_atoms}};
    const km_status status = derive(&d, constrain, lightest, err);
    km_arena_free(&d.graph.arena);
    return status;
}
