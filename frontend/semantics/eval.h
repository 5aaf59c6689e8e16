/* Evaluating expressions and matching patterns. */
#ifndef FRONTEND_SEMANTICS_EVAL_H
#define FRONTEND_SEMANTICS_EVAL_H

#include "frontend/model/layout.h"

/* A fault of the model: an index outside its type, a division by zero, an overflow, ... */
typedef struct {
    Position position;
    const char *message;
} Fault;

enum { EVAL_MAX_VALUES = 10000000 }; /* of a type that is gone through */

/* It remembers patterns by their address, so they must live as long as it does. */
typedef struct Evaluator Evaluator;

Evaluator *evaluator_new(Arena *arena, const Model *model);

/* Also for locals that were made after the evaluator. */
void eval_bind(Evaluator *evaluator, const Local *local, Value value);

/* `state` may be zeroed if the expression reads none. False on a fault, which eval_fault() then
 * describes until the next evaluation. Cheap to fail: the compiler does so by the million. */
bool eval_expr(Evaluator *evaluator, const Expr *expr, State state, Value *result);
Fault eval_fault(Evaluator *evaluator, Arena *arena);

/* What it has done since it was last asked, in the units of a Budget. */
uint64_t eval_take_work(Evaluator *evaluator);

#endif
