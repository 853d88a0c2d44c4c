/* The sum of one pair potential over a layer, a bead against a cluster at a time, and its energy in an insertion trial.
 * A potential's file includes this, defines the three functions below, and ends with KM_DEFINE_POTENTIAL. A part's sums
 * lack the layer's strength and the potential's force_factor, which are put in when they are gathered. */
#ifndef KM_FORCES_BEADS_LAYER_WALK_H
#define KM_FORCES_BEADS_LAYER_WALK_H

#include "forces/beads/layer_geometry.h"

static void set_constants(const km_pair_sum *sum, const km_forcefield_def *solvent, float constants[]);
static void describe_bead(const km_atom_parameters *bead, float numbers[2]);

typedef struct km_pair_value {
    km_floats slope_over_r, energy;
} km_pair_value;

typedef struct km_law {
    km_floats constants[KM_POTENTIAL_CONSTANTS];
    const float *numbers;        /* all that set_constants gave */
    const km_layer_model *model; /* NULL in an insertion trial */
} km_law;

KM_INLINE km_law law_of(const float numbers[], const km_layer_model *model)
{
    return (km_law){{km_all(numbers[0]), km_all(numbers[1]), km_all(numbers[2])}, numbers, model};
}

/* `a` is the same in every lane. `w` is 1 / r^2, or 0 for a pair that does not count, whose slope must then be 0. */
KM_INLINE km_pair_value formula(const km_law *law, km_floats w, km_floats r, const km_floats a[2],
                                const km_floats b[2]);

#define KM_DEFINE_POTENTIAL(name, is_electrostatic, force_factor)                                              \
    const km_pair_potential KM_KERNEL(km_##name##_potential) = {is_electrostatic, force_factor, set_constants, \
                                                                describe_bead,    sum,          energy_of_pair}

static float energy_of_pair(const float constants[], const km_atom_parameters *a, const km_atom_parameters *b,
                            float square)
{
    float first[2] = {0}, second[2] = {0};
    describe_bead(a, first);
    describe_bead(b, second);
    const km_law law = law_of(constants, NULL);
    const km_floats own[] = {(km_floats)lane_of(first, 0, 0), km_all(first[1])};
    const km_floats other[] = {(km_floats)lane_of(second, 0, 0), km_all(second[1])};
    return formula(&law, km_all(1 / square), km_all(sqrtf(square)), own, other).energy[0];
}

typedef struct distance {
    km_floats3 d;
    km_floats w;
} distance;

KM_INLINE void add_product(float *sum, km_floats a, km_floats b) { km_store(sum, km_fma(a, b, km_load(sum))); }

/* What the loops over one part read, where no store can change it. */
typedef struct walk {
    bool skew, with_energy;
    metric metric;
    km_floats cutoff2;
    km_law law;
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
    const row_bead own = bead_of(rows, entry->row);
    const km_floats3 d = separation(&w->metric, w->skew, &own, w->copies + entry->copy);
    const km_floats r2 = km_max(km_square3(d), km_all(KM_LEAST_SQUARED_DISTANCE));
    const km_ints counts = mask_of(entry) & (r2 < w->cutoff2);
    out->d.x = d.x, out->d.y = d.y, out->d.z = d.z;
    out->w = km_divide(km_keep(counts, km_all(1)), r2);
    *r = km_root(r2); /* the compiler drops it for a formula that does not read it */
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
        const row_bead own = bead_of(rows, (int)row);
        km_floats3 reaction = km_zero3();
        for (const km_row_entry *end = entries + row_end[row]; entry < end; entry++, k = (k + 1) % AHEAD) {
            float *other = w->copies + entry->copy, *on_other = other + (size_t)KM_BEAD_FORCE * KM_LANES;
            const km_floats3 d = {ring[k].d.x, ring[k].d.y, ring[k].d.z};
            const km_pair_value term = formula(&w->law, ring[k].w, r[k], (km_floats[]){own.first, own.second},
                                               (const km_floats *)other + KM_BEAD_FIRST);
            if (w->with_energy)
                energy += km_keep(ring[k].w > 0, term.energy);
            measure(w, rows, entry + AHEAD, &ring[k], &r[k]);
            km_add_scaled3(&reaction, term.slope_over_r, d);
            add_product(on_other, term.slope_over_r, d.x);
            add_product(on_other + KM_LANES, term.slope_over_r, d.y);
            add_product(on_other + (size_t)2 * KM_LANES, term.slope_over_r, d.z);
        }
        on_rows[0][row] = reaction.x, on_rows[1][row] = reaction.y, on_rows[2][row] = reaction.z;
    }
    for (size_t axis = 0; axis < 3; axis++)
        km_add_to(rows + (KM_BEAD_FORCE + axis) * KM_LANES, -km_totals(on_rows[axis]));
    return energy;
}

KM_INLINE void sum_rows(const km_layer *layer, int k, bool skew, bool with_energy)
{
    km_layer_part *part = &layer->parts[k];
    const km_list_part *list = &layer->list.parts[k];
    const float cutoff2 = (float)(layer->model->cutoff * layer->model->cutoff);
    const walk w = {
        skew,        with_energy, metric_of(layer), km_all(cutoff2), law_of(layer->model->constants, layer->model),
        part->copies};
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

/* Each combination of the two constants gets a loop of its own. */
static void sum(void *context, int k)
{
    const km_layer *layer = context;
    copy_clusters(layer, k);
    if (is_skew(layer) && layer->wants_energy)
        sum_rows(layer, k, true, true);
    else if (is_skew(layer))
        sum_rows(layer, k, true, false);
    else if (layer->wants_energy)
        sum_rows(layer, k, false, true);
    else
        sum_rows(layer, k, false, false);
}

#endif
