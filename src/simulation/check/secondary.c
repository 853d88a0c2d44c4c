/* The strands, pairs and stacks of a structure, as an input takes them. */
#include "molecule/check/secondary.h"

#include "base/text/word_list.h"
#include "molecule/check/entanglements.h"
#include "molecule/residues/rows.h"
#include "molecule/residues/sequence.h"
#include "molecule/residues/stems.h"
#include "simulation/check/check.h"

#include <stdlib.h>

/* For each residue */
typedef struct strands {
    int count;
    km_monomer *monomers; /* where it is in a molecule that is built from the sequence */
    char *letters;
    int *partner; /* in a stem */
    int *order;
} strands;

static bool is_deoxy(const km_structure *s, int residue)
{
    const char *parent = s->residues[residue].parent;
    return parent[0] ? parent[0] == 'D' : !km_has_atom(s, residue, "O2'");
}

static char letter_of(const km_check *check, int residue)
{
    const km_residue_shape *parent = km_find_shape(&check->file->shapes, check->structure->residues[residue].parent);
    if (parent && parent->letter)
        return parent->letter;
    const char letter = check->pairs.bases[residue].letter;
    return (char)(!letter ? 'N' : letter == 'U' && is_deoxy(check->structure, residue) ? 'T' : letter);
}

/* A coarse model has no bonds to go by. */
static bool continues_strand(const km_check *check, int residue)
{
    return residue > 0 && check->in_strand[residue - 1] &&
           (km_residues_are_bonded(check->structure, residue - 1, residue) ||
            (!km_starts_chain(check->structure, residue) && km_residues_apart(check->file, residue, 2) == 1));
}

static void number_strands(km_check *check, strands *all)
{
    const km_structure *s = check->structure;
    km_word_list unknown = {0};
    int n_deoxy = 0, n_nucleotides = 0;
    for (int r = 0; r < s->n_residues; r++) {
        if (!check->in_strand[r])
            continue;
        const bool continues = continues_strand(check, r);
        all->count += !continues;
        all->monomers[r] = (km_monomer){.shape = km_chain_shape(&check->file->shapes, &s->residues[r]),
                                        .chain = all->count - 1,
                                        .number = continues ? all->monomers[r - 1].number + 1 : 1};
        all->letters[r] = letter_of(check, r);
        if (all->letters[r] == 'N')
            km_list_word(&unknown, ", ", km_residue_label(s, r).text);
        n_nucleotides++;
        n_deoxy += is_deoxy(s, r);
    }
    if (unknown.count > 0)
        km_note(check->notes, KM_NOTE_WARNING,
                "the sequence has N for what has no known base: %s; replace that letter before building from it",
                unknown.text);
    km_put(&check->json, check->json.root, "polymer",
           json_string(n_deoxy == 0               ? "rna"
                       : n_deoxy == n_nucleotides ? "dna"
                                                  : "hybrid"));
}

/* Keeps the pairs that an entry's `pairs` can have, and that it makes stems of. */
static bool find_stems(km_check *check, strands *all)
{
    km_structure *s = check->structure;
    for (int r = 0; r < s->n_residues; r++) {
        const int other = check->pairs.partner[r];
        all->partner[r] = other >= 0 && km_is_canonical(all->letters[r], all->letters[other]) ? other : KM_UNPAIRED;
        s->residues[r].stem = -1;
    }
    if (!km_find_stems(s, all->partner))
        return false;
    for (int r = 0; r < s->n_residues; r++)
        all->partner[r] = s->residues[r].stem >= 0 ? all->partner[r] : KM_UNPAIRED;
    all->order = km_order_pairs(s->n_residues, all->partner, &check->arena);
    return all->order != NULL;
}

/* '\0' if the residue is in no stem, or the brackets have run out. */
static char bracket_of(const strands *all, int residue)
{
    return (char)(all->order[residue] < 0 ? '\0' : km_bracket(all->order[residue], all->partner[residue] > residue));
}

