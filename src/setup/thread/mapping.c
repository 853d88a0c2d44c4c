/* Which residue of the template each position of the sequence lies on. */
#include "formats/alignment_file.h"
#include "molecule/complete/complete.h"
#include "molecule/residue.h"
#include "molecule/residues/dssp.h"
#include "molecule/residues/rows.h"
#include "molecule/residues/stems.h"
#include "setup/sequence_entry.h"
#include "setup/thread/model.h"

#include <limits.h>
#include <string.h>

static const double most_cells_in_all = 2e9; /* some seconds */

static char plain_letter(char letter, bool is_nucleic) { return (char)(is_nucleic && letter == 'T' ? 'U' : letter); }

/* The template's chains */

static bool is_in_chain(const km_threaded_model *m, int r)
{
    const km_residue_shape *shape = km_chain_shape(m->shapes, &m->template->residues[r]);
    return shape && !km_stands_alone(m->template, r);
}

/* Some programs write TER at a gap. */
static bool continues_chain(const km_structure *s, int r)
{
    const km_residue *own = &s->residues[r];
    return own->kind == own[-1].kind && strcmp(own->chain, own[-1].chain) == 0 &&
           (!km_starts_chain(s, r) || (own->chain[0] && own->number > own[-1].number));
}

static bool is_nucleic(const km_threaded_model *m, const km_template_chain *chain)
{
    return m->template->residues[chain->first].kind == KM_RESIDUE_NUCLEIC;
}

/* Of the residue r, in a chain that begins at `first`. */
static char pairing_of(int r, int partner, int first, int count)
{
    return (char)(partner < 0 ? '.' : partner < first || partner >= first + count ? '|' : partner > r ? '(' : ')');
}

static void describe_chain(km_threaded_model *m, const int secondary[], km_template_chain *chain)
{
    const km_structure *s = m->template;
    chain->letters = KM_NEW(&m->arena, char, chain->count + 1);
    chain->pairing = KM_NEW(&m->arena, char, chain->count);
    chain->sites = KM_NEW(&m->arena, km_gap_site, chain->count);
    for (int k = 0, atoms[2]; chain->letters && chain->pairing && chain->sites && k < chain->count; k++) {
        const int r = chain->first + k;
        const km_residue_shape *shape = km_find_shape(m->shapes, km_residue_type(&s->residues[r]));
        chain->letters[k] = plain_letter((char)(shape && shape->letter ? shape->letter : 'X'), is_nucleic(m, chain));
        chain->pairing[k] = pairing_of(r, m->template_partner[r], chain->first, chain->count);
        if (k > 0 && km_link_atoms(s, r - 1, r, atoms) >= km_longest_link)
            chain->sites[k] = KM_AFTER_BREAK;
        else
            chain->sites[k] = secondary[r] >= 0 || m->template_partner[r] >= 0 ? KM_IN_SECONDARY : KM_IN_LOOP;
    }
}

static km_status find_chains(km_threaded_model *m, km_error *err)
{
    const km_structure *s = m->template;
    const int *secondary = km_find_secondary(s, &m->arena);
    m->template_partner = KM_NEW(&m->arena, int, s->n_residues);
    m->chains = KM_NEW(&m->arena, km_template_chain, s->n_residues);
    for (int r = 0; m->template_partner && r < s->n_residues; r++)
        m->template_partner[r] = KM_PAIRING_UNKNOWN;
    if (!secondary || !m->chains || !m->template_partner || !km_find_canonical_pairs(s, m->template_partner))
        return km_no_memory(err, "the template");
    for (int r = 0; r < s->n_residues; r++) {
        if (!is_in_chain(m, r))
            continue;
        if (r == 0 || !is_in_chain(m, r - 1) || !continues_chain(s, r))
            m->chains[m->n_chains++] = (km_template_chain){.first = r, .threaded = -1};
        m->chains[m->n_chains - 1].count++;
    }
    for (int c = 0; c < m->n_chains; c++)
        describe_chain(m, secondary, &m->chains[c]);
    return m->arena.failed ? km_no_memory(err, "the template") : KM_OK;
}

/* Letters on a chain */

typedef struct mapper {
    km_threaded_model *m;
    km_alignment alignment; /* without rows if none was given */
    double n_cells;
    char *pairing; /* of the `letters`, if they are the sequence's and it has pairs; or NULL */
    /* Room for as many as the alignment has columns, or the sequence has positions. */
    char *own, *letters;
    int *own_columns, *columns, *match, *trial, *in_column;
} mapper;

