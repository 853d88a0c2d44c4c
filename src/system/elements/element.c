#include "system/elements/element.h"

#include <string.h>

km_status km_add_element(km_system *system, km_force_def def, const void *data, size_t size, km_error *err)
{
    KM_TRY(km_system_check_open(system, err));
    def.data = km_arena_alloc(&system->arena, 1, size);
    if (!def.data)
        return km_no_memory(err, "a force");
    memcpy(def.data, data, size);
    return km_system_add_force(system, &def, err);
}

km_status km_check_coordinate(const km_system *system, int body, int coordinate, km_error *err)
{
    KM_TRY(km_system_check_point(system, km_point_on_body(body, (km_vec3){0}), err));
    const km_mobilizer kind = system->named[body].kind;
    if (coordinate < 0 || coordinate >= km_mobilizer_u_count(kind))
        return km_fail(err, KM_ERR_INPUT,
                       "coordinate %d is out of range: %s has a %s mobilizer, with %d counted from 0", coordinate,
                       km_describe_body(system, body).text, km_mobilizer_name(kind), km_mobilizer_u_count(kind));
    return KM_OK;
}
