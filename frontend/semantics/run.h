/* One way of carrying out a call: a copy of the state that is changed bit by bit, and the outcome
 * so far. A function that takes a Run and returns false has ended it, and the outcome says why. */
#ifndef FRONTEND_SEMANTICS_RUN_H
#define FRONTEND_SEMANTICS_RUN_H

#include "frontend/semantics/evaluator.h"
#include "frontend/semantics/interp.h"

typedef struct {
    size_t cell;
    Value value;
    Position position;
} Write;

typedef VEC(Write) Writes;

/* By cell; those to one cell keep their order. */
void writes_sort(Arena *scratch, Writes *writes);

/* Stands in for the model's data, so that the solver can run a machine on unknown values. */
typedef struct Oracle {
    bool (*decide)(struct Oracle *self, const Expr *condition);
    void (*assign)(struct Oracle *self, const Assignments *assignments);
} Oracle;

typedef struct {
    const Model *model;
    Evaluator *evaluator;
    Arena *arena; /* for the outcome */
    Arena *scratch;
    Outcome outcome; /* its state is the copy */
    Writes writes;
    Oracle *oracle; /* or NULL */
} Run;

/* The first reason stands, except that the bounds overrule a fault: such a call is never made. */
bool run_stop(Run *run, OutcomeKind kind, Position at, const char *format, ...) PRINTF_LIKE(4, 5);

/* Work on a call goes on after a fault, since a later change may yet be outside the bounds. So the
 * outcome does not depend on the order in which the changes are written. */
static inline bool run_is_within_bounds(const Run *run)
{
    return run->outcome.kind != OUTCOME_OUT_OF_BOUNDS;
}

/* Ends the run with the fault that the evaluator met. */
bool run_fault(Run *run);

bool run_evaluate(Run *run, const Expr *expr, Value *result);

/* Writes wait for run_commit(), so that they are simultaneous. */
bool run_write(Run *run, Write write, const Type *type);
bool run_assign(Run *run, const Assignments *assignments);
bool run_commit(Run *run);

bool run_results(Run *run, const Results *returns);

#endif
