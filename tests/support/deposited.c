#include "support/deposited.h"

#include "support/check.h"
#include "support/samples.h"

#include "base/error.h"
#include "formats/structure/files.h"
#include "molecule/complete/complete.h"

#include <stdio.h>
#include <string.h>

km_structure as_read;
km_records records;

static void add_note(void *user __attribute__((unused)), km_note_level level, const char *text)
{
    const size_t used = strlen(notes_of_load);
    snprintf(notes_of_load + used, sizeof notes_of_load - used, "%s%s\n", level == KM_NOTE_WARNING ? "warning: " : "",
             text);
}

const km_notes kept_notes = {.write = add_note};

km_status try_deposited(km_molecule_def entry)
{
    km_arena_free(&as_read.arena);
    km_arena_free(&records.arena);
    as_read = (km_structure){0};
    records = (km_records){0};
    notes_of_load[0] = '\0';
    entry.model += entry.model == 0;
    KM_TRY(km_read_deposited(&entry, &kept_notes, &as_read, &records, &failure));
    km_identify_residues(standard_shapes(), NULL, &as_read);
    return KM_OK;
}

void read_deposited(const char *text)
{
    assert_ok(try_deposited((km_molecule_def){.structure = sample_file("deposited", text)}));
}

int atom_labelled(const km_structure *s, const char *label)
{
    for (int i = 0; i < s->n_atoms; i++)
        if (strcmp(km_atom_label(s, i).text, label) == 0)
            return i;
    fail_msg("there is no %s", label);
    return 0;
}

bool lists_bond(const km_structure *s, const char *first, const char *second)
{
    const int i = atom_labelled(s, first), j = atom_labelled(s, second);
    for (int b = 0; b < s->n_bonds; b++) {
        const int *atom = s->bonds[b].atom;
        if ((atom[0] == i && atom[1] == j) || (atom[0] == j && atom[1] == i))
            return true;
    }
    return false;
}

const char *residues_of(const km_structure *s)
{
    static char text[1024];
    text[0] = '\0';
    for (int r = 0; r < s->n_residues; r++) {
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s:%s%d", r ? " " : "", s->residues[r].chain, s->residues[r].name,
                 s->residues[r].number);
    }
    return text;
}
