/* A guide for the search in histories of a log, or of anything else that grows at its end. There
 * each order of the writes gives another state, but the reads tell which were real: what a query
 * would answer in such a state is the beginning of what it once did answer. */
#ifndef TESTGEN_CONFORM_TRACE_READINGS_H
#define TESTGEN_CONFORM_TRACE_READINGS_H

#include "testgen/conform/trace/step_table.h"

typedef struct Readings Readings;

/* Of the first query among those calls that returns text or a list; NULL if there is none. */
Readings *readings_of(Arena *arena, StepTable *table, const IndexVec *calls);

/* A guess, which proves nothing. */
bool readings_bear_out(Readings *readings, Index state);

#endif
