/* Tests for pytest, with runtime/prestate_support.py beside them. */
#include "base/files.h"
#include "testgen/emit/printer.h"

EMBED_FILE(pytest_support, "testgen/emit/runtime/prestate_support.py");

static void escape(Text *out, uint32_t character)
{
    if (character == '?')
        text_add_char(out, '?');
    else
        text_format(out, "\\u%04x", character);
}

static const Language python = {
    " and as assert async await break class continue def del elif else except finally for from"
    " global if import in is lambda nonlocal not or pass raise return try while with yield"
    " bool int list str self actions observe set_input set_state tear_down ",
    .escape = escape,
};

static void begin_test(TestPrinter *printer, const Test *test, const char *purpose)
{
    text_format(printer->out, "# %s\ndef test_%s(sut, oracle):\n", purpose, test->name);
    printer->function_start = printer->out->length;
}

static void print_state(TestPrinter *printer, const char *function, const Snapshot *state)
{
    if (state->active.count + state->variables.count + state->objects.count == 0) {
        printer_line(printer, "oracle.%s()", function);
        return;
    }
    printer_line(printer, "oracle.%s(", function);
    const Datum active = datum_of_texts(printer->scratch, DATUM_LIST, &state->active);
    if (state->active.count > 0)
        printer_line(printer, "    active=%s,", printer_datum(printer, &active));
    if (state->variables.count > 0) {
        printer_line(printer, "    variables={");
        for (size_t i = 0; i < state->variables.count; i++)
            printer_line(printer, "        %s,",
                         printer_entry(printer, &state->variables.items[i]));
        printer_line(printer, "    },");
    }
    if (state->objects.count > 0) {
        printer_line(printer, "    objects={");
        for (size_t i = 0; i < state->objects.count; i++) {
            const Thing *thing = &state->objects.items[i];
            printer_line(printer, "        %s: Thing(%s, %s),",
                         printer_string(printer, thing->name),
                         printer_string(printer, thing->class),
                         printer_datum(printer, &(Datum){DATUM_RECORD, .items = thing->fields}));
        }
        printer_line(printer, "    },");
    }
    printer_line(printer, ")");
}

static void set_state(TestPrinter *printer, const Snapshot *state)
{
    print_state(printer, "set_state", state);
}

static void check_state(TestPrinter *printer, const Snapshot *state)
{
    print_state(printer, "assert_state", state);
}

static bool names_objects(const Datum *datum)
{
    for (size_t i = 0; i < datum->items.count; i++)
        if (names_objects(&datum->items.items[i]))
            return true;
    return datum->kind == DATUM_OBJECT || datum->kind == DATUM_SET;
}

static void check_result(TestPrinter *printer, const char *actual, const Datum *expected)
{
    const char *code = printer_datum(printer, expected);
    if (names_objects(expected))
        printer_line(printer, "oracle.assert_result(%s, %s)", actual, code);
    else
        printer_line(printer, "assert %s %s %s", actual,
                     expected->kind <= DATUM_BOOL ? "is" : "==", code);
}

static void take_step(TestPrinter *printer, const ScriptStep *step)
{
    const Outcome *outcome = &step->step->outcome;
    for (size_t i = 0; i < step->inputs.count; i++)
        printer_line(printer, "sut.set_input(%s, %s)",
                     printer_string(printer, step->inputs.items[i].key),
                     printer_bare(printer, &step->inputs.items[i]));
    const char *call = string_format(printer->scratch, "sut.%s(%s)",
                                     printer->signatures[step->step->call.operation].name,
                                     printer_arguments(printer, step));
    if (outcome->refused) {
        printer_line(printer, "with oracle.refusal(%s):",
                     outcome->code ? printer_string(printer, outcome->code) : "");
        printer_line(printer, "    %s", call);
    } else if (!(step->has_result && !outcome->refused) || printer->is_at_the_call) {
        printer_line(printer, "%s%s", (step->has_result && !outcome->refused) ? "result = " : "",
                     call);
    }
    printer_begin_check(printer);
    if ((step->has_result && !outcome->refused))
        check_result(printer, printer->is_at_the_call ? "result" : call, &step->result);
    if (printer->has_actions) {
        const StringVec actions = printer_strings(printer, &outcome->actions);
        printer_call(printer, "oracle.assert_actions", &actions);
    }
}

