/* Runs the steps of the plan, writes out what they decided, and says what changed. */
#include "base/text/word_list.h"
#include "molecule/complete/place.h"
#include "molecule/complete/plan.h"
#include "molecule/elements.h"
#include "molecule/residue.h"

#include <stdio.h>
#include <string.h>

typedef struct writer {
    km_completion_plan *plan;
    km_structure *out;
    km_atom_origin *origins;
    int *copy;        /* each source atom's number in `out`, or -1 */
    bool is_mirrored; /* the residue that is being written */
    int n_added_hydrogens, n_added_heavy, n_dropped, n_renamed, n_caps;
    km_word_list replaced, dephosphorylated;
} writer;

/* A nucleotide that is a ligand would lose its phosphate as the end of a strand. */
static bool is_free_nucleotide(const km_completion_plan *p, int residue)
{
    const km_structure *s = p->source;
    return s->residues[residue].kind == KM_RESIDUE_NUCLEIC && km_stands_alone(s, residue) &&
           km_has_atom(s, residue, "P");
}

static km_residue_plan plan_residue(const km_completion_plan *p, int residue)
{
    const km_residue *r = &p->source->residues[residue];
    const km_meaning *meaning = km_find_meaning(p->shapes, r->name);
    const bool replaces = p->entry->replace_modified;
    km_residue_plan plan = {.modified = !meaning || meaning->modified || (meaning->mirrored && replaces),
                            .mirrored = meaning && meaning->mirrored && !replaces,
                            .before = -1,
                            .after = -1,
                            .state = -1,
                            .disulfide = -1,
                            .declared_disulfide = -1};
    const bool stays = plan.modified
                           ? km_find_template(p->tables, r->name) || !(replaces || (meaning && meaning->is_stand_in))
                           : !replaces && is_free_nucleotide(p, residue);
    plan.shape = stays ? NULL : km_find_shape(p->shapes, r->parent);
    return plan;
}

static km_status make_plan(km_completion_plan *p, km_error *err)
{
    const km_structure *s = p->source;
    p->residues = KM_NEW(&p->arena, km_residue_plan, s->n_residues);
    p->is_donor = KM_NEW(&p->arena, bool, s->n_atoms);
    p->row = KM_NEW(&p->arena, int, s->n_atoms);
    if (!km_grid_start(&p->grid, &p->arena, s->positions, s->n_atoms) || p->arena.failed)
        return km_no_memory(err, "completing the structure");
    for (int i = 0; i < s->n_atoms; i++) {
        p->row[i] = KM_DROPPED;
        km_grid_add(&p->grid, i);
    }
    for (int r = 0; r < s->n_residues; r++)
        p->residues[r] = plan_residue(p, r);
    km_plan_links(p);
    km_plan_crosslinks(p);
    KM_TRY(km_name_heavy_atoms(p, err));
    return km_plan_states(p, err);
}

/* Writing */

static void write_atom(writer *w, const char *name, int element, int source_atom, km_atom_origin origin)
{
    const int atom = w->out->n_atoms;
    const km_vec3 position = source_atom >= 0 ? w->plan->source->positions[source_atom] : (km_vec3){0};
    if (!KM_RESERVE(&w->plan->arena, w->origins, atom + 1) || !km_structure_add_atom(w->out, name, element, position))
        return;
    w->origins[atom] = origin;
    if (source_atom < 0)
        return;
    const km_atom *given = &w->plan->source->atoms[source_atom];
    w->copy[source_atom] = atom;
    w->out->atoms[atom].occupancy = given->occupancy;
    w->out->atoms[atom].b_factor = given->b_factor;
    w->out->atoms[atom].charge = origin.shape ? 0 : given->charge;
    w->out->atoms[atom].is_donor = w->plan->is_donor[source_atom];
}

/* The first hydrogen of NH3 may stay H, as many programs have it. */
static const char *name_in_result(const km_completion_plan *p, const km_residue_shape *shape, int row, int source_atom)
{
    const bool stays = source_atom >= 0 && shape->rows[row].presence == KM_AT_START &&
                       strcmp(shape->rows[row].name, "H1") == 0 && strcmp(p->source->atoms[source_atom].name, "H") == 0;
    return stays ? "H" : shape->rows[row].name;
}

