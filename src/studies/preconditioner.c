/* The factor is L D L', in blocks of three by three. Atoms are eliminated in the reverse of a breadth-first walk, which
 * leaves no fill outside rings and loops. */
#include "studies/preconditioner.h"

#include "base/math/angles.h"

#include <string.h>

#define BOND_STIFFNESS 3e5F        /* kJ/mol/nm^2 */
#define ANGLE_STIFFNESS 500.0F     /* kJ/mol/rad^2 */
#define LEAST_TORSION_STIFFNESS 15 /* likewise */
#define TETHER 1e4                 /* kJ/mol/nm^2 */
#define STIFFEST 1e7               /* likewise */
#define LONGEST_BOND 0.24          /* nm */
#define CLASH_RANGE 0.03           /* nm: an atom's force over this is the stiffness of a clash that it may be in */

enum { MOST_BLOCKS_PER_ATOM = 40 }; /* on average; proteins and nucleic acids have under ten */

/* A bond, an angle or a torsion. */
typedef struct term {
    int n_atoms, atom[4];
    float stiffness;
} term;

struct km_preconditioner {
    int count, n_terms;
    term *terms;
    int *column_of_atom;  /* -1 for a fixed or virtual one */
    int *atom, *particle; /* of each column */
    /* Column j has rows[first[j]] up to first[j + 1], rising from j itself. */
    int *first, *rows;
    km_mat3 *blocks; /* once factored, the inverse of D and then L */
    km_vec3 *solution;
};

/* The pattern */

static void order_columns(km_preconditioner *p, const km_system *system)
{
    const km_structure *s = &system->molecules->structure;
    for (int i = 0; i < s->n_atoms; i++)
        p->column_of_atom[i] = -1;
    int end = p->count;
    for (int k = 0, next = end - 1; k < p->count; k++) {
        const int root = system->cut.free_atoms[k];
        if (p->column_of_atom[root] < 0)
            p->atom[p->column_of_atom[root] = --end] = root;
        for (; next >= end; next--) {
            const int atom = p->atom[next];
            p->particle[next] = ~system->carrier_of_atom[atom];
            for (int n = s->first_neighbour[atom]; n < s->first_neighbour[atom + 1]; n++) {
                const int other = s->neighbours[n];
                if (p->column_of_atom[other] < 0 && system->cut.owner[other] < 0 && !s->atoms[other].is_virtual)
                    p->atom[p->column_of_atom[other] = --end] = other;
            }
        }
    }
}

/* The first column that a term touches, or the count of them if it is fixed. */
static int first_column(const km_preconditioner *p, const term *t)
{
    int first = p->count;
    for (int a = 0; a < t->n_atoms; a++) {
        const int column = p->column_of_atom[t->atom[a]];
        first = column >= 0 && column < first ? column : first;
    }
    return first;
}

static void list_term(km_preconditioner *p, const km_structure *s, km_arena *arena, term t)
{
    for (int a = 0; a < t.n_atoms; a++)
        if (s->atoms[t.atom[a]].is_virtual)
            return;
    if (first_column(p, &t) < p->count && KM_RESERVE(arena, p->terms, p->n_terms + 1))
        p->terms[p->n_terms++] = t;
}

/* Bonds and angles differ too little to matter here, so they are taken from the graph, whatever their forms. Of the
 * torsions, only those that keep a group flat are stiffer than the tether. */
static void list_terms(km_preconditioner *p, const km_molecules *molecules, km_arena *arena)
{
    const km_structure *s = &molecules->structure;
    for (int centre = 0; centre < s->n_atoms; centre++)
        for (int n = s->first_neighbour[centre]; n < s->first_neighbour[centre + 1]; n++) {
            if (s->neighbours[n] > centre)
                list_term(p, s, arena, (term){2, {centre, s->neighbours[n]}, BOND_STIFFNESS});
            for (int m = s->first_neighbour[centre]; m < n; m++)
                list_term(p, s, arena, (term){3, {s->neighbours[n], centre, s->neighbours[m]}, ANGLE_STIFFNESS});
        }
    for (int k = 0; k < molecules->parameters.n_torsions; k++) {
        const km_torsion_term *t = &molecules->parameters.torsions[k];
        const float stiffness = (float)(fabs(t->k) * t->periodicity * t->periodicity);
        if (stiffness >= LEAST_TORSION_STIFFNESS)
            list_term(p, s, arena, (term){4, {t->atom[0], t->atom[1], t->atom[2], t->atom[3]}, stiffness});
    }
}

typedef struct pattern {
    km_preconditioner *p;
    km_arena scratch;
    int column, *rows;               /* the column at hand, and the rows of all so far */
    int *listed_in;                  /* for each row, one more than the last column that has it */
    int *first_child, *next_sibling; /* the elimination tree; columns count from 1 */
    int *first_term, *next_term;     /* by their first columns; terms count from 1 */
} pattern;

