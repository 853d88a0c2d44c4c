#include "setup/sequence_entry.h"

#include "base/error.h"
#include "formats/fasta.h"
#include "molecule/residues/notation.h"
#include "molecule/residues/stems.h"

#include <ctype.h>
#include <string.h>

bool km_has_sequence(const km_molecule_def *entry)
{
    return entry->protein || entry->rna || entry->dna || entry->fasta;
}

km_status km_check_source(const km_molecule_def *entry, km_error *err)
{
    const char *const sources[] = {entry->structure, entry->protein, entry->rna, entry->dna,
                                   entry->fasta,     entry->prmtop,  entry->top};
    int count = entry->arrays != NULL;
    for (size_t k = 0; k < sizeof sources / sizeof *sources; k++)
        count += sources[k] != NULL;
    if (count != 1)
        return km_fail(
            err, KM_ERR_INPUT,
            "an entry of molecules needs %s of structure, protein, rna, dna, fasta, prmtop, top and arrays%s",
            count ? "just one" : "one", count ? "; give each an entry of its own" : "");
    if (entry->polymer && !entry->fasta)
        return km_fail(err, KM_ERR_INPUT, "polymer applies only together with fasta");
    if (entry->secondary && !km_has_sequence(entry))
        return km_fail(err, KM_ERR_INPUT, "secondary applies only to a protein that is built from its sequence");
    if (km_has_sequence(entry) && (entry->select || entry->model != 1))
        return km_fail(err, KM_ERR_INPUT, "select and model apply only to a structure; shorten the sequence instead");
    return KM_OK;
}

/* Such as GGU5. The numbers of a listing stand apart from its letters. */
static bool has_repeat_count(const char *text)
{
    for (; *text; text++)
        if (isalpha((unsigned char)text[0]) && isdigit((unsigned char)text[1]) && text[2] != '\'')
            return true;
    return false;
}

static bool goes_on_after_its_end(const char *text)
{
    for (const char *end = strstr(text, "3'"); end; end = strstr(end + 2, "3'"))
        if (isalpha((unsigned char)end[2 + strspn(end + 2, " \t\r\n")]))
            return true;
    return false;
}

static bool spells_residue_names(const km_sequence *sequence, const km_shapes *shapes)
{
    if (sequence->length < 6 || sequence->length % 3 != 0)
        return false;
    for (const km_monomer *m = sequence->monomers; m < sequence->monomers + sequence->length; m += 3)
        if (!km_find_shape(shapes, (const char[]){m[0].shape->letter, m[1].shape->letter, m[2].shape->letter, '\0'}))
            return false;
    return true;
}

/* Notations that are valid one-letter sequences too, but of another molecule. */
static void warn_of_notation(const char *text, const km_sequence *sequence, const km_shapes *shapes,
                             const km_notes *notes)
{
    const char *cause = NULL;
    if (has_repeat_count(text))
        cause = "its numbers are ignored, so write a repeat as in (GGU)5 or GG U5";
    else if (goes_on_after_its_end(text))
        cause = "the mark 3' does not end a chain, so put & between strands";
    else if (spells_residue_names(sequence, shapes))
        cause = "each letter is a residue, so put blanks between any three-letter names";
    if (cause)
        km_note(notes, KM_NOTE_WARNING, "the sequence \"%.40s\" has %d residue%s; %s", text, sequence->length,
                sequence->length > 1 ? "s" : "", cause);
}

static km_status read_letters(const char *text, km_polymer polymer, const km_shapes *shapes, const km_notes *notes,
                              km_sequence *out, km_error *err)
{
    const char *plain = km_plain_sequence(shapes, polymer, text, &out->arena);
    if (!plain)
        return km_no_memory(err, "the sequence");
    KM_TRY(km_sequence_append(out, shapes, polymer, plain, notes, err));
    if (plain == text)
        warn_of_notation(text, out, shapes, notes);
    else
        km_note(notes, KM_NOTE_INFO, "the sequence \"%.40s\" is read as %.60s%s", text, plain,
                strlen(plain) > 60 ? "..." : "");
    return KM_OK;
}

static km_status read_entry(const km_molecule_def *entry, bool is_calvados, const km_shapes *shapes,
                            const km_notes *notes, km_sequence *out, km_error *err)
{
    const char *const texts[KM_N_POLYMERS] = {entry->protein, entry->rna, entry->dna};
    for (km_polymer polymer = KM_PROTEIN; polymer < KM_N_POLYMERS; polymer++)
        if (texts[polymer])
            KM_TRY(read_letters(texts[polymer], polymer, shapes, notes, out, err));
    const km_fasta_def file = {.path = entry->fasta,
                               .polymer = entry->polymer,
                               .ignore_records = entry->ignore_records,
                               .r_is_nucleotide = is_calvados,
                               .notes = notes};
    if (entry->fasta)
        KM_TRY(km_read_fasta(&file, shapes, out, err));
    if (entry->pairs)
        KM_TRY(km_sequence_set_pairs(out, 0, entry->pairs, err));
    return entry->secondary ? km_sequence_set_secondary(out, 0, entry->secondary, err) : KM_OK;
}

km_status km_read_sequence_entry(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                 km_sequence *out, km_error *err)
{
    return read_entry(entry, false, shapes, notes, out, err);
}

km_status km_read_calvados_sequence(const km_molecule_def *entry, const km_shapes *shapes, const km_notes *notes,
                                    km_sequence *out, km_error *err)
{
    return read_entry(entry, true, shapes, notes, out, err);
}

bool km_pair_as_built(const km_structure *structure, int first, const km_sequence *sequence, int partner[])
{
    KM_SCRATCH km_arena scratch = {0};
    int *residue_of = KM_NEW(&scratch, int, sequence->length);
    for (int r = first, k = 0; residue_of && r < structure->n_residues; r++) {
        partner[r] = KM_UNPAIRED;
        if (structure->residues[r].kind != KM_RESIDUE_NUCLEIC)
            continue;
        while (sequence->monomers[k].polymer == KM_PROTEIN)
            k++;
        const int other = sequence->monomers[k].partner;
        if (other != KM_UNPAIRED && other < k) {
            partner[r] = residue_of[other];
            partner[residue_of[other]] = r;
        }
        residue_of[k++] = r;
    }
    return !scratch.failed;
}
