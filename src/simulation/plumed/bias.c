#include "simulation/plumed/bias.h"

#include "base/math/constants.h"
#include "forces/pairs/virial.h"
#include "molecule/molecules.h"
#include "simulation/input/input.h"
#include "simulation/job/lock.h"
#include "simulation/json/builder.h"
#include "simulation/plumed/library.h"
#include "simulation/plumed/outputs.h"
#include "system/state/state.h"

#include <errno.h>
#include <kinemol/force_arrays.h>
#include <stdlib.h>
#include <string.h>

#define COMMAND(name, value) KM_TRY(km_plumed_command(&p->object, name, value, err))

struct km_plumed {
    km_arena arena;
    km_plumed_def def;
    km_plumed_outputs outputs;
    const char **lines; /* one for each action */
    km_lock lock;
    FILE *log;
    km_plumed_object object;
    km_state *state; /* to which it is attached, or NULL */
    bool is_restored, is_started;
    km_status status; /* PLUMED cannot go on after a failure */
    km_error failure;

    long step;        /* the last that was completed; -1 before the first */
    bool owes_update; /* for that step */
    bool repeats;     /* that step, after a restart */

    /* The last calculation. */
    int n_atoms;
    double *masses, *charges;
    double time; /* NaN if there is none */
    km_vec3 *positions, *forces;
    km_mat3 box, virial;
    double energy;
};

/* Steps */

static km_status update(km_plumed *p, bool for_checkpoint, km_error *err)
{
    if (!p->owes_update)
        return KM_OK;
    p->owes_update = false;
    COMMAND("doCheckPoint", &(int){for_checkpoint});
    COMMAND("update", NULL);
    return for_checkpoint ? km_plumed_keep_states(&p->outputs, err) : KM_OK;
}

static km_status calculate_step(km_plumed *p, long step, km_error *err)
{
    memset(p->forces, 0, (size_t)p->n_atoms * sizeof *p->forces);
    p->virial = (km_mat3){0};
    COMMAND("setStepLong", &step);
    COMMAND("setMasses", p->masses);
    COMMAND("setCharges", p->charges);
    COMMAND("setPositions", p->positions);
    COMMAND("setBox", &p->box);
    COMMAND("setForces", p->forces);
    COMMAND("setVirial", &p->virial);
    COMMAND("prepareCalc", NULL);
    COMMAND("performCalcNoUpdate", NULL);
    COMMAND("getBias", &p->energy);
    return KM_OK;
}

/* PLUMED adds no hill in its first update. After a restart that must be the step which it has had, and not the next,
 * whose hill would be lost. What it then prints a second time is cut off again. */
static km_status repeat_step(km_plumed *p, km_error *err)
{
    p->repeats = false;
    KM_TRY(calculate_step(p, p->step, err));
    COMMAND("update", NULL);
    return km_plumed_cut_back(&p->outputs, err);
}

static km_status calculate(km_plumed *p, km_error *err)
{
    const km_state *state = p->state;
    const size_t bytes = (size_t)p->n_atoms * sizeof *p->positions;
    const km_mat3 box = km_state_box(state) ? state->box : (km_mat3){0};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the same bits will do
    if (p->time == state->time && memcmp(&box, &p->box, sizeof box) == 0 &&
        memcmp(p->positions, (const void *)state->atom_positions, bytes) == 0)
        return KM_OK;
    KM_TRY(update(p, false, err));
    p->time = state->time, p->box = box;
    memcpy(p->positions, state->atom_positions, bytes);
    return p->repeats ? repeat_step(p, err) : calculate_step(p, p->step + 1, err);
}

static km_status outcome(const km_plumed *p, km_error *err)
{
    return p->status == KM_OK ? KM_OK : km_fail(err, p->status, "%s", p->failure.message);
}

static km_status bring_up_to_date(km_plumed *p, km_error *err)
{
    if (p->status == KM_OK)
        p->status = calculate(p, &p->failure);
    return outcome(p, err);
}

/* The force, whose workspace points to the PLUMED that is attached */

static km_status create_workspace(const void *data, int threads, void **workspace, km_error *err)
{
    (void)data, (void)threads;
    *workspace = calloc(1, sizeof(km_plumed *));
    return *workspace ? KM_OK : km_no_memory(err, "PLUMED");
}

