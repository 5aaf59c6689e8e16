/* Tests for pytest, with runtime/prestate_support.py beside them. */
#include "base/files.h"
#include "testgen/emit/interface.h"
#include "testgen/emit/open/print.h"
#include "testgen/emit/races.h"

EMBED_FILE(pytest_support, "testgen/emit/runtime/prestate_support.py");
EMBED_FILE(pytest_serve, "testgen/emit/runtime/serve/serve.py");
EMBED_FILE(pytest_support_open, "testgen/emit/runtime/open/prestate_open.py");

static const Language python = {
    " and as assert async await break class continue def del elif else except finally for from"
    " global if import in is lambda nonlocal not or pass raise return try while with yield"
    " bool int list str self actions observe refusals set_input set_state tear_down ",
    .escape = escape_as_utf16,
};

static const char *entry(Arena *arena, DatumKind owner, const char *key, const char *value)
{
    (void)owner;
    return string_format(arena, "%s: %s", key, value);
}

static const char *call(const TestPrinter *printer, const ScriptStep *step)
{
    const Signature *signature = &printer->signatures[step->step->call.operation];
    Text code = text_new(printer->scratch);
    text_format(&code, "call(sut.%s", signature->name);
    for (size_t i = 0; i < step->arguments.count; i++)
        text_format(&code, ", %s=%s", signature->params.items[i],
                    printer_argument(printer, &step->arguments.items[i], false));
    text_add_char(&code, ')');
    return text_string(&code);
}

static const OpenDialect open_dialect = {
    .test_head = {"@on_fresh_systems(Adapter, initially)\ndef test_", "(sut, oracle):\n"},
    .act = "oracle.act",
    .wait = "oracle.wait",
    .bind = "oracle.bind",
    .allow = "oracle.allow",
    .skip_if = "oracle.skip_if",
    .expect = "oracle.expect",
    .chosen = {"oracle.chosen_text", "oracle.chosen_integer", "oracle.chosen_integer",
               "oracle.chosen_integer"},
};

static const TestDialect dialect = {
    &python,
    .function_prefix = "",
    .indent = "    ",
    .end_of_statement = "",
    .end_of_function = "\n\n",
    .initially = {"def initially(oracle):\n", "\n\n"},
    .comment = {"# ", "\n"},
    .test_head = {"def test_", "(sut, oracle):\n"},
    .step = "oracle.step",
    .set_input = "sut.set_input(",
    .set_state = "oracle.set_state()",
    .check_state = "oracle.check_state()",
    .given = {"oracle.given(", ")"},
    .null = "None",
    .truth = {"False", "True"},
    .data = {[DATUM_DECIMAL] = {"Decimal(\"", "\")"},
             [DATUM_OBJECT] = {"Ref(", ")"},
             [DATUM_LIST] = {"[", "]"},
             [DATUM_SET] = {"set_of(", ")"},
             [DATUM_RECORD] = {"{", "}"},
             [DATUM_MAP] = {"{", "}"},
             [DATUM_PAIRS] = {"map_of(", ")"}},
    .own_object = {"Ref(", ")"},
    .entry = entry,
    .call = call,
    .open = &open_dialect,
    .races = &pytest_races,
};

