#include "testgen/suite/kept_scenarios.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/hash.h"
#include "testgen/suite/regressions.h"
#include "testgen/walk/growth.h"

typedef VEC(Steps) Walks;

/* The places of the scenarios among the tests. Words do not say what an open system chose. */
static IndexVec scenario_tests(Arena *arena, const Suite *suite)
{
    IndexVec places = {0};
    for (Index i = 0; i < suite->tests.count && !model_is_open(suite->model); i++) {
        const Test *test = &suite->tests.items[i];
        if (test->purpose != NO_INDEX && suite->targets.items[test->purpose].is_scenario &&
            !test->is_artificial)
            VEC_PUSH(arena, &places, i);
    }
    return places;
}

static const char *basis_of(Arena *arena, const Model *model, uint64_t seed)
{
    Text text = text_new(arena);
    text_format(&text, "%zu", model_capacity(model));
    for (const char *const *key = WORDS("types", "classes"); *key; key++)
        if (doc_get(model->description, *key))
            doc_to_json(&text, doc_get(model->description, *key), JSON_ONE_LINE);
    return string_format(
        arena, "%08x",
        (unsigned)(hash_mix(seed, hash_bytes(text.bytes, text.length)) & UINT32_MAX));
}

static Doc *words_of(Arena *arena, const Model *model, const Steps *steps)
{
    Doc *calls = doc_list(arena);
    for (size_t i = 0; i < steps->count; i++)
        doc_push(calls,
                 doc_string(arena, describe_call_with_names(arena, model, &steps->items[i].call)));
    return calls;
}

Doc *scenarios_to_doc(Arena *arena, const Suite *suite, uint64_t seed)
{
    const IndexVec places = scenario_tests(arena, suite);
    Doc *doc = doc_map(arena);
    doc_put_string(doc, "model", suite->model->name);
    doc_put_string(doc, "basis", basis_of(arena, suite->model, seed));
    Doc *scenarios = doc_put_list(doc, "scenarios");
    for (size_t i = 0; i < places.count; i++)
        doc_push(scenarios,
                 words_of(arena, suite->model, &suite->tests.items[places.items[i]].steps));
    return places.count > 0 ? doc : NULL;
}

/* Without the calls that the model no longer allows; nothing if those are most of them. */
static Steps replayed(Arena *arena, const Suite *suite, Interpreter *interp, const Doc *calls)
{
    Steps steps = {0};
    for (size_t i = 0; i < doc_count(calls); i++) {
        const char *words = doc_text(doc_item(calls, i));
        const State state = steps.count > 0 ? VEC_LAST(&steps).outcome.state : suite->reset.state;
        const Steps next = steps_from_words(arena, suite->model, interp, state,
                                            &(StringVec){&words, words != NULL, 0});
        VEC_APPEND(arena, &steps, &next);
    }
    return 2 * steps.count > doc_count(calls) ? steps : (Steps){0};
}

/* Whether any of its ways of ending a call is new to `seen`. */
static bool note_ways(Arena *arena, Interner *seen, const Steps *steps)
{
    bool has_news = false;
    for (size_t i = 0; i < steps->count; i++) {
        const Outcome *outcome = &steps->items[i].outcome;
        for (size_t k = 0; outcome->kind == OUTCOME_TAKEN && k <= outcome->fired.count; k++) {
            const Index way[] = {steps->items[i].call.operation, outcome->taken,
                                 k > 0 ? outcome->fired.items[k - 1] : NO_INDEX};
            has_news |= intern_bytes(arena, seen, way, sizeof way).is_new;
        }
    }
    return has_news;
}

static Walks merged(Arena *arena, const Suite *suite, const IndexVec *places, const Doc *scenarios)
{
    Interpreter *interp = interp_new(arena, suite->model);
    Interner seen = {0};
    Walks walks = {0};
    for (size_t i = 0; i < doc_count(scenarios) || i < places->count; i++) {
        const Steps fresh =
            i < places->count ? suite->tests.items[places->items[i]].steps : (Steps){0};
        const bool is_same =
            doc_equal(words_of(arena, suite->model, &fresh), doc_item(scenarios, i));
        const Steps old = is_same ? fresh : replayed(arena, suite, interp, doc_item(scenarios, i));
        if (old.count + fresh.count == 0)
            continue;
        VEC_PUSH(arena, &walks, old.count > 0 ? old : fresh);
        note_ways(arena, &seen, &VEC_LAST(&walks));
    }
    for (size_t i = 0; i < places->count; i++)
        if (note_ways(arena, &seen, &suite->tests.items[places->items[i]].steps))
            VEC_PUSH(arena, &walks, suite->tests.items[places->items[i]].steps);
    return walks;
}

/* A further scenario, like the test at that place. Gives its own place. */
static Index add_scenario(Arena *arena, Suite *suite, Index like, size_t number)
{
    Test test = suite->tests.items[like];
    Target target = suite->targets.items[test.purpose];
    Interner taken = {0};
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(arena, &taken, suite->tests.items[i].name);
    test.name = string_copy(
        arena, intern_fresh_name(arena, &taken, string_format(arena, "scenario_%zu", number), "_"));
    test.purpose = (Index)suite->targets.count;
    test.targets = (IndexVec){0};
    VEC_PUSH(arena, &test.targets, test.purpose);
    target.name = string_format(arena, "scenario %zu", number);
    target.test = (Index)suite->tests.count;
    VEC_PUSH(arena, &suite->targets, target);
    VEC_PUSH(arena, &suite->tests, test);
    return target.test;
}

static bool has_outgrown(const Suite *suite, const IndexVec *places, const Walks *walks)
{
    size_t fresh_calls = 0;
    size_t calls = 0;
    for (size_t i = 0; i < walks->count; i++) {
        fresh_calls += i < places->count ? suite->tests.items[places->items[i]].steps.count : 0;
        calls += walks->items[i].count;
    }
    return calls > 2 * fresh_calls;
}

static bool is_text(const Doc *doc, const char *text)
{
    return doc_text(doc) && string_equal(doc_text(doc), text);
}

const Suite *suite_with_kept_scenarios(Arena *arena, const Suite *suite, const Doc *kept,
                                       uint64_t seed)
{
    const IndexVec places = scenario_tests(arena, suite);
    if (places.count == 0 || !is_text(doc_get(kept, "model"), suite->model->name) ||
        !is_text(doc_get(kept, "basis"), basis_of(arena, suite->model, seed)))
        return suite;
    const Walks walks = merged(arena, suite, &places, doc_get(kept, "scenarios"));
    if (has_outgrown(suite, &places, &walks)) /* after many edits, it is time to start afresh */
        return suite;
    Suite *whole = ARENA_COPY(arena, Suite, suite, 1);
    VEC_DETACH(arena, &whole->tests);
    VEC_DETACH(arena, &whole->targets);
    for (size_t i = 0; i < walks.count; i++) {
        const Index place =
            i < places.count ? places.items[i] : add_scenario(arena, whole, places.items[0], i + 1);
        Test *test = &whole->tests.items[place];
        test->steps = walks.items[i];
        test->checked = test_of_steps(arena, test->name, test->start, test->steps).checked;
    }
    return whole;
}
