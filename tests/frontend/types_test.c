/* What every row of the table of types must do, tried on types of each kind, nested in one another.
 */
#include "base/doc_json.h"
#include "frontend/language/call_parse.h"
#include "frontend/model/json.h"
#include "frontend/model/sample.h"
#include "frontend/semantics/describe.h"
#include "tests/support/played.h"

#include <string.h>

static const char *const types[] = {
    "bool",
    "int",
    "-5..300",
    "optional 0..0xFFFFFFFF",
    "{range: -99999..99999, scale: 2}",
    "[a, 1, b c]",
    "{string: ['1', '007', '']}",
    "string",
    "{optional: string, max: 3}",
    "{string: '[a-z]+@[a-z]+\\.(com|org)', max: 20}",
    "{string: '[0-9a-f]{8}-[0-9a-f]{4}'}",
    "{string: '(GET|PUT) /\\S*'}",
    "{string: '\\p{Greek}{2}'}",
    "{seq: string}",
    "{set: [c, a, b, d], max: 3}",
    "{set: optional 0..2, max: 9}",
    "{set: {set: bool}}",
    "{set: string}",
    "{map: [[y, x, z], 0..2], max: 2}",
    "{map: [0..2, optional bool]}",
    "{map: [string, {seq: int, max: 2}]}",
    "{map: [{record: {b: bool, a: 0..1}}, {set: [u, v]}], max: 2}",
    "{record: {topic: string, price: {range: 0..999, scale: 1}, tags: {optional: {set: int}}}}",
    "{record: {z: [u, v], a: {seq: bool, max: 2}}, samples: [{z: v, a: [true]}, {z: u, a: []}]}",
};

static const Model *model_with(Fixture *t, const char *type)
{
    return played_model(
        t, string_format(t->arena, "operations:\n  f:\n    params:\n      p: %s\n", type), NULL);
}

static const Local *param_of(const Model *model)
{
    return model->operations.items[0].params.items[0];
}

TEST(values_are_numbered_once_each)
{
    size_t numbered = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const Model *model = model_with(t, types[i]);
        const Type *type = param_of(model)->type;
        const bool is_small = type_size(type) < 1000;
        for (uint64_t n = 0; n < (is_small ? type_size(type) : 50); n++) {
            const Value value = type_value_at(model->store, type, n);
            assert_true(type_contains(type, value));
            if (type_size(type) < UINT64_MAX)
                assert_int_equal(type_ordinal(type, value), n);
        }
        numbered += is_small;
    }
    assert_true(numbered > 10);
    assert_int_equal(type_size(param_of(model_with(t, "{set: [c, a, b, d], max: 3}"))->type), 15);
    assert_int_equal(type_size(param_of(model_with(t, "{map: [0..2, bool]}"))->type), 27);
}

static void assert_survives_json(Fixture *t, const Model *model, Value value)
{
    const Type *type = param_of(model)->type;
    Text text = text_new(t->arena);
    doc_to_json(&text, value_to_json(t->arena, model, type, value), JSON_INDENTED);
    const Doc *doc =
        doc_from_json(t->arena, source_from_string(t->arena, "j", text_string(&text)), &t->diag);
    Value read;
    if (!value_from_json(model, type, doc, &read, NULL) || !value_equal(read, value))
        fail_msg("%s is not read back", text_string(&text));
}

static void assert_survives_a_call(Fixture *t, const Model *model, Value value)
{
    const char *text = describe_call(t->arena, model, &(Call){0, &value});
    Call call;
    if (!call_parse(t->arena, model, (State){0}, source_from_string(t->arena, "c", text), &call,
                    &t->diag) ||
        !value_equal(call.arguments[0], value))
        fail_msg("%s is not read back: %s", text, fixture_messages(t));
}

/* Takes a random way, so a cycle anywhere is found. */
static void assert_shrinking_ends(Fixture *t, const Model *model, Value value, Random *random)
{
    const Type *type = param_of(model)->type;
    Arena *scratch = arena_new(t->arena);
    for (size_t steps = 0;; steps++, arena_clear(scratch)) {
        assert_true(steps < 2000);
        const Values plainer = value_plainer(scratch, model->store, type, value);
        if (plainer.count == 0)
            return;
        value = plainer.items[random_below(random, plainer.count < 6 ? plainer.count : 6)];
        assert_true(type_contains(type, value));
    }
}

