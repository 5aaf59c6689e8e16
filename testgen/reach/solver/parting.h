/* Where a model parts from one in which a case differs, such as a mutant. If no call in
 * any reachable state gives them different replies or states, the two are equivalent. */
#ifndef TESTGEN_REACH_SOLVER_PARTING_H
#define TESTGEN_REACH_SOLVER_PARTING_H

#include "testgen/reach/reach.h"

typedef struct Variant {
    Index operation, index;
    const Case *body; /* stands in for that case */

    /* After these calls, which are all taken, the last may part them. True if that will do. */
    bool (*consider)(struct Variant *self, const Calls *calls, const Call *last);

    bool is_equivalent; /* proved */
} Variant;

typedef VEC(Variant *) Variants;

/* Does nothing if Z3 is missing, or the user has chosen another engine. */
void find_partings(Reach *reach, const Variants *variants, Budget *budget);

#endif
