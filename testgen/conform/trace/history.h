/* Whether concurrent calls are linearizable: whether each can be given a moment between its start
 * and its end so that the model allows them in that order. */
#ifndef TESTGEN_CONFORM_TRACE_HISTORY_H
#define TESTGEN_CONFORM_TRACE_HISTORY_H

#include "testgen/conform/trace/checker.h"

/* Of the calls that may affect `culprit`. */
typedef struct {
    TraceLines order;  /* the longest that works */
    TraceLine culprit; /* no order explains all that was answered until its end */
    TraceLines others; /* that had started by then, and are not in the order */
} Breach;

/* From the checker's states, which it uses up. Sorts the calls. The search may take so much work.
 * A violation fills in `*breach` and the checker's differences; an unknown, its doubt. */
TraceVerdict history_check(Arena *arena, Checker *checker, TraceLines *calls, uint64_t work,
                           Breach *breach);

#endif
