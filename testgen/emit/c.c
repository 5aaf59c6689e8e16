/* Tests in C. They are written in the words of runtime/prestate.h and of runtime/c/, whose parts go
 * with them as one header. */
#include "testgen/emit/c.h"

#include "base/files.h"
#include "base/utf8.h"
#include "testgen/emit/interface.h"
#include "testgen/emit/open/print.h"
#include "testgen/emit/races.h"

#include <inttypes.h>

EMBED_FILE(c_support_header, "testgen/emit/runtime/prestate.h");
EMBED_FILE(c_support_memory, "testgen/emit/runtime/c/memory.h");
EMBED_FILE(c_support_values, "testgen/emit/runtime/c/values.h");
EMBED_FILE(c_support_literals, "testgen/emit/runtime/c/literals.h");
EMBED_FILE(c_support_objects, "testgen/emit/runtime/c/objects.h");
EMBED_FILE(c_support_steps, "testgen/emit/runtime/c/steps.h");
EMBED_FILE(c_support_cases, "testgen/emit/runtime/c/cases.h");
EMBED_FILE(c_support_running, "testgen/emit/runtime/c/running.h");
EMBED_FILE(c_support_main, "testgen/emit/runtime/c/main.h");
EMBED_FILE(c_support_serve, "testgen/emit/runtime/serve/serve.h");
EMBED_FILE(c_support_gtest, "testgen/emit/runtime/c/gtest.cc");
EMBED_FILE(c_support_open, "testgen/emit/runtime/open/prestate_open.h");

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
    " while complex i386 imaginary noreturn typeof_unqual"
    " sut accepted boolean datum_at empty_list empty_set field formatted integer not_adapted"
    " note_action nothing object prestate_append refused returning text unobserved ",
    .escape = escape,
};

bool c_needs_datum(const Type *type)
{
    const ValueShape shape = shape_of(type);
    return shape >= SHAPE_LIST || (type->optional && shape < SHAPE_TEXT);
}

static const char *number(Arena *arena, const Datum *datum)
{
    if (datum->kind == DATUM_DECIMAL)
        return string_format(arena, "%" PRId64 ", %d", datum->integer, datum->scale);
    return datum->integer == INT64_MIN ? "INT64_MIN"
                                       : string_format(arena, "%" PRId64, datum->integer);
}

static const char *entry(Arena *arena, DatumKind owner, const char *key, const char *value)
{
    (void)owner;
    return string_format(arena, "with(%s, %s)", key, value);
}

static const char *call(const TestPrinter *printer, const ScriptStep *step)
{
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text code = text_new(printer->scratch);
    text_format(&code, "%s(sut", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++) {
        Datum argument = step->arguments.items[i];
        const bool is_bare = !c_needs_datum(signature->operation->params.items[i]->type);
        if (is_bare && argument.kind == DATUM_DECIMAL)
            argument.kind = DATUM_INTEGER;
        text_format(&code, ", /*%s=*/%s", signature->params.items[i],
                    printer_argument(printer, &argument, is_bare));
    }
    text_add_char(&code, ')');
    return text_string(&code);
}

static const OpenDialect open_dialect = {
    .act = "ACT",
    .wait = "WAIT",
    .bind = "bind_chosen",
    .allow = "ALLOW",
    .skip_if = "SKIP_IF",
    .expect = "EXPECT",
    .chosen = {"chosen_text", "chosen_integer", "chosen_integer", "chosen_integer"},
};

