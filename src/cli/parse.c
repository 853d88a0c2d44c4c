#include "parse.h"

#include "errors.h"
#include "help.h"
#include "stopping.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>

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

enum { MOST_OPTIONS = 64 };

typedef struct parser {
    int argc;
    struct option long_forms[MOST_OPTIONS + 1];
    char short_forms[2 * MOST_OPTIONS + 3];
    bool is_given[MOST_OPTIONS];
    const char **spare_lists; /* what is left of the invocation's storage */
    char *spare_text;
    const char *home;
} parser;

/* Room for each list to hold every word, and for every word to be a path in the home folder. */
static km_status reserve(parser *into, char *argv[], km_invocation *out, km_error *err)
{
    size_t lists = 1, text = 0;
    for (const km_option *option = km_options; option->name; option++)
        lists += option->kind == KM_OPTION_TEXTS || option->kind == KM_OPTION_SETTINGS;
    for (int i = 0; into->home && i < into->argc; i++)
        text += strlen(into->home) + strlen(argv[i]) + 1;
    const size_t pointers = lists * ((size_t)into->argc + 1);
    out->storage = calloc(pointers * sizeof(char *) + text, 1);
    if (!out->storage)
        return NO_MEMORY(err, "the command line");
    into->spare_lists = (const char **)out->storage;
    into->spare_text = (char *)(into->spare_lists + pointers);
    return KM_OK;
}

static void list_options(parser *into)
{
    char *letters = stpcpy(into->short_forms, "-:"); /* keep the order of the words, and report missing values */
    for (int i = 0; km_options[i].name; i++) {
        assert(i < MOST_OPTIONS);
        const km_option *option = km_options + i;
        into->long_forms[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION + i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
}

static void add_word(parser *from, km_words *words, const char *word)
{
    if (!words->items) {
        words->items = from->spare_lists;
        from->spare_lists += from->argc + 1;
    }
    words->items[words->count++] = word;
}

/* A shell leaves the ~ of --option=~/file alone. */
static const char *expand_home(parser *from, const char *path)
{
    if (!from->home || strncmp(path, "~/", 2) != 0)
        return path;
    const char *expanded = from->spare_text;
    from->spare_text = stpcpy(stpcpy(from->spare_text, from->home), path + 1) + 1;
    return expanded;
}

static km_status read_count(const km_option *option, const char *text, int *out, km_error *err)
{
    char *end;
    const long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > option->most)
        return FAIL(err, KM_ERR_INPUT, "--%s is '%s'; give a whole number from 1 to %d", option->name, text,
                    option->most);
    *out = (int)count;
    return KM_OK;
}

static km_status store(parser *from, const km_option *option, const char *text, km_invocation *into, km_error *err)
{
    void *field = (char *)into + option->field;
    from->is_given[option - km_options] = true;
    switch (option->kind) {
    case KM_OPTION_FLAG:
        *(bool *)field = true;
        return KM_OK;
    case KM_OPTION_TEXTS:
    case KM_OPTION_SETTINGS:
        add_word(from, field, text);
        return KM_OK;
    case KM_OPTION_WALL_TIME:
        return km_read_wall_time(text, field, err);
    case KM_OPTION_COUNT:
        return read_count(option, text, field, err);
    case KM_OPTION_FILE:
        *(const char **)field = expand_home(from, text);
        return KM_OK;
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
static km_status read_words(parser *from, char *argv[], km_invocation *into, km_error *err)
{
    opterr = optind = 0; /* 0 makes getopt forget any earlier line */
    for (int code, at = 1; (code = getopt_long(from->argc, argv, from->short_forms, from->long_forms, NULL)) != -1;
         at = optind) {
        if (code == '?')
            return FAIL(err, KM_ERR_INPUT, "unknown option '%s'; see kinemol --help", argv[at]);
        if (code == ':')
            return FAIL(err, KM_ERR_INPUT, "%s needs a value; see kinemol --help", argv[at]);
        if (code == OPERAND)
            add_word(from, &into->operands, optarg);
        else
            TRY(store(from, option_of(code), optarg, into, err));
    }
    for (; optind < from->argc; optind++) /* after "--" */
        add_word(from, &into->operands, argv[optind]);
    return KM_OK;
}

static km_status refuse_option(const km_option *option, km_error *err)
{
    *err->message = '\0';
    APPEND(err, "--%s applies only to", option->name);
    const char *separator = " ";
    for (const km_command *command = km_commands; command->name; command++)
        if (km_command_takes(command, option)) {
            APPEND(err, "%s%s", separator, command->name);
            separator = ", ";
        }
    APPEND(err, " (%s)", option->help);
    return KM_ERR_INPUT;
}

static km_status check_options(const km_command *command, const bool is_given[], km_error *err)
{
    for (const km_option *option = km_options; option->name; option++) {
        if (is_given[option - km_options] && !km_command_takes(command, option))
            return refuse_option(option, err);
        if (!is_given[option - km_options] && km_is_listed(command->required, option->name))
            return FAIL(err, KM_ERR_INPUT, "--%s is missing: kinemol %s", option->name,
                        km_command_heading(command).text);
    }
    return KM_OK;
}

static km_status check_operands(const km_command *command, km_words operands, km_error *err)
{
    if (operands.count == 0 && command->operands[0] != '[')
        return FAIL(err, KM_ERR_INPUT, "give %s: kinemol %s %s", command->missing ? command->missing : "an input file",
                    command->name, command->operands);
    if (operands.count > 1 && !strstr(command->operands, "..."))
        return FAIL(err, KM_ERR_INPUT, "'%s' is one argument too many: kinemol %s %s", operands.items[1], command->name,
                    command->operands);
    if (operands.count > 0 && command->choices && !km_is_listed(command->choices, operands.items[0]))
        return FAIL(err, KM_ERR_INPUT, "'%s' is not known; give one of: %s", operands.items[0], command->choices);
    return KM_OK;
}

static km_status refuse_command(km_words words, km_error *err)
{
    *err->message = '\0';
    if (words.count > 0)
        APPEND(err, "unknown command '%.80s'; give one of", words.items[0]);
    else
        APPEND(err, "give a command:");
    for (const km_command *command = km_commands; command->name; command++)
        APPEND(err, " %s,", command->name);
    APPEND(err, " or see kinemol --help");
    return KM_ERR_INPUT;
}

km_status km_parse_command_line(int argc, char *argv[], km_invocation *out, km_error *err)
{
    *out = (km_invocation){0};
    parser from = {.argc = argc, .home = getenv("HOME")};
    list_options(&from);
    TRY(reserve(&from, argv, out, err));
    TRY(read_words(&from, argv, out, err));
    const km_words words = out->operands;
    if (words.count > 0) {
        out->command = km_find_command(words.items[0]);
        out->operands = (km_words){words.items + 1, words.count - 1};
    }
    if (out->help || out->version)
        return KM_OK;
    if (!out->command)
        return refuse_command(words, err);
    TRY(check_operands(out->command, out->operands, err));
    return check_options(out->command, from.is_given, err);
}
