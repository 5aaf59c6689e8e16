/* Keeps the set of states that the system may be in, and narrows it by each line that it is shown.
 * A line is ruled out when that set becomes empty, and never otherwise.
 *
 * A model's store only grows, and its classes have only so many slots. So now and then the checker
 * builds the model anew and moves the states over: memory does not grow with a trace's length. */
#ifndef TESTGEN_CONFORM_TRACE_CHECKER_H
#define TESTGEN_CONFORM_TRACE_CHECKER_H

#include "testgen/conform/trace/follow.h"

typedef enum { TRACE_CONFORMS, TRACE_UNKNOWN, TRACE_VIOLATES } TraceVerdict; /* the worst last */

typedef struct {
    Arena *arena;
    const Model *declared;
    Budget *budget;
    Omissions omissions;
    bool *is_covered; /* by target: in each way that the lines allow */

    /* Built anew. */
    Arena *model_arena;
    const Model *model;
    Interpreter *interp;
    Targets targets; /* the declared operations, cases, goals and transitions */
    unsigned doublings;
    bool is_full_grown;
    size_t memory_left; /* when it was built */

    /* Until the next line. */
    Arena *arenas[2];
    Hypotheses states;
    StringVec differences; /* of a line that was ruled out */

    /* Since the reset: see follow.h. */
    Arena *names_arena;
    Interner used_names;

    /* Why some states were lost sight of since the reset. Others may yet allow all the lines, but
     * if they do not, that proves nothing. */
    Text doubt;
    size_t doubt_line;

    /* If the model has time. A line that says when it happened makes the clock a real one. */
    int64_t now, allowed_slack;
    int64_t slack; /* 0 while the clock is a fake one; else the allowed, and the longest call */

    /* Of a line that an open model has ruled out: see passage.h. */
    const TraceLine *culprit;
    const char *message;
    Index subject;

    const Doc *hindsight; /* see follow.h */
    bool skips_goals;     /* the states are not the whole system's */
} Checker;

Checker *checker_new(Arena *arena, const Model *declared, Budget *budget);

/* One that is never built anew, so that its states are those of `declared`. It covers these. */
Checker *checker_beside(Arena *arena, const Model *declared, const Targets *targets,
                        Budget *budget);

/* For lines that all have their `expected` and live as long as it does; none is a reset. */
Checker *checker_of_script(Arena *arena, const Model *declared, Hypothesis start, Budget *budget);

/* A reset or a call. After another verdict than TRACE_CONFORMS, only a reset may follow. */
TraceVerdict checker_advance(Checker *checker, const TraceLine *line);

/* What its clock would show after the line. */
int64_t checker_time_after(const Checker *checker, const TraceLine *line);

/* Whether anything may depend on how much time passes from here. */
bool checker_has_deadlines(const Checker *checker);

Follower checker_follower(Checker *checker, Arena *arena);
void checker_note_doubt(Checker *checker, size_t line, const char *why);

/* Both replace the model and the states. The first is false if there is no more room to be had. */
bool checker_make_room(Checker *checker);
void checker_collect_garbage(Checker *checker);

#endif
