/* Tests for JUnit 5, with runtime/Prestate.java beside them. */
#include "base/files.h"
#include "base/utf8.h"
#include "testgen/emit/printer.h"

#include <ctype.h>
#include <inttypes.h>

EMBED_FILE(junit_support, "testgen/emit/runtime/Prestate.java");

/* The byte code of a method may have 64 KB. */
enum { LONGEST_METHOD = 16000 };

/* A compiler reads \u000a as a line end even in a string, so the small ones are in octal. */
static void escape(Text *out, uint32_t character)
{
    text_format(out, character <= 0xFF ? "\\%03o" : "\\u%04x", character);
}

static const Language java = {
    " abstract assert boolean break byte case catch char class const continue default do double"
    " else enum extends false final finally float for goto if implements import instanceof int"
    " interface long native new null package private protected public return short static strictfp"
    " super switch synchronized this throw throws transient true try void volatile while yield"
    " clone equals finalize getClass hashCode notify notifyAll toString wait"
    " ignoreActions noteAction observe setInput setState tearDown ",
    .is_camel_case = true,
    .escape = escape,
};

/* So that it compiles whatever encoding the compiler assumes. */
static Text in_ascii(const Text *source)
{
    Text out = text_new(source->arena);
    for (const char *rest = text_string(source); *rest;) {
        const uint32_t character = utf8_next(&rest);
        if (character < 0x80)
            text_add_char(&out, (char)character);
        else if (character <= 0xFFFF)
            text_format(&out, "\\u%04x", character);
        else
            text_format(&out, "\\u%04x\\u%04x", 0xD7C0 + (character >> 10),
                        0xDC00 + (character & 0x3FF));
    }
    return out;
}

static const char *integer(Arena *arena, int64_t number)
{
    return string_format(arena, "%" PRId64 "%s", number,
                         number < INT32_MIN || number > INT32_MAX ? "L" : "");
}

static void begin_test(TestPrinter *printer, const Test *test, const char *purpose)
{
    text_format(printer->out, "    /* %s */\n    @Test\n    void test_%s() throws Exception {\n",
                purpose, test->name);
    printer->function_start = printer->out->length;
}

static void print_state(TestPrinter *printer, const char *method, const Snapshot *state)
{
    Text *out = printer->out;
    const char *indent = "\n                ";
    text_format(out, "%soracle.%s(new State()", printer->dialect->indent, method);
    for (size_t i = 0; i < state->active.count; i++)
        text_format(out, "%s.active(%s)", indent, printer_string(printer, state->active.items[i]));
    for (size_t i = 0; i < state->variables.count; i++)
        text_format(out, "%s.variable(%s)", indent,
                    printer_entry(printer, &state->variables.items[i]));
    for (size_t i = 0; i < state->objects.count; i++) {
        const Thing *thing = &state->objects.items[i];
        text_format(out, "%s.object(%s, %s, %s)", indent, printer_string(printer, thing->name),
                    printer_string(printer, thing->class),
                    printer_datum(printer, &(Datum){DATUM_RECORD, .items = thing->fields}));
    }
    text_add(out, ");\n");
}

static void set_state(TestPrinter *printer, const Snapshot *state)
{
    print_state(printer, "setState", state);
}

static void check_state(TestPrinter *printer, const Snapshot *state)
{
    print_state(printer, "assertState", state);
}

static void take_step(TestPrinter *printer, const ScriptStep *step)
{
    const Outcome *outcome = &step->step->outcome;
    for (size_t i = 0; i < step->inputs.count; i++)
        printer_line(printer, "sut.setInput(%s, %s);",
                     printer_string(printer, step->inputs.items[i].key),
                     printer_bare(printer, &step->inputs.items[i]));
    const char *call = string_format(printer->scratch, "sut.%s(%s)",
                                     printer->signatures[step->step->call.operation].name,
                                     printer_arguments(printer, step));
    if (outcome->code)
        printer_line(printer, "oracle.assertRefused(%s, () -> %s);",
                     printer_string(printer, outcome->code), call);
    else if (outcome->refused)
        printer_line(printer, "oracle.assertRefused(() -> %s);", call);
    else if (!(step->has_result && !outcome->refused) || printer->is_at_the_call)
        printer_line(printer, "%s%s;",
                     (step->has_result && !outcome->refused) ? "Object result = " : "", call);
    printer_begin_check(printer);
    if ((step->has_result && !outcome->refused))
        printer_line(printer, "oracle.assertResult(%s, %s);", printer_datum(printer, &step->result),
                     printer->is_at_the_call ? "result" : call);
    if (printer->has_actions) {
        const StringVec actions = printer_strings(printer, &outcome->actions);
        printer_call(printer, "oracle.assertActions", &actions);
    }
}

