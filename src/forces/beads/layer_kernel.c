/* One bead against one cluster at a time. */
#include "base/cpu/simd_math.h"
#include "forces/beads/layer.h"
#include "forces/pairs/method.h"

#define CLUSTER_FLOATS ((size_t)KM_BEAD_VECTORS * KM_LANES)
#define COPY_FLOATS ((size_t)KM_COPY_VECTORS * KM_LANES)

/* A pair's force is one long chain of operations, of which a processor can overlap too few. So distances are found this
 * many entries ahead of their use, and wait in a ring. */
enum { AHEAD = 4 };

KM_INLINE km_floats vector_of(const float cluster[], size_t which) { return km_load(cluster + which * KM_LANES); }

/* The same in every lane. The bits of a fraction are only copied, never taken for a float. */
KM_INLINE km_bits lane_of(const float cluster[], size_t which, int lane)
{
    uint32_t bits;
    memcpy(&bits, cluster + which * KM_LANES + lane, sizeof bits);
    return (km_bits){0} + bits;
}

/* Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits, of which 32 are kept. */
KM_INLINE void store_fraction(float *to, double fraction)
{
    const double rounded = fraction + 0x1.8p52;
    uint64_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    const uint32_t low = (uint32_t)bits;
    memcpy(to, &low, sizeof low);
}

static void place(void *context, int thread)
{
    const km_layer *layer = context;
    const km_span clusters = km_part_of(layer->model->plan.n_clusters, thread, layer->threads);
    const km_vec3 a = layer->to_fractions.row[0], b = layer->to_fractions.row[1], origin = layer->origin;
    const double c = layer->to_fractions.row[2].z;
    const km_vec3 *positions = layer->positions;
    for (size_t cluster = (size_t)clusters.begin; cluster < (size_t)clusters.end; cluster++) {
        const int *bead = layer->bead + cluster * KM_LANES;
        float fractions[3][KM_LANES];
        for (size_t lane = 0; lane < KM_LANES; lane++) {
            const km_vec3 p = km_sub(positions[bead[lane]], origin);
            store_fraction(&fractions[0][lane], km_dot(a, p));
            store_fraction(&fractions[1][lane], b.y * p.y + b.z * p.z);
            store_fraction(&fractions[2][lane], c * p.z);
        }
        memcpy(layer->vectors + cluster * CLUSTER_FLOATS, fractions, sizeof fractions);
    }
}

/* The edges of the box, for each unit of a fraction. */
typedef struct metric {
    km_floats ax, bx, by, cx, cy, cz;
} metric;

KM_INLINE metric metric_of(const km_layer *layer)
{
    const km_vec3 *edge = layer->from_fractions.row;
    return (metric){km_all((float)edge[0].x), km_all((float)edge[1].x), km_all((float)edge[1].y),
                    km_all((float)edge[2].x), km_all((float)edge[2].y), km_all((float)edge[2].z)};
}

static bool is_skew(const km_layer *layer)
{
    const km_vec3 *edge = layer->from_fractions.row;
    return edge[1].x != 0 || edge[2].x != 0 || edge[2].y != 0;
}

typedef struct bead {
    km_bits x, y, z;
    km_floats first, second;
} bead;

KM_INLINE bead bead_of(const float cluster[], int lane)
{
    return (bead){lane_of(cluster, KM_BEAD_X, lane), lane_of(cluster, KM_BEAD_Y, lane),
                  lane_of(cluster, KM_BEAD_Z, lane), (km_floats)lane_of(cluster, KM_BEAD_FIRST, lane),
                  (km_floats)lane_of(cluster, KM_BEAD_SECOND, lane)};
}

KM_INLINE km_floats difference(km_bits own, const float cluster[], size_t which)
{
    return __builtin_convertvector((km_ints)(own - (km_bits)vector_of(cluster, which)), km_floats);
}

/* From each bead of the cluster to this one, which is the way that an attraction pulls them. */
KM_INLINE km_floats3 separation(const metric *m, bool skew, const bead *own, const float cluster[])
{
    const km_floats a = difference(own->x, cluster, KM_BEAD_X), b = difference(own->y, cluster, KM_BEAD_Y);
    const km_floats c = difference(own->z, cluster, KM_BEAD_Z);
    if (skew)
        return (km_floats3){km_fma(c, m->cx, km_fma(b, m->bx, a * m->ax)), km_fma(c, m->cy, b * m->by), c * m->cz};
    return (km_floats3){a * m->ax, b * m->by, c * m->cz};
}

/* Pruning */

KM_INLINE size_t copy_of(const km_list_part *list, int cluster)
{
    return ((size_t)list->page_number[(size_t)cluster / KM_PAGE] * KM_PAGE + (size_t)cluster % KM_PAGE) * COPY_FLOATS;
}

