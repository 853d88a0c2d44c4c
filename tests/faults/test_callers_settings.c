/* What a calling program has set for itself neither changes the library's work nor is changed by it. */
#include "app/command.h"
#include "support/samples.h"

#include "base/text/expression.h"
#include "base/text/units.h"

#include <kinemol/kinemol.h>

#include <ctype.h>
#include <hdf5.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Turkish has a decimal comma, and its capital of i is not I. Only those two parts are made, which is quick. */
static bool set_turkish(void)
{
    write_file("turkish.txt", "LC_CTYPE\ncopy \"tr_TR\"\nEND LC_CTYPE\nLC_NUMERIC\ncopy \"tr_TR\"\nEND LC_NUMERIC\n");
    return system("localedef -c -f ISO-8859-9 -i turkish.txt ./comma 2>/dev/null") != -1 &&
           setenv("LOCPATH", ".", 1) == 0 && setlocale(LC_CTYPE, "comma") && setlocale(LC_NUMERIC, "comma");
}

static const char *build_and_write(const char *path)
{
    km_molecules *m = load_entry((km_molecule_def){.protein = "hiv"});
    assert_int_equal(count_selected(m, "RESID 2 and resname ile and name ca"), 1);
    assert_ok(km_molecules_write(m, NULL, path, &failure));
    km_molecules_destroy(m);
    return file_text(path);
}

static void simulate(const char *setting)
{
    const km_simulation_def def = {
        .text = "bodies: [{name: bob, mass: 1.5, mobilizer: SLIDER, u: [0.5]}]\n"
                "protocol: [{do: MINIMIZE}, {do: dynamics, integrator: verlet, timestep: 0.25, steps: 2}]\n"
                "replicas: 2",
        .settings = &setting,
        .n_settings = 1,
        .threads = 2};
    km_simulation *simulation;
    assert_ok(km_simulation_create(&def, &simulation, &failure));
    assert_ok(km_simulation_run(simulation, &failure));
    km_simulation_destroy(simulation);
}

TEST(numbers_and_letters_are_the_same_in_any_locale)
{
    const char *pdb = build_and_write("plain.pdb"), *cif = build_and_write("plain.CIF");
    simulate("output.energies=plain.csv");
    if (!set_turkish()) {
        print_message("skipped: localedef cannot make a Turkish locale; Debian's package `locales` has its source\n");
        skip();
    }
    assert_string_equal(build_and_write("turkish.pdb"), pdb);
    assert_string_equal(build_and_write("turkish.CIF"), cif);
    simulate("output.energies=turkish.csv");
    assert_string_equal(file_text("turkish-001.csv"), file_text("plain-001.csv"));

    double value;
    assert_ok(km_parse_quantity("2.5 fs", "ps", KM_UNITS_MOLECULAR, &value, &failure));
    assert_close(value, 0.0025, 0);
    km_arena arena = {0};
    km_expression expression;
    assert_ok(km_expression_parse("0.5 * SIN(PI / 2)", NULL, 0, &arena, &expression, &failure));
    assert_close(km_expression_value(&expression, NULL), 0.5, 0);
    km_arena_free(&arena);
    km_write_error(&failure, "%g", 1.5);
    assert_string_equal(failure.message, "1.5");

    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_not_equal(toupper('i'), 'I');
    setlocale(LC_ALL, "C");
}

static herr_t count_report(hid_t stack __attribute__((unused)), void *count)
{
    ++*(int *)count;
    return 0;
}

TEST(the_callers_handler_of_hdf5s_errors_hears_only_its_own)
{
    km_body_def body = km_body_def_default();
    body.name = "bob";
    body.mass = 1;
    body.mobilizer = KM_MOBILIZER_SLIDER;
    km_system *system;
    km_state *state;
    assert_ok(km_system_create(&system, &failure));
    assert_ok(km_system_add_body(system, &body, NULL, &failure));
    assert_ok(km_system_finish(system, &failure));
    assert_ok(km_state_create(system, 1, &state, &failure));

    static int n_reports;
    H5Eset_auto2(H5E_DEFAULT, count_report, &n_reports);
    assert_fails(km_checkpoint_load("absent.h5", 0, state, NULL, NULL, &failure), KM_ERR_INPUT, "absent.h5");
    assert_int_equal(n_reports, 0);
    assert_true(H5Fopen("absent.h5", H5F_ACC_RDONLY, H5P_DEFAULT) < 0);
    assert_int_equal(n_reports, 1);
    km_state_destroy(state);
    km_system_destroy(system);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(numbers_and_letters_are_the_same_in_any_locale),
                                       cmocka_unit_test(the_callers_handler_of_hdf5s_errors_hears_only_its_own)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
