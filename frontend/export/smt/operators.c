/* Any operator can be encoded by asking the interpreter about each combination of its operands'
 * constants. That is exact by construction, and is what happens while the combinations are few, or
 * if the operator has no row here. A row is for operands that are wide. */
#include "frontend/export/smt/operators.h"

static const Symbolic *encode_not(const Operands *call)
{
    return symbolic_truth(call->pool, smt_not(call->pool, symbolic_is_true(call->operands[0])));
}

static const Symbolic *encode_equality(const Operands *call)
{
    const Term equal = symbolic_equal(call->pool, call->operands[0], call->operands[1]);
    return symbolic_truth(call->pool, call->op == OP_EQUAL ? equal : smt_not(call->pool, equal));
}

static const Symbolic *encode_sum(const Operands *call)
{
    const bool joins =
        symbolic_is_of_kind(call->pool, call->operands[0], VALUE_SEQUENCE) != TERM_FALSE;
    return joins ? encode_joining(call) : encode_arithmetic(call);
}

typedef struct {
    OperatorEncoding *encode;
    bool beats_a_table; /* of any size */
} EncodingRow;

/* clang-format off */
static const EncodingRow encodings[OP_COUNT] = {
    [OP_NOT]           = {encode_not, true},
    [OP_EQUAL]         = {encode_equality, true},
    [OP_NOT_EQUAL]     = {encode_equality, true},
    [OP_LESS]          = {encode_ordering},
    [OP_LESS_EQUAL]    = {encode_ordering},
    [OP_GREATER]       = {encode_ordering},
    [OP_GREATER_EQUAL] = {encode_ordering},
    [OP_IN]            = {encode_in, true},
    [OP_ADD]           = {encode_sum},

    [OP_NEGATE]        = {encode_arithmetic},
    [OP_SUBTRACT]      = {encode_arithmetic},
    [OP_MULTIPLY]      = {encode_arithmetic},
    [OP_ABS]           = {encode_arithmetic},
    [OP_INT]           = {encode_arithmetic},
    [OP_ROUND]         = {encode_arithmetic},
    [OP_FLOOR_DIVIDE]  = {encode_division},
    [OP_MODULO]        = {encode_division},
    [OP_QUOT]          = {encode_division},
    [OP_REM]           = {encode_division},
    [OP_MIN]           = {encode_extreme},
    [OP_MAX]           = {encode_extreme},

    [OP_BIT_AND]       = {encode_bits},
    [OP_BIT_OR]        = {encode_bits},
    [OP_BIT_XOR]       = {encode_bits},
    [OP_INVERT]        = {encode_bits},
    [OP_SHIFT_LEFT]    = {encode_shift},
    [OP_SHIFT_RIGHT]   = {encode_shift},

    [OP_LIST]          = {encode_list, true},
    [OP_LEN]           = {encode_length},
    [OP_ITEM]          = {encode_item},
    [OP_SLICE]         = {encode_slice},
    [OP_INDEX]         = {encode_index},
    [OP_RINDEX]        = {encode_index},
    [OP_OCCURRENCES]   = {encode_occurrences},
    [OP_PUT_ITEM]      = {encode_put_item, true},
    [OP_REVERSED]      = {encode_reversed},
    [OP_SORTED]        = {encode_sorted},
    [OP_SORTED_BY]     = {encode_sorted},

    [OP_SET]           = {encode_set, true},
    [OP_SET_OF]        = {encode_items},
    [OP_UNION]         = {encode_set_algebra},
    [OP_INTERSECTION]  = {encode_set_algebra},
    [OP_DIFFERENCE]    = {encode_set_algebra},
    [OP_SYMMETRIC_DIFFERENCE] = {encode_set_algebra},
    [OP_SUBSET]        = {encode_subset},
    [OP_PROPER_SUBSET] = {encode_subset},

    [OP_MAP]           = {encode_map, true},
    [OP_KEY]           = {encode_lookup},
    [OP_GET]           = {encode_lookup},
    [OP_KEYS]          = {encode_items},
    [OP_VALUES]        = {encode_values},
    [OP_PUT]           = {encode_put, true},
    [OP_DROP]          = {encode_put, true},
    [OP_RECORD]        = {encode_map, true},
    [OP_MEMBER]        = {encode_lookup},
    [OP_PUT_MEMBER]    = {encode_put, true},

    [OP_CONCATENATE]   = {encode_joining},
    [OP_TEXT_LENGTH]   = {encode_length},
    [OP_CHARACTER]     = {encode_character},
    [OP_TEXT_SLICE]    = {encode_slice},
    [OP_SUBSTRING]     = {encode_search},
    [OP_STARTS_WITH]   = {encode_search},
    [OP_ENDS_WITH]     = {encode_search},
    [OP_BEFORE]        = {encode_text_order},
    [OP_NOT_AFTER]     = {encode_text_order},
    [OP_LOWER]         = {encode_case},
    [OP_UPPER]         = {encode_case},
    [OP_STRIP]         = {encode_strip},
    [OP_REPLACE]       = {encode_replace},
    [OP_SPLIT]         = {encode_split},
    [OP_JOIN]          = {encode_join},
    [OP_STR]           = {encode_str},
    [OP_PARSE_INT]     = {encode_parse_int},
    [OP_MATCHES]       = {encode_pattern_test},
};
/* clang-format on */

