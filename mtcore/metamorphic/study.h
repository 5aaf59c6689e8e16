/* The paper's experiment on one task. The mutants are split at random, many times, into planners
 * under test and guides; each selection is scored by how many of those under test it catches, of
 * those whose plan for the task is not optimal. */
#ifndef MTCORE_METAMORPHIC_STUDY_H
#define MTCORE_METAMORPHIC_STUDY_H

#include "mtcore/metamorphic/select.h"
#include "mtcore/mutants/mutant.h"

enum { STUDY_MOST_FOLLOW_UPS = 60, STUDY_LEAST_TESTED = 10, STUDY_MOST_TESTED = 17 };

/* Shares from 0 to 1, averaged over the splits, with 1, 2, ... follow-ups for each planner. */
typedef struct {
    double caught[STUDY_MOST_FOLLOW_UPS];    /* of the planners, by the relation alone */
    double violating[STUDY_MOST_FOLLOW_UPS]; /* of the follow-ups */
} StudyCurves;

typedef struct {
    Cost optimal_cost;
    size_t not_optimal; /* of the mutants; without any, the shares mean nothing */
    StudyCurves curves[SELECTION_COUNT];
    double caught_with_cheaper_plans;
    double wall_seconds, cpu_seconds; /* of Algorithm 1 with all mutants, grounding included */
} Study;

typedef struct {
    size_t splits;
    uint64_t seed; /* the same seed splits the mutants in the same ways for every task */
    size_t jobs;
} StudyOptions;

/* False if the task has no plan, or if that or its optimal cost is not known within the budget. */
bool study_task(Arena *arena, const PddlTask *task, const StudyOptions *options, Budget *budget,
                Study *study);

#endif
