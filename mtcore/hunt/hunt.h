/* Looking for a planner's faults with no task given. Tasks go out in batches whose sizes and
 * contents depend on the seed and on earlier answers alone. After each, the repertoire learns from
 * the answers in order, and a fault that no known cause explains is reduced to find its own.
 *
 *     supply ─▶ specimen ─▶ planner ─▶ answer ─┬─▶ repertoire ─▶ supply
 *                  └──── oracle ─────────┘     └─▶ reduce ─▶ finding
 */
#ifndef MTCORE_HUNT_HUNT_H
#define MTCORE_HUNT_HUNT_H

#include "base/doc.h"
#include "base/output.h"
#include "mtcore/hunt/reduce.h"
#include "mtcore/hunt/supply.h"

typedef struct {
    Reduced fault;
    Origin origin;
    uint64_t task;        /* the number of the first that showed it, from 1 */
    uint64_t occurrences; /* tasks that it explains */
    const char *folder;   /* the listener's to set */
} HuntFinding;

typedef struct {
    uint64_t tasks;
    uint64_t answers[ANSWER_KIND_COUNT];
    uint64_t origins[ORIGIN_COUNT];
    VEC(HuntFinding) findings;
    FeatureSet dropped;
    const char *last_excuse; /* why the last task that got no answer did not */
} HuntResult;

typedef struct {
    Quarry quarry;
    Queue *queue;
    uint64_t seed;
    uint64_t most_tasks, most_findings;
    VEC(PlannerInput) given;
    bool only_given; /* as they are, and nothing is reduced */

    /* Told after each batch and each new finding. */
    void (*report)(void *listener, HuntResult *so_far);
    void *listener;
} HuntOptions;

/* Until one of the two counts or the budget ends it. */
HuntResult hunt_run(Arena *arena, const HuntOptions *options, Budget *budget, Diagnostics *diag);

/* Whether the planner committed itself on any task, rightly or not. */
bool hunt_was_answered(const HuntResult *result);

/* The features that the fault could not do without. */
FeatureSet hunt_finding_cause(const HuntFinding *finding);

void hunt_finding_describe(Doc *map, const HuntFinding *finding);

/* Adds the files of a folder within `parent`, and returns its path. */
const char *hunt_finding_add_files(Arena *arena, const Quarry *quarry, const HuntFinding *finding,
                                   const char *parent, OutputFiles *files);

#endif
