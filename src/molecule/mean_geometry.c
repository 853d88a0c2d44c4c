/* A force field's rest values are not its means: the repulsion of 1-4 pairs stretches a bond between two carbons by up
 * to 0.002 nm. Freezing the rest values would overstate every steric barrier. So each term yields, to first order, to
 * the 1-4 Lennard-Jones forces on it, averaged over the torsion between. */
#include "molecule/mean_geometry.h"

#include "base/map.h"
#include "base/math/constants.h"
#include "base/math/vec3.h"

#include <string.h>

/* Beyond these the first order means nothing: a crowded group turns aside instead. */
#define MOST_STRETCH 0.004 /* nm */
#define MOST_BEND 0.15

#define TETRAHEDRAL 1.9106332362490186
#define IN_PUCKERED_RING (104 * KM_PI / 180)

typedef struct loading {
    const km_structure *s;
    const km_parameters *p;
    const km_vec3 *x;
    km_map bond_of_atoms, angle_of_atoms;
    double *tension, *torque; /* on each bond and each angle */
} loading;

static const int *find_bond(const loading *l, int a, int b)
{
    return km_map_find(&l->bond_of_atoms, (int[]){a < b ? a : b, a < b ? b : a}, 2 * sizeof(int));
}

static const int *find_angle(const loading *l, int a, int centre, int b)
{
    return km_map_find(&l->angle_of_atoms, (int[]){a < b ? a : b, centre, a < b ? b : a}, 3 * sizeof(int));
}

static void index_terms(loading *l, km_arena *arena)
{
    for (int t = 0; t < l->p->n_bonds; t++) {
        const int a = l->p->bonds[t].atom[0], b = l->p->bonds[t].atom[1];
        km_map_put(&l->bond_of_atoms, arena, (int[]){a < b ? a : b, a < b ? b : a}, 2 * sizeof(int), t);
    }
    for (int t = 0; t < l->p->n_angles; t++) {
        const int *atom = l->p->angles[t].atom, a = atom[0], b = atom[2];
        km_map_put(&l->angle_of_atoms, arena, (int[]){a < b ? a : b, atom[1], a < b ? b : a}, 3 * sizeof(int), t);
    }
}

enum { MOST_SAMPLES = 6 };

/* The cosines of the torsions that a path takes: its isomer's, the three staggered ones, or all. */
static int list_torsions(const loading *l, const int path[4], double cosines[MOST_SAMPLES])
{
    const int n_planar = (km_count_bonds(l->s, path[1]) == 3) + (km_count_bonds(l->s, path[2]) == 3);
    if (n_planar == 2) {
        const km_vec3 axis = km_sub(l->x[path[2]], l->x[path[1]]);
        cosines[0] = copysign(1, km_dot(km_cross(axis, km_sub(l->x[path[0]], l->x[path[1]])),
                                        km_cross(axis, km_sub(l->x[path[3]], l->x[path[2]]))));
        return 1;
    }
    const int count = n_planar == 0 ? 3 : MOST_SAMPLES;
    for (int k = 0; k < count; k++)
        cosines[k] = cos((n_planar == 0 ? 2 * k + 1 : k + 0.5) * KM_PI / count);
    return count;
}

static void load_path(loading *l, const int path[4], km_lj_pair lj)
{
    const int *bond[3], *angle[2];
    double length[3], cosine[2], sine[2];
    for (int k = 0; k < 3; k++) {
        bond[k] = find_bond(l, path[k], path[k + 1]);
        if (!bond[k] || km_is_coordination(l->s, path[k], path[k + 1]))
            return;
        length[k] = l->p->bonds[*bond[k]].length;
    }
    for (int k = 0; k < 2; k++) {
        angle[k] = find_angle(l, path[k], path[k + 1], path[k + 2]);
        if (!angle[k])
            return;
        cosine[k] = cos(l->p->angles[*angle[k]].angle);
        sine[k] = sin(l->p->angles[*angle[k]].angle);
    }
    /* The ends are `along` apart on the middle bond's line, and `off` away from it. */
    const double arm[2] = {length[0], length[2]}, off[2] = {arm[0] * sine[0], arm[1] * sine[1]};
    const double along = length[1] - arm[0] * cosine[0] - arm[1] * cosine[1];
    double cosines[MOST_SAMPLES], force_over_r = 0, with_cosine = 0;
    const int count = list_torsions(l, path, cosines);
    for (int k = 0; k < count; k++) {
        const double w = 1 / (along * along + off[0] * off[0] + off[1] * off[1] - 2 * off[0] * off[1] * cosines[k]);
        const double attraction = lj.c6 * w * w * w, repulsion = lj.c12 * pow(w, 6);
        const double mean_part = (12 * repulsion - 6 * attraction) * w / count;
        force_over_r += mean_part;
        with_cosine += mean_part * cosines[k];
    }
    const double axial = along * force_over_r;
    l->tension[*bond[1]] += axial;
    for (int end = 0; end < 2; end++) {
        const double radial = off[end] * force_over_r - off[1 - end] * with_cosine;
        l->tension[*bond[end ? 2 : 0]] += radial * sine[end] - axial * cosine[end];
        l->torque[*angle[end]] += arm[end] * (radial * cosine[end] + axial * sine[end]);
    }
}