static void add_method(Text *out, const Emission *emission, const Signature *signature)
{
    static const char *const types[SHAPE_COUNT] = {[SHAPE_BOOL] = "bool",
                                                   [SHAPE_INTEGER] = "int",
                                                   [SHAPE_DECIMAL] = "Decimal",
                                                   [SHAPE_TEXT] = "str",
                                                   [SHAPE_OBJECT] = "Any",
                                                   [SHAPE_LIST] = "list[Any]",
                                                   [SHAPE_SET] = "Collection[Any]",
                                                   [SHAPE_RECORD] = "Mapping[str, Any]",
                                                   [SHAPE_MAP] = "Mapping[str, Any]",
                                                   [SHAPE_PAIRS] = "Any",
                                                   [SHAPE_ANY] = "Any"};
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

static void add_clock(Text *out, const Emission *emission)
{
    text_add(
        out,
        "\n    # Move the system's clock. For a real one, put has_real_clock = True in its place.\n"
        "    def let_time_pass(self, milliseconds: int) -> None:\n"
        "        raise NotImplementedError\n");
    add_output_hints(out, emission,
                     "\n    # At any time, tell self.note_output(name, parameter=value, ...) of:\n",
                     "    #   ");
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
        "from collections.abc import Collection, Mapping  # noqa: F401\n"
        "from decimal import Decimal  # noqa: F401\nfrom typing import Any\n\n"
        "from prestate_support import BaseAdapter, Refused, State, Thing  # noqa: F401\n\n\n"
        "class Adapter(BaseAdapter):\n"
        "    refusals = ()  # for example (ValueError, IndexError)\n\n"
        "    def __init__(self) -> None:\n"
        "        \"\"\"Makes a fresh system. See BaseAdapter for the optional hooks.\"\"\"\n"
        "        super().__init__()\n");
    for (size_t i = 0; i < emission->model->operations.count; i++)
        if (signatures[i].name)
            add_method(&out, emission, &signatures[i]);
    if (model_has_time(emission->model))
        add_clock(&out, emission);
    text_add(&out, "\n    def observe(self) -> State:\n        # Return a State with:\n");
    const StringVec parts = observable_parts(emission);
    for (size_t i = 0; i < parts.count; i++)
        text_format(&out, "        #   %s\n", parts.items[i]);
    text_add(&out, "        raise NotImplementedError\n");
    return out;
}

static Text server(const TestPrinter *printer)
{
    const StringVec rows = interface_rows(printer);
    Text out = text_new(printer->emission->arena);
    text_format(&out,
                "%s\n\nif __name__ == \"__main__\":\n    from %s_adapter import Adapter\n\n"
                "    serve(Adapter, [\n",
                pytest_serve, printer->emission->stem);
    for (size_t i = 0; i < rows.count; i++)
        text_format(&out, "        %s,\n", rows.items[i]);
    text_add(&out, "    ])\n");
    return out;
}

void emit_pytest(const Emission *emission)
{
    Arena *arena = emission->arena;
    Text out = text_new(arena);
    const bool is_open = model_is_open(emission->model);
    TestPrinter printer = printer_new(&dialect, emission, &out);
    text_format(
        &out,
        "\"\"\"Generated by Prestate: change the model, not this file.\"\"\"\n"
        "from decimal import Decimal  # noqa: F401\n\nimport pytest\n\n"
        "from prestate_support import (  # noqa: F401\n"
        "    Oracle, Ref, accepts, anew, call, changes, creates, deletes, does, enters,\n"
        "    has_actions, leaves, map_of, may_move, may_rename, refuses, refuses_with,\n"
        "    returns, set_of, sets, unlike%s)\n%s"
        "from %s_adapter import Adapter\n\n"
        "# The model: %s\n\n\n"
        "@pytest.fixture\ndef sut():\n    adapter = Adapter()\n    yield adapter\n"
        "    adapter.tear_down()\n\n\n"
        "@pytest.fixture\ndef oracle(sut):\n    oracle = %sOracle(sut)\n"
        "    initially(oracle)\n    return oracle\n\n\n",
        emission->model->code_list.words ? ", refuses_any, with_result" : "",
        is_open ? "from prestate_open import (  # noqa: F401\n"
                  "    OpenOracle, is_none_of, needs_fake_clock, on_fresh_systems, rests, says, "
                  "unsure)\n"
                : "",
        emission->stem, comment_text(arena, path_file_name(emission->model->source->path)),
        is_open ? "Open" : "");
    if (is_open)
        emit_support(emission, "prestate_open.py", pytest_support_open);
    pytest_prepare_races(emission, &out);
    printer_print_tests(&printer);
    text_truncate(&out, out.length - 2);
    emit_file(emission, string_format(arena, "test_%s.py", emission->stem), out);
    emit_skeleton(emission, string_format(arena, "%s_adapter.py", emission->stem),
                  skeleton(emission, printer.signatures));
    emit_support(emission, "prestate_support.py", pytest_support);
    emit_file(emission, string_format(arena, "%s_serve.py", emission->stem), server(&printer));
}
