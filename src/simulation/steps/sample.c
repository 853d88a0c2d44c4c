/* `do: sample`: Hamiltonian Monte Carlo in several mobilities. Its time step is a cycle of moves. */
#include "simulation/model/reservoir.h"
#include "simulation/run/defaults.h"
#include "simulation/run/run.h"
#include "studies/sampling/move.h"

/* clang-format off */
static const km_key move_keys[] = {
    {"mobility", KM_SECTION, 0, "of this move; default the step's", .keys = km_mobility_keys},
    {"timestep", KM_NUMBER, KM_POSITIVE, "the longest step of its path; by default it is chosen", "ps"},
    {"duration", KM_NUMBER, KM_POSITIVE, "the length of its path; by default it is chosen", "ps", .alternative = "steps"},
    {"steps", KM_INTEGER, 0, "the same, as a number of steps"},
    {"jumps", KM_INTEGER, 0, "trials that each turn one bond at random; default 20, if bonds turn"},
    {0}};

const km_key km_sample_keys[] = {
    KM_DURATION_KEY(.alternative = "cycles"),
    {"cycles", KM_INTEGER, KM_WIDE, "how many times to try every move"},
    {"moves", KM_SECTION, KM_MANY, "default: the step's mobility, then a Cartesian one", .keys = move_keys},
    {0}};
/* clang-format on */

typedef struct settings {
    km_sampler_def sampler;
    km_move_def moves[KM_MOST_MOVES];
    km_system *systems[KM_MOST_MOVES];
    km_mobility_def given[KM_MOST_MOVES]; /* of each move that spells its own out */
} settings;

static km_sampler_def *sampler_of(const km_step *step) { return &((settings *)step->settings)->sampler; }

/* Planning */

static km_status check(const km_node *root, const km_node *entry, km_error *err)
{
    (void)root;
    if (km_get_choice(entry, "interactions", false))
        return km_node_fail(entry, err, "`sample` is not supported with soft interactions; use `dynamics`");
    return KM_OK;
}

typedef struct planning {
    const km_plan *plan;
    km_step *step;
    const km_node *section; /* of the step's mobility, or else of the top one */
    settings *settings;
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
    const int index = p->settings->sampler.n_moves;
    km_move_def *move = &p->settings->moves[index];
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
    move->system = p->settings->systems[p->settings->sampler.n_moves++] = system;
    KM_TRY(km_node_blame(blamed, km_check_samplable(system, err), err));
    km_note(p->notes, KM_NOTE_INFO, "%s: move %d has %d mobilities, %d jumps and %d steps of %.3g fs", p->step->label,
            index, system->tree.nu, move->jumps, move->steps, 1e3 * move->time_step);
    return KM_OK;
}

/* The step's mobility, and then one in which all that it does not fix is Cartesian. */
static km_status add_default_moves(planning *p, km_error *err)
{
    KM_TRY(add_move(p, NULL, p->section, p->step->mobility, err));
    if (p->settings->moves[0].system->cut.n_groups == 0)
        return KM_OK;
    km_mobility_def flexible = p->step->mobility;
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
        km_mobility_def mobility = p->step->mobility;
        if (own)
            KM_TRY(km_model_mobility(p->plan->model, own, &p->step->mobility, &mobility, err));
        bool is_changed;
        KM_TRY(km_take_internal_as_torsion(p->plan->model, &mobility, &is_changed, err));
        p->settings->given[p->settings->sampler.n_moves] = mobility;
        KM_TRY(add_move(p, entry, own ? own : p->section, mobility, err));
    }
    if (km_sampler_cycle_time(&p->settings->sampler) == 0)
        return km_node_fail(list, err, "jumps alone change only torsions; add a move with steps");
    return KM_OK;
}

static void warn_of_frozen_atoms(const planning *p)
{
    const km_structure *s = &p->plan->model->molecules->structure;
    for (int i = 0; i < s->n_atoms; i++) {
        bool is_freed = false, is_fixed = true;
        for (int m = 0; m < p->settings->sampler.n_moves; m++) {
            const km_cut *cut = &p->settings->moves[m].system->cut;
            is_freed |= cut->owner[i] < 0;
            is_fixed &= cut->owner[i] >= 0 && cut->groups[cut->owner[i]].kind == KM_MOBILIZER_WELD;
        }
        if (!is_freed && !is_fixed) {
            km_note(p->notes, KM_NOTE_WARNING,
                    "%s: %s is Cartesian in no move, so the sample keeps the lengths and angles that every "
                    "move freezes; for the flexible ensemble, add a move with `mobility: {default: cartesian}`",
                    p->step->label, km_atom_label(s, i).text);
            return;
        }
    }
}

