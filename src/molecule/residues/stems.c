#include "molecule/residues/stems.h"

#include "base/error.h"
#include "base/math/vec3.h"
#include "molecule/residues/bases.h"
#include "molecule/space/grid.h"

#include <string.h>

/* Dot-bracket */

static const char opening[] = "([{<ABCDEFGHIJKLMNOPQRSTUVWXYZ", closing[] = ")]}>abcdefghijklmnopqrstuvwxyz";
enum { N_BRACKETS = sizeof opening - 1, MAX_NUCLEOTIDES = 100000000 };

char km_bracket(int kind, bool opens) { return (opens ? opening : closing)[kind < N_BRACKETS ? kind : N_BRACKETS]; }

/* Until it is closed, an opening bracket's `partner` is the open one of its kind before it; `top` is the last. */
static km_status read_bracket(char character, int top[N_BRACKETS], km_dot_bracket *out, km_error *err)
{
    const char *opens = strchr(opening, character), *closes = strchr(closing, character);
    const int here = out->length++;
    out->partner[here] = KM_UNPAIRED;
    if (opens) {
        out->partner[here] = top[opens - opening];
        top[opens - opening] = here;
    } else if (closes) {
        const int other = top[closes - closing];
        if (other == KM_UNPAIRED)
            return km_fail(err, KM_ERR_INPUT, "pairs: the '%c' at nucleotide %d closes nothing", character, here + 1);
        top[closes - closing] = out->partner[other];
        out->partner[other] = here;
        out->partner[here] = other;
    } else if (character != '.') {
        return km_fail(err, KM_ERR_INPUT,
                       "pairs: the character for nucleotide %d is not a dot, a bracket, a letter, & or +", here + 1);
    }
    return KM_OK;
}

km_status km_parse_dot_bracket(const char *text, int n_nucleotides, km_arena *arena, km_dot_bracket *out, km_error *err)
{
    const size_t size = strlen(text);
    if (size > MAX_NUCLEOTIDES)
        return km_fail(err, KM_ERR_INPUT, "pairs is longer than %d characters", MAX_NUCLEOTIDES);
    *out = (km_dot_bracket){.partner = KM_NEW(arena, int, size), .starts_strand = KM_NEW(arena, bool, size + 1)};
    if (!out->partner || !out->starts_strand)
        return km_no_memory(err, "pairs");
    int top[N_BRACKETS];
    for (int kind = 0; kind < N_BRACKETS; kind++)
        top[kind] = KM_UNPAIRED;
    out->starts_strand[0] = true;
    for (; *text; text++) {
        if (*text == '&' || *text == '+')
            out->starts_strand[out->length] = true;
        else if (!strchr(" \t\r\n", *text))
            KM_TRY(read_bracket(*text, top, out, err));
    }
    for (int kind = 0; kind < N_BRACKETS; kind++)
        if (top[kind] != KM_UNPAIRED)
            return km_fail(err, KM_ERR_INPUT, "pairs: the '%c' at nucleotide %d is never closed", opening[kind],
                           top[kind] + 1);
    if (out->length != n_nucleotides)
        return km_fail(err, KM_ERR_INPUT, "pairs has %d characters, but there are %d nucleotides; give one for each",
                       out->length, n_nucleotides);
    return KM_OK;
}

/* A pair whose sugars are far apart suggests that the string is out of register. */
static void report_distant_pairs(const km_structure *s, int first, const int partner[], const km_notes *notes)
{
    const double too_far = 1.5; /* nm; a Watson-Crick pair has 1.05 */
    int count = 0, example = 0;
    for (int r = first; r < s->n_residues; r++) {
        const int i = km_find_atom(s, r, "C1'"), j = partner[r] > r ? km_find_atom(s, partner[r], "C1'") : -1;
        if (i >= 0 && j >= 0 && km_distance(s->positions[i], s->positions[j]) > too_far && count++ == 0)
            example = r;
    }
    if (count > 0)
        km_note(notes, KM_NOTE_WARNING, "%d of the given pairs are far apart in the coordinates, such as %s and %s",
                count, km_residue_label(s, example).text, km_residue_label(s, partner[example]).text);
}

km_status km_pair_as_given(const km_structure *structure, int first, const char *text, const km_notes *notes,
                           int partner[], km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    int *nucleotides = KM_NEW(&scratch, int, structure->n_residues - first), count = 0;
    if (!nucleotides)
        return km_no_memory(err, "pairs");
    for (int r = first; r < structure->n_residues; r++) {
        partner[r] = KM_UNPAIRED;
        if (structure->residues[r].kind == KM_RESIDUE_NUCLEIC)
            nucleotides[count++] = r;
    }
    km_dot_bracket pairs;
    KM_TRY(km_parse_dot_bracket(text, count, &scratch, &pairs, err));
    for (int k = 0; k < count; k++)
        if (pairs.partner[k] != KM_UNPAIRED)
            partner[nucleotides[k]] = nucleotides[pairs.partner[k]];
    report_distant_pairs(structure, first, partner, notes);
    return KM_OK;
}

/* Pairs in coordinates */

/* A pair is known by two of its hydrogen bonds, from the purine's atom to the pyrimidine's. The names of those atoms
 * also tell the bases apart, so modified bases count as their parents. */
