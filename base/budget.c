#include "base/budget.h"

#include <math.h>
#include <time.h>

enum { WORK_BETWEEN_CHECKS = 1 << 14 };

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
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
                    .work_limit = work < left ? work : left,
                    .reached = whole->reached};
}

void budget_settle(Budget *whole, const Budget *part)
{
    whole->work_done += part->work_done;
    budget_check(whole);
}

/* The last eighth of the memory is kept for stopping in good order and writing the results. */
static bool memory_allows(const Runtime *runtime, size_t more)
{
    return runtime->memory_used + more <= runtime->memory_limit / 8 * 7;
}

static Limit first_limit_reached(const Budget *budget)
{
    if (budget->work_done >= budget->work_limit)
        return LIMIT_WORK;
    if (!memory_allows(budget->runtime, 0))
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
    budget->next_check =
        budget->work_done + (left < WORK_BETWEEN_CHECKS ? left : WORK_BETWEEN_CHECKS);
    return true;
}

bool budget_has_room(Budget *budget, size_t bytes)
{
    if (budget->reached == LIMIT_NONE && !memory_allows(budget->runtime, bytes))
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
