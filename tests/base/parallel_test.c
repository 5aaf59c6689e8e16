#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): a thread's real and default attributes

#include "base/parallel.h"
#include "tests/support/fixture.h"

#include <pthread.h>

enum { THREADS = 2, MUSL_STACK = 128 << 10, DEEP_STACK = 4 << 20 };

typedef struct {
    pthread_barrier_t all_here; /* so that no thread takes two jobs */
    size_t stack_sizes[THREADS];
} Meeting;

static void measure_stack(void *context, size_t job)
{
    Meeting *meeting = context;
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstacksize(&attributes, &meeting->stack_sizes[job]);
    pthread_attr_destroy(&attributes);
    pthread_barrier_wait(&meeting->all_here);
}

TEST(stacks_are_deep_whatever_the_default)
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MUSL_STACK);
    assert_int_equal(pthread_setattr_default_np(&small), 0);
    Meeting meeting;
    pthread_barrier_init(&meeting.all_here, NULL, THREADS);
    parallel_run(THREADS, THREADS, measure_stack, &meeting);
    for (size_t i = 0; i < THREADS; i++)
        assert_true(meeting.stack_sizes[i] >= DEEP_STACK);
}

RUN_TESTS(CASE(stacks_are_deep_whatever_the_default))
