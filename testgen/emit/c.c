/* Tests for cmocka. They are written in the words of runtime/prestate.h, which goes with them. */
#include "testgen/emit/c.h"

#include "base/files.h"
#include "base/utf8.h"
#include "testgen/emit/printer.h"

#include <inttypes.h>

EMBED_FILE(c_support_header, "testgen/emit/runtime/prestate.h");
EMBED_FILE(c_support_checks, "testgen/emit/runtime/prestate_checks.h");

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
    const ValueShape shape = shape_of(type);
    return shape == SHAPE_LIST || shape == SHAPE_ANY ||
           (type->optional && (shape == SHAPE_BOOL || shape == SHAPE_INTEGER));
}

static const char *integer(Arena *arena, int64_t number)
{
    return number == INT64_MIN ? "INT64_MIN" : string_format(arena, "%" PRId64, number);
}

static void print_snapshot(TestPrinter *printer, const Snapshot *snapshot, const char *name)
{
    Arena *scratch = printer->scratch;
    for (size_t i = 0; i < snapshot->active.count; i++)
        printer_line(printer, "has_active(%s, %s);", name,
                     printer_string(printer, snapshot->active.items[i]));
    for (size_t i = 0; i < snapshot->variables.count; i++) {
        const Datum *variable = &snapshot->variables.items[i];
        printer_line(printer, "has_variable(%s, %s, %s);", name,
                     printer_string(printer, variable->key), printer_datum(printer, variable));
    }
    for (size_t i = 0; i < snapshot->objects.count; i++) {
        const Thing *thing = &snapshot->objects.items[i];
        StringVec arguments = {0};
        VEC_PUSH(scratch, &arguments, name);
        VEC_PUSH(scratch, &arguments, printer_string(printer, thing->name));
        VEC_PUSH(scratch, &arguments, printer_string(printer, thing->class));
        for (size_t k = 0; k < thing->fields.count; k++)
            VEC_PUSH(scratch, &arguments, printer_entry(printer, &thing->fields.items[k]));
        printer_call(printer, thing->fields.count > 0 ? "HAS_OBJECT" : "has_bare_object",
                     &arguments);
    }
}

static void begin_test(TestPrinter *printer, const Test *test, const char *purpose)
{
    text_format(printer->out, "/* %s */\nstatic void test_%s(void **state)\n{\n", purpose,
                test->name);
    printer_line(printer, "Sut *sut = *state;");
}

static void set_state(TestPrinter *printer, const Snapshot *state)
{
    printer_line(printer, "Snapshot *prestate = snapshot_new();");
    print_snapshot(printer, state, "prestate");
    printer_line(printer, "sut_set_state(sut, prestate);");
}

static void check_state(TestPrinter *printer, const Snapshot *state)
{
    printer_line(printer, "%sexpected = snapshot_new();",
                 printer->has_declared ? "" : "Snapshot *");
    printer->has_declared = true;
    print_snapshot(printer, state, "expected");
    printer_line(printer, "expect_state(sut, expected);");
}

static const char *call_of(const TestPrinter *printer, const ScriptStep *step)
{
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text call = text_new(printer->scratch);
    text_format(&call, "STEP(%s(sut", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++) {
        const Datum *argument = &step->arguments.items[i];
        const bool is_datum = c_needs_datum(signature->operation->params.items[i]->type);
        text_format(&call, ", %s", (is_datum ? printer_datum : printer_bare)(printer, argument));
    }
    text_add(&call, "))");
    return text_string(&call);
}

static void take_step(TestPrinter *printer, const ScriptStep *step)
{
    const Outcome *outcome = &step->step->outcome;
    for (size_t i = 0; i < step->inputs.count; i++)
        printer_line(printer, "sut_set_input(sut, %s, %s);",
                     printer_string(printer, step->inputs.items[i].key),
                     printer_bare(printer, &step->inputs.items[i]));
    if (printer->is_at_the_call)
        printer_line(printer, "const Reply reply = %s;", call_of(printer, step));
    printer_begin_check(printer);
    StringVec arguments = {0};
    VEC_PUSH(printer->scratch, &arguments,
             printer->is_at_the_call ? "reply" : call_of(printer, step));
    if (outcome->code)
        VEC_PUSH(printer->scratch, &arguments, printer_string(printer, outcome->code));
    else if ((step->has_result && !outcome->refused))
        VEC_PUSH(printer->scratch, &arguments, printer_datum(printer, &step->result));
    printer_call(printer,
                 outcome->code                             ? "expect_error"
                 : outcome->refused                        ? "expect_refused"
                 : (step->has_result && !outcome->refused) ? "expect_result"
                                                           : "expect_accepted",
                 &arguments);
    if (printer->has_actions && (step->is_checked || step->actions.items.count > 0))
        printer_line(printer, "expect_actions(%s);", printer_datum(printer, &step->actions));
}

static const TestDialect dialect = {
    &c_language,
    .function_prefix = "call_",
    .indent = "    ",
    .end_of_statement = ";",
    .end_of_function = "}\n\n",
    .comment = {"/* ", " */"},
    .name_lookup = {"name_of(", ")"},
    .null = "NULL",
    .truth = {"false", "true"},
    .data = {[DATUM_NULL] = {.empty = "nothing()"},
             [DATUM_BOOL] = {"boolean(", ")"},
             [DATUM_INTEGER] = {"integer(", ")"},
             [DATUM_TEXT] = {"text(", ")"},
             [DATUM_OBJECT] = {"object(", ")"},
             [DATUM_LIST] = {"LIST_OF(", ")", "empty_list()"},
             [DATUM_SET] = {"SET_OF(", ")", "empty_set()"},
             [DATUM_RECORD] = {"RECORD_OF(", ")"}},
    .entry = {"field(", ")"},
    .entry_separator = ", ",
    .integer = integer,
    .begin_test = begin_test,
    .set_state = set_state,
    .check_state = check_state,
    .take_step = take_step,
};

static void print_main(const TestPrinter *printer)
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
    TestPrinter printer = printer_new(&dialect, emission, &out);
    text_format(&out,
                "/* Generated by Prestate from %s: change the model, not this file.\n *\n"
                " *     cc %s_test.c %s_adapter.c YOUR_SOURCES -lcmocka -o %s_test\n"
                " *     ./%s_test [TEST_NAME]\n */\n"
                "#include \"%s_adapter.h\"\n#include \"prestate_checks.h\"\n\n",
                comment_text(arena, path_file_name(emission->model->source->path)), stem, stem,
                stem, stem, stem);
    printer_print_tests(&printer);
    print_main(&printer);
    emit_file(emission, string_format(arena, "%s_test.c", stem), out);
    c_emit_adapter(emission, printer.signatures);
    emit_support(emission, "prestate.h", c_support_header);
    emit_support(emission, "prestate_checks.h", c_support_checks);
}
