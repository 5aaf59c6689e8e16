/* The encodings of operators, one for each row of the table in operators.c. */
#ifndef FRONTEND_EXPORT_SMT_OPERATORS_H
#define FRONTEND_EXPORT_SMT_OPERATORS_H

#include "frontend/export/smt/encoder.h"

typedef struct {
    Encoder *encoder;
    TermPool *pool;
    ExprOperator op;
    const Symbolic *const *operands;
    size_t count;
} Operands;

/* NULL, before it has noted any hazard, if it cannot encode these operands. */
typedef const Symbolic *OperatorEncoding(const Operands *call);

/* An operand that must be of that kind, or there is a fault. */
Term number_operand(const Operands *call, size_t which);
Collection collection_operand(const Operands *call, size_t which);
Collection compact_operand(const Operands *call, size_t which);

/* A fault where it does not fit into 64 bits. */
const Symbolic *checked_number(const Operands *call, Term exact);

/* numbers.c */
OperatorEncoding encode_ordering, encode_arithmetic, encode_division, encode_extreme, encode_bits,
    encode_shift;

/* sequences.c, which also serve text */
OperatorEncoding encode_list, encode_length, encode_in, encode_joining, encode_item, encode_slice,
    encode_index, encode_occurrences, encode_put_item, encode_reversed;

/* sets.c */
OperatorEncoding encode_set, encode_items, encode_set_algebra, encode_subset, encode_map,
    encode_lookup, encode_values, encode_put, encode_sorted;

/* text.c */
OperatorEncoding encode_character, encode_search, encode_text_order, encode_case, encode_strip,
    encode_replace, encode_split, encode_join, encode_str, encode_parse_int, encode_pattern_test;

#endif
