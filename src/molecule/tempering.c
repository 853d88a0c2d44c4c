#include "molecule/tempering.h"

#include <math.h>
#include <string.h>

typedef struct tempering {
    km_parameters *p;
    int n_atoms;
    const bool *chosen;
    double root; /* of the scale */
    km_arena *arena;
} tempering;

/* For each form that is scaled, a bit for each parameter to which its energy is proportional. Bonds, angles and
 * harmonic impropers keep the molecule's shape, and 1-4 pairs follow their atoms. */
static const unsigned scaled_parameters[KM_N_FORMS] = {
    [KM_TORSION] = 0x2,  [KM_RESTRICTED_TORSION] = 0x1, [KM_BENDING_TORSION] = 0x1F, [KM_EXPLICIT_PAIR] = 0x5,
    [KM_STACKING] = 0x9, [KM_COEFFICIENT_PAIR] = 0x7,   [KM_CONTACT] = 0x1};

km_status km_check_tempering(const km_molecules *molecules, const bool chosen[], km_error *err)
{
    const km_pair_model *own = &molecules->parameters.own_pairs;
    const size_t n = (size_t)molecules->structure.n_atoms;
    if (!memchr(chosen, true, n))
        return km_fail(err, KM_ERR_INPUT, "this selects no atom; name the atoms to be heated");
    if (own->n_sums > 0 && memchr(chosen, false, n))
        return km_fail(err, KM_ERR_INPUT,
                       "the pair potentials of %s have one strength for all beads, so a part of them cannot be "
                       "tempered; say `select: all`, or exchange the `parameters` of a custom-pair force",
                       own->name);
    if (molecules->parameters.table.n_types > KM_MOST_TABLE_TYPES / 2)
        return km_fail(err, KM_ERR_INPUT,
                       "tempering may double the %d atom types, and the limit is %d; exchange `temperatures` instead",
                       molecules->parameters.table.n_types, KM_MOST_TABLE_TYPES);
    return KM_OK;
}

/* Into an array of `room` items. */
static void *copy_of(km_arena *arena, const void *items, size_t count, size_t room, size_t size)
{
    void *copy = km_arena_alloc(arena, room, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static int count_chosen_ends(const tempering *t, km_form form, int term)
{
    const int *atoms = km_term_atoms(t->p, form, term);
    return t->chosen[atoms[0]] + t->chosen[atoms[km_forms[form].n_atoms - 1]];
}

static bool copy_terms(const tempering *t, km_form form)
{
    const size_t count = (size_t)t->p->n_terms[form];
    t->p->terms[form] = copy_of(t->arena, t->p->terms[form], count, count, km_term_size(form));
    return t->p->terms[form] != NULL;
}

static void scale_terms(const tempering *t, km_form form)
{
    if (!copy_terms(t, form))
        return;
    for (int term = 0; term < t->p->n_terms[form]; term++)
        for (int k = 0; k < km_forms[form].n_parameters; k++)
            if (scaled_parameters[form] >> k & 1)
                km_term_parameters(t->p, form, term)[k] *= pow(t->root, count_chosen_ends(t, form, term));
}

/* Each grid comes three times: for terms with no chosen end, with one and with two. */
static void scale_cmaps(const tempering *t)
{
    km_parameters *p = t->p;
    const int n = p->n_cmap_grids;
    km_cmap_grid *grids = copy_of(t->arena, p->cmap_grids, (size_t)n, 3 * (size_t)n, sizeof *grids);
    if (!grids || !copy_terms(t, KM_CMAP))
        return;
    for (int g = n; g < 3 * n; g++) {
        const km_cmap_grid before = grids[g - n];
        const size_t count = (size_t)before.size * (size_t)before.size;
        grids[g] = (km_cmap_grid){before.size, KM_NEW(t->arena, double, count)};
        if (!grids[g].energy)
            return;
        for (size_t k = 0; k < count; k++)
            grids[g].energy[k] = t->root * before.energy[k];
    }
    for (int term = 0; term < p->n_cmaps; term++)
        p->cmaps[term].grid += n * count_chosen_ends(t, KM_CMAP, term);
    p->cmap_grids = grids;
    p->n_cmap_grids = 3 * n;
}

/* Each type of a chosen atom gets a scaled twin, at the end of the table. */
static void scale_table(const tempering *t)
{
    const km_pair_table old = t->p->table;
    int *twin = KM_NEW(t->arena, int, old.n_types + 1), *source = KM_NEW(t->arena, int, 2 * old.n_types);
    if (t->arena->failed)
        return;
    int n = old.n_types;
    for (int i = 0; i < t->n_atoms; i++) {
        int *type = &t->p->atoms[i].type;
        if (!t->chosen[i] || *type == 0)
            continue;
        if (twin[*type] == 0) {
            source[n] = *type - 1;
            twin[*type] = ++n;
        }
        *type = twin[*type];
    }
    for (int a = 0; a < old.n_types; a++)
        source[a] = a;
    const km_pair_table new = {n, KM_NEW(t->arena, km_atom_parameters, n),
                               KM_NEW(t->arena, km_lj_pair, (size_t)n * (size_t)n)};
    for (int a = 0; !t->arena->failed && a < n; a++) {
        new.types[a] = old.types[source[a]];
        new.types[a].type = a + 1;
        new.types[a].epsilon *= a < old.n_types ? 1 : t->root * t->root;
        for (int b = 0; b < n; b++) {
            const km_lj_pair pair = old.pairs[source[a] * old.n_types + source[b]];
            const double factor = pow(t->root, (a >= old.n_types) + (b >= old.n_types));
            new.pairs[a * n + b] = (km_lj_pair){factor * pair.c6, factor * pair.c12};
        }
    }
    t->p->table = new;
}

/* Through the charges, the scale reaches the mesh of PME, the reaction field and the polar part of generalized Born. */
static void scale_atoms(const tempering *t)
{
    km_parameters *p = t->p;
    p->atoms = copy_of(t->arena, p->atoms, (size_t)t->n_atoms, (size_t)t->n_atoms, sizeof *p->atoms);
    for (int i = 0; p->atoms && i < t->n_atoms; i++)
        if (t->chosen[i]) {
            p->atoms[i].charge *= t->root;
            p->atoms[i].epsilon *= t->root * t->root;
        }
    if (p->atoms && p->table.n_types > 0)
        scale_table(t);
}

static void scale_own_pairs(km_pair_model *own, double scale)
{
    for (int k = 0; k < own->n_sums; k++)
        own->sums[k].strength *= scale;
    own->base_pairs.pair_energy *= scale;
}

km_status km_temper_molecules(const km_molecules *molecules, const bool chosen[], double scale, km_arena *arena,
                              const km_molecules **out, km_error *err)
{
    KM_TRY(km_check_tempering(molecules, chosen, err));
    km_molecules *copy = copy_of(arena, molecules, 1, 1, sizeof *copy);
    if (!copy)
        return km_no_memory(err, "the tempered solute");
    const tempering t = {&copy->parameters, molecules->structure.n_atoms, chosen, sqrt(scale), arena};
    if (t.p->own_pairs.n_sums > 0)
        scale_own_pairs(&t.p->own_pairs, scale);
    else
        scale_atoms(&t);
    for (km_form form = 0; form < KM_N_FORMS; form++)
        if (scaled_parameters[form])
            scale_terms(&t, form);
    scale_cmaps(&t);
    *out = copy;
    return arena->failed ? km_no_memory(err, "the tempered solute") : KM_OK;
}
