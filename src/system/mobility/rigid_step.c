/* A body vibrates against its neighbours, and is struck by new ones. Each limits the step, by how much the body yields
 * at the atom that is touched. docs/validation.md has the evidence for the constants. */
#include "system/mobility/rigid_step.h"

#include "base/math/box.h"
#include "base/math/spatial.h"
#include "molecule/space/grid.h"
#include "system/mobility/cut.h"

#define CONTACT_RANGE 0.4       /* nm; the walls of all atoms are soft beyond it */
#define LARGEST_SIGMA 0.45      /* nm; a larger one is a bead's */
#define CLOSEST_RELAXED 0.9     /* the least distance of a relaxed pair, over its sigma */
#define PHASE_OF_STEP 1.5       /* the step times the bound on the angular frequency; 2 is the limit of stability */
#define STEP_OF_KILODALTON 0.06 /* ps, at WARM, for an atom that seems to have that mass */
#define WARM 320.0              /* K */

typedef struct body {
    double mass;
    km_vec3 com;
    km_sym3 inertia;
    double squared_frequencies; /* their sum over its six motions, with all else held still */
} body;

static void weigh(const km_cut *cut, const km_structure *s, body bodies[])
{
    for (int g = 0; g < cut->n_groups; g++) {
        const int *atoms = cut->members + cut->first_member[g], count = cut->groups[g].n_owned;
        body *b = &bodies[g];
        for (int m = 0; m < count; m++) {
            b->mass += cut->mass[atoms[m]];
            b->com = km_add_scaled(b->com, cut->mass[atoms[m]], s->positions[atoms[m]]);
        }
        b->com = km_scale(1 / b->mass, b->com);
        b->inertia = km_sym3_diagonal(cut->groups[g].added_inertia);
        for (int m = 0; m < count; m++)
            b->inertia =
                km_sym3_add(b->inertia, km_point_inertia(cut->mass[atoms[m]], km_sub(s->positions[atoms[m]], b->com)));
    }
}

/* The acceleration of a point along a unit force on it. A joint can only lessen it. */
static double yield(const body *b, km_vec3 point, km_vec3 direction)
{
    const km_vec3 torque = km_cross(km_sub(point, b->com), direction);
    return 1 / b->mass + km_dot(torque, km_sym3_solve(b->inertia, torque));
}

static bool moves(const km_cut *cut, int atom) { return !km_has_fixed_group(cut) || cut->owner[atom] != 0; }

/* The least mass that an atom seems to have, on average over the directions of a force. */
static double least_apparent_mass(const km_cut *cut, const km_structure *s, const body bodies[])
{
    const km_mat3 axes = km_mat3_identity();
    double most = 0;
    for (int i = 0; i < s->n_atoms; i++) {
        double sum = 0;
        for (int k = 0; moves(cut, i) && k < 3; k++)
            sum += yield(&bodies[cut->owner[i]], s->positions[i], axes.row[k]);
        most = fmax(most, sum / 3);
    }
    return 1 / most;
}

/* Bonded atoms, or those with a neighbour in common. */
static bool are_excluded(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++)
        if (s->neighbours[k] == b || km_are_bonded(s, s->neighbours[k], b))
            return true;
    return false;
}

/* The curvature of the repulsive part of Lennard-Jones. */
static double stiffness(const km_atom_parameters *a, const km_atom_parameters *b, double distance, bool is_relaxed)
{
    const double sigma = (a->sigma + b->sigma) / 2;
    const double r = is_relaxed ? fmax(distance, CLOSEST_RELAXED * sigma) : distance;
    return 12 * 13 * 4 * sqrt(a->epsilon * b->epsilon) * pow(sigma / r, 12) / (r * r);
}

