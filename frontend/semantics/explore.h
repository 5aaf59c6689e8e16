/* The reachable states of a model, cheapest first, by the interpreter. States that differ only in
 * the names of their objects are one. */
#ifndef FRONTEND_SEMANTICS_EXPLORE_H
#define FRONTEND_SEMANTICS_EXPLORE_H

#include "base/budget.h"
#include "frontend/semantics/interp.h"

typedef struct Explorer Explorer;

/* A state whose cost is final. What it points to lives until the next one is asked for. */
typedef struct {
    Index id; /* states are numbered as they are first seen; the start is 0 */
    int64_t cost;
    State state;
    Steps steps;      /* all calls there but those that are not enabled */
    const Index *ids; /* for each step the state that it leads to; NO_INDEX unless it was taken */
} Visit;

Explorer *explorer_new(Arena *arena, const Model *model, State start);

/* The one that it explores with, which may be used between two visits. */
Interpreter *explorer_interpreter(Explorer *explorer);

/* False when no state is left or the budget has run out; explorer_is_complete() tells which. */
bool explorer_next(Explorer *explorer, Budget *budget, Visit *visit);
bool explorer_is_complete(const Explorer *explorer);

/* False, with the budget spent, once the states take more than so many bytes and the work that is
 * left would not reach their end. Where nearly all of them still wait for a visit, fewer bytes
 * suffice for that. */
bool explorer_has_room(const Explorer *explorer, uint64_t bytes, Budget *budget);

/* Of the state that is visited next. */
int64_t explorer_next_cost(const Explorer *explorer);

/* About what the states take that it has seen, with all of the model's store. */
size_t explorer_bytes(const Explorer *explorer);

size_t explorer_seen_count(const Explorer *explorer);
State explorer_state(const Explorer *explorer, Arena *arena, Index id);

/* The cheapest calls from the start; played in order, they give exactly explorer_state(). */
Calls explorer_path(Explorer *explorer, Arena *arena, Index id);

/* The end of that path, for any state but the start: the state before it, and the last call. */
Index explorer_parent(const Explorer *explorer, Index id);
const Call *explorer_last_call(const Explorer *explorer, Index id);

/* Equal calls have one number. */
Index explorer_number_call(Explorer *explorer, const Call *call);
const Call *explorer_call(const Explorer *explorer, Index number);

/* No call is enabled there, not even outside the bounds, though no machine has come to its end. */
bool visit_is_dead_end(const Model *model, const Visit *visit);

#endif
