/* What comes from the tables of commands, options and keys. tools/check_schema.py tries the schema with a validator. */
#include "app/command.h"

#include "cli/help.h"
#include "cli/parse.h"
#include "simulation/input/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_holds(const char *text, const char *where, const char *before, const char *name)
{
    char words[128];
    snprintf(words, sizeof words, "%s%s", before, name);
    if (!strstr(text, words))
        fail_msg("%s does not have \"%s\"", where, words);
}

TEST(the_help_and_the_manual_name_every_command_and_option)
{
    const char *manual = file_text(KM_SOURCE_DIR "/docs/command.md");
    assert_runs("--help");
    for (const km_command *command = km_commands; command->name; command++) {
        assert_holds(printed(), "--help", "\n  ", km_command_heading(command).text);
        assert_holds(manual, "docs/command.md", "`kinemol ", command->name);
    }
    for (const km_option *option = km_options; option->name; option++) {
        assert_holds(printed(), "--help", "--", option->name);
        assert_holds(manual, "docs/command.md", "`--", option->name);
    }
    assert_runs("convert --help");
    assert_true(strstr(printed(), "--topology") && !strstr(printed(), "--max-time"));
}

static int count_words(const char *list)
{
    int count = list != NULL;
    for (; list && *list; list++)
        count += *list == ' ';
    return count;
}

TEST(a_command_lists_only_options_that_exist)
{
    for (const km_command *command = km_commands; command->name; command++) {
        int known = 0;
        for (const km_option *option = km_options; option->name; option++)
            known += km_is_listed(command->options, option->name) + km_is_listed(command->required, option->name);
        assert_int_equal(known, count_words(command->options) + count_words(command->required));
    }
}

TEST(a_command_line_is_held_to_its_row)
{
    assert_exit(kinemol("eval in.yaml --resume"), 2, "--resume applies only to run");
    assert_exit(kinemol("eval in.yaml other.yaml"), 2, "'other.yaml' is one argument too many");
    assert_exit(kinemol("convert -o a.dcd"), 2, "give a trajectory");
    assert_exit(kinemol("convert a.h5md"), 2, "--output is missing");
    assert_exit(kinemol("convert a.h5md -o"), 2, "-o needs a value");
    assert_exit(kinemol("generate html"), 2, "man schema");
}

static void assert_completes(const char *words, const char *wanted)
{
    assert_runs("complete -- %s", words);
    char found[1024] = "";
    for (const char *line = printed(); *line; line = strchr(line, '\n') + 1)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%.*s ", (int)strcspn(line, "\t"), line);
    assert_string_equal(found, wanted);
}

TEST(completion_follows_commands_options_keys_and_choices)
{
    assert_completes("ru", "run ");
    assert_completes("--threads 2 ev", "eval ");
    assert_completes("run in", ""); /* left to the shell's file names */
    assert_completes("build in.yaml -o ru", "");
    assert_completes("run in.yaml --res", "--resume ");
    assert_completes("eval in.yaml --res", "");
    assert_completes("generate s", "schema ");
    assert_completes("run --set proto", "protocol. ");
    assert_completes("run --set protocol.", "protocol.0. ");
    assert_completes("run --set protocol.12.dura", "protocol.12.duration= "); /* once, though each integrator has it */
    assert_completes("run --set=solvent.model=ob", "--set=solvent.model=obc2 ");
    assert_completes("run --set mobility.regions.0.as=ri", "mobility.regions.0.as=rigid ");
    assert_completes("run --set nothing.", "");
}

TEST(bash_replaces_only_the_part_after_an_equals_sign)
{
    assert_int_equal(system("bash -c \". '" KM_SOURCE_DIR "/packaging/kinemol.bash'; "
                            "COMP_LINE='kinemol run --set solvent.model=gb'; COMP_POINT=99; "
                            "_kinemol '" KM_COMMAND "' gb =; echo \\${COMPREPLY[*]}\" >reply.txt"),
                     0);
    assert_string_equal(file_text("reply.txt"), "gbn2\n");
}

static void check_described(const char *man_page, const char *schema, const km_key keys[])
{
    for (const km_key *key = keys; key && key->name; key++) {
        assert_holds(man_page, "the man page", "\\fB", key->name);
        assert_holds(schema, "the schema", "\"", key->name);
        check_described(man_page, schema, key->keys);
        for (const km_choice *choice = key->choices; choice && choice->name; choice++)
            check_described(man_page, schema, choice->keys);
    }
}

TEST(the_man_page_and_the_schema_have_every_key)
{
    assert_runs("generate man");
    const char *man_page = printed();
    assert_runs("generate schema");
    assert_true(json_is_false(result("additionalProperties")));
    check_described(man_page, printed(), km_input_keys);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_help_and_the_manual_name_every_command_and_option),
        cmocka_unit_test(a_command_lists_only_options_that_exist),
        cmocka_unit_test(a_command_line_is_held_to_its_row),
        cmocka_unit_test(completion_follows_commands_options_keys_and_choices),
        cmocka_unit_test(bash_replaces_only_the_part_after_an_equals_sign),
        cmocka_unit_test(the_man_page_and_the_schema_have_every_key),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
