/* Prints the tests of a suite in a programming language. The plan of a test is the same in all:
 * Prestate (if artificial), Preamble, and then Call and Check, or for several calls Step 1, Step 2
 * and so on. A Dialect says how to spell the parts. */
#ifndef TESTGEN_EMIT_PRINTER_H
#define TESTGEN_EMIT_PRINTER_H

#include "testgen/emit/emitter.h"

typedef struct TestPrinter TestPrinter;

/* What goes before and after a value, or the items of a collection. */
typedef struct {
    const char *before, *after;
    const char *empty; /* the whole, if there are no items; NULL for the two together */
} Wrapping;

typedef struct {
    const Language *language;
    const char *function_prefix;
    const char *indent; /* of statements */
    const char *end_of_statement, *end_of_function;
    Wrapping comment, helper_head, helper_call, name_lookup;

    const char *null, *truth[2];
    Wrapping data[DATUM_RECORD + 1];
    Wrapping entry;
    const char *entry_separator;
    const char *(*integer)(Arena *arena, int64_t integer); /* NULL for plain digits */

    /* Ends with printer->function_start set, unless it has printed statements. */
    void (*begin_test)(TestPrinter *printer, const Test *test, const char *purpose);
    void (*set_state)(TestPrinter *printer, const Snapshot *state);
    void (*check_state)(TestPrinter *printer, const Snapshot *state);
    /* Makes the call and checks the reply, with printer_begin_check() between the two. */
    void (*take_step)(TestPrinter *printer, const ScriptStep *step);
    size_t longest_function; /* in bytes; a test then goes on in a helper. 0 for no limit */
} TestDialect;

struct TestPrinter {
    const TestDialect *dialect;
    const Emission *emission;
    const Signature *signatures;
    bool has_actions;
    Text *out;
    Arena *scratch;
    size_t function_start; /* in `out` */
    bool is_at_the_call;   /* of a short test that has just one */
    bool has_declared;     /* for the dialect's use; false at the start of each function */
};

TestPrinter printer_new(const TestDialect *dialect, const Emission *emission, Text *out);
void printer_print_tests(TestPrinter *printer);

/* An indented line. */
void printer_line(TestPrinter *printer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A statement `head(arguments)`, broken between the arguments where a line is full. */
void printer_call(TestPrinter *printer, const char *head, const StringVec *arguments);

/* The heading "Check", at the call of a short test; else nothing. */
void printer_begin_check(TestPrinter *printer);

/* Expressions, in the scratch arena. A bare value has no wrapping, and an object in it is the
 * system's name. An entry has its key too. */
const char *printer_string(const TestPrinter *printer, const char *text);
const char *printer_bare(const TestPrinter *printer, const Datum *datum);
const char *printer_datum(const TestPrinter *printer, const Datum *datum);
const char *printer_entry(const TestPrinter *printer, const Datum *datum);
const char *printer_arguments(const TestPrinter *printer, const ScriptStep *step);
StringVec printer_strings(const TestPrinter *printer, const StringVec *texts);

#endif
