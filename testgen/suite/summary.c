#include "testgen/suite/summary.h"

#include "frontend/semantics/bounds.h"
#include "frontend/semantics/documents.h"

enum { MOST_LISTED = 50 };

SuiteCounts suites_count(const Suites *suites)
{
    SuiteCounts all = {0};
    for (size_t i = 0; i < suites->count; i++) {
        const SuiteCounts counts = suite_count(suites->items[i]);
        all.covered += counts.covered;
        all.unreachable += counts.unreachable;
        all.unknown += counts.unknown;
        all.declared_unreachable += counts.declared_unreachable;
        all.declared_unknown += counts.declared_unknown;
        all.steps += counts.steps;
    }
    return all;
}

const char *name_among(Arena *arena, const Suites *suites, const Suite *suite, const char *name)
{
    return suites->count > 1 ? string_format(arena, "%s/%s", suite->model->name, name) : name;
}

void test_put_racers(Doc *into, const Test *test)
{
    Doc *racers = doc_list(into->arena);
    for (size_t i = 1; i <= test->racers; i++)
        doc_push(racers, doc_integer(into->arena, (int64_t)(test->preamble_length + i)));
    doc_put_unless_empty(into, "at_once", racers);
}

static Doc *test_doc(Arena *arena, const Suites *suites, const Suite *suite, const Test *test)
{
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "name", name_among(arena, suites, suite, test->name));
    if (suites->count > 1)
        doc_put_string(doc, "machine", suite->model->name);
    if (test->purpose != NO_INDEX) {
        doc_put_string(doc, "purpose",
                       name_among(arena, suites, suite, suite->targets.items[test->purpose].name));
        doc_put_bool(doc, "shortest", test->shortest);
    }
    if (test->is_artificial)
        doc_put(doc, "set", state_doc(arena, suite->model, test->start, HIDDEN_INCLUDED));
    test_put_racers(doc, test);
    Doc *steps = doc_put_list(doc, "steps");
    for (size_t i = 0; i < test->steps.count; i++)
        doc_push(steps, step_doc(arena, test_model(test, suite->model), &test->steps.items[i],
                                 HIDDEN_LEFT_OUT));
    return doc;
}

static Doc *target_doc(Arena *arena, const Suites *suites, const Suite *suite, const Target *target)
{
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "name", name_among(arena, suites, suite, target->name));
    doc_put_string(doc, "criterion", target->criterion);
    doc_put_string(doc, "status", target_status_name(target->status));
    if (target->test != NO_INDEX)
        doc_put_string(doc, "test",
                       name_among(arena, suites, suite, suite->tests.items[target->test].name));
    if (target->position.line > 0)
        doc_put_integer(doc, "line", target->position.line);
    if (target->why.count > 0)
        doc_put(doc, "why", doc_strings(arena, &target->why));
    return doc;
}

void suites_to_doc(Doc *into, const Suites *suites)
{
    Arena *arena = into->arena;
    Doc *tests = doc_put_list(into, "tests");
    Doc *targets = doc_put_list(into, "targets");
    Doc *bounds = doc_put_list(into, "bounds");
    Doc *undecided = doc_put_list(into, "undecided_mutants");
    size_t least_steps = 0;
    for (size_t s = 0; s < suites->count; s++) {
        const Suite *suite = suites->items[s];
        for (size_t i = 0; i < suite->tests.count; i++)
            doc_push(tests, test_doc(arena, suites, suite, &suite->tests.items[i]));
        for (size_t i = 0; i < suite->targets.count; i++)
            doc_push(targets, target_doc(arena, suites, suite, &suite->targets.items[i]));
        const StringVec own = describe_bounds_and_samples(arena, suite->model, SAMPLES_AS_CALLS);
        for (size_t i = 0; i < own.count; i++)
            doc_push(bounds, doc_string(arena, name_among(arena, suites, suite, own.items[i])));
        for (size_t i = 0; i < suite->undecided.count; i++)
            doc_push(undecided, doc_string(arena, name_among(arena, suites, suite,
                                                             suite->undecided.items[i])));
        least_steps += suite->least_steps;
    }
    const SuiteCounts counts = suites_count(suites);
    Doc *coverage = doc_put_map(into, "coverage");
    doc_put_count(coverage, "covered", counts.covered);
    doc_put_count(coverage, "unreachable", counts.unreachable);
    doc_put_count(coverage, "unknown", counts.unknown);
    doc_put_real(coverage, "percent", suite_percent_covered(counts));
    doc_put_count(into, "steps", counts.steps);
    if (least_steps > 0)
        doc_put_count(into, "lower_bound", least_steps);
    if (suites->count > 0 && suites->items[0]->audit)
        audit_to_doc(into, suites->items[0]->audit);
}

