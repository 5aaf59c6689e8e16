#include "testgen/suite/regressions.h"

#include "base/doc_json.h"
#include "base/doc_read.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/output.h"
#include "frontend/language/call_parse.h"
#include "frontend/semantics/clock.h"
#include "frontend/semantics/describe.h"
#include "testgen/suite/test_tree.h"
#include "testgen/walk/growth.h"

#include <string.h>

enum { STORE_FORMAT = 1, OPERATION_NAME_LENGTH = 40 };

const char *describe_call_with_names(Arena *arena, const Model *model, const Call *call)
{
    const Operation *operation = &model->operations.items[call->operation];
    Text out = text_new(arena);
    text_add(&out, operation->name);
    for (size_t i = 0; i < operation->params.count; i++)
        text_format(&out, "%s%s=%s", i == 0 ? "(" : ", ", operation->params.items[i]->name,
                    describe_value(arena, model, call->arguments[i]));
    text_add(&out, operation->params.count > 0 ? ")" : "");
    for (size_t i = 0; i < call->inputs.count; i++)
        text_format(&out, "%s%s", i == 0 ? " with " : ", ",
                    model->variables.items[call->inputs.items[i]].name);
    return text_string(&out);
}

static bool choose_alike(const Outcome *a, const Outcome *b)
{
    bool is_alike = a->taken == b->taken && a->chosen.count == b->chosen.count;
    for (size_t i = 0; is_alike && i < a->chosen.count; i++)
        is_alike = value_equal(a->chosen.items[i].value, b->chosen.items[i].value);
    return is_alike;
}

/* Later calls may pass back a value that the system invents, so a call says which it hopes for. */
static StringVec words_of_steps(Arena *arena, const Model *model, const Steps *steps)
{
    Interpreter *interp = interp_new(arena, model);
    StringVec calls = {0};
    for (size_t i = 0; i < steps->count; i++) {
        const Step *step = &steps->items[i];
        const char *words = describe_call_with_names(arena, model, &step->call);
        const State before =
            i == 0 ? interp_reset(interp, arena).state : steps->items[i - 1].outcome.state;
        const Outcomes all = step->outcome.guess == GUESS_NONE
                                 ? (Outcomes){0}
                                 : interp_step(interp, arena, before, &step->call);
        size_t which = 0;
        while (which < all.count && !choose_alike(&all.items[which], &step->outcome))
            which++;
        if (which > 0 && which < all.count)
            words = string_format(arena, "%s#%zu", words, which + 1);
        VEC_PUSH(arena, &calls, words);
    }
    return calls;
}

/* What the system did between the calls is not stored, so any of them may be in order. */
static Outcome outcome_hoped_for(Arena *arena, const Model *model, Interpreter *interp, State state,
                                 const Step *step)
{
    Steps passing = {0};
    if (step->call.operation == model->wait &&
        clock_let_pass(interp, arena, state, step->call.arguments[0].integer, &passing) &&
        passing.count > 0)
        return (Outcome){OUTCOME_TAKEN, VEC_LAST(&passing).outcome.state, 0, .cost = 1};
    return step->outcome.kind == OUTCOME_TAKEN ? step->outcome
                                               : (Outcome){OUTCOME_NOT_ENABLED, state, NO_INDEX};
}

Steps steps_from_words(Arena *arena, const Model *model, Interpreter *interp, State start,
                       const StringVec *calls)
{
    Diagnostics unheard = diag_new(arena);
    Steps steps = {0};
    for (size_t i = 0; i < calls->count; i++) {
        const State state = i == 0 ? start : VEC_LAST(&steps).outcome.state;
        const char *text = calls->items[i];
        const size_t number = call_cut_outcome_number(arena, model, &text);
        const Source *words = source_from_string(arena, "call", text);
        Step step;
        if (!call_parse(arena, model, state, words, &step.call, &unheard))
            break;
        const Outcomes all =
            number > 1 ? interp_step(interp, arena, state, &step.call) : (Outcomes){0};
        if (number > 1 && number <= all.count)
            step.call.picks = all.items[number - 1].picks;
        step.outcome = interp_call(interp, arena, state, &step.call);
        if (model_is_open(model))
            step.outcome = outcome_hoped_for(arena, model, interp, state, &step);
        else if (!step_is_playable(model, &step))
            break;
        VEC_PUSH(arena, &steps, step);
    }
    return steps;
}

Test test_of_steps(Arena *arena, const char *name, State start, Steps steps)
{
    bool *checked = ARENA_ARRAY(arena, bool, steps.count);
    for (size_t i = 0; i < steps.count; i++)
        checked[i] = true;
    return (Test){
        name, NO_INDEX, .start = start, .steps = steps, .checks_start = true, .checked = checked};
}

/* The file. */

const char *regressions_path(Arena *arena, const char *model_path)
{
    const int folder_length = (int)(path_file_name(model_path) - model_path);
    return string_format(arena, "%.*s%s.failures.json", folder_length, model_path,
                         path_stem(arena, model_path));
}

static void check_failure(const Doc *failure, Diagnostics *diag)
{
    static const char what[] = "a stored failure";
    if (!doc_check_keys(diag, failure, what, WORDS("name", "model", "calls", "range")))
        return;
    doc_read_text(diag, doc_require(diag, failure, "name", what), "'name'");
    doc_read_text(diag, doc_require(diag, failure, "model", what), "'model'");
    doc_read_texts(diag, doc_require(diag, failure, "calls", what), "'calls'");
    doc_read_texts(diag, doc_get(failure, "range"), "'range'");
}

