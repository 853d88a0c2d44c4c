#include "base/text/word_list.h"
#include "molecule/residue.h"
#include "molecule/residues/rows.h"
#include "setup/thread/model.h"

#include <stdio.h>

enum { KEPT, MUTATED, REBUILT, INSERTED, DELETED, N_FATES };
enum { COLUMNS = 60, LONGEST_SURE_LOOP = 12, PAIRS_IN_WARNING = 24 };

/* A column of the alignment: a position, a residue of the template, or both. */
typedef struct column {
    int position, residue, fate;
    char letters[2];
} column;

/* Whether the middle of its backbone is where the template has it. */
static bool lies_on_template(const km_threaded_model *m, int t)
{
    const km_residue_shape *shape = km_chain_shape(m->shapes, &m->template->residues[m->aligned[t]]);
    const char *name = shape->kind == KM_RESIDUE_PROTEIN ? "CA" : "C4'";
    const int row = km_find_row(shape, name);
    int atoms[KM_MAX_SHAPE_ROWS];
    km_find_row_atoms(m->shapes, shape, m->template, m->aligned[t], atoms);
    return row >= 0 && atoms[row] >= 0 &&
           km_distance(m->template->positions[atoms[row]], km_model_atom(m, t, name)) == 0;
}

static int list_columns(const km_threaded_model *m, const km_template_chain *chain, int t, column columns[])
{
    int count = 0;
    for (int k = 0; k < chain->count || (t < m->sequence.length && m->sequence.monomers[t].chain == chain->threaded);) {
        const bool has_more = t < m->sequence.length && m->sequence.monomers[t].chain == chain->threaded;
        const bool has_position = has_more && m->aligned[t] <= chain->first + k;
        const bool has_residue = !has_position || m->aligned[t] >= 0;
        column c = {
            has_position ? t : -1, has_residue ? chain->first + k : -1, has_position ? INSERTED : DELETED, {'-', '-'}};
        if (has_position)
            c.letters[0] = m->sequence.monomers[t].shape->letter;
        if (has_residue)
            c.letters[1] = chain->letters[k];
        if (c.letters[0] == 'T' && c.letters[1] == 'U' && m->sequence.monomers[t].polymer == KM_DNA)
            c.letters[1] = 'T';
        if (has_position && has_residue)
            c.fate = !lies_on_template(m, t) ? REBUILT : c.letters[0] == c.letters[1] ? KEPT : MUTATED;
        columns[count++] = c;
        t += has_position;
        k += has_residue;
    }
    return count;
}

static int number_of(const km_threaded_model *m, const column *c)
{
    return c->position < 0 ? m->template->residues[c->residue].number : m->sequence.monomers[c->position].number;
}

static void list_fate(const km_threaded_model *m, const column columns[], int count, int fate)
{
    static const char *const names[] = {"kept", "mutated", "aligned, but built anew to join the chain", "inserted",
                                        "deleted, by the template's numbers"};
    km_word_list list = {0};
    for (const column *c = columns; c < columns + count; c++) {
        if (c->fate != fate)
            continue;
        const column *first = c;
        while (fate != MUTATED && c + 1 < columns + count && c[1].fate == fate)
            c++;
        char text[32];
        if (fate == MUTATED)
            snprintf(text, sizeof text, "%c%d%c", c->letters[1], number_of(m, c), c->letters[0]);
        else
            snprintf(text, sizeof text, c == first ? "%d" : "%d-%d", number_of(m, first), number_of(m, c));
        km_list_word(&list, " ", text);
    }
    if (list.count > 0)
        km_note(m->notes, KM_NOTE_INFO, "  %s: %s", names[fate], list.text);
}

static void show_alignment(const km_threaded_model *m, const column columns[], int count)
{
    for (int first = 0; first < count; first += COLUMNS)
        for (int row = 0; row < 2; row++) {
            char text[COLUMNS + 1] = "";
            for (int k = 0; k < COLUMNS && first + k < count; k++)
                text[k] = columns[first + k].letters[row];
            km_note(m->notes, KM_NOTE_DETAIL, "  %s %s", row ? "template" : "sequence", text);
        }
}

static void warn_of_long_loops(const km_threaded_model *m, const column columns[], int count, const char *chain,
                               bool is_protein)
{
    int length = 0, last = 0;
    for (const column *c = columns; c <= columns + count; c++) {
        if (c < columns + count && c->fate == DELETED)
            continue;
        if (c < columns + count && c->fate > MUTATED && m->sequence.monomers[c->position].partner < 0) {
            length++;
            last = number_of(m, c);
            continue;
        }
        if (length > LONGEST_SURE_LOOP)
            km_note(m->notes, KM_NOTE_WARNING,
                    "residues %d-%d of chain %s have no template, and their shape is no prediction%s",
                    last + 1 - length, last, chain, is_protein ? "" : "; give any stems of theirs as `pairs`");
        length = 0;
    }
}

