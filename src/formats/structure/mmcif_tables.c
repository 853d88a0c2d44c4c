#include "formats/structure/mmcif_tables.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

km_cif_table *km_mmcif_table_of(km_mmcif_tables *tables, const char *tag)
{
    static const char *const names[KM_N_CATEGORIES] = {[KM_STRUCT_CONN] = "_struct_conn.",
                                                       [KM_POLY_SEQ_SCHEME] = "_pdbx_poly_seq_scheme.",
                                                       [KM_ENTITY_POLY_SEQ] = "_entity_poly_seq.",
                                                       [KM_CHEM_COMP] = "_chem_comp.",
                                                       [KM_CHEM_COMP_ATOM] = "_chem_comp_atom.",
                                                       [KM_CHEM_COMP_BOND] = "_chem_comp_bond.",
                                                       [KM_CHEM_COMP_DESCRIPTOR] = "_pdbx_chem_comp_descriptor.",
                                                       [KM_ASSEMBLY_GEN] = "_pdbx_struct_assembly_gen.",
                                                       [KM_OPER_LIST] = "_pdbx_struct_oper_list."};
    for (int k = 0; k < KM_N_CATEGORIES; k++)
        if (strncasecmp(tag, names[k], strlen(names[k])) == 0)
            return &tables->of[k];
    return NULL;
}

static const char *either(const char *preferred, const char *fallback) { return preferred[0] ? preferred : fallback; }

/* Links */

/* The item of one partner, such as ptnr1_auth_seq_id or pdbx_ptnr2_PDB_ins_code. */
static const char *partner_item(km_cif_row row, int end, const char *prefix, const char *name)
{
    char item[48];
    snprintf(item, sizeof item, "%sptnr%d_%s", prefix, end + 1, name);
    return km_cif_text(row, item);
}

static const char *authors_or_label(km_cif_row row, int end, const char *authors, const char *label)
{
    return either(partner_item(row, end, "", authors), partner_item(row, end, "", label));
}

static bool read_partner(km_cif_row row, int k, km_link_end *end)
{
    km_copy_name(end->name, authors_or_label(row, k, "auth_atom_id", "label_atom_id"));
    km_copy_name(end->residue_name, authors_or_label(row, k, "auth_comp_id", "label_comp_id"));
    km_copy_name(end->chain, partner_item(row, k, "", "auth_asym_id"));
    km_copy_name(end->segment_id, partner_item(row, k, "", "label_asym_id"));
    end->has_number = km_parse_integer(partner_item(row, k, "", "auth_seq_id"), &end->number);
    km_parse_integer(partner_item(row, k, "", "label_seq_id"), &end->place);
    end->insertion_code = partner_item(row, k, "pdbx_", "PDB_ins_code")[0];
    end->location = partner_item(row, k, "pdbx_", "label_alt_id")[0];
    return end->name[0] && end->residue_name[0] && (end->has_number || end->segment_id[0]);
}

static void read_connection(km_site_reader *reader, km_cif_row row)
{
    const char *type = km_cif_text(row, "conn_type_id");
    if (strcasecmp(type, "disulf") != 0 && strcasecmp(type, "metalc") != 0 && strncasecmp(type, "covale", 6) != 0)
        return;
    km_declared_link link = {.is_to_mate = strcmp(either(partner_item(row, 0, "", "symmetry"), "1_555"),
                                                  either(partner_item(row, 1, "", "symmetry"), "1_555")) != 0};
    if (read_partner(row, 0, &link.ends[0]) && read_partner(row, 1, &link.ends[1]))
        km_add_link(reader, &link);
    else
        km_pass_over_record(reader, km_cif_line(row));
}

/* Sequences */

/* Of the residues that share a place (microheterogeneity), the first stands for all. */
static void read_monomer(km_site_reader *reader, km_cif_row row, km_sequence_kind kind)
{
    const bool of_entity = kind == KM_ENTITY_SEQUENCE;
    km_listed_sequence *sequence = km_add_sequence(reader, kind, km_cif_text(row, of_entity ? "entity_id" : "asym_id"));
    km_listed_residue residue = {.insertion_code = km_cif_text(row, "pdb_ins_code")[0]};
    km_copy_name(residue.name, km_cif_text(row, "mon_id"));
    residue.has_number = km_parse_integer(km_cif_text(row, "pdb_seq_num"), &residue.number);
    int place;
    km_parse_integer(km_cif_text(row, of_entity ? "num" : "seq_id"), &place);
    if (!sequence)
        return;
    if (place == sequence->length + 1 && residue.name[0])
        km_extend_sequence(reader, sequence, residue);
    else if (place != sequence->length)
        sequence->is_damaged = true;
}

/* Components */

static void set_smiles(km_records *records, km_component *component, const char *smiles)
{
    char *copy = smiles[0] && !component->smiles ? km_arena_string(&records->arena, smiles) : NULL;
    if (!copy)
        return;
    char *end = copy; /* a long one is a text field, which may be folded */
    for (const char *c = smiles; *c; c++)
        if (!strchr(" \t\r\n", *c))
            *end++ = *c;
    *end = '\0';
    component->smiles = copy[0] ? copy : NULL;
}

static void read_component(km_records *records, km_cif_row row)
{
    km_component *component = km_add_component(records, km_cif_text(row, "id"));
    if (!component)
        return;
    km_set_formula(component, km_cif_text(row, "formula"));
    set_smiles(records, component, km_cif_text(row, "pdbx_smiles"));
}

