#include "multibody/tree.h"

#include "multibody/elimination.h"
#include "multibody/rigid_water.h"

#include <stdlib.h>
#include <string.h>

bool km_tree_reserve(km_tree *tree, int n_bodies, int n_particles, int n_constraints)
{
    *tree = (km_tree){.n_bodies = n_bodies, .n_particles = n_particles, .n_constraints = n_constraints};
    tree->joints = KM_NEW(&tree->arena, km_joint, n_bodies);
    tree->particle_mass = KM_NEW(&tree->arena, double, n_particles);
    tree->particle_inverse_mass = KM_NEW(&tree->arena, double, n_particles);
    tree->constraints = KM_NEW(&tree->arena, km_constraint, n_constraints);
    tree->tied = KM_NEW(&tree->arena, int, n_particles);
    return !tree->arena.failed;
}

static void number_joints(km_tree *tree)
{
    for (int k = 1; k < tree->n_bodies; k++) {
        km_joint *joint = &tree->joints[k];
        joint->first_q = tree->particle_q;
        joint->first_u = tree->particle_u;
        joint->nu = km_mobilizer_u_count(joint->kind);
        joint->only_turns = km_mobilizer_turn_count(joint->kind) == joint->nu;
        tree->particle_q += km_mobilizer_q_count(joint->kind);
        tree->particle_u += joint->nu;
    }
    for (int k = tree->n_bodies - 1; k > 0; k--) {
        km_joint *parent = &tree->joints[tree->joints[k].parent];
        tree->joints[k].is_last_child = !parent->has_children;
        parent->has_children = true;
    }
    tree->nq = tree->particle_q + 3 * tree->n_particles;
    tree->nu = tree->particle_u + 3 * tree->n_particles;
}

/* Needs `tied` to count each particle's constraints, and takes the waters' counts out of it. */
static void confirm_waters(km_tree *tree)
{
    int count = 0;
    for (; count < tree->n_waters; count++) {
        const km_constraint *constraints = tree->constraints + tree->n_constraints - 3 * (ptrdiff_t)(count + 1);
        const int apex = ~constraints[0].end[0], left = ~constraints[0].end[1], right = ~constraints[1].end[1];
        if (tree->tied[apex] + tree->tied[left] + tree->tied[right] != 6 ||
            tree->particle_mass[left] != tree->particle_mass[right])
            break;
        tree->tied[apex] = tree->tied[left] = tree->tied[right] = 0;
    }
    tree->n_waters = count;
    tree->n_planned_constraints = tree->n_constraints - 3 * count;
    tree->n_planned_rows = tree->n_rows - 3 * count;
    const km_instruction_set set = km_instruction_set_in_use();
    tree->water_kernel = KM_KERNEL_FOR(set, km_rigid_water_kernels);
}

static void number_constraints(km_tree *tree)
{
    static const int rows[] = {
        [KM_CONSTRAINT_DISTANCE] = 1, [KM_CONSTRAINT_BALL] = 3, [KM_CONSTRAINT_WELD] = 6, [KM_CONSTRAINT_PIN] = 5};
    for (int l = 0; l < tree->n_constraints; l++) {
        km_constraint *constraint = &tree->constraints[l];
        constraint->first_row = tree->n_rows;
        constraint->n_rows = rows[constraint->type];
        tree->n_rows += constraint->n_rows;
        for (int side = 0; side < 2; side++)
            if (km_is_particle(constraint->end[side]))
                tree->tied[~constraint->end[side]]++;
    }
    confirm_waters(tree);
    for (int p = 0; p < tree->n_particles; p++) /* from counts to a list, in place */
        if (tree->tied[p])
            tree->tied[tree->n_tied++] = p;
}

static void raise_to(int *value, int least) { *value = *value > least ? *value : least; }

/* Sets, for each of these bodies, the last of them that must be in its part: the last that a joint or a constraint
 * joins to it, or to a body of the trunk that it is joined to. The first round finds those of the trunk. */
static void find_reach(const km_tree *tree, km_span bodies, int reach[])
{
    memset(reach, 0, (size_t)bodies.end * sizeof *reach);
    for (int round = 0; round < 2; round++)
        for (int k = bodies.begin; k < bodies.end + tree->n_planned_constraints; k++) {
            const km_carrier joint[2] = {k < bodies.end ? tree->joints[k].parent : 0, k};
            const km_carrier *end = k < bodies.end ? joint : tree->constraints[k - bodies.end].end;
            const km_carrier first = end[end[0] > end[1]], second = end[end[0] <= end[1]];
            if (first <= KM_GROUND || second < bodies.begin || second >= bodies.end)
                continue;
            raise_to(&reach[first], second);
            if (first < bodies.begin)
                raise_to(&reach[second], reach[first]);
        }
}

