/* Tests for node's own runner, Vitest or Jest, with runtime/prestate.cjs beside them. They are ES
 * modules, but for Jest, which runs those only behind a flag. */
#include "base/files.h"
#include "testgen/emit/interface.h"
#include "testgen/emit/open/print.h"

#include <inttypes.h>

EMBED_FILE(js_support, "testgen/emit/runtime/prestate.cjs");
EMBED_FILE(js_support_types, "testgen/emit/runtime/prestate.d.cts");
EMBED_FILE(js_serve, "testgen/emit/runtime/serve/serve.cjs");
EMBED_FILE(js_support_open, "testgen/emit/runtime/open/prestate_open.cjs");

enum { BITS_OF_A_DOUBLE = 53 };

static const Language javascript = {
    " arguments await break case catch class const continue debugger default delete do else enum"
    " eval export extends false finally for function if implements import in instanceof interface"
    " let new null package private protected public return static super switch this throw true try"
    " typeof undefined var void while with yield"
    " actions constructor observe refusals setInput setState setUp tearDown then ",
    .is_camel_case = true,
    .escape = escape_as_utf16,
};

static const char *number(Arena *arena, const Datum *datum)
{
    if (datum->kind == DATUM_DECIMAL)
        return datum->text;
    const bool is_big = datum->bits > BITS_OF_A_DOUBLE || datum->integer >= LARGEST_EXACT_DOUBLE ||
                        datum->integer <= -LARGEST_EXACT_DOUBLE;
    return string_format(arena, "%" PRId64 "%s", datum->integer, is_big ? "n" : "");
}

/* A literal with the key "__proto__" would not have it, unless that is computed. */
static const char *entry(Arena *arena, DatumKind owner, const char *key, const char *value)
{
    if (owner == DATUM_MAP)
        return string_format(arena, "[%s, %s]", key, value);
    return string_equal(key, "\"__proto__\"") ? string_format(arena, "[%s]: %s", key, value)
                                              : string_format(arena, "%s: %s", key, value);
}

static const char *call(const TestPrinter *printer, const ScriptStep *step)
{
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text code = text_new(printer->scratch);
    text_format(&code, "() => sut.%s(", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++)
        text_format(&code, "%s%s: %s", i > 0 ? ", " : "{ ", signature->params.items[i],
                    printer_argument(printer, &step->arguments.items[i], true));
    text_add(&code, step->arguments.count > 0 ? " })" : ")");
    return text_string(&code);
}

static const OpenDialect open_dialect = {
    .act = "await oracle.act",
    .wait = "await oracle.wait",
    .bind = "oracle.bind",
    .allow = "await oracle.allow",
    .skip_if = "await oracle.skipIf",
    .expect = "await oracle.expect",
    .chosen = {"oracle.chosenText", "oracle.chosenNumber", "oracle.chosenNumber",
               "oracle.chosenBigInt"},
};

static const TestDialect dialect = {
    &javascript,
    .function_prefix = "",
    .indent = "  ",
    .end_of_statement = ";",
    .end_of_function = "}));\n\n",
    .initially = {"function initially(oracle) {\n", "}\n\n"},
    .comment = {"// ", "\n"},
    .test_head = {"test(\"", "\", onFreshSystem(async (sut, oracle) => {\n"},
    .step = "await oracle.step",
    .set_input = "await sut.setInput(",
    .set_state = "await oracle.setState()",
    .check_state = "await oracle.checkState()",
    .given = {"oracle.given(", ")"},
    .null = "null",
    .truth = {"false", "true"},
    .data = {[DATUM_OBJECT] = {"ref(", ")"},
             [DATUM_LIST] = {"[", "]"},
             [DATUM_SET] = {"new Set([", "])", "new Set()"},
             [DATUM_RECORD] = {"{ ", " }", "{}"},
             [DATUM_MAP] = {"new Map([", "])", "new Map()"},
             [DATUM_PAIRS] = {"new Map([", "])", "new Map()"}},
    .own_name = {"oracle.nameOf(", ")"},
    .own_object = {"oracle.nameOf(", ")"},
    .entry = entry,
    .number = number,
    .call = call,
    .open = &open_dialect,
};

