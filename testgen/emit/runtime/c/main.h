/* The test program: PROGRAM [--list | --serve | NAME...], where a name may have * and ? in it. */

#ifndef PRESTATE_NO_MAIN

static inline bool fits(const char *pattern, const char *name)
{
    if (*pattern == '*')
        return fits(pattern + 1, name) || (*name && fits(pattern, name + 1));
    if (!*pattern || !*name)
        return *pattern == *name;
    return (*pattern == '?' || *pattern == *name) && fits(pattern + 1, name + 1);
}

static inline bool is_chosen(const PrestateCase *test, char *const *patterns, int count)
{
    for (int i = 0; i < count; i++)
        if (fits(patterns[i], test->name) || fits(patterns[i], test->name + strlen("test_")))
            return true;
    return count <= 0;
}

#ifdef PRESTATE_NO_FRAMEWORK

static inline bool run_chosen(const char *suite, char *const *patterns, int count)
{
    int passed = 0, failed = 0, skipped = 0;
    for (const PrestateCase *test = prestate_cases; test->name; test++) {
        if (!is_chosen(test, patterns, count))
            continue;
        const char *failure = prestate_run(test);
        if (failure) {
            PRESTATE_PRINT("FAILED ");
            PRESTATE_PRINT(failure);
        }
        if (prestate_skipped())
            PRESTATE_PRINT(formatted("SKIPPED %s: %s\n", test->name, prestate_skipped()));
        ++*(failure ? &failed : prestate_skipped() ? &skipped : &passed);
    }
    forget_test();
    PRESTATE_PRINT(formatted("%s: %d passed, %d failed%s\n", suite, passed, failed,
                             skipped > 0 ? formatted(", %d skipped", skipped) : ""));
    return failed == 0;
}

#else

#include <setjmp.h>
#include <stddef.h>

#include <cmocka.h>

/* These would rewrite the tests of operations with such names. */
#undef test_calloc
#undef test_free
#undef test_malloc
#undef test_realloc

static void run_case(void **state)
{
    const char *failure = prestate_run(*state);
    for (; failure && *failure; failure += strlen(formatted("%.500s", failure)))
        print_error("%.500s", failure); /* it cuts what is longer than its buffer */
    if (failure)
        _fail(progress.file ? progress.file : __FILE__, progress.line);
    if (prestate_skipped()) {
        print_message("%.500s\n", prestate_skipped());
        skip();
    }
}

/* An adapter may have left the test early, by one of cmocka's assertions. */
static int end_case(void **state)
{
    (void)state;
    stop_catching_crashes();
    if (sut)
        close_system();
    forget_test();
    return 0;
}

static inline bool run_chosen(const char *suite, char *const *patterns, int count)
{
    size_t all = 0, chosen = 0;
    while (prestate_cases[all].name)
        all++;
    struct CMUnitTest *tests = calloc(all + 1, sizeof *tests);
    for (const PrestateCase *test = prestate_cases; tests && test->name; test++)
        if (is_chosen(test, patterns, count))
            tests[chosen++] =
                (struct CMUnitTest){test->name, run_case, NULL, end_case, (void *)(uintptr_t)test};
    const bool passed = tests && _cmocka_run_group_tests(suite, tests, chosen, NULL, NULL) == 0;
    free(tests);
    return passed;
}

#endif

#if defined(__unix__) || defined(__APPLE__)
#define PRESTATE_SERVES
static int prestate_serve(void);
#endif

static inline int prestate_main(const char *suite, int argc, char **argv)
{
#ifdef PRESTATE_SERVES
    if (argc == 2 && same_text(argv[1], "--serve"))
        return prestate_serve();
#endif
    if (argc == 2 && same_text(argv[1], "--list")) {
        for (const PrestateCase *test = prestate_cases; test->name; test++) {
            PRESTATE_PRINT(test->name);
            PRESTATE_PRINT("\n");
        }
        return EXIT_SUCCESS;
    }
    for (int i = 1; i < argc; i++) {
        const PrestateCase *test = prestate_cases;
        while (test->name && !is_chosen(test, &argv[i], 1))
            test++;
        if (!test->name) {
            PRESTATE_PRINT(formatted("There is no test '%s'; --list names them.\n", argv[i]));
            return EXIT_FAILURE;
        }
    }
    return run_chosen(suite, argv + 1, argc - 1) ? EXIT_SUCCESS : EXIT_FAILURE;
}

#define PRESTATE_MAIN(suite)                                                                       \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        return prestate_main(suite, argc, argv);                                                   \
    }

#else

#define PRESTATE_MAIN(suite)

#endif
