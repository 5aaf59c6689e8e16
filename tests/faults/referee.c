/* referee MODEL [PORT]
 *
 * Lets another tool choose the calls, and holds the system to the model just as `prestate run`
 * does.
 *
 * Without a port, it prints a line for each operation: how many values each parameter has, or 0 for
 * an object. With one, it reads a run a line, as in [[2, 0, 7], [1]]: a call is the number of its
 * operation and those of its arguments, objects being counted round among the live ones. A call
 * that no test may make is left out. At the first failure it prints the runs and the calls so far.
 */
#include "base/doc_json.h"
#include "frontend/load.h"
#include "testgen/conform/runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEAST_RUNS = 100, MOST_CALLS = 5000, REPLY_SECONDS = 20 };

static void print_operations(const Model *model)
{
    for (size_t i = 0; i < model->operations.count; i++) {
        const Locals *params = &model->operations.items[i].params;
        for (size_t k = 0; k < params->count; k++)
            printf("%zu ", params->items[k]->arguments.count);
        puts("");
    }
}

static Value argument_at(Arena *arena, const Model *model, State state, const Local *param,
                         size_t number)
{
    Values values = param->arguments;
    for (Index slot = 0; param->type->kind == TYPE_OBJECT && slot < model->slot_classes.count;
         slot++)
        if (slot_is_live(model, state, slot) &&
            class_is_a(model, model->slot_classes.items[slot], param->type->class))
            VEC_PUSH(arena, &values, value_object(slot));
    return values.count > 0 ? values.items[number % values.count] : NULL_VALUE;
}

static Test test_of_run(Arena *arena, const Model *model, const Doc *run)
{
    Interpreter *interp = interp_new(arena, model);
    Test test = {"run", NO_INDEX, .start = interp_reset(interp, arena).state,
                 .checked = ARENA_ARRAY(arena, bool, doc_count(run))};
    for (size_t i = 0; i < doc_count(run); i++) {
        const Doc *numbers = doc_item(run, i);
        const State state = test_state_before(&test, test.steps.count);
        const Index operation = (Index)doc_item(numbers, 0)->integer;
        const Locals *params = &model->operations.items[operation].params;
        Value *arguments = ARENA_ARRAY(arena, Value, params->count);
        for (size_t k = 0; k < params->count; k++)
            arguments[k] = argument_at(arena, model, state, params->items[k],
                                       (size_t)doc_item(numbers, k + 1)->integer);
        const Call call = {operation, arguments};
        const Step step = {call, interp_call(interp, arena, state, &call)};
        if (step.outcome.kind == OUTCOME_TAKEN ||
            (step.outcome.kind == OUTCOME_NOT_ENABLED && !step.outcome.is_undefined))
            VEC_PUSH(arena, &test.steps, step);
    }
    return test;
}

static void play_runs(Runner *runner, const Model *model, Diagnostics *diag)
{
    Arena *scratch = arena_new(runner->arena);
    char *line = NULL;
    size_t room = 0;
    for (size_t runs = 1, calls = 0;
         (runs <= LEAST_RUNS || calls < MOST_CALLS) && getline(&line, &room, stdin) > 0; runs++) {
        arena_clear(scratch);
        const Doc *run = doc_from_json(scratch, source_from_string(scratch, "run", line), diag);
        const Test test = test_of_run(scratch, model, run);
        const TestVerdict verdict = runner_play(runner, scratch, model, &test);
        calls += verdict.step;
        if (verdict.trouble.kind != TROUBLE_NONE) {
            printf("%zu %zu\n", runs, calls);
            break;
        }
    }
    free(line);
}

int main(int argc, char **argv)
{
    Runtime runtime;
    runtime_init(&runtime, NULL);
    Arena *arena = arena_new_root(&runtime);
    Diagnostics diag = diag_new(arena);
    const Source *source = argc > 1 ? source_read(arena, argv[1], NOWHERE, &diag) : NULL;
    const ModelFile *file =
        source ? model_file_read(arena, source, &(LoadOptions){0}, &diag) : NULL;
    if (!file)
        return EXIT_FAILURE;
    if (argc == 2) {
        print_operations(file->models.items[0]);
        return EXIT_SUCCESS;
    }
    const SystemOptions options = {
        .host = "127.0.0.1", .port = argv[2], .reply_seconds = REPLY_SECONDS};
    Budget budget = budget_unlimited(&runtime);
    Runner runner = {arena, live_system_new(arena, &options), &budget, {arena}};
    play_runs(&runner, file->models.items[0], &diag);
    live_system_stop(runner.system);
    return EXIT_SUCCESS;
}
