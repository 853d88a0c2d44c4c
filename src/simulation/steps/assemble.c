/* `do: assemble`. */
#include "simulation/run/defaults.h"
#include "simulation/run/run.h"

/* clang-format off */
const km_key km_assemble_keys[] = {
    {"tolerance", KM_NUMBER, KM_POSITIVE, "the largest violation that may remain; default 1e-10", "nm"},
    {0}};
/* clang-format on */

static km_assembly_def def_of(const km_step *step)
{
    km_assembly_def def = km_assembly_def_default();
    def.tolerance = km_get_number(step->entry, "tolerance", def.tolerance);
    return def;
}

static void record(const km_section *entry, const km_step *step)
{
    km_default_number(entry, "tolerance", def_of(step).tolerance);
}

static km_status assemble(km_state *state, const km_step *step, km_error *err)
{
    const km_assembly_def def = def_of(step);
    return km_assemble(state, &def, err);
}

static km_status advance(km_run *run, const km_step *step, double deadline, km_error *err)
{
    (void)deadline;
    run->cursor.begun = true;
    return assemble(run->state, step, err);
}

const km_step_kind km_assemble_step = {.record = record, .advance = advance, .warm_up = assemble};
