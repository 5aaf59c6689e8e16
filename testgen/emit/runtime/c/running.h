/* Running one test, whatever the framework. */

static void initially(void); /* in the file of tests */

#if defined(__unix__) || defined(__APPLE__)

#include <setjmp.h>
#include <signal.h>
#include <unistd.h>

static const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
static struct sigaction other_handlers[sizeof crashes / sizeof *crashes];
static sigjmp_buf after_crash;
static pid_t tester; /* while a test runs */

static void on_crash(int number)
{
    if (getpid() == tester)
        siglongjmp(after_crash, number);
    signal(number, SIG_DFL);
    raise(number);
}

/* Else a system that calls exit(0) would pass all the tests that are left. */
static void on_early_exit(void)
{
    if (getpid() != tester)
        return;
    PRESTATE_PRINT(formatted("%s:\n  the program ended in %s\n", where(), progress.doing));
    _exit(EXIT_FAILURE);
}

static inline void catch_crashes(void)
{
    static bool watches_exit;
    struct sigaction action;
    memset(&action, 0, sizeof action);
    action.sa_handler = on_crash;
#ifdef SA_ONSTACK
    static int64_t spare_stack[8192]; /* for a system that overflows its own */
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE))
        sigaltstack(&stack, NULL);
    action.sa_flags = SA_ONSTACK;
#endif
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, &other_handlers[i]);
    watches_exit = watches_exit || atexit(on_early_exit) == 0;
    tester = getpid();
}

static inline void stop_catching_crashes(void)
{
    for (size_t i = 0; tester && i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &other_handlers[i], NULL);
    tester = 0;
}

#define UNLESS_IT_CRASHES if (sigsetjmp(after_crash, 1) == 0)

#else

#define catch_crashes() ((void)0)
#define stop_catching_crashes() ((void)0)
#define UNLESS_IT_CRASHES if (true)

#endif

static inline void close_system(void)
{
    Sut *open = sut;
    sut = NULL;
    progress.doing = "sut_close()";
    sut_close(open);
}

static inline void forget_test(void)
{
    release_memory();
    pairings = NULL;
    memset(&progress, 0, sizeof progress);
}

static inline void run_once(const PrestateCase *test)
{
    forget_test();
    anew();
    initially();
    catch_crashes();
    UNLESS_IT_CRASHES
    {
        progress.doing = "sut_open()";
        sut = sut_open();
        test->body();
        close_system();
    }
    else
    {
        sut = NULL;
        set_observing(false);
        progress.failure = progress.skip ? NULL : progress.failure;
        progress.skip = NULL;
        progress.failure = progress.failure ? progress.failure
                                            : formatted("%s:\n  the system crashed in %s\n",
                                                        where(), progress.doing);
    }
    stop_catching_crashes();
}

/* A system that lawfully left the test's path may keep to it next time. Tries on a real clock would
 * each sleep. */
const char *prestate_run(const PrestateCase *test)
{
    int tries_left = 20;
    do
        run_once(test);
    while (progress.skip && !progress.has_real_clock && --tries_left > 0);
    return progress.failure && !progress.skip ? formatted("%s: %s", test->name, progress.failure)
                                              : NULL;
}

const char *prestate_skipped(void)
{
    return progress.skip;
}

#define TEST_CASE(test)                                                                            \
    {                                                                                              \
#test, test                                                                                \
    }
