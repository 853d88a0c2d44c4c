/* Each file in inputs/ does what its comment says. */
#include "app/command.h"

#include "base/math/constants.h"
#include "base/math/vec3.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double g = 9.81, rod = 0.8, degree = KM_PI / 180;

static double total_energy(void) { return number("energy.kinetic") + number("energy.potential"); }

TEST(every_input_runs_briefly)
{
    glob_t found;
    assert_int_equal(glob(KM_SOURCE_DIR "/inputs/*.yaml", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char cuts[1024] = "";
        int step = 0;
        for (const char *at = file_text(found.gl_pathv[i]); (at = strstr(at, "do: ")); at++, step++) {
            const size_t used = strlen(cuts);
            if (strncmp(at, "do: minimize", 12) == 0)
                snprintf(cuts + used, sizeof cuts - used, " --set protocol.%d.max_iterations=20", step);
            if (strncmp(at, "do: fold", 8) == 0)
                snprintf(cuts + used, sizeof cuts - used, " --set 'protocol.%d={do: assemble}'", step);
            if (strncmp(at, "do: sample", 10) == 0)
                snprintf(cuts + used, sizeof cuts - used, " --set protocol.%d.duration=1", step);
            if (strncmp(at, "do: dynamics", 12) == 0)
                snprintf(cuts + used, sizeof cuts - used,
                         " --set protocol.%d.steps=null --set protocol.%d.duration=0.05", step, step);
        }
        assert_runs("run '%s' --json --overwrite --set replicas=null %s", found.gl_pathv[i], cuts);
        const bool has_modes = strstr(file_text(found.gl_pathv[i]), "do: modes") != NULL;
        /* Even a brief fold takes seconds, so only the tutorial runs it. `info` reads its step. */
        const bool folds = strstr(file_text(found.gl_pathv[i]), "do: fold") != NULL;
        assert_true((folds || number(has_modes ? "modes.count" : "time") > 0) && number("constraint_error") < 1e-6);
        assert_runs("info '%s'", found.gl_pathv[i]);
        assert_non_null(strstr(printed(), "degrees of freedom"));
    }
    globfree(&found);
}

TEST(names_that_are_not_utf8_do_not_stop_a_report)
{
    write_file("latin.yaml",
               "molecules: [{structure: latin.cif}]\nforcefield: amber14\nmobility: {default: torsion}\n");
    assert_runs("run latin.yaml --set 'molecules.0.structure=" KM_SOURCE_DIR
                "/inputs/2koc.pdb' --set output.final=latin.cif"
                " --set 'protocol=[{do: minimize, max_iterations: 1}]'");
    char *text = strdup(file_text("latin.cif"));
    for (char *chain = strstr(text, " A 1 1\n"); chain; chain = strstr(chain, " A 1 1\n"))
        chain[1] = '\xE9';
    write_file("latin.cif", text);
    free(text);
    assert_runs("info latin.yaml --json");
    assert_non_null(strstr(printed(), "in chain ?"));
}

TEST(free_pendulums_keep_their_own_periods)
{
    assert_runs("run " INPUTS "pendulums-free.yaml --json --overwrite");
    assert_close(number("bodies.west.q.0"), 90 * degree, 1e-7);
    /* A swing of one degree is slower than the limit by 2e-5. */
    assert_close(number("bodies.east.q.0"), degree * cos(sqrt(g / rod) * number("time")), 3e-4 * degree);
}

TEST(a_spring_passes_the_swing_across)
{
    assert_runs("run " INPUTS "pendulums-spring.yaml --json --overwrite");
    const double omega = sqrt(g / rod);
    assert_true(hypot(number("bodies.west.q.0"), number("bodies.west.u.0") / omega) < 0.05 * degree);
    assert_true(hypot(number("bodies.east.q.0"), number("bodies.east.u.0") / omega) > 0.95 * degree);
}

TEST(a_rod_that_starts_violated_makes_a_parallelogram)
{
    assert_runs("eval " INPUTS "pendulums-rod.yaml --json");
    assert_true(number("constraint_error") > 0.3);
    assert_runs("run " INPUTS "pendulums-rod.yaml --json --overwrite");
    assert_close(number("model.dof"), 1, 0);
    assert_close(number("bodies.west.q.0"), number("bodies.east.q.0"), 1e-7);
}

TEST(the_four_bar_gains_the_work_of_its_torque)
{
    assert_runs("run " INPUTS "four-bar.yaml --json --overwrite --set protocol.1=null");
    const double start = number("bodies.crank.q.0");
    assert_runs("run " INPUTS "four-bar.yaml --json --overwrite");
    const double turn = number("bodies.crank.q.0") - start;
    assert_close(number("model.dof"), 1, 0);
    assert_true(turn > 4 * KM_PI);
    assert_close(number("energy.kinetic"), 0.05 * turn, 1e-6);
}

TEST(the_apple_nears_its_terminal_speed)
{
    assert_runs("run " INPUTS "apple.yaml --json --overwrite");
    const double terminal = sqrt(0.18 * g / 0.0015);
    assert_close(number("bodies.apple.velocity.1"), -terminal * tanh(g * 5 / terminal), 1e-6);
}

TEST(drag_shortens_the_flight_of_the_baseball)
{
    assert_runs("run " INPUTS "baseball.yaml --json --overwrite --set forces.1=null");
    assert_close(number("bodies.ball.position.0"), 36 * (25 + sqrt(25 * 25 + 2 * g)) / g, 1e-6);

    double x = 0, y = 1, vx = 36, vy = 25;
    while (y > 0) { /* Euler steps of 20 microseconds err by millimetres */
        const double dt = 2e-5, drag = 0.001 / 0.145 * hypot(vx, vy);
        vx -= dt * drag * vx;
        vy -= dt * (drag * vy + g);
        x += dt * vx;
        y += dt * vy;
    }
    assert_runs("run " INPUTS "baseball.yaml --json --overwrite");
    assert_close(number("bodies.ball.position.0"), x, 0.01);
    assert_close(number("bodies.ball.position.1"), 0, 1e-6);
    assert_close(x, 103, 0.5);
}

TEST(the_controller_damps_its_error_critically)
{
    assert_runs("run " INPUTS "tracking.yaml --json --overwrite");
    assert_close(number("bodies.cart.q.0"), cos(4) - 7 * exp(-6), 1e-7);
}

static void check_coarse_rna(const char *name, int mobilities, int equations)
{
    assert_runs("eval " INPUTS "%s --json", name);
    const double before = total_energy();
    assert_runs("run " INPUTS "%s --json", name);
    assert_close(number("model.mobilities"), mobilities, 0);
    assert_close(number("model.constraint_equations"), equations, 0);
    assert_close(number("model.dof"), mobilities - equations, 0);
    assert_true(number("energy.kinetic") > 0.5 && number("constraint_error") < 1e-6);
    assert_close(total_energy(), before, 1e-3 * number("energy.kinetic"));
}

TEST(the_coarse_rnas_have_their_counts_and_keep_their_energy)
{
    check_coarse_rna("rna-20-bodies.yaml", 60, 13);
    check_coarse_rna("rna-50-bodies.yaml", 150, 31);
}

TEST(the_ethanes_mix_mobilities_and_keep_their_energy)
{
    assert_runs("run " INPUTS "ethanes.yaml --json --set output=null --set protocol.1.duration=0");
    const double before = total_energy(), kinetic = number("energy.kinetic");
    assert_runs("run " INPUTS "ethanes.yaml --json --set output=null --set protocol.1.duration=2");
    assert_close(number("model.dof"), 6 + 7 + 24 + 5, 0);
    /* Verlet's error in a C-H stretch at this step is (omega dt)^2 / 4, or 2%, of that mode's energy. */
    assert_close(total_energy(), before, 0.02 * kinetic);
}

/* Where the hairpin's atom is, whose PDB record has these columns. */
static km_vec3 hairpin_atom(const char *columns)
{
    const char *text = file_text(KM_SOURCE_DIR "/inputs/2koc.pdb"), *place = strstr(text, columns);
    size_t records = 0;
    assert_non_null(place);
    while ((text = strstr(text + 1, "\nATOM")) && text < place)
        records++;
    km_vec3 p;
    assert_int_equal(json_unpack(json_array_get(result("atoms.position"), records - 1), "[fff]", &p.x, &p.y, &p.z), 0);
    return p;
}

TEST(the_hairpin_stays_warm_and_paired)
{
    assert_runs("run " INPUTS "hairpin.yaml --json --set output=null --set protocol.0.max_iterations=50 "
                "--set protocol.1.duration=4 --set protocol.1.friction=10");
    assert_close(number("model.dof"), 113, 0);
    /* The mean over 40 relaxation times of 113 degrees of freedom has a standard error of 3%. */
    assert_close(number("run.mean_temperature"), 300, 36);
    assert_near(hairpin_atom(" N3    C A   3"), hairpin_atom(" N1    G A  12"), 0.35);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_input_runs_briefly),
        cmocka_unit_test(names_that_are_not_utf8_do_not_stop_a_report),
        cmocka_unit_test(free_pendulums_keep_their_own_periods),
        cmocka_unit_test(a_spring_passes_the_swing_across),
        cmocka_unit_test(a_rod_that_starts_violated_makes_a_parallelogram),
        cmocka_unit_test(the_four_bar_gains_the_work_of_its_torque),
        cmocka_unit_test(the_apple_nears_its_terminal_speed),
        cmocka_unit_test(drag_shortens_the_flight_of_the_baseball),
        cmocka_unit_test(the_controller_damps_its_error_critically),
        cmocka_unit_test(the_coarse_rnas_have_their_counts_and_keep_their_energy),
        cmocka_unit_test(the_ethanes_mix_mobilities_and_keep_their_energy),
        cmocka_unit_test(the_hairpin_stays_warm_and_paired),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
