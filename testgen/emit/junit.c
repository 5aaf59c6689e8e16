/* Tests for JUnit 5, with runtime/Prestate.java beside them. */
#include "base/files.h"
#include "base/utf8.h"
#include "testgen/emit/interface.h"
#include "testgen/emit/open/print.h"
#include "testgen/emit/races.h"

#include <ctype.h>
#include <inttypes.h>

EMBED_FILE(junit_support, "testgen/emit/runtime/Prestate.java");
EMBED_FILE(junit_serve, "testgen/emit/runtime/serve/PrestateServer.java");
EMBED_FILE(junit_support_open, "testgen/emit/runtime/open/PrestateOpen.java");

/* In bytes of source. The byte code of a method may have 64 KB, and a class 65,535 constants, each
 * of which takes several bytes to write. */
enum { LONGEST_METHOD = 12000, LONGEST_CLASS = 200000 };

/* A long suite goes on in nested classes. */
typedef struct {
    TestPrinter printer;
    size_t class_start; /* in its `out` */
    size_t nested_classes, helpers;
} JavaPrinter;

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
    .has_overloading = true,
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

static const char *number(Arena *arena, const Datum *datum)
{
    if (datum->kind == DATUM_DECIMAL)
        return string_format(arena, "decimal(\"%s\")", datum->text);
    const bool is_long =
        datum->bits > 32 || datum->integer < INT32_MIN || datum->integer > INT32_MAX;
    return string_format(arena, "%" PRId64 "%s", datum->integer, is_long ? "L" : "");
}

static const char *entry(Arena *arena, DatumKind owner, const char *key, const char *value)
{
    (void)owner;
    return string_format(arena, "%s, %s", key, value);
}

static const char *call(const TestPrinter *printer, const ScriptStep *step)
{
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text code = text_new(printer->scratch);
    text_format(&code, "() -> sut.%s(", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++)
        text_format(&code, "%s/*%s=*/%s", i > 0 ? ", " : "", signature->params.items[i],
                    printer_argument(printer, &step->arguments.items[i], true));
    text_add_char(&code, ')');
    return text_string(&code);
}

static bool class_is_full(const JavaPrinter *java_printer)
{
    return java_printer->printer.out->length - java_printer->class_start > LONGEST_CLASS;
}

static void leave_a_full_class(TestPrinter *printer)
{
    JavaPrinter *java_printer = (JavaPrinter *)printer;
    if (!class_is_full(java_printer))
        return;
    text_add(printer->out, java_printer->nested_classes > 0 ? "    }\n\n" : "");
    text_format(printer->out, "    @org.junit.jupiter.api.Nested\n    class Part%zu {\n",
                ++java_printer->nested_classes);
    java_printer->class_start = printer->out->length;
}

static void go_on(TestPrinter *printer)
{
    JavaPrinter *java_printer = (JavaPrinter *)printer;
    text_add(printer->out, printer->dialect->indent);
    if (class_is_full(java_printer))
        text_format(printer->out, "new Part%zu().", java_printer->nested_classes + 1);
    text_format(printer->out, "goOn%zu();\n    }\n\n", ++java_printer->helpers);
    leave_a_full_class(printer);
    text_format(printer->out, "    private void goOn%zu() throws Throwable {\n",
                java_printer->helpers);
}

static const OpenDialect open_dialect = {
    .act = "oracle.act",
    .ask = "oracle.ask",
    .wait = "oracle.pause",
    .bind = "oracle.bind",
    .allow = "oracle.allow",
    .skip_if = "oracle.skipIf",
    .expect = "oracle.expect",
    .chosen = {"oracle.chosenText", "oracle.chosenInt", "oracle.chosenLong", "oracle.chosenLong"},
};

static const TestDialect dialect = {
    &java,
    .function_prefix = "",
    .indent = "        ",
    .end_of_statement = ";",
    .end_of_function = "    }\n\n",
    .initially = {"    private void initially() throws Throwable {\n", "    }\n\n"},
    .comment = {"    /* ", " */\n"},
    .test_head = {"    @Test\n    void test_", "() throws Throwable {\n"},
    .step = "oracle.step",
    .query = "oracle.query",
    .set_input = "sut.setInput(",
    .set_state = "oracle.setState()",
    .check_state = "oracle.checkState()",
    .given = {"oracle.given(", ")"},
    .null = "null",
    .truth = {"false", "true"},
    .data = {[DATUM_OBJECT] = {"ref(", ")"},
             [DATUM_LIST] = {"list(", ")"},
             [DATUM_SET] = {"set(", ")"},
             [DATUM_RECORD] = {"fields(", ")"},
             [DATUM_MAP] = {"fields(", ")"},
             [DATUM_PAIRS] = {"map(", ")"}},
    .own_name = {"oracle.nameOf(", ")"},
    .own_object = {"oracle.nameOf(", ")"},
    .entry = entry,
    .number = number,
    .call = call,
    .open = &open_dialect,
    .longest_function = LONGEST_METHOD,
    .go_on = go_on,
    .before_test = leave_a_full_class,
    .races = &junit_races,
};

