#include "simulation/run/plumed.h"

#include "molecule/molecules.h"
#include "simulation/plumed/check.h"

km_status km_load_plumed(km_model *model, km_error *err)
{
    const km_node *key = km_node_find(model->input->root, "plumed");
    if (!key)
        return KM_OK;
    const char *path = km_input_resolve(model->input, key->text, &model->arena);
    km_plumed_script *script = KM_NEW(&model->arena, km_plumed_script, 1);
    if (model->arena.failed)
        return km_no_memory(err, "PLUMED's input");
    model->plumed = script;
    return km_node_blame(key, km_plumed_script_read(path, &model->arena, script, err), err);
}

bool km_step_has_plumed(const km_plan *plan, const km_step *step)
{
    return plan->model->plumed && km_is_chosen(step->entry, "do", "dynamics") &&
           km_get_choice(step->entry, "plumed", true);
}

static const km_step *first_biased(const km_plan *plan)
{
    for (const km_step *step = plan->steps; step < plan->steps + plan->n_steps; step++)
        if (km_step_has_plumed(plan, step))
            return step;
    return NULL;
}

static km_status check_step(const km_plan *plan, const km_step *step, km_error *err)
{
    const km_node *key = km_node_find(step->entry, "plumed");
    if (!plan->model->plumed)
        return key ? km_node_fail(key, err, "this key applies only to an input with 'plumed' at its top") : KM_OK;
    if (km_is_chosen(step->entry, "do", "sample"))
        return km_node_fail(step->entry, err, "`plumed` cannot bias `do: sample`; use `do: dynamics`");
    if (!km_step_has_plumed(plan, step))
        return KM_OK;
    if (!step->is_fixed)
        return km_node_fail(step->entry, err,
                            "PLUMED needs a fixed time step; choose another integrator, or add `plumed: false`");
    const km_step *first = first_biased(plan);
    if (step->time_step != first->time_step && step->time_step > 0 && first->time_step > 0)
        return km_node_fail(step->entry, err,
                            "PLUMED has one time step, and this one is %g ps where that of %s is %g; give both the "
                            "same `timestep`, or add `plumed: false` to one",
                            step->time_step, first->label, first->time_step);
    return KM_OK;
}

km_status km_plan_check_plumed(const km_plan *plan, km_error *err)
{
    const km_node *root = plan->model->input->root, *key = km_node_find(root, "plumed");
    bool has_barostat = false;
    for (const km_step *step = plan->steps; step < plan->steps + plan->n_steps; step++) {
        KM_TRY(check_step(plan, step, err));
        has_barostat |= km_step_has_plumed(plan, step) && km_node_find(step->entry, "pressure");
    }
    if (!key)
        return KM_OK;
    if (!first_biased(plan))
        return km_node_fail(key, err, "PLUMED acts only in `dynamics` steps, and the protocol leaves it none");
    if (km_node_find(root, "exchange"))
        return km_node_fail(key, err, "PLUMED cannot go with replica exchange; use `replicas` in place of `exchange`");
    if (km_node_find(root, "reservoir"))
        return km_node_fail(key, err, "PLUMED needs the same atoms throughout, so it cannot go with a `reservoir`");
    return km_plumed_check(plan->model->plumed, &plan->model->molecules->structure, plan->replicas, has_barostat, err);
}

/* 0 unless all the biased steps have the same. */
static double common_temperature(const km_plan *plan)
{
    const km_step *first = first_biased(plan);
    const double common = first->has_temperature ? first->temperature[0] : plan->temperature;
    for (const km_step *step = first; step < plan->steps + plan->n_steps; step++)
        for (int end = 0; end < 2 && km_step_has_plumed(plan, step); end++)
            if ((step->has_temperature ? step->temperature[end] : plan->temperature) != common)
                return 0;
    return common;
}

km_status km_plan_create_plumed(const km_plan *plan, int replica, km_plumed **out, km_error *err)
{
    *out = NULL;
    if (!plan->model->plumed)
        return KM_OK;
    const km_plumed_def def = {.script = plan->model->plumed,
                               .molecules = plan->model->molecules,
                               .replica = plan->numbered ? replica : -1,
                               .replicas = plan->replicas,
                               .time_step = first_biased(plan)->time_step,
                               .temperature = common_temperature(plan)};
    return km_plumed_create(&def, out, err);
}
