#include "forces/custom/custom_terms.h"

#include "base/math/box.h"
#include "base/math/colvars.h"

#include <string.h>

enum { MOST_ATOMS = 4 };

typedef struct batch {
    int first, count;
    double value[KM_BATCH];
    km_vec3 gradient[KM_BATCH][MOST_ATOMS];
} batch;

KM_INLINE void measure(const km_custom_terms *terms, int n_atoms, const km_configuration *now, batch *b)
{
    for (int k = 0, place = b->first * n_atoms; k < b->count; k++, place += n_atoms) {
        const int *atom = terms->atoms + place;
        km_vec3 legs[MOST_ATOMS - 1];
        for (int a = 1; a < n_atoms; a++) {
            legs[a - 1] = km_sub(now->positions[atom[a]], now->positions[atom[a - 1]]);
            if (terms->edges)
                legs[a - 1] = km_add(
                    legs[a - 1], km_box_shift(now->box, km_sub(terms->edges[place + a], terms->edges[place + a - 1])));
        }
        b->value[k] = km_internal_coordinate(n_atoms, legs, b->gradient[k]);
    }
}

static km_status refuse_term(const km_custom_terms *terms, int term, double value, km_error *err)
{
    const int *atom = terms->atoms + (size_t)term * (size_t)terms->n_atoms;
    return km_fail(err, KM_ERR_NUMERIC, "a custom energy or its slope is not finite at %s = %g, from %s to %s",
                   terms->n_atoms == 2 ? "r" : "theta", value, km_atom_label(terms->structure, atom[0]).text,
                   km_atom_label(terms->structure, atom[terms->n_atoms - 1]).text);
}

KM_INLINE km_status add_all(const km_custom_terms *terms, int n_atoms, const double uniform[],
                            const km_configuration *now, km_batch_values scratch[], km_vec3 forces[], double *energy,
                            km_error *err)
{
    batch b;
    double total = 0;
    km_column columns[KM_MOST_VARIABLES];
    columns[0] = (km_column){b.value, false};
    for (int p = 0; p < terms->n_uniform; p++)
        columns[1 + p] = (km_column){&uniform[p], true};
    for (b.first = 0; b.first < terms->count; b.first += KM_BATCH) {
        b.count = terms->count - b.first < KM_BATCH ? terms->count - b.first : KM_BATCH;
        measure(terms, n_atoms, now, &b);
        for (int p = 0; p < terms->n_own; p++)
            columns[1 + terms->n_uniform + p] =
                (km_column){terms->own + (size_t)p * (size_t)terms->count + b.first, false};
        km_expression_slopes(&terms->energy, columns, b.count, scratch);
        const int *atom = terms->atoms + (size_t)b.first * (size_t)n_atoms;
        for (int k = 0; k < b.count; k++) {
            const double slope = scratch->slope[k];
            if (!isfinite(scratch->value[k] + slope))
                return refuse_term(terms, b.first + k, b.value[k], err);
            total += scratch->value[k];
            for (int a = 0; a < n_atoms; a++, atom++)
                forces[*atom] = km_add_scaled(forces[*atom], -slope, b.gradient[k][a]);
        }
    }
    *energy += total;
    return KM_OK;
}

km_status km_custom_terms_add(const km_custom_terms *terms, const double uniform[], const km_configuration *now,
                              km_batch_values scratch[], km_vec3 forces[], double *energy, km_error *err)
{
    if (terms->n_atoms == 2)
        return add_all(terms, 2, uniform, now, scratch, forces, energy, err);
    if (terms->n_atoms == 3)
        return add_all(terms, 3, uniform, now, scratch, forces, energy, err);
    return add_all(terms, 4, uniform, now, scratch, forces, energy, err);
}

typedef struct path_search {
    const km_structure *structure;
    const bool *chosen;
    int n_atoms, path[MOST_ATOMS], count, *atoms;
    km_arena *arena;
} path_search;

static void extend_path(path_search *p, int length, int atom)
{
    const km_structure *s = p->structure;
    bool is_new = p->chosen[atom] && !s->atoms[atom].is_virtual && !p->arena->failed;
    for (int k = 0; k < length; k++)
        is_new &= p->path[k] != atom;
    if (!is_new)
        return;
    p->path[length++] = atom;
    const size_t used = (size_t)p->count * (size_t)length;
    if (length < p->n_atoms && length < MOST_ATOMS) {
        for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
            extend_path(p, length, s->neighbours[k]);
    } else if (p->path[0] < atom && KM_RESERVE(p->arena, p->atoms, used + MOST_ATOMS)) {
        memcpy(p->atoms + used, p->path, sizeof p->path);
        p->count++;
    }
}

bool km_list_bonded_paths(const km_structure *structure, const bool chosen[], int n_atoms, km_arena *arena, int **atoms,
                          int *count)
{
    path_search p = {.structure = structure, .chosen = chosen, .n_atoms = n_atoms, .arena = arena};
    for (int i = 0; i < structure->n_atoms; i++)
        extend_path(&p, 0, i);
    *atoms = p.atoms, *count = p.count;
    return !arena->failed;
}
