/* A model of any format, with the files that it names, and "start" for Henshin's start graph. Each
 * line of "calls" is a call, and "where" is an expression as for --where. */
#include "base/doc_yaml.h"
#include "frontend/export/pddl/compile.h"
#include "frontend/language/call_parse.h"
#include "frontend/language/language.h"
#include "frontend/load.h"
#include "frontend/semantics/describe.h"
#include "pddl/print.h"
#include "tests/fuzz/harness.h"

static void print_and_read_again(Fuzzing *fuzzing, const Model *model)
{
    Text text = text_new(fuzzing->arena);
    doc_to_yaml(&text, model->description);
    const Source *printed = source_from_string(fuzzing->arena, "printed", text_string(&text));
    fuzz_demand(fuzzing, model_file_read(fuzzing->arena, printed, NULL, fuzzing->diag) != NULL,
                "a printed model can be read");
}

static void play_calls(Fuzzing *fuzzing, const Model *model, Interpreter *interp, State state)
{
    Arena *arena = fuzzing->arena;
    const Source *source = fuzz_source(fuzzing, "calls");
    const StringVec lines = source ? string_split(arena, source->text, '\n') : (StringVec){0};
    for (size_t i = 0; i < lines.count; i++) {
        Call call;
        if (call_parse(arena, model, state, source_from_string(arena, "call", lines.items[i]),
                       &call, fuzzing->diag)) {
            describe_call(arena, model, &call);
            state = interp_call(interp, arena, state, &call).state;
        }
    }
}

static void compile(Fuzzing *fuzzing, const Model *model, State start)
{
    const Source *source = fuzz_source(fuzzing, "where");
    const Expr *where = NULL;
    if (source)
        where = model_read_expression(model, source, &type_bool, fuzzing->diag);
    else if (model->goals.count > 0)
        where = model->goals.items[0].condition;
    const Goal goal = goal_new(GOAL_STATE, "goal", NO_INDEX, where);
    const CompileRequest request = {start, &goal, where ? 1 : 0};
    const Compiled *compiled =
        compile_model(fuzzing->arena, model, &request, fuzzing->budget, fuzzing->diag);
    Text text = text_new(fuzzing->arena);
    if (compiled)
        pddl_print_domain(&text, compiled->task);
}

static void use(Fuzzing *fuzzing, const Model *model)
{
    print_and_read_again(fuzzing, model);
    Interpreter *interp = interp_new(fuzzing->arena, model);
    Outcome reset;
    if (!interp_start(interp, fuzzing->arena, &reset, fuzzing->diag))
        return;
    play_calls(fuzzing, model, interp, reset.state);
    compile(fuzzing, model, reset.state);
}

void fuzz_model(Fuzzing *fuzzing)
{
    const Source *source = fuzz_source(fuzzing, "main");
    if (!source)
        return;
    const LoadOptions options = {.start = fuzz_path(fuzzing, "start")};
    const ModelFile *file = model_file_read(fuzzing->arena, source, &options, fuzzing->diag);
    fuzz_demand(fuzzing, file || fuzzing->diag->error_count > 0, "a refusal has a message");
    for (size_t i = 0; file && i < file->models.count; i++)
        use(fuzzing, file->models.items[i]);
    fuzz_demand(fuzzing, fuzzing->diag->worst != DIAG_FAILURE, "no self-check fails");
}
