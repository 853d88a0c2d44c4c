/* Chooses the grid, and works out what does not depend on the box. */
#include "base/error.h"
#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "forces/ewald/mesh.h"
#include "forces/ewald/splitting.h"

#define MOST_POINTS 5e8 /* 6 GB */

/* FFTW is fastest on even sizes that have only small factors. */
static int next_fast_size(int least)
{
    for (int size = least + least % 2;; size += 2) {
        int rest = size;
        for (int factor = 2; factor <= 7; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1)
            return size;
    }
}

/* Unless it is given, the spacing is the rule in OpenMM's manual for splines of this order. */
static km_status choose_sizes(km_mesh *mesh, const km_pair_input *input, km_error *err)
{
    const km_forcefield_def *def = input->def;
    const double per_nm = def->mesh_spacing > 0 ? 1 / def->mesh_spacing
                                                : 2 * mesh->alpha / (3 * pow(def->tolerance, 1.0 / KM_SPLINE_ORDER));
    double least[3];
    for (int axis = 0; axis < 3; axis++)
        least[axis] = fmax(KM_SPLINE_LANES, def->mesh_size[axis] > 0 ? def->mesh_size[axis]
                                                                     : ceil(per_nm * km_norm(input->box->row[axis])));
    if (least[0] * least[1] * least[2] > MOST_POINTS)
        return km_fail(err, KM_ERR_INPUT,
                       "pme would need a grid of %.0f by %.0f by %.0f points, and the limit is %g; check the box's "
                       "units, or raise the tolerance or the cutoff",
                       least[0], least[1], least[2], MOST_POINTS);
    for (int axis = 0; axis < 3; axis++)
        mesh->size[axis] = next_fast_size((int)least[axis]);
    return KM_OK;
}

/* The quartic spline is (1, 11, 11, 1) / 24 at the points. It cannot carry the highest frequency, which is left out. */
static double gain_at(int frequency, int size)
{
    const double half_angle = KM_PI * frequency / size, response = (11 * cos(half_angle) + cos(3 * half_angle)) / 12;
    return 2 * frequency == size ? 0 : 1 / (response * response);
}

km_status km_mesh_create(const km_pair_input *input, km_arena *arena, const km_mesh **out, km_error *err)
{
    const int n_atoms = input->molecules->structure.n_atoms;
    km_mesh *mesh = KM_NEW(arena, km_mesh, 1);
    if (!mesh)
        return km_no_memory(err, "pme");
    *mesh = (km_mesh){.instruction_set = input->instruction_set,
                      .n_atoms = n_atoms,
                      .charges = KM_NEW(arena, float, n_atoms),
                      .alpha = km_ewald_alpha(input->def)};
    KM_TRY(choose_sizes(mesh, input, err));
    for (int axis = 0; axis < 3; axis++)
        mesh->gain[axis] = KM_NEW(arena, double, mesh->size[axis]);
    if (arena->failed)
        return km_no_memory(err, "pme");

    for (int axis = 0; axis < 3; axis++)
        for (int k = 0; k < mesh->size[axis]; k++)
            mesh->gain[axis][k] = gain_at(k, mesh->size[axis]);
    for (int i = 0; i < n_atoms; i++) {
        const double charge = mesh->charges[i] =
            km_charge_in_medium(&input->molecules->parameters.atoms[i], input->def);
        mesh->net_charge += charge;
        mesh->self_energy -= mesh->alpha / sqrt(KM_PI) * charge * charge;
    }
    *out = mesh;
    return KM_OK;
}
