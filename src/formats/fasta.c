#include "formats/fasta.h"

#include "base/text/text.h"
#include "formats/fasta_header.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_BYTES = 16 << 20 };

typedef struct reader {
    const km_fasta_def *def;
    const km_shapes *shapes;
    km_sequence *sequence;
    km_polymer polymer; /* KM_N_POLYMERS if it is not given */
    km_text text;

    /* The record being read */
    int first_line; /* or 0 before the first */
    km_fasta_header header;
    char *letters, *pairs; /* its lines, joined */
    size_t n_letters, n_pairs;
    bool *starts_line; /* for each of the letters */
    bool has_energy;   /* its pairs ended in one, so they are whole */
    int n_others;      /* of the structures that followed them */

    /* The last sequence: its first monomer, and the length of its first line */
    int first_monomer;
    size_t width;
} reader;

static bool has_any(const char *text, const char *characters) { return strpbrk(text, characters) != NULL; }
static bool has_only(const char *text, const char *characters) { return text[strspn(text, characters)] == '\0'; }

/* Ambiguity codes such as N do not make a protein of a nucleic acid: those are refused by name later. */
static bool spells_protein(const char *letters, size_t length)
{
    size_t n_letters = 0, n_bases = 0;
    for (size_t k = 0; k < length; k++) {
        n_letters += isalpha((unsigned char)letters[k]) != 0;
        n_bases += strchr("ACGTUN", toupper((unsigned char)letters[k])) != NULL;
    }
    return 10 * n_bases < 9 * n_letters;
}

/* KM_N_POLYMERS if neither the user nor the header says. */
static km_polymer stated_polymer(const reader *r)
{
    return r->polymer != KM_N_POLYMERS ? r->polymer : r->header.polymer;
}

static km_polymer tell_polymer(const reader *r)
{
    if (stated_polymer(r) != KM_N_POLYMERS)
        return stated_polymer(r);
    km_polymer polymer = has_any(r->letters, "Tt") && !has_any(r->letters, "Uu") ? KM_DNA : KM_RNA;
    if (r->n_pairs == 0 && !r->header.is_nucleic && spells_protein(r->letters, strlen(r->letters)))
        polymer = KM_PROTEIN;
    km_note(r->def->notes, KM_NOTE_INFO, "%s, line %d: by its letters this is %s; if not, give `polymer`", r->text.path,
            r->first_line, km_polymer_name(polymer));
    return polymer;
}

/* Secondary structure */

static const char dssp_letters[] = "HGIEBPTSCL-.~";

/* Most of its letters are also amino acids. But its helices come in runs, and it has coil at both ends or else beside a
 * helix or a strand. */
static bool is_dssp(const char *text)
{
    if (!has_only(text, dssp_letters))
        return false;
    if (has_any(text, "-.~"))
        return true;
    for (const char *c = text + 1; *c; c++)
        if (strchr("HGI", *c) && c[-1] != *c && c[1] != *c)
            return false;
    if (strchr("CL", text[0]) && strchr("CL", text[strlen(text) - 1]))
        return true;
    return strstr(text, "CHHH") || strstr(text, "HHHC") || strstr(text, "CEEE") || strstr(text, "EEEC");
}

/* If the second half of a protein's lines are its DSSP, moves those to `pairs`, which it cannot need. */
static bool split_off_secondary(reader *r)
{
    const size_t half = r->n_letters / 2;
    const bool is_protein =
        stated_polymer(r) == KM_N_POLYMERS ? spells_protein(r->letters, half) : stated_polymer(r) == KM_PROTEIN;
    if (r->def->ignore_records || r->n_pairs > 0 || !is_protein || r->n_letters % 2 || half == 0 ||
        !r->starts_line[half] || !is_dssp(r->letters + half) || has_only(r->letters, dssp_letters))
        return false;
    memcpy(r->pairs, r->letters + half, half + 1);
    r->letters[half] = '\0';
    km_note(r->def->notes, KM_NOTE_INFO,
            "%s, line %d: the second half of this record is read as its secondary structure; if it is more residues, "
            "give `records: ignore`",
            r->text.path, r->first_line);
    return true;
}

