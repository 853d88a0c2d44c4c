/* A system's life: its constraints, and the tree that finishing it makes. */
#include "system/system.h"

#include "base/math/box.h"
#include "system/elements/fixman.h"
#include "system/open/pools.h"

#include <stdlib.h>

km_status km_system_create(km_system **out, km_error *err)
{
    *out = NULL;
    km_system *system = calloc(1, sizeof *system);
    if (!system)
        return km_no_memory(err, "the system");
    system->open_group = -1;
    km_body_def ground = km_body_def_default();
    ground.name = "ground";
    ground.mobilizer = KM_MOBILIZER_WELD;
    const km_status status = km_system_add_body(system, &ground, NULL, err);
    if (status == KM_OK)
        *out = system;
    else
        km_system_destroy(system);
    return status;
}

void km_system_destroy(km_system *system)
{
    if (!system)
        return;
    for (int f = 0; f < system->n_forces; f++)
        if (system->forces[f].def.destroy)
            system->forces[f].def.destroy(system->forces[f].def.data);
    km_arena_free(&system->tree.arena);
    km_arena_free(&system->cut.arena);
    km_arena_free(&system->atom_index.arena);
    km_arena_free(&system->arena);
    free(system);
}

km_status km_system_check_open(const km_system *system, km_error *err)
{
    if (system->finished)
        return km_fail(err, KM_ERR_INPUT, "the system is finished, and nothing can be added to it");
    return KM_OK;
}

km_status km_check_rotation(km_quat *rotation, const char *what, km_error *err)
{
    const double norm = km_quat_norm(*rotation);
    if (!isfinite(norm) || norm < 1e-100)
        return km_fail(err, KM_ERR_INPUT, "%s is not a rotation; give a finite quaternion that is not zero", what);
    *rotation = km_quat_normalize(*rotation);
    return KM_OK;
}

km_status km_check_not_negative(double value, const char *name, km_error *err)
{
    if (!isfinite(value) || value < 0)
        return km_fail(err, KM_ERR_INPUT, "%s is %g; give a finite value of 0 or more", name, value);
    return KM_OK;
}

km_status km_system_set_box(km_system *system, km_mat3 box, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    if (system->molecules)
        return km_fail(err, KM_ERR_INPUT, "set the box before adding the molecules");
    KM_TRY(km_box_check(&box, err));
    system->periodic = true;
    system->box = box;
    return KM_OK;
}

km_point km_point_on_body(int body, km_vec3 at) { return (km_point){.index = body, .at = at}; }
km_point km_point_at_atom(int atom) { return (km_point){.is_atom = true, .index = atom}; }

km_status km_system_check_point(const km_system *system, km_point point, km_error *err)
{
    const int count = point.is_atom ? system->n_atoms : system->n_named;
    if (point.index < 0 || point.index >= count)
        return km_fail(err, KM_ERR_INPUT, "there is no %s %d; the system has %d so far",
                       point.is_atom ? "atom" : "named body", point.index, count);
    if (!km_is_finite(point.at))
        return km_fail(err, KM_ERR_INPUT, "a point's coordinates are not finite");
    return KM_OK;
}

km_constraint_def km_constraint_def_default(km_constraint_type type)
{
    return (km_constraint_def){.type = type, .rotation_a = {.w = 1}, .rotation_b = {.w = 1}, .length = -1};
}

km_status km_system_add_constraint(km_system *system, const km_constraint_def *def, km_error *err)
{
    km_constraint_def constraint = *def;
    KM_TRY(km_system_check_open(system, err));
    if ((unsigned)def->type > KM_CONSTRAINT_PIN)
        return km_fail(err, KM_ERR_INPUT, "%d is no type of constraint", (int)def->type);
    KM_TRY(km_check_rotation(&constraint.rotation_a, "the constraint's frame a", err));
    KM_TRY(km_check_rotation(&constraint.rotation_b, "the constraint's frame b", err));
    for (int side = 0; side < 2; side++) {
        const km_point end = side ? def->b : def->a;
        KM_TRY(km_system_check_material_point(system, end, err));
        if (end.is_atom && system->cut.owner[end.index] < 0 && def->type >= KM_CONSTRAINT_WELD)
            return km_fail(err, KM_ERR_INPUT,
                           "%s is Cartesian, so it has no orientation to hold; use a ball constraint",
                           km_atom_label(&system->molecules->structure, end.index).text);
    }
    if (def->type == KM_CONSTRAINT_DISTANCE && (def->length == 0 || !isfinite(def->length)))
        return km_fail(err, KM_ERR_INPUT, "a distance constraint's length is %g; give a positive one, or use a ball",
                       def->length);
    if (!KM_RESERVE(&system->arena, system->constraints, system->n_constraints + 1))
        return km_no_memory(err, "the constraints");
    system->constraints[system->n_constraints++] = constraint;
    return KM_OK;
}

static void list_matter(km_system *system)
{
    km_tree *tree = &system->tree;
    const km_cut *cut = &system->cut;
    for (int k = 1; k < system->n_named; k++)
        tree->joints[k] = (km_joint){.parent = system->named[k].parent, .kind = system->named[k].kind};
    for (int g = 0; g < cut->n_groups; g++) {
        const km_group *group = &cut->groups[g];
        tree->joints[system->n_named + g] =
            (km_joint){.parent = group->parent < 0 ? KM_GROUND : system->n_named + group->parent, .kind = group->kind};
    }
    for (int i = 0; i < system->n_atoms; i++)
        system->carrier_of_atom[i] = system->n_named + cut->owner[i];
    for (int p = 0; p < cut->n_free; p++) {
        system->carrier_of_atom[cut->free_atoms[p]] = ~p;
        tree->particle_mass[p] = cut->mass[cut->free_atoms[p]];
    }
}

