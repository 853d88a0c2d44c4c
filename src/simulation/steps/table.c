/* The kinds of step. The file NAME.c defines km_NAME_keys, and the km_NAME_step that run/step.h describes. */
#include "simulation/run/step.h"

/* clang-format off */
#define EACH_STEP(STEP) \
    STEP(assemble, "find the nearest state that meets the constraints") \
    STEP(fold, "fold an RNA from its pairs: search, cluster, refine and rank") \
    STEP(minimize, "lower the potential energy") \
    STEP(dynamics, "move through time") \
    STEP(sample, "draw from the flexible ensemble, by Monte Carlo in several mobilities") \
    STEP(modes, "find the normal modes; only as the last step")

#define DECLARE(name, help) extern const km_key km_##name##_keys[]; extern const km_step_kind km_##name##_step;
#define ROW(name, help) {#name, 0, help, km_##name##_keys, .step = &km_##name##_step},

EACH_STEP(DECLARE)
const km_choice km_step_choices[] = {EACH_STEP(ROW) {0}};
/* clang-format on */

km_status km_check_step(const km_node *root, const km_node *entry, km_error *err)
{
    const km_node *of_molecules = km_node_find(entry, km_node_find(entry, "mobility") ? "mobility" : "interactions");
    if (of_molecules && km_get_count(root, "molecules") == 0)
        return km_node_fail(of_molecules, err, "this key applies only to an input with 'molecules'");
    const km_step_kind *kind = km_step_kind_of(entry);
    return kind->check ? kind->check(root, entry, err) : KM_OK;
}
