/* Tests for cmocka. They are written in the words of runtime/prestate.h, which goes with them. */
#include "testgen/emit/c.h"

#include "base/files.h"
#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

EMBED_FILE(c_support_header, "testgen/emit/runtime/prestate.h");
EMBED_FILE(c_support_checks, "testgen/emit/runtime/prestate_checks.h");

enum { LINE_WIDTH = 100 };

/* In octal, since a hexadecimal escape would swallow the digits after it. */
static void escape(Text *out, uint32_t character)
{
    Text bytes = text_new(out->arena);
    utf8_add(&bytes, character);
    for (size_t i = 0; i < bytes.length; i++)
        text_format(out, "\\%03o", (unsigned char)bytes.bytes[i]);
}

const Language c_language = {
    " alignas alignof asm assert auto bool break case char const constexpr continue default do"
    " double else enum errno extern fail false float for goto if inline int int64_t linux long"
    " mock nullptr register restrict return short signed sizeof skip static static_assert stderr"
    " stdin stdout struct switch thread_local true typedef typeof union unix unsigned void volatile"
    " while sut accepted refused returning not_adapted ",
    .escape = escape,
};

bool c_needs_datum(const Type *type)
{
    const Shape shape = shape_of(type);
    return shape == SHAPE_LIST || shape == SHAPE_ANY ||
           (type->optional && (shape == SHAPE_BOOL || shape == SHAPE_INTEGER));
}

typedef struct {
    const Emission *emission;
    const Signature *signatures;
    bool has_actions;
    Arena *scratch;
    Text *out;
} Printer;

static const char *quoted(const Printer *printer, const char *text)
{
    return string_literal(printer->scratch, &c_language, text);
}

static const char *plain_value(const Printer *printer, const Datum *datum)
{
    switch (datum->kind) {
    case DATUM_BOOL: return datum->integer ? "true" : "false";
    case DATUM_INTEGER:
        return datum->integer == INT64_MIN
                   ? "INT64_MIN"
                   : string_format(printer->scratch, "%" PRId64, datum->integer);
    case DATUM_TEXT: return quoted(printer, datum->text);
    case DATUM_OBJECT:
        return string_format(printer->scratch, "name_of(%s)", quoted(printer, datum->text));
    default: return "NULL";
    }
}

static const char *datum_code(const Printer *printer, const Datum *datum)
{
    static const char *const makers[] = {
        [DATUM_BOOL] = "boolean", [DATUM_INTEGER] = "integer", [DATUM_TEXT] = "text",
        [DATUM_LIST] = "LIST_OF", [DATUM_SET] = "SET_OF",      [DATUM_RECORD] = "RECORD_OF"};
    Arena *scratch = printer->scratch;
    if (datum->kind == DATUM_NULL)
        return "nothing()";
    if (datum->kind == DATUM_OBJECT)
        return string_format(scratch, "object(%s)", quoted(printer, datum->text));
    if (datum->kind < DATUM_OBJECT)
        return string_format(scratch, "%s(%s)", makers[datum->kind], plain_value(printer, datum));
    if (datum->items.count == 0)
        return datum->kind == DATUM_SET ? "empty_set()" : "empty_list()";
    StringVec items = {0};
    for (size_t i = 0; i < datum->items.count; i++) {
        const Datum *item = &datum->items.items[i];
        const char *code = datum_code(printer, item);
        VEC_PUSH(scratch, &items,
                 item->key
                     ? string_format(scratch, "field(%s, %s)", quoted(printer, item->key), code)
                     : code);
    }
    return string_format(scratch, "%s(%s)", makers[datum->kind],
                         string_join(scratch, &items, ", "));
}

/* A statement that calls a function, broken between its arguments where the line is full. */
static void print_statement(const Printer *printer, const char *function,
                            const StringVec *arguments)
{
    const size_t indent = strlen("    (") + strlen(function);
    size_t column = indent;
    text_format(printer->out, "    %s(", function);
    for (size_t i = 0; i < arguments->count; i++) {
        const size_t width = utf8_length(arguments->items[i]) + strlen(", ");
        if (i > 0 && column + width > LINE_WIDTH) {
            text_format(printer->out, ",\n%*s", (int)indent, "");
            column = indent;
        } else if (i > 0) {
            text_add(printer->out, ", ");
        }
        text_add(printer->out, arguments->items[i]);
        column += width;
    }
    text_add(printer->out, ");\n");
}

