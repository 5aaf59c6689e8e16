/* Each family of operators has a function. Arithmetic stays in integers unless an operand is a real
 * or the operator always gives one. Truth values count as 0 and 1. */
#include "frontend/semantics/operators.h"

#include "base/sort.h"

#include <math.h>

#define OVERFLOW_FAULT "the result does not fit into 64 bits"
#define DIVISION_FAULT "division by zero"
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

static bool are_equal(Value a, Value b)
{
    return is_number(a) && is_number(b) ? compare_numbers(a, b) == 0 : value_equal(a, b);
}

static const char *apply_ordering(ExprOperator op, Value a, Value b, Value *result)
{
    if (a.kind == VALUE_NULL || b.kind == VALUE_NULL)
        return "null is neither less nor greater than anything";
    const int order = is_number(a) && is_number(b) ? compare_numbers(a, b) : value_compare(a, b);
    switch (op) {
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

static const char *apply_arithmetic(ExprOperator op, const Value *operands, size_t count,
                                    Value *result)
{
    for (size_t i = 0; i < count; i++)
        if (!is_number(operands[i]))
            return operands[i].kind == VALUE_NULL ? "null is used as a number"
                                                  : "a name is used as a number";
    const Value a = operands[0], b = operands[count - 1];
    if (op == OP_MIN || op == OP_MAX) {
        *result = a;
        for (size_t i = 1; i < count; i++)
            if (compare_numbers(operands[i], *result) == (op == OP_MIN ? -1 : 1))
                *result = operands[i];
        return NULL;
    }
    const bool gives_real = op == OP_DIVIDE || op >= OP_SQRT;
    if (is_whole(a) && is_whole(b) && !gives_real)
        return apply_to_integers(op, a.integer, b.integer, result);
    return apply_to_reals(op, as_real(a), as_real(b), result);
}

static Value concatenate(Store *store, const Sequence *a, const Sequence *b)
{
    Arena *scratch = arena_new(store->arena);
    Values items = {0};
    VEC_APPEND(scratch, &items, a);
    VEC_APPEND(scratch, &items, b);
    const Value joined = value_sequence(store, items.items, items.count);
    arena_destroy(scratch);
    return joined;
}

static size_t slice_bound(Value bound, size_t length, size_t if_left_out)
{
    if (bound.kind == VALUE_NULL)
        return if_left_out;
    const int64_t at = bound.integer < 0 ? bound.integer + (int64_t)length : bound.integer;
    return at < 0 ? 0 : (size_t)at > length ? length : (size_t)at;
}

static Value slice(Store *store, const Sequence *sequence, Value from, Value to)
{
    const size_t start = slice_bound(from, sequence->count, 0);
    const size_t end = slice_bound(to, sequence->count, sequence->count);
    return start < end ? value_sequence(store, sequence->items + start, end - start)
                       : value_sequence(store, NULL, 0);
}

static const char *take_item(const Sequence *sequence, Value index, Value *result)
{
    if (!is_whole(index))
        return "null is used as an index";
    const int64_t length = (int64_t)sequence->count;
    if (index.integer < -length || index.integer >= length)
        return "the index is outside the sequence";
    *result = sequence->items[index.integer < 0 ? index.integer + length : index.integer];
    return NULL;
}

static bool find_item(const Sequence *sequence, Value wanted, bool from_the_end, Value *place)
{
    for (size_t i = 0; i < sequence->count; i++) {
        const size_t at = from_the_end ? sequence->count - 1 - i : i;
        if (are_equal(sequence->items[at], wanted)) {
            *place = value_integer((int64_t)at);
            return true;
        }
    }
    return false;
}

static const char *apply_to_sequence(Store *store, ExprOperator op, const Value *operands,
                                     Value *result)
{
    const Value subject = operands[op == OP_IN];
    if (subject.kind != VALUE_SEQUENCE || (op == OP_ADD && operands[1].kind != VALUE_SEQUENCE))
        return "null is used as a sequence";
    const Sequence *sequence = subject.sequence;
    switch (op) {
    case OP_IN: *result = value_bool(find_item(sequence, operands[0], false, result)); break;
    case OP_LEN: *result = value_integer((int64_t)sequence->count); break;
    case OP_ADD: *result = concatenate(store, sequence, operands[1].sequence); break;
    case OP_SLICE: *result = slice(store, sequence, operands[1], operands[2]); break;
    case OP_ITEM: return take_item(sequence, operands[1], result);
    default:
        if (!find_item(sequence, operands[1], op == OP_RINDEX, result))
            return "the value is not in the sequence";
    }
    return NULL;
}

const char *operator_apply(Store *store, ExprOperator op, const Value *operands, size_t count,
                           Value *result)
{
    switch (op) {
    case OP_NOT: *result = value_bool(!value_is_true(operands[0])); return NULL;
    case OP_EQUAL: *result = value_bool(are_equal(operands[0], operands[1])); return NULL;
    case OP_NOT_EQUAL: *result = value_bool(!are_equal(operands[0], operands[1])); return NULL;
    case OP_LIST: *result = value_sequence(store, operands, count); return NULL;
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL: return apply_ordering(op, operands[0], operands[1], result);
    case OP_IN:
    case OP_LEN:
    case OP_ITEM:
    case OP_SLICE:
    case OP_INDEX:
    case OP_RINDEX: return apply_to_sequence(store, op, operands, result);
    default:
        if (op == OP_ADD && operands[0].kind == VALUE_SEQUENCE)
            return apply_to_sequence(store, op, operands, result);
        return apply_arithmetic(op, operands, count, result);
    }
}
