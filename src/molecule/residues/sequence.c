#include "molecule/residues/sequence.h"

#include "base/error.h"
#include "molecule/residues/stems.h"

#include <ctype.h>
#include <string.h>

static const char blanks[] = " \t\r\n", separators[] = "&+:";

const char *km_polymer_name(km_polymer polymer)
{
    static const char *const names[] = {"protein", "rna", "dna"};
    return names[polymer];
}

static const km_residue_shape *shape_of_letter(const km_shapes *shapes, km_polymer polymer, char letter)
{
    const km_residue_kind kind = polymer == KM_PROTEIN ? KM_RESIDUE_PROTEIN : KM_RESIDUE_NUCLEIC;
    for (const km_residue_shape *shape = shapes->shapes; shape < shapes->shapes + shapes->n_shapes; shape++)
        if (shape->kind == kind && shape->letter == letter &&
            (polymer == KM_PROTEIN || (shape->name[0] == 'D') == (polymer == KM_DNA)))
            return shape;
    return NULL;
}

/* How many characters at the start of the text are only decoration. */
static size_t decoration(const char *text, bool chain_is_empty)
{
    if (chain_is_empty && strncmp(text, "5'", 2) == 0)
        return text[2] == '-' ? 3 : 2;
    if (strncmp(text, "-3'", 3) == 0)
        return 3;
    if (strncmp(text, "3'", 2) == 0 && !chain_is_empty)
        return 2;
    if (*text == '*')
        return text[1 + strspn(text + 1, blanks)] == '\0';
    return strchr(blanks, *text) || isdigit((unsigned char)*text);
}

static km_status refuse_letter(km_polymer polymer, const char *text, int number, km_error *err)
{
    static const char *const alphabets[] = {"ACDEFGHIKLMNPQRSTVWY", "ACGU", "ACGT"};
    if (isgraph((unsigned char)*text))
        km_write_error(err, "the '%c' at residue %d", *text, number);
    else
        km_write_error(err, "the character at residue %d", number);
    km_error_append(err, " is not one of the letters of %s, %s", km_polymer_name(polymer), alphabets[polymer]);
    if (*text == '.' && isalpha((unsigned char)text[1]))
        km_error_append(err, "; if this names a file, give it as `fasta`");
    else if (*text == '\'' || *text == '-')
        km_error_append(err, "; write a chain from its 5' or N end, in one-letter codes and without gaps");
    else
        km_error_append(err, "; replace it by a standard residue");
    return KM_ERR_INPUT;
}

static km_status add_monomer(km_sequence *sequence, km_monomer monomer, km_error *err)
{
    if (sequence->length == KM_MAX_SEQUENCE)
        return km_fail(err, KM_ERR_INPUT, "the sequence is longer than %d residues", KM_MAX_SEQUENCE);
    if (!KM_RESERVE(&sequence->arena, sequence->monomers, sequence->length + 1))
        return km_no_memory(err, "the sequence");
    sequence->monomers[sequence->length++] = monomer;
    return KM_OK;
}

km_status km_sequence_append(km_sequence *sequence, const km_shapes *shapes, km_polymer polymer, const char *text,
                             const km_notes *notes, km_error *err)
{
    static const char foreign[] = {'\0', 'T', 'U'}, native[] = {'\0', 'U', 'T'};
    km_monomer monomer = {.polymer = polymer, .partner = KM_UNPAIRED, .secondary = '-'};
    int n_renamed = 0;
    for (bool ended = false; !ended;) {
        if (*text == '\0' || strchr(separators, *text)) {
            if (monomer.number == 0)
                return km_fail(err, KM_ERR_INPUT, "chain %d of the sequence has no residues", sequence->n_chains + 1);
            sequence->n_chains++;
            monomer.number = 0;
            ended = *text++ == '\0';
        } else if (decoration(text, monomer.number == 0) > 0) {
            text += decoration(text, monomer.number == 0);
        } else {
            char letter = (char)toupper((unsigned char)*text);
            if (letter == foreign[polymer]) {
                letter = native[polymer];
                n_renamed++;
            }
            monomer.shape = shape_of_letter(shapes, polymer, letter);
            monomer.chain = sequence->n_chains;
            monomer.number++;
            if (!monomer.shape)
                return refuse_letter(polymer, text, monomer.number, err);
            KM_TRY(add_monomer(sequence, monomer, err));
            text++;
        }
    }
    if (n_renamed > 0)
        km_note(notes, KM_NOTE_WARNING, "the sequence is %s, so each of its %d %c is read as %c",
                km_polymer_name(polymer), n_renamed, foreign[polymer], native[polymer]);
    return KM_OK;
}