static const char *java_type(const Type *type)
{
    const bool is_narrow =
        type->kind == TYPE_INTEGER && type->lo >= INT32_MIN && type->hi <= INT32_MAX;
    switch (shape_of(type)) {
    case SHAPE_BOOL: return type->optional ? "Boolean" : "boolean";
    case SHAPE_INTEGER: return type->optional ? "Number" : is_narrow ? "int" : "long";
    case SHAPE_TEXT: return "String";
    case SHAPE_DECIMAL: return "java.math.BigDecimal";
    case SHAPE_SET: return "java.util.Set<Object>";
    case SHAPE_RECORD:
    case SHAPE_MAP: return "java.util.Map<String, Object>";
    case SHAPE_PAIRS: return "java.util.Map<Object, Object>";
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

static void add_clock(Text *out, const Emission *emission)
{
    add_output_hints(out, emission,
                     "    // At any time, tell noteOutput(name, parameter, value, ...) of:\n",
                     "    //   ");
    text_add(
        out,
        "\n    /* Move the system's clock. For a real one, remove this and set hasRealClock. */\n"
        "    @Override\n    void letTimePass(long milliseconds) throws Exception {\n"
        "        throw new AssertionError(\"not adapted yet\");\n    }\n\n");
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
    if (model_has_time(emission->model))
        add_clock(&out, emission);
    text_add(&out, "    @Override\n    Prestate.State observe() throws Exception {\n        // "
                   "Return a State with:\n");
    const StringVec parts = observable_parts(emission);
    for (size_t i = 0; i < parts.count; i++)
        text_format(&out, "        //   %s\n", parts.items[i]);
    text_add(&out, "        throw new AssertionError(\"not adapted yet\");\n    }\n}\n");
    return in_ascii(&out);
}

static Text server(const TestPrinter *printer, const char *name)
{
    const StringVec rows = interface_rows(printer);
    Text out = text_new(printer->emission->arena);
    text_format(&out,
                "/* Generated by Prestate: the tests' adapter behind the line protocol.\n *\n"
                " *     prestate run MODEL -- java -cp CLASS_PATH %sServe */\n"
                "class %sServe extends Prestate {\n"
                "    public static void main(String[] words) throws Throwable {\n"
                "        var rows = new java.util.ArrayList<java.util.List<Object>>();\n",
                name, name);
    for (size_t i = 0, start = 0; i < rows.count; i++) {
        if (out.length - start > LONGEST_METHOD) {
            text_format(&out,
                        "        goOn%zu(rows);\n    }\n\n    private static void goOn%zu("
                        "java.util.List<java.util.List<Object>> rows) throws Throwable {\n",
                        i, i);
            start = out.length;
        }
        text_format(&out, "        rows.add(%s);\n", rows.items[i]);
    }
    text_format(&out, "        PrestateServer.serve(%sAdapter::new, rows);\n    }\n}\n", name);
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
    const char *kind = model_is_open(emission->model) ? "Open" : "";
    JavaPrinter java_printer = {printer_new(&dialect, emission, &out)};
    text_format(&out,
                "/* Generated by Prestate from %s: change the model, not this file. */\n"
                "import org.junit.jupiter.api.AfterEach;\nimport org.junit.jupiter.api.Test;\n\n"
                "class %sTest extends Prestate%s {\n"
                "    private %sAdapter sut;\n    private %sOracle oracle;\n\n"
                "    %sTest() throws Throwable {\n        sut = new %sAdapter();\n"
                "        oracle = new %sOracle(sut);\n        initially();\n    }\n\n"
                "    @AfterEach\n    void tearDown() throws Exception {\n"
                "        sut.tearDown();\n    }\n\n",
                comment_text(arena, path_file_name(emission->model->source->path)), name, kind,
                name, kind, name, name, kind);
    if (model_is_open(emission->model)) {
        text_format(
            &out,
            "    @Override\n    void startOver() throws Throwable {\n        sut.tearDown();\n"
            "        sut = new %sAdapter();\n        oracle = new OpenOracle(sut);\n"
            "        initially();\n    }\n\n"
            "    @Override\n    Adapter adapter() {\n        return sut;\n    }\n\n",
            name);
        emit_support(emission, "PrestateOpen.java", junit_support_open);
    }
    junit_prepare_races(emission, &out, name);
    printer_print_tests(&java_printer.printer);
    text_truncate(&out, out.length - 1);
    text_add(&out, java_printer.nested_classes > 0 ? "    }\n}\n" : "}\n");
    emit_file(emission, string_format(arena, "%sTest.java", name), in_ascii(&out));
    emit_skeleton(emission, string_format(arena, "%sAdapter.java", name),
                  skeleton(emission, name, java_printer.printer.signatures));
    emit_support(emission, "Prestate.java", junit_support);
    emit_file(emission, string_format(arena, "%sServe.java", name),
              server(&java_printer.printer, name));
    emit_support(emission, "PrestateServer.java", junit_serve);
}
