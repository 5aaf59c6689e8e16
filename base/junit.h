/* Test results as JUnit XML, which continuous-integration servers display. */
#ifndef BASE_JUNIT_H
#define BASE_JUNIT_H

#include "base/text.h"

typedef enum { JUNIT_PASSED, JUNIT_FAILED, JUNIT_ERROR, JUNIT_SKIPPED } JunitStatus;

typedef struct {
    const char *name;
    const char *class_name; /* NULL for the suite's name */
    JunitStatus status;
    const char *message; /* one line on why it did not pass */
    const char *details; /* or NULL */
    double seconds;
} JunitCase;

typedef VEC(JunitCase) JunitCases;

/* A whole document. Any bytes may stand in the strings: what XML cannot hold is replaced. */
void junit_write(Text *out, const char *suite_name, const JunitCases *cases);

#endif
