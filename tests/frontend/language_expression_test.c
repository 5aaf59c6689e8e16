#include "frontend/language/language.h"
#include "frontend/semantics/describe.h"
#include "tests/support/played.h"

static const char data[] =
    "model: m\n"
    "types: {Mode: [On, None, 010, a b, c-1], Small: 1..3, Wide: 0..9999999}\n"
    "functions:\n"
    "  twice: {params: {n: -9..9}, value: n * two}\n"
    "  two: 2\n"
    "  half: {params: {n: 0..9}, value: n / 2}\n"
    "  tenths: {params: {n: -9..9}, value: '[int(n // 0.1), round(n % 0.1 * 100)]'}\n"
    "  grid: {params: {a: bool, b: Small}, table: [[1, 2, 3], {2: 7}]}\n"
    "variables:\n"
    "  mode: {type: Mode, initial: 010}\n"
    "  max: {type: 0..9, initial: 4}\n"
    "  s: {type: {seq: Small, max: 4}, initial: [3, 1, 3]}\n"
    "  maybe: {type: optional Small}\n"
    "  odd name: {type: bool, initial: true}\n"
    "machine: {initial: On, states: {On: {}, Off: {}}}\n";

/* The value in the initial state, or the first error. */
static const char *value_of(Fixture *t, const Model *model, const char *text)
{
    Diagnostics diag = diag_new(t->arena);
    const Expr *expr =
        model_read_expression(model, source_from_string(t->arena, "e", text), NULL, &diag);
    if (!expr) {
        assert_int_equal(diag.list.count, 1);
        const Diagnostic *error = &diag.list.items[0];
        return string_format(t->arena, "%u %s (%s)", error->position.column, error->message,
                             error->hint ? error->hint : "");
    }
    const State state = interp_reset(interp_new(t->arena, model), t->arena).state;
    Value value;
    return eval_expr(evaluator_new(t->arena, model), expr, state, &value)
               ? describe_value(t->arena, model, value)
               : "fault";
}

TEST(expressions_mean_what_python_means)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3 - 4", "3"},
        {"-1 % 4", "3"},
        {"[-7 // 2, quot(-7, 2), rem(-7, 2)]", "[-4, -3, -1]"},
        {"1 < max <= 4 != 5", "true"},
        {"not max == 4 or 1 // 0 == 0", "fault"},
        {"1 if false else 2 if On else 3", "2"},
        {"max = 4 && (max <> 3 || !On)", "true"},
        {"max(max, 7, twice(-3))", "7"},
        {"half(3) > 1 and round(half(4)) == two()", "true"},
        {"tenths(1) + tenths(-1)", "[9, 10, -10, 0]"},
        {"grid(false, 3) + grid(true, 2)", "10"},
        {"grid(true, 1)", "fault"},
        {"s[1:] + list(2) + s[:1]", "[1, 3, 2, 3]"},
        {"(s[-1], s.index(3), rindex(s, 3), len(s), min(s), sum(s))", "[3, 0, 2, 3, 1, 7]"},
        {"2 not in s and s != []", "true"},
        {"maybe is None and maybe not in Small and maybe not in 1..3", "true"},
        {"sum(a * b for a in Small for b in Small if a < b)", "11"},
        {"min(b - a for a in Small for b in Small if a < b)", "1"},
        {"sum(x > 1 for x in s) + len([x for x in s if x == 1])", "3"},
        {"sum(i * s[i] for i in range(len(s)))", "7"},
        {"sum(i for i in 2..max) + sum(i for i in range(0))", "9"},
        {"sum(i for i in range(twice(two))) + len(i for i in -2 * max..min(max // 1, 2))", "17"},
        {"`odd name`", "true"},
        {"[0xFF, 500ms, 30s, 2min, 1h]", "[255, 500, 30000, 120000, 3600000]"},
        {"-9223372036854775808 + 0x7fffffffffffffff", "-1"},
        {"r'\\n' == ('\\\\n' if On else '\\U0000006e')", "true"},
        {"grid(max = 4 and Off, 3)", "3"},
        {"mode if Off else 'new' if Off else max", "4"},
        {"(max > 1) - (max < 1) + int(Off)", "1"},
        {"max in Wide and -1 not in Wide", "true"},
        {"'a b' == ('c-1' if On else 'c-1')", "false"},
    };
    const Model *model = played_model(t, data, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(value_of(t, model, cases[i][0]), cases[i][1]);
}

TEST(the_expected_type_decides_what_a_name_is)
{
    const Model *model = played_model(t, data, NULL);
    assert_string_equal(value_of(t, model, "On and mode != On and On != mode"), "true");
    assert_string_equal(value_of(t, model, "mode == 010 and mode in (None, 'a b', 010)"), "true");
    assert_string_equal(value_of(t, model, "None if Off else 'c\\x2d1'"), "c-1");
}

