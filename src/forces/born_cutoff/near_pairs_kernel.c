/* The sums over the pairs within the cutoff. Each takes the exact term less what the grids give for the same pair.
 *
 * One atom of a row's cluster goes against all the neighbours that it reaches, a vector for each. That is done in
 * several short loops, since one pair is a longer chain of operations than a core can look ahead. */
#include "base/math/box.h"
#include "forces/born/born_formulas.h"
#include "forces/born/fast_forces.h"
#include "forces/born/neck.h"
#include "forces/born_cutoff/work.h"

typedef struct column {
    km_floats3 position; /* from the row's origin */
    km_floats *sums;
    const int32_t *bonded, *group;
    ptrdiff_t slot;
} column;

/* What one loop leaves for the next. */
typedef struct pair_terms {
    km_floats r2, quarter_decay; /* the second is exp(-r^2 / (4 B B')) / 4 */
    km_floats energy, force_over_r;
    km_floats by_radius, by_burial; /* 2 B dE/dB, and -2 y dE/dy */
} pair_terms;

_Static_assert(sizeof(column) + sizeof(pair_terms) + 2 * sizeof(uint16_t) <= KM_COLUMN_VECTORS * sizeof(km_floats),
               "the columns need more room");

typedef struct items {
    const uint16_t *column;
    int count;
} items;

/* One atom of a row's cluster, with that cluster's neighbours. */
typedef struct row_atom {
    const km_born_work *work;
    const km_born_cutoff_model *model;
    km_near_part *part;
    column *columns, *own_column;
    pair_terms *terms;
    uint16_t *scratch; /* for items */
    const km_row_cluster *row;
    int n_columns, lane, slot;
    km_floats3 position;
    km_floats *sums;
} row_atom;

KM_INLINE row_atom before_first_atom(const km_born_work *work, km_near_part *part)
{
    row_atom a = {.work = work, .model = work->model, .part = part, .columns = (column *)part->columns};
    a.terms = (pair_terms *)(a.columns + part->most_neighbours);
    a.scratch = (uint16_t *)(a.terms + part->most_neighbours);
    return a;
}

static void load_columns(row_atom *a)
{
    static const int32_t no_bonds[KM_LANES];
    static const int32_t no_group[KM_MAX_LANES] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    const km_cluster_places *places = &a->work->places;
    const km_born_cutoff_model *model = a->model;
    km_near_part *part = a->part;
    const km_near_cluster *neighbours = part->neighbours + a->row->neighbours.begin;
    const int own = a->row->cluster, count = a->n_columns = a->row->neighbours.end - a->row->neighbours.begin;
    a->sums = (km_floats *)part->sums + (ptrdiff_t)a->row->sums * KM_SUM_VECTORS;
    for (int k = 0; k < count; k++) {
        const km_near_cluster near = neighbours[k];
        const ptrdiff_t slot = (ptrdiff_t)near.cluster * KM_LANES;
        km_vec3 d = km_sub(places->origin[near.cluster], places->origin[own]);
        if (near.image) {
            const km_vec3 wraps = km_sub(places->wraps[own], places->wraps[near.cluster]);
            d = km_add(d, km_box_shift(places->box, km_add(km_unpack_image(near.image), wraps)));
        } else {
            part->column_of[near.sums] = k;
        }
        a->columns[k] = (column){.position = {km_load(places->offset[0] + slot) + (float)d.x,
                                              km_load(places->offset[1] + slot) + (float)d.y,
                                              km_load(places->offset[2] + slot) + (float)d.z},
                                 .sums = (km_floats *)part->sums + (ptrdiff_t)near.sums * KM_SUM_VECTORS,
                                 .bonded = no_bonds,
                                 .group = near.image ? no_group : model->group + slot,
                                 .slot = slot};
    }
    /* column_of may be left from another row, so it is checked. */
    const int own_k = part->column_of[a->row->sums];
    a->own_column =
        own_k < count && neighbours[own_k].cluster == own && !neighbours[own_k].image ? &a->columns[own_k] : NULL;
    for (int b = model->first_bonded[own]; b < model->first_bonded[own + 1]; b++) {
        const km_bonded_cluster *bonded = &model->bonded[b];
        const int sums = part->sums_of[bonded->cluster], k = sums ? part->column_of[sums - 1] : count;
        if (k < count && neighbours[k].cluster == bonded->cluster && !neighbours[k].image)
            a->columns[k].bonded = bonded->rows;
    }
}

