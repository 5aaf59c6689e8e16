/* Cuts a task down while the planner keeps answering it wrongly in the same way. No step brings in
 * a feature, so the fault stays the same one, and the features that are left are its cause. */
#ifndef MTCORE_HUNT_REDUCE_H
#define MTCORE_HUNT_REDUCE_H

#include "mtcore/hunt/answer.h"
#include "mtcore/queue/queue.h"

typedef struct {
    const Specimen *specimen;
    Answer answer;
    bool is_minimal; /* no one edit keeps the fault; false if the budget ended first */
} Reduced;

/* The result shares nothing with the original, and does not depend on the number of threads. */
Reduced reduce_fault(Arena *arena, const Quarry *quarry, const Specimen *specimen,
                     const Answer *answer, size_t threads, Budget *budget);

#endif
