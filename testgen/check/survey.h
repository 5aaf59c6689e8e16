/* The exploring half of a check: what shows in the states that are visited. */
#ifndef TESTGEN_CHECK_SURVEY_H
#define TESTGEN_CHECK_SURVEY_H

#include "testgen/check/check.h"

typedef struct {
    bool is_taken;
    bool *cases_taken;
    const Goal *gap;      /* a call that falls between its cases, until one is seen; or NULL */
    const char *obstacle; /* why a call that was enabled could not be made, or NULL */
} OperationSeen;

/* Each by the index in the model. */
typedef struct {
    OperationSeen *operations;
    bool *entered, *fired, *goals_met;
    bool *broken, *faulty; /* invariants */
    bool *faulty_goals;
    bool has_faulty_call;
} Seen;

/* Adds the findings, and says how far it came. */
Seen survey_states(Arena *arena, Check *check, ReachGraph *graph, Budget *budget);

Finding finding_of_broken_invariant(Arena *arena, const NamedCondition *invariant);

#endif
