#include "app/run/sampling.h"

#include "studies/sampling/move.h"

km_status km_fixman_temperature(const km_plan *plan, const km_node *section, const km_node *step, double *out,
                                km_error *err)
{
    const km_node *root = plan->model->input->root, *own = km_node_find(step, "temperature");
    const km_node *key = km_node_find(section, "fixman");
    *out = 0;
    if (!km_get_choice(section, "fixman", false))
        return KM_OK;
    if (km_get_count(root, "bodies") > 0 || km_get_count(root, "constraints") > 0)
        return km_node_fail(key, err, "the correction is for molecules alone, without `bodies` or `constraints`");
    *out = own ? (own->shape == KM_LIST ? own->first : own)->value.number : plan->temperature;
    return *out > 0 ? KM_OK : km_node_fail(key, err, "the correction needs a `temperature` above zero");
}

km_status km_check_fixman_step(const km_plan *plan, const km_step *step, km_error *err)
{
    const km_node *root = plan->model->input->root, *own = km_node_find(step->entry, "mobility");
    if (step->action != KM_DYNAMICS || km_step_samples(step) ||
        !km_get_choice(own ? own : km_node_find(root, "mobility"), "fixman", false))
        return KM_OK;
    if (km_node_find(root, "exchange"))
        return km_node_fail(step->entry, err,
                            "`fixman` corrects for one temperature, and `exchange` has many; remove it, or use "
                            "`do: sample`");
    const double corrected = own ? step->temperature[0] : plan->temperature;
    if (step->has_temperature && (step->temperature[0] != corrected || step->temperature[1] != corrected))
        return km_node_fail(km_node_find(step->entry, "temperature"), err,
                            "`fixman` corrects for one temperature; give this step a `mobility` of its own, without "
                            "`fixman` if its temperature is ramped");
    return KM_OK;
}

/* Moves */

typedef struct planning {
    const km_plan *plan;
    km_step *step;
    const km_node *section;   /* of the step's mobility, or else of the top one */
    km_mobility_def mobility; /* what that says */
    km_move_def *moves;
    const km_notes *notes;
} planning;

static bool gives(const planning *p, const km_node *section, const char *key)
{
    return km_node_given(section, key) || km_node_given(p->section, key) ||
           km_node_given(km_node_find(p->plan->model->input->root, "mobility"), key);
}

/* Changes what was chosen to what the entry gives. A length is met by shortening the step. */
static km_status read_path(const km_node *entry, km_move_def *move, km_error *err)
{
    const double length = km_get_number(entry, "duration", move->steps * move->time_step);
    move->time_step = km_get_number(entry, "timestep", move->time_step);
    move->jumps = (int)km_get_integer(entry, "jumps", move->jumps);
    const double steps = ceil(length / move->time_step - 1e-9);
    if (km_node_find(entry, "steps")) {
        move->steps = (int)km_get_integer(entry, "steps", 0);
    } else if (steps > 1e9) {
        return km_node_fail(entry, err, "this path would take %.3g steps; check the units of its times", steps);
    } else {
        move->steps = (int)fmax(1, steps);
        move->time_step = length / move->steps;
    }
    if (move->steps == 0 && move->jumps == 0)
        return km_node_fail(entry, err, "this move does nothing; give it steps or jumps");
    return KM_OK;
}

/* `entry` is NULL for a default move, and `section` for a mobility that the input does not spell out. */
static km_status add_move(planning *p, const km_node *entry, const km_node *section, km_mobility_def mobility,
                          km_error *err)
{
    const km_node *blamed = entry ? entry : p->step->entry;
    const int index = p->step->sampler.n_moves;
    km_move_def *move = &p->moves[index];
    KM_TRY(km_node_blame(blamed,
                         km_choose_move(p->plan->model->molecules, &mobility, !gives(p, section, "hydrogen_mass"),
                                        !gives(p, section, "added_inertia"), move, err),
                         err));
    KM_TRY(read_path(entry, move, err));
    const bool has_bodies = mobility.base != KM_MOBILITY_CARTESIAN || mobility.n_regions > 0;
    const double temperature = p->plan->temperature;
    km_system *system;
    KM_TRY(km_model_build(p->plan->model, &mobility, section,
                          has_bodies && km_get_choice(section, "fixman", true) ? temperature : 0, false, &system, err));
    move->system = p->step->move_systems[p->step->sampler.n_moves++] = system;
    KM_TRY(km_node_blame(blamed, km_check_samplable(system, err), err));
    km_note(p->notes, KM_NOTE_INFO, "protocol.%d: move %d has %d mobilities, %d jumps and %d steps of %.3g fs",
            (int)(p->step - p->plan->steps), index, system->tree.nu, move->jumps, move->steps, 1e3 * move->time_step);
    return KM_OK;
}