static bool add_runs(km_system *system, bool of_fixed)
{
    enum { PARTICLES_PER_RUN = 128 }; /* so that threads can share them */
    const km_cut *cut = &system->cut;
    for (int begin = 0, end = 0; begin < system->n_atoms; begin = end) {
        const bool is_virtual = km_is_virtual(system, begin);
        const int longest = cut->owner[begin] < 0 ? PARTICLES_PER_RUN : system->n_atoms;
        while (end < system->n_atoms && end - begin < longest && cut->owner[end] == cut->owner[begin] &&
               km_is_virtual(system, end) == is_virtual)
            end++;
        if ((km_has_fixed_group(cut) && cut->owner[begin] == 0) != of_fixed)
            continue;
        if (!KM_RESERVE(&system->arena, system->runs, system->n_runs + 1))
            return false;
        system->runs[system->n_runs++] =
            (km_atom_run){begin, end, is_virtual ? KM_GROUND : system->carrier_of_atom[begin]};
    }
    return true;
}

/* The bodies' runs go last, in the order of their bodies. */
static int compare_runs(const void *left, const void *right)
{
    const km_atom_run *a = left, *b = right;
    const bool by_carrier = a->carrier != b->carrier && (a->carrier > KM_GROUND || b->carrier > KM_GROUND);
    return by_carrier ? a->carrier - b->carrier : a->begin - b->begin;
}

static bool list_runs(km_system *system)
{
    system->n_runs = 0;
    if (!add_runs(system, false))
        return false;
    const int n_moving = system->n_moving_runs = system->n_runs;
    if (!add_runs(system, true))
        return false;
    if (n_moving > 0)
        qsort(system->runs, (size_t)n_moving, sizeof *system->runs, compare_runs);
    if (n_moving < system->n_runs)
        qsort(system->runs + n_moving, (size_t)(system->n_runs - n_moving), sizeof *system->runs, compare_runs);
    return true;
}

static km_constraint constraint_of_atoms(const km_system *system, km_constraint_type type, const int atom[2])
{
    return (km_constraint){.type = type, .end = {system->carrier_of_atom[atom[0]], system->carrier_of_atom[atom[1]]}};
}

static void list_constraints(km_system *system)
{
    km_constraint *constraint = system->tree.constraints;
    for (int c = 0; c < system->n_constraints; c++) {
        const km_constraint_def *def = &system->constraints[c];
        *constraint++ =
            (km_constraint){.type = def->type, .end = {km_carrier_of(system, def->a), km_carrier_of(system, def->b)}};
    }
    for (int l = 0; l < system->n_pinned_loops; l++)
        *constraint++ = constraint_of_atoms(system, KM_CONSTRAINT_PIN, system->cut.loops[system->pinned_loops[l]].bond);
    for (int r = 0; r < system->cut.n_rods; r++)
        *constraint++ = constraint_of_atoms(system, KM_CONSTRAINT_DISTANCE, system->cut.rods[r].atom);
}

km_status km_system_finish(km_system *system, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    KM_TRY(km_add_internal_fixman(system, err));
    const km_cut *cut = &system->cut;
    system->carrier_of_atom = KM_NEW(&system->arena, km_carrier, system->n_atoms);
    system->pinned_loops = KM_NEW(&system->arena, int, cut->n_loops);
    if (system->arena.failed)
        return km_no_memory(err, "the tree");
    system->n_pinned_loops = 0;
    for (int l = 0; l < cut->n_loops; l++)
        if (!cut->loops[l].by_forces)
            system->pinned_loops[system->n_pinned_loops++] = l;

    km_arena_free(&system->tree.arena);
    if (!km_tree_reserve(&system->tree, system->n_named + cut->n_groups, cut->n_free,
                         system->n_constraints + system->n_pinned_loops + cut->n_rods))
        return km_no_memory(err, "the tree");
    list_matter(system);
    if (!list_runs(system) || !km_plan_virtual_sites(system))
        return km_no_memory(err, "the tree");
    list_constraints(system);
    system->tree.n_waters = cut->n_waters;
    if (!km_tree_finish(&system->tree))
        return km_no_memory(err, "the tree's loops");
    for (int w = 0; w < system->tree.n_waters; w++) {
        const int first = cut->n_rods - 3 * (system->tree.n_waters - w);
        system->tree.waters[w].side = cut->rods[first].length;
        system->tree.waters[w].base = cut->rods[first + 2].length;
    }
    if (system->pools) {
        KM_TRY(km_pools_finish(system, err));
        system->check_load = km_pools_check_load;
        system->stop_absent = km_stop_absent;
    }
    km_map uses = {0};
    KM_TRY(km_name_quantities(system, &uses, err));
    KM_TRY(km_name_parameters(system, &uses, err));
    km_arena_free(&system->atom_index.arena);
    system->atom_index = (km_atom_index){0};
    system->finished = true;
    return KM_OK;
}
