/* What the header of a FASTA record says about it, in the conventions of the PDB and of structure predictors. */
#ifndef KM_FORMATS_FASTA_HEADER_H
#define KM_FORMATS_FASTA_HEADER_H

#include "molecule/residues/sequence.h"

typedef enum km_record_kind {
    KM_RECORD_SEQUENCE,
    KM_RECORD_SECONDARY, /* DSSP for the record before, with blanks for coil, as in the PDB's ss.txt */
    KM_RECORD_DISORDER,  /* which residues were not seen, as in its ss_dis.txt */
    KM_RECORD_LIGAND
} km_record_kind;

typedef struct km_fasta_header {
    km_record_kind kind;
    const char *ligand_word; /* such as "ccd" */
    km_polymer polymer;      /* KM_N_POLYMERS if it does not say */
    bool is_nucleic;         /* though it may not say which */
    int chains;              /* that have this sequence */
} km_fasta_header;

/* The line is without its >. An empty one says nothing. */
km_fasta_header km_read_fasta_header(const char *line);

#endif