typedef struct candidate {
    const float *vectors;
    uint32_t copy;
    uint16_t counted[KM_LANES]; /* for each of the rows */
} candidate;

/* The neighbours of a cluster, each once whatever its images. Returns how many, or -1 if memory runs out. */
static int list_candidates(const km_layer *layer, int k, int cluster, km_arena *arena, candidate **candidates)
{
    const km_list_part *list = &layer->list.parts[k];
    const int *first = list->first + (cluster - list->clusters.begin);
    if (!KM_RESERVE(arena, *candidates, first[1] - first[0] + 1))
        return -1;
    int count = 0;
    for (const km_neighbour *n = list->neighbours + first[0]; n < list->neighbours + first[1]; n++) {
        if (count > 0 && n[-1].cluster == n->cluster)
            continue;
        candidate *added = &(*candidates)[count++];
        const uint16_t filled = (uint16_t)((1U << layer->list.clusters.clusters[n->cluster].count) - 1);
        added->vectors = layer->vectors + (size_t)n->cluster * CLUSTER_FLOATS;
        added->copy = (uint32_t)copy_of(list, n->cluster);
        for (int row = 0; row < KM_LANES; row++)
            added->counted[row] = filled;
        for (int row = 0; n->mask != KM_NO_MASK && row < KM_LANES; row++)
            added->counted[row] &= list->masks[n->mask].counted[row];
    }
    return count;
}

KM_INLINE void prune_part(const km_layer *layer, int k, bool skew, km_arena *scratch)
{
    km_layer_part *part = &layer->parts[k];
    const km_span clusters = layer->list.parts[k].clusters;
    const metric m = metric_of(layer);
    /* In a skew box, the image that fractions wrap to is sure to be the nearest only within the cutoff. */
    const float reach2 = skew && !layer->wraps_within_reach ? INFINITY : layer->list.reach * layer->list.reach;
    const float *vectors = layer->vectors;
    candidate *candidates = NULL;
    int *row_end = part->row_end, size = 0;
    for (int c = clusters.begin; c < clusters.end; c++) {
        const int count = list_candidates(layer, k, c, scratch, &candidates);
        if (count < 0 || size > INT32_MAX / 2 ||
            !KM_RESERVE(&part->arena, part->entries, size + count * KM_LANES + AHEAD)) {
            part->arena.failed = true;
            return;
        }
        km_row_entry *entries = part->entries;
        for (int row = 0; row < KM_LANES; row++) {
            const bead own = bead_of(vectors + (size_t)c * CLUSTER_FLOATS, row);
            const candidate *end = row < layer->list.clusters.clusters[c].count ? candidates + count : candidates;
            for (const candidate *other = candidates; other < end; other++) {
                const km_floats3 d = separation(&m, skew, &own, other->vectors);
                const int32_t lanes = km_bits_of_mask(km_square3(d) <= reach2) & other->counted[row];
                entries[size] = (km_row_entry){other->copy, (uint16_t)lanes, (uint16_t)row};
                size += lanes != 0;
            }
            *row_end++ = size;
        }
        memset(entries + size, 0, AHEAD * sizeof *entries); /* these are measured, and never used */
    }
}

static void prune(void *layer, int k)
{
    km_arena scratch = {0};
    if (is_skew(layer))
        prune_part(layer, k, true, &scratch);
    else
        prune_part(layer, k, false, &scratch);
    km_arena_free(&scratch);
}

/* Forces. A part's sums lack the layer's strength and a constant factor, which are put in when they are gathered. */

static const double force_factors[] = {[KM_STICKY] = 48, [KM_SCREENED] = 1, [KM_REPULSIVE] = 12};

typedef struct figures {
    km_floats cutoff2, kappa, sigma2, attraction, shift;
} figures;

typedef struct pair_term {
    km_floats pull; /* the attraction, over the distance */
    km_floats energy;
} pair_term;

typedef struct distance {
    km_floats3 d;
    km_floats w; /* 1 / r^2, or 0 for a pair that does not count, which then has no force */
} distance;

KM_INLINE km_floats cube(km_floats x) { return x * x * x; }

KM_INLINE pair_term sticky(const figures *f, km_floats w, const bead *own, const float cluster[])
{
    const km_floats sigma = own->first + vector_of(cluster, KM_BEAD_FIRST), sigma2 = sigma * sigma;
    const km_floats lambda = own->second + vector_of(cluster, KM_BEAD_SECOND);
    const km_floats sixth = cube(sigma2 * w), beyond_minimum = 0.5F - sixth;
    const km_floats scale = km_blend((km_ints)beyond_minimum < 0, km_all(1), lambda);
    const km_floats at_cutoff = cube(sigma2 * f->shift), plain = 4 * sixth * (sixth - 1);
    /* The two branches meet at the minimum, where `plain` is -1. */
    return (pair_term){.pull = (scale * w) * (sixth * beyond_minimum),
                       .energy = scale * (plain + 1) - lambda * km_fma(4 * at_cutoff, at_cutoff - 1, km_all(1))};
}

