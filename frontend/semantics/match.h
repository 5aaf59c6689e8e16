/* Finding the matches of a pattern in `evaluator->state`, in lexicographic order of slots. A search
 * leaves the bindings as they were, and is false on a fault. */
#ifndef FRONTEND_SEMANTICS_MATCH_H
#define FRONTEND_SEMANTICS_MATCH_H

#include "frontend/semantics/evaluator.h"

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
