/* Ensembles and replica exchange, on threads and on ranks. */
#include "app/study.h"

#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "formats/hdf5/frames.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define BUTANE "run " INPUTS "butane-exchange.yaml --json "
#define SHORT BUTANE "--set protocol.0.duration=20 "

TEST(a_replica_is_the_run_that_its_seed_gives_alone)
{
    assert_runs(SHORT "--set exchange=null --set replicas=3 --threads 2 --set output.trajectory=many.h5md");
    assert_true(number("replicas.1.potential") != number("replicas.2.potential"));
    assert_close(number("replicas.0.potential"), number("energy.potential"), 0);
    const long long seed = json_integer_value(result("replicas.2.seed"));
    assert_runs(SHORT "--set exchange=null --set seed=%lld --set output.trajectory=alone.h5md", seed);
    assert_same_frames("many-002", "alone");
}

TEST(faulty_ensembles_are_refused)
{
    assert_exit(kinemol(SHORT "--set replicas=4"), 2, "exchange");
    assert_exit(kinemol(SHORT "--set 'exchange.temperatures=[300]'"), 2, "at least two");
    assert_exit(kinemol(SHORT "--set exchange.temperatures.2=250"), 2, "above the one before");
    assert_exit(kinemol(SHORT "--set exchange.every=1fs"), 2, "less than the timestep");
    assert_exit(kinemol(SHORT "--set 'protocol.1={do: dynamics, integrator: verlet, steps: 1}'"), 2, "langevin");
    assert_exit(kinemol(SHORT "--set exchange=null --set replicas=100000"), 2, "limit");
}

/* The torsion's distribution */

enum { BINS = 6, BLOCKS = 20, FREEDOMS = 7 }; /* bins of its size, from 0 to pi */

static double torsion_energy(double phi)
{
    return 2.95188 * cos(phi) + 0.56696 * cos(2 * phi) + 6.57941 * cos(3 * phi);
}

/* With bonds and angles frozen, a torsion is weighted by the root of the mass matrix's determinant (Fixman, 1974):
 * the volume spanned by the atoms' mass-weighted velocities under each freedom. */
static double metric_factor(double phi)
{
    const double mass[4] = {15.035, 14.027, 14.027, 15.035};
    const km_vec3 at[4] = {{-0.626, 1.407, 0}, {0, 0, 0}, {1.54, 0, 0}, {2.166, 1.407 * cos(phi), 1.407 * sin(phi)}};
    const km_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    km_vec3 motion[FREEDOMS][4];
    double volume = 1;
    for (int f = 0; f < FREEDOMS; f++) {
        for (int a = 0; a < 4; a++)
            motion[f][a] =
                km_scale(f < 6 || a == 3 ? sqrt(mass[a]) : 0, f < 3 ? axes[f] : km_cross(axes[f % 3], at[a]));
        for (int g = 0; g <= f; g++) {
            double overlap = 0;
            for (int a = 0; a < 4; a++)
                overlap += km_dot(motion[f][a], motion[g][a]);
            for (int a = 0; a < 4; a++)
                motion[f][a] = g < f ? km_add_scaled(motion[f][a], -overlap, motion[g][a])
                                     : km_scale(1 / sqrt(overlap), motion[f][a]);
            volume *= g < f ? 1 : sqrt(overlap);
        }
    }
    return volume;
}

static void exact_shares(double temperature, bool frozen, double shares[BINS])
{
    enum { POINTS = 100 * BINS };
    double total = 0;
    memset(shares, 0, BINS * sizeof *shares);
    for (int i = 0; i < POINTS; i++) {
        const double phi = KM_PI * (i + 0.5) / POINTS;
        const double weight =
            exp(-torsion_energy(phi) / (KM_BOLTZMANN * temperature)) * (frozen ? metric_factor(phi) : 1);
        shares[i * BINS / POINTS] += weight;
        total += weight;
    }
    for (int bin = 0; bin < BINS; bin++)
        shares[bin] /= total;
}

