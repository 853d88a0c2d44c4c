#include "simulation/run/recorder.h"

#include "base/math/constants.h"
#include "base/math/rotation.h"
#include "formats/hdf5/frames.h"
#include "formats/structure/psf.h"
#include "molecule/species.h"
#include "simulation/run/body_layout.h"
#include "simulation/run/replicas.h"
#include "system/state/state.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool keeps_frames(const km_recorder *recorder)
{
    return recorder->files.path[KM_TRAJECTORY] || recorder->files.path[KM_ENERGIES];
}

/* The grid */

static double whole_duration(const km_plan *plan)
{
    double total = 0;
    for (const km_step *step = plan->steps; step < plan->steps + plan->n_steps; step++)
        total += step->duration;
    return total;
}

/* About a hundred frames, a whole number of the longest fixed step apart. A PMF needs more, if they are small. */
static double default_interval(const km_plan *plan)
{
    enum { FEW_ATOMS = 5000 };
    const double frames = plan->model->windows.count > 0 && plan->system->n_atoms <= FEW_ATOMS ? 1000 : 100;
    const double total = whole_duration(plan);
    double longest = 0;
    for (const km_step *step = plan->steps; step < plan->steps + plan->n_steps; step++)
        if (step->is_fixed)
            longest = fmax(longest, step->time_step);
    if (longest > 0)
        return longest * fmax(1, round(total / frames / longest));
    return total > 0 ? total / frames : 1;
}

static bool is_whole(double ratio) { return fabs(ratio - round(ratio)) <= 1e-6 + 1e-12 * ratio; }

static km_status check_grid(const km_plan *plan, const km_node *every, const km_notes *notes, km_error *err)
{
    const char *unit = plan->model->input->units->time;
    const double interval = every->value.number;
    double start = 0;
    for (int i = 0; i < plan->n_steps; start += plan->steps[i++].duration) {
        const double time_step = plan->steps[i].time_step;
        if (plan->steps[i].duration / interval > 1e9)
            return km_node_fail(every, err, "protocol.%d would write more than a billion frames", i);
        if (!plan->steps[i].is_fixed)
            continue;
        if (interval < time_step * (1 - 1e-9))
            return km_node_fail(every, err, "%g %s is less than the %s of protocol.%d, %g %s", interval, unit,
                                plan->steps[i].kind->time_step_name, i, time_step, unit);
        if (!is_whole(interval / time_step) || !is_whole(start / time_step))
            km_note(notes, KM_NOTE_WARNING,
                    "the steps of protocol.%d, %g %s long, do not meet the frames, every %g %s; each frame is taken at "
                    "the nearest step, and has that step's time",
                    i, time_step, unit, interval, unit);
    }
    return KM_OK;
}

/* The selection */

static km_status select_atoms(km_recorder *recorder, const km_molecules *all, const km_node *select, km_error *err)
{
    if (!all)
        return km_node_fail(select, err, "this key applies only to an input with 'molecules'");
    recorder->chosen = KM_NEW(&recorder->arena, bool, all->structure.n_atoms);
    recorder->selection = KM_NEW(&recorder->arena, km_molecules, 1);
    if (recorder->arena.failed)
        return km_no_memory(err, "a frame");
    KM_TRY(km_node_blame(select, km_molecules_select(all, select->text, recorder->chosen, err), err));
    km_structure *part = &recorder->selection->structure;
    if (!km_structure_append(part, &all->structure, recorder->chosen) || !km_structure_connect(part))
        return km_no_memory(err, "a frame");
    recorder->listed = KM_NEW(&recorder->arena, int, part->n_atoms);
    if (!recorder->listed)
        return km_no_memory(err, "a frame");
    for (int i = 0, k = 0; i < all->structure.n_atoms; i++)
        if (recorder->chosen[i])
            recorder->listed[k++] = i;
    return part->n_atoms > 0 ? KM_OK : km_node_fail(select, err, "this selects no atom");
}

static const km_molecules *recorded(const km_recorder *recorder)
{
    return recorder->selection ? recorder->selection : recorder->files.model->molecules;
}