static const TestDialect dialect = {
    &java,
    .function_prefix = "",
    .indent = "        ",
    .end_of_statement = ";",
    .end_of_function = "    }\n\n",
    .comment = {"// ", ""},
    .helper_head = {"    private void ", "() throws Exception {\n"},
    .helper_call = {"", "();"},
    .name_lookup = {"oracle.nameOf(", ")"},
    .null = "null",
    .truth = {"false", "true"},
    .data = {[DATUM_OBJECT] = {"ref(", ")"},
             [DATUM_LIST] = {"list(", ")"},
             [DATUM_SET] = {"set(", ")"},
             [DATUM_RECORD] = {"fields(", ")"}},
    .entry_separator = ", ",
    .integer = integer,
    .begin_test = begin_test,
    .set_state = set_state,
    .check_state = check_state,
    .take_step = take_step,
    .longest_function = LONGEST_METHOD,
};

static const char *java_type(const Type *type)
{
    const bool is_narrow =
        type->kind == TYPE_INTEGER && type->lo >= INT32_MIN && type->hi <= INT32_MAX;
    switch (shape_of(type)) {
    case SHAPE_BOOL: return type->optional ? "Boolean" : "boolean";
    case SHAPE_INTEGER: return type->optional ? "Number" : is_narrow ? "int" : "long";
    case SHAPE_TEXT: return "String";
    case SHAPE_LIST: return "java.util.List<Object>";
    default: return "Object";
    }
}

static void add_method(Text *out, const Emission *emission, const Signature *signature)
{
    const Operation *operation = signature->operation;
    text_format(out, "    /* %s */\n    %s %s(", operation_contract(emission, operation),
                operation_has_result(emission->model, operation) ? "Object" : "void",
                signature->name);
    for (size_t i = 0; i < signature->params.count; i++)
        text_format(out, "%s%s %s", i > 0 ? ", " : "", java_type(operation->params.items[i]->type),
                    signature->params.items[i]);
    text_add(
        out,
        ") throws Exception {\n        throw new AssertionError(\"not adapted yet\");\n    }\n\n");
}

static Text skeleton(const Emission *emission, const char *name, const Signature *signatures)
{
    Text out = text_new(emission->arena);
    text_format(
        &out,
        "/**\n * Connects the generated tests to the system under test. Each test makes a new "
        "one.\n *\n"
        " * <p>This file is yours: Prestate never overwrites it. To refuse a call, throw\n"
        " * Prestate.Refused, or let through an exception that is named like the code or listed "
        "by\n"
        " * refusals(). Prestate.Adapter has the optional hooks.\n */\n"
        "class %sAdapter extends Prestate.Adapter {\n",
        name);
    for (size_t i = 0; i < emission->model->operations.count; i++)
        if (signatures[i].name)
            add_method(&out, emission, &signatures[i]);
    text_add(&out, "    @Override\n    Prestate.State observe() throws Exception {\n        // "
                   "Return a State with:\n");
    const StringVec parts = observable_parts(emission);
    for (size_t i = 0; i < parts.count; i++)
        text_format(&out, "        //   %s\n", parts.items[i]);
    text_add(&out, "        throw new AssertionError(\"not adapted yet\");\n    }\n}\n");
    return in_ascii(&out);
}

/* Underscores stay before digits, so that different stems give different names. */
static const char *class_name(const Emission *emission)
{
    Text name = text_new(emission->arena);
    for (const char *at = emission->stem; *at; at++) {
        const bool starts_word = at == emission->stem || at[-1] == '_';
        if (*at != '_' || isdigit((unsigned char)at[1]))
            text_add_char(&name, (char)(starts_word ? toupper((unsigned char)*at) : *at));
    }
    return text_string(&name);
}

void emit_junit(const Emission *emission)
{
    Arena *arena = emission->arena;
    const char *name = class_name(emission);
    Text out = text_new(arena);
    TestPrinter printer = printer_new(&dialect, emission, &out);
    text_format(&out,
                "/* Generated by Prestate from %s: change the model, not this file. */\n"
                "import org.junit.jupiter.api.AfterEach;\nimport org.junit.jupiter.api.Test;\n\n"
                "class %sTest extends Prestate {\n"
                "    private final %sAdapter sut;\n    private final Oracle oracle;\n\n"
                "    %sTest() throws Exception {\n        sut = new %sAdapter();\n"
                "        oracle = new Oracle(sut);\n    }\n\n",
                comment_text(arena, path_file_name(emission->model->source->path)), name, name,
                name, name);
    printer_print_tests(&printer);
    text_add(&out, "    @AfterEach\n    void tearDown() throws Exception {\n        "
                   "sut.tearDown();\n    }\n}\n");
    emit_file(emission, string_format(arena, "%sTest.java", name), in_ascii(&out));
    emit_skeleton(emission, string_format(arena, "%sAdapter.java", name),
                  skeleton(emission, name, printer.signatures));
    emit_support(emission, "Prestate.java", junit_support);
}
