/* A task that is fit to be put to a planner: written out with the requirements that it needs, free
 * of all that planners may rightly read in different ways, and decided by the oracle. */
#ifndef MTCORE_HUNT_SPECIMEN_H
#define MTCORE_HUNT_SPECIMEN_H

#include "mtcore/hunt/feature.h"
#include "mtcore/hunt/sexpr_edit.h"
#include "mtcore/planners/runner.h"

typedef struct {
    Sexpr files; /* a list of two: the domain and the problem */
    PlannerInput input;
    FeatureSet features;
    PlanResult truth; /* found and optimal, or unsolvable */
} Specimen;

/* Each is NULL if the task is not fit, or too large to decide with so much work. The first goes on
 * sharing `files`. */
const Specimen *specimen_new(Arena *arena, Sexpr files, uint64_t work);
const Specimen *specimen_of_texts(Arena *arena, const char *domain, const char *problem,
                                  uint64_t work);

/* With the very text of a task that the user gave. NULL only if it cannot be decided. */
const Specimen *specimen_verbatim(Arena *arena, const PlannerInput *input, uint64_t work);

/* A copy that shares nothing with the original. */
const Specimen *specimen_copy(Arena *arena, const Specimen *specimen);

/* The two files of a task as we print it. */
Sexpr specimen_files_of(Arena *arena, const PddlTask *task);

size_t specimen_line_count(const Specimen *specimen);

#endif
