/* Comparisons and arithmetic. It stays in integers unless an operand is a real or the operator
 * always gives one. Truth values count as 0 and 1. */
#include "frontend/model/operators/apply.h"

#include "base/sort.h"

#include <math.h>

#define DIVISION_FAULT "division by zero"
#define NAME_FAULT "a name is used as a number"
#define DEGREES_PER_RADIAN (180.0 / M_PI)

static bool is_whole(Value value)
{
    return value.kind == VALUE_INTEGER || value.kind == VALUE_BOOL;
}

static bool is_number(Value value)
{
    return is_whole(value) || value.kind == VALUE_REAL;
}

static double as_real(Value value)
{
    return value.kind == VALUE_REAL ? value.real : (double)value.integer;
}

static int compare_numbers(Value a, Value b)
{
    if (a.kind == VALUE_REAL || b.kind == VALUE_REAL)
        return COMPARE(as_real(a), as_real(b));
    return COMPARE(a.integer, b.integer);
}

bool values_are_equal(Value a, Value b)
{
    return is_number(a) && is_number(b) ? compare_numbers(a, b) == 0 : value_equal(a, b);
}

const char *apply_not(const Application *call, Value *result)
{
    *result = value_bool(!value_is_true(call->operands[0]));
    return NULL;
}

const char *apply_equality(const Application *call, Value *result)
{
    const bool are_equal = values_are_equal(call->operands[0], call->operands[1]);
    *result = value_bool(are_equal == (call->op == OP_EQUAL));
    return NULL;
}

const char *apply_ordering(const Application *call, Value *result)
{
    const Value a = call->operands[0], b = call->operands[1];
    const int order = is_number(a) && is_number(b) ? compare_numbers(a, b) : value_compare(a, b);
    switch (call->op) {
    case OP_LESS: *result = value_bool(order < 0); break;
    case OP_LESS_EQUAL: *result = value_bool(order <= 0); break;
    case OP_GREATER: *result = value_bool(order > 0); break;
    default: *result = value_bool(order >= 0); break;
    }
    return NULL;
}

static const char *divide_integers(ExprOperator op, int64_t a, int64_t b, int64_t *result)
{
    if (b == 0)
        return DIVISION_FAULT;
    const bool wants_quotient = op == OP_FLOOR_DIVIDE || op == OP_QUOT;
    if (a == INT64_MIN && b == -1) {
        *result = 0;
        return wants_quotient ? OVERFLOW_FAULT : NULL;
    }
    int64_t quotient = a / b, remainder = a % b;
    if ((op == OP_FLOOR_DIVIDE || op == OP_MODULO) && remainder != 0 && (a < 0) != (b < 0)) {
        quotient--;
        remainder += b;
    }
    *result = wants_quotient ? quotient : remainder;
    return NULL;
}

static const char *apply_to_integers(ExprOperator op, int64_t a, int64_t b, Value *result)
{
    *result = value_integer(a);
    bool overflows = false;
    switch (op) {
    case OP_ADD: overflows = __builtin_add_overflow(a, b, &result->integer); break;
    case OP_SUBTRACT: overflows = __builtin_sub_overflow(a, b, &result->integer); break;
    case OP_MULTIPLY: overflows = __builtin_mul_overflow(a, b, &result->integer); break;
    case OP_NEGATE: overflows = __builtin_mul_overflow(a, -1, &result->integer); break;
    case OP_ABS: overflows = __builtin_mul_overflow(a, a < 0 ? -1 : 1, &result->integer); break;
    case OP_INT:
    case OP_ROUND: break;
    default: return divide_integers(op, a, b, &result->integer);
    }
    return overflows ? OVERFLOW_FAULT : NULL;
}

