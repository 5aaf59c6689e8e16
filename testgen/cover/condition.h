/* Building the conditions that criteria ask for. */
#ifndef TESTGEN_COVER_CONDITION_H
#define TESTGEN_COVER_CONDITION_H

#include "testgen/cover/target.h"

/* A type with no more values than this has each of them tried. */
enum { FEW_VALUES = 8 };

/* No test is asked to take a value to the end of a wider range: that may need
 * thousands of calls. */
enum { MOST_VALUES_TO_CLIMB = 32 };

const Expr *condition_equals(Store *store, const Expr *expr, Value value);
const Expr *condition_differs(Store *store, const Expr *left, const Expr *right);

/* The expression is false; or it is true, or has no value because it would fault. */
const Expr *condition_false(const Model *model, const Expr *expr);
const Expr *condition_not_false(const Model *model, const Expr *expr);

/* The pattern's clauses before this one hold, and then `instead` and those after it fault. */
const Expr *condition_faults_at(const Model *model, const Pattern *pattern, size_t clause,
                                const Expr *instead);

/* The pattern has a match in which `extra` holds too. */
const Expr *condition_matches(Store *store, const Pattern *pattern, const Expr *extra);

/* The pattern would have a match if one of its clauses were `instead`. */
const Expr *condition_but_for(const Model *model, const Pattern *pattern, size_t clause,
                              const Expr *instead);

/* `extra` holds for some `other` that is no argument of the operation and not in the match. */
const Expr *condition_another(const Model *model, Index operation, const Pattern *match,
                              const Local *other, const Expr *extra);

/* `body` holds for some item of the collection as the local. */
const Expr *condition_for_any(Store *store, const Local *local, const Expr *collection,
                              const Expr *body);

/* `body` holds for some values of the locals, which are of data types. */
const Expr *condition_for_some(Store *store, const Locals *locals, const Expr *body);

/* len(collection) OP count. */
const Expr *condition_on_size(Store *store, const Expr *collection, ExprOperator op, size_t count);

bool compares_integers(const Expr *expr);

/* What the comparison gives where its left side is the right one plus `offset`. */
bool comparison_truth(ExprOperator op, int offset);

const Expr *objects_of_class(Store *store, Index class);
const Expr *sources_are_active(const Model *model, const Transition *transition);

/* All the values if they are few; else the outermost ones, and null if it is a value. */
Values telling_values(Store *store, const Type *type);

/* Listed values and samples are all tried; of a longer range, the two outermost at each end. */
Values telling_arguments(Arena *arena, const Local *param);

#endif
