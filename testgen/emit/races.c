#include "testgen/emit/races.h"

#include "frontend/semantics/describe.h"
#include "testgen/suite/race/race.h"

EMBED_FILE(c_support_races, "testgen/emit/runtime/races/races.h");
EMBED_FILE(pytest_support_races, "testgen/emit/runtime/races/prestate_races.py");
EMBED_FILE(junit_support_races, "testgen/emit/runtime/races/PrestateRace.java");

#define ONE_LEVEL "    "

const RaceDialect c_races = {
    .test_head = {"static void test_", "(void)\n{\n"},
    .racer_function = {"static Reply ", "(void)\n{\n"},
    .rounds = {"EACH_ROUND {", "}"},
    .before_order = "if (order(",
    .order = {")) {", "}"},
    .at_once = "AT_ONCE",
    .then = "THEN",
    .reply = "REPLY",
};

const RaceDialect pytest_races = {
    .test_head = {"def test_", "(rounds):\n"},
    .rounds = {"for sut, oracle in rounds:", ""},
    .before_order = "with oracle.order(",
    .order = {"):", ""},
    .at_once = "oracle.at_once",
    .then = "oracle.then",
    .reply = "oracle.reply",
};

const RaceDialect junit_races = {
    .test_head = {"    @Test\n    void test_", "() throws Throwable {\n"},
    .passed = {{"race.tell(", ")"}, {"race.ask(", ")"}},
    .rounds = {"while (nextRound()) {", "}"},
    .before_order = "race.order(",
    .order = {", () -> {", "});"},
    .at_once = "race.atOnce",
    .then = "race.then",
    .reply = "race.reply",
    .numbers_racers = true,
};

void c_prepare_races(const Emission *emission, Text *out)
{
    if (!suite_has_races(emission->suite))
        return;
    emit_support(emission, "prestate_races.h", c_support_races);
    text_add(out, "#include \"prestate_races.h\"\n\n");
}

void pytest_prepare_races(const Emission *emission, Text *out)
{
    if (!suite_has_races(emission->suite))
        return;
    emit_support(emission, "prestate_races.py", pytest_support_races);
    text_add(out, "@pytest.fixture\ndef rounds():\n"
                  "    from prestate_races import play_rounds\n"
                  "    each = play_rounds(Adapter, initially)\n"
                  "    yield each\n    each.close()\n\n\n");
}

void junit_prepare_races(const Emission *emission, Text *out, const char *name)
{
    if (!suite_has_races(emission->suite))
        return;
    emit_support(emission, "PrestateRace.java", junit_support_races);
    text_format(out,
                "    private final PrestateRace race = new PrestateRace();\n\n"
                "    private boolean nextRound() throws Throwable {\n"
                "        if (!race.goesOn()) {\n            return false;\n        }\n"
                "        sut.tearDown();\n        sut = new %sAdapter();\n"
                "        oracle = new Oracle(sut);\n        initially();\n"
                "        race.begin(oracle);\n        return true;\n    }\n\n",
                name);
}

static void print_line(const TestPrinter *printer, const char *line)
{
    if (*line)
        text_format(printer->out, "%s%s\n", printer->dialect->indent, line);
}

/* For the inside of a block, which cannot go on in another function. */
static TestPrinter indented(const TestPrinter *outer)
{
    TestDialect *dialect = ARENA_COPY(outer->scratch, TestDialect, outer->dialect, 1);
    dialect->indent = string_format(outer->scratch, "%s" ONE_LEVEL, dialect->indent);
    dialect->longest_function = 0;
    TestPrinter inner = *outer;
    inner.dialect = dialect;
    return inner;
}

static const char *passed_call(const TestPrinter *printer, const ScriptStep *step)
{
    const Operation *operation = printer->signatures[step->step->call.operation].operation;
    const bool has_result = operation_has_result(printer->emission->model, operation);
    return printer_wrapped(printer, &printer->dialect->races->passed[has_result],
                           printer->dialect->call(printer, step));
}

