#include "simulation/run/force_layout.h"

#include "molecule/density/density.h"
#include "molecule/molecules.h"
#include "simulation/model/restraints.h"

#include <string.h>

enum { MOST_SPRINGS = 200, MOST_MAP_POINTS = 500000 };

/* Springs */

typedef struct listing {
    km_builder builder;
    const bool *chosen;
    km_arena *arena;
    bool *selected; /* for each atom */
    int count, n_atoms;
    int bodies[2 * MOST_SPRINGS], *atoms;
    km_vec3 ends[2 * MOST_SPRINGS];
} listing;

static int count_atoms(const listing *list)
{
    return list->builder.model->molecules ? list->builder.model->molecules->structure.n_atoms : 0;
}

/* Leaves the atoms of an end selected. */
static km_status list_end(listing *list, const km_node *section, int end, bool *is_recorded, km_error *err)
{
    km_site site;
    KM_TRY(km_read_site(&list->builder, section, &site, err));
    const bool is_on_atoms = site.centre || site.point.is_atom;
    list->bodies[end] = is_on_atoms ? KM_END_ON_ATOMS : site.point.index - 1;
    list->ends[end] = is_on_atoms ? (km_vec3){0} : site.point.at;
    *is_recorded = !is_on_atoms;
    if (!is_on_atoms)
        return KM_OK;
    memset(list->selected, 0, (size_t)count_atoms(list) * sizeof *list->selected);
    if (site.centre)
        KM_TRY(km_molecules_select(list->builder.model->molecules, site.centre, list->selected, err));
    else
        list->selected[site.point.index] = true;
    for (int i = 0, place = 0; i < count_atoms(list); i++) {
        if (list->chosen && !list->chosen[i])
            continue;
        if (list->selected[i] && KM_RESERVE(list->arena, list->atoms, 2 * (size_t)list->n_atoms + 2)) {
            memcpy(&list->atoms[2 * list->n_atoms++], (int[]){end, place}, 2 * sizeof(int));
            *is_recorded = true;
        }
        place++;
    }
    return KM_OK;
}

/* A pull along a direction may have any point of ground as an end, so it is drawn from where its other end starts. */
static void anchor_at_start(listing *list, int end)
{
    const km_vec3 *positions = list->builder.model->molecules->structure.positions;
    km_vec3 sum = {0};
    int count = 0;
    for (int i = 0; i < count_atoms(list); i++)
        if (list->selected[i]) {
            sum = km_add(sum, positions[i]);
            count++;
        }
    list->ends[end] = km_scale(1.0 / count, sum);
}

static km_status list_spring(listing *list, const km_node *entry, km_error *err)
{
    const int a = 2 * list->count, b = a + 1, atoms_before = list->n_atoms;
    bool has_a, has_b;
    KM_TRY(list_end(list, km_node_find(entry, "a"), a, &has_a, err));
    KM_TRY(list_end(list, km_node_find(entry, "b"), b, &has_b, err));
    if (!has_a || !has_b) {
        list->n_atoms = atoms_before;
        return KM_OK;
    }
    for (int end = a; end <= b && km_node_find(entry, "direction"); end++)
        if (list->bodies[end] == -1 && list->bodies[a + b - end] == KM_END_ON_ATOMS)
            anchor_at_start(list, end);
    list->count++;
    return KM_OK;
}

km_status km_describe_springs(const km_plan *plan, const bool chosen[], km_arena *arena, km_spring_layout *out,
                              km_error *err)
{
    listing *list = KM_NEW(arena, listing, 1);
    if (!list)
        return KM_OK;
    *list = (listing){.builder = {plan->model, plan->system}, .chosen = chosen, .arena = arena};
    list->selected = KM_NEW(arena, bool, count_atoms(list));
    KM_EACH (entry, km_node_find(plan->model->input->root, "forces")) {
        const bool is_spring = km_is_chosen(entry, "type", "spring") || km_is_chosen(entry, "type", "pull") ||
                               km_is_chosen(entry, "type", "distance");
        if (is_spring && list->count < MOST_SPRINGS && !arena->failed)
            KM_TRY(list_spring(list, entry, err));
    }
    *out = (km_spring_layout){list->count, list->n_atoms, list->bodies, list->ends, list->atoms};
    return KM_OK;
}

/* The map */

/* Narrows a range of indices to the solute, with room on each side for it to move by half its size. */
static void surround_solute(const km_density *map, const km_structure *s, int first[3], int end[3])
{
    double low[] = {INFINITY, INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY, -INFINITY}, size = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        double indices[3];
        km_density_locate(map, s->positions[i], indices);
        for (int d = 0; d < 3 && s->residues[s->atoms[i].residue].kind != KM_RESIDUE_WATER; d++) {
            low[d] = fmin(low[d], indices[d]);
            high[d] = fmax(high[d], indices[d]);
            size = fmax(size, (high[d] - low[d]) * km_norm(map->steps.row[d]));
        }
    }
    for (int d = 0; d < 3; d++) {
        const double margin = fmax(1, size / 2) / km_norm(map->steps.row[d]);
        const double from = fmax(0, low[d] - margin), to = fmin(map->size[d], high[d] + margin + 1);
        if (to >= from + 1) {
            first[d] = (int)from;
            end[d] = (int)to;
        }
    }
}

static float block_mean(const km_density *map, const int corner[3], int width)
{
    double sum = 0, count = 0;
    for (int k = corner[2]; k < corner[2] + width && k < map->size[2]; k++)
        for (int j = corner[1]; j < corner[1] + width && j < map->size[1]; j++)
            for (int i = corner[0]; i < corner[0] + width && i < map->size[0]; i++) {
                sum += map->values[km_density_offset(map->size, i, j, k)];
                count++;
            }
    return (float)(sum / count);
}

km_map_layout km_describe_map(const km_model *model, km_arena *arena)
{
    km_map_layout out = {0};
    if (model->n_maps == 0)
        return out;
    const km_density *map = model->maps[0].map;
    int first[3] = {0}, end[] = {map->size[0], map->size[1], map->size[2]}, width = 0;
    if (km_density_count(map) > MOST_MAP_POINTS)
        surround_solute(map, &model->molecules->structure, first, end);
    do {
        width++;
        for (int d = 0; d < 3; d++)
            out.size[d] = (end[d] - first[d] + width - 1) / width;
    } while ((double)out.size[0] * out.size[1] * out.size[2] > MOST_MAP_POINTS);
    out.axes[0] = map->origin;
    for (int d = 0; d < 3; d++) {
        out.axes[0] = km_add_scaled(out.axes[0], first[d] + (width - 1) / 2.0, map->steps.row[d]);
        out.axes[d + 1] = km_scale(width, map->steps.row[d]);
    }
    float *value = KM_NEW(arena, float, out.size[0] * out.size[1] * out.size[2]);
    out.values = value;
    for (int k = first[2]; value && k < end[2]; k += width)
        for (int j = first[1]; j < end[1]; j += width)
            for (int i = first[0]; i < end[0]; i += width)
                *value++ = block_mean(map, (int[]){i, j, k}, width);
    return out;
}
