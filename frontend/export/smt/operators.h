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

/* numbers.c */
OperatorEncoding encode_ordering, encode_arithmetic, encode_division, encode_extreme;

/* sequences.c */
OperatorEncoding encode_list, encode_length, encode_in, encode_joining, encode_item, encode_slice,
    encode_index;

#endif
