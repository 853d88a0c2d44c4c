/* Signals, kills, full disks and rival runs. */
#include "app/study.h"

#include "base/math/random.h"
#include "cli/stopping.h"
#include "simulation/job/resources.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define ETHANES "run " INPUTS "ethanes.yaml --json --set protocol.1.integrator=langevin "
#define ENDLESS ETHANES "--set protocol.1.duration=1e6 --resume "

/* A run has its handlers by the time that it writes its first frame. */
TEST(each_signal_stops_with_a_checkpoint)
{
    const int signals[] = {SIGTERM, SIGUSR1, SIGINT};
    const char *const names[] = {"SIGTERM", "SIGUSR1", "SIGINT"};
    for (int i = 0; i < 3; i++) {
        char trajectory[32];
        snprintf(trajectory, sizeof trajectory, "%s.h5md", names[i]);
        const pid_t run = start_kinemol("", ENDLESS "--set output.trajectory=%s", trajectory);
        await_file(trajectory);
        assert_int_equal(kill(run, signals[i]), 0);
        assert_exit(await_kinemol(run), 75, names[i]);
        const double time = number("time");
        assert_true(json_is_true(result("stopped")));
        assert_exit(kinemol(ENDLESS "--set output.trajectory=%s --max-time 0.001s", trajectory), 75, "resuming");
        assert_true(number("time") > time);
    }
}

/* An input that is a pipe holds the command at its very start. */
TEST(a_signal_before_the_model_is_built_still_stops_well)
{
    assert_int_equal(mkfifo("piped.yaml", 0600), 0);
    const pid_t run = start_kinemol("", "run piped.yaml --resume");
    FILE *input = fopen("piped.yaml", "w");
    assert_non_null(input);
    assert_int_equal(kill(run, SIGUSR1), 0);
    nap(0.05);
    fputs("bodies: [{name: ball, mass: 1, mobilizer: slider}]\n"
          "protocol: [{do: dynamics, integrator: verlet, timestep: 1, duration: 1e8}]\n",
          input);
    fclose(input);
    assert_exit(await_kinemol(run), 75, "SIGUSR1");
}

TEST(two_runs_cannot_write_one_file)
{
    const pid_t first = start_kinemol("", ENDLESS "--set output.trajectory=one.h5md");
    await_file("one.h5md");
    const int status =
        kinemol(ETHANES "--overwrite --set output.trajectory=./one.h5md --set output.checkpoint=other.h5");
    assert_int_equal(kill(first, SIGKILL), 0);
    assert_exit(status, 1, "another run is writing ./one.h5md");
    await_kinemol(first);
    assert_exit(kinemol(ENDLESS "--set output.trajectory=one.h5md --max-time 0.001s"), 75, "resuming");
    assert_int_not_equal(access(".one.h5md.lock", F_OK), 0);
}

/* How many frames the checkpoint vouches for, from the time that it stands at. */
static int checkpointed_frames(const char *arguments)
{
    assert_exit(kinemol("%s --resume --set protocol.1.duration=1e6 --max-time 0.000001s", arguments), 75, "resuming");
    return 1 + (int)((number("time") + 1e-6) / 0.005);
}

static void await_replacement(const char *path)
{
    struct stat before, now;
    assert_int_equal(stat(path, &before), 0);
    for (int tries = 0; stat(path, &now) == 0 && now.st_ino == before.st_ino; tries++) {
        assert_true(tries < 30000);
        nap(0.002);
    }
}

/* Frames and checkpoints are so frequent that most kills land inside a write. */
TEST(kills_lose_no_frame_and_repeat_none)
{
    const char *busy =
        ETHANES "--set output.every=0.005 --set output.checkpoint_every=0.1 --set output.trajectory=shot.h5md";
    km_random random = {.seed = 1};
    assert_runs("%s --set protocol.1.duration=0.1", busy);
    int frames = count_frames("shot.h5md");
    for (int kills = 0; kills < (is_thorough() ? 100 : 12); kills++) {
        const pid_t run = start_kinemol("", "%s --resume --set protocol.1.duration=1e6", busy);
        if (kills % 4 != 1) /* the others may land in the copy that a resume begins with */
            await_replacement("shot-checkpoint.h5");
        nap((is_thorough() ? 0.2 : 0.06) * km_random_uniform(&random));
        assert_int_equal(kill(run, SIGKILL), 0);
        assert_int_equal(await_kinemol(run), -1);
        assert_true(count_frames("shot.h5md") >= frames);
        if (kills % 3 == 2) { /* after which the next job appends in place */
            const int kept = checkpointed_frames(busy);
            assert_true(kept >= frames);
            assert_int_equal(count_frames("shot.h5md"), frames = kept);
        }
    }
    const double end = 0.005 * checkpointed_frames(busy) + 0.1;
    assert_runs("%s --resume --set protocol.1.duration=%.4f", busy, end);
    char *wanted = timeless_result();
    assert_runs(ETHANES "--set output.every=0.005 --set output.trajectory=calm.h5md --set protocol.1.duration=%.4f",
                end);
    assert_same_result(wanted);
    assert_same_frames("shot", "calm");
    if (is_thorough())
        print_message("%d frames are identical\n", count_frames("shot.h5md"));
}

