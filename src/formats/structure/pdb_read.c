/* Columns are counted from 1, as in the wwPDB's format description, version 3.3. */
#include "formats/structure/hybrid36.h"
#include "formats/structure/sites.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LAST_COORDINATE_COLUMN = 54, AMBIGUOUS = -1 };

typedef struct pdb_reader {
    km_site_reader *sites;
    const char *line;
    size_t length, previous_atom_length;
    bool in_model, unterminated; /* the file's last line has no line end */
    bool promises_end;           /* there was a HEADER or MODEL, so the writer would have ended the atoms */
    km_map atom_of_serial, bonds_seen;
} pdb_reader;

typedef struct field {
    char text[16];
} field;

static field columns(const pdb_reader *r, size_t first, size_t last)
{
    field f;
    km_copy_columns(r->line, r->length, first - 1, last + 1 - first, f.text);
    return f;
}

static bool is_record(const pdb_reader *r, const char *name)
{
    const size_t length = strlen(name);
    return strncasecmp(r->line, name, length) == 0 && (length == 6 || !isalpha((unsigned char)r->line[length]));
}

static km_status read_position(const pdb_reader *r, km_vec3 *position, km_error *err)
{
    double *coordinate[] = {&position->x, &position->y, &position->z};
    for (size_t k = 0; k < 3; k++) {
        const size_t first = 31 + 8 * k;
        const field f = columns(r, first, first + 7);
        if (strpbrk(f.text, "eExX") || !km_parse_real(f.text, coordinate[k]))
            return km_fail(err, KM_ERR_INPUT, "columns %zu to %zu should hold the %c coordinate, but hold '%s'", first,
                           first + 7, "xyz"[k], f.text);
    }
    return KM_OK;
}

static km_status read_residue(const pdb_reader *r, km_residue *residue, km_error *err)
{
    /* CHARMM and GROMACS put a name's fourth letter in column 21; cctbx and gemmi put a chain's first of two there. */
    const bool long_chain = r->line[17] == ' ' && r->line[19] != ' ' && r->line[20] != ' ' && r->line[21] != ' ';
    km_copy_name(residue->name, columns(r, 18, long_chain ? 20 : 21).text);
    km_copy_name(residue->chain, columns(r, long_chain ? 21 : 22, 22).text);

    const bool fifth_digit = isdigit((unsigned char)r->line[26]);
    const field number = columns(r, 23, fifth_digit ? 27 : 26);
    if (!fifth_digit)
        residue->insertion_code = columns(r, 27, 27).text[0];
    if (!km_hybrid36_read(number.text, 4, &residue->number))
        return km_fail(err, KM_ERR_INPUT, "columns 23 to 26 should hold the residue's number, but hold '%s'",
                       number.text);
    return KM_OK;
}

static km_status read_atom(pdb_reader *r, km_error *err)
{
    km_atom_site site = {.location = columns(r, 17, 17).text[0],
                         .element = km_element_from_symbol(columns(r, 77, 78).text)};
    km_copy_name(site.name, columns(r, 13, 16).text);
    km_copy_name(site.segment, columns(r, 73, 76).text);
    KM_TRY(read_position(r, &site.angstroms, err));
    if (r->sites->only_positions)
        return km_add_site(r->sites, &site, err);
    KM_TRY(read_residue(r, &site.residue, err));
    if (!site.name[0] || !site.residue.name[0])
        return km_fail(err, KM_ERR_INPUT, "the name of the atom (columns 13 to 16) or its residue (18 to 20) is blank");

    const int atom = r->sites->structure->n_atoms;
    KM_TRY(km_add_site(r->sites, &site, err));
    int serial;
    if (r->sites->structure->n_atoms > atom && km_hybrid36_read(columns(r, 7, 11).text, 5, &serial)) {
        const bool repeated = km_map_find(&r->atom_of_serial, &serial, sizeof serial) != NULL;
        km_map_put(&r->atom_of_serial, &r->sites->arena, &serial, sizeof serial, repeated ? AMBIGUOUS : atom);
    }
    return KM_OK;
}

static km_status on_atom(pdb_reader *r, km_error *err)
{
    if (r->length < LAST_COORDINATE_COLUMN)
        return km_fail(
            err, KM_ERR_INPUT,
            "this atom's record stops before the end of its coordinates; the file may be cut short, so copy it again");
    if (strstr(r->line + LAST_COORDINATE_COLUMN, "ATOM  ") || strstr(r->line + LAST_COORDINATE_COLUMN, "HETATM"))
        return km_fail(err, KM_ERR_INPUT, "two atoms' records have run together; give each a line of its own");
    r->previous_atom_length = r->length;
    r->sites->missing_end = r->promises_end ? "with no END" : NULL;
    r->sites->n_models += !r->in_model;
    r->in_model = true;
    return r->sites->n_models == r->sites->wanted_model ? read_atom(r, err) : KM_OK;
}

