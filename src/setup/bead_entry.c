#include "setup/bead_entry.h"

#include "base/error.h"
#include "formats/bead_file.h"
#include "formats/pae.h"
#include "formats/structure/files.h"
#include "molecule/assemble/assembly.h"
#include "molecule/complete/complete.h"
#include "molecule/residues/stems.h"
#include "molecule/selection/selection.h"
#include "molecule/space/placement.h"
#include "molecule/space/whole.h"
#include "setup/bead_sequence.h"
#include "setup/builder/builder.h"
#include "setup/gaps/gaps.h"
#include "setup/sequence_entry.h"

#include <string.h>

km_status km_load_bead_model(const char *path, const km_molecules_def *def, km_bead_model *out, km_error *err)
{
    KM_TRY(km_read_bead_model(path, out, err));
    if (def->n_forcefields > 1)
        return km_fail(err, KM_ERR_INPUT, "the bead model %s cannot be combined with other force fields; give it alone",
                       out->name);
    if (!(def->ph >= 0 && def->ph <= 14))
        return km_fail(err, KM_ERR_INPUT, "the pH is %g; give one from 0 to 14", def->ph);
    if (!(def->go_epsilon >= 0 && def->go_epsilon <= 1e6 && def->go_contact_cutoff >= 0 && def->go_contact_cutoff <= 3))
        return km_fail(err, KM_ERR_INPUT, "go: give an epsilon up to 1e6 kJ/mol and a contact_cutoff up to 3 nm");
    double *epsilon = km_find_bead_setting(out, "epsilon"), *cutoff = km_find_bead_setting(out, "contact_cutoff");
    if (!(epsilon && cutoff) && (def->go_epsilon > 0 || def->go_contact_cutoff > 0))
        return km_fail(err, KM_ERR_INPUT, "`go` applies to a Go model such as go-ca, and not to %s; leave it out",
                       out->name);
    if (def->go_epsilon > 0)
        *epsilon = def->go_epsilon;
    if (def->go_contact_cutoff > 0)
        *cutoff = def->go_contact_cutoff;
    return KM_OK;
}

km_status km_refuse_bead_keys(const km_molecules_def *def, km_error *err)
{
    bool found = def->go_epsilon != 0 || def->go_contact_cutoff != 0;
    for (const km_molecule_def *entry = def->entries; entry < def->entries + def->n_entries; entry++)
        found |= entry->n_domains > 0 || entry->pae || entry->charged_termini != KM_TERMINI_BOTH ||
                 (entry->coordinates && !entry->prmtop && !entry->top);
    if (found)
        return km_fail(
            err, KM_ERR_INPUT,
            "domains, pae, charged_termini, go, and coordinates without a prmtop are for bead models; choose one "
            "as the force field, such as calvados3, or leave them out");
    return KM_OK;
}

static km_status check_entry(const km_bead_model *model, const km_molecule_def *entry, km_error *err)
{
    if (entry->prmtop || entry->arrays || entry->n_states || entry->caps || entry->five_prime_phosphate)
        return km_fail(
            err, KM_ERR_INPUT,
            "arrays, prmtop, states, caps and five_prime_phosphate are for atoms, and %s is a bead model; leave "
            "them out",
            model->name);
    if ((unsigned)entry->charged_termini > KM_TERMINI_NONE || (entry->n_domains > 0 && !entry->domains))
        return km_fail(err, KM_ERR_INPUT, "charged_termini is none of km_termini, or domains is NULL");
    if (!model->family->has_domains && (entry->n_domains > 0 || entry->pae))
        return km_fail(err, KM_ERR_INPUT, "domains and pae are for CALVADOS, HPS and Mpipi, not %s; leave them out",
                       model->name);
    if (!model->family->has_termini && entry->charged_termini != KM_TERMINI_BOTH &&
        entry->charged_termini != KM_TERMINI_NONE)
        return km_fail(err, KM_ERR_INPUT, "charged_termini is for CALVADOS, and %s charges none; leave it out",
                       model->name);
    if (!entry->structure && model->family->needs_native_structure)
        return km_fail(err, KM_ERR_INPUT,
                       "%s takes its contacts from a folded protein; give a structure with side chains", model->name);
    if (!entry->structure && (entry->n_domains > 0 || entry->pae))
        return km_fail(err, KM_ERR_INPUT,
                       "domains take their shape from a structure; give one in place of the sequence");
    if (entry->pae && (entry->n_domains > 0 || entry->no_domains))
        return km_fail(err, KM_ERR_INPUT, "pae serves to find the domains, and they are given; keep one of the two");
    if (entry->structure && entry->pairs)
        return km_fail(err, KM_ERR_INPUT,
                       "under a bead model, pairs only shapes a chain that is built from its sequence; leave it out");
    return KM_OK;
}

typedef struct source {
    km_structure as_read, atoms;
    km_records records;
    km_sequence sequence;
    km_aligned_errors errors;
} source;

/* After a call that made `made` from the atoms: it takes their place. */
static km_status replace_atoms(source *from, km_structure *made, km_status status)
{
    km_arena_free(&from->atoms.arena);
    from->atoms = *made;
    *made = (km_structure){0};
    return status;
}

static void name_by_parents(const km_bead_loader *loader, km_structure *s)
{
    for (km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        const km_meaning *meaning = km_find_meaning(loader->shapes, r->name);
        if (r->parent[0] && (!meaning || meaning->modified))
            km_copy_name(r->name, r->parent);
    }
}

