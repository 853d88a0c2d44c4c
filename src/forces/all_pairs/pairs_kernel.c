/* Lennard-Jones, Coulomb, and the generalized Born pair term at fixed Born radii:
 *     E = -q q' (1 - exp(-kappa f) / dielectric) / f,    f^2 = r^2 + B B' exp(-r^2 / (4 B B')).
 * `force_over_r` is -(dE/dr) / r.
 *
 * One pair is a chain of about a hundred cycles, which is more than a core can look ahead. So a tile goes through
 * several short loops over its rows, which hand on their results in the first-level cache. */
#include "forces/all_pairs/tile_walk.h"
#include "forces/potentials/lennard_jones.h"

typedef struct rows {
    km_row_run run;
    int64_t tile_number;
    km_row_atoms atoms;
    float four_born[KM_BLOCK], decay_rate[KM_BLOCK]; /* 4 B and -log2(e) / (4 B) */

    km_floats r2[KM_BLOCK], w[KM_BLOCK], inverse_r[KM_BLOCK]; /* w is 1/r^2 */
    km_floats quarter_decay[KM_BLOCK];                        /* exp(-r^2 / (4 B B')) / 4 */

    km_floats force_over_r[KM_BLOCK];

    km_floats3 force[KM_BLOCK];
    km_floats born_sum[KM_BLOCK];
} rows;

/* Which of a tile's pairs have Lennard-Jones and Coulomb terms. */
typedef enum selection { NO_PAIR, EVERY_PAIR, ACROSS_GROUPS, WITHIN_GROUPS } selection;

/* What a tile's loops do. They are compiled once for each combination that is used. */
typedef struct variant {
    selection pairs;
    bool salt, energies, table;
} variant;

/* A tile, with its columns' parameters and the energies of its pairs so far. */
typedef struct columns {
    const km_tile_model *model;
    km_tile tile;
    const uint16_t *bonded;
    km_floats *force_over_r; /* for each row */
    km_floats charge, half_sigma, root_epsilon;
    km_ints group;
    km_floats vdw, electrostatic, solvent;
} columns;

static void load_rows(const km_tile_work *work, rows *r)
{
    const int start = r->run.block_start;
    km_load_row_atoms(work->model, &r->run, &r->atoms);
    for (int row = 0; row < KM_BLOCK; row += KM_LANES) {
        km_store(r->four_born + row, 4 * km_load(work->born_radius + start + row));
        km_store(r->decay_rate + row, -KM_LOG2_E / 4 * km_load(work->inverse_born_radius + start + row));
    }
}

KM_INLINE columns load_columns(const km_tile_work *work, rows *r, int column)
{
    const km_tile_model *model = work->model;
    return (columns){.model = model,
                     .tile = km_tile_at(work, &r->run, column),
                     .bonded = km_bonded_lanes(&r->atoms, column),
                     .force_over_r = r->force_over_r,
                     .charge = km_load(model->charge + column),
                     .half_sigma = km_load(model->half_sigma + column),
                     .root_epsilon = km_load(model->root_epsilon + column),
                     .group = km_load_ints(model->group + column),
                     .vdw = km_all(0),
                     .electrostatic = km_all(0),
                     .solvent = km_all(0)};
}

KM_INLINE void add_energies(km_pair_energies *energies, const columns *c)
{
    energies->vdw += km_total_as_double(c->vdw) / 12;
    energies->electrostatic += km_total_as_double(c->electrostatic);
    energies->solvent += km_total_as_double(c->solvent);
}

/* Finds the squared distances. Returns for each column the highest of their products with the rows' decay rates. */
KM_INLINE km_floats measure(rows *r, const km_tile *tile)
{
    km_floats highest = km_all(-INFINITY);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats r2 = km_square3(km_separation(&r->run, tile, row));
        r->r2[row] = km_max(r2, km_all(KM_LEAST_SQUARED_DISTANCE));
        highest = km_max(highest, r2 * r->decay_rate[row]);
    }
    return highest;
}

