/* What solute tempering does to each form of the terms that are listed one by one. */
#include "support/chains.h"
#include "support/check.h"

#include "molecule/tempering.h"

#include <kinemol/kinemol.h>
#include <math.h>

enum { ATOMS = 5 };

static double energy_of(const km_molecules *molecules)
{
    return cartesian_energy(molecules, km_forcefield_def_default(), NULL, NULL);
}

/* The term is on the first atoms. Its energy follows how many of its two ends are chosen: the first, or all. */
static void check_form(const char *form, const double parameters[], bool is_scaled)
{
    const km_topology_def def = {
        .n_atoms = ATOMS,
        .positions = (const km_vec3[]){{0, 0.35, 0}, {0, 0, 0}, {0.35, 0, 0.1}, {0.4, 0.1, 0.4}, {0.7, 0.05, 0.5}},
        .masses = (const double[]){12, 12, 12, 12, 12},
        .terms = &(const km_terms_def){form, 1, (const int[]){0, 1, 2, 3, 4}, parameters},
        .n_terms = 1,
        .cmap_grids = &(const km_cmap_grid_def){4, (const double[]){1, 5, 2, 7, 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8}},
        .n_cmap_grids = 1};
    km_molecules *molecules;
    assert_ok(km_molecules_from_arrays(&def, &molecules, &failure));
    const double whole = energy_of(molecules);
    assert_true(fabs(whole) > 1e-3);
    const bool chosen[][ATOMS] = {{true}, {true, true, true, true, true}};
    for (int ends = 1; ends <= 2; ends++) {
        KM_SCRATCH km_arena arena = {0};
        const km_molecules *tempered;
        assert_ok(km_temper_molecules(molecules, chosen[ends - 1], 0.25, &arena, &tempered, &failure));
        assert_close(energy_of(tempered), is_scaled ? whole * pow(0.5, ends) : whole, 1e-12 * fabs(whole));
    }
    assert_close(energy_of(molecules), whole, 0);
    km_molecules_destroy(molecules);
}

TEST(pairs_and_torsions_follow_their_ends)
{
    check_form("torsion", (const double[]){2, 3, 0.4}, true);
    check_form("cmap", (const double[]){0}, true);
    check_form("restricted_torsion", (const double[]){3, 0.8}, true);
    check_form("bending_torsion", (const double[]){1, 2, 3, 4, 5}, true);
    check_form("explicit_pair", (const double[]){0.01, 0.3, 2}, true);
    check_form("coefficient_pair", (const double[]){0.01, 1e-3, 1e-6, 0}, true);
    check_form("contact", (const double[]){3, 0.33}, true);
    check_form("stacking", (const double[]){2, 0.3, 0.7, 0.2}, true);
}

TEST(what_keeps_the_shape_is_left)
{
    check_form("bond", (const double[]){1000, 0.3}, false);
    check_form("angle", (const double[]){100, 2}, false);
    check_form("improper", (const double[]){10, 0.2}, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(pairs_and_torsions_follow_their_ends),
                                       cmocka_unit_test(what_keeps_the_shape_is_left)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
