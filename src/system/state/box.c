/* A new size for a state's periodic box. */
#include "base/math/box.h"
#include "system/state/state.h"

#include <kinemol/box.h>

km_status km_state_set_box(km_state *state, km_mat3 box, km_error *err)
{
    if (!state->system->periodic)
        return km_fail(err, KM_ERR_INPUT, "the system is not periodic, so it cannot be given a box");
    KM_TRY(km_box_check(&box, err));
    const km_vec3 *first = state->system->box.row;
    const double scale = box.row[0].x / first[0].x;
    for (int k = 0; k < 3; k++)
        if (scale < 0.5 || scale > 2 || km_distance(box.row[k], km_scale(scale, first[k])) > 1e-5 * km_norm(box.row[k]))
            return km_fail(err, KM_ERR_INPUT,
                           "a new box must have the shape of the system's, and from half to twice its edges; for "
                           "another, make a system with that `box`");
    state->box = box;
    km_state_replaced(state);
    return KM_OK;
}