/* Returns false after the part's last atom. Within its own cluster, an atom sees only those that come after it. */
KM_INLINE bool next_atom(row_atom *a)
{
    if (!a->row || ++a->lane == a->model->count[a->row->cluster]) {
        const ptrdiff_t next = a->row ? a->row - a->part->rows + 1 : 0;
        if (next == a->part->n_rows)
            return false;
        a->row = a->part->rows + next;
        a->lane = 0;
        load_columns(a);
    }
    float *const *offset = a->work->places.offset;
    a->slot = a->row->cluster * KM_LANES + a->lane;
    a->position = (km_floats3){km_all(offset[0][a->slot]), km_all(offset[1][a->slot]), km_all(offset[2][a->slot])};
    if (a->own_column) {
        const km_floats away = km_all(4 * (float)a->model->far.channels.cutoff + 10);
        a->own_column->position.x = km_blend(km_lane_numbers() > a->lane, a->own_column->position.x, away);
    }
    return true;
}

KM_INLINE km_floats3 separation(km_floats3 from, const column *c)
{
    return (km_floats3){c->position.x - from.x, c->position.y - from.y, c->position.z - from.z};
}

KM_INLINE km_floats squared_distance(km_floats3 d) { return km_max(km_square3(d), km_all(KM_LEAST_SQUARED_DISTANCE)); }

KM_INLINE items find_items(const row_atom *a, float reach)
{
    const km_floats3 from = a->position;
    uint16_t *found = a->scratch;
    int count = 0;
    for (int k = 0; k < a->n_columns; k++) {
        found[count] = (uint16_t)k;
        count += km_any(km_square3(separation(from, &a->columns[k])) < reach * reach);
    }
    return (items){found, count};
}

KM_INLINE items read_items(const uint16_t **next)
{
    const items found = {*next + 1, **next};
    *next += found.count + 1;
    return found;
}

KM_INLINE void clear_sums(km_near_part *part, int first_vector)
{
    for (ptrdiff_t t = 0; t < part->n_touched; t++)
        for (int v = first_vector; v < KM_SUM_VECTORS; v++)
            ((km_floats *)part->sums)[t * KM_SUM_VECTORS + v] = km_all(0);
}

KM_INLINE void apply_force(const column *c, km_floats force_over_r, km_floats3 d, km_floats3 *on_row)
{
    km_add_scaled3((km_floats3 *)c->sums, force_over_r, d);
    km_add_scaled3(on_row, force_over_r, d);
}

KM_INLINE void add_to_row(const row_atom *a, int vector, float value) { ((float *)&a->sums[vector])[a->lane] += value; }

KM_INLINE void take_from_row(const row_atom *a, km_floats3 force)
{
    add_to_row(a, 0, -km_total(force.x)), add_to_row(a, 1, -km_total(force.y)), add_to_row(a, 2, -km_total(force.z));
}

/* A softened kernel, as a polynomial in t = (r / cutoff)^2 - 1, and its force over r. */
typedef struct softened {
    km_floats value[KM_SOFT_TERMS], force[KM_SOFT_TERMS - 1];
} softened;

KM_INLINE float inverse_squared_cutoff(const km_born_cutoff_model *m)
{
    return (float)(1 / (m->far.channels.cutoff * m->far.channels.cutoff));
}

KM_INLINE softened softened_kernel(const km_born_cutoff_model *model, int channel)
{
    softened s;
    for (int m = 0; m < KM_SOFT_TERMS; m++)
        s.value[m] = km_all(model->far.soft[channel][m]);
    for (int m = 1; m < KM_SOFT_TERMS; m++)
        s.force[m - 1] = (float)(-2 * m) * inverse_squared_cutoff(model) * s.value[m];
    return s;
}

KM_INLINE km_floats soft_value(const softened *s, km_floats t)
{
    return km_parabola(t, s->value[0], s->value[1], s->value[2]);
}

KM_INLINE km_floats soft_force(const softened *s, km_floats t) { return km_fma(s->force[1], t, s->force[0]); }

