/* The stages of preparation, one at a time, and the surroundings that they choose. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"

#include <kinemol/kinemol.h>
#include <stdio.h>
#include <string.h>

static km_molecule_def entry;

static km_molecules_def def_for(const char *path)
{
    entry = km_molecule_def_default();
    entry.structure = path;
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry;
    def.n_entries = 1;
    return def;
}

TEST(the_stages_in_turn_give_what_one_call_does)
{
    const km_molecules_def def = def_for(sample_file("chain.pdb", ideal_chain("ALA SER GLY")));
    km_preparation *p;
    km_molecules *staged, *whole;
    km_atom_info atom;
    assert_ok(km_prepare_read(&def, &p, &failure));
    assert_ok(km_prepare_assemble(p, &failure));
    assert_ok(km_prepare_edit(p, &failure));
    assert_int_equal(count_selected(km_preparation_entry(p, 0), "element H"), 0);
    assert_ok(km_prepare_complete(p, &failure));
    assert_int_equal(count_selected(km_preparation_entry(p, 0), "element H"), 15);
    assert_ok(km_molecules_atom(km_preparation_entry(p, 0), 0, &atom, &failure));
    assert_close(atom.mass, 0, 0);
    assert_ok(km_prepare_parameterize(p, &failure));
    assert_ok(km_molecules_atom(km_preparation_entry(p, 0), 0, &atom, &failure));
    assert_close(atom.mass, 14.01, 0);
    assert_null(km_preparation_entry(p, 1));
    assert_ok(km_prepare_place(p, &failure));
    assert_ok(km_prepare_solvate(p, &failure));
    assert_ok(km_prepare_finish(p, &staged, &failure));
    assert_fails(km_prepare_edit(p, &failure), KM_ERR_INPUT, "finished");
    km_preparation_destroy(p);

    assert_ok(km_molecules_create(&def, &whole, &failure));
    assert_int_equal(staged->structure.n_atoms, whole->structure.n_atoms);
    assert_memory_equal(staged->structure.positions, whole->structure.positions,
                        (size_t)whole->structure.n_atoms * sizeof(km_vec3));
    km_molecules_destroy(staged);
    km_molecules_destroy(whole);
}

TEST(a_program_can_drop_and_move_atoms_between_stages)
{
    const km_molecules_def def = def_for(sample_file("chain.pdb", ideal_chain("ALA SER GLY")));
    km_preparation *p;
    km_molecules *m;
    km_system *system;
    bool chosen[100];
    km_vec3 moved[100];
    assert_ok(km_prepare_read(&def, &p, &failure));
    assert_ok(km_molecules_select(km_preparation_entry(p, 0), "resid 1-2", chosen, &failure));
    assert_ok(km_preparation_keep(p, 0, chosen, &failure));
    assert_ok(km_prepare_complete(p, &failure));
    assert_fails(km_preparation_keep(p, 0, chosen, &failure), KM_ERR_INPUT, "still to be completed");
    const km_molecules *atoms = km_preparation_entry(p, 0);
    for (int i = 0; i < atoms->structure.n_atoms; i++)
        moved[i] = km_add(atoms->structure.positions[i], (km_vec3){5, 0, 0});
    assert_ok(km_preparation_move(p, 0, moved, &failure));

    const km_mobility_def mobility = km_mobility_def_default();
    assert_ok(km_system_create(&system, &failure));
    assert_fails(km_system_add_molecules(system, atoms, &mobility, NULL, &failure), KM_ERR_INPUT,
                 "still being prepared");
    km_system_destroy(system);

    assert_ok(km_prepare_finish(p, &m, &failure));
    km_preparation_destroy(p);
    assert_int_equal(m->structure.n_residues, 2);
    assert_near(m->structure.positions[3], moved[3], 0);
    km_molecules_destroy(m);
}

static void assert_surroundings(const char *path, const char *select, bool periodic, bool implicit)
{
    km_molecules_def def = def_for(path);
    km_molecules *m;
    entry.select = select;
    def.choose_surroundings = true;
    assert_ok(km_molecules_create(&def, &m, &failure));
    assert_int_equal(km_molecules_box(m) != NULL, periodic);
    assert_int_equal(km_molecules_in_implicit_solvent(m), implicit);
    km_molecules_destroy(m);
}

TEST(a_polymer_gets_a_solvent_and_a_full_cell_is_periodic)
{
    assert_surroundings(HAIRPIN_FILE, NULL, false, true);
    assert_surroundings(KM_SOURCE_DIR "/forcefields/water.pdb", NULL, true, false);
    assert_surroundings(KM_SOURCE_DIR "/forcefields/water.pdb", "resid 1-320", true, false); /* as thin as tleap's */
    assert_surroundings(KM_SOURCE_DIR "/forcefields/water.pdb", "resid 1-20", false, false);
}

TEST(a_gap_too_long_to_build_gets_neutral_ends)
{
    static char text[1 << 14];
    text[0] = '\0';
    for (int line = 1; line <= 3; line++)
        snprintf(strchr(text, '\0'), 80, "SEQRES %3d A   39  GLY GLY GLY GLY GLY GLY GLY GLY GLY GLY GLY GLY GLY\n",
                 line);
    const char *chain = replaced(ideal_chain("GLY GLY ALA ALA ALA GLY GLY"), "GLY A   6", "GLY A  38");
    for (const char *line = replaced(chain, "GLY A   7", "GLY A  39"); *line; line = strchr(line, '\n') + 1)
        if (strncmp(line + 17, "ALA", 3) != 0)
            strncat(text, line, strcspn(line, "\n") + 1);
    km_molecule_def cut = {.structure = sample_file("chain.pdb", text)};
    km_molecules *m = load_entry(cut);
    assert_noted("neutral ends");
    assert_int_equal(count_selected(m, "resname ACE NME and element O N"), 2);
    assert_int_equal(count_selected(m, "name OXT"), 1);
    km_molecules_destroy(m);
    cut.open_gaps = true;
    m = load_entry(cut);
    assert_int_equal(count_selected(m, "name OXT"), 2);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stages_in_turn_give_what_one_call_does),
        cmocka_unit_test(a_program_can_drop_and_move_atoms_between_stages),
        cmocka_unit_test(a_polymer_gets_a_solvent_and_a_full_cell_is_periodic),
        cmocka_unit_test(a_gap_too_long_to_build_gets_neutral_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
