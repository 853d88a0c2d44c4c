/* `kinemol report`. The tests that use the page need Chromium on the PATH, and skip without it. */
#include "app/study.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARKUP "</script><img src=x onerror=alert(1)><!--<script>{{data}}&amp;"

static json_t *parse_after(const char *text, const char *start)
{
    const char *found = strstr(text, start);
    json_t *json = found ? json_loads(found + strlen(start), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    assert_non_null(json);
    return json;
}

/* What drive_report.js saw in the page. */
static json_t *browse(const char *page)
{
    if (system("command -v chromium >/dev/null") != 0) {
        print_message("skipped: there is no chromium on the PATH\n");
        skip();
    }
    FILE *file = fopen("driven.html", "w");
    assert_non_null(file);
    fprintf(file, "%s<script>%s</script>", file_text(page), file_text(KM_SOURCE_DIR "/tests/app/drive_report.js"));
    assert_int_equal(fclose(file), 0);
    char command[600];
    snprintf(
        command, sizeof command,
        "timeout 200 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync %s --user-data-dir=profile --window-size=1000,600 "
        "--virtual-time-budget=20000 --dump-dom \"file://$PWD/driven.html\" >seen.html 2>browser.log; rm -rf profile",
        geteuid() == 0 ? "--no-sandbox" : "");
    assert_int_equal(system(command), 0);
    return parse_after(file_text("seen.html"), "<pre id=\"seen\">");
}

static const char *text_of(const json_t *seen, const char *key)
{
    return json_string_value(json_object_get(seen, key));
}
static double number_of(const json_t *seen, const char *key) { return json_number_value(json_object_get(seen, key)); }
static double of_view(const json_t *seen, const char *view, const char *key)
{
    return number_of(json_object_get(seen, view), key);
}

static void assert_says(const json_t *seen, const char *key, const char *words)
{
    if (!strstr(text_of(seen, key), words))
        fail_msg("%s lacks \"%s\": %s", key, words, text_of(seen, key));
}

static void assert_page_works(const json_t *seen, const char *last_time)
{
    assert_int_equal(json_array_size(json_object_get(seen, "errors")), 0);
    assert_close(number_of(seen, "undrawn") + number_of(seen, "injected") + number_of(seen, "fetched"), 0, 0);
    assert_true(of_view(seen, "opened", "covered") > 5000);
    assert_true(of_view(seen, "turned", "sum") != of_view(seen, "opened", "sum"));
    assert_true(of_view(seen, "reset", "sum") == of_view(seen, "opened", "sum"));
    assert_close(of_view(seen, "halved", "covered") / of_view(seen, "opened", "covered"), 0.25, 0.01);
    assert_true(of_view(seen, "rewound", "sum") != of_view(seen, "halved", "sum"));
    assert_true(json_is_true(json_object_get(seen, "cursor_moved")));
    assert_string_equal(text_of(seen, "last_time"), last_time);
    assert_string_equal(text_of(seen, "sought_time"), last_time);
    assert_memory_equal(text_of(seen, "first_time"), "0 ", 2);
}

TEST(a_molecule_turns_zooms_and_follows_the_slider_in_each_steps_bodies)
{
    assert_runs("run " INPUTS "hairpin.yaml --set output.every=2fs "
                "--set 'forces=[{type: pull, name: tug, a: {centre: resid 1}, b: {centre: resid 7}, stiffness: 100}]' "
                "--set 'protocol=["
                "{do: dynamics, timestep: 1 fs, steps: 4, mobility: {default: cartesian}},"
                "{do: dynamics, timestep: 1 fs, steps: 6, mobility: {regions: [{select: helices, as: rigid}]}}]'");
    assert_runs("report hairpin.h5md --measure 'resid 1; resid 14'");
    json_t *seen = browse("hairpin.html");
    assert_page_works(seen, "0.01 ps");
    assert_says(seen, "legend", "rigid: A:G1–A:C5, A:G10–A:C14");
    assert_says(seen, "first_legend", "Cartesian");
    const char *const labels[] = {"time (ps)|energy (kJ/mol)",
                                  "temperature (K)",
                                  "RMSD (nm)",
                                  "RMSF (nm)",
                                  "Sugar pucker",
                                  "Map of base pairs",
                                  "distance (nm)",
                                  "Force and extension: tug",
                                  "extension (nm)|force (kJ/mol/nm)"};
    for (size_t k = 0; k < sizeof labels / sizeof *labels; k++)
        assert_says(seen, "plots", labels[k]);
    assert_string_equal(text_of(seen, "input"), file_text(KM_SOURCE_DIR "/inputs/hairpin.yaml"));
    json_decref(seen);
}

static void run_pendulum(const char *every)
{
    write_file("swing.yaml",
               "# " MARKUP "\n"
               "units: si\n"
               "bodies: [{name: '<b>bob', mass: 1, mobilizer: pin, in_body: {at: [0, 1, 0]}, q: [60 deg]}]\n"
               "forces: [{type: gravity, g: [0, -10, 0]}]\n"
               "protocol: [{do: dynamics, integrator: adaptive, duration: 1}]\n");
    assert_runs("run swing.yaml --overwrite --set 'output={trajectory: <b>swing.h5md, every: %s}'", every);
}

TEST(a_mechanism_is_drawn_and_markup_in_its_names_stays_text)
{
    run_pendulum("0.1");
    assert_runs("report '<b>swing.h5md' -o swing.html");
    json_t *seen = browse("swing.html");
    assert_page_works(seen, "1 s");
    assert_says(seen, "input", MARKUP);
    assert_says(seen, "legend", "<b>bob");
    assert_string_equal(text_of(seen, "title"), "<b>swing.h5md");
    assert_says(seen, "plots", "time (s)|energy (J)");
    json_decref(seen);
}

TEST(a_long_run_is_thinned_and_the_page_names_no_address)
{
    run_pendulum("0.0004");
    assert_exit(kinemol("report '<b>swing.h5md' -o long.html"), 0, "thinned to 300 of the 2501 frames");
    const char *page = file_text("long.html");
    assert_true(strlen(page) < 400000);
    const char *const references[] = {"://", "href", "url(", "@import", "<img", "<link"};
    for (size_t k = 0; k < sizeof references / sizeof *references; k++)
        assert_null(strstr(page, references[k]));

    /* The fastest moment, at the bottom, is in the range of its window. */
    json_t *data = parse_after(page, "type=\"application/json\">"), *highs, *high;
    assert_int_equal(json_unpack(data, "{s{s[{}{so}]}}", "curves", "series", "high", &highs), 0);
    assert_int_equal(json_array_size(highs), 1000);
    size_t k;
    double most = 0;
    json_array_foreach (highs, k, high)
        most = json_number_value(high) > most ? json_number_value(high) : most;
    assert_close(most, 5, 1e-3);
    json_decref(data);
    assert_exit(kinemol("report '<b>swing.h5md' -o long.html"), 2, "exists");
    assert_exit(kinemol("report '<b>swing.h5md' -o swing.yaml --overwrite"), 2, "in .html");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_molecule_turns_zooms_and_follows_the_slider_in_each_steps_bodies),
        cmocka_unit_test(a_mechanism_is_drawn_and_markup_in_its_names_stays_text),
        cmocka_unit_test(a_long_run_is_thinned_and_the_page_names_no_address),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