/* The descreening. Far apart it is the Born model's polynomial, and close by the exact integral. */

typedef struct mutual_descreening {
    km_descreening of_row, of_column;
} mutual_descreening;

KM_INLINE mutual_descreening descreen_closely(const row_atom *a, const column *c, km_floats r2)
{
    const km_born_model *born = a->model->born;
    const km_floats w = km_inverse(r2), inverse_r = km_root(w), r = r2 * inverse_r;
    const km_ints near = w > born->near_w;
    return (mutual_descreening){km_descreen_exactly(near, r, inverse_r, km_all(born->inner_radius[a->slot]),
                                                    km_load(born->scaled_radius + c->slot)),
                                km_descreen_exactly(near, r, inverse_r, km_load(born->inner_radius + c->slot),
                                                    km_all(born->scaled_radius[a->slot]))};
}

KM_INLINE mutual_descreening descreen_by_necks(const row_atom *a, const column *c, km_floats r2)
{
    const km_born_model *born = a->model->born;
    const km_floats *neck = (const km_floats *)born->necks +
                            (c->slot / KM_LANES * born->n_neck_classes + born->neck_class[a->slot]) * KM_NECK_VECTORS;
    const km_floats r = km_root(r2), inverse_r = km_inverse(r);
    const km_ints within = r <= km_load(born->radius + c->slot) + (born->radius[a->slot] + (float)KM_NECK_GAP);
    return (mutual_descreening){
        km_descreen_by_neck(r, inverse_r, neck[KM_NECK_ROW_DISTANCE], km_keep(within, neck[KM_NECK_ROW_HEIGHT])),
        km_descreen_by_neck(r, inverse_r, neck[KM_NECK_COLUMN_DISTANCE], km_keep(within, neck[KM_NECK_COLUMN_HEIGHT]))};
}

KM_INLINE void add_descreening(const row_atom *a, items list, bool by_necks, km_floats *on_row)
{
    for (int k = 0; k < list.count; k++) {
        const column *c = &a->columns[list.column[k]];
        const km_floats r2 = squared_distance(separation(a->position, c));
        const mutual_descreening d = by_necks ? descreen_by_necks(a, c, r2) : descreen_closely(a, c, r2);
        *on_row += d.of_row.value;
        c->sums[KM_SUM_SCALAR] += d.of_column.value;
    }
}

/* Also writes the close items. */
KM_INLINE items descreen_from_afar(const row_atom *a, items all, uint16_t close[], km_floats *on_row)
{
    const km_born_model *born = a->model->born;
    const float *const far[] = {born->far[0], born->far[1], born->far[2]}, *const volumes = a->model->volume;
    const km_floats own[] = {km_all(far[0][a->slot]), km_all(far[1][a->slot]), km_all(far[2][a->slot])};
    const km_floats volume = km_all(volumes[a->slot]), scale = km_all(inverse_squared_cutoff(a->model));
    const km_floats near_w = km_all(born->near_w);
    const softened kernel = softened_kernel(a->model, KM_VOLUME);
    const km_floats3 from = a->position;
    int n_close = 0;
    for (int k = 0; k < all.count; k++) {
        const column *c = &a->columns[all.column[k]];
        const km_floats r2 = squared_distance(separation(from, c)), t = km_fma(r2, scale, km_all(-1));
        const km_floats w = km_inverse(r2), soft = km_keep(t < 0, -soft_value(&kernel, t));
        const km_ints near = w > near_w;
        const km_floats w2 = km_keep((t < 0) & ~near, w * w);
        const km_floats theirs =
            km_parabola(w, km_load(far[0] + c->slot), km_load(far[1] + c->slot), km_load(far[2] + c->slot));
        *on_row += km_fma(w2, theirs, soft * km_load(volumes + c->slot));
        c->sums[KM_SUM_SCALAR] += km_fma(w2, km_parabola(w, own[0], own[1], own[2]), soft * volume);
        close[n_close] = all.column[k];
        n_close += km_any(near);
    }
    return (items){close, n_close};
}

