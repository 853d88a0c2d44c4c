#include "formats/structure/psf.h"

#include "base/map.h"
#include "base/text/words.h"
#include "formats/structure/sites.h"
#include "formats/whole_file.h"
#include "molecule/elements.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_CHAIN "SYS"

/* Writing. The flag NAMD tells readers that blanks part the fields, so no name or number is too wide. */

typedef struct field {
    char text[32];
} field;

static field as_word(const char *name, const char *if_empty)
{
    field word;
    snprintf(word.text, sizeof word.text, "%s", name[0] ? name : if_empty);
    for (char *c = word.text; (c = strpbrk(c, " \t"));)
        *c = '_';
    return word;
}

/* A segment is a chain. Readers know a residue by its segment and number, and some refuse an insertion code. So the
 * second copy of chain A is A_2, as is a residue that only such a code tells from the one before it. */
static field segment_of(const km_structure *s, int residue, km_map *uses, km_arena *arena, int *copy)
{
    const km_residue *r = &s->residues[residue];
    field key, segment = as_word(r->chain, NO_CHAIN);
    const int length = snprintf(key.text, sizeof key.text, "%s %d%.1s", r->chain, r->number, &r->insertion_code);
    const int *earlier = km_map_find(uses, key.text, (size_t)length), before = *copy;
    *copy = earlier ? *earlier + 1 : 1;
    km_map_put(uses, arena, key.text, (size_t)length, *copy);
    *copy += residue > 0 && *copy == before && r->number == r[-1].number && strcmp(r->name, r[-1].name) == 0 &&
             strcmp(r->chain, r[-1].chain) == 0;
    if (*copy > 1)
        snprintf(strchr(segment.text, '\0'), sizeof segment.text - KM_NAME_SIZE, "_%d", *copy);
    return segment;
}

static km_status write_atoms(gzFile file, const km_psf *psf, km_error *err)
{
    const km_structure *s = &psf->structure;
    KM_SCRATCH km_arena scratch = {0};
    km_map uses = {0};
    gzprintf(file, "%10d !NATOM\n", s->n_atoms);
    for (int k = 0, copy = 0; k < s->n_residues; k++) {
        const km_residue *r = &s->residues[k];
        const field segment = segment_of(s, k, &uses, &scratch, &copy);
        for (int i = r->first_atom; i < r->first_atom + r->n_atoms; i++) {
            const field name = as_word(s->atoms[i].name, "X");
            gzprintf(file, "%10d %-8s %-8d %-8s %-8s %-6s %10.6f %13.4f %11d\n", i + 1, segment.text, r->number,
                     as_word(r->name, "UNK").text, name.text,
                     s->atoms[i].element > 0 ? km_element_symbol(s->atoms[i].element) : name.text, psf->charges[i],
                     psf->masses[i], 0);
        }
    }
    return scratch.failed ? km_no_memory(err, "a PSF file") : KM_OK;
}

static km_status write_sections(gzFile file, void *user, km_error *err)
{
    const km_psf *psf = user;
    const km_structure *s = &psf->structure;
    gzprintf(file, "PSF EXT NAMD\n\n%10d !NTITLE\n REMARKS written by kinemol %s\n\n", 1, km_version());
    KM_TRY(write_atoms(file, psf, err));
    gzprintf(file, "\n%10d !NBOND: bonds\n", s->n_bonds);
    for (int b = 0; b < s->n_bonds; b++)
        gzprintf(file, "%10d%10d%s", s->bonds[b].atom[0] + 1, s->bonds[b].atom[1] + 1,
                 b % 4 == 3 || b + 1 == s->n_bonds ? "\n" : "");
    const char *const empty[] = {"NTHETA: angles", "NPHI: dihedrals", "NIMPHI: impropers",
                                 "NDON: donors",   "NACC: acceptors", "NNB"};
    for (size_t k = 0; k < sizeof empty / sizeof *empty; k++)
        gzprintf(file, "\n%10d !%s\n\n", 0, empty[k]);
    for (int i = 0; i < s->n_atoms; i++) /* where each atom's exclusions end */
        gzprintf(file, "%10d%s", 0, i % 8 == 7 || i + 1 == s->n_atoms ? "\n" : "");
    gzprintf(file, "\n%10d%10d !NGRP\n%10d%10d%10d\n\n", 1, 0, 0, 0, 0);
    return KM_OK;
}

km_status km_write_psf(const char *path, const km_psf *psf, km_error *err)
{
    return km_write_whole_file(path, write_sections, (void *)psf, err);
}

/* Reading */