/* Returns r^2 times the force over r of Lennard-Jones and Coulomb. */
KM_INLINE km_floats direct_virial(const rows *r, columns *c, int row, km_floats qq, km_floats w, km_floats inverse_r,
                                  variant v)
{
    if (v.pairs == NO_PAIR)
        return km_all(0);
    const float *seen = v.table ? c->model->seen_by[r->run.block_start + row] : NULL;
    km_lj lj =
        seen ? km_lj_at(km_load(seen + c->tile.column),
                        km_load(seen + (ptrdiff_t)c->model->n_blocks * KM_BLOCK + c->tile.column), w)
             : km_lj_at(c->half_sigma + r->atoms.half_sigma[row], c->root_epsilon * r->atoms.root_epsilon[row], w);
    if (v.pairs != EVERY_PAIR) {
        const km_ints grouped = c->group == r->atoms.group[row];
        const km_ints counted = km_later_columns(&r->run, &c->tile, row) & ~km_mask_of_bits(c->bonded[row]) &
                                (v.pairs == WITHIN_GROUPS ? grouped : ~grouped);
        qq = km_keep(counted, qq);
        lj.attraction = km_keep(counted, lj.attraction);
    }
    if (v.energies) {
        c->vdw = km_lj_energy(lj, c->vdw);
        c->electrostatic = km_fma(qq, inverse_r, c->electrostatic);
    }
    return km_lj_virial(lj, qq * inverse_r);
}

KM_INLINE void forces_in_vacuum(rows *r, columns *c, variant v)
{
    for (int row = c->tile.begin; row < c->tile.end; row++) {
        const km_floats w = km_inverse(r->r2[row]);
        c->force_over_r[row] = direct_virial(r, c, row, c->charge * r->atoms.charge[row], w, km_root(w), v) * w;
    }
}

/* The solvent's energy is -q q' depth / f, and its derivative by f is q q' slope / f^2. */
typedef struct screening {
    km_floats depth, slope;
} screening;

KM_INLINE screening screen(float inverse_dielectric, float kappa, km_floats f, variant v)
{
    if (!v.salt)
        return (screening){km_all(1 - inverse_dielectric), km_all(1 - inverse_dielectric)};
    const km_floats rest = km_scaled_exp2(inverse_dielectric, f * (-KM_LOG2_E * kappa));
    return (screening){1 - rest, km_fma(rest, km_fma(f, km_all(-kappa), km_all(-1)), km_all(1))};
}

/* Where the exponential in f has died away, f is r and the Born radii drop out. */
KM_INLINE void forces_from_afar(const km_born_model *born, rows *r, columns *c, variant v)
{
    const float inverse_dielectric = born->inverse_dielectric, kappa = born->kappa;
    if (v.salt)
        for (int row = c->tile.begin; row < c->tile.end; row++)
            r->w[row] = km_root(r->r2[row]);
    for (int row = c->tile.begin; row < c->tile.end; row++) {
        const km_floats w = km_inverse(r->r2[row]), distance = r->w[row];
        const km_floats inverse_r = v.salt ? distance * w : km_root(w), qq = c->charge * r->atoms.charge[row];
        const screening solvent = screen(inverse_dielectric, kappa, distance, v);
        c->force_over_r[row] =
            km_fma(qq * inverse_r, -solvent.slope, direct_virial(r, c, row, qq, w, inverse_r, v)) * w;
        if (v.energies)
            c->solvent = km_fma(qq * inverse_r, -solvent.depth, c->solvent);
    }
}

/* Each loop has a root and a division, so that the divider works all along. Returns the columns' 2 B dE/dB. */
KM_INLINE km_floats forces_in_solvent(const km_tile_work *work, rows *r, columns *c, variant v)
{
    const km_floats inverse_born = km_load(work->inverse_born_radius + c->tile.column);
    for (int row = c->tile.begin; row < c->tile.end; row++) {
        if (v.pairs != NO_PAIR) {
            r->w[row] = km_inverse(r->r2[row]);
            r->inverse_r[row] = km_root(r->w[row]);
        }
        r->quarter_decay[row] = km_scaled_exp2(0.25F, r->r2[row] * (inverse_born * r->decay_rate[row]));
    }

    const float inverse_dielectric = work->model->born->inverse_dielectric, kappa = work->model->born->kappa;
    const km_floats born = km_load(work->born_radius + c->tile.column);
    km_floats born_sum = km_all(0);
    for (int row = c->tile.begin; row < c->tile.end; row++) {
        const km_floats r2 = r->r2[row], quarter_decay = r->quarter_decay[row], product = born * r->four_born[row];
        const km_floats f2 = km_fma(product, quarter_decay, r2), f = km_root(f2);
        km_floats qq = c->charge * r->atoms.charge[row];
        if (v.pairs == ACROSS_GROUPS)
            qq = km_keep(km_later_columns(&r->run, &c->tile, row), qq);
        const screening solvent = screen(inverse_dielectric, kappa, f, v);
        const km_floats bare = km_divide(qq, f2 * f), strength = bare * solvent.slope; /* (dE/df) / f */
        const km_floats weight = (product + r2) * quarter_decay;                       /* B d(f^2)/dB */
        const km_floats direct = direct_virial(r, c, row, qq, r->w[row], r->inverse_r[row], v);
        c->force_over_r[row] = km_fma(strength, quarter_decay - 1, v.pairs == NO_PAIR ? direct : direct * r->w[row]);
        born_sum = km_fma(strength, weight, born_sum);
        r->born_sum[row] = km_fma(strength, weight, r->born_sum[row]);
        if (v.energies)
            c->solvent = km_fma(bare * f2, -solvent.depth, c->solvent);
    }
    return born_sum;
}

