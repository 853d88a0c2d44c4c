#include "formats/structure/missing.h"

#include "formats/structure/alignment.h"
#include "molecule/assemble/backbone.h"

#include <limits.h>
#include <string.h>

enum { MOST_MISSING = 10000000 };

typedef struct chain {
    km_site_reader *reader;
    km_structure *structure;
    const km_site_label *labels;
    km_map *addresses; /* all that are in use, in the reader's arena */
    km_arena scratch;
    const km_listed_sequence *sequence, *unobserved;
    int n_observed, highest_number;
    km_observed_residue *observed;
} chain;

static const km_listed_sequence *sequence_of(const km_site_reader *reader, const km_residue *residue,
                                             const km_site_label *label)
{
    const km_listed_sequence *own = km_find_sequence(reader, KM_CHAIN_SEQUENCE, residue->segment);
    const km_listed_sequence *entitys = km_find_sequence(reader, KM_ENTITY_SEQUENCE, label->entity);
    if (own && !own->is_damaged && !(entitys && entitys->length > own->length))
        return own;
    return entitys && !entitys->is_damaged ? entitys : NULL;
}

/* The residues of the polymer */

static bool has_backbone(const km_structure *s, int r)
{
    static const char *const names[] = {"CA", "P", "C4'", "C4*", "N", "C"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (km_has_atom(s, r, names[k]))
            return strcmp(s->residues[r].name, "CA") != 0;
    return false;
}

/* In a PDB file a chain's ligands and water have its name too, and a ligand may be an amino acid. */
static bool is_in_polymer(const chain *c, int r, int last_standard)
{
    const km_structure *s = c->structure;
    if (c->labels[r].place > 0 || !s->residues[r].is_hetero)
        return c->labels[r].place > 0 || has_backbone(s, r);
    return (r > 0 && km_follows_in_chain(s, r - 1, r)) || (r + 1 < s->n_residues && km_follows_in_chain(s, r, r + 1)) ||
           (r < last_standard && c->n_observed > 0 && has_backbone(s, r));
}

static void observe(chain *c, int r)
{
    const km_residue *residues = c->structure->residues;
    km_observed_residue next = {.residue = r, .name = residues[r].name, .place = c->labels[r].place - 1};
    if (c->n_observed > 0) {
        const int last = c->observed[c->n_observed - 1].residue;
        next.is_bonded = km_follows_in_chain(c->structure, last, r);
        next.n_skipped = (long long)residues[r].number - residues[last].number - 1;
        if (next.n_skipped == -1 && residues[r].insertion_code == residues[last].insertion_code && !next.is_bonded)
            return; /* another residue in the same place */
    }
    if (KM_RESERVE(&c->scratch, c->observed, c->n_observed + 1))
        c->observed[c->n_observed++] = next;
}

/* Caps that a program has added are in no sequence. */
static bool is_added_cap(const chain *c, const char *name)
{
    const km_listed_sequence *q = c->sequence;
    return (!strcmp(name, "ACE") || !strcmp(name, "NME") || !strcmp(name, "NMA") || !strcmp(name, "NH2")) &&
           strcmp(name, q->residues[0].name) != 0 && strcmp(name, q->residues[q->length - 1].name) != 0;
}

/* Returns whether the polymer has a break. */
static bool observe_chain(chain *c, int first, const int next[])
{
    const km_structure *s = c->structure;
    int last_standard = -1;
    for (int r = first; r >= 0; r = next[r]) {
        if (!s->residues[r].is_hetero && has_backbone(s, r))
            last_standard = r;
        if (s->residues[r].number > c->highest_number)
            c->highest_number = s->residues[r].number;
    }
    for (int r = first; r >= 0; r = next[r])
        if (is_in_polymer(c, r, last_standard) && !is_added_cap(c, s->residues[r].name))
            observe(c, r);
    for (int k = 1; k < c->n_observed; k++)
        if (!c->observed[k].is_bonded)
            return true;
    return false;
}

/* Whether the places are in order, and at most one name in `share` is not the sequence's. */
static bool fits_sequence(const chain *c, int share)
{
    int n_wrong = 0;
    for (int k = 0; k < c->n_observed; k++) {
        const km_observed_residue *o = &c->observed[k];
        if (o->place < 0 || o->place >= c->sequence->length || (k > 0 && o->place <= o[-1].place))
            return false;
        n_wrong += strcmp(o->name, c->sequence->residues[o->place].name) != 0;
    }
    return n_wrong <= c->n_observed / share;
}

/* Numbers for the missing residues */

static bool take_address(chain *c, const km_residue *neighbour, long long number, char code, km_missing_residue *out)
{
    if (number > INT_MAX)
        return false;
    km_residue residue = *neighbour;
    residue.number = (int)number;
    residue.insertion_code = code;
    const km_address key = km_address_of(&residue);
    if (km_map_find(c->addresses, &key, sizeof key))
        return false;
    km_map_put(c->addresses, &c->reader->arena, &key, sizeof key, 0);
    out->number = residue.number;
    out->insertion_code = code;
    return true;
}

/* The next number if there is room, else the last with an insertion code, else one past the chain's highest. */
static void take_free_address(chain *c, const km_residue *after, int previous, km_missing_residue *out)
{
    if (previous + 1LL < after->number && take_address(c, after, previous + 1LL, '\0', out))
        return;
    for (int code = 'A'; code <= 'Z' && previous <= after->number; code++)
        if (take_address(c, after, previous, (char)code, out))
            return;
    while (c->highest_number < INT_MAX && !take_address(c, after, ++c->highest_number, '\0', out))
        continue;
}

/* The depositor's own entry for a missing residue, or NULL. REMARK 465 lists those without atoms in order. */
static const km_listed_residue *numbered_entry(const chain *c, int place, int n_observed_before)
{
    const km_listed_residue *listed = &c->sequence->residues[place];
    const km_observed_residue *before = &c->observed[n_observed_before - 1];
    const km_listed_residue *anchor = &c->sequence->residues[before->place];
    if (listed->has_number) /* unless the atoms have been numbered anew */
        return anchor->number == c->structure->residues[before->residue].number ? listed : NULL;
    if (!c->unobserved || c->unobserved->length != c->sequence->length - c->n_observed)
        return NULL;
    const km_listed_residue *entry = &c->unobserved->residues[place - n_observed_before];
    return strcmp(entry->name, listed->name) == 0 ? entry : NULL;
}

static void list_gap(chain *c, int k)
{
    km_records *records = c->reader->records;
    const km_observed_residue *o = &c->observed[k];
    const int length = o->place - o[-1].place - 1;
    if (length == 0 || o->is_bonded || length > MOST_MISSING - records->n_missing ||
        !KM_RESERVE(&records->arena, records->missing, records->n_missing + length))
        return;
    km_residue *after = &c->structure->residues[o->residue];
    after->first_missing = records->n_missing;
    after->n_missing = length;
    const int gap_follows = c->structure->residues[o[-1].residue].number;
    for (int place = o[-1].place + 1, previous = gap_follows; place < o->place; place++) {
        km_missing_residue *missing = &records->missing[records->n_missing++];
        km_copy_name(missing->name, c->sequence->residues[place].name);
        missing->gap_follows = gap_follows;
        const km_listed_residue *entry = numbered_entry(c, place, k);
        if (!entry || !take_address(c, after, entry->number, entry->insertion_code, missing))
            take_free_address(c, after, previous, missing);
        previous = missing->number;
    }
}

static void index_addresses(chain *c)
{
    for (int r = 0; r < c->structure->n_residues; r++) {
        const km_address key = km_address_of(&c->structure->residues[r]);
        km_map_put(c->addresses, &c->reader->arena, &key, sizeof key, 0);
    }
}

/* Programs that edit a file may leave label_seq_id stale, so it is trusted only if nearly all the names agree. */
static void find_in_chain(chain *c, int first, const int next[], const km_notes *notes)
{
    const km_residue *residue = &c->structure->residues[first];
    c->sequence = sequence_of(c->reader, residue, &c->labels[first]);
    c->unobserved = km_find_sequence(c->reader, KM_UNOBSERVED, residue->segment);
    if (!c->sequence || c->sequence->length == 0 || !observe_chain(c, first, next))
        return;
    if (!fits_sequence(c, 50) &&
        !(km_align_residues(c->sequence, c->observed, c->n_observed, &c->scratch) && fits_sequence(c, 4))) {
        km_note(notes, KM_NOTE_INFO,
                "%s: the chain of %s does not match the sequence that the file gives for it, so what its gaps lack is "
                "not known",
                c->reader->text.path, km_residue_label(c->structure, first).text);
        return;
    }
    if (c->addresses->count == 0)
        index_addresses(c);
    for (int k = 1; k < c->n_observed; k++)
        list_gap(c, k);
}

/* Lists the residues of each chain and segment through next[], and marks the first of each. */
static void list_chains(const km_structure *s, km_arena *arena, int next[], bool is_first[])
{
    km_map last_of = {0};
    for (int r = 0; r < s->n_residues; r++) {
        char key[2][KM_NAME_SIZE];
        km_copy_name(key[0], s->residues[r].chain);
        km_copy_name(key[1], s->residues[r].segment);
        const int *last = km_map_find(&last_of, key, sizeof key);
        is_first[r] = !last;
        next[r] = -1;
        if (last)
            next[*last] = r;
        km_map_put(&last_of, arena, key, sizeof key, r);
    }
}

void km_find_missing_residues(km_site_reader *reader, km_structure *s, const km_site_label labels[],
                              const km_notes *notes)
{
    if (reader->n_sequences == 0)
        return;
    int *next = KM_NEW(&reader->arena, int, s->n_residues);
    bool *is_first = KM_NEW(&reader->arena, bool, s->n_residues);
    if (!next || !is_first)
        return;
    list_chains(s, &reader->arena, next, is_first);
    km_map addresses = {0};
    for (int r = 0; r < s->n_residues && !reader->arena.failed; r++) {
        if (!is_first[r])
            continue;
        chain c = {.reader = reader, .structure = s, .labels = labels, .addresses = &addresses};
        find_in_chain(&c, r, next, notes);
        reader->arena.failed |= c.scratch.failed;
        km_arena_free(&c.scratch);
    }
}
