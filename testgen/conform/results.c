#include "testgen/conform/results.h"

#include "base/junit.h"
#include "frontend/semantics/documents.h"
#include "testgen/suite/summary.h"

enum { DIFFERENCES_SHOWN = 20, OMISSIONS_SHOWN = 12, TESTS_SHOWN = 4 };

size_t results_count_failed(const TestResults *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += result_has_failed(&results->items[i]);
    return count;
}

size_t results_count_unknown(const TestResults *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += results->items[i].verdict.doubt != NULL;
    return count;
}

static StringVec targets_not_seen(Arena *arena, const TestResults *results)
{
    StringVec names = {0};
    for (size_t i = 0; i < results->count; i++)
        VEC_APPEND(arena, &names, &results->items[i].verdict.not_seen);
    return names;
}

static size_t count_skipped(const TestResults *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += results->items[i].verdict.was_cut || results->items[i].verdict.doubt;
    return count;
}

static const char *call_words(Arena *arena, const TestResult *result, size_t step)
{
    const Calls *sent = &result->verdict.sent;
    return describe_call(arena, result->model,
                         step <= sent->count ? &sent->items[step - 1]
                                             : &result->test->steps.items[step - 1].call);
}

/* The request that got no proper reply, unless that was the call itself. */
static const char *other_request(const Trouble *trouble)
{
    return trouble->request && !string_equal(trouble->request, "call") ? trouble->request : NULL;
}

static const char *headline(Arena *arena, const TestResult *result)
{
    const TestVerdict *verdict = &result->verdict;
    const char *request = other_request(&verdict->trouble);
    if (result->test->racers > 0)
        return verdict->trouble.message;
    if (verdict->step == 0)
        return string_format(arena, "%s%sbefore the first call: %s", request ? request : "",
                             request ? ", " : "", verdict->trouble.message);
    return string_format(arena, "step %zu of %zu, %s%s%s: %s", verdict->step,
                         result->test->steps.count, request ? request : "",
                         request ? " after " : "", call_words(arena, result, verdict->step),
                         verdict->trouble.message);
}

void result_describe_failure(Text *out, const TestResult *result)
{
    const TestVerdict *verdict = &result->verdict;
    const StringVec *details = &verdict->trouble.details;
    text_format(out, "FAILED %s\n  %s\n", result->name, headline(out->arena, result));
    for (size_t i = 0; i < details->count && i < DIFFERENCES_SHOWN; i++)
        text_format(out, "    %s\n", details->items[i]);
    if (details->count > DIFFERENCES_SHOWN)
        text_format(out, "    and %zu more\n", details->count - DIFFERENCES_SHOWN);
    for (size_t i = 0; i < verdict->trouble.story.count; i++)
        text_format(out, "  %s\n", verdict->trouble.story.items[i]);
    if (verdict->step > 1 && result->test->racers == 0)
        text_format(out, "  last good step: %zu, %s\n", verdict->step - 1,
                    call_words(out->arena, result, verdict->step - 1));
    else if (verdict->step == 1)
        text_add(out, "  last good step: the reset\n");
    counterexample_describe(out, &result->cause->example, verdict->step);
    text_format(out, "  repeat: %s\n", result->repeat);
}

static StringVec tests_failed_by(Arena *arena, const TestResults *results, const Cause *cause)
{
    StringVec names = {0};
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].cause == cause)
            VEC_PUSH(arena, &names, results->items[i].name);
    return names;
}

void results_list_causes(Text *out, const TestResults *results, const Causes *causes)
{
    size_t failures = 0;
    for (size_t i = 0; i < causes->list.count; i++)
        failures += causes->list.items[i]->count;
    if (failures == causes->list.count)
        return;
    text_format(out, "%zu failures seem to have %s:\n", failures,
                string_counted(out->arena, causes->list.count, "cause"));
    for (size_t i = 0; i < causes->list.count; i++) {
        const Cause *cause = causes->list.items[i];
        StringVec names = tests_failed_by(out->arena, results, cause);
        names.count = MIN(names.count, TESTS_SHOWN);
        text_format(out, "  %s\n    in %s", cause->symptom, string_join(out->arena, &names, ", "));
        if (cause->count > names.count)
            text_format(out, " and %zu more", cause->count - names.count);
        text_add_char(out, '\n');
    }
}

static StringVec first_of(Arena *arena, const Interner *parts, size_t most)
{
    StringVec first = {0};
    for (Index i = 0; i < parts->keys.count && i < most; i++)
        VEC_PUSH(arena, &first, intern_string_at(parts, i));
    return first;
}

static void list_not_compared(Text *out, const char *reason, const Interner *parts)
{
    const StringVec shown = first_of(out->arena, parts, OMISSIONS_SHOWN);
    if (shown.count > 0)
        text_format(out, "Not compared, because %s: %s%s.\n", reason,
                    string_join(out->arena, &shown, ", "),
                    shown.count < parts->keys.count ? ", and more" : "");
}

void omissions_describe(Text *out, const Omissions *omissions)
{
    list_not_compared(out, "the system left it out", &omissions->parts);
    list_not_compared(out, "the model does not know it", &omissions->unknown);
}

void omissions_to_doc(Doc *into, const Omissions *omissions)
{
    const StringVec parts = first_of(into->arena, &omissions->parts, SIZE_MAX);
    doc_put(into, "not_compared", doc_strings(into->arena, &parts));
    const StringVec unknown = first_of(into->arena, &omissions->unknown, SIZE_MAX);
    doc_put(into, "unknown_keys", doc_strings(into->arena, &unknown));
}

