/* The Instance stage: the shapes of the bodies and the constraints, from the atoms' positions. */
#include "system/state/state.h"

#include <string.h>

#define MOLECULAR_LENGTH 0.1 /* nm: about a bond */

/* A frame at atom b whose z axis points away from atom a. */
static km_pose frame_along(const km_vec3 x[], int a, int b)
{
    return (km_pose){km_rotation_with_z(km_unit(km_sub(x[b], x[a]))), x[b]};
}

static double share_of(const km_cut *cut, int atom) { return cut->mass[atom] / cut->memberships[atom]; }

static void shape_group(km_state *state, int g, const km_vec3 x[])
{
    const km_cut *cut = &state->system->cut;
    const km_group *group = &cut->groups[g];
    const int *members = cut->members + cut->first_member[g], n = cut->first_member[g + 1] - cut->first_member[g];
    const int k = state->system->n_named + g;
    km_shape shape = {.inertia = km_sym3_diagonal(group->added_inertia)};

    km_vec3 com = {0};
    for (int m = 0; m < n; m++) {
        shape.mass += share_of(cut, members[m]);
        com = km_add_scaled(com, share_of(cut, members[m]), x[members[m]]);
    }
    com = km_scale(1 / shape.mass, com);
    km_pose X_GB = {km_mat3_identity(), com};
    if (group->kind == KM_MOBILIZER_PIN)
        X_GB = frame_along(x, group->bond[0], group->bond[1]);
    else if (group->kind == KM_MOBILIZER_BALL)
        X_GB = (km_pose){frame_along(x, group->bond[0], group->bond[1]).R, x[group->bond[0]]};
    else if (group->kind == KM_MOBILIZER_LINE)
        X_GB.R = frame_along(x, members[0], members[1]).R;

    shape.com = km_pose_apply_inverse(X_GB, com);
    for (int m = 0; m < n; m++) {
        const km_vec3 station = km_pose_apply_inverse(X_GB, x[members[m]]);
        shape.inertia =
            km_sym3_add(shape.inertia, km_point_inertia(share_of(cut, members[m]), km_sub(station, shape.com)));
        if (m < group->n_owned)
            state->stations[members[m]] = station;
    }

    /* A pin or a ball starts unturned. A free root's says where it is in ground. */
    km_kinematics *kin = &state->kin;
    const km_joint *joint = &kin->tree->joints[k];
    memset(kin->q + joint->first_q, 0, (size_t)km_mobilizer_q_count(joint->kind) * sizeof *kin->q);
    if (group->parent >= 0) {
        shape.X_PF = km_pose_multiply(km_pose_inverse(kin->X_GB[joint->parent]), X_GB);
        kin->q[joint->first_q] = group->kind == KM_MOBILIZER_BALL ? 1 : 0;
    } else if (group->kind == KM_MOBILIZER_WELD) {
        shape.X_PF = X_GB;
    } else {
        shape.X_PF.R = km_mat3_identity();
        km_mobilizer_fit(joint->kind, X_GB, kin->q + joint->first_q);
    }
    kin->X_GB[k] = X_GB;
    kin->shapes[k] = shape;
}

/* Needs the carriers' poses. A distance keeps the length that it has. */
static void shape_constraint(km_state *state, int c)
{
    const km_constraint_def *def = &state->system->constraints[c];
    const km_constraint *constraint = &state->kin.tree->constraints[c];
    km_pose *frame = state->kin.constraint_shapes[c].frame;
    for (int side = 0; side < 2; side++) {
        const km_point end = side ? def->b : def->a;
        frame[side] = (km_pose){km_quat_to_matrix(side ? def->rotation_b : def->rotation_a), km_station_of(state, end)};
        if (!end.is_atom)
            frame[side].R = km_mat3_multiply(state->system->named[end.index].X_MB.R, frame[side].R);
    }
    if (def->a.is_atom || def->b.is_atom) {
        const int follower = def->b.is_atom;
        const km_mat3 R_GL =
            km_mat3_multiply(km_carrier_pose(&state->kin, constraint->end[1 - follower]).R, frame[1 - follower].R);
        frame[follower].R =
            km_mat3_multiply(km_mat3_transpose(km_carrier_pose(&state->kin, constraint->end[follower]).R), R_GL);
    }
}

