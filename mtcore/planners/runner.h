/* Running any planner on a task, and judging what it answers. Nothing that it says is trusted:
 * every plan is validated and its cost recomputed. */
#ifndef MTCORE_PLANNERS_RUNNER_H
#define MTCORE_PLANNERS_RUNNER_H

#include "base/process.h"
#include "search/planner.h"

#include <time.h>

enum { PLANNER_OUTPUT_LIMIT = 4 << 20 }; /* bytes that are kept of what one prints */

typedef struct PlannerSpec PlannerSpec;

/* One of ours, a preset, or a command template:
 *
 *     builtin:optimal   builtin:fast   builtin:astar-lmcut   builtin:f3-h2
 *     fast-downward     fast-downward:astar(blind())         pyperplan  ff  enhsp  lpg
 *     ./solve --out {plan} {domain} {problem}
 *
 * A relative path in a template starts at `folder`. NULL after reporting errors at `at`. */
const PlannerSpec *planner_spec_parse(Arena *arena, const char *text, const char *folder,
                                      Position at, Diagnostics *diag);

/* As it was given, and in a form that means the same in any folder. */
const char *planner_spec_name(const PlannerSpec *planner);
const char *planner_spec_portable_name(const PlannerSpec *planner);

/* An outside planner gets the text of the two files, or where they are NULL, the task printed. */
typedef struct {
    const PddlTask *task;
    const Source *domain, *problem;
} PlannerInput;

void planner_input_texts(const PlannerInput *input, Text *domain, Text *problem);

/* Of one run; 0 for none. */
typedef struct {
    double seconds;
    size_t memory; /* bytes; ours run in this process, and share its limit instead */
    uint64_t work; /* for ours only */
} RunLimits;

typedef enum {
    RUN_SOLVED,
    RUN_UNSOLVABLE, /* so it claims */
    RUN_GAVE_UP,    /* it ended in good order, with neither a plan nor that claim */
    RUN_TIMED_OUT,  /* or out of work */
    RUN_OUT_OF_MEMORY,
    RUN_CRASHED,
    RUN_INVALID_PLAN,
    RUN_UNSUPPORTED, /* it refuses the task's PDDL */
    RUN_NOT_STARTED, /* our environment is to blame, not the planner */
} RunOutcome;

typedef struct {
    RunOutcome outcome;
    Plan plan;                   /* if solved, with its true cost */
    Cost claimed_cost;           /* in the plan file, or -1 */
    const char *plan_text;       /* as it was written, valid or not; NULL if there was none */
    const char *message;         /* unless solved, what goes after "the planner": "crashed: ..." */
    ProcessResult process;       /* with both streams as its output; for ours, only the two times */
    time_t started;              /* set by the queue */
    SearchStatistics statistics; /* for ours only */
} PlannerRun;

/* Any thread may call it. An outside planner works in a fresh folder that is removed afterwards. */
PlannerRun planner_run(Arena *arena, const PlannerSpec *planner, const PlannerInput *input,
                       RunLimits limits);

/* For a result of our own planner, which has validated any plan in it. */
PlannerRun run_of_result(Arena *arena, const PddlTask *task, const PlanResult *result);

/* Time-outs, to stand for runs until they are finished. */
PlannerRun *runs_unfinished(Arena *arena, size_t count);

/* Whether the planner committed itself, rightly or not. */
static inline bool run_is_answer(const PlannerRun *run)
{
    return run->outcome == RUN_SOLVED || run->outcome == RUN_UNSOLVABLE ||
           run->outcome == RUN_INVALID_PLAN;
}

/* Makes the run solved or invalid, by what the validator says of this plan. */
void run_judge_plan_text(Arena *arena, const PddlTask *task, const char *text, PlannerRun *run);

/* Of a run that starts now. */
double run_limits_deadline(RunLimits limits);

/* The limits, cut down to the time that a budget has left. */
RunLimits run_limits_within(RunLimits limits, const Budget *budget);

/* "solved", "unsolvable", "gave-up", "time-out", "out-of-memory", "crash", "invalid-plan",
 * "unsupported", "not-started". */
const char *run_outcome_name(RunOutcome outcome);

#endif
