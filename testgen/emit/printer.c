#include "testgen/emit/printer.h"

#include "base/utf8.h"
#include "testgen/emit/open/print.h"
#include "testgen/emit/races.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

TestPrinter printer_new(const TestDialect *dialect, const Emission *emission, Text *out)
{
    return (TestPrinter){dialect, emission,
                         signatures_of(emission, dialect->language, dialect->function_prefix), out,
                         arena_new(emission->arena)};
}

const char *printer_wrapped(const TestPrinter *printer, const Wrapping *wrapping,
                            const char *inside)
{
    if (!*inside && wrapping->empty)
        return wrapping->empty;
    if (!wrapping->before)
        return inside;
    return string_format(printer->scratch, "%s%s%s", wrapping->before, inside, wrapping->after);
}

static const char *string_of(const TestPrinter *printer, const char *text)
{
    return text ? string_literal(printer->scratch, printer->dialect->language, text)
                : printer->dialect->null;
}

static const char *scalar_of(const TestPrinter *printer, const Datum *datum)
{
    const TestDialect *dialect = printer->dialect;
    const char *variable = printer_variable(printer, datum);
    if (variable)
        return variable;
    if (datum->kind == DATUM_BOOL)
        return dialect->truth[datum->integer != 0];
    if (datum->kind != DATUM_INTEGER && datum->kind != DATUM_DECIMAL)
        return string_of(printer, datum->text);
    if (dialect->number)
        return dialect->number(printer->scratch, datum);
    return datum->text ? datum->text : string_format(printer->scratch, "%" PRId64, datum->integer);
}

/* `object` goes around the name of each. */
static const char *expression_of(const TestPrinter *printer, const Datum *datum,
                                 const Wrapping *object)
{
    const TestDialect *dialect = printer->dialect;
    const Wrapping *wrapping = &dialect->data[datum->kind];
    if (datum->kind == DATUM_NULL && wrapping->empty)
        return wrapping->empty;
    if (datum->kind == DATUM_OBJECT)
        return printer_wrapped(printer, object, scalar_of(printer, datum));
    if (!datum_is_collection(datum))
        return printer_wrapped(printer, wrapping, scalar_of(printer, datum));
    Text items = text_new(printer->scratch);
    for (size_t i = 0; i < datum->items.count; i++) {
        const Datum *item = &datum->items.items[i];
        const char *code = expression_of(printer, item, object);
        if (item->key)
            code =
                dialect->entry(printer->scratch, datum->kind,
                               scalar_of(printer, &(Datum){DATUM_TEXT, .text = item->key}), code);
        text_format(&items, "%s%s", i > 0 ? ", " : "", code);
    }
    return printer_wrapped(printer, wrapping, text_string(&items));
}

const char *printer_argument(const TestPrinter *printer, const Datum *datum, bool is_bare)
{
    const TestDialect *dialect = printer->dialect;
    if (!is_bare || datum_is_collection(datum))
        return printer_wrapped(printer, &dialect->passed,
                               expression_of(printer, datum, &dialect->own_object));
    return printer_wrapped(printer,
                           datum->kind == DATUM_OBJECT ? &dialect->own_name : &(Wrapping){0},
                           scalar_of(printer, datum));
}

static const char *expectation_of(const TestPrinter *printer, const Expectation *expectation)
{
    Arena *scratch = printer->scratch;
    StringVec arguments = {0};
    for (size_t i = 0; i < expectation->names.count; i++)
        VEC_PUSH(scratch, &arguments, string_of(printer, expectation->names.items[i]));
    if (expectation->value)
        VEC_PUSH(scratch, &arguments,
                 expression_of(printer, expectation->value, &printer->dialect->data[DATUM_OBJECT]));
    return string_format(scratch, "%s(%s)",
                         printer->dialect->language->is_camel_case
                             ? camel_case(scratch, expectation->word)
                             : expectation->word,
                         string_join(scratch, &arguments, ", "));
}

void printer_statement(TestPrinter *printer, const char *statement)
{
    text_format(printer->out, "%s%s%s\n", printer->dialect->indent, statement,
                printer->dialect->end_of_statement);
}

void printer_print_call(TestPrinter *printer, const char *head, const StringVec *arguments)
{
    const size_t indent = strlen(printer->dialect->indent) + utf8_length(head) + 1;
    size_t column = indent;
    text_format(printer->out, "%s%s(", printer->dialect->indent, head);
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
    text_format(printer->out, ")%s\n", printer->dialect->end_of_statement);
}

static bool is_too_long(const TestPrinter *printer, size_t bytes)
{
    return printer->dialect->longest_function > 0 && bytes > printer->dialect->longest_function;
}

void printer_make_room(TestPrinter *printer)
{
    if (!is_too_long(printer, printer->out->length - printer->function_start))
        return;
    printer->dialect->go_on(printer);
    printer->function_start = printer->out->length;
}

void printer_print_given(TestPrinter *printer, Expectations expectations)
{
    for (size_t i = 0; i < expectations.count; i++) {
        printer_make_room(printer);
        printer_statement(printer,
                          printer_wrapped(printer, &printer->dialect->given,
                                          expectation_of(printer, &expectations.items[i])));
    }
}