/* Copies the recorded atoms' items from an array that has one for every atom. */
static void gather_recorded(const km_recorder *recorder, const void *items, size_t size, void *out)
{
    const size_t count = recorded(recorder) ? (size_t)recorded(recorder)->structure.n_atoms : 0;
    if (!recorder->selection && count > 0)
        memcpy(out, items, count * size);
    for (size_t k = 0; recorder->selection && k < count; k++)
        memcpy((char *)out + k * size, (const char *)items + (size_t)recorder->listed[k] * size, size);
}

static km_status reserve_frame(km_recorder *recorder, km_error *err)
{
    const km_plan *plan = recorder->plan;
    const km_system_counts counts = km_system_count(plan->system);
    recorder->atoms = KM_NEW(&recorder->arena, km_vec3, counts.atoms);
    recorder->present = KM_NEW(&recorder->arena, bool, counts.atoms);
    recorder->origins = KM_NEW(&recorder->arena, km_vec3, counts.named_bodies);
    recorder->orientations = KM_NEW(&recorder->arena, km_quat, counts.named_bodies);
    recorder->terms = KM_NEW(&recorder->arena, double, counts.energy_terms);
    recorder->quantities = KM_NEW(&recorder->arena, double, km_system_quantity_count(plan->system));
    return recorder->arena.failed ? km_no_memory(err, "a frame") : KM_OK;
}

km_status km_recorder_open(km_recorder *recorder, const km_plan *plan, int replica, int threads, bool wants_checkpoint,
                           const km_notes *notes, km_error *err)
{
    const km_node *output = km_node_find(plan->model->input->root, "output"), *every = km_node_find(output, "every");
    *recorder = (km_recorder){
        .plan = plan, .threads = threads, .exchanges = plan->exchanges, .walker = replica, .last_potential = NAN};
    recorder->every = every ? every->value.number : default_interval(plan);
    recorder->ensemble = km_describe_replicas(plan, replica, &recorder->arena);
    KM_TRY(reserve_frame(recorder, err));
    if (every)
        KM_TRY(check_grid(plan, every, replica == 0 ? notes : NULL, err));
    if (km_node_find(output, "select"))
        KM_TRY(select_atoms(recorder, plan->model->molecules, km_node_find(output, "select"), err));
    return km_files_claim(&recorder->files, plan->model, plan->numbered ? replica : -1, wants_checkpoint, notes, err);
}

km_status km_recorder_open_beside(km_recorder *recorder, const km_recorder *other, const char *path, double every,
                                  km_error *err)
{
    *recorder = (km_recorder){.plan = other->plan,
                              .files = {.model = other->files.model, .overwrite = other->files.overwrite},
                              .seed = other->seed,
                              .threads = other->threads,
                              .protocol_step = other->protocol_step,
                              .every = every};
    recorder->files.path[KM_TRAJECTORY] = path;
    return path ? reserve_frame(recorder, err) : km_no_memory(err, "the names of the outputs");
}

double km_recorder_due(const km_recorder *recorder)
{
    return keeps_frames(recorder) ? (double)recorder->next_tick * recorder->every : INFINITY;
}

/* Starting the files */

/* Adds a line to a text in the arena. */
static void add_line(km_arena *arena, char **text, const char *line)
{
    const size_t used = *text ? strlen(*text) : 0, size = used + strlen(line) + 2;
    if (km_arena_reserve(arena, (void *)text, size, 1))
        snprintf(*text + used, size - used, "%s%s", used ? "\n" : "", line);
}

static void describe_origin(km_recorder *recorder, km_h5md_def *def)
{
    const km_input *input = recorder->files.model->input;
    const km_node *forcefield = km_node_find(input->root, "forcefield");
    char *settings = NULL, *names = NULL;
    for (int i = 0; i < input->n_settings; i++)
        add_line(&recorder->arena, &settings, input->settings[i]);
    if (forcefield && forcefield->shape == KM_SCALAR)
        add_line(&recorder->arena, &names, forcefield->text);
    KM_EACH (item, forcefield)
        add_line(&recorder->arena, &names, item->text);
    bool defaulted = names != NULL;
    KM_EACH (entry, km_node_find(input->root, "molecules")) {
        const char *own = km_get_text(entry, "prmtop", km_get_text(entry, "top", NULL));
        own = km_node_find(entry, "arrays") ? "arrays" : own;
        if (own || !defaulted)
            add_line(&recorder->arena, &names, own ? own : "amber14");
        defaulted |= !own;
    }
    def->input = input->document.text;
    def->checkpoint = recorder->files.path[KM_CHECKPOINT];
    def->duration = whole_duration(recorder->plan);
    def->settings = settings ? settings : "";
    def->forcefield = names ? names : "";
}