static void add_row(pattern *w, int row)
{
    if (row < w->column || w->listed_in[row] == w->column + 1)
        return;
    w->listed_in[row] = w->column + 1;
    int place = w->p->first[w->column + 1]++;
    for (; place > w->p->first[w->column] && w->rows[place - 1] > row; place--)
        w->rows[place] = w->rows[place - 1];
    w->rows[place] = row;
}

/* A column has the atoms of the terms that start in it, and the rows of the columns that are eliminated into it. */
static void list_rows(pattern *w)
{
    const km_preconditioner *p = w->p;
    const int j = w->column;
    p->first[j + 1] = p->first[j];
    add_row(w, j);
    for (int t = w->first_term[j] - 1; t >= 0; t = w->next_term[t] - 1)
        for (int a = 0; a < p->terms[t].n_atoms; a++)
            add_row(w, p->column_of_atom[p->terms[t].atom[a]]);
    for (int child = w->first_child[j] - 1; child >= 0; child = w->next_sibling[child] - 1)
        for (int k = p->first[child]; k < p->first[child + 1]; k++)
            add_row(w, w->rows[k]);
    if (p->first[j + 1] - p->first[j] > 1) {
        const int parent = w->rows[p->first[j] + 1];
        w->next_sibling[j] = w->first_child[parent];
        w->first_child[parent] = j + 1;
    }
}

/* False if the factor would be too dense, or if the arena fails. */
static bool find_pattern(km_preconditioner *p, km_arena *arena)
{
    pattern w = {.p = p};
    w.listed_in = KM_NEW(&w.scratch, int, p->count);
    w.first_child = KM_NEW(&w.scratch, int, p->count);
    w.next_sibling = KM_NEW(&w.scratch, int, p->count);
    w.first_term = KM_NEW(&w.scratch, int, p->count);
    w.next_term = KM_NEW(&w.scratch, int, p->n_terms);
    for (int t = 0; !w.scratch.failed && t < p->n_terms; t++) {
        int *first = &w.first_term[first_column(p, &p->terms[t])];
        w.next_term[t] = *first;
        *first = t + 1;
    }
    bool is_sparse = true;
    for (; is_sparse && !w.scratch.failed && w.column < p->count; w.column++) {
        if (KM_RESERVE(&w.scratch, w.rows, (size_t)p->first[w.column] + (size_t)p->count))
            list_rows(&w);
        is_sparse = p->first[w.column + 1] / MOST_BLOCKS_PER_ATOM < p->count;
    }
    arena->failed |= w.scratch.failed;
    if (is_sparse && !arena->failed) {
        p->rows = KM_NEW(arena, int, p->first[p->count]);
        p->blocks = KM_NEW(arena, km_mat3, p->first[p->count]);
    }
    if (p->rows)
        memcpy(p->rows, w.rows, (size_t)p->first[p->count] * sizeof *p->rows);
    km_arena_free(&w.scratch);
    return is_sparse && !arena->failed;
}

/* A coarse-grained model's bonds are longer, and a hundred times softer. */
static bool has_chemical_bonds(const km_structure *s)
{
    int n_short = 0;
    for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++)
        n_short += km_distance(s->positions[bond->atom[0]], s->positions[bond->atom[1]]) < LONGEST_BOND;
    return n_short > 0.9 * s->n_bonds;
}

km_preconditioner *km_preconditioner_create(const km_system *system, km_arena *arena)
{
    const int count = system->tree.n_particles;
    if (count == 0 || system->tree.particle_u > 0 || !has_chemical_bonds(&system->molecules->structure))
        return NULL;
    km_preconditioner *p = KM_NEW(arena, km_preconditioner, 1);
    if (!p)
        return NULL;
    *p = (km_preconditioner){.count = count,
                             .column_of_atom = KM_NEW(arena, int, system->n_atoms),
                             .atom = KM_NEW(arena, int, count),
                             .particle = KM_NEW(arena, int, count),
                             .first = KM_NEW(arena, int, count + 1),
                             .solution = KM_NEW(arena, km_vec3, count)};
    if (arena->failed)
        return NULL;
    order_columns(p, system);
    list_terms(p, system->molecules, arena);
    return find_pattern(p, arena) ? p : NULL;
}

/* The numbers */

KM_INLINE void find_gradient(const term *t, int n, const km_vec3 x[], km_vec3 gradient[4])
{
    const km_vec3 first = km_sub(x[t->atom[1]], x[t->atom[0]]);
    if (n == 2) {
        gradient[1] = km_scale(1 / sqrt(km_dot(first, first) + KM_TINY), first);
        gradient[0] = km_neg(gradient[1]);
        return;
    }
    const km_vec3 second = km_sub(x[t->atom[2]], x[t->atom[1]]);
    if (n == 3) {
        const km_bend bend = km_measure_bend(km_neg(first), second);
        gradient[0] = bend.by_first;
        gradient[1] = km_neg(km_add(bend.by_first, bend.by_last));
        gradient[2] = bend.by_last;
        return;
    }
    const km_dihedral dihedral = km_measure_dihedral(first, second, km_sub(x[t->atom[3]], x[t->atom[2]]));
    km_dihedral_gradient(&dihedral, 1, gradient);
}

