/* Suites in words and as JSON. There is one suite for each machine of a file. */
#ifndef TESTGEN_SUITE_SUMMARY_H
#define TESTGEN_SUITE_SUMMARY_H

#include "testgen/suite/suite.h"

typedef VEC(const Suite *) Suites;

SuiteCounts suites_count(const Suites *suites);

/* Among several suites, a name is preceded by that of its machine. */
const char *name_among(Arena *arena, const Suites *suites, const Suite *suite, const char *name);

/* Adds "tests", "targets" and "coverage". */
void suites_to_doc(Doc *into, const Suites *suites);

/* Each test with its calls. */
void suite_list_tests(Text *out, const Suite *suite);

typedef enum {
    LISTING_NOTABLE, /* the unknown targets, and the declared ones that are unreachable */
    LISTING_UNCOVERED,
    LISTING_ALL,
} Listing;

/* The figures by criterion, some targets, and the bounds. */
void suite_summarise(Text *out, const Suite *suite, Listing listing);

/* For a race, the numbers of the steps that are made at once. */
void test_put_racers(Doc *into, const Test *test);

#endif
