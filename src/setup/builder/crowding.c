#include "setup/builder/crowding.h"

#include <stdlib.h>
#include <string.h>

/* In nm and kJ/mol. Two things whose centres are d apart, and whose radii add up to R, cost depth (1 - d^2 / R^2)^2. */
static const double marker_radius = 0.45, near_radius = 1.2, widest_radius = 6;
static const double near_depth = 15, far_depth = 4, sphere_depth = 40, marker_depth = 40;
enum { SPHERES = 2, FEWEST_FOR_FAR = 30 /* nucleotides */ };

/* Its centre is a + u (b - a) + v (c - a) + w (b - a) x (c - a), for three atoms of a base. */
typedef struct km_sphere {
    int atoms[3];
    double u, v, w;
    double radius;  /* 0 if there is no such sphere */
    double depth;   /* with a nucleotide */
    int node, next; /* the next on the same base, from 1 */
    bool is_claimed;
} sphere;

/* Setting up */

static void add_sphere(km_structure_draft *draft, int index, int residue, km_vec3 centre, double radius, double depth)
{
    km_crowding *c = draft->crowding;
    const km_base_form *form = km_base_form_of(km_shape_at(draft, residue)->letter);
    const km_vec3 first = km_sub(form->position[1], form->position[0]),
                  second = km_sub(form->position[2], form->position[0]);
    const km_vec3 arm = km_sub(centre, form->position[0]);
    const double area = km_cross(first, second).z;
    sphere *s = &c->spheres[index];
    *s = (sphere){.u = km_cross(arm, second).z / area,
                  .v = km_cross(first, arm).z / area,
                  .w = arm.z / area,
                  .radius = radius,
                  .depth = depth,
                  .node = draft->layout.node_of[residue]};
    for (int k = 0; k < 3; k++)
        s->atoms[k] = km_find_atom(&draft->structure, residue, form->atom[k]);
    s->next = c->first_sphere[s->atoms[0]];
    c->first_sphere[s->atoms[0]] = index + 1;
}

/* A base's z points to its 3' side, and its origin is in the middle of its pair. */
static void add_spheres(km_structure_draft *draft, int index, int n_nucleotides)
{
    const km_layout *layout = &draft->layout;
    const km_block *block = &layout->blocks[index];
    const int residue = km_block_exit(layout, block);
    const double side = layout->linkers[layout->order[block->first]].start == residue ? 1 : -1;
    const double y = layout->nodes[layout->node_of[residue]].is_stem ? 0 : 0.6;
    const double far_radius = fmin(widest_radius, 0.45 * pow(n_nucleotides, 0.4));
    add_sphere(draft, SPHERES * index, residue, (km_vec3){0, y, side * near_radius}, near_radius, near_depth);
    if (n_nucleotides >= FEWEST_FOR_FAR)
        add_sphere(draft, SPHERES * index + 1, residue, (km_vec3){0, y, side * (near_radius + far_radius)}, far_radius,
                   far_depth);
}

/* Adds the block's own nucleotides to those that hang on it, and its paired ones likewise. */
static void count_nucleotides(const km_layout *layout, const km_block *block, int counts[2])
{
    for (const int *k = layout->order + block->first; k < layout->order + block->first + block->count; k++) {
        const km_linker *linker = &layout->linkers[*k];
        const km_chain_node *node =
            &layout->nodes[layout->node_of[linker->role == KM_PLACES_END ? linker->end : linker->start]];
        const int paired = linker->role != KM_CLOSES_LOOP && node->is_stem ? 2 * node->length : 0;
        counts[0] += linker->end - linker->start + paired;
        counts[1] += paired + block->n_loops;
    }
}

bool km_start_crowding(km_structure_draft *draft, km_crowding *out)
{
    const km_layout *layout = &draft->layout;
    const km_structure *s = &draft->structure;
    km_arena *arena = &draft->arena;
    const int n_spheres = SPHERES * layout->n_blocks;
    *out = (km_crowding){.spheres = KM_NEW(arena, sphere, n_spheres),
                         .centres = KM_NEW(arena, km_vec3, n_spheres),
                         .first_sphere = KM_NEW(arena, int, s->n_atoms),
                         .is_marker = KM_NEW(arena, bool, s->n_atoms),
                         .near = KM_NEW(arena, int, s->n_residues + n_spheres),
                         .moving = KM_NEW(arena, int, s->n_residues + n_spheres)};
    int *counts = KM_NEW(arena, int, 2 * layout->n_blocks);
    if (arena->failed || !km_grid_start(&out->markers, arena, s->positions, s->n_atoms) ||
        !km_grid_start(&out->standing, arena, out->centres, n_spheres))
        return false;
    km_grid_reset(&out->markers, NULL, widest_radius);
    km_grid_reset(&out->standing, NULL, 4 * widest_radius);
    draft->crowding = out;
    for (int i = 0; i < s->n_atoms; i++)
        out->is_marker[i] = strcmp(s->atoms[i].name, "C1'") == 0;
    for (int k = layout->n_blocks - 1; k >= 0; k--) {
        const km_block *block = &layout->blocks[k];
        if (block->parent < 0)
            continue;
        count_nucleotides(layout, block, &counts[2 * k]);
        counts[2 * block->parent] += counts[2 * k];
        counts[2 * block->parent + 1] += counts[2 * k + 1];
        if (counts[2 * k + 1] > 0) /* a bare strand finds its way anywhere */
            add_spheres(draft, k, counts[2 * k]);
    }
    return true;
}

