#include "forces/pairs/virial.h"

#include "base/arena.h"
#include "base/error.h"

km_status km_add_virial_by_differences(const km_strained_energy *of, const km_configuration *now, km_mat3 *virial,
                                       km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_vec3 *positions = KM_NEW(&scratch, km_vec3, of->n_atoms), *unread = KM_NEW(&scratch, km_vec3, of->n_atoms);
    if (scratch.failed)
        return km_no_memory(err, "the pressure");
    const km_mat3 axes = km_mat3_identity();
    for (int b = 0; b < 3; b++)
        for (int a = 0; a <= b; a++) { /* these strains keep the box triangular */
            double energy[2] = {0};
            for (int side = 0; side < 2; side++) {
                km_mat3 strain = axes;
                km_add_outer(&strain, side ? of->step : -of->step, axes.row[a], axes.row[b]);
                for (int i = 0; i < of->n_atoms; i++)
                    positions[i] = km_mat3_apply(strain, now->positions[i]);
                const km_mat3 box = km_mat3_multiply(*now->box, km_mat3_transpose(strain));
                const km_configuration strained = {positions, &box, now->memory, .time = now->time};
                KM_TRY(of->add(of->work, &strained, unread, &energy[side], err));
            }
            const double slope = (energy[0] - energy[1]) / (2 * of->step);
            km_add_outer(virial, slope, axes.row[a], axes.row[b]);
            km_add_outer(virial, a < b ? slope : 0, axes.row[b], axes.row[a]);
        }
    return KM_OK;
}