size_t printer_add_expectations(const TestPrinter *printer, StringVec *arguments,
                                Expectations expectations)
{
    size_t bytes = 0;
    for (size_t i = 0; i < expectations.count; i++) {
        VEC_PUSH(printer->scratch, arguments, expectation_of(printer, &expectations.items[i]));
        bytes += strlen(VEC_LAST(arguments));
    }
    return bytes;
}

void printer_print_inputs(TestPrinter *printer, const ScriptStep *step)
{
    for (size_t i = 0; i < step->inputs.count; i++)
        printer_statement(printer,
                          string_format(printer->scratch, "%s%s, %s)", printer->dialect->set_input,
                                        string_of(printer, step->inputs.items[i].key),
                                        scalar_of(printer, &step->inputs.items[i])));
}

const char *printer_step_head(const TestPrinter *printer, const ScriptStep *step)
{
    const TestDialect *dialect = printer->dialect;
    const bool is_query = dialect->query && step->has_result && !step->step->outcome.refused;
    return is_query ? dialect->query : dialect->step;
}

void printer_print_step(TestPrinter *printer, const Snapshot *before, const ScriptStep *step)
{
    const TestDialect *dialect = printer->dialect;
    Arena *scratch = printer->scratch;
    StringVec arguments = {0};
    VEC_PUSH(scratch, &arguments, dialect->call(printer, step));
    printer_add_expectations(printer, &arguments, expectations_of_reply(scratch, step));
    const size_t without_changes = arguments.count;
    const Expectations changes = expectations_of_changes(scratch, before, &step->state);
    if (is_too_long(printer, printer_add_expectations(printer, &arguments, changes))) {
        arguments.count = without_changes;
        printer_statement(printer, dialect->check_state);
        printer_print_given(printer, changes);
    }
    printer_make_room(printer);
    printer_print_inputs(printer, step);
    printer_print_call(printer, printer_step_head(printer, step), &arguments);
}

void printer_begin_test(TestPrinter *printer, const Test *test, const Wrapping *head)
{
    const TestDialect *dialect = printer->dialect;
    Arena *scratch = printer->scratch;
    if (dialect->before_test)
        dialect->before_test(printer);
    text_add(printer->out,
             printer_wrapped(printer, &dialect->comment,
                             comment_text(scratch, test_purpose(printer->emission, test))));
    text_add(printer->out, printer_wrapped(printer, head, test->name));
    printer->function_start = printer->out->length;
}

void printer_print_prestate(TestPrinter *printer, const Test *test)
{
    if (!test->is_artificial)
        return;
    Arena *scratch = printer->scratch;
    const Test start = {.is_artificial = true, .start = test->start};
    const Script script = script_of(scratch, test_model(test, printer->emission->model), &start);
    printer_print_given(printer, expectations_of_state(scratch, &script.prestate));
    printer_statement(printer, printer->dialect->set_state);
    printer_print_given(printer, expectations_of_changes(scratch, &(Snapshot){0}, &script.start));
}

static void print_test(TestPrinter *printer, const Test *test)
{
    const TestDialect *dialect = printer->dialect;
    Arena *scratch = printer->scratch;
    const Script script = script_of(scratch, test_model(test, printer->emission->model), test);
    printer_begin_test(printer, test, &dialect->test_head);
    printer_print_prestate(printer, test);
    if (script.steps.count == 0)
        printer_statement(printer, dialect->check_state);
    for (size_t i = 0; i < script.steps.count; i++) {
        if (i == test->preamble_length && printer->out->length > printer->function_start)
            text_add_char(printer->out, '\n');
        printer_print_step(printer, i > 0 ? &script.steps.items[i - 1].state : &script.start,
                           &script.steps.items[i]);
    }
    text_add(printer->out, dialect->end_of_function);
}

static void print_initially(TestPrinter *printer)
{
    const TestDialect *dialect = printer->dialect;
    const Suite *suite = printer->emission->suite;
    const Test nothing = {.start = suite->reset.state};
    const Script script = script_of(printer->scratch, suite->model, &nothing);
    Expectations expectations =
        expectations_of_model(printer->scratch, suite->model, &script.start);
    if (expectations.count == 0) /* not every language has empty functions */
        expectations = expectations_of_state(printer->scratch, &script.start);
    text_add(printer->out,
             printer_wrapped(
                 printer, &dialect->comment,
                 "A fresh system. Each step says what it changes, and checks the whole state."));
    text_add(printer->out, dialect->initially.before);
    printer->function_start = printer->out->length;
    printer_print_given(printer, expectations);
    text_add(printer->out, dialect->initially.after);
}

void printer_print_tests(TestPrinter *printer)
{
    const Suite *suite = printer->emission->suite;
    Text *const out = printer->out;
    print_initially(printer);
    for (size_t i = 0; i < suite->tests.count; i++) {
        const Test *test = &suite->tests.items[i];
        const bool is_scenario =
            test->purpose != NO_INDEX && suite->targets.items[test->purpose].is_scenario;
        arena_clear(printer->scratch);
        printer->out = is_scenario && printer->scenarios ? printer->scenarios : out;
        if (test->racers > 0)
            printer_print_race(printer, test);
        else if (model_is_open(suite->model))
            printer_print_turns(printer, test);
        else
            print_test(printer, test);
    }
    printer->out = out;
}