/* What is in place */

static km_vec3 centre_of(const km_structure_draft *draft, const sphere *s)
{
    const km_vec3 *at = draft->structure.positions, a = at[s->atoms[0]];
    const km_vec3 first = km_sub(at[s->atoms[1]], a), second = km_sub(at[s->atoms[2]], a);
    return km_add_scaled(km_add_scaled(km_add_scaled(a, s->u, first), s->v, second), s->w, km_cross(first, second));
}

static void update_standing(km_structure_draft *draft, int index)
{
    km_crowding *c = draft->crowding;
    const sphere *s = &c->spheres[index];
    km_grid_remove(&c->standing, index);
    if (s->radius > 0 && !s->is_claimed && draft->placed.cell[s->atoms[0]]) {
        c->centres[index] = centre_of(draft, s);
        km_grid_add(&c->standing, index);
    }
}

void km_set_piece_placed(km_structure_draft *draft, bool is_placed)
{
    km_crowding *c = draft->crowding;
    for (const int *atom = draft->piece.atoms; atom < draft->piece.atoms + draft->piece.n_atoms; atom++) {
        (is_placed ? km_grid_add : km_grid_remove)(&draft->placed, *atom);
        if (c->is_marker[*atom])
            (is_placed ? km_grid_add : km_grid_remove)(&c->markers, *atom);
        for (int link = c->first_sphere[*atom]; link; link = c->spheres[link - 1].next)
            update_standing(draft, link - 1);
    }
}

void km_claim_room(km_structure_draft *draft, int block, bool is_claimed)
{
    for (int k = SPHERES * block; k < SPHERES * (block + 1); k++) {
        draft->crowding->spheres[k].is_claimed = is_claimed;
        update_standing(draft, k);
    }
}

/* The energy */

typedef struct sum {
    const km_structure_draft *draft;
    km_vec3 *forces;
    double energy;
    int n_markers, n_spheres;
    int *markers, *spheres; /* of the piece */
} sum;

/* Returns the force on the first. */
static km_vec3 repel(sum *to, km_vec3 first, km_vec3 second, double reach, double depth)
{
    const km_vec3 offset = km_sub(first, second);
    if (km_dot(offset, offset) >= reach * reach)
        return (km_vec3){0};
    const double closeness = 1 - km_dot(offset, offset) / (reach * reach);
    to->energy += depth * closeness * closeness;
    return km_scale(4 * depth * closeness / (reach * reach), offset);
}

static void push_atom(const sum *to, int atom, km_vec3 force)
{
    if (to->forces)
        to->forces[km_place_in_piece(to->draft, atom)] = km_add(to->forces[km_place_in_piece(to->draft, atom)], force);
}

static void push_sphere(const sum *to, const sphere *s, km_vec3 force)
{
    const km_vec3 *at = to->draft->structure.positions, a = at[s->atoms[0]];
    const km_vec3 on_b = km_add_scaled(km_scale(s->u, force), s->w, km_cross(km_sub(at[s->atoms[2]], a), force));
    const km_vec3 on_c = km_add_scaled(km_scale(s->v, force), s->w, km_cross(force, km_sub(at[s->atoms[1]], a)));
    push_atom(to, s->atoms[0], km_sub(force, km_add(on_b, on_c)));
    push_atom(to, s->atoms[1], on_b);
    push_atom(to, s->atoms[2], on_c);
}