KM_INLINE pair_term screened(const figures *f, km_floats w, km_floats r, const bead *own, const float cluster[])
{
    const km_floats charges = own->first * vector_of(cluster, KM_BEAD_FIRST);
    const km_floats decay = km_exp2(r * (f->kappa * -KM_LOG2_E));
    return (pair_term){.pull = -charges * w * km_fma(r, w, f->kappa) * decay,
                       .energy = charges * km_fma(decay, r * w, -f->shift)};
}

KM_INLINE pair_term repulsive(const figures *f, km_floats w)
{
    const km_floats sixth = cube(f->sigma2 * w);
    return (pair_term){.pull = w * sixth * (0.5F * f->attraction - sixth),
                       .energy = km_fma(sixth, sixth - f->attraction, f->shift)};
}

KM_INLINE figures figures_of(const km_layer_model *model)
{
    const double cutoff2 = model->cutoff * model->cutoff;
    return (figures){.cutoff2 = km_all((float)cutoff2),
                     .kappa = km_all((float)model->kappa),
                     .sigma2 = km_all((float)(model->sigma * model->sigma)),
                     .attraction = km_all((float)model->attraction),
                     .shift = km_all((float)(model->form == KM_STICKY ? 1 / cutoff2 : model->shift))};
}

KM_INLINE void add_product(float *sum, km_floats a, km_floats b) { km_store(sum, km_fma(a, b, km_load(sum))); }

/* What the loops over one part read, where no store can change it. */
typedef struct walk {
    km_layer_form form;
    bool skew, with_energy;
    metric metric;
    figures figures;
    float *copies;
} walk;

/* Both halves of each lane get the bits, which takes one load. */
KM_INLINE km_ints mask_of(const km_row_entry *entry)
{
    typedef uint16_t halves __attribute__((vector_size(sizeof(km_ints))));
    const km_ints bit = 1 << km_lane_numbers();
    return ((km_ints)((halves){0} + entry->lanes) & bit) == bit;
}

KM_INLINE void measure(const walk *w, const float rows[], const km_row_entry *entry, distance *out, km_floats *r)
{
    const bead own = bead_of(rows, entry->row);
    const km_floats3 d = separation(&w->metric, w->skew, &own, w->copies + entry->copy);
    const km_floats r2 = km_max(km_square3(d), km_all(KM_LEAST_SQUARED_DISTANCE));
    const km_ints counts = mask_of(entry) & (r2 < w->figures.cutoff2);
    out->d.x = d.x, out->d.y = d.y, out->d.z = d.z;
    out->w = km_divide(km_keep(counts, km_all(1)), r2);
    if (w->form == KM_SCREENED)
        *r = km_root(r2);
}

/* The rows of one cluster, from entries[first] on. Returns their energies. */
KM_INLINE km_floats sum_cluster(const walk *w, float rows[], const km_row_entry entries[], int first,
                                const int row_end[KM_LANES])
{
    const km_row_entry *entry = entries + first;
    km_floats on_rows[3][KM_LANES], energy = km_all(0), r[AHEAD];
    distance ring[AHEAD];
    for (size_t k = 0; k < AHEAD; k++)
        measure(w, rows, entry + k, &ring[k], &r[k]);
    for (size_t row = 0, k = 0; row < KM_LANES; row++) {
        const bead own = bead_of(rows, (int)row);
        km_floats3 reaction = km_zero3();
        for (const km_row_entry *end = entries + row_end[row]; entry < end; entry++, k = (k + 1) % AHEAD) {
            float *other = w->copies + entry->copy, *on_other = other + (size_t)KM_BEAD_FORCE * KM_LANES;
            const km_floats3 d = {ring[k].d.x, ring[k].d.y, ring[k].d.z};
            const pair_term term = w->form == KM_STICKY     ? sticky(&w->figures, ring[k].w, &own, other)
                                   : w->form == KM_SCREENED ? screened(&w->figures, ring[k].w, r[k], &own, other)
                                                            : repulsive(&w->figures, ring[k].w);
            if (w->with_energy)
                energy += km_keep(ring[k].w > 0, term.energy);
            measure(w, rows, entry + AHEAD, &ring[k], &r[k]);
            km_add_scaled3(&reaction, term.pull, d);
            add_product(on_other, term.pull, d.x);
            add_product(on_other + KM_LANES, term.pull, d.y);
            add_product(on_other + (size_t)2 * KM_LANES, term.pull, d.z);
        }
        on_rows[0][row] = reaction.x, on_rows[1][row] = reaction.y, on_rows[2][row] = reaction.z;
    }
    for (size_t axis = 0; axis < 3; axis++)
        km_add_to(rows + (KM_BEAD_FORCE + axis) * KM_LANES, -km_totals(on_rows[axis]));
    return energy;
}