static const char *const pair_bonds[][2][2] = {
    {{"N1", "N3"}, {"O6", "N4"}}, /* G-C */
    {{"N1", "N3"}, {"N6", "O4"}}, /* A-U and A-T */
    {{"N1", "O2"}, {"O6", "N3"}}, /* G-U */
    {{"N1", "N3"}, {"N6", "O2"}}, /* the last two for pseudouridine, whose oxygens have changed places */
    {{"N1", "O4"}, {"O6", "N3"}},
};
static const double longest_bond = 0.37, highest_rise = 0.2; /* nm; stacked bases lie 0.34 nm above each other */
static const double least_alignment = 0.7;                   /* of the two planes' normals: 45 degrees */

static bool base_normal(const km_structure *s, int residue, km_vec3 *normal)
{
    const int a = km_find_atom(s, residue, "C2"), b = km_find_atom(s, residue, "C4"),
              c = km_find_atom(s, residue, "C6");
    if (a < 0 || b < 0 || c < 0)
        return false;
    *normal = km_unit(km_cross(km_sub(s->positions[b], s->positions[a]), km_sub(s->positions[c], s->positions[a])));
    return true;
}

static double bond_length(const km_structure *s, const int residues[2], const char *const names[2], km_vec3 normal)
{
    const int i = km_find_atom(s, residues[0], names[0]), j = km_find_atom(s, residues[1], names[1]);
    if (i < 0 || j < 0)
        return INFINITY;
    const km_vec3 bond = km_sub(s->positions[j], s->positions[i]);
    return km_norm(bond) < longest_bond && fabs(km_dot(bond, normal)) < highest_rise ? km_norm(bond) : INFINITY;
}

/* The summed lengths of a pair's two bonds, or infinity if the bases do not pair. */
static double pair_length(const km_structure *s, int purine, int pyrimidine)
{
    km_vec3 first, second;
    if (!base_normal(s, purine, &first) || !base_normal(s, pyrimidine, &second) ||
        !(fabs(km_dot(first, second)) > least_alignment))
        return INFINITY;
    const km_vec3 normal = km_unit(km_add_scaled(first, copysign(1, km_dot(first, second)), second));
    const bool is_turned = km_hangs_on_c5(s, pyrimidine);
    const int residues[] = {purine, pyrimidine}, end = is_turned ? 5 : !km_has_atom(s, pyrimidine, "N4") ? 3 : 2;
    double least = INFINITY;
    for (int kind = is_turned ? 3 : 0; kind < end; kind++)
        least = fmin(least, bond_length(s, residues, pair_bonds[kind][0], normal) +
                                bond_length(s, residues, pair_bonds[kind][1], normal));
    return least;
}

/* The atom in the middle of a base's pairing edge, if the base is of the wanted sort and yet to be paired; or -1. */
static int edge_atom(const km_structure *s, const int partner[], int residue, bool purine)
{
    if (s->residues[residue].kind != KM_RESIDUE_NUCLEIC || partner[residue] != KM_PAIRING_UNKNOWN ||
        (km_has_atom(s, residue, "N9")) != purine)
        return -1;
    return km_find_atom(s, residue, purine ? "N1" : "N3");
}

static void pair_purine(const km_structure *s, const km_grid *pyrimidines, int atom, double length[], int partner[])
{
    enum { MAX_NEAR = 16 };
    const int purine = s->atoms[atom].residue;
    int near[MAX_NEAR], best = -1;
    double least = INFINITY;
    for (int k = km_grid_gather(pyrimidines, s->positions[atom], 0.5, near, MAX_NEAR) - 1; k >= 0; k--) {
        const int other = s->atoms[near[k]].residue;
        const double candidate = pair_length(s, purine, other);
        if (candidate < least && (partner[other] < 0 || candidate < length[other])) {
            least = candidate;
            best = other;
        }
    }
    if (best < 0)
        return;
    if (partner[best] >= 0)
        partner[partner[best]] = KM_UNPAIRED;
    partner[best] = purine;
    partner[purine] = best;
    length[best] = least;
}

bool km_find_canonical_pairs(const km_structure *s, int partner[])
{
    KM_SCRATCH km_arena scratch = {0};
    km_grid pyrimidines;
    double *length = KM_NEW(&scratch, double, s->n_residues);
    const bool ready = length && km_grid_start(&pyrimidines, &scratch, s->positions, s->n_atoms);
    for (int r = 0; ready && r < s->n_residues; r++) {
        const int atom = edge_atom(s, partner, r, false);
        if (atom >= 0)
            km_grid_add(&pyrimidines, atom);
    }
    for (int r = 0; ready && r < s->n_residues; r++) {
        const int atom = edge_atom(s, partner, r, true);
        if (atom >= 0)
            pair_purine(s, &pyrimidines, atom, length, partner);
    }
    return ready;
}

/* Stems */

bool km_find_stems(km_structure *s, int partner[])
{
    if (!km_find_canonical_pairs(s, partner))
        return false;
    for (int r = 0, n_stems = 0; r + 1 < s->n_residues; r++) {
        const int other = partner[r];
        if (other < r + 3 || partner[r + 1] != other - 1 || !km_residues_are_bonded(s, r, r + 1) ||
            !km_residues_are_bonded(s, other - 1, other - 1 + 1))
            continue;
        const int stem = s->residues[r].stem >= 0 ? s->residues[r].stem : n_stems++;
        s->residues[r].stem = s->residues[r + 1].stem = s->residues[other - 1].stem = s->residues[other].stem = stem;
    }
    return true;
}
