/* Columns are counted from 1, as in the wwPDB's format description, version 3.3. */
#include "formats/structure/hybrid36.h"
#include "formats/structure/pdb_header.h"
#include "molecule/elements.h"

#include <ctype.h>
#include <string.h>

enum { LAST_COORDINATE_COLUMN = 54, LAST_POINT = 50, AMBIGUOUS = -1 };

typedef struct pdb_reader {
    km_site_reader *sites;
    km_pdb_line line;
    km_pdb_header header;
    size_t previous_atom_length;
    bool previous_was_aligned;   /* that atom had the point of its z in column 51 */
    bool in_model, unterminated; /* the file's last line has no line end */
    bool promises_end;           /* there was a HEADER or MODEL, so the writer would have ended the atoms */
    km_map site_of_serial;       /* by model and serial number */
} pdb_reader;

static km_pdb_field columns(const pdb_reader *r, size_t first, size_t last)
{
    return km_pdb_columns(&r->line, first, last);
}

static bool is_record(const pdb_reader *r, const char *name) { return km_is_pdb_record(&r->line, name); }

static km_status read_position(const pdb_reader *r, km_vec3 *position, km_error *err)
{
    double *coordinate[] = {&position->x, &position->y, &position->z};
    for (size_t k = 0; k < 3; k++) {
        const size_t first = 31 + 8 * k;
        const km_pdb_field f = columns(r, first, first + 7);
        if (strpbrk(f.text, "eExX") || !km_parse_real(f.text, coordinate[k]))
            return km_fail(err, KM_ERR_INPUT, "columns %zu to %zu should hold the %c coordinate, but hold '%s'", first,
                           first + 7, "xyz"[k], f.text);
    }
    return KM_OK;
}

static km_status read_residue(const pdb_reader *r, km_residue *residue, km_error *err)
{
    /* CHARMM and GROMACS put a name's fourth letter in column 21; cctbx and gemmi put a chain's first of two there. */
    const bool long_chain =
        r->line.text[17] == ' ' && r->line.text[19] != ' ' && r->line.text[20] != ' ' && r->line.text[21] != ' ';
    km_copy_name(residue->name, columns(r, 18, long_chain ? 20 : 21).text);
    km_copy_name(residue->chain, columns(r, long_chain ? 21 : 22, 22).text);

    const bool fifth_digit = isdigit((unsigned char)r->line.text[26]);
    const km_pdb_field number = columns(r, 23, fifth_digit ? 27 : 26);
    if (!fifth_digit)
        residue->insertion_code = columns(r, 27, 27).text[0];
    if (!km_hybrid36_read(number.text, 4, &residue->number))
        return km_fail(err, KM_ERR_INPUT, "columns 23 to 26 should hold the residue's number, but hold '%s'",
                       number.text);
    return KM_OK;
}

/* As "2+", or as some programs write it, "+2". Old files number their lines in these columns. */
static signed char read_charge(const pdb_reader *r)
{
    const km_pdb_field f = columns(r, 79, 80);
    const int sign_at = isdigit((unsigned char)f.text[0]) ? 1 : 0;
    if (strlen(f.text) != 2 || !strchr("+-", f.text[sign_at]) || !isdigit((unsigned char)f.text[1 - sign_at]))
        return 0;
    return (signed char)((f.text[sign_at] == '-' ? -1 : 1) * (f.text[1 - sign_at] - '0'));
}

/* Some programs give all the locations of an atom one number, which then stands for the first. */
static void note_serial(pdb_reader *r, int site)
{
    int key[] = {r->sites->n_models, 0};
    if (!km_hybrid36_read(columns(r, 7, 11).text, 5, &key[1]))
        return;
    const km_site_label *labels = r->sites->labels;
    const int *known = km_map_find(&r->site_of_serial, key, sizeof key);
    if (known && !labels[site].is_kept)
        return;
    const bool repeated = known && (*known == AMBIGUOUS || labels[*known].is_kept);
    km_map_put(&r->site_of_serial, &r->sites->arena, key, sizeof key, repeated ? AMBIGUOUS : site);
}

