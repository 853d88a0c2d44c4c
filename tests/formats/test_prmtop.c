#include "support/check.h"
#include "support/samples.h"

#include "base/math/vec3.h"
#include "forces/born/born_atoms.h"

#include <string.h>

/* A made-up chain of five carbons, and a water. Fields are narrower than Amber's own, which %FORMAT allows. */
static const char prmtop[] =
    "%VERSION  VERSION_STAMP = V0001.000\n"
    "%FLAG TITLE\n%FORMAT(20a4)\n\n"
    "%FLAG POINTERS\n%FORMAT(20I2)\n 8 2 3 4 0 1 0 3 0 014 2 4 1 3 1 1 2 0 0\n 0 0 0 0 0 0 0 0 5 0 0\n"
    "%FLAG ATOM_NAME\n%FORMAT(20a4)\nC1  C2  C3  C4  C5  O   H1  H2\n"
    "%FLAG CHARGE\n%COMMENT in Amber's unit\n%FORMAT(5E8.4)\n 18.2223       0       0       0       0\n       0       "
    "0       0\n"
    "%FLAG MASS\n%FORMAT(20F3.0)\n 12 12 12 12 12 16  1  1\n"
    "%FLAG ATOM_TYPE_INDEX\n%FORMAT(20I2)\n 1 1 1 1 1 1 2 2\n"
    "%FLAG NUMBER_EXCLUDED_ATOMS\n%FORMAT(20I2)\n 3 3 2 1 1 2 1 1\n"
    "%FLAG EXCLUDED_ATOMS_LIST\n%FORMAT(20I2)\n 2 3 4 3 4 5 4 5 5 0 7 8 8 0\n"
    "%FLAG NONBONDED_PARM_INDEX\n%FORMAT(20I3)\n  1 -1 -1  3\n"
    "%FLAG LENNARD_JONES_ACOEF\n%FORMAT(5E8.1)\n 1062882       0       0\n"
    "%FLAG LENNARD_JONES_BCOEF\n%FORMAT(5E8.1)\n    1458       0       0\n"
    "%FLAG RESIDUE_LABEL\n%FORMAT(20a4)\nPEN WAT\n"
    "%FLAG RESIDUE_POINTER\n%FORMAT(20I2)\n 1 6\n"
    "%FLAG BOND_FORCE_CONSTANT\n%FORMAT(5E4.1)\n 300\n"
    "%FLAG BOND_EQUIL_VALUE\n%FORMAT(5E4.1)\n 1.5\n"
    "%FLAG ANGLE_FORCE_CONSTANT\n%FORMAT(5E4.1)\n  40\n"
    "%FLAG ANGLE_EQUIL_VALUE\n%FORMAT(5E4.1)\n 1.9\n"
    "%FLAG DIHEDRAL_FORCE_CONSTANT\n%FORMAT(5E4.1)\n 0.5 2.0\n"
    "%FLAG DIHEDRAL_PERIODICITY\n%FORMAT(5E4.1)\n 3.0 1.0\n"
    "%FLAG DIHEDRAL_PHASE\n%FORMAT(5E4.1)\n 0.0 0.7\n"
    "%FLAG SCNB_SCALE_FACTOR\n%FORMAT(5E4.1)\n 4.0 5.0\n"
    "%FLAG BONDS_INC_HYDROGEN\n%FORMAT(20I3)\n 15 18  1 15 21  1 18 21  1\n"
    "%FLAG BONDS_WITHOUT_HYDROGEN\n%FORMAT(20I3)\n  0  3  1  3  6  1  6  9  1  9 12  1\n"
    "%FLAG ANGLES_INC_HYDROGEN\n%FORMAT(20I3)\n\n"
    "%FLAG ANGLES_WITHOUT_HYDROGEN\n%FORMAT(20I3)\n  0  3  6  1\n"
    "%FLAG DIHEDRALS_INC_HYDROGEN\n%FORMAT(20I3)\n\n"
    "%FLAG DIHEDRALS_WITHOUT_HYDROGEN\n%FORMAT(20I3)\n  0  3  6  9  1  0  3 -6  9  2  3  6  9 12  2\n"
    "%FLAG CMAP_COUNT\n%FORMAT(2I2)\n 1 1\n"
    "%FLAG CMAP_RESOLUTION\n%FORMAT(20I2)\n 4\n"
    "%FLAG CMAP_PARAMETER_01\n%FORMAT(8(F3.0))\n  0  1  2  3  4  5  6  7\n  8  9 10 11 12 13 14 15\n"
    "%FLAG CMAP_INDEX\n%FORMAT(6I2)\n 1 2 3 4 5 1\n"
    "%FLAG RADII\n%FORMAT(8E4.1)\n 1.7 1.7 1.7 1.7 1.7 1.5 0.8 0.8\n"
    "%FLAG SCREEN\n%FORMAT(8E4.1)\n 0.7 0.7 0.7 0.7 0.7 0.9 0.8 0.8\n";

