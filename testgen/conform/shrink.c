/* Delta debugging: runs of calls are left out, long ones first, for as long as the rest still fails
 * in a call of the same operation and in the same way. The model replays each candidate, which
 * gives its expected values and drops the calls that can no longer be made. */
#include "testgen/conform/runner.h"
#include "testgen/suite/test_tree.h"

/* Effort is counted in calls; to restart the system or to wait for it counts as many. */
enum {
    MOST_TESTS_SHRUNK = 10,
    EFFORT_PER_TEST = 30000,
    EFFORT_OF_RESTART = 300,
    EFFORT_OF_HANG = 10000,
    SHORT_RUN = 6, /* runs up to this length are tried at every place */
};

typedef struct {
    Runner *runner;
    const Model *model;
    Interpreter *interp;
    TroubleKind kind;
    Test test; /* the shortest so far, which fails in its last step */
    size_t effort;
} Shrinker;

/* Objects may land in other slots now, or never be created: `slots` says where each is. */
static Call with_moved_objects(Arena *arena, const Model *model, const Call *call,
                               const Value *slots)
{
    Call moved = call_copy(arena, model, call);
    const size_t arity = model->operations.items[call->operation].params.count;
    Value *arguments = ARENA_COPY(arena, Value, call->arguments, arity);
    for (size_t i = 0; i < arity; i++)
        if (arguments[i].kind == VALUE_OBJECT)
            arguments[i] = slots[arguments[i].integer];
    moved.arguments = arguments;
    return moved;
}

static Test without_run(const Shrinker *shrinker, Arena *arena, size_t first, size_t length)
{
    const Model *model = shrinker->model;
    Test test = shrinker->test;
    test.steps = (Steps){0};
    Value *slots = ARENA_ARRAY(arena, Value, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        slots[slot] = value_object(slot);
    for (size_t i = 0; i < shrinker->test.steps.count; i++) {
        const Step *old = &shrinker->test.steps.items[i];
        Step step = {with_moved_objects(arena, model, &old->call, slots), {OUTCOME_OUT_OF_BOUNDS}};
        if (i < first || i >= first + length)
            step.outcome = interp_call(shrinker->interp, arena,
                                       test_state_before(&test, test.steps.count), &step.call);
        for (size_t k = 0; k < old->outcome.created.count; k++)
            slots[old->outcome.created.items[k]] = k < step.outcome.created.count
                                                       ? value_object(step.outcome.created.items[k])
                                                       : NULL_VALUE;
        if (step_is_playable(model, &step))
            VEC_PUSH(arena, &test.steps, step);
    }
    return test;
}

static bool try_without(Shrinker *shrinker, size_t first, size_t length)
{
    Arena *arena = arena_new(shrinker->runner->arena);
    Test test = without_run(shrinker, arena, first, length);
    const TestVerdict verdict = runner_play(shrinker->runner, arena, shrinker->model, &test);
    const TroubleKind kind = verdict.trouble.kind;
    shrinker->effort += 1 + test.steps.count +
                        (kind == TROUBLE_HANG || kind == TROUBLE_UNAVAILABLE ? EFFORT_OF_HANG
                         : kind > TROUBLE_MISMATCH                           ? EFFORT_OF_RESTART
                                                                             : 0);
    if (kind != shrinker->kind || verdict.step == 0 ||
        test.steps.items[verdict.step - 1].call.operation !=
            VEC_LAST(&shrinker->test.steps).call.operation) {
        arena_destroy(arena);
        return false;
    }
    test.steps.count = verdict.step;
    shrinker->test = test;
    return true;
}

static bool shrink_once_over(Shrinker *shrinker)
{
    const size_t before = shrinker->test.steps.count;
    for (size_t length = before - 1; length > 0;
         length = length > 2 * (size_t)SHORT_RUN ? length / 2 : length - 1) {
        for (size_t first = 0;
             first + length < shrinker->test.steps.count && shrinker->effort < EFFORT_PER_TEST;)
            if (!try_without(shrinker, first, length))
                first += length > SHORT_RUN ? length / 2 : 1;
    }
    return shrinker->test.steps.count < before;
}

void runner_shrink(Runner *runner, const Model *model, const Test *test, TestVerdict *verdict)
{
    const TroubleKind kind = verdict->trouble.kind;
    const size_t most = kind == TROUBLE_HANG ? 1 : MOST_TESTS_SHRUNK;
    if (verdict->step < 2 || kind == TROUBLE_NONE || kind == TROUBLE_UNAVAILABLE ||
        runner->shrunk_count >= most)
        return;
    runner->shrunk_count++;
    Shrinker shrinker = {runner, model, interp_new(runner->arena, model), kind, *test};
    shrinker.test.steps.count = verdict->step;
    while (shrink_once_over(&shrinker))
        continue;
    if (shrinker.test.steps.count < verdict->step)
        verdict->shrunk = shrinker.test.steps;
}
