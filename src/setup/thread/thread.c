/* Gives the template's aligned residues their new side chains and bases, has the rest built, and numbers the result. */
#include "setup/thread/thread.h"

#include "molecule/assemble/rearrange.h"
#include "molecule/edit/mutate.h"
#include "molecule/residues/rows.h"
#include "setup/thread/model.h"

#include <limits.h>
#include <string.h>

/* The heavy atoms of a residue inside a chain. */
static bool is_inner_row(const km_residue_shape *shape, int row)
{
    const km_rows rows = shape->with_presence[KM_ALWAYS] | shape->with_presence[KM_IF_PHOSPHORYLATED];
    return rows & ~shape->hydrogens & km_row_bit(row);
}

static bool has_backbone(const km_threaded_model *m, int residue)
{
    static const char *const needed[2][7] = {{"N", "CA", "C"}, {"O5'", "C5'", "C4'", "C3'", "O3'", "C1'"}};
    const km_residue_shape *shape = km_chain_shape(m->shapes, &m->template->residues[residue]);
    int atoms[KM_MAX_SHAPE_ROWS];
    km_find_row_atoms(m->shapes, shape, m->template, residue, atoms);
    for (const char *const *name = needed[shape->kind == KM_RESIDUE_NUCLEIC]; *name; name++)
        if (km_find_row(shape, *name) < 0 || atoms[km_find_row(shape, *name)] < 0)
            return false;
    return true;
}

static bool is_already(const km_shapes *shapes, const km_residue *residue, const km_residue_shape *shape)
{
    const km_meaning *meaning = km_find_meaning(shapes, residue->name);
    return meaning && !meaning->modified && !meaning->mirrored && strcmp(residue->parent, shape->name) == 0;
}

/* For each residue of the template, the position that it is to become, or one of these. */
enum { OTHER = -1, LEFT_OUT = -2 };

static void assign_residues(const km_threaded_model *m, int fate[])
{
    for (int r = 0; r < m->template->n_residues; r++)
        fate[r] = m->template->residues[r].kind == KM_RESIDUE_WATER ? LEFT_OUT : OTHER;
    for (const km_template_chain *chain = m->chains; chain < m->chains + m->n_chains; chain++)
        for (int k = 0; chain->threaded >= 0 && k < chain->count; k++)
            fate[chain->first + k] = LEFT_OUT;
    for (int t = 0; t < m->sequence.length; t++)
        if (m->aligned[t] >= 0 && has_backbone(m, m->aligned[t]))
            fate[m->aligned[t]] = t;
}

/* Makes it the position's residue, with only the inner atoms of its shape, under their own names. */
static void adopt(km_threaded_model *m, int r, int position, int replacement[])
{
    km_structure *s = &m->structure;
    const km_residue_shape *shape = m->sequence.monomers[position].shape;
    int atoms[KM_MAX_SHAPE_ROWS];
    km_find_row_atoms(m->shapes, shape, s, r, atoms);
    for (int row = 0; row < shape->n_rows; row++)
        if (atoms[row] >= 0 && is_inner_row(shape, row)) {
            replacement[atoms[row]] = atoms[row];
            km_copy_name(s->atoms[atoms[row]].name, shape->rows[row].name);
            s->atoms[atoms[row]].charge = 0;
        }
    km_residue own = km_monomer_residue(&m->sequence.monomers[position]);
    own.number = position;
    own.first_atom = s->residues[r].first_atom;
    own.n_atoms = s->residues[r].n_atoms;
    s->residues[r] = own;
}

static bool sort_residues(km_threaded_model *m, const int fate[], km_arena *scratch)
{
    km_structure *s = &m->structure;
    int *order = KM_NEW(scratch, int, s->n_residues), *replacement = km_keep_every_atom(s, scratch);
    if (!order || !replacement)
        return false;
    for (int r = 0; r < s->n_residues; r++)
        if (fate[r] == OTHER)
            order[m->n_others++] = r;
    for (int r = 0, count = m->n_others; r < s->n_residues; r++) {
        if (fate[r] == OTHER)
            continue;
        order[count++] = r;
        for (int k = 0; k < s->residues[r].n_atoms; k++)
            replacement[s->residues[r].first_atom + k] = KM_DROPPED;
        if (fate[r] >= 0)
            adopt(m, r, fate[r], replacement);
    }
    return km_rearrange(s, (km_rearrangement){.order = order, .replacement = replacement}) && km_model_update(m);
}

