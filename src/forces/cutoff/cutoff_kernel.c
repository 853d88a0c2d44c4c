/* The pairs within a cutoff. A cluster's atoms are the rows. Its neighbours are gathered, a batch at a time, about an
 * origin among the rows, and each row then meets only those whose bounds lie within the cutoff of it. So the list can
 * be coarse and long-lived. A pair's `push` is -(dE/dr) / r. */
#include "base/simd_math.h"
#include "forces/cutoff/cutoff.h"

enum { BATCH = 64, WORD = 32 };

typedef struct rows {
    const km_floats *vectors;
    km_ints active; /* the lanes that lie near the origin */
    float origin_high[3], origin_low[3];
    km_floats3 position;
    km_floats3 force[KM_LANES]; /* reversed */
} rows;

typedef struct batch {
    int count;
    km_bits meets[BATCH / WORD]; /* for each row, a bit for each column */
    uint64_t masked;
    const km_neighbour *neighbour[BATCH];
    const km_floats *vectors[BATCH];
    km_floats3 position[BATCH], force[BATCH];

    /* One row's columns. */
    int n_met, met[BATCH];
    km_floats distance[BATCH], push[BATCH];
} batch;

KM_INLINE km_floats *vectors_of(const km_cutoff_work *work, int cluster)
{
    return (km_floats *)work->vectors + (size_t)cluster * KM_CLUSTER_VECTORS;
}

KM_INLINE km_floats3 *sums_of(const km_cutoff_work *work, int part, int cluster)
{
    const size_t page = (size_t)work->list.parts[part].page_number[cluster / KM_PAGE];
    return (km_floats3 *)work->sums[part].forces + page * KM_PAGE + cluster % KM_PAGE;
}

static void place(const km_cutoff_work *work, const km_vec3 positions[], km_span clusters)
{
    const km_clusters *tree = &work->list.clusters;
    for (int c = clusters.begin; c < clusters.end; c++) {
        const km_cluster *cluster = &tree->clusters[c];
        km_floats *vectors = vectors_of(work, c);
        km_bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
        for (int lane = 0; lane < KM_LANES; lane++) {
            const km_vec3 p = positions[tree->points[cluster->first + (lane < cluster->count ? lane : 0)].id];
            const double exact[3] = {p.x, p.y, p.z};
            const float x = (float)p.x, y = (float)p.y, z = (float)p.z;
            const km_bounds point = {{x, y, z}, {x, y, z}};
            for (int axis = 0; axis < 3; axis++) {
                vectors[KM_HIGH + axis][lane] = point.low[axis];
                vectors[KM_LOW + axis][lane] = (float)(exact[axis] - point.low[axis]);
            }
            bounds = km_bounds_union(bounds, point);
        }
        work->bounds[c] = km_round_outwards(bounds);
    }
}

KM_INLINE km_floats from_origin(const rows *r, const km_floats vectors[], int axis)
{
    return (vectors[KM_HIGH + axis] - r->origin_high[axis]) + (vectors[KM_LOW + axis] - r->origin_low[axis]);
}

KM_INLINE km_floats3 position_of(const rows *r, const km_floats vectors[])
{
    return (km_floats3){from_origin(r, vectors, 0), from_origin(r, vectors, 1), from_origin(r, vectors, 2)};
}

/* Puts the origin on one row, and takes up the waiting rows near it: all of them, unless the cluster is spread out. */
static void centre_rows(rows *r, int row, km_ints waiting)
{
    const float reach = 4; /* nm; a float resolves 2.4e-7 nm there */
    for (int axis = 0; axis < 3; axis++) {
        r->origin_high[axis] = r->vectors[KM_HIGH + axis][row];
        r->origin_low[axis] = r->vectors[KM_LOW + axis][row];
    }
    r->position = position_of(r, r->vectors);
    r->active = waiting & (km_square3(r->position) < reach * reach);
}

KM_INLINE km_floats gap_to(const rows *r, const km_bounds *bounds, int axis)
{
    const km_floats x = r->vectors[KM_HIGH + axis];
    return km_max(km_max(bounds->low[axis] - x, x - bounds->high[axis]), km_all(0));
}

