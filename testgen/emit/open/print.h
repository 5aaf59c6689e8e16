/* Prints the tests of open models, turn by turn (turns.h), in the words of runtime/open/. */
#ifndef TESTGEN_EMIT_OPEN_PRINT_H
#define TESTGEN_EMIT_OPEN_PRINT_H

#include "testgen/emit/printer.h"

/* What a variable is read as: by integer_bits() where that is known. */
typedef enum { AS_TEXT, AS_32_BITS, AS_53_BITS, AS_64_BITS, READING_COUNT } Reading;

/* The heads of statements. */
struct OpenDialect {
    const char *act, *ask; /* make a call; the second for one that has a result, or NULL */
    const char *wait, *bind;
    const char *allow, *skip_if, *expect;
    const char *chosen[READING_COUNT];
    Wrapping test_head; /* if it differs from the dialect's */
};

void printer_print_turns(TestPrinter *printer, const Test *test);

/* The variable that a text or an integer stands for, as an expression; NULL for none. */
const char *printer_variable(const TestPrinter *printer, const Datum *datum);

/* For a skeleton, if the model has outputs: the heading, and a line for each that begins so. */
void add_output_hints(Text *out, const Emission *emission, const char *heading, const char *margin);

#endif
