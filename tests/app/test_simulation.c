/* km_simulation, through the public headers alone, against the command. */
#include "app/study.h"

#include <kinemol/kinemol.h>

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_ATOMS = 64 };

#define PEPTIDE "molecules: [{protein: AG}]\ntemperature: 300\nseed: 7\n"
#define MINIMIZE "{do: minimize, max_iterations: 30, mobility: {default: cartesian}}"
#define PROTOCOL "protocol: [" MINIMIZE ", {do: dynamics, steps: 60}]\n"
/* With a spring, it falls as x = (1 - cos 2t) / 4. */
#define SLIDER                                              \
    "bodies: [{name: bob, mass: 1, mobilizer: slider}]\n"   \
    "forces: [{type: gravity, g: [1, 0, 0], name: weight}," \
    " {type: joint-spring, body: bob, stiffness: 4, name: spring}]\n"
#define VERLET "protocol: [{do: dynamics, integrator: verlet, timestep: 0.001, steps: 1000}]\n"

static km_simulation_def def_of(const char *text)
{
    km_simulation_def def = km_simulation_def_default();
    def.text = text;
    def.threads = 1;
    return def;
}

static km_simulation *create_from(km_simulation_def def)
{
    km_simulation *simulation;
    assert_ok(km_simulation_create(&def, &simulation, &failure));
    return simulation;
}

static km_simulation *create(const char *text) { return create_from(def_of(text)); }

typedef struct atoms {
    km_vec3 at[MOST_ATOMS];
} atoms;

static atoms atoms_of(km_simulation *simulation)
{
    atoms out = {0};
    assert_in_range(km_molecules_atom_count(km_simulation_molecules(simulation)), 2, MOST_ATOMS);
    assert_ok(km_state_realize(km_simulation_state(simulation), KM_STAGE_POSITION, &failure));
    assert_ok(km_state_atom_positions(km_simulation_state(simulation), out.at, &failure));
    return out;
}

static void assert_same_atoms(km_simulation *a, km_simulation *b)
{
    const atoms first = atoms_of(a), second = atoms_of(b);
    assert_memory_equal(&first, &second, sizeof first);
}

static double position_of(km_simulation *slider) { return km_state_q(km_simulation_state(slider))[0]; }

static double result_at(km_simulation *simulation, const char *section, const char *key)
{
    const char *text;
    assert_ok(km_simulation_result(simulation, &text, &failure));
    json_t *document = json_loads(text, 0, NULL), *value = json_object_get(json_object_get(document, section), key);
    const double found = json_is_number(value) ? json_number_value(value) : NAN;
    json_decref(document);
    return found;
}

TEST(a_program_writes_the_commands_bits)
{
    write_file("in.yaml", PEPTIDE PROTOCOL);
    assert_runs("run in.yaml --json --set output.trajectory=command.h5md");
    km_simulation_def def = def_of(PEPTIDE PROTOCOL);
    def.settings = (const char *[]){"output.trajectory=library.h5md"};
    def.n_settings = 1;
    km_simulation *simulation = create_from(def);
    atoms_of(simulation); /* looking changes nothing */
    assert_ok(km_simulation_run(simulation, NULL));
    assert_int_equal(count_frames("library.h5md"), 61);
    assert_same_frames("library", "command");
    assert_close(result_at(simulation, "energy", "potential"), number("energy.potential"), 0);
    km_atom_info atom;
    assert_ok(km_molecules_atom(km_simulation_molecules(simulation), 4, &atom, &failure));
    assert_close(number("atoms.charge.4"), atom.charge, 1e-9); /* it is printed to nine digits */
    assert_close(number("atoms.position.4.1"), atoms_of(simulation).at[4].y, 0);
    assert_true(access(".library.h5md.lock", F_OK) != 0);
    km_simulation_destroy(simulation);

    struct sigaction action;
    sigaction(SIGTERM, NULL, &action);
    assert_true(action.sa_handler == SIG_DFL);
}

