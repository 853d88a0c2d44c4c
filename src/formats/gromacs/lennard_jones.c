#include "formats/gromacs/lennard_jones.h"

#include <math.h>

/* A negative sigma stands for repulsion alone. */
km_lj_pair km_top_coefficients(const km_top *top, km_top_lj given)
{
    if (top->combination_rule == 1)
        return (km_lj_pair){.c6 = given.v, .c12 = given.w};
    const km_lj_pair pair = km_lj_of(fabs(given.v), given.w);
    return (km_lj_pair){.c6 = given.v < 0 ? 0 : pair.c6, .c12 = pair.c12};
}

static km_lj_pair combine(const km_top *top, km_top_lj a, km_top_lj b)
{
    const double size = top->combination_rule == 2 ? (fabs(a.v) + fabs(b.v)) / 2 : sqrt(fabs(a.v * b.v));
    const bool repels = top->combination_rule > 1 && (a.v < 0 || b.v < 0);
    return km_top_coefficients(top, (km_top_lj){repels ? -size : size, sqrt(a.w * b.w)});
}

static km_atom_parameters atom_of(const km_top *top, km_top_lj given)
{
    const bool is_well = given.v > 0 && given.w > 0;
    if (top->combination_rule == 1)
        given =
            is_well ? (km_top_lj){pow(given.w / given.v, 1.0 / 6), given.v * given.v / (4 * given.w)} : (km_top_lj){0};
    return (km_atom_parameters){.sigma = fabs(given.v), .epsilon = given.w, .only_listed_exclusions = true};
}

static km_status fill_table(const km_top *top, const int used[], int n, const km_atom_parameters of_type[],
                            km_arena *scratch, km_parameters *p, km_error *err)
{
    if (n > KM_MOST_TABLE_TYPES)
        return km_fail(err, KM_ERR_INPUT, "the system has %d atom types, and the limit is %d", n, KM_MOST_TABLE_TYPES);
    km_atom_parameters *types = KM_NEW(scratch, km_atom_parameters, n);
    for (int a = 0; types && a < n; a++)
        types[a] = of_type[used[a]];
    if (types)
        km_pair_table_start(p, n, types);
    if (!types || p->arena.failed)
        return km_no_memory(err, "the pair table");
    for (int a = 0; a < n; a++)
        for (int b = 0; b <= a; b++)
            km_pair_table_set(&p->table, a + 1, b + 1,
                              combine(top, top->atom_types[used[a]].lj, top->atom_types[used[b]].lj));
    for (int k = 0; k < top->n_type_pairs; k++) {
        const km_top_type_pair *pair = &top->type_pairs[k];
        const int a = of_type[pair->type[0]].type, b = of_type[pair->type[1]].type;
        if (a && b)
            km_pair_table_set(&p->table, a, b, km_top_coefficients(top, pair->lj));
    }
    return KM_OK;
}

static km_status make_types(const km_top *top, km_atom_parameters of_type[], km_arena *scratch, km_parameters *p,
                            km_error *err)
{
    int *used = KM_NEW(scratch, int, top->n_atom_types), n = 0;
    if (!used)
        return km_no_memory(err, "the atom types");
    bool needs_table = top->combination_rule != 2;
    for (const km_top_block *block = top->blocks; block < top->blocks + top->n_blocks; block++)
        for (int i = 0; i < top->molecules[block->molecule].n_atoms; i++) {
            const int type = top->molecules[block->molecule].atoms[i].type;
            const km_top_lj lj = top->atom_types[type].lj;
            if (of_type[type].type)
                continue;
            if (lj.w < 0 || (top->combination_rule == 1 && lj.v < 0))
                return km_fail(err, KM_ERR_INPUT,
                               "the atom type %.40s has a negative parameter, which cannot be combined; give such "
                               "values in [ nonbond_params ]",
                               top->atom_names[type]);
            used[n++] = type;
            of_type[type] = atom_of(top, lj);
            of_type[type].type = n;
            needs_table |= lj.v < 0;
        }
    for (int k = 0; k < top->n_type_pairs; k++)
        needs_table |= of_type[top->type_pairs[k].type[0]].type && of_type[top->type_pairs[k].type[1]].type;
    for (int a = 0; !needs_table && a < n; a++)
        of_type[used[a]].type = 0;
    return needs_table ? fill_table(top, used, n, of_type, scratch, p, err) : KM_OK;
}

km_status km_top_make_types(const km_top *top, km_atom_parameters of_type[], km_parameters *parameters, km_error *err)
{
    km_arena scratch = {0};
    const km_status status = make_types(top, of_type, &scratch, parameters, err);
    km_arena_free(&scratch);
    return status;
}
