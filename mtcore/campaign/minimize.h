/* Delta debugging: shrinks a set for as long as it keeps a property. */
#ifndef MTCORE_CAMPAIGN_MINIMIZE_H
#define MTCORE_CAMPAIGN_MINIMIZE_H

#include "base/vec.h"

#include <stdbool.h>

typedef bool SubsetTest(void *context, const IndexVec *subset);

/* The numbers below `count` together are taken to have the property. Returns a subset that has it,
 * and loses it without any one of its members. */
IndexVec minimize_subset(Arena *arena, size_t count, SubsetTest *has_property, void *context);

#endif
