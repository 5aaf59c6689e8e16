/* Operators on wide integers. Results are exact, and a fault where they do not fit into 64 bits. */
#include "frontend/export/smt/operators.h"

const Symbolic *checked_number(const Operands *call, Term exact)
{
    TermPool *pool = call->pool;
    const Term overflows = smt_not(pool, smt_within(pool, exact, INT64_MIN, INT64_MAX));
    encoder_fault(call->encoder, overflows);
    call->encoder->overflows = smt_or(pool, call->encoder->overflows, overflows);
    return symbolic_number(pool, smt_narrow(pool, exact, INT64_MIN, INT64_MAX));
}

static Term is_negative(TermPool *pool, Term number)
{
    return smt_less(pool, number, smt_number(pool, 0));
}

static bool is_number_or_null(const Symbolic *value)
{
    for (size_t i = 0; i < value->alternatives.count; i++)
        if (value->alternatives.items[i].value.kind > VALUE_INTEGER)
            return false;
    return value->collection.when == TERM_FALSE;
}

const Symbolic *encode_ordering(const Operands *call)
{
    TermPool *pool = call->pool;
    if (!is_number_or_null(call->operands[0]) || !is_number_or_null(call->operands[1]))
        return NULL;
    const Term a = number_operand(call, 0), b = number_operand(call, 1);
    switch (call->op) {
    case OP_LESS: return symbolic_truth(pool, smt_less(pool, a, b));
    case OP_LESS_EQUAL: return symbolic_truth(pool, smt_at_most(pool, a, b));
    case OP_GREATER: return symbolic_truth(pool, smt_less(pool, b, a));
    default: return symbolic_truth(pool, smt_at_most(pool, b, a));
    }
}

const Symbolic *encode_arithmetic(const Operands *call)
{
    TermPool *pool = call->pool;
    const Term a = number_operand(call, 0), b = number_operand(call, call->count - 1);
    switch (call->op) {
    case OP_ADD: return checked_number(call, smt_add(pool, a, b));
    case OP_SUBTRACT: return checked_number(call, smt_subtract(pool, a, b));
    case OP_MULTIPLY: return checked_number(call, smt_multiply(pool, a, b));
    case OP_NEGATE: return checked_number(call, smt_negate(pool, a));
    case OP_ABS: {
        const Term sign = is_negative(pool, a);
        return checked_number(call, smt_if(pool, sign, smt_negate(pool, a), a));
    }
    default: return symbolic_number(pool, a);
    }
}

/* Rounding towards zero differs from rounding down where the signs differ and something is left. */
const Symbolic *encode_division(const Operands *call)
{
    TermPool *pool = call->pool;
    const Term a = number_operand(call, 0), b = number_operand(call, 1), zero = smt_number(pool, 0);
    encoder_fault(call->encoder, smt_equal(pool, b, zero));
    const Term quotient = smt_divide(pool, a, b), remainder = smt_modulo(pool, a, b);
    if (call->op == OP_FLOOR_DIVIDE || call->op == OP_MODULO)
        return checked_number(call, call->op == OP_MODULO ? remainder : quotient);
    const Term a_sign = is_negative(pool, a), b_sign = is_negative(pool, b);
    const Term is_exact = smt_equal(pool, remainder, zero);
    const Term is_same = smt_or(pool, is_exact, smt_equal(pool, a_sign, b_sign));
    if (call->op == OP_REM)
        return checked_number(call,
                              smt_if(pool, is_same, remainder, smt_subtract(pool, remainder, b)));
    const Term one = smt_number(pool, 1);
    return checked_number(call, smt_if(pool, is_same, quotient, smt_add(pool, quotient, one)));
}

const Symbolic *encode_extreme(const Operands *call)
{
    TermPool *pool = call->pool;
    Term best = number_operand(call, 0);
    for (size_t i = 1; i < call->count; i++) {
        const Term other = number_operand(call, i);
        const TermNode x = term_node(pool, best), y = term_node(pool, other);
        const bool is_min = call->op == OP_MIN;
        Wide (*const pick)(Wide, Wide) = is_min ? wide_min : wide_max;
        const Term stays = smt_at_most(pool, is_min ? best : other, is_min ? other : best);
        best =
            smt_narrow(pool, smt_if(pool, stays, best, other), pick(x.lo, y.lo), pick(x.hi, y.hi));
    }
    return symbolic_number(pool, best);
}

/* A mask of low bits is a remainder, which a linear solver can take. */
static Term masked(TermPool *pool, Term a, Term mask)
{
    const TermNode node = term_node(pool, mask);
    if (node.kind == SMT_CONSTANT && node.lo >= 0 && (node.lo & (node.lo + 1)) == 0)
        return smt_modulo(pool, a, smt_number(pool, node.lo + 1));
    return smt_bit_and(pool, a, mask);
}

const Symbolic *encode_bits(const Operands *call)
{
    TermPool *pool = call->pool;
    const Term a = number_operand(call, 0), b = number_operand(call, call->count - 1);
    switch (call->op) {
    case OP_INVERT: return symbolic_number(pool, smt_subtract(pool, smt_number(pool, -1), a));
    case OP_BIT_AND: return symbolic_number(pool, masked(pool, a, b));
    case OP_BIT_XOR: return symbolic_number(pool, smt_bit_xor(pool, a, b));
    default: {
        const Term odd = smt_bit_xor(pool, a, b);
        return symbolic_number(pool, smt_bit_xor(pool, odd, smt_bit_and(pool, a, b)));
    }
    }
}

/* One case for each count. Past the sign bit, all counts are alike. */
const Symbolic *encode_shift(const Operands *call)
{
    enum { SIGN_BIT = 63 };
    TermPool *pool = call->pool;
    const Term a = number_operand(call, 0), count = number_operand(call, 1);
    encoder_fault(call->encoder, is_negative(pool, count));
    const TermNode counts = term_node(pool, count);
    const Wide last = wide_clamp(counts.hi, 0, SIGN_BIT);
    Term shifted = NO_INDEX;
    for (Wide places = last; places >= wide_clamp(counts.lo, 0, last); places--) {
        const Term factor = smt_number(pool, (Wide)1 << places);
        const Term value = (call->op == OP_SHIFT_LEFT ? smt_multiply : smt_divide)(pool, a, factor);
        shifted = places == last ? value
                                 : smt_if(pool, smt_equal(pool, count, smt_number(pool, places)),
                                          value, shifted);
    }
    if (call->op == OP_SHIFT_LEFT) {
        const Term is_too_far = smt_less(pool, smt_number(pool, SIGN_BIT), count);
        encoder_fault(call->encoder,
                      smt_and_not(pool, is_too_far, smt_equal(pool, a, smt_number(pool, 0))));
    }
    return checked_number(call, shifted);
}