#define COORDINATES                                                              \
    "   0.0000000   0.0000000   0.0000000   1.5000000   0.0000000   0.0000000\n" \
    "   2.0000000   1.4000000   0.0000000   3.5000000   1.4000000   0.0000000\n" \
    "   4.0000000   2.8000000   0.0000000-100.0000000-200.0000000   0.0000000\n" \
    " -99.0000000-200.0000000   0.0000000-100.0000000-199.0000000   0.0000000\n"
#define RESTART "title\n    8  0.1000000E+02\n" COORDINATES
#define BOX "  30.0000000  40.0000000  50.0000000  90.0000000  90.0000000  90.0000000\n"

static km_status try_amber(const char *topology, const char *coordinates, km_molecules **out)
{
    const km_molecule_def entry = {.prmtop = sample_file("a.parm7", topology),
                                   .coordinates = sample_file("a.rst7", coordinates)};
    return try_entry(entry, NULL, out);
}

static void count_warning(void *count, km_note_level level, const char *text)
{
    *(int *)count += level == KM_NOTE_WARNING && strstr(text, "PBRadii mbondi3") != NULL;
}

TEST(the_default_solvent_is_gbn2_unless_the_radii_are_others)
{
    const char *const sequences[] = {"GRG", "GDG"}; /* where mbondi2 and mbondi3 differ */
    for (int k = 0; k < 2; k++)
        for (km_solvent solvent = KM_SOLVENT_OBC2; solvent <= KM_SOLVENT_GBN2; solvent++) {
            km_molecules *m = load_entry((km_molecule_def){.protein = sequences[k]});
            assert_int_equal(km_choose_born_model(m), KM_SOLVENT_GBN2);
            for (int i = 0; i < m->structure.n_atoms; i++)
                m->parameters.atoms[i].born_radius =
                    km_born_atom_of(m, &(km_forcefield_def){.solvent = solvent}, i).radius;
            assert_int_equal(km_choose_born_model(m), solvent);
            km_molecules_destroy(m);
        }
}

TEST(a_polymers_radii_are_told_if_they_are_not_the_solvents)
{
    km_molecules *m = load_entry((km_molecule_def){.protein = "SG"});
    int count = 0;
    const km_notes notes = {count_warning, &count};
    km_warn_of_other_radii(m, KM_SOLVENT_GBN2, &notes);
    for (int i = 0; i < m->structure.n_atoms; i++)
        m->parameters.atoms[i].born_radius =
            km_born_atom_of(m, &(km_forcefield_def){.solvent = KM_SOLVENT_GBN2}, i).radius;
    km_warn_of_other_radii(m, KM_SOLVENT_GBN2, &notes);
    m->parameters.atoms[only_atom(m, "name HG")].born_radius = 0.08; /* mbondi's */
    km_warn_of_other_radii(m, KM_SOLVENT_VACUUM, &notes);
    assert_int_equal(count, 0);
    km_warn_of_other_radii(m, KM_SOLVENT_GBN2, &notes);
    assert_int_equal(count, 1);
    km_molecules_destroy(m);
}

TEST(ambers_units_and_conventions_become_ours)
{
    const double rounding = 1e-9;
    km_molecules *m;
    assert_ok(try_amber(prmtop, RESTART, &m));
    const km_parameters *p = &m->parameters;
    assert_close(p->atoms[0].charge, 1, rounding);
    assert_close(p->atoms[0].sigma, 0.3, rounding); /* A and B are 2 x 3^12 and 2 x 3^6 */
    assert_close(p->atoms[0].epsilon, 0.5 * 4.184, rounding);
    assert_close(p->atoms[7].epsilon, 0, 0);
    assert_close(p->atoms[5].born_radius + p->atoms[5].born_screen, 0.15 + 0.9, rounding);
    assert_close(p->bonds[0].k * 0.01 / 2, 300 * 4.184, rounding); /* the energy of a stretch by 1 A */
    assert_close(p->angles[0].k / 2, 40 * 4.184, rounding);
    assert_int_equal(p->n_torsions, 3);
    assert_close(p->torsions[1].k + p->torsions[1].phase, 2 * 4.184 + 0.7, rounding);
    assert_int_equal(p->n_pairs, 2);
    assert_close(p->pairs[0].coulomb_scale, 1 / 1.2, rounding);
    assert_close(p->pairs[0].vdw_scale + p->pairs[1].vdw_scale, 0.25 + 0.2, rounding);
    assert_close(p->cmap_grids[0].energy[6], 6 * 4.184, rounding);
    assert_int_equal(p->cmaps[0].atom[4], 4);

    assert_int_equal(p->n_bonds, 7);
    assert_int_equal(m->structure.n_bonds, 6);
    assert_int_equal(count_selected(m, "water and element H"), 2);
    assert_near(m->structure.positions[5], ((km_vec3){-10, -20, 0}), 0);
    assert_false(m->structure.has_box);
    km_molecules_destroy(m);
}

