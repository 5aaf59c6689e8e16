/* A PICT model, with seed rows in the file "rows". If there is a file "dialect", its first three
 * characters are the separators and the prefix, and letter case matters. */
#include "testgen/combine/pict/read.h"
#include "testgen/combine/pict/table.h"
#include "tests/fuzz/harness.h"

static PictDialect dialect_of(Fuzzing *fuzzing)
{
    const Source *source = fuzz_source(fuzzing, "dialect");
    if (!source || source->length < 3)
        return PICT_DEFAULT_DIALECT;
    return (PictDialect){source->text[0], source->text[1], source->text[2], true};
}

static void cover(Fuzzing *fuzzing, const PictModel *model)
{
    const CombineResult result = combine_cover(
        fuzzing->arena, &model->core, (CombineOptions){2, .effort = 1000}, fuzzing->budget);
    fuzz_demand(fuzzing, result.status != COMBINE_BROKEN, "an array passes its own check");
    if (result.status != COMBINE_DONE)
        pict_explain_status(model, &result, fuzzing->budget->reached, fuzzing->diag);
    Text text = text_new(fuzzing->arena);
    pict_write_table(&text, model, &result.rows);
}

void fuzz_pict(Fuzzing *fuzzing)
{
    const Source *source = fuzz_source(fuzzing, "main");
    if (!source)
        return;
    PictModel *model = pict_read(fuzzing->arena, source, dialect_of(fuzzing), fuzzing->diag);
    fuzz_demand(fuzzing, model || fuzzing->diag->error_count > 0, "a refusal has a message");
    if (!model)
        return;
    const Source *rows = fuzz_source(fuzzing, "rows");
    PictTable table = {0};
    if (rows && pict_read_table(model, rows, &table, fuzzing->diag))
        model->core.seeds = table.rows;
    cover(fuzzing, model);
}
