/* The last stages: the entries are joined, their copies are placed, and water is added. */
#include "base/math/box.h"
#include "molecule/complete/complete.h"
#include "molecule/residues/stems.h"
#include "molecule/space/whole.h"
#include "prepare/preparation.h"
#include "setup/sequence_entry.h"
#include "setup/solvate.h"

enum { MOST_COPIED_ATOMS = 20000000 };

static bool makes_own_box(const km_molecules_def *def) { return def->solvate && !km_given_box(def); }

/* The first entry hands its arrays over, since a large structure is mostly the only one. */
static bool take_entry(km_entry *e, km_molecules *molecules)
{
    if (molecules->structure.n_atoms > 0 || e->def->copies > 1) {
        km_parameters_append(&molecules->parameters, molecules->structure.n_atoms, &e->atoms.parameters,
                             e->atoms.structure.n_atoms);
        return km_structure_append(&molecules->structure, &e->atoms.structure, NULL) &&
               !molecules->parameters.arena.failed;
    }
    molecules->structure = e->atoms.structure;
    molecules->parameters = e->atoms.parameters;
    e->atoms.structure = (km_structure){0};
    e->atoms.parameters = (km_parameters){0};
    return true;
}

static km_status keep_partners(const km_preparation *p, km_molecules *molecules, km_error *err)
{
    km_structure *s = &molecules->structure;
    molecules->partner = KM_NEW(&s->arena, int, s->n_residues);
    for (int r = 0; molecules->partner && r < s->n_residues; r++)
        molecules->partner[r] = p->partner[r];
    return molecules->partner ? KM_OK : km_no_memory(err, "the pairs");
}

static km_status join_entry(km_preparation *p, km_entry *e, km_molecules *molecules, km_error *err)
{
    km_structure *s = &molecules->structure;
    const int first_residue = s->n_residues;
    if (!take_entry(e, molecules) || !KM_RESERVE(&p->arena, p->partner, s->n_residues))
        return km_no_memory(err, "the molecules");
    if (e->sequence.length > 0)
        return km_pair_as_built(s, first_residue, &e->sequence, p->partner) ? KM_OK : km_no_memory(err, "pairs");
    for (int r = first_residue; r < s->n_residues; r++)
        p->partner[r] = KM_PAIRING_UNKNOWN;
    return e->def->pairs ? km_pair_as_given(s, first_residue, e->def->pairs, &p->def.notes, p->partner, err) : KM_OK;
}

static km_status add_copies(km_preparation *p, km_entry *e, km_batch *batch, km_molecules *molecules, km_error *err)
{
    batch->first_atom = molecules->structure.n_atoms;
    batch->n_atoms = e->atoms.structure.n_atoms;
    batch->copies = e->def->copies;
    batch->has_shape = e->has_shape;
    const double total = batch->first_atom + (double)batch->copies * batch->n_atoms;
    if (batch->copies < 1)
        return km_fail(err, KM_ERR_INPUT, "copies is %d; give 1 or more", batch->copies);
    if (batch->copies > 1 && total > MOST_COPIED_ATOMS)
        return km_fail(err, KM_ERR_INPUT, "%d copies would make %.0f atoms, and the limit is %d; give fewer",
                       batch->copies, total, MOST_COPIED_ATOMS);
    for (int copy = 0; copy < batch->copies; copy++) {
        for (int r = 0; copy > 0 && r < e->atoms.structure.n_residues; r++)
            e->atoms.structure.residues[r].copy = molecules->structure.n_residues;
        if (!molecules->beads)
            KM_TRY(join_entry(p, e, molecules, err));
        else if (!take_entry(e, molecules))
            return km_no_memory(err, "the molecules");
    }

    km_vec3 *positions = molecules->structure.positions + batch->first_atom;
    if (molecules->beads && e->def->coordinates) {
        batch->n_kept = batch->copies;
        return km_read_bead_positions(e->def->coordinates, &p->def.notes, batch->copies * batch->n_atoms, positions,
                                      err);
    }
    const bool has_space_to_itself = p->def.n_entries == 1 && (!p->def.periodic || makes_own_box(&p->def));
    batch->n_kept = !km_has_sequence(e->def) || (!molecules->beads && has_space_to_itself);
    if (batch->n_kept && km_leaves_slab(&p->def, positions, batch->n_atoms)) {
        km_note(&p->def.notes, KM_NOTE_INFO,
                "molecules.%d lay outside the slab, so its first copy was placed like the rest", (int)(e - p->entries));
        batch->n_kept = 0;
    }
    return KM_OK;
}