/* In a ring of six the two paths share the pair. */
static void load_pair(loading *l, const int atom[2], km_lj_pair lj, double scale, const bool chosen[])
{
    enum { MOST_PATHS = 4 };
    const km_structure *s = l->s;
    int paths[MOST_PATHS][4], count = 0;
    for (int m = s->first_neighbour[atom[0]]; m < s->first_neighbour[atom[0] + 1]; m++)
        for (int n = s->first_neighbour[atom[1]]; n < s->first_neighbour[atom[1] + 1] && count < MOST_PATHS; n++) {
            const int j = s->neighbours[m], k = s->neighbours[n];
            if ((chosen[j] || chosen[k]) && find_bond(l, j, k))
                memcpy(paths[count++], (int[]){atom[0], j, k, atom[1]}, sizeof *paths);
        }
    for (int k = 0; k < count; k++)
        load_path(l, paths[k], (km_lj_pair){lj.c6 * scale / count, lj.c12 * scale / count});
}

static void load_pairs(loading *l, const bool chosen[])
{
    const km_parameters *p = l->p;
    for (const km_scaled_pair *t = p->pairs; t < p->pairs + p->n_pairs; t++)
        load_pair(l, t->atom, km_lj_between(&p->table, &p->atoms[t->atom[0]], &p->atoms[t->atom[1]]), t->vdw_scale,
                  chosen);
    for (int t = 0; t < p->n_terms[KM_EXPLICIT_PAIR]; t++) {
        const double *given = km_term_parameters(p, KM_EXPLICIT_PAIR, t);
        load_pair(l, km_term_atoms(p, KM_EXPLICIT_PAIR, t), km_lj_of(given[1], given[2]), 1, chosen);
    }
    for (int t = 0; t < p->n_terms[KM_COEFFICIENT_PAIR]; t++) {
        const double *given = km_term_parameters(p, KM_COEFFICIENT_PAIR, t);
        load_pair(l, km_term_atoms(p, KM_COEFFICIENT_PAIR, t), (km_lj_pair){given[1], given[2]}, 1, chosen);
    }
}

static bool is_in_five_ring(const loading *l, const int atom[3])
{
    const km_structure *s = l->s;
    for (int m = s->first_neighbour[atom[0]]; m < s->first_neighbour[atom[0] + 1]; m++)
        for (int n = s->first_neighbour[atom[2]]; n < s->first_neighbour[atom[2] + 1]; n++)
            if (s->neighbours[m] != atom[1] && s->neighbours[n] != atom[1] &&
                km_are_bonded(s, s->neighbours[m], s->neighbours[n]))
                return true;
    return false;
}

typedef struct centre {
    int n_angles;
    double sum, compliance;
} centre;

/* The three angles at a planar atom have a fixed sum, and to first order so have the six at a tetrahedral one. Each
 * gives up a share of the excess, but for one that a saturated ring holds. */
static void balance_angles(const loading *l, km_angle_term angles[], centre centres[], double compliance[])
{
    for (int t = 0; t < l->p->n_angles; t++) {
        const bool is_held = km_count_bonds(l->s, angles[t].atom[1]) == 4 && is_in_five_ring(l, angles[t].atom);
        compliance[t] = is_held || !(angles[t].k > 0) ? 0 : 1 / angles[t].k;
        angles[t].angle = is_held ? IN_PUCKERED_RING : angles[t].angle;
        centre *c = &centres[angles[t].atom[1]];
        *c = (centre){c->n_angles + 1, c->sum + angles[t].angle, c->compliance + compliance[t]};
    }
    for (int t = 0; t < l->p->n_angles; t++) {
        const centre *c = &centres[angles[t].atom[1]];
        const int n = km_count_bonds(l->s, angles[t].atom[1]);
        const double excess = c->sum - (n == 3 ? 2 * KM_PI : 6 * TETRAHEDRAL);
        const bool is_planar = n == 3 && c->n_angles == 3 && excess > -0.2;
        const bool is_tetrahedral = n == 4 && c->n_angles == 6 && fabs(excess) < 0.6;
        if ((is_planar || is_tetrahedral) && compliance[t] > 0)
            angles[t].angle -= excess * compliance[t] / c->compliance;
    }
}

static double yielding(double force, double stiffness, double most)
{
    return stiffness > 0 ? fmax(-most, fmin(most, force / stiffness)) : 0;
}

bool km_find_mean_geometry(const km_molecules *molecules, const km_vec3 positions[], const bool chosen[],
                           km_arena *arena, km_mean_geometry *out)
{
    const km_parameters *p = &molecules->parameters;
    KM_SCRATCH km_arena scratch = {0};
    loading l = {.s = &molecules->structure,
                 .p = p,
                 .x = positions,
                 .tension = KM_NEW(&scratch, double, p->n_bonds),
                 .torque = KM_NEW(&scratch, double, p->n_angles)};
    centre *centres = KM_NEW(&scratch, centre, l.s->n_atoms);
    index_terms(&l, &scratch);
    *out = (km_mean_geometry){KM_NEW(arena, km_bond_term, p->n_bonds), KM_NEW(arena, km_angle_term, p->n_angles)};
    if (scratch.failed || arena->failed)
        return false;
    load_pairs(&l, chosen);
    for (int t = 0; t < p->n_bonds; t++) {
        out->bonds[t] = p->bonds[t];
        out->bonds[t].length += yielding(l.tension[t], p->bonds[t].k, MOST_STRETCH);
    }
    for (int t = 0; t < p->n_angles; t++) {
        out->angles[t] = p->angles[t];
        out->angles[t].angle += yielding(l.torque[t], p->angles[t].k, MOST_BEND);
    }
    balance_angles(&l, out->angles, centres, l.torque);
    return true;
}
