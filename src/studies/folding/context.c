#include "studies/folding/context.h"

#include <stdlib.h>

static int edge_number(char edge) { return edge == 'W' ? 0 : edge == 'H' ? 1 : 2; }

static void note_contact(const km_rna *rna, const km_base_contact *contact, int side, km_context contexts[])
{
    const int own = side ? contact->b : contact->a, other = side ? contact->a : contact->b;
    const char *family = contact->family.text;
    km_context *c = &contexts[own];
    if (km_is_stack(contact)) {
        c->stacked[c->stacked[0] >= 0] = other;
    } else if (km_is_canonical_contact(rna, contact)) {
        c->partner = other;
    } else {
        const int edge = edge_number(family[1 + side]);
        c->mates[edge] = other;
        c->families[edge] = (char)(1 + 2 * edge_number(family[2 - side]) + (family[0] == 't'));
    }
}

static void note_stems(int n, km_context c[])
{
    for (int i = 0; i + 1 < n; i++) {
        const int j = c[i].partner;
        if (j > 0 && j != i + 1 && c[i + 1].partner == j - 1 && c[i].strand == c[i + 1].strand &&
            c[j].strand == c[j - 1].strand)
            c[i].continues_stem[1] = c[i + 1].continues_stem[0] = true;
    }
}

/* A pseudoknot's pairs end a run as any others do. */
static void note_runs(int n, km_context c[])
{
    for (int first = 0, end = 0; first<n; first = end> first ? end : first + 1) {
        for (end = first; end < n && c[end].partner < 0 && c[end].strand == c[first].strand;)
            end++;
        for (int i = first; i < end; i++) {
            c[i].run_length = end - first;
            c[i].run_place = i - first;
            c[i].is_in_hairpin =
                first > 0 && end < n && c[first - 1].partner == end && c[first - 1].strand == c[end].strand;
        }
    }
}

bool km_find_contexts(const km_rna *rna, km_arena *arena, km_contexts *out)
{
    *out = (km_contexts){rna->length, KM_NEW(arena, km_context, rna->length)};
    if (!out->of)
        return false;
    for (int i = 0, strand = 0; i < rna->length; i++) {
        strand += !rna->follows[i];
        out->of[i] = (km_context){
            .letter = rna->letters[i], .strand = strand, .partner = -1, .mates = {-1, -1, -1}, .stacked = {-1, -1}};
    }
    for (int k = 0; k < rna->n_contacts; k++)
        for (int side = 0; side < 2; side++)
            note_contact(rna, &rna->contacts[k], side, out->of);
    note_stems(rna->length, out->of);
    note_runs(rna->length, out->of);
    return true;
}

/* What two nucleotides may have in common, or not. */
enum {
    SAME_LETTER,
    SAME_RINGS,
    BOTH_PAIRED_OR_NOT,
    SAME_STEM_END,
    SAME_FAMILY,
    SAME_FAMILY_AND_LETTERS,
    SAME_NEAR_MATE,
    LACKS_PAIR,
    HAS_OTHER_PAIR,
    SAME_PLACE_IN_RUN,
    SAME_LETTER_IN_HAIRPIN,
    BOTH_STACKED_OR_NOT,
    TRAITS
};

/* Of the two nucleotides themselves, of those between or beside them, and of those one further off. */
enum { OWN, BESIDE, FURTHER, ROLES };

/* What two places may have in common. A bridge is the distance along the sequence between the two's partners. */
enum { SAME_BRIDGE, LACKS_BRIDGE, HAS_OTHER_BRIDGE, SAME_STEM_BRIDGE, SAME_STACK, PLACE_TRAITS };

typedef struct traits {
    signed char of_nucleotides[ROLES][TRAITS], of_place[PLACE_TRAITS];
} traits;

/* These make the library's steps outside stems, of one and of two nucleotides, likeliest when each is left out in turn
 * and predicted from the rest. */
static const double nucleotide_weights[ROLES][TRAITS] = {
    {0.46, 0.65, 0.68, 1.23, 1.60, 0.81, 1.25, -0.81, -0.67, 0.25, 0.71, 1.35},
    {0.26, -0.07, 0.33, 0.11, 0.39, 0.17, 0.36, -0.45, -0.12, 0.16, 0.28, 0.55},
    {0.29, 0.10, 0.44, 0.07, 0.29, 0.57, 0.16, -0.28, 0.14, 0.39, 0.14, 0.14}};
static const double place_weights[PLACE_TRAITS] = {1.27, -1.27, -0.51, 0.89, 0.37};

static bool is_purine(char letter) { return letter == 'A' || letter == 'G'; }