static km_status find_section(km_text *text, const char *mark, int *count, km_error *err)
{
    for (char *line; (line = km_text_next_line(text));) {
        char *at = strstr(line, mark);
        if (!at)
            continue;
        *at = '\0';
        if (km_parse_integer(line, count) && *count >= 0)
            return KM_OK;
    }
    return km_fail(err, KM_ERR_INPUT, "%s has no section %s; it is cut short, or no PSF file", text->path, mark);
}

static void take_chain(const char *segment, km_residue *residue)
{
    const char *mark = strrchr(segment, '_');
    int copy;
    const size_t length = mark && km_parse_integer(mark + 1, &copy) ? (size_t)(mark - segment) : strlen(segment);
    snprintf(residue->chain, sizeof residue->chain, "%.*s", length < KM_NAME_SIZE ? (int)length : KM_NAME_SIZE - 1,
             segment);
    if (strcmp(residue->chain, NO_CHAIN) == 0)
        km_copy_name(residue->chain, "");
}

enum { SERIAL, SEGMENT, NUMBER, RESIDUE, NAME, TYPE, CHARGE, MASS, FIELDS };

static bool starts_residue(const km_line_words *words, const km_line_words *before)
{
    for (int k = SEGMENT; k <= RESIDUE; k++)
        if (before->count == 0 || strcmp(words->word[k], before->word[k]) != 0)
            return true;
    return false;
}

static km_status read_atom(km_text *text, km_line_words *before, km_psf *out, km_error *err)
{
    km_structure *s = &out->structure;
    km_line_words words = {0};
    char *line = km_text_next_line(text), *code = NULL;
    if (line)
        km_split_words(line, &words);
    double charge, mass;
    const long number = words.count >= FIELDS ? strtol(words.word[NUMBER], &code, 10) : 0;
    if (!code || code == words.word[NUMBER] || strlen(code) > 1 || number < -INT_MAX || number > INT_MAX ||
        !km_parse_real(words.word[CHARGE], &charge) || !km_parse_real(words.word[MASS], &mass) || mass < 0 ||
        strlen(words.word[NAME]) >= KM_NAME_SIZE || strlen(words.word[RESIDUE]) >= KM_NAME_SIZE)
        return km_fail(err, KM_ERR_INPUT,
                       "%s, line %d: an atom needs its serial number, segment, residue number, residue, name, type, "
                       "charge and mass, with names of up to 7 characters",
                       text->path, text->line);
    km_residue residue = {.number = (int)number, .insertion_code = *code};
    km_copy_name(residue.name, words.word[RESIDUE]);
    take_chain(words.word[SEGMENT], &residue);
    if ((starts_residue(&words, before) && !km_structure_add_residue(s, residue)) ||
        !km_structure_add_atom(s, words.word[NAME], 0, (km_vec3){0}) ||
        !KM_RESERVE(&s->arena, out->masses, s->n_atoms) || !KM_RESERVE(&s->arena, out->charges, s->n_atoms))
        return km_no_memory(err, text->path);
    out->masses[s->n_atoms - 1] = mass, out->charges[s->n_atoms - 1] = charge;
    *before = words;
    if (s->residues[s->n_residues - 1].n_atoms > KM_MAX_RESIDUE_ATOMS)
        return km_refuse_large_residue(s, s->n_residues - 1, err);
    return KM_OK;
}

static km_status read_bonds(km_text *text, int count, km_structure *s, km_error *err)
{
    while (s->n_bonds < count) {
        km_line_words words = {0};
        bool is_sound = km_text_next_words(text, &words) && words.count % 2 == 0;
        for (int k = 0, a, b; is_sound && k < words.count; k += 2) {
            is_sound = km_parse_integer(words.word[k], &a) && km_parse_integer(words.word[k + 1], &b) && a >= 1 &&
                       b >= 1 && a <= s->n_atoms && b <= s->n_atoms && a != b;
            if (is_sound && !km_structure_add_bond(s, a - 1, b - 1))
                return km_no_memory(err, text->path);
        }
        if (!is_sound)
            return km_fail(err, KM_ERR_INPUT, "%s, line %d: its %d bonds need pairs of atoms, from 1 to %d", text->path,
                           text->line, count, s->n_atoms);
    }
    return KM_OK;
}

km_status km_read_psf(const char *path, km_psf *out, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_text text;
    int count;
    KM_TRY(km_text_read(path, KM_MAX_STRUCTURE_BYTES, &scratch, &text, err));
    KM_TRY(find_section(&text, "!NATOM", &count, err));
    if (count == 0)
        return km_fail(err, KM_ERR_INPUT, "%s holds no atoms", path);
    km_line_words before = {0};
    for (int i = 0; i < count; i++)
        KM_TRY(read_atom(&text, &before, out, err));
    KM_TRY(find_section(&text, "!NBOND", &count, err));
    return read_bonds(&text, count, &out->structure, err);
}
