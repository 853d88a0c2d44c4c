/* The energies of solute tempering (REST2), under each method for the pairs. */
#include "app/study.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The replicas' scales are 1, 1/4 and 1/16, and so their roots are 1, 1/2 and 1/4. */
#define TEMPER                                                                                         \
    "--json --set temperature=300 --set output=null --set seed=1 --set 'exchange.solute={select: %s, " \
    "temperatures: [300, 1200, 4800]}' --set 'protocol=[{do: dynamics, steps: 0, timestep: 0.001}]' "

typedef struct parts {
    double within, across; /* the chosen atoms' energy among themselves, and with the others */
} parts;

/* The energy is a parabola in the root of the scale. */
static parts find_parts(const char *input, const char *select)
{
    assert_runs("run %s " TEMPER, input, select);
    const double half = number("replicas.0.potential") - number("replicas.1.potential");
    const double quarter = number("replicas.0.potential") - number("replicas.2.potential");
    const double within = 8 * half - 16 * quarter / 3;
    return (parts){within, 2 * half - 1.5 * within};
}

static double term(const char *name)
{
    return json_number_value(json_object_get(result("energy.terms"), name)); /* 0 if there is none */
}

static double scaled_terms(void) { return number("energy.potential") - term("bond") - term("angle") - term("network"); }

/* Two halves agree on what lies between them, and with it make up all that is scaled. The tolerance is that of sums in
 * single precision, made larger by the fit. */
static void check_halves(const char *input, const char *half, double tolerance)
{
    char other[128];
    snprintf(other, sizeof other, "not (%s)", half);
    const parts a = find_parts(input, half), b = find_parts(input, other);
    assert_true(fabs(a.across) > 100 * tolerance);
    assert_close(a.across, b.across, tolerance);
    assert_close(a.within + a.across + b.within, scaled_terms(), tolerance);
}

static void check_whole(const char *input)
{
    const parts all = find_parts(input, "all");
    assert_true(fabs(all.within) > 0.1);
    assert_close(all.within, scaled_terms(), 1e-4 * fabs(all.within));
    assert_close(all.across, 0, 1e-4 * fabs(all.within));
}

TEST(atoms_are_tempered_in_every_method)
{
    write_file("peptide.yaml", "molecules: [{protein: KDWE}]\nmobility: {default: torsion}\n");
    check_halves("peptide.yaml --set solvent.model=vacuum", "resid 1-2", 0.02);
    check_halves("peptide.yaml --set 'solvent={model: obc2, salt: 0.15, surface: none}'", "resid 1-2", 0.02);
    check_halves("peptide.yaml --set 'solvent={model: gbn2, surface: none}' --set nonbonded.method=cutoff "
                 "--set 'mobility.regions=[{select: resid 2-3, as: rigid}]'",
                 "resid 1-2", 0.02);
    check_halves("peptide.yaml --set 'solvent={model: screened, salt: 0.1}'", "resid 1-2", 0.002);
    check_halves("peptide.yaml --set 'solvate={padding: 0.6}' --set 'nonbonded={method: pme, cutoff: 0.8}'", "protein",
                 0.5);
}

TEST(a_table_of_pairs_is_tempered)
{
    const parts protein = find_parts(INPUTS "martini-domains.yaml", "resid 1-130 and not resname W");
    const parts rest = find_parts(INPUTS "martini-domains.yaml", "not (resid 1-130 and not resname W)");
    assert_close(protein.across, rest.across, 1e-3 * fabs(rest.across));
    assert_close(protein.within + protein.across + rest.within, term("vdw") + term("electrostatic") + term("torsion"),
                 1e-5 * fabs(term("vdw")));
}

TEST(bead_models_are_tempered_whole_or_refused)
{
    const char *const models[] = {"calvados2", "hps-kr", "hps-urry", "mpipi", "mpipi-recharged"};
    char input[256];
    write_file("beads.yaml", "molecules: [{protein: EEYFKKRWGD}]\nsolvent: {salt: 0.1}\n");
    for (size_t k = 0; k < sizeof models / sizeof *models; k++) {
        snprintf(input, sizeof input, "beads.yaml --set forcefield=%s", models[k]);
        check_whole(input);
    }
    check_whole("beads.yaml --set forcefield=calvados3 --set 'molecules=[{rna: AAAAAA}]'");
    check_whole(INPUTS "two-domains.yaml");
    write_file("pairs.yaml", "forcefield: sis-rna\nmolecules: [{structure: " KM_SOURCE_DIR "/inputs/2koc.pdb}]\n");
    check_whole("pairs.yaml");
    assert_exit(kinemol("run beads.yaml --set forcefield=mpipi " TEMPER, "resid 1"), 2, "select: all");
}

/* The energy within a rigid body is summed once, and kept with the state. */
TEST(a_state_takes_on_the_whole_energy_of_the_replica_that_it_enters)
{
    write_file("rigid.yaml", "molecules: [{protein: AG}]\nsolvent: {model: vacuum}\nmobility: {default: rigid}\n");
    const parts all = find_parts("rigid.yaml", "all");
    assert_runs("run rigid.yaml " TEMPER "--set exchange.every=0.001 --set protocol.0.steps=2", "all");
    assert_close(number("exchange.walkers.0"), 1, 0);
    assert_close(number("replicas.0.potential") - number("replicas.1.potential"), 0.75 * all.within, 1e-3);
}

TEST(faulty_tempering_is_refused)
{
    write_file("peptide.yaml", "molecules: [{protein: AG}]\n");
    assert_exit(kinemol("run peptide.yaml " TEMPER, "water"), 2, "no atom");
    assert_exit(kinemol("run peptide.yaml " TEMPER "--set temperature=290", "all"), 2, "real system");
    assert_exit(kinemol("run peptide.yaml " TEMPER "--set 'exchange.temperatures=[1, 2, 3]'", "all"), 2, "not both");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atoms_are_tempered_in_every_method),
        cmocka_unit_test(a_table_of_pairs_is_tempered),
        cmocka_unit_test(bead_models_are_tempered_whole_or_refused),
        cmocka_unit_test(a_state_takes_on_the_whole_energy_of_the_replica_that_it_enters),
        cmocka_unit_test(faulty_tempering_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
