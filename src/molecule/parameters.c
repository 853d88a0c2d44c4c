#include "molecule/parameters.h"

#include <math.h>
#include <string.h>

#define INFO_OF_ROW(constant, name, n_atoms, n_parameters, parameters) {#name, n_atoms, n_parameters, parameters},
const km_form_info km_forms[KM_N_FORMS] = {KM_BONDED_FORMS(INFO_OF_ROW)};

#define ROW_FITS(constant, name, n_atoms, ...) (constant) < 64 && (n_atoms) <= KM_MOST_TERM_ATOMS &&
_Static_assert(KM_BONDED_FORMS(ROW_FITS) true, "a form is beyond the limits");

const km_form_info *km_bonded_form(int index) { return index >= 0 && index < KM_N_FORMS ? &km_forms[index] : NULL; }

km_lj_pair km_lj_of(double sigma, double epsilon)
{
    const double cube = sigma * sigma * sigma, c6 = 4 * epsilon * cube * cube;
    return (km_lj_pair){c6, c6 * cube * cube};
}

km_lj_pair km_lj_mixed(const km_atom_parameters *a, const km_atom_parameters *b)
{
    return km_lj_of((a->sigma + b->sigma) / 2, sqrt(a->epsilon * b->epsilon));
}

km_lj_pair km_lj_between(const km_pair_table *table, const km_atom_parameters *a, const km_atom_parameters *b)
{
    return a->type && b->type ? table->pairs[(a->type - 1) * table->n_types + b->type - 1] : km_lj_mixed(a, b);
}

void km_parameters_add(km_parameters *p, km_form form, const int atoms[], const double values[])
{
    if (!km_arena_reserve(&p->arena, &p->terms[form], (size_t)p->n_terms[form] + 1, km_term_size(form)))
        return;
    const int term = p->n_terms[form]++;
    p->forms |= UINT64_C(1) << form;
    memcpy(km_term_atoms(p, form, term), atoms, (size_t)km_forms[form].n_atoms * sizeof *atoms);
    for (int k = 0; k < km_forms[form].n_parameters; k++)
        km_term_parameters(p, form, term)[k] = values[k];
}

void km_parameters_add_bond(km_parameters *p, km_bond_term term)
{
    km_parameters_add(p, KM_BOND, term.atom, (double[]){term.k, term.length});
}

void km_parameters_add_angle(km_parameters *p, km_angle_term term)
{
    km_parameters_add(p, KM_ANGLE, term.atom, (double[]){term.k, term.angle});
}

void km_parameters_add_torsion(km_parameters *p, km_torsion_term term)
{
    km_parameters_add(p, KM_TORSION, term.atom, (double[]){term.periodicity, term.k, term.phase});
}

