/* What is known of a goal so far: the cheapest plan found, and a proved lower bound. Every search
 * only ever improves a GoalAnswer, so several can work on one, and each profits from the others.
 * The plan is optimal once the bounds meet, and there is none if the lower bound is infinite. */
#ifndef SEARCH_ALGORITHM_ANSWER_H
#define SEARCH_ALGORITHM_ANSWER_H

#include "search/planner.h"
#include "search/state/tree.h"

typedef struct {
    Arena *arena; /* where the plan goes */
    PlanResult result;
    const PlannerOptions *options;
    bool matters_most;
    uint64_t work_since_report;
} GoalAnswer;

/* Keeps the plan, which these operators of the task make up, if it is the cheapest so far. */
void answer_offer(GoalAnswer *answer, const GroundTask *task, const IndexVec *operators);

/* Like tree_trace(), but a failure breaks the answer. */
bool answer_trace(GoalAnswer *answer, Arena *arena, SearchTree *tree, StateId id,
                  IndexVec *operators);

/* Offers the path to a goal state. */
void answer_offer_path(GoalAnswer *answer, SearchTree *tree, StateId id);

/* Records that no plan is cheaper than both `bound` and the plan in hand. */
void answer_raise_bound(GoalAnswer *answer, Cost bound);

/* Ends the search with PLAN_UNSUPPORTED or PLAN_BROKEN. */
void answer_fail(GoalAnswer *answer, PlanStatus status, const char *message);

/* Charges the budget, and reports progress now and then. False once the budget is spent. */
bool answer_spend(GoalAnswer *answer, Budget *budget, uint64_t work);

static inline uint64_t planner_effort(const PlannerOptions *options)
{
    return options->effort > 0 ? options->effort : 1;
}

static inline Cost answer_upper_bound(const GoalAnswer *answer)
{
    return answer->result.status == PLAN_FOUND ? answer->result.plan.cost : COST_INFINITE;
}

/* Whether more search could improve it. */
static inline bool answer_is_open(const GoalAnswer *answer)
{
    return answer->result.status == PLAN_UNKNOWN ||
           (answer->result.status == PLAN_FOUND && !answer->result.optimal);
}

#endif
