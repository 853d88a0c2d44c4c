#include "forces/cutoff/vdw.h"

#include <stdlib.h>

km_vdw km_vdw_for(const km_forcefield_def *def, km_instruction_set set)
{
#define KERNEL_OF_ROW(constant, name, ...) KM_KERNEL_FOR(set, km_##name##_vdw),
    const km_vdw_kernel *const kernels[] = {KM_VDW_MODIFIERS(KERNEL_OF_ROW)};
    km_vdw vdw = {.kernel = kernels[def->vdw_modifier], .cutoff = (float)def->vdw_cutoff};
    vdw.kernel->set_constants(def->vdw_switch, def->vdw_cutoff, vdw.constants);
    return vdw;
}

/* An atom, and later a run of sorted atoms that are alike. */
typedef struct entry {
    const km_atom_parameters *atom;
    int first, count;
} entry;

static int order(double a, double b) { return (a > b) - (a < b); }

static int by_parameters(const void *left, const void *right)
{
    const km_atom_parameters *a = ((const entry *)left)->atom, *b = ((const entry *)right)->atom;
    if (a->type || b->type)
        return a->type - b->type;
    return a->epsilon != b->epsilon || a->epsilon == 0 ? order(a->epsilon, b->epsilon) : order(a->sigma, b->sigma);
}

static int by_count(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    return a->count != b->count ? b->count - a->count : a->first - b->first;
}

/* One more atom, without Lennard-Jones, stands for the spare lanes. */
static void find_classes(const km_molecules *molecules, entry sorted[], entry classes[], km_vdw_table *table)
{
    static const km_atom_parameters spare = {0};
    const int n = molecules->structure.n_atoms;
    for (int i = 0; i <= n; i++)
        sorted[i] = (entry){i < n ? &molecules->parameters.atoms[i] : &spare, i, 1};
    qsort(sorted, (size_t)n + 1, sizeof *sorted, by_parameters);
    for (int k = 0; k <= n; k++) {
        if (k == 0 || by_parameters(&sorted[k - 1], &sorted[k]) != 0)
            classes[table->n_classes++] = (entry){sorted[k].atom, k, 0};
        classes[table->n_classes - 1].count++;
    }
    qsort(classes, (size_t)table->n_classes, sizeof *classes, by_count);
    for (int c = 0; c < table->n_classes; c++)
        for (int k = classes[c].first; k < classes[c].first + classes[c].count; k++)
            table->class_of[sorted[k].first] = c;
    table->spare_class = table->class_of[n];
}

static bool fill_rows(const km_pair_table *given, const entry classes[], bool as_sigma, int lanes, km_arena *arena,
                      km_vdw_table *table)
{
    table->palettes = (table->n_classes + KM_PALETTES + KM_MAX_LANES) / KM_MAX_LANES * KM_MAX_LANES;
    table->length = (size_t)table->palettes + KM_PALETTES * (size_t)lanes;
    table->rows = KM_NEW(arena, const float *, table->n_classes);
    table->is_inert = KM_NEW(arena, bool, table->n_classes);
    for (int a = 0; !arena->failed && a < table->n_classes; a++) {
        const km_atom_parameters *own = classes[a].atom;
        float *row = own->type ? KM_NEW(arena, float, 2 * table->length) : NULL;
        table->rows[a] = row;
        table->is_inert[a] = own->type || own->epsilon == 0;
        for (int b = 0; row && b < table->n_classes; b++) {
            const km_lj_pair pair = km_lj_between(given, own, classes[b].atom);
            const km_pair_atom seen =
                as_sigma ? km_pair_atom_for(given, own->type, classes[b].atom) : (km_pair_atom){0};
            row[b] = as_sigma ? seen.half_sigma : (float)(6 * pair.c6);
            row[table->length + (size_t)b] = as_sigma ? seen.root_epsilon : (float)(12 * pair.c12);
            table->is_inert[a] &= pair.c6 == 0 && pair.c12 == 0;
        }
        for (float *half = row; row && half < row + 2 * table->length; half += table->length)
            for (int k = 0; k < KM_PALETTES * lanes; k++)
                half[table->palettes + k] = half[k % lanes + (k % lanes == lanes - 1 ? k / lanes : 0)];
    }
    return !arena->failed;
}

bool km_vdw_table_create(const km_molecules *molecules, bool as_sigma, int lanes, km_arena *arena, km_vdw_table *out)
{
    *out = (km_vdw_table){0};
    if (molecules->parameters.table.n_types == 0)
        return true;
    const int count = molecules->structure.n_atoms + 1;
    km_arena scratch = {0};
    entry *sorted = KM_NEW(&scratch, entry, count), *classes = KM_NEW(&scratch, entry, count);
    out->class_of = KM_NEW(arena, int, count);
    bool ok = !scratch.failed && out->class_of;
    if (ok) {
        find_classes(molecules, sorted, classes, out);
        ok = fill_rows(&molecules->parameters.table, classes, as_sigma, lanes, arena, out);
    }
    km_arena_free(&scratch);
    return ok;
}

void km_encode_classes(const km_vdw_table *table, int lanes, int32_t classes[])
{
    const int last = lanes - 1;
    int most = last;
    for (int lane = 0; lane < lanes; lane++)
        most = classes[lane] > most ? classes[lane] : most;
    bool fits = most < last + KM_PALETTES;
    for (int lane = 0; lane < lanes; lane++)
        fits &= classes[lane] < last || classes[lane] == most;
    const int32_t mark = fits ? (table->palettes + (most - last) * lanes) << KM_PALETTE_SHIFT : KM_RARE_CLASS;
    for (int lane = 0; lane < lanes; lane++)
        classes[lane] = mark | (fits && classes[lane] > last ? last : classes[lane]);
}
