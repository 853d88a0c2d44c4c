/* Lennard-Jones, Coulomb, and the generalized Born pair term at fixed Born radii:
 *     E = -q q' (1 - exp(-kappa f) / dielectric) / f,    f^2 = r^2 + B B' exp(-r^2 / (4 B B')).
 * A pair's `push` is -(dE/dr) / r.
 *
 * One pair is a chain of about a hundred cycles, which is more than a core can look ahead. So a tile goes through
 * several short loops over its rows, which hand on their results in the first-level cache. */
#include "forces/pairs/tile_walk.h"

typedef struct rows {
    km_run run;
    float charge[KM_BLOCK], half_sigma[KM_BLOCK], root_epsilon[KM_BLOCK];
    float four_born[KM_BLOCK], decay_rate[KM_BLOCK]; /* 4 B and -log2(e) / (4 B) */
    int32_t group[KM_BLOCK];
    const km_bonded_tile *next_bonded, *end_bonded;

    km_floats r2[KM_BLOCK], push[KM_BLOCK];
    km_floats quarter_decay[KM_BLOCK]; /* exp(-r^2 / (4 B B')) / 4 */
    km_floats f2[KM_BLOCK], born_weight[KM_BLOCK];
    km_floats strength[KM_BLOCK]; /* (dE/df) / f */

    km_floats3 force[KM_BLOCK];
    km_floats born_sum[KM_BLOCK];
} rows;

/* Which of a tile's pairs have Lennard-Jones and Coulomb terms. */
typedef enum selection { EVERY_PAIR, ACROSS_GROUPS, WITHIN_GROUPS } selection;

static void load_rows(const km_tile_work *work, rows *r)
{
    const km_tile_model *model = work->model;
    const int start = r->run.block_start, block = start / KM_BLOCK;
    km_load_rows(r->charge, &r->run, model->charge);
    km_load_rows(r->half_sigma, &r->run, model->half_sigma);
    km_load_rows(r->root_epsilon, &r->run, model->root_epsilon);
    memcpy(r->group, model->group + start, sizeof r->group);
    for (int row = 0; row < KM_BLOCK; row += KM_LANES) {
        km_store(r->four_born + row, 4 * km_load(work->born_radius + start + row));
        km_store(r->decay_rate + row, -KM_LOG2_E / 4 * km_load(work->inverse_born_radius + start + row));
    }
    r->next_bonded = model->bonded_tiles + model->first_bonded_tile[block];
    r->end_bonded = model->bonded_tiles + model->first_bonded_tile[block + 1];
}

static const uint16_t no_bonds[KM_BLOCK];

/* Columns must be asked for in rising order. */
KM_INLINE const uint16_t *bonded_lanes(rows *r, int column)
{
    while (r->next_bonded < r->end_bonded && r->next_bonded->column < column)
        r->next_bonded++;
    return r->next_bonded < r->end_bonded && r->next_bonded->column == column ? r->next_bonded->bonded : no_bonds;
}

KM_INLINE bool may_share_a_group(const km_tile_model *model, const km_run *run, int column)
{
    const km_group_range a = model->block_groups[run->block_start / KM_BLOCK];
    const km_group_range b = model->cluster_groups[column / KM_LANES];
    return a.lowest <= b.highest && b.lowest <= a.highest;
}

KM_INLINE bool is_one_group(const km_tile_model *model, const km_run *run, int column)
{
    const km_group_range a = model->block_groups[run->block_start / KM_BLOCK];
    const km_group_range b = model->cluster_groups[column / KM_LANES];
    return a.lowest == a.highest && b.lowest == b.highest && a.lowest == b.lowest;
}

KM_INLINE void measure(rows *r, const km_tile *tile)
{
    for (int row = tile->begin; row < tile->end; row++)
        r->r2[row] = km_max(km_square3(km_separation(&r->run, tile, row)), km_all(KM_LEAST_SQUARED_DISTANCE));
}

KM_INLINE void push_directly(const km_tile_model *model, rows *r, const km_tile *tile, selection pairs,
                             const uint16_t bonded[], km_pair_energies *energies)
{
    const km_floats charge = km_load(model->charge + tile->column);
    const km_floats half_sigma = km_load(model->half_sigma + tile->column);
    const km_floats root_epsilon = km_load(model->root_epsilon + tile->column);
    const km_ints group = km_load_ints(model->group + tile->column);
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats w = km_inverse(r->r2[row]);
        const km_floats sigma = half_sigma + r->half_sigma[row], s2 = sigma * sigma * w, s6 = s2 * s2 * s2;
        km_floats qq = charge * r->charge[row], attraction = root_epsilon * r->root_epsilon[row] * s6;
        if (pairs != EVERY_PAIR) {
            const km_ints grouped = group == r->group[row];
            const km_ints counted = km_later_columns(&r->run, tile, row) & ~km_mask_of_bits(bonded[row]) &
                                    (pairs == WITHIN_GROUPS ? grouped : ~grouped);
            qq = km_keep(counted, qq);
            attraction = km_keep(counted, attraction);
        }
        const km_floats inverse_r = km_root(w);
        r->push[row] = km_fma(qq, inverse_r, attraction * (s6 - 0.5F)) * w;
        if (energies) {
            vdw = km_fma(attraction, s6 - 1, vdw);
            electrostatic = km_fma(qq, inverse_r, electrostatic);
        }
    }
    if (energies) {
        energies->vdw += km_total_as_double(vdw) / 12;
        energies->electrostatic += km_total_as_double(electrostatic);
    }
}

