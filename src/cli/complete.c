/* `kinemol complete`: what the last word of a command line could become, for the scripts in packaging/.
 * Each line is a word, a tab and its help. A word that ends in . or = is unfinished. No line means: try file names. */
#include "commands.h"
#include "parse.h"

#include <kinemol/input.h>

#include <stdio.h>
#include <string.h>

enum { MOST_OFFERS = 256 };

typedef struct offers {
    const char *typed;
    const char *names[MOST_OFFERS]; /* so far; several choices may bring keys of the same name */
    int count;
} offers;

/* `rest` is the end of what was typed. If the name continues it, offers the word with that name and ending in its
 * place. */
static void offer(void *user, const char *rest, const char *name, const char *ending, const char *help)
{
    offers *to = user;
    if (strncmp(name, rest, strlen(rest)) != 0 || to->count == MOST_OFFERS)
        return;
    for (int i = 0; i < to->count; i++)
        if (strcmp(to->names[i], name) == 0)
            return;
    to->names[to->count++] = name;
    printf("%.*s%s%s\t%s\n", (int)(rest - to->typed), to->typed, name, ending, help);
}

/* The option that this word names, as "--set", "--set=..." or "-o"; or NULL. */
static const km_option *option_named(const char *word)
{
    for (const km_option *option = km_options; option->name && word[0] == '-'; option++) {
        const size_t length = strlen(option->name);
        if (word[1] == '-' ? strcspn(word + 2, "=") == length && strncmp(word + 2, option->name, length) == 0
                           : option->letter && word[1] == option->letter && word[2] == '\0')
            return option;
    }
    return NULL;
}

static void offer_operands(const km_command *command, const char *typed)
{
    for (const char *choice = command->choices; choice && *choice; choice += strspn(choice, " ")) {
        const int length = (int)strcspn(choice, " ");
        if (strncmp(choice, typed, strlen(typed)) == 0)
            printf("%.*s\t%s\n", length, choice, command->help);
        choice += length;
    }
}

km_status km_command_complete(km_invocation *given, km_error *err)
{
    (void)err;
    const km_words words = given->operands;
    const km_command *command = NULL;
    const km_option *awaiting = NULL; /* its value */
    for (int i = 0; i < words.count - 1; i++) {
        const km_option *option = awaiting ? NULL : option_named(words.items[i]);
        if (!command && !awaiting)
            command = km_find_command(words.items[i]);
        awaiting = option && option->value && !strchr(words.items[i], '=') ? option : NULL;
    }

    offers to = {.typed = words.items[words.count - 1]};
    const char *rest = to.typed;
    if (!awaiting && strchr(rest, '=') && (awaiting = option_named(rest)))
        rest = strchr(rest, '=') + 1;
    if (awaiting) {
        if (awaiting->kind == KM_OPTION_SETTINGS)
            km_input_complete(rest, offer, &to);
    } else if (rest[0] == '-') {
        to.typed = strcmp(rest, "-") == 0 ? "--" : rest;
        for (const km_option *option = km_options; option->name && to.typed[1] == '-'; option++)
            if (!command || km_command_takes(command, option))
                offer(&to, to.typed + 2, option->name, "", option->help);
    } else if (command) {
        offer_operands(command, rest);
    } else {
        for (command = km_commands; command->name; command++)
            offer(&to, rest, command->name, "", command->help);
    }
    return KM_OK;
}
