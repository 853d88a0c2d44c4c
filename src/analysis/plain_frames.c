/* DCD and XTC files as trajectories. */
#include "analysis/opening.h"

#include "base/math/box.h"
#include "formats/coordinates/dcd.h"
#include "formats/coordinates/xtc.h"
#include "formats/whole_file.h"
#include "molecule/check/bonds.h"
#include "molecule/space/whole.h"

km_status km_read_plain_frame(km_trajectory *t, int64_t index, km_error *err)
{
    const double narrowest = 0.5; /* nm; some programs write a token cell where there is none */
    km_frames *frames = &t->frames;
    km_plain_frame frame = {.positions = frames->positions};
    KM_TRY(t->file.read(&t->file, index, &frame, err));
    frames->step = frame.step, frames->time = frame.time;
    frames->box = km_box_width(&frame.box) < narrowest ? (km_mat3){0} : frame.box;
    return KM_OK;
}

static km_status check_plain_times(km_trajectory *t, const km_notes *notes, km_error *err)
{
    if (t->file.is_cut_short)
        km_note(notes, KM_NOTE_WARNING, "%s ends within a frame, so only the %lld before it are used", t->path,
                (long long)t->file.count);
    if (t->file.lacks_times)
        km_note(notes, KM_NOTE_WARNING, "%s gives no times, so its frames are taken to be 1 ps apart", t->path);
    km_warn_of_disorder(t, t->file.first_out_of_order, notes);
    return km_read_plain_frame(t, 0, err);
}

static bool find_plain_bonds(km_trajectory *t)
{
    km_structure *s = &t->structure;
    if (!t->psf.masses) {
        km_make_residues_whole(s, s->has_box && t->box ? &s->box : NULL);
        return km_infer_bonds(&t->shapes, s);
    }
    s->n_bonds = 0;
    for (int b = 0; b < t->psf.structure.n_bonds; b++)
        km_structure_add_bond(s, t->psf.structure.bonds[b].atom[0], t->psf.structure.bonds[b].atom[1]);
    return !s->arena.failed && km_structure_connect(s);
}

km_status km_open_plain_frames(km_trajectory *t, const km_notes *notes, km_error *err)
{
    t->source = KM_FROM_FRAME_FILE;
    t->time_unit = "ps";
    KM_TRY(km_frame_file_open(&t->file, t->path, km_name_ends_in(t->path, ".dcd") ? km_dcd_index : km_xtc_index, err));
    t->frames = (km_frames){.count = t->file.count, .n_particles = t->file.n_atoms, .picoseconds = 1};
    KM_TRY(km_find_topology(t, err));
    if (!t->topology)
        return km_fail(err, KM_ERR_INPUT,
                       "%s does not name its atoms; pass --topology with a .pdb, .cif, .gro, .psf or .top file",
                       t->path);
    KM_TRY(km_read_topology(t, err));
    KM_TRY(km_trajectory_read_psf(t, err));
    t->frames.positions = KM_NEW(&t->arena, km_vec3, t->file.n_atoms);
    if (!t->frames.positions)
        return km_no_memory(err, "a frame");
    KM_TRY(check_plain_times(t, notes, err));
    t->frames.has_box = t->frames.box.row[0].x != 0;
    t->box = t->frames.has_box ? &t->frames.box : NULL;
    km_tell_beads_from_atoms(t);
    if (!find_plain_bonds(t))
        return km_no_memory(err, t->topology);
    KM_TRY(km_weigh_and_group(t, notes, err));
    km_check_atom_order(t, notes);
    return km_plan_rejoining(&t->structure, t->molecule, &t->arena, &t->rejoining) ? KM_OK : km_no_memory(err, t->path);
}
