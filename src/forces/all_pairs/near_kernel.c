/* The fast part of the pair forces, for steps that leave the slow part out: what acts between atoms within
 * KM_NEAR_REACH, with Coulomb's law screened about as the solvent screens it. With t = r^2 / reach^2, a pair's force
 * over r is (1 - t^8) (Lennard-Jones's + the descreening's) + q q' (1/r^3 - p(t) / reach^3), where p is the start of
 * the series of t^(-3/2) about 1, so that both fade to zero. Bonded pairs keep only the term in p, as they keep only
 * the solvent's term in the whole sum. The descreening's part is its leading term, with each atom's dE/dI held at a
 * recent value. Without it, the modes of RNA near 65/ps resonate with the slow part.
 *
 * The slow part is by definition the whole sum less this one. So this need not be accurate: it need only derive from a
 * potential, as every function of distance does, and take the stiffness out of the rest. */
#include "forces/all_pairs/tile_walk.h"
#include "forces/potentials/lennard_jones.h"

#define CONTACT_W 16 /* 1/r^2 at 0.25 nm, where atoms' spheres touch and the descreening stops growing */

typedef struct near_rows {
    km_row_run run;
    km_row_atoms atoms;
    float dE_dI[KM_BLOCK], volume[KM_BLOCK];
    km_floats3 force[KM_BLOCK];
} near_rows;

static void bound_clusters(const km_tile_work *work, km_span atoms)
{
    for (int first = atoms.begin; first < atoms.end; first += KM_LANES) {
        km_near_sphere *sphere = &work->spheres[first / KM_LANES];
        km_floats squares = km_all(0);
        for (int axis = 0; axis < 3; axis++) {
            const km_floats x = km_load(work->high[axis] + first);
            sphere->centre[axis] = km_total(x) / KM_LANES;
            squares += (x - sphere->centre[axis]) * (x - sphere->centre[axis]);
        }
        float highest = 0;
        for (int lane = 0; lane < KM_LANES; lane++)
            highest = squares[lane] > highest ? squares[lane] : highest;
        const float radius = sqrtf(highest) + KM_NEAR_REACH;
        sphere->squared_radius = radius * radius;
    }
}

/* A bit for each row that may be within reach of the cluster. */
KM_INLINE uint32_t rows_near(const km_tile_work *work, const km_row_run *run, int column)
{
    const km_near_sphere *sphere = &work->spheres[column / KM_LANES];
    uint32_t rows = 0;
    for (int row = 0; row < KM_BLOCK; row += KM_LANES) {
        const int atom = run->block_start + row;
        const km_floats3 d = {km_load(work->high[0] + atom) - sphere->centre[0],
                              km_load(work->high[1] + atom) - sphere->centre[1],
                              km_load(work->high[2] + atom) - sphere->centre[2]};
        rows |= (uint32_t)km_bits_of_mask(km_square3(d) < sphere->squared_radius) << row;
    }
    return rows;
}

KM_INLINE km_floats screening_force_over_r(km_floats t)
{
    const float scale = 1 / (16 * KM_NEAR_REACH * KM_NEAR_REACH * KM_NEAR_REACH);
    return km_fma(km_fma(km_fma(km_all(-35 * scale), t, km_all(135 * scale)), t, km_all(-189 * scale)), t,
                  km_all(105 * scale));
}

/* A sphere descreens by far[0] / r^4 and more. The factor is 4 for the slope, and a fifth more for the higher terms. */
KM_INLINE km_floats volumes_at(const km_tile_model *model, int atom)
{
    return 4.8F * km_load(model->born->far[0] + atom);
}

/* `bonded` is NULL for a tile in which every pair counts. */
KM_INLINE void tile_forces(const km_tile_work *work, const km_patch *patch, near_rows *r, const km_tile *tile,
                           uint32_t rows, const uint16_t *bonded)
{
    const km_tile_model *model = work->model;
    const km_floats dE_dI = km_load(work->held_dE_dI + tile->column), volume = volumes_at(model, tile->column);
    const km_floats charge = km_load(model->charge + tile->column);
    const km_floats half_sigma = km_load(model->half_sigma + tile->column);
    const km_floats root_epsilon = km_load(model->root_epsilon + tile->column);
    km_floats3 on_columns = km_zero3();
    for (; rows; rows &= rows - 1) {
        const int row = __builtin_ctz(rows);
        const km_floats3 separation = km_separation(&r->run, tile, row);
        const km_floats r2 = km_max(km_square3(separation), km_all(KM_LEAST_SQUARED_DISTANCE));
        const km_floats w = km_inverse(r2), t = r2 * (1 / (KM_NEAR_REACH * KM_NEAR_REACH)), t4 = (t * t) * (t * t);
        const km_floats fade = km_fma(t4, -t4, km_all(1)), apart = km_min(w, km_all(CONTACT_W));
        const km_floats descreening =
            km_fma(volume, km_all(r->dE_dI[row]), dE_dI * r->volume[row]) * (apart * apart) * (apart * fade);
        const km_floats depth = root_epsilon * r->atoms.root_epsilon[row] * fade;
        const km_floats qq = charge * r->atoms.charge[row];
        km_floats direct = km_lj_virial(km_lj_at(half_sigma + r->atoms.half_sigma[row], depth, w), qq * km_root(w)) * w;
        km_ints counted = t < 1;
        if (bonded) {
            direct = km_keep(~km_mask_of_bits(bonded[row]), direct);
            counted &= km_later_columns(&r->run, tile, row) &
                       (km_load_ints(model->group + tile->column) != r->atoms.group[row]);
        }
        const km_floats force_over_r = km_keep(counted, km_fma(-qq, screening_force_over_r(t), direct + descreening));
        km_add_scaled3(&on_columns, force_over_r, separation);
        km_add_scaled3(&r->force[row], force_over_r, separation);
    }
    km_add_to_columns(patch, tile, on_columns);
}

static void add_near_pairs(const km_tile_work *work, km_patch *patch)
{
    const km_tile_model *model = work->model;
    for (int axis = 0; axis < 3; axis++)
        km_clear_sums(patch, patch->row_sums.force[axis], patch->column_sums.force[axis]);
    near_rows r = {.run = km_before_first_run(patch)};
    while (km_next_run(work, patch, &r.run)) {
        km_load_row_atoms(model, &r.run, &r.atoms);
        km_load_rows(r.dE_dI, &r.run, work->held_dE_dI);
        for (int row = 0; row < KM_BLOCK; row += KM_LANES)
            km_store(r.volume + row, volumes_at(model, r.run.block_start + row));
        for (int column = r.run.columns.begin; column < r.run.columns.end; column += KM_LANES) {
            uint32_t rows = rows_near(work, &r.run, column);
            if (!rows || km_is_one_group(model, &r.run, column))
                continue;
            const km_tile tile = km_tile_at(work, &r.run, column);
            rows &= (uint32_t)((1ULL << tile.end) - (1ULL << tile.begin));
            const uint16_t *bonded = km_bonded_lanes(&r.atoms, column);
            if (bonded != km_no_bonds || km_may_share_a_group(model, &r.run, column)) /* true on the diagonal */
                tile_forces(work, patch, &r, &tile, rows, bonded);
            else
                tile_forces(work, patch, &r, &tile, rows, NULL);
        }
        km_flush_row_forces(patch, &r.run, r.force);
    }
}

const km_near_kernels KM_KERNEL(km_near_kernels) = {bound_clusters, add_near_pairs};