static int bin_of(const km_vec3 at[4])
{
    const km_vec3 axis = km_sub(at[2], at[1]);
    const km_vec3 first = km_cross(km_sub(at[1], at[0]), axis), second = km_cross(axis, km_sub(at[3], at[2]));
    return (int)fmin(BINS - 1, BINS * atan2(km_norm(km_cross(first, second)), km_dot(first, second)) / KM_PI);
}

/* Each bin must be within five standard errors: those of block means, or of independent frames if that is more. */
static void check_distribution(int replica, double temperature, bool frozen)
{
    char path[32];
    snprintf(path, sizeof path, "butane-%03d.h5md", replica);
    km_frames frames;
    assert_ok(km_frames_open(&frames, path, &failure));
    const int64_t length = (frames.count - 1) / BLOCKS;
    double seen[BINS][BLOCKS] = {{0}}, exact[BINS], worst = 0, worst_errors = 0;
    for (int64_t f = 0; f < BLOCKS * length; f++) {
        assert_ok(km_frames_read(&frames, f + 1, &failure));
        seen[bin_of(frames.positions)][f / length] += 1 / (double)length;
    }
    km_frames_close(&frames);
    exact_shares(temperature, frozen, exact);
    for (int bin = 0; bin < BINS; bin++) {
        double mean = 0, variance = 0;
        for (int b = 0; b < BLOCKS; b++)
            mean += seen[bin][b] / BLOCKS;
        for (int b = 0; b < BLOCKS; b++)
            variance += pow(seen[bin][b] - mean, 2) / (BLOCKS - 1);
        const double error = sqrt(fmax(variance, exact[bin] * (1 - exact[bin]) / (double)length) / BLOCKS);
        assert_close(mean, exact[bin], 5 * error);
        worst = fmax(worst, fabs(mean - exact[bin]));
        worst_errors = fmax(worst_errors, fabs(mean - exact[bin]) / error);
    }
    if (is_thorough())
        print_message("%g K: off by at most %.4f, and %.1f standard errors\n", temperature, worst, worst_errors);
}

static void check_exchange(const char *settings, bool frozen)
{
    assert_runs(BUTANE "--overwrite --set protocol.0.duration=%d %s", is_thorough() ? 20000 : 500, settings);
    assert_true(number("exchange.round_trips.0") > 10);
    assert_close(number("exchange.attempts.0"), 2 * number("time"), 0);
    if (is_thorough())
        print_message("acceptance %.2f; walker 0 made %.0f round trips\n", number("exchange.acceptance.0"),
                      number("exchange.round_trips.0"));
    const double temperatures[] = {200, 320, 500, 800};
    for (int k = 0; k < 4; k++)
        check_distribution(k, temperatures[k], frozen);
}

TEST(exchange_gives_each_temperature_its_distribution)
{
    check_exchange("--set mobility.default=torsion", true);
    if (is_thorough())
        check_exchange("--set mobility.default=cartesian --set protocol.0.timestep=2fs", false);
}

TEST(each_replica_has_the_fixman_term_of_its_own_temperature)
{
    skip_if_sanitized();
    check_exchange("--set 'mobility={default: torsion, fixman: true}'", false);
}

/* Butane's only energy in torsion space is its torsion's. */
TEST(a_tempered_solute_has_the_distribution_of_its_effective_temperature)
{
    skip_if_sanitized();
    check_exchange("--set 'mobility={default: torsion, fixman: true}' --set exchange.temperatures=null "
                   "--set 'exchange.solute={select: all, temperatures: [200, 320, 500, 800]}'",
                   false);
}

/* Closed forms for a mass on springs */

#define KT (KM_BOLTZMANN * 300)
#define SPRINGS "run springs.yaml --json "

