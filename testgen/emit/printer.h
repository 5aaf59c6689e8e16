/* Prints the tests of a suite in a programming language. Their plan is the same in all: a function
 * `initially` that describes a fresh system, and for each test a function with a statement for each
 * step, made of the call and its expectations (expectations.h). A TestDialect says how to spell the
 * parts. */
#ifndef TESTGEN_EMIT_PRINTER_H
#define TESTGEN_EMIT_PRINTER_H

#include "testgen/emit/emitter.h"
#include "testgen/emit/expectations.h"

typedef struct TestPrinter TestPrinter;
typedef struct RaceDialect RaceDialect;
typedef struct OpenDialect OpenDialect;
typedef struct OpenPrinting OpenPrinting;

/* What goes before and after a value, or the items of a collection. */
typedef struct {
    const char *before, *after;
    const char *empty; /* the whole, if there are no items; NULL for the two together */
} Wrapping;

typedef struct {
    const Language *language;
    const char *function_prefix; /* of the adapter's */
    const char *indent;          /* of statements */
    const char *end_of_statement, *end_of_function;
    Wrapping initially; /* around the body of that function */
    Wrapping comment;   /* a line before a function */
    Wrapping test_head; /* around the test's name */

    /* Statements, or their heads. */
    const char *step, *set_input, *set_state, *check_state;
    const char *query; /* the head of a step that is accepted with a result, if not `step` */
    Wrapping given;    /* around an expectation that stands alone */

    const char *null, *truth[2];
    Wrapping data[DATUM_KIND_COUNT];
    /* Around an object's name in an argument: alone, and inside a collection. */
    Wrapping own_name, own_object;
    Wrapping passed; /* around an argument that is not bare */
    const char *(*entry)(Arena *arena, DatumKind owner, const char *key, const char *value);
    const char *(*number)(Arena *arena, const Datum *number); /* NULL for its plain digits */

    const char *(*call)(const TestPrinter *printer, const ScriptStep *step);

    /* For a language whose functions are limited, in bytes of source; else 0. go_on() ends the
     * function with a call of a new one, and begins that. before_test() may be NULL. */
    size_t longest_function;
    void (*go_on)(TestPrinter *printer);
    void (*before_test)(TestPrinter *printer);

    const RaceDialect *races; /* NULL for a language without threads */
    const OpenDialect *open;
} TestDialect;

struct TestPrinter {
    const TestDialect *dialect;
    const Emission *emission;
    const Signature *signatures;
    Text *out;
    Arena *scratch;
    size_t function_start; /* in `out` */
    Text *scenarios;       /* where those go instead; may be NULL */
    OpenPrinting *open;    /* once a test of an open model is printed */
};

TestPrinter printer_new(const TestDialect *dialect, const Emission *emission, Text *out);
void printer_print_tests(TestPrinter *printer);

/* The parts of a test. */
void printer_begin_test(TestPrinter *printer, const Test *test, const Wrapping *head);
void printer_print_prestate(TestPrinter *printer, const Test *test); /* if it is artificial */
void printer_print_given(TestPrinter *printer, Expectations expectations);
void printer_print_inputs(TestPrinter *printer, const ScriptStep *step);
const char *printer_step_head(const TestPrinter *printer, const ScriptStep *step);
void printer_make_room(TestPrinter *printer); /* between statements, for more of them */
void printer_print_step(TestPrinter *printer, const Snapshot *before, const ScriptStep *step);
const char *printer_wrapped(const TestPrinter *printer, const Wrapping *wrapping,
                            const char *inside);

/* Returns their length. */
size_t printer_add_expectations(const TestPrinter *printer, StringVec *arguments,
                                Expectations expectations);

/* A statement `head(arguments)`, broken between the arguments where a line is full. */
void printer_print_call(TestPrinter *printer, const char *head, const StringVec *arguments);

/* An indented statement. */
void printer_statement(TestPrinter *printer, const char *statement);

/* An argument as an expression, in the scratch arena. A bare one that is no collection has no
 * wrapping. Objects go by the system's names. */
const char *printer_argument(const TestPrinter *printer, const Datum *datum, bool is_bare);

#endif
