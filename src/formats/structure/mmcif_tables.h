/* The categories of an mmCIF file that describe its atoms. They may come in any order, so they are kept to its end. */
#ifndef KM_FORMATS_STRUCTURE_MMCIF_TABLES_H
#define KM_FORMATS_STRUCTURE_MMCIF_TABLES_H

#include "formats/structure/cif.h"
#include "formats/structure/sites.h"

typedef enum km_mmcif_category {
    KM_STRUCT_CONN,
    KM_POLY_SEQ_SCHEME,
    KM_ENTITY_POLY_SEQ,
    KM_CHEM_COMP,
    KM_CHEM_COMP_ATOM,
    KM_CHEM_COMP_BOND,
    KM_CHEM_COMP_DESCRIPTOR,
    KM_ASSEMBLY_GEN,
    KM_OPER_LIST,
    KM_N_CATEGORIES
} km_mmcif_category;

typedef struct km_mmcif_tables {
    km_cif_table of[KM_N_CATEGORIES];
} km_mmcif_tables;

/* The table of a tag's category, or NULL if that is none of these. */
km_cif_table *km_mmcif_table_of(km_mmcif_tables *tables, const char *tag);

/* Gives the reader its links, sequences, components and assemblies. */
void km_read_mmcif_tables(km_site_reader *reader, const km_mmcif_tables *tables);

void km_read_mmcif_assemblies(km_site_reader *reader, const km_cif_table *generators, const km_cif_table *operators);

#endif
