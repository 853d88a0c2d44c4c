#include "multibody/rigid_water.h"

/* The change of a quantity of the particles along one constraint. */
static km_vec3 across(const km_constraint *constraint, const km_vec3 of_particle[])
{
    return km_sub(of_particle[~constraint->end[1]], of_particle[~constraint->end[0]]);
}

static km_vec3 edge_of(const km_kinematics *kin, const km_constraint *constraint)
{
    return across(constraint, KM_PARTICLES_OF_Q(kin->tree, kin->q));
}

static km_vec3 direction_of(const km_kinematics *kin, const km_constraint *constraint)
{
    const km_vec3 edge = edge_of(kin, constraint);
    return km_dot(edge, edge) > 0 ? km_unit(edge) : (km_vec3){1, 0, 0};
}

void km_rigid_water_add_rates(const km_kinematics *kin, double scale, const double u[], double rows[])
{
    const km_tree *tree = kin->tree;
    for (const km_constraint *constraint = tree->constraints + tree->n_planned_constraints;
         constraint < tree->constraints + tree->n_constraints; constraint++)
        rows[constraint->first_row] +=
            scale * km_dot(direction_of(kin, constraint), across(constraint, KM_PARTICLES_OF_U(tree, u)));
}

void km_rigid_water_acceleration(const km_kinematics *kin, double rows[])
{
    const km_tree *tree = kin->tree;
    for (const km_constraint *constraint = tree->constraints + tree->n_planned_constraints;
         constraint < tree->constraints + tree->n_constraints; constraint++) {
        const km_vec3 sideways =
            km_cross(direction_of(kin, constraint), across(constraint, KM_PARTICLES_OF_U(tree, kin->u)));
        const double length = km_norm(edge_of(kin, constraint));
        rows[constraint->first_row] = length > 0 ? km_dot(sideways, sideways) / length : 0;
    }
}

static void solve_one(const km_kinematics *kin, const km_constraint constraints[3], double damping, const double b[],
                      km_vec3 x[], double multipliers[3])
{
    const double *inverse_mass = kin->tree->particle_inverse_mass;
    const double apex = inverse_mass[~constraints[0].end[0]], corner = inverse_mass[~constraints[0].end[1]];
    km_vec3 n[3];
    double lack[3];
    for (int k = 0; k < 3; k++) {
        n[k] = direction_of(kin, &constraints[k]);
        lack[k] = b[constraints[k].first_row] - km_dot(n[k], across(&constraints[k], x));
    }
    /* G M^-1 G'. The trace of softness keeps three particles on a line from making it singular. */
    const double soft = damping + 1e-14 * corner;
    const km_sym3 response = {.xx = apex + corner + soft,
                              .yy = apex + corner + soft,
                              .zz = 2 * corner + soft,
                              .xy = apex * km_dot(n[0], n[1]),
                              .xz = -corner * km_dot(n[0], n[2]),
                              .yz = corner * km_dot(n[1], n[2])};
    km_vec3_put(multipliers, km_sym3_solve(response, (km_vec3){lack[0], lack[1], lack[2]}));
    for (int k = 0; k < 3; k++)
        for (int side = 0; side < 2; side++) {
            const int p = ~constraints[k].end[side];
            x[p] = km_add_scaled(x[p], (side ? 1 : -1) * multipliers[k] * inverse_mass[p], n[k]);
        }
}

void km_rigid_water_solve(const km_kinematics *kin, double damping, const double b[], double x[], double multipliers[])
{
    for (int l = kin->tree->n_planned_constraints; l < kin->tree->n_constraints; l += 3)
        solve_one(kin, kin->tree->constraints + l, damping, b, KM_PARTICLES_OF_U(kin->tree, x),
                  multipliers + kin->tree->constraints[l].first_row);
}
