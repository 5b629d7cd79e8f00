// cmocka, with the headers that it needs first, and the project's own assertions.
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "voxspan/voxspan.h"

#include <math.h>

/// Declares a test for cmocka_unit_test.
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(status) assert_int_equal(status, VXS_OK)
#define assert_near(got, want, within) check_near(got, want, within, __FILE__, __LINE__)

/// As assert_true, with a printf message that says which case failed.
#define assert_that(condition, ...)                                                                                    \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            print_error(__VA_ARGS__);                                                                                  \
            fail_here(__FILE__, __LINE__);                                                                             \
        }                                                                                                              \
    } while (0)

_Noreturn void fail_here(const char *file, int line);
void check_near(double got, double want, double within, const char *file, int line);

#endif