TEST(the_box_is_found_with_or_without_velocities)
{
    const char *const restarts[] = {RESTART BOX, RESTART COORDINATES BOX};
    for (int k = 0; k < 2; k++) {
        km_molecules *m;
        assert_ok(try_amber(replaced(prmtop, "\n", "\r\n"), restarts[k], &m));
        assert_near(m->structure.box.row[1], ((km_vec3){0, 4, 0}), 0);
        km_molecules_destroy(m);
    }
    assert_noted("velocities are not used");
}

static km_molecules *load_edited(const char *old, const char *with)
{
    km_molecules *m;
    assert_ok(try_amber(replaced(prmtop, old, with), RESTART, &m));
    return m;
}

TEST(the_lists_are_as_long_as_nbona_ntheta_and_nphia_say)
{
    km_molecules *m = load_edited(" 8 2 3 4 0 1 0 3", " 8 2 3 3 0 0 0 2");
    assert_int_equal(m->parameters.n_bonds, 7);
    assert_int_equal(m->parameters.n_angles, 1);
    assert_int_equal(m->parameters.n_torsions, 3);
    km_molecules_destroy(m);
}

TEST(a_negative_periodicity_brings_in_the_next_type)
{
    km_molecules *m = load_edited(" 3.0 1.0\n", "-3.0 1.0\n");
    assert_int_equal(m->parameters.n_torsions, 4);
    assert_int_equal(m->parameters.torsions[0].periodicity, 3);
    assert_close(m->parameters.torsions[1].k, 2 * 4.184, 1e-12);
    assert_int_equal(m->parameters.n_pairs, 2);
    km_molecules_destroy(m);
}

TEST(fields_are_read_as_fortran_reads_them)
{
    km_molecules *m = load_edited("%FLAG RADII", "%FLAG RESIDUE_ICODE\n%FORMAT(1a4)\n    \nB   \n"
                                                 "%FLAG RESIDUE_CHAINID\n%FORMAT(1a4)\nX        \nY\n%FLAG RADII");
    assert_int_equal(count_selected(m, "resid 1 and chain X"), 5);
    assert_int_equal(count_selected(m, "resid 2B and chain Y"), 3);
    km_molecules_destroy(m);
    m = load_edited("\n 300\n", "\n 3D2\n");
    assert_close(m->parameters.bonds[0].k, 200 * 300 * 4.184, 1e-9);
    km_molecules_destroy(m);
}

TEST(pairs_that_depart_from_the_mixing_rule_go_in_the_pair_table)
{
    km_molecules *m = load_edited("  1 -1 -1  3", "  1  1  1  3");
    const km_atom_parameters *atoms = m->parameters.atoms;
    assert_close(km_lj_between(&m->parameters.table, &atoms[0], &atoms[7]).c6, 1458e-6 * 4.184, 1e-15);
    assert_close(km_lj_between(&m->parameters.table, &atoms[0], &atoms[1]).c12, 1062882e-12 * 4.184, 1e-18);
    assert_close(km_lj_between(&m->parameters.table, &atoms[6], &atoms[7]).c12, 0, 0);
    km_molecules_destroy(m);
}

TEST(a_waters_extra_points_are_built_from_the_lengths_of_their_bonds)
{
    char water[4000] = "";
    strncpy(water, contents_of(KM_SOURCE_DIR "/tests/fuzz/inputs/amber/five-site-water"), sizeof water - 1);
    char *restart = strchr(water, '\f');
    *restart++ = '\0';
    km_molecules *m;
    assert_ok(try_amber(water, restart, &m));
    assert_int_equal(m->parameters.n_bonds, 3);
    const km_vec3 *points = m->structure.positions + 3;
    assert_near(km_add(points[0], points[1]), ((km_vec3){0, -2 * 0.07 / sqrt(3), 0}), 1e-8);
    assert_close(fabs(points[0].z), 0.07 * sqrt(2.0 / 3), 1e-8);
    km_molecules_destroy(m);

    const char *const four_sites[][2] = {
        {"  5  2  3  2  0  0  0  0  0  0 11  1  2", "  4  2  3  1  0  0  0  0  0  0  7  1  1"},
        {" EP2", ""},
        {" -4.3916 -4.3916", " -8.7832"},
        {" 16  1  1  0  0", " 16  1  1  0"},
        {"  1  2  2  2  2", "  1  2  2  2"},
        {"  4  3  2  1  1", "  3  2  1  1"},
        {"  2  3  4  5  3  4  5  4  5  5  0", "  2  3  4  3  4  4  0"},
        {"  0 12  3", ""}};
    const char *four = water;
    for (size_t k = 0; k < sizeof four_sites / sizeof *four_sites; k++)
        four = replaced(four, four_sites[k][0], four_sites[k][1]);
    restart[strlen(restart) - 37] = '\0'; /* its last line */
    assert_ok(try_amber(four, replaced(restart, "    5", "    4"), &m));
    assert_near(m->structure.positions[3], ((km_vec3){0, 0.07, 0}), 1e-8);
    km_molecules_destroy(m);
    assert_fails(try_amber(replaced(water, "  0 12  3", "  3 12  3"), restart, NULL), KM_ERR_INPUT,
                 "only those of four-site and five-site waters");
}

