/* What Prestate keeps beside "model" and reads again: its "failures", its "scenarios", and the
 * checksum of "main". */
#include "base/doc_json.h"
#include "base/generated.h"
#include "frontend/load.h"
#include "testgen/suite/generate.h"
#include "testgen/suite/kept_scenarios.h"
#include "testgen/suite/regressions.h"
#include "tests/fuzz/harness.h"

static void keep_scenarios(Fuzzing *fuzzing, const Suite *suite, const Source *source)
{
    Doc *given = doc_from_json(fuzzing->arena, source, fuzzing->diag);
    Doc *kept = scenarios_to_doc(fuzzing->arena, suite, 1);
    if (!kept || !given)
        return;
    /* Its basis is a hash, which no mutation would hit. */
    Doc *own = doc_map(fuzzing->arena);
    doc_put_string(own, "model", doc_get_string(kept, "model"));
    doc_put_string(own, "basis", doc_get_string(kept, "basis"));
    doc_put(own, "scenarios", given);
    suite_with_kept_scenarios(fuzzing->arena, suite, own, 1);
}

void fuzz_stored(Fuzzing *fuzzing)
{
    Arena *arena = fuzzing->arena;
    if (fuzz_path(fuzzing, "main"))
        generated_origin(arena, fuzz_path(fuzzing, "main"));
    const Source *source = fuzz_source(fuzzing, "model");
    const ModelFile *file = source ? model_file_read(arena, source, NULL, fuzzing->diag) : NULL;
    if (!file)
        return;
    const Source *scenarios = fuzz_source(fuzzing, "scenarios");
    const SuiteOptions options = {
        criteria_named(arena, scenarios ? "scenarios" : "none", false, fuzzing->diag), .seed = 1,
        .reach = reach_defaults(arena)};
    const Suite *suite =
        suite_generate(arena, file->models.items[0], &options, fuzzing->budget, fuzzing->diag);
    if (suite && scenarios)
        keep_scenarios(fuzzing, suite, scenarios);
    const char *failures = fuzz_path(fuzzing, "failures");
    const Doc *store = failures ? regressions_read(arena, failures, fuzzing->diag) : NULL;
    if (suite && store)
        suite_with_regressions(arena, suite, store, fuzzing->diag);
}
