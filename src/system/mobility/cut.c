#include "system/mobility/cut.h"

#include "base/map.h"
#include "base/math/vec3.h"
#include "molecule/elements.h"
#include "multibody/tree.h"
#include "system/mobility/rigidity.h"
#include "system/mobility/site_owners.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define INTERNAL_INERTIA 0.6 /* Da nm^2 */

km_mobility_def km_mobility_def_default(void) { return (km_mobility_def){.base = KM_MOBILITY_TORSION}; }

/* Arrays indexed by a group's leader, for walking the tree. */
typedef struct walker {
    const km_structure *s;
    km_rigidity rigidity;
    km_cut *cut;
    int *size;
    int *first_pin, *next_pin; /* lists of bond ends, 2 bond + side, from 1 */
    int *group;                /* its number from 1, once it has one */
    int *leaders;              /* of the groups, in order */
} walker;

static void add_group(walker *w, int leader, km_group group)
{
    group.n_owned = w->size[leader];
    w->leaders[w->cut->n_groups] = leader;
    w->cut->groups[w->cut->n_groups++] = group;
    w->group[leader] = w->cut->n_groups;
}

static void add_children(walker *w, km_span parents)
{
    for (int g = parents.begin; g < parents.end; g++)
        for (int end = w->first_pin[w->leaders[g]] - 1; end >= 0; end = w->next_pin[end] - 1) {
            const int inner = w->s->bonds[end / 2].atom[end % 2], outer = w->s->bonds[end / 2].atom[1 - end % 2];
            const km_mobilizer joint = w->rigidity.bends[inner] ? KM_MOBILIZER_BALL : KM_MOBILIZER_PIN;
            if (!w->group[w->rigidity.leader[outer]])
                add_group(w, w->rigidity.leader[outer], (km_group){.parent = g, .kind = joint, .bond = {inner, outer}});
        }
}

/* Numbers descendants breadth first, which puts independent bodies side by side in the sweeps. Returns the last
 * generation. */
static km_span add_generations(walker *w, km_span generation, int most)
{
    for (; most > 0 && generation.begin < generation.end; most--) {
        const int first = w->cut->n_groups;
        add_children(w, generation);
        generation = (km_span){first, w->cut->n_groups};
    }
    return generation;
}

/* A large tree's subtrees are numbered one after another, so that threads can share them. */
static void grow_tree(walker *w, int root, bool is_large)
{
    const km_mobilizer kind = root == w->rigidity.fixed_leader ? KM_MOBILIZER_WELD : KM_MOBILIZER_FREE;
    add_group(w, root, (km_group){.parent = -1, .kind = kind, .bond = {-1, -1}});
    const km_span tips =
        add_generations(w, (km_span){w->cut->n_groups - 1, w->cut->n_groups}, is_large ? KM_TRUNK_DEPTH - 1 : INT_MAX);
    for (int g = tips.begin; g < tips.end; g++)
        add_generations(w, (km_span){g, g + 1}, INT_MAX);
}

/* The root is the fixed group, or else the largest, and of those the nearest to the middle of the walk. In a large tree
 * a small group must be near the middle, so that the halves of a chain are alike. */
static void plant_tree(walker *w, int any_leader)
{
    enum { SMALL_GROUP = 100 };
    const int first = w->cut->n_groups;
    grow_tree(w, any_leader, false);
    const int count = w->cut->n_groups - first;
    const bool is_large = count >= KM_LARGE_TREE;
    int root = any_leader, best_size = -1, best_offset = 0;
    for (int g = first; g < w->cut->n_groups; g++) {
        const int leader = w->leaders[g], offset = abs(2 * (g - first) - count);
        const int size = is_large && offset > count / 10 && w->size[leader] < SMALL_GROUP ? 0 : w->size[leader];
        if (size > best_size || (size == best_size && offset < best_offset)) {
            root = leader;
            best_size = size;
            best_offset = offset;
        }
        w->group[leader] = 0;
    }
    w->cut->n_groups = first;
    grow_tree(w, any_leader == w->rigidity.fixed_leader ? any_leader : root, is_large);
}

