#include "testgen/emit/open/print.h"

#include "testgen/emit/open/turns.h"

struct OpenPrinting {
    Binder binder;
    Bindings bindings; /* of the test at hand */
};

static const char *literal(const TestPrinter *printer, const char *text)
{
    return string_literal(printer->scratch, printer->dialect->language, text);
}

static bool is_marker(const Datum *datum, Value marker)
{
    return marker.kind == VALUE_INTEGER
               ? datum->kind == DATUM_INTEGER && datum->integer == marker.integer
               : datum->kind == DATUM_TEXT && string_equal(datum->text, marker.symbol->text);
}

const char *printer_variable(const TestPrinter *printer, const Datum *datum)
{
    const Reading reading = datum->kind == DATUM_TEXT ? AS_TEXT
                            : datum->bits == 32       ? AS_32_BITS
                            : datum->bits == 53       ? AS_53_BITS
                                                      : AS_64_BITS;
    for (size_t i = 0; printer->open && i < printer->open->bindings.count; i++) {
        const Binding *binding = &printer->open->bindings.items[i];
        if (is_marker(datum, binding->marker))
            return string_format(printer->scratch, "%s(%s)",
                                 printer->dialect->open->chosen[reading],
                                 literal(printer, binding->name));
    }
    return NULL;
}

static void print_with(TestPrinter *printer, const char *head, const char *first,
                       const char *second)
{
    const char *arguments[] = {first, second};
    printer_make_room(printer);
    printer_print_call(printer, head, &(StringVec){arguments, second ? 2 : 1, 2});
}

static void print_way(TestPrinter *printer, const char *head, const char *first, const Way *way)
{
    StringVec arguments = {0};
    Expectation rests = {"rests"};
    if (first)
        VEC_PUSH(printer->scratch, &arguments, first);
    printer_add_expectations(printer, &arguments,
                             way->expectations.count > 0 ? way->expectations
                                                         : (Expectations){&rests, 1, 1});
    printer_make_room(printer);
    printer_print_call(printer, head, &arguments);
}

static void print_stimuli(TestPrinter *printer, const Turn *turn)
{
    const OpenDialect *open = printer->dialect->open;
    const Bindings *bindings = &printer->open->bindings;
    if (turn->call) {
        const Operation *operation =
            printer->signatures[turn->call->step->call.operation].operation;
        const bool asks = open->ask && operation_has_result(printer->emission->model, operation);
        print_with(printer, asks ? open->ask : open->act,
                   printer->dialect->call(printer, turn->call), NULL);
    }
    for (size_t i = 0; turn->call && i < bindings->count; i++)
        if (bindings->items[i].step == turn->first_step)
            print_with(printer, open->bind, literal(printer, bindings->items[i].name),
                       printer_argument(printer, &bindings->items[i].path, false));
    if (turn->wait > 0)
        print_with(printer, open->wait,
                   printer_argument(printer, &(Datum){DATUM_INTEGER, .integer = turn->wait}, true),
                   NULL);
}

static bool is_plain(const TestPrinter *printer, const Turn *turn)
{
    bool binds = false;
    for (size_t i = 0; i < printer->open->bindings.count; i++)
        binds |= printer->open->bindings.items[i].step == turn->first_step;
    return turn->ways.count == 1 && turn->wait == 0 && !turn->is_unsure && !(turn->call && binds);
}

/* False if the test ends here. */
static bool print_turn(TestPrinter *printer, const Turn *turn)
{
    const TestDialect *dialect = printer->dialect;
    const Way *hoped = &turn->ways.items[0];
    const bool is_too_long = turn->wait > 0 && hoped->expectations.count > TURN_MAX_EXPECTATIONS;
    Expectation remark = {turn->needs_fake_clock ? "needs_fake_clock" : "unsure"};
    if (turn->needs_fake_clock)
        printer_print_given(printer, (Expectations){&remark, 1, 1});
    if (turn->call)
        printer_print_inputs(printer, turn->call);
    if (turn->call && is_plain(printer, turn)) {
        print_way(printer, printer_step_head(printer, turn->call),
                  dialect->call(printer, turn->call), hoped);
        return true;
    }
    print_stimuli(printer, turn);
    remark.word = "unsure";
    if (turn->is_unsure || is_too_long)
        printer_print_given(printer, (Expectations){&remark, 1, 1});
    for (size_t i = 1; !is_too_long && i < turn->ways.count; i++) {
        const Way *way = &turn->ways.items[i];
        print_way(printer, way->strays ? dialect->open->skip_if : dialect->open->allow,
                  literal(printer, way->words), way);
    }
    print_way(printer, dialect->open->expect, NULL, is_too_long ? &(Way){0} : hoped);
    return !is_too_long;
}

/* The first call looks at the state before it by itself. */
static bool goes_without_saying(const TestPrinter *printer, const OpenScript *script)
{
    const Turn *turns = script->turns.items;
    return is_plain(printer, &turns[0]) && turns[0].ways.items[0].expectations.count == 0 &&
           script->turns.count > 1 && turns[1].call;
}

void printer_print_turns(TestPrinter *printer, const Test *test)
{
    const Emission *emission = printer->emission;
    const Model *model = test_model(test, emission->model);
    if (!printer->open || printer->open->binder.model != model)
        printer->open = ARENA_COPY(emission->arena, OpenPrinting,
                                   (&(OpenPrinting){binder_new(emission->arena, model)}), 1);
    const OpenScript script =
        open_script_of(&printer->open->binder, printer->scratch, emission->suite, test);
    const Wrapping *head = &printer->dialect->open->test_head;
    printer_begin_test(printer, test, head->before ? head : &printer->dialect->test_head);
    printer_print_prestate(printer, test);
    printer->open->bindings = script.bindings;
    for (size_t i = goes_without_saying(printer, &script); i < script.turns.count; i++) {
        const Turn *turn = &script.turns.items[i];
        const bool stands_apart = turn->first_step == script.test.preamble_length ||
                                  !is_plain(printer, turn) ||
                                  (i > 0 && !is_plain(printer, turn - 1));
        if (stands_apart && printer->out->length > printer->function_start)
            text_add_char(printer->out, '\n');
        if (!print_turn(printer, turn))
            break;
    }
    printer->open->bindings = (Bindings){0};
    text_add(printer->out, printer->dialect->end_of_function);
}

void add_output_hints(Text *out, const Emission *emission, const char *heading, const char *margin)
{
    for (size_t i = 0; i < emission->model->operations.count; i++) {
        const Operation *operation = &emission->model->operations.items[i];
        if (operation->by == BY_SYSTEM) {
            text_format(out, "%s%s%s\n", heading, margin, operation_contract(emission, operation));
            heading = "";
        }
    }
}
