/* How a kernel visits the pairs within a cutoff. A cluster's atoms are the rows. Its neighbours are gathered as
 * columns, a batch at a time, about an origin among the rows, and each row then meets only those whose bounds lie
 * within the cutoff of it. So the list can be coarse and long-lived. `force_over_r` is -(dE/dr) / r. */
#ifndef KM_FORCES_CUTOFF_CLUSTER_WALK_H
#define KM_FORCES_CUTOFF_CLUSTER_WALK_H

#include "base/cpu/simd_tables.h"
#include "forces/cutoff/cutoff.h"
#include "forces/pairs/virial.h"
#include "forces/potentials/lennard_jones.h"

enum { KM_BATCH = 64, KM_WORD = 32, KM_READ_AHEAD = 1024 /* bytes of the list */ };

typedef struct km_column {
    km_floats3 position, force;
    km_floats charge;
    const km_floats *vectors;
    const km_neighbour *neighbour;
    km_floats3 *sums;
} km_column;

typedef struct km_walk {
    const km_cutoff_work *work;
    const void *constants;      /* the kernel's own */
    km_pair_energies *energies; /* NULL unless they are wanted */
    int part;

    /* The rows. */
    int cluster;
    const km_floats *vectors;
    km_ints active; /* the lanes that lie near the origin */
    km_vec3 origin;
    km_floats3 position;
    km_floats3 force[KM_LANES]; /* reversed */

    /* The batch. */
    int count;
    km_bits meets[KM_BATCH / KM_WORD]; /* for each row, a bit for each column */
    uint64_t masked;
    km_column *columns;
} km_walk;

/* Adds to the forces of a row, and of the columns whose bits are set. */
typedef void (*km_row_sum)(km_walk *walk, int row, uint64_t columns);

KM_INLINE km_floats *km_vectors_of(const km_cutoff_work *work, int cluster)
{
    return (km_floats *)work->vectors + (size_t)cluster * (size_t)work->model->n_vectors;
}

KM_INLINE km_floats3 *km_sums_of(const km_cutoff_work *work, int part, int cluster)
{
    const size_t page = (size_t)work->list.parts[part].page_number[(unsigned)cluster / KM_PAGE];
    return (km_floats3 *)work->sums[part].forces + page * KM_PAGE + (unsigned)cluster % KM_PAGE;
}

KM_INLINE void km_add3(km_floats3 *sum, km_floats3 part)
{
    *sum = (km_floats3){sum->x + part.x, sum->y + part.y, sum->z + part.z};
}

/* What all the parts have added to a cluster, in a fixed order. */
KM_INLINE km_floats3 km_total_of_parts(const km_cutoff_work *work, int cluster)
{
    const km_pair_list *list = &work->list;
    km_floats3 sum = km_zero3();
    for (int part = 0; part < list->n_parts && list->parts[part].clusters.begin <= cluster; part++)
        if (list->parts[part].page_number[cluster / KM_PAGE] != KM_NO_PAGE)
            km_add3(&sum, *km_sums_of(work, part, cluster));
    return sum;
}

/* For the kernels' rows */

KM_INLINE km_floats3 km_row_position(const km_walk *walk, int row)
{
    return (km_floats3){km_all(walk->position.x[row]), km_all(walk->position.y[row]), km_all(walk->position.z[row])};
}

/* A row's Lennard-Jones parameters: those that it mixes, or else its two rows of the pair table. */
typedef struct km_lj_row {
    float half_sigma, root_epsilon;
    const float *table, *second_table; /* NULL if it has no type */
    ptrdiff_t class_vector;
    bool is_inert;
} km_lj_row;

KM_INLINE km_lj_row km_lj_row_of(const km_walk *walk, int row)
{
    const km_cutoff_model *model = walk->work->model;
    const km_floats *own = walk->vectors;
    km_lj_row lj = {own[KM_HALF_SIGMA][row], own[KM_ROOT_EPSILON][row], .is_inert = own[KM_ROOT_EPSILON][row] == 0};
    if (model->class_vector) {
        int32_t class;
        memcpy(&class, (const float *)&own[model->class_vector] + row, sizeof class);
        class &= ~KM_RARE_CLASS;
        lj.table = model->table.rows[class];
        lj.second_table = lj.table ? lj.table + model->table.length : NULL;
        lj.class_vector = model->class_vector;
        lj.is_inert = model->table.is_inert[class];
    }
    return lj;
}

