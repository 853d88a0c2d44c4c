/* The table of frequencies, the table of atoms, and an animation of each of the lowest modes. */
#include "simulation/steps/modes.h"

#include "base/math/constants.h"
#include "formats/csv.h"
#include "formats/structure/files.h"
#include "formats/whole_file.h"
#include "molecule/molecules.h"

#include <math.h>

enum { FRAMES = 20 }; /* in one period */

typedef struct writer {
    km_arena arena;
    km_run *run;
    const km_found_modes *found;
    const km_molecules *molecules;
    const km_units *units;
    km_state *state; /* of a frame */
    int mode;        /* that is being animated */
    double amount;   /* of its shape, at the turning points */
} writer;

static bool animates_as_pdb(const km_run *run)
{
    const km_molecules *molecules = run->plan->model->molecules;
    return molecules && km_molecules_fit_pdb(molecules, NULL);
}

static const char *name_atoms_table(km_run *run)
{
    return km_files_beside(&run->recorder.files, KM_MODES_TABLE, "-atoms.csv");
}

static const char *name_animation(km_run *run, int mode)
{
    char ending[32];
    snprintf(ending, sizeof ending, "-%d.%s", mode + 1, animates_as_pdb(run) ? "pdb" : "h5md");
    return km_files_beside(&run->recorder.files, KM_MODES_TABLE, ending);
}

km_status km_check_modes_files(km_run *run, const km_step *step, km_error *err)
{
    km_files *files = &run->recorder.files;
    if (!files->path[KM_MODES_TABLE])
        return KM_OK;
    if (run->plan->model->molecules)
        KM_TRY(km_files_check_other(files, name_atoms_table(run), err));
    const int64_t wanted = km_get_integer(step->entry, "count", KM_DEFAULT_MODES);
    for (int k = 0; k < wanted && k < km_system_count(step->system).mobilities; k++)
        KM_TRY(km_files_check_other(files, name_animation(run, k), err));
    return KM_OK;
}

static km_status write_frequencies(gzFile file, void *user, km_error *err)
{
    writer *out = user;
    const bool molecular = out->units->system == KM_UNITS_MOLECULAR;
    const char *unit = molecular ? "THz" : "Hz";
    gzprintf(file, "mode,frequency (%s),angular frequency (rad/%s),%serror (%s)\n", unit, out->units->time,
             molecular ? "wavenumber (1/cm)," : "", unit);
    for (int k = 0; k < km_modes_summary(out->found->modes).count; k++) {
        km_mode mode;
        KM_TRY(km_modes_get(out->found->modes, k, &mode, err));
        const km_frequency frequency = km_frequency_of(mode.angular_frequency, out->units);
        gzprintf(file, "%d,%.9g,%.9g,", k + 1, frequency.cycles, frequency.angular);
        if (molecular)
            gzprintf(file, "%.9g,", frequency.wavenumber);
        if (k < out->found->shown)
            gzprintf(file, "%.2g", km_frequency_of(out->found->errors[k], out->units).cycles);
        gzputc(file, '\n');
    }
    return KM_OK;
}

static km_status write_atoms(gzFile file, void *user, km_error *err)
{
    writer *out = user;
    const km_structure *structure = &out->molecules->structure;
    const size_t n_atoms = (size_t)structure->n_atoms;
    km_vec3 *moves = KM_NEW(&out->arena, km_vec3, n_atoms * (size_t)out->found->shown);
    if (!moves)
        return km_no_memory(err, "the modes");
    gzputs(file, "index,chain,resid,insertion,resname,name,b-factor (A^2)");
    for (int k = 0; k < out->found->shown; k++) {
        KM_TRY(km_modes_atom_displacements(out->found->modes, k, moves + (size_t)k * n_atoms, err));
        gzprintf(file, ",x%d,y%d,z%d", k + 1, k + 1, k + 1);
    }
    for (size_t i = 0; i < n_atoms; i++) {
        const km_residue *residue = &structure->residues[structure->atoms[i].residue];
        gzprintf(file, "\n%zu", i);
        km_csv_text(file, false, residue->chain, "");
        gzprintf(file, ",%d", residue->number);
        km_csv_text(file, false, (char[]){residue->insertion_code, '\0'}, "");
        km_csv_text(file, false, residue->name, "");
        km_csv_text(file, false, structure->atoms[i].name, "");
        gzprintf(file, ",%.6g", out->found->b_factors[i]);
        for (size_t k = 0; k < (size_t)out->found->shown; k++)
            gzprintf(file, ",%.6g,%.6g,%.6g", moves[i + k * n_atoms].x, moves[i + k * n_atoms].y,
                     moves[i + k * n_atoms].z);
    }
    gzputc(file, '\n');
    return KM_OK;
}