static km_status copy_template(km_threaded_model *m, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    const km_structure *s = m->template;
    int *fate = KM_NEW(&scratch, int, s->n_residues);
    const km_residue_shape **to = KM_NEW(&scratch, const km_residue_shape *, s->n_residues);
    m->placed = KM_NEW(&m->arena, int, m->sequence.length);
    m->released = KM_NEW(&m->arena, bool, m->sequence.length);
    if (!fate || !to || !m->placed || !m->released)
        return km_no_memory(err, "the threaded model");
    assign_residues(m, fate);
    for (int r = 0; r < s->n_residues; r++)
        if (fate[r] >= 0 && !is_already(m->shapes, &s->residues[r], m->sequence.monomers[fate[r]].shape))
            to[r] = m->sequence.monomers[fate[r]].shape;
    KM_TRY(km_mutate_residues(m->shapes, s, to, m->notes, &m->structure, err));
    return sort_residues(m, fate, &scratch) ? KM_OK : km_no_memory(err, "the threaded model");
}

static km_status check_coverage(const km_threaded_model *m, km_error *err)
{
    for (int t = 0, count = 0; t < m->sequence.length; t++) {
        count += km_is_placed(m, t);
        if (km_share_chain(m, t, t + 1))
            continue;
        if (count < 3 && count < m->sequence.monomers[t].number)
            return km_fail(err, KM_ERR_INPUT,
                           "thread: only %d residue%s of chain %d of the sequence can lie on the template; give an "
                           "`alignment`, or a nearer template that has all its backbone atoms",
                           count, count == 1 ? "" : "s", m->sequence.monomers[t].chain + 1);
        count = 0;
    }
    return KM_OK;
}

/* A ligand gives way if it has the chain and the number of a threaded residue. */
static void renumber_ligands(km_threaded_model *m, const km_residue *last)
{
    km_residue *others = m->structure.residues;
    int highest = last->number;
    for (int r = 0; r < m->n_others; r++)
        if (strcmp(others[r].chain, last->chain) == 0 && others[r].number > highest)
            highest = others[r].number;
    for (int r = 0; r < m->n_others; r++)
        if (strcmp(others[r].chain, last->chain) == 0 && others[r].number >= 1 && others[r].number <= last->number &&
            highest < INT_MAX) {
            km_note(m->notes, KM_NOTE_INFO, "%s is now number %d", km_residue_label(&m->structure, r).text,
                    highest + 1);
            others[r].number = ++highest;
        }
}

/* Each chain takes the name of its template, and is numbered from 1. */
static void label_residues(km_threaded_model *m)
{
    km_residue *residues = m->structure.residues;
    for (int r = 0; r < m->n_others; r++)
        residues[r].n_ends_before += m->sequence.n_chains;
    const km_template_chain *chain = m->chains;
    for (int t = 0; t < m->sequence.length; t++) {
        const km_monomer *monomer = &m->sequence.monomers[t];
        for (int c = 0; monomer->number == 1 && c < m->n_chains; c++)
            chain = m->chains[c].threaded == monomer->chain ? &m->chains[c] : chain;
        km_residue *own = &residues[m->placed[t]];
        km_copy_name(own->chain, m->template->residues[chain->first].chain);
        km_copy_name(own->segment, m->template->residues[chain->first].segment);
        own->number = monomer->number;
        own->n_ends_before = monomer->chain;
        if (!km_share_chain(m, t, t + 1))
            renumber_ligands(m, own);
    }
}

static km_status make_model(km_threaded_model *m, const km_thread_def *def, km_error *err)
{
    KM_TRY(km_map_to_template(m, def, err));
    KM_TRY(copy_template(m, err));
    KM_TRY(check_coverage(m, err));
    KM_TRY(km_build_new_stems(m, err));
    KM_TRY(km_join_pieces(m, err));
    label_residues(m);
    KM_TRY(km_summarize_threading(m, err));
    const int count = m->structure.n_residues;
    int *order = KM_NEW(&m->arena, int, count);
    for (int k = 0; order && k < count; k++)
        order[k] = (k + m->n_others) % count;
    return order && km_rearrange(&m->structure, (km_rearrangement){.order = order})
               ? KM_OK
               : km_no_memory(err, "the threaded model");
}

km_status km_thread(const km_shapes *shapes, const km_thread_def *def, const km_structure *source, uint64_t seed,
                    const km_notes *notes, km_structure *out, km_error *err)
{
    km_threaded_model m = {.shapes = shapes, .notes = notes, .random = {.seed = seed}, .template = source};
    const km_status status = make_model(&m, def, err);
    *out = m.structure;
    km_arena_free(&m.sequence.arena);
    km_arena_free(&m.arena);
    return status;
}
