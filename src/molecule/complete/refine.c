/* Distance geometry: least squares in distances and signed volumes, from several starts. */
#include "molecule/complete/refine.h"

#include "base/math/random.h"
#include "molecule/elements.h"

#include <string.h>

enum { MAX_TERMS = 256, STARTS = 24, ITERATIONS = 400 };
static const double angle_weight = 0.15, chiral_weight = 0.1, planar_weight = 0.05; /* a bond's is 1 */
static const double base_area = 0.02; /* nm^2, which turns a volume into a height */
static const double good_fit = 0.007; /* nm, for a term of weight 1 */
static const double scatter = 0.12;   /* nm, of later starts */

/* The distance between two rows, or the volume that four span. */
typedef struct term {
    int rows[4];
    bool is_volume;
    double ideal, weight;
} term;

typedef struct fit {
    const km_residue_shape *shape;
    int atoms[KM_MAX_SHAPE_ROWS];
    km_rows present, movable;
    km_vec3 ideal[KM_MAX_SHAPE_ROWS];
    int n_terms;
    term terms[MAX_TERMS];
} fit;

static double measure(const term *t, const km_vec3 at[], km_vec3 gradient[4])
{
    const km_vec3 a = km_sub(at[t->rows[1]], at[t->rows[0]]);
    if (!t->is_volume) {
        const double length = fmax(km_norm(a), 1e-9);
        gradient[1] = km_scale(1 / length, a);
        gradient[0] = km_neg(gradient[1]);
        return length;
    }
    const km_vec3 b = km_sub(at[t->rows[2]], at[t->rows[0]]), c = km_sub(at[t->rows[3]], at[t->rows[0]]);
    gradient[1] = km_scale(1 / base_area, km_cross(b, c));
    gradient[2] = km_scale(1 / base_area, km_cross(c, a));
    gradient[3] = km_scale(1 / base_area, km_cross(a, b));
    gradient[0] = km_neg(km_add(gradient[1], km_add(gradient[2], gradient[3])));
    return km_dot(a, gradient[1]);
}

/* The terms */

static void add_term(fit *f, term t)
{
    km_rows rows = 0;
    km_vec3 gradient[4];
    for (int k = 0; k < (t.is_volume ? 4 : 2); k++)
        rows |= km_row_bit(t.rows[k]);
    t.ideal = measure(&t, f->ideal, gradient);
    if ((rows & f->movable) && f->n_terms < MAX_TERMS)
        f->terms[f->n_terms++] = t;
}

static int list_neighbours(const fit *f, int row, int neighbours[KM_MAX_SHAPE_ROWS])
{
    int count = 0;
    for (int k = 0; k < f->shape->n_rows; k++)
        if (f->shape->rows[row].bonded & f->present & km_row_bit(k))
            neighbours[count++] = k;
    return count;
}

static bool is_planar(const km_shape_row *row)
{
    return (row->element == KM_CARBON || row->element == KM_NITROGEN) && __builtin_popcountll(row->bonded) < 4;
}

/* Keeps the torsions about a double or aromatic bond. */
static void add_planar_terms(fit *f, int first, int second)
{
    const km_shape_row *rows = f->shape->rows;
    int before[KM_MAX_SHAPE_ROWS], after[KM_MAX_SHAPE_ROWS];
    if (!is_planar(&rows[first]) || !is_planar(&rows[second]) || (rows[first].turnable & km_row_bit(second)))
        return;
    const int n_before = list_neighbours(f, first, before), n_after = list_neighbours(f, second, after);
    for (const int *a = before; a < before + n_before; a++)
        for (const int *b = after; b < after + n_after; b++)
            if (*a != second && *b != first) {
                add_term(f, (term){.rows = {*a, *b}, .weight = planar_weight});
                add_term(f, (term){.rows = {first, second, *a, *b}, .is_volume = true, .weight = planar_weight});
            }
}

static void add_terms_at(fit *f, int centre)
{
    int around[KM_MAX_SHAPE_ROWS];
    const int count = list_neighbours(f, centre, around);
    for (int k = 0; k < count; k++) {
        if (around[k] > centre) {
            add_term(f, (term){.rows = {centre, around[k]}, .weight = 1});
            add_planar_terms(f, centre, around[k]);
        }
        for (int other = 0; other < k; other++)
            add_term(f, (term){.rows = {around[other], around[k]}, .weight = angle_weight});
    }
    /* A proline's nitrogen must give way to its CA, whatever phi it is given. */
    const double weight =
        is_planar(&f->shape->rows[centre]) || centre == f->shape->head ? planar_weight / 2 : chiral_weight;
    if (count >= 3)
        add_term(f, (term){.rows = {centre, around[count - 3], around[count - 2], around[count - 1]},
                           .is_volume = true,
                           .weight = weight});
}