/* The step's mobility, and then one in which all that it does not fix is Cartesian. */
static km_status add_default_moves(planning *p, km_error *err)
{
    KM_TRY(add_move(p, NULL, p->section, p->mobility, err));
    if (p->moves[0].system->cut.n_groups == 0)
        return KM_OK;
    km_mobility_def flexible = p->mobility;
    km_region *regions = KM_NEW(&p->plan->model->arena, km_region, flexible.n_regions);
    if (!regions)
        return km_no_memory(err, "the regions");
    for (int r = 0; r < flexible.n_regions; r++)
        regions[r] =
            (km_region){.select = flexible.regions[r].select,
                        .as = flexible.regions[r].as == KM_MOBILITY_FIXED ? KM_MOBILITY_FIXED : KM_MOBILITY_CARTESIAN};
    flexible.regions = regions;
    flexible.base = flexible.base == KM_MOBILITY_FIXED ? KM_MOBILITY_FIXED : KM_MOBILITY_CARTESIAN;
    return add_move(p, NULL, p->section, flexible, err);
}

static km_status add_moves(planning *p, km_error *err)
{
    const km_node *list = km_node_find(p->step->entry, "moves");
    if (!list)
        return add_default_moves(p, err);
    if (list->count < 1 || list->count > KM_MOST_MOVES)
        return km_node_fail(list, err, "give from 1 to %d moves", KM_MOST_MOVES);
    KM_EACH (entry, list) {
        const km_node *own = km_node_find(entry, "mobility");
        km_mobility_def mobility = p->mobility;
        if (own)
            KM_TRY(km_model_mobility(p->plan->model, own, &p->mobility, &mobility, err));
        KM_TRY(add_move(p, entry, own ? own : p->section, mobility, err));
    }
    if (km_sampler_cycle_time(&p->step->sampler) == 0)
        return km_node_fail(list, err, "jumps alone change only torsions; add a move with steps");
    return KM_OK;
}

static void warn_of_frozen_atoms(const planning *p)
{
    const km_structure *s = &p->plan->model->molecules->structure;
    for (int i = 0; i < s->n_atoms; i++) {
        bool is_freed = false, is_fixed = true;
        for (int m = 0; m < p->step->sampler.n_moves; m++) {
            const km_cut *cut = &p->moves[m].system->cut;
            is_freed |= cut->owner[i] < 0;
            is_fixed &= cut->owner[i] >= 0 && cut->groups[cut->owner[i]].kind == KM_MOBILIZER_WELD;
        }
        if (!is_freed && !is_fixed) {
            km_note(p->notes, KM_NOTE_WARNING,
                    "protocol.%d: %s is Cartesian in no move, so the sample keeps the lengths and angles that every "
                    "move freezes; for the flexible ensemble, add a move with `mobility: {default: cartesian}`",
                    (int)(p->step - p->plan->steps), km_atom_label(s, i).text);
            return;
        }
    }
}

km_status km_plan_sampling(const km_plan *plan, km_step *step, const km_mobility_def *top, const km_notes *notes,
                           km_error *err)
{
    const km_node *root = plan->model->input->root, *own = km_node_find(step->entry, "mobility");
    planning p = {.plan = plan,
                  .step = step,
                  .section = own ? own : km_node_find(root, "mobility"),
                  .mobility = *top,
                  .moves = KM_NEW(&plan->model->arena, km_move_def, KM_MOST_MOVES),
                  .notes = notes};
    if (!p.moves)
        return km_no_memory(err, "the moves");
    if (!plan->model->molecules || km_get_count(root, "bodies") > 0 || km_get_count(root, "constraints") > 0)
        return km_node_fail(step->entry, err, "sampling is for `molecules` alone, without `bodies` or `constraints`");
    if (plan->temperature <= 0)
        return km_node_fail(step->entry, err, "sampling needs a `temperature` above zero at the top of the input");
    if (own)
        KM_TRY(km_model_mobility(plan->model, own, top, &p.mobility, err));
    step->mobility = p.mobility;
    step->sampler = (km_sampler_def){.moves = p.moves};
    KM_TRY(add_moves(&p, err));
    warn_of_frozen_atoms(&p);
    step->dynamics.time_step = km_sampler_cycle_time(&step->sampler);
    const km_mobility_def flexible = {.base = KM_MOBILITY_CARTESIAN, .hydrogen_mass = p.mobility.hydrogen_mass};
    return km_model_build(plan->model, &flexible, own, 0, false, &step->system, err);
}

void km_comment_on_moves(const km_step *step, int index, const km_move_report reports[], const km_notes *notes)
{
    enum { ENOUGH_TO_JUDGE = 5 };
    for (int m = 0; m < step->sampler.n_moves; m++)
        if (reports[m].paths >= ENOUGH_TO_JUDGE && 5 * reports[m].accepted_paths < reports[m].paths)
            km_note(notes, KM_NOTE_WARNING,
                    "protocol.%d: only %lld of the %lld paths of move %d were accepted; shorten its timestep, or warm "
                    "the molecules first by dynamics with `mobility: {default: cartesian}`",
                    index, (long long)reports[m].accepted_paths, (long long)reports[m].paths, m);
}