static const char *typescript_type(Arena *arena, const Type *type)
{
    static const char *const types[SHAPE_COUNT] = {[SHAPE_BOOL] = "boolean",
                                                   [SHAPE_INTEGER] = "number",
                                                   [SHAPE_DECIMAL] = "number",
                                                   [SHAPE_TEXT] = "string",
                                                   [SHAPE_OBJECT] = "any",
                                                   [SHAPE_LIST] = "any[]",
                                                   [SHAPE_SET] = "Set<any>",
                                                   [SHAPE_RECORD] = "Record<string, any>",
                                                   [SHAPE_MAP] = "Map<any, any>",
                                                   [SHAPE_PAIRS] = "Map<any, any>",
                                                   [SHAPE_ANY] = "any"};
    const bool is_big = shape_of(type) == SHAPE_INTEGER && integer_bits(type) > BITS_OF_A_DOUBLE;
    return string_format(arena, "%s%s", is_big ? "bigint" : types[shape_of(type)],
                         type->optional ? " | null" : "");
}

static Text declarations(const Emission *emission, const Signature *signatures)
{
    Text out = text_new(emission->arena);
    text_add(&out, "// Generated by Prestate: the methods that the adapter must have.\n"
                   "import type { Hooks } from \"./prestate.cjs\";\n\n"
                   "export interface Operations extends Hooks {\n");
    for (const Signature *it = signatures; it < signatures + emission->model->operations.count;
         it++) {
        if (!it->name)
            continue;
        text_format(&out, "  /** %s */\n  %s(", operation_contract(emission, it->operation),
                    it->name);
        for (size_t i = 0; i < it->params.count; i++)
            text_format(&out, "%s%s: %s", i > 0 ? "; " : "args: { ", it->params.items[i],
                        typescript_type(out.arena, it->operation->params.items[i]->type));
        text_format(&out, "%s): unknown;\n", it->params.count > 0 ? " }" : "");
    }
    text_add(&out, "}\n");
    return out;
}

static bool is_commonjs(const Emission *emission)
{
    return emission_is_for(emission, "jest");
}

static void add_import(Text *out, const Emission *emission, const char *names, const char *module)
{
    if (is_commonjs(emission))
        text_format(out, "const { %s } = require(\"%s\");\n", names, module);
    else
        text_format(out, "import { %s } from \"%s\";\n", names, module);
}

static const char *adapter_file(const Emission *emission)
{
    return string_format(emission->arena, "%s_adapter.%s", emission->stem,
                         is_commonjs(emission) ? "cjs" : "mjs");
}

static void add_method(Text *out, const Emission *emission, const Signature *signature)
{
    const char *params = string_join(out->arena, &signature->params, ", ");
    text_format(out, "  /** %s\n   * @type {Operations[\"%s\"]} */\n  %s(%s%s%s) {\n",
                operation_contract(emission, signature->operation), signature->name,
                signature->name, *params ? "{ " : "", params, *params ? " }" : "");
    text_add(out, "    throw new Error(\"not adapted yet\");\n  }\n\n");
}

static void add_clock(Text *out, const Emission *emission)
{
    text_add(out,
             "  // A wait advances them. For another clock, see letTimePass in prestate.d.cts.\n"
             "  static fakeTimers = true;\n\n");
    add_output_hints(out, emission, "  // At any time, push { operation, args } for:\n", "  //   ");
    text_add(out, "  /** @type {NonNullable<Operations[\"outputs\"]>} */\n  outputs = [];\n\n");
}

static Text skeleton(const Emission *emission, const Signature *signatures)
{
    Text out = text_new(emission->arena);
    text_add(
        &out,
        "// Connects the generated tests to the system under test. Each test makes a new one.\n"
        "//\n// This file is yours: Prestate never overwrites it. Any method may be async. To "
        "refuse a call,\n// throw Refused, or let through an error whose code or class is the "
        "model's. prestate.d.cts has\n// the optional hooks.\n");
    add_import(&out, emission, "Refused", "./prestate.cjs");
    text_format(&out,
                "\n/** @typedef {import(\"./%s_operations.cjs\").Operations} Operations */\n\n"
                "/** @implements {Operations} */\n%sclass Adapter {\n",
                emission->stem, is_commonjs(emission) ? "" : "export ");
    if (model_has_time(emission->model))
        add_clock(&out, emission);
    for (size_t i = 0; i < emission->model->operations.count; i++)
        if (signatures[i].name)
            add_method(&out, emission, &signatures[i]);
    text_add(&out, "  /** @type {Operations[\"observe\"]} */\n  observe() {\n"
                   "    // Return { variables, active, objects } with:\n");
    const StringVec parts = observable_parts(emission);
    for (size_t i = 0; i < parts.count; i++)
        text_format(&out, "    //   %s\n", parts.items[i]);
    text_format(&out, "    throw new Error(\"not adapted yet\");\n  }\n}\n%s",
                is_commonjs(emission) ? "\nmodule.exports = { Adapter };\n" : "");
    return out;
}

