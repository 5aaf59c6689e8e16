/* The search for an order of concurrent calls that the model allows: Wing and Gong's, with Lowe's
 * memory of the pairs of a state and a set of calls that led nowhere. It goes depth first, and can
 * be stopped and resumed. */
#ifndef TESTGEN_CONFORM_TRACE_ORDERS_H
#define TESTGEN_CONFORM_TRACE_ORDERS_H

#include "testgen/conform/trace/checker.h"

/* The model's steps as numbers, each worked out once, for all searches in one history. */
typedef struct StepTable StepTable;

/* The calls must be in the order of their starts. Searches begin in the checker's states. */
StepTable *step_table_new(Arena *arena, Checker *checker, const TraceLines *calls);

/* Whether a step met a bound that may be widened. */
bool step_table_wants_room(const StepTable *table);

typedef enum { ORDER_OPEN, ORDER_FOUND, ORDER_IMPOSSIBLE, ORDER_IN_DOUBT } OrderStatus;

/* Calls go by their place among all. */
typedef struct {
    OrderStatus status;
    IndexVec order; /* the one that got furthest */
    Index stuck_at; /* the call that had to come next, and could not */
} OrderResult;

typedef struct OrderSearch OrderSearch;

/* `part` is ascending. */
OrderSearch *order_search_new(Arena *arena, StepTable *table, const IndexVec *part);

/* Goes on for about so much work of the checker's budget. */
OrderResult order_search_run(OrderSearch *search, uint64_t work);

#endif
