/* Virtual sites as files define them, and the checks and the order that make them part of a structure. */
#include "base/disjoint_sets.h"
#include "base/error.h"
#include "base/math/box.h"
#include "molecule/virtual_sites.h"

#include <string.h>

enum { DEEPEST_NESTING = 8 };

void km_add_virtual_site(km_parameters *p, km_site_kind kind, int atom, const int parents[], const double values[])
{
    static const struct {
        int n_parents, n_values;
        km_site_offset offset;
    } kinds[] = {{1, 0, KM_OFFSET_NONE},  {2, 1, KM_OFFSET_NONE},  {2, 1, KM_OFFSET_ALONG},
                 {3, 2, KM_OFFSET_NONE},  {3, 2, KM_OFFSET_ALONG}, {3, 2, KM_OFFSET_FRAME},
                 {3, 3, KM_OFFSET_CROSS}, {4, 3, KM_OFFSET_ALONG}, {4, 3, KM_OFFSET_FRAME}};
    double given[3] = {0};
    for (int k = 0; k < kinds[kind].n_values; k++)
        given[k] = values[k];
    const double a = given[0], b = given[1], c = given[2];
    km_virtual_site site = {.atom = atom, .offset = kinds[kind].offset, .n_parents = kinds[kind].n_parents};
    km_site_parent of[4] = {{0}};
    switch (kind) {
    case KM_SITE_3OUT:
        of[1].u = of[2].v = 1;
        site.local.z = c;
        /* fall through */
    case KM_SITE_1:
    case KM_SITE_2:
    case KM_SITE_3:
        of[1].origin = a, of[2].origin = b;
        break;
    case KM_SITE_2FD:
        of[1].u = 1;
        site.local.x = a;
        break;
    case KM_SITE_3FD:
        of[1].u = 1 - a, of[2].u = a;
        site.local.x = b;
        break;
    case KM_SITE_3FAD:
        of[1].u = of[2].v = 1;
        site.local = (km_vec3){b * cos(a), b * sin(a), 0};
        break;
    case KM_SITE_4FD:
        of[1].u = 1 - a - b, of[2].u = a, of[3].u = b;
        site.local.x = c;
        break;
    case KM_SITE_4FDN:
        of[1].u = of[1].v = -1, of[2].u = a, of[3].v = b;
        site.local.z = c;
        break;
    }
    for (int k = 0; k < site.n_parents; k++)
        of[k].atom = parents[k];
    km_parameters_add_site(p, site, of);
}

void km_add_average_site(km_parameters *p, int atom, int n_parents, const int parents[], const double weights[])
{
    km_arena scratch = {0};
    km_site_parent *of = KM_NEW(&scratch, km_site_parent, n_parents);
    double sum = 0;
    for (int k = 0; k < n_parents; k++)
        sum += weights ? weights[k] : 1;
    for (int k = 0; of && k < n_parents; k++)
        of[k] = (km_site_parent){.atom = parents[k], .origin = (weights ? weights[k] : 1) / sum};
    if (of)
        km_parameters_add_site(p, (km_virtual_site){.atom = atom, .n_parents = n_parents}, of);
    p->arena.failed |= scratch.failed;
    km_arena_free(&scratch);
}

typedef struct finisher {
    km_structure *s;
    km_virtual_sites *all;
    int *site_of_atom; /* from 1 */
    int *depth;        /* for each site that is sorted: 1, and 1 more for each site that it rests on in a row */
    km_virtual_site *sorted;
    int n_sorted;
    int *set;
    km_vec3 *positions;
} finisher;

static km_status check_site(finisher *f, const km_parameters *p, int k, km_error *err)
{
    const km_virtual_site *site = &f->all->sites[k];
    const char *fault = NULL;
    if (f->site_of_atom[site->atom])
        fault = "is constructed twice; keep one construction";
    else if (p->atoms[site->atom].mass != 0)
        fault = "has a mass; make it 0, and give the mass to the site's parents";
    else if (site->n_parents < 1)
        fault = "has no parents; give it one or more";
    f->site_of_atom[site->atom] = k + 1;
    f->s->atoms[site->atom].is_virtual = true;
    return fault ? km_fail(err, KM_ERR_INPUT, "the virtual site %s %s", km_atom_label(f->s, site->atom).text, fault)
                 : KM_OK;
}

