/* How far a state is from making a condition true: the "branch distance"
 * of search-based testing. */
#ifndef TESTGEN_SUITE_DISTANCE_H
#define TESTGEN_SUITE_DISTANCE_H

#include "base/budget.h"
#include "frontend/semantics/eval.h"

typedef struct {
    const Model *model;
    Evaluator *evaluator;
    Budget *budget;
    State state;
} Gauge;

/* 0 if the condition has that truth value, or the budget has run out. Each plain condition that is
 * wrong adds up to 1: a comparison of integers the less, the nearer it is to being right. */
double distance_to(const Gauge *gauge, const Expr *condition, bool truth);

#endif
