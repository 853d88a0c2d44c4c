/* The default mobility, and what it combines with. */
#include "app/study.h"

#include <math.h>
#include <string.h>

#define HAIRPIN "molecules: [{structure: " KM_SOURCE_DIR "/inputs/2koc.pdb}]\ntemperature: 300 K\nseed: 1\n"
#define DIPEPTIDE "molecules: [{protein: AP, caps: true}]\ntemperature: 300 K\nseed: 1\n"
#define RELAX "{do: minimize, mobility: {default: cartesian}, max_iterations: 60}"

TEST(eval_gives_the_force_fields_energy_of_the_given_atoms)
{
    write_file("h.yaml", HAIRPIN);
    assert_runs("eval h.yaml --json --set mobility.default=cartesian");
    const double wanted = number("energy.potential");
    assert_exit(kinemol("eval h.yaml --json"), 0, "chose mobility: {default: internal}");
    assert_close(number("energy.potential"), wanted, 1e-6 * fabs(wanted));
    assert_close(number("constraint_error"), 0, 1e-12);
    assert_close(number("model.dof"), number("model.mobilities") - 14, 0); /* a bond is held in each sugar */
}

TEST(the_potential_of_a_run_is_that_of_its_last_structure)
{
    write_file("p.yaml", DIPEPTIDE "protocol: [" RELAX ", {do: dynamics, duration: 1}]\noutput: {final: p.cif}\n");
    assert_exit(kinemol("run p.yaml --json"), 0, "chose timestep: 13.8889 fs");
    const double found = number("energy.potential");
    write_file("e.yaml", "molecules: [{structure: p.cif}]\n");
    assert_runs("eval e.yaml --json");
    assert_close(found, number("energy.potential"), 1); /* the file has rounded the coordinates */
}

TEST(verlet_conserves_energy_with_rigid_stems_and_constraints)
{
    write_file("h.yaml",
               HAIRPIN "mobility: {regions: [{select: helices, as: rigid}], hydrogen_mass: 3}\n"
                       "constraints: [{type: distance, a: {atom: resid 6 and name P}, "
                       "b: {atom: resid 9 and name P}}]\n"
                       "protocol: [" RELAX ", {do: dynamics, integrator: verlet, timestep: 1 fs, steps: 200}]\n");
    assert_runs("run h.yaml --json");
    assert_null(strstr(messages(), "Fixman"));
    assert_close(number("constraint_error"), 0, 1e-6);
    assert_close(number("run.energy_drift"), 0, 5);
}

TEST(redundant_constraints_cost_only_the_correction)
{
    write_file("p.yaml", DIPEPTIDE "constraints: [{type: distance, a: {atom: resid 1 and name CA}, "
                                   "b: {atom: resid 1 and name HA}}]\n"
                                   "protocol: [{do: minimize}, {do: dynamics, steps: 5}]\n");
    assert_exit(kinemol("run p.yaml"), 0, "no Fixman correction, as some constraints are redundant");
}

TEST(a_ramp_and_an_exchange_resume_exactly)
{
    write_file("ramp.yaml", DIPEPTIDE "protocol: [" RELAX ", {do: dynamics, duration: 4, temperature: [300, 500]}]\n"
                                      "output: {every: 1}\n");
    assert_resumes_exactly("ramp", "", "ramp.yaml");
    write_file("remd.yaml", DIPEPTIDE "exchange: {temperatures: [300, 350], every: 0.25}\n"
                                      "protocol: [" RELAX ", {do: dynamics, duration: 2}]\noutput: {every: 1}\n");
    assert_resumes_exactly("remd", "-000", "remd.yaml");
}

/* All bonds are frozen, so their energy tells the shapes. After one swap, replica 0 has those of replica 1. */
TEST(a_tempered_replica_freezes_the_real_molecules_shapes)
{
    write_file("p.yaml", DIPEPTIDE "protocol: [{do: dynamics, steps: 2, timestep: 0.1 fs}]\n");
    assert_runs("run p.yaml --json");
    const double wanted = number("energy.terms.bond");
    assert_runs("run p.yaml --json --set 'exchange={every: 0.1 fs, solute: {select: all, temperatures: [300, 600]}}'");
    assert_close(number("exchange.walkers.0"), 1, 0);
    assert_close(number("energy.terms.bond"), wanted, 1e-6);
}

/* In water, which holds most of the kinetic energy, the solute's own heat shows in its angles and torsions. */
TEST(the_inertia_at_opened_angles_brings_no_heat_from_a_cartesian_step)
{
    write_file("p.yaml", "molecules: [{protein: KLVKL}]\ntemperature: 300 K\nseed: 1\n"
                         "solvate: {padding: 0.6}\nnonbonded: {method: pme, cutoff: 0.8}\n"
                         "protocol: [" RELAX ", {do: dynamics, steps: 2, mobility: {default: cartesian}}, "
                         "{do: dynamics, steps: 0}]\n");
    assert_runs("run p.yaml --json");
    const double kT = 300 * 0.0083144626, start = number("energy.terms.angle") + number("energy.terms.torsion");
    const double dof = number("model.dof"), in_solute = 3 * number("model.bodies") + 3;
    assert_close(2 * number("energy.kinetic") / (dof * kT), 1, 4 * sqrt(2 / dof));
    assert_runs("run p.yaml --json --set protocol.2.steps=10");
    /* These terms cannot gain more than the solute's kinetic energy. */
    assert_true(number("energy.terms.angle") + number("energy.terms.torsion") - start < in_solute * kT / 2);
}

TEST(martinis_beads_keep_their_places)
{
    assert_runs("eval " INPUTS "martini-domains.yaml --json --set mobility=null");
    const double wanted = number("energy.potential");
    assert_runs("run " INPUTS "martini-domains.yaml --json --set output=null --set 'mobility={default: internal}' "
                "--set 'protocol=[{do: dynamics, steps: 0}]'");
    assert_close(number("energy.potential"), wanted, 1e-3 * fabs(wanted)); /* the constraints are met first */
}

TEST(what_needs_torsion_space_gets_it)
{
    write_file("p.yaml", DIPEPTIDE "mobility: {hydrogen_mass: 3, added_inertia: 5}\n"
                                   "protocol: [" RELAX ", {do: dynamics, timestep: 25 fs, steps: 2}]\n");
    assert_exit(kinemol("run p.yaml"), 0, "too long for `internal`, so chose mobility: {default: torsion}");
    assert_exit(kinemol("run p.yaml --set protocol.1.mobility.rings=rigid"), 0, "too long for `internal`");
    write_file("m.yaml", DIPEPTIDE "protocol: [{do: minimize}, {do: modes}]\n");
    assert_runs("run m.yaml --json");
    const double count = number("modes.count");
    assert_exit(kinemol("run m.yaml --json --set mobility.default=internal"), 0, "takes `internal` as `torsion`");
    assert_close(number("modes.count"), count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eval_gives_the_force_fields_energy_of_the_given_atoms),
        cmocka_unit_test(the_potential_of_a_run_is_that_of_its_last_structure),
        cmocka_unit_test(verlet_conserves_energy_with_rigid_stems_and_constraints),
        cmocka_unit_test(redundant_constraints_cost_only_the_correction),
        cmocka_unit_test(a_ramp_and_an_exchange_resume_exactly),
        cmocka_unit_test(a_tempered_replica_freezes_the_real_molecules_shapes),
        cmocka_unit_test(the_inertia_at_opened_angles_brings_no_heat_from_a_cartesian_step),
        cmocka_unit_test(martinis_beads_keep_their_places),
        cmocka_unit_test(what_needs_torsion_space_gets_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