/* Adds its stiffness times the outer product of its gradient. A torsion about a nearly straight angle has no bound on
 * that, and would drown the tether in rounding. */
KM_INLINE void add_term(km_preconditioner *p, const term *t, int n, const km_vec3 x[])
{
    km_vec3 gradient[4] = {0};
    find_gradient(t, n, x, gradient);
    double squares = 0;
    for (int a = 0; a < n; a++)
        squares += km_dot(gradient[a], gradient[a]);
    const double stiffness = t->stiffness * squares > STIFFEST ? STIFFEST / squares : t->stiffness;
#pragma GCC unroll 4
    for (int i = 0; i < n; i++)
#pragma GCC unroll 4
        for (int j = 0; j <= i; j++) {
            const bool is_lower = p->column_of_atom[t->atom[i]] >= p->column_of_atom[t->atom[j]];
            const int a = is_lower ? i : j, b = is_lower ? j : i;
            const int row = p->column_of_atom[t->atom[a]], column = p->column_of_atom[t->atom[b]];
            if (column < 0)
                continue;
            int k = p->first[column];
            while (p->rows[k] != row)
                k++;
            km_vec3 *block = p->blocks[k].row;
            const km_vec3 left = km_scale(stiffness, gradient[a]);
            block[0] = km_add_scaled(block[0], left.x, gradient[b]);
            block[1] = km_add_scaled(block[1], left.y, gradient[b]);
            block[2] = km_add_scaled(block[2], left.z, gradient[b]);
        }
}

KM_INLINE km_mat3 inverse_of_symmetric(km_mat3 A)
{
    const km_vec3 first = km_cross(A.row[1], A.row[2]);
    const double scale = 1 / km_dot(A.row[0], first);
    return (km_mat3){{km_scale(scale, first), km_scale(scale, km_cross(A.row[2], A.row[0])),
                      km_scale(scale, km_cross(A.row[0], A.row[1]))}};
}

static void eliminate(km_preconditioner *p, int j)
{
    const int begin = p->first[j], end = p->first[j + 1];
    const km_mat3 inverse = p->blocks[begin] = inverse_of_symmetric(p->blocks[begin]);
    for (int a = begin + 1; a < end; a++) {
        const km_mat3 L = km_mat3_multiply(p->blocks[a], inverse), transposed = km_mat3_transpose(L);
        for (int b = a, k = p->first[p->rows[a]]; b < end; b++) {
            while (p->rows[k] != p->rows[b])
                k++;
            const km_mat3 product = km_mat3_multiply(p->blocks[b], transposed);
            for (int r = 0; r < 3; r++)
                p->blocks[k].row[r] = km_sub(p->blocks[k].row[r], product.row[r]);
        }
        p->blocks[a] = L;
    }
}

void km_preconditioner_factor(km_preconditioner *p, const km_vec3 positions[], const km_vec3 gradient[])
{
    memset(p->blocks, 0, (size_t)p->first[p->count] * sizeof *p->blocks);
    for (int j = 0; j < p->count; j++)
        p->blocks[p->first[j]] =
            km_sym3_full(km_sym3_diagonal(TETHER + km_norm(gradient[p->particle[j]]) / CLASH_RANGE));
    for (int k = 0; k < p->n_terms; k++) {
        const term *t = &p->terms[k];
        if (t->n_atoms == 2)
            add_term(p, t, 2, positions);
        else if (t->n_atoms == 3)
            add_term(p, t, 3, positions);
        else
            add_term(p, t, 4, positions);
    }
    for (int j = 0; j < p->count; j++)
        eliminate(p, j);
}

void km_preconditioner_solve(const km_preconditioner *p, km_vec3 particles[])
{
    km_vec3 *x = p->solution;
    for (int j = 0; j < p->count; j++)
        x[j] = particles[p->particle[j]];
    for (int j = 0; j < p->count; j++) {
        const km_vec3 own = x[j];
        for (int k = p->first[j] + 1; k < p->first[j + 1]; k++)
            x[p->rows[k]] = km_sub(x[p->rows[k]], km_mat3_apply(p->blocks[k], own));
        x[j] = km_mat3_apply(p->blocks[p->first[j]], own);
    }
    for (int j = p->count - 1; j >= 0; j--) {
        km_vec3 own = x[j];
        for (int k = p->first[j] + 1; k < p->first[j + 1]; k++)
            own = km_sub(own, km_mat3_apply_transposed(p->blocks[k], x[p->rows[k]]));
        particles[p->particle[j]] = x[j] = own;
    }
}