static bool make_groups(walker *w, km_arena *scratch)
{
    const km_structure *s = w->s;
    const int *leader = w->rigidity.leader;
    km_cut *cut = w->cut;
    w->size = KM_NEW(scratch, int, s->n_atoms);
    w->first_pin = KM_NEW(scratch, int, s->n_atoms);
    w->next_pin = KM_NEW(scratch, int, 2 * s->n_bonds);
    w->group = KM_NEW(scratch, int, s->n_atoms);
    w->leaders = KM_NEW(scratch, int, s->n_atoms);
    if (scratch->failed)
        return false;
    int n_groups = 0, n_free = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        n_free += leader[i] < 0 && !s->atoms[i].is_virtual;
        n_groups += leader[i] >= 0 && w->size[leader[i]]++ == 0;
    }
    cut->groups = KM_NEW(&cut->arena, km_group, n_groups);
    cut->free_atoms = KM_NEW(&cut->arena, int, n_free);
    cut->owner = KM_NEW(&cut->arena, int, s->n_atoms);
    if (cut->arena.failed)
        return false;

    for (int end = 2 * s->n_bonds - 1; end >= 0; end--)
        if (w->rigidity.role[end / 2] == KM_BOND_PIN) {
            int *first = &w->first_pin[leader[s->bonds[end / 2].atom[end % 2]]];
            w->next_pin[end] = *first;
            *first = end + 1;
        }
    if (w->rigidity.fixed_leader >= 0)
        plant_tree(w, w->rigidity.fixed_leader);
    for (int i = 0; i < s->n_atoms; i++) {
        if (leader[i] < 0 && !s->atoms[i].is_virtual)
            cut->free_atoms[cut->n_free++] = i;
        else if (leader[i] >= 0 && !w->group[leader[i]])
            plant_tree(w, leader[i]);
        cut->owner[i] = leader[i] < 0 ? -1 : w->group[leader[i]] - 1;
    }
    return true;
}

/* With no members array yet, only counts. Otherwise fills each group from its end, leaving first_member right. */
static void enrol(km_cut *cut, int group, int atom)
{
    if (cut->members) {
        cut->members[--cut->first_member[group]] = atom;
    } else {
        cut->first_member[group]++;
        cut->memberships[atom]++;
    }
}

/* Whether the bond from `inner` to `outer` is that of a ball, and so swings about `inner`. */
static bool swings(const km_cut *cut, int inner, int outer)
{
    const km_group *group = &cut->groups[cut->owner[outer]];
    return group->kind == KM_MOBILIZER_BALL && group->bond[0] == inner && group->bond[1] == outer;
}

static void enrol_all(km_cut *cut, const km_structure *s, const km_bond_role role[])
{
    for (int b = 0; b < s->n_bonds; b++)
        for (int side = 0; side < 2 && (role[b] == KM_BOND_PIN || role[b] == KM_BOND_CLOSES); side++)
            if (!swings(cut, s->bonds[b].atom[side], s->bonds[b].atom[1 - side]))
                enrol(cut, cut->owner[s->bonds[b].atom[side]], s->bonds[b].atom[1 - side]);
    for (int i = s->n_atoms - 1; i >= 0; i--)
        if (cut->owner[i] >= 0)
            enrol(cut, cut->owner[i], i);
}

