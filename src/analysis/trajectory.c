#include "analysis/trajectory.h"

#include "base/disjoint_sets.h"
#include "base/math/box.h"
#include "formats/coordinates/dcd.h"
#include "formats/coordinates/xtc.h"
#include "formats/whole_file.h"
#include "molecule/assemble/repair.h"
#include "molecule/check/bonds.h"
#include "molecule/complete/complete.h"
#include "molecule/elements.h"
#include "molecule/masses.h"
#include "molecule/residues/stems.h"
#include "molecule/selection/selection.h"
#include "molecule/space/whole.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Names */

bool km_names_a_frame_file(const char *path) { return km_name_ends_in(path, ".dcd") || km_name_ends_in(path, ".xtc"); }

size_t km_trajectory_stem(const char *path)
{
    if (!km_names_a_structure(path) && !km_names_a_frame_file(path))
        return km_length_before(path, ".h5md");
    size_t length = km_length_before(path, ".gz") - 1;
    while (path[length] != '.')
        length--;
    return length;
}

/* The one that a run writes beside its trajectory. */
static km_status find_topology(km_trajectory *t, km_error *err)
{
    const char *const formats[] = {"pdb", "cif", "pdb.cif", "psf"};
    for (size_t i = 0; !t->topology && i < sizeof formats / sizeof *formats; i++) {
        km_path beside;
        snprintf(beside.text, sizeof beside.text, "%.*s-topology.%s", (int)km_trajectory_stem(t->path), t->path,
                 formats[i]);
        if (access(beside.text, F_OK) == 0)
            t->topology = km_arena_string(&t->arena, beside.text);
    }
    return t->arena.failed ? km_no_memory(err, "a trajectory") : KM_OK;
}

km_status km_trajectory_read_psf(km_trajectory *t, km_error *err)
{
    km_path beside;
    if (km_name_has_format(t->topology, ".psf"))
        snprintf(beside.text, sizeof beside.text, "%s", t->topology);
    else
        snprintf(beside.text, sizeof beside.text, "%.*s.psf", (int)km_trajectory_stem(t->topology), t->topology);
    if (t->psf.masses || (!km_name_has_format(t->topology, ".psf") && access(beside.text, F_OK) != 0))
        return KM_OK;
    KM_TRY(km_read_psf(beside.text, &t->psf, err));
    if (t->psf.structure.n_atoms != t->frames.n_particles)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms and %s has %d; pass the topology that was written with it",
                       beside.text, t->psf.structure.n_atoms, t->path, t->frames.n_particles);
    return KM_OK;
}

static km_status read_topology(km_trajectory *t, km_error *err)
{
    km_structure *s = &t->structure;
    if (km_name_has_format(t->topology, ".psf")) {
        KM_TRY(km_trajectory_read_psf(t, err));
        KM_TRY(km_read_shipped_shapes(&t->shapes, err));
        if (!km_structure_append(s, &t->psf.structure, NULL))
            return km_no_memory(err, t->topology);
        km_identify_residues(&t->shapes, NULL, s);
        return KM_OK;
    }
    KM_TRY(km_read_bare_structure(t->topology, 1, NULL, &t->shapes, s, err));
    if (s->n_atoms != t->frames.n_particles)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms and %s has %d; pass the topology that was written with it",
                       t->topology, s->n_atoms, t->path, t->frames.n_particles);
    return KM_OK;
}

/* Each particle is then a residue, numbered like its index. */
static void number_particles(km_trajectory *t)
{
    for (int i = 0; i < t->frames.n_particles; i++)
        if (km_structure_add_residue(&t->structure, (km_residue){.number = i}))
            km_structure_add_atom(&t->structure, t->record.has_atoms ? "" : t->record.body_names[i], 0, (km_vec3){0});
}

static bool count_copies(km_trajectory *t)
{
    KM_SCRATCH km_arena scratch = {0};
    km_map counts = {0};
    t->copy = KM_NEW(&t->arena, int, t->structure.n_residues);
    for (int r = 0; t->copy && r < t->structure.n_residues; r++) {
        const km_label label = km_short_label(t, r);
        const int *before = km_map_find(&counts, label.text, strlen(label.text));
        t->copy[r] = before ? *before + 1 : 0;
        km_map_put(&counts, &scratch, label.text, strlen(label.text), t->copy[r]);
    }
    return t->copy && !scratch.failed;
}