static bool add_contacts(const km_molecules *molecules, const km_cut *cut, bool is_relaxed, body bodies[],
                         km_arena *scratch)
{
    enum { MOST_NEAR = 256 };
    const km_structure *s = &molecules->structure;
    const km_atom_parameters *atoms = molecules->parameters.atoms;
    const km_mat3 *box = km_molecules_box(molecules);
    km_grid grid;
    if (!km_grid_start(&grid, scratch, s->positions, s->n_atoms))
        return false;
    km_grid_reset(&grid, box, CONTACT_RANGE);
    for (int i = 0; i < s->n_atoms; i++)
        km_grid_add(&grid, i);
    for (int i = 0; i < s->n_atoms; i++) {
        int near[MOST_NEAR];
        const int count = moves(cut, i) ? km_grid_gather(&grid, s->positions[i], CONTACT_RANGE, near, MOST_NEAR) : 0;
        for (int k = 0; k < count; k++) {
            const int j = near[k];
            if (cut->owner[j] == cut->owner[i] || are_excluded(s, i, j))
                continue;
            const km_vec3 r = km_nearest_image(box, km_sub(s->positions[j], s->positions[i]));
            body *b = &bodies[cut->owner[i]];
            b->squared_frequencies +=
                stiffness(&atoms[i], &atoms[j], km_norm(r), is_relaxed) * yield(b, s->positions[i], km_unit(r));
        }
    }
    return true;
}

static bool has_only_contacts(const km_molecules *molecules, const km_cut *cut)
{
    const km_parameters *p = &molecules->parameters;
    const km_structure *s = &molecules->structure;
    bool only = cut->n_free == 0 && cut->n_groups > 0 && !molecules->beads && p->virtual_sites.count == 0 &&
                p->table.n_types == 0;
    for (int form = KM_EXPLICIT_PAIR + 1; form < KM_N_FORMS; form++)
        only &= form == KM_EXCLUSION || p->n_terms[form] == 0;
    for (int i = 0; i < s->n_atoms; i++)
        only &= p->atoms[i].sigma <= LARGEST_SIGMA || p->atoms[i].epsilon == 0;
    for (int l = 0; l < cut->n_loops; l++)
        only &= !cut->loops[l].by_forces;
    for (int g = 0; g < cut->n_groups; g++)
        only &= cut->groups[g].kind != KM_MOBILIZER_BALL;
    for (int b = 0; only && b < p->n_bonds; b++) {
        const int *atom = p->bonds[b].atom;
        only = cut->owner[atom[0]] == cut->owner[atom[1]] || km_are_bonded(s, atom[0], atom[1]);
    }
    return only;
}

static bool find_step(const km_molecules *molecules, km_cut *cut, double temperature, bool is_relaxed, double *step)
{
    const double lightest_worth_it = 250; /* Da */
    body *bodies = KM_NEW(&cut->arena, body, cut->n_groups);
    if (!bodies)
        return false;
    weigh(cut, &molecules->structure, bodies);
    const double mass = least_apparent_mass(cut, &molecules->structure, bodies);
    if (!(mass >= lightest_worth_it && isfinite(mass)))
        return true;
    if (!add_contacts(molecules, cut, is_relaxed, bodies, &cut->arena))
        return false;
    *step = STEP_OF_KILODALTON * cbrt(mass / 1000) * sqrt(WARM / fmax(WARM, temperature));
    for (int g = 0; g < cut->n_groups; g++) {
        const double of_contacts = PHASE_OF_STEP / sqrt(bodies[g].squared_frequencies);
        *step = isnan(of_contacts) ? 0 : fmin(*step, of_contacts);
    }
    return true;
}

km_status km_find_rigid_step(const km_molecules *molecules, const km_mobility_def *mobility, double temperature,
                             bool is_relaxed, double *time_step, km_error *err)
{
    km_cut cut;
    *time_step = 0;
    km_status status = km_cut_create(molecules, mobility, &cut, err);
    if (status == KM_OK && has_only_contacts(molecules, &cut) &&
        !find_step(molecules, &cut, temperature, is_relaxed, time_step))
        status = km_no_memory(err, "the choice of a time step");
    km_arena_free(&cut.arena);
    return status;
}
