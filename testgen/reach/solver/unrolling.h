/* The model's steps, one after another from the start. Each state is a function of the calls before
 * it, so what cannot have happened yet costs nothing: after two steps a pool of a hundred slots has
 * two, and a balance has the interval that two deposits give it. */
#ifndef TESTGEN_REACH_SOLVER_UNROLLING_H
#define TESTGEN_REACH_SOLVER_UNROLLING_H

#include "testgen/reach/solver/property.h"

typedef struct Unrolling Unrolling;

/* With `longest_text` other than 0 it only finds calls: the properties must have doubts. */
Unrolling *unrolling_open(Arena *arena, const Reach *reach, size_t longest_text, Budget *budget);
void unrolling_close(Unrolling *unrolling);

typedef enum {
    SOUGHT_NONE, /* there are no better calls with so many steps */
    SOUGHT_FOUND,
    SOUGHT_UNDECIDED,
    SOUGHT_FAILED, /* an offer has */
} Sought;

/* Looks for calls that beat the property's best with exactly `property->depth` steps, and if there
 * are none, moves it on by one. Each check may take so much work. */
Sought unrolling_advance(Unrolling *unrolling, Property *property, uint64_t work);

/* Looks for any with up to `depth` steps. With steps to spare they are often easier to find. */
Sought unrolling_leap(Unrolling *unrolling, Property *property, size_t depth, uint64_t work);

#endif