static void shape_constraints(km_state *state, const km_vec3 x[])
{
    const km_system *system = state->system;
    km_kinematics *kin = &state->kin;
    for (int c = 0; c < system->n_constraints; c++)
        shape_constraint(state, c);
    for (int l = 0; l < system->n_pinned_loops; l++) {
        const int *bond = system->cut.loops[system->pinned_loops[l]].bond, constraint = system->n_constraints + l;
        for (int side = 0; side < 2; side++)
            kin->constraint_shapes[constraint].frame[side] =
                km_pose_multiply(km_pose_inverse(kin->X_GB[kin->tree->constraints[constraint].end[side]]),
                                 frame_along(x, bond[0], bond[1]));
    }
    for (int r = 0; system->cut.n_groups > 0 && r < system->cut.n_rods; r++) {
        const km_rod *rod = &system->cut.rods[r];
        km_constraint_shape *shape = &kin->constraint_shapes[system->n_constraints + system->n_pinned_loops + r];
        for (int side = 0; side < 2; side++)
            shape->frame[side].p = state->stations[rod->atom[side]];
        if (rod->frozen_bond >= 0)
            shape->length = km_distance(x[rod->atom[0]], x[rod->atom[1]]);
    }
}

static km_status check_positions(const km_system *system, const km_vec3 x[], km_error *err)
{
    const km_structure *s = &system->molecules->structure;
    for (int i = 0; i < s->n_atoms; i++)
        if (!km_is_finite(x[i]))
            return km_fail(err, KM_ERR_INPUT, "the position of %s is not finite", km_atom_label(s, i).text);
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        if (km_distance(x[atom[0]], x[atom[1]]) < 1e-6 && !km_has_virtual_end(s, atom[0], atom[1]))
            return km_fail(err, KM_ERR_INPUT, "%s and %s are bonded and in the same place; correct their coordinates",
                           km_atom_label(s, atom[0]).text, km_atom_label(s, atom[1]).text);
    }
    return KM_OK;
}

km_status km_state_set_atom_positions(km_state *state, const km_vec3 positions[], km_error *err)
{
    const km_system *system = state->system;
    const km_tree *tree = &system->tree;
    km_kinematics *kin = &state->kin;
    if (system->molecules)
        KM_TRY(check_positions(system, positions, err));
    for (int g = 0; g < system->cut.n_groups; g++)
        shape_group(state, g, positions);
    for (int p = 0; p < tree->n_particles; p++)
        KM_PARTICLES_OF_Q(tree, kin->q)[p] = positions[system->cut.free_atoms[p]];
    const int first_u = system->cut.n_groups ? tree->joints[system->n_named].first_u : tree->particle_u;
    memset(kin->u + first_u, 0, (size_t)(tree->nu - first_u) * sizeof *kin->u);

    km_kinematics_position(kin);
    shape_constraints(state, positions);
    km_state_clear_memory(state);
    state->epoch++;
    km_state_drop_to(state, KM_STAGE_MODEL);
    return KM_OK;
}

static double typical_length(const km_state *state)
{
    double sum = 0;
    int count = 0;
    for (int k = 1; k < state->system->n_named; k++) {
        const km_shape *shape = &state->kin.shapes[k];
        const double size = km_gyration_of(shape) + km_norm(shape->com) +
                            (state->system->named[k].parent == KM_GROUND ? 0 : km_norm(shape->X_PF.p));
        sum += size;
        count += size > 0;
    }
    return state->system->molecules ? MOLECULAR_LENGTH : count ? sum / count : 1;
}

km_status km_state_initialize(km_state *state, km_error *err)
{
    const km_system *system = state->system;
    km_kinematics *kin = &state->kin;
    for (int k = 1; k < system->n_named; k++) {
        const km_joint *joint = &system->tree.joints[k];
        kin->shapes[k] = system->named[k].shape;
        memcpy(kin->q + joint->first_q, system->named[k].q, (size_t)km_mobilizer_q_count(joint->kind) * sizeof *kin->q);
        memcpy(kin->u + joint->first_u, system->named[k].u, (size_t)joint->nu * sizeof *kin->u);
    }
    kin->length = typical_length(state);
    const km_vec3 none[1] = {{0}};
    KM_TRY(km_state_set_atom_positions(state, system->molecules ? system->molecules->structure.positions : none, err));

    for (int c = 0; c < system->n_constraints; c++) {
        const km_constraint_def *def = &system->constraints[c];
        const double now = km_distance(km_position_of(state, def->a), km_position_of(state, def->b));
        kin->constraint_shapes[c].length = def->length > 0 ? def->length : now;
        if (def->type == KM_CONSTRAINT_DISTANCE && kin->constraint_shapes[c].length < 1e-12 * kin->length)
            return km_fail(err, KM_ERR_INPUT, "the ends of %s coincide; give it a length, or make it a ball",
                           km_describe_constraint(system, c).text);
    }
    for (int r = 0; r < system->cut.n_rods; r++)
        if (system->cut.rods[r].frozen_bond < 0)
            kin->constraint_shapes[system->n_constraints + system->n_pinned_loops + r].length =
                system->cut.rods[r].length;
    return KM_OK;
}
