#include "base/budget.h"

#include "base/arena.h"
#include "base/tunables.h"

#include <math.h>
#include <time.h>

enum { WORK_BETWEEN_CHECKS = 1 << 14, GRACE_SHARE = 10 };

#define SHORTEST_SLEEP 50e-6 /* seconds */

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_wait(double seconds)
{
    const double until = clock_seconds() + seconds;
    if (seconds > SHORTEST_SLEEP)
        nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
    while (clock_seconds() < until)
        continue;
}

Budget budget_unlimited(Runtime *runtime)
{
    return (Budget){.runtime = runtime, .deadline = INFINITY, .work_limit = WORK_UNLIMITED};
}

Budget budget_part(const Budget *whole, uint64_t work)
{
    const uint64_t left =
        whole->work_done < whole->work_limit ? whole->work_limit - whole->work_done : 0;
    return (Budget){.runtime = whole->runtime,
                    .deadline = whole->deadline,
                    .work_limit = MIN(work, left),
                    .reached = whole->reached,
                    .memory_held_back = whole->memory_held_back};
}

/* The last eighth of the memory is kept for stopping in good order and writing the results. */
size_t budget_memory_left(const Budget *budget)
{
    const size_t most = budget->runtime->memory_limit / 8 * 7;
    const size_t taken = budget->runtime->memory_used + budget->memory_held_back;
    return taken < most ? most - taken : 0;
}

Budget budget_share(const Budget *whole, unsigned parts)
{
    Budget share = budget_part(whole, budget_part(whole, WORK_UNLIMITED).work_limit / parts);
    const double now = clock_seconds();
    share.deadline = now + (whole->deadline - now) / parts;
    share.memory_held_back += budget_memory_left(whole) / parts * (parts - 1);
    return share;
}

Budget budget_deadline_of(const Budget *whole)
{
    Budget uncounted = budget_unlimited(whole->runtime);
    uncounted.deadline = whole->deadline;
    return uncounted;
}

/* A long run has more to write. */
double grace_seconds(const Runtime *runtime)
{
    return (double)WORK_FINISHING / WORK_PER_SECOND + runtime->time_limit / GRACE_SHARE;
}

Budget budget_for_finishing(const Budget *whole)
{
    Budget finishing = budget_unlimited(whole->runtime);
    finishing.deadline = whole->deadline + grace_seconds(whole->runtime);
    if (whole->reached == LIMIT_WORK)
        finishing.work_limit = WORK_FINISHING + whole->work_limit / GRACE_SHARE;
    return finishing;
}

void budget_settle(Budget *whole, const Budget *part)
{
    whole->work_done += part->work_done;
    budget_check(whole);
}

static Limit first_limit_reached(const Budget *budget)
{
    if (budget->work_done >= budget->work_limit)
        return LIMIT_WORK;
    if (budget_memory_left(budget) == 0)
        return LIMIT_MEMORY;
    if (isfinite(budget->deadline) && clock_seconds() >= budget->deadline)
        return LIMIT_TIME;
    return LIMIT_NONE;
}

bool budget_check(Budget *budget)
{
    if (budget->reached == LIMIT_NONE)
        budget->reached = first_limit_reached(budget);
    if (budget->reached != LIMIT_NONE) {
        budget->next_check = 0;
        return false;
    }
    const uint64_t left = budget->work_limit - budget->work_done;
    budget->next_check = budget->work_done + MIN(left, WORK_BETWEEN_CHECKS);
    return true;
}

bool budget_has_room(Budget *budget, size_t bytes)
{
    if (budget->reached == LIMIT_NONE && bytes > budget_memory_left(budget))
        budget->reached = LIMIT_MEMORY;
    return budget_check(budget);
}

const char *limit_name(Limit limit)
{
    static const char *const names[] = {
        [LIMIT_NONE] = "no limit",
        [LIMIT_WORK] = "the work limit",
        [LIMIT_TIME] = "the time limit",
        [LIMIT_MEMORY] = "the memory limit",
        [LIMIT_GROUND_ACTIONS] = "the limit on ground actions",
    };
    return names[limit];
}
