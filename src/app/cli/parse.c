#include "app/cli/parse.h"

#include "app/batch/scheduler.h"
#include "app/cli/help.h"
#include "app/input/input.h"
#include "base/text/text.h"

#include <getopt.h>
#include <string.h>

/* What getopt_long returns for an operand, and for the table's first option. */
enum { OPERAND = 1, FIRST_OPTION = 256 };

bool km_is_listed(const char *list, const char *name)
{
    while (list && *list) {
        const size_t length = strcspn(list, " ");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
        list += length + strspn(list + length, " ");
    }
    return false;
}

const km_command *km_find_command(const char *name)
{
    for (const km_command *command = km_commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

bool km_command_takes(const km_command *command, const km_option *option)
{
    return option->is_general || km_is_listed(command->options, option->name) ||
           km_is_listed(command->required, option->name);
}

typedef struct parser {
    km_arena *arena;
    int argc;
    struct option *long_forms;
    char *short_forms;
    bool *is_given; /* for each option */
} parser;

static km_status start_parser(parser *into, km_error *err)
{
    int count = 0;
    while (km_options[count].name)
        count++;
    into->long_forms = KM_NEW(into->arena, struct option, count + 1);
    into->short_forms = KM_NEW(into->arena, char, 2 * count + 3);
    into->is_given = KM_NEW(into->arena, bool, count);
    if (!into->long_forms || !into->short_forms || !into->is_given)
        return km_no_memory(err, "the options");

    char *letters = stpcpy(into->short_forms, "-:"); /* keep the order of the words, and report missing values */
    for (int i = 0; i < count; i++) {
        const km_option *option = km_options + i;
        into->long_forms[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
    return KM_OK;
}

static km_status add_word(const parser *from, km_words *words, const char *word, km_error *err)
{
    if (!words->items)
        words->items = KM_NEW(from->arena, const char *, from->argc + 1);
    if (!words->items)
        return km_no_memory(err, "the options");
    words->items[words->count++] = word;
    return KM_OK;
}

static km_status store(const parser *from, const km_option *option, const char *text, km_invocation *into,
                       km_error *err)
{
    void *field = (char *)into + option->field;
    from->is_given[option - km_options] = true;
    switch (option->kind) {
    case KM_OPTION_FLAG:
        *(bool *)field = true;
        return KM_OK;
    case KM_OPTION_TEXTS:
    case KM_OPTION_SETTINGS:
        return add_word(from, field, text, err);
    case KM_OPTION_WALL_TIME:
        return km_read_wall_time(text, field, err);
    case KM_OPTION_COUNT:
        if (km_parse_integer(text, field) && *(int *)field >= 1 && *(int *)field <= option->most)
            return KM_OK;
        return km_fail(err, KM_ERR_INPUT, "--%s is '%s'; give a whole number from 1 to %d", option->name, text,
                       option->most);
    case KM_OPTION_FILE: /* a shell leaves the ~ of --option=~/file alone */
        *(const char **)field = km_expand_home(text, from->arena);
        return *(const char **)field ? KM_OK : km_no_memory(err, "the command line");
    default:
        *(const char **)field = text;
        return KM_OK;
    }
}

static const km_option *option_of(int code)
{
    if (code >= FIRST_OPTION)
        return km_options + (code - FIRST_OPTION);
    const km_option *option = km_options;
    while (option->letter != code)
        option++;
    return option;
}

/* Leaves the command's name as the first operand. */
static km_status read_words(const parser *from, char *argv[], km_invocation *into, km_error *err)
{
    opterr = optind = 0; /* 0 makes getopt forget any earlier line */
    for (int code, at = 1; (code = getopt_long(from->argc, argv, from->short_forms, from->long_forms, NULL)) != -1;
         at = optind) {
        if (code == '?')
            return km_fail(err, KM_ERR_INPUT, "unknown option '%s'; see kinemol --help", argv[at]);
        if (code == ':')
            return km_fail(err, KM_ERR_INPUT, "%s needs a value; see kinemol --help", argv[at]);
        KM_TRY(code == OPERAND ? add_word(from, &into->operands, optarg, err)
                               : store(from, option_of(code), optarg, into, err));
    }
    for (; optind < from->argc; optind++) /* after "--" */
        KM_TRY(add_word(from, &into->operands, argv[optind], err));
    return KM_OK;
}

static km_status refuse_option(const km_option *option, km_error *err)
{
    km_write_error(err, "--%s applies only to", option->name);
    const char *separator = " ";
    for (const km_command *command = km_commands; command->name; command++)
        if (km_command_takes(command, option)) {
            km_error_append(err, "%s%s", separator, command->name);
            separator = ", ";
        }
    km_error_append(err, " (%s)", option->help);
    return KM_ERR_INPUT;
}

static km_status check_options(const km_command *command, const bool is_given[], km_error *err)
{
    for (const km_option *option = km_options; option->name; option++) {
        if (is_given[option - km_options] && !km_command_takes(command, option))
            return refuse_option(option, err);
        if (!is_given[option - km_options] && km_is_listed(command->required, option->name))
            return km_fail(err, KM_ERR_INPUT, "--%s is missing: kinemol %s", option->name,
                           km_command_heading(command).text);
    }
    return KM_OK;
}

static km_status check_operands(const km_command *command, km_words operands, km_error *err)
{
    if (operands.count == 0 && command->operands[0] != '[')
        return km_fail(err, KM_ERR_INPUT, "give %s: kinemol %s %s",
                       command->missing ? command->missing : "an input file", command->name, command->operands);
    if (operands.count > 1 && !strstr(command->operands, "..."))
        return km_fail(err, KM_ERR_INPUT, "'%s' is one argument too many: kinemol %s %s", operands.items[1],
                       command->name, command->operands);
    if (operands.count > 0 && command->choices && !km_is_listed(command->choices, operands.items[0]))
        return km_fail(err, KM_ERR_INPUT, "'%s' is not known; give one of: %s", operands.items[0], command->choices);
    return KM_OK;
}

static km_status refuse_command(km_words words, km_error *err)
{
    if (words.count > 0)
        km_write_error(err, "unknown command '%.80s'; give one of", words.items[0]);
    else
        km_write_error(err, "give a command:");
    for (const km_command *command = km_commands; command->name; command++)
        km_error_append(err, " %s,", command->name);
    km_error_append(err, " or see kinemol --help");
    return KM_ERR_INPUT;
}

km_status km_parse_command_line(int argc, char *argv[], km_arena *arena, km_invocation *out, km_error *err)
{
    *out = (km_invocation){0};
    parser from = {.arena = arena, .argc = argc};
    KM_TRY(start_parser(&from, err));
    KM_TRY(read_words(&from, argv, out, err));
    const km_words words = out->operands;
    if (words.count > 0) {
        out->command = km_find_command(words.items[0]);
        out->operands = (km_words){words.items + 1, words.count - 1};
    }
    if (out->help || out->version)
        return KM_OK;
    if (!out->command)
        return refuse_command(words, err);
    KM_TRY(check_operands(out->command, out->operands, err));
    return check_options(out->command, from.is_given, err);
}

static km_status read_quantity(const char *name, const char *text, const char *unit, km_unit_system units, double *out,
                               km_error *err)
{
    const km_status status = text ? km_parse_quantity(text, unit, units, out, err) : KM_OK;
    if (status != KM_OK)
        km_error_prefix(err, "--%s: ", name);
    return status;
}

km_status km_read_length_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err)
{
    KM_TRY(read_quantity(name, text, "nm", units, out, err));
    return text && *out <= 0 ? km_fail(err, KM_ERR_INPUT, "--%s: '%s' is not positive", name, text) : KM_OK;
}

km_status km_read_time_option(const char *name, const char *text, km_unit_system units, double *out, km_error *err)
{
    return read_quantity(name, text, "ps", units, out, err);
}
