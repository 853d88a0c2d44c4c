/* `kinemol generate`: the man page, from the tables of commands and of keys, and the input's schema. */
#include "commands.h"
#include "errors.h"
#include "help.h"
#include "parse.h"

#include <kinemol/input.h>

#include <stdlib.h>

static void print_commands(void)
{
    puts(".SH COMMANDS");
    for (const km_command *command = km_commands; command->name; command++)
        km_man_write_entry(stdout, km_command_heading(command).text, command->help);
    puts(".SH OPTIONS");
    for (const km_option *option = km_options; option->name; option++) {
        km_man_write_entry(stdout, km_option_heading(option).text, option->help);
        if (option->is_general)
            continue;
        const char *separator = "For\n";
        for (const km_command *command = km_commands; command->name; command++)
            if (km_command_takes(command, option)) {
                printf("%s\\fB%s\\fR", separator, command->name);
                separator = ",\n";
            }
        puts(".");
    }
}

static void print_man_page(void)
{
    printf(".TH KINEMOL 1 %s \"kinemol %s\"\n.nh\n.ad l\n", KM_BUILD_DATE, km_version());
    puts(".SH NAME\nkinemol \\- molecular dynamics on a multibody tree\n"
         ".SH SYNOPSIS\n.B kinemol\n.I COMMAND INPUT\n.RI [ OPTION ]...\n"
         ".SH DESCRIPTION");
    km_man_write_entry(stdout, NULL, km_program_summary);
    print_commands();
    km_man_write_keys(stdout);
    puts(".SH EXIT STATUS");
    for (const km_exit_status *status = km_exit_statuses; status->help; status++) {
        char code[16];
        snprintf(code, sizeof code, "%d", status->code);
        km_man_write_entry(stdout, code, status->help);
    }
    puts(".SH SEE ALSO\nThe manual and the sample inputs are in\n.I share/doc/kinemol\nunder the installation's "
         "prefix.");
}

km_status km_command_generate(km_invocation *given, km_error *err)
{
    if (strcmp(given->operands.items[0], "man") == 0) {
        print_man_page();
        return KM_OK;
    }
    char *schema;
    TRY(km_input_schema(&schema, err));
    puts(schema);
    free(schema);
    return KM_OK;
}