static void write_springs(void)
{
    write_file("springs.yaml",
               "bodies: [{name: slide, mass: 1, mobilizer: slider}]\ntemperature: 300\nseed: 1\n"
               "forces: [{type: distance, name: hold, a: {body: ground, at: [-10, 0, 0]}, b: {body: slide},\n"
               "          length: 10, stiffness: 100}]\n"
               "exchange: {every: 0.2, parameters: {hold.target: [10, 102 A, 10.5]}}\n"
               "protocol: [{do: dynamics, duration: 2000, timestep: 0.02, friction: 10}]\n");
}

/* Within four standard errors of 2500 attempts, and of 5000 independent energies. A state that was swapped without
 * regard for its energy would bring a well more than its kT/2. */
static void check_springs(double first_acceptance, double second_acceptance, const double temperatures[3])
{
    assert_close(number("exchange.acceptance.0"), first_acceptance, 0.04);
    assert_close(number("exchange.acceptance.1"), second_acceptance, 0.04);
    for (size_t k = 0; k < 3; k++) {
        const json_t *replica = json_array_get(result("replicas"), k);
        const double share =
            json_number_value(json_object_get(replica, "mean_potential")) / (KM_BOLTZMANN * temperatures[k]);
        assert_close(share, 0.5, 0.04);
        if (is_thorough())
            print_message("replica %zu has %.4f kT\n", k, share);
    }
    if (is_thorough())
        print_message("acceptance %.4f and %.4f; exactly %.4f and %.4f\n", number("exchange.acceptance.0"),
                      number("exchange.acceptance.1"), first_acceptance, second_acceptance);
}

/* Of swaps between two Gaussians about one centre, whose variances have this ratio. */
static double acceptance_between(double ratio) { return 4 / KM_PI * atan(1 / sqrt(ratio)); }

TEST(an_exchange_of_parameters_has_the_acceptance_and_energies_of_its_closed_form)
{
    skip_if_sanitized();
    const double alike[] = {300, 300, 300}, spread = sqrt(KT / 100);
    const int duration = is_thorough() ? 50000 : 1000;
    write_springs();
    assert_runs(SPRINGS "--set protocol.0.duration=%d", duration);
    check_springs(erfc(0.2 / (2 * spread)), erfc(0.3 / (2 * spread)), alike);
    assert_runs(SPRINGS "--set protocol.0.duration=%d --set 'exchange.parameters={hold.strength: [1, 4, 8]}'",
                duration);
    check_springs(acceptance_between(4), acceptance_between(2), alike);
    assert_runs(SPRINGS "--set protocol.0.duration=%d --set 'exchange.temperatures=[300, 450, 900]' "
                        "--set 'exchange.parameters={hold.stiffness: [200, 100, 400]}'",
                duration);
    check_springs(acceptance_between(3), acceptance_between(2), (double[]){300, 450, 900});
}

TEST(a_replica_s_strength_multiplies_a_ramp)
{
    write_springs();
    assert_runs(SPRINGS "--set 'exchange.parameters={hold.strength: [0.5, 1], hold.target: [10.1, 10]}' "
                        "--set protocol.0.duration=20 --set 'protocol.0.strengths={hold: [1, 3]}' "
                        "--set 'protocol.0.temperature=[400, 300]'");
    assert_true(number("exchange.acceptance.0") > 0);
    assert_close(number("energy.potential"), 0.5 * 3 * 100 * pow(number("bodies.slide.q.0") - 0.1, 2) / 2, 1e-9);
}

TEST(faulty_parameters_are_refused)
{
    write_springs();
    assert_exit(kinemol(SPRINGS "--set 'exchange.parameters={hold.length: [1, 2]}'"), 2, "hold.stiffness, hold.target");
    assert_exit(kinemol(SPRINGS "--set 'exchange.parameters={hold.target: [1 ps, 2]}'"), 2, "1 ps");
    assert_exit(kinemol(SPRINGS "--set 'exchange.parameters={hold.strength: [1, -2]}'"), 2, "cannot be -2");
    assert_exit(kinemol(SPRINGS "--set 'exchange.temperatures=[300, 400]'"), 2, "for every replica");
    assert_exit(kinemol(SPRINGS "--set exchange.parameters=null"), 2, "how the replicas differ");
}