TEST(a_cap_of_water_is_warned_of)
{
    km_molecules_destroy(load_edited(" 5 0 0\n", " 5 1 0\n"));
    assert_noted("a cap of water, whose restraint is not applied");
}

TEST(what_we_lack_or_is_damaged_is_refused)
{
    static const char *const cases[][3] = {
        {"%FLAG RADII", "%FLAG IPOL\n%FORMAT(1I8)\n       1\n%FLAG RADII", "polarizable"},
        {"%FLAG RADII", "%FLAG LENNARD_JONES_CCOEF\n%FORMAT(1I8)\n       1\n%FLAG RADII", "12-6-4"},
        {" 2 3 4 3 4 5 4", " 2 3 5 3 4 5 4", "exclusions"},
        {"  0  3  6  1\n", "  0  3 60  1\n", "ANGLES_WITHOUT_HYDROGEN refers to item 21 of 8"},
        {" 16  1  1\n", " 16\n", "MASS should hold 8 numbers, but holds 6"},
        {"%FLAG CHARGE", "%FLAG OTHER", "no section CHARGE"},
        {" 18.2223", " 18.22x3", "a.parm7, line 15: '18.22x3'"},
        {"\n 1 6\n", "\n 6 1\n", "RESIDUE_POINTER"},
        {" 3.0 1.0\n", " 2.5 1.0\n", "periodicity is 2.5"},
        {" 3.0 1.0\n", " 1e8 1.0\n", "periodicity is 1e+08"},
        {" 3.0 1.0\n", " 3.0-1.0\n", "ends a torsion on a negative value"},
        {"%FLAG", "FLAG", "line 2"},
    };
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        assert_fails(try_amber(replaced(prmtop, cases[k][0], cases[k][1]), RESTART, NULL), KM_ERR_INPUT, cases[k][2]);
    assert_fails(try_amber(prmtop, replaced(RESTART, "    8", "    9"), NULL), KM_ERR_INPUT,
                 "has 9 atoms, but its prmtop has 8");
    assert_fails(try_amber(prmtop, replaced(RESTART, "-199.0000000   0.0000000\n", "-199.00"), NULL), KM_ERR_INPUT,
                 "a.rst7, line 6");
    assert_fails(try_amber(prmtop, replaced(RESTART, "-199.0000000   0.0000000\n", ""), NULL), KM_ERR_INPUT,
                 "ends after 22 numbers");
    assert_fails(try_amber(prmtop, replaced(RESTART, "1.5000000", "1.500e300"), NULL), KM_ERR_INPUT,
                 "atom 2 has the coordinate");
    assert_fails(try_entry((km_molecule_def){.prmtop = "a.parm7"}, NULL, NULL), KM_ERR_INPUT, "give both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_solvent_is_gbn2_unless_the_radii_are_others),
        cmocka_unit_test(a_polymers_radii_are_told_if_they_are_not_the_solvents),
        cmocka_unit_test(ambers_units_and_conventions_become_ours),
        cmocka_unit_test(the_box_is_found_with_or_without_velocities),
        cmocka_unit_test(the_lists_are_as_long_as_nbona_ntheta_and_nphia_say),
        cmocka_unit_test(a_negative_periodicity_brings_in_the_next_type),
        cmocka_unit_test(fields_are_read_as_fortran_reads_them),
        cmocka_unit_test(pairs_that_depart_from_the_mixing_rule_go_in_the_pair_table),
        cmocka_unit_test(a_waters_extra_points_are_built_from_the_lengths_of_their_bonds),
        cmocka_unit_test(a_cap_of_water_is_warned_of),
        cmocka_unit_test(what_we_lack_or_is_damaged_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