static void summarize_chain(const km_threaded_model *m, const km_template_chain *chain, int first, column columns[])
{
    const int count = list_columns(m, chain, first, columns);
    const char *own = m->template->residues[chain->first].chain, *name = *own ? own : "(unnamed)";
    int n[N_FATES] = {0}, n_identical = 0;
    for (const column *c = columns; c < columns + count; c++) {
        n[c->fate]++;
        n_identical += c->letters[0] == c->letters[1];
    }
    const double identity = 100.0 * n_identical / (n[KEPT] + n[MUTATED] + n[REBUILT]);
    km_note(m->notes, KM_NOTE_INFO,
            "threaded %d residues on chain %s, at %.0f%% identity: %d kept, %d mutated, %d rebuilt, %d inserted and %d "
            "deleted",
            count - n[DELETED], name, identity, n[KEPT], n[MUTATED], n[REBUILT], n[INSERTED], n[DELETED]);
    for (int fate = MUTATED; fate < N_FATES; fate++)
        list_fate(m, columns, count, fate);
    show_alignment(m, columns, count);
    const bool is_protein = m->sequence.monomers[first].polymer == KM_PROTEIN;
    if (!m->has_alignment && identity < (is_protein ? 30 : 60))
        km_note(m->notes, KM_NOTE_WARNING,
                "at so low an identity, two sequences alone are often misaligned; use an `alignment` of their family");
    warn_of_long_loops(m, columns, count, name, is_protein);
}

static void list_others(const km_threaded_model *m)
{
    km_word_list others = {0};
    for (int r = 0; r < m->n_others; r++) {
        const km_residue *residue = &m->structure.residues[r];
        char text[32];
        snprintf(text, sizeof text, "chain %s", residue->chain);
        if (!km_is_polymer_residue(residue))
            km_list_word(&others, ", ", residue->name);
        else if (km_starts_chain(&m->structure, r))
            km_list_word(&others, ", ", text);
    }
    if (others.count > 0)
        km_note(m->notes, KM_NOTE_INFO, "these stay as the template has them, unless `select` leaves them out: %s",
                others.text);
}

/* A G-U pair in place of a G-C, or the reverse, has its bases a little too far to one side. */
static bool lies_on_pair(const km_threaded_model *m, int a, int b)
{
    return m->aligned[a] >= 0 && m->aligned[b] >= 0 && m->template_partner[m->aligned[a]] == m->aligned[b] &&
           lies_on_template(m, a) && lies_on_template(m, b);
}

static void warn_of_open_pairs(const km_threaded_model *m, const bool is_formed[], bool on_pairs)
{
    km_word_list open = {0};
    for (int t = 0; t < m->sequence.length; t++) {
        const km_monomer *own = &m->sequence.monomers[t];
        if (own->partner > t && !is_formed[t] && lies_on_pair(m, t, own->partner) == on_pairs) {
            char text[32];
            snprintf(text, sizeof text, "%d-%d", own->number, m->sequence.monomers[own->partner].number);
            km_list_word(&open, " ", text);
        }
        if (open.count == PAIRS_IN_WARNING || (open.count > 0 && t == m->sequence.length - 1)) {
            km_note(
                m->notes, KM_NOTE_WARNING, "%s: %s",
                on_pairs
                    ? "these pairs lie on pairs of the template, but their new bases do not meet yet; minimize the "
                      "model, and check it"
                    : "the template leaves no way to form these pairs, which a `helices` restraint can draw together",
                open.text);
            open = (km_word_list){0};
        }
    }
}

km_status km_summarize_threading(const km_threaded_model *m, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    column *columns = KM_NEW(&scratch, column, m->sequence.length + m->template->n_residues);
    const bool *is_formed = m->has_pairs ? km_find_formed_pairs(m, &scratch) : NULL;
    if (!columns || (m->has_pairs && !is_formed))
        return km_no_memory(err, "the threaded model");
    for (int t = 0; t < m->sequence.length; t++)
        for (int c = 0; m->sequence.monomers[t].number == 1 && c < m->n_chains; c++)
            if (m->chains[c].threaded == m->sequence.monomers[t].chain)
                summarize_chain(m, &m->chains[c], t, columns);
    list_others(m);
    for (int k = 0; is_formed && k < 2; k++)
        warn_of_open_pairs(m, is_formed, k == 1);
    return KM_OK;
}