static km_status read_atom(pdb_reader *r, km_error *err)
{
    km_atom_site site = {.label = {.location = columns(r, 17, 17).text[0], .model = r->sites->n_models},
                         .atom = {.element = km_element_from_symbol(columns(r, 77, 78).text),
                                  .occupancy = km_optional_real(columns(r, 55, 60).text),
                                  .b_factor = km_optional_real(columns(r, 61, 66).text),
                                  .charge = read_charge(r)}};
    km_copy_name(site.atom.name, columns(r, 13, 16).text);
    km_copy_name(site.label.segment_id, columns(r, 73, 76).text);
    KM_TRY(read_position(r, &site.angstroms, err));
    if (r->sites->only_positions)
        return km_add_site(r->sites, &site, err);
    KM_TRY(read_residue(r, &site.residue, err));
    if (!site.atom.name[0] || !site.residue.name[0])
        return km_fail(err, KM_ERR_INPUT, "the name of the atom (columns 13 to 16) or its residue (18 to 20) is blank");
    site.residue.is_hetero = is_record(r, "HETATM");
    km_copy_name(site.residue.segment, site.residue.chain);
    KM_TRY(km_add_site(r->sites, &site, err));
    note_serial(r, r->sites->all.n_atoms - 1);
    return KM_OK;
}

/* Whether the eight characters around this point are a number as "%8.3f" writes it. */
static bool is_coordinate(const char *point)
{
    return point[0] == '.' && strspn(point + 1, "0123456789") >= 3 && strspn(point - 4, " -0123456789") == 4;
}

/* What follows a lost character still reads as numbers, but the line is one shorter than the last, as is its z. */
static bool has_lost_a_character(const pdb_reader *r)
{
    const char *point = r->line.text + LAST_POINT - 1;
    return r->previous_was_aligned && r->line.length + 1 == r->previous_atom_length && is_coordinate(point) &&
           !isdigit((unsigned char)point[4]);
}

static km_status on_atom(pdb_reader *r, km_error *err)
{
    if (r->line.length < LAST_COORDINATE_COLUMN)
        return km_fail(
            err, KM_ERR_INPUT,
            "this atom's record stops before the end of its coordinates; the file may be cut short, so copy it again");
    if (strstr(r->line.text + LAST_COORDINATE_COLUMN, "ATOM  ") ||
        strstr(r->line.text + LAST_COORDINATE_COLUMN, "HETATM"))
        return km_fail(err, KM_ERR_INPUT, "two atoms' records have run together; give each a line of its own");
    if (!r->sites->skips_damage && has_lost_a_character(r))
        return km_fail(
            err, KM_ERR_INPUT,
            "this atom's record has lost a character, so its columns are shifted; mend it, or copy the file again");
    r->previous_was_aligned = r->line.text[LAST_POINT] == '.';
    r->previous_atom_length = r->line.length;
    r->sites->missing_end = r->promises_end ? "with no END" : NULL;
    r->sites->n_models += !r->in_model;
    r->in_model = true;
    return km_wants_model(r->sites, r->sites->n_models) ? read_atom(r, err) : KM_OK;
}

static int site_at_column(const pdb_reader *r, int model, size_t first)
{
    int key[] = {model, 0};
    if (!km_hybrid36_read(columns(r, first, first + 4).text, 5, &key[1]))
        return -1;
    const int *site = km_map_find(&r->site_of_serial, key, sizeof key);
    return site ? *site : -1;
}

