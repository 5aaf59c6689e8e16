#include "base/sat.h"

#include <ccadical.h>
#include <limits.h>

Sat *sat_open(void)
{
    Sat *sat = ccadical_init();
    ccadical_set_option(sat, "quiet", 1);
    ccadical_set_option(sat, "profile", 0);
    ccadical_set_option(sat, "realtime", 1); /* saves system calls */
    return sat;
}

void sat_close(Sat *sat)
{
    ccadical_release(sat);
}

void sat_add(Sat *sat, SatLiteral literal)
{
    ccadical_add(sat, literal);
}

void sat_assume(Sat *sat, SatLiteral literal)
{
    ccadical_assume(sat, literal);
}

typedef struct {
    Budget *budget;
    uint64_t work_per_conflict;
} Meter;

static int is_out_of_budget(void *meter)
{
    return !budget_check(((Meter *)meter)->budget);
}

static void count_conflict(void *state, int *learnt) /* NOLINT(readability-non-const-parameter) */
{
    (void)learnt;
    const Meter *meter = state;
    meter->budget->work_done += meter->work_per_conflict;
}

SatAnswer sat_search(Sat *sat, Budget *budget, uint64_t work_per_conflict)
{
    Meter meter = {budget, work_per_conflict};
    ccadical_set_terminate(sat, &meter, is_out_of_budget);
    if (work_per_conflict > 0)
        ccadical_set_learn(sat, &meter, INT_MAX, count_conflict);
    const int answer = ccadical_solve(sat);
    ccadical_set_terminate(sat, NULL, NULL);
    ccadical_set_learn(sat, NULL, 0, NULL);
    return (SatAnswer)answer;
}

bool sat_holds(Sat *sat, SatLiteral literal)
{
    return ccadical_val(sat, literal) > 0;
}