/* False if the site rests on too many others in a row, as it does in a circle. */
static bool sort_after_parents(finisher *f, int k, int room)
{
    if (f->depth[k] > 0 || room == 0)
        return f->depth[k] > 0 && f->depth[k] <= room;
    const km_virtual_site *site = &f->all->sites[k];
    int deepest = 0;
    for (int j = 0; j < site->n_parents; j++) {
        const int parent = f->site_of_atom[f->all->parents[site->first_parent + j].atom] - 1;
        if (parent >= 0 && !sort_after_parents(f, parent, room - 1))
            return false;
        deepest = parent >= 0 && f->depth[parent] > deepest ? f->depth[parent] : deepest;
    }
    f->depth[k] = deepest + 1;
    f->sorted[f->n_sorted++] = *site;
    return true;
}

static void bond_to_parents(finisher *f)
{
    km_structure *s = f->s;
    for (int i = 0; i < s->n_atoms; i++)
        f->set[i] = i;
    for (int b = 0; b < s->n_bonds; b++)
        km_unite(f->set, s->bonds[b].atom[0], s->bonds[b].atom[1]);
    for (const km_virtual_site *site = f->all->sites; site < f->all->sites + f->all->count; site++)
        for (int j = site->first_parent; j < site->first_parent + site->n_parents; j++)
            if (km_unite(f->set, site->atom, f->all->parents[j].atom))
                km_structure_add_bond(s, f->all->parents[j].atom, site->atom);
}

static km_status place_site(finisher *f, const km_mat3 *box, int k, km_error *err)
{
    const km_virtual_site *site = &f->all->sites[k];
    const km_site_parent *parents = f->all->parents + site->first_parent;
    km_vec3 *x = f->s->positions;
    const km_vec3 first = x[parents[0].atom];
    for (int j = 0; j < site->n_parents; j++)
        f->positions[parents[j].atom] = km_add(first, km_nearest_image(box, km_sub(x[parents[j].atom], first)));
    km_place_virtual_sites(f->all, (km_span){k, k + 1}, f->positions);
    x[site->atom] = f->positions[site->atom];
    if (km_is_finite(x[site->atom]))
        return KM_OK;
    return km_fail(err, KM_ERR_INPUT,
                   "the virtual site %s has no position: its weights sum to 0, or its parents coincide or lie in a "
                   "line; check its construction and their coordinates",
                   km_atom_label(f->s, site->atom).text);
}

static km_status finish_sites(finisher *f, const km_parameters *p, const km_mat3 *box, km_error *err)
{
    for (int k = 0; k < f->all->count; k++)
        KM_TRY(check_site(f, p, k, err));
    for (int k = 0; k < f->all->count; k++)
        if (!sort_after_parents(f, k, DEEPEST_NESTING))
            return km_fail(err, KM_ERR_INPUT,
                           "the virtual site %s rests on a circle of sites, or on %d in a row; construct it from atoms",
                           km_atom_label(f->s, f->all->sites[k].atom).text, DEEPEST_NESTING);
    memcpy(f->all->sites, f->sorted, (size_t)f->n_sorted * sizeof *f->sorted);
    for (int k = 0; k < f->all->count; k++)
        KM_TRY(place_site(f, box, k, err));
    bond_to_parents(f);
    return KM_OK;
}

km_status km_finish_virtual_sites(km_structure *s, km_parameters *p, const km_mat3 *box, km_error *err)
{
    km_arena scratch = {0};
    km_status status = KM_OK;
    if (p->virtual_sites.count > 0) {
        finisher f = {.s = s,
                      .all = &p->virtual_sites,
                      .site_of_atom = KM_NEW(&scratch, int, s->n_atoms),
                      .depth = KM_NEW(&scratch, int, p->virtual_sites.count),
                      .sorted = KM_NEW(&scratch, km_virtual_site, p->virtual_sites.count),
                      .set = KM_NEW(&scratch, int, s->n_atoms),
                      .positions = KM_NEW(&scratch, km_vec3, s->n_atoms)};
        status = scratch.failed ? KM_OK : finish_sites(&f, p, box, err);
    }
    if (status == KM_OK && (scratch.failed || p->arena.failed || s->arena.failed || !km_structure_connect(s)))
        status = km_no_memory(err, "the virtual sites");
    km_arena_free(&scratch);
    return status;
}