km_label km_short_label(const km_trajectory *trajectory, int residue)
{
    const km_residue *r = &trajectory->structure.residues[residue];
    const bool ends_in_digit = r->name[0] && isdigit((unsigned char)r->name[strlen(r->name) - 1]);
    km_label label;
    const int length = snprintf(label.text, sizeof label.text, "%s%s%s%s%d%.1s", r->chain, r->chain[0] ? ":" : "",
                                r->name, ends_in_digit ? "/" : "", r->number, &r->insertion_code);
    if (trajectory->copy[residue] > 0)
        snprintf(label.text + length, sizeof label.text - (size_t)length, "#%d", trajectory->copy[residue] + 1);
    return label;
}

/* Molecules and masses */

/* Whether a residue is too far from the one before it to be linked, by the best pair of atoms that was recorded. */
static bool is_out_of_reach(const km_structure *s, int residue)
{
    static const struct {
        const char *tail, *head;
        double reach; /* nm */
    } links[] = {{"C", "N", 0.25}, {"CA", "CA", 0.6}, {"O3'", "O5'", 0.35}, {"C4'", "C4'", 0.8}, {"BB", "BB", 0.7}};
    for (size_t k = 0; k < sizeof links / sizeof *links; k++) {
        const int tail = km_find_atom(s, residue - 1, links[k].tail), head = km_find_atom(s, residue, links[k].head);
        if (tail >= 0 && head >= 0)
            return km_norm(km_nearest_image(s->has_box ? &s->box : NULL,
                                            km_sub(s->positions[tail], s->positions[head]))) > links[k].reach;
    }
    return false;
}

/* How far a residue is along the chain from the one before it, by their numbers; 0 if it starts another chain. Copies
 * keep the chain's name, but start their numbers again. A prmtop names no chains, and numbers them all in a row. */
static int64_t steps_along_chain(const km_structure *s, int residue)
{
    const km_residue *r = &s->residues[residue], *before = r - 1;
    const int64_t steps =
        r->number == before->number ? r->insertion_code > before->insertion_code : (int64_t)r->number - before->number;
    if (!km_is_polymer_residue(r) || r->kind != before->kind || strcmp(r->chain, before->chain) != 0 || steps < 1)
        return 0;
    return steps == 1 && is_out_of_reach(s, residue) ? 0 : steps;
}

int km_residues_apart(const km_trajectory *trajectory, int residue, int most)
{
    const km_structure *s = &trajectory->structure;
    const km_residue *r = &s->residues[residue];
    if (!km_is_polymer_residue(r) || !km_is_polymer_residue(r - 1) || km_residues_are_bonded(s, residue, residue - 1))
        return 1;
    const int64_t steps = steps_along_chain(s, residue);
    return steps > 0 && steps < most ? (int)steps : most;
}

static void find_molecules(km_trajectory *t)
{
    const km_structure *s = &t->structure;
    int *set = t->molecule;
    for (int i = 0; i < s->n_atoms; i++)
        set[i] = s->residues[s->atoms[i].residue].first_atom;
    for (int b = 0; b < s->n_bonds; b++)
        km_unite(set, s->bonds[b].atom[0], s->bonds[b].atom[1]);
    for (int r = 1; r < s->n_residues; r++)
        if (steps_along_chain(s, r) > 0)
            km_unite(set, s->residues[r - 1].first_atom, s->residues[r].first_atom);
    for (int i = 0; i < s->n_atoms; i++) /* a set's earlier members have their numbers already */
        set[i] = set[i] == i ? t->n_molecules++ : set[set[i]];
}

static bool is_coarse(const km_structure *s)
{
    int residues = 0, atoms = 0;
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        residues += km_is_polymer_residue(r);
        atoms += km_is_polymer_residue(r) ? r->n_atoms : 0;
    }
    return residues > 0 && atoms <= 2 * residues;
}