/* A blank is coil, and an editor may have taken those off the end of a line. */
static km_status add_secondary_line(reader *r, const char *line, km_error *err)
{
    const int length = r->sequence->length - r->first_monomer;
    if (length == 0)
        return km_fail(err, KM_ERR_INPUT, "%s:%d: this secondary structure has no sequence before it", r->text.path,
                       r->text.line);
    for (size_t k = 0; *line || (k < r->width && r->n_letters < (size_t)length); k++, line += *line != '\0') {
        const bool is_coil = *line == '\0' || *line == ' ';
        if (!is_coil || r->n_letters < (size_t)length)
            r->letters[r->n_letters++] = (char)(is_coil ? '-' : *line);
    }
    return KM_OK;
}

static km_status add_secondary(reader *r, km_error *err)
{
    while (r->n_letters < (size_t)(r->sequence->length - r->first_monomer))
        r->letters[r->n_letters++] = '-';
    r->letters[r->n_letters] = '\0';
    if (r->n_letters == 0 || r->sequence->monomers[r->first_monomer].polymer != KM_PROTEIN)
        return KM_OK;
    return km_sequence_set_secondary(r->sequence, r->first_monomer, r->letters, err);
}

/* Records */

static km_status read_calvados_rna(reader *r, km_error *err)
{
    if (!r->def->r_is_nucleotide || r->def->ignore_records || !strchr(r->letters, 'r') ||
        stated_polymer(r) == KM_PROTEIN)
        return KM_OK;
    if (has_only(r->letters, "r \t")) {
        for (char *c = r->letters; (c = strchr(c, 'r')); c++)
            *c = 'U';
        r->header.polymer = KM_RNA;
        km_note(r->def->notes, KM_NOTE_INFO,
                "%s, line %d: CALVADOS writes a nucleotide as r, so this is poly-U; for arginine, write R",
                r->text.path, r->first_line);
    } else if (!has_any(r->letters, "acdefghiklmnpqstuvwy")) {
        return km_fail(err, KM_ERR_INPUT,
                       "CALVADOS writes a nucleotide as r, and a chain is all RNA or all protein; for "
                       "arginine, write R");
    }
    return KM_OK;
}

static km_status add_chains(reader *r, km_error *err)
{
    KM_TRY(read_calvados_rna(r, err));
    const bool has_secondary = split_off_secondary(r);
    const km_polymer polymer = tell_polymer(r);
    for (int chain = 0; chain < r->header.chains; chain++) {
        r->first_monomer = r->sequence->length;
        KM_TRY(km_sequence_append(r->sequence, r->shapes, polymer, r->letters, chain ? NULL : r->def->notes, err));
        if (has_secondary)
            KM_TRY(km_sequence_set_secondary(r->sequence, r->first_monomer, r->pairs, err));
        else if (r->n_pairs > 0)
            KM_TRY(km_sequence_set_pairs(r->sequence, r->first_monomer, r->pairs, err));
    }
    if (r->header.chains > 1)
        km_note(r->def->notes, KM_NOTE_INFO, "%s, line %d: by its header this record is %d chains", r->text.path,
                r->first_line, r->header.chains);
    return KM_OK;
}

static km_status add_record(reader *r, km_error *err)
{
    switch (r->header.kind) {
    case KM_RECORD_SEQUENCE:
        return add_chains(r, err);
    case KM_RECORD_SECONDARY:
        return add_secondary(r, err);
    case KM_RECORD_LIGAND:
        return km_fail(err, KM_ERR_INPUT,
                       "its header says %s, so it is no sequence; remove it, or give the predicted `structure`, which "
                       "has the ligand in its place",
                       r->header.ligand_word);
    default:
        return KM_OK;
    }
}

/* The next one starts with this header. */
static km_status finish_record(reader *r, const char *header, km_error *err)
{
    r->letters[r->n_letters] = r->pairs[r->n_pairs] = '\0';
    const km_status status = r->first_line > 0 ? add_record(r, err) : KM_OK;
    if (status != KM_OK)
        km_error_prefix(err, "%s, in the record at line %d: ", r->text.path, r->first_line);
    if (r->n_others > 0)
        km_note(r->def->notes, KM_NOTE_INFO, "%s, line %d: took the first of this record's %d structures", r->text.path,
                r->first_line, r->n_others + 1);
    r->has_energy = false;
    r->n_others = 0;
    memset(r->starts_line, false, r->n_letters + 1);
    r->n_letters = r->n_pairs = 0;
    r->first_line = r->text.line;
    r->header = km_read_fasta_header(r->def->ignore_records ? "" : header);
    return status;
}

/* Lines */

