#include "simulation/model/pull.h"

#include "base/math/vec3.h"
#include "simulation/model/restraints.h"

/* clang-format off */
const km_key km_pull_keys[] = {
    {"a", KM_SECTION, KM_REQUIRED, "one end", .keys = km_site_keys},
    {"b", KM_SECTION, KM_REQUIRED, "the end that a positive speed draws away from it", .keys = km_site_keys},
    {"stiffness", KM_NUMBER, KM_REQUIRED | KM_POSITIVE, "force per stretch", "kJ/mol/nm^2"},
    {"speed", KM_NUMBER, 0, "at which its length grows, unless a step's `speeds` say otherwise; default 0", "nm/ps"},
    {"direction", KM_NUMBER, KM_MANY, "in ground, along which it acts; default from a to b", NULL, {3}},
    {"length", KM_NUMBER, 0, "at first; default the extension when dynamics begins to use it", "nm"},
    {0}};
/* clang-format on */

km_status km_add_pull(const km_builder *to, const km_node *entry, km_error *err)
{
    km_pull_def def = km_pull_def_default();
    KM_TRY(km_read_site(to, km_node_find(entry, "a"), &def.a, err));
    KM_TRY(km_read_site(to, km_node_find(entry, "b"), &def.b, err));
    def.direction = km_get_vector(entry, "direction");
    def.stiffness = km_get_number(entry, "stiffness", def.stiffness);
    def.length = km_get_number(entry, "length", def.length);
    def.speed = km_get_number(entry, "speed", def.speed);
    if (km_node_find(entry, "direction") && km_norm(def.direction) == 0)
        return km_node_fail(km_node_find(entry, "direction"), err, "this points nowhere; give one that is not zero");
    return km_node_blame(entry, km_system_add_pull(to->system, &def, err), err);
}