Term number_operand(const Operands *call, size_t which)
{
    const Number number = symbolic_as_number(call->pool, call->operands[which]);
    encoder_fault(call->encoder, smt_not(call->pool, number.when));
    return number.value;
}

Collection collection_operand(const Operands *call, size_t which)
{
    const Collection collection = symbolic_entries(call->pool, call->operands[which]);
    encoder_fault(call->encoder, smt_not(call->pool, collection.when));
    return collection;
}

Collection compact_operand(const Operands *call, size_t which)
{
    const Collection sequence = collection_operand(call, which);
    return collection_compact(call->pool, &sequence, SIZE_MAX);
}

typedef struct {
    Tabulation tabulation;
    ExprOperator op;
} OperatorTable;

static bool compute_operator(const Tabulation *self, Encoder *encoder, const Value *operands,
                             Value *result)
{
    const ExprOperator op = ((const OperatorTable *)self)->op;
    return operator_apply(encoder->store, op, operands, self->count, result) == NULL;
}

const Symbolic *encode_operator(Encoder *encoder, ExprOperator op, const Symbolic *const *operands,
                                size_t count)
{
    const EncodingRow *row = &encodings[op];
    const OperatorTable table = {{compute_operator, count, operands}, op};
    bool are_finite = true, are_constant = true, has_real = false;
    for (size_t i = 0; i < count; i++) {
        are_finite &= symbolic_is_finite(operands[i]);
        are_constant &= symbolic_is_constant(operands[i]);
        if (symbolic_is_finite(operands[i]) && operands[i]->alternatives.count == 0)
            return &symbolic_nothing;
        has_real |= symbolic_is_of_kind(encoder->pool, operands[i], VALUE_REAL) != TERM_FALSE;
    }
    Alternatives results = {0};
    if ((are_constant || (are_finite && !row->beats_a_table)) &&
        tabulate(encoder, &table.tabulation, SMALL_TABLE, &results))
        return symbolic_one_of(encoder->pool, &results);
    const Symbolic *encoded =
        row->encode && !has_real
            ? row->encode(&(Operands){encoder, encoder->pool, op, operands, count})
            : NULL;
    if (encoded)
        return encoded;
    return tabulate(encoder, &table.tabulation, LARGE_TABLE, &results)
               ? symbolic_one_of(encoder->pool, &results)
               : encoder_escape(encoder, TERM_TRUE);
}