static bool list_members_and_loops(km_cut *cut, const km_structure *s, const km_bond_role role[])
{
    cut->first_member = KM_NEW(&cut->arena, int, cut->n_groups + 1);
    cut->memberships = KM_NEW(&cut->arena, int, s->n_atoms);
    if (cut->arena.failed)
        return false;
    enrol_all(cut, s, role);
    for (int g = 0; g < cut->n_groups; g++)
        cut->first_member[g + 1] += cut->first_member[g];
    cut->members = KM_NEW(&cut->arena, int, cut->first_member[cut->n_groups]);
    if (!cut->members)
        return false;
    enrol_all(cut, s, role);

    for (int b = 0; b < s->n_bonds; b++) {
        if (role[b] != KM_BOND_CLOSES && role[b] != KM_BOND_OPENED)
            continue;
        if (!KM_RESERVE(&cut->arena, cut->loops, cut->n_loops + 1))
            return false;
        cut->loops[cut->n_loops++] =
            (km_loop_info){{s->bonds[b].atom[0], s->bonds[b].atom[1]}, role[b] == KM_BOND_OPENED};
    }
    return true;
}

static bool is_straight(const km_vec3 x[], const int atoms[], int n)
{
    const km_vec3 axis = km_unit(km_sub(x[atoms[1]], x[atoms[0]]));
    for (int i = 2; i < n; i++) {
        const km_vec3 r = km_sub(x[atoms[i]], x[atoms[0]]);
        if (!(km_norm(km_cross(axis, r)) < 0.01 * km_norm(r))) /* a file's rounding bends a line by less */
            return false;
    }
    return true;
}

/* A lone atom has no axes, and a lone straight molecule no spin. */
static void drop_massless_mobilities(km_cut *cut, const km_structure *s)
{
    for (int g = 0; g < cut->n_groups; g++) {
        km_group *group = &cut->groups[g];
        const int n = cut->first_member[g + 1] - cut->first_member[g];
        if (group->kind != KM_MOBILIZER_FREE || n != group->n_owned)
            continue;
        const bool carries_balls = g + 1 < cut->n_groups && group[1].parent == g;
        if (n == 1)
            group->kind = KM_MOBILIZER_TRANSLATION;
        else if (!carries_balls && is_straight(s->positions, cut->members + cut->first_member[g], n))
            group->kind = KM_MOBILIZER_LINE;
    }
}

static bool append_rod(km_cut *cut, int a, int b, double length)
{
    if (!KM_RESERVE(&cut->arena, cut->rods, cut->n_rods + 1))
        return false;
    cut->rods[cut->n_rods++] = (km_rod){{a, b}, length, -1};
    return true;
}

static bool add_rod(km_cut *cut, const km_structure *s, int a, int b, double length)
{
    return cut->owner[a] >= 0 || cut->owner[b] >= 0 || km_has_virtual_end(s, a, b) || append_rod(cut, a, b, length);
}

static bool is_hydrogen(const km_structure *s, int atom) { return s->atoms[atom].element == KM_HYDROGEN; }

/* The atom's n-th neighbour, from 0, among those that are not virtual; or -1. */
static int real_neighbour(const km_structure *s, int atom, int n)
{
    for (int k = s->first_neighbour[atom]; k < s->first_neighbour[atom + 1]; k++)
        if (!s->atoms[s->neighbours[k]].is_virtual && n-- == 0)
            return s->neighbours[k];
    return -1;
}

/* The oxygen of the Cartesian water that an atom is in, or -1. */
static int water_of(const km_structure *s, const km_cut *cut, int atom)
{
    const int oxygen = is_hydrogen(s, atom) ? real_neighbour(s, atom, 0) : atom;
    if (oxygen < 0 || s->atoms[atom].is_virtual || s->atoms[oxygen].element != KM_OXYGEN || cut->owner[oxygen] >= 0 ||
        real_neighbour(s, oxygen, 2) >= 0)
        return -1;
    for (int n = 0; n < 2; n++) {
        const int hydrogen = real_neighbour(s, oxygen, n);
        if (hydrogen < 0 || !is_hydrogen(s, hydrogen) || cut->owner[hydrogen] >= 0)
            return -1;
    }
    return oxygen;
}