/* The best so far. Its match is the mapper's. */
typedef struct fit {
    km_template_chain *chain;
    int row, score, n_letters, n_paired, n_different;
} fit;

static km_align_def def_for(const mapper *p, int count, const km_template_chain *chain)
{
    return (km_align_def){.query = p->letters,
                          .subject = chain->letters,
                          .n_query = count,
                          .n_subject = chain->count,
                          .sites = chain->sites,
                          .is_nucleic = is_nucleic(p->m, chain),
                          .query_pairing = p->pairing,
                          .subject_pairing = chain->pairing};
}

/* Tries the mapper's `letters` on each free chain of that kind. */
static km_status try_chains(mapper *p, int count, bool nucleic, int row, fit *best, km_error *err)
{
    km_threaded_model *m = p->m;
    for (km_template_chain *chain = m->chains; chain < m->chains + m->n_chains; chain++) {
        if (chain->threaded >= 0 || is_nucleic(m, chain) != nucleic)
            continue;
        p->n_cells += (double)count * chain->count;
        if ((double)count * chain->count > KM_MOST_ALIGNED_CELLS || p->n_cells > most_cells_in_all)
            return km_fail(err, KM_ERR_INPUT,
                           "thread: there is too much to align; `select` just the template's chains, and leave only "
                           "the two rows in an alignment");
        fit found = {chain, row, 0, count, 0, 0};
        const km_align_def def = def_for(p, count, chain);
        if (!km_align_sequences(&def, p->trial, &found.score))
            return km_no_memory(err, "the alignment");
        if (best->chain && found.score <= best->score)
            continue;
        for (int k = 0; k < count; k++) {
            const int on = p->match[k] = p->trial[k];
            const bool is_unknown = on < 0 || chain->letters[on] == 'X' || strchr(nucleic ? "XN" : "X", p->letters[k]);
            found.n_paired += on >= 0;
            found.n_different += !is_unknown && chain->letters[on] != p->letters[k];
        }
        *best = found;
    }
    return KM_OK;
}

/* Puts a row's letters from the column `from` up to `to` into the mapper's, with their columns. */
static int take_letters(mapper *p, int row, int from, int to, bool nucleic)
{
    int count = 0;
    for (const char *text = p->alignment.rows[row].columns; from < to; from++)
        if (text[from] >= 'A') {
            p->columns[count] = from;
            p->letters[count++] = plain_letter(text[from], nucleic);
        }
    p->letters[count] = '\0';
    return count;
}

/* A given alignment */

/* The row that is nearest in length among those that hold the mapper's `own` letters, or a part of them. Sets each
 * one's column, or -1. */
static int find_own_row(mapper *p, int count, bool nucleic)
{
    int found = -1, least = INT_MAX;
    for (int row = 0; row < p->alignment.n_rows; row++) {
        const int length = take_letters(p, row, 0, p->alignment.rows->length, nucleic);
        const char *at = length >= count ? strstr(p->letters, p->own) : strstr(p->own, p->letters);
        const int excess = length >= count ? length - count : count - length;
        if (!at || length == 0 || excess >= least)
            continue;
        const long shift = length >= count ? at - p->letters : p->own - at;
        for (int k = 0; k < count; k++)
            p->own_columns[k] = k + shift >= 0 && k + shift < length ? p->columns[k + shift] : -1;
        found = row;
        least = excess;
    }
    return found;
}

/* A crystallized construct often has a few mutations that its row lacks. */
static km_status check_template_row(const mapper *p, const fit *best, km_error *err)
{
    const char *row = p->alignment.rows[best->row].name, *chain = p->m->template->residues[best->chain->first].chain;
    const int shorter = best->n_letters < best->chain->count ? best->n_letters : best->chain->count;
    if (10 * best->n_different > best->n_paired || 2 * best->n_paired < shorter)
        return km_fail(err, KM_ERR_INPUT,
                       "thread: no other row of %s is the template's; the nearest, %.40s, has %d of its %d letters as "
                       "chain %s has them, which reads %.30s...",
                       p->alignment.name, row, best->n_paired - best->n_different, best->n_letters, chain,
                       best->chain->letters);
    if (best->n_different > 0)
        km_note(p->m->notes, KM_NOTE_WARNING, "the row %.40s of %s differs from the template's chain %s in %d letter%s",
                row, p->alignment.name, chain, best->n_different, best->n_different > 1 ? "s" : "");
    return KM_OK;
}