/* Early trajectories have only the masses of the dynamics, in which hydrogens have borrowed from their neighbours. */
static void give_back_hydrogens_mass(const km_structure *s, double masses[])
{
    const double hydrogen = 1.008, heaviest_own = 1.1;
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].element == KM_HYDROGEN && masses[i] > heaviest_own &&
            s->first_neighbour[i + 1] > s->first_neighbour[i]) {
            masses[s->neighbours[s->first_neighbour[i]]] += masses[i] - hydrogen;
            masses[i] = hydrogen;
        }
}

static km_status describe_atoms(km_trajectory *t, km_error *err)
{
    km_structure *s = &t->structure;
    s->n_bonds = 0; /* the trajectory has them all, which a structure file may not */
    for (int b = 0; b < t->record.n_bonds; b++)
        km_structure_add_bond(s, t->record.bonds[2 * b], t->record.bonds[2 * b + 1]);
    t->molecule = KM_NEW(&t->arena, int, s->n_atoms);
    if (t->arena.failed || s->arena.failed || !km_structure_connect(s) || !count_copies(t))
        return km_no_memory(err, "the topology");
    if (t->record.has_own_beads)
        km_identify_beads(s);
    find_molecules(t);
    t->is_coarse = t->record.has_own_beads || is_coarse(s);
    t->masses = t->record.body_layout.masses ? t->record.body_layout.masses : t->record.masses;
    if (!t->record.body_layout.masses)
        give_back_hydrogens_mass(s, t->record.masses);
    return KM_OK;
}

/* A file of the same molecules from elsewhere may have as many atoms, in another order. */
static void check_order(const km_trajectory *t, const km_notes *notes)
{
    const double heaviest_hydrogen = 6; /* Da, with all that it may have borrowed */
    for (int i = 0; i < t->structure.n_atoms; i++)
        if (t->structure.atoms[i].element == KM_HYDROGEN && t->masses[i] > heaviest_hydrogen) {
            km_note(
                notes, KM_NOTE_WARNING,
                "%s of %s has a mass of %g Da in %s, so the names may be of other atoms; pass the topology that was "
                "written with it",
                km_atom_label(&t->structure, i).text, t->topology, t->masses[i], t->path);
            return;
        }
}

static void warn_of_disorder(const km_trajectory *t, int64_t early, const km_notes *notes)
{
    if (early > 0)
        km_note(notes, KM_NOTE_WARNING,
                "%s: the time runs backwards at frame %lld, so a range of times may miss frames; analyze each run's "
                "own file",
                t->path, (long long)early);
}

/* A structure's models */

bool km_names_a_structure(const char *path)
{
    static const char *const formats[] = {".pdb", ".ent", ".pdb1", ".cif", ".mmcif", ".gro"};
    for (size_t k = 0; k < sizeof formats / sizeof *formats; k++)
        if (km_name_has_format(path, formats[k]))
            return true;
    return false;
}

static km_status keep_selected(km_trajectory *t, const char *select, const km_notes *notes, km_error *err)
{
    km_structure whole = t->structure;
    t->structure = (km_structure){0};
    km_status status =
        km_structure_connect(&whole) ? km_note_unmatched(&whole, select, notes, err) : km_no_memory(err, "the atoms");
    if (status == KM_OK)
        status = km_keep_selected(&whole, select, &t->structure, err);
    km_arena_free(&whole.arena);
    if (status != KM_OK)
        km_error_prefix(err, "%s: select: ", t->path);
    return status;
}

/* One model need not keep the file's atoms in their order, as several must. */
static km_status tidy_model(km_trajectory *t, const char *select, const km_notes *notes, km_error *err)
{
    if (select)
        KM_TRY(keep_selected(t, select, notes, err));
    if (!t->is_coarse) {
        KM_TRY(km_repair_structure(&t->structure, notes, err));
        km_identify_residues(&t->shapes, NULL, &t->structure);
    }
    t->models = (km_models){1, t->structure.positions};
    return KM_OK;
}

static bool has_martini_beads(const km_structure *s)
{
    for (int r = 0; r < s->n_residues; r++)
        if (s->residues[r].kind == KM_RESIDUE_PROTEIN && km_has_atom(s, r, "BB"))
            return true;
    return false;
}