/* Windows and tempered solutes, with multiple time stepping */

#define WINDOWS                                                                                             \
    INPUTS "binding.yaml --set 'umbrella.range=[3, 4]' --set umbrella.windows=4 --set umbrella.approach=2 " \
           "--set 'protocol=[{do: dynamics, duration: 12, slow_every: 4}]' --set exchange.every=0.5 --set " \
           "output.every=1 "
#define TEMPERED "tempered.yaml --set 'protocol=[{do: dynamics, duration: 1, timestep: 0.005, slow_every: 2}]' "

static void write_tempered(void)
{
    write_file("tempered.yaml", "molecules: [{protein: AK}]\nsolvent: {model: obc2}\ntemperature: 300\nseed: 1\n"
                                "mobility: {default: torsion, fixman: true}\noutput: {every: 0.1}\n"
                                "exchange: {every: 0.05, solute: {temperatures: [300, 340, 390]}}\n");
}

TEST(hamiltonian_exchanges_resume_exactly)
{
    write_tempered();
    assert_resumes_exactly("windows", "-002", WINDOWS);
    assert_close(number("exchange.attempts.0") + number("exchange.attempts.1"), 1200.0 / 52, 1); /* whole cycles */
    assert_resumes_exactly("tempered", "-001", TEMPERED);
    assert_true(number("exchange.acceptance.0") > 0);
}

/* Each job stops with the replicas at different steps, and the next has its exchanges elsewhere. */
TEST(replicas_fall_into_step_after_a_change_of_their_cycle)
{
#define CHANGED "run " WINDOWS "--json --resume --set output.trajectory=changed.h5md "
    int stops = 0;
    while (kinemol(CHANGED "--set protocol.0.slow_every=%d --max-time %gs", 2 + stops % 3, 1e-3 * (1 << stops)) == 75)
        stops++;
    assert_close(number("time"), 12, 1e-9);
    assert_true(number("exchange.attempts.0") > 5);
    assert_int_equal(count_frames("changed-003.h5md"), 13);
}

/* Ranks */

static const char *ranks(int count)
{
    static char launcher[512];
#ifdef KM_MPIEXEC
    /* Open MPI is kept to this machine, and may share its cores. Other MPIs ignore these. */
    snprintf(launcher, sizeof launcher,
             "env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 "
             "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 "
             "OMPI_MCA_btl=self,vader OMPI_MCA_mpi_yield_when_idle=1 '%s' -n %d",
             KM_MPIEXEC, count);
#else
    print_message("this build has no MPI to start %d ranks with\n", count);
    skip();
#endif
    return launcher;
}

TEST(ranks_and_threads_do_not_change_an_exchange)
{
    assert_runs(SHORT "--set output.trajectory=one.h5md");
    char *wanted = timeless_result();
    assert_runs(SHORT "--set output.trajectory=threads.h5md --threads 2");
    assert_same_result(wanted);
    for (int count = 2; count <= 4; count += 2) {
        const char *launcher = ranks(count);
        wanted = timeless_result();
        assert_exit(await_kinemol(start_kinemol(launcher, SHORT "--set output.trajectory=ranks.h5md --overwrite")), 0,
                    "");
        assert_same_result(wanted);
        assert_same_frames("one-000", "ranks-000");
        assert_same_frames("one-002", "ranks-002");
    }

#define MOVED BUTANE "--set output.trajectory=moved.h5md --resume --set protocol.0.duration="
    assert_exit(await_kinemol(start_kinemol(ranks(3), MOVED "10")), 0, "");
    assert_exit(await_kinemol(start_kinemol(ranks(2), MOVED "20 --max-time 0.001s")), 75, "resuming");
    assert_runs(MOVED "20");
    assert_same_frames("one-003", "moved-003");
}

