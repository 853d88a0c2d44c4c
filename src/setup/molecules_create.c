/* From files to km_molecules: each entry is read, selected, completed and given parameters, and then all are joined. */
#include "base/math/box.h"
#include "base/text/plain_locale.h"
#include "formats/bead_file.h"
#include "formats/forcefield_xml.h"
#include "formats/structure/amber.h"
#include "formats/structure/files.h"
#include "molecule/complete/complete.h"
#include "molecule/forcefield/assign.h"
#include "molecule/forcefield/match.h"
#include "molecule/molecules.h"
#include "molecule/residues/stems.h"
#include "molecule/selection.h"
#include "molecule/space/placement.h"
#include "molecule/space/whole.h"
#include "setup/bead_entry.h"
#include "setup/builder/builder.h"
#include "setup/sequence_entry.h"
#include "setup/shipped.h"
#include "setup/solvate.h"

#include <stdlib.h>

enum { MOST_COPIED_ATOMS = 20000000 };

/* What all entries share. */
typedef struct loader {
    const km_molecules_def *def;
    km_arena arena;
    km_shapes shapes;
    bool has_tables; /* they are read when an entry first needs them */
    km_forcefield_tables tables;
    int *partner; /* each residue's in a base pair */
    int n_unwrapped, n_built_chains;
    km_bead_loader beads; /* its model is NULL for atoms */
    km_batch *batches;    /* for each entry */
} loader;

/* One entry on its way. */
typedef struct entry {
    const km_molecule_def *def;
    km_arena scratch;
    km_sequence sequence;
    km_structure as_read, selected, structure;
    km_parameters parameters;
} entry;

km_molecule_def km_molecule_def_default(void) { return (km_molecule_def){.model = 1, .copies = 1}; }
km_molecules_def km_molecules_def_default(void) { return (km_molecules_def){.ph = 7}; }

static km_status read_bead_model(loader *l, km_molecules *molecules, km_error *err)
{
    km_path path;
    for (int k = 0; k < l->def->n_forcefields; k++) {
        KM_TRY(km_find_forcefield(l->def->forcefields[k], &path, err));
        bool is_bead_file;
        KM_TRY(km_is_bead_file(path.text, &is_bead_file, err));
        if (!is_bead_file)
            continue;
        molecules->beads = malloc(sizeof *molecules->beads);
        l->beads = (km_bead_loader){.def = l->def, .model = molecules->beads, .shapes = &l->shapes};
        return molecules->beads ? km_load_bead_model(path.text, l->def, molecules->beads, err)
                                : km_no_memory(err, "the bead model");
    }
    return km_refuse_bead_keys(l->def, err);
}

static km_status read_tables(loader *l, km_arena *scratch, km_error *err)
{
    if (l->has_tables)
        return KM_OK;
    l->has_tables = true;
    km_path path;
    const int n_files = l->def->n_forcefields > 0 ? l->def->n_forcefields : 1;
    const char **files = KM_NEW(scratch, const char *, n_files);
    for (int k = 0; files && k < n_files; k++) {
        KM_TRY(km_find_forcefield(l->def->n_forcefields > 0 ? l->def->forcefields[k] : "amber14", &path, err));
        files[k] = km_arena_string(scratch, path.text);
    }
    if (scratch->failed)
        return km_no_memory(err, "the force field");
    KM_TRY(km_find_shipped(".", &path, err));
    return km_read_forcefield_xml(files, n_files, path.text, &l->tables, err);
}

static bool makes_own_box(const km_molecules_def *def) { return def->solvate && !km_given_box(def); }

/* The box in which a structure is periodic, or NULL. */
static const km_mat3 *box_for(const loader *l, const km_structure *s)
{
    if (!l->def->periodic)
        return NULL;
    return km_given_box(l->def) ? km_given_box(l->def) : s->has_box ? &s->box : NULL;
}

/* The box into which a file's molecules may have been wrapped, or NULL. A narrower one is a placeholder. */
static const km_mat3 *wrapping_box(const loader *l, const km_structure *s)
{
    const km_mat3 *box = l->def->periodic && s->has_box && km_box_width(&s->box) >= 1 ? &s->box : box_for(l, s);
    return box && km_box_width(box) >= 1 ? box : NULL;
}

