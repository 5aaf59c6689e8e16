/* Time. It passes only in `wait`, and steps take none. Each step of the system's own has a timer in
 * the state (layout.h), which runs while the step is enabled and starts anew when it is taken. When
 * one has run out, the state is *overdue*: only the system can make a step there. A wait may end at
 * that instant, but not go past it. */
#ifndef FRONTEND_SEMANTICS_CLOCK_H
#define FRONTEND_SEMANTICS_CLOCK_H

#include "base/bits.h"
#include "frontend/semantics/interp.h"

/* For a real clock: from now on, so much is allowed on both sides of each deadline. */
void clock_set_slack(Interpreter *interp, int64_t slack);

/* Whether the step of the system's own is enabled, or for a timer, has been started. */
bool clock_is_running(State state, const Operation *own);
bool clock_has_running_timer(const Model *model, State state);

/* In how long it may come, and must. The first is TIME_NEVER unless its timer is running. */
typedef struct {
    int64_t earliest, latest;
} Window;

Window clock_window(State state, const Operation *own);

/* The cells that may hold a time: the timers, and if the model reads `now`, all with integers that
 * are wide enough. */
const BitWord *clock_cells(Arena *arena, const Model *model);

/* Whether the states differ in any cell that is among those; or in any that is not. */
bool states_differ_in(const Model *model, const BitWord *cells, bool are_among, State a, State b);

/* A copy that tells only which timers are running. */
State clock_without_times(Arena *arena, const Model *model, State state);

/* For states that differ only in those times: whether `wide` allows all that `narrow` does. */
bool clock_times_contain(const Model *model, State wide, State narrow);

/* The state after the step, if that may have come up to `leeway` later: the timers that it has
 * started run for so much longer. */
State clock_with_leeway(Arena *arena, const Model *model, State before, const Step *step,
                        int64_t leeway);

static inline int64_t time_sooner(int64_t a, int64_t b)
{
    return MIN(a, b);
}

static inline int64_t time_later(int64_t a, int64_t b)
{
    return MAX(a, b);
}

/* The step of the system's own that must come soonest; NO_INDEX and TIME_NEVER for none. */
typedef struct {
    Index operation;
    int64_t in; /* the slack included; 0 if the state is overdue */
} Due;

Due clock_due(const Interpreter *interp, State state);

/* For so long, at least 1, what the system may do by itself stays as it is, and so does
 * what comes of it but for the timers. TIME_NEVER if that is for ever. */
int64_t clock_steady_time(Interpreter *interp, State state);

/* The deadlines that lie ahead, ascending: those of the timers, and the instants at which a
 * comparison turns that some step or goal would make now. */
Values clock_deadlines(Interpreter *interp, Arena *arena, State state);

/* What plans wait for: just before each of those, on it and just after, as far as time can pass. */
Values clock_telling_waits(Interpreter *interp, Arena *arena, State state);

Call clock_wait_call(Arena *arena, const Model *model, int64_t duration);

/* More steps of the system than these in one wait are taken to be without end. */
enum { CLOCK_MAX_STEPS = 100000 };

/* Appends the steps by which so much time passes if the system does only what it must, when it
 * must, and takes the first way. False if it cannot pass; the last step then says why. */
bool clock_let_pass(Interpreter *interp, Arena *arena, State state, int64_t duration, Steps *steps);

/* The first running step that the system reports, or NO_INDEX. */
Index clock_ready_output(const Model *model, State state);

#endif
