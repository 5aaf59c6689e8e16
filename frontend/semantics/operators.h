/* What the operators do to values. They follow Python, but integers have 64 bits. */
#ifndef FRONTEND_SEMANTICS_OPERATORS_H
#define FRONTEND_SEMANTICS_OPERATORS_H

#include "frontend/model/expr.h"

/* NULL, or what is wrong: "division by zero". */
const char *operator_apply(Store *store, ExprOperator op, const Value *operands, size_t count,
                           Value *result);

#endif
