/* What every unit test includes: cmocka, and a fresh arena and diagnostics for each test.
 *
 *     TEST(sums_are_exact) { ... t->arena ... }
 *     RUN_TESTS(CASE(sums_are_exact), ...)
 */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "base/budget.h"
#include "base/diag.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct {
    Runtime runtime;
    Arena *arena;
    Diagnostics diag;
    Budget budget;
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* All messages so far, as the user would see them. */
const char *fixture_messages(Fixture *t);

void assert_contains(const char *text, const char *part);

#define TEST(name)                                                                                 \
    static void name(Fixture *t __attribute__((unused)));                                          \
    static void run_##name(void **state)                                                           \
    {                                                                                              \
        name(*state);                                                                              \
    }                                                                                              \
    static void name(Fixture *t __attribute__((unused)))

#define CASE(name)                                                                                 \
    {                                                                                              \
#name, run_##name, fixture_set_up, fixture_tear_down, NULL                                 \
    }

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#endif
