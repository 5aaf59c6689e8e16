#include "testgen/conform/shrink.h"

#include "base/minimize.h"
#include "frontend/model/sample.h"
#include "testgen/conform/trace/passage.h"
#include "testgen/walk/arguments.h"

/* Effort is counted in calls; to restart the system or to wait for it counts as many. */
enum {
    LEAST_EFFORT = 30000,
    EFFORT_PER_STEP = 100,
    EFFORT_OF_RESTART = 300,
    EFFORT_OF_HANG = 10000,
    EFFORT_PER_MILLISECOND = 1, /* of a real clock */
    REPEATS_COUNTED = 4,        /* to learn how seldom an open model's failure comes */
    MOST_TRIES = 32,
    SHORT_RUN = 6, /* runs up to this length are tried at every place */
};

/* Effort takes every call to be quick, so the time is bounded too. */
enum { REPLY_LIMITS_TO_SHRINK = 12 };

typedef struct {
    Runner *runner;
    Interpreter *interp;
    Counterexample best;
    Arena *arena; /* of `best`, once that is not the one that was given */
    int64_t effort_left;
    double deadline; /* moves on by what a real clock sleeps, which is counted as effort */
    size_t successes;
    size_t tries; /* of each edit */
} Shrinker;

/* The calls [first, end) are left out, and the arguments that are `old` become `new`: one, or all
 * that are equal, since a key or an id mostly matters by being the same as another. */
typedef struct {
    size_t first, end;
    const Value *old;
    Value new;
    bool is_everywhere;
} Edit;