static void read_descriptor(km_records *records, km_cif_row row)
{
    if (strncasecmp(km_cif_text(row, "type"), "SMILES", 6) != 0)
        return;
    km_component *component = km_add_component(records, km_cif_text(row, "comp_id"));
    if (component)
        set_smiles(records, component, km_cif_text(row, "descriptor"));
}

/* The atoms of all components, by name. The blank name marks a component whose table is damaged. */
typedef struct atom_key {
    char component[KM_NAME_SIZE], atom[KM_NAME_SIZE];
} atom_key;

static atom_key key_of(const km_component *component, const char *atom)
{
    atom_key key;
    km_copy_name(key.component, component->name);
    km_copy_name(key.atom, atom);
    return key;
}

static int find_atom(const km_map *atoms, const km_component *component, const char *name)
{
    const atom_key key = key_of(component, name);
    const int *found = km_map_find(atoms, &key, sizeof key);
    return found ? *found : -1;
}

/* Part of a table would be another molecule, so none of it is kept. */
static void discard_table(km_site_reader *reader, km_map *atoms, km_component *component, km_cif_row row)
{
    const atom_key mark = key_of(component, "");
    km_map_put(atoms, &reader->arena, &mark, sizeof mark, 0);
    component->table = (km_compound){0};
    km_pass_over_record(reader, km_cif_line(row));
}

static km_component *sound_component(km_site_reader *reader, const km_map *atoms, km_cif_row row)
{
    km_component *component = km_add_component(reader->records, km_cif_text(row, "comp_id"));
    return component && find_atom(atoms, component, "") < 0 ? component : NULL;
}

static void read_component_atom(km_site_reader *reader, km_map *atoms, km_cif_row row)
{
    km_component *component = sound_component(reader, atoms, row);
    if (!component)
        return;
    const char *symbol = km_cif_text(row, "type_symbol");
    km_compound_atom atom = {.element = km_element_from_symbol(symbol)};
    km_copy_name(atom.name, km_cif_text(row, "atom_id"));
    km_parse_integer(km_cif_text(row, "charge"), &atom.charge);
    const atom_key key = key_of(component, atom.name);
    if (!atom.name[0] || (!atom.element && strcmp(symbol, "X") != 0) || abs(atom.charge) > KM_MOST_FORMAL_CHARGE ||
        km_map_find(atoms, &key, sizeof key) || component->table.n_atoms == KM_MAX_RESIDUE_ATOMS)
        discard_table(reader, atoms, component, row);
    else if (km_compound_add_atom(&component->table, &reader->records->arena, atom))
        km_map_put(atoms, &reader->arena, &key, sizeof key, component->table.n_atoms - 1);
}

/* 0 if it is unknown. */
static int bond_order(const char *text)
{
    static const char *const words[] = {"sing", "doub", "trip", "arom", "delo"};
    for (int k = 0; k < (int)(sizeof words / sizeof *words); k++)
        if (strncasecmp(text, words[k], 4) == 0)
            return k < 3 ? k + 1 : KM_DELOCALIZED;
    return 0;
}

static void read_component_bond(km_site_reader *reader, km_map *atoms, km_cif_row row)
{
    km_component *component = sound_component(reader, atoms, row);
    if (!component || component->table.n_atoms == 0)
        return;
    const int a = find_atom(atoms, component, km_cif_text(row, "atom_id_1"));
    const int b = find_atom(atoms, component, km_cif_text(row, "atom_id_2"));
    const int order = bond_order(either(km_cif_text(row, "value_order"), km_cif_text(row, "type")));
    if (a < 0 || b < 0 || a == b || order == 0)
        discard_table(reader, atoms, component, row);
    else
        km_compound_add_bond(&component->table, &reader->records->arena, a, b, order);
}

static void read_components(km_site_reader *reader, const km_mmcif_tables *tables)
{
    km_records *records = reader->records;
    km_map atoms = {0};
    for (km_cif_row row = {&tables->of[KM_CHEM_COMP], 0}; km_cif_has_row(row); row.index++)
        read_component(records, row);
    for (km_cif_row row = {&tables->of[KM_CHEM_COMP_DESCRIPTOR], 0}; km_cif_has_row(row); row.index++)
        read_descriptor(records, row);
    for (km_cif_row row = {&tables->of[KM_CHEM_COMP_ATOM], 0}; km_cif_has_row(row); row.index++)
        read_component_atom(reader, &atoms, row);
    for (km_cif_row row = {&tables->of[KM_CHEM_COMP_BOND], 0}; km_cif_has_row(row); row.index++)
        read_component_bond(reader, &atoms, row);
    for (int k = 0; k < records->n_components; k++)
        if (records->components[k].table.n_atoms > 1 && records->components[k].table.n_bonds == 0)
            records->components[k].table = (km_compound){0};
}

void km_read_mmcif_tables(km_site_reader *reader, const km_mmcif_tables *tables)
{
    for (km_cif_row row = {&tables->of[KM_STRUCT_CONN], 0}; km_cif_has_row(row); row.index++)
        read_connection(reader, row);
    for (km_cif_row row = {&tables->of[KM_POLY_SEQ_SCHEME], 0}; km_cif_has_row(row); row.index++)
        read_monomer(reader, row, KM_CHAIN_SEQUENCE);
    for (km_cif_row row = {&tables->of[KM_ENTITY_POLY_SEQ], 0}; km_cif_has_row(row); row.index++)
        read_monomer(reader, row, KM_ENTITY_SEQUENCE);
    read_components(reader, tables);
    km_read_mmcif_assemblies(reader, &tables->of[KM_ASSEMBLY_GEN], &tables->of[KM_OPER_LIST]);
}