void suite_list_tests(Text *out, const Suite *suite)
{
    Arena *scratch = arena_new(out->arena);
    for (size_t i = 0; i < suite->tests.count; i++) {
        const Test *test = &suite->tests.items[i];
        const bool is_proved =
            test->purpose == NO_INDEX || test->shortest || test->is_artificial || test->racers > 0;
        arena_clear(scratch);
        text_format(out, "%s%s\n", test->name, is_proved ? "" : " (not proved shortest)");
        if (test->is_artificial) {
            const StringVec facts =
                describe_state(scratch, suite->model, test->start, HIDDEN_INCLUDED);
            text_format(out, "  set  %s\n", string_join(scratch, &facts, "; "));
        }
        for (size_t k = 0; k < test->steps.count; k++) {
            const Step *step = &test->steps.items[k];
            const Model *model = test_model(test, suite->model);
            const char *outcome = describe_outcome(scratch, model, &step->outcome);
            if (model_is_open(model))
                text_format(out, "%4zu.  %s%s\n", k + 1, test_step_races(test, k) ? "|| " : "",
                            describe_step(scratch, model, step));
            else
                text_format(out, "%4zu.  %s%s%s%s\n", k + 1, test_step_races(test, k) ? "|| " : "",
                            describe_call(scratch, model, &step->call), *outcome ? ": " : "",
                            outcome);
        }
        text_add_char(out, '\n');
    }
    arena_destroy(scratch);
}

static void list_target(Text *out, const Suite *suite, const Target *target)
{
    text_format(out, "%-12s %s", target_status_name(target->status), target->name);
    if (target->test != NO_INDEX)
        text_format(out, "  (by %s)", suite->tests.items[target->test].name);
    else if (target->position.line > 0)
        text_format(out, "  (line %u)", target->position.line);
    text_add_char(out, '\n');
    for (size_t i = 0; i < target->why.count; i++)
        text_format(out, "%15s%s\n", "", target->why.items[i]);
}

static void list_criteria(Text *out, const Suite *suite)
{
    text_format(out, "%-18s %8s %12s %8s\n", "criterion", "covered", "unreachable", "unknown");
    for (size_t first = 0, end = 0; first < suite->targets.count; first = end) {
        const char *criterion = suite->targets.items[first].criterion;
        size_t counts[TARGET_UNREACHABLE + 1] = {0};
        for (; end < suite->targets.count && suite->targets.items[end].criterion == criterion;
             end++)
            counts[suite->targets.items[end].status]++;
        text_format(out, "%-18s %8zu %12zu %8zu\n", criterion, counts[TARGET_COVERED],
                    counts[TARGET_UNREACHABLE], counts[TARGET_UNKNOWN]);
    }
    text_add_char(out, '\n');
}

static void list_notable(Text *out, const Suite *suite, SuiteCounts counts)
{
    size_t notable = 0;
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        if ((target->status == TARGET_UNKNOWN ||
             (target->status == TARGET_UNREACHABLE && target->is_declared)) &&
            notable++ < MOST_LISTED)
            list_target(out, suite, target);
    }
    if (notable > MOST_LISTED)
        text_format(out, "%-12s and %zu more (--why-not lists them)\n", "", notable - MOST_LISTED);
    if (counts.unreachable > counts.declared_unreachable)
        text_format(out, "%-12s %s that the model rules out (--why-not explains them)\n",
                    "unreachable",
                    string_counted(out->arena, counts.unreachable - counts.declared_unreachable,
                                   "derived target"));
    if (suite->undecided.count > 0)
        text_format(out, "%-12s %s that may behave as the model does (--why-not tries harder)\n",
                    "undecided", string_counted(out->arena, suite->undecided.count, "mutant"));
}

static void list_targets(Text *out, const Suite *suite, Listing listing)
{
    for (size_t i = 0; i < suite->targets.count; i++)
        if (listing == LISTING_ALL || suite->targets.items[i].status != TARGET_COVERED)
            list_target(out, suite, &suite->targets.items[i]);
    for (size_t i = 0; i < suite->undecided.count; i++)
        text_format(out, "%-12s %s\n", "undecided", suite->undecided.items[i]);
}

void suite_summarise(Text *out, const Suite *suite, Listing listing)
{
    Arena *arena = out->arena;
    const SuiteCounts counts = suite_count(suite);
    if (suite->targets.count > 0)
        list_criteria(out, suite);
    const size_t length = out->length;
    if (listing == LISTING_NOTABLE)
        list_notable(out, suite, counts);
    else
        list_targets(out, suite, listing);
    const StringVec bounds = describe_bounds_and_samples(arena, suite->model, SAMPLES_AS_CALLS);
    if (bounds.count > 0)
        text_format(out, "Within these bounds and samples: %s.\n",
                    string_join(arena, &bounds, "; "));
    if (out->length > length)
        text_add_char(out, '\n');
    text_format(out, "%s: %s, %s", suite->model->name,
                string_counted(arena, suite->tests.count, "test"),
                string_counted(arena, counts.steps, "step"));
    if (suite->least_steps > 0)
        text_format(out, " (lower bound %zu)", suite->least_steps);
    text_format(out, "; %zu targets covered, %zu unreachable, %zu unknown\n", counts.covered,
                counts.unreachable, counts.unknown);
}
