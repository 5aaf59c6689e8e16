/* What the runs of a benchmark come to. */
#ifndef MTCORE_BENCH_RESULTS_H
#define MTCORE_BENCH_RESULTS_H

#include "mtcore/bench/record.h"

/* Shorter times count as this long in ratios and plots. */
#define SHORTEST_SECONDS 0.001

/* A planner on a task, over its finished runs. It has solved the task only if every run has. */
typedef struct {
    size_t runs;
    const RunRecord *typical; /* the first that did not solve it, or else that of the median time */
    size_t typical_run;
    bool is_flagged;
} Standing;

typedef struct {
    size_t tasks; /* with a finished run */
    size_t outcomes[RUN_NOT_STARTED];
    size_t flags;
    /* Geometric means of its figure over the first planner's, on the tasks that both solve. */
    size_t common_tasks;
    double time_ratio, memory_ratio, cost_ratio; /* 0 if unknown */
} PlannerSummary;

typedef struct {
    Index task, planner;
    const char *message;
} Flag;

typedef struct {
    const Bench *bench;
    const RunRecord *records;
    IndexVec finished;   /* runs */
    Standing *standings; /* by task, then planner */
    PlannerSummary *summaries;
    VEC(Flag) flags; /* invalid plans, and claims that a valid plan refutes */
} BenchResults;

const BenchResults *bench_results(Arena *arena, const Bench *bench, const RunRecord *records);

static inline const Standing *results_standing(const BenchResults *results, size_t task,
                                               size_t planner)
{
    return &results->standings[task * results->bench->planners.count + planner];
}

static inline bool standing_is_solved(const Standing *standing)
{
    return standing->runs > 0 && standing->typical->outcome == RUN_SOLVED;
}

double standing_seconds(const Standing *standing);

/* The times of the tasks that the planner solved, ascending. */
const double *results_solved_times(Arena *arena, const BenchResults *results, Index planner);

/* "blocks, 4". */
const char *results_task_name(Arena *arena, const BenchResults *results, size_t task);

#endif
