/* Runs the stages in order, and lets a program in between them. */
#include "prepare/preparation.h"

#include "base/math/box.h"
#include "base/plain_locale.h"
#include "setup/shipped.h"

#include <stdlib.h>
#include <string.h>

km_molecule_def km_molecule_def_default(void) { return (km_molecule_def){.model = 1, .copies = 1}; }
km_molecules_def km_molecules_def_default(void) { return (km_molecules_def){.ph = 7}; }

enum { READ = 1, ASSEMBLE, EDIT, COMPLETE, PARAMETERIZE, PLACE, SOLVATE, HAND_OVER };

static const struct {
    km_status (*of_entry)(km_preparation *p, km_entry *entry, km_error *err);
    km_status (*of_all)(km_preparation *p, km_error *err);
} stages[] = {[READ] = {km_read_entry_atoms, km_choose_surroundings},
              [ASSEMBLE] = {km_assemble_entry, NULL},
              [EDIT] = {km_edit_entry, NULL},
              [COMPLETE] = {km_complete_entry, NULL},
              [PARAMETERIZE] = {km_parameterize_entry, NULL},
              [PLACE] = {NULL, km_place_entries},
              [SOLVATE] = {NULL, km_add_solvent}};

static km_status run_stage(km_preparation *p, int stage, km_error *err)
{
    for (km_entry *e = p->entries; stages[stage].of_entry && e < p->entries + p->def.n_entries; e++) {
        const km_status status = e->is_finished ? KM_OK : stages[stage].of_entry(p, e, err);
        if (status != KM_OK && stage > READ && e->def->structure)
            km_error_prefix(err, "%s: ", e->def->structure);
        KM_TRY(status);
    }
    return stages[stage].of_all ? stages[stage].of_all(p, err) : KM_OK;
}

static km_status advance(km_preparation *p, int stage, km_error *err)
{
    if (p->has_failed || p->n_stages_done == HAND_OVER)
        return km_fail(err, KM_ERR_INPUT, "this preparation has %s; destroy it", p->has_failed ? "failed" : "finished");
    KM_IN_PLAIN_LOCALE;
    km_status status = KM_OK;
    while (status == KM_OK && p->n_stages_done < stage)
        status = run_stage(p, ++p->n_stages_done, err);
    p->has_failed = status != KM_OK;
    return status;
}

km_status km_prepare_assemble(km_preparation *preparation, km_error *err)
{
    return advance(preparation, ASSEMBLE, err);
}
km_status km_prepare_edit(km_preparation *preparation, km_error *err) { return advance(preparation, EDIT, err); }
km_status km_prepare_complete(km_preparation *preparation, km_error *err)
{
    return advance(preparation, COMPLETE, err);
}
km_status km_prepare_parameterize(km_preparation *preparation, km_error *err)
{
    return advance(preparation, PARAMETERIZE, err);
}
km_status km_prepare_place(km_preparation *preparation, km_error *err) { return advance(preparation, PLACE, err); }
km_status km_prepare_solvate(km_preparation *preparation, km_error *err) { return advance(preparation, SOLVATE, err); }

static km_status check_def(const km_molecules_def *def, km_error *err)
{
    if (def->n_entries < 1 || !def->entries)
        return km_fail(err, KM_ERR_INPUT, "molecules need at least one entry");
    if (def->n_forcefields > 0 && !def->forcefields)
        return km_fail(err, KM_ERR_INPUT, "n_forcefields is %d, but forcefields is NULL", def->n_forcefields);
    if (def->solvate && !def->periodic)
        return km_fail(err, KM_ERR_INPUT, "solvate fills a periodic box, so set `periodic` too");
    if (km_given_box(def))
        KM_TRY(km_box_check(&def->box, err));
    return km_check_slab(def, err);
}

static km_status start(km_preparation *p, km_error *err)
{
    p->molecules = calloc(1, sizeof *p->molecules);
    p->entries = KM_NEW(&p->arena, km_entry, p->def.n_entries);
    if (!p->molecules || !p->entries)
        return km_no_memory(err, "the molecules");
    for (int k = 0; k < p->def.n_entries; k++)
        p->entries[k] = (km_entry){.def = &p->def.entries[k], .has_shape = true};
    KM_IN_PLAIN_LOCALE;
    KM_TRY(km_read_shipped_shapes(&p->shapes, err));
    KM_TRY(km_read_bead_model_if_named(p, err));
    return advance(p, READ, err);
}