/* Where calls must be functions of their own, it prints those. */
static StringVec racers_of(TestPrinter *printer, const Script *script)
{
    const RaceDialect *dialect = printer->dialect->races;
    const Test *test = script->test;
    Arena *scratch = printer->scratch;
    StringVec racers = {0};
    if (dialect->numbers_racers)
        VEC_PUSH(scratch, &racers, string_format(scratch, "%zu", test->preamble_length + 1));
    for (size_t i = test->preamble_length; i < test->preamble_length + test->racers; i++) {
        const char *code = passed_call(printer, &script->steps.items[i]);
        if (dialect->racer_function.before) {
            const char *name = string_format(scratch, "step_%zu_of_%s", i + 1, test->name);
            text_add(printer->out, printer_wrapped(printer, &dialect->racer_function, name));
            printer_statement(printer, string_format(scratch, "return %s", code));
            text_add(printer->out, printer->dialect->end_of_function);
            code = name;
        }
        VEC_PUSH(scratch, &racers, code);
    }
    return racers;
}

static const Snapshot *state_before(const Script *script, size_t step)
{
    return step > 0 ? &script->steps.items[step - 1].state : &script->start;
}

static const char *order_title(const TestPrinter *printer, const RaceOrder *order)
{
    Arena *scratch = printer->scratch;
    const size_t first = order->test.preamble_length;
    StringVec calls = {0};
    for (size_t i = 0; i < order->calls.count; i++)
        VEC_PUSH(scratch, &calls,
                 string_format(scratch, "%zu. %s", first + order->calls.items[i] + 1,
                               describe_call(scratch, printer->emission->model,
                                             &order->test.steps.items[first + i].call)));
    return string_literal(scratch, printer->dialect->language, string_join(scratch, &calls, ", "));
}

static void print_order(const TestPrinter *printer, const RaceOrder *order)
{
    const RaceDialect *dialect = printer->dialect->races;
    Arena *scratch = printer->scratch;
    const Script script = script_of(scratch, printer->emission->model, &order->test);
    const size_t first = order->test.preamble_length;
    print_line(printer, string_format(scratch, "%s%s%s", dialect->before_order,
                                      order_title(printer, order), dialect->order.before));
    TestPrinter inner = indented(printer);
    for (size_t i = 0; i < order->calls.count; i++) {
        const ScriptStep *step = &script.steps.items[first + i];
        StringVec arguments = {0};
        VEC_PUSH(scratch, &arguments,
                 string_format(scratch, "%zu", first + order->calls.items[i] + 1));
        printer_add_expectations(printer, &arguments, expectations_of_reply(scratch, step));
        printer_add_expectations(
            printer, &arguments,
            expectations_of_changes(scratch, state_before(&script, first + i), &step->state));
        printer_print_call(&inner, dialect->reply, &arguments);
    }
    print_line(printer, dialect->order.after);
}

static void print_round(TestPrinter *printer, const Script *script, const StringVec *racers)
{
    const RaceDialect *dialect = printer->dialect->races;
    const Model *model = printer->emission->model;
    const Test *test = script->test;
    Arena *scratch = printer->scratch;
    for (size_t i = 0; i < test->preamble_length; i++)
        printer_print_step(printer, state_before(script, i), &script->steps.items[i]);
    printer_print_call(printer, dialect->at_once, racers);
    for (size_t i = test->preamble_length + test->racers; i < script->steps.count; i++) {
        const char *call = passed_call(printer, &script->steps.items[i]);
        printer_print_call(printer, dialect->then, &(StringVec){&call, 1, 1});
    }
    const Race race = race_of_test(scratch, test);
    const RaceOrders orders =
        race_orders(interp_new(scratch, model), scratch, model, &race, SIZE_MAX);
    for (size_t i = 0; i < orders.count; i++)
        print_order(printer, &orders.items[i]);
}

void printer_print_race(TestPrinter *printer, const Test *test)
{
    const TestDialect *dialect = printer->dialect;
    const Script script = script_of(printer->scratch, printer->emission->model, test);
    const StringVec racers = racers_of(printer, &script);
    printer_begin_test(printer, test, &dialect->races->test_head);
    print_line(printer, dialect->races->rounds.before);
    TestPrinter inner = indented(printer);
    print_round(&inner, &script, &racers);
    print_line(printer, dialect->races->rounds.after);
    text_add(printer->out, dialect->end_of_function);
}