/* Gives each hydrogen of a water its bond's length, and each oxygen the distance between its hydrogens. */
static void measure_waters(const km_cut *cut, const km_molecules *molecules, double length[])
{
    const km_structure *s = &molecules->structure;
    const km_parameters *p = &molecules->parameters;
    for (int k = 0; k < p->n_bonds; k++) {
        const km_bond_term *bond = &p->bonds[k];
        const int a = bond->atom[0], b = bond->atom[1], oxygen = water_of(s, cut, a);
        if (oxygen >= 0 && !s->atoms[b].is_virtual)
            length[a == oxygen ? b : b == oxygen ? a : oxygen] = bond->length;
    }
    for (int k = 0; k < p->n_angles; k++) {
        const km_angle_term *angle = &p->angles[k];
        const int centre = angle->atom[1];
        const double l = length[angle->atom[0]], r = length[angle->atom[2]];
        if (water_of(s, cut, centre) == centre && length[centre] == 0 &&
            !km_has_virtual_end(s, angle->atom[0], angle->atom[2]))
            length[centre] = sqrt(l * l + r * r - 2 * l * r * cos(angle->angle));
    }
}

static bool add_water(km_cut *cut, const km_structure *s, int oxygen, const double length[])
{
    const int left = real_neighbour(s, oxygen, 0), right = real_neighbour(s, oxygen, 1);
    const bool is_isosceles = length[left] == length[right] && length[oxygen] > 0 && length[left] > 0;
    if (length[left] == 0 && length[right] == 0 && length[oxygen] == 0)
        return true;
    cut->n_waters = is_isosceles ? cut->n_waters + 1 : 0;
    return (length[left] == 0 || add_rod(cut, s, oxygen, left, length[left])) &&
           (length[right] == 0 || add_rod(cut, s, oxygen, right, length[right])) &&
           (length[oxygen] == 0 || add_rod(cut, s, left, right, length[oxygen]));
}

/* `shared` has each atom with each group that it is a member of, but that does not own it. */
static bool share_a_group(const km_cut *cut, const km_structure *s, const km_map *shared, const int atom[2])
{
    for (int k = s->first_neighbour[atom[0]]; k <= s->first_neighbour[atom[0] + 1]; k++) {
        const int g = cut->owner[k < s->first_neighbour[atom[0] + 1] ? s->neighbours[k] : atom[0]];
        int inside = 0;
        for (int end = 0; g >= 0 && end < 2; end++)
            inside += cut->owner[atom[end]] == g || km_map_find(shared, (int[]){atom[end], g}, 2 * sizeof(int));
        if (inside == 2)
            return true;
    }
    return false;
}

/* The topology's own constraints hold in every mobility: by a rod, unless a group holds them. Those of a Cartesian
 * water only go into `of_water`, as measure_waters has them. `held` gets each pair, in both orders. */
static bool add_listed_rods(km_cut *cut, const km_molecules *molecules, double of_water[], km_map *held,
                            km_arena *scratch)
{
    const km_structure *s = &molecules->structure;
    const km_parameters *p = &molecules->parameters;
    km_map shared = {0};
    for (int g = 0; p->n_terms[KM_FIXED_LENGTH] > 0 && g < cut->n_groups; g++)
        for (int k = cut->first_member[g]; k < cut->first_member[g + 1]; k++)
            if (cut->owner[cut->members[k]] != g)
                km_map_put(&shared, scratch, (int[]){cut->members[k], g}, 2 * sizeof(int), 0);
    for (int t = 0; t < p->n_terms[KM_FIXED_LENGTH]; t++) {
        const int *atom = km_term_atoms(p, KM_FIXED_LENGTH, t), a = atom[0], b = atom[1], oxygen = water_of(s, cut, a);
        const double length = *km_term_parameters(p, KM_FIXED_LENGTH, t);
        if (oxygen >= 0 && water_of(s, cut, b) == oxygen) {
            of_water[a == oxygen ? b : b == oxygen ? a : oxygen] = length;
        } else if (!km_map_find(held, atom, 2 * sizeof(int)) && !km_has_virtual_end(s, a, b) &&
                   !share_a_group(cut, s, &shared, atom)) {
            km_map_put(held, scratch, atom, 2 * sizeof(int), 0);
            km_map_put(held, scratch, (int[]){b, a}, 2 * sizeof(int), 0);
            append_rod(cut, a, b, length);
        }
    }
    return !scratch->failed && !cut->arena.failed;
}

