/* Metals keep their sites and set their ligands' protonation, and other ions are left to the salt. */
#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "forces/born/born_atoms.h"

#include <kinemol/kinemol.h>
#include <stdio.h>
#include <string.h>

static const double charge_rounding = 1e-3; /* Amber's charges have four decimals */

/* The chain with an ion at this distance from an atom, in the direction of its hydrogen, or else away from the chain.
 */
static const char *with_ion(const char *residues, const char *atom, const char *ion, const char *element,
                            double distance)
{
    static char text[1 << 14];
    km_molecules *m = load_text(ideal_chain(residues));
    const km_structure *s = &m->structure;
    const int given = only_atom(m, atom), neighbour = s->neighbours[s->first_neighbour[given]];
    const km_vec3 from = s->positions[s->atoms[given].element == 1 ? neighbour : given];
    const km_vec3 at =
        km_scale(10, km_add_scaled(from, distance, km_unit(km_sub(s->positions[given], s->positions[neighbour]))));
    snprintf(text, sizeof text, "%sHETATM  999 %-4s %3s A 101    %8.3f%8.3f%8.3f  1.00  0.00          %2s\n",
             ideal_chain(residues), element, ion, at.x, at.y, at.z, element);
    km_molecules_destroy(m);
    return text;
}

static km_molecules *load_in_solvent(const char *text, km_molecule_def entry)
{
    entry.structure = sample_file("site.pdb", text);
    entry.model = entry.copies = 1;
    km_molecules_def def = km_molecules_def_default();
    def.entries = &entry;
    def.n_entries = 1;
    def.implicit_solvent = true;
    km_molecules *m;
    assert_ok(km_molecules_create(&def, &m, &failure));
    return m;
}

static void assert_charge(km_molecules *m, double charge)
{
    assert_close(net_charge(m), charge, charge_rounding);
    km_molecules_destroy(m);
}

/* With Amber's fallback, whose gamma is 4.85, RNAs with bound magnesium blew up within a picosecond. */
TEST(in_gbn2_a_bonded_metal_has_the_gentle_rescaling_of_oxygen)
{
    const km_forcefield_def gbn2 = {.solvent = KM_SOLVENT_GBN2};
    km_molecules *m = load_in_solvent(with_ion("G C", "resid 2 and name OP1", "MG", "MG", 0.21), (km_molecule_def){0});
    const km_born_atom metal = km_born_atom_of(m, &gbn2, only_atom(m, "name MG"));
    const km_born_atom oxygen = km_born_atom_of(m, &gbn2, only_atom(m, "resid 2 and name OP1"));
    assert_close(metal.radius, oxygen.radius, 0);
    assert_close(metal.gamma, oxygen.gamma, 0);
    m->structure.atoms[only_atom(m, "name MG")].is_coordinated = false;
    assert_close(km_born_atom_of(m, &gbn2, only_atom(m, "name MG")).gamma, 4.851, 0);
    km_molecules_destroy(m);
}

/* Nothing would keep the hydrogen from falling onto the phosphate's oxygen. */
TEST(a_waters_hydrogens_have_no_pair_with_the_metals_other_ligands)
{
    km_molecules *dry =
        load_in_solvent(with_ion("G C", "resid 2 and name OP1", "MG", "MG", 0.21), (km_molecule_def){0});
    const km_vec3 metal = dry->structure.positions[only_atom(dry, "name MG")];
    const km_vec3 outward = km_sub(metal, dry->structure.positions[only_atom(dry, "resid 2 and name OP1")]);
    const km_vec3 at = km_scale(10, km_add(metal, outward));
    char text[1 << 15];
    snprintf(text, sizeof text, "%sHETATM 1000  O   HOH A 102    %8.3f%8.3f%8.3f  1.00  0.00           O\n",
             with_ion("G C", "resid 2 and name OP1", "MG", "MG", 0.21), at.x, at.y, at.z);
    km_molecules *m = load_in_solvent(text, (km_molecule_def){0});
    const int hydrogen = only_atom(m, "water and name H1"), oxygen = only_atom(m, "water and name O");
    assert_true(km_are_bonded(&m->structure, oxygen, only_atom(m, "name MG")));
    int of_hydrogen = 0, of_oxygen = 0;
    for (const km_scaled_pair *t = m->parameters.pairs; t < m->parameters.pairs + m->parameters.n_pairs; t++) {
        of_hydrogen += t->atom[0] == hydrogen || t->atom[1] == hydrogen;
        of_oxygen += t->atom[0] == oxygen || t->atom[1] == oxygen;
    }
    assert_int_equal(of_hydrogen, 0);
    assert_true(of_oxygen > 0);
    km_molecules_destroy(dry);
    km_molecules_destroy(m);
}

TEST(zinc_takes_the_proton_of_a_thiol_a_phenol_or_an_amine)
{
    static const char *const sites[][2] = {{"GLY CYS GLY", "name HG"},
                                           {"CYS GLY", "name HG"},
                                           {"GLY TYR GLY", "name HH"},
                                           {"GLY LYS GLY", "name HZ1"},
                                           {"GLY GLY", "name H1"}};
    for (int k = 0; k < 5; k++) {
        const char *text = with_ion(sites[k][0], sites[k][1], "ZN", "ZN", k < 2 ? 0.23 : 0.2);
        km_molecules *free = load_in_solvent(text, (km_molecule_def){.free_metals = true});
        km_molecules *m = load_in_solvent(text, (km_molecule_def){0});
        assert_int_equal(free->structure.n_molecules, 2);
        assert_int_equal(m->structure.n_molecules, 1);
        assert_int_equal(m->structure.n_atoms, free->structure.n_atoms - 1);
        assert_charge(m, net_charge(free) - 1);
        km_molecules_destroy(free);
    }
}

