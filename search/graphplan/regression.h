/* The regression-matching graph of means-ends analysis: goal 0 regressed over the operators, level
 * by level. Since persistence is always relevant, each level contains
 * the one before, and the whole graph is a depth for each fact and operator. */
#ifndef SEARCH_GRAPHPLAN_REGRESSION_H
#define SEARCH_GRAPHPLAN_REGRESSION_H

#include "search/graphplan/actions.h"

/* A fact can matter `depth` or more levels before the goal; so can the outcome of an operator. */
typedef struct {
    IndexVec facts, operators;          /* those that ever matter, by ascending depth */
    Index *fact_depth, *operator_depth; /* NO_INDEX for never */
    Index deepest;
    Index initial_depth; /* where the last fact of the initial state that matters is met */
} Regression;

const Regression *regression_new(Arena *arena, const Actions *actions);

#endif