static void take_stamp(const char *path, int64_t stamp[KM_STAMP_SIZE])
{
    struct stat found = {0};
    if (path)
        stat(path, &found);
    memcpy(stamp, (int64_t[]){found.st_size, found.st_mtim.tv_sec, found.st_mtim.tv_nsec},
           KM_STAMP_SIZE * sizeof *stamp);
}

static void describe_storage(const km_recorder *recorder, km_h5md_def *def)
{
    const km_input *input = recorder->files.model->input;
    const km_node *output = km_node_find(input->root, "output");
    def->precision = km_get_number(output, "precision", 0) * input->units->nanometres;
    def->compresses = km_get_choice(output, "compress", def->precision > 0);
    def->exchanges = recorder->exchanges;
    def->ensemble = recorder->ensemble;
    def->has_temperature = km_plan_has_temperature(recorder->plan);
    def->kept_frames = recorder->frames;
    def->last_checksum = recorder->last_checksum;
    int64_t stamp[KM_STAMP_SIZE];
    take_stamp(recorder->files.path[KM_TRAJECTORY], stamp);
    def->untouched = stamp[0] > 0 && memcmp(stamp, recorder->closed_as, sizeof stamp) == 0;
}

static km_status start_trajectory(km_recorder *recorder, const km_system *system, km_error *err)
{
    const km_model *model = recorder->files.model;
    const km_system_counts counts = km_system_count(system);
    const char **names = KM_NEW(&recorder->arena, const char *, counts.named_bodies);
    double *masses = KM_NEW(&recorder->arena, double, counts.named_bodies);
    km_h5md_def def = {.si = model->input->units->system == KM_UNITS_SI,
                       .n_bodies = counts.named_bodies,
                       .body_masses = masses,
                       .body_names = names,
                       .n_quantities = km_system_quantity_count(system),
                       .quantities = km_system_quantity(system, 0),
                       .kernel = km_kernel_name(),
                       .seed = recorder->seed,
                       .threads = recorder->threads};
    double *atom_masses = KM_NEW(&recorder->arena, double, counts.atoms);
    describe_origin(recorder, &def);
    describe_storage(recorder, &def);
    KM_TRY(km_describe_body_layout(recorder->plan, recorder->chosen, &recorder->arena, &def.body_layout, err));
    if (model->molecules) {
        const km_structure *structure = &recorded(recorder)->structure;
        gather_recorded(recorder, km_system_atom_masses(system), sizeof *atom_masses, atom_masses);
        def.n_atoms = structure->n_atoms;
        def.periodic = km_molecules_box(model->molecules) != NULL;
        def.is_open = km_molecules_species_count(model->molecules) > 0;
        def.has_own_beads = model->molecules->is_coarse && !model->molecules->beads;
        def.atom_masses = atom_masses;
        def.n_bonds = structure->n_bonds;
        def.bonds = (const int *)structure->bonds;
    }
    for (int b = 0; b < counts.named_bodies; b++) {
        km_body_info body;
        KM_TRY(km_system_body(system, b + 1, &body, err));
        names[b] = body.name;
        masses[b] = body.mass;
    }
    return km_h5md_create(recorder->files.path[KM_TRAJECTORY], &def, &recorder->trajectory, err);
}

/* With the force field's masses, from which readers tell the elements. */
static km_status write_psf(const km_recorder *recorder, km_error *err)
{
    if (!recorder->files.path[KM_PSF])
        return KM_OK;
    KM_SCRATCH km_arena scratch = {0};
    km_psf psf = {.structure = recorded(recorder)->structure};
    psf.masses = KM_NEW(&scratch, double, psf.structure.n_atoms);
    psf.charges = KM_NEW(&scratch, double, psf.structure.n_atoms);
    if (scratch.failed)
        return km_no_memory(err, "a PSF file");
    for (int k = 0; k < psf.structure.n_atoms; k++) {
        const km_atom_parameters *atom =
            &recorder->files.model->molecules->parameters.atoms[recorder->selection ? recorder->listed[k] : k];
        psf.masses[k] = atom->mass, psf.charges[k] = atom->charge;
    }
    return km_write_psf(recorder->files.path[KM_PSF], &psf, err);
}

