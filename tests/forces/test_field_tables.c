/* The parts that the plain loops share with the force field: CMAP's interpolation, Born parameters and necks. */
#include "base/math/constants.h"
#include "base/math/random.h"
#include "forces/bonded/cmap.h"
#include "forces/born/born_atoms.h"
#include "forces/born/neck.h"
#include "support/check.h"

static double wave(double phi, double psi) { return sin(phi + 2 * psi + 0.3); }

TEST(cmap_follows_a_smooth_surface_and_its_slopes)
{
    enum { SIZE = 48 };
    const double step = 2 * KM_PI / SIZE;
    double energies[SIZE * SIZE];
    for (int i = 0; i < SIZE; i++)
        for (int j = 0; j < SIZE; j++)
            energies[i * SIZE + j] = wave(i * step - KM_PI, j * step - KM_PI);
    km_arena arena = {0};
    km_cmap map;
    assert_true(km_cmap_fit(&(km_cmap_grid){SIZE, energies}, &arena, &map));

    assert_close(km_cmap_at(&map, KM_PI, -KM_PI).energy, energies[0], 1e-12);
    km_random random = {.seed = 4};
    for (int k = 0; k < 200; k++) {
        const double phi = KM_PI * (2 * km_random_uniform(&random) - 1);
        const double psi = KM_PI * (2 * km_random_uniform(&random) - 1), slope = cos(phi + 2 * psi + 0.3);
        const km_cmap_point point = km_cmap_at(&map, phi, psi);
        /* A cubic spline is within 5 h^4 / 384 of the fourth derivative, and its slope within h^3 / 24. */
        assert_close(point.energy, wave(phi, psi), 17 * 5 * pow(step, 4) / 384);
        assert_close(point.by_phi, slope, 17 * pow(step, 3) / 24);
        assert_close(point.by_psi, 2 * slope, 17 * pow(step, 3) / 24);
    }
    km_arena_free(&arena);
}

TEST(necks_are_interpolated_and_held_at_the_edges)
{
    assert_close(km_neck_between(0.1, 0.1).distance, 0.226685, 1e-12);
    assert_close(km_neck_between(0.05, 0.02).height, 0.826836 * 0.381511, 1e-12);
    assert_close(km_neck_between(0.1025, 0.1).distance, (0.226685 + 0.232548) / 2, 1e-12);
    assert_close(km_neck_between(0.3, 0.25).distance, km_neck_between(0.2, 0.2).distance, 1e-12);
}

TEST(born_radii_follow_the_chemistry_unless_they_are_given)
{
    enum { C, O, OXT, CA, HA, NE, HE, N_ATOMS };
    km_atom atoms[] = {{"C", .element = 6},  {"O", .element = 8},  {"OXT", .element = 8}, {"CA", .element = 6},
                       {"HA", .element = 1}, {"NE", .element = 7}, {"HE", .element = 1}};
    km_bond bonds[] = {{{C, O}}, {{C, OXT}}, {{C, CA}}, {{CA, HA}}, {{NE, HE}}};
    km_residue residue = {.name = "ARG", .kind = KM_RESIDUE_PROTEIN, .n_atoms = N_ATOMS};
    km_atom_parameters given[N_ATOMS] = {[CA] = {.born_radius = 0.2, .born_screen = 0.5}};
    km_molecules molecules = {.structure = {.n_atoms = N_ATOMS, .n_residues = 1, .n_bonds = 5},
                              .parameters = {.atoms = given}};
    molecules.structure.atoms = atoms;
    molecules.structure.bonds = bonds;
    molecules.structure.residues = &residue;
    assert_true(km_structure_connect(&molecules.structure));

    const double obc2[] = {0.17, 0.15, 0.15, 0.2, 0.12, 0.155, 0.13};
    const double gbn2[] = {0.17, 0.14, 0.14, 0.2, 0.12, 0.155, 0.117};
    for (int i = 0; i < N_ATOMS; i++) {
        assert_close(km_born_atom_of(&molecules, &(km_forcefield_def){.solvent = KM_SOLVENT_OBC2}, i).radius, obc2[i],
                     0);
        assert_close(km_born_atom_of(&molecules, &(km_forcefield_def){.solvent = KM_SOLVENT_GBN2}, i).radius, gbn2[i],
                     0);
    }
    /* Only OBC2 takes a given screening factor. */
    assert_close(km_born_atom_of(&molecules, &(km_forcefield_def){.solvent = KM_SOLVENT_OBC2}, CA).scaled_radius,
                 0.5 * 0.191, 1e-12);
    assert_close(km_born_atom_of(&molecules, &(km_forcefield_def){.solvent = KM_SOLVENT_GBN2}, CA).scaled_radius,
                 1.058554 * 0.1804859, 1e-12);
    residue.kind = KM_RESIDUE_NUCLEIC;
    assert_close(km_born_atom_of(&molecules, &(km_forcefield_def){.solvent = KM_SOLVENT_GBN2}, C).alpha, 0.331670, 0);
    km_arena_free(&molecules.structure.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cmap_follows_a_smooth_surface_and_its_slopes),
        cmocka_unit_test(necks_are_interpolated_and_held_at_the_edges),
        cmocka_unit_test(born_radii_follow_the_chemistry_unless_they_are_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