static void write_row(writer *w, const km_residue_shape *shape, int row, int source_atom)
{
    write_atom(w, name_in_result(w->plan, shape, row, source_atom), shape->rows[row].element, source_atom,
               (km_atom_origin){.shape = shape, .row = row, .missing = source_atom < 0, .mirrored = w->is_mirrored});
}

/* The usual order: heavy atoms, and then hydrogens. `residue` is -1 for a cap, of which nothing is given. */
static void write_rows(writer *w, const km_residue_shape *shape, km_rows rows, int residue)
{
    const km_rows parts[] = {rows & ~shape->hydrogens, rows & shape->hydrogens};
    for (int part = 0; part < 2; part++)
        for (int row = 0; row < shape->n_rows; row++)
            if (parts[part] & km_row_bit(row))
                write_row(w, shape, row, residue < 0 ? -1 : km_atom_in_row(w->plan, residue, row));
}

static bool has_failed(const writer *w) { return w->out->arena.failed || w->plan->arena.failed; }

static void bond_last_residue(writer *w, const km_residue_shape *shape)
{
    if (!w->origins)
        return;
    const km_residue *r = &w->out->residues[w->out->n_residues - 1];
    for (int i = r->first_atom; i < r->first_atom + r->n_atoms && !has_failed(w); i++)
        for (int j = r->first_atom; j < i; j++)
            if (shape->rows[w->origins[i].row].bonded & km_row_bit(w->origins[j].row))
                km_structure_add_bond(w->out, j, i);
}

static void write_cap(writer *w, const char *name, int residue, int offset)
{
    const km_residue_shape *shape = km_find_shape(w->plan->shapes, name);
    km_residue cap = w->plan->source->residues[residue];
    km_copy_name(cap.name, name);
    km_copy_name(cap.parent, name);
    cap.number += offset;
    cap.insertion_code = '\0';
    cap.n_missing = 0;
    w->is_mirrored = false;
    if (!km_structure_add_residue(w->out, cap))
        return;
    write_rows(w, shape, shape->with_presence[KM_ALWAYS], -1);
    bond_last_residue(w, shape);
    w->n_caps++;
    km_note(w->plan->notes, KM_NOTE_DETAIL, "%s: capped with %s", km_residue_label(w->plan->source, residue).text,
            name);
}

/* Hydrogens show a residue's state, unless it has fewer than at pH 7: only the name can keep those from being added. */
static const char *residue_name_in_result(const km_residue_plan *plan)
{
    const bool deprotonated = plan->state > 0 && plan->disulfide < 0 && !plan->shape->states[plan->state].hydrogens;
    return deprotonated ? plan->shape->states[plan->state].name : plan->shape->name;
}

static void write_residue(writer *w, int residue)
{
    km_residue_plan *plan = &w->plan->residues[residue];
    const km_structure *source = w->plan->source;
    const km_residue *r = &source->residues[residue];
    km_residue written = *r;
    if (plan->shape && !plan->mirrored)
        km_copy_name(written.name, residue_name_in_result(plan));
    if (km_is_polymer_residue(r) && km_stands_alone(source, residue) && !plan->cap_before &&
        !w->plan->entry->replace_modified) {
        written.kind = KM_RESIDUE_OTHER;
        km_copy_name(written.parent, plan->shape ? r->parent : "");
    }
    w->is_mirrored = plan->mirrored;
    plan->written = w->out->n_residues;
    if (!km_structure_add_residue(w->out, written))
        return;
    if (!plan->shape) {
        for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++)
            write_atom(w, source->atoms[i].name, source->atoms[i].element, i, (km_atom_origin){0});
        return;
    }
    const km_residue_shape *shape = plan->shape;
    const km_rows wanted = km_wanted_rows(plan, plan->state);
    if (wanted != plan->given)
        write_rows(w, shape, wanted, residue);
    for (int i = r->first_atom; wanted == plan->given && i < r->first_atom + r->n_atoms; i++)
        if (w->plan->row[i] != KM_DROPPED)
            write_row(w, shape, w->plan->row[i], i);
    bond_last_residue(w, shape);
}