static km_status read_entries(const km_molecules_def *def, bool builds_unpaired, km_preparation **out, km_error *err)
{
    *out = NULL;
    KM_TRY(check_def(def, err));
    km_preparation *p = calloc(1, sizeof *p);
    if (!p)
        return km_no_memory(err, "the molecules");
    p->def = *def;
    p->builds_unpaired = builds_unpaired;
    const km_status status = start(p, err);
    if (status == KM_OK)
        *out = p;
    else
        km_preparation_destroy(p);
    return status;
}

km_status km_prepare_read(const km_molecules_def *def, km_preparation **out, km_error *err)
{
    return read_entries(def, false, out, err);
}

km_status km_prepare_finish(km_preparation *preparation, km_molecules **out, km_error *err)
{
    *out = NULL;
    KM_TRY(advance(preparation, SOLVATE, err));
    *out = preparation->molecules;
    preparation->molecules = NULL;
    preparation->n_stages_done = HAND_OVER;
    return KM_OK;
}

void km_entry_free(km_entry *e)
{
    km_arena_free(&e->atoms.structure.arena);
    km_arena_free(&e->atoms.parameters.arena);
    km_arena_free(&e->sequence.arena);
    km_arena_free(&e->records.arena);
    km_arena_free(&e->chemistry.arena);
}

void km_preparation_destroy(km_preparation *preparation)
{
    if (!preparation)
        return;
    for (int k = 0; preparation->entries && k < preparation->def.n_entries; k++)
        km_entry_free(&preparation->entries[k]);
    km_molecules_destroy(preparation->molecules);
    km_arena_free(&preparation->arena);
    km_arena_free(&preparation->shapes.arena);
    km_arena_free(&preparation->tables.arena);
    km_arena_free(&preparation->chemistry.arena);
    free(preparation);
}

static km_status create(const km_molecules_def *def, bool builds_unpaired, km_molecules **out, km_error *err)
{
    km_preparation *preparation;
    *out = NULL;
    KM_TRY(read_entries(def, builds_unpaired, &preparation, err));
    const km_status status = km_prepare_finish(preparation, out, err);
    km_preparation_destroy(preparation);
    return status;
}

km_status km_molecules_create(const km_molecules_def *def, km_molecules **out, km_error *err)
{
    return create(def, false, out, err);
}

km_status km_molecules_create_unpaired(const km_molecules_def *def, km_molecules **out, km_error *err)
{
    return create(def, true, out, err);
}

/* Between the stages */

static km_molecules *atoms_of(const km_preparation *p, int entry)
{
    if (p->has_failed || entry < 0 || entry >= (p->n_stages_done >= PLACE ? 1 : p->def.n_entries))
        return NULL;
    return p->n_stages_done >= PLACE ? p->molecules : &p->entries[entry].atoms;
}

const km_molecules *km_preparation_entry(const km_preparation *preparation, int entry)
{
    return atoms_of(preparation, entry);
}

km_status km_preparation_move(km_preparation *preparation, int entry, const km_vec3 positions[], km_error *err)
{
    km_molecules *atoms = atoms_of(preparation, entry);
    if (!atoms)
        return km_fail(err, KM_ERR_INPUT, "there is no entry %d", entry);
    for (int i = 0; i < atoms->structure.n_atoms; i++)
        if (!km_is_finite(positions[i]))
            return km_fail(err, KM_ERR_INPUT, "the position of %s is not finite",
                           km_atom_label(&atoms->structure, i).text);
    memcpy(atoms->structure.positions, positions, (size_t)atoms->structure.n_atoms * sizeof *positions);
    return KM_OK;
}

km_status km_replace_structure(km_entry *entry, km_structure *made, km_status status, km_error *err)
{
    if (status == KM_OK && !km_structure_connect(made))
        status = km_no_memory(err, "the molecules");
    km_arena_free(status == KM_OK ? &entry->atoms.structure.arena : &made->arena);
    if (status == KM_OK)
        entry->atoms.structure = *made;
    *made = (km_structure){0};
    return status;
}

km_status km_preparation_keep(km_preparation *preparation, int entry, const bool chosen[], km_error *err)
{
    const km_molecules *atoms = atoms_of(preparation, entry);
    if (!atoms || preparation->n_stages_done >= COMPLETE || !preparation->entries[entry].def->structure ||
        preparation->entries[entry].is_finished)
        return km_fail(err, KM_ERR_INPUT, "entry %d is no structure of atoms that is still to be completed", entry);
    if (!memchr(chosen, true, (size_t)atoms->structure.n_atoms))
        return km_fail(err, KM_ERR_INPUT, "no atom of entry %d is chosen", entry);
    km_structure kept = {0};
    const bool copied = km_structure_append(&kept, &atoms->structure, chosen);
    return km_replace_structure(&preparation->entries[entry], &kept,
                                copied ? KM_OK : km_no_memory(err, "the molecules"), err);
}
