/* Finding the matches of a pattern in `evaluator->state`, in lexicographic order of slots. A search
 * leaves the bindings as they were, and is false on a fault. */
#ifndef FRONTEND_SEMANTICS_MATCH_H
#define FRONTEND_SEMANTICS_MATCH_H

#include "frontend/semantics/evaluator.h"

/* What to do when some of the objects are bound. */
typedef struct {
    Exprs tests;
    const Expr *link; /* leads to all candidates for the next object; or NULL */
} MatchStage;

struct MatchPlan {
    const Locals *objects;
    MatchStage *stages; /* by the number of objects bound, from none to all */
};

/* The solver follows it too, and so meets the same faults. */
const MatchPlan *match_plan(Evaluator *evaluator, const Pattern *pattern);

typedef struct {
    const Pattern *pattern;
    size_t count;
    const Value *objects; /* match after match */
} Matches;

bool match_all(Evaluator *evaluator, Arena *arena, const Pattern *pattern, Matches *matches);
void match_bind(Evaluator *evaluator, const Matches *matches, size_t which);

/* Pushes the objects of up to `most` matches. */
bool match_onto_stack(Evaluator *evaluator, const Pattern *pattern, size_t most, size_t *count);

#endif
