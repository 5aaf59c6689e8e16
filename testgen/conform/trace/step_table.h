/* The model's steps as numbers, each worked out once, for all searches in one history. Calls go by
 * their place in it.
 *
 * In a model with time a step is a passage (passage.h), which ends with the call at its `at`, or at
 * once if that is past. */
#ifndef TESTGEN_CONFORM_TRACE_STEP_TABLE_H
#define TESTGEN_CONFORM_TRACE_STEP_TABLE_H

#include "testgen/conform/trace/checker.h"

typedef struct {
    Index first, count; /* in `targets` */
    bool is_in_doubt;
} KnownStep;

typedef struct {
    Arena *arena, *scratch;
    Checker *checker;
    const TraceLines *calls;
    Index *kinds;   /* by call: equal for calls that are interchangeable */
    bool *is_query; /* by call: it was answered, and changes no state */
    Interner state_keys, step_keys;
    Hypotheses states;
    VEC(int64_t) times; /* of those, if the model has time */
    IndexVec starts;    /* the checker's states */
    VEC(KnownStep) steps;
    IndexVec targets;
    bool wants_room; /* a step met a bound that may be widened */
} StepTable;

/* The calls must be in the order of their starts. */
StepTable *step_table_new(Arena *arena, Checker *checker, const TraceLines *calls);

/* The states that the call may lead to, given what was recorded of it. */
KnownStep step_table_step(StepTable *table, Index state, Index call);

#endif