TEST(steps_one_at_a_time_take_the_protocols_path)
{
    km_simulation *whole = create(PEPTIDE PROTOCOL), *pieces = create(PEPTIDE PROTOCOL), *bare = create(PEPTIDE);
    assert_ok(km_simulation_run(whole, &failure));
    assert_ok(km_simulation_do(pieces, MINIMIZE, &failure));
    for (int steps = 7, taken = 0; taken < 60; steps += 13) {
        assert_ok(km_simulation_step(pieces, steps, &failure));
        taken += steps;
        assert_close(result_at(pieces, "run", "steps"), taken, 0);
    }
    assert_same_atoms(pieces, whole);

    /* Without a protocol the same time step and masses are chosen, when they are needed. */
    assert_ok(km_simulation_do(bare, MINIMIZE, &failure));
    assert_ok(km_simulation_step(bare, 60, &failure));
    assert_close(km_state_time(km_simulation_state(bare)), km_state_time(km_simulation_state(whole)), 0);
    assert_memory_equal(km_system_atom_masses(km_state_system(km_simulation_state(bare))),
                        km_system_atom_masses(km_state_system(km_simulation_state(whole))),
                        (size_t)km_molecules_atom_count(km_simulation_molecules(bare)) * sizeof(double));
    km_simulation_destroy(whole);
    km_simulation_destroy(pieces);
    km_simulation_destroy(bare);
}

TEST(many_different_steps_follow_one_another_as_in_a_protocol)
{
    static const char *const steps[] = {MINIMIZE,
                                        "{do: dynamics, steps: 5, timestep: 1 fs, mobility: {default: cartesian}}",
                                        "{do: assemble, mobility: {default: bending}}",
                                        "{do: assemble, mobility: {default: cartesian}}",
                                        "{do: assemble, mobility: {default: internal}}",
                                        "{do: dynamics, steps: 5, timestep: 1 fs, integrator: verlet}",
                                        "{do: sample, cycles: 1}",
                                        "{do: dynamics, steps: 5, timestep: 1 fs, mobility: {default: cartesian}}"};
    char text[1024] = PEPTIDE "mobility: {default: internal}\nprotocol:\n";
    km_simulation *pieces = create(PEPTIDE "mobility: {default: internal}\n");
    for (size_t k = 0; k < sizeof steps / sizeof *steps; k++) {
        snprintf(strchr(text, 0), sizeof text - strlen(text), "- %s\n", steps[k]);
        assert_ok(km_simulation_do(pieces, steps[k], &failure));
    }
    km_simulation *whole = create(text);
    assert_ok(km_simulation_run(whole, &failure));
    assert_same_atoms(pieces, whole);
    km_simulation_destroy(whole);
    km_simulation_destroy(pieces);
}

typedef struct listener {
    int calls, replicas, stop_every;
    double times[16];
    bool wants_stop;
} listener;

static km_status note_call(void *user, int replica, km_state *state, km_error *err)
{
    listener *heard = user;
    heard->times[heard->calls++ % 16] = km_state_time(state);
    heard->replicas |= 1 << replica;
    heard->wants_stop |= heard->stop_every > 0 && heard->calls % heard->stop_every == 0;
    return km_state_realize(state, KM_STAGE_REPORT, err);
}

static const char *stop_if_wanted(void *user)
{
    listener *heard = user;
    const bool stops = heard->wants_stop;
    heard->wants_stop = false;
    return stops ? "the test" : NULL;
}

static void assert_goes_on_exactly(const char *input, const char *first)
{
    char names[2][32];
    write_file("in.yaml", input);
    assert_runs("run in.yaml --overwrite --set output.trajectory=whole.h5md");
    listener heard = {.stop_every = 3};
    km_simulation_def def = def_of(input);
    def.settings = (const char *[]){"output.trajectory=stopped.h5md"};
    def.n_settings = 1;
    def.overwrite = true;
    def.user = &heard;
    def.should_stop = stop_if_wanted;
    km_simulation *simulation = create_from(def);
    assert_ok(km_simulation_add_reporter(simulation, 0.03, note_call, &heard, &failure));
    int stops = -1;
    do {
        assert_ok(km_simulation_run(simulation, &failure));
        assert_true(isfinite(result_at(simulation, "energy", "potential")));
    } while (++stops < 100 && km_simulation_was_stopped(simulation));
    assert_in_range(stops, 2, 99);
    km_simulation_destroy(simulation);
    snprintf(names[0], sizeof names[0], "stopped%s", first);
    snprintf(names[1], sizeof names[1], "whole%s", first);
    assert_same_frames(names[0], names[1]);
}