/* Leaves the match of the mapper's `own` letters. */
static km_status follow_alignment(mapper *p, int count, bool nucleic, fit *best, km_error *err)
{
    const int own_row = find_own_row(p, count, nucleic);
    if (own_row < 0)
        return km_fail(err, KM_ERR_INPUT, "thread: no row of %s is the sequence %.30s...; give one with its letters",
                       p->alignment.name, p->own);
    int from = INT_MAX, to = 0;
    for (const int *column = p->own_columns; column < p->own_columns + count; column++) {
        from = *column >= 0 && *column < from ? *column : from;
        to = *column >= to ? *column + 1 : to;
    }
    for (int row = 0; row < p->alignment.n_rows; row++)
        if (row != own_row)
            KM_TRY(try_chains(p, take_letters(p, row, from, to, nucleic), nucleic, row, best, err));
    if (!best->chain)
        return KM_OK;
    KM_TRY(check_template_row(p, best, err));
    for (int column = from; column < to; column++)
        p->in_column[column] = -1;
    for (int k = take_letters(p, best->row, from, to, nucleic) - 1; k >= 0; k--)
        p->in_column[p->columns[k]] = p->match[k];
    for (int k = 0; k < count; k++)
        p->match[k] = p->own_columns[k] < 0 ? -1 : p->in_column[p->own_columns[k]];
    return KM_OK;
}

/* The sequence */

static bool make_room(mapper *p, int count)
{
    km_arena *arena = &p->m->arena;
    return KM_RESERVE(arena, p->own, count + 1) && KM_RESERVE(arena, p->letters, count + 1) &&
           KM_RESERVE(arena, p->own_columns, count + 1) && KM_RESERVE(arena, p->columns, count + 1) &&
           KM_RESERVE(arena, p->match, count + 1) && KM_RESERVE(arena, p->trial, count + 1) &&
           KM_RESERVE(arena, p->in_column, count + 1);
}

/* Of two rows, it is the one that is less like the template. */
static km_status take_sequence_from_rows(mapper *p, km_molecule_def *entry, km_error *err)
{
    if (p->alignment.n_rows != 2)
        return km_fail(
            err, KM_ERR_INPUT,
            "thread: give the sequence as `protein`, `rna`, `dna` or `fasta`, or an alignment of just two rows");
    const int width = p->alignment.rows->length;
    fit best = {0};
    for (int k = 0; k < 4; k++) {
        const int row = 1 - k / 2; /* if they are as good, the template's is the second */
        KM_TRY(try_chains(p, take_letters(p, row, 0, width, k % 2), k % 2, row, &best, err));
    }
    char *text = KM_NEW(&p->m->arena, char, width + 1);
    if (!text)
        return km_no_memory(err, "the sequence");
    const char *columns = p->alignment.rows[1 - best.row].columns;
    for (int k = 0, count = 0; k < width; k++)
        if (columns[k] != '-')
            text[count++] = columns[k];
    const bool nucleic = best.chain && is_nucleic(p->m, best.chain);
    const bool is_dna = nucleic && p->m->template->residues[best.chain->first].parent[0] == 'D';
    *(!nucleic ? &entry->protein : is_dna ? &entry->dna : &entry->rna) = text;
    return KM_OK;
}

static km_status read_sequence(mapper *p, const km_thread_def *def, km_error *err)
{
    km_threaded_model *m = p->m;
    km_molecule_def entry = {
        .protein = def->protein, .rna = def->rna, .dna = def->dna, .fasta = def->fasta, .pairs = def->pairs};
    if (!km_has_sequence(&entry))
        KM_TRY(take_sequence_from_rows(p, &entry, err));
    KM_TRY(km_read_sequence_entry(&entry, m->shapes, m->notes, &m->sequence, err));
    m->has_pairs = def->pairs != NULL;
    for (int t = 0; t < m->sequence.length; t++)
        m->has_pairs |= m->sequence.monomers[t].partner != KM_UNPAIRED;
    m->aligned = KM_NEW(&m->arena, int, m->sequence.length);
    return m->aligned && make_room(p, m->sequence.length) ? KM_OK : km_no_memory(err, "the sequence");
}

/* Favours the places that one side of each pair has, and for its other side the template's partners of those. A partner
 * in an earlier chain always leads. */
