/* The motions among which modes are sought. */
#include "base/math/dense.h"
#include "base/math/superpose.h"
#include "studies/modes/modes.h"

#include <string.h>

/* Whether the forces leave the molecules free to shift, and to turn. They are tried in another pose, where whatever
 * ties them to ground must pull. The force field never does, though a mesh's error would make it seem to. */
static km_status try_other_pose(km_modes *modes, km_vec3 centre, km_vec3 rows[], bool *shifts, bool *turns,
                                km_error *err)
{
    const km_system *system = modes->rest->system;
    *shifts = true;
    *turns = !system->periodic;
    if (km_system_has_only_field(system))
        return KM_OK;
    const km_mat3 R = *turns ? km_rotation_about(km_unit((km_vec3){3, -2, 1}), 0.3) : km_mat3_identity();
    const km_pose X = {R, km_add(centre, (km_vec3){0.1, 0.2, 0.3})};
    for (int i = 0; i < system->n_atoms; i++)
        rows[i] = km_pose_apply(X, km_sub(modes->rest->atom_positions[i], centre));
    KM_TRY(km_state_set_atom_positions(modes->probe, rows, err));
    KM_TRY(km_state_realize(modes->probe, KM_STAGE_DYNAMICS, err));
    KM_TRY(km_state_atom_forces(modes->probe, rows, err));
    km_spatial net = {0};
    double squares = 0;
    for (int i = 0; i < system->n_atoms; i++) {
        net = km_spatial_add(net, km_force_at(km_sub(modes->probe->atom_positions[i], X.p), rows[i]));
        squares += km_dot(rows[i], rows[i]);
    }
    const double rounding = 1e-3 * sqrt(system->n_atoms) + 1e-5 * sqrt(squares); /* generous, for single precision */
    *shifts = km_norm(net.linear) <= rounding;
    *turns &= *shifts && km_norm(net.angular) <= rounding * modes->size;
    return km_state_copy(modes->probe, modes->rest, err);
}

/* The allowed motion that is nearest to everything moving with V about `centre`. True if it is that very motion. */
static bool follow_rigid_motion(km_modes *modes, km_spatial V, km_vec3 centre, double out[])
{
    km_state *state = modes->rest;
    const km_kinematics *kin = &state->kin;
    const km_tree *tree = kin->tree;
    km_problem *problem = &state->problem;
    km_problem_clear(problem, tree);
    double wanted = 0; /* twice the kinetic energy */
    for (int k = 1; k < tree->n_bodies; k++) {
        const km_spatial own = km_motion_outward(V, km_sub(kin->X_GB[k].p, centre));
        problem->Z[k] = km_momentum(&kin->placements[k], own);
        wanted += km_spatial_dot(problem->Z[k], own);
    }
    for (int p = 0; p < tree->n_particles; p++) {
        const km_vec3 own = km_motion_outward(V, km_sub(KM_PARTICLES_OF_Q(tree, kin->q)[p], centre)).linear;
        KM_PARTICLES_OF_U(tree, problem->x)[p] = own;
        wanted += tree->particle_mass[p] * km_dot(own, own);
    }
    km_factor_solve(&state->factor, kin, problem);
    memcpy(out, problem->x, (size_t)tree->nu * sizeof *out);
    return 2 * km_kinetic_energy(kin, problem->Z, out) >= wanted * (1 - 1e-9);
}

/* Makes the motion after the first `count` orthonormal to them. False if nothing is left of it, as of a straight
 * molecule's spin. */
static bool orthonormalize(km_modes *modes, double motions[], int count)
{
    const int nu = modes->nu;
    double *added = motions + (size_t)count * (size_t)nu, *momentum = modes->scratch;
    km_state_multiply_by_mass(modes->rest, added, momentum, NULL);
    for (const double *other = motions; other < added; other += nu) {
        const double overlap = km_dense_dot(nu, other, momentum);
        for (int j = 0; j < nu; j++)
            added[j] -= overlap * other[j];
    }
    km_state_multiply_by_mass(modes->rest, added, momentum, NULL);
    const double square = km_dense_dot(nu, added, momentum);
    if (!(square > 1e-6 * modes->mass)) /* straight to a thousandth of its size */
        return false;
    for (int j = 0; j < nu; j++)
        added[j] /= sqrt(square);
    return true;
}