KM_INLINE void find_effective_distances(const km_tile_work *work, rows *r, const km_tile *tile)
{
    const km_floats born = km_load(work->born_radius + tile->column);
    const km_floats inverse_born = km_load(work->inverse_born_radius + tile->column);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats r2 = r->r2[row], product = born * r->four_born[row];
        const km_floats quarter_decay = km_scaled_exp2(0.25F, r2 * (inverse_born * r->decay_rate[row]));
        r->quarter_decay[row] = quarter_decay;
        r->f2[row] = km_fma(product, quarter_decay, r2);
        r->born_weight[row] = (product + r2) * quarter_decay; /* B d(f^2)/dB */
    }
}

KM_INLINE void find_strengths(const km_tile_model *model, rows *r, const km_tile *tile, bool salt,
                              km_pair_energies *energies)
{
    const float inverse_dielectric = model->born->inverse_dielectric, kappa = model->born->kappa;
    const km_floats charge = km_load(model->charge + tile->column) * (salt ? 1 : 1 - inverse_dielectric);
    km_floats energy = km_all(0);
    for (int row = tile->begin; row < tile->end; row++) {
        const km_floats f2 = r->f2[row], f = km_root(f2);
        km_floats qq = charge * r->charge[row];
        if (tile->on_diagonal)
            qq = km_keep(km_later_columns(&r->run, tile, row), qq);
        km_floats strength = km_divide(qq, f2 * f), depth = strength * f2;
        if (salt) {
            const km_floats screened = km_scaled_exp2(inverse_dielectric, f * (-KM_LOG2_E * kappa));
            depth *= 1 - screened;
            strength *= km_fma(-screened, km_fma(f, km_all(kappa), km_all(1)), km_all(1));
        }
        r->strength[row] = strength;
        energy -= depth;
    }
    if (energies)
        energies->solvent += km_total_as_double(energy);
}

KM_INLINE void apply_forces(const km_patch *patch, rows *r, const km_tile *tile, bool solvated)
{
    km_floats3 force = {0};
    km_floats born_sum = km_all(0);
    for (int row = tile->begin; row < tile->end; row++) {
        km_floats push = r->push[row];
        if (solvated) {
            const km_floats share = r->strength[row] * r->born_weight[row];
            push = km_fma(r->strength[row], r->quarter_decay[row] - 1, push);
            born_sum += share;
            r->born_sum[row] += share;
        }
        km_push_apart(push, km_separation(&r->run, tile, row), &r->force[row], &force);
    }
    km_add_column_forces(patch, tile->column, force);
    if (solvated)
        km_add_to(patch->column_sums.scalar + tile->column, born_sum);
}

KM_INLINE void add_tile(const km_tile_work *work, km_patch *patch, rows *r, int column, km_pair_energies *energies)
{
    const km_tile_model *model = work->model;
    const bool rigid = is_one_group(model, &r->run, column);
    if (rigid && !model->born)
        return;
    const km_tile tile = km_tile_at(work, &r->run, column);
    const uint16_t *bonded = bonded_lanes(r, column);
    measure(r, &tile);
    if (rigid)
        memset(r->push, 0, sizeof r->push);
    else if (bonded != no_bonds || may_share_a_group(model, &r->run, column)) /* as does any tile on the diagonal */
        push_directly(model, r, &tile, ACROSS_GROUPS, bonded, energies);
    else
        push_directly(model, r, &tile, EVERY_PAIR, no_bonds, energies);

    if (!model->born) {
        apply_forces(patch, r, &tile, false);
        return;
    }
    find_effective_distances(work, r, &tile);
    if (model->born->kappa > 0)
        find_strengths(model, r, &tile, true, energies);
    else
        find_strengths(model, r, &tile, false, energies);
    apply_forces(patch, r, &tile, true);
}

static void add_pairs(const km_tile_work *work, km_patch *patch)
{
    for (int axis = 0; axis < 3; axis++)
        km_clear_sums(patch, patch->row_sums.force[axis], patch->column_sums.force[axis]);
    km_clear_sums(patch, patch->row_sums.scalar, patch->column_sums.scalar);
    km_pair_energies energies = {0};
    rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        load_rows(work, &r);
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES)
            if (work->wants_energies)
                add_tile(work, patch, &r, column, &energies);
            else
                add_tile(work, patch, &r, column, NULL);
        km_flush_row_forces(patch, &r.run, r.force);
        km_flush_row_scalars(patch, &r.run, r.born_sum);
    }
    patch->energies = energies;
}

static void sum_groups(const km_tile_work *work, km_patch *patch)
{
    km_pair_energies energies = {0};
    rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        load_rows(work, &r);
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES)
            if (may_share_a_group(work->model, &r.run, column)) {
                const km_tile tile = km_tile_at(work, &r.run, column);
                measure(&r, &tile);
                push_directly(work->model, &r, &tile, WITHIN_GROUPS, bonded_lanes(&r, column), &energies);
            }
    }
    patch->energies = energies;
}

const km_pair_kernels KM_KERNEL(km_pair_kernels) = {add_pairs, sum_groups};