static void descreen(const km_born_work *work, km_near_part *part)
{
    clear_sums(part, KM_SUM_SCALAR);
    uint16_t *next = part->items;
    for (row_atom a = before_first_atom(work, part); next_atom(&a);) {
        km_floats sum = km_all(0);
        a.scratch = next + 1;
        const items all = find_items(&a, (float)a.model->far.channels.cutoff);
        *next = (uint16_t)all.count;
        next += all.count + 1;
        const items close = descreen_from_afar(&a, all, next + 1, &sum);
        *next = (uint16_t)close.count;
        next += close.count + 1;
        add_descreening(&a, close, false, &sum);
        if (a.model->born->necks)
            add_descreening(&a, all, true, &sum);
        add_to_row(&a, KM_SUM_SCALAR, km_total(sum));
    }
}

KM_INLINE void add_slopes(const row_atom *a, items list, bool by_necks, km_floats3 *on_row)
{
    const float *dE_dI = a->work->dE_dI;
    for (int k = 0; k < list.count; k++) {
        const column *c = &a->columns[list.column[k]];
        const km_floats r2 = squared_distance(separation(a->position, c));
        const mutual_descreening d = by_necks ? descreen_by_necks(a, c, r2) : descreen_closely(a, c, r2);
        apply_force(c, -km_fma(d.of_column.slope, km_load(dE_dI + c->slot), d.of_row.slope * dE_dI[a->slot]),
                    separation(a->position, c), on_row);
    }
}

/* The term far[k] / r^(2k + 4) has the force over r (2k + 4) far[k] / r^(2k + 6). */
KM_INLINE void add_slopes_from_afar(const row_atom *a, items all, km_floats3 *on_row)
{
    const km_born_model *born = a->model->born;
    const float *const far[] = {born->far[0], born->far[1], born->far[2]}, *const volumes = a->model->volume;
    const float *const dE_dI = a->work->dE_dI, own_dE_dI = dE_dI[a->slot];
    const km_floats own[] = {km_all(4 * far[0][a->slot]), km_all(6 * far[1][a->slot]), km_all(8 * far[2][a->slot])};
    const km_floats by[] = {km_all(4 * own_dE_dI), km_all(6 * own_dE_dI), km_all(8 * own_dE_dI)};
    const km_floats volume = km_all(volumes[a->slot]), scale = km_all(inverse_squared_cutoff(a->model));
    const km_floats near_w = km_all(born->near_w);
    const softened kernel = softened_kernel(a->model, KM_VOLUME);
    const km_floats3 from = a->position;
    for (int k = 0; k < all.count; k++) {
        const column *c = &a->columns[all.column[k]];
        const km_floats3 d = separation(from, c);
        const km_floats r2 = squared_distance(d), t = km_fma(r2, scale, km_all(-1)), w = km_inverse(r2);
        const km_floats theirs = km_load(dE_dI + c->slot);
        const km_floats exact = km_parabola(w, km_fma(by[0], km_load(far[0] + c->slot), own[0] * theirs),
                                            km_fma(by[1], km_load(far[1] + c->slot), own[1] * theirs),
                                            km_fma(by[2], km_load(far[2] + c->slot), own[2] * theirs));
        const km_floats soft = soft_force(&kernel, t) * km_fma(theirs, volume, own_dE_dI * km_load(volumes + c->slot));
        apply_force(c, km_keep(t < 0, km_fma(exact, km_keep(w <= near_w, w * w * w), -soft)), d, on_row);
    }
}

static void add_chain_forces(const km_born_work *work, km_near_part *part)
{
    const uint16_t *next = part->items;
    for (row_atom a = before_first_atom(work, part); next_atom(&a);) {
        const items all = read_items(&next), close = read_items(&next);
        km_floats3 force = km_zero3();
        add_slopes_from_afar(&a, all, &force);
        add_slopes(&a, close, false, &force);
        if (a.model->born->necks)
            add_slopes(&a, all, true, &force);
        take_from_row(&a, force);
    }
}

/* The pair terms at fixed radii. Until the last loop, they are for unit charges. */