static const TestDialect dialect = {
    &c_language,
    .function_prefix = "call_",
    .indent = "    ",
    .end_of_statement = ";",
    .end_of_function = "}\n\n",
    .initially = {"static void initially(void)\n{\n", "}\n\n"},
    .comment = {"/* ", " */\n"},
    .test_head = {"static void test_", "(void)\n{\n"},
    .step = "STEP",
    .set_input = "sut_set_input(sut, ",
    .set_state = "set_state()",
    .check_state = "check_state()",
    .null = "NULL",
    .truth = {"false", "true"},
    .data = {[DATUM_NULL] = {.empty = "none()"},
             [DATUM_BOOL] = {"truth(", ")"},
             [DATUM_INTEGER] = {"number(", ")"},
             [DATUM_DECIMAL] = {"decimal(", ")"},
             [DATUM_TEXT] = {"string(", ")"},
             [DATUM_OBJECT] = {"the(", ")"},
             [DATUM_LIST] = {"LIST(", ")", "empty(DATUM_LIST)"},
             [DATUM_SET] = {"SET(", ")", "empty(DATUM_SET)"},
             [DATUM_RECORD] = {"RECORD(", ")", "empty(DATUM_RECORD)"},
             [DATUM_MAP] = {"RECORD(", ")", "empty(DATUM_RECORD)"},
             [DATUM_PAIRS] = {"SET(", ")", "empty(DATUM_SET)"}},
    .own_name = {"name_of(", ")"},
    .own_object = {"the(name_of(", "))"},
    .passed = {"passed(", ")"},
    .entry = entry,
    .number = number,
    .call = call,
    .open = &open_dialect,
    .races = &c_races,
};

static void print_head(Text *out, const Emission *emission)
{
    const char *stem = emission->stem;
    const bool is_gtest = emission_is_for(emission, "gtest");
    const bool is_bare = emission_is_for(emission, "none");
    text_format(out, "/* Generated by Prestate from %s: change the model, not this file.\n *\n",
                comment_text(out->arena, path_file_name(emission->model->source->path)));
    if (is_gtest)
        text_format(out,
                    " *     cc -c %s_test.c %s_adapter.c YOUR_SOURCES\n"
                    " *     c++ prestate_gtest.cc THOSE_OBJECTS -lgtest -lgtest_main -o %s_test\n",
                    stem, stem, stem);
    else
        text_format(out,
                    " *     cc %s_test.c %s_adapter.c YOUR_SOURCES%s -o %s_test\n"
                    " *     ./%s_test [--list | --serve | TEST_NAME...]\n",
                    stem, stem, is_bare ? "" : " -lcmocka", stem, stem);
    text_format(out,
                " */\n#ifndef _XOPEN_SOURCE\n#define _XOPEN_SOURCE 700\n#endif\n%s%s\n"
                "#include \"%s_adapter.h\"\n#include \"prestate_checks.h\"\n\n"
                "#include \"%s_serve.h\"\n\n",
                is_gtest  ? "#define PRESTATE_NO_MAIN\n"
                : is_bare ? "#define PRESTATE_NO_FRAMEWORK\n"
                          : "",
                suite_has_races(emission->suite) ? "#define PRESTATE_RACES\n" : "", stem, stem);
    c_prepare_races(emission, out);
    if (model_is_open(emission->model)) {
        emit_support(emission, "prestate_open.h", c_support_open);
        text_add(out, "#include \"prestate_open.h\"\n\n");
    }
    if (!is_bare) /* firmware needs small code more than a quick build */
        text_add(out, "/* To optimise the tests would take many times as long as to run them. */\n"
                      "#if defined __clang__\n#pragma clang optimize off\n"
                      "#elif defined __GNUC__\n#pragma GCC optimize(\"O0\")\n#endif\n\n");
}

static void print_cases(Text *out, const Emission *emission)
{
    text_add(out, "const PrestateCase prestate_cases[] = {\n");
    for (size_t i = 0; i < emission->suite->tests.count; i++)
        text_format(out, "    TEST_CASE(test_%s),\n", emission->suite->tests.items[i].name);
    text_format(out, "    {NULL, NULL},\n};\n\nPRESTATE_MAIN(\"%s\")\n", emission->stem);
}

