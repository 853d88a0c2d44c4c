#include "formats/structure/amber.h"
#include "formats/structure/sections.h"
#include "formats/structure/sites.h"

#include <math.h>
#include <string.h>

static km_status read_numbers(km_text *text, int n_atoms, km_arena *arena, km_numbers *numbers, km_error *err)
{
    enum { FIELD_WIDTH = 12 };
    char *line = km_text_next_line(text) ? km_text_next_line(text) : NULL, *rest = NULL;
    const char *first_word = line ? strtok_r(line, " \t", &rest) : NULL;
    int count;
    if (!first_word || !km_parse_integer(first_word, &count))
        return km_fail(err, KM_ERR_INPUT,
                       "%s, line 2: this should start with the number of atoms, as in an Amber rst7 or inpcrd file",
                       text->path);
    if (count != n_atoms)
        return km_fail(err, KM_ERR_INPUT, "%s has %d atoms, but its prmtop has %d; give two files that belong together",
                       text->path, count, n_atoms);
    for (line = km_text_next_line(text); line; line = km_text_next_line(text))
        KM_TRY(km_read_fields(text, line, FIELD_WIDTH, arena, numbers, err));
    return KM_OK;
}

km_status km_read_rst7(const char *path, km_structure *s, const km_notes *notes, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    km_text text;
    km_numbers numbers = {0};
    const km_status status = km_text_read(path, KM_MAX_STRUCTURE_BYTES, &arena, &text, err);
    if (status != KM_OK && text.data && strncmp(text.data, "CDF", 3) == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "%s is a NetCDF restart; convert it to text with cpptraj, or write it with ntxo=1", path);
    KM_TRY(status);
    KM_TRY(read_numbers(&text, s->n_atoms, &arena, &numbers, err));

    /* Positions may be followed by as many velocities, and then by a box: its edges, and mostly its angles. */
    const int n = 3 * s->n_atoms;
    const bool has_velocities = numbers.count >= 2 * n && (n > 6 || numbers.count > n + 6);
    const int n_box = numbers.count - (has_velocities ? 2 * n : n);
    if (!numbers.values || (n_box != 0 && n_box != 3 && n_box != 6))
        return km_fail(err, KM_ERR_INPUT,
                       "%s, line %d: the file ends after %d numbers, which does not fit %d atoms; it may be cut short",
                       path, text.line, numbers.count, s->n_atoms);
    for (int k = 0; k < n; k++)
        if (fabs(numbers.values[k]) > KM_MAX_ANGSTROMS)
            return km_fail(err, KM_ERR_INPUT, "%s: atom %d has the coordinate %g, so the file is damaged", path,
                           k / 3 + 1, numbers.values[k]);
    const double *value = numbers.values;
    for (int i = 0; i < s->n_atoms; i++, value += 3)
        s->positions[i] = (km_vec3){value[0] / 10, value[1] / 10, value[2] / 10};
    double cell[6] = {0, 0, 0, 90, 90, 90};
    for (int k = 0; k < n_box; k++)
        cell[k] = numbers.values[numbers.count - n_box + k] / (k < 3 ? 10 : 1);
    km_structure_set_cell(s, cell);
    if (has_velocities)
        km_note(notes, KM_NOTE_INFO, "%s: its velocities are not used", path);
    return KM_OK;
}
