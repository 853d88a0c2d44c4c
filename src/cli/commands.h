/* What each row of the table of commands does. Its operands and options have been checked against the row. */
#ifndef KM_CLI_COMMANDS_H
#define KM_CLI_COMMANDS_H

#include "table.h"

km_status km_command_run(km_invocation *given, km_error *err);
km_status km_command_eval(km_invocation *given, km_error *err);
km_status km_command_info(km_invocation *given, km_error *err);
km_status km_command_bench(km_invocation *given, km_error *err);
km_status km_command_build(km_invocation *given, km_error *err);
km_status km_command_init(km_invocation *given, km_error *err);
km_status km_command_analyze(km_invocation *given, km_error *err);
km_status km_command_report(km_invocation *given, km_error *err);
km_status km_command_check(km_invocation *given, km_error *err);
km_status km_command_convert(km_invocation *given, km_error *err);
km_status km_command_map(km_invocation *given, km_error *err);
km_status km_command_generate(km_invocation *given, km_error *err);
km_status km_command_complete(km_invocation *given, km_error *err);

#endif