static km_status apply(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data;
    km_plumed *p = *(km_plumed **)workspace;
    if (!p)
        return KM_OK;
    for (int i = 0; i < p->n_atoms; i++)
        if (!km_is_finite(context->state->atom_positions[i]))
            return km_fail(err, KM_ERR_NUMERIC, "the position of atom %d is not finite", i + 1);
    KM_TRY(bring_up_to_date(p, err));
    km_force_add_at_atoms(context, p->forces);
    km_force_add_energy(context, 0, p->energy);
    return KM_OK;
}

static km_plumed **slot_of(const km_state *state)
{
    int f = 0;
    while (state->system->forces[f].def.apply != apply)
        f++;
    return (km_plumed **)state->workspaces[f];
}

/* PLUMED's virial is minus the sum of the positions times the forces. */
static km_status add_virial(void *workspace, km_force_context *context, km_vec3 forces[], km_mat3 *virial,
                            km_error *err)
{
    (void)context;
    km_plumed *p = *(km_plumed **)workspace;
    if (!p)
        return KM_OK;
    KM_TRY(bring_up_to_date(p, err));
    memcpy(forces, p->forces, (size_t)p->n_atoms * sizeof *forces);
    km_add_matrix(virial, -1, p->virial);
    return KM_OK;
}

static km_status measure(const void *data, void *workspace, const km_force_context *context, double values[],
                         km_error *err)
{
    (void)data, (void)context, (void)err;
    const km_plumed *p = *(km_plumed **)workspace;
    values[0] = p ? (double)(p->step < 0 ? 0 : p->step) : NAN;
    return KM_OK;
}

/* The tally is the time at which the last step ended. A failure shows at the next evaluation or flush. */
static void follow(const void *data, const km_force_context *context, double tally[])
{
    (void)data;
    km_plumed *p = *slot_of(context->state);
    if (p && (p->step < 0 || context->state->time != tally[0]) && bring_up_to_date(p, NULL) == KM_OK) {
        p->step++;
        p->owes_update = true;
    }
    tally[0] = context->state->time;
}

km_status km_system_add_plumed(km_system *system, km_error *err)
{
    static const char *const terms[] = {"plumed"};
    static const km_quantity quantities[] = {{"step", KM_DIMENSION_NONE}};
    const km_force_def def = {
        .terms = terms, .n_terms = 1, .apply = apply, .create_workspace = create_workspace, .destroy_workspace = free};
    KM_TRY(km_system_name_forces(system, NULL, err));
    KM_TRY(km_system_add_force(system, &def, err));
    system->forces[system->n_forces - 1].add_virial = add_virial;
    return km_system_add_quantities(system, &(km_quantities_def){"plumed", quantities, 1, measure, 1, follow}, err);
}

static void set_slot(km_state *state, km_plumed *p)
{
    *slot_of(state) = p;
    km_state_moved(state);
}

km_status km_plumed_attach(km_plumed *p, km_state *state, km_error *err)
{
    if (!p || !p->is_started)
        return KM_OK;
    set_slot(p->state = state, p);
    km_state_place(state, KM_STAGE_POSITION);
    return bring_up_to_date(p, err);
}

void km_plumed_detach(km_plumed *p)
{
    if (!p || !p->state)
        return;
    set_slot(p->state, NULL);
    p->state = NULL;
    if (p->status == KM_OK) /* a checkpoint may come before the next step */
        p->status = update(p, true, &p->failure);
}

/* Starting and stopping */

km_status km_plumed_create(const km_plumed_def *def, km_plumed **out, km_error *err)
{
    km_plumed *p = *out = calloc(1, sizeof *p);
    if (!p)
        return km_no_memory(err, "PLUMED");
    const int n = def->molecules->structure.n_atoms;
    *p = (km_plumed){.def = *def, .step = -1, .n_atoms = n, .time = NAN};
    p->outputs = (km_plumed_outputs){.arena = &p->arena, .replica = def->replica, .replicas = def->replicas};
    p->lines = KM_NEW(&p->arena, const char *, def->script->n_actions);
    p->masses = KM_NEW(&p->arena, double, n), p->charges = KM_NEW(&p->arena, double, n);
    p->positions = KM_NEW(&p->arena, km_vec3, n), p->forces = KM_NEW(&p->arena, km_vec3, n);
    if (p->arena.failed)
        return km_no_memory(err, "PLUMED");
    for (int i = 0; i < n; i++) {
        p->masses[i] = def->molecules->parameters.atoms[i].mass;
        p->charges[i] = def->molecules->parameters.atoms[i].charge;
    }
    for (int k = 0; k < def->script->n_actions; k++)
        KM_TRY(km_plumed_adapt(&p->outputs, &def->script->actions[k], &p->lines[k], err));
    return KM_OK;
}

