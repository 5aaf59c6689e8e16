/* Heuristics estimate the cost from a state to goal 0 of a task. Each returns COST_INFINITE only
 * where there really is no plan. An instance holds scratch memory, so it belongs to one thread. */
#ifndef SEARCH_HEURISTIC_HEURISTIC_H
#define SEARCH_HEURISTIC_HEURISTIC_H

#include "base/budget.h"
#include "search/state/state.h"

typedef enum {
    COSTS_REAL,
    COSTS_UNIT, /* every operator counts 1: quicker where any plan will do */
} CostModel;

typedef struct Heuristic Heuristic;

/* The first member of each heuristic's own structure. */
struct Heuristic {
    Cost (*estimate)(Heuristic *self, StateView *state); /* adds its work to state->work */
    IndexVec preferred; /* operators that the last estimate counts on; not all need apply */
};

/* If the budget runs out meanwhile, the heuristic is weaker but still right. */
typedef Heuristic *HeuristicMaker(Arena *arena, const GroundTask *task, CostModel costs,
                                  Budget *budget);

HeuristicMaker heuristic_blind, heuristic_goal_count, heuristic_max, heuristic_add, heuristic_ff,
    heuristic_lmcut;

typedef struct {
    const char *name;
    HeuristicMaker *make;
    bool is_admissible; /* never above the true cost, whatever the task */
    bool is_costly;     /* an estimate takes much longer than generating a state */
} HeuristicKind;

/* Ends with a zeroed one. */
extern const HeuristicKind heuristic_kinds[];

/* NULL if there is none of that name. */
const HeuristicKind *heuristic_named(const char *name);

static inline Cost operator_cost(const Operator *op, CostModel costs)
{
    return costs == COSTS_UNIT ? 1 : op->cost;
}

/* What any step costs at least; 0 without operators. */
Cost cheapest_operator_cost(const GroundTask *task, CostModel costs);

#endif
