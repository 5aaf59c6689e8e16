/* The search for an order of concurrent calls that the model allows: Wing and Gong's, with Lowe's
 * memory of the pairs of a state and a set of calls that led nowhere. It goes depth first, and can
 * be stopped and resumed.
 *
 * A first pass takes all states for one that the readings do not bear out (readings.h). Any order
 * that it finds is real, but only the second pass can show that there is none. */
#ifndef TESTGEN_CONFORM_TRACE_ORDERS_H
#define TESTGEN_CONFORM_TRACE_ORDERS_H

#include "testgen/conform/trace/step_table.h"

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
