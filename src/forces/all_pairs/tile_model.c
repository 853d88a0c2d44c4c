/* Lays out the constant data of the sum over all pairs. */
#include "forces/all_pairs/tiles.h"

#include "base/error.h"

#include <stdlib.h>

static km_group_range range_of_groups(const km_tile_model *model, int first, int count)
{
    km_group_range range = {model->group[first], model->group[first]};
    for (int i = first; i < first + count && i < model->n_atoms; i++) {
        if (model->group[i] < range.lowest)
            range.lowest = model->group[i];
        if (model->group[i] > range.highest)
            range.highest = model->group[i];
    }
    return range;
}

static void describe_atoms(km_tile_model *model, const km_pair_input *input)
{
    const int n_padded = model->n_blocks * KM_BLOCK;
    for (int i = 0; i < model->n_atoms; i++) {
        const km_pair_atom atom = km_pair_atom_of(&input->molecules->parameters.atoms[i]);
        model->charge[i] = atom.charge;
        model->half_sigma[i] = atom.half_sigma;
        model->root_epsilon[i] = atom.root_epsilon;
        model->group[i] = input->exclusions->group[i];
    }
    for (int i = 0; i < n_padded; i += KM_BLOCK)
        model->block_groups[i / KM_BLOCK] = range_of_groups(model, i, KM_BLOCK);
    for (int i = 0; i < n_padded; i += model->lanes)
        model->cluster_groups[i / model->lanes] = range_of_groups(model, i, model->lanes);
}

static bool lay_out_table(km_tile_model *model, const km_parameters *p, km_arena *arena)
{
    const size_t n_padded = (size_t)model->n_blocks * KM_BLOCK;
    model->seen_by = KM_NEW(arena, const float *, n_padded);
    for (int type = 1; type <= p->table.n_types; type++) {
        float *seen = KM_NEW(arena, float, 2 * n_padded);
        for (size_t i = 0; !arena->failed && i < (size_t)model->n_atoms; i++) {
            const km_pair_atom atom = km_pair_atom_for(&p->table, type, &p->atoms[i]);
            seen[i] = atom.half_sigma, seen[n_padded + i] = atom.root_epsilon;
            if (p->atoms[i].type == type)
                model->seen_by[i] = seen;
        }
    }
    return !arena->failed;
}

static int compare_columns(const void *a, const void *b)
{
    return ((const km_bonded_tile *)a)->column - ((const km_bonded_tile *)b)->column;
}

/* Marks a pair in the last block so far, whose tiles end at first_bonded_tile[block + 1]. */
static bool mark_bonded(km_tile_model *model, km_arena *arena, int row, int partner)
{
    const int block = row / KM_BLOCK, lane = partner % model->lanes;
    int *end = &model->first_bonded_tile[block + 1], tile = model->first_bonded_tile[block];
    while (tile < *end && model->bonded_tiles[tile].column != partner - lane)
        tile++;
    if (tile == *end) {
        if (!KM_RESERVE(arena, model->bonded_tiles, tile + 1))
            return false;
        model->bonded_tiles[(*end)++].column = partner - lane;
    }
    model->bonded_tiles[tile].bonded[row % KM_BLOCK] |= (uint16_t)(1U << lane);
    return true;
}

static bool list_bonded_tiles(km_tile_model *model, const km_exclusions *exclusions, km_arena *arena)
{
    int *first = model->first_bonded_tile;
    if (!KM_RESERVE(arena, model->bonded_tiles, 1))
        return false;
    for (int block = 0; block < model->n_blocks; block++) {
        first[block + 1] = first[block];
        for (int i = block * KM_BLOCK; i < (block + 1) * KM_BLOCK && i < model->n_atoms; i++)
            for (int k = exclusions->first[i]; k < exclusions->first[i + 1]; k++)
                if (exclusions->partners[k] > i && !mark_bonded(model, arena, i, exclusions->partners[k]))
                    return false;
        qsort(model->bonded_tiles + first[block], (size_t)(first[block + 1] - first[block]), sizeof(km_bonded_tile),
              compare_columns);
    }
    return true;
}

km_status km_tile_model_create(const km_pair_input *input, km_arena *arena, const void **out, km_error *err)
{
    const int n_atoms = input->molecules->structure.n_atoms, lanes = km_instruction_set_lanes(input->instruction_set);
    const int n_blocks = (n_atoms + KM_BLOCK - 1) / KM_BLOCK, n_padded = n_blocks * KM_BLOCK;
    km_tile_model *model = KM_NEW(arena, km_tile_model, 1);
    if (!model)
        return km_no_memory(err, "the pairs of atoms");
    *model = (km_tile_model){.instruction_set = input->instruction_set,
                             .n_atoms = n_atoms,
                             .n_blocks = n_blocks,
                             .lanes = lanes,
                             .charge = KM_NEW(arena, float, n_padded),
                             .half_sigma = KM_NEW(arena, float, n_padded),
                             .root_epsilon = KM_NEW(arena, float, n_padded),
                             .group = KM_NEW(arena, int32_t, n_padded),
                             .block_groups = KM_NEW(arena, km_group_range, n_blocks),
                             .cluster_groups = KM_NEW(arena, km_group_range, n_padded / lanes),
                             .first_bonded_tile = KM_NEW(arena, int, n_blocks + 1)};
    const km_parameters *parameters = &input->molecules->parameters;
    if (arena->failed || !list_bonded_tiles(model, input->exclusions, arena) ||
        (parameters->table.n_types > 0 && !lay_out_table(model, parameters, arena)))
        return km_no_memory(err, "the pairs of atoms");
    describe_atoms(model, input);
    *out = model;
    const km_born_layout layout = {.n_slots = n_padded, .lanes = lanes, .step = KM_EXACT_BORN_STEP};
    return input->def->solvent == KM_SOLVENT_VACUUM ? KM_OK
                                                    : km_born_model_create(input, layout, arena, &model->born, err);
}
