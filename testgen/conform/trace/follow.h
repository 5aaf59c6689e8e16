/* One step of checking: where a system may be after a recorded line, given one place where it may
 * have been before. What the line leaves open is tried every way: the outcome, the inputs, and
 * which object a new name means. */
#ifndef TESTGEN_CONFORM_TRACE_FOLLOW_H
#define TESTGEN_CONFORM_TRACE_FOLLOW_H

#include "base/bits.h"
#include "testgen/conform/observer.h"
#include "testgen/conform/trace/line.h"

enum { TRACE_MAX_STATES = 10000 }; /* that the system may be in at once */

#define TOO_MANY_STATES "there are too many states that the system may be in"
#define UNTOLD_CHOICE "the system chose one of very many values, and did not say which"

/* A state of the model, with what is known of the system's names for its objects. */
typedef struct {
    State state;
    Pairing *names;     /* as in Pairings; only a line with its `expected` changes them in place */
    const BitWord *met; /* in an open model, the targets on each way here; NULL for none */
} Hypothesis;

typedef VEC(Hypothesis) Hypotheses;

Hypothesis hypothesis_copy(Arena *arena, const Model *model, Hypothesis hypothesis);

/* Hypotheses with equal keys allow the same lines. Scratch work is left in the arena. */
InternKey hypothesis_key(Arena *arena, const Model *model, Hypothesis hypothesis);

typedef struct {
    Hypothesis after;
    State before;
    Step step; /* of a reset, the call's operation is NO_INDEX */
} Successor;

/* Goals about the state count only `with_states`. */
bool successor_covers(Interpreter *interp, const Successor *successor, const Target *target,
                      bool with_states);

/* Set what is above the gap, and follow a line from any number of hypotheses. */
typedef struct {
    Arena *arena;
    const Model *model;
    Interpreter *interp;
    Omissions *omissions;
    Budget *budget;
    bool explains;        /* put `differences` into words, which takes longer than finding them */
    const Doc *hindsight; /* what the system said later, for values that it chose in silence */
    const Interner *used_names; /* see observer.h */

    VEC(Successor) successors;
    StringVec differences; /* from the first outcome that was ruled out, and one of some others */
    const char *doubt;     /* why the model could not tell what some way leads to; or NULL */
    bool wants_room;       /* with wider bounds it might */
    size_t ways;
    StringVec new_names;   /* for `used_names`: those that the call gave in each way */
    size_t calls_followed; /* in so many ways */
} Follower;

void follow_call(Follower *follower, Hypothesis from, const TraceLine *line);
void follow_reset(Follower *follower, const TraceLine *line);

/* For what no line records: one step, or each way to take an operation. */
void follow_step(Follower *follower, Hypothesis from, const Step *step);
void follow_unseen(Follower *follower, Hypothesis from, Index operation);

#endif
