#include "forces/beads/base_pairs.h"

#include "base/error.h"
#include "base/math/angles.h"

#include <stdlib.h>

#define NEGLIGIBLE 18.75 /* an exponent: exp(-18.75) is 7e-9 */

double km_base_pair_range(const km_base_pair_model *model)
{
    return fmin(model->pair_distance.cutoff, model->pair_distance.rest + sqrt(NEGLIGIBLE / model->pair_distance.k));
}

bool km_may_pair(const km_structure *s, int bead) { return km_count_bonds(s, bead) == 2; }

static double depth_of(const km_molecules *molecules, int i, int j)
{
    static const char partners[][2] = {{'G', 'C'}, {'A', 'U'}, {'G', 'U'}};
    const km_structure *s = &molecules->structure;
    const km_base_pair_model *model = &molecules->parameters.own_pairs.base_pairs;
    const char a = s->residues[i].parent[0], b = s->residues[j].parent[0]; /* each residue is one bead */
    if (s->molecule[i] == s->molecule[j] && abs(i - j) < model->pair_loop)
        return 0;
    for (int k = 0; k < 3; k++)
        if ((a == partners[k][0] && b == partners[k][1]) || (a == partners[k][1] && b == partners[k][0]))
            return model->pair_bonds[k] * model->pair_energy;
    return 0;
}

static void list_part(void *context, int k)
{
    const km_base_pairs *all = context;
    const km_layer *layer = all->layer;
    const km_layer_part *rows = &layer->parts[k];
    const km_span clusters = layer->list.parts[k].clusters;
    const int lanes = layer->model->plan.lanes;
    km_base_pair_part *part = &all->parts[k];
    part->n_pairs = 0;
    for (int row = 0, e = 0; row < (clusters.end - clusters.begin) * lanes; row++)
        for (const int i = layer->bead[clusters.begin * lanes + row]; e < rows->row_end[row]; e++)
            for (unsigned left = rows->entries[e].lanes; left; left &= left - 1) {
                const int j =
                    layer->bead[km_cluster_of_entry(rows, lanes, rows->entries[e]) * lanes + __builtin_ctz(left)];
                const double depth = depth_of(all->molecules, i, j);
                if (depth > 0 && KM_RESERVE(&part->arena, part->pairs, part->n_pairs + 1))
                    part->pairs[part->n_pairs++] = (km_base_pair){{i, j}, depth};
            }
}

static km_status check_memory(const km_base_pairs *all, km_error *err)
{
    for (int k = 0; k < all->layer->list.n_parts; k++)
        if (all->parts[k].arena.failed)
            return km_no_memory(err, "the base pairs");
    return KM_OK;
}

km_status km_base_pairs_list(km_base_pairs *pairs, km_error *err)
{
    km_run_tasks(pairs->layer->threads, pairs->layer->list.n_parts, list_part, pairs);
    return check_memory(pairs, err);
}

/* The exponent W of one pair, and its gradient in the positions. Side 0 is the 5' neighbour, and side 1 the 3'. */
typedef struct exponent {
    double value;
    km_vec3 apart;          /* from the first base to the second */
    km_vec3 to_side[2][2];  /* from each base to its neighbours */
    km_vec3 (*gradient)[3]; /* for each base: the bead before it, itself, and the one after */
} exponent;

static void add_gradient(exponent *w, int base, int place, double slope, km_vec3 direction)
{
    w->gradient[base][place] = km_add_scaled(w->gradient[base][place], slope, direction);
}

static void add_angle(exponent *w, const km_base_pair_model *model, int base, int side)
{
    const km_bend bend = km_measure_bend(base == 0 ? w->apart : km_neg(w->apart), w->to_side[base][side]);
    const double offset = bend.angle - model->pair_angles.at[side], slope = 2 * model->pair_angles.k * offset;
    w->value += model->pair_angles.k * offset * offset;
    add_gradient(w, 1 - base, 1, slope, bend.by_first);
    add_gradient(w, base, 2 * side, slope, bend.by_last);
    add_gradient(w, base, 1, -slope, km_add(bend.by_first, bend.by_last));
}