/* Old files list hydrogen bonds and salt bridges after column 31. */
static km_status on_connection(pdb_reader *r, km_error *err)
{
    km_site_reader *sites = r->sites;
    for (int model = sites->wanted_model; model <= sites->n_models && km_wants_model(sites, model); model++) {
        const int from = site_at_column(r, model, 7);
        for (size_t first = 12; from >= 0 && first < 32; first += 5) {
            const int to = site_at_column(r, model, first);
            if (to >= 0 && !km_bond_sites(sites, from, to))
                return km_no_memory(err, "the bonds");
        }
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
    const size_t compared = r->line.length < 4 ? r->line.length : 4;
    const bool atom = strncmp(r->line.text, "ATOM", compared) == 0 || strncmp(r->line.text, "HETA", compared) == 0;
    return atom && r->line.length > 0 && r->line.length < r->previous_atom_length && r->line.length < 78;
}

/* A tab or a no-break space among an atom's fields, or a stray code before them, shifts the columns. */
static bool is_garbled_atom(const pdb_reader *r)
{
    size_t plain = 0;
    while (plain < LAST_COORDINATE_COLUMN && r->line.text[plain] >= ' ' && r->line.text[plain] <= '~')
        plain++;
    if (plain == LAST_COORDINATE_COLUMN || plain >= r->line.length)
        return false;
    return plain == 0 ? strstr(r->line.text, "ATOM") || strstr(r->line.text, "HETATM")
                      : is_record(r, "ATOM") || is_record(r, "HETATM");
}

/* Whether a line of another kind has, at any offset, an atom's columns 26 to 54: the end of a residue's number, blanks,
 * and three coordinates. A comment may quote an atom, but one that starts past column 60 has lost its line end. */
static bool hides_an_atom(const pdb_reader *r)
{
    enum { FIRST_POINT = 34, NUMBER_END = 25, LONGEST_PREFIX = 60 };
    const char *text = r->line.text;
    const bool may_quote =
        is_record(r, "REMARK") || is_record(r, "SIGATM") || is_record(r, "USER") || text[0] == '#' || text[0] == '!';
    for (size_t k = may_quote ? LONGEST_PREFIX + FIRST_POINT : FIRST_POINT - NUMBER_END; k + 20 <= r->line.length; k++)
        if (text[k] == '.' && is_coordinate(text + k) && is_coordinate(text + k + 8) && is_coordinate(text + k + 16) &&
            strncmp(text + k - 7, "   ", 3) == 0 && isalnum((unsigned char)text[k - (FIRST_POINT - NUMBER_END)]))
            return true;
    return false;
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
    if (!r->sites->skips_damage && hides_an_atom(r))
        return km_fail(err, KM_ERR_INPUT,
                       "this line holds an atom, but does not start with ATOM or HETATM; mend its start, or make it a "
                       "REMARK to leave the atom out");
    r->promises_end |= is_record(r, "HEADER") || is_record(r, "MODEL");
    if (r->line.length > 0 && !is_record(r, "ANISOU"))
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
    else if (r->sites->records)
        km_read_pdb_header(r->sites, &r->header, &r->line);
    return KM_OK;
}

km_status km_read_pdb_sites(km_site_reader *reader, km_error *err)
{
    const km_text *text = &reader->text;
    pdb_reader r = {.sites = reader, .unterminated = text->size > 0 && !strchr("\r\n", text->data[text->size - 1])};
    for (r.line.text = km_text_next_line(&reader->text); r.line.text; r.line.text = km_text_next_line(&reader->text)) {
        /* Skipping an indented atom would lose it in silence. */
        const char *indented = r.line.text + strspn(r.line.text, " \t");
        if (strncmp(indented, "ATOM ", 5) == 0 || strncmp(indented, "HETATM", 6) == 0)
            r.line.text = indented;
        for (r.line.length = strlen(r.line.text); r.line.length > 0 && r.line.text[r.line.length - 1] == ' ';)
            r.line.length--;
        KM_TRY(read_line(&r, err));
    }
    km_end_pdb_header(reader, &r.header);
    return KM_OK;
}