static void add_atom(fit *f, const km_atom_origin *origin, int row, int atom)
{
    f->atoms[row] = atom;
    f->present |= km_row_bit(row);
    f->ideal[row] = km_ideal_position(origin, row);
}

static void list_atoms(fit *f, const km_structure *s, const km_atom_origin origins[], const bool are_placed[],
                       int residue)
{
    const km_residue *r = &s->residues[residue];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
        const km_atom_origin *origin = &origins[i];
        if (!origin->shape || !are_placed[i] || s->atoms[i].element == KM_HYDROGEN)
            continue;
        f->shape = origin->shape;
        add_atom(f, origin, origin->row, i);
        f->movable |= origin->missing ? km_row_bit(origin->row) : 0;
        const int beyond = origin->row == f->shape->head ? 1 : origin->row == f->shape->tail ? f->shape->next : -1;
        for (int k = s->first_neighbour[i]; beyond >= 0 && k < s->first_neighbour[i + 1]; k++)
            if (s->atoms[s->neighbours[k]].residue != residue && are_placed[s->neighbours[k]])
                add_atom(f, origin, beyond, s->neighbours[k]);
    }
}

/* The search */

/* Half the weighted sum of squares. *worst is the largest of its roots. */
static double misfit(const fit *f, const km_vec3 at[], km_vec3 gradient[], double *worst)
{
    double sum = 0, largest = 0;
    memset(gradient, 0, KM_MAX_SHAPE_ROWS * sizeof *gradient);
    for (const term *t = f->terms; t < f->terms + f->n_terms; t++) {
        km_vec3 slopes[4];
        const double error = measure(t, at, slopes) - t->ideal;
        sum += t->weight * error * error / 2;
        largest = fmax(largest, t->weight * error * error);
        for (int k = 0; k < (t->is_volume ? 4 : 2); k++)
            gradient[t->rows[k]] = km_add_scaled(gradient[t->rows[k]], t->weight * error, slopes[k]);
    }
    *worst = sqrt(largest);
    return sum;
}

/* Gradient descent with momentum. */
static double descend(const fit *f, km_vec3 at[], double *worst)
{
    const double momentum = 0.9, rate = 0.3, longest_step = 0.02;
    km_vec3 gradient[KM_MAX_SHAPE_ROWS], steps[KM_MAX_SHAPE_ROWS] = {{0}};
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        misfit(f, at, gradient, worst);
        for (int row = 0; row < f->shape->n_rows; row++) {
            if (!(f->movable & km_row_bit(row)))
                continue;
            const km_vec3 step = km_add_scaled(km_scale(momentum, steps[row]), -rate, gradient[row]);
            steps[row] = km_scale(longest_step / fmax(longest_step, km_norm(step)), step);
            at[row] = km_add(at[row], steps[row]);
        }
    }
    return misfit(f, at, gradient, worst);
}

static void search(const fit *f, km_vec3 best[])
{
    km_vec3 at[KM_MAX_SHAPE_ROWS], gradient[KM_MAX_SHAPE_ROWS];
    km_random random = {0};
    double worst, worst_of_best, least = misfit(f, best, gradient, &worst_of_best);
    for (int start = 0; start < STARTS && worst_of_best > good_fit; start++) {
        memcpy(at, best, sizeof at);
        for (int row = 0; start > 0 && row < f->shape->n_rows; row++)
            if (f->movable & km_row_bit(row))
                at[row] = km_add_scaled(at[row], scatter, km_random_vector(&random));
        const double found = descend(f, at, &worst);
        if (found < 0.95 * least) { /* a fit that is hardly better is not worth leaving the first for */
            least = found;
            worst_of_best = worst;
            memcpy(best, at, sizeof at);
        }
    }
}

void km_refine_residue(km_structure *s, const km_atom_origin origins[], const bool are_placed[], int residue)
{
    fit f = {0};
    list_atoms(&f, s, origins, are_placed, residue);
    if (!f.movable)
        return;
    km_vec3 at[KM_MAX_SHAPE_ROWS] = {{0}};
    for (int row = 0; row < f.shape->n_rows; row++)
        if (f.present & km_row_bit(row)) {
            at[row] = s->positions[f.atoms[row]];
            add_terms_at(&f, row);
        }
    search(&f, at);
    for (int row = 0; row < f.shape->n_rows; row++)
        if (f.movable & km_row_bit(row))
            s->positions[f.atoms[row]] = at[row];
}
