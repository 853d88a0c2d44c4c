#include "base/error.h"

#include "base/plain_locale.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void format_plainly(char *text, size_t size, const char *format, va_list arguments)
{
    KM_IN_PLAIN_LOCALE;
    vsnprintf(text, size, format, arguments);
}

void km_write_error(km_error *err, const char *format, ...)
{
    if (!err)
        return;
    va_list arguments;
    va_start(arguments, format);
    format_plainly(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

void km_error_prefix(km_error *err, const char *format, ...)
{
    if (!err)
        return;
    const km_error cause = *err;
    va_list arguments;
    va_start(arguments, format);
    format_plainly(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    km_error_append(err, "%s", cause.message);
}

void km_error_append(km_error *err, const char *format, ...)
{
    if (!err)
        return;
    const size_t used = strlen(err->message);
    va_list arguments;
    va_start(arguments, format);
    format_plainly(err->message + used, sizeof err->message - used, format, arguments);
    va_end(arguments);
}

void km_note(const km_notes *notes, km_note_level level, const char *format, ...)
{
    if (!notes || !notes->write)
        return;
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    format_plainly(text, sizeof text, format, arguments);
    va_end(arguments);
    notes->write(notes->user, level, text);
}