static km_status prepare_structure(loader *l, entry *e, km_error *err)
{
    km_identify_residues(&l->shapes, &l->tables, &e->as_read);
    const km_mat3 *wrapping = km_has_sequence(e->def) ? NULL : wrapping_box(l, &e->as_read);
    l->n_unwrapped += km_make_residues_whole(&e->as_read, wrapping);
    KM_TRY(km_keep_selected(&e->as_read, e->def->select, &e->selected, err));
    KM_TRY(km_complete(&l->shapes, &l->tables, &e->selected, wrapping, e->def, &l->def->notes, &e->structure, err));
    if (wrapping) /* now, since the next entry's box may be another */
        KM_TRY(km_make_molecules_whole(&e->structure, wrapping, &l->n_unwrapped, err));

    const km_template_atom **matched = KM_NEW(&e->scratch, const km_template_atom *, e->structure.n_atoms);
    if (!matched)
        return km_no_memory(err, "the atoms");
    KM_TRY(km_match_templates(&l->tables, &e->structure, e->def->select, &l->def->notes, matched, err));
    return km_assign_parameters(&l->tables, &e->structure, matched, &e->parameters, err);
}

static km_status load_prmtop(const loader *l, entry *e, km_error *err)
{
    const km_molecule_def *def = e->def;
    if (!def->prmtop || !def->coordinates)
        return km_fail(err, KM_ERR_INPUT, "prmtop and coordinates go together; give both");
    if (def->structure || def->select || def->model != 1 || def->n_states || def->caps || def->five_prime_phosphate)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is complete and fixed, so its entry takes no structure, select, model, states, caps or "
                       "five_prime_phosphate",
                       def->prmtop);
    KM_TRY(km_read_prmtop(def->prmtop, &l->def->notes, &e->structure, &e->parameters, err));
    KM_TRY(km_read_rst7(def->coordinates, &e->structure, &l->def->notes, err));
    km_identify_residues(&l->shapes, NULL, &e->structure);
    return KM_OK;
}

static km_status load_sequence(loader *l, entry *e, km_error *err)
{
    KM_TRY(km_read_sequence_entry(e->def, &l->shapes, &l->def->notes, &e->sequence, err));
    for (int r = 0; r < e->sequence.length; r++)
        e->sequence.monomers[r].chain += l->n_built_chains;
    l->n_built_chains += e->sequence.n_chains;
    KM_TRY(read_tables(l, &e->scratch, err));
    KM_TRY(km_build_structure(&e->sequence, &l->shapes, l->def->seed, &e->as_read, err));
    km_note(&l->def->notes, KM_NOTE_INFO, "built %d residues in %d chain%s from their sequence", e->sequence.length,
            e->sequence.n_chains, e->sequence.n_chains > 1 ? "s" : "");
    const km_status status = prepare_structure(l, e, err);
    if (status == KM_ERR_INPUT && e->sequence.length == 1 && e->sequence.monomers[0].polymer == KM_PROTEIN &&
        !e->def->caps)
        km_write_error(err, "the force field has no free amino acid; give `caps: true`, or a longer chain");
    return status;
}

static km_status load_entry(loader *l, entry *e, km_error *err)
{
    KM_TRY(km_check_source(e->def, err));
    if (e->def->prmtop || e->def->coordinates)
        return load_prmtop(l, e, err);
    if (km_has_sequence(e->def))
        return load_sequence(l, e, err);
    KM_TRY(read_tables(l, &e->scratch, err));
    KM_TRY(km_read_structure(e->def->structure, e->def->model, &l->def->notes, &e->as_read, err));
    const km_status status = prepare_structure(l, e, err);
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", e->def->structure);
    return status;
}

/* The first entry hands its arrays over, since a large structure is mostly the only one. */
static bool take_entry(entry *e, km_molecules *molecules)
{
    if (molecules->structure.n_atoms > 0 || e->def->copies > 1) {
        km_parameters_append(&molecules->parameters, molecules->structure.n_atoms, &e->parameters,
                             e->structure.n_atoms);
        return km_structure_append(&molecules->structure, &e->structure, NULL) && !molecules->parameters.arena.failed;
    }
    molecules->structure = e->structure;
    molecules->parameters = e->parameters;
    e->structure = (km_structure){0};
    e->parameters = (km_parameters){0};
    return true;
}