static const TestDialect dialect = {
    &python,
    .function_prefix = "",
    .indent = "    ",
    .end_of_statement = "",
    .end_of_function = "\n\n",
    .comment = {"# ", ""},
    .name_lookup = {"oracle.name_of(", ")"},
    .null = "None",
    .truth = {"False", "True"},
    .data = {[DATUM_OBJECT] = {"Ref(", ")"},
             [DATUM_LIST] = {"[", "]"},
             [DATUM_SET] = {"{", "}", "set()"},
             [DATUM_RECORD] = {"{", "}"}},
    .entry_separator = ": ",
    .begin_test = begin_test,
    .set_state = set_state,
    .check_state = check_state,
    .take_step = take_step,
};

static void add_method(Text *out, const Emission *emission, const Signature *signature)
{
    static const char *const types[] = {
        [SHAPE_BOOL] = "bool",  [SHAPE_INTEGER] = "int",    [SHAPE_TEXT] = "str",
        [SHAPE_OBJECT] = "Any", [SHAPE_LIST] = "list[Any]", [SHAPE_ANY] = "Any"};
    const Operation *operation = signature->operation;
    text_format(out, "\n    # %s\n    def %s(self", operation_contract(emission, operation),
                signature->name);
    for (size_t i = 0; i < signature->params.count; i++) {
        const Type *type = operation->params.items[i]->type;
        text_format(out, ", %s: %s%s", signature->params.items[i], types[shape_of(type)],
                    type->optional ? " | None" : "");
    }
    text_format(out, ") -> %s:\n        raise NotImplementedError\n",
                operation_has_result(emission->model, operation) ? "Any" : "None");
}

static Text skeleton(const Emission *emission, const Signature *signatures)
{
    Text out = text_new(emission->arena);
    text_add(
        &out,
        "\"\"\"Connects the generated tests to the system under test.\n\n"
        "This file is yours: Prestate never overwrites it. To refuse a call, raise "
        "Refused(code),\n"
        "or let through an exception that is named like the code or listed in refusals.\n\"\"\"\n"
        "from typing import Any\n\n"
        "from prestate_support import BaseAdapter, Refused, State, Thing  # noqa: F401\n\n\n"
        "class Adapter(BaseAdapter):\n"
        "    refusals = ()  # for example (ValueError, IndexError)\n\n"
        "    def __init__(self) -> None:\n"
        "        \"\"\"Makes a fresh system. See BaseAdapter for the optional hooks.\"\"\"\n"
        "        super().__init__()\n");
    for (size_t i = 0; i < emission->model->operations.count; i++)
        if (signatures[i].name)
            add_method(&out, emission, &signatures[i]);
    text_add(&out, "\n    def observe(self) -> State:\n        # Return a State with:\n");
    const StringVec parts = observable_parts(emission);
    for (size_t i = 0; i < parts.count; i++)
        text_format(&out, "        #   %s\n", parts.items[i]);
    text_add(&out, "        raise NotImplementedError\n");
    return out;
}

void emit_pytest(const Emission *emission)
{
    Arena *arena = emission->arena;
    Text out = text_new(arena);
    TestPrinter printer = printer_new(&dialect, emission, &out);
    text_format(&out,
                "\"\"\"Generated by Prestate: change the model, not this file.\"\"\"\n"
                "import pytest\n\n"
                "from prestate_support import Oracle, Ref, Thing  # noqa: F401\n"
                "from %s_adapter import Adapter\n\n"
                "# The model: %s\n\n\n"
                "@pytest.fixture\ndef sut():\n    adapter = Adapter()\n    yield adapter\n"
                "    adapter.tear_down()\n\n\n"
                "@pytest.fixture\ndef oracle(sut):\n    return Oracle(sut)\n\n\n",
                emission->stem, comment_text(arena, path_file_name(emission->model->source->path)));
    printer_print_tests(&printer);
    text_truncate(&out, out.length - 2);
    emit_file(emission, string_format(arena, "test_%s.py", emission->stem), out);
    emit_skeleton(emission, string_format(arena, "%s_adapter.py", emission->stem),
                  skeleton(emission, printer.signatures));
    emit_support(emission, "prestate_support.py", pytest_support);
}
