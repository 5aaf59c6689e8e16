#include "base/doc_json.h"
#include "frontend/import/chart.h"
#include "frontend/import/code.h"
#include "tests/support/fixture.h"

/* A machine with one transition, after `start` has run. */
static Doc *describe(Fixture *t, SnippetDialect dialect, const char *start, const char *guard,
                     const char *effect)
{
    Chart *chart = chart_new(t->arena, "m", NOWHERE, OTHERWISE_IGNORE);
    ChartState *state = chart_add_state(chart, chart->root, STATE_SIMPLE, "Idle", NOWHERE);
    chart_add_code(chart, &chart->root->start, (Snippet){start, .dialect = dialect});
    ChartTransition *transition = chart_add_transition(chart, state, NULL, NOWHERE);
    transition->event = chart_event(chart, "go", NOWHERE);
    transition->guard = (Snippet){guard, .dialect = dialect};
    chart_add_code(chart, &transition->effect, (Snippet){effect, .dialect = dialect});
    return chart_describe(chart, &t->diag);
}

static const Doc *the_transition(const Doc *description)
{
    return doc_item(doc_get(doc_get(description, "machine"), "transitions"), 0);
}

static const char *guard(Fixture *t, SnippetDialect dialect, const char *text)
{
    const Doc *description = describe(t, dialect, "x = 0; y = 1; b = true; s = 'on'", text, NULL);
    return doc_get_string(the_transition(description), "when");
}

static const char *json(Fixture *t, const Doc *doc)
{
    Text text = text_new(t->arena);
    doc_to_json(&text, doc, JSON_ONE_LINE);
    char *out = text.bytes;
    for (const char *at = text.bytes; *at; at++)
        if (*at != '"' && !(*at == ' ' && (at[-1] == ':' || at[-1] == ',')))
            *out++ = *at;
    *out = '\0';
    return text.bytes;
}

static const char *effect(Fixture *t, SnippetDialect dialect, const char *text)
{
    return json(t, doc_get(the_transition(describe(t, dialect, NULL, NULL, text)), "do"));
}

TEST(guards_keep_their_language_s_arithmetic)
{
    assert_string_equal(guard(t, DIALECT_C, "x / 2 == -1 && x % 2"),
                        "quot(x, 2) == -1 and rem(x, 2) != 0");
    assert_string_equal(guard(t, DIALECT_JAVASCRIPT, "'on' && b || ''"), "b");
    assert_string_equal(guard(t, DIALECT_JAVASCRIPT, "x / 2 > y"), "x > y * 2");
    assert_string_equal(guard(t, DIALECT_JAVASCRIPT, "Math.floor(x / y) === 1"), "x // y == 1");
    assert_string_equal(guard(t, DIALECT_OCL, "self.x.mod(3) = 0 implies not b"),
                        "not (rem(x, 3) == 0) or not b");
    assert_string_equal(guard(t, DIALECT_C, "[x - (y - 1) < 010]"), "x - (y - 1) < 8");
    assert_string_equal(guard(t, DIALECT_C, "s.equals(\"it's\") || b == false"),
                        "s == 'it\\'s' or not b");
    assert_string_equal(guard(t, DIALECT_OCL, "let n = x + 1 in n * n > 2"),
                        "(x + 1) * (x + 1) > 2");
}

TEST(only_the_opaque_parts_of_a_guard_become_inputs)
{
    assert_string_equal(guard(t, DIALECT_C, "x < 3 && !isReady()"), "x < 3 and not isReady");
    assert_string_equal(guard(t, DIALECT_C, "door is shut"), "`door is shut`");
    assert_string_equal(guard(t, DIALECT_C, "t > 5 || t <= 5"), "`t > 5` or not `t > 5`");
    assert_string_equal(guard(t, DIALECT_C, "x == 'on'"), "`x == 'on'`");
    assert_contains(fixture_messages(t), "tests set it as the input 'isReady'");
}

TEST(effects_become_statements_and_actions)
{
    assert_string_equal(effect(t, DIALECT_C, "n++; beep()\nif (n > 2) n = 0; else raise go;"),
                        "[{set:{n:n + 1}},{action:beep},"
                        "{if:n > 2,then:[{set:{n:0}}],else:[{raise:go}]}]");
    assert_string_equal(effect(t, DIALECT_C, "open the  door"), "[{action:open the door}]");
}

TEST(a_variable_with_an_unknown_value_is_lost_with_its_dependants)
{
    assert_string_equal(effect(t, DIALECT_JAVASCRIPT, "a = b + 1; b = 0; b = now(); c = 1"),
                        "[{action:a = b + 1},{action:b = 0},{action:b = now()},{set:{c:1}}]");
    const Doc *looping = describe(t, DIALECT_C, "i = 0", "i > 0", "while (f()) i++;");
    assert_string_equal(doc_get_string(the_transition(looping), "when"), "`i > 0`");
    assert_contains(fixture_messages(t), "'i' is given a value that the model cannot know");
}

TEST(bounds_fit_the_constants)
{
    const Doc *description =
        describe(t, DIALECT_C, "n = 0; most = 7; m = 'Idle'", "n <= most", "n += 2; k--; m = 'x'");
    assert_string_equal(json(t, doc_get(description, "variables")),
                        "{n:{type:0..9,initial:0},most:{type:0..9,initial:0},"
                        "m:{type:optional m_values,initial:null},k:{type:-3..1,initial:0}}");
    assert_string_equal(json(t, doc_get(doc_get(description, "machine"), "states")),
                        "{Idle_2:{label:Idle}}");
    assert_contains(fixture_messages(t), "--range n=LO..HI");
}

static const Syntax *read_nested(Fixture *t, size_t depth)
{
    Text text = text_new(t->arena);
    text_repeat(&text, '(', depth);
    text_add(&text, "x");
    text_repeat(&text, ')', depth);
    return code_read_expression(t->arena, &(Snippet){text_string(&text)});
}

TEST(code_that_is_too_deep_or_too_large_has_no_tree)
{
    assert_non_null(read_nested(t, CODE_MAX_DEPTH - 1));
    assert_null(read_nested(t, CODE_MAX_DEPTH));
    Text text = text_new(t->arena);
    for (int i = 0; i < 20; i++)
        text_add(&text, "let a = a + a in ");
    text_add(&text, "a");
    assert_null(code_read_expression(t->arena, &(Snippet){text_string(&text)}));
}

RUN_TESTS(CASE(guards_keep_their_language_s_arithmetic),
          CASE(only_the_opaque_parts_of_a_guard_become_inputs),
          CASE(effects_become_statements_and_actions),
          CASE(a_variable_with_an_unknown_value_is_lost_with_its_dependants),
          CASE(bounds_fit_the_constants), CASE(code_that_is_too_deep_or_too_large_has_no_tree))
