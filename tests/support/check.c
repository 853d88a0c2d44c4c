#include "support/check.h"

#include <math.h>
#include <string.h>

km_error failure;

void check_close(double found, double wanted, double tolerance, const char *what, const char *file, int line)
{
    if (fabs(found - wanted) <= tolerance)
        return;
    print_error("%s is %.15g, not %.15g within %.3g\n", what, found, wanted, tolerance);
    _fail(file, line);
}

void check_status(km_status found, km_status wanted, const char *words, const char *file, int line)
{
    if (found == wanted && (!words || strstr(failure.message, words)))
        return;
    print_error("wanted status %d with \"%s\", found %d with \"%s\"\n", wanted, words ? words : "", found,
                found == KM_OK ? "" : failure.message);
    _fail(file, line);
}
