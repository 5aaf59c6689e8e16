/* All that a system may do in one turn of a test: any steps of its own, the call, and more of them
 * while the test waits. It errs only by allowing too much (semantics/sweep.h). */
#ifndef TESTGEN_EMIT_OPEN_COURSES_H
#define TESTGEN_EMIT_OPEN_COURSES_H

#include "testgen/reach/reach.h"

enum { COURSE_MAX_OUTPUTS = 200 };

/* The steps of one way through the turn, without the waits. */
typedef struct {
    const Path *path;
    State end;
} Course;

typedef struct {
    Interpreter *interp;
    const Model *model;
    const Call *call; /* or NULL */
    int64_t wait;
    size_t *steps_left; /* to try; they are counted down */

    VEC(Course) list;
    bool is_partial;  /* it has stopped: a limit was reached, or the model does not tell */
    bool saw_timeout; /* the timer of an `after` was running */
} Courses;

void courses_find(Courses *courses, Arena *arena, State start);

/* Bytes that are equal for states that differ only in how far their timers have run. */
void pack_but_for_timers(Text *key, const Model *model, State state);

#endif
