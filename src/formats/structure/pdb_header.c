#include "formats/structure/pdb_header.h"

#include "formats/structure/hybrid36.h"

#include <stdio.h>

/* Links */

/* `name_at` is the first column of the residue's name, and `number_at` that of its number. */
static bool read_linked_residue(const km_pdb_line *line, size_t name_at, size_t number_at, km_link_end *end)
{
    km_copy_name(end->residue_name, km_pdb_columns(line, name_at, name_at + 2).text);
    km_copy_name(end->chain, km_pdb_columns(line, name_at + 3, name_at + 4).text);
    end->insertion_code = km_pdb_columns(line, number_at + 4, number_at + 4).text[0];
    end->has_number = km_hybrid36_read(km_pdb_columns(line, number_at, number_at + 3).text, 4, &end->number);
    return end->has_number && end->residue_name[0];
}

/* A blank operator is the identity, 1555. */
static bool leads_to_mate(const km_pdb_line *line)
{
    int codes[2];
    for (size_t k = 0; k < 2; k++)
        if (!km_parse_integer(km_pdb_columns(line, 60 + 7 * k, 65 + 7 * k).text, &codes[k]))
            codes[k] = 1555;
    return codes[0] != codes[1];
}

static void read_disulfide(km_site_reader *reader, const km_pdb_line *line)
{
    km_declared_link link = {.ends = {{.name = "SG"}, {.name = "SG"}}, .is_to_mate = leads_to_mate(line)};
    if (read_linked_residue(line, 12, 18, &link.ends[0]) && read_linked_residue(line, 26, 32, &link.ends[1]))
        km_add_link(reader, &link);
    else
        km_pass_over_record(reader, reader->text.line);
}

static void read_link(km_site_reader *reader, const km_pdb_line *line)
{
    km_declared_link link = {.is_to_mate = leads_to_mate(line)};
    for (size_t k = 0; k < 2; k++) {
        km_copy_name(link.ends[k].name, km_pdb_columns(line, 13 + 30 * k, 16 + 30 * k).text);
        link.ends[k].location = km_pdb_columns(line, 17 + 30 * k, 17 + 30 * k).text[0];
        if (!read_linked_residue(line, 18 + 30 * k, 23 + 30 * k, &link.ends[k])) {
            km_pass_over_record(reader, reader->text.line);
            return;
        }
    }
    km_add_link(reader, &link);
}

/* Sequences and formulas */

enum { PER_LINE = 13, FIRST_NAME = 20 };

/* Each name has three columns, and then a blank. */
static bool has_names_in_columns(const km_pdb_line *line)
{
    for (size_t k = 0; k < 4 * (size_t)PER_LINE && FIRST_NAME - 1 + k < line->length; k++) {
        const unsigned char c = (unsigned char)line->text[FIRST_NAME - 1 + k];
        if (c != ' ' && (k % 4 == 3 || c < ' ' || c > '~'))
            return false;
    }
    return true;
}

static void read_sequence(km_site_reader *reader, const km_pdb_line *line)
{
    km_listed_sequence *sequence = km_add_sequence(reader, KM_CHAIN_SEQUENCE, km_pdb_columns(line, 11, 12).text);
    int serial;
    if (!sequence || sequence->is_damaged)
        return;
    const bool has_serial = km_parse_integer(km_pdb_columns(line, 7, 10).text, &serial);
    if (has_serial && serial >= 1 && serial - 1 < (sequence->length + PER_LINE - 1) / PER_LINE)
        return; /* the header is repeated, as for each model */
    if (!has_serial || !has_names_in_columns(line) || sequence->length % PER_LINE != 0 ||
        serial != sequence->length / PER_LINE + 1) {
        sequence->is_damaged = true;
        km_pass_over_record(reader, reader->text.line);
        return;
    }
    for (size_t first = FIRST_NAME; first < FIRST_NAME + 4 * PER_LINE; first += 4) {
        km_listed_residue residue = {0};
        km_copy_name(residue.name, km_pdb_columns(line, first, first + 2).text);
        if (residue.name[0])
            km_extend_sequence(reader, sequence, residue);
    }
}

static void read_unobserved(km_site_reader *reader, km_pdb_header *header, const km_pdb_line *line)
{
    km_listed_residue residue = {.insertion_code = km_pdb_columns(line, 27, 27).text[0], .has_number = true};
    km_copy_name(residue.name, km_pdb_columns(line, 16, 18).text);
    header->lists_unobserved |= strstr(line->text, "RES C SS") != NULL;
    int model;
    if (!header->lists_unobserved || !km_parse_integer(km_pdb_columns(line, 22, 26).text, &residue.number) ||
        (km_parse_integer(km_pdb_columns(line, 11, 14).text, &model) && model != reader->wanted_model))
        return;
    km_listed_sequence *list = km_add_sequence(reader, KM_UNOBSERVED, km_pdb_columns(line, 19, 20).text);
    if (list)
        km_extend_sequence(reader, list, residue);
}

