/* An OpenAPI file, with those that it refers to. */
#include "frontend/import/openapi/openapi.h"
#include "frontend/load.h"
#include "tests/fuzz/harness.h"

void fuzz_openapi(Fuzzing *fuzzing)
{
    const Source *source = fuzz_source(fuzzing, "main");
    Text text = text_new(fuzzing->arena);
    if (!source || !openapi_write_model(&text, source, fuzzing->diag))
        return;
    const Source *written = source_from_string(fuzzing->arena, "written", text_string(&text));
    fuzz_demand(fuzzing, model_file_read(fuzzing->arena, written, NULL, fuzzing->diag) != NULL,
                "the model that is written can be read");
}