static void list_what_is_open(Text *out, const TestResults *results)
{
    StringVec names = targets_not_seen(out->arena, results);
    const size_t count = names.count;
    names.count = MIN(count, OMISSIONS_SHOWN);
    if (count > 0)
        text_format(out, "Not seen, so not covered: %s%s.\n", string_join(out->arena, &names, "; "),
                    count > names.count
                        ? string_format(out->arena, "; and %zu more", count - names.count)
                        : "");
    for (size_t i = 0, shown = 0; i < results->count && shown < TESTS_SHOWN; i++) {
        const TestResult *result = &results->items[i];
        if (result->verdict.doubt)
            text_format(out, "UNKNOWN %s, at step %zu: %s\n", result->name, result->verdict.step,
                        result->verdict.doubt);
        shown += result->verdict.doubt != NULL;
    }
}

void results_summarise(Text *out, const TestResults *results, const Omissions *omissions)
{
    list_what_is_open(out, results);
    omissions_describe(out, omissions);
    const size_t failed = results_count_failed(results);
    const size_t skipped = count_skipped(results);
    text_format(out, "%zu passed, %zu failed", results->count - failed - skipped, failed);
    if (skipped > 0)
        text_format(out, ", %zu not run to their end", skipped);
    text_add_char(out, '\n');
}

static Doc *steps_doc(Arena *arena, const Counterexample *example)
{
    const Steps *steps = &example->test.steps;
    Doc *list = doc_list(arena);
    for (size_t i = 0; i < steps->count; i++)
        doc_push(list, step_doc(arena, example->model, &steps->items[i], HIDDEN_LEFT_OUT));
    return list;
}

static void add_failure(Doc *doc, const TestResult *result)
{
    static const char *const causes[] = {[TROUBLE_MISMATCH] = "mismatch",
                                         [TROUBLE_GARBLED] = "garbled",
                                         [TROUBLE_HANG] = "hang",
                                         [TROUBLE_LOST] = "lost",
                                         [TROUBLE_UNAVAILABLE] = "unavailable"};
    const TestVerdict *verdict = &result->verdict;
    doc_put_count(doc, "step", verdict->step);
    doc_put_string(doc, "cause", causes[verdict->trouble.kind]);
    if (verdict->trouble.request)
        doc_put_string(doc, "request", verdict->trouble.request);
    doc_put_string(doc, "message", headline(doc->arena, result));
    doc_put(doc, "details", doc_strings(doc->arena, &verdict->trouble.details));
    doc_put_unless_empty(doc, "story", doc_strings(doc->arena, &verdict->trouble.story));
    doc_put_string(doc, "repeat", result->repeat);
    const Counterexample *example = &result->cause->example;
    if (example->test.steps.count < verdict->step)
        doc_put(doc, "shrunk", steps_doc(doc->arena, example));
}

void causes_to_doc(Doc *into, const TestResults *results, const Causes *causes)
{
    Arena *arena = into->arena;
    Doc *list = doc_put_list(into, "causes");
    for (size_t i = 0; i < causes->list.count; i++) {
        const Cause *cause = causes->list.items[i];
        const StringVec tests = tests_failed_by(arena, results, cause);
        Doc *doc = doc_push(list, doc_map(arena));
        doc_put_string(doc, "symptom", cause->symptom);
        doc_put_count(doc, "failures", cause->count);
        doc_put(doc, "tests", doc_strings(arena, &tests));
        doc_put(doc, "example", steps_doc(arena, &cause->example));
        test_put_racers(doc, &cause->example.test);
        doc_put(doc, "details", doc_strings(arena, &cause->example.trouble.details));
        doc_put_unless_empty(doc, "requests",
                             doc_strings(arena, &cause->example.trouble.transcript));
        doc_put_bool(doc, "minimal", cause->example.shrunk == SHRUNK_FULLY);
    }
}

void results_to_doc(Doc *into, const TestResults *results, const Omissions *omissions)
{
    const size_t failed = results_count_failed(results);
    doc_put_count(into, "passed", results->count - failed - count_skipped(results));
    doc_put_count(into, "failed", failed);
    doc_put_count(into, "skipped", count_skipped(results));
    omissions_to_doc(into, omissions);
    const StringVec not_seen = targets_not_seen(into->arena, results);
    if (results->count > 0 && model_is_open(results->items[0].model))
        doc_put(into, "not_seen", doc_strings(into->arena, &not_seen));
    Doc *tests = doc_put_list(into, "tests");
    for (size_t i = 0; i < results->count; i++) {
        const TestResult *result = &results->items[i];
        Doc *test = doc_push(tests, doc_map(into->arena));
        doc_put_string(test, "name", result->name);
        doc_put_string(test, "status",
                       result_has_failed(result) ? "failed"
                       : result->verdict.doubt   ? "unknown"
                       : result->verdict.was_cut ? "skipped"
                                                 : "passed");
        if (result_has_failed(result))
            add_failure(test, result);
        if (result->verdict.doubt)
            doc_put_string(test, "message", result->verdict.doubt);
    }
}

void results_to_junit(Text *out, const char *name, const TestResults *results)
{
    JunitCases cases = {0};
    for (size_t i = 0; i < results->count; i++) {
        const TestResult *result = &results->items[i];
        JunitCase written = {result->test->name, result->model->name, .seconds = result->seconds};
        if (result_has_failed(result)) {
            Text details = text_new(out->arena);
            result_describe_failure(&details, result);
            written.status = JUNIT_FAILED;
            written.message = headline(out->arena, result);
            written.details = text_string(&details);
        } else if (result->verdict.was_cut || result->verdict.doubt) {
            written.status = JUNIT_SKIPPED;
            written.message = result->verdict.doubt ? result->verdict.doubt : "a limit was reached";
        }
        VEC_PUSH(out->arena, &cases, written);
    }
    junit_write(out, name, &cases);
}
