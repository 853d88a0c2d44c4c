#include "errors.h"
#include "help.h"
#include "log.h"
#include "parse.h"
#include "print.h"
#include "ranks.h"

#include <kinemol/kinemol.h>

#include <signal.h>
#include <stdlib.h>

static km_status execute(km_invocation *given, km_error *err)
{
    if (given->help)
        km_print_help(given->command);
    else if (given->version)
        printf("kinemol %s (%s kernels)\n", km_version(), km_kernel_name());
    else
        TRY(given->command->execute(given, err));
    return fflush(stdout) == 0 && !ferror(stdout) ? KM_OK : CANNOT_PRINT(err);
}

/* The parser stops at the first fault, which may come before the option. */
static bool asks_for_json(int argc, char *argv[])
{
    for (int k = 1; k < argc && strcmp(argv[k], "--") != 0; k++)
        if (strcmp(argv[k], "--json") == 0)
            return true;
    return false;
}

int main(int argc, char *argv[])
{
    km_error err;
    km_invocation given;
    /* A write past a quota or into a closed pipe is then an error, not the sudden end of a run. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    km_configure_process();
    km_status status = km_parse_command_line(argc, argv, &given, &err);
    if (status == KM_OK)
        status = execute(&given, &err);
    free(given.storage);
    km_log_clear_progress();
    const int failure = status == KM_ERR_INPUT ? KM_EXIT_BAD_INPUT : KM_EXIT_STUDY_FAILED;
    if (status != KM_OK && km_mpi_rank() == 0) {
        fprintf(stderr, "kinemol: error: %s\n", err.message);
        if (given.json || asks_for_json(argc, argv))
            km_print_error(status, failure, &err);
    }
    km_mpi_finish();
    if (status == KM_OK)
        return given.stopped ? KM_EXIT_STOPPED : EXIT_SUCCESS;
    return failure;
}