/* For a structure that has been identified, and of which no run has left a record. */
static void tell_beads_from_atoms(km_trajectory *t)
{
    t->record = (km_record){.has_atoms = true, .has_own_beads = has_martini_beads(&t->structure), .protocol_step = -1};
    km_record *r = &t->record;
    r->version = r->kernel = r->input = r->settings = r->forcefield = r->ensemble = "";
    if (t->record.has_own_beads)
        km_identify_beads(&t->structure);
    t->is_coarse = t->record.has_own_beads || is_coarse(&t->structure);
}

/* The same, once it has its bonds. */
static km_status weigh_and_group(km_trajectory *t, km_error *err)
{
    const km_structure *s = &t->structure;
    t->length_unit = "nm";
    t->masses = t->record.masses = KM_NEW(&t->arena, double, s->n_atoms);
    t->molecule = KM_NEW(&t->arena, int, s->n_atoms);
    if (t->arena.failed || !count_copies(t))
        return km_no_memory(err, t->path);
    for (int i = 0; i < s->n_atoms; i++)
        t->record.masses[i] = t->psf.masses ? t->psf.masses[i] : t->is_coarse ? 1 : km_atomic_mass(s->atoms[i].element);
    find_molecules(t);
    return KM_OK;
}

static km_status open_structure(km_trajectory *t, int model, const char *select, const km_notes *notes, km_error *err)
{
    km_structure *s = &t->structure;
    t->source = KM_FROM_MODELS;
    KM_TRY(km_read_models(t->path, model, notes, s, &t->models, err));
    KM_TRY(km_read_shipped_shapes(&t->shapes, err));
    km_identify_residues(&t->shapes, NULL, s);
    tell_beads_from_atoms(t);
    if (model > 0)
        KM_TRY(tidy_model(t, select, notes, err));
    if (!km_infer_bonds(&t->shapes, s))
        return km_no_memory(err, t->path);
    t->frames = (km_frames){.count = t->models.count, .n_particles = s->n_atoms, .picoseconds = 1};
    t->topology = t->path;
    t->time_unit = "model";
    return weigh_and_group(t, err);
}

/* DCD and XTC */

static km_status read_plain_frame(km_trajectory *t, int64_t index, km_error *err)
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
    warn_of_disorder(t, t->file.first_out_of_order, notes);
    return read_plain_frame(t, 0, err);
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

static km_status open_frame_file(km_trajectory *t, const km_notes *notes, km_error *err)
{
    t->source = KM_FROM_FRAME_FILE;
    t->time_unit = "ps";
    KM_TRY(km_frame_file_open(&t->file, t->path, km_name_ends_in(t->path, ".dcd") ? km_dcd_index : km_xtc_index, err));
    t->frames = (km_frames){.count = t->file.count, .n_particles = t->file.n_atoms, .picoseconds = 1};
    KM_TRY(find_topology(t, err));
    if (!t->topology)
        return km_fail(err, KM_ERR_INPUT,
                       "%s does not name its atoms; pass --topology with a .pdb, .cif, .gro or .psf file", t->path);
    KM_TRY(read_topology(t, err));
    KM_TRY(km_trajectory_read_psf(t, err));
    t->frames.positions = KM_NEW(&t->arena, km_vec3, t->file.n_atoms);
    if (!t->frames.positions)
        return km_no_memory(err, "a frame");
    KM_TRY(check_plain_times(t, notes, err));
    t->frames.has_box = t->frames.box.row[0].x != 0;
    t->box = t->frames.has_box ? &t->frames.box : NULL;
    tell_beads_from_atoms(t);
    if (t->is_coarse && !t->psf.masses)
        km_note(notes, KM_NOTE_WARNING, "%s gives no masses, so all beads weigh the same; pass a .psf file",
                t->topology);
    if (!find_plain_bonds(t))
        return km_no_memory(err, t->topology);
    KM_TRY(weigh_and_group(t, err));
    check_order(t, notes);
    return km_plan_rejoining(&t->structure, t->molecule, &t->arena, &t->rejoining) ? KM_OK : km_no_memory(err, t->path);
}

