#include "help.h"

#include "parse.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 100, HELP_COLUMN = 24 };

km_heading km_command_heading(const km_command *command)
{
    km_heading out;
    snprintf(out.text, sizeof out.text, "%s %s", command->name, command->operands);
    for (const km_option *option = km_options; option->name; option++) {
        if (!km_is_listed(command->required, option->name))
            continue;
        const size_t used = strlen(out.text);
        if (option->letter)
            snprintf(out.text + used, sizeof out.text - used, " -%c %s", option->letter, option->value);
        else
            snprintf(out.text + used, sizeof out.text - used, " --%s %s", option->name, option->value);
    }
    return out;
}

km_heading km_option_heading(const km_option *option)
{
    km_heading out;
    const char short_form[] = {'-', option->letter, ',', ' ', '\0'};
    snprintf(out.text, sizeof out.text, "%s--%s%s%s", option->letter ? short_form : "", option->name,
             option->value ? " " : "", option->value ? option->value : "");
    return out;
}

/* Starts where the line has reached, which is the margin. */
static void print_wrapped(const char *text, int margin)
{
    for (int column = margin; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (column > margin && column + 1 + length > WIDTH)
            column = printf("\n%*s", margin, "") - 1;
        column += printf("%s%.*s", column > margin ? " " : "", length, text);
        text += length;
    }
    putchar('\n');
}

static void print_row(const char *heading, const char *help)
{
    const int used = printf("  %s", heading);
    if (used + 2 > HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - used, "");
    print_wrapped(help, HELP_COLUMN);
}

void km_print_help(const km_command *command)
{
    printf("usage: kinemol %s [OPTION]...\n\n", command ? km_command_heading(command).text : "COMMAND INPUT");
    print_wrapped(command ? command->help : km_program_summary, 0);
    if (!command) {
        puts("\ncommands:");
        for (const km_command *each = km_commands; each->name; each++)
            print_row(km_command_heading(each).text, each->help);
    }
    puts(command ? "\noptions:" : "\noptions; `kinemol COMMAND --help` lists those of one command:");
    for (const km_option *option = km_options; option->name; option++)
        if (!command || km_command_takes(command, option))
            print_row(km_option_heading(option).text, option->help);
    puts("\nexit status:");
    for (const km_exit_status *status = km_exit_statuses; status->help; status++)
        printf("  %-4d%s\n", status->code, status->help);
}
