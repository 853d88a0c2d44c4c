#include "multibody/factor/fronts.h"

#include <string.h>

/* A pivot below this share of its group's size is rounding noise. It is the square of how far, in radians, rows must
 * differ to count as independent. */
#define ZERO_PIVOT 1e-11

/* L += scale y y' */
static void add_outer(double *restrict L, int n, double scale, const double *restrict y)
{
    for (int i = 0; i < n; L += ++i)
        for (int j = 0; j <= i; j++)
            L[j] += scale * y[i] * y[j];
}

static void take_in_children(km_factor *factor, const km_elimination_plan *plan, const km_front *front)
{
    double *L = factor->matrix + front->matrix;
    km_spatial *K = factor->wrenches + front->wrenches;
    const int present = front->in_place ? plan->fronts[front->first_child].n_open : 0;
    if (present < front->n_rows) {
        memset(L + km_triangle(present), 0, (km_triangle(front->n_rows) - km_triangle(present)) * sizeof *L);
        memset(K + present, 0, (size_t)(front->n_rows - present) * sizeof *K);
    }
    for (int c = front->in_place ? -1 : front->first_child; c >= 0; c = plan->fronts[c].next_sibling) {
        const km_front *child = &plan->fronts[c];
        const double *from = factor->matrix + child->matrix;
        const int *place = child->next_place;
        for (int i = 0; i < child->n_open; i++) {
            K[place[i]] = km_spatial_add(K[place[i]], factor->wrenches[child->wrenches + (size_t)i]);
            for (int j = 0; j <= i; j++)
                L[km_element(place[i], place[j])] += *from++;
        }
    }
}

static void take_in_ends(km_factor *factor, const km_kinematics *kin, const km_front *front)
{
    double *L = factor->matrix + front->matrix;
    km_spatial *K = factor->wrenches + front->wrenches;
    for (int e = 0; e < front->n_ends; e++) {
        const km_row_end *end = &front->ends[e];
        const km_spatial G = kin->row_G[end->row][end->side];
        if (!km_is_particle(end->carrier)) {
            K[end->place] = km_spatial_add(K[end->place], G);
            continue;
        }
        const km_vec3 response = km_scale(kin->tree->particle_inverse_mass[~end->carrier], G.linear);
        factor->group_size[kin->tree->plan->row_group[end->row]] += km_dot(response, G.linear);
        for (int o = e; o >= 0 && front->ends[o].carrier == end->carrier; o--) {
            const km_row_end *other = &front->ends[o];
            L[km_element(end->place, other->place)] += km_dot(response, kin->row_G[other->row][other->side].linear);
        }
    }
}

/* The closing row with the largest pivot for its size, or -1 if all that remain are redundant. */
static int choose_pivot(const km_factor *factor, const km_elimination_plan *plan, const km_front *front, double least)
{
    int best = -1;
    double best_share = least > ZERO_PIVOT ? least : ZERO_PIVOT;
    for (int i = front->n_open; i < front->n_rows; i++) {
        const double pivot = factor->matrix[front->matrix + km_element(i, i)];
        const double size = factor->group_size[plan->row_group[front->rows[i]]];
        if (!factor->eliminated[front->rows[i]] && size > 0 && pivot > best_share * size) {
            best_share = pivot / size;
            best = i;
        }
    }
    return best;
}

km_sym6 km_front_close(km_factor *factor, const km_kinematics *kin, int index, km_factor_options options)
{
    const km_elimination_plan *plan = kin->tree->plan;
    const km_front *front = &plan->fronts[index];
    take_in_children(factor, plan, front);
    take_in_ends(factor, kin, front);

    double *L = factor->matrix + front->matrix;
    km_spatial *K = factor->wrenches + front->wrenches;
    for (int i = front->n_open; i < front->n_rows; i++)
        L[km_element(i, i)] += options.damping;

    km_sym6 stiffening = {0};
    const int most = options.keep_rank ? factor->front_rank[index] : front->n_rows - front->n_open;
    int rank = 0;
    for (int p; rank < most && (p = choose_pivot(factor, plan, front, options.least_pivot)) >= 0; rank++) {
        const double diagonal = L[km_element(p, p)];
        const km_pivot pivot = {front->rows[p], 1 / diagonal, K[p]};
        factor->pivots[front->first_pivot + rank] = pivot;
        factor->eliminated[pivot.row] = true;
        double *column = km_pivot_column(factor, front, rank);
        for (int i = 0; i < front->n_rows; i++)
            column[i] = factor->eliminated[front->rows[i]] ? 0 : L[km_element(i, p)] * pivot.inverse;
        add_outer(L, front->n_rows, -diagonal, column);
        if (index >= plan->first_junction)
            continue;
        for (int i = 0; i < front->n_rows; i++)
            K[i] = km_spatial_add_scaled(K[i], -column[i], pivot.K);
        stiffening = km_sym6_add(stiffening, km_sym6_outer(km_spatial_scale(pivot.inverse, pivot.K), pivot.K));
    }
    factor->front_rank[index] = rank;

    return stiffening;
}

/* A distance is alone in its group, so it would count as independent however nearly it lay across the motion of its
 * ends. It is therefore also measured against how far the joint moves its end in any direction. */
static void size_distances(km_factor *factor, const km_kinematics *kin, const km_front *front, int body)
{
    const km_joint *joint = &kin->tree->joints[body];
    for (const km_row_end *end = front->ends; end < front->ends + front->n_ends; end++) {
        if (kin->tree->constraints[end->constraint].type != KM_CONSTRAINT_DISTANCE)
            continue;
        const km_vec3 arm =
            km_mat3_apply(kin->X_GB[body].R, kin->constraint_shapes[end->constraint].frame[end->side].p);
        for (int j = joint->first_u; j < joint->first_u + joint->nu; j++) {
            const km_vec3 moved = km_motion_outward(kin->S[j], arm).linear;
            factor->group_size[end->row] += factor->inverse_D[j] * km_dot(moved, moved);
        }
    }
}

