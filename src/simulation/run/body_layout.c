#include "simulation/run/body_layout.h"

#include "simulation/run/force_layout.h"
#include "system/system.h"

/* The steps without a mobility of their own share a row. */
static void describe_atoms(const km_plan *plan, const bool chosen[], km_arena *arena, km_body_layout *out)
{
    const km_molecules *molecules = plan->model->molecules;
    const int n_atoms = molecules->structure.n_atoms;
    double *masses = KM_NEW(arena, double, n_atoms);
    int *mobility = KM_NEW(arena, int, plan->n_steps), *bodies = NULL, shared_row = -1;
    size_t used = 0;
    for (int i = 0, k = 0; masses && i < n_atoms; i++)
        if (!chosen || chosen[i])
            masses[k++] = molecules->parameters.atoms[i].mass;
    for (int s = 0; s < plan->n_steps && !arena->failed; s++) {
        const km_system *system = plan->steps[s].system;
        if (system == plan->system && shared_row >= 0) {
            mobility[s] = shared_row;
            continue;
        }
        mobility[s] = out->n_mobilities++;
        shared_row = system == plan->system ? mobility[s] : shared_row;
        const bool has_room = KM_RESERVE(arena, bodies, used + (size_t)n_atoms);
        for (int i = 0; has_room && i < n_atoms; i++)
            if (!chosen || chosen[i])
                bodies[used++] = system->cut.owner[i];
    }
    out->masses = masses;
    out->n_steps = plan->n_steps;
    out->mobility_of_step = mobility;
    out->body_of_atom = bodies;
}

typedef struct drawing {
    int count;
    int *bodies;
    km_vec3 *ends;
} drawing;

static void add_line(drawing *lines, km_point from, km_point to)
{
    const km_point ends[] = {from, to};
    for (int k = 0; k < 2; k++) {
        lines->bodies[2 * lines->count + k] = ends[k].index - 1;
        lines->ends[2 * lines->count + k] = ends[k].at;
    }
    lines->count++;
}

/* A point that is given in the tree's frame of a body. */
static km_point point_from_tree(const km_system *system, int body, km_vec3 p_M)
{
    return km_point_on_body(body, body == KM_GROUND ? p_M : km_pose_apply_inverse(system->named[body].X_MB, p_M));
}

/* From the centre of mass. Ground has none, so a point on it stands alone. */
static void add_spoke(drawing *lines, const km_system *system, km_point to)
{
    add_line(lines, to.index == KM_GROUND ? to : point_from_tree(system, to.index, system->named[to.index].shape.com),
             to);
}

static void describe_mechanism(const km_system *system, km_arena *arena, km_body_layout *out)
{
    const size_t most =
        2 * (size_t)system->n_named + 3 * (size_t)system->n_constraints + 2 * (size_t)out->springs.count;
    drawing lines = {0, KM_NEW(arena, int, 2 * most), KM_NEW(arena, km_vec3, 2 * most)};
    if (!lines.bodies || !lines.ends)
        return;
    for (int b = 1; b < system->n_named; b++) {
        const km_named_body *body = &system->named[b];
        add_spoke(&lines, system, point_from_tree(system, b, (km_vec3){0}));
        if (body->kind != KM_MOBILIZER_FREE)
            add_spoke(&lines, system, point_from_tree(system, body->parent, body->shape.X_PF.p));
    }
    for (int k = 0; k < system->n_constraints; k++) {
        const km_constraint_def *constraint = &system->constraints[k];
        add_spoke(&lines, system, constraint->a);
        add_spoke(&lines, system, constraint->b);
        if (constraint->type == KM_CONSTRAINT_DISTANCE)
            add_line(&lines, constraint->a, constraint->b);
    }
    for (int end = 0; end < 2 * out->springs.count; end++)
        add_spoke(&lines, system, km_point_on_body(out->springs.bodies[end] + 1, out->springs.ends[end]));
    out->n_lines = lines.count;
    out->line_bodies = lines.bodies;
    out->line_ends = lines.ends;
}

km_status km_describe_body_layout(const km_plan *plan, const bool chosen[], km_arena *arena, km_body_layout *out,
                                  km_error *err)
{
    *out = (km_body_layout){.map = km_describe_map(plan->model, arena)};
    KM_TRY(km_describe_springs(plan, chosen, arena, &out->springs, err));
    if (plan->model->molecules)
        describe_atoms(plan, chosen, arena, out);
    else
        describe_mechanism(plan->system, arena, out);
    return arena->failed ? km_no_memory(err, "a trajectory") : KM_OK;
}