static void write_link(writer *w, int first, int second)
{
    int atoms[2];
    km_link_atoms(w->out, first, second, atoms);
    km_structure_add_bond(w->out, atoms[0], atoms[1]);
}

static void write_bonds_between_residues(writer *w, int residue)
{
    const km_residue_plan *plans = w->plan->residues, *plan = &plans[residue];
    if (plan->cap_before)
        write_link(w, plan->written - 1, plan->written);
    if (plan->cap_after)
        write_link(w, plan->written, plan->written + 1);
    if (plan->after >= 0 && plan->shape && plans[plan->after].shape)
        write_link(w, plan->written, plans[plan->after].written);
    if (plan->disulfide > residue)
        km_structure_add_bond(w->out, km_find_atom(w->out, plan->written, "SG"),
                              km_find_atom(w->out, plans[plan->disulfide].written, "SG"));
}

static bool write_structure(writer *w)
{
    km_completion_plan *p = w->plan;
    w->copy = KM_NEW(&p->arena, int, p->source->n_atoms);
    if (!w->copy)
        return false;
    for (int i = 0; i < p->source->n_atoms; i++)
        w->copy[i] = -1;
    for (int r = 0; r < p->source->n_residues && !has_failed(w); r++) {
        if (p->residues[r].cap_before)
            write_cap(w, "ACE", r, -1);
        write_residue(w, r);
        if (p->residues[r].cap_after)
            write_cap(w, "NME", r, 1);
    }
    for (int r = 0; r < p->source->n_residues && !has_failed(w); r++)
        write_bonds_between_residues(w, r);
    w->out->has_box = p->source->has_box;
    w->out->box = p->source->box;
    return !has_failed(w) && km_add_ligand_bonds(p, w->copy, w->out) && km_structure_connect(w->out) &&
           km_place_missing_atoms(w->out, w->origins);
}

/* Reporting */

static void report_list(const writer *w, int residue, km_note_level level, const char *verb, const km_word_list *atoms)
{
    if (atoms->count > 0)
        km_note(w->plan->notes, level, "%s: %s %s", km_residue_label(w->plan->source, residue).text, verb, atoms->text);
}

static void report_atoms(writer *w, int residue)
{
    const km_structure *source = w->plan->source;
    const km_residue_plan *plan = &w->plan->residues[residue];
    const km_residue *old = &source->residues[residue], *written = &w->out->residues[plan->written];
    km_word_list added = {0}, dropped = {0}, renamed = {0};
    for (int i = old->first_atom; i < old->first_atom + old->n_atoms; i++) {
        char change[2 * KM_NAME_SIZE + 4];
        if (w->copy[i] < 0) {
            km_list_word(&dropped, " ", source->atoms[i].name);
        } else if (strcmp(source->atoms[i].name, w->out->atoms[w->copy[i]].name) != 0) {
            snprintf(change, sizeof change, "%s to %s", source->atoms[i].name, w->out->atoms[w->copy[i]].name);
            km_list_word(&renamed, ", ", change);
        }
    }
    for (int i = written->first_atom; i < written->first_atom + written->n_atoms; i++)
        if (w->origins[i].missing) {
            km_list_word(&added, " ", w->out->atoms[i].name);
            ++*(w->out->atoms[i].element == KM_HYDROGEN ? &w->n_added_hydrogens : &w->n_added_heavy);
        }
    /* Atoms go as a matter of course from modified residues and from ends. Elsewhere the file meant other chemistry. */
    const bool expected = plan->modified || plan->state_is_set || plan->omitted || plan->at_metal || plan->cap_before ||
                          plan->cap_after || (plan->before < 0 && km_has_atom(source, residue, "P"));
    report_list(w, residue, expected ? KM_NOTE_DETAIL : KM_NOTE_WARNING,
                expected ? "dropped" : "the standard residue has no place for these, so dropped", &dropped);
    report_list(w, residue, KM_NOTE_DETAIL, "renamed", &renamed);
    report_list(w, residue, KM_NOTE_DETAIL, "added", &added);
    w->n_dropped += dropped.count;
    w->n_renamed += renamed.count;
}

