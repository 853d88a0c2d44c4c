/* cmocka, and the assertions that it lacks. */
#ifndef KM_TESTS_CHECK_H
#define KM_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <kinemol/base.h>

/* The error that the assertions on statuses read: pass &failure as a call's last argument. */
extern km_error failure;

void check_close(double found, double wanted, double tolerance, const char *what, const char *file, int line);
void check_status(km_status found, km_status wanted, const char *words, const char *file, int line);

#define assert_close(found, wanted, tolerance) check_close(found, wanted, tolerance, #found, __FILE__, __LINE__)
#define assert_near(found, wanted, tolerance)                                                                   \
    check_close(km_distance(found, wanted), 0, tolerance, "the distance of " #found " from " #wanted, __FILE__, \
                __LINE__)
#define assert_ok(call) check_status(call, KM_OK, NULL, __FILE__, __LINE__)
/* The call fails with this status, and its message holds these words. */
#define assert_fails(call, status, words) check_status(call, status, words, __FILE__, __LINE__)

/* Declares a test that takes no fixture. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#endif
