/* Failures, grouped by what seems to cause them: the operation, the kind of trouble, and the part
 * of the reply or of the state that is wrong. One bug fails many tests, and one example of it is
 * enough to read and to shrink. */
#ifndef TESTGEN_CONFORM_CAUSES_H
#define TESTGEN_CONFORM_CAUSES_H

#include "testgen/conform/shrink.h"

typedef struct {
    const char *symptom; /* "pop: the state differs (items)" */
    Counterexample example;
    size_t count; /* of failures */
} Cause;

typedef struct {
    bool leaves_unshrunk;
    Interner symptoms;
    VEC(Cause *) by_symptom; /* several may lead to one cause */
    VEC(Cause *) list;
    size_t hangs_shrunk;
} Causes;

typedef struct {
    const Cause *cause;
    bool is_new;
    bool is_example; /* the cause now refers to the failure's model and test, which must live on */
} Attribution;

/* The first failure of a cause is shrunk, and so is one that is shorter than its example. */
Attribution causes_add(Causes *causes, Runner *runner, const Counterexample *failure);

/* The numbered calls with their arguments' names, under a line that says how far they are shrunk
 * from `length` calls. Nothing for a failure before the first call. */
void counterexample_describe(Text *out, const Counterexample *example, size_t length);

#endif