typedef struct km_table_entries {
    km_floats first, second;
} km_table_entries;

KM_INLINE km_table_entries km_look_up(km_lj_row row, const km_floats column[])
{
    int32_t mark;
    memcpy(&mark, &column[row.class_vector], sizeof mark);
    km_ints classes = (km_ints)column[row.class_vector];
    if (__builtin_expect(mark >= 0, 1))
        return (km_table_entries){km_gather_front(row.table, classes), km_gather_front(row.second_table, classes)};
    classes &= ~KM_RARE_CLASS;
    return (km_table_entries){km_gather(row.table, classes), km_gather(row.second_table, classes)};
}

/* For a row without a type, or a table that was made `as_sigma`. */
KM_INLINE km_lj km_lj_with(km_lj_row row, const km_floats column[], km_floats w)
{
    if (!row.table)
        return km_lj_at(column[KM_HALF_SIGMA] + row.half_sigma, column[KM_ROOT_EPSILON] * row.root_epsilon, w);
    const km_table_entries entries = km_look_up(row, column);
    return km_lj_at(entries.first, entries.second, w);
}

KM_INLINE km_floats3 km_from_to(km_floats3 from, km_floats3 to)
{
    return (km_floats3){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* For a column that has a mask: the pairs that count, and those that would count if there were no bonds. */
KM_INLINE km_ints km_counted(const km_walk *walk, int row, const km_column *column)
{
    return km_mask_of_bits(walk->work->list.parts[walk->part].masks[column->neighbour->mask].counted[row]);
}

KM_INLINE km_ints km_distinct(const km_walk *walk, int row, const km_column *column)
{
    return km_lane_numbers() > (column->neighbour->cluster == walk->cluster ? row : -1);
}

KM_INLINE void km_add_pair_force(km_floats3 from, km_floats force_over_r, km_floats3 *on_row, km_column *column)
{
    const km_floats3 d = km_from_to(from, column->position);
    km_add_scaled3(on_row, force_over_r, d);
    km_add_scaled3(&column->force, force_over_r, d);
}

/* One row's columns, for a kernel that works from distances. Pairs that do not count lie beyond any cutoff. */
typedef struct km_meeting {
    int count;
    km_column *column[KM_BATCH];
    km_floats distance[KM_BATCH], force_over_r[KM_BATCH];
} km_meeting;

KM_INLINE void km_meet(const km_walk *walk, int row, uint64_t columns, bool with_bonded, km_meeting *m)
{
    const km_floats3 from = km_row_position(walk, row);
    int count = 0;
#pragma GCC unroll 2
    for (int masked = 0; masked < 2; masked++)
        for (uint64_t left = columns & (masked ? walk->masked : ~walk->masked); left; left &= left - 1) {
            km_column *column = &walk->columns[__builtin_ctzll(left)];
            km_floats r2 = km_max(km_square3(km_from_to(from, column->position)), km_all(KM_LEAST_SQUARED_DISTANCE));
            if (masked)
                r2 = km_blend(with_bonded ? km_distinct(walk, row, column) : km_counted(walk, row, column), r2,
                              km_all(1e12F));
            m->column[count] = column;
            m->distance[count++] = km_root(r2);
        }
    m->count = count;
}

KM_INLINE void km_apply_forces(km_walk *walk, int row, const km_meeting *m)
{
    const km_floats3 from = km_row_position(walk, row);
    km_floats3 on_row = walk->force[row];
    for (int n = 0, count = m->count; n < count; n++)
        km_add_pair_force(from, m->force_over_r[n], &on_row, m->column[n]);
    walk->force[row] = on_row;
}

/* The walk itself */

/* A point as high + low. */
typedef struct km_split_point {
    km_floats3 high, low;
} km_split_point;

KM_INLINE km_split_point km_split(km_vec3 p)
{
    const float x = (float)p.x, y = (float)p.y, z = (float)p.z;
    return (km_split_point){{km_all(x), km_all(y), km_all(z)},
                            {km_all((float)(p.x - x)), km_all((float)(p.y - y)), km_all((float)(p.z - z))}};
}

KM_INLINE km_floats3 km_triple(const km_floats vectors[]) { return (km_floats3){vectors[0], vectors[1], vectors[2]}; }

KM_INLINE km_floats3 km_position_about(km_split_point origin, const km_floats vectors[])
{
    km_floats3 position = km_from_to(origin.high, km_triple(vectors + KM_HIGH));
    km_add3(&position, km_from_to(origin.low, km_triple(vectors + KM_LOW)));
    return position;
}

KM_INLINE km_vec3 km_exact_position(const km_floats v[], int lane)
{
    return km_add((km_vec3){v[KM_HIGH][lane], v[KM_HIGH + 1][lane], v[KM_HIGH + 2][lane]},
                  (km_vec3){v[KM_LOW][lane], v[KM_LOW + 1][lane], v[KM_LOW + 2][lane]});
}

/* Puts the origin on one row, and takes up the waiting rows near it: all of them, unless the cluster is spread out. */
KM_INLINE void km_centre_rows(km_walk *walk, int row, km_ints waiting)
{
    const float reach = 4; /* nm; a float resolves 2.4e-7 nm there */
    const km_floats *v = walk->vectors;
    walk->origin = km_exact_position(v, row);
    walk->position = km_position_about(km_split(walk->origin), v);
    walk->active = waiting & (km_square3(walk->position) < reach * reach);
}

KM_INLINE km_floats km_gap_to(km_floats x, const km_bounds *bounds, int axis)
{
    return x - km_min(km_max(x, km_all(bounds->low[axis])), km_all(bounds->high[axis]));
}

/* Neighbours that have been held against the rows, and wait for a place in a batch. They are marked and not moved up,
 * because some processors make every load wait until the addresses of all earlier stores are known. */
typedef struct km_candidates {
    const km_neighbour *first, *next, *end; /* `first` has bit 0, and `next` is the first that is not yet tested */
    uint64_t waiting;
    km_ints near[KM_BATCH];
} km_candidates;

/* Returns false once there are none left. */
KM_INLINE bool km_find_candidates(const km_walk *walk, km_candidates *found)
{
    const km_cutoff_work *work = walk->work;
    const km_floats limit = km_keep(walk->active, km_all(work->model->cutoff * work->model->cutoff));
    while (!found->waiting && found->next < found->end) {
        const km_neighbour *first = found->first = found->next;
        const int count = found->end - first < KM_BATCH ? (int)(found->end - first) : KM_BATCH;
        km_floats3 rows = km_triple(walk->vectors + KM_HIGH);
        uint64_t waiting = 0;
        for (int k = 0, image = 0; k < count; k++) {
            __builtin_prefetch(
                (const void *)((uintptr_t)(first + k) + KM_READ_AHEAD)); /* NOLINT(performance-no-int-to-ptr) */
            if (__builtin_expect(first[k].image != image, 0)) {
                image = first[k].image;
                rows = km_position_about(km_split(work->shifts[image]), walk->vectors);
            }
            const km_bounds *bounds = &work->bounds[first[k].cluster];
            const km_floats3 gap = {km_gap_to(rows.x, bounds, 0), km_gap_to(rows.y, bounds, 1),
                                    km_gap_to(rows.z, bounds, 2)};
            const km_ints near = found->near[k] = km_square3(gap) < limit;
            waiting |= (uint64_t)km_any(near) << k;
        }
        found->waiting = waiting;
        found->next += count;
    }
    return found->waiting != 0;
}

/* Fills one word's share of the batch, as far as the candidates last. */
KM_INLINE void km_load_columns(km_walk *walk, km_candidates *found, int word)
{
    const km_cutoff_work *work = walk->work;
    const km_floats *all_vectors = km_vectors_of(work, 0);
    const size_t n_vectors = (size_t)work->model->n_vectors;
    km_bits meets = {0}, bit = meets + 1;
    int count = walk->count;
    while (count < (word + 1) * KM_WORD && km_find_candidates(walk, found)) {
        km_split_point origin = km_split(walk->origin);
        uint64_t waiting = found->waiting, masked = walk->masked;
        for (int image = 0; waiting && count < (word + 1) * KM_WORD; waiting &= waiting - 1, count++, bit += bit) {
            const int k = __builtin_ctzll(waiting);
            const km_neighbour *neighbour = found->first + k;
            if (__builtin_expect(neighbour->image != image, 0)) {
                image = neighbour->image;
                origin = km_split(km_sub(walk->origin, work->shifts[image]));
            }
            const km_floats *vectors = all_vectors + (size_t)neighbour->cluster * n_vectors;
            __builtin_prefetch(vectors + KM_ROOT_EPSILON);
            km_column *column = &walk->columns[count];
            meets |= (km_bits)found->near[k] & bit;
            masked |= (uint64_t)(neighbour->mask != KM_NO_MASK) << count;
            column->position = km_position_about(origin, vectors);
            column->force = km_zero3();
            column->charge = vectors[KM_CHARGE];
            column->vectors = vectors;
            column->neighbour = neighbour;
            column->sums = km_sums_of(work, walk->part, neighbour->cluster);
            __builtin_prefetch(column->sums, 1);
            __builtin_prefetch(&column->sums->z, 1);
        }
        found->waiting = waiting;
        walk->masked = masked;
    }
    walk->meets[word] = meets;
    walk->count = count;
}

/* An image feels its force at its own place, which is its cluster's plus a shift. */
static inline void km_add_virial_of_shifts(const km_walk *walk)
{
    for (const km_column *column = walk->columns; column < walk->columns + walk->count; column++)
        if (column->neighbour->image != 0)
            km_add_outer(&walk->work->sums[walk->part].virial_of_shifts, 1,
                         walk->work->shifts[column->neighbour->image],
                         (km_vec3){km_total(column->force.x), km_total(column->force.y), km_total(column->force.z)});
}

KM_INLINE void km_walk_batch(km_walk *walk, km_candidates *found, km_row_sum sum_row)
{
    walk->count = 0;
    walk->masked = 0;
    for (int word = 0; word < KM_BATCH / KM_WORD; word++)
        km_load_columns(walk, found, word);
    for (int row = 0; row < KM_LANES; row++) {
        const uint64_t columns = walk->meets[0][row] | (uint64_t)walk->meets[1][row] << KM_WORD;
        if (columns)
            sum_row(walk, row, columns);
    }
    for (int k = 0, count = walk->count; k < count; k++)
        km_add3(walk->columns[k].sums, walk->columns[k].force);
    if (__builtin_expect(walk->work->wants_virial, 0))
        km_add_virial_of_shifts(walk);
}

KM_INLINE void km_walk_cluster(km_walk *walk, const km_neighbour *begin, const km_neighbour *end, km_row_sum sum_row)
{
    const int count = walk->work->list.clusters.clusters[walk->cluster].count;
    walk->vectors = km_vectors_of(walk->work, walk->cluster);
    for (int row = 0; row < count; row++)
        walk->force[row] = km_zero3();

    km_ints waiting = km_lane_numbers() < count;
    for (int row = 0; row < count; row++) {
        if (!waiting[row])
            continue;
        km_centre_rows(walk, row, waiting);
        waiting &= ~walk->active;
        km_candidates found;
        found.next = begin, found.end = end, found.waiting = 0;
        while (km_find_candidates(walk, &found))
            km_walk_batch(walk, &found, sum_row);
    }

    km_floats3 *sums = km_sums_of(walk->work, walk->part, walk->cluster);
    for (int row = 0; row < count; row++) {
        sums->x[row] -= km_total(walk->force[row].x);
        sums->y[row] -= km_total(walk->force[row].y);
        sums->z[row] -= km_total(walk->force[row].z);
    }
}

/* Sets the part's sums of force, and adds to its energies. */
KM_INLINE void km_walk_part(const km_cutoff_work *work, int part, const void *constants, km_row_sum sum_row)
{
    const km_list_part *list = &work->list.parts[part];
    km_column columns[KM_BATCH];
    km_walk walk = {.work = work, .constants = constants, .part = part, .columns = columns};
    walk.energies = work->wants_energies ? &work->sums[part].energies : NULL;
    memset(work->sums[part].forces, 0, (size_t)list->n_pages * KM_PAGE * sizeof(km_floats3));
    for (int k = 0; k < list->clusters.end - list->clusters.begin; k++) {
        walk.cluster = list->clusters.begin + k;
        if (list->first[k] < list->first[k + 1])
            km_walk_cluster(&walk, list->neighbours + list->first[k], list->neighbours + list->first[k + 1], sum_row);
    }
}

#endif
