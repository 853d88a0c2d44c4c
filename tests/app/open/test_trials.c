/* A trial's change of energy is the difference of two full evaluations, in every model that may be open. */
#include "app/open/fixture.h"

#include "base/math/random.h"
#include "forces/open/probe.h"
#include "system/open/pools.h"

#include <float.h>
#include <stdio.h>

enum { MOST_ATOMS = 3000, MOST_GUESTS = 64, TRIALS = 40 };

static double energy_of(km_state *state)
{
    double energy;
    assert_ok(km_state_realize(state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(state, &energy, NULL, &failure));
    return energy;
}

typedef struct trial {
    int sign, n_molecules, n_guests;
    int species[MOST_GUESTS], candidate[MOST_GUESTS];
    km_guest guests[MOST_GUESTS];
} trial;

/* Spares lie scattered in the box, so they are inserted where they are. False if the pools have too few. */
static bool choose(const km_state *state, const km_parcel *parcel, km_random *random, trial *t)
{
    for (int k = 0; k < parcel->n_species; k++) {
        const km_species_info *info = &state->system->molecules->species[parcel->species[k]].info;
        const int start = (int)(km_random_uniform(random) * info->candidates), end = t->n_molecules + parcel->count[k];
        for (int n = 0; n < info->candidates && t->n_molecules < end; n++) {
            const int candidate = (start + n) % info->candidates, first = info->first_atom[candidate];
            if (state->present[first] == (t->sign > 0))
                continue;
            for (int atom = first; atom < first + info->atoms; atom++)
                t->guests[t->n_guests++] = (km_guest){atom, t->n_molecules, state->atom_positions[atom]};
            t->species[t->n_molecules] = parcel->species[k];
            t->candidate[t->n_molecules++] = candidate;
        }
        if (t->n_molecules < end)
            return false;
    }
    return true;
}

/* What single precision may do to the state's energy. The kernels round each coordinate about a point up to 4 nm away,
 * which moves it by up to FLT_EPSILON nm, and so changes the energy by that times its force. These errors have random
 * signs. They are large where two atoms clash, however small the total energy is. Checks the absent atoms' forces too.
 */
static double rounding_of(km_state *state)
{
    static km_vec3 forces[MOST_ATOMS];
    assert_true(state->system->n_atoms <= MOST_ATOMS);
    assert_ok(km_state_atom_forces(state, forces, &failure));
    double squares = 0;
    for (int i = 0; i < state->system->n_atoms; i++) {
        assert_true(state->present[i] || km_norm(forces[i]) == 0);
        squares += km_dot(forces[i], forces[i]);
    }
    return FLT_EPSILON * sqrt(squares);
}

/* `own` is the energy of a molecule of the first species by itself, which a trial leaves out. */
static void check_trials(const char *input, double own)
{
    const double tolerance = 1000 * FLT_EPSILON; /* for the sums themselves, of terms up to 1000 kJ/mol */
    loaded in;
    load(&in, input);
    const km_pools *pools = in.plan.system->pools;
    km_state *state;
    km_probe *probe;
    assert_ok(km_state_create(in.plan.system, 1, &state, &failure));
    assert_ok(km_probe_create(pools->molecules, &pools->recipe.def, &pools->recipe.box, MOST_GUESTS, &probe, &failure));
    double before = energy_of(state), rounding_before = rounding_of(state), worst = 0, largest = 0;
    km_probe_load(probe, state->atom_positions, &state->box, state->present);

    km_random random = {.seed = 5};
    int made[2] = {0};
    for (int n = 0; made[0] + made[1] < TRIALS; n++) {
        assert_true(n < 100 * TRIALS);
        trial t = {.sign = made[0] > made[1] ? 1 : -1};
        if (!choose(state, &pools->parcels[n % pools->n_parcels], &random, &t))
            continue;
        const double change = km_probe_change(probe, t.guests, t.n_guests, t.sign);
        if (change > 2000)
            continue;
        km_probe_accept(probe, t.guests, t.n_guests, t.sign);
        for (int m = 0; m < t.n_molecules; m++) {
            assert_ok(km_state_set_present(state, t.species[m], t.candidate[m], t.sign > 0, &failure));
            before += t.species[m] == 0 ? t.sign * own : 0;
        }
        const double after = energy_of(state), rounding = rounding_of(state);
        assert_close(change, after - before, tolerance + rounding_before + rounding);
        worst = fmax(worst, fabs(change - (after - before)));
        largest = fmax(largest, fabs(change));
        before = after;
        rounding_before = rounding;
        made[t.sign > 0]++;
    }
    print_message("worst difference %.2g kJ/mol, largest change %.3g\n", worst, largest);
    assert_true(largest > 1000 * worst);
    km_probe_destroy(probe);
    km_state_destroy(state);
    unload(&in);
}

/* Of one molecule, in no box. */
static double own_energy(const char *molecule, const char *surroundings)
{
    char text[512];
    snprintf(text, sizeof text, "molecules: [%s]\nsolvent: {model: vacuum}\n%s\n", molecule, surroundings);
    write_file("alone.yaml", text);
    assert_runs("eval alone.yaml --json");
    return number("energy.potential");
}

#define BRINE                                                                                     \
    "molecules: [{structure: water.pdb, copies: 40}, {structure: na.pdb, copies: 12},\n"          \
    "            {structure: mg.pdb, copies: 6}, {structure: cl.pdb, copies: 21}]\n"              \
    "reservoir: {species: [{name: water, select: water, spares: 30},\n"                           \
    "  {name: na, select: resname NA, spares: 30}, {name: mg, select: resname MG, spares: 30},\n" \
    "  {name: cl, select: resname CL, spares: 60}]}\n"

TEST(reaction_field_with_and_without_the_dispersion_tail)
{
    const double own = own_energy("{structure: water.pdb}", "");
    check_trials(BRINE "box: [2.4, 2.6, 3.9]\nnonbonded: {method: cutoff}\n", own);
    check_trials(BRINE "box: [3, 3, 3, 60 deg, 60 deg, 90 deg]\nmobility: {default: cartesian}\n"
                       "nonbonded: {method: cutoff, dispersion_correction: false}\n",
                 own);
}

TEST(the_conventions_of_gromacs_with_a_switch_and_two_cutoffs)
{
    const double own = own_energy("{structure: water.pdb}", "");
    check_trials(BRINE "box: [2.4, 2.6, 3.9]\nnonbonded: {method: cutoff, conventions: gromacs, epsilon_r: 2, "
                       "epsilon_rf: 0, vdw_cutoff: 1.1, vdw_modifier: force-switch, vdw_switch: 0.8}\n",
                 own);
    check_trials(BRINE "box: [2.4, 2.6, 3.9]\nnonbonded: {method: pme, conventions: gromacs, epsilon_r: 2, "
                       "ewald_rtol: 1e-5, coulomb_modifier: potential-shift, vdw_modifier: potential-shift}\n",
                 own);
}

/* The brine has a net charge, so the background counts too. */
TEST(pme_in_square_and_skew_boxes)
{
    const double own = own_energy("{structure: water.pdb}", "");
    check_trials(BRINE "box: [2.4, 2.6, 3.9]\nnonbonded: {method: pme}\n", own);
    check_trials(BRINE "box: [3, 3, 3, 60 deg, 60 deg, 90 deg]\nnonbonded: {method: pme, tolerance: 1e-5}\n", own);
}

TEST(screened_ions)
{
    check_trials(BRINE "box: [3, 3, 3]\nsolvent: {model: screened, salt: 0.1 M}\n",
                 own_energy("{structure: water.pdb}", ""));
}

#define DIPEPTIDES                                                 \
    "molecules: [{protein: A, caps: true, copies: 12}]\n"          \
    "reservoir: {species: [{name: a, select: all, spares: 30}]}\n" \
    "box: [4, 4, 4]\nmobility: {default: rigid}\n"

TEST(a_molecule_with_pairs_of_its_own)
{
    const char *const one = "{protein: A, caps: true}";
    check_trials(DIPEPTIDES "nonbonded: {method: pme, cutoff: 1.2}\n", own_energy(one, ""));
    check_trials(DIPEPTIDES "nonbonded: {method: cutoff, cutoff: 1.2}\n",
                 own_energy(one, "nonbonded: {method: cutoff, cutoff: 1.2}"));
}

TEST(bead_models)
{
    check_trials("molecules: [{protein: K, charged_termini: none, copies: 60}, {protein: W, copies: 60},\n"
                 "            {protein: EEYDEGSEDEFDEGEE, copies: 30}]\n"
                 "forcefield: calvados2\ntemperature: 293\nsolvent: {salt: 0.05 M}\nbox: [8.5, 9, 10]\n"
                 "reservoir: {species: [{name: k, select: resname LYS, spares: 60, singly: true},\n"
                 "                      {name: w, select: resname TRP, spares: 60}]}\n",
                 0);
    check_trials("molecules: [{rna: U, copies: 60}, {rna: GGGGAAAACCCC, copies: 6}]\n"
                 "forcefield: sis-rna\nbox: [8, 8, 8]\n"
                 "reservoir: {species: [{name: u, select: resname U, spares: 60}]}\n",
                 0);
    write_file("bead.pdb", "ATOM      1  CA  TRP Z   1       0.000   0.000   0.000  1.00  0.00           C\n");
    check_trials("molecules: [{structure: bead.pdb, copies: 60}]\nforcefield: go-ca\nbox: [4, 4, 4]\n"
                 "reservoir: {species: [{name: w, select: all, spares: 60}]}\n",
                 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reaction_field_with_and_without_the_dispersion_tail),
        cmocka_unit_test(the_conventions_of_gromacs_with_a_switch_and_two_cutoffs),
        cmocka_unit_test(pme_in_square_and_skew_boxes),
        cmocka_unit_test(screened_ions),
        cmocka_unit_test(a_molecule_with_pairs_of_its_own),
        cmocka_unit_test(bead_models),
    };
    return cmocka_run_group_tests(tests, write_molecules, leave_scratch_folder);
}