static km_status start_files(km_recorder *recorder, const km_state *state, km_error *err)
{
    const km_system *system = km_state_system(state);
    KM_TRY(km_files_clear(&recorder->files, err));
    if (recorder->files.path[KM_TRAJECTORY])
        KM_TRY(start_trajectory(recorder, system, err));
    if (recorder->files.path[KM_ENERGIES])
        KM_TRY(km_energies_create(&recorder->energies, recorder->files.path[KM_ENERGIES], system,
                                  recorder->files.model->input->units, err));
    KM_TRY(write_psf(recorder, err));
    return km_files_write_structure(&recorder->files, KM_TOPOLOGY, recorded(recorder), recorder->atoms,
                                    km_state_box(state), err);
}

/* Frames */

static km_status observe(km_recorder *recorder, km_state *state, km_h5md_frame *frame, km_error *err)
{
    KM_TRY(km_state_reach(state, KM_STAGE_DYNAMICS, true, err));
    KM_TRY(km_state_kinetic_energy(state, &frame->kinetic_energy, err));
    KM_TRY(km_state_potential_energy(state, &frame->potential_energy, recorder->terms, err));
    KM_TRY(km_state_measure(state, recorder->quantities, err));
    gather_recorded(recorder, state->atom_positions, sizeof *recorder->atoms, recorder->atoms);
    const int n_bodies = km_system_count(km_state_system(state)).named_bodies;
    for (int b = 0; b < n_bodies; b++) {
        km_pose X_GB;
        KM_TRY(km_state_body_pose(state, b + 1, &X_GB, err));
        recorder->origins[b] = X_GB.p;
        recorder->orientations[b] = km_quat_from_matrix(X_GB.R);
    }
    frame->time = km_state_time(state);
    frame->box = km_state_box(state);
    frame->atoms = recorder->atoms;
    frame->quantities = recorder->quantities;
    frame->origins = recorder->origins;
    frame->orientations = recorder->orientations;
    if (km_state_presence(state)) {
        gather_recorded(recorder, km_state_presence(state), sizeof *recorder->present, recorder->present);
        frame->present = recorder->present;
    }
    return KM_OK;
}

km_status km_recorder_take(km_recorder *recorder, km_state *state, int64_t step, double temperature, km_error *err)
{
    if (!keeps_frames(recorder))
        return KM_OK;
    const km_system *system = km_state_system(state);
    km_h5md_frame frame = {.step = step, .walker = recorder->walker, .protocol_step = recorder->protocol_step};
    frame.temperature =
        km_plan_has_temperature(recorder->plan) ? temperature / recorder->files.model->input->units->kelvin : NAN;
    KM_TRY(observe(recorder, state, &frame, err));
    if (recorder->frames == 0)
        KM_TRY(start_files(recorder, state, err));
    if (recorder->trajectory)
        KM_TRY(km_h5md_append(recorder->trajectory, &frame, err));
    if (recorder->energies.file)
        KM_TRY(km_energies_append(&recorder->energies, system, &frame, recorder->terms, err));
    recorder->last_potential = frame.potential_energy;
    recorder->frames++;
    return KM_OK;
}

km_status km_recorder_offer(km_recorder *recorder, km_state *state, int64_t step, double temperature, double slack,
                            km_error *err)
{
    const double reach = km_state_time(state) + slack;
    if (reach < km_recorder_due(recorder))
        return KM_OK;
    KM_TRY(km_recorder_take(recorder, state, step, temperature, err));
    while (km_recorder_due(recorder) <= reach)
        recorder->next_tick++;
    return KM_OK;
}

static km_status write_present(km_recorder *recorder, const km_state *state, km_error *err)
{
    km_molecules part;
    km_status status =
        km_present_molecules(recorder->files.model->molecules, km_state_presence(state), recorder->atoms, &part, err);
    if (status == KM_OK)
        status = km_files_write_structure(&recorder->files, KM_FINAL, &part, part.structure.positions,
                                          km_state_box(state), err);
    km_molecules_part_free(&part);
    return status;
}

