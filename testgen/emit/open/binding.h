/* Variables for the values that a system invents, such as a session's token. In the test's steps a
 * *marker*, which occurs nowhere else, takes the place of the value that the plan hoped for; and
 * wherever the marker would be printed, the variable is. That is right if the model only stores and
 * compares the value (flows.h), and if the real one is none of its `rivals`. */
#ifndef TESTGEN_EMIT_OPEN_BINDING_H
#define TESTGEN_EMIT_OPEN_BINDING_H

#include "testgen/suite/flows.h"
#include "testgen/suite/script.h"

typedef struct {
    const char *name;
    const Local *choice;
    size_t step;
    Value marker;
    Datum path;    /* a list of the keys and indices that lead to it in the step's result */
    Values rivals; /* all that the test may come to compare it with */
} Binding;

typedef VEC(Binding) Bindings;

typedef struct {
    Interpreter *interp;
    const Model *model;
    Flows *texts, *integers;
} Binder;

Binder binder_new(Arena *arena, const Model *model);

/* Puts the markers into the test. A choice that cannot be bound keeps its value. */
Bindings bind_choices(const Binder *binder, Arena *arena, Test *test);

/* Whether the outcome has the marker where the binding looks for it. */
bool binding_is_told(Arena *arena, const Binding *binding, const Outcome *outcome);

/* Until it is called again, choices are tried with the markers of that step, and their rivals. */
void binder_offer(const Binder *binder, Arena *arena, const Bindings *bindings, size_t step);

#endif