TEST(a_rank_that_fails_ends_the_job)
{
    write_file("taken-003.h5md", "");
    assert_exit(await_kinemol(start_kinemol(ranks(2), SHORT "--set output.trajectory=taken.h5md")), 2,
                "taken-003.h5md exists");
    assert_exit(await_kinemol(start_kinemol(ranks(2), SHORT "--set output=null --set exchange.temperatures.3=1e12")), 1,
                "replica 3: ");
}

/* Each rank's shell puts a number of its own into the command. */
TEST(ranks_with_commands_of_their_own_are_independent_jobs)
{
    char launcher[1024];
    snprintf(launcher, sizeof launcher,
             "%s sh -c 'exec \"$0\" \"$@\" --set output.trajectory=job-${OMPI_COMM_WORLD_RANK:-$PMI_RANK}.h5md'",
             ranks(2));
    assert_exit(await_kinemol(start_kinemol(launcher, SHORT "--set exchange=null")), 0, "");
    assert_same_frames("job-0", "job-1");
    assert_exit(await_kinemol(start_kinemol(launcher, SHORT "--overwrite")), 0, "");
    assert_same_frames("job-0-003", "job-1-003");
}

TEST(ranks_do_not_change_an_exchange_of_energies_that_differ)
{
    write_file("salt.yaml", "forcefield: calvados2\nmolecules: [{protein: EEEKKK}]\nsolvent: {salt: 0.1 M}\nseed: 1\n"
                            "temperature: 300\nexchange: {temperatures: [280, 340, 400], every: 0.2}\n"
                            "protocol: [{do: dynamics, duration: 10}]\n");
    assert_runs("run salt.yaml --json");
    const char *launcher = ranks(2);
    char *wanted = timeless_result();
    assert_exit(await_kinemol(start_kinemol(launcher, "run salt.yaml --json")), 0, "");
    assert_same_result(wanted);
}

TEST(ranks_and_threads_do_not_change_windows_or_a_tempered_solute)
{
    const char *const studies[] = {WINDOWS, TEMPERED};
    write_tempered();
    for (int k = 0; k < 4; k++) {
        const char *launcher = k < 2 ? "" : ranks(2);
        assert_runs("run %s --json --overwrite --set output.trajectory=one.h5md", studies[k % 2]);
        char *wanted = timeless_result();
        assert_exit(
            await_kinemol(start_kinemol(launcher, "run %s --json --overwrite --set output.trajectory=many.h5md %s",
                                        studies[k % 2], k < 2 ? "--threads 3" : "")),
            0, "");
        assert_same_result(wanted);
        assert_same_frames("one-002", "many-002");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replica_is_the_run_that_its_seed_gives_alone),
        cmocka_unit_test(faulty_ensembles_are_refused),
        cmocka_unit_test(exchange_gives_each_temperature_its_distribution),
        cmocka_unit_test(each_replica_has_the_fixman_term_of_its_own_temperature),
        cmocka_unit_test(a_tempered_solute_has_the_distribution_of_its_effective_temperature),
        cmocka_unit_test(an_exchange_of_parameters_has_the_acceptance_and_energies_of_its_closed_form),
        cmocka_unit_test(a_replica_s_strength_multiplies_a_ramp),
        cmocka_unit_test(faulty_parameters_are_refused),
        cmocka_unit_test(hamiltonian_exchanges_resume_exactly),
        cmocka_unit_test(replicas_fall_into_step_after_a_change_of_their_cycle),
        cmocka_unit_test(ranks_and_threads_do_not_change_an_exchange),
        cmocka_unit_test(a_rank_that_fails_ends_the_job),
        cmocka_unit_test(ranks_with_commands_of_their_own_are_independent_jobs),
        cmocka_unit_test(ranks_do_not_change_an_exchange_of_energies_that_differ),
        cmocka_unit_test(ranks_and_threads_do_not_change_windows_or_a_tempered_solute),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
