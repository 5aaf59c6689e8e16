/* How much a computation may still do. Default effort is counted in work, so that results repeat;
 * the deadline and the memory limit are the user's. A unit of work is roughly one step of an inner
 * loop: WORK_PER_SECOND of them take about a second.
 *
 * A Budget belongs to one thread. Give each parallel job a budget_part() of its own. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/runtime.h"

#include <stdbool.h>
#include <stdint.h>

#define WORK_UNLIMITED UINT64_MAX
#define WORK_PER_SECOND UINT64_C(100000000)

typedef enum { LIMIT_NONE, LIMIT_WORK, LIMIT_TIME, LIMIT_MEMORY, LIMIT_GROUND_ACTIONS } Limit;

typedef struct Budget {
    Runtime *runtime;
    double deadline; /* on the clock of clock_seconds(); INFINITY for none */
    uint64_t work_limit, work_done;
    uint64_t next_check; /* clock and memory are looked at only now and then */
    Limit reached;
    size_t memory_held_back; /* bytes, besides what every budget leaves */
} Budget;

double clock_seconds(void);

/* Even for less time than it takes to fall asleep. */
void clock_wait(double seconds);

Budget budget_unlimited(Runtime *runtime);

/* At most `work` of what the whole has left. Charge it afterwards with budget_settle(). */
Budget budget_part(const Budget *whole, uint64_t work);
void budget_settle(Budget *whole, const Budget *part);

/* One part in so many of the work, the time and the memory that the whole has left. */
Budget budget_share(const Budget *whole, unsigned parts);

/* For work that is not counted, but must mind the clock and the memory. */
Budget budget_deadline_of(const Budget *whole);

/* For turning what is done into results. It goes a little past the limits of the whole: past its
 * deadline, by the seconds of grace. */
Budget budget_for_finishing(const Budget *whole);
double grace_seconds(const Runtime *runtime);

/* Looks at every limit now. False once one is reached, and from then on. */
bool budget_check(Budget *budget);

static inline bool budget_spend(Budget *budget, uint64_t work)
{
    budget->work_done += work;
    return budget->work_done < budget->next_check || budget_check(budget);
}

size_t budget_memory_left(const Budget *budget);

/* Ask before a large allocation. A refusal exhausts the budget. */
bool budget_has_room(Budget *budget, size_t bytes);

/* "the time limit", for messages. */
const char *limit_name(Limit limit);

#endif
