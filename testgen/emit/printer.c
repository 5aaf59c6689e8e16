#include "testgen/emit/printer.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

TestPrinter printer_new(const TestDialect *dialect, const Emission *emission, Text *out)
{
    return (TestPrinter){dialect,
                         emission,
                         signatures_of(emission, dialect->language, dialect->function_prefix),
                         model_has_actions(emission->model),
                         out,
                         arena_new(emission->arena)};
}

void printer_line(TestPrinter *printer, const char *format, ...)
{
    text_add(printer->out, printer->dialect->indent);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(printer->out, format, arguments);
    va_end(arguments);
    text_add_char(printer->out, '\n');
}

void printer_call(TestPrinter *printer, const char *head, const StringVec *arguments)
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

static const char *wrapped(const TestPrinter *printer, const Wrapping *wrapping, const char *inside)
{
    if (!wrapping->before)
        return inside;
    if (!*inside && wrapping->empty)
        return wrapping->empty;
    return string_format(printer->scratch, "%s%s%s", wrapping->before, inside, wrapping->after);
}

const char *printer_string(const TestPrinter *printer, const char *text)
{
    return string_literal(printer->scratch, printer->dialect->language, text);
}

StringVec printer_strings(const TestPrinter *printer, const StringVec *texts)
{
    StringVec literals = {0};
    for (size_t i = 0; i < texts->count; i++)
        VEC_PUSH(printer->scratch, &literals, printer_string(printer, texts->items[i]));
    return literals;
}

const char *printer_bare(const TestPrinter *printer, const Datum *datum)
{
    const TestDialect *dialect = printer->dialect;
    switch (datum->kind) {
    case DATUM_NULL: return dialect->null;
    case DATUM_BOOL: return dialect->truth[datum->integer != 0];
    case DATUM_INTEGER:
        return dialect->integer ? dialect->integer(printer->scratch, datum->integer)
                                : string_format(printer->scratch, "%" PRId64, datum->integer);
    case DATUM_TEXT: return printer_string(printer, datum->text);
    case DATUM_OBJECT:
        return wrapped(printer, &dialect->name_lookup, printer_string(printer, datum->text));
    default: return printer_datum(printer, datum);
    }
}

const char *printer_datum(const TestPrinter *printer, const Datum *datum)
{
    const Wrapping *wrapping = &printer->dialect->data[datum->kind];
    if (datum->kind == DATUM_NULL && wrapping->empty)
        return wrapping->empty;
    if (datum->kind == DATUM_OBJECT)
        return wrapped(printer, wrapping, printer_string(printer, datum->text));
    if (datum->kind < DATUM_OBJECT)
        return wrapped(printer, wrapping, printer_bare(printer, datum));
    StringVec items = {0};
    for (size_t i = 0; i < datum->items.count; i++) {
        const Datum *item = &datum->items.items[i];
        VEC_PUSH(printer->scratch, &items,
                 item->key ? printer_entry(printer, item) : printer_datum(printer, item));
    }
    return wrapped(printer, wrapping, string_join(printer->scratch, &items, ", "));
}

const char *printer_entry(const TestPrinter *printer, const Datum *datum)
{
    return wrapped(printer, &printer->dialect->entry,
                   string_format(printer->scratch, "%s%s%s", printer_string(printer, datum->key),
                                 printer->dialect->entry_separator, printer_datum(printer, datum)));
}

const char *printer_arguments(const TestPrinter *printer, const ScriptStep *step)
{
    StringVec arguments = {0};
    for (size_t i = 0; i < step->arguments.count; i++)
        VEC_PUSH(printer->scratch, &arguments, printer_bare(printer, &step->arguments.items[i]));
    return string_join(printer->scratch, &arguments, ", ");
}

static void print_heading(TestPrinter *printer, const char *words)
{
    if (printer->out->length > printer->function_start)
        text_add_char(printer->out, '\n');
    printer_line(printer, "%s", wrapped(printer, &printer->dialect->comment, words));
}

void printer_begin_check(TestPrinter *printer)
{
    if (printer->is_at_the_call)
        print_heading(printer, "Check");
}

/* Goes on in a helper if the function is as long as the language allows. */
static void make_room(TestPrinter *printer, const Script *script, size_t step)
{
    const TestDialect *dialect = printer->dialect;
    if (dialect->longest_function == 0 ||
        printer->out->length - printer->function_start <= dialect->longest_function)
        return;
    const char *name =
        string_format(printer->scratch, "go_on_at_step_%zu_of_%s", step + 1, script->test->name);
    printer_line(printer, "%s", wrapped(printer, &dialect->helper_call, name));
    text_add(printer->out, dialect->end_of_function);
    text_add(printer->out, wrapped(printer, &dialect->helper_head, name));
    printer->function_start = printer->out->length;
    printer->has_declared = false;
}

static void print_preamble(TestPrinter *printer, const Script *script)
{
    const TestDialect *dialect = printer->dialect;
    if (script->test->preamble_length > 0 || script->checks_start)
        print_heading(printer, "Preamble");
    if (script->checks_start)
        dialect->check_state(printer, &script->start);
    for (size_t i = 0; i < script->test->preamble_length; i++) {
        const ScriptStep *step = &script->steps.items[i];
        make_room(printer, script, i);
        dialect->take_step(printer, step);
        if (step->is_checked)
            dialect->check_state(printer, &step->state);
    }
}

static void print_calls(TestPrinter *printer, const Script *script)
{
    const size_t first = script->test->preamble_length;
    printer->is_at_the_call = first + 1 == script->steps.count;
    for (size_t i = first; i < script->steps.count; i++) {
        make_room(printer, script, i);
        print_heading(printer, printer->is_at_the_call
                                   ? "Call"
                                   : string_format(printer->scratch, "Step %zu", i + 1));
        printer->dialect->take_step(printer, &script->steps.items[i]);
        printer->dialect->check_state(printer, &script->steps.items[i].state);
    }
    printer->is_at_the_call = false;
}

static void print_test(TestPrinter *printer, const Test *test)
{
    const TestDialect *dialect = printer->dialect;
    const Script script = script_of(printer->scratch, printer->emission->model, test);
    printer->has_declared = false;
    dialect->begin_test(printer, test,
                        comment_text(printer->scratch, test_purpose(printer->emission, test)));
    if (test->is_artificial) {
        print_heading(printer, "Prestate");
        dialect->set_state(printer, &script.prestate);
    }
    print_preamble(printer, &script);
    print_calls(printer, &script);
    text_add(printer->out, dialect->end_of_function);
}

void printer_print_tests(TestPrinter *printer)
{
    const Suite *suite = printer->emission->suite;
    for (size_t i = 0; i < suite->tests.count; i++) {
        arena_clear(printer->scratch);
        print_test(printer, &suite->tests.items[i]);
    }
}
