/* Finds a good pattern by refinement (Rovner, Sievers and Helmert): solve the abstraction, try its
 * plan on the real task, add a variable that explains why it fails, and so on while
 * there is room. */
#ifndef SEARCH_HEURISTIC_PATTERN_REFINE_H
#define SEARCH_HEURISTIC_PATTERN_REFINE_H

#include "base/random.h"
#include "search/heuristic/pattern/abstraction.h"
#include "search/state/space.h"

/* Which of the reasons why a plan fails is mended. The first suits estimates, the others
 * refutations. */
typedef enum {
    FLAW_FIRST,
    FLAW_LAST,
    FLAW_COUPLED, /* the variable that most often changes together with the pattern */
} FlawChoice;

typedef struct {
    StateSpace *space;
    Projector *projector;
    const RelaxedCost *operator_costs;
    Distances *distances; /* scratch */
    Random *random;
    size_t most_transitions;
    Signals goal;
    FlawChoice choice;
    uint32_t first_goal;     /* the conjunct to start from */
    unsigned barred_percent; /* of the variables, chosen at random, stay out: for variety */
} Refinement;

/* As many transitions as are wanted, if one abstraction may have so many. */
size_t refine_affordable(size_t wanted, const Budget *budget);

/* NULL if not even one variable fits. An abstraction without a plan is not refined further. Its
 * distances are left in how->distances. */
Abstraction *refine_abstraction(Arena *arena, const Refinement *how, Budget *budget);

#endif