/* Takes neighbours until the batch is full, and returns the next one. */
static const km_neighbour *fill_batch(const km_cutoff_work *work, const rows *r, const km_neighbour *next,
                                      const km_neighbour *end, batch *b)
{
    const float cutoff2 = work->model->cutoff * work->model->cutoff;
    int count = 0;
    for (int word = 0; word < BATCH / WORD; word++) {
        km_bits meets = {0};
        for (; next < end && count < (word + 1) * WORD; next++) {
            const km_bounds *bounds = &work->bounds[next->cluster];
            const km_floats3 gap = {gap_to(r, bounds, 0), gap_to(r, bounds, 1), gap_to(r, bounds, 2)};
            const km_ints near = r->active & (km_square3(gap) < cutoff2);
            meets |= (km_bits)near & (1U << (count % WORD));
            b->neighbour[count] = next;
            count += km_any(near);
        }
        b->meets[word] = meets;
    }
    b->count = count;
    b->masked = 0;
    for (int k = 0; k < count; k++) {
        b->vectors[k] = vectors_of(work, b->neighbour[k]->cluster);
        b->position[k] = position_of(r, b->vectors[k]);
        b->force[k] = km_zero3();
        b->masked |= (uint64_t)(b->neighbour[k]->mask != KM_NO_MASK) << k;
    }
    return next;
}

KM_INLINE km_floats3 row_position(const rows *r, int row)
{
    return (km_floats3){km_all(r->position.x[row]), km_all(r->position.y[row]), km_all(r->position.z[row])};
}

KM_INLINE km_floats3 separation(km_floats3 from, km_floats3 to)
{
    return (km_floats3){to.x - from.x, to.y - from.y, to.z - from.z};
}

/* Lists columns for a row, with their distances. With masks, pairs that do not count are put beyond any cutoff. */
KM_INLINE void measure(const rows *r, int row, batch *b, uint64_t columns, bool masked, const km_pair_mask masks[])
{
    const km_floats3 from = row_position(r, row);
    int count = b->n_met;
    for (; columns; columns &= columns - 1, count++) {
        const int k = __builtin_ctzll(columns);
        km_floats r2 = km_max(km_square3(separation(from, b->position[k])), km_all(KM_LEAST_SQUARED_DISTANCE));
        if (masked)
            r2 = km_select(km_mask_of_bits(masks[b->neighbour[k]->mask].counted[row]), r2, km_all(1e12F));
        b->met[count] = k;
        b->distance[count] = km_root(r2);
    }
    b->n_met = count;
}

/* The only place that knows the form of the interaction. */
KM_INLINE void find_pushes(const km_cutoff_model *model, const rows *r, int row, batch *b, km_pair_energies *energies)
{
    const float cutoff = model->cutoff, kappa = model->kappa, half_sigma = r->vectors[KM_HALF_SIGMA][row];
    const float charge = r->vectors[KM_CHARGE][row], root_epsilon = r->vectors[KM_ROOT_EPSILON][row];
    const float screened_charge = charge * model->inverse_dielectric, shift = charge * model->coulomb_shift;
    km_floats vdw = km_all(0), electrostatic = km_all(0);
    for (int n = 0, count = b->n_met; n < count; n++) {
        const km_floats *column = b->vectors[b->met[n]], distance = b->distance[n];
        const km_ints inside = distance < cutoff;
        const km_floats inverse = km_keep(inside, km_inverse(distance)), w = inverse * inverse;
        const km_floats sigma = column[KM_HALF_SIGMA] + half_sigma, sigma2 = sigma * sigma;
        const km_floats s2 = sigma2 * w, s6 = s2 * s2 * s2, depth = column[KM_ROOT_EPSILON] * root_epsilon;
        const km_floats qq = column[KM_CHARGE] * screened_charge * km_exp2(distance * (-KM_LOG2_E * kappa));
        b->push[n] = km_fma(qq, inverse + kappa, depth * s6 * (s6 - 0.5F)) * w;
        if (energies) {
            const km_floats c2 = sigma2 * (1 / (cutoff * cutoff)), c6 = c2 * c2 * c2;
            vdw += km_keep(inside, depth * (s6 * (s6 - 1) - c6 * (c6 - 1)));
            electrostatic += km_keep(inside, qq * inverse - column[KM_CHARGE] * shift);
        }
    }
    if (energies) {
        energies->vdw += km_total_as_double(vdw) / 12;
        energies->electrostatic += km_total_as_double(electrostatic);
    }
}