void km_front_cross_joint(km_factor *factor, const km_kinematics *kin, int body)
{
    const km_elimination_plan *plan = kin->tree->plan;
    const km_front *front = &plan->fronts[plan->front_of_body[body]];
    const km_joint *joint = &kin->tree->joints[body];
    km_spatial *K = factor->wrenches + front->wrenches;
    if (front->n_ends > 0)
        size_distances(factor, kin, front, body);
    for (int j = joint->nu - 1; j >= 0; j--) {
        const km_spatial S = kin->S[joint->first_u + j], gain = factor->gain[joint->first_u + j];
        const double inverse_D = factor->inverse_D[joint->first_u + j];
        double *y = km_joint_column(factor, front, j);
        for (int i = 0; i < front->n_open; i++) {
            y[i] = km_spatial_dot(S, K[i]);
            /* The second term gives a scale to a row on which every joint acts only through rounding. */
            factor->group_size[plan->row_group[front->rows[i]]] +=
                inverse_D * (y[i] * y[i] + 1e-12 * km_spatial_dot(K[i], K[i]));
            K[i] = km_spatial_add_scaled(K[i], -y[i], gain);
        }
        add_outer(factor->matrix + front->matrix, front->n_open, inverse_D, y);
    }
    for (int i = 0; i < front->n_open; i++)
        K[i] = km_wrench_inward(K[i], kin->placements[body].from_parent);
}

static void subtract_from_rows(double b[], const int rows[], int n, double scale, const double column[])
{
    for (int i = 0; i < n; i++)
        b[rows[i]] -= scale * column[i];
}

static double dot_with_rows(const double multipliers[], const int rows[], int n, const double column[])
{
    double sum = 0;
    for (int i = 0; i < n; i++)
        sum += column[i] * multipliers[rows[i]];
    return sum;
}

km_spatial km_front_reduce_rows(const km_factor *factor, const km_tree *tree, int index, km_spatial Z, double b[])
{
    const km_front *front = &tree->plan->fronts[index];
    for (int p = 0; p < factor->front_rank[index]; p++) {
        const km_pivot *pivot = &factor->pivots[front->first_pivot + p];
        Z = km_spatial_add_scaled(Z, b[pivot->row] * pivot->inverse, pivot->K);
        subtract_from_rows(b, front->rows, front->n_rows, b[pivot->row], km_pivot_column(factor, front, p));
    }
    return Z;
}

void km_front_reduce_joint(const km_factor *factor, const km_tree *tree, int body, km_problem *problem)
{
    const km_front *front = &tree->plan->fronts[tree->plan->front_of_body[body]];
    const km_joint *joint = &tree->joints[body];
    for (int j = 0; j < joint->nu; j++)
        subtract_from_rows(problem->b, front->rows, front->n_open, problem->x[joint->first_u + j],
                           km_joint_column(factor, front, j));
}

void km_front_expand_joint(const km_factor *factor, const km_tree *tree, int body, km_problem *problem)
{
    const km_front *front = &tree->plan->fronts[tree->plan->front_of_body[body]];
    const km_joint *joint = &tree->joints[body];
    for (int j = 0; j < joint->nu; j++)
        problem->x[joint->first_u + j] +=
            factor->inverse_D[joint->first_u + j] *
            dot_with_rows(problem->multipliers, front->rows, front->n_open, km_joint_column(factor, front, j));
}

void km_front_expand_rows(const km_factor *factor, const km_tree *tree, int index, km_spatial A, km_problem *problem)
{
    const km_front *front = &tree->plan->fronts[index];
    for (int p = factor->front_rank[index] - 1; p >= 0; p--) {
        const km_pivot *pivot = &factor->pivots[front->first_pivot + p];
        problem->multipliers[pivot->row] =
            (problem->b[pivot->row] - km_spatial_dot(pivot->K, A)) * pivot->inverse -
            dot_with_rows(problem->multipliers, front->rows, front->n_rows, km_pivot_column(factor, front, p));
    }
}

void km_junctions_solve(const km_factor *factor, const km_kinematics *kin, km_problem *problem)
{
    const km_tree *tree = kin->tree;
    const km_elimination_plan *plan = tree->plan;
    km_vec3 *x = KM_PARTICLES_OF_U(tree, problem->x);
    for (int f = plan->first_junction; f < plan->n_fronts; f++) {
        for (int e = 0; e < plan->fronts[f].n_ends; e++) {
            const km_row_end *end = &plan->fronts[f].ends[e];
            problem->b[end->row] -= km_dot(kin->row_G[end->row][end->side].linear, x[~end->carrier]);
        }
        km_front_reduce_rows(factor, tree, f, (km_spatial){0}, problem->b);
    }

    for (int f = plan->n_fronts - 1; f >= plan->first_junction; f--) {
        km_front_expand_rows(factor, tree, f, (km_spatial){0}, problem);
        for (int e = 0; e < plan->fronts[f].n_ends; e++) {
            const km_row_end *end = &plan->fronts[f].ends[e];
            const double scale = problem->multipliers[end->row] * tree->particle_inverse_mass[~end->carrier];
            x[~end->carrier] = km_add_scaled(x[~end->carrier], scale, kin->row_G[end->row][end->side].linear);
        }
    }
}
