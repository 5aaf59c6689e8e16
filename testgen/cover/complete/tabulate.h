/* A model's state graph as a Mealy machine. Its inputs are the calls that a test may make, refused
 * ones too. The outputs leave out whatever a test would not compare, and the names of objects. A
 * call that takes objects is an input of one state only. */
#ifndef TESTGEN_COVER_COMPLETE_TABULATE_H
#define TESTGEN_COVER_COMPLETE_TABULATE_H

#include "base/intern.h"
#include "frontend/semantics/reach_graph.h"
#include "testgen/cover/complete/mealy.h"

typedef struct {
    const Model *model;
    Interpreter *interp;
    Mealy answers;   /* for an adapter that only answers: all states look alike */
    Mealy observed;  /* for one that reports states and actions too */
    bool shows_more; /* whether the second differs */
    Interner inputs;
    Calls calls; /* by input */
} Tabulation;

/* NULL if the budget runs out, or there are more calls than `most_edges`. */
Tabulation *tabulation_new(Arena *arena, const Model *model, ReachGraph *graph, size_t most_edges,
                           Budget *budget);

/* The call that the input stands for, in a state that accepts it. */
Call tabulation_call(const Tabulation *table, Arena *scratch, State state, Index input);

#endif
