/* GROMACS's coordinate files. */
#include "base/text/words.h"
#include "formats/structure/files.h"
#include "formats/structure/sites.h"
#include "formats/structure/writers.h"

#include <math.h>
#include <string.h>

enum { NAME_AT = 10, NAME_WIDTH = 5, POSITION_AT = 20, WIDEST = 30 };

static km_status cut_short(const km_text *text, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT, "%s ends at line %d, before its box; it may be cut short", text->path,
                   text->line);
}

/* The numbers may have any precision. Their width is the distance between two decimal points. */
static size_t width_of_numbers(const char *line)
{
    const char *first = strlen(line) > POSITION_AT ? strchr(line + POSITION_AT, '.') : NULL;
    const char *second = first ? strchr(first + 1, '.') : NULL;
    return second && second - first <= WIDEST ? (size_t)(second - first) : 8;
}

/* The numbers wrap at 100,000, and GROMACS reads one that is damaged as 0. */
static bool add_residue(const char *line, km_structure *out)
{
    km_residue residue = {0};
    char field[NAME_WIDTH + 1];
    km_copy_columns(line, strlen(line), 0, NAME_WIDTH, field);
    if (!km_parse_integer(field, &residue.number))
        residue.number = 0;
    km_copy_columns(line, strlen(line), NAME_WIDTH, NAME_WIDTH, field);
    km_copy_name(residue.name, field);
    return km_structure_add_residue(out, residue);
}

static km_status read_atom(const km_text *text, const char *line, size_t width, km_structure *out, km_error *err)
{
    const size_t length = strlen(line);
    char field[WIDEST + 1];
    double x[3];
    for (size_t k = 0; k < 3; k++) {
        const size_t start = POSITION_AT + k * width;
        km_copy_columns(line, length, start, width, field);
        if (length < start + width || !km_parse_real(field, &x[k]) || fabs(x[k]) > KM_MAX_ANGSTROMS / 10.0)
            return km_fail(err, KM_ERR_INPUT,
                           "%s, line %d: columns %zu to %zu hold no coordinate; check them, and the count on line 2",
                           text->path, text->line, start + 1, start + width);
    }
    km_copy_columns(line, length, NAME_AT, NAME_WIDTH, field);
    return km_structure_add_atom(out, field, 0, (km_vec3){x[0], x[1], x[2]}) ? KM_OK : km_no_memory(err, text->path);
}

static km_status read_box(km_text *text, km_structure *out, km_error *err)
{
    km_line_words words;
    if (!km_text_next_words(text, &words))
        return cut_short(text, err);
    double v[9] = {0};
    bool is_box = words.count == 3 || words.count == 9;
    for (int k = 0; is_box && k < words.count; k++)
        is_box = km_parse_real(words.word[k], &v[k]);
    if (!is_box)
        return km_fail(err, KM_ERR_INPUT,
                       "%s, line %d: the box needs 3 or 9 numbers; check them, and the count on line 2", text->path,
                       text->line);
    out->box = (km_mat3){{{v[0], v[3], v[4]}, {v[5], v[1], v[6]}, {v[7], v[8], v[2]}}};
    out->has_box = v[0] != 0 || v[1] != 0 || v[2] != 0;
    return KM_OK;
}

static km_status read_frame(km_text *text, const km_notes *notes, km_structure *out, km_error *err)
{
    const char *line = km_text_next_line(text) ? km_text_next_line(text) : NULL;
    int count;
    if (!line || !km_parse_integer(line, &count) || count < 1)
        return km_fail(err, KM_ERR_INPUT, "%s, line 2: a .gro file has a title, and then its number of atoms",
                       text->path);
    const char *before = NULL;
    size_t width = 0;
    bool has_velocities = false;
    for (int i = 0; i < count; i++) {
        if (!(line = km_text_next_line(text)))
            return cut_short(text, err);
        width = i == 0 ? width_of_numbers(line) : width;
        if ((!before || strncmp(line, before, NAME_AT) != 0) && !add_residue(line, out))
            return km_no_memory(err, text->path);
        before = line;
        KM_TRY(read_atom(text, line, width, out, err));
        has_velocities = has_velocities || strpbrk(line + POSITION_AT + 3 * width, "123456789");
    }
    KM_TRY(read_box(text, out, err));
    if (has_velocities)
        km_note(notes, KM_NOTE_INFO, "%s: its velocities are not used", text->path);
    if (km_text_next_words(text, &(km_line_words){0}))
        km_note(notes, KM_NOTE_INFO, "%s: only its first frame is used", text->path);
    return KM_OK;
}

km_status km_read_gro(const char *path, const km_notes *notes, km_structure *out, km_error *err)
{
    km_arena scratch = {0};
    km_text text;
    km_status status = km_text_read(path, KM_MAX_STRUCTURE_BYTES, &scratch, &text, err);
    if (status == KM_OK)
        status = read_frame(&text, notes, out, err);
    km_arena_free(&scratch);
    return status;
}

/* Writing */

km_status km_check_gro_columns(const km_structure *s, const km_vec3 positions[], km_error *err)
{
    for (int i = 0; i < s->n_atoms; i++) {
        const km_vec3 p = positions[i];
        const bool fits = fmin(p.x, fmin(p.y, p.z)) > -999.9995 && fmax(p.x, fmax(p.y, p.z)) < 9999.9995;
        if (!fits || strlen(s->atoms[i].name) > NAME_WIDTH ||
            strlen(s->residues[s->atoms[i].residue].name) > NAME_WIDTH)
            return km_fail(err, KM_ERR_INPUT, "the %s of %s overflow the columns of a .gro file",
                           fits ? "names" : "coordinates", km_atom_label(s, i).text);
    }
    return KM_OK;
}

/* The format has no chains or insertion codes, and readers start a residue only where the number changes. */
void km_write_gro_frame(gzFile file, const km_structure *s, const km_vec3 positions[], const km_mat3 *box, double time)
{
    enum { WRAP = 100000 };
    gzprintf(file, "Written by kinemol %s", km_version());
    if (!isnan(time))
        gzprintf(file, " t= %.5f", time);
    gzprintf(file, "\n%5d\n", s->n_atoms);
    bool renumbers = false;
    for (int r = 0; r < s->n_residues; r++)
        renumbers |= s->residues[r].number < -9999 || (r > 0 && s->residues[r].number == s->residues[r - 1].number);
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue *r = &s->residues[s->atoms[i].residue];
        gzprintf(file, "%5d%-5s%5s%5d%8.3f%8.3f%8.3f\n", (renumbers ? s->atoms[i].residue + 1 : r->number) % WRAP,
                 r->name, s->atoms[i].name, (i + 1) % WRAP, positions[i].x, positions[i].y, positions[i].z);
    }
    const km_vec3 *v = (box ? box : &(km_mat3){0})->row;
    gzprintf(file, " %9.5f %9.5f %9.5f", v[0].x, v[1].y, v[2].z);
    if (v[1].x != 0 || v[2].x != 0 || v[2].y != 0)
        gzprintf(file, " %9.5f %9.5f %9.5f %9.5f %9.5f %9.5f", v[0].y, v[0].z, v[1].x, v[1].z, v[2].x, v[2].y);
    gzputc(file, '\n');
}
