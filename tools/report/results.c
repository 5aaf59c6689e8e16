#include "tools/report/results.h"

#include "base/doc_json.h"
#include "base/doc_read.h"

static ReportedResult read_result(const Doc *test, Diagnostics *diag)
{
    const char *status = doc_get_string(test, "status");
    const Doc *step = doc_get(test, "step");
    const bool was_run = status && !string_equal(status, "skipped");
    return (ReportedResult){
        !was_run                         ? RESULT_NOT_RUN
        : string_equal(status, "passed") ? RESULT_PASSED
                                         : RESULT_FAILED,
        doc_is_blank(step) ? 0 : (size_t)doc_read_integer(diag, step, 0, INT32_MAX, 0),
        doc_get_string(test, "message"),
        doc_read_texts(diag, doc_get(test, "details"), "'details'")};
}

const ReportedResult *test_results_read(Arena *arena, const Suite *suite, const Source *source,
                                        Diagnostics *diag)
{
    const Doc *run = doc_from_json(arena, source, diag);
    if (!run)
        return NULL;
    const Doc *tests = doc_get(run, "tests");
    if (!tests || tests->kind != DOC_LIST || !doc_get(run, "passed")) {
        diag_error(diag, (Position){source}, "these are not the results of a run");
        diag_hint(diag, "give the output of 'prestate run --json'");
        return NULL;
    }
    Interner names = {0};
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(arena, &names, suite->tests.items[i].name);
    ReportedResult *results = ARENA_ARRAY(arena, ReportedResult, suite->tests.count);
    size_t strangers = 0;
    for (size_t i = 0; i < doc_count(tests); i++) {
        const char *name = doc_get_string(doc_item(tests, i), "name");
        const Index test = name ? intern_find_string(&names, name) : NO_INDEX;
        if (test != NO_INDEX)
            results[test] = read_result(doc_item(tests, i), diag);
        strangers += test == NO_INDEX;
    }
    if (strangers > 0) {
        diag_warning(diag, (Position){source}, "left out: the results of %s that the suite lacks",
                     string_counted(arena, strangers, "test"));
        diag_hint(diag, "give 'report' the same model and options as 'run'");
    }
    return results;
}
