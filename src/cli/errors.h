/* The command's own failures. Its `err` is never NULL. */
#ifndef KM_CLI_ERRORS_H
#define KM_CLI_ERRORS_H

#include <kinemol/base.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define FAIL(err, status, ...) (snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), (status))
#define APPEND(err, ...) snprintf(strchr((err)->message, 0), sizeof(err)->message - strlen((err)->message), __VA_ARGS__)
#define NO_MEMORY(err, what) FAIL(err, KM_ERR_MEMORY, "not enough memory for " what)
#define CANNOT_PRINT(err) FAIL(err, KM_ERR_IO, "cannot write to standard output: %s", strerror(errno))

/* Returns from the caller if the call fails. */
#define TRY(call)                       \
    do {                                \
        const km_status tried = (call); \
        if (tried != KM_OK)             \
            return tried;               \
    } while (0)

#endif
