/* A trajectory as DCD, XTC, or a PDB or .gro file of many frames, for programs that do not read H5MD. */
#include "base/math/vec3.h"
#include "base/plain_locale.h"
#include "formats/coordinates/dcd.h"
#include "formats/coordinates/xtc.h"
#include "formats/structure/writers.h"
#include "formats/whole_file.h"
#include "molecule/molecules.h"
#include "molecule/selection/selection.h"
#include "simulation/convert/imaging.h"
#include "simulation/input/input.h"
#include "simulation/input/options.h"

#include <kinemol/postprocess.h>

#include <string.h>
#include <unistd.h>

typedef enum format { DCD, XTC, PDB, GRO } format;

typedef struct conversion {
    km_arena arena;
    const km_conversion_request *request;
    format format;
    km_trajectory *trajectory;
    int64_t first, stride, count; /* of the frames */
    bool *chosen;                 /* for each atom */
    km_psf part;                  /* the chosen atoms, where they are in the frame last taken */
    km_vec3 *positions;           /* of all atoms, then */
    km_plain_frame frame;
    km_imaging imaging;
    km_xtc_writer xtc;
    const char *structure_path, *psf_path; /* of a selection's own topology, or NULL */
    bool has_parked;
} conversion;

km_conversion_request km_conversion_request_default(void) { return (km_conversion_request){.stride = 1}; }

/* Planning */

static km_status choose_format(conversion *work, const char *output, km_error *err)
{
    static const char *const endings[] = {".dcd", ".xtc", ".pdb", ".gro"};
    for (work->format = DCD; work->format <= GRO; work->format++)
        if ((work->format >= PDB ? km_name_has_format : km_name_ends_in)(output, endings[work->format]))
            return KM_OK;
    return km_fail(err, KM_ERR_INPUT, "end the name %s in .dcd, .xtc, .pdb or .gro, to say which format it is to have",
                   output);
}

static km_status choose_frames(conversion *work, km_error *err)
{
    const km_conversion_request *request = work->request;
    const km_unit_system units = work->trajectory->record.si ? KM_UNITS_SI : KM_UNITS_MOLECULAR;
    double from = 0, to = INFINITY;
    int64_t end;
    KM_TRY(km_read_time_option("from", request->from, units, &from, err));
    KM_TRY(km_read_time_option("to", request->to, units, &to, err));
    KM_TRY(km_trajectory_range(work->trajectory, from, to, &work->first, &end, err));
    work->stride = request->stride;
    if (work->stride < 1)
        return km_fail(err, KM_ERR_INPUT, "the stride is %d; give 1 or more", request->stride);
    work->count = (end - work->first + work->stride - 1) / work->stride;
    if (work->count > INT32_MAX)
        return km_fail(err, KM_ERR_INPUT, "%s has %lld frames; give a stride", request->trajectory,
                       (long long)work->count);
    return KM_OK;
}