/* The trajectory */

static km_status open_files(km_trajectory *t, const km_notes *notes, km_error *err)
{
    KM_TRY(km_frames_open(&t->frames, t->path, err));
    KM_TRY(km_record_open(&t->record, &t->frames, err));
    if (t->frames.count == 0 || t->frames.n_particles == 0)
        return km_fail(err, KM_ERR_INPUT, "%s has no frames; its run stopped before the first", t->path);
    warn_of_disorder(t, km_frames_first_out_of_order(&t->frames), notes);
    t->length_unit = t->record.si ? "m" : "nm";
    t->time_unit = t->record.si ? "s" : "ps";
    t->box = t->frames.has_box ? &t->frames.box : NULL;
    if (t->record.has_atoms)
        KM_TRY(find_topology(t, err));
    if (t->topology)
        KM_TRY(read_topology(t, err));
    else
        number_particles(t);
    if (!t->topology && t->record.has_atoms)
        km_note(notes, KM_NOTE_WARNING,
                "%s has no topology beside it, so its atoms have no names; pass --topology FILE", t->path);
    KM_TRY(describe_atoms(t, err));
    check_order(t, notes);
    return KM_OK;
}

static km_trajectory *create(const char *path, const char *topology)
{
    km_trajectory *t = calloc(1, sizeof *t);
    if (t) {
        t->path = km_arena_string(&t->arena, path);
        t->topology = topology ? km_arena_string(&t->arena, topology) : NULL;
    }
    return t;
}

static km_status hand_over(km_trajectory *t, km_status status, km_trajectory **out)
{
    *out = status == KM_OK ? t : NULL;
    if (status != KM_OK)
        km_trajectory_close(t);
    return status;
}

km_status km_trajectory_of_structure(const char *path, int model, const char *select, const km_notes *notes,
                                     km_trajectory **out, km_error *err)
{
    km_trajectory *t = create(path, NULL);
    return hand_over(t, t && !t->arena.failed ? open_structure(t, model, select, notes, err) : km_no_memory(err, path),
                     out);
}

km_status km_trajectory_open(const char *path, const char *topology, const km_notes *notes, km_trajectory **out,
                             km_error *err)
{
    *out = NULL;
    if (km_names_a_structure(path) && topology)
        return km_fail(err, KM_ERR_INPUT, "%s names its own atoms, so give no topology with it", path);
    if (km_names_a_structure(path))
        return km_trajectory_of_structure(path, 0, NULL, notes, out, err);
    km_trajectory *t = create(path, topology);
    if (!t || t->arena.failed)
        return hand_over(t, km_no_memory(err, "a trajectory"), out);
    return hand_over(t, (km_names_a_frame_file(path) ? open_frame_file : open_files)(t, notes, err), out);
}

void km_trajectory_close(km_trajectory *trajectory)
{
    if (!trajectory)
        return;
    km_record_close(&trajectory->record);
    km_frames_close(&trajectory->frames);
    km_frame_file_close(&trajectory->file);
    km_arena_free(&trajectory->psf.structure.arena);
    km_arena_free(&trajectory->structure.arena);
    km_arena_free(&trajectory->shapes.arena);
    km_arena_free(&trajectory->arena);
    free(trajectory);
}

int64_t km_trajectory_frame_count(const km_trajectory *trajectory) { return trajectory->frames.count; }
int km_trajectory_atom_count(const km_trajectory *trajectory) { return trajectory->frames.n_particles; }

km_status km_trajectory_seek(km_trajectory *trajectory, int64_t frame, km_error *err)
{
    km_frames *frames = &trajectory->frames;
    if (trajectory->source == KM_FROM_H5MD)
        return km_frames_read(frames, frame, err);
    if (trajectory->source == KM_FROM_FRAME_FILE)
        return read_plain_frame(trajectory, frame, err);
    frames->time = (double)(frame + 1);
    frames->positions = trajectory->models.positions + frame * frames->n_particles;
    return KM_OK;
}