/* Folding programs end the line with an energy, such as " ( -4.20)". */
static size_t length_without_energy(const char *line)
{
    size_t length = strcspn(line, "0123456789");
    if (line[length] == '\0')
        return length;
    while (length > 0 && strchr("-+ \t", line[length - 1]))
        length--;
    const bool in_brackets = length > 1 && strchr("([{", line[length - 1]) && strchr(" \t", line[length - 2]);
    return length - in_brackets;
}

/* DSSP may have dots for coil. */
static bool is_dot_bracket(const reader *r, const char *line)
{
    if (*line == '.' && r->n_pairs == 0 && has_only(line, dssp_letters) &&
        spells_protein(r->letters, r->width < r->n_letters ? r->width : r->n_letters))
        return false;
    return !isalpha((unsigned char)*line) ? strchr(".()[]{}<", *line) != NULL : has_any(line, "()[]");
}

static void add_letters(reader *r, const char *line)
{
    size_t length = strlen(line);
    while (length > 0 && strchr(" \t", line[length - 1]))
        length--;
    if (r->n_letters == 0)
        r->width = length;
    r->starts_line[r->n_letters] = true;
    memcpy(r->letters + r->n_letters, line, length);
    r->n_letters += length;
}

/* What RNAfold prints beside sequences and structures, with -p, with --MEA or at a terminal. */
static bool is_remark(const char *line)
{
    static const char *const starts[] = {"frequency of mfe structure",
                                         "minimum free energy =",
                                         "free energy of ensemble",
                                         "ensemble diversity",
                                         "delta G binding",
                                         "length =",
                                         "Input string",
                                         "....,....1"};
    for (size_t k = 0; k < sizeof starts / sizeof *starts; k++)
        if (strncmp(line, starts[k], strlen(starts[k])) == 0)
            return true;
    return false;
}

static km_status read_line(reader *r, const char *line, km_error *err)
{
    if (r->header.kind == KM_RECORD_SECONDARY && *line != '>')
        return add_secondary_line(r, line, err);
    line += strspn(line, " \t");
    if (*line == '>')
        return finish_record(r, line + 1, err);
    if (r->header.kind != KM_RECORD_SEQUENCE || *line == '\0' || *line == ';' || *line == '#' || strcmp(line, "@") == 0)
        return KM_OK;
    if (is_remark(line)) {
        r->has_energy = r->n_pairs > 0;
        return KM_OK;
    }
    if (r->has_energy && strchr(".,|()[]{}<", *line)) {
        r->n_others++;
        return KM_OK;
    }
    const bool is_pairs = is_dot_bracket(r, line);
    if (r->first_line == 0 || (!is_pairs && r->n_pairs > 0))
        KM_TRY(finish_record(r, "", err));
    if (is_pairs) {
        const size_t length = length_without_energy(line);
        memcpy(r->pairs + r->n_pairs, line, length);
        r->n_pairs += length;
        r->has_energy = line[length] != '\0';
    } else {
        add_letters(r, line);
    }
    return KM_OK;
}

static km_status read_file(reader *r, km_arena *scratch, km_error *err)
{
    const char *path = r->def->path;
    KM_TRY(km_text_read(path, MAX_BYTES, scratch, &r->text, err));
    r->letters = KM_NEW(scratch, char, r->text.size + 1);
    r->pairs = KM_NEW(scratch, char, r->text.size + 1);
    r->starts_line = KM_NEW(scratch, bool, r->text.size + 1);
    if (scratch->failed)
        return km_no_memory(err, path);
    const int length_before = r->first_monomer = r->sequence->length;
    for (const char *line = km_text_next_line(&r->text); line; line = km_text_next_line(&r->text))
        KM_TRY(read_line(r, line, err));
    KM_TRY(finish_record(r, "", err));
    return r->sequence->length > length_before ? KM_OK : km_fail(err, KM_ERR_INPUT, "%s holds no sequence", path);
}

km_status km_read_fasta(const km_fasta_def *def, const km_shapes *shapes, km_sequence *sequence, km_error *err)
{
    reader r = {.def = def, .shapes = shapes, .sequence = sequence, .polymer = KM_N_POLYMERS};
    for (km_polymer kind = KM_PROTEIN; def->polymer && kind < KM_N_POLYMERS; kind++)
        if (strcasecmp(def->polymer, km_polymer_name(kind)) == 0)
            r.polymer = kind;
    if (def->polymer && r.polymer == KM_N_POLYMERS)
        return km_fail(err, KM_ERR_INPUT, "polymer is '%.40s'; give protein, rna or dna", def->polymer);
    KM_SCRATCH km_arena scratch = {0};
    return read_file(&r, &scratch, err);
}