static void report_residue(writer *w, int residue)
{
    const km_structure *source = w->plan->source;
    const km_residue_plan *plan = &w->plan->residues[residue];
    const km_residue *old = &source->residues[residue], *written = &w->out->residues[plan->written];
    if (strcmp(old->name, written->name) != 0)
        km_note(w->plan->notes, KM_NOTE_DETAIL, "%s: %s %s", km_residue_label(source, residue).text,
                plan->modified ? "replaced by its parent" : "now named", written->name);
    if (plan->state_is_set)
        km_note(w->plan->notes, KM_NOTE_DETAIL, "%s: set to %s", km_residue_label(source, residue).text,
                plan->shape->states[plan->state].name);
    if (plan->modified) {
        char change[64];
        snprintf(change, sizeof change, "%s %d%.1s by %s", old->name, old->number, &old->insertion_code, written->name);
        km_list_word(&w->replaced, ", ", change);
    }
    const int phosphorus = plan->shape->kind == KM_RESIDUE_NUCLEIC ? km_find_atom(source, residue, "P") : -1;
    if (phosphorus >= 0 && w->copy[phosphorus] < 0)
        km_list_word(&w->dephosphorylated, ", ", km_residue_label(source, residue).text);
    report_atoms(w, residue);
}

static void report(writer *w)
{
    const km_notes *notes = w->plan->notes;
    const km_structure *source = w->plan->source;
    for (int r = 0; r < source->n_residues; r++) {
        const km_residue_plan *plan = &w->plan->residues[r];
        if (plan->after_gap)
            km_note(notes, KM_NOTE_WARNING,
                    "the chain breaks between %s and %s; the gap is not bridged, and both sides become %sends",
                    km_residue_label(source, r - 1).text, km_residue_label(source, r).text,
                    plan->cap_before || source->residues[r].kind == KM_RESIDUE_NUCLEIC ? "neutral " : "");
        if (w->plan->residues[r].shape)
            report_residue(w, r);
    }
    if (w->replaced.count > 0)
        km_note(notes, KM_NOTE_INFO, "replaced %d modified residue%s by the parent: %s", w->replaced.count,
                w->replaced.count > 1 ? "s" : "", w->replaced.text);
    if (w->dephosphorylated.count > 0)
        km_note(notes, KM_NOTE_INFO, "a hydroxyl replaces the 5' phosphate of %s", w->dephosphorylated.text);
    if (w->n_caps > 0)
        km_note(notes, KM_NOTE_INFO, "capped %d of the proteins' ends with ACE or NME", w->n_caps);
    if (w->n_added_hydrogens + w->n_added_heavy + w->n_dropped + w->n_renamed > 0)
        km_note(notes, KM_NOTE_INFO, "hydrogens added: %d; heavy atoms added: %d; atoms dropped: %d; renamed: %d",
                w->n_added_hydrogens, w->n_added_heavy, w->n_dropped, w->n_renamed);
    km_warn_of_long_bonds(w->plan, w->out);
    km_warn_of_unmade_bonds(w->plan, w->copy, w->out);
}

km_status km_complete(const km_shapes *shapes, const km_forcefield_tables *tables, const km_structure *source,
                      const km_mat3 *wrapping, const km_molecule_def *entry, const km_notes *notes, km_structure *out,
                      km_error *err)
{
    km_completion_plan plan = {
        .shapes = shapes, .tables = tables, .source = source, .wrapping = wrapping, .entry = entry, .notes = notes};
    writer w = {.plan = &plan, .out = out};
    km_status status = make_plan(&plan, err);
    if (status == KM_OK && !write_structure(&w))
        status = km_no_memory(err, "completing the structure");
    if (status == KM_OK)
        report(&w);
    km_arena_free(&plan.arena);
    return status;
}
