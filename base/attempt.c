#include "base/attempt.h"

#include <math.h>
#include <setjmp.h>

typedef struct Attempt {
    struct Attempt *outer;
    Budget *budget;
    double most_work;
    const Cleanup *cleanups; /* any newer one may live in a frame that a jump would drop */
    jmp_buf start;
} Attempt;

static _Thread_local Attempt *innermost;

static const Cleanup *newest_cleanup(Runtime *runtime)
{
    runtime_lock(runtime);
    const Cleanup *newest = runtime->cleanups;
    runtime_unlock(runtime);
    return newest;
}

static bool run(Budget *budget, double most_work, AttemptTask *task, void *context)
{
    Attempt own = {innermost, budget, most_work, newest_cleanup(budget->runtime)};
    if (setjmp(own.start) != 0)
        return false;
    innermost = &own;
    task(context);
    innermost = own.outer;
    return true;
}

bool attempt_run(Budget *budget, AttemptTask *task, void *context)
{
    return run(budget, innermost ? innermost->most_work : INFINITY, task, context);
}

bool attempt_with_share(Budget *budget, unsigned parts, AttemptTask *task, void *context)
{
    const Runtime *runtime = budget->runtime;
    const double in_time =
        runtime->time_limit > 0 ? runtime->time_limit * WORK_PER_SECOND : INFINITY;
    return run(budget, fmin((double)budget->work_limit, in_time) / parts, task, context);
}

bool attempt_is_overdue(const Runtime *runtime, uint64_t work)
{
    const Budget *whole = runtime->budget;
    return whole &&
           (work > whole->work_limit || (innermost && (double)work > innermost->most_work) ||
            clock_seconds() > whole->deadline + grace_seconds(runtime));
}

void attempt_abandon(Runtime *runtime, uint64_t work)
{
    Attempt *abandoned = innermost;
    if (!abandoned || abandoned->cleanups != newest_cleanup(runtime))
        runtime_give_up(runtime, "a single evaluation outlasts the limit on time or work");
    runtime->has_abandoned = true;
    abandoned->budget->work_done += work;
    budget_check(abandoned->budget);
    innermost = abandoned->outer;
    longjmp(abandoned->start, 1);
}
