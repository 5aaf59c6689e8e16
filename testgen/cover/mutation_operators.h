/* What a programmer might write in place of one node of an expression. */
#ifndef TESTGEN_COVER_MUTATION_OPERATORS_H
#define TESTGEN_COVER_MUTATION_OPERATORS_H

#include "frontend/model/model.h"

/* A condition that is always true or false; a comparison that is off by one or one-sided, which
 * between them subsume the other ways to get it wrong; a wrong or lost operator. */
Exprs replacements_in_logic(Store *store, const Expr *node);

/* Another variable or attribute of its kind; a number that is off by one, or stuck. */
Exprs replacements_in_data(const Model *model, const Expr *node);

bool is_simple_condition(const Expr *node);

#endif
