/* libFuzzer's entry points. The option --parser=NAME, which libFuzzer ignores, chooses what is fuzzed. */
#include "fuzz/parsers.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fuzz_parser *chosen;
static volatile sig_atomic_t is_out_of_time;

/* A map's header may ask for gigabytes, and the reader must then survive their refusal. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1:max_allocation_size_mb=256:quarantine_size_mb=32";
}

/* libFuzzer counts only the clock, which flatters a busy machine. This lets `ulimit -S -t` end it with its statistics.
 */
static void stop_gracefully(int number)
{
    (void)number;
    is_out_of_time = 1;
}

/* NOLINTNEXTLINE(readability-non-const-parameter,readability-identifier-naming): libFuzzer sets the signature */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    static const char option[] = "--parser=";
    for (int k = 1; k < *argc; k++)
        for (const fuzz_parser *parser = fuzz_parsers; parser->name; parser++)
            if (strncmp((*argv)[k], option, strlen(option)) == 0 &&
                strcmp((*argv)[k] + strlen(option), parser->name) == 0)
                chosen = parser;
    if (!chosen) {
        fputs("give --parser=NAME, with the name of a folder in tests/fuzz/inputs\n", stderr);
        exit(2);
    }
    signal(SIGXCPU, stop_gracefully);
    return 0;
}

/* NOLINTNEXTLINE(readability-identifier-naming) */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    km_error err;
    fuzz_run(chosen, bytes, size, &err);
    if (is_out_of_time)
        raise(SIGUSR1);
    return 0;
}