KM_INLINE void find_decays(const row_atom *a, items all)
{
    const float *inverse_radii = a->work->inverse_born_radius, rate = -KM_LOG2_E / 4 * inverse_radii[a->slot];
    const km_floats3 from = a->position;
    for (int k = 0; k < all.count; k++) {
        const column *c = &a->columns[all.column[k]];
        const km_floats r2 = a->terms[k].r2 = squared_distance(separation(from, c));
        a->terms[k].quarter_decay = km_scaled_exp2(0.25F, r2 * (rate * km_load(inverse_radii + c->slot)));
    }
}

/* E = -(1 - exp(-kappa f) / dielectric) / f,    f^2 = r^2 + B B' exp(-r^2 / (4 B B')). */
KM_INLINE void find_solvent_terms(const row_atom *a, items all)
{
    const float *radii = a->work->born_radius, four_radii = 4 * radii[a->slot];
    const float inverse_dielectric = a->model->born->inverse_dielectric, kappa = a->model->born->kappa;
    for (int k = 0; k < all.count; k++) {
        pair_terms *p = &a->terms[k];
        const km_floats product = four_radii * km_load(radii + a->columns[all.column[k]].slot);
        const km_floats f2 = km_fma(product, p->quarter_decay, p->r2), f = km_root(f2), w = km_inverse(f2);
        const km_floats screened = km_scaled_exp2(inverse_dielectric, f * (-KM_LOG2_E * kappa));
        const km_floats energy = (screened - 1) * (f * w);
        const km_floats strength = km_fma(screened, km_all(-kappa), -energy) * w; /* (dE/df) / f */
        p->energy = energy;
        p->force_over_r = strength * (p->quarter_decay - 1);
        p->by_radius = strength * ((product + p->r2) * p->quarter_decay);
    }
}

KM_INLINE void take_far_terms(const row_atom *a, items all, const softened kernels[KM_BURIAL_POWERS + 1])
{
    const float *burials = a->work->burial, burial = burials[a->slot], scale = inverse_squared_cutoff(a->model);
    for (int k = 0; k < all.count; k++) {
        pair_terms *p = &a->terms[k];
        const km_floats z = burial * km_load(burials + a->columns[all.column[k]].slot);
        const km_floats t = km_fma(p->r2, km_all(scale), km_all(-1));
        km_floats value = soft_value(&kernels[KM_BURIAL_POWERS], t), force = soft_force(&kernels[KM_BURIAL_POWERS], t);
        km_floats by_z = value;
#pragma GCC unroll 8
        for (int power = KM_BURIAL_POWERS - 1; power > 0; power--) {
            value = km_fma(value, z, soft_value(&kernels[power], t));
            force = km_fma(force, z, soft_force(&kernels[power], t));
            by_z = km_fma(by_z, z, value);
        }
        const km_floats z2 = z * z;
        p->energy -= km_fma(value, z2, soft_value(&kernels[0], t));
        p->force_over_r -= km_fma(force, z2, soft_force(&kernels[0], t));
        p->by_burial = (by_z + value) * (z2 + z2);
    }
}

/* A pair table overrules the mixing rule between atoms that both have a type. */
static void look_up_pairs(const row_atom *a, const column *c, km_floats *sigma, km_floats *depth)
{
    const km_parameters *p = &a->model->molecules->parameters;
    for (int lane = 0; lane < KM_LANES; lane++)
        if (a->model->type[c->slot + lane]) {
            const km_atom_parameters *other = &p->atoms[a->model->atom_of[c->slot + lane]];
            const km_pair_atom pair = km_pair_atom_for(&p->table, a->model->type[a->slot], other);
            (*sigma)[lane] = pair.half_sigma, (*depth)[lane] = pair.root_epsilon;
        }
}

/* What a loop over pairs does. It is compiled once for each combination that is used. */
typedef struct variant {
    bool forces, energies, table;
} variant;