/* The step's own system is Cartesian. */
static km_status prepare(km_planner *planner, km_step *step, km_error *err)
{
    const km_plan *plan = planner->plan;
    const km_node *root = plan->model->input->root, *own = km_node_find(step->entry, "mobility");
    planning p = {.plan = plan,
                  .step = step,
                  .section = own ? own : km_node_find(root, "mobility"),
                  .settings = step->settings,
                  .notes = planner->choose ? planner->notes : NULL};
    if (!plan->model->molecules || km_get_count(root, "bodies") > 0 || km_get_count(root, "constraints") > 0)
        return km_node_fail(step->entry, err, "sampling is for `molecules` alone, without `bodies` or `constraints`");
    if (plan->temperature <= 0)
        return km_node_fail(step->entry, err, "sampling needs a `temperature` above zero at the top of the input");
    sampler_of(step)->moves = p.settings->moves;
    KM_TRY(add_moves(&p, err));
    warn_of_frozen_atoms(&p);
    step->is_fixed = step->has_bath = true;
    step->time_step = km_sampler_cycle_time(sampler_of(step));
    const km_mobility_def flexible = {.base = KM_MOBILITY_CARTESIAN, .hydrogen_mass = step->mobility.hydrogen_mass};
    KM_TRY(km_model_build(plan->model, &flexible, own, 0, false, &step->system, err));
    KM_TRY(km_step_measure(planner, step, err));
    const km_reservoir_def *closed;
    return km_read_reservoir(plan->model, step->entry, step->system, false, false, &closed, err);
}

static void release(void *data)
{
    settings *own = data;
    for (int m = 0; m < own->sampler.n_moves; m++)
        km_system_destroy(own->systems[m]);
}

/* A move's masses and time step are not among the defaults: they change how fast it samples, and not what. */
static void record(const km_section *entry, const km_step *step)
{
    const km_section moves = km_section_inside(entry, "moves");
    int index = 0;
    KM_EACH (item, moves.node) {
        const km_section move = km_section_item(&moves, item, index);
        if (km_node_find(item, "mobility"))
            km_default_mobility(&move, &((const settings *)step->settings)->given[index], false);
        index++;
    }
}

/* Running */

static km_status make_dynamics(const km_step *step, km_state *state, double temperature, bool may_end_early,
                               km_dynamics **out, km_error *err)
{
    (void)may_end_early;
    km_sampler_def def = *sampler_of(step);
    def.temperature = temperature;
    return km_sampler_create(state, &def, out, err);
}

static void warn_of_rejections(const km_run *run, const km_step *step)
{
    enum { ENOUGH_TO_JUDGE = 5 };
    const km_move_report *reports = run->last.moves;
    for (int m = 0; m < sampler_of(step)->n_moves; m++)
        if (reports[m].paths >= ENOUGH_TO_JUDGE && 5 * reports[m].accepted_paths < reports[m].paths)
            km_note(&run->notes, KM_NOTE_WARNING,
                    "%s: only %lld of the %lld paths of move %d were accepted; shorten its timestep, or warm "
                    "the molecules first by dynamics with `mobility: {default: cartesian}`",
                    step->label, (long long)reports[m].accepted_paths, (long long)reports[m].paths, m);
}

/* The warning comes early too, so that a long job can be mended. */
static void observe(km_run *run, const km_step *step, int64_t steps_before)
{
    enum { EARLY_CYCLES = 50 };
    for (int m = 0; m < sampler_of(step)->n_moves; m++)
        run->last.moves[m] = km_sampler_move_report(run->dynamics, m);
    if (steps_before < EARLY_CYCLES && run->last.report.steps >= EARLY_CYCLES &&
        (run->is_open_ended || !km_run_dynamics_is_over(run)))
        warn_of_rejections(run, step);
}

static void put_result(km_json_builder *builder, json_t *parent, const km_run *run, const km_step *step)
{
    const km_sampler_def *sampler = sampler_of(step);
    json_t *list = km_put(builder, parent, "moves", json_array());
    for (int m = 0; m < sampler->n_moves; m++) {
        const km_move_def *def = &sampler->moves[m];
        const km_move_report *tried = &run->last.moves[m];
        km_put(builder, list, NULL,
               json_pack("{si si sf si so so}", "mobilities", km_system_count(def->system).mobilities, "steps",
                         def->steps, "timestep", def->time_step, "jumps", def->jumps, "acceptance",
                         km_json_real((double)tried->accepted_paths / (double)tried->paths), "jump_acceptance",
                         km_json_real((double)tried->accepted_jumps / (double)tried->jumps)));
    }
}

const km_step_kind km_sample_step = {.takes_internal_as_torsion = true,
                                     .settings_size = sizeof(settings),
                                     .check = check,
                                     .prepare = prepare,
                                     .release = release,
                                     .record = record,
                                     .make_dynamics = make_dynamics,
                                     .time_step_name = "cycle",
                                     .count_key = "cycles",
                                     .holds_pulls = true, /* a sample is of one fixed energy */
                                     .observe = observe,
                                     .comment = warn_of_rejections,
                                     .put_result = put_result};
