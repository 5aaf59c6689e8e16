/* What an emitted test says of a call: its reply, and what it changes. The support code of each
 * language keeps the expected state, applies the changes, and compares the whole. So a test is
 * short, and stays as it is when the model gains a part that the test does not touch. */
#ifndef TESTGEN_EMIT_EXPECTATIONS_H
#define TESTGEN_EMIT_EXPECTATIONS_H

#include "testgen/suite/script.h"

/* A call of a function of the support code: word(names..., value). */
typedef struct {
    const char *word;   /* in snake case */
    StringVec names;    /* a code may be NULL */
    const Datum *value; /* or NULL */
} Expectation;

typedef VEC(Expectation) Expectations;

/* Appends one, with the names that are not NULL. */
Expectation *expectation_add(Arena *arena, Expectations *expectations, const char *word,
                             const char *first, const char *second);

bool expectations_equal(const Expectations *a, const Expectations *b);

/* What holds for all tests, the state of a fresh system included. */
Expectations expectations_of_model(Arena *arena, const Model *model, const Snapshot *initial);

/* A whole state, in place of the expected one. */
Expectations expectations_of_state(Arena *arena, const Snapshot *state);

Expectations expectations_of_reply(Arena *arena, const ScriptStep *step);
Expectations expectations_of_changes(Arena *arena, const Snapshot *before, const Snapshot *after);

/* Of a call, if there is one, among steps of the system's own: its reply, then the outputs. */
Expectations expectations_of_turn(Arena *arena, const Model *model, const ScriptStep *steps,
                                  size_t count);

#endif