TEST(a_histidine_turns_its_bare_nitrogen_to_the_metal)
{
    km_molecules *m = load_in_solvent(with_ion("GLY HIS GLY", "name HE2", "ZN", "ZN", 0.205), (km_molecule_def){0});
    assert_int_equal(count_selected(m, "name HD1"), 1);
    assert_int_equal(count_selected(m, "name HE2"), 0);
    assert_charge(m, 2);
}

TEST(an_ion_has_the_charge_of_its_component_or_its_file)
{
    const km_molecule_def all = {.ions = KM_IONS_ALL};
    assert_charge(load_in_solvent(with_ion("GLY GLY", "name OXT", "CU1", "CU", 2), all), 1);
    assert_charge(load_in_solvent(with_ion("GLY GLY", "name OXT", "CU", "CU", 2), all), 2);
    assert_charge(load_in_solvent(with_ion("GLY GLY", "name OXT", "TL", "TL", 2), all), 1);
    assert_charge(load_in_solvent(replaced(with_ion("GLY GLY", "name OXT", "FE", "FE", 2), "  FE\n", "  FE2+\n"), all),
                  2);
    assert_charge(load_in_solvent(with_ion("GLY GLY", "name OXT", "UNX", "X", 2), all), 0);
}

TEST(in_an_implicit_solvent_only_bound_ions_stay)
{
    assert_charge(load_in_solvent(with_ion("GLY GLY", "name OXT", "MG", "MG", 2), (km_molecule_def){0}), 0);
    assert_charge(load_in_solvent(with_ion("GLY GLY", "resid 1 and name O", "NA", "NA", 0.24), (km_molecule_def){0}),
                  0);
    const char *bound = with_ion("GLY GLY", "resid 1 and name O", "MG", "MG", 0.21);
    assert_charge(load_in_solvent(bound, (km_molecule_def){0}), 2);
    assert_charge(load_in_solvent(bound, (km_molecule_def){.ions = KM_IONS_NONE}), 0);
    assert_charge(load_text(with_ion("GLY GLY", "name OXT", "MG", "MG", 2)), 2); /* in vacuum */
}

/* Returns the mean distance between two atoms over 5 ps at the default step, which goes in *step. */
static double mean_distance(const km_molecules *m, const char *first, const char *second, double *step)
{
    km_mobility_def mobility = km_mobility_def_default();
    km_forcefield_def solvent = km_forcefield_def_default();
    solvent.solvent = KM_SOLVENT_OBC2;
    km_dynamics_def def = km_dynamics_def_default();
    def.method = KM_METHOD_LANGEVIN;
    assert_ok(km_choose_time_step(m, &mobility, true, true, &def.time_step, &failure));
    *step = def.time_step;
    km_system *system;
    km_state *state;
    km_dynamics *dynamics;
    const km_minimize_def minimize = km_minimize_def_default();
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_molecules(system, m, &mobility, &solvent, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));
    assert_ok(km_minimize(state, &minimize, NULL, &failure));
    assert_ok(km_dynamics_create(state, &def, &dynamics, &failure));
    double sum = 0;
    for (int k = 0; k < 20; k++) {
        km_vec3 x[200];
        assert_ok(km_dynamics_advance(dynamics, 0.25, &failure));
        assert_ok(km_state_realize(state, KM_STAGE_POSITION, &failure));
        assert_ok(km_state_atom_positions(state, x, &failure));
        sum += km_distance(x[only_atom(m, first)], x[only_atom(m, second)]);
    }
    km_dynamics_destroy(dynamics);
    km_state_destroy(state);
    km_system_destroy(system);
    return sum / 20;
}

/* Without its holds it would leave, or fall on the base at 0.2 nm. */
TEST(a_hydrated_magnesium_keeps_its_distance_at_the_long_step)
{
    double step;
    km_molecules *m = load_in_solvent(with_ion("G G G", "resid 2 and name O6", "MG", "MG", 0.4), (km_molecule_def){0});
    assert_int_equal(m->structure.n_molecules, 2);
    assert_close(mean_distance(m, "element Mg", "resid 2 and name O6", &step), 0.4, 0.04);
    assert_true(step > 0.013);
    km_molecules_destroy(m);
}

/* With one ligand it keeps most of its charge, and the solvent stretches the bond by 0.02 nm. */
TEST(a_bonded_zinc_keeps_its_distance_at_the_long_step)
{
    double step;
    km_molecules *m = load_in_solvent(with_ion("GLY CYS GLY", "name HG", "ZN", "ZN", 0.233), (km_molecule_def){0});
    assert_close(mean_distance(m, "element Zn", "name SG", &step), 0.233, 0.04);
    assert_true(step > 0.013);
    km_molecules_destroy(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_gbn2_a_bonded_metal_has_the_gentle_rescaling_of_oxygen),
        cmocka_unit_test(a_waters_hydrogens_have_no_pair_with_the_metals_other_ligands),
        cmocka_unit_test(zinc_takes_the_proton_of_a_thiol_a_phenol_or_an_amine),
        cmocka_unit_test(a_histidine_turns_its_bare_nitrogen_to_the_metal),
        cmocka_unit_test(an_ion_has_the_charge_of_its_component_or_its_file),
        cmocka_unit_test(in_an_implicit_solvent_only_bound_ions_stay),
        cmocka_unit_test(a_hydrated_magnesium_keeps_its_distance_at_the_long_step),
        cmocka_unit_test(a_bonded_zinc_keeps_its_distance_at_the_long_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