TEST(each_slip_gives_one_error_at_its_column)
{
    static const char *const cases[][2] = {
        {"1 + mdoe", "5 unknown name 'mdoe' (did you mean 'mode'?)"},
        {"mode == Onn", "9 unknown name 'Onn' (did you mean 'On'?)"},
        {"mode == 'a c'", "9 expected a value of Mode, but this is the value 'a c' (did you mean"},
        {"mode in [On, 'x']", "14 expected a value of Mode"},
        {"mode == c-1", "9 unknown name 'c' (within an expression write 'c-1')"},
        {"mode == a b", "11 expected an operator, not 'b' (a value of several words"},
        {"x for x in s", "3 expected an operator, not 'for' (write list(e for x in S)"},
        {"max + mode", "7 expected a number, but this is a value of Mode"},
        {"not max", "5 expected a boolean, but this is an integer (for a condition compare it"},
        {"max / 2", "5 '/' needs real numbers"},
        {"twice(1, 2)", "1 'twice' takes 1 argument, not 2"},
        {"twice", "1 'twice' takes 1 argument, not 0"},
        {"lne(s)", "1 unknown function 'lne' (did you mean 'len'?)"},
        {"s + 1", "5 cannot append an integer"},
        {"len(s", "4 unbalanced parentheses"},
        {"s[0])", "5 unbalanced parentheses"},
        {"1 if On", "8 expected 'else', but the expression ends"},
        {"1 if On else On == Off", "14"},
        {"On ? 1 : 2", "4 unexpected '?'"},
        {"max == 007", "8 unknown name '007' (an integer has no leading zero"},
        {"0x8000000000000000", "fits in 64 bits"},
        {"99999999999999999999", "1 the number 99999999999999999999 does not fit"},
        {"all(true for i in 0..1000000)", "19 this has more than 1000000 values"},
    };
    const Model *model = played_model(t, data, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(value_of(t, model, cases[i][0]), cases[i][1]);
}

static const char *repeated(Fixture *t, const char *before, const char *after, size_t count)
{
    Text text = text_new(t->arena);
    for (size_t i = 0; i < count; i++)
        text_add(&text, before);
    text_add(&text, "1");
    for (size_t i = 0; i < count; i++)
        text_add(&text, after);
    return text_string(&text);
}

TEST(depth_is_limited)
{
    const Model *model = played_model(t, data, NULL);
    assert_string_equal(value_of(t, model, repeated(t, "(", ")", EXPR_MAX_DEPTH)), "1");
    assert_string_equal(value_of(t, model, repeated(t, "1+", "", EXPR_MAX_DEPTH - 1)), "200");
    assert_contains(value_of(t, model, repeated(t, "(", ")", EXPR_MAX_DEPTH + 1)), "200 levels");
    assert_contains(value_of(t, model, repeated(t, "1+", "", EXPR_MAX_DEPTH)), "200 levels");
    assert_contains(value_of(t, model, repeated(t, "-", "", 100000)), "200 levels");
    assert_contains(value_of(t, model, repeated(t, "1 if 0 < (", ") < 2 else 0", 40)),
                    "1000000 parts");
}

static const char *doubling_lets(Fixture *t, int count)
{
    Text text = text_new(t->arena);
    text_add(&text, "model: m\noperations:\n  op:\n    let:\n      a0: 1\n");
    for (int i = 1; i <= count; i++)
        text_format(&text, "      a%d: a%d + a%d\n", i, i - 1, i - 1);
    return text_string(&text);
}

static const char *chained_types(Fixture *t, int count)
{
    Text text = text_new(t->arena);
    text_add(&text, "model: m\ntypes:\n");
    for (int i = 1; i < count; i++)
        text_format(&text, "  T%d: T%d\n", i, i + 1);
    text_format(&text, "  T%d: bool\n", count);
    return text_string(&text);
}

TEST(definitions_are_limited)
{
    played_model(t, doubling_lets(t, 17), NULL);
    assert_contains(played_errors(t, doubling_lets(t, 60), NULL), "more than 1000000 parts");
    played_model(t, chained_types(t, 100), NULL);
    assert_contains(played_errors(t, chained_types(t, 101), NULL), "more than 100 deep");
}

RUN_TESTS(CASE(expressions_mean_what_python_means), CASE(the_expected_type_decides_what_a_name_is),
          CASE(each_slip_gives_one_error_at_its_column), CASE(depth_is_limited),
          CASE(definitions_are_limited))
