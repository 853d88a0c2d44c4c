#include "simulation/input/starter.h"

#include "formats/whole_file.h"

#include <kinemol/input.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct file_kind {
    const char *ending;
    bool is_sequence;
} file_kind;

static const file_kind file_kinds[] = {{".pdb", false},   {".ent", false},  {".pdb1", false},  {".cif", false},
                                       {".mmcif", false}, {".fasta", true}, {".fa", true},     {".faa", true},
                                       {".fna", true},    {".dbn", true},   {".vienna", true}, {".fold", true},
                                       {".top", false}};

/* NULL for any other file. `stem` gets the length without the endings. */
static const file_kind *kind_of(const char *path, size_t *stem)
{
    *stem = km_length_before(path, ".gz");
    for (size_t k = 0; k < sizeof file_kinds / sizeof *file_kinds; k++)
        if (km_name_has_format(path, file_kinds[k].ending)) {
            *stem -= strlen(file_kinds[k].ending);
            return &file_kinds[k];
        }
    return NULL;
}

bool km_is_molecule_file(const char *path)
{
    size_t stem;
    return kind_of(path, &stem) != NULL;
}

/* In double quotes, so that any name stays a name. */
static void write_quoted(FILE *to, const char *text, size_t length, const char *ending)
{
    fputc('"', to);
    for (size_t k = 0; k < length; k++)
        if (text[k] == '"' || text[k] == '\\' || (unsigned char)text[k] < ' ' || text[k] == '\x7f')
            fprintf(to, "\\x%02x", (unsigned)text[k]);
        else
            fputc(text[k], to);
    fprintf(to, "%s\"", ending);
}

static bool is_gromacs(const char *file) { return file && km_name_has_format(file, ".top"); }

static void write_molecules(FILE *to, const char *file)
{
    size_t stem;
    if (!file) {
        fputs("\n  - {rna: GGCACUUCGGUGCC, pairs: \"(((((....)))))\"}", to);
        return;
    }
    const bool is_sequence = kind_of(file, &stem)->is_sequence;
    fprintf(to, "\n  - {%s: ", is_sequence ? "fasta" : is_gromacs(file) ? "top" : "structure");
    write_quoted(to, file, strlen(file), "");
    fputs(is_sequence || is_gromacs(file) ? "}" : ", select: not water, assembly: auto}", to);
}

static void write_output(FILE *to, const char *file)
{
    const char *slash = file ? strrchr(file, '/') : NULL, *name = slash ? slash + 1 : file ? file : "hairpin";
    size_t stem;
    kind_of(name, &stem);
    fputs(" {trajectory: ", to);
    write_quoted(to, name, stem, ".h5md");
    fputs("}", to);
}

static const struct {
    const char *key, *value;
    void (*write)(FILE *to, const char *file);
    const char *of_gromacs; /* whose own files say the rest; NULL leaves the key out */
} defaults[] = {{"molecules", NULL, write_molecules, ""},
                {"forcefield", " amber14", NULL},
                {"temperature", " 300 K", NULL},
                {"solvent", " {model: gbn2, salt: 0.15 M}", NULL},
                {"mobility", " {default: internal}", NULL, " {default: cartesian}"},
                {"protocol",
                 "\n  - {do: minimize, mobility: {default: cartesian}}"
                 "\n  - {do: dynamics, integrator: langevin, duration: 100 ps}",
                 NULL, "\n  - {do: dynamics}"},
                {"output", NULL, write_output, ""}};
enum { N_DEFAULTS = sizeof defaults / sizeof *defaults };

static void write_input(FILE *to, const char *file)
{
    fputs(
        "# Run this with `kinemol run FILE`. Numbers may carry units, and the manual's input.md has the other keys.\n",
        to);
    for (int k = 0; k < N_DEFAULTS; k++) {
        if (is_gromacs(file) && !defaults[k].of_gromacs)
            continue;
        const char *value = is_gromacs(file) ? defaults[k].of_gromacs : defaults[k].value;
        fprintf(to, "%s:%s", defaults[k].key, value ? value : "");
        if (defaults[k].write)
            defaults[k].write(to, file);
        fputc('\n', to);
    }
}

static char *make_input(const char *file)
{
    char *buffer = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&buffer, &size);
    if (!stream)
        return NULL;
    write_input(stream, file);
    if (fclose(stream) == 0)
        return buffer;
    free(buffer);
    return NULL;
}

const char *km_starter_input(const char *file, km_arena *arena)
{
    char *buffer = make_input(file);
    const char *text = buffer ? km_arena_string(arena, buffer) : NULL;
    free(buffer);
    return text;
}

km_status km_input_template(const char *file, const char *destination, char **text, km_error *err)
{
    *text = NULL;
    char whole[PATH_MAX];
    if (file && !km_is_molecule_file(file))
        return km_fail(err, KM_ERR_INPUT,
                       "init takes a .pdb, .cif, .top, .fasta or .dbn file, not '%s'; name the input to write with -o",
                       file);
    if (file && !realpath(file, whole))
        return km_fail(err, KM_ERR_INPUT, "cannot read %s: %s", file, strerror(errno));
    if (destination && km_is_molecule_file(destination))
        return km_fail(err, KM_ERR_INPUT, "%s would be taken for a file of molecules; end its name in .yaml",
                       destination);
    /* An input's files are found from its own folder. */
    const bool elsewhere = file && destination && strchr(destination, '/') && km_is_molecule_file(whole);
    *text = make_input(elsewhere ? whole : file);
    return *text ? KM_OK : km_no_memory(err, "the input");
}

void km_note_starter(const char *text, const km_notes *notes)
{
    km_note(notes, KM_NOTE_INFO, "with no input file, these are the defaults, before any --set:");
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
        if (*line != '#' && *line != '\n')
            km_note(notes, KM_NOTE_INFO, "  %.*s", (int)strcspn(line, "\n"), line);
}
