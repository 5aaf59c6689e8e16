/* A script for testing by hand: a table of steps for each test, and the targets at the end. */
#include "frontend/semantics/describe.h"
#include "testgen/emit/emitter.h"

#include <ctype.h>
#include <string.h>

static void add_text(Text *out, const char *text)
{
    for (; *text; text++) {
        if (!isalnum((unsigned char)*text) && strchr("\\`*_[]<>|#&~$", *text))
            text_add_char(out, '\\');
        text_add_char(out, (char)((unsigned char)*text < ' ' ? ' ' : *text));
    }
}

static void add_cell(Text *out, const StringVec *lines)
{
    text_add_char(out, ' ');
    for (size_t i = 0; i < lines->count; i++) {
        text_add(out, i > 0 ? "<br>" : "");
        add_text(out, lines->items[i]);
    }
    text_add(out, " |");
}

static void add_word_cell(Text *out, const char *words)
{
    add_cell(out, &(StringVec){&words, 1, 1});
}

static void add_state(Text *out, const char *heading, const StringVec *facts)
{
    if (facts->count == 0)
        return;
    text_format(out, "%s\n\n", heading);
    for (size_t i = 0; i < facts->count; i++) {
        text_add(out, "- ");
        add_text(out, facts->items[i]);
        text_add_char(out, '\n');
    }
    text_add_char(out, '\n');
}

static void add_step(Text *out, Arena *scratch, const Model *model, const Test *test, size_t at)
{
    const Step *step = &test->steps.items[at];
    const char *outcome = describe_outcome(scratch, model, &step->outcome);
    StringVec changes = describe_changes(scratch, model, test_state_before(test, at),
                                         step->outcome.state, HIDDEN_LEFT_OUT);
    if (changes.count == 0)
        VEC_PUSH(scratch, &changes, "none");
    const bool is_the_call = test->purpose != NO_INDEX && at >= test->preamble_length;
    if (is_the_call)
        text_format(out, "| **%zu** |", at + 1);
    else
        text_format(out, "| %zu |", at + 1);
    const char *call = describe_call(scratch, model, &step->call);
    const Actor by = model->operations.items[step->call.operation].by;
    add_word_cell(out, by == BY_TEST ? call : "nothing");
    add_word_cell(out, by != BY_TEST                         ? describe_step(scratch, model, step)
                       : step->call.operation == model->wait ? "no output"
                       : *outcome                            ? outcome
                                                             : "accepted");
    add_cell(out, &changes);
    text_add(out, "  |\n");
}

static void add_test(Text *out, Arena *scratch, const Emission *emission, const Test *test)
{
    const Model *model = test_model(test, emission->model);
    text_add(out, "## ");
    add_text(out, test->name);
    text_add(out, "\n\n");
    add_text(out, test_purpose(emission, test));
    text_add(out, "\n\n");
    if (test->is_artificial) {
        const StringVec start = describe_state(scratch, model, test->start, HIDDEN_INCLUDED);
        add_state(out, "First put the system in this state:", &start);
    }
    if (test->steps.count > 0)
        text_add(out, "| Step | Do | Expect | Changes | Passed |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < test->steps.count; i++)
        add_step(out, scratch, model, test, i);
    text_add_char(out, '\n');
    const StringVec end =
        describe_state(scratch, model, test_state_before(test, test->steps.count), HIDDEN_LEFT_OUT);
    add_state(out, "At the end:", &end);
}

static void add_targets(Text *out, const Suite *suite)
{
    text_add(out, "## Targets\n\n| Target | Status | Test, or why not |\n|---|---|---|\n");
    for (size_t i = 0; i < suite->targets.count; i++) {
        const Target *target = &suite->targets.items[i];
        text_add_char(out, '|');
        add_word_cell(out, target->name);
        add_word_cell(out, target_status_name(target->status));
        if (target->test != NO_INDEX)
            add_word_cell(out, suite->tests.items[target->test].name);
        else
            add_cell(out, &target->why);
        text_add_char(out, '\n');
    }
}

void emit_markdown(const Emission *emission)
{
    const Suite *suite = emission->suite;
    Text out = text_new(emission->arena);
    Arena *scratch = arena_new(emission->arena);
    text_add(&out, "# Tests of ");
    add_text(&out, emission->model->name);
    text_add(&out, "\n\nStart each test with a fresh system. The step in bold is the one that the "
                   "test is about; those before it prepare it.\n\n");
    if (model_is_open(suite->model))
        text_add(&out, "The model lets the system choose. If it takes another way or time that the "
                       "model allows, the test is void, and has not failed.\n\n");
    const StringVec fresh =
        describe_state(scratch, suite->model, suite->reset.state, HIDDEN_LEFT_OUT);
    add_state(&out, "A fresh system has:", &fresh);
    for (size_t i = 0; i < suite->tests.count; i++) {
        arena_clear(scratch);
        add_test(&out, scratch, emission, &suite->tests.items[i]);
    }
    add_targets(&out, suite);
    arena_destroy(scratch);
    emit_file(emission, string_format(emission->arena, "%s_tests.md", emission->stem), out);
}