static void *duplicate(km_parameters *p, const void *items, int count, size_t size)
{
    void *copy = km_arena_alloc(&p->arena, (size_t)count, size);
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

void km_parameters_add_cmap_grid(km_parameters *p, int size, const double energy[])
{
    double *copy = duplicate(p, energy, size * size, sizeof *energy);
    if (copy && KM_RESERVE(&p->arena, p->cmap_grids, p->n_cmap_grids + 1))
        p->cmap_grids[p->n_cmap_grids++] = (km_cmap_grid){size, copy};
}

void km_parameters_add_site(km_parameters *p, km_virtual_site site, const km_site_parent parents[])
{
    km_virtual_sites *all = &p->virtual_sites;
    if (!KM_RESERVE(&p->arena, all->sites, all->count + 1) ||
        !KM_RESERVE(&p->arena, all->parents, (size_t)all->n_parents + (size_t)site.n_parents + 1))
        return;
    site.first_parent = all->n_parents;
    all->sites[all->count++] = site;
    all->n_parents += site.n_parents;
    km_site_parent *first = &all->parents[site.first_parent];
    *first = (km_site_parent){.atom = site.n_parents > 0 ? parents[0].atom : 0, .origin = 1};
    for (int k = 1; k < site.n_parents; k++) {
        first[k] = parents[k];
        first->origin -= parents[k].origin;
        first->u -= parents[k].u;
        first->v -= parents[k].v;
    }
}

void km_pair_table_start(km_parameters *p, int n_types, const km_atom_parameters types[])
{
    const size_t n = (size_t)n_types;
    km_pair_table table = {n_types, KM_NEW(&p->arena, km_atom_parameters, n), KM_NEW(&p->arena, km_lj_pair, n * n)};
    if (p->arena.failed)
        return;
    for (size_t a = 0; a < n; a++) {
        table.types[a] = types[a];
        table.types[a].type = (int)a + 1;
        for (size_t b = 0; b < n; b++)
            table.pairs[a * n + b] = km_lj_mixed(&types[a], &types[b]);
    }
    p->table = table;
}

void km_pair_table_set(km_pair_table *table, int a, int b, km_lj_pair pair)
{
    table->pairs[(a - 1) * table->n_types + b - 1] = table->pairs[(b - 1) * table->n_types + a - 1] = pair;
}

static bool has_block(const km_pair_table *table, int first, const km_pair_table *block)
{
    for (ptrdiff_t a = 0; a < block->n_types; a++) {
        const km_atom_parameters *own = &table->types[first + a], *other = &block->types[a];
        const km_lj_pair *row = table->pairs + (first + a) * table->n_types + first;
        bool same = own->sigma == other->sigma && own->epsilon == other->epsilon;
        for (const km_lj_pair *pair = block->pairs + a * block->n_types, *end = pair + block->n_types;
             same && pair < end; pair++, row++)
            same = row->c6 == pair->c6 && row->c12 == pair->c12;
        if (!same)
            return false;
    }
    return true;
}

static void put_block(km_pair_table *table, int first, const km_pair_table *block)
{
    for (ptrdiff_t a = 0; a < block->n_types; a++)
        memcpy(table->pairs + (first + a) * table->n_types + first, block->pairs + a * block->n_types,
               (size_t)block->n_types * sizeof *block->pairs);
}

/* Returns what must be added to the source's types. */
static int join_tables(km_parameters *p, const km_pair_table *source)
{
    const km_pair_table own = p->table;
    for (int first = 0; first + source->n_types <= own.n_types; first++)
        if (has_block(&own, first, source))
            return first;
    km_atom_parameters *types = KM_NEW(&p->arena, km_atom_parameters, own.n_types + source->n_types);
    for (int t = 0; types && t < own.n_types + source->n_types; t++)
        types[t] = t < own.n_types ? own.types[t] : source->types[t - own.n_types];
    km_pair_table_start(p, own.n_types + source->n_types, types);
    if (p->arena.failed)
        return 0;
    put_block(&p->table, 0, &own);
    put_block(&p->table, own.n_types, source);
    return own.n_types;
}

/* An atom's new number is place[atom] or, without that array, its old one plus `shift`. */
static void copy_sites(km_parameters *p, const km_virtual_sites *source, const int place[], int shift)
{
    km_virtual_sites *all = &p->virtual_sites;
    for (int k = 0; k < source->count; k++) {
        km_virtual_site site = source->sites[k];
        const km_site_parent *parents = source->parents + site.first_parent;
        site.atom = place ? place[site.atom] : site.atom + shift;
        bool kept = site.atom >= 0;
        for (int j = 0; place && j < site.n_parents; j++)
            kept &= place[parents[j].atom] >= 0;
        const int first = all->n_parents;
        if (kept)
            km_parameters_add_site(p, site, parents);
        for (int j = first; j < all->n_parents; j++)
            all->parents[j].atom = place ? place[all->parents[j].atom] : all->parents[j].atom + shift;
    }
}

static void copy_terms(km_parameters *p, const km_parameters *source, const int place[], int shift)
{
    const int first_cmap = p->n_cmaps;
    for (km_form form = 0; form < KM_N_FORMS; form++)
        for (int t = 0; t < source->n_terms[form]; t++) {
            const int *old = km_term_atoms(source, form, t);
            int atoms[KM_MOST_TERM_ATOMS];
            bool kept = true;
            for (int k = 0; k < km_forms[form].n_atoms; k++) {
                atoms[k] = place ? place[old[k]] : old[k] + shift;
                kept &= atoms[k] >= 0;
            }
            if (kept)
                km_parameters_add(p, form, atoms, km_term_parameters(source, form, t));
        }
    for (int t = first_cmap; t < p->n_cmaps; t++)
        p->cmaps[t].grid += p->n_cmap_grids;
    for (int g = 0; p->n_cmaps > first_cmap && g < source->n_cmap_grids; g++)
        km_parameters_add_cmap_grid(p, source->cmap_grids[g].size, source->cmap_grids[g].energy);
    copy_sites(p, &source->virtual_sites, place, shift);
    p->forms |= source->forms;
    p->omits_dispersion |= source->omits_dispersion;
    if (source->own_pairs.n_sums > 0)
        p->own_pairs = source->own_pairs;
}

void km_parameters_append(km_parameters *p, int first_atom, const km_parameters *source, int n_atoms)
{
    if (KM_RESERVE(&p->arena, p->atoms, first_atom + n_atoms))
        memcpy(p->atoms + first_atom, source->atoms, (size_t)n_atoms * sizeof *p->atoms);
    const int first_type = join_tables(p, &source->table);
    for (int i = first_atom; !p->arena.failed && i < first_atom + n_atoms; i++)
        p->atoms[i].type += p->atoms[i].type ? first_type : 0;
    copy_terms(p, source, NULL, first_atom);
}

void km_parameters_take(km_parameters *p, const km_parameters *source, int n_atoms, const int place[])
{
    for (int i = 0; i < n_atoms; i++)
        if (place[i] >= 0 && KM_RESERVE(&p->arena, p->atoms, place[i] + 1))
            p->atoms[place[i]] = source->atoms[i];
    join_tables(p, &source->table);
    copy_terms(p, source, place, 0);
}
