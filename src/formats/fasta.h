/* FASTA files, and Vienna files, which add a line of dot-bracket to each sequence. */
#ifndef KM_FORMATS_FASTA_H
#define KM_FORMATS_FASTA_H

#include "molecule/residues/sequence.h"

typedef struct km_fasta_def {
    const char *path;
    const char *polymer;  /* a name of km_polymer_name's; with NULL each record's header or letters tell */
    bool ignore_records;  /* takes nothing from the headers, and every line of letters as residues */
    bool r_is_nucleotide; /* as CALVADOS writes RNA */
    const km_notes *notes;
} km_fasta_def;

/* Adds the chains of every record. A note says what was inferred. */
km_status km_read_fasta(const km_fasta_def *def, const km_shapes *shapes, km_sequence *sequence, km_error *err);

#endif
