#include "support/models.h"

#include "support/check.h"
#include "support/geometry.h"

#include "base/math/constants.h"
#include "formats/structure/files.h"
#include "molecule/complete/faults.h"
#include "molecule/elements.h"
#include "molecule/selection/selection.h"
#include "setup/shipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const km_shapes *shipped_shapes(void)
{
    static km_shapes shapes;
    if (shapes.n_shapes == 0)
        assert_ok(km_read_shipped_shapes(&shapes, &failure));
    return &shapes;
}

static void keep_note(void *user, km_note_level level, const char *text)
{
    static const char *const levels[] = {"detail", "info", "warning"};
    (void)user;
    const size_t used = strlen(notes_of_load);
    snprintf(notes_of_load + used, sizeof notes_of_load - used, "%s: %s\n", levels[level], text);
}

const km_notes *fresh_notes(void)
{
    static const km_notes notes = {.write = keep_note};
    notes_of_load[0] = '\0';
    return &notes;
}

km_structure read_model(const char *path, const char *select)
{
    km_shapes shapes = {0};
    km_structure whole = {0}, selected = {0};
    assert_ok(km_read_bare_structure(path, 1, NULL, &shapes, &whole, &failure));
    assert_ok(km_keep_selected(&whole, select, &selected, &failure));
    assert_true(km_structure_connect(&selected));
    km_arena_free(&whole.arena);
    km_arena_free(&shapes.arena);
    return selected;
}

const char *write_model(km_structure *s)
{
    const char *path = sample_path("model.pdb");
    gzFile file = gzopen(path, "wT");
    assert_non_null(file);
    assert_true(km_structure_connect(s));
    assert_ok(km_write_pdb_model(file, s, s->positions, NULL, NULL, 1, true, &failure));
    assert_int_equal(gzclose(file), Z_OK);
    return path;
}

km_molecules *complete_model(km_structure *s)
{
    km_molecule_def entry = km_molecule_def_default();
    km_molecules_def def = km_molecules_def_default();
    km_molecules *molecules;
    entry.structure = write_model(s);
    def.entries = &entry;
    def.n_entries = 1;
    assert_ok(km_molecules_create(&def, &molecules, &failure));
    km_arena_free(&s->arena);
    return molecules;
}

int residue_numbered(const km_structure *s, int number)
{
    for (int r = 0; r < s->n_residues; r++)
        if (s->residues[r].number == number)
            return r;
    fail_msg("there is no residue %d", number);
    return 0;
}

km_vec3 position_of(const km_structure *s, int number, const char *name)
{
    const int atom = km_find_atom(s, residue_numbered(s, number), name);
    if (atom < 0)
        fail_msg("residue %d has no %s", number, name);
    return s->positions[atom];
}

double named_torsion(const km_structure *s, int number, const char *names)
{
    char name[4][KM_NAME_SIZE];
    km_vec3 at[4];
    assert_int_equal(sscanf(names, "%7s %7s %7s %7s", name[0], name[1], name[2], name[3]), 4);
    for (int k = 0; k < 4; k++) {
        const int offset = (name[k][0] == '+') - (name[k][0] == '-');
        at[k] = position_of(s, number + offset, name[k] + abs(offset));
    }
    return torsion_between(at[0], at[1], at[2], at[3]) / KM_DEGREE;
}

static bool *choose_heavy_atoms(const km_structure *s, const char *selection)
{
    bool *chosen = calloc((size_t)s->n_atoms, sizeof *chosen);
    int count = 0;
    assert_ok(km_select(s, selection, chosen, &failure));
    for (int i = 0; i < s->n_atoms; i++)
        count += chosen[i] = chosen[i] && s->atoms[i].element != KM_HYDROGEN;
    assert_true(count > 0);
    return chosen;
}

double worst_bond(const km_molecules *m, const char *selection)
{
    const km_vec3 *at = m->structure.positions;
    bool *chosen = choose_heavy_atoms(&m->structure, selection);
    double worst = 0;
    for (const km_bond_term *bond = m->parameters.bonds; bond < m->parameters.bonds + m->parameters.n_bonds; bond++)
        if (chosen[bond->atom[0]] || chosen[bond->atom[1]])
            worst = fmax(worst, fabs(km_distance(at[bond->atom[0]], at[bond->atom[1]]) - bond->length));
    free(chosen);
    return worst;
}

static bool are_within_bonds(const km_structure *s, int a, int b, int n_bonds)
{
    for (int k = s->first_neighbour[a]; n_bonds > 0 && k < s->first_neighbour[a + 1]; k++)
        if (are_within_bonds(s, s->neighbours[k], b, n_bonds - 1))
            return true;
    return a == b;
}

double closest_contact(const km_molecules *m, const char *selection)
{
    const km_structure *s = &m->structure;
    bool *chosen = choose_heavy_atoms(s, selection);
    double closest = INFINITY;
    for (int i = 0; i < s->n_atoms; i++)
        for (int j = 0; chosen[i] && j < s->n_atoms; j++)
            if (s->atoms[j].element != KM_HYDROGEN && km_distance(s->positions[i], s->positions[j]) < closest &&
                !are_within_bonds(s, i, j, 3))
                closest = km_distance(s->positions[i], s->positions[j]);
    free(chosen);
    return closest;
}

void assert_faultless(const km_molecules *m)
{
    assert_ok(km_check_model(shipped_shapes(), &m->structure, true, fresh_notes(), &failure));
    if (strstr(notes_of_load, "warning"))
        fail_msg("%s", notes_of_load);
}
