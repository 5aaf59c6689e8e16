/* Delta debugging over four kinds of part in turn, until a whole round removes nothing. */
#include "mtcore/metamorphic/shrink.h"

#include "base/minimize.h"
#include "mtcore/metamorphic/task_edit.h"

typedef enum { PART_GOAL, PART_OBJECT, PART_ACTION, PART_FACT, PART_KIND_COUNT } PartKind;

typedef struct {
    Arena *arena;
    const PddlTask *task; /* the smallest so far */
    Verdict verdict;
    Budget *budget;
    Diagnostics *diag;
    Shrunk shrunk;
    PartKind kind; /* whose turn it is */
} Shrinker;

static size_t part_count(Arena *arena, const PddlTask *task, PartKind kind)
{
    const size_t counts[] = {[PART_GOAL] = pddl_conjuncts(arena, task->goal.formula).count,
                             [PART_OBJECT] = task->objects.count,
                             [PART_ACTION] = task->actions.count,
                             [PART_FACT] = task->init.count};
    return counts[kind];
}

#define KEEP_ONLY(vec, kept)                                                                       \
    for ((vec)->count = 0; (vec)->count < (kept)->count; (vec)->count++)                           \
    (vec)->items[(vec)->count] = (vec)->items[(kept)->items[(vec)->count]]

/* NULL if the task cannot do without the parts [first, end). */
static const PddlTask *without(Arena *arena, const PddlTask *task, PartKind kind, size_t first,
                               size_t end)
{
    IndexVec kept = {0};
    for (Index i = 0, count = (Index)part_count(arena, task, kind); i < count; i++)
        if (i < first || i >= end)
            VEC_PUSH(arena, &kept, i);
    if (kind == PART_OBJECT)
        return task_with_objects(arena, task, &kept);
    PddlTask *smaller = task_editable(arena, task);
    if (kind == PART_FACT) {
        KEEP_ONLY(&smaller->init, &kept);
        return smaller;
    }
    if (kind == PART_ACTION) {
        KEEP_ONLY(&smaller->actions, &kept);
    } else {
        PddlFormulas parts = pddl_conjuncts(arena, task->goal.formula);
        KEEP_ONLY(&parts, &kept);
        smaller->goal.formula = pddl_conjunction(arena, parts);
    }
    return kept.count > 0 ? smaller : NULL;
}

static bool may_go_on(Shrinker *shrinker)
{
    return shrinker->shrunk.tries < SHRINK_MAX_TRIES && shrinker->diag->worst < DIAG_FAILURE &&
           budget_check(shrinker->budget);
}

static size_t try_without(void *context, size_t first, size_t end)
{
    Shrinker *shrinker = context;
    if (!may_go_on(shrinker))
        return 0;
    Arena *arena = arena_new(shrinker->arena);
    const PlannerInput input = {without(arena, shrinker->task, shrinker->kind, first, end)};
    if (input.task) {
        shrinker->shrunk.tries++;
        const CheckResult result = optimality_check(arena, &input, &shrinker->shrunk.options,
                                                    shrinker->budget, shrinker->diag);
        if (result.verdict == shrinker->verdict &&
            1U << result.violations.items[0].relation == shrinker->shrunk.options.relations) {
            shrinker->task = shrinker->shrunk.task = input.task;
            shrinker->shrunk.result = result;
        }
    }
    const size_t count = part_count(arena, shrinker->task, shrinker->kind);
    if (shrinker->task != input.task)
        arena_destroy(arena);
    return count;
}

Shrunk shrink_finding(Arena *arena, const PddlTask *task, const Violation *finding,
                      const CheckOptions *options, Budget *budget, Diagnostics *diag)
{
    Shrinker shrinker = {arena, task, finding->verdict, budget, diag, .shrunk.options = *options};
    shrinker.shrunk.options.relations = 1U << finding->relation;
    shrinker.shrunk.options.cache_folder = NULL;
    shrinker.shrunk.options.queue = NULL; /* small tries in a row gain nothing from a cluster */
    for (const PddlTask *before = NULL; before != shrinker.task;) {
        before = shrinker.task;
        for (shrinker.kind = 0; shrinker.kind < PART_KIND_COUNT; shrinker.kind++)
            minimize(part_count(arena, shrinker.task, shrinker.kind), 0, try_without, &shrinker);
    }
    return shrinker.shrunk;
}
