/* The inside of an Evaluator, for the files of this folder. */
#ifndef FRONTEND_SEMANTICS_EVALUATOR_H
#define FRONTEND_SEMANTICS_EVALUATOR_H

#include "frontend/semantics/eval.h"

/* A fault before it is put into words. */
typedef struct {
    const Expr *where;
    const char *what;
    const Type *outside; /* if not NULL, the type that `culprit` is not in */
    Value culprit;
} RawFault;

typedef struct MatchPlan MatchPlan;
typedef struct Drift Drift;

struct Evaluator {
    Arena *arena;
    const Model *model;
    State state;
    const IndexVec *active; /* stands for the state's configuration while a machine is running */
    Values bindings;        /* by the number of the local */
    Values stack;           /* of operands and matches */
    uint64_t steps;         /* expressions evaluated so far */
    uint64_t rounds;        /* of the outermost comprehension at work, and all within it */
    uint64_t long_work;     /* see interp_take_long_work() */
    size_t open_folds;
    IndexVec inputs_read;
    RawFault fault;

    /* Where the system has a choice: see eval_pick(). */
    IndexVec picks, forks;
    VEC(const Doc *) clues; /* all that the system has said of the step, node by node */
    Drift *drift;           /* NULL unless the passing of time is being watched */

    Interner applications; /* of functions to arguments */
    Values results;
    VEC(ValueKey) key;

    Interner patterns;
    VEC(const MatchPlan *) plans;
    IndexVec *slots; /* for each class, ascending, with those of its subclasses */
};

/* These read `evaluator->state`, and are false on a fault. */
bool evaluate(Evaluator *evaluator, const Expr *expr, Value *result);
bool evaluate_truth(Evaluator *evaluator, const Expr *expr, bool *truth);
bool evaluate_cell(Evaluator *evaluator, Index variable, const Exprs *indices, size_t *cell);

/* Does not return if so much work is more than one evaluation may take: see base/attempt.h. */
void eval_enforce_limits(Evaluator *evaluator, uint64_t work);

static inline Value eval_binding(const Evaluator *evaluator, const Local *local)
{
    return local->number < evaluator->bindings.count ? evaluator->bindings.items[local->number]
                                                     : NULL_VALUE;
}

/* Which of so many ways the system takes here: as `picks` says, or the first once they run out. */
static inline Index eval_pick(Evaluator *evaluator, size_t ways)
{
    const size_t at = evaluator->forks.count;
    if (ways < 2)
        return 0;
    VEC_PUSH(evaluator->arena, &evaluator->forks, (Index)ways);
    return at < evaluator->picks.count && evaluator->picks.items[at] < ways
               ? evaluator->picks.items[at]
               : 0;
}

static inline bool eval_fail(Evaluator *evaluator, const Expr *where, const char *what)
{
    evaluator->fault = (RawFault){.where = where, .what = what};
    return false;
}

static inline void eval_push(Evaluator *evaluator, Value value)
{
    VEC_PUSH(evaluator->arena, &evaluator->stack, value);
}

/* Of what is on the stack from `base` on. */
static inline Value eval_sequence_from(Evaluator *evaluator, size_t base)
{
    return value_sequence(evaluator->model->store, evaluator->stack.items + base,
                          evaluator->stack.count - base);
}

static inline bool eval_apply(Evaluator *evaluator, const Expr *where, ExprOperator op,
                              const Value *operands, size_t count, Value *result)
{
    const char *fault = operator_apply(evaluator->model->store, op, operands, count, result);
    return !fault || eval_fail(evaluator, where, fault);
}

/* An EXPR_FOLD and an EXPR_TYPE, for evaluate(), which cuts the stack back: folds.c */
bool evaluate_fold(Evaluator *evaluator, const Expr *fold, Value *result);
bool evaluate_type(Evaluator *evaluator, const Expr *expr, Value *result);

#endif