Doc *regressions_read(Arena *arena, const char *path, Diagnostics *diag)
{
    static const char what[] = "a file of stored failures";
    if (!path_exists(path)) {
        Doc *store = doc_map(arena);
        doc_put_integer(store, "format", STORE_FORMAT);
        doc_put_list(store, "failures");
        return store;
    }
    const size_t errors_before = diag->error_count;
    const Source *source = source_read_own(arena, path, NOWHERE, diag);
    Doc *store = source ? doc_from_json(arena, source, diag) : NULL;
    if (!store || !doc_check_keys(diag, store, what, WORDS("format", "failures")))
        return NULL;
    doc_read_integer(diag, doc_get(store, "format"), STORE_FORMAT, STORE_FORMAT, STORE_FORMAT);
    const Doc *failures = doc_get(store, "failures");
    if (!failures || failures->kind != DOC_LIST) {
        diag_error(diag, (failures ? failures : store)->position, "%s needs a list 'failures'",
                   what);
        return NULL;
    }
    for (size_t i = 0; i < doc_count(failures); i++)
        check_failure(doc_item(failures, i), diag);
    return diag->error_count == errors_before ? store : NULL;
}

/* It depends on the calls alone, so that the same failure is stored once. */
static const char *name_of(Arena *arena, const Model *model, const Steps *steps,
                           const StringVec *calls)
{
    const char *all = string_format(arena, "%s: %s", model->name, string_join(arena, calls, "\n"));
    const char *operation = model->operations.items[VEC_LAST(steps).call.operation].name;
    return string_format(arena, "failure_%.*s_%08x", OPERATION_NAME_LENGTH,
                         string_slug(arena, operation, '_'),
                         (unsigned)(hash_bytes(all, strlen(all)) & UINT32_MAX));
}

const char *regressions_add(Arena *arena, const char *path, const Model *model, const Steps *steps,
                            const StringVec *ranges, Diagnostics *diag)
{
    Doc *store = regressions_read(arena, path, diag);
    if (!store)
        return NULL;
    const StringVec calls = words_of_steps(arena, model, steps);
    const char *name = name_of(arena, model, steps, &calls);
    Doc *failures = doc_get(store, "failures");
    for (size_t i = 0; i < doc_count(failures); i++)
        if (string_equal(doc_text(doc_get(doc_item(failures, i), "name")), name))
            return name;
    Doc *failure = doc_push(failures, doc_map(arena));
    doc_put_string(failure, "name", name);
    doc_put_string(failure, "model", model->name);
    doc_put(failure, "calls", doc_strings(arena, &calls));
    doc_put_unless_empty(failure, "range", doc_strings(arena, ranges));
    OutputFile file = {path, text_new(arena)};
    doc_to_json(&file.contents, store, JSON_INDENTED);
    text_add_char(&file.contents, '\n');
    return output_write(arena, &file, 1, diag) ? name : NULL;
}

/* As tests. */

/* How many of the calls can be made; if all can, `*test` makes them. */
static size_t try_in(Arena *arena, const Model *model, const StringVec *calls, Test *test)
{
    Interpreter *interp = interp_new(arena, model);
    const Outcome reset = interp_reset(interp, arena);
    if (reset.kind != OUTCOME_TAKEN)
        return 0;
    *test = test_of_steps(arena, NULL, reset.state,
                          steps_from_words(arena, model, interp, reset.state, calls));
    test->stored_in = model;
    return test->steps.count;
}

static bool test_of_failure(Arena *arena, const Model *model, const Doc *failure, Test *test,
                            Diagnostics *diag)
{
    const StringVec calls = doc_read_texts(diag, doc_get(failure, "calls"), "'calls'");
    const StringVec ranges = doc_read_texts(diag, doc_get(failure, "range"), "'range'");
    size_t made = try_in(arena, model, &calls, test);
    for (unsigned doublings = 0; made < calls.count && doublings <= MOST_DOUBLINGS; doublings++) {
        const Model *grown = model_grown(arena, model, doublings, &ranges);
        made = grown ? try_in(arena, grown, &calls, test) : made;
    }
    if (made < calls.count) {
        diag_warning(diag, doc_listed(doc_get(failure, "calls"), made)->position,
                     "the model no longer allows this call, so '%s' is left out",
                     doc_text(doc_get(failure, "name")));
        diag_hint(diag, "mend the call, or remove the failure from the file");
    }
    return made == calls.count && made > 0;
}

const Suite *suite_with_regressions(Arena *arena, const Suite *suite, const Doc *store,
                                    Diagnostics *diag)
{
    Suite *whole = ARENA_COPY(arena, Suite, suite, 1);
    memset(&whole->tests, 0, sizeof whole->tests);
    Interner *taken = ARENA_NEW(arena, Interner);
    for (size_t i = 0; i < suite->tests.count; i++)
        intern_string(arena, taken, suite->tests.items[i].name);
    const Doc *failures = doc_get(store, "failures");
    for (size_t i = 0; i < doc_count(failures); i++) {
        const Doc *failure = doc_item(failures, i);
        Test test;
        if (!string_equal(doc_text(doc_get(failure, "model")), suite->model->name) ||
            !test_of_failure(arena, suite->model, failure, &test, diag))
            continue;
        const char *name = string_slug(arena, doc_text(doc_get(failure, "name")), '_');
        test.name = intern_fresh_name(arena, taken, *name ? name : "failure", "_");
        VEC_PUSH(arena, &whole->tests, test);
    }
    VEC_DETACH(arena, &whole->targets);
    for (size_t i = 0; i < whole->targets.count; i++)
        if (whole->targets.items[i].test != NO_INDEX)
            whole->targets.items[i].test += (Index)whole->tests.count;
    VEC_APPEND(arena, &whole->tests, &suite->tests);
    return whole;
}
