#include "testgen/conform/shrink.h"

#include "base/minimize.h"
#include "frontend/model/sample.h"
#include "testgen/suite/test_tree.h"
#include "testgen/walk/arguments.h"

/* Effort is counted in calls; to restart the system or to wait for it counts as many. */
enum {
    LEAST_EFFORT = 30000,
    EFFORT_PER_STEP = 100,
    EFFORT_OF_RESTART = 300,
    EFFORT_OF_HANG = 10000,
    SHORT_RUN = 6, /* runs up to this length are tried at every place */
};

typedef struct {
    Runner *runner;
    Interpreter *interp;
    Counterexample best;
    Arena *arena; /* of `best`, once that is not the one that was given */
    int64_t effort_left;
    size_t successes;
} Shrinker;

/* The calls [first, end) are left out, and the arguments that are `old` become `new`: one, or all
 * that are equal, since a key or an id mostly matters by being the same as another. */
typedef struct {
    size_t first, end;
    const Value *old;
    Value new;
    bool is_everywhere;
} Edit;

static const Locals *params_of(const Model *model, const Call *call)
{
    return &model->operations.items[call->operation].params;
}

/* Objects may land in other slots now, or never be created: `slots` says where each is. */
static Call edited_call(Arena *arena, const Model *model, const Call *call, const Edit *edit,
                        const Value *slots)
{
    const Locals *params = params_of(model, call);
    Call edited = call_copy(arena, model, call);
    Value *arguments = ARENA_COPY(arena, Value, call->arguments, params->count);
    for (size_t i = 0; i < params->count; i++) {
        const bool is_equal = edit->is_everywhere && value_equal(arguments[i], *edit->old);
        if (arguments[i].kind == VALUE_OBJECT)
            arguments[i] = slots[arguments[i].integer];
        else if ((is_equal || &call->arguments[i] == edit->old) &&
                 param_allows(params->items[i], edit->new))
            arguments[i] = edit->new;
    }
    edited.arguments = arguments;
    return edited;
}

static Test edited_test(const Shrinker *shrinker, Arena *arena, const Edit *edit)
{
    const Model *model = shrinker->best.model;
    const Steps *steps = &shrinker->best.test.steps;
    Test test = shrinker->best.test;
    test.steps = (Steps){0};
    Value *slots = ARENA_ARRAY(arena, Value, model->slot_classes.count);
    for (Index slot = 0; slot < model->slot_classes.count; slot++)
        slots[slot] = value_object(slot);
    for (size_t i = 0; i < steps->count; i++) {
        const Step *old = &steps->items[i];
        Step step = {edited_call(arena, model, &old->call, edit, slots), {OUTCOME_OUT_OF_BOUNDS}};
        if (i < edit->first || i >= edit->end)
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

static int64_t effort_of(const TestVerdict *verdict)
{
    const TroubleKind kind = verdict->trouble.kind;
    if (kind == TROUBLE_HANG || kind == TROUBLE_UNAVAILABLE)
        return EFFORT_OF_HANG;
    return 1 + (int64_t)verdict->step + (kind > TROUBLE_MISMATCH ? EFFORT_OF_RESTART : 0);
}

/* Whether the edited test still fails; it is then the best. */
static bool try_edit(Shrinker *shrinker, const Edit *edit)
{
    Counterexample *best = &shrinker->best;
    if (shrinker->effort_left <= 0)
        return false;
    Arena *arena = arena_new(shrinker->runner->arena);
    const Test test = edited_test(shrinker, arena, edit);
    const TestVerdict verdict = runner_play(shrinker->runner, arena, best->model, &test);
    shrinker->effort_left = verdict.was_cut ? 0 : shrinker->effort_left - effort_of(&verdict);
    const bool fails_alike = verdict.trouble.kind == best->trouble.kind && verdict.step > 0 &&
                             test.steps.items[verdict.step - 1].call.operation ==
                                 VEC_LAST(&best->test.steps).call.operation;
    if (!fails_alike) {
        arena_destroy(arena);
        return false;
    }
    *best = counterexample_of(best->model, &test, &verdict);
    if (shrinker->arena)
        arena_destroy(shrinker->arena);
    shrinker->arena = arena;
    shrinker->successes++;
    return true;
}

/* The last call is the one that fails, and stays. */
static size_t try_without(void *context, size_t first, size_t end)
{
    Shrinker *shrinker = context;
    try_edit(shrinker, &(Edit){first, end});
    return shrinker->effort_left > 0 ? shrinker->best.test.steps.count - 1 : 0;
}

static bool try_plainer(Shrinker *shrinker, Arena *scratch, const Call *call, size_t at)
{
    const Model *model = shrinker->best.model;
    const Local *param = params_of(model, call)->items[at];
    const Value *argument = &call->arguments[at];
    if (param->type->kind == TYPE_OBJECT || param->type->kind == TYPE_STALE)
        return false;
    const Values plainer = value_plainer(scratch, model->store, param->type, *argument);
    for (size_t i = 0; i < plainer.count; i++)
        if (param_allows(param, plainer.items[i]) &&
            (try_edit(shrinker, &(Edit){.old = argument, plainer.items[i]}) ||
             try_edit(shrinker, &(Edit){.old = argument, plainer.items[i], true})))
            return true;
    return false;
}

/* Each success starts that call's arguments anew, since the test is then another. */
static void shrink_arguments(Shrinker *shrinker)
{
    Arena *scratch = arena_new(shrinker->runner->arena);
    const Steps *steps = &shrinker->best.test.steps;
    for (size_t step = 0, at = 0; step < steps->count; arena_clear(scratch)) {
        const Call *call = &steps->items[step].call;
        if (at == params_of(shrinker->best.model, call)->count) {
            step++;
            at = 0;
        } else {
            at = try_plainer(shrinker, scratch, call, at) ? 0 : at + 1;
        }
    }
    arena_destroy(scratch);
}

Counterexample counterexample_of(const Model *model, const Test *test, const TestVerdict *verdict)
{
    Counterexample example = {model, *test, verdict->trouble};
    example.test.steps.count = verdict->step;
    return example;
}

Counterexample counterexample_shrink(Runner *runner, const Counterexample *example)
{
    const size_t length = example->test.steps.count;
    if (length == 0 || example->trouble.kind == TROUBLE_UNAVAILABLE)
        return *example;
    Shrinker shrinker = {runner, interp_new(runner->arena, example->model), *example,
                         .effort_left = LEAST_EFFORT + EFFORT_PER_STEP * (int64_t)length};
    for (size_t before = SIZE_MAX; shrinker.successes != before;) {
        minimize(shrinker.best.test.steps.count - 1, SHORT_RUN, try_without, &shrinker);
        before = shrinker.successes;
        shrink_arguments(&shrinker);
    }
    const bool repeats = shrinker.successes > 0 || try_edit(&shrinker, &(Edit){0});
    shrinker.best.shrunk = shrinker.effort_left <= 0 ? SHRUNK_PARTLY
                           : repeats                 ? SHRUNK_FULLY
                                                     : SHRUNK_NOT_ALIKE;
    return shrinker.best;
}
