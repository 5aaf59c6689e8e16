/* "main" is a recorded trace of "model". */
#include "frontend/load.h"
#include "testgen/conform/trace/replay.h"
#include "tests/fuzz/harness.h"
#include "tools/draw/timeline_svg.h"

void fuzz_trace(Fuzzing *fuzzing)
{
    Arena *arena = fuzzing->arena;
    const Source *source = fuzz_source(fuzzing, "model");
    const ModelFile *file = source ? model_file_read(arena, source, NULL, fuzzing->diag) : NULL;
    const char *path = fuzz_path(fuzzing, "main");
    Outcome reset;
    if (!file || !path ||
        !interp_start(interp_new(arena, file->models.items[0]), arena, &reset, fuzzing->diag))
        return;
    const Model *model = file->models.items[0];
    ReplayResult result;
    if (!replay_file(arena, model, path, 0, fuzzing->budget, &result, fuzzing->diag))
        return;
    fuzz_demand(fuzzing, result.verdict == TRACE_CONFORMS || (result.line > 0 && result.reason),
                "a trace that does not conform has a line and a reason");
    if (result.breach) {
        const Timeline timeline = timeline_of(arena, model, result.breach, "line");
        Text text = timeline_svg(arena, &timeline, result.reason, &result.differences);
        timeline_describe(&text, &timeline);
    }
}