/* Objects may land in other slots now, or never be created: `slots` says where each is. */
static Call edited_call(Arena *arena, const Model *model, const Call *call, const Edit *edit,
                        const Value *slots)
{
    const Locals *params = call_params(model, call);
    Call edited = call_copy(arena, model, call);
    Value *arguments = ARENA_COPY(arena, Value, call->arguments, params->count);
    for (size_t i = 0; i < params->count; i++) {
        const bool is_equal = edit->is_everywhere && value_equal(arguments[i], *edit->old);
        if (arguments[i].kind == VALUE_OBJECT)
            arguments[i] = slots ? slots[arguments[i].integer] : arguments[i];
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

/* An open model's outcomes cannot be foretold. A call that can no longer be made is left out when
 * the test is played. */
static Test edited_open_test(const Shrinker *shrinker, Arena *arena, const Edit *edit)
{
    const Model *model = shrinker->best.model;
    const Steps *steps = &shrinker->best.test.steps;
    Test test = shrinker->best.test;
    test.steps = (Steps){0};
    for (size_t i = 0; i < steps->count; i++)
        if (i < edit->first || i >= edit->end)
            VEC_PUSH(arena, &test.steps,
                     (Step){edited_call(arena, model, &steps->items[i].call, edit, NULL),
                            steps->items[i].outcome});
    return test;
}

static int64_t effort_of(const TestVerdict *verdict)
{
    const TroubleKind kind = verdict->trouble.kind;
    if (kind == TROUBLE_HANG || kind == TROUBLE_UNAVAILABLE)
        return EFFORT_OF_HANG;
    return 1 + (int64_t)verdict->step + (kind > TROUBLE_MISMATCH ? EFFORT_OF_RESTART : 0);
}

static bool fails_alike(const Counterexample *a, const Counterexample *b)
{
    if (a->trouble.kind != b->trouble.kind || a->test.steps.count == 0)
        return false;
    if (a->trouble.subject || b->trouble.subject)
        return a->trouble.subject == b->trouble.subject &&
               string_equal(a->trouble.message, b->trouble.message);
    return VEC_LAST(&a->test.steps).call.operation == VEC_LAST(&b->test.steps).call.operation;
}

static void charge_for_try(Shrinker *shrinker, const TestVerdict *verdict, int64_t slept)
{
    shrinker->effort_left -= effort_of(verdict) + EFFORT_PER_MILLISECOND * slept;
    shrinker->deadline += (double)slept / 1000;
    if (verdict->was_cut || clock_seconds() > shrinker->deadline)
        shrinker->effort_left = 0;
}

static bool try_edit_once(Shrinker *shrinker, const Edit *edit)
{
    Counterexample *best = &shrinker->best;
    if (shrinker->effort_left <= 0)
        return false;
    Arena *arena = arena_new(shrinker->runner->arena);
    const int64_t slept = shrinker->runner->slept;
    const Test test = model_is_open(best->model) ? edited_open_test(shrinker, arena, edit)
                                                 : edited_test(shrinker, arena, edit);
    const TestVerdict verdict = runner_play(shrinker->runner, arena, best->model, &test);
    charge_for_try(shrinker, &verdict, shrinker->runner->slept - slept);
    const Counterexample found = counterexample_of(best->model, &test, &verdict);
    if (!fails_alike(&found, best) ||
        found.test.steps.count > best->test.steps.count - (edit->end - edit->first)) {
        arena_destroy(arena);
        return false;
    }
    *best = found;
    if (shrinker->arena)
        arena_destroy(shrinker->arena);
    shrinker->arena = arena;
    shrinker->successes++;
    return true;
}

/* Whether the edited test still fails; it is then the best. */
static bool try_edit(Shrinker *shrinker, const Edit *edit)
{
    for (size_t i = 0; i < shrinker->tries; i++)
        if (try_edit_once(shrinker, edit))
            return true;
    return false;
}

/* A system that chooses may fail only now and then. Each edit gets so many tries that a failure
 * as rare is seldom missed. */
static void measure_repeating(Shrinker *shrinker)
{
    const int64_t slept = shrinker->runner->slept;
    size_t runs = 0, failures = 0;
    while (failures < REPEATS_COUNTED && runs < 2 * (size_t)MOST_TRIES &&
           (runs == 0 || shrinker->runner->slept == slept || failures < runs)) {
        failures += try_edit_once(shrinker, &(Edit){0});
        runs++;
    }
    const size_t tries = failures == runs ? 1
                         : failures == 0  ? MOST_TRIES
                                          : REPEATS_COUNTED * runs / failures;
    shrinker->tries = MIN(tries, MOST_TRIES);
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
    const Local *param = call_params(model, call)->items[at];
    const Value *argument = &call->arguments[at];
    /* The shortest wait that can fail would mostly make a test that seldom does. */
    if (param->type->kind == TYPE_OBJECT || param->type->kind == TYPE_STALE ||
        call->operation == model->wait)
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
        if (at == call_params(shrinker->best.model, call)->count) {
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
    Counterexample example = {model, verdict->played ? *verdict->played : *test, verdict->trouble};
    example.test.steps.count = verdict->trouble.kind == TROUBLE_NONE ? 0 : verdict->step;
    return example;
}

Counterexample counterexample_shrink(Runner *runner, const Counterexample *example)
{
    const size_t length = example->test.steps.count;
    if (length == 0 || example->trouble.kind == TROUBLE_UNAVAILABLE)
        return *example;
    const double seconds = REPLY_LIMITS_TO_SHRINK * live_system_reply_seconds(runner->system);
    Shrinker shrinker = {runner,
                         interp_new(runner->arena, example->model),
                         *example,
                         .effort_left = LEAST_EFFORT + EFFORT_PER_STEP * (int64_t)length,
                         .deadline = clock_seconds() + seconds,
                         .tries = 1};
    if (example->trouble.subject && string_equal(example->trouble.message, OUTPUT_IS_MISSING))
        runner->missing_output = example->trouble.subject;
    if (model_is_open(example->model))
        measure_repeating(&shrinker);
    for (size_t before = SIZE_MAX; shrinker.successes != before;) {
        minimize(shrinker.best.test.steps.count - 1, SHORT_RUN, try_without, &shrinker);
        before = shrinker.successes;
        shrink_arguments(&shrinker);
    }
    const bool repeats = shrinker.successes > 0 || try_edit(&shrinker, &(Edit){0});
    runner->missing_output = NULL;
    shrinker.best.shrunk = shrinker.effort_left <= 0 ? SHRUNK_PARTLY
                           : repeats                 ? SHRUNK_FULLY
                                                     : SHRUNK_NOT_ALIKE;
    return shrinker.best;
}