static int atom_at_column(const pdb_reader *r, size_t first)
{
    int serial;
    if (!km_hybrid36_read(columns(r, first, first + 4).text, 5, &serial))
        return -1;
    const int *atom = km_map_find(&r->atom_of_serial, &serial, sizeof serial);
    return atom ? *atom : -1;
}

/* Old files list hydrogen bonds and salt bridges after column 31. */
static km_status on_connection(pdb_reader *r, km_error *err)
{
    const int from = atom_at_column(r, 7);
    for (size_t first = 12; from >= 0 && first < 32; first += 5) {
        const int to = atom_at_column(r, first), pair[] = {from < to ? from : to, from < to ? to : from};
        if (to < 0 || to == from || km_map_find(&r->bonds_seen, pair, sizeof pair))
            continue;
        if (!km_map_put(&r->bonds_seen, &r->sites->arena, pair, sizeof pair, 0) ||
            !km_structure_add_bond(r->sites->structure, pair[0], pair[1]))
            return km_no_memory(err, "the bonds");
    }
    return KM_OK;
}

/* A cell that cannot be read is no cell; a method that needs one then asks for it. */
static void on_cell(const pdb_reader *r)
{
    static const size_t starts[] = {7, 16, 25, 34, 41, 48, 55};
    double cell[6];
    for (int k = 0; k < 6; k++)
        if (!km_parse_real(columns(r, starts[k], starts[k + 1] - 1).text, &cell[k]))
            return;
    km_set_cell_in_angstroms(r->sites, cell);
}

static bool ends_inside_an_atom(const pdb_reader *r)
{
    if (!r->unterminated || r->sites->text.cursor < r->sites->text.size || !r->in_model)
        return false;
    const size_t compared = r->length < 4 ? r->length : 4;
    const bool atom = strncmp(r->line, "ATOM", compared) == 0 || strncmp(r->line, "HETA", compared) == 0;
    return atom && r->length > 0 && r->length < r->previous_atom_length && r->length < 78;
}

/* A tab or a no-break space among an atom's fields, or a stray code before them, shifts the columns. */
static bool is_garbled_atom(const pdb_reader *r)
{
    size_t plain = 0;
    while (plain < LAST_COORDINATE_COLUMN && r->line[plain] >= ' ' && r->line[plain] <= '~')
        plain++;
    if (plain == LAST_COORDINATE_COLUMN || plain >= r->length)
        return false;
    return plain == 0 ? strstr(r->line, "ATOM") || strstr(r->line, "HETATM")
                      : is_record(r, "ATOM") || is_record(r, "HETATM");
}

static km_status read_line(pdb_reader *r, km_error *err)
{
    if (is_garbled_atom(r))
        return km_fail(err, KM_ERR_INPUT,
                       "this atom's record holds a tab, a control code or a character that is not ASCII; PDB's columns "
                       "need plain spaces");
    if (ends_inside_an_atom(r))
        return km_fail(err, KM_ERR_INPUT, "the file ends inside this atom's record; it is cut short, so copy it again");
    if (is_record(r, "ATOM") || is_record(r, "HETATM"))
        return on_atom(r, err);
    r->promises_end |= is_record(r, "HEADER") || is_record(r, "MODEL");
    if (r->length > 0 && !is_record(r, "ANISOU"))
        r->sites->missing_end = NULL;
    if (is_record(r, "CONECT"))
        return on_connection(r, err);
    if (is_record(r, "TER"))
        r->sites->chain_ended = true;
    else if (is_record(r, "MODEL") || is_record(r, "ENDMDL") || is_record(r, "END"))
        r->in_model = false;
    else if (is_record(r, "CRYST1") && r->sites->n_models + !r->in_model <= r->sites->wanted_model)
        on_cell(r);
    else if (is_record(r, "MODRES"))
        km_add_parent(r->sites, columns(r, 13, 15).text, columns(r, 25, 27).text);
    return KM_OK;
}

km_status km_read_pdb_sites(km_site_reader *reader, km_error *err)
{
    const km_text *text = &reader->text;
    pdb_reader r = {.sites = reader, .unterminated = text->size > 0 && !strchr("\r\n", text->data[text->size - 1])};
    for (r.line = km_text_next_line(&reader->text); r.line; r.line = km_text_next_line(&reader->text)) {
        /* Skipping an indented atom would lose it in silence. */
        const char *indented = r.line + strspn(r.line, " \t");
        if (strncmp(indented, "ATOM ", 5) == 0 || strncmp(indented, "HETATM", 6) == 0)
            r.line = indented;
        for (r.length = strlen(r.line); r.length > 0 && r.line[r.length - 1] == ' ';)
            r.length--;
        KM_TRY(read_line(&r, err));
    }
    return KM_OK;
}
