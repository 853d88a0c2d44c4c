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
    const km_vec3 by = {box.row[0].x / first[0].x, box.row[1].y / first[1].y, box.row[2].z / first[2].z};
    const bool is_near = fmin(by.x, fmin(by.y, by.z)) >= 0.5 && fmax(by.x, fmax(by.y, by.z)) <= 2;
    for (int k = 0; k < 3; k++)
        if (!is_near || km_distance(box.row[k], (km_vec3){by.x * first[k].x, by.y * first[k].y, by.z * first[k].z}) >
                            1e-5 * km_norm(box.row[k]))
            return km_fail(err, KM_ERR_INPUT,
                           "a new box must have the shape of the system's, stretched along x, y and z by factors from "
                           "a half to two; for another, make a system with that `box`");
    state->box = box;
    km_state_replaced(state);
    return KM_OK;
}
