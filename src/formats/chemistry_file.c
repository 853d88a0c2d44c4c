#include "formats/chemistry_file.h"

#include "base/text/words.h"

#include <string.h>

enum { MAX_BYTES = 16 << 20 };

/* Each of these returns false for a line that makes no sense. */

static bool put_name(km_chemistry_tables *t, km_map *map, const char *name, int value)
{
    char key[KM_NAME_SIZE];
    km_copy_name(key, name);
    return km_map_put(map, &t->arena, key, sizeof key, value);
}

static bool on_additives(km_chemistry_tables *t, const km_line_words *line)
{
    for (int k = 1; k < line->count; k++)
        if (!put_name(t, &t->additives, line->word[k], 0))
            return false;
    return true;
}

static bool on_ion(km_chemistry_tables *t, const km_line_words *line)
{
    km_ion ion = {.element = km_element_from_symbol(line->word[2])};
    if (!ion.element || !km_parse_integer(line->word[3], &ion.charge) ||
        (line->count > 4 && !(line->count == 6 && km_parse_real(line->word[4], &ion.sigma) &&
                              km_parse_real(line->word[5], &ion.epsilon))) ||
        !KM_RESERVE(&t->arena, t->ions, t->n_ions + 1))
        return false;
    if (t->usual_charge[ion.element] == 0)
        t->usual_charge[ion.element] = ion.charge;
    t->ions[t->n_ions] = ion;
    return put_name(t, &t->ion_index, line->word[1], t->n_ions++);
}

static bool on_smiles(km_chemistry_tables *t, const km_line_words *line)
{
    if (!KM_RESERVE(&t->arena, t->smiles, t->n_smiles + 1))
        return false;
    t->smiles[t->n_smiles] = line->word[line->count - 1];
    for (int k = 1; k < line->count - 1; k++)
        if (!put_name(t, &t->smiles_index, line->word[k], t->n_smiles))
            return false;
    t->n_smiles++;
    return true;
}

static bool on_double_bonds(km_chemistry_tables *t, const km_line_words *line)
{
    for (int k = 2; k + 1 < line->count; k += 2) {
        if (!KM_RESERVE(&t->arena, t->double_bonds, t->n_double_bonds + 1))
            return false;
        km_double_bond *bond = &t->double_bonds[t->n_double_bonds++];
        km_copy_name(bond->where, line->word[1]);
        km_copy_name(bond->atom[0], line->word[k]);
        km_copy_name(bond->atom[1], line->word[k + 1]);
    }
    return line->count % 2 == 0;
}

static bool on_pattern(km_chemistry_tables *t, km_patterns *patterns, const km_line_words *line)
{
    km_figures figures = {.count = line->count - 2};
    for (int k = 0; k < figures.count; k++)
        if (k == KM_MOST_FIGURES || !km_parse_real(line->word[k + 2], &figures.value[k]))
            return false;
    if (!KM_RESERVE(&t->arena, patterns->smarts, patterns->count + 1) ||
        !KM_RESERVE(&t->arena, patterns->figures, patterns->count + 1))
        return false;
    patterns->smarts[patterns->count] = line->word[1];
    patterns->figures[patterns->count++] = figures;
    return true;
}

static bool read_line(km_chemistry_tables *t, const km_line_words *line)
{
    static const char *const pattern_words[KM_N_PATTERN_KINDS] = {"acid", "base",  "donor",  "atom",
                                                                  "bond", "angle", "proper", "improper"};
    static const struct {
        const char *word;
        int least_words;
        bool (*read)(km_chemistry_tables *t, const km_line_words *line);
    } kinds[] = {
        {"additive", 2, on_additives}, {"ion", 4, on_ion}, {"smiles", 3, on_smiles}, {"double", 4, on_double_bonds}};
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        if (strcmp(line->word[0], kinds[k].word) == 0)
            return line->count >= kinds[k].least_words && kinds[k].read(t, line);
    for (int k = 0; k < KM_N_PATTERN_KINDS; k++)
        if (strcmp(line->word[0], pattern_words[k]) == 0)
            return line->count >= 2 && on_pattern(t, &t->patterns[k], line);
    return false;
}

/* SMARTS has a use for #, so only a whole line can be a comment. The words stay in the tables' arena. */
km_status km_read_chemistry(const char *path, km_chemistry_tables *tables, km_error *err)
{
    km_text text;
    KM_TRY(km_text_read(path, MAX_BYTES, &tables->arena, &text, err));
    char *line = km_text_next_line(&text);
    bool ok = line && strcmp(line, "kinemol-chemistry 1") == 0;
    while (ok && (line = km_text_next_line(&text))) {
        km_line_words words;
        km_split_words(line, &words);
        ok = words.count == 0 || words.word[0][0] == '#' || (words.count <= KM_MOST_WORDS && read_line(tables, &words));
    }
    if (tables->arena.failed)
        return km_no_memory(err, path);
    return ok ? KM_OK
              : km_fail(err, KM_ERR_INPUT, "%s, line %d: this is not in the form that the file's header describes",
                        path, text.line);
}