KM_INLINE void add_terms(const row_atom *a, items all, variant v)
{
    const km_born_cutoff_model *m = a->model;
    const float *const charges = m->charge, *const half_sigmas = m->half_sigma, *const root_epsilons = m->root_epsilon;
    const float *const dispersions = m->dispersion, *const burial_slopes = a->work->burial_slope;
    const float charge = charges[a->slot], half_sigma = half_sigmas[a->slot], root_epsilon = root_epsilons[a->slot];
    const float dispersion = dispersions[a->slot], scale = inverse_squared_cutoff(m), steep = 1 / m->far.fade_width;
    const int32_t group = m->group[a->slot], bit = 1 << a->lane;
    const softened tail = softened_kernel(m, KM_DISPERSION), unscreened = softened_kernel(m, KM_UNSCREENED);
    const km_floats3 from = a->position;
    km_floats3 force = km_zero3();
    km_floats by_radius = km_all(0), by_burial = km_all(0), vdw = km_all(0), coulomb = km_all(0), solvent = km_all(0);
    for (int k = 0; k < all.count; k++) {
        const column *c = &a->columns[all.column[k]];
        const pair_terms *p = &a->terms[k];
        const km_floats t = km_fma(p->r2, km_all(scale), km_all(-1));
        const km_floats x = km_min(km_max(t * -steep, km_all(0)), km_all(1)),
                        fade = x * x * km_fma(x, km_all(-2), km_all(3));
        const km_floats qq = charge * km_load(charges + c->slot), faded = qq * fade;
        by_radius = km_fma(faded, p->by_radius, by_radius);
        by_burial = km_fma(faded, p->by_burial, by_burial);
        c->sums[KM_SUM_SCALAR] = km_fma(faded, km_fma(-p->by_burial, km_load(burial_slopes + c->slot), p->by_radius),
                                        c->sums[KM_SUM_SCALAR]);
        if (!v.forces) {
            solvent = km_fma(faded, p->energy, solvent);
            continue;
        }
        km_floats sigma = half_sigma + km_load(half_sigmas + c->slot);
        km_floats depth = root_epsilon * km_load(root_epsilons + c->slot);
        if (v.table)
            look_up_pairs(a, c, &sigma, &depth);
        const km_floats w = km_inverse(p->r2), inverse_r = km_root(w), cc = dispersion * km_load(dispersions + c->slot);
        const km_lj lj = km_lj_at(sigma, depth, w);
        const km_ints unbonded = (km_load_ints(c->bonded) & bit) == 0;
        /* Within a rigid set the forces would cancel. Where the terms fade, Lennard-Jones is its attraction. */
        const km_ints acts = unbonded & (km_load_ints(c->group) != group);
        const km_floats direct = km_keep(acts, km_lj_virial(lj, qq * inverse_r));
        const km_floats force_over_r = km_fma(direct, w, km_fma(qq, p->force_over_r, -cc * soft_force(&tail, t)));
        const km_floats lj_energy = km_lj_energy(lj, km_all(0)) * (1.0F / 12), tail_energy = cc * soft_value(&tail, t);
        const km_floats energy = km_keep(acts, km_fma(qq, inverse_r, lj_energy)) + km_fma(qq, p->energy, -tail_energy);
        const km_floats fade_force = km_fma(-x, x, x) * (12 * steep * scale);
        apply_force(c, km_fma(fade, force_over_r, fade_force * energy), separation(from, c), &force);
        if (v.energies) {
            const km_floats far = soft_value(&unscreened, t);
            vdw = km_fma(fade, km_keep(unbonded, lj_energy) - tail_energy, vdw);
            coulomb = km_fma(faded, km_keep(unbonded, inverse_r) - far, coulomb);
            solvent = km_fma(faded, p->energy + far, solvent);
        }
    }
    add_to_row(a, KM_SUM_SCALAR, km_total(km_fma(by_burial, km_all(-burial_slopes[a->slot]), by_radius)));
    if (v.forces)
        take_from_row(a, force);
    if (v.energies)
        km_add_pair_energies(
            &a->part->energies,
            (km_pair_energies){km_total_as_double(vdw), km_total_as_double(coulomb), km_total_as_double(solvent), 0});
}

