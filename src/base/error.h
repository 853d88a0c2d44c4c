/* Failure messages and notes. */
#ifndef KM_BASE_ERROR_H
#define KM_BASE_ERROR_H

#include <kinemol/base.h>

#define KM_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

void km_write_error(km_error *err, const char *format, ...) KM_PRINTF(2);

/* Writes the message and yields the status. A macro, so that static analysis sees which status comes back. */
#define km_fail(err, status, ...) (km_write_error(err, __VA_ARGS__), (status))
#define km_no_memory(err, what) km_fail(err, KM_ERR_MEMORY, "not enough memory for %s", what)

/* Returns from the caller if the call fails. */
#define KM_TRY(call)                         \
    do {                                     \
        const km_status km_status_ = (call); \
        if (km_status_ != KM_OK)             \
            return km_status_;               \
    } while (0)

/* These add text before and after the message that err already holds. */
void km_error_prefix(km_error *err, const char *format, ...) KM_PRINTF(2);
void km_error_append(km_error *err, const char *format, ...) KM_PRINTF(2);

void km_note(const km_notes *notes, km_note_level level, const char *format, ...) KM_PRINTF(3);

#endif