static void print_snapshot(const Printer *printer, const Snapshot *snapshot, const char *name)
{
    Arena *scratch = printer->scratch;
    for (size_t i = 0; i < snapshot->active.count; i++)
        text_format(printer->out, "    has_active(%s, %s);\n", name,
                    quoted(printer, snapshot->active.items[i]));
    for (size_t i = 0; i < snapshot->variables.count; i++) {
        const Datum *variable = &snapshot->variables.items[i];
        text_format(printer->out, "    has_variable(%s, %s, %s);\n", name,
                    quoted(printer, variable->key), datum_code(printer, variable));
    }
    for (size_t i = 0; i < snapshot->objects.count; i++) {
        const Thing *thing = &snapshot->objects.items[i];
        StringVec arguments = {0};
        VEC_PUSH(scratch, &arguments, name);
        VEC_PUSH(scratch, &arguments, quoted(printer, thing->name));
        VEC_PUSH(scratch, &arguments, quoted(printer, thing->class));
        for (size_t k = 0; k < thing->fields.count; k++) {
            const Datum *field = &thing->fields.items[k];
            VEC_PUSH(scratch, &arguments,
                     string_format(scratch, "field(%s, %s)", quoted(printer, field->key),
                                   datum_code(printer, field)));
        }
        print_statement(printer, thing->fields.count > 0 ? "HAS_OBJECT" : "has_bare_object",
                        &arguments);
    }
}

static void print_state_check(const Printer *printer, const Snapshot *snapshot)
{
    print_snapshot(printer, snapshot, "expected");
    text_add(printer->out, "    expect_state(sut, expected);\n");
}

/* Sets the inputs at once, and returns the call as an expression. */
static const char *begin_call(const Printer *printer, const ScriptStep *step)
{
    for (size_t i = 0; i < step->inputs.count; i++)
        text_format(printer->out, "    sut_set_input(sut, %s, %s);\n",
                    quoted(printer, step->inputs.items[i].key),
                    plain_value(printer, &step->inputs.items[i]));
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text call = text_new(printer->scratch);
    text_format(&call, "STEP(%s(sut", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++) {
        const Datum *argument = &step->arguments.items[i];
        text_format(&call, ", %s",
                    c_needs_datum(signature->operation->params.items[i]->type)
                        ? datum_code(printer, argument)
                        : plain_value(printer, argument));
    }
    text_add(&call, "))");
    return text_string(&call);
}

static void print_checks(const Printer *printer, const ScriptStep *step, const char *reply)
{
    const Outcome *outcome = &step->step->outcome;
    StringVec arguments = {0};
    VEC_PUSH(printer->scratch, &arguments, reply);
    if (outcome->code)
        VEC_PUSH(printer->scratch, &arguments, quoted(printer, outcome->code));
    else if (step->has_result)
        VEC_PUSH(printer->scratch, &arguments, datum_code(printer, &step->result));
    print_statement(printer,
                    outcome->code      ? "expect_error"
                    : outcome->refused ? "expect_refused"
                    : step->has_result ? "expect_result"
                                       : "expect_accepted",
                    &arguments);
    if (printer->has_actions && (step->is_checked || outcome->actions.count > 0)) {
        Datum actions = {DATUM_LIST};
        for (size_t i = 0; i < outcome->actions.count; i++)
            VEC_PUSH(printer->scratch, &actions.items,
                     (Datum){DATUM_TEXT, .text = outcome->actions.items[i]});
        text_format(printer->out, "    expect_actions(%s);\n", datum_code(printer, &actions));
    }
}

/* Some targets are met on the way. Their checks stand apart, so that a preamble reads as a list. */
static void print_helper(const Printer *printer, const Test *test, size_t step,
                         const Snapshot *state)
{
    text_format(printer->out, "static void check_step_%zu_of_%s(Sut *sut)\n{\n", step, test->name);
    text_add(printer->out, "    Snapshot *expected = snapshot_new();\n");
    print_state_check(printer, state);
    text_add(printer->out, "}\n\n");
}