/* Returns how many parts it made. */
static int divide(const km_tree *tree, km_span bodies, int reach[], km_span parts[])
{
    enum { FEWEST_BODIES = 250 }; /* a sweep over fewer is done before another thread could start */
    const int fewest = FEWEST_BODIES + tree->n_bodies / KM_MAX_PARTS;
    find_reach(tree, bodies, reach);
    int count = 0;
    for (int k = bodies.begin, furthest = 0; k <= bodies.end - fewest; k++) {
        if (furthest < k && k - bodies.begin >= fewest) {
            parts[count++] = (km_span){bodies.begin, k};
            bodies.begin = k;
        }
        furthest = reach[k] > furthest ? reach[k] : furthest;
    }
    parts[count] = bodies;
    return count + 1;
}

static bool is_near_ground(const km_tree *tree, int body)
{
    for (int depth = 0; depth < KM_TRUNK_DEPTH && body != KM_GROUND; depth++)
        body = tree->joints[body].parent;
    return body == KM_GROUND;
}

/* For bodies that nothing joins to others: a trunk and the parts beyond it, or else one part. */
static void add_parts(km_tree *tree, km_span bodies, int reach[])
{
    km_span trunk = {bodies.begin, bodies.begin};
    while (trunk.end < bodies.end && is_near_ground(tree, trunk.end))
        trunk.end++;
    const int count = bodies.end - bodies.begin >= KM_LARGE_TREE
                          ? divide(tree, (km_span){trunk.end, bodies.end}, reach, tree->parts + tree->n_parts)
                          : 1;
    if (count > 1)
        tree->trunks[tree->n_trunks++] = trunk;
    else
        tree->parts[tree->n_parts] = bodies;
    tree->n_parts += count;
}

static bool find_parts(km_tree *tree)
{
    int *reach = calloc((size_t)tree->n_bodies, sizeof *reach);
    if (!reach)
        return false;
    km_span separate[KM_MAX_PARTS];
    for (int k = 0, count = divide(tree, (km_span){1, tree->n_bodies}, reach, separate); k < count; k++)
        add_parts(tree, separate[k], reach);
    free(reach);
    return true;
}

bool km_tree_finish(km_tree *tree)
{
    number_joints(tree);
    number_constraints(tree);
    for (int p = 0; p < tree->n_particles; p++)
        tree->particle_inverse_mass[p] = 1 / tree->particle_mass[p];
    tree->waters = KM_NEW(&tree->arena, km_water, tree->n_waters);
    for (int w = 0; tree->waters && w < tree->n_waters; w++) {
        const km_constraint *sides = tree->constraints + tree->n_planned_constraints + 3 * (ptrdiff_t)w;
        const int apex = ~sides[0].end[0], left = ~sides[0].end[1], right = ~sides[1].end[1];
        tree->waters[w] = (km_water){{apex, left, right},
                                     .apex_yield = tree->particle_inverse_mass[apex],
                                     .corner_yield = tree->particle_inverse_mass[left]};
    }
    tree->plan = find_parts(tree) ? km_elimination_plan_create(tree, &tree->arena) : NULL;
    return tree->plan && tree->waters;
}

int km_tree_common_ancestor(const km_tree *tree, km_carrier a, km_carrier b)
{
    if (a <= 0 || b <= 0)
        return 0;
    while (a != b) {
        km_carrier *later = a > b ? &a : &b;
        *later = tree->joints[*later].parent;
    }
    return a;
}

void km_tree_q_dot(const km_tree *tree, const double q[], const double u[], double q_dot[])
{
    for (int k = 1; k < tree->n_bodies; k++) {
        const km_joint *joint = &tree->joints[k];
        km_mobilizer_q_dot(joint->kind, q + joint->first_q, u + joint->first_u, q_dot + joint->first_q);
    }
    memcpy(q_dot + tree->particle_q, u + tree->particle_u, (size_t)tree->n_particles * sizeof(km_vec3));
}

void km_tree_move(const km_tree *tree, const double step[], double q[])
{
    for (int k = 1; k < tree->n_bodies; k++)
        km_mobilizer_move(tree->joints[k].kind, step + tree->joints[k].first_u, q + tree->joints[k].first_q);
    for (int i = 0; i < 3 * tree->n_particles; i++)
        q[tree->particle_q + i] += step[tree->particle_u + i];
}
