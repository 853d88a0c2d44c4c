/* --help, from the table of commands and options. */
#ifndef KM_CLI_HELP_H
#define KM_CLI_HELP_H

#include "table.h"

/* Prints the help of one command or, if that is NULL, of the program. */
void km_print_help(const km_command *command);

/* The headings, which the man page shares: "build INPUT -o FILE" and "-o, --output FILE". */
typedef struct km_heading {
    char text[120];
} km_heading;

km_heading km_command_heading(const km_command *command);
km_heading km_option_heading(const km_option *option);

#endif