TEST(a_run_that_is_stopped_goes_on_with_the_same_bits)
{
    assert_goes_on_exactly(PEPTIDE PROTOCOL, "");
    assert_goes_on_exactly(PEPTIDE PROTOCOL "exchange: {temperatures: [300, 330], every: 0.05}\n", "-000");
}

TEST(reporters_are_called_at_multiples_of_their_interval)
{
    const char *const inputs[] = {SLIDER VERLET,
                                  SLIDER "protocol: [{do: dynamics, integrator: adaptive, duration: 1}]"};
    for (int k = 0; k < 2; k++) {
        listener heard = {0};
        km_simulation *simulation = create(inputs[k]);
        assert_ok(km_simulation_add_reporter(simulation, 0.1, note_call, &heard, &failure));
        assert_ok(km_simulation_run(simulation, &failure));
        assert_int_equal(heard.calls, 10);
        for (int call = 0; call < 10; call++)
            assert_close(heard.times[call], 0.1 * (call + 1), 1e-12);
        km_simulation_destroy(simulation);
    }
    listener heard = {0};
    km_simulation *replicas = create(SLIDER VERLET "replicas: 3\n");
    assert_ok(km_simulation_add_reporter(replicas, 0.5, note_call, &heard, &failure));
    assert_ok(km_simulation_run(replicas, &failure));
    assert_int_equal(heard.calls, 6);
    assert_int_equal(heard.replicas, 7);
    km_simulation_destroy(replicas);
}

static km_status refuse(void *user, int replica, km_state *state, km_error *err)
{
    (void)user, (void)replica, (void)state;
    snprintf(err->message, sizeof err->message, "enough");
    return KM_ERR_IO;
}

TEST(a_reporters_failure_ends_the_call)
{
    km_simulation *simulation = create(SLIDER VERLET);
    assert_ok(km_simulation_add_reporter(simulation, 0.25, refuse, NULL, &failure));
    assert_fails(km_simulation_step(simulation, 1000, &failure), KM_ERR_IO, "enough");
    assert_ok(km_simulation_step(simulation, 50, &failure));
    assert_close(km_state_time(km_simulation_state(simulation)), 0.3, 1e-12);
    assert_fails(km_simulation_run(simulation, &failure), KM_ERR_IO, "enough");
    assert_fails(km_simulation_run(simulation, &failure), KM_ERR_INPUT, "has failed");
    km_simulation_destroy(simulation);
}

/* Verlet's error is of the order of (2 h)^2. */
#define assert_at(slider, x) assert_close(position_of(slider), x, 4e-6)

TEST(what_the_caller_sets_is_heeded)
{
    km_simulation *simulation = create(SLIDER VERLET);
    km_state *state = km_simulation_state(simulation);
    const int spring = km_system_find_force_group(km_state_system(state), "spring");
    assert_ok(km_state_set_strength(state, spring, 0, &failure));
    km_state_set_u(state, (double[]){1});
    assert_ok(km_simulation_run(simulation, &failure));
    assert_at(simulation, 1.5);

    assert_ok(km_simulation_step(simulation, 1000, &failure));
    assert_at(simulation, 4);
    state = km_simulation_state(simulation);
    assert_ok(km_state_set_strength(state, spring, 1, &failure));
    km_state_set_q(state, (double[]){0});
    km_state_set_u(state, (double[]){0});
    km_state_set_time(state, 10);
    assert_ok(km_simulation_step(simulation, 1000, &failure));
    assert_at(simulation, (1 - cos(2)) / 4);
    assert_close(km_state_time(km_simulation_state(simulation)), 11, 1e-12);
    km_simulation_destroy(simulation);
}

TEST(a_steps_strengths_hold_for_that_step_alone)
{
    km_simulation *simulation = create(SLIDER VERLET);
    assert_ok(km_simulation_do(
        simulation, "{do: dynamics, integrator: verlet, timestep: 0.001, steps: 9, strengths: {weight: 0}}", &failure));
    assert_at(simulation, 0);
    assert_ok(km_simulation_run(simulation, &failure));
    assert_at(simulation, (1 - cos(2)) / 4);
    km_simulation_destroy(simulation);
}