TEST(kills_during_a_minimization_change_nothing)
{
#define RELAXING                                                                                                       \
    "run " INPUTS "hairpin.yaml --json --set 'protocol=[{do: minimize, tolerance: 0.1, max_iterations: %d, mobility: " \
    "{default: cartesian}}]' "
    const int iterations = 400;
    km_random random = {.seed = 2};
    for (int kills = 0; kills < 3; kills++) {
        const pid_t run = start_kinemol(
            "", RELAXING "--set 'output={checkpoint: relax.h5, checkpoint_minutes: 1e-6}' --resume", iterations);
        await_file("relax.h5");
        nap(0.3 * km_random_uniform(&random));
        kill(run, SIGKILL); /* unless it has finished */
        assert_true(await_kinemol(run) <= 0);
    }
    assert_runs(RELAXING "--set 'output={checkpoint: relax.h5}' --resume", iterations);
    char *wanted = timeless_result();
    assert_runs(RELAXING "--set output=null", iterations);
    assert_same_result(wanted);
}

static int run_with_room(rlim_t bytes, const char *arguments)
{
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    const int status = kinemol("%s", arguments);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return status;
}

TEST(a_full_disk_leaves_the_checkpoint_good)
{
#define CRAMPED ETHANES "--set output.every=0.001 --set output.checkpoint_every=0.1 --set protocol.1.duration=1 "
    assert_runs(CRAMPED "--set output.trajectory=roomy.h5md");
    assert_exit(run_with_room(300000, CRAMPED "--set output.trajectory=full.h5md"), 1, "cannot write full.h5md");
    assert_exit(run_with_room(100000, CRAMPED "--set output.trajectory=full.h5md --resume"), 1,
                "cannot write full.h5md");
    assert_exit(kinemol(CRAMPED "--set output.trajectory=full.h5md --resume"), 0, "resuming");
    assert_same_frames("roomy", "full");

#define BARE ETHANES "--set 'output={checkpoint: bare.h5}' --resume --set protocol.1.duration="
    assert_runs(BARE "0.1");
    assert_exit(run_with_room(80000, BARE "0.2"), 1, "cannot write bare.h5");
    assert_int_not_equal(access("bare.h5.part", F_OK), 0);
    assert_exit(kinemol(BARE "0.2"), 0, "at 0.1 ps");
}

TEST(wall_times_are_read_as_schedulers_write_them)
{
    const struct {
        const char *text;
        double seconds;
    } good[] = {{"23h", 82800},      {"1h30m", 5400}, {"1.5 min", 90},       {"2d", 172800},
                {"23:30:00", 84600}, {"10:30", 630},  {"2-12:00:00", 216000}};
    const char *const bad[] = {"", "90", "0s", "-1h", "5 ms", "1:2:3:4", "2-12:00", "1h30", "h"};
    double seconds;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        assert_ok(km_read_wall_time(good[i].text, &seconds, &failure));
        assert_close(seconds, good[i].seconds, 0);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_fails(km_read_wall_time(bad[i], &seconds, &failure), KM_ERR_INPUT, "--max-time");
}

TEST(threads_keep_to_the_jobs_share)
{
    unsetenv("OMP_NUM_THREADS");
    setenv("SLURM_CPUS_PER_TASK", "1", 1);
    assert_int_equal(km_default_threads(0), 1);
    unsetenv("SLURM_CPUS_PER_TASK");
}

TEST(the_least_quota_of_any_control_group_counts)
{
    assert_int_equal(system("mkdir -p v1/cpu,cpuacct/job/task v2/job/task"), 0);
    write_file("groups-1", "5:memory:/other\n4:cpu,cpuacct:/job/task\n");
    write_file("v1/cpu,cpuacct/job/task/cpu.cfs_quota_us", "-1\n");
    write_file("v1/cpu,cpuacct/job/task/cpu.cfs_period_us", "100000\n");
    assert_true(isinf(km_cpu_quota("groups-1", "v1")));
    write_file("v1/cpu,cpuacct/job/cpu.cfs_quota_us", "250000\n");
    write_file("v1/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    assert_close(km_cpu_quota("groups-1", "v1"), 3, 0);

    write_file("groups-2", "0::/job/task\n");
    write_file("v2/cpu.max", "800000 100000\n");
    write_file("v2/job/cpu.max", "max 100000\n");
    assert_close(km_cpu_quota("groups-2", "v2"), 8, 0);
    write_file("v2/job/task/cpu.max", "200000 100000\n");
    assert_close(km_cpu_quota("groups-2", "v2"), 2, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_signal_stops_with_a_checkpoint),
        cmocka_unit_test(a_signal_before_the_model_is_built_still_stops_well),
        cmocka_unit_test(two_runs_cannot_write_one_file),
        cmocka_unit_test(kills_lose_no_frame_and_repeat_none),
        cmocka_unit_test(kills_during_a_minimization_change_nothing),
        cmocka_unit_test(a_full_disk_leaves_the_checkpoint_good),
        cmocka_unit_test(wall_times_are_read_as_schedulers_write_them),
        cmocka_unit_test(threads_keep_to_the_jobs_share),
        cmocka_unit_test(the_least_quota_of_any_control_group_counts),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
