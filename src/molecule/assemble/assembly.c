#include "molecule/assemble/assembly.h"

#include "base/math/vec3.h"
#include "base/text/word_list.h"
#include "molecule/assemble/chain_names.h"
#include "molecule/assemble/copies.h"
#include "molecule/assemble/mates.h"
#include "molecule/assemble/overlaps.h"

#include <stdio.h>

typedef struct maker {
    const km_records *records;
    const km_structure *source;
    const km_notes *notes;
    const km_biological_assembly *assembly;
    km_copies copies; /* its arena is the scratch */
    km_structure *out;
    int *copy_of; /* for each residue of `out` */
    km_chain_names names;
} maker;

/* Lists a chain's name, unless `seen` has it. */
static void list_chain(km_word_list *list, km_map *seen, km_arena *arena, const char chain[KM_NAME_SIZE])
{
    if (km_map_find(seen, chain, KM_NAME_SIZE))
        return;
    km_map_put(seen, arena, chain, KM_NAME_SIZE, 0);
    km_list_word(list, " ", chain[0] ? chain : "\"\"");
}

static bool add_copy(maker *m, int copy, bool chosen[])
{
    const km_structure *source = m->source;
    km_structure *out = m->out;
    for (int r = 0; r < source->n_residues; r++) {
        const bool is_in = km_copy_has(&m->copies, copy, r);
        for (int i = 0; i < source->residues[r].n_atoms; i++)
            chosen[source->residues[r].first_atom + i] = is_in;
    }
    const int first_atom = out->n_atoms, first_residue = out->n_residues;
    if (!km_structure_append(out, source, chosen) || !KM_RESERVE(&m->copies.arena, m->copy_of, out->n_residues))
        return false;
    for (int i = first_atom; copy > 0 && i < out->n_atoms; i++)
        out->positions[i] = km_pose_apply(m->copies.operators[copy], out->positions[i]);
    for (int r = first_residue; r < out->n_residues; r++) {
        m->copy_of[r] = copy;
        km_name_chain_copy(&m->names, copy, out->residues[r].chain);
    }
    return true;
}

static void note_chains(maker *m)
{
    km_arena *arena = &m->copies.arena;
    km_word_list made = {0}, omitted = {0}, unnamed = {0};
    km_map seen = {0}, seen_unnamed = {0};
    for (int r = 0; r < m->out->n_residues; r++)
        list_chain(&made, &seen, arena, m->out->residues[r].chain);
    for (int r = 0; r < m->source->n_residues; r++) {
        const km_segment *segment = &m->copies.segments[m->copies.segment_of[r]];
        if (!segment->is_used)
            list_chain(&omitted, &seen, arena, m->source->residues[r].chain);
        if (!segment->is_named)
            list_chain(&unnamed, &seen_unnamed, arena, m->source->residues[r].chain);
    }
    km_note(m->notes, KM_NOTE_INFO, "made biological assembly %d (of %d), with the chain%s %s%s%s%s",
            m->assembly->number, m->records->n_assemblies, made.count > 1 ? "s" : "", made.text,
            omitted.count ? "; left out " : "", omitted.text,
            m->copies.omits_atoms && !omitted.count ? "; left out what belongs only to others" : "");
    if (unnamed.count > 0)
        km_note(m->notes, KM_NOTE_INFO, "kept one copy of what no assembly names, in chain%s %s",
                unnamed.count > 1 ? "s" : "", unnamed.text);
}

static km_status copy_plainly(const km_records *records, const km_structure *source, const km_notes *notes,
                              km_structure *out, km_error *err)
{
    return km_structure_append(out, source, NULL) && km_note_absent_mates(records, out, notes)
               ? KM_OK
               : km_no_memory(err, "the assembly");
}

static km_status make_copies(maker *m, km_error *err)
{
    if (!m->copies.moves_atoms && !m->copies.omits_atoms)
        return copy_plainly(m->records, m->source, m->notes, m->out, err);
    m->names = km_start_chain_names(m->source, &m->copies.arena);
    bool *chosen = KM_NEW(&m->copies.arena, bool, m->source->n_atoms);
    bool ok = chosen != NULL;
    for (int copy = 0; ok && copy < m->copies.n_copies; copy++)
        ok = add_copy(m, copy, chosen);
    m->out->has_box = false;
    if (ok)
        note_chains(m);
    ok = ok && (!m->copies.moves_atoms || km_drop_overlapping_images(m->out, m->copy_of, m->notes)) &&
         km_link_mates(m->records, m->out, m->notes) && km_note_absent_mates(m->records, m->out, m->notes);
    return ok && !m->copies.arena.failed ? KM_OK : km_no_memory(err, "the assembly");
}