KM_INLINE void sum_pairs(const km_born_work *work, km_near_part *part, bool forces)
{
    clear_sums(part, forces ? 0 : KM_SUM_SCALAR);
    part->energies = (km_pair_energies){0};
    softened kernels[KM_BURIAL_POWERS + 1];
    for (int power = 0; power <= KM_BURIAL_POWERS; power++)
        kernels[power] = softened_kernel(work->model, KM_SCREENED + power);
    const uint16_t *next = part->items;
    for (row_atom a = before_first_atom(work, part); next_atom(&a);) {
        const items all = forces ? read_items(&next) : find_items(&a, (float)a.model->far.channels.cutoff);
        if (forces)
            read_items(&next);
        find_decays(&a, all);
        find_solvent_terms(&a, all);
        take_far_terms(&a, all, kernels);
        if (!forces)
            add_terms(&a, all, (variant){.energies = true});
        else if (a.model->type[a.slot])
            add_terms(&a, all, (variant){.forces = true, .energies = true, .table = true});
        else if (work->wants_energies)
            add_terms(&a, all, (variant){.forces = true, .energies = true});
        else
            add_terms(&a, all, (variant){.forces = true});
    }
}

static void add_pairs(const km_born_work *work, km_near_part *part) { sum_pairs(work, part, true); }
static void add_radii_terms(const km_born_work *work, km_near_part *part) { sum_pairs(work, part, false); }

KM_INLINE km_fast_atoms fast_atoms_at(const km_born_work *work, ptrdiff_t slot)
{
    const km_born_cutoff_model *m = work->model;
    return (km_fast_atoms){km_load(m->charge + slot), km_load(m->half_sigma + slot), km_load(m->root_epsilon + slot),
                           km_load(work->fast_dE_dI + slot), KM_FAST_VOLUME * km_load(m->born->far[0] + slot)};
}

static void add_fast_forces(const km_born_work *work, km_near_part *part)
{
    clear_sums(part, 0);
    for (row_atom a = before_first_atom(work, part); next_atom(&a);) {
        const km_born_cutoff_model *m = a.model;
        const km_fast_atoms own = {km_all(m->charge[a.slot]), km_all(m->half_sigma[a.slot]),
                                   km_all(m->root_epsilon[a.slot]), km_all(work->fast_dE_dI[a.slot]),
                                   km_all(KM_FAST_VOLUME * m->born->far[0][a.slot])};
        const items near = find_items(&a, KM_FAST_REACH);
        const int32_t group = m->group[a.slot], bit = 1 << a.lane;
        km_floats3 force = km_zero3();
        for (int k = 0; k < near.count; k++) {
            const column *c = &a.columns[near.column[k]];
            const km_floats3 d = separation(a.position, c);
            const km_floats force_over_r = km_fast_force_over_r(own, fast_atoms_at(work, c->slot), squared_distance(d),
                                                                (km_load_ints(c->bonded) & bit) == 0);
            apply_force(c, km_keep(km_load_ints(c->group) != group, force_over_r), d, &force);
        }
        take_from_row(&a, force);
    }
}

KM_INLINE bool is_passive(const km_born_cutoff_model *model, const uint8_t is_active[], int cluster)
{
    return cluster >= model->n_loose && !is_active[cluster];
}

static bool find_approached(const km_born_work *work, km_near_part *part, float reach, uint8_t is_active[], bool marks)
{
    const km_born_cutoff_model *m = work->model;
    bool found = false;
    row_atom a = before_first_atom(work, part);
    for (int r = 0; r < part->n_rows; r++) {
        const km_row_cluster *row = a.row = &part->rows[r];
        bool is_loaded = false;
        for (int k = 0; k < row->neighbours.end - row->neighbours.begin; k++) {
            const int other = part->neighbours[row->neighbours.begin + k].cluster;
            if (!is_passive(m, is_active, row->cluster) && !is_passive(m, is_active, other))
                continue;
            if (!is_loaded)
                load_columns(&a);
            is_loaded = true;
            km_floats least = km_all(reach * reach);
            for (int slot = row->cluster * KM_LANES; slot < (row->cluster + 1) * KM_LANES; slot++) {
                float *const *offset = work->places.offset;
                const km_floats3 from = {km_all(offset[0][slot]), km_all(offset[1][slot]), km_all(offset[2][slot])};
                least = km_min(least, km_square3(separation(from, &a.columns[k])));
            }
            if (!km_any(least < reach * reach))
                continue;
            if (!marks)
                return true;
            is_active[row->cluster] = is_active[other] = found = true;
        }
    }
    return found;
}

const km_born_pair_kernels KM_KERNEL(km_born_pair_kernels) = {descreen,        add_pairs,       add_chain_forces,
                                                              add_radii_terms, add_fast_forces, find_approached};
