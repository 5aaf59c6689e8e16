/* What the passing of time does to expressions. While an evaluator is watched, each integer has a
 * rate at which it moves with `now`. Where two with different rates are compared, there is an
 * instant at which the answer turns: a deadline. So nobody needs to try each millisecond.
 *
 * A real clock is known only to within some `slack`. A deadline that is as near may have passed or
 * not, which is a fork like any choice of the system's; and a moving value that is as near to one
 * of the clues may be that. */
#ifndef FRONTEND_SEMANTICS_DRIFT_H
#define FRONTEND_SEMANTICS_DRIFT_H

#include "frontend/semantics/evaluator.h"

typedef struct {
    const Expr *expr;
    int64_t value, rate;
} Motion;

typedef struct {
    int64_t deadline;
    int side; /* of it that the system is on: -1, 0 or 1 */
} Verdict;

struct Drift {
    Arena *arena;
    int64_t slack;

    /* Gathered until the watcher clears them. */
    VEC(int64_t) deadlines; /* in milliseconds from now, rounded down */
    bool is_restless;       /* a moving value was put to another use, so any instant may matter */

    VEC(Motion) moving; /* the operands that do, of the expressions at work */
    size_t depth;
    bool is_handing_back;
    VEC(Verdict) verdicts; /* one step sees each deadline in one way */
};

Drift *drift_new(Arena *arena);
void drift_begin_step(Drift *drift);

/* evaluate() hands each node to drift_follow(), which hands it back once and notes how it moves. */
static inline bool drift_takes_over(Drift *drift)
{
    drift->is_handing_back = !drift->is_handing_back;
    return drift->is_handing_back;
}

bool drift_follow(Evaluator *evaluator, const Expr *expr, Value *result);

#endif
