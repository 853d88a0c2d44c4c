#include "support/made_trajectory.h"

#include "formats/hdf5/h5md.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const names[] = {"made_trajectory.h5md", "made_trajectory-topology.pdb", "reference.pdb"};
enum { TRAJECTORY, TOPOLOGY, REFERENCE, FILES };

static const char *path_of(const made_trajectory *made, int which)
{
    static char paths[FILES][64];
    snprintf(paths[which], sizeof paths[which], "%s/%s", made->folder, names[which]);
    return paths[which];
}

void add_residue(made_trajectory *into, const char *name, const char *chain, int number)
{
    km_residue residue = {.number = number};
    km_copy_name(residue.name, name);
    km_copy_name(residue.chain, chain);
    assert_true(km_structure_add_residue(&into->structure, residue));
}

void add_atom(made_trajectory *into, const char *name, km_vec3 position)
{
    assert_true(km_structure_add_atom(&into->structure, name, km_element_from_name(name, false), position));
}

static const char *write_structure(const made_trajectory *made, km_structure *structure, int which)
{
    assert_true(km_structure_connect(structure));
    assert_ok(km_molecules_write(&(km_molecules){.structure = *structure}, NULL, path_of(made, which), &failure));
    return path_of(made, which);
}

const char *write_reference(const made_trajectory *made, km_structure *structure)
{
    return write_structure(made, structure, REFERENCE);
}

static void write_frames(made_trajectory *made, const double masses[], km_vec3 positions[])
{
    const km_structure *s = &made->structure;
    const km_h5md_def def = {.periodic = s->has_box,
                             .n_atoms = s->n_atoms,
                             .n_bonds = s->n_bonds,
                             .atom_masses = masses,
                             .bonds = (const int *)s->bonds,
                             .body_layout.masses = masses,
                             .input = "",
                             .settings = "",
                             .forcefield = "none",
                             .kernel = "none"};
    km_h5md *file;
    assert_ok(km_h5md_create(path_of(made, TRAJECTORY), &def, &file, &failure));
    for (int f = 0; f < made->frames; f++) {
        memcpy(positions, s->positions, (size_t)s->n_atoms * sizeof *positions);
        if (made->move)
            made->move(f, s->n_atoms, positions);
        const km_h5md_frame frame = {
            .step = f, .time = f, .potential_energy = f, .kinetic_energy = 1, .atoms = positions, .box = &s->box};
        assert_ok(km_h5md_append(file, &frame, &failure));
    }
    assert_ok(km_h5md_close(file, &failure));
}

void make_trajectory(made_trajectory *made)
{
    km_structure *s = &made->structure;
    snprintf(made->folder, sizeof made->folder, "/tmp/kinemol-frames-XXXXXX");
    assert_non_null(mkdtemp(made->folder));
    double *masses = KM_NEW(&s->arena, double, s->n_atoms);
    for (int i = 0; i < s->n_atoms; i++)
        masses[i] = made->masses ? made->masses[i] : 10;
    write_frames(made, masses, KM_NEW(&s->arena, km_vec3, s->n_atoms));
    write_structure(made, s, TOPOLOGY);
    assert_ok(km_trajectory_open(path_of(made, TRAJECTORY), NULL, NULL, &made->trajectory, &failure));
}

static void keep_note(void *user, km_note_level level, const char *text)
{
    (void)level;
    made_trajectory *made = user;
    snprintf(made->notes + strlen(made->notes), sizeof made->notes - strlen(made->notes), "%s\n", text);
}

km_status analyse(made_trajectory *made, km_analysis_def def)
{
    km_analysis_destroy(made->analysis);
    made->notes[0] = '\0';
    def.notes = (km_notes){keep_note, made};
    def.to = def.to ? def.to : km_analysis_def_default().to;
    const km_status status = km_analysis_create(made->trajectory, &def, &made->analysis, &failure);
    return status == KM_OK ? km_analysis_finish(made->analysis, &failure) : status;
}

void discard_trajectory(made_trajectory *made)
{
    km_analysis_destroy(made->analysis);
    km_trajectory_close(made->trajectory);
    km_arena_free(&made->structure.arena);
    for (int which = 0; which < FILES; which++)
        unlink(path_of(made, which));
    rmdir(made->folder);
}

const km_mean *mean_of(const made_trajectory *made, const char *name)
{
    const km_mean *mean;
    for (int k = 0; (mean = km_analysis_mean(made->analysis, k)); k++)
        if (strcmp(mean->name, name) == 0)
            return mean;
    fail_msg("there is no mean called %s", name);
    abort();
}

const km_table *table_of(const made_trajectory *made, const char *name)
{
    const km_table *table;
    for (int k = 0; (table = km_analysis_table(made->analysis, k)); k++)
        if (strcmp(table->name, name) == 0)
            return table;
    fail_msg("there is no table called %s", name);
    abort();
}

const km_table_column *column_of(const made_trajectory *made, const char *table, const char *name)
{
    const km_table *found = table_of(made, table);
    for (int c = 0; c < found->n_columns; c++)
        if (strcmp(found->columns[c].name, name) == 0)
            return &found->columns[c];
    fail_msg("%s has no column called %s", table, name);
    abort();
}