static km_status mark_atoms(const conversion *work, const char *selection, const char *what, bool out[], km_error *err)
{
    const km_structure *s = &work->trajectory->structure;
    km_status status = km_select(s, selection, out, err);
    if (status == KM_OK && !memchr(out, true, (size_t)s->n_atoms))
        status = km_fail(err, KM_ERR_INPUT, "\"%.200s\" chooses no atom of %s", selection, work->request->trajectory);
    if (status == KM_OK)
        status = km_note_unmatched(s, selection, &work->request->notes, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", what);
    return status;
}

static km_status survey_frames(conversion *work, km_error *err)
{
    enum { MOST_FRAMES = 32 };
    const int n = work->count < MOST_FRAMES ? (int)work->count : MOST_FRAMES;
    for (int k = n - 1; k >= 0; k--) {
        const int64_t frame = k > 0 ? (work->count - 1) * k / (n - 1) : 0;
        KM_TRY(km_trajectory_load(work->trajectory, work->first + frame * work->stride, err));
        km_imaging_survey(&work->imaging, n);
    }
    if (!memchr(work->imaging.is_spread, false, sizeof work->imaging.is_spread))
        km_note(&work->request->notes, KM_NOTE_WARNING,
                "centre: \"%.200s\" fills the box in every direction, so it has no centre and nothing is moved for it",
                work->request->centre);
    return KM_OK;
}

/* Selections are made in the first frame that is taken. */
static km_status choose_atoms(conversion *work, km_error *err)
{
    const km_conversion_request *request = work->request;
    km_trajectory *t = work->trajectory;
    work->chosen = KM_NEW(&work->arena, bool, t->structure.n_atoms);
    work->positions = KM_NEW(&work->arena, km_vec3, t->structure.n_atoms);
    KM_TRY(km_imaging_start(&work->imaging, t, request->centre, request->wrap, &work->arena, err));
    KM_TRY(km_trajectory_load(t, work->first, err));
    if ((request->select || request->centre) && !km_mark_stems(t))
        return km_no_memory(err, "a selection");
    if (request->centre)
        KM_TRY(mark_atoms(work, request->centre, "centre", work->imaging.is_centred, err));
    if (request->centre && t->box)
        KM_TRY(survey_frames(work, err));
    if (request->select)
        KM_TRY(mark_atoms(work, request->select, "select", work->chosen, err));
    else
        memset(work->chosen, true, (size_t)t->structure.n_atoms);
    km_structure *part = &work->part.structure;
    if (!km_structure_append(part, &t->structure, work->chosen) || !km_structure_connect(part))
        return km_no_memory(err, "a selection");
    work->xtc = (km_xtc_writer){.arena = &work->arena, .n_atoms = part->n_atoms};
    return KM_OK;
}

static km_status name_topology(conversion *work, km_error *err)
{
    const km_conversion_request *request = work->request;
    const int stem = (int)km_trajectory_stem(request->output);
    const km_molecules part = {.structure = work->part.structure};
    const char *run = km_format(&work->arena, "%.*s.h5md", stem, request->output);
    work->psf_path = km_format(&work->arena, "%.*s-topology.psf", stem, request->output);
    work->structure_path = km_format(&work->arena, "%.*s-topology.%s", stem, request->output,
                                     km_molecules_fit_pdb(&part, NULL) ? "pdb" : "cif");
    if (work->arena.failed)
        return km_no_memory(err, "the names of the outputs");
    if (access(run, F_OK) == 0 || km_is_same_file(work->structure_path, work->trajectory->topology) ||
        km_is_same_file(work->psf_path, work->trajectory->topology))
        return km_fail(
            err, KM_ERR_INPUT,
            "the selection's topology would be %s, which belongs to another trajectory; give %s another name",
            work->structure_path, request->output);
    KM_TRY(km_check_output(work->structure_path, request->overwrite, err));
    return km_check_output(work->psf_path, request->overwrite, err);
}

/* Frames */

/* Viewers want the same atoms in every frame, and only DCD has NaN. */
static km_status take_frame(conversion *work, int64_t k, bool parks, km_error *err)
{
    km_trajectory *t = work->trajectory;
    KM_TRY(km_trajectory_load(t, work->first + k * work->stride, err));
    memcpy(work->positions, t->frames.positions, (size_t)t->structure.n_atoms * sizeof *work->positions);
    km_imaging_apply(&work->imaging, work->positions);
    km_vec3 *taken = work->part.structure.positions;
    work->frame = (km_plain_frame){t->frames.step, t->frames.picoseconds * t->frames.time, t->frames.box, taken};
    for (int i = 0; i < t->structure.n_atoms; i++) {
        if (!work->chosen[i])
            continue;
        const bool is_parked = parks && !km_is_finite(work->positions[i]);
        *taken++ = is_parked ? (km_vec3){-99.9, -99.9, -99.9} : work->positions[i];
        work->has_parked |= is_parked;
    }
    return KM_OK;
}

/* DCD has one interval, for which the mean must do. */
static km_status start_dcd(conversion *work, gzFile file, km_error *err)
{
    KM_TRY(take_frame(work, work->count - 1, false, err));
    const double last = work->frame.time;
    KM_TRY(take_frame(work, 0, false, err));
    const double first = work->frame.time;
    const double interval = last > first ? (last - first) / (double)(work->count - 1) : first > 0 ? first : 1;
    km_dcd_write_header(file, (int)work->count, work->part.structure.n_atoms, first, interval, work->trajectory->box);
    if (km_dcd_misleads_cpptraj(work->trajectory->box))
        km_note(&work->request->notes, KM_NOTE_WARNING,
                "cpptraj cannot guess how DCD stores a triclinic cell this small; tell it `trajin %s namdcell`, or "
                "give it an .xtc file",
                work->request->output);
    return KM_OK;
}

static km_status write_frame(conversion *work, gzFile file, int64_t k, km_error *err)
{
    const km_structure *s = &work->part.structure;
    const km_mat3 *box = work->trajectory->box;
    switch (work->format) {
    case DCD:
        km_dcd_write_frame(file, s->n_atoms, s->positions, box);
        return KM_OK;
    case XTC:
        return km_xtc_write_frame(&work->xtc, file, &work->frame, err);
    case PDB:
        return km_write_pdb_model(file, s, s->positions, NULL, box, (int)k + 1, k + 1 == work->count, err);
    default:
        KM_TRY(km_check_gro_columns(s, s->positions, err));
        km_write_gro_frame(file, s, s->positions, box, work->frame.time);
        return KM_OK;
    }
}

static km_status write_frames(gzFile file, void *user, km_error *err)
{
    conversion *work = user;
    if (work->format == DCD)
        KM_TRY(start_dcd(work, file, err));
    for (int64_t k = 0; k < work->count; k++) {
        KM_TRY(take_frame(work, k, work->format != DCD, err));
        KM_TRY(write_frame(work, file, k, err));
    }
    return KM_OK;
}

/* Only a PSF file has the charges, so without one there is none for the selection either. */
static km_status write_topology(conversion *work, km_error *err)
{
    km_trajectory *t = work->trajectory;
    KM_TRY(take_frame(work, 0, true, err));
    const km_molecules part = {.structure = work->part.structure};
    KM_TRY(km_molecules_write_in_box(&part, NULL, t->box, work->structure_path, err));
    km_note(&work->request->notes, KM_NOTE_INFO, "wrote %s", work->structure_path);
    KM_TRY(km_trajectory_read_psf(t, err));
    if (!t->psf.charges) {
        unlink(work->psf_path);
        return KM_OK;
    }
    work->part.masses = KM_NEW(&work->arena, double, part.structure.n_atoms);
    work->part.charges = KM_NEW(&work->arena, double, part.structure.n_atoms);
    if (work->arena.failed)
        return km_no_memory(err, "a selection");
    for (int i = 0, k = 0; i < t->structure.n_atoms; i++)
        if (work->chosen[i])
            work->part.masses[k] = t->psf.masses[i], work->part.charges[k++] = t->psf.charges[i];
    KM_TRY(km_write_psf(work->psf_path, &work->part, err));
    km_note(&work->request->notes, KM_NOTE_INFO, "wrote %s", work->psf_path);
    return KM_OK;
}

static km_status convert(conversion *work, km_error *err)
{
    const km_conversion_request *request = work->request;
    if (!request->trajectory || !request->output)
        return km_fail(err, KM_ERR_INPUT, "give the path of a trajectory, and that of the output");
    KM_TRY(choose_format(work, request->output, err));
    KM_TRY(km_check_output(request->output, request->overwrite, err));
    KM_TRY(km_trajectory_open(request->trajectory, request->topology, &request->notes, &work->trajectory, err));
    if (km_is_same_file(request->output, request->trajectory) ||
        km_is_same_file(request->output, work->trajectory->topology))
        return km_fail(err, KM_ERR_INPUT, "the output %s is also an input; give it another name", request->output);
    if (work->format >= PDB && !work->trajectory->topology)
        return km_fail(err, KM_ERR_INPUT,
                       "%s needs the atoms' names, and there is no %.*s-topology.pdb; pass --topology FILE",
                       request->output, (int)km_trajectory_stem(request->trajectory), request->trajectory);
    KM_TRY(choose_frames(work, err));
    KM_TRY(choose_atoms(work, err));
    if (request->select && work->format < PDB && work->trajectory->topology)
        KM_TRY(name_topology(work, err));
    KM_TRY(km_write_whole_file(request->output, write_frames, work, err));
    km_note(&request->notes, KM_NOTE_INFO, "wrote %lld frames to %s", (long long)work->count, request->output);
    if (work->has_parked)
        km_note(&request->notes, KM_NOTE_WARNING, "absent atoms are at -99.9 nm in %s, so it is only for viewing",
                request->output);
    return work->structure_path ? write_topology(work, err) : KM_OK;
}

km_status km_write_conversion(const km_conversion_request *request, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    conversion work = {.request = request};
    const km_status status = convert(&work, err);
    km_trajectory_close(work.trajectory);
    km_arena_free(&work.part.structure.arena);
    km_arena_free(&work.arena);
    return status;
}

km_status km_convert_trajectory(const char *trajectory, const char *output, const char *topology, bool overwrite,
                                const km_notes *notes, km_error *err)
{
    km_conversion_request request = km_conversion_request_default();
    request.trajectory = trajectory, request.output = output, request.topology = topology;
    request.overwrite = overwrite;
    request.notes = notes ? *notes : request.notes;
    return km_write_conversion(&request, err);
}
