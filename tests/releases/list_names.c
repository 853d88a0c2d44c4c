/* Prints what an input or a command line may say, one promise a line. A later release may only add lines. */
#include "cli/parse.h"
#include "simulation/input/keys.h"

#include <stdio.h>

enum { PATH_SIZE = 512 };

static void list_keys(const char *parent, const km_key keys[]);

static void list_choices(const char *parent, const char *path, const km_key *key)
{
    for (const km_choice *choice = key->choices; choice->name; choice++) {
        char inner[PATH_SIZE];
        printf("%s may be %s\n", path, choice->name);
        snprintf(inner, sizeof inner, "%s[%s].", parent, choice->name);
        list_keys(inner, choice->keys);
    }
}

static void list_keys(const char *parent, const km_key keys[])
{
    for (const km_key *key = keys; key && key->name; key++) {
        char path[PATH_SIZE], inner[PATH_SIZE + 1];
        snprintf(path, sizeof path, "%s%s", parent, key->name);
        if (!(key->flags & KM_MANY))
            printf("%s takes one value\n", path);
        if (key->flags & (KM_MANY | KM_ONE_OR_MANY))
            printf("%s takes a list\n", path);
        if (!(key->flags & KM_REQUIRED))
            printf("%s may be left out\n", path);
        if (key->unit)
            printf("%s is in %s\n", path, key->unit);
        if (key->choices)
            list_choices(parent, path, key);
        snprintf(inner, sizeof inner, "%s.", path);
        list_keys(inner, key->keys);
    }
}

int main(void)
{
    list_keys("", km_input_keys);
    for (const km_command *command = km_commands; command->name; command++)
        for (const km_option *option = km_options; option->name; option++)
            if (km_command_takes(command, option))
                printf("kinemol %s --%s%s\n", command->name, option->name, option->value ? " VALUE" : "");
    for (const km_option *option = km_options; option->name; option++)
        if (option->letter)
            printf("-%c is --%s\n", option->letter, option->name);
    return 0;
}