KM_INLINE void apply_pushes(rows *r, int row, batch *b)
{
    const km_floats3 from = row_position(r, row);
    km_floats3 on_row = r->force[row];
    for (int n = 0, count = b->n_met; n < count; n++) {
        const int k = b->met[n];
        const km_floats3 d = separation(from, b->position[k]);
        const km_floats push = b->push[n];
        km_add_scaled3(&on_row, push, d);
        km_add_scaled3(&b->force[k], push, d);
    }
    r->force[row] = on_row;
}

KM_INLINE void add3(km_floats3 *sum, km_floats3 part) { km_add_scaled3(sum, km_all(1), part); }

static void sum_batch(const km_cutoff_work *work, int part, rows *r, batch *b)
{
    for (int row = 0; row < KM_LANES; row++) {
        const uint64_t columns = b->meets[0][row] | (uint64_t)b->meets[1][row] << WORD;
        if (!columns)
            continue;
        b->n_met = 0;
        measure(r, row, b, columns & b->masked, true, work->list.parts[part].masks);
        measure(r, row, b, columns & ~b->masked, false, NULL);
        if (work->wants_energies)
            find_pushes(work->model, r, row, b, &work->sums[part].energies);
        else
            find_pushes(work->model, r, row, b, NULL);
        apply_pushes(r, row, b);
    }
    for (int k = 0; k < b->count; k++)
        add3(sums_of(work, part, b->neighbour[k]->cluster), b->force[k]);
}

static void sum_cluster(const km_cutoff_work *work, int part, int cluster, const km_neighbour *begin,
                        const km_neighbour *end)
{
    const int count = work->list.clusters.clusters[cluster].count;
    rows r;
    batch b;
    r.vectors = vectors_of(work, cluster);
    for (int row = 0; row < count; row++)
        r.force[row] = km_zero3();

    km_ints waiting = km_lane_numbers() < count;
    for (int row = 0; row < count; row++) {
        if (!waiting[row])
            continue;
        centre_rows(&r, row, waiting);
        waiting &= ~r.active;
        for (const km_neighbour *next = begin; next < end;) {
            next = fill_batch(work, &r, next, end, &b);
            sum_batch(work, part, &r, &b);
        }
    }

    km_floats3 *sums = sums_of(work, part, cluster);
    for (int row = 0; row < count; row++) {
        sums->x[row] -= km_total(r.force[row].x);
        sums->y[row] -= km_total(r.force[row].y);
        sums->z[row] -= km_total(r.force[row].z);
    }
}

static void sum_part(const km_cutoff_work *work, int part)
{
    const km_list_part *list = &work->list.parts[part];
    work->sums[part].energies = (km_pair_energies){0};
    memset(work->sums[part].forces, 0, (size_t)list->n_pages * KM_PAGE * sizeof(km_floats3));
    for (int k = 0; k < list->clusters.end - list->clusters.begin; k++)
        if (list->first[k] < list->first[k + 1])
            sum_cluster(work, part, list->clusters.begin + k, list->neighbours + list->first[k],
                        list->neighbours + list->first[k + 1]);
}

static void gather(const km_cutoff_work *work, km_span clusters, km_vec3 forces[])
{
    const km_pair_list *list = &work->list;
    for (int c = clusters.begin; c < clusters.end; c++) {
        km_floats3 sum = km_zero3();
        for (int part = 0; part < list->n_parts && list->parts[part].clusters.begin <= c; part++)
            if (list->parts[part].page_number[c / KM_PAGE] != KM_NO_PAGE)
                add3(&sum, *sums_of(work, part, c));
        const km_cluster *cluster = &list->clusters.clusters[c];
        for (int lane = 0; lane < cluster->count; lane++) {
            km_vec3 *force = &forces[list->clusters.points[cluster->first + lane].id];
            *force = km_add(*force, (km_vec3){sum.x[lane], sum.y[lane], sum.z[lane]});
        }
    }
}

const km_cutoff_kernels KM_KERNEL(km_cutoff_kernels) = {place, sum_part, gather};