KM_INLINE void sum_rows(const km_layer *layer, int k, km_layer_form form, bool skew, bool with_energy)
{
    km_layer_part *part = &layer->parts[k];
    const km_list_part *list = &layer->list.parts[k];
    const walk w = {form, skew, with_energy, metric_of(layer), figures_of(layer->model), part->copies};
    const int *row_end = part->row_end;
    double energy = 0;
    for (int c = list->clusters.begin, first = 0; c < list->clusters.end; c++, row_end += KM_LANES) {
        if (first == row_end[KM_LANES - 1])
            continue;
        const km_floats energies = sum_cluster(&w, w.copies + copy_of(list, c), part->entries, first, row_end);
        if (with_energy)
            energy += km_total_as_double(energies);
        first = row_end[KM_LANES - 1];
    }
    part->energy = layer->model->strength * energy;
}

/* Each combination of the three constants gets a loop of its own. */
KM_INLINE void sum_form(const km_layer *layer, int k, km_layer_form form)
{
    if (is_skew(layer) && layer->wants_energy)
        sum_rows(layer, k, form, true, true);
    else if (is_skew(layer))
        sum_rows(layer, k, form, true, false);
    else if (layer->wants_energy)
        sum_rows(layer, k, form, false, true);
    else
        sum_rows(layer, k, form, false, false);
}

static void copy_clusters(const km_layer *layer, int k)
{
    const km_layer_part *part = &layer->parts[k];
    float *copy = part->copies;
    for (int page = 0; page < layer->list.parts[k].n_pages; page++) {
        const float *cluster = layer->vectors + (size_t)part->pages[page] * KM_PAGE * CLUSTER_FLOATS;
        for (int c = 0; c < KM_PAGE; c++, cluster += CLUSTER_FLOATS, copy += COPY_FLOATS)
            for (size_t v = 0; v < KM_COPY_VECTORS; v++)
                km_store(copy + v * KM_LANES, v < KM_BEAD_VECTORS ? vector_of(cluster, v) : km_all(0));
    }
}

static void sum(void *context, int k)
{
    const km_layer *layer = context;
    copy_clusters(layer, k);
    if (layer->model->form == KM_STICKY)
        sum_form(layer, k, KM_STICKY);
    else if (layer->model->form == KM_SCREENED)
        sum_form(layer, k, KM_SCREENED);
    else
        sum_form(layer, k, KM_REPULSIVE);
}

static void gather_cluster(const km_layer *layer, int c, const int parts[], int n_parts, double factor)
{
    km_floats3 total = km_zero3();
    for (const int *k = parts; k < parts + n_parts; k++) {
        const float *copy = layer->parts[*k].copies + copy_of(&layer->list.parts[*k], c);
        total.x += vector_of(copy, KM_BEAD_FORCE);
        total.y += vector_of(copy, KM_BEAD_FORCE + 1);
        total.z += vector_of(copy, KM_BEAD_FORCE + 2);
    }
    km_vec3 *forces = layer->forces;
    const int *beads = layer->bead + (size_t)c * KM_LANES, count = layer->list.clusters.clusters[c].count;
    for (int lane = 0; lane < count; lane++)
        forces[beads[lane]] =
            km_add_scaled(forces[beads[lane]], factor, (km_vec3){total.x[lane], total.y[lane], total.z[lane]});
}

static void gather(void *context, int thread)
{
    const km_layer *layer = context;
    const km_cluster_plan *plan = &layer->model->plan;
    const km_span pages = km_part_of(plan->n_pages, thread, layer->threads);
    const double factor = layer->weight * layer->model->strength * force_factors[layer->model->form];
    int *parts = layer->parts_of_page + (size_t)thread * (size_t)(layer->list.n_parts + KM_MAX_LANES);
    for (int page = pages.begin; page < pages.end; page++) {
        int n_parts = 0;
        for (int k = 0; k < layer->list.n_parts; k++)
            if (layer->list.parts[k].page_number[page] != KM_NO_PAGE)
                parts[n_parts++] = k;
        for (int c = page * KM_PAGE; n_parts > 0 && c < (page + 1) * KM_PAGE && c < plan->n_clusters; c++)
            gather_cluster(layer, c, parts, n_parts, factor);
    }
}

const km_layer_kernel KM_KERNEL(km_layer_kernels) = {place, prune, sum, gather};