static void add_dispatch(Text *out, const Signature *signature, size_t number)
{
    text_format(out, "    case %zu: return %s(sut", number, signature->name);
    for (size_t i = 0; i < signature->params.count; i++) {
        const Type *type = signature->operation->params.items[i]->type;
        text_format(out, ", arguments[%zu]%s", i,
                    c_needs_datum(type)           ? ""
                    : shape_of(type) < SHAPE_TEXT ? ".integer"
                                                  : ".text");
    }
    text_add(out, ");\n");
}

/* It calls only those hooks of the adapter that the tests need too, so that it always links. */
static Text server(const TestPrinter *printer)
{
    const Suite *suite = printer->emission->suite;
    const StringVec rows = interface_rows(printer);
    Text out = text_new(printer->emission->arena);
    text_format(&out,
                "%s\n#ifdef PRESTATE_SERVES\n\nstatic Datum interface_rows(void)\n{\n"
                "    Datum all = empty_list();\n",
                c_support_serve);
    for (size_t i = 0; i < rows.count; i++)
        text_format(&out, "    prestate_append(&all, %s);\n", rows.items[i]);
    text_add(&out, "    return all;\n}\n\n"
                   "static Reply dispatch(size_t operation, const Datum *arguments)\n{\n"
                   "    (void)arguments;\n    switch (operation) {\n");
    for (size_t i = 0, number = 0; i < suite->model->operations.count; i++)
        if (printer->signatures[i].name)
            add_dispatch(&out, &printer->signatures[i], number++);
    bool sets_state = false;
    for (size_t i = 0; i < suite->tests.count; i++)
        sets_state |= suite->tests.items[i].is_artificial;
    text_format(
        &out,
        "    default: return refused(NULL);\n    }\n}\n\n"
        "static void set_input_if_any(const Datum *input)\n{\n    %s;\n}\n\n"
        "static bool set_state_if_possible(const Snapshot *state)\n{\n    %s;\n}\n\n#endif\n",
        model_has_inputs(suite->model) ? "sut_set_input(sut, input->key, input->integer)"
                                       : "(void)input",
        sets_state ? "sut_set_state(sut, state);\n    return true"
                   : "(void)state;\n    return false");
    return out;
}

static void emit_support_code(const Emission *emission)
{
    const char *parts[] = {c_support_memory,   c_support_values, c_support_objects,
                           c_support_literals, c_support_steps,  c_support_cases,
                           c_support_running,  c_support_main};
    emit_support(emission, "prestate.h", c_support_header);
    emit_support(emission, "prestate_checks.h",
                 string_join(emission->arena, &(StringVec){parts, COUNT_OF(parts), 0}, "\n"));
    if (emission_is_for(emission, "gtest") || emission_is_for(emission, "none"))
        emit_support(emission, "prestate_cases.h", c_support_cases);
    if (emission_is_for(emission, "gtest"))
        emit_support(emission, "prestate_gtest.cc", c_support_gtest);
}

void emit_c(const Emission *emission)
{
    Text out = text_new(emission->arena);
    TestPrinter printer = printer_new(&dialect, emission, &out);
    print_head(&out, emission);
    Text scenarios = text_new(emission->arena);
    text_add(&scenarios, "/* Generated by Prestate: the long tests, which an edit of the model may "
                         "change throughout. */\n\n");
    printer.scenarios = &scenarios;
    printer_print_tests(&printer);
    const char *scenario_file = string_format(emission->arena, "%s_scenarios.h", emission->stem);
    text_truncate(&scenarios, scenarios.length - 1);
    emit_file(emission, scenario_file, scenarios);
    text_format(&out, "#include \"%s\"\n\n", scenario_file);
    print_cases(&out, emission);
    emit_file(emission, string_format(emission->arena, "%s_test.c", emission->stem), out);
    emit_file(emission, string_format(emission->arena, "%s_serve.h", emission->stem),
              server(&printer));
    c_emit_adapter(emission, printer.signatures);
    emit_support_code(emission);
}
