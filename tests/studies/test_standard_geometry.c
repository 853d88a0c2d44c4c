/* The lengths and angles that `internal` freezes. */
#include "support/chains.h"
#include "support/check.h"
#include "support/samples.h"

#include "base/math/random.h"
#include "system/state/state.h"

#include <stdlib.h>
#include <string.h>

static const km_vec3 *positions_of(km_state *state)
{
    km_state_place(state, KM_STAGE_POSITION);
    return state->atom_positions;
}

/* Returns where the atoms were after the shaking, for the caller to free. */
static km_vec3 *shake_and_standardize(km_state *state, uint64_t seed)
{
    const km_structure *s = &state->system->molecules->structure;
    km_vec3 *x = malloc((size_t)s->n_atoms * sizeof *x);
    assert_non_null(x);
    km_random random = {.seed = seed};
    for (int i = 0; i < s->n_atoms; i++)
        x[i] = km_add_scaled(s->positions[i], 0.004, km_random_vector(&random));
    assert_ok(km_state_set_atom_positions(state, x, &failure));
    assert_ok(km_state_standardize_geometry(state, &failure));
    return x;
}

static void check_forgetting(km_molecules *molecules)
{
    const km_mobility_def internal = {.base = KM_MOBILITY_INTERNAL};
    mechanism a = molecular_model(molecules, internal, false, 0), b = molecular_model(molecules, internal, false, 0);
    km_vec3 *start = shake_and_standardize(a.state, 1);
    free(shake_and_standardize(b.state, 2));
    const km_vec3 *x = positions_of(a.state), *y = positions_of(b.state);
    const km_cut *cut = &a.system->cut;
    for (int g = 0; g < cut->n_groups; g++)
        for (const int *i = cut->members + cut->first_member[g]; i < cut->members + cut->first_member[g + 1]; i++)
            for (const int *j = cut->members + cut->first_member[g]; j < i; j++) /* a twentieth of the shaking */
                assert_close(km_distance(x[*i], x[*j]), km_distance(y[*i], y[*j]), 2e-4);
    for (int i = 0; i < a.system->n_atoms; i++)
        assert_true(km_distance(x[i], start[i]) < 0.04);

    const uint64_t epoch = a.state->epoch;
    assert_ok(km_state_standardize_geometry(a.state, &failure));
    assert_int_equal(a.state->epoch, epoch);
    free(start);
    discard(&a);
    discard(&b);
    km_molecules_destroy(molecules);
}

TEST(the_bodies_have_one_shape_whatever_the_start)
{
    check_forgetting(load_entry((km_molecule_def){.structure = HAIRPIN_FILE}));
    check_forgetting(load_text(ideal_chain("ALA TRP PRO ARG GLY THR HIS")));
}

/* CHARMM names the planar atom first, and a saturated one may come second. */
TEST(an_improper_is_not_taken_for_a_saturated_ring)
{
    km_molecules *peptide = load_text(ideal_chain("ALA ASP ALA"));
    const int atoms[] = {only_atom(peptide, "name CG"), only_atom(peptide, "resid 2 and name CB"),
                         only_atom(peptide, "name OD2"), only_atom(peptide, "name OD1")};
    km_parameters_add(&peptide->parameters, KM_IMPROPER, atoms, (const double[]){800, 0});
    check_forgetting(peptide);
}

static double length_of(km_state *state, const char *a, const char *b)
{
    const km_molecules *molecules = state->system->molecules;
    return km_distance(positions_of(state)[only_atom(molecules, a)], positions_of(state)[only_atom(molecules, b)]);
}

/* Cartesian dynamics of Trp-cage gives these bonds 0.1474 and 0.1544 nm. Their rest lengths are 0.1449 and 0.1522. */
TEST(the_backbones_bonds_have_their_means_and_not_their_rest_lengths)
{
    km_molecules *peptide = load_text(ideal_chain("ALA LEU ALA"));
    mechanism m = molecular_model(peptide, (km_mobility_def){.base = KM_MOBILITY_INTERNAL}, false, 0);
    free(shake_and_standardize(m.state, 1));
    assert_close(length_of(m.state, "resid 2 and name N", "resid 2 and name CA"), 0.1474, 0.001);
    assert_close(length_of(m.state, "resid 2 and name CA", "resid 2 and name C"), 0.1544, 0.001);
    discard(&m);
    km_molecules_destroy(peptide);
}

/* As `constraints = h-bonds` leaves it: the bond has no spring, and the angles do not pull along it. */
TEST(a_topologys_constraint_gives_its_length)
{
    km_molecules *peptide = load_text(ideal_chain("ALA GLY ALA"));
    km_parameters *p = &peptide->parameters;
    const int hydrogen = only_atom(peptide, "resid 2 and name H");
    for (km_bond_term *bond = p->bonds; bond < p->bonds + p->n_bonds; bond++)
        if (bond->atom[0] == hydrogen || bond->atom[1] == hydrogen) {
            km_parameters_add(p, KM_FIXED_LENGTH, bond->atom, (const double[]){0.099});
            bond->k = 0;
        }
    mechanism m = molecular_model(peptide, (km_mobility_def){.base = KM_MOBILITY_INTERNAL}, false, 0);
    free(shake_and_standardize(m.state, 1));
    assert_close(length_of(m.state, "resid 2 and name N", "resid 2 and name H"), 0.099, 1e-5); /* 2 / 4e5 is allowed */
    discard(&m);
    km_molecules_destroy(peptide);
}

static void check_held(km_mobility_def mobility, const char *held, const char *moved)
{
    km_molecules *hairpin = load_entry((km_molecule_def){.structure = HAIRPIN_FILE});
    mechanism m = molecular_model(hairpin, mobility, false, 0);
    km_vec3 *start = shake_and_standardize(m.state, 1);
    const km_vec3 *x = positions_of(m.state);
    assert_close(km_distance(x[only_atom(hairpin, held)], start[only_atom(hairpin, held)]), 0, 1e-12);
    assert_true(km_distance(x[only_atom(hairpin, moved)], start[only_atom(hairpin, moved)]) > 1e-4);
    free(start);
    discard(&m);
    km_molecules_destroy(hairpin);
}

TEST(other_regions_and_rigid_sugars_stay_as_they_are)
{
    const km_mobility others[] = {KM_MOBILITY_RIGID, KM_MOBILITY_FIXED, KM_MOBILITY_TORSION, KM_MOBILITY_CARTESIAN};
    for (size_t k = 0; k < sizeof others / sizeof *others; k++) {
        const km_region region = {.select = "resid 1-3", .as = others[k]};
        check_held((km_mobility_def){.base = KM_MOBILITY_INTERNAL, .regions = &region, .n_regions = 1},
                   "resid 2 and name C8", "resid 9 and name C8");
    }
    check_held((km_mobility_def){.base = KM_MOBILITY_INTERNAL, .rigid_rings = true}, "resid 2 and name C2'",
               "resid 2 and name C8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bodies_have_one_shape_whatever_the_start),
        cmocka_unit_test(an_improper_is_not_taken_for_a_saturated_ring),
        cmocka_unit_test(the_backbones_bonds_have_their_means_and_not_their_rest_lengths),
        cmocka_unit_test(a_topologys_constraint_gives_its_length),
        cmocka_unit_test(other_regions_and_rigid_sugars_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
