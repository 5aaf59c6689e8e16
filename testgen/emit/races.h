/* Tests in which two threads race. In each round such a test plays its preamble, makes the two
 * calls at once and then the postamble's, and holds the replies against each order in turn. */
#ifndef TESTGEN_EMIT_RACES_H
#define TESTGEN_EMIT_RACES_H

#include "testgen/emit/printer.h"

struct RaceDialect {
    Wrapping test_head;       /* around the test's name */
    Wrapping racer_function;  /* around its name, if a call needs one to be passed */
    Wrapping passed[2];       /* around a call; the second for one that has a result */
    Wrapping rounds, order;   /* the lines that open and close those blocks; the second may be "" */
    const char *before_order; /* and its title */
    const char *at_once, *then, *reply;
    bool numbers_racers; /* at_once is told the first one's step */
};

extern const RaceDialect c_races, pytest_races, junit_races;

void printer_print_race(TestPrinter *printer, const Test *test);

/* These add the support code, and write what must stand before the tests. For a suite without races
 * they do nothing. */
void c_prepare_races(const Emission *emission, Text *out);
void pytest_prepare_races(const Emission *emission, Text *out);
void junit_prepare_races(const Emission *emission, Text *out, const char *name);

#endif