/* A Go model would take a built loop for the native one, and `coordinates` has no place for its beads. */
static bool builds_gaps(const km_bead_loader *loader, const km_molecule_def *entry, const source *from)
{
    return from->records.n_missing > 0 && !entry->open_gaps && !entry->coordinates &&
           !loader->model->family->needs_native_structure;
}

static km_status select_atoms(const km_bead_loader *loader, const km_molecule_def *entry, source *from, km_error *err)
{
    const km_notes *notes = &loader->def->notes;
    km_structure made = {0};
    km_identify_residues(loader->shapes, NULL, &from->as_read);
    KM_TRY(km_note_unmatched(&from->as_read, entry->select, notes, err));
    KM_TRY(km_keep_selected(&from->as_read, entry->select, &from->atoms, err));
    if (entry->assembly != KM_ASSEMBLY_NONE)
        KM_TRY(replace_atoms(from, &made,
                             km_make_assembly(&from->records, &from->atoms, entry->assembly, notes, &made, err)));
    if (builds_gaps(loader, entry, from))
        KM_TRY(replace_atoms(
            from, &made,
            km_build_gaps(loader->shapes, &from->records, &from->atoms, loader->def->seed, notes, &made, err)));
    if (entry->replace_modified)
        name_by_parents(loader, &from->atoms);
    return KM_OK;
}

static bool is_folded(const km_sequence *sequence)
{
    for (int r = 0; r < sequence->length; r++)
        if (sequence->monomers[r].partner != KM_UNPAIRED || sequence->monomers[r].secondary != '-')
            return true;
    return false;
}

/* A sequence with pairs or secondary structure is built in atoms, for its shape. Any other gets only its residues. */
static km_status spell_out(km_bead_loader *loader, const km_molecule_def *entry, source *from, km_error *err)
{
    km_sequence *sequence = &from->sequence;
    KM_TRY(km_read_bead_sequence(entry, loader->model, loader->shapes, &loader->def->notes, sequence, err));
    if (is_folded(sequence) && !entry->coordinates)
        KM_TRY(km_build_structure(sequence, loader->shapes, loader->def->seed, &from->atoms, err));
    for (int r = 0; r < sequence->length; r++) {
        sequence->monomers[r].chain += loader->n_chains;
        const km_residue residue = km_monomer_residue(&sequence->monomers[r]);
        if (r < from->atoms.n_residues)
            km_copy_name(from->atoms.residues[r].chain, residue.chain);
        else if (!km_structure_add_residue(&from->atoms, residue))
            return km_no_memory(err, "the sequence");
    }
    loader->n_chains += sequence->n_chains;
    return KM_OK;
}

static km_status make_beads(km_bead_loader *loader, source *from, km_bead_job *job, km_error *err)
{
    KM_TRY((job->entry->structure ? select_atoms(loader, job->entry, from, err)
                                  : spell_out(loader, job->entry, from, err)));
    if (job->entry->structure && job->box && km_make_chains_whole(&from->atoms, job->box))
        job->wrapping = job->box;
    KM_TRY(km_map_to_beads(loader->model, loader->shapes, &from->atoms, job->beads, err));
    if (job->entry->pae) {
        KM_TRY(km_read_pae(job->entry->pae, &from->as_read, &from->atoms, &from->as_read.arena, &from->errors, err));
        job->errors = &from->errors;
    }
    return km_assign_bead_parameters(job, err);
}

km_status km_load_bead_entry(km_bead_loader *loader, const km_molecule_def *entry, km_structure *beads,
                             km_parameters *parameters, bool *has_shape, km_error *err)
{
    const km_molecules_def *def = loader->def;
    KM_TRY(km_check_source(entry, err));
    KM_TRY(check_entry(loader->model, entry, err));
    source from = {0};
    km_bead_job job = {.model = loader->model,
                       .entry = entry,
                       .notes = &def->notes,
                       .box = km_given_box(def),
                       .ph = def->ph,
                       .atoms = &from.atoms,
                       .beads = beads,
                       .parameters = parameters};
    km_status status =
        entry->structure ? km_read_deposited(entry, &def->notes, &from.as_read, &from.records, err) : KM_OK;
    if (status == KM_OK) {
        status = make_beads(loader, &from, &job, err);
        if (status != KM_OK && entry->structure)
            km_error_prefix(err, "%s: ", entry->structure);
    }
    *has_shape = from.atoms.n_atoms > 0;
    km_arena_free(&from.as_read.arena);
    km_arena_free(&from.atoms.arena);
    km_arena_free(&from.records.arena);
    km_arena_free(&from.sequence.arena);
    return status;
}

km_status km_read_bead_positions(const char *path, const km_notes *notes, int count, km_vec3 positions[], km_error *err)
{
    km_structure file = {0};
    km_status status = km_read_positions(path, notes, &file, err);
    if (status == KM_OK && file.n_atoms != count)
        status = km_fail(err, KM_ERR_INPUT,
                         "the coordinates in %s are of %d beads, but its entry has %d; give a record for each bead of "
                         "every copy, or, if the file has several entries' molecules, give it alone as `structure`",
                         path, file.n_atoms, count);
    if (status == KM_OK)
        memcpy(positions, file.positions, (size_t)count * sizeof *positions);
    km_arena_free(&file.arena);
    return status;
}