static void print_short_test(const Printer *printer, const Script *script)
{
    Text *out = printer->out;
    const size_t last = script->steps.count - 1;
    if (last > 0 || script->checks_start)
        text_add(out, "\n    /* Preamble */\n");
    for (size_t i = 0; i <= last; i++) {
        const ScriptStep *step = &script->steps.items[i];
        if (i == 0 ? script->checks_start : step[-1].is_checked)
            text_format(out, "    check_step_%zu_of_%s(sut);\n", i, script->test->name);
        if (i < last)
            print_checks(printer, step, begin_call(printer, step));
    }
    text_add(out, "\n    /* Call */\n");
    const char *call = begin_call(printer, &script->steps.items[last]);
    text_format(out, "    const Reply reply = %s;\n\n    /* Check */\n", call);
    print_checks(printer, &script->steps.items[last], "reply");
    text_add(out, "    Snapshot *expected = snapshot_new();\n");
    print_state_check(printer, &script->steps.items[last].state);
}

static void print_tour(const Printer *printer, const Script *script)
{
    text_add(printer->out, "    Snapshot *expected = snapshot_new();\n");
    print_state_check(printer, &script->start);
    for (size_t i = 0; i < script->steps.count; i++) {
        const ScriptStep *step = &script->steps.items[i];
        text_format(printer->out, "\n    /* Step %zu */\n", i + 1);
        print_checks(printer, step, begin_call(printer, step));
        print_state_check(printer, &step->state);
    }
}

static void print_test(const Printer *printer, const Test *test)
{
    Text *out = printer->out;
    const Script script = script_of(printer->scratch, printer->emission->model, test);
    const bool is_short = test->purpose != NO_INDEX && script.steps.count > 0;
    for (size_t i = 0; is_short && i < script.steps.count; i++)
        if (i == 0 ? script.checks_start : script.steps.items[i - 1].is_checked)
            print_helper(printer, test, i,
                         i == 0 ? &script.start : &script.steps.items[i - 1].state);
    text_format(out, "/* %s */\nstatic void test_%s(void **state)\n{\n    Sut *sut = *state;\n",
                comment_text(printer->scratch, test_purpose(printer->emission, test)), test->name);
    if (test->is_artificial) {
        text_add(out, "\n    /* Prestate */\n    Snapshot *prestate = snapshot_new();\n");
        print_snapshot(printer, &script.prestate, "prestate");
        text_add(out, "    sut_set_state(sut, prestate);\n");
    }
    if (is_short)
        print_short_test(printer, &script);
    else
        print_tour(printer, &script);
    text_add(out, "}\n\n");
}

static void print_main(const Printer *printer)
{
    const Suite *suite = printer->emission->suite;
    if (suite->tests.count == 0) {
        text_add(printer->out,
                 "/* No target called for a test. */\nint main(void)\n{\n    return 0;\n}\n");
        return;
    }
    text_add(printer->out,
             "int main(int argc, char **argv)\n{\n    const struct CMUnitTest tests[] = {\n");
    for (size_t i = 0; i < suite->tests.count; i++)
        text_format(printer->out, "        TEST_CASE(test_%s),\n", suite->tests.items[i].name);
    text_format(printer->out,
                "    };\n    if (argc > 1)\n        cmocka_set_test_filter(argv[1]);\n"
                "    return cmocka_run_group_tests_name(\"%s\", tests, NULL, NULL) != 0;\n}\n",
                printer->emission->stem);
}

void emit_c(const Emission *emission)
{
    Arena *arena = emission->arena;
    const char *stem = emission->stem;
    Text out = text_new(arena);
    const Printer printer = {emission, signatures_of(emission, &c_language, "call_"),
                             model_has_actions(emission->model), arena_new(arena), &out};
    text_format(&out,
                "/* Generated by Prestate from %s: change the model, not this file.\n *\n"
                " *     cc %s_test.c %s_adapter.c YOUR_SOURCES -lcmocka -o %s_test\n"
                " *     ./%s_test [TEST_NAME]\n */\n"
                "#include \"%s_adapter.h\"\n#include \"prestate_checks.h\"\n\n",
                comment_text(arena, path_file_name(emission->model->source->path)), stem, stem,
                stem, stem, stem);
    for (size_t i = 0; i < emission->suite->tests.count; i++) {
        arena_clear(printer.scratch);
        print_test(&printer, &emission->suite->tests.items[i]);
    }
    print_main(&printer);
    arena_destroy(printer.scratch);
    emit_file(emission, string_format(arena, "%s_test.c", stem), out);
    c_emit_adapter(emission, printer.signatures);
    emit_support(emission, "prestate.h", c_support_header);
    emit_support(emission, "prestate_checks.h", c_support_checks);
}