static void favour_pairs(const km_threaded_model *m, const km_template_chain *chain, int first, int count,
                         bool five_prime_leads, int favoured[])
{
    for (int k = 0; k < count; k++)
        favoured[k] = -1;
    for (int t = first; t < first + count; t++) {
        const int leader = m->sequence.monomers[t].partner;
        if (leader < 0 || leader >= first + count || (leader >= first && (leader < t) != five_prime_leads))
            continue;
        const int on = m->aligned[leader], opposite = on < 0 ? -1 : m->template_partner[on];
        if (opposite < chain->first || opposite >= chain->first + chain->count ||
            (leader >= first && (on < opposite) != five_prime_leads))
            continue;
        favoured[t - first] = opposite - chain->first;
        if (leader >= first)
            favoured[leader - first] = on - chain->first;
    }
}

static void take_match(const mapper *p, const km_template_chain *chain, int first, int count)
{
    for (int k = 0; k < count; k++)
        p->m->aligned[first + k] = p->match[k] < 0 ? -1 : chain->first + p->match[k];
}

/* An alignment places a stem's two strands apart from each other, and may leave them out of register. So it is made
 * again with either strand leading, and the better one is taken. */
static km_status align_pairs(mapper *p, const km_template_chain *chain, int first, int count, km_error *err)
{
    int *favoured = KM_NEW(&p->m->arena, int, count), best = INT_MIN, score;
    km_align_def def = def_for(p, count, chain);
    def.favoured = favoured;
    for (int side = 0; side < 2; side++) {
        if (favoured)
            favour_pairs(p->m, chain, first, count, side == 0, favoured);
        if (!favoured || !km_align_sequences(&def, p->trial, &score))
            return km_no_memory(err, "the alignment");
        if (score > best) {
            best = score;
            memcpy(p->match, p->trial, (size_t)count * sizeof *p->match);
        }
    }
    take_match(p, chain, first, count);
    return KM_OK;
}

static km_status map_chain(mapper *p, int first, int count, km_error *err)
{
    km_threaded_model *m = p->m;
    const km_monomer *monomers = m->sequence.monomers + first;
    const bool nucleic = monomers->polymer != KM_PROTEIN;
    for (int k = 0; k < count; k++)
        p->letters[k] = p->own[k] = plain_letter(monomers[k].shape->letter, nucleic);
    p->letters[count] = p->own[count] = '\0';
    const bool by_pairs = nucleic && m->has_pairs && !m->has_alignment;
    p->pairing = by_pairs ? KM_NEW(&m->arena, char, count) : NULL;
    if (by_pairs && !p->pairing)
        return km_no_memory(err, "the alignment");
    for (int k = 0; by_pairs && k < count; k++)
        p->pairing[k] = pairing_of(first + k, monomers[k].partner, first, count);
    fit best = {0};
    KM_TRY(m->has_alignment ? follow_alignment(p, count, nucleic, &best, err)
                            : try_chains(p, count, nucleic, 0, &best, err));
    if (!best.chain)
        return km_fail(err, KM_ERR_INPUT,
                       "thread: the template has no %s chain left for chain %d of the sequence; check `select` and "
                       "`assembly`",
                       km_kind_name(monomers->shape->kind), monomers->chain + 1);
    best.chain->threaded = monomers->chain;
    take_match(p, best.chain, first, count);
    return by_pairs ? align_pairs(p, best.chain, first, count, err) : KM_OK;
}

static km_status map_all(mapper *p, const km_thread_def *def, km_error *err)
{
    km_threaded_model *m = p->m;
    KM_TRY(find_chains(m, err));
    if (def->alignment && (def->rows[0] || def->rows[1]))
        return km_fail(err, KM_ERR_INPUT, "thread: give an alignment's file or its rows, and not both");
    if (def->alignment)
        KM_TRY(km_read_alignment(def->alignment, &p->alignment, err));
    else if (def->rows[0] || def->rows[1])
        KM_TRY(km_alignment_of_rows(def->rows, &p->alignment, err));
    m->has_alignment = p->alignment.n_rows > 0;
    if (m->has_alignment && !make_room(p, p->alignment.rows->length))
        return km_no_memory(err, "the alignment");
    KM_TRY(read_sequence(p, def, err));
    for (int first = 0, end = 0; first < m->sequence.length; first = end) {
        while (km_share_chain(m, first, end))
            end++;
        KM_TRY(map_chain(p, first, end - first, err));
    }
    return KM_OK;
}

km_status km_map_to_template(km_threaded_model *m, const km_thread_def *def, km_error *err)
{
    mapper p = {.m = m};
    const km_status status = map_all(&p, def, err);
    km_arena_free(&p.alignment.arena);
    return status;
}