static void put_letters(km_check *check, const strands *all)
{
    const int n_residues = check->structure->n_residues;
    char *sequence = KM_NEW(&check->arena, char, 2 * n_residues),
         *brackets = KM_NEW(&check->arena, char, 2 * n_residues);
    for (int r = 0, length = 0; r < n_residues && !check->arena.failed; r++) {
        if (!check->in_strand[r])
            continue;
        if (length > 0 && all->monomers[r].number == 1) {
            sequence[length] = brackets[length] = '&';
            length++;
        }
        sequence[length] = all->letters[r];
        brackets[length++] = (char)(bracket_of(all, r) ? bracket_of(all, r) : '.');
    }
    km_put(&check->json, check->json.root, "sequence", json_string(sequence));
    km_put(&check->json, check->json.root, "dot_bracket", json_string(brackets));
}

static json_t *as_built(const strands *all, int residue)
{
    const km_monomer *monomer = &all->monomers[residue];
    if (all->count == 1)
        return json_integer(monomer->number);
    const km_residue built = km_monomer_residue(monomer);
    return json_sprintf("chain %s and resid %d", built.chain, built.number);
}

static int by_residues(const void *first, const void *second)
{
    const int *a = ((const km_base_pair *)first)->residues, *b = ((const km_base_pair *)second)->residues;
    return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

static void put_pairs(km_check *check, const strands *all)
{
    km_json_builder *json = &check->json;
    const int count = check->pairs.count;
    km_base_pair *sorted = KM_NEW(&check->arena, km_base_pair, count);
    km_base_stacks stacks;
    if (!sorted || !km_find_coaxial_stacks(check->structure, &check->pairs, &check->arena, &stacks)) {
        json->failed = true;
        return;
    }
    for (int k = 0; k < count; k++)
        sorted[k] = check->pairs.list[k];
    qsort(sorted, (size_t)count, sizeof *sorted, by_residues);
    json_t *restraints = km_put(json, json->root, "restraints", json_array());
    json_t *pairs =
        km_put(json, json->root, "pairs", json_pack("{si si}", "count", count, "canonical", check->pairs.n_canonical));
    json_t *list = km_put(json, pairs, "list", json_array());
    for (const km_base_pair *pair = sorted; pair < sorted + count; pair++) {
        const int a = pair->residues[0], b = pair->residues[1];
        km_put(json, list, NULL,
               json_pack("{so so ss sb}", "a", km_json_residue(check, a), "b", km_json_residue(check, b), "family",
                         pair->family.text, "canonical", pair->is_canonical));
        if (all->partner[a] != b || !bracket_of(all, a))
            km_put(json, restraints, NULL,
                   json_pack("{ss so so ss}", "type", "base-pair", "a", as_built(all, a), "b", as_built(all, b),
                             "family", pair->family.text));
    }
    for (int k = 0; k < stacks.count; k++)
        km_put(json, restraints, NULL,
               json_pack("{ss so so}", "type", "stack", "a", as_built(all, stacks.list[k].residues[0]), "b",
                         as_built(all, stacks.list[k].residues[1])));
}

static void put_entanglements(km_check *check, const strands *all)
{
    km_json_builder *json = &check->json;
    km_entanglements found;
    json->failed |= !km_find_entanglements(check->structure, all->partner, &check->arena, &found);
    json_t *section = km_put(json, json->root, "entanglements", json_pack("{si}", "count", found.count));
    json_t *list = km_put(json, section, "list", json_array());
    for (int k = 0; k < found.count; k++) {
        const km_entanglement *e = &found.list[k];
        km_put(json, list, NULL,
               json_pack("{so ss so so si}", "strand", km_json_residue(check, e->through), "through",
                         e->is_step ? "step" : "loop", "a", km_json_residue(check, e->closing[0]), "b",
                         km_json_residue(check, e->closing[1]), "size", e->size));
    }
}

void km_put_secondary_structure(km_check *check)
{
    const int n_residues = check->structure->n_residues;
    km_arena *arena = &check->arena;
    strands all = {.monomers = KM_NEW(arena, km_monomer, n_residues),
                   .letters = KM_NEW(arena, char, n_residues),
                   .partner = KM_NEW(arena, int, n_residues)};
    if (arena->failed || !km_find_base_pairs(check->structure, check->in_strand, NULL, arena, &check->pairs)) {
        check->json.failed = true;
        return;
    }
    number_strands(check, &all);
    if (!find_stems(check, &all)) {
        check->json.failed = true;
        return;
    }
    put_letters(check, &all);
    put_pairs(check, &all);
    put_entanglements(check, &all);
}