static km_status make_whole(km_preparation *p, km_structure *s, km_error *err)
{
    if (km_wrapping_box(p, s))
        KM_TRY(km_make_molecules_whole(s, km_wrapping_box(p, s), &p->n_unwrapped, err));
    if (p->n_unwrapped > 0)
        km_note(&p->def.notes, KM_NOTE_INFO, "moved %d atoms across the box, to make their molecules whole",
                p->n_unwrapped);
    return KM_OK;
}

/* Places the copies in the box or, if that is to be made around them, in open space. */
static km_status arrange_in_box(km_preparation *p, const km_batch batches[], km_molecules *molecules, km_error *err)
{
    km_structure *s = &molecules->structure;
    KM_TRY(make_whole(p, s, err));
    if (makes_own_box(&p->def)) {
        km_molecules_def open = p->def;
        open.periodic = false;
        KM_TRY(km_place_copies(molecules, batches, open.n_entries, &open, err));
        KM_TRY(km_padded_box(s, p->def.solvate, &s->box, err));
    } else if (km_periodic_box(p, s)) {
        s->box = *km_periodic_box(p, s);
    } else {
        return km_fail(err, KM_ERR_INPUT,
                       "a periodic system needs a box, and the files have none; give `box`, or `solvate`");
    }
    molecules->periodic = s->has_box = true;
    KM_TRY(km_box_check(&s->box, err));
    return makes_own_box(&p->def) ? KM_OK : km_place_copies(molecules, batches, p->def.n_entries, &p->def, err);
}

km_status km_place_entries(km_preparation *p, km_error *err)
{
    km_molecules *molecules = p->molecules;
    km_batch *batches = KM_NEW(&p->arena, km_batch, p->def.n_entries);
    if (!batches)
        return km_no_memory(err, "the molecules");
    for (int k = 0; k < p->def.n_entries; k++) {
        KM_TRY(add_copies(p, &p->entries[k], &batches[k], molecules, err));
        km_entry_free(&p->entries[k]);
    }
    molecules->is_coarse |= molecules->beads != NULL;
    molecules->implicit_solvent = p->def.implicit_solvent;
    if (!km_structure_connect(&molecules->structure) ||
        (!molecules->is_coarse && !km_find_stems(&molecules->structure, p->partner)))
        return km_no_memory(err, "the molecules");
    if (!molecules->is_coarse)
        KM_TRY(keep_partners(p, molecules, err));
    if (p->def.periodic && (!molecules->beads || km_given_box(&p->def))) /* beads take no box from their files */
        return arrange_in_box(p, batches, molecules, err);
    return km_place_copies(molecules, batches, p->def.n_entries, &p->def, err);
}

static km_status add_water(km_preparation *p, km_entry *e, km_error *err)
{
    KM_TRY(km_make_solvent(p->molecules, p->def.solvate, &p->def.notes, &e->atoms.structure, err));
    KM_TRY(km_need_tables(p, e, err));
    km_identify_residues(&p->shapes, &p->tables, &e->atoms.structure);
    km_status status = km_complete_entry(p, e, err);
    if (status == KM_OK)
        status = km_parameterize_entry(p, e, err);
    if (status != KM_OK) {
        km_error_prefix(err, "solvate: ");
        return status;
    }
    KM_TRY(join_entry(p, e, p->molecules, err));
    return km_structure_connect(&p->molecules->structure) ? KM_OK : km_no_memory(err, "the solvent");
}

km_status km_add_solvent(km_preparation *p, km_error *err)
{
    if (!p->def.solvate)
        return KM_OK;
    if (p->molecules->beads)
        return km_fail(err, KM_ERR_INPUT, "a bead model has its solvent built in, so it cannot be solvated");
    const km_molecule_def plain = km_molecule_def_default();
    km_entry e = {.def = &plain};
    const km_status status = add_water(p, &e, err);
    km_entry_free(&e);
    return status;
}
