/* The searches that a user can name. */
#ifndef SEARCH_ALGORITHM_SEARCHES_H
#define SEARCH_ALGORITHM_SEARCHES_H

#include "search/algorithm/answer.h"
#include "search/heuristic/heuristic.h"

/* Improves the answer for goal 0 until it is as good as this search makes it, or the budget is
 * spent. The arena is for scratch work. `heuristic` is NULL where the search takes none, or is to
 * choose for itself. */
typedef void SearchFunction(Arena *arena, const GroundTask *task, const HeuristicKind *heuristic,
                            GoalAnswer *answer, Budget *budget);

typedef struct {
    const char *name;
    SearchFunction *run;
    bool takes_heuristic;
    bool can_be_optimal; /* with an admissible heuristic, if it takes one */
} SearchKind;

/* Ends with a zeroed one. */
extern const SearchKind search_kinds[];

/* NULL if there is none of that name. */
const SearchKind *search_named(const char *name);

#endif