/* Pairs */

static bool can_pair(const km_monomer *a, const km_monomer *b)
{
    const char pair[] = {a->shape->letter, b->shape->letter, '\0'};
    return strstr("GC CG AU UA AT TA GU UG GT TG", pair) != NULL;
}

km_status km_sequence_set_pairs(km_sequence *sequence, int first, const char *text, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_monomer *monomers = sequence->monomers;
    int *nucleotides = KM_NEW(&scratch, int, sequence->length - first), count = 0;
    if (!nucleotides)
        return km_no_memory(err, "pairs");
    for (int r = first; r < sequence->length; r++)
        if (monomers[r].polymer != KM_PROTEIN)
            nucleotides[count++] = r;
    km_dot_bracket pairs;
    KM_TRY(km_parse_dot_bracket(text, count, &scratch, &pairs, err));
    for (int k = 0; k < count; k++) {
        km_monomer *monomer = &monomers[nucleotides[k]];
        if (pairs.starts_strand[k] && monomer->number != 1)
            return km_fail(err, KM_ERR_INPUT,
                           "pairs starts a strand at nucleotide %d, but the sequence does not; put & at the same place "
                           "in both",
                           k + 1);
        monomer->partner = pairs.partner[k] == KM_UNPAIRED ? KM_UNPAIRED : nucleotides[pairs.partner[k]];
        if (monomer->partner != KM_UNPAIRED && !can_pair(monomer, &monomers[monomer->partner]))
            return km_fail(err, KM_ERR_INPUT,
                           "pairs joins nucleotides %d and %d, but %c-%c is neither a Watson-Crick nor a wobble pair; "
                           "correct the sequence, or make both dots",
                           k + 1, pairs.partner[k] + 1, monomer->shape->letter,
                           monomers[monomer->partner].shape->letter);
    }
    return KM_OK;
}

/* Secondary structure */

km_status km_sequence_set_secondary(km_sequence *sequence, int first, const char *text, km_error *err)
{
    int n_letters = 0, n_amino_acids = 0, r = first;
    for (int k = first; k < sequence->length; k++)
        n_amino_acids += sequence->monomers[k].polymer == KM_PROTEIN;
    for (; *text; text++) {
        if (strchr(blanks, *text) || strchr(separators, *text))
            continue;
        const char letter = (char)toupper((unsigned char)*text);
        n_letters++;
        if (!strchr("HGIEBPTSCL-.~", letter))
            return km_fail(err, KM_ERR_INPUT,
                           "secondary: the character for residue %d is none of H, G, I, E, B, P, T, S, C and -",
                           n_letters);
        while (r < sequence->length && sequence->monomers[r].polymer != KM_PROTEIN)
            r++;
        if (r < sequence->length)
            sequence->monomers[r++].secondary = (char)(strchr("CL.~", letter) ? '-' : letter);
    }
    if (n_letters != n_amino_acids)
        return km_fail(err, KM_ERR_INPUT,
                       "secondary has %d characters, but there are %d amino acids; give one for each, with - for coil",
                       n_letters, n_amino_acids);
    return KM_OK;
}

km_residue km_monomer_residue(const km_monomer *monomer)
{
    enum { LETTERS = 26 };
    km_residue residue = {.number = monomer->number, .kind = monomer->shape->kind, .stem = -1};
    km_copy_name(residue.name, monomer->shape->name);
    km_copy_name(residue.parent, monomer->shape->name);
    int n_letters = 0;
    for (int rest = monomer->chain; rest >= 0; rest = rest / LETTERS - 1)
        n_letters++;
    for (int rest = monomer->chain; rest >= 0; rest = rest / LETTERS - 1)
        residue.chain[--n_letters] = (char)('A' + rest % LETTERS);
    return residue;
}