km_status km_find_rigid_motions(km_modes *modes, double out[], int *count, km_error *err)
{
    const km_system *system = modes->rest->system;
    *count = 0;
    if (!system->molecules || system->n_named > 1)
        return KM_OK;
    const km_vec3 centre = km_centroid(system->n_atoms, modes->rest->atom_positions, system->cut.mass);
    km_vec3 *rows = KM_NEW(&modes->arena, km_vec3, system->n_atoms);
    if (!rows)
        return km_no_memory(err, "the modes");
    bool shifts, turns;
    KM_TRY(try_other_pose(modes, centre, rows, &shifts, &turns, err));
    for (int k = 0; k < 3 * (shifts + turns); k++) {
        const km_vec3 axis = km_mat3_identity().row[k % 3];
        const km_spatial V =
            k < 3 ? (km_spatial){.linear = axis} : (km_spatial){.angular = km_scale(1 / modes->size, axis)};
        if (follow_rigid_motion(modes, V, centre, out + (size_t)*count * (size_t)modes->nu))
            *count += orthonormalize(modes, out, *count);
    }
    return KM_OK;
}

/* The motion that a unit impulse on mobility j causes, less its rigid part. */
static void respond(km_state *state, int j, const double rigid[], int n_rigid, double out[])
{
    const km_tree *tree = state->kin.tree;
    km_problem *problem = &state->problem;
    km_problem_clear(problem, tree);
    problem->x[j] = j < tree->particle_u ? 1 : tree->particle_inverse_mass[(j - tree->particle_u) / 3];
    km_factor_solve(&state->factor, &state->kin, problem);
    memcpy(out, problem->x, (size_t)tree->nu * sizeof *out);
    for (int r = 0; r < n_rigid; r++, rigid += tree->nu)
        for (int i = 0; i < tree->nu; i++)
            out[i] -= rigid[i] * rigid[j];
}

/* The roots of the diagonal of the unconstrained M^-1, which make angles and lengths comparable. */
static km_status find_scales(km_modes *modes, double scales[], km_error *err)
{
    const km_tree *tree = modes->rest->kin.tree;
    double *impulse = memset(modes->scratch, 0, (size_t)modes->nu * sizeof(double)), *motion = impulse + modes->nu;
    for (int j = 0; j < tree->particle_u; j++) {
        impulse[j] = 1;
        KM_TRY(km_state_multiply_by_inverse_mass(modes->rest, impulse, motion, err));
        impulse[j] = 0;
        scales[j] = sqrt(motion[j]);
    }
    for (int j = tree->particle_u; j < tree->nu; j++)
        scales[j] = sqrt(tree->particle_inverse_mass[(j - tree->particle_u) / 3]);
    return KM_OK;
}

/* If the columns of B are allowed motions with B' M B = 1, the response to impulses is B B'. So any root of that
 * response will do for B, and the constraints' Jacobian, redundant or not, is never formed. */
km_status km_find_allowed_motions(km_modes *modes, const double rigid[], int n_rigid, int count, double square[],
                                  double basis[], km_error *err)
{
    const size_t nu = (size_t)modes->nu;
    double *scales = KM_NEW(&modes->arena, double, nu);
    int *pivots = KM_NEW(&modes->arena, int, nu), rank;
    if (modes->arena.failed)
        return km_no_memory(err, "the modes");
    KM_TRY(find_scales(modes, scales, err));
    for (size_t j = 0; j < nu; j++) {
        respond(modes->rest, (int)j, rigid, n_rigid, square + j * nu);
        for (size_t i = 0; i < nu; i++)
            square[i + j * nu] /= scales[i] * scales[j];
    }
    KM_TRY(km_dense_cholesky(modes->nu, square, 1e-14, pivots, &rank, err));
    if (rank < count)
        return km_fail(err, KM_ERR_NUMERIC,
                       "%d of the motions are lost at machine precision, since the masses differ too much or a loop is "
                       "locked; give the lightest bodies more mass and inertia",
                       count - rank);
    for (size_t j = 0; j < (size_t)count; j++)
        for (size_t i = 0; i < nu; i++)
            basis[(size_t)pivots[i] + j * nu] = i < j ? 0 : scales[pivots[i]] * square[i + j * nu];
    return KM_OK;
}