/* It has the sign of `b`. Unlike a - b * floor(a / b) it is exact: 1 % 0.1 is almost 0.1. */
static double real_modulo(double a, double b)
{
    const double remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

static double compute_real(ExprOperator op, double a, double b)
{
    switch (op) {
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_FLOOR_DIVIDE: return nearbyint((a - real_modulo(a, b)) / b);
    case OP_MODULO: return real_modulo(a, b);
    case OP_QUOT: return trunc(a / b);
    case OP_REM: return fmod(a, b);
    case OP_NEGATE: return -a;
    case OP_ABS: return fabs(a);
    case OP_INT: return trunc(a);
    case OP_ROUND: return nearbyint(a); /* halves go to the even neighbour */
    case OP_SQRT: return sqrt(a);
    case OP_HYPOT: return hypot(a, b);
    case OP_SIN: return sin(a);
    case OP_COS: return cos(a);
    case OP_ATAN: return atan(a);
    case OP_ATAN2: return atan2(a, b);
    case OP_DEGREES: return a * DEGREES_PER_RADIAN;
    default: return a * (M_PI / 180.0);
    }
}

static bool divides(ExprOperator op)
{
    return op == OP_DIVIDE || op == OP_FLOOR_DIVIDE || op == OP_MODULO || op == OP_QUOT ||
           op == OP_REM;
}

static const char *apply_to_reals(ExprOperator op, double a, double b, Value *result)
{
    if (divides(op) && b == 0)
        return DIVISION_FAULT;
    if (op == OP_SQRT && a < 0)
        return "the square root of a negative number";
    const double real = compute_real(op, a, b);
    if (!isfinite(real))
        return OVERFLOW_FAULT;
    if (op != OP_INT && op != OP_ROUND)
        *result = value_real(real);
    else if (fabs(real) < 0x1p63)
        *result = value_integer((int64_t)real);
    else
        return OVERFLOW_FAULT;
    return NULL;
}

const char *apply_arithmetic(const Application *call, Value *result)
{
    const ExprOperator op = call->op;
    const Value *operands = call->operands;
    const size_t count = call->count;
    for (size_t i = 0; i < count; i++)
        if (!is_number(operands[i]))
            return NAME_FAULT;
    const Value a = operands[0], b = operands[count - 1];
    if (op == OP_MIN || op == OP_MAX) {
        *result = a;
        for (size_t i = 1; i < count; i++)
            if (compare_numbers(operands[i], *result) == (op == OP_MIN ? -1 : 1))
                *result = operands[i];
        return NULL;
    }
    const bool gives_real = operator_table[op].gives == GIVES_REAL;
    if (is_whole(a) && is_whole(b) && !gives_real)
        return apply_to_integers(op, a.integer, b.integer, result);
    return apply_to_reals(op, as_real(a), as_real(b), result);
}

const char *apply_add(const Application *call, Value *result)
{
    return call->operands[0].kind == VALUE_SEQUENCE ? apply_append(call, result)
                                                    : apply_arithmetic(call, result);
}

static const char *shift(ExprOperator op, int64_t number, int64_t places, int64_t *result)
{
    enum { SIGN_BIT = 63 };
    if (places < 0)
        return "a shift by a negative count";
    if (op == OP_SHIFT_RIGHT) {
        *result = number >> MIN(places, SIGN_BIT);
        return NULL;
    }
    *result = 0;
    const bool fits =
        number == 0 ||
        (places <= SIGN_BIT && !__builtin_mul_overflow(number, UINT64_C(1) << places, result));
    return fits ? NULL : OVERFLOW_FAULT;
}

const char *apply_bits(const Application *call, Value *result)
{
    const Value a = call->operands[0], b = call->operands[call->count - 1];
    if (!is_whole(a) || !is_whole(b))
        return NAME_FAULT;
    *result = value_integer(0);
    switch (call->op) {
    case OP_BIT_AND: result->integer = a.integer & b.integer; break;
    case OP_BIT_OR: result->integer = a.integer | b.integer; break;
    case OP_BIT_XOR: result->integer = a.integer ^ b.integer; break;
    case OP_INVERT: result->integer = ~a.integer; break;
    default: return shift(call->op, a.integer, b.integer, &result->integer);
    }
    return NULL;
}
