/* Targeted molecular dynamics (Schlitter et al., 1994), as a moving spring on the RMSD. */
#include "system/elements/pull.h"
#include "system/restraints/well.h"

#include <kinemol/pulling.h>

km_status km_system_add_morph(km_system *system, const km_reference_def *def, double duration, km_error *err)
{
    km_reference reference;
    KM_TRY(km_select_reference(system, def, &reference, err));
    KM_TRY(km_check_not_negative(duration, "duration", err));
    if (isfinite(def->well.max_force))
        return km_fail(err, KM_ERR_INPUT, "a morph is a plain spring; leave max_force infinite");
    if (reference.set.count < 3)
        return km_fail(err, KM_ERR_INPUT, "a morph needs at least 3 atoms, and this has %d", reference.set.count);
    km_moving_spring spring = {
        .weight = reference.set.count, .length = NAN, .least = def->tolerance, .duration = duration};
    KM_TRY(km_colvar_of_rmsd(system, reference.set, reference.positions, &spring.extension, err));
    return km_add_moving_spring(system, &spring, def->well.stiffness, 0, err);
}