/* Gives the structure the positions that were last read. Returns whether those are sound. */
static bool adopt_frame(km_trajectory *trajectory)
{
    km_frames *frames = &trajectory->frames;
    bool is_sound = isfinite(frames->time) && (!trajectory->box || km_box_check(trajectory->box, NULL) == KM_OK);
    if (is_sound && trajectory->box)
        km_rejoin(&trajectory->rejoining, trajectory->box, frames->positions);
    for (int i = 0; i < frames->n_particles; i++) {
        trajectory->structure.positions[i] = km_scale(trajectory->record.si ? 1e-9 : 1, frames->positions[i]);
        is_sound &= trajectory->record.is_open || km_is_finite(frames->positions[i]);
    }
    return is_sound;
}

km_status km_trajectory_load_final(km_trajectory *trajectory, km_error *err)
{
    KM_TRY(km_record_read_final(&trajectory->record, &trajectory->frames, err));
    if (!adopt_frame(trajectory))
        return km_fail(err, KM_ERR_INPUT, "the final state in %s is damaged; use only the times before its last frame",
                       trajectory->path);
    return KM_OK;
}

km_status km_trajectory_load(km_trajectory *trajectory, int64_t frame, km_error *err)
{
    km_frames *frames = &trajectory->frames;
    if (frame < 0 || frame >= frames->count)
        return km_fail(err, KM_ERR_INPUT, "%s has no frame %lld; they run from 0 to %lld", trajectory->path,
                       (long long)frame, (long long)frames->count - 1);
    KM_TRY(km_trajectory_seek(trajectory, frame, err));
    if (!adopt_frame(trajectory))
        return km_fail(err, KM_ERR_INPUT, "frame %lld of %s, at %g %s, is damaged; use only the times before it",
                       (long long)frame, trajectory->path, frames->time, trajectory->time_unit);
    return KM_OK;
}

/* The number of frames before a time, or up to it. A frame within rounding of the time counts as on it. */
static km_status count_frames(km_trajectory *t, double time, bool inclusive, int64_t *out, km_error *err)
{
    const double limit = time * (inclusive ? 1 + 1e-9 : 1 - 1e-9);
    int64_t low = 0, high = t->frames.count;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        KM_TRY(km_trajectory_seek(t, middle, err));
        if (inclusive ? t->frames.time <= limit : t->frames.time < limit)
            low = middle + 1;
        else
            high = middle;
    }
    *out = low;
    return KM_OK;
}

km_status km_trajectory_range(km_trajectory *t, double from, double to, int64_t *first, int64_t *end, km_error *err)
{
    if (!(from >= 0 && to >= 0))
        return km_fail(err, KM_ERR_INPUT, "the times are from %g to %g; give 0 or more", from, to);
    *end = t->frames.count; /* not searched for, which would pass over a damaged time in silence */
    KM_TRY(count_frames(t, from, false, first, err));
    if (isfinite(to))
        KM_TRY(count_frames(t, to, true, end, err));
    if (*end <= *first) {
        KM_TRY(km_trajectory_seek(t, t->frames.count - 1, err));
        return km_fail(err, KM_ERR_INPUT, "%s has no frame from %g to %g %s; its last is at %g %s", t->path, from, to,
                       t->time_unit, t->frames.time, t->time_unit);
    }
    return KM_OK;
}

bool km_mark_stems(km_trajectory *trajectory)
{
    km_structure *s = &trajectory->structure;
    KM_SCRATCH km_arena scratch = {0};
    int *partner = KM_NEW(&scratch, int, s->n_residues);
    for (int r = 0; partner && r < s->n_residues; r++) {
        partner[r] = KM_PAIRING_UNKNOWN;
        s->residues[r].stem = -1;
    }
    return partner && km_find_stems(s, partner);
}

km_status km_trajectory_read(km_trajectory *trajectory, int64_t frame, double *time, km_vec3 positions[], km_mat3 *box,
                             km_error *err)
{
    KM_TRY(km_trajectory_load(trajectory, frame, err));
    if (time)
        *time = trajectory->frames.time;
    if (positions)
        memcpy(positions, trajectory->structure.positions, (size_t)trajectory->structure.n_atoms * sizeof *positions);
    if (box)
        *box = trajectory->frames.box;
    return KM_OK;
}