km_status km_recorder_finish(km_recorder *recorder, km_state *state, km_error *err)
{
    KM_TRY(km_state_realize(state, KM_STAGE_POSITION, err));
    if (recorder->frames == 0 && keeps_frames(recorder)) {
        int independent;
        KM_TRY(km_state_independent_constraints(state, &independent, err));
        const int dof =
            km_system_count(km_state_system(state)).mobilities - independent - km_state_absent_freedoms(state);
        const double temperature = dof > 0 ? 2 * km_state_find_kinetic(state) / (KM_BOLTZMANN * dof) : 0;
        KM_TRY(km_recorder_offer(recorder, state, 0, temperature, 0, err));
    }
    if (recorder->trajectory) {
        km_h5md_frame frame = {0};
        KM_TRY(observe(recorder, state, &frame, err));
        KM_TRY(km_h5md_finish(recorder->trajectory, &frame, err));
    }
    KM_TRY(km_state_atom_positions(state, recorder->atoms, err));
    if (km_state_presence(state))
        return write_present(recorder, state, err);
    return km_files_write_structure(&recorder->files, KM_FINAL, recorder->files.model->molecules, recorder->atoms,
                                    km_state_box(state), err);
}

/* Stopping and resuming */

km_status km_recorder_flush(km_recorder *recorder, bool closing, km_error *err)
{
    KM_TRY(km_energies_sync(&recorder->energies, err));
    km_h5md *trajectory = recorder->trajectory;
    if (!trajectory)
        return KM_OK;
    recorder->last_checksum = km_h5md_last_checksum(trajectory);
    if (closing)
        recorder->trajectory = NULL;
    KM_TRY(closing ? km_h5md_close(trajectory, err) : km_h5md_sync(trajectory, err));
    take_stamp(closing ? recorder->files.path[KM_TRAJECTORY] : NULL, recorder->closed_as);
    return KM_OK;
}

/* From the trajectory's first frame. An atom that is absent there has no position. */
static km_status restore_topology(km_recorder *recorder, km_error *err)
{
    const km_structure *structure = &recorded(recorder)->structure;
    km_frames frames;
    km_status status = km_frames_open(&frames, recorder->files.path[KM_TRAJECTORY], err);
    if (status == KM_OK)
        status = km_frames_read(&frames, 0, err);
    for (int i = 0; status == KM_OK && i < structure->n_atoms && i < frames.n_particles; i++)
        recorder->atoms[i] = km_is_finite(frames.positions[i]) ? frames.positions[i] : structure->positions[i];
    if (status == KM_OK)
        status = km_files_write_structure(&recorder->files, KM_TOPOLOGY, recorded(recorder), recorder->atoms,
                                          frames.has_box ? &frames.box : NULL, err);
    km_frames_close(&frames);
    return status;
}

km_status km_recorder_resume(km_recorder *recorder, const km_system *system, km_error *err)
{
    const char *const *path = recorder->files.path;
    if (recorder->frames == 0)
        return KM_OK;
    km_energies_close(&recorder->energies);
    if (path[KM_TRAJECTORY])
        KM_TRY(start_trajectory(recorder, system, err));
    if (path[KM_TOPOLOGY] && access(path[KM_TOPOLOGY], F_OK) != 0)
        KM_TRY(restore_topology(recorder, err));
    if (path[KM_PSF] && access(path[KM_PSF], F_OK) != 0)
        KM_TRY(write_psf(recorder, err));
    return path[KM_ENERGIES] ? km_energies_resume(&recorder->energies, path[KM_ENERGIES], system, recorder->frames,
                                                  recorder->last_potential, err)
                             : KM_OK;
}

/* Unless the run has failed, all is on the disk already. */
void km_recorder_close(km_recorder *recorder)
{
    km_h5md_close(recorder->trajectory, NULL);
    km_energies_close(&recorder->energies);
    if (recorder->selection)
        km_arena_free(&recorder->selection->structure.arena);
    km_files_free(&recorder->files);
    km_arena_free(&recorder->arena);
    *recorder = (km_recorder){0};
}
