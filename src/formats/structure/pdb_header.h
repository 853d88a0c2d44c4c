/* The records of a PDB file that describe its atoms: SSBOND, LINK, SEQRES, FORMUL, and REMARK 350 and 465. */
#ifndef KM_FORMATS_STRUCTURE_PDB_HEADER_H
#define KM_FORMATS_STRUCTURE_PDB_HEADER_H

#include "formats/structure/sites.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct km_pdb_line {
    const char *text;
    size_t length; /* without the blanks at its end */
} km_pdb_line;

typedef struct km_pdb_field {
    char text[81];
} km_pdb_field;

/* Columns are counted from 1, as in the wwPDB's format description, version 3.3. */
static inline km_pdb_field km_pdb_columns(const km_pdb_line *line, size_t first, size_t last)
{
    km_pdb_field field;
    km_copy_columns(line->text, line->length, first - 1, last + 1 - first, field.text);
    return field;
}

static inline bool km_is_pdb_record(const km_pdb_line *line, const char *name)
{
    const size_t length = strlen(name);
    return strncasecmp(line->text, name, length) == 0 && (length == 6 || !isalpha((unsigned char)line->text[length]));
}

/* What one line leaves for the next. Starts zeroed. */
typedef struct km_pdb_header {
    char formula[256];
    km_biological_assembly *assembly; /* the one being read, or NULL */
    int n_rows, row_line;             /* of the operator being read */
    km_pose matrix;
    bool lists_unobserved; /* REMARK 465 is past the heading of its table */
} km_pdb_header;

/* Takes any line, and ignores the other kinds. */
void km_read_pdb_header(km_site_reader *reader, km_pdb_header *header, const km_pdb_line *line);
void km_end_pdb_header(km_site_reader *reader, km_pdb_header *header);

#endif