static km_status join_entry(loader *l, entry *e, km_molecules *molecules, km_error *err)
{
    km_structure *s = &molecules->structure;
    const int first_residue = s->n_residues;
    if (!take_entry(e, molecules) || !KM_RESERVE(&l->arena, l->partner, s->n_residues))
        return km_no_memory(err, "the molecules");
    if (e->sequence.length > 0)
        return km_pair_as_built(s, first_residue, &e->sequence, l->partner) ? KM_OK : km_no_memory(err, "pairs");
    for (int r = first_residue; r < s->n_residues; r++)
        l->partner[r] = KM_PAIRING_UNKNOWN;
    return e->def->pairs ? km_pair_as_given(s, first_residue, e->def->pairs, &l->def->notes, l->partner, err) : KM_OK;
}

static km_status add_copies(loader *l, entry *e, km_batch *batch, km_molecules *molecules, km_error *err)
{
    batch->first_atom = molecules->structure.n_atoms;
    batch->n_atoms = e->structure.n_atoms;
    batch->copies = e->def->copies;
    const double total = batch->first_atom + (double)batch->copies * batch->n_atoms;
    if (batch->copies < 1)
        return km_fail(err, KM_ERR_INPUT, "copies is %d; give 1 or more", batch->copies);
    if (batch->copies > 1 && total > MOST_COPIED_ATOMS)
        return km_fail(err, KM_ERR_INPUT, "%d copies would make %.0f atoms, and the limit is %d; give fewer",
                       batch->copies, total, MOST_COPIED_ATOMS);
    for (int copy = 0; copy < batch->copies; copy++) {
        for (int r = 0; r < e->structure.n_residues; r++)
            e->structure.residues[r].copy = copy;
        if (!molecules->beads)
            KM_TRY(join_entry(l, e, molecules, err));
        else if (!take_entry(e, molecules))
            return km_no_memory(err, "the molecules");
    }

    km_vec3 *positions = molecules->structure.positions + batch->first_atom;
    if (molecules->beads && e->def->coordinates) {
        batch->n_kept = batch->copies;
        return km_read_bead_positions(e->def->coordinates, &l->def->notes, batch->copies * batch->n_atoms, positions,
                                      err);
    }
    const bool has_space_to_itself = l->def->n_entries == 1 && (!l->def->periodic || makes_own_box(l->def));
    batch->n_kept = !km_has_sequence(e->def) || (!molecules->beads && has_space_to_itself);
    if (batch->n_kept && km_leaves_slab(l->def, positions, batch->n_atoms)) {
        km_note(&l->def->notes, KM_NOTE_INFO,
                "molecules.%d lay outside the slab, so its first copy was placed like the rest",
                (int)(batch - l->batches));
        batch->n_kept = 0;
    }
    return KM_OK;
}

static void free_entry(entry *e)
{
    km_arena_free(&e->scratch);
    km_arena_free(&e->sequence.arena);
    km_arena_free(&e->as_read.arena);
    km_arena_free(&e->selected.arena);
    km_arena_free(&e->structure.arena);
    km_arena_free(&e->parameters.arena);
}

static km_status add_entry(loader *l, const km_molecule_def *def, km_molecules *molecules, km_error *err)
{
    entry e = {.def = def};
    km_batch *batch = &l->batches[def - l->def->entries];
    batch->has_shape = true;
    km_status status = molecules->beads
                           ? km_load_bead_entry(&l->beads, def, &e.structure, &e.parameters, &batch->has_shape, err)
                           : load_entry(l, &e, err);
    if (status == KM_OK)
        status = add_copies(l, &e, batch, molecules, err);
    free_entry(&e);
    return status;
}

static km_status add_solvent(loader *l, entry *e, km_molecules *molecules, km_error *err)
{
    if (molecules->beads)
        return km_fail(err, KM_ERR_INPUT, "a bead model has its solvent built in, so it cannot be solvated");
    KM_TRY(km_make_solvent(molecules, l->def->solvate, &l->def->notes, &e->as_read, err));
    KM_TRY(read_tables(l, &e->scratch, err));
    const km_status status = prepare_structure(l, e, err);
    if (status != KM_OK) {
        km_error_prefix(err, "solvate: ");
        return status;
    }
    KM_TRY(join_entry(l, e, molecules, err));
    return km_structure_connect(&molecules->structure) ? KM_OK : km_no_memory(err, "the solvent");
}

