/* Checkpoints through the public API. */
#include "support/check.h"

#include <kinemol/kinemol.h>

#include <stdio.h>
#include <string.h>

static const char path[] = "test-checkpoint.h5";
static const km_point bob = {.index = 1, .at = {0.3, 0, 0}};

/* Pushes with a running mean of the bob's past heights, which is updated once for each time. */
static km_status apply_echo(const void *data, void *workspace, km_force_context *context, km_error *err)
{
    (void)data, (void)workspace, (void)err;
    double *memory = km_force_memory(context);
    if (km_force_time(context) > memory[0])
        memory[1] += 0.1 * (km_force_position(context, bob).y - memory[1]);
    memory[0] = km_force_time(context);
    km_force_add_at_point(context, bob, (km_vec3){0, -20 * memory[1], 0});
    return KM_OK;
}

typedef struct study {
    km_system *system;
    km_state *state;
    km_dynamics *dynamics;
} study;

static study make_study(km_mobilizer mobilizer, int memory_version)
{
    study s;
    km_body_def body = km_body_def_default();
    body.name = "bob";
    body.mass = 2;
    body.com = bob.at;
    body.inertia[0] = body.inertia[1] = body.inertia[2] = 0.1;
    body.mobilizer = mobilizer;
    km_force_def echo = km_force_def_default();
    echo.apply = apply_echo;
    echo.memory_size = 2;
    echo.memory_version = memory_version;
    km_dynamics_def def = km_dynamics_def_default();
    def.method = KM_METHOD_LANGEVIN;
    def.time_step = 0.01;
    assert_ok(km_system_create(&s.system, &failure));
    assert_ok(km_system_add_body(s.system, &body, NULL, &failure));
    assert_ok(km_system_add_force(s.system, &echo, &failure));
    assert_ok(km_system_finish(s.system, &failure));
    assert_ok(km_state_create(s.system, 1, &s.state, &failure));
    assert_ok(km_dynamics_create(s.state, &def, &s.dynamics, &failure));
    return s;
}

static void destroy_study(study s)
{
    km_dynamics_destroy(s.dynamics);
    km_state_destroy(s.state);
    km_system_destroy(s.system);
}

static study save_halfway(void)
{
    const study s = make_study(KM_MOBILIZER_BALL, 0);
    km_state_set_seed(s.state, UINT64_MAX - 4);
    assert_ok(km_dynamics_advance(s.dynamics, 1, &failure));
    assert_ok(km_checkpoint_save(path, s.state, s.dynamics, &failure));
    return s;
}

static void count_warnings(void *count, km_note_level level, const char *text)
{
    *(int *)count += level == KM_NOTE_WARNING && strstr(text, "bit for bit");
}

TEST(a_loaded_run_goes_on_bit_for_bit)
{
    const study saved = save_halfway(), loaded = make_study(KM_MOBILIZER_BALL, 0);
    int warnings = 0;
    assert_ok(
        km_checkpoint_load(path, 0, loaded.state, loaded.dynamics, &(km_notes){count_warnings, &warnings}, &failure));
    assert_ok(km_dynamics_advance(saved.dynamics, 1, &failure));
    assert_ok(km_dynamics_advance(loaded.dynamics, 1, &failure));
    assert_memory_equal(km_state_q(saved.state), km_state_q(loaded.state), 4 * sizeof(double));
    assert_int_equal(km_dynamics_summary(loaded.dynamics).steps, 200);
    assert_close(km_dynamics_summary(loaded.dynamics).mean_temperature,
                 km_dynamics_summary(saved.dynamics).mean_temperature, 0);
    assert_int_equal(warnings, 0);
    destroy_study(saved);
    destroy_study(loaded);
}

TEST(a_force_whose_memory_has_changed_starts_afresh_with_a_warning)
{
    const study saved = save_halfway(), loaded = make_study(KM_MOBILIZER_BALL, 1);
    int warnings = 0;
    assert_ok(
        km_checkpoint_load(path, 0, loaded.state, loaded.dynamics, &(km_notes){count_warnings, &warnings}, &failure));
    assert_int_equal(warnings, 1);
    assert_memory_equal(km_state_q(saved.state), km_state_q(loaded.state), 4 * sizeof(double));
    assert_ok(km_dynamics_advance(saved.dynamics, 0.1, &failure));
    assert_ok(km_dynamics_advance(loaded.dynamics, 0.1, &failure));
    assert_memory_not_equal(km_state_q(saved.state), km_state_q(loaded.state), 4 * sizeof(double));
    destroy_study(saved);
    destroy_study(loaded);
}

/* Flips a bit in each copy of these bytes in the checkpoint. */
static void damage(const void *bytes, size_t size)
{
    static char contents[1 << 16];
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    const size_t length = fread(contents, 1, sizeof contents, file);
    for (size_t at = 0; at + size <= length; at++)
        contents[at] = (char)(contents[at] ^ (memcmp(contents + at, bytes, size) == 0));
    assert_true(fseek(file, 0, SEEK_SET) == 0 && fwrite(contents, 1, length, file) == length);
    fclose(file);
}

TEST(another_system_an_absent_replica_and_a_flipped_bit_are_refused)
{
    const study saved = save_halfway(), other = make_study(KM_MOBILIZER_PIN, 0);
    assert_fails(km_checkpoint_load(path, 0, other.state, NULL, NULL, &failure), KM_ERR_INPUT, "another system");
    assert_fails(km_checkpoint_load(path, 1, saved.state, NULL, NULL, &failure), KM_ERR_INPUT, "replicas/1");
    assert_fails(km_checkpoint_save("absent/x.h5", saved.state, NULL, &failure), KM_ERR_IO, "absent/x.h5");
    damage(km_state_q(saved.state), 4 * sizeof(double));
    assert_fails(km_checkpoint_load(path, 0, saved.state, NULL, NULL, &failure), KM_ERR_INPUT, "damaged");
    destroy_study(saved);
    destroy_study(other);
}

static int remove_checkpoint(void **fixture __attribute__((unused))) { return remove(path); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_run_goes_on_bit_for_bit),
        cmocka_unit_test(a_force_whose_memory_has_changed_starts_afresh_with_a_warning),
        cmocka_unit_test(another_system_an_absent_replica_and_a_flipped_bit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, remove_checkpoint);
}