static km_status make_first(maker *m, km_error *err)
{
    const km_copies *c = &m->copies;
    const double expected = fmax(c->n_atoms, 2 * c->n_heavy_atoms);
    const int number = m->assembly->number;
    if (c->fault)
        km_note(m->notes, KM_NOTE_WARNING, "biological assembly %d is not made, and the file's chains are used: %s",
                number, c->fault);
    else if (expected > KM_MOST_AUTO_ASSEMBLY_ATOMS && c->n_atoms > m->source->n_atoms)
        km_note(m->notes, KM_NOTE_WARNING,
                "biological assembly %d would have about %.0f atoms with its hydrogens, which is over %d, so only the "
                "file's chains are used; `assembly: %d` makes it",
                number, expected, KM_MOST_AUTO_ASSEMBLY_ATOMS, number);
    else
        return make_copies(m, err);
    return copy_plainly(m->records, m->source, m->notes, m->out, err);
}

static km_status make_numbered(maker *m, km_error *err)
{
    if (m->copies.fault)
        return km_fail(err, KM_ERR_INPUT,
                       "biological assembly %d cannot be made: %s; change `select` or the file, or give `assembly: "
                       "none`",
                       m->assembly->number, m->copies.fault);
    return make_copies(m, err);
}

static km_status refuse_number(const km_records *records, int which, km_error *err)
{
    if (records->is_assembly)
        return km_fail(err, KM_ERR_INPUT, "assembly is %d, but the file is one assembly, already made; leave it out",
                       which);
    if (records->n_assemblies == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "assembly is %d, but the file describes no biological assembly; give `assembly: none`", which);
    km_word_list numbers = {0};
    for (int k = 0; k < records->n_assemblies; k++) {
        char word[16];
        snprintf(word, sizeof word, "%d", records->assemblies[k].number);
        km_list_word(&numbers, ", ", word);
    }
    return km_fail(err, KM_ERR_INPUT, "the file has no biological assembly %d; give none, or one that it has: %s",
                   which, numbers.text);
}

km_status km_make_assembly(const km_records *records, const km_structure *source, int which, const km_notes *notes,
                           km_structure *out, km_error *err)
{
    if (which == KM_ASSEMBLY_NONE || (which == KM_ASSEMBLY_AUTO && records->n_assemblies == 0) ||
        (which == 1 && records->is_assembly))
        return km_structure_append(out, source, NULL) ? km_note_assemblies(records, out, notes, err)
                                                      : km_no_memory(err, "the atoms");
    int k = 0;
    while (which != KM_ASSEMBLY_AUTO && k < records->n_assemblies && records->assemblies[k].number != which)
        k++;
    if (k == records->n_assemblies)
        return refuse_number(records, which, err);
    maker m = {.records = records, .source = source, .notes = notes, .assembly = &records->assemblies[k], .out = out};
    km_plan_copies(records, m.assembly, source, &m.copies);
    const km_status status = m.copies.arena.failed       ? km_no_memory(err, "the assembly")
                             : which == KM_ASSEMBLY_AUTO ? make_first(&m, err)
                                                         : make_numbered(&m, err);
    km_arena_free(&m.copies.arena);
    return status;
}

km_status km_note_assemblies(const km_records *records, const km_structure *s, const km_notes *notes, km_error *err)
{
    km_copies c = {0};
    if (records->n_assemblies > 0)
        km_plan_copies(records, &records->assemblies[0], s, &c);
    const bool has_room = !c.arena.failed;
    km_arena_free(&c.arena);
    if (has_room && !c.fault && (c.moves_atoms || c.omits_atoms))
        km_note(notes, KM_NOTE_INFO, "the file's chains are %s its biological assembly, which `assembly: %d` makes",
                !c.moves_atoms           ? "more than"
                : c.n_atoms > s->n_atoms ? "only part of"
                                         : "not placed as in",
                records->assemblies[0].number);
    return has_room && km_note_absent_mates(records, s, notes) ? KM_OK : km_no_memory(err, "the assembly");
}