static void read_formula(km_site_reader *reader, km_pdb_header *header, const km_pdb_line *line)
{
    const bool continues = km_pdb_columns(line, 17, 18).text[0] != '\0';
    const size_t used = continues ? strlen(header->formula) : 0;
    snprintf(header->formula + used, sizeof header->formula - used, " %s", km_pdb_columns(line, 20, 70).text);
    km_component *component = km_add_component(reader->records, km_pdb_columns(line, 13, 15).text);
    if (component)
        km_set_formula(component, header->formula);
}

/* Assemblies */

static void end_operator(km_site_reader *reader, km_pdb_header *header)
{
    if (header->assembly && header->n_rows > 0)
        km_set_assembly_fault(reader->records, header->assembly, header->row_line, "BIOMT lacks a row");
    header->n_rows = 0;
}

/* "BIOMT2   1  0.000000  1.000000  0.000000        0.00000". Programs space these freely. */
static bool read_matrix_row(const char *text, int row, km_pose *matrix)
{
    double values[5];
    if (text[5] != '1' + row)
        return false;
    text += 6;
    for (int k = 0; k < 5; k++) {
        char word[32];
        text += strspn(text, " ");
        const size_t length = *text ? 1 + strcspn(text + 1, " -") : 0;
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        if (!km_parse_real(word, &values[k]))
            return false;
        text += length;
    }
    matrix->R.row[row] = (km_vec3){values[1], values[2], values[3]};
    *(row == 0 ? &matrix->p.x : row == 1 ? &matrix->p.y : &matrix->p.z) = values[4] / 10;
    return true;
}

static void read_operator(km_site_reader *reader, km_pdb_header *header, const char *text)
{
    km_biological_assembly *assembly = header->assembly;
    header->row_line = reader->text.line;
    if (assembly->n_parts == 0 || !read_matrix_row(text, header->n_rows, &header->matrix)) {
        km_set_assembly_fault(reader->records, assembly, reader->text.line,
                              assembly->n_parts ? "BIOMT is damaged or out of order"
                                                : "BIOMT follows no list of chains");
        return;
    }
    if (++header->n_rows < 3)
        return;
    header->n_rows = 0;
    km_assembly_part *part = &assembly->parts[assembly->n_parts - 1];
    if (KM_RESERVE(&reader->records->arena, part->operators, part->n_operators + 1))
        part->operators[part->n_operators++] = header->matrix;
}

static void read_chains(km_site_reader *reader, km_biological_assembly *assembly, const char *list)
{
    km_assembly_part *part = assembly->n_parts > 0 ? &assembly->parts[assembly->n_parts - 1] : NULL;
    if (!part || part->n_operators > 0)
        part = km_add_assembly_part(reader->records, assembly);
    if (!part || !km_add_segments(reader->records, part, list))
        return;
    for (int k = part->n_segments - 1; k >= 0 && strcmp(part->segments[k], "NULL") == 0; k--)
        km_copy_name(part->segments[k], ""); /* the blank chain */
}

static void read_assembly(km_site_reader *reader, km_pdb_header *header, const km_pdb_line *line)
{
    const km_pdb_field field = km_pdb_columns(line, 11, 80);
    const char *text = field.text, *chains = strstr(text, "CHAINS:");
    if (strncmp(text, "BIOMOLECULE:", 12) == 0) {
        int number;
        end_operator(reader, header);
        const int n_before = reader->records->n_assemblies;
        const bool is_read = km_parse_integer(text + 12, &number) && number > 0;
        header->assembly = is_read ? km_add_assembly(reader, number) : NULL;
        if (reader->records->n_assemblies == n_before) /* a repeated header says nothing new */
            header->assembly = NULL;
        if (!is_read)
            km_pass_over_record(reader, reader->text.line);
    } else if (header->assembly && chains) {
        end_operator(reader, header);
        read_chains(reader, header->assembly, chains + 7);
    } else if (header->assembly && strncmp(text, "BIOMT", 5) == 0) {
        read_operator(reader, header, text);
    }
}

void km_read_pdb_header(km_site_reader *reader, km_pdb_header *header, const km_pdb_line *line)
{
    if (strncmp(line->text, "REMARK 350", 10) == 0)
        read_assembly(reader, header, line);
    else if (strncmp(line->text, "REMARK 465", 10) == 0)
        read_unobserved(reader, header, line);
    else if (km_is_pdb_record(line, "SEQRES"))
        read_sequence(reader, line);
    else if (km_is_pdb_record(line, "FORMUL"))
        read_formula(reader, header, line);
    else if (km_is_pdb_record(line, "SSBOND"))
        read_disulfide(reader, line);
    else if (km_is_pdb_record(line, "LINK") || km_is_pdb_record(line, "LINKR")) /* the second is Refmac's */
        read_link(reader, line);
}

void km_end_pdb_header(km_site_reader *reader, km_pdb_header *header) { end_operator(reader, header); }
