/* Reads a command line by the table of commands and options. */
#ifndef KM_CLI_PARSE_H
#define KM_CLI_PARSE_H

#include "table.h"

/* With --help or --version nothing need be complete, and the command may be NULL. Free its storage whether or not
 * this succeeds. */
km_status km_parse_command_line(int argc, char *argv[], km_invocation *out, km_error *err);

const km_command *km_find_command(const char *name); /* NULL if there is none */
bool km_command_takes(const km_command *command, const km_option *option);
/* Whether one of the lists in a row, which may be NULL, has this name. */
bool km_is_listed(const char *list, const char *name);

#endif
