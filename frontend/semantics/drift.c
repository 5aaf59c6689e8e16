#include "frontend/semantics/drift.h"

#include <stdlib.h>

enum { STEEPEST_RATE = 1 << 20 }; /* so that no product with a duration overflows */

Drift *drift_new(Arena *arena)
{
    return ARENA_COPY(arena, Drift, &(Drift){arena}, 1);
}

void drift_begin_step(Drift *drift)
{
    drift->verdicts.count = 0;
}

static int64_t floor_quotient(int64_t a, int64_t b)
{
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static int64_t restless(Drift *drift)
{
    drift->is_restless = true;
    return 0;
}

/* When they are equal. False if they never are, in any time that matters. */
static bool note_meeting(Drift *drift, Motion a, Motion b, int64_t *deadline)
{
    int64_t gap;
    if (a.rate == b.rate || __builtin_sub_overflow(b.value, a.value, &gap) || gap == INT64_MIN)
        return false;
    *deadline = floor_quotient(gap, a.rate - b.rate);
    if (llabs(*deadline) > TIME_LONGEST)
        return false;
    VEC_PUSH(drift->arena, &drift->deadlines, *deadline);
    return true;
}

static int side_taken(Evaluator *evaluator, int64_t deadline)
{
    Drift *drift = evaluator->drift;
    for (size_t i = 0; i < drift->verdicts.count; i++)
        if (drift->verdicts.items[i].deadline == deadline)
            return drift->verdicts.items[i].side;
    const int side = (int)eval_pick(evaluator, 3) - 1;
    VEC_PUSH(drift->arena, &drift->verdicts, (Verdict){deadline, side});
    return side;
}

static void compare(Evaluator *evaluator, const Expr *expr, Motion a, Motion b, Value *result)
{
    const int64_t slack = evaluator->drift->slack;
    int64_t deadline;
    if (!note_meeting(evaluator->drift, a, b, &deadline) || slack == 0 || llabs(deadline) > slack)
        return;
    const int side = side_taken(evaluator, deadline);
    const Value pair[] = {value_integer(a.rate > b.rate ? side : -side), value_integer(0)};
    eval_apply(evaluator, expr, expr->op, pair, 2, result);
}

/* A quotient steps, and a remainder jumps back, at each multiple of the divisor. */
static int64_t divide(Evaluator *evaluator, const Expr *expr, Motion a, Motion b, Value *result)
{
    Drift *drift = evaluator->drift;
    if (b.rate != 0 || b.value <= 0 || b.value > TIME_LONGEST || llabs(a.value) > TIME_LONGEST)
        return restless(drift);
    const int64_t below = floor_quotient(a.value, b.value) * b.value;
    const int64_t reach = drift->slack * llabs(a.rate);
    int64_t deadline;
    note_meeting(drift, a, (Motion){.value = below}, &deadline);
    note_meeting(drift, a, (Motion){.value = below + b.value}, &deadline);
    if (expr->op == OP_MODULO)
        return a.rate;
    const int64_t least = floor_quotient(a.value - reach, b.value);
    const int64_t count = floor_quotient(a.value + reach, b.value) - least + 1;
    result->integer = least + eval_pick(evaluator, (size_t)count);
    return 0;
}

static int64_t rate_of_binary(Evaluator *evaluator, const Expr *expr, Motion a, Motion b,
                              Value *result)
{
    Drift *drift = evaluator->drift;
    int64_t rate;
    switch (expr->op) {
    case OP_ADD: return a.rate + b.rate;
    case OP_SUBTRACT: return a.rate - b.rate;
    case OP_MULTIPLY:
        return (a.rate != 0 && b.rate != 0) ||
                       __builtin_mul_overflow(a.rate + b.rate, a.rate ? b.value : a.value, &rate)
                   ? restless(drift)
                   : rate;
    case OP_FLOOR_DIVIDE:
    case OP_MODULO: return divide(evaluator, expr, a, b, result);
    case OP_MIN:
    case OP_MAX:
        note_meeting(drift, a, b, &rate);
        return result->integer == a.value ? a.rate : b.rate;
    default:
        if (!operator_compares(expr->op) || expr->op == OP_IN)
            return restless(drift);
        compare(evaluator, expr, a, b, result);
        return 0;
    }
}

/* Those that stand still were not recorded, and are evaluated again. */
static bool motion_of(Evaluator *evaluator, const Expr *operand, size_t base, Motion *motion)
{
    const Drift *drift = evaluator->drift;
    for (size_t i = base; i < drift->moving.count; i++) {
        *motion = drift->moving.items[i];
        if (motion->expr == operand)
            return true;
    }
    Value value;
    if (!evaluate(evaluator, operand, &value) || value.kind != VALUE_INTEGER)
        return false;
    *motion = (Motion){operand, value.integer};
    return true;
}

/* Some operand of it moves. */
static int64_t rate_of(Evaluator *evaluator, const Expr *expr, size_t base, Value *result)
{
    Drift *drift = evaluator->drift;
    const int64_t last = VEC_LAST(&drift->moving).rate;
    if (expr->kind == EXPR_LET || expr->kind == EXPR_IF)
        return last;
    if (expr_applies(expr, OP_NEGATE))
        return -last;
    if (expr->kind != EXPR_OPERATOR || expr->operands.count != 2)
        return restless(drift);
    Motion a, b;
    if (motion_of(evaluator, expr->operands.items[0], base, &a) &&
        motion_of(evaluator, expr->operands.items[1], base, &b))
        return rate_of_binary(evaluator, expr, a, b, result);
    return expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL ? 0 : restless(drift);
}

static void snap_to_a_clue(Evaluator *evaluator, int64_t rate, Value *result)
{
    const int64_t reach = evaluator->drift->slack * llabs(rate);
    const size_t base = evaluator->stack.count;
    eval_push(evaluator, *result);
    for (size_t i = 0; i < evaluator->clues.count && llabs(result->integer) <= TIME_LONGEST; i++) {
        const Doc *clue = evaluator->clues.items[i];
        if (clue->kind == DOC_INTEGER && clue->integer >= result->integer - reach &&
            clue->integer <= result->integer + reach && clue->integer != result->integer)
            eval_push(evaluator, value_integer(clue->integer));
    }
    *result = evaluator->stack.items[base + eval_pick(evaluator, evaluator->stack.count - base)];
    evaluator->stack.count = base;
}

bool drift_follow(Evaluator *evaluator, const Expr *expr, Value *result)
{
    Drift *drift = evaluator->drift;
    const size_t base = drift->moving.count;
    drift->depth++;
    const bool ok = evaluate(evaluator, expr, result);
    int64_t rate = ok && expr->kind == EXPR_VARIABLE && expr->index == evaluator->model->now;
    if (ok && drift->moving.count > base)
        rate = rate_of(evaluator, expr, base, result);
    drift->depth--;
    drift->moving.count = base;
    if (rate == 0)
        return ok;
    if (drift->slack > 0 && expr->kind != EXPR_LET && expr->kind != EXPR_IF)
        snap_to_a_clue(evaluator, rate, result);
    if (drift->depth == 0 || rate > STEEPEST_RATE || rate < -STEEPEST_RATE)
        restless(drift); /* it is stored or returned */
    else
        VEC_PUSH(drift->arena, &drift->moving, (Motion){expr, result->integer, rate});
    return ok;
}