KM_INLINE void find_forces(const km_tile_work *work, km_patch *patch, rows *r, columns *c, variant v)
{
    /* At exp(-12), f and r are the same float, and their slopes differ by 1.5e-6. */
    const float negligible_exponent = -12 * KM_LOG2_E;
    const int column = c->tile.column;
    if (!work->model->born) {
        measure(r, &c->tile);
        forces_in_vacuum(r, c, v);
    } else if (km_any(measure(r, &c->tile) * km_load(work->inverse_born_radius + column) > negligible_exponent) ||
               v.pairs == ACROSS_GROUPS) {
        km_add_to(patch->column_sums.scalar + column, forces_in_solvent(work, r, c, v));
    } else {
        forces_from_afar(work->model->born, r, c, v);
    }
}

KM_INLINE void add_tile(const km_tile_work *work, km_patch *patch, rows *r, int column, variant v)
{
    const bool rigid = km_is_one_group(work->model, &r->run, column);
    if (rigid && !work->model->born)
        return;
    columns c = load_columns(work, r, column);
    const bool held = r->tile_number < patch->n_held_tiles;
    if (held)
        c.force_over_r = km_held_forces(patch, r->tile_number++);
    if (rigid && !c.tile.on_diagonal)
        find_forces(work, patch, r, &c, (variant){NO_PAIR, v.salt, v.energies, false});
    else if (work->model->seen_by)
        find_forces(work, patch, r, &c, (variant){ACROSS_GROUPS, v.salt, v.energies, true});
    else if (c.bonded != km_no_bonds || km_may_share_a_group(work->model, &r->run, column)) /* true on the diagonal */
        find_forces(work, patch, r, &c, (variant){ACROSS_GROUPS, v.salt, v.energies, false});
    else
        find_forces(work, patch, r, &c, (variant){EVERY_PAIR, v.salt, v.energies, false});
    if (v.energies)
        add_energies(&patch->energies, &c);
    if (!held)
        km_apply_tile_forces(patch, &r->run, &c.tile, r->force_over_r, r->force);
}

KM_INLINE void add_run(const km_tile_work *work, km_patch *patch, rows *r, variant v)
{
    for (int column = r->run.columns.begin; column < r->run.columns.end; column += KM_LANES)
        add_tile(work, patch, r, column, v);
}

static void add_pairs(const km_tile_work *work, km_patch *patch)
{
    const bool salt = work->model->born && work->model->born->kappa > 0;
    for (int axis = 0; axis < 3; axis++)
        km_clear_sums(patch, patch->row_sums.force[axis], patch->column_sums.force[axis]);
    km_clear_sums(patch, patch->row_sums.scalar, patch->column_sums.scalar);
    patch->energies = (km_pair_energies){0};
    rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        load_rows(work, &r);
        if (work->wants_energies)
            add_run(work, patch, &r, (variant){.salt = salt, .energies = true});
        else if (salt)
            add_run(work, patch, &r, (variant){.salt = true});
        else
            add_run(work, patch, &r, (variant){.salt = false});
        km_flush_row_forces(patch, &r.run, r.force);
        km_flush_row_scalars(patch, &r.run, r.born_sum);
    }
}

static void sum_groups(const km_tile_work *work, km_patch *patch)
{
    patch->energies = (km_pair_energies){0};
    rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        load_rows(work, &r);
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES)
            if (km_may_share_a_group(work->model, &r.run, column)) {
                columns c = load_columns(work, &r, column);
                measure(&r, &c.tile);
                forces_in_vacuum(&r, &c,
                                 (variant){.pairs = WITHIN_GROUPS, .energies = true, .table = work->model->seen_by});
                add_energies(&patch->energies, &c);
            }
    }
}

const km_pair_kernels KM_KERNEL(km_pair_kernels) = {add_pairs, sum_groups};
