/* Finds the atoms of a model in another structure file. That needs no force field, and no atom is added to it. */
#include "base/error.h"
#include "base/math/vec3.h"
#include "molecule/bead_model.h"
#include "molecule/molecules.h"
#include "molecule/selection/selection.h"
#include "setup/residue_mapping.h"
#include "setup/shipped.h"

#include <kinemol/restraints.h>

#include <string.h>

typedef struct matching {
    const km_match_def *def;
    const km_structure *own;
    const km_bead_model *beads; /* or NULL */
    km_structure file;
    km_shapes shapes;
    km_arena arena;
    bool *wanted;     /* of the model's atoms */
    bool *has_wanted; /* of its residues */
    int *mapping;
} matching;

km_match_def km_match_def_default(void) { return (km_match_def){.model = 1}; }

static bool has_chosen(const km_structure *s, const bool chosen[], int residue)
{
    return memchr(chosen + s->residues[residue].first_atom, true, (size_t)s->residues[residue].n_atoms) != NULL;
}

static km_status pair_in_order(matching *m, km_error *err)
{
    bool *offered = KM_NEW(&m->arena, bool, m->file.n_atoms);
    int *listed = KM_NEW(&m->arena, int, m->file.n_residues), n_offered = 0, n_wanted = 0;
    if (m->arena.failed)
        return km_no_memory(err, m->def->structure);
    KM_TRY(km_select(&m->file, m->def->residues, offered, err));
    KM_TRY(km_note_unmatched(&m->file, m->def->residues, &m->def->notes, err));
    for (int r = 0; r < m->file.n_residues; r++)
        if (has_chosen(&m->file, offered, r))
            listed[n_offered++] = r;
    for (int r = 0; r < m->own->n_residues; r++) {
        m->mapping[r] = m->has_wanted[r] && n_wanted < n_offered ? listed[n_wanted] : -1;
        n_wanted += m->has_wanted[r];
    }
    if (n_wanted != n_offered)
        return km_fail(
            err, KM_ERR_INPUT,
            "%d residues are selected in the model and %d in %s; they pair in order, so select as many in each",
            n_wanted, n_offered, m->def->structure);
    return KM_OK;
}

/* A bead keeps the name CA even where it stands at its residue's centre of mass. */
static km_status check_beads(const matching *m, km_error *err)
{
    for (int r = 0; m->beads && m->beads->at_centre_of_mass && r < m->own->n_residues; r++)
        if (m->mapping[r] >= 0 && m->own->residues[r].kind == KM_RESIDUE_PROTEIN &&
            m->file.residues[m->mapping[r]].n_atoms > 1)
            return km_fail(err, KM_ERR_INPUT,
                           "%s has atoms, and the beads of %s lie at their residues' centres of mass; give a file of "
                           "beads, such as `kinemol build` writes",
                           m->def->structure, m->beads->name);
    return KM_OK;
}

static km_status copy_positions(const matching *m, km_vec3 positions[], km_error *err)
{
    km_copy_matching_positions(m->own, &m->file, &m->shapes, m->mapping, positions);
    int found = 0, missing = 0, example = 0;
    for (int i = 0; i < m->own->n_atoms; i++) {
        if (!m->wanted[i])
            positions[i] = (km_vec3){NAN, NAN, NAN};
        else if (km_is_finite(positions[i]))
            found++;
        else if (missing++ == 0)
            example = i;
    }
    if (found + missing == 0)
        return km_fail(err, KM_ERR_INPUT, "no atom of the model is selected");
    if (found == 0)
        return km_fail(
            err, KM_ERR_INPUT,
            "%s has none of the selected atoms, such as %s; %sif its chains or numbers differ, give `residues`",
            m->def->structure, km_atom_label(m->own, example).text, m->beads ? "beads need a file of beads, and " : "");
    if (missing > 0)
        km_note(&m->def->notes, KM_NOTE_WARNING,
                "%s has %d of the %d selected atoms; the others, such as %s, are left free", m->def->structure, found,
                found + missing, km_atom_label(m->own, example).text);
    return KM_OK;
}

static km_status match(matching *m, km_vec3 positions[], km_error *err)
{
    m->wanted = KM_NEW(&m->arena, bool, m->own->n_atoms);
    m->has_wanted = KM_NEW(&m->arena, bool, m->own->n_residues);
    m->mapping = KM_NEW(&m->arena, int, m->own->n_residues);
    if (m->arena.failed)
        return km_no_memory(err, m->def->structure);
    KM_TRY(km_select_or_solute(m->own, m->def->select, m->wanted, err));
    KM_TRY(km_read_bare_structure(m->def->structure, m->def->model, &m->def->notes, &m->shapes, &m->file, err));
    for (int r = 0; r < m->own->n_residues; r++)
        m->has_wanted[r] = has_chosen(m->own, m->wanted, r);
    if (m->def->residues)
        KM_TRY(pair_in_order(m, err));
    else if (!km_pair_by_number(m->own, &m->file, true, m->has_wanted, m->mapping))
        return km_no_memory(err, m->def->structure);
    KM_TRY(check_beads(m, err));
    return copy_positions(m, positions, err);
}

km_status km_molecules_match(const km_molecules *molecules, const km_match_def *def, km_vec3 positions[], km_error *err)
{
    if (!def->structure || def->model < 1)
        return km_fail(err, KM_ERR_INPUT, "give the path of a structure, and a model counted from 1");
    matching m = {.def = def, .own = &molecules->structure, .beads = molecules->beads};
    const km_status status = match(&m, positions, err);
    km_arena_free(&m.arena);
    km_arena_free(&m.shapes.arena);
    km_arena_free(&m.file.arena);
    return status;
}