/* A spring across a cut would be the fastest vibration that `internal` has, so that bond is frozen like the others. */
static bool hold_cut_bonds(km_cut *cut, const km_molecules *molecules, km_arena *scratch)
{
    const km_parameters *p = &molecules->parameters;
    km_map is_cut = {0};
    for (int l = 0; l < cut->n_loops; l++) {
        const int *atom = cut->loops[l].bond;
        const bool is_held = cut->loops[l].by_forces && km_has_internal_end(cut->is_internal, atom) &&
                             cut->owner[atom[0]] != cut->owner[atom[1]];
        for (int side = 0; is_held && side < 2; side++)
            km_map_put(&is_cut, scratch, (int[]){atom[side], atom[1 - side]}, 2 * sizeof(int), 0);
    }
    for (int b = 0; is_cut.count > 0 && b < p->n_bonds; b++) {
        const km_bond_term *bond = &p->bonds[b];
        int *n_held = km_map_find(&is_cut, bond->atom, sizeof bond->atom);
        if (n_held && (*n_held)++ == 0 && append_rod(cut, bond->atom[0], bond->atom[1], bond->length))
            cut->rods[cut->n_rods - 1].frozen_bond = b;
    }
    return !scratch->failed && !cut->arena.failed;
}

static bool make_rods(km_cut *cut, const km_molecules *molecules, km_constrain constrain, const bool stays_rigid[],
                      km_arena *scratch)
{
    const km_structure *s = &molecules->structure;
    const km_parameters *p = &molecules->parameters;
    km_map listed = {0};
    double *given = KM_NEW(scratch, double, s->n_atoms), *length = KM_NEW(scratch, double, s->n_atoms);
    if (scratch->failed || !add_listed_rods(cut, molecules, given, &listed, scratch))
        return false;
    for (int b = 0; constrain != KM_CONSTRAIN_NONE && b < p->n_bonds; b++) {
        const int *atom = p->bonds[b].atom;
        const bool held = constrain == KM_CONSTRAIN_ALL_BONDS || is_hydrogen(s, atom[0]) || is_hydrogen(s, atom[1]);
        if (held && !km_is_coordination(s, atom[0], atom[1]) && water_of(s, cut, atom[0]) < 0 &&
            !km_map_find(&listed, atom, 2 * sizeof(int)) && !add_rod(cut, s, atom[0], atom[1], p->bonds[b].length))
            return false;
    }
    memcpy(length, given, (size_t)s->n_atoms * sizeof *length);
    measure_waters(cut, molecules, length);
    for (int i = 0; i < s->n_atoms; i++) {
        const bool is_held = constrain != KM_CONSTRAIN_NONE || stays_rigid[i];
        const bool is_listed = p->n_terms[KM_FIXED_LENGTH] > 0;
        if ((is_held || is_listed) && water_of(s, cut, i) == i && !add_water(cut, s, i, is_held ? length : given))
            return false;
    }
    return true;
}

static km_status assign_masses(km_cut *cut, const km_molecules *molecules, double hydrogen_mass, km_error *err)
{
    const km_structure *s = &molecules->structure;
    cut->mass = KM_NEW(&cut->arena, double, s->n_atoms);
    if (!cut->mass)
        return km_no_memory(err, "the masses");
    for (int i = 0; i < s->n_atoms; i++)
        cut->mass[i] = molecules->parameters.atoms[i].mass;
    for (int end = 0; hydrogen_mass > 0 && end < 2 * s->n_bonds; end++) {
        const int light = s->bonds[end / 2].atom[end % 2], heavy = s->bonds[end / 2].atom[1 - end % 2];
        if (is_hydrogen(s, light) && !is_hydrogen(s, heavy) && !km_has_virtual_end(s, light, heavy)) {
            cut->mass[heavy] -= hydrogen_mass - cut->mass[light];
            cut->mass[light] = hydrogen_mass;
        }
    }
    for (int i = 0; i < s->n_atoms; i++)
        if (!(cut->mass[i] > 0) && !s->atoms[i].is_virtual)
            return km_fail(err, KM_ERR_INPUT, "%s is left with a mass of %g Da; %s", km_atom_label(s, i).text,
                           cut->mass[i], hydrogen_mass > 0 ? "lower hydrogen_mass" : "give it one in the force field");
    return KM_OK;
}

