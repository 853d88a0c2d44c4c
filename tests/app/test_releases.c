/* The studies that each release ran, in tests/releases/VERSION/studies, mean the same today and can be continued. */
#include "app/study.h"

#include "simulation/input/input.h"

#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_SIZE = 4096 };

/* Another processor's kernels round differently, in single precision, in each of many terms that largely cancel. */
static const double tolerance = 1e-3;

static double largest(const json_t *value)
{
    double most = fabs(json_number_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        most = fmax(most, largest(json_array_get(value, i)));
    return most;
}

/* Every field of `old` is in `now`, with the same value. A number is measured against the list that it stands in. */
static void check_kept(const char *path, json_t *old, json_t *now, double scale)
{
    char inner[PATH_SIZE];
    const char *key;
    json_t *value;
    if (!now || json_array_size(old) != json_array_size(now))
        fail_msg("%s is missing, or has another length", path);
    scale = fmax(scale, largest(old));
    json_object_foreach (old, key, value) {
        snprintf(inner, sizeof inner, "%s.%s", path, key);
        check_kept(inner, value, json_object_get(now, key), 0);
    }
    for (size_t i = 0; i < json_array_size(old); i++) {
        snprintf(inner, sizeof inner, "%s.%zu", path, i);
        check_kept(inner, json_array_get(old, i), json_array_get(now, i), scale);
    }
    if (json_is_real(old) && json_is_number(now))
        check_close(json_number_value(now), json_number_value(old), tolerance * scale + 1e-6, path, __FILE__, __LINE__);
    else if (!json_is_object(old) && !json_is_array(old) && !json_equal(old, now))
        fail_msg("%s has changed", path);
}

static void check_report(const char *name, const char *command, const char *options)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s-%s.json", name, command);
    json_t *old = json_load_file(path, 0, NULL);
    assert_true(json_object_size(old) > 0);
    assert_runs("%s %s.yaml --json %s", command, name, options);
    assert_null(strstr(messages(), "another tree of bodies"));
    if (number("model.atoms") == 0) /* a mechanism no longer has one */
        json_object_del(json_object_get(old, "run"), "mean_temperature");
    check_kept(path, old, result(""), 0);
    json_decref(old);
}

/* Doubles the last step, whose duration is two frames. */
static void check_continues(const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s.yaml", name);
    km_input input;
    assert_ok(km_input_read(&input, path, NULL, 0, &failure));
    const km_node *protocol = km_node_find(input.root, "protocol");
    const int last = protocol->count - 1;
    const double duration = km_get_number(protocol->last, "duration", 0);
    km_input_free(&input);

    const double time = number("time"), steps = number("run.steps");
    snprintf(path, sizeof path, "%s%s.h5md", name, result("replicas") ? "-001" : "");
    const int frames = count_frames(path);
    assert_runs("convert %s -o %s.dcd", path, name);
    assert_exit(kinemol("run %s.yaml --json --resume --set protocol.%d.duration=%.17g", name, last, 2 * duration), 0,
                "resuming");
    assert_close(number("time"), time + duration, 1e-9);
    assert_close(number("run.steps"), 2 * steps, 0);
    assert_close(number("constraint_error"), 0, 1e-6);
    assert_int_equal(count_frames(path), frames + 2);

    /* Today's checkpoint must have taken the old defaults over. */
    json_t *continued = json_deep_copy(result(""));
    assert_exit(kinemol("run %s.yaml --json --resume --set protocol.%d.duration=%.17g", name, last, 2 * duration), 0,
                "nothing is done");
    check_kept(name, continued, result(""), 0);
    json_decref(continued);
}

/* As the default mobility, which it no longer is. */
static bool took_torsion(const char *input)
{
    return strstr(input, "0.2.1/studies/exchange.") || strstr(input, "0.2.1/studies/pulled.") ||
           strstr(input, "0.2.1/studies/torsions.");
}

static void check_study(void **fixture)
{
    const char *input = *fixture, *file = strrchr(input, '/') + 1;
    char name[64], line[PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(file, "."), file);
    snprintf(line, sizeof line, "rm -f ./* && cp '%.*s'* .", (int)(file - input), input);
    assert_int_equal(system(line), 0);
    if (strncmp(name, "default-", strlen("default-")) != 0) /* those are other models if they are begun today */
        check_report(name, "info", took_torsion(input) ? "--set mobility.default=torsion" : "");
    check_report(name, "run", "--resume"); /* of a finished study, from its checkpoint */
    check_continues(name);
}

int main(void)
{
    static const char folder[] = KM_SOURCE_DIR "/tests/releases/";
    glob_t inputs;
    if (glob(KM_SOURCE_DIR "/tests/releases/[0-9]*/studies/*.yaml", 0, NULL, &inputs) != 0)
        return EXIT_FAILURE;
    struct CMUnitTest tests[inputs.gl_pathc];
    for (size_t i = 0; i < inputs.gl_pathc; i++)
        tests[i] = (struct CMUnitTest){
            .name = inputs.gl_pathv[i] + strlen(folder), .test_func = check_study, .initial_state = inputs.gl_pathv[i]};
    const int failures = cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
    globfree(&inputs);
    return failures;
}
