/* What can matter to some goals of a ground task. */
#ifndef SEARCH_GROUND_RELEVANCE_H
#define SEARCH_GROUND_RELEVANCE_H

#include "base/bits.h"
#include "search/ground/ground_task.h"

typedef struct {
    BitWord *observed;  /* signals that a condition which matters reads */
    BitWord *variables; /* with an observed fact */
    BitWord *operators; /* that can help */
} Relevance;

Relevance relevance_find(Arena *arena, const GroundTask *task, const Index *goals,
                         size_t goal_count);

#endif
