/* The moves that kinemol picks when the user gives only their mobility. docs/validation.md has the evidence. */
#include "system/mobility/cut.h"

#include <kinemol/sampling.h>

#include <math.h>

/* In ps. Together they make a cycle of half a picosecond. */
#define PATH_OF_BODIES 0.46
#define PATH_OF_ATOMS 0.04

enum { JUMPS = 20, STEPS_OF_BEADS = 50 };

/* The error in a path's energy has a variance of about the degrees of freedom times the step to the fourth power. With
 * the step of dynamics, about nine paths in ten are accepted at these numbers of degrees of freedom. */
enum { DOF_OF_BODIES = 150, DOF_OF_ATOMS = 1500 };

static double step_of_path(const km_mobility_def *mobility, double step_of_dynamics, int dof, bool has_free_atoms)
{
    /* Dynamics gives a bond to a heavy hydrogen no longer a step than one to a light one, though it is stable at twice
     * that. */
    const double most = mobility->hydrogen_mass >= 3 && step_of_dynamics <= 0.001 ? 2 : 1;
    const double few = has_free_atoms ? DOF_OF_ATOMS : DOF_OF_BODIES;
    return step_of_dynamics * fmin(most, pow(few / fmax(1, dof), 0.25));
}

km_status km_choose_move(const km_molecules *molecules, km_mobility_def *mobility, bool may_set_mass,
                         bool may_set_inertia, km_move_def *move, km_error *err)
{
    double longest;
    KM_TRY(km_choose_time_step(molecules, mobility, may_set_mass, may_set_inertia, &longest, err));
    km_cut cut;
    const km_status status = km_cut_create(molecules, mobility, &cut, err);
    int dof = 3 * cut.n_free;
    bool turns = false;
    for (int g = 0; status == KM_OK && g < cut.n_groups; g++) {
        dof += km_mobilizer_u_count(cut.groups[g].kind);
        turns |= cut.groups[g].parent >= 0;
    }
    const bool has_free_atoms = cut.n_free > 0;
    if (cut.n_waters > 0) /* a path's error grows with the waters, so it gains nothing from their long step */
        longest = fmin(longest, 0.004);
    km_arena_free(&cut.arena);
    KM_TRY(status);

    const double step = step_of_path(mobility, longest, dof, has_free_atoms);
    const double path = molecules->is_coarse ? STEPS_OF_BEADS * longest
                        : has_free_atoms     ? PATH_OF_ATOMS
                                             : PATH_OF_BODIES;
    move->jumps = turns ? JUMPS : 0;
    move->steps = (int)ceil(path / step - 1e-9);
    move->time_step = path / move->steps;
    return KM_OK;
}