static km_status make_whole(loader *l, km_structure *s, km_error *err)
{
    if (wrapping_box(l, s))
        KM_TRY(km_make_molecules_whole(s, wrapping_box(l, s), &l->n_unwrapped, err));
    if (l->n_unwrapped > 0)
        km_note(&l->def->notes, KM_NOTE_INFO, "moved %d atoms across the box, to make their molecules whole",
                l->n_unwrapped);
    return KM_OK;
}

/* Places the copies in the box or, if that is to be made around them, in open space. */
static km_status arrange_in_box(loader *l, km_molecules *molecules, km_error *err)
{
    km_structure *s = &molecules->structure;
    KM_TRY(make_whole(l, s, err));
    if (makes_own_box(l->def)) {
        km_molecules_def open = *l->def;
        open.periodic = false;
        KM_TRY(km_place_copies(molecules, l->batches, open.n_entries, &open, err));
        KM_TRY(km_padded_box(s, l->def->solvate, &s->box, err));
    } else if (box_for(l, s)) {
        s->box = *box_for(l, s);
    } else {
        return km_fail(err, KM_ERR_INPUT,
                       "a periodic system needs a box, and the files have none; give `box`, or `solvate`");
    }
    molecules->periodic = s->has_box = true;
    KM_TRY(km_box_check(&s->box, err));
    return makes_own_box(l->def) ? KM_OK : km_place_copies(molecules, l->batches, l->def->n_entries, l->def, err);
}

static km_status solvate(loader *l, km_molecules *molecules, km_error *err)
{
    const km_molecule_def plain = km_molecule_def_default();
    entry e = {.def = &plain};
    const km_status status = add_solvent(l, &e, molecules, err);
    free_entry(&e);
    return status;
}

static km_status load(loader *l, km_molecules *molecules, km_error *err)
{
    if (l->def->solvate && !l->def->periodic)
        return km_fail(err, KM_ERR_INPUT, "solvate fills a periodic box, so set `periodic` too");
    if (km_given_box(l->def))
        KM_TRY(km_box_check(&l->def->box, err));
    KM_TRY(km_check_slab(l->def, err));
    KM_TRY(km_read_shipped_shapes(&l->shapes, err));
    KM_TRY(read_bead_model(l, molecules, err));
    l->batches = KM_NEW(&l->arena, km_batch, l->def->n_entries);
    if (!l->batches)
        return km_no_memory(err, "the molecules");
    for (int k = 0; k < l->def->n_entries; k++)
        KM_TRY(add_entry(l, &l->def->entries[k], molecules, err));
    if (!km_structure_connect(&molecules->structure) ||
        (!molecules->beads && !km_find_stems(&molecules->structure, l->partner)))
        return km_no_memory(err, "the molecules");
    if (l->def->periodic && (!molecules->beads || km_given_box(l->def))) /* beads take no box from their files */
        KM_TRY(arrange_in_box(l, molecules, err));
    else
        KM_TRY(km_place_copies(molecules, l->batches, l->def->n_entries, l->def, err));
    return l->def->solvate ? solvate(l, molecules, err) : KM_OK;
}

km_status km_molecules_create(const km_molecules_def *def, km_molecules **out, km_error *err)
{
    *out = NULL;
    if (def->n_entries < 1 || !def->entries)
        return km_fail(err, KM_ERR_INPUT, "molecules need at least one entry");
    if (def->n_forcefields > 0 && !def->forcefields)
        return km_fail(err, KM_ERR_INPUT, "n_forcefields is %d, but forcefields is NULL", def->n_forcefields);
    km_molecules *molecules = calloc(1, sizeof *molecules);
    if (!molecules)
        return km_no_memory(err, "the molecules");
    loader l = {.def = def};
    const km_locale locale = km_enter_plain_locale();
    const km_status status = load(&l, molecules, err);
    km_leave_plain_locale(locale);
    km_arena_free(&l.arena);
    km_arena_free(&l.shapes.arena);
    km_arena_free(&l.tables.arena);
    if (status == KM_OK)
        *out = molecules;
    else
        km_molecules_destroy(molecules);
    return status;
}