static void print_head(Text *out, const Emission *emission)
{
    const bool is_vitest = emission_is_for(emission, "vitest");
    const char *mocks = is_vitest ? "vi" : is_commonjs(emission) ? "jest" : NULL;
    text_format(out, "// Generated by Prestate from %s: change the model, not this file.\n",
                comment_text(out->arena, path_file_name(emission->model->source->path)));
    const bool is_open = model_is_open(emission->model);
    if (!is_commonjs(emission))
        add_import(out, emission,
                   is_vitest ? "test, vi"
                   : is_open ? "test"
                             : "mock, test",
                   is_vitest ? "vitest" : "node:test");
    add_import(out, emission,
               "accepts, anew, changes, creates, deletes, does, enters, fixture, hasActions,\n"
               "  leaves, mayMove, mayRename, ref, refuses, refusesWith, returns, sets, unlike",
               "./prestate.cjs");
    if (emission->model->code_list.words)
        add_import(out, emission, "refusesAny, withResult", "./prestate.cjs");
    if (is_open)
        add_import(out, emission, "isNoneOf, needsFakeClock, openFixture, rests, says, unsure",
                   "./prestate_open.cjs");
    add_import(out, emission, "Adapter", string_format(out->arena, "./%s", adapter_file(emission)));
    if (is_open && !mocks) {
        text_add(out, "\nconst onFreshSystem = openFixture(Adapter, initially);\n\n");
        return;
    }
    text_format(out, "\nconst onFreshSystem = %s(Adapter, initially, {\n",
                is_open ? "openFixture" : "fixture");
    if (mocks)
        text_format(out,
                    "  start: () => %s.useFakeTimers(),\n  stop: () => %s.useRealTimers(),\n"
                    "  advance: (milliseconds) => %s.advanceTimersByTimeAsync(milliseconds),\n",
                    mocks, mocks, mocks);
    else
        text_add(out, "  start: () => mock.timers.enable(),\n  stop: () => mock.timers.reset(),\n"
                      "  advance: async (milliseconds) => mock.timers.tick(milliseconds),\n");
    text_add(out, "});\n\n");
}

static Text server(const TestPrinter *printer)
{
    const StringVec rows = interface_rows(printer);
    Text out = text_new(printer->emission->arena);
    text_format(&out, "%s\nimport(\"./%s\").then(({ Adapter }) => serve(Adapter, [\n", js_serve,
                adapter_file(printer->emission));
    for (size_t i = 0; i < rows.count; i++)
        text_format(&out, "  %s,\n", rows.items[i]);
    text_format(&out, "]%s));\n",
                model_has_time(printer->emission->model) ? ", require(\"./prestate_open.cjs\")"
                                                         : "");
    return out;
}

void emit_js(const Emission *emission)
{
    Arena *arena = emission->arena;
    const char *stem = emission->stem;
    Text out = text_new(arena);
    TestPrinter printer = printer_new(&dialect, emission, &out);
    print_head(&out, emission);
    printer_print_tests(&printer);
    text_truncate(&out, out.length - 1);
    emit_file(emission,
              string_format(arena, "%s.test.%s", stem, is_commonjs(emission) ? "js" : "mjs"), out);
    emit_file(emission, string_format(arena, "%s_operations.d.cts", stem),
              declarations(emission, printer.signatures));
    emit_skeleton(emission, adapter_file(emission), skeleton(emission, printer.signatures));
    emit_support(emission, "prestate.cjs", js_support);
    if (model_is_open(emission->model))
        emit_support(emission, "prestate_open.cjs", js_support_open);
    emit_support(emission, "prestate.d.cts", js_support_types);
    emit_file(emission, string_format(arena, "%s_serve.cjs", stem), server(&printer));
}