static km_status pose_frame(writer *out, int frame, km_error *err)
{
    const double amount = out->amount * sin(2 * KM_PI * frame / FRAMES);
    KM_TRY(km_modes_displace(out->found->modes, out->mode, amount, out->state, err));
    km_state_set_time(out->state, frame);
    return km_state_realize(out->state, KM_STAGE_POSITION, err);
}

/* A loop may lock before the mode has gone as far as is wanted. */
static km_status choose_amount(writer *out, km_error *err)
{
    enum { MOST_HALVINGS = 30 };
    km_mode mode;
    KM_TRY(km_modes_get(out->found->modes, out->mode, &mode, err));
    const double amplitude = km_get_number(km_run_step(out->run)->entry, "amplitude", 0);
    out->amount = amplitude > 0 ? amplitude / mode.reach : mode.visible_amount;
    for (int halvings = 0;; halvings++) {
        km_status status = KM_OK;
        for (int frame = FRAMES / 4; frame <= 3 * FRAMES / 4 && status == KM_OK; frame++)
            status = pose_frame(out, frame, err);
        if (status == KM_OK && halvings > 0)
            km_note(&out->run->notes, KM_NOTE_INFO, "a loop locks along mode %d, so its amplitude is only %.3g %s",
                    out->mode + 1, out->amount * mode.reach, out->units->length);
        if (status != KM_ERR_NUMERIC || halvings == MOST_HALVINGS)
            return status;
        out->amount /= 2;
    }
}

static km_status write_models(gzFile file, void *user, km_error *err)
{
    writer *out = user;
    for (int frame = 0; frame < FRAMES; frame++) {
        km_vec3 *positions = out->run->recorder.atoms;
        KM_TRY(pose_frame(out, frame, err));
        KM_TRY(km_state_atom_positions(out->state, positions, err));
        KM_TRY(km_write_pdb_model(file, &out->molecules->structure, positions, out->found->b_factors,
                                  km_state_box(out->state), frame + 1, frame + 1 == FRAMES, err));
    }
    return KM_OK;
}

/* `path` is NULL if there was no memory for it. */
static km_status write_text(writer *out, const char *path, km_status (*fill)(gzFile, void *, km_error *), km_error *err)
{
    return path ? km_write_whole_file(path, fill, out, err) : km_no_memory(err, "the names of the outputs");
}

static km_status record_frames(writer *out, km_recorder *recorder, km_error *err)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        KM_TRY(pose_frame(out, frame, err));
        KM_TRY(km_recorder_offer(recorder, out->state, frame, 0, 0.5, err));
    }
    return km_recorder_flush(recorder, true, err);
}

static km_status animate(writer *out, km_error *err)
{
    const char *path = name_animation(out->run, out->mode);
    KM_TRY(choose_amount(out, err));
    if (animates_as_pdb(out->run))
        return write_text(out, path, write_models, err);
    km_recorder recorder;
    km_status status = km_recorder_open_beside(&recorder, &out->run->recorder, path, 1, err);
    if (status == KM_OK)
        status = record_frames(out, &recorder, err);
    km_recorder_close(&recorder);
    return status;
}

static km_status write_all(writer *out, km_error *err)
{
    km_run *run = out->run;
    KM_TRY(write_text(out, run->recorder.files.path[KM_MODES_TABLE], write_frequencies, err));
    if (out->molecules) {
        const char *path = name_atoms_table(run);
        KM_TRY(write_text(out, path, write_atoms, err));
        km_note(&run->notes, KM_NOTE_INFO, "wrote %s", path);
    }
    KM_TRY(km_state_create(out->found->system, 1, &out->state, err));
    for (out->mode = 0; out->mode < out->found->shown; out->mode++)
        KM_TRY(animate(out, err));
    if (out->found->shown == 0)
        return KM_OK;
    const char *last = name_animation(run, out->found->shown - 1);
    if (!last)
        return km_no_memory(err, "the names of the outputs");
    km_note(&run->notes, KM_NOTE_INFO, "wrote an animation for each of the lowest modes, up to %s", last);
    return KM_OK;
}

km_status km_write_modes_files(km_run *run, const km_step *step, km_error *err)
{
    if (!run->recorder.files.path[KM_MODES_TABLE])
        return KM_OK;
    KM_TRY(km_find_modes(run, step, err));
    const km_model *model = run->plan->model;
    writer out = {.run = run, .found = run->work, .molecules = model->molecules, .units = model->input->units};
    const km_status status = write_all(&out, err);
    km_state_destroy(out.state);
    km_arena_free(&out.arena);
    return status;
}