static sum start_sum(const km_structure_draft *draft, km_vec3 forces[])
{
    const km_crowding *c = draft->crowding;
    sum out = {draft, forces, .markers = c->moving, .spheres = c->moving + draft->structure.n_residues};
    for (const int *atom = draft->piece.atoms; atom < draft->piece.atoms + draft->piece.n_atoms; atom++) {
        if (c->is_marker[*atom])
            out.markers[out.n_markers++] = *atom;
        for (int link = c->first_sphere[*atom]; link; link = c->spheres[link - 1].next) {
            out.spheres[out.n_spheres++] = link - 1;
            c->centres[link - 1] = centre_of(draft, &c->spheres[link - 1]);
        }
    }
    return out;
}

/* With the piece's nucleotides. Returns the force on the sphere. */
static km_vec3 meet_markers(sum *to, int index)
{
    const km_crowding *c = to->draft->crowding;
    const sphere *s = &c->spheres[index];
    km_vec3 total = {0};
    for (const int *atom = to->markers; atom < to->markers + to->n_markers; atom++) {
        const km_vec3 at = to->draft->structure.positions[*atom];
        if (km_dot(km_sub(at, c->centres[index]), km_sub(at, c->centres[index])) <
                (s->radius + marker_radius) * (s->radius + marker_radius) &&
            to->draft->node[*atom] != s->node) {
            const km_vec3 force = repel(to, at, c->centres[index], s->radius + marker_radius, s->depth);
            push_atom(to, *atom, force);
            total = km_sub(total, force);
        }
    }
    return total;
}

static km_vec3 meet_sphere(sum *to, int index, int other)
{
    const km_crowding *c = to->draft->crowding;
    const sphere *a = &c->spheres[index], *b = &c->spheres[other];
    return repel(to, c->centres[index], c->centres[other], a->node == b->node ? 0 : a->radius + b->radius,
                 sphere_depth);
}

static void meet_all(sum *to, int k)
{
    const km_crowding *c = to->draft->crowding;
    const int index = to->spheres[k];
    const sphere *s = &c->spheres[index];
    const km_vec3 centre = c->centres[index];
    km_vec3 force = meet_markers(to, index);
    for (int n = km_grid_gather(&c->markers, centre, s->radius + marker_radius, c->near, c->markers.count); n-- > 0;)
        force = km_add(force, repel(to, centre, c->markers.positions[c->near[n]], s->radius + marker_radius, s->depth));
    for (int n = km_grid_gather(&c->standing, centre, s->radius + widest_radius, c->near, c->standing.count); n-- > 0;)
        force = km_add(force, meet_sphere(to, index, c->near[n]));
    for (int other = 0; other < k; other++) {
        const km_vec3 part = meet_sphere(to, index, to->spheres[other]);
        force = km_add(force, part);
        if (km_dot(part, part) > 0)
            push_sphere(to, &c->spheres[to->spheres[other]], km_neg(part));
    }
    push_sphere(to, s, force);
}

double km_keep_room(const km_structure_draft *draft, km_vec3 forces[])
{
    const double farthest = 20; /* nm from where a piece starts; a longer stem may run into spheres unawares */
    const km_crowding *c = draft->crowding;
    sum all = start_sum(draft, forces);
    if (all.n_markers == 0)
        return 0;
    const km_vec3 *at = draft->structure.positions, start = at[all.markers[0]];
    double extent = 0;
    for (int k = 0; k < all.n_markers; k++)
        extent = fmax(extent, km_distance(start, at[all.markers[k]]));
    const double reach = fmin(extent, farthest) + marker_radius + widest_radius;
    for (int n = km_grid_gather(&c->standing, start, reach, c->near, c->standing.count); n-- > 0;)
        meet_markers(&all, c->near[n]);
    for (int k = 0; k < all.n_spheres; k++)
        meet_all(&all, k);
    return all.energy;
}

/* Each joins the grid for a while, for later ones to find. */
double km_rough_overlap(const km_structure_draft *draft)
{
    km_crowding *c = draft->crowding;
    const km_structure *s = &draft->structure;
    sum all = start_sum(draft, NULL);
    for (const int *atom = all.markers; atom < all.markers + all.n_markers; atom++) {
        for (int n = km_grid_gather(&c->markers, s->positions[*atom], 2 * marker_radius, c->near, c->markers.count);
             n-- > 0;) {
            const int other = c->near[n];
            if (abs(s->atoms[other].residue - s->atoms[*atom].residue) > 1 &&
                (draft->node[other] < 0 || draft->node[other] != draft->node[*atom]))
                repel(&all, s->positions[*atom], s->positions[other], 2 * marker_radius, marker_depth);
        }
        km_grid_add(&c->markers, *atom);
    }
    for (int k = all.n_markers - 1; k >= 0; k--)
        km_grid_remove(&c->markers, all.markers[k]);
    return all.energy;
}
