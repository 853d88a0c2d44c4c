/*     RCSB          >1BNA_1|Chains A, B|DNA (5'-D(*CP*GP...)-3')|
 *     pdb_seqres    >1bna_A mol:na length:12  DNA (5'-D(*CP*GP...)-3')
 *     ss.txt        >101M:A:secstr
 *     Boltz         >A|protein|alignment.a3m    >B|ccd
 *     Chai          >protein|name=receptor      >ligand|name=drug */
#include "formats/fasta_header.h"

#include <string.h>
#include <strings.h>

/* The text from the start of a field, counted from 0, to the line's end; empty if there is none. */
static const char *field_of(const char *line, int field)
{
    for (; field > 0 && *line; field--) {
        line += strcspn(line, "|");
        line += *line != '\0';
    }
    return line + strspn(line, " \t");
}

static bool starts_with(const char *text, const char *start) { return strncasecmp(text, start, strlen(start)) == 0; }

static bool is_last_word(const char *text, const char *word)
{
    if (!starts_with(text, word))
        return false;
    text += strlen(word);
    return strchr("|", text[strspn(text, " \t")]) != NULL;
}

static bool read_type(const char *field, km_fasta_header *header)
{
    static const char *const ligand_words[] = {"ccd", "smiles", "ligand", "glycan", NULL};
    for (const char *const *word = ligand_words; *word; word++)
        if (is_last_word(field, *word)) {
            header->kind = KM_RECORD_LIGAND;
            header->ligand_word = *word;
            return true;
        }
    for (km_polymer polymer = KM_PROTEIN; polymer < KM_N_POLYMERS; polymer++)
        if (is_last_word(field, km_polymer_name(polymer))) {
            header->polymer = polymer;
            return true;
        }
    return false;
}

/* A protein's name may start with DNA too, but not as the PDB names a strand. */
static km_polymer polymer_of_title(const char *title, bool is_nucleic)
{
    if (starts_with(title, "DNA (5'-") || starts_with(title, "5'-D(") || (is_nucleic && starts_with(title, "DNA ")))
        return KM_DNA;
    if (starts_with(title, "RNA (5'-") || starts_with(title, "5'-R(") || (is_nucleic && starts_with(title, "RNA ")))
        return KM_RNA;
    return KM_N_POLYMERS;
}

static void read_rcsb(const char *line, km_fasta_header *header)
{
    const char *chains = field_of(line, 1);
    if (!starts_with(chains, "Chain ") && !starts_with(chains, "Chains "))
        return;
    for (const char *c = chains; starts_with(chains, "Chains ") && *c && *c != '|'; c++)
        header->chains += *c == ',';
    header->polymer = polymer_of_title(field_of(line, 2), false);
}

static void read_seqres(const char *line, km_fasta_header *header)
{
    const char *mol = strstr(line, " mol:"), *length = strstr(line, " length:");
    if (mol && starts_with(mol, " mol:protein"))
        header->polymer = KM_PROTEIN;
    header->is_nucleic = mol && starts_with(mol, " mol:na");
    if (header->is_nucleic && length) {
        length += strlen(" length:");
        header->polymer = polymer_of_title(length + strspn(length, "0123456789 \t"), true);
    }
}

km_fasta_header km_read_fasta_header(const char *line)
{
    km_fasta_header header = {.polymer = KM_N_POLYMERS, .chains = 1};
    read_rcsb(line, &header);
    read_seqres(line, &header);
    if (strchr(line, '|') && !read_type(field_of(line, 0), &header))
        read_type(field_of(line, 1), &header);
    const char *last = strrchr(line, ':');
    if (last && is_last_word(last, ":secstr"))
        header.kind = KM_RECORD_SECONDARY;
    if (last && is_last_word(last, ":disorder"))
        header.kind = KM_RECORD_DISORDER;
    return header;
}