/* An opened angle would vibrate too fast for the step, unless the bodies on both sides of it turn slowly. */
static void add_inertia(km_cut *cut)
{
    for (km_group *group = cut->groups; group < cut->groups + cut->n_groups; group++) {
        group->added_inertia = cut->added_inertia;
        if (km_is_internal_ball(cut, group))
            group->added_inertia = cut->groups[group->parent].added_inertia =
                fmax(cut->added_inertia, INTERNAL_INERTIA);
    }
}

static bool mark_internal_atoms(km_cut *cut, const bool is_internal[], int n_atoms)
{
    cut->is_internal = is_internal ? KM_NEW(&cut->arena, bool, n_atoms) : NULL;
    if (cut->is_internal)
        memcpy(cut->is_internal, is_internal, (size_t)n_atoms * sizeof *is_internal);
    return !cut->arena.failed;
}

static km_status check_def(const km_mobility_def *def, km_error *err)
{
    if ((unsigned)def->base > KM_MOBILITY_INTERNAL || (unsigned)def->constrain > KM_CONSTRAIN_ALL_BONDS)
        return km_fail(err, KM_ERR_INPUT, "the default mobility or `constrain` is none of the known kinds");
    if (!isfinite(def->hydrogen_mass) || def->hydrogen_mass < 0)
        return km_fail(err, KM_ERR_INPUT, "hydrogen_mass is %g Da; give a positive mass", def->hydrogen_mass);
    if (!isfinite(def->added_inertia) || def->added_inertia < 0)
        return km_fail(err, KM_ERR_INPUT, "added_inertia is %g Da nm^2; give 0 or more", def->added_inertia);
    return KM_OK;
}

static km_status cut_with(const km_molecules *molecules, const km_mobility_def *def, km_arena *scratch, km_cut *cut,
                          km_error *err)
{
    walker w = {.s = &molecules->structure, .cut = cut};
    if (molecules->is_unfinished)
        return km_fail(err, KM_ERR_INPUT, "these molecules are still being prepared; take them from km_prepare_finish");
    KM_TRY(check_def(def, err));
    KM_TRY(km_rigidity_find(molecules, def, scratch, &w.rigidity, err));
    if (!make_groups(&w, scratch) || !list_members_and_loops(cut, w.s, w.rigidity.role) ||
        !mark_internal_atoms(cut, w.rigidity.is_internal, w.s->n_atoms) || !hold_cut_bonds(cut, molecules, scratch) ||
        !make_rods(cut, molecules, def->constrain, w.rigidity.stays_rigid, scratch))
        return km_no_memory(err, "the bodies");
    drop_massless_mobilities(cut, w.s);
    if (!km_enrol_virtual_sites(cut, molecules))
        return km_no_memory(err, "the bodies");
    cut->wants_fixman = cut->is_internal && !def->no_fixman;
    add_inertia(cut);
    return assign_masses(cut, molecules, def->hydrogen_mass, err);
}

km_status km_cut_create(const km_molecules *molecules, const km_mobility_def *def, km_cut *out, km_error *err)
{
    km_arena scratch = {0};
    *out = (km_cut){.added_inertia = def->added_inertia};
    const km_status status = cut_with(molecules, def, &scratch, out, err);
    km_arena_free(&scratch);
    return status;
}