static void add_torsion(exponent *w, const km_base_pair_model *model, int side)
{
    const km_dihedral angle = km_measure_dihedral(km_neg(w->to_side[0][side]), w->apart, w->to_side[1][side]);
    const double k = model->pair_torsions.k, phase = model->pair_torsions.at[side], c = cos(phase), s = sin(phase);
    const double slope = -k * (angle.sine * c + angle.cosine * s);
    w->value += k * (1 + angle.cosine * c - angle.sine * s);
    km_vec3 gradient[4];
    km_dihedral_gradient(&angle, 1, gradient);
    add_gradient(w, 0, 2 * side, slope, gradient[0]);
    add_gradient(w, 0, 1, slope, gradient[1]);
    add_gradient(w, 1, 1, slope, gradient[2]);
    add_gradient(w, 1, 2 * side, slope, gradient[3]);
}

/* Returns the energy, which is 0 if the load is not worth keeping. */
static double load_pair(const km_base_pairs *all, const km_base_pair *pair, km_vec3 apart, km_base_pair_load *load)
{
    const km_base_pair_model *model = &all->molecules->parameters.own_pairs.base_pairs;
    const double r = km_norm(apart), offset = r - model->pair_distance.rest;
    *load = (km_base_pair_load){.bead = {pair->bead[0], pair->bead[1]}};
    exponent w = {.value = model->pair_distance.k * offset * offset, .apart = apart, .gradient = load->force};
    for (int base = 0; base < 2; base++) {
        const km_vec3 *own = &all->positions[pair->bead[base]];
        add_gradient(&w, base, 1, (base ? 2 : -2) * model->pair_distance.k * offset / r, apart);
        for (int side = 0; side < 2; side++) {
            if (w.value > NEGLIGIBLE)
                return 0;
            w.to_side[base][side] = km_sub(own[2 * side - 1], own[0]);
            add_angle(&w, model, base, side);
        }
    }
    for (int side = 0; side < 2; side++)
        add_torsion(&w, model, side);
    const double energy = -pair->depth * exp(-w.value);
    for (int base = 0; base < 2; base++)
        for (int place = 0; place < 3; place++)
            load->force[base][place] = km_scale(energy, load->force[base][place]);
    return energy;
}

static void load_part(void *context, int k)
{
    const km_base_pairs *all = context;
    const km_base_pair_model *model = &all->molecules->parameters.own_pairs.base_pairs;
    const double farthest = all->layer->model->cutoff;
    const double nearest = fmax(1e-3, model->pair_distance.rest - sqrt(NEGLIGIBLE / model->pair_distance.k));
    km_base_pair_part *part = &all->parts[k];
    part->n_loads = 0;
    part->energy = 0;
    for (const km_base_pair *pair = part->pairs; pair < part->pairs + part->n_pairs; pair++) {
        const km_vec3 apart =
            km_nearest_image(all->box, km_sub(all->positions[pair->bead[1]], all->positions[pair->bead[0]]));
        const double r2 = km_dot(apart, apart);
        if (r2 >= farthest * farthest || r2 < nearest * nearest)
            continue;
        if (!KM_RESERVE(&part->arena, part->loads, part->n_loads + 1))
            return;
        const double energy = load_pair(all, pair, apart, &part->loads[part->n_loads]);
        part->energy += energy;
        part->n_loads += energy != 0;
    }
}

km_status km_base_pairs_add(km_base_pairs *pairs, const km_vec3 positions[], const km_mat3 *box, km_vec3 forces[],
                            double *energy, km_error *err)
{
    const int n_parts = pairs->layer->list.n_parts;
    pairs->positions = positions;
    pairs->box = box;
    km_run_tasks(pairs->layer->threads, n_parts, load_part, pairs);
    KM_TRY(check_memory(pairs, err));
    for (const km_base_pair_part *part = pairs->parts; part < pairs->parts + n_parts; part++) {
        for (const km_base_pair_load *load = part->loads; load < part->loads + part->n_loads; load++)
            for (int k = 0; k < 6; k++) {
                km_vec3 *force = &forces[load->bead[k / 3] + k % 3 - 1];
                *force = km_add(*force, load->force[k / 3][k % 3]);
            }
        if (energy)
            *energy += part->energy;
    }
    return KM_OK;
}