static void compare_nucleotides(const km_contexts *wanted, int i, const km_contexts *known, int k, signed char counts[])
{
    enum { NEAR = 6 };
    const km_context *a = &wanted->of[i], *b = &known->of[k];
    const bool is_same_letter = a->letter == b->letter;
    const bool is_same_place = a->run_length > 0 && a->run_length == b->run_length && a->run_place == b->run_place &&
                               a->is_in_hairpin == b->is_in_hairpin;
    counts[SAME_LETTER] += is_same_letter;
    counts[SAME_RINGS] += is_purine(a->letter) == is_purine(b->letter);
    counts[BOTH_PAIRED_OR_NOT] += (a->partner < 0) == (b->partner < 0);
    counts[SAME_STEM_END] += a->partner >= 0 && b->partner >= 0 && a->continues_stem[0] == b->continues_stem[0] &&
                             a->continues_stem[1] == b->continues_stem[1];
    counts[SAME_PLACE_IN_RUN] += is_same_place;
    counts[SAME_LETTER_IN_HAIRPIN] += is_same_place && is_same_letter && a->is_in_hairpin;
    counts[BOTH_STACKED_OR_NOT] += (a->stacked[0] < 0) == (b->stacked[0] < 0);
    for (int edge = 0; edge < KM_EDGES; edge++) {
        const int own = a->mates[edge], other = b->mates[edge];
        if (own >= 0 && a->families[edge] == b->families[edge]) {
            counts[SAME_FAMILY]++;
            counts[SAME_FAMILY_AND_LETTERS] += is_same_letter && wanted->of[own].letter == known->of[other].letter;
        }
        counts[SAME_NEAR_MATE] += own >= 0 && other >= 0 && own - i == other - k && abs(own - i) <= NEAR;
        counts[LACKS_PAIR] += own >= 0 && other < 0;
        counts[HAS_OTHER_PAIR] += own < 0 && other >= 0;
    }
}

static bool is_in_strand(const km_contexts *in, int i, int offset)
{
    return i + offset >= 0 && i + offset < in->length && in->of[i + offset].strand == in->of[i].strand;
}

static void compare_neighbours(const km_contexts *wanted, int i, const km_contexts *known, int k, int offset,
                               signed char counts[])
{
    if (is_in_strand(wanted, i, offset) && is_in_strand(known, k, offset))
        compare_nucleotides(wanted, i + offset, known, k + offset, counts);
}

/* A bit for each short one. */
static unsigned bridges_of(km_place place, bool in_stems)
{
    enum { LONGEST = 5 };
    const km_context *a = &place.in->of[place.a], *b = &place.in->of[place.b];
    unsigned bridges = 0;
    for (int e = -1; e < (in_stems ? 0 : KM_EDGES); e++)
        for (int f = -1; f < (in_stems ? 0 : KM_EDGES); f++) {
            const int p = e < 0 ? a->partner : a->mates[e], q = f < 0 ? b->partner : b->mates[f];
            if (p >= 0 && q >= 0 && abs(q - p) <= LONGEST)
                bridges |= 1U << (q - p + LONGEST);
        }
    return bridges;
}

static bool is_said_to_stack(km_place place)
{
    const km_context *a = &place.in->of[place.a];
    return a->stacked[0] == place.b || a->stacked[1] == place.b;
}

static traits compare_places(km_place wanted, km_place known)
{
    traits found = {0};
    const int span = wanted.b - wanted.a;
    const bool is_one_stretch = span > 0 && span <= 3 && span == known.b - known.a;
    compare_nucleotides(wanted.in, wanted.a, known.in, known.a, found.of_nucleotides[OWN]);
    compare_nucleotides(wanted.in, wanted.b, known.in, known.b, found.of_nucleotides[OWN]);
    for (int role = BESIDE; role <= (is_one_stretch ? FURTHER : BESIDE); role++) {
        compare_neighbours(wanted.in, wanted.a, known.in, known.a, -role, found.of_nucleotides[role]);
        compare_neighbours(wanted.in, wanted.b, known.in, known.b, role, found.of_nucleotides[role]);
    }
    for (int offset = 1; offset < (is_one_stretch ? span : 2); offset++)
        compare_neighbours(wanted.in, wanted.a, known.in, known.a, offset,
                           found.of_nucleotides[is_one_stretch ? OWN : BESIDE]);
    if (!is_one_stretch)
        compare_neighbours(wanted.in, wanted.b, known.in, known.b, -1, found.of_nucleotides[BESIDE]);

    const unsigned own = bridges_of(wanted, false), other = bridges_of(known, false);
    found.of_place[SAME_BRIDGE] = (own & other) != 0;
    found.of_place[LACKS_BRIDGE] = own && !(own & other);
    found.of_place[HAS_OTHER_BRIDGE] = !own && other;
    found.of_place[SAME_STEM_BRIDGE] = bridges_of(wanted, true) == bridges_of(known, true);
    found.of_place[SAME_STACK] = is_said_to_stack(wanted) == is_said_to_stack(known);
    return found;
}

double km_likeness(km_place wanted, km_place known)
{
    const traits found = compare_places(wanted, known);
    double sum = 0;
    for (int role = 0; role < ROLES; role++)
        for (int t = 0; t < TRAITS; t++)
            sum += nucleotide_weights[role][t] * found.of_nucleotides[role][t];
    for (int t = 0; t < PLACE_TRAITS; t++)
        sum += place_weights[t] * found.of_place[t];
    return sum;
}
