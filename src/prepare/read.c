/* The first stages of an entry, which work on the file's own atoms and names: read, assemble and edit. */
#include "base/math/box.h"
#include "formats/structure/amber.h"
#include "formats/structure/files.h"
#include "molecule/assemble/assembly.h"
#include "molecule/assemble/repair.h"
#include "molecule/complete/complete.h"
#include "molecule/edit/mutate.h"
#include "molecule/edit/solutes.h"
#include "molecule/forcefield/template_sites.h"
#include "molecule/residues/stems.h"
#include "molecule/selection/selection.h"
#include "molecule/space/whole.h"
#include "molecule/virtual_sites.h"
#include "prepare/preparation.h"
#include "setup/builder/builder.h"
#include "setup/from_arrays.h"
#include "setup/gaps/gaps.h"
#include "setup/gromacs_entry.h"
#include "setup/sequence_entry.h"
#include "setup/thread/thread.h"

static km_status read_prmtop(km_preparation *p, km_entry *e, km_error *err)
{
    const km_molecule_def *def = e->def;
    if (!def->prmtop || !def->coordinates)
        return km_fail(err, KM_ERR_INPUT, "prmtop and coordinates go together; give both");
    if (def->structure || def->select || def->model != 1 || def->n_states || def->caps || def->five_prime_phosphate)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is complete and fixed, so its entry takes no structure, select, model, states, caps or "
                       "five_prime_phosphate",
                       def->prmtop);
    KM_TRY(km_read_prmtop(def->prmtop, &p->def.notes, &e->atoms.structure, &e->atoms.parameters, err));
    KM_TRY(km_read_rst7(def->coordinates, &e->atoms.structure, &p->def.notes, err));
    KM_TRY(km_finish_virtual_sites(&e->atoms.structure, &e->atoms.parameters, km_wrapping_box(p, &e->atoms.structure),
                                   err));
    km_identify_residues(&p->shapes, NULL, &e->atoms.structure);
    return KM_OK;
}

static km_status read_arrays(km_entry *e, km_error *err)
{
    const km_molecule_def *def = e->def;
    if (def->coordinates || def->select || def->model != 1 || def->n_states || def->caps || def->five_prime_phosphate)
        return km_fail(err, KM_ERR_INPUT,
                       "molecules from arrays are complete and fixed, so their entry takes no coordinates, select, "
                       "model, states, caps or five_prime_phosphate");
    return km_read_arrays(def->arrays, &e->atoms, err);
}

static km_status read_gromacs(km_preparation *p, km_entry *e, km_error *err)
{
    KM_TRY(km_check_gromacs_entry(&p->def, e->def, err));
    KM_TRY(km_read_gromacs_entry(e->def, &p->shapes, &p->def.notes, &e->atoms, err));
    p->def.periodic = e->atoms.periodic || km_given_box(&p->def);
    p->def.choose_surroundings = false;
    p->molecules->is_coarse = e->atoms.is_coarse;
    p->molecules->run = e->atoms.run; /* its arena follows when the entry is placed */
    return KM_OK;
}

static km_status build_unpaired(km_preparation *p, km_entry *e, km_error *err)
{
    km_sequence unpaired = e->sequence;
    unpaired.monomers = KM_NEW(&p->arena, km_monomer, unpaired.length);
    if (!unpaired.monomers)
        return km_no_memory(err, "the sequence");
    for (int r = 0; r < unpaired.length; r++) {
        unpaired.monomers[r] = e->sequence.monomers[r];
        unpaired.monomers[r].partner = KM_UNPAIRED;
    }
    return km_build_structure(&unpaired, &p->shapes, p->def.seed, &e->atoms.structure, err);
}

static km_status build_sequence(km_preparation *p, km_entry *e, km_error *err)
{
    KM_TRY(km_read_sequence_entry(e->def, &p->shapes, &p->def.notes, &e->sequence, err));
    for (int r = 0; r < e->sequence.length; r++)
        e->sequence.monomers[r].chain += p->n_built_chains;
    p->n_built_chains += e->sequence.n_chains;
    KM_TRY(p->builds_unpaired ? build_unpaired(p, e, err)
                              : km_build_structure(&e->sequence, &p->shapes, p->def.seed, &e->atoms.structure, err));
    km_note(&p->def.notes, KM_NOTE_INFO, "built %d residues in %d chain%s from their sequence", e->sequence.length,
            e->sequence.n_chains, e->sequence.n_chains > 1 ? "s" : "");
    return KM_OK;
}

static km_status check_edits(const km_entry *e, km_error *err)
{
    const km_molecule_def *def = e->def;
    if (def->assembly < KM_ASSEMBLY_AUTO || (unsigned)def->ions > KM_IONS_NONE ||
        (def->n_mutations > 0 && !def->mutations))
        return km_fail(err, KM_ERR_INPUT, "assembly is negative, ions is none of km_ions, or mutations is NULL");
    if (def->assembly > 0 && !def->structure)
        return km_fail(err, KM_ERR_INPUT, "only a `structure` has an assembly; leave that key out");
    if (def->thread && (!def->structure || e->is_finished))
        return km_fail(err, KM_ERR_INPUT,
                       "thread needs a `structure` as its template, and a force field of atoms; for beads, write the "
                       "model with `kinemol build` first");
    if (def->thread && def->pairs)
        return km_fail(err, KM_ERR_INPUT, "give the `pairs` of a threaded sequence inside `thread`");
    if (e->is_finished && (def->n_ligands > 0 || def->n_mutations > 0))
        return km_fail(err, KM_ERR_INPUT,
                       "ligands and mutate are not for a prmtop, a top, arrays or a bead model; leave them out");
    return KM_OK;
}

