/* Written by Prestate beside its C tests: how to run them from a framework of your own. Compile
 * them with -DPRESTATE_NO_MAIN, and put PRESTATE_RUN_ALL(f) in one of your tests, where f fails it
 * with a message: TEST_FAIL_MESSAGE in Unity, FAIL in CppUTest. */
#ifndef PRESTATE_CASES_H
#define PRESTATE_CASES_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *name;
    void (*body)(void);
} PrestateCase;

extern const PrestateCase prestate_cases[]; /* the last has no name */

/* NULL if the test passes, else why not; that is good until the next test. */
const char *prestate_run(const PrestateCase *test);

/* If the system lawfully left the path of the last test, how; else NULL. */
const char *prestate_skipped(void);

#ifdef __cplusplus
}
#endif

#define PRESTATE_RUN_ALL(fail_with)                                                                \
    for (const PrestateCase *prestate_case = prestate_cases; prestate_case->name;                  \
         prestate_case++) {                                                                        \
        const char *prestate_failure = prestate_run(prestate_case);                                \
        if (prestate_failure) {                                                                    \
            fail_with(prestate_failure);                                                           \
        }                                                                                          \
    }

#endif