void km_plumed_destroy(km_plumed *p)
{
    if (!p)
        return;
    km_plumed_detach(p);
    km_plumed_object_free(&p->object);
    if (p->log)
        fclose(p->log);
    km_lock_release(&p->lock);
    km_arena_free(&p->arena);
    free(p);
}

/* The lock keeps a second run in this folder from renaming the first's hills. */
static km_status open_log(km_plumed *p, km_error *err)
{
    const char *path = km_plumed_numbered(&p->outputs, "plumed.log");
    if (!path)
        return km_no_memory(err, "PLUMED");
    KM_TRY(km_lock_take(&p->lock, path, &p->arena, NULL, err));
    p->log = fopen(path, "ae");
    return p->log ? KM_OK : km_fail(err, KM_ERR_IO, "cannot write %s: %s", path, strerror(errno));
}

/* Its default units are kinemol's. */
static km_status initialize(km_plumed *p, km_error *err)
{
    COMMAND("setRealPrecision", &(int){sizeof(double)});
    COMMAND("setMDEngine", "kinemol");
    COMMAND("setLog", p->log);
    COMMAND("setNatoms", &p->n_atoms);
    COMMAND("setTimestep", &p->def.time_step);
    if (p->def.temperature > 0)
        COMMAND("setKbT", &(double){KM_BOLTZMANN * p->def.temperature});
    COMMAND("setRestart", &(int){p->repeats});
    COMMAND("init", NULL);
    return KM_OK;
}

static km_status give_action(km_plumed *p, int k, km_error *err)
{
    const km_plumed_action *action = &p->def.script->actions[k];
    const char *line = p->lines[k];
    /* OPES cannot restart from before its first kernel. */
    if (p->repeats && km_plumed_has_no_history(&p->outputs, action) && !km_plumed_keyword(action, "RESTART"))
        line = km_format(&p->arena, "%sRESTART=NO", line);
    if (!line)
        return km_no_memory(err, "PLUMED's input");
    if (km_plumed_command(&p->object, "readInputLine", line, err) == KM_OK)
        return KM_OK;
    km_error_prefix(err, "%s:%d: ", action->source, action->line);
    if (km_plumed_action_is(action, "OPES_ ECV_") &&
        km_plumed_command(&p->object, "checkAction OPES_METAD", &k, NULL) == KM_OK && k == 0)
        km_error_append(err, "\n  This PLUMED lacks OPES, as conda-forge's does; compile it with "
                             "--enable-modules=opes, and name its libplumedKernel.so in PLUMED_KERNEL");
    return KM_ERR_INPUT;
}

km_status km_plumed_start(km_plumed *p, km_error *err)
{
    KM_TRY(km_plumed_object_create(&p->object, err));
    KM_TRY(open_log(p, err));
    KM_TRY(p->is_restored ? km_plumed_cut_back(&p->outputs, err) : km_plumed_keep_states(&p->outputs, err));
    KM_TRY(initialize(p, err));
    for (int k = 0; k < p->def.script->n_actions; k++)
        KM_TRY(give_action(p, k, err));
    p->is_started = true;
    return KM_OK;
}

km_status km_plumed_flush(km_plumed *p, bool is_final, km_error *err)
{
    if (!p || !p->is_started)
        return KM_OK;
    if (p->status == KM_OK)
        p->status = update(p, true, &p->failure);
    KM_TRY(outcome(p, err));
    if (is_final && !isnan(p->time))
        COMMAND("runFinalJobs", NULL);
    return km_plumed_measure_outputs(&p->outputs, err);
}

char *km_plumed_save(const km_plumed *p)
{
    json_t *saved = json_pack("{sIso}", "step", (json_int_t)p->step, "files", km_plumed_outputs_to_json(&p->outputs));
    char *text = saved ? km_json_dump(saved, JSON_COMPACT) : NULL;
    json_decref(saved);
    return text;
}

km_status km_plumed_restore(km_plumed *p, const char *saved, km_error *err)
{
    json_t *root = saved ? json_loads(saved, 0, NULL) : NULL, *files;
    json_int_t step = -1;
    const bool is_sound = json_unpack(root, "{sIso}", "step", &step, "files", &files) == 0 && step >= -1 &&
                          (double)step < KM_MOST_COUNTED;
    const km_status status = is_sound ? km_plumed_outputs_from_json(&p->outputs, files, err)
                                      : km_fail(err, KM_ERR_INPUT, "it does not say how far PLUMED had come");
    json_decref(root);
    p->step = (long)step;
    p->is_restored = true;
    p->repeats = step >= 0;
    return status;
}