TEST(velocities_are_drawn_unless_the_caller_has_set_them)
{
    double kinetic[2];
    for (int is_set = 0; is_set < 2; is_set++) {
        km_simulation *simulation = create(PEPTIDE PROTOCOL "mobility: {default: torsion}\n");
        if (is_set)
            assert_ok(km_state_draw_velocities(km_simulation_state(simulation), 3, &failure));
        assert_ok(km_simulation_step(simulation, 0, &failure));
        kinetic[is_set] = result_at(simulation, "energy", "kinetic");
        km_simulation_destroy(simulation);
    }
    assert_close(kinetic[1] / kinetic[0], 0.01, 1e-9); /* the same random numbers, at 3 K and at 300 K */
}

static km_status push(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data, (void)workspace, (void)err;
    km_force_add_at_point(context, km_point_on_body(1, (km_vec3){0}), (km_vec3){2, 0, 0});
    return KM_OK;
}

static km_status add_push(void *user, km_system *system, km_error *err)
{
    (void)user;
    return km_system_add_force(system, &(km_force_def){.apply = push}, err);
}

TEST(the_callers_forces_act_beside_the_documents)
{
    km_simulation_def def = def_of(SLIDER VERLET);
    def.add_forces = add_push;
    km_simulation *simulation = create_from(def);
    assert_ok(km_simulation_run(simulation, &failure));
    assert_at(simulation, 3 * (1 - cos(2)) / 4);
    km_simulation_destroy(simulation);
}

TEST(a_refusal_leaves_the_simulation_usable)
{
    write_file("taken.csv", "");
    km_simulation *simulation = create(SLIDER VERLET "output: {energies: taken.csv}\n");
    assert_fails(km_simulation_run(simulation, &failure), KM_ERR_INPUT, "taken.csv exists");
    assert_fails(km_simulation_do(simulation, "{do: minimise}", &failure), KM_ERR_INPUT, "step:1: do: 'minimise'");
    assert_fails(km_simulation_do(simulation, "{do: dynamics, steps: 1}", &failure), KM_ERR_INPUT, "temperature");
    assert_fails(km_simulation_step(simulation, -1, &failure), KM_ERR_INPUT, "-1 steps");
    assert_fails(km_simulation_add_reporter(simulation, 0, note_call, NULL, &failure), KM_ERR_INPUT, "interval");
    unlink("taken.csv");
    assert_ok(km_simulation_run(simulation, &failure));
    assert_at(simulation, (1 - cos(2)) / 4);
    km_simulation_destroy(simulation);

    km_simulation_def def = def_of(NULL);
    assert_fails(km_simulation_create(&def, &simulation, &failure), KM_ERR_INPUT, "path");
    def = def_of("bodies: 3");
    assert_fails(km_simulation_create(&def, &simulation, &failure), KM_ERR_INPUT, "input:1: bodies");
    assert_null(simulation);
}

TEST(two_simulations_in_one_process_do_not_share_a_file)
{
    listener heard = {.wants_stop = true};
    km_simulation_def def = def_of(SLIDER VERLET "output: {trajectory: shared.h5md}\n");
    def.overwrite = true;
    def.user = &heard;
    def.should_stop = stop_if_wanted;
    km_simulation *first = create_from(def), *second = create_from(def);
    assert_ok(km_simulation_run(first, &failure));
    assert_true(km_simulation_was_stopped(first));
    assert_fails(km_simulation_run(second, &failure), KM_ERR_IO, "another run is writing");
    assert_ok(km_simulation_run(first, &failure));
    assert_ok(km_simulation_run(second, &failure));
    km_simulation_destroy(first);
    km_simulation_destroy(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_program_writes_the_commands_bits),
                                       cmocka_unit_test(steps_one_at_a_time_take_the_protocols_path),
                                       cmocka_unit_test(many_different_steps_follow_one_another_as_in_a_protocol),
                                       cmocka_unit_test(a_run_that_is_stopped_goes_on_with_the_same_bits),
                                       cmocka_unit_test(reporters_are_called_at_multiples_of_their_interval),
                                       cmocka_unit_test(a_reporters_failure_ends_the_call),
                                       cmocka_unit_test(what_the_caller_sets_is_heeded),
                                       cmocka_unit_test(a_steps_strengths_hold_for_that_step_alone),
                                       cmocka_unit_test(velocities_are_drawn_unless_the_caller_has_set_them),
                                       cmocka_unit_test(the_callers_forces_act_beside_the_documents),
                                       cmocka_unit_test(a_refusal_leaves_the_simulation_usable),
                                       cmocka_unit_test(two_simulations_in_one_process_do_not_share_a_file)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
