/* Putting many problems to whoever plans the preambles. */
#ifndef MTCORE_PREAMBLES_ASKING_H
#define MTCORE_PREAMBLES_ASKING_H

#include "mtcore/planners/runner.h"
#include "testgen/reach/reach.h"

typedef struct {
    const PlannerSpec *spec;
    bool is_ours; /* `spec` only names it: `ours` plans, for many goals at once */
    Planner *ours;
    RunLimits limits;
    size_t threads;
} PreambleSource;

typedef struct {
    const PddlTask *task;
    const PddlGoal *goal;
} Question;

const Question *questions_of_goals(Arena *arena, const PddlTask *task, const PddlGoal *goals,
                                   size_t count);

/* As a task of its own, without the rules and tables that only other goals need. */
const PddlTask *question_task(Arena *arena, const Question *question);

/* An answer to each. Ours takes neighbours with the same task together. NULL after reporting that
 * the planner cannot be started, or does not support the PDDL. */
const PlannerRun *preamble_source_ask(Arena *arena, const PreambleSource *source,
                                      const Question *questions, size_t count, Budget *budget,
                                      Diagnostics *diag);

/* Preambles from an outside planner. Its plans are validated but not taken for the shortest; its
 * word that there is no plan is believed. */
Planner *planner_outside(Arena *arena, const PreambleSource *source);

/* What such a planner makes of a run. */
PlanResult preamble_result_of(const PlannerRun *run, Diagnostics *diag);

#endif