km_status km_read_entry_atoms(km_preparation *p, km_entry *e, km_error *err)
{
    km_structure *s = &e->atoms.structure;
    e->is_finished = p->beads.model || e->def->prmtop || e->def->top || e->def->coordinates || e->def->arrays;
    KM_TRY(km_check_source(e->def, err));
    KM_TRY(check_edits(e, err));
    if (e->def->top || e->def->mdp || e->def->reference) {
        KM_TRY(read_gromacs(p, e, err));
    } else if (p->beads.model) {
        KM_TRY(km_load_bead_entry(&p->beads, e->def, s, &e->atoms.parameters, &e->has_shape, err));
    } else if (e->def->arrays) {
        KM_TRY(read_arrays(e, err));
    } else if (e->is_finished) {
        KM_TRY(read_prmtop(p, e, err));
    } else {
        KM_TRY(km_need_tables(p, e, err));
        KM_TRY(e->def->structure ? km_read_deposited(e->def, &p->def.notes, s, &e->records, err)
                                 : build_sequence(p, e, err));
        km_identify_residues(&p->shapes, &p->tables, s);
        if (p->tables.has_sites && !km_drop_given_sites(&p->tables, s, &p->def.notes))
            return km_no_memory(err, "the molecules");
    }
    e->atoms.is_unfinished = true;
    return km_structure_connect(s) ? KM_OK : km_no_memory(err, "the molecules");
}

const km_mat3 *km_periodic_box(const km_preparation *p, const km_structure *s)
{
    if (!p->def.periodic)
        return NULL;
    return km_given_box(&p->def) ? km_given_box(&p->def) : s->has_box ? &s->box : NULL;
}

/* A box under 1 nm wide is a placeholder. */
const km_mat3 *km_wrapping_box(const km_preparation *p, const km_structure *s)
{
    const km_mat3 *box = p->def.periodic && s->has_box && km_box_width(&s->box) >= 1 ? &s->box : km_periodic_box(p, s);
    return box && km_box_width(box) >= 1 ? box : NULL;
}

km_status km_assemble_entry(km_preparation *p, km_entry *e, km_error *err)
{
    km_structure *s = &e->atoms.structure, made = {0};
    if (!e->def->structure)
        return KM_OK;
    const km_mat3 *wrapping = km_wrapping_box(p, s);
    e->is_wrapped = wrapping != NULL;
    e->wrapping = wrapping ? *wrapping : e->wrapping;
    p->n_unwrapped += km_make_residues_whole(s, wrapping);
    if (!e->def->skip_repairs) {
        KM_TRY(km_repair_structure(s, &p->def.notes, err));
        km_identify_residues(&p->shapes, &p->tables, s);
    }
    KM_TRY(km_note_unmatched(s, e->def->select, &p->def.notes, err));
    KM_TRY(km_replace_structure(e, &made, km_keep_selected(s, e->def->select, &made, err), err));
    if (e->def->assembly == KM_ASSEMBLY_NONE)
        return km_note_assemblies(&e->records, s, &p->def.notes, err);
    KM_TRY(km_replace_structure(e, &made, km_make_assembly(&e->records, s, e->def->assembly, &p->def.notes, &made, err),
                                err));
    e->is_wrapped &= s->has_box; /* an assembly has no cell */
    return KM_OK;
}

static km_status drop_solutes(km_preparation *p, km_entry *e, km_error *err)
{
    km_structure *s = &e->atoms.structure, made = {0};
    KM_SCRATCH km_arena scratch = {0};
    bool *kept = KM_NEW(&scratch, bool, s->n_atoms);
    km_status status = kept ? km_choose_solutes(&e->chemistry, s, p->def.implicit_solvent, kept, err)
                            : km_no_memory(err, "the solutes");
    if (status == KM_OK && !km_structure_append(&made, s, kept))
        status = km_no_memory(err, "the solutes");
    if (status == KM_OK && made.n_atoms == 0)
        status = km_fail(err, KM_ERR_INPUT, "no atom is left once those of no known element are dropped");
    return km_replace_structure(e, &made, status, err);
}

km_status km_edit_entry(km_preparation *p, km_entry *e, km_error *err)
{
    km_structure *s = &e->atoms.structure, made = {0};
    const km_notes *notes = &p->def.notes;
    km_charge_ions(&e->chemistry, s);
    KM_TRY(drop_solutes(p, e, err));
    if (e->def->thread)
        KM_TRY(km_replace_structure(e, &made, km_thread(&p->shapes, e->def->thread, s, p->def.seed, notes, &made, err),
                                    err));
    if (!e->def->open_gaps && e->records.n_missing > 0)
        KM_TRY(km_replace_structure(e, &made, km_build_gaps(&p->shapes, &e->records, s, p->def.seed, notes, &made, err),
                                    err));
    if (e->def->n_mutations > 0)
        KM_TRY(km_replace_structure(
            e, &made, km_mutate(&p->shapes, s, e->def->mutations, e->def->n_mutations, notes, &made, err), err));
    return KM_OK;
}
