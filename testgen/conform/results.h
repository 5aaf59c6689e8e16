/* The results of a run, in words, as JSON and as JUnit XML. */
#ifndef TESTGEN_CONFORM_RESULTS_H
#define TESTGEN_CONFORM_RESULTS_H

#include "testgen/conform/causes.h"

typedef struct {
    const char *name;
    const Model *model;
    const Test *test;
    TestVerdict verdict;
    const Cause *cause; /* if it failed */
    const char *repeat; /* the command that runs this test alone, if it failed */
    double seconds;
} TestResult;

typedef VEC(TestResult) TestResults;

static inline bool result_has_failed(const TestResult *result)
{
    return result->verdict.trouble.kind != TROUBLE_NONE;
}

size_t results_count_failed(const TestResults *results);
size_t results_count_unknown(const TestResults *results);

void omissions_describe(Text *out, const Omissions *omissions);
void omissions_to_doc(Doc *into, const Omissions *omissions);

void result_describe_failure(Text *out, const TestResult *result);
/* Which tests each cause failed, if some failed several. */
void results_list_causes(Text *out, const TestResults *results, const Causes *causes);
void results_summarise(Text *out, const TestResults *results, const Omissions *omissions);
void results_to_doc(Doc *into, const TestResults *results, const Omissions *omissions);
void causes_to_doc(Doc *into, const TestResults *results, const Causes *causes);
void results_to_junit(Text *out, const char *name, const TestResults *results);

#endif