TEST(awkward_values_are_of_the_type_and_are_read_back)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        const Model *model = model_with(t, types[i]);
        const Local *param = param_of(model);
        Random random = random_new(0, i);
        Values values = {0};
        VEC_APPEND(t->arena, &values, &param->arguments);
        assert_true(values.count >= 2);
        for (size_t n = 0; n < 60; n++)
            VEC_PUSH(t->arena, &values, value_awkward(model->store, param->type, &random));
        for (size_t n = 0; n < values.count; n++) {
            assert_true(type_contains(param->type, values.items[n]));
            assert_survives_json(t, model, values.items[n]);
            assert_survives_a_call(t, model, values.items[n]);
        }
        for (size_t n = 1; n <= 5; n++)
            assert_shrinking_ends(t, model, values.items[values.count - n], &random);
    }
}

static const char *awkward_values(Fixture *t, const char *type)
{
    const Model *model = model_with(t, type);
    Random random = random_new(1, 0);
    Text text = text_new(t->arena);
    for (size_t n = 0; n < 600; n++)
        text_format(&text, "<%s>",
                    describe_value(t->arena, model,
                                   value_awkward(model->store, param_of(model)->type, &random)));
    return text_string(&text);
}

TEST(the_values_that_break_programs_come_up)
{
    const char *const texts[] = {"''",    "' a '", "aB", "\u00e9", "e\u0301", "\U0001F600",
                                 "\"'\"", "'%'",   "/",  "'007'",  "aaaaaaaa"};
    const char *const numbers[] = {"0",
                                   "-1",
                                   "2147483648",
                                   "4294967296",
                                   "9007199254740993",
                                   "9223372036854775807",
                                   "-9223372036854775808"};
    const char *some_texts = awkward_values(t, "{type: string, max: 8}");
    const char *some_numbers = awkward_values(t, "int");
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_contains(some_texts, string_format(t->arena, "<%s>", texts[i]));
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_contains(some_numbers, string_format(t->arena, "<%s>", numbers[i]));
}

TEST(a_parameter_tells_what_its_arguments_prove)
{
    assert_int_equal(param_sampling(param_of(model_with(t, "{set: 1..8}"))), SAMPLING_WHOLE_TYPE);
    assert_int_equal(param_sampling(param_of(model_with(t, "{type: string, samples: [x]}"))),
                     SAMPLING_STATED);
    assert_int_equal(param_sampling(param_of(model_with(t, "string"))), SAMPLING_BOUNDARY);
    assert_int_equal(param_sampling(param_of(model_with(t, "0..256"))), SAMPLING_BOUNDARY);
}

TEST(json_of_another_shape_is_refused_with_its_place)
{
    static const char *const cases[][3] = {
        {"{range: 0..999, scale: 2}", "1.234", "1"},
        {"int", "9007199254740993.0", "1"},
        {"{set: int}", "[1, 1]", "1"},
        {"{seq: string}", "[\"a\", 1]", "7"},
        {"{map: [int, bool]}", "{\"1\": true}", "1"},
        {"{record: {a: int}}", "{\"a\": 1, \"b\": 2}", "1"},
        {"{record: {a: int}}", "{\"a\": null}", "7"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Model *model = model_with(t, cases[i][0]);
        const Doc *doc =
            doc_from_json(t->arena, source_from_string(t->arena, "j", cases[i][1]), &t->diag);
        JsonMisfit misfit;
        assert_false(value_from_json(model, param_of(model)->type, doc, &(Value){0}, &misfit));
        assert_string_equal(string_format(t->arena, "%u", misfit.doc->position.column),
                            cases[i][2]);
    }
}

RUN_TESTS(CASE(values_are_numbered_once_each),
          CASE(awkward_values_are_of_the_type_and_are_read_back),
          CASE(the_values_that_break_programs_come_up),
          CASE(a_parameter_tells_what_its_arguments_prove),
          CASE(json_of_another_shape_is_refused_with_its_place))
