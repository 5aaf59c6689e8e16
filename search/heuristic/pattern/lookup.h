/* The greatest of several cost partitions, laid out for quick estimates. */
#ifndef SEARCH_HEURISTIC_PATTERN_LOOKUP_H
#define SEARCH_HEURISTIC_PATTERN_LOOKUP_H

#include "search/heuristic/pattern/partition.h"

enum { LOOKUP_MOST_PARTITIONS = 16 };

typedef VEC(Partition *) Partitions;

/* Takes the databases that are marked as used, and keeps pointers to their abstractions. */
Heuristic *lookup_new(Arena *arena, const Databases *databases, const Partitions *partitions,
                      Cost grain);

#endif
