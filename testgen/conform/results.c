#include "testgen/conform/results.h"

#include "base/junit.h"
#include "frontend/semantics/documents.h"

enum { DIFFERENCES_SHOWN = 20, OMISSIONS_SHOWN = 12, CALLS_SHOWN = 30 };

size_t results_count_failed(const TestResults *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += result_has_failed(&results->items[i]);
    return count;
}

static size_t count_skipped(const TestResults *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++)
        count += results->items[i].verdict.was_cut;
    return count;
}

static const char *call_words(Arena *arena, const TestResult *result, size_t step)
{
    return describe_call(arena, result->model, &result->test->steps.items[step - 1].call);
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
    if (verdict->step == 0)
        return string_format(arena, "%s%sbefore the first call: %s", request ? request : "",
                             request ? ", " : "", verdict->trouble.message);
    return string_format(arena, "step %zu of %zu, %s%s%s: %s", verdict->step,
                         result->test->steps.count, request ? request : "",
                         request ? " after " : "", call_words(arena, result, verdict->step),
                         verdict->trouble.message);
}

static void list_calls(Text *out, const Model *model, const char *heading, const Steps *steps)
{
    text_format(out, "  %s %s:\n", heading, string_counted(out->arena, steps->count, "call"));
    for (size_t i = steps->count > CALLS_SHOWN ? steps->count - CALLS_SHOWN : 0; i < steps->count;
         i++)
        text_format(out, "  %4zu. %s\n", i + 1,
                    describe_call(out->arena, model, &steps->items[i].call));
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
    if (verdict->step > 1)
        text_format(out, "  last good step: %zu, %s\n", verdict->step - 1,
                    call_words(out->arena, result, verdict->step - 1));
    else if (verdict->step == 1)
        text_add(out, "  last good step: the reset\n");
    if (verdict->shrunk.count > 0)
        list_calls(out, result->model, "shrunk to", &verdict->shrunk);
    else if (verdict->step > 2)
        list_calls(out, result->model, "it takes",
                   &(Steps){result->test->steps.items, verdict->step, 0});
    text_format(out, "  repeat: %s\n", result->repeat);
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

void results_summarise(Text *out, const TestResults *results, const Omissions *omissions)
{
    list_not_compared(out, "the system left it out", &omissions->parts);
    list_not_compared(out, "the model does not know it", &omissions->unknown);
    const size_t failed = results_count_failed(results);
    const size_t skipped = count_skipped(results);
    text_format(out, "%zu passed, %zu failed", results->count - failed - skipped, failed);
    if (skipped > 0)
        text_format(out, ", %zu not run to their end", skipped);
    text_add_char(out, '\n');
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
    doc_put_string(doc, "repeat", result->repeat);
    Doc *shrunk = verdict->shrunk.count > 0 ? doc_put_list(doc, "shrunk") : NULL;
    for (size_t i = 0; i < verdict->shrunk.count; i++)
        doc_push(shrunk,
                 step_doc(doc->arena, result->model, &verdict->shrunk.items[i], HIDDEN_LEFT_OUT));
}

void results_to_doc(Doc *into, const TestResults *results, const Omissions *omissions)
{
    const size_t failed = results_count_failed(results);
    doc_put_count(into, "passed", results->count - failed - count_skipped(results));
    doc_put_count(into, "failed", failed);
    doc_put_count(into, "skipped", count_skipped(results));
    const StringVec parts = first_of(into->arena, &omissions->parts, SIZE_MAX);
    doc_put(into, "not_compared", doc_strings(into->arena, &parts));
    const StringVec unknown = first_of(into->arena, &omissions->unknown, SIZE_MAX);
    doc_put(into, "unknown_keys", doc_strings(into->arena, &unknown));
    Doc *tests = doc_put_list(into, "tests");
    for (size_t i = 0; i < results->count; i++) {
        const TestResult *result = &results->items[i];
        Doc *test = doc_push(tests, doc_map(into->arena));
        doc_put_string(test, "name", result->name);
        doc_put_string(test, "status",
                       result_has_failed(result) ? "failed"
                       : result->verdict.was_cut ? "skipped"
                                                 : "passed");
        if (result_has_failed(result))
            add_failure(test, result);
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
        } else if (result->verdict.was_cut) {
            written.status = JUNIT_SKIPPED;
            written.message = "a limit was reached";
        }
        VEC_PUSH(out->arena, &cases, written);
    }
    junit_write(out, name, &cases);
}
